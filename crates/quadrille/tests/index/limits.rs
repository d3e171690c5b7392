//! Results too large to hold are refused, and awkward layouts don't go quadratic.

use quadrille::{Aabb, Error, Neighbors};

use crate::layouts::{Layout, Places, Sizes};
use crate::{INDEXED, each_index, index_of, pairs_of};

#[test]
fn the_pair_limit_is_exact() {
    let (boxes, mut pairs) = ([Aabb::point([1.0, 1.0]); 100], Vec::new());
    for mut index in each_index(&boxes) {
        let other = index.clone();
        for (limit, own_fit, both_fit) in
            [(4949, false, false), (4950, true, false), (9999, true, false), (10_000, true, true)]
        {
            index.set_pair_limit(limit);
            assert_eq!(index.pairs(&mut pairs).is_ok(), own_fit);
            assert_eq!(pairs.len(), if own_fit { 4950 } else { 0 });
            assert_eq!(index.pairs_with(&other, &mut pairs).is_ok(), both_fit);
            assert_eq!(pairs.len(), if both_fit { 10_000 } else { 0 });
        }
    }
}

#[test]
fn a_heap_of_boxes_is_refused_after_little_work() {
    for mut index in each_index(&vec![Aabb::new([30.0; 2], [34.0; 2]); 50_000]) {
        index.set_pair_limit(100_000);
        let mut pairs = Vec::new();
        let error = index.pairs(&mut pairs).unwrap_err();
        assert!(matches!(error, Error::TooMany { limit: 100_000, .. }));
        assert!(error.to_string().contains("set_pair_limit"));
        assert!(pairs.is_empty() && pairs.capacity() < 2_000_000);
        assert!(index.stats().tests < 5_000_000, "{:?}", index.method());
    }
}

#[test]
fn too_many_neighbours_are_refused_but_a_huge_k_is_not() {
    let mut found = Neighbors::default();
    for mut index in each_index(&Layout::uniform(200).boxes()) {
        index.set_pair_limit(1000);
        for (k, reach, fits) in [
            (5, f32::INFINITY, true),
            (6, f32::INFINITY, false),
            (usize::MAX, 1.0, true),
            (usize::MAX, 1e6, false),
        ] {
            let outcome = index.k_nearest_each(k, reach, &mut found);
            assert_eq!(matches!(outcome, Err(Error::TooMany { limit: 1000, .. })), !fits);
            assert_eq!(found.len(), if fits { 200 } else { 0 });
        }
    }
}

#[test]
fn awkward_layouts_take_few_tests_for_each_box_and_pair() {
    use Places::*;
    for places in [Scattered, Row, Column, Diagonal, EvenClusters, FewFarAway] {
        for sizes in [Sizes::None, Sizes::Mixed] {
            let boxes = Layout { places, sizes, ..Layout::uniform(20_000) }.boxes();
            for method in INDEXED {
                let mut index = index_of(method, &boxes);
                let each = pairs_of(&mut index).len() + boxes.len();
                let tests = index.stats().tests as usize / each;
                assert!(tests < 150, "{tests} under {method:?} on {places:?} {sizes:?}");
            }
        }
    }
}
