//! Faults that users of other libraries have met.

use quadrille::{Aabb, Error};

use crate::layouts::Layout;
use crate::{each_index, items_in, pairs_of, plain_pairs};

fn circle(x: f32, y: f32, radius: f32) -> Aabb {
    Aabb::point([x, y]).grown(radius)
}

/// Boxes of side 0.5 that fill a square from zero without touching.
fn lattice(side: u16) -> impl Iterator<Item = Aabb> {
    let corners = (0..side * side).map(move |i| [f32::from(i % side), f32::from(i / side)]);
    corners.map(|[x, y]| Aabb::new([x, y], [x + 0.5, y + 0.5]))
}

#[test]
fn identical_boxes_do_not_subdivide_for_ever() {
    for radius in [1.0, 0.0] {
        for mut index in each_index(&[circle(3.0, 7.0, radius); 40]) {
            assert_eq!(pairs_of(&mut index).len(), 780);
            assert!(index.stats().cells < 200, "{:?}", index.method());
        }
    }
}

#[test]
fn large_boxes_do_not_swamp_the_index() {
    let mut boxes = vec![Aabb::new([1.0, 1.0], [63.0, 63.0]); 50];
    boxes.extend(lattice(20).map(|aabb| Aabb::new(-aabb.max, -aabb.min)));
    for mut index in each_index(&boxes) {
        assert_eq!(pairs_of(&mut index).len(), 1225);
        let mut stored = 0;
        index.for_each_index_cell(|cell| stored += cell.items.len());
        assert!(stored <= 4 * boxes.len(), "{stored} under {:?}", index.method());
    }
}

#[test]
fn a_pair_that_shares_several_cells_is_reported_once() {
    for mut index in each_index(&[Aabb::new([30.0; 2], [34.0; 2]), Aabb::new([31.0; 2], [35.0; 2])])
    {
        assert_eq!(pairs_of(&mut index), [(0, 1)]);
    }
}

#[test]
fn a_pair_across_a_border_is_found_once() {
    let mut boxes = vec![circle(31.5, 5.0, 1.0), circle(32.5, 5.0, 1.0)];
    let both = boxes[0].union(boxes[1]);
    boxes.extend(lattice(64).filter(|aabb| !aabb.overlaps(both)));
    for mut index in each_index(&boxes) {
        assert_eq!(pairs_of(&mut index), [(0, 1)]);
    }
}

#[test]
fn flat_boxes_on_a_border_are_found() {
    for index in each_index(&[Aabb::new([8.0, 64.0], [20.0, 64.0]); 30]) {
        assert_eq!(items_in(&index, Aabb::new([0.0, 60.0], [32.0, 70.0])), Vec::from_iter(0..30));
    }
}

#[test]
fn boxes_outside_the_first_bounds_collide() {
    let mut boxes: Vec<_> = lattice(30).collect();
    let indexes: Vec<_> = each_index(&boxes).collect();
    boxes.extend([circle(500.0, -40.0, 2.0), circle(503.0, -40.0, 2.0)]);
    for mut index in indexes {
        index.rebuild(&boxes).unwrap();
        assert_eq!(pairs_of(&mut index), [(900, 901)]);
    }
}

#[test]
fn a_distant_box_adds_few_tests() {
    let crowd = Layout::uniform(1000).boxes();
    let with_stray = [&crowd[..], &[circle(9e8, -9e8, 1.0)]].concat();
    for mut index in quadrille::Method::ALL.iter().map(|&method| crate::index_of(method, &crowd)) {
        let expected = pairs_of(&mut index);
        assert_eq!(expected, plain_pairs(&crowd));
        let tests = index.stats().tests;
        index.rebuild(&with_stray).unwrap();
        assert_eq!(pairs_of(&mut index), expected);
        assert!(index.stats().tests <= tests * 3 / 2, "{:?}", index.method());
    }
}

#[test]
fn a_bad_box_is_named_and_changes_nothing() {
    let boxes = Layout::uniform(300).boxes();
    let faults = [
        (Aabb::point([f32::NAN, 0.0]), "min.x is NaN"),
        (Aabb::new([0.0, 0.0], [1.0, f32::INFINITY]), "max.y is inf"),
        (Aabb::new([0.0, -2e9], [1.0, 0.0]), "min.y is -2000000000"),
        (Aabb::new([3.0, 0.0], [2.0, 1.0]), "max.x is 2"),
    ];
    for mut index in each_index(&boxes) {
        for ((fault, message), place) in faults.into_iter().zip([0, 7, 250, 500]) {
            let mut bad = Layout::uniform(501).boxes();
            bad[place] = fault;
            let error = index.rebuild(&bad).unwrap_err();
            assert!(matches!(error, Error::BadItem { item, .. } if item == place));
            assert!(error.to_string().contains(message), "{error}");
            assert_eq!(index.len(), 300);
            assert_eq!(pairs_of(&mut index), plain_pairs(&boxes));
        }
    }
}
