//! Nearest neighbours, against sorting every distance.

use fastrand::Rng;
use proptest::prelude::*;
use quadrille::{Aabb, Neighbor, Neighbors};

use crate::layouts::{Layout, any_layout};
use crate::{INDEXED, each_index, index_of, seeded};

fn gap(a: Aabb, b: Aabb) -> f32 {
    let x = (a.min.x - b.max.x).max(b.min.x - a.max.x).max(0.0);
    let y = (a.min.y - b.max.y).max(b.min.y - a.max.y).max(0.0);
    (x * x + y * y).sqrt()
}

/// Every box within `max_distance`, nearest first.
fn ranked(boxes: &[Aabb], from: Aabb, max_distance: f32) -> Vec<(u32, f32)> {
    let gaps = (0..).zip(boxes).map(|(item, &to)| (item, gap(from, to)));
    let mut ranked: Vec<_> = gaps.filter(|near| near.1 <= max_distance).collect();
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    ranked
}

fn plain(found: &[Neighbor]) -> Vec<(u32, f32)> {
    found.iter().map(|near| (near.item, near.distance)).collect()
}

fn any_k() -> impl Strategy<Value = usize> {
    prop::sample::select(&[0, 1, 1, 2, 8, 8, 17, 40, usize::MAX])
}

/// In units of the layout.
fn any_reach() -> impl Strategy<Value = f32> {
    prop::sample::select(&[0.0, 5.0, 30.0, f32::INFINITY, f32::INFINITY])
}

proptest! {
    #![proptest_config(seeded(160))]

    #[test]
    fn nearest_to_a_point_match_a_sort(layout in any_layout(1200), k in any_k(), reach in any_reach()) {
        let (rng, boxes) = (&mut Rng::with_seed(!layout.seed), layout.boxes());
        let indexes: Vec<_> = each_index(&boxes).collect();
        let mut found = Vec::new();
        for point in (0..8).map(|_| layout.one_box(rng).max).chain([[1e9, -3e8].into()]) {
            let mut expected = ranked(&boxes, Aabb::point(point), reach * layout.unit);
            expected.truncate(k);
            for index in &indexes {
                index.k_nearest(point, k, reach * layout.unit, &mut found);
                prop_assert_eq!(&plain(&found), &expected, "{:?} from {:?}", index.method(), point);
            }
        }
    }

    #[test]
    fn nearest_to_each_box_match_a_sort(layout in any_layout(260), k in any_k(), reach in any_reach()) {
        let (boxes, reach) = (layout.boxes(), reach * layout.unit);
        let others = |(item, &from): (u32, &Aabb)| {
            ranked(&boxes, from, reach).into_iter().filter(|near| near.0 != item).take(k).collect()
        };
        let expected: Vec<Vec<_>> = (0..).zip(&boxes).map(others).collect();
        let mut found = Neighbors::default();
        for mut index in each_index(&boxes) {
            index.k_nearest_each(k, reach, &mut found).unwrap();
            prop_assert_eq!(found.len(), boxes.len());
            for (item, expected) in (0..).zip(&expected) {
                prop_assert_eq!(&plain(found.of(item)), expected, "{:?}, item {}", index.method(), item);
            }
            prop_assert!(found.of(boxes.len() as u32).is_empty());
        }
    }
}

#[test]
fn a_large_crowd_has_the_same_neighbours_under_each_method() {
    let boxes = Layout { sizes: crate::layouts::Sizes::None, ..Layout::uniform(20_000) }.boxes();
    let [auto, grid, quadtree] = INDEXED.map(|method| {
        let mut found = Neighbors::default();
        index_of(method, &boxes).k_nearest_each(8, f32::INFINITY, &mut found).unwrap();
        found
    });
    assert!(auto == grid && grid == quadtree);
    assert_eq!(plain(auto.of(77)), ranked(&boxes, boxes[77], f32::INFINITY)[1..9]);
}

#[test]
fn in_a_heap_the_lowest_items_are_everyones_neighbours() {
    let at_one_point = vec![Aabb::point([3.0, 7.0]); 60_000];
    let overlapping = Layout::uniform(30_000).boxes().iter().map(|aabb| aabb.grown(1e3)).collect();
    for boxes in [at_one_point, overlapping] {
        for method in INDEXED {
            let mut found = Neighbors::default();
            index_of(method, &boxes).k_nearest_each(2, f32::INFINITY, &mut found).unwrap();
            assert_eq!(plain(found.of(1)), [(0, 0.0), (2, 0.0)]);
            assert_eq!(plain(found.of(29_999)), [(0, 0.0), (1, 0.0)]);
        }
    }
}

#[test]
fn a_bad_point_or_distance_matches_nothing() {
    let (mut found, mut each) = (Vec::new(), Neighbors::default());
    for mut index in each_index(&Layout::uniform(100).boxes()) {
        for (x, reach) in [
            (f32::NAN, 9.0),
            (f32::INFINITY, f32::INFINITY),
            (2e9, 3e9),
            (0.0, f32::NAN),
            (0.0, -1.0),
        ] {
            index.k_nearest([0.0, 0.0], 3, 99.0, &mut found);
            assert_eq!(found.len(), 3);
            index.k_nearest([x, 0.0], 3, reach, &mut found);
            assert_eq!(found, []);
        }
        for reach in [f32::NAN, -1.0] {
            index.k_nearest_each(3, reach, &mut each).unwrap();
            assert!((0..100).all(|item| each.of(item).is_empty()));
        }
    }
}
