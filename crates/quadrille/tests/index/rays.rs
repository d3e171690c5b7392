//! Rays: worked examples, exact arithmetic on whole numbers, and agreement between methods.

use fastrand::Rng;
use proptest::prelude::*;
use quadrille::{Aabb, BoxHit, BoxIndex, Method, Vec2};

use crate::layouts::{Layout, Sizes, any_layout, clamped};
use crate::{INDEXED, each_index, index_of, seeded, sorted};

fn all_hits(
    index: &BoxIndex,
    from: impl Into<[f32; 2]>,
    delta: impl Into<[f32; 2]>,
) -> Vec<BoxHit> {
    let (from, delta, mut hits) = (from.into(), delta.into(), Vec::new());
    index.cast_ray_all(from, delta, &mut hits);
    assert_eq!(index.cast_ray(from, delta), hits.first().copied(), "{:?}", index.method());
    assert_eq!(index.cast_ray_any(from, delta), !hits.is_empty(), "{:?}", index.method());
    hits
}

/// The fraction, point, normal and `started_inside` of a ray at the box [20, 22] × [3, 5].
fn at_box(from: [f32; 2], delta: [f32; 2]) -> Option<(f32, [f32; 2], [f32; 2], bool)> {
    let boxes = [Aabb::new([20.0, 3.0], [22.0, 5.0])];
    let hits: Vec<_> = each_index(&boxes).map(|index| all_hits(&index, from, delta)).collect();
    assert!(hits.iter().all(|found| *found == hits[0]));
    hits[0]
        .first()
        .map(|hit| (hit.fraction, hit.point.into(), hit.normal.into(), hit.started_inside))
}

#[test]
fn a_ray_that_shares_a_coordinate_with_a_box_hits_only_along_it() {
    assert_eq!(at_box([2.0, 5.0], [0.0, 30.0]), None);
    assert_eq!(at_box([2.0, 5.0], [36.0, 0.0]), Some((0.5, [20.0, 5.0], [-1.0, 0.0], false)));
}

#[test]
fn a_ray_hits_a_corner_that_it_grazes_and_a_face_that_it_ends_on() {
    assert_eq!(at_box([19.0, 4.0], [4.0, 4.0]), Some((0.25, [20.0, 5.0], [-1.0, 0.0], false)));
    assert_eq!(at_box([21.0, 8.0], [0.0, -3.0]), Some((1.0, [21.0, 5.0], [0.0, 1.0], false)));
    assert_eq!(at_box([21.0, 8.0], [0.0, -2.999]), None);
}

#[test]
fn a_ray_from_a_surface_hits_it_unless_it_points_away() {
    let on_top = Some((0.0, [21.0, 5.0], [0.0, 1.0], false));
    assert_eq!(at_box([21.0, 5.0], [1.0, 0.01]), None);
    assert_eq!(at_box([21.0, 5.0f32.next_down()], [0.0, 1.0]), None);
    assert_eq!(at_box([21.0, 5.0], [1.0, -1.0]), on_top);
    assert_eq!(at_box([21.0, 5.0], [1.0, 0.0]), on_top);
    assert_eq!(at_box([21.0, 5.0], [0.0, 0.0]), on_top);
    assert_eq!(at_box([22.0, 5.0], [1.0, -1.0]), None);
    assert_eq!(at_box([22.0, 5.0], [-2.0, -1.0]), Some((0.0, [22.0, 5.0], [1.0, 0.0], false)));
}

#[test]
fn a_ray_from_inside_hits_at_once_and_shows_the_way_out() {
    assert_eq!(at_box([21.0, 3.25], [0.0, 9.0]), Some((0.0, [21.0, 3.25], [0.0, -1.0], true)));
}

#[test]
fn a_ray_with_a_bad_number_hits_nothing() {
    for bad in [f32::NAN, f32::INFINITY, 2e9] {
        assert_eq!(at_box([bad, 4.0], [-1e9, 0.0]), None);
        assert_eq!(at_box([0.0, 4.0], [bad, 0.0]), None);
    }
}

/// Whether a segment touches a box, by separating axes. It is exact on small whole numbers.
fn touches(from: Vec2, delta: Vec2, aabb: Aabb) -> bool {
    let corners =
        [aabb.min, aabb.max, Vec2::new(aabb.min.x, aabb.max.y), Vec2::new(aabb.max.x, aabb.min.y)];
    let sides = corners.map(|corner| delta.cross(corner - from));
    Aabb::point(from).union(Aabb::point(from + delta)).overlaps(aabb)
        && sides.iter().any(|&side| side <= 0.0)
        && sides.iter().any(|&side| side >= 0.0)
}

#[test]
fn a_ray_hits_exactly_the_boxes_that_it_touches() {
    let layout = Layout { sizes: Sizes::Similar, whole: true, ..Layout::uniform(500) };
    let (rng, boxes) = (&mut Rng::with_seed(5), layout.boxes());
    let indexes: Vec<_> = each_index(&boxes).collect();
    for _ in 0..400 {
        let from = layout.one_box(rng).min;
        let delta = Vec2::new(rng.i8(-3..=3).into(), rng.i8(-3..=3).into()) * rng.u8(..40).into();
        // A box that the ray starts on and leaves at once is not hit.
        let leaves = |aabb: Aabb| {
            aabb.contains(Aabb::point(from)) && !aabb.contains(Aabb::point(from + delta / 256.0))
        };
        let hit = |&item: &u32| {
            touches(from, delta, boxes[item as usize]) && !leaves(boxes[item as usize])
        };
        let expected: Vec<_> = (0..500).filter(hit).collect();
        for index in &indexes {
            let hits = all_hits(index, from, delta);
            assert_eq!(sorted(hits.iter().map(|hit| hit.item).collect()), expected);
            assert!(hits.is_sorted_by_key(|hit| (hit.fraction, hit.item)));
            for hit in hits {
                assert!((from + delta * hit.fraction - hit.point).length() < 1e-4);
                assert!(boxes[hit.item as usize].contains(Aabb::point(hit.point)));
                assert!(hit.started_inside || hit.normal.dot(delta) <= 0.0);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_method_finds_the_hits_that_brute_force_does(layout in any_layout(1200)) {
        let (rng, boxes) = (&mut Rng::with_seed(!layout.seed), layout.boxes());
        let plain = index_of(Method::brute_force(), &boxes);
        let indexes: Vec<_> = each_index(&boxes).collect();
        for _ in 0..10 {
            let from = layout.one_box(rng).max;
            let aim = rng.choice(&boxes).map_or(Vec2::ZERO, |aabb| aabb.min) - from;
            let delta = clamped(match rng.u32(..6) {
                0 => Vec2::new(aim.x, 0.0),
                1 => Vec2::new(-0.0, aim.y),
                2 => aim * 1e7,
                _ => aim,
            });
            let expected = all_hits(&plain, from, delta);
            for index in &indexes {
                prop_assert!(all_hits(index, from, delta) == expected, "{:?}", index.method());
            }
        }
    }
}

#[test]
fn a_ray_along_a_face_misses_it_from_the_next_number_out() {
    let (low, high) = (1.0_f32, 2.0_f32);
    for index in each_index(&[Aabb::new([low; 2], [high; 2])]) {
        for (at, hits) in
            [(low.next_down(), false), (low, true), (high, true), (high.next_up(), false)]
        {
            assert_eq!(index.cast_ray_any([-50.0, at], [99.0, 0.0]), hits, "{at}");
            assert_eq!(index.cast_ray_any([at, 50.0], [0.0, -99.0]), hits, "{at}");
        }
    }
}

#[test]
fn rays_find_both_neighbours_all_along_a_row_that_thins_out() {
    // A guess at a box's place from its x is far too low in one row, and too high in the other.
    for side in [1.0, -1.0] {
        let x = |item: u32| side * (item + item * item / 8) as f32;
        let boxes: Vec<_> =
            (0..1500).map(|item| Aabb::around([x(item), 0.0], [0.5, 1.0])).collect();
        let indexes = INDEXED.map(|method| index_of(method, &boxes));
        for (index, item) in indexes.iter().flat_map(|index| (1..1500).map(move |n| (index, n))) {
            let (from, gap) = ([(x(item - 1) + x(item)) / 2.0, 0.0], x(item) - x(item - 1));
            let hits = [-gap, gap].map(|by| index.cast_ray(from, [by, 0.0]).map(|hit| hit.item));
            assert_eq!(hits, [Some(item - 1), Some(item)]);
        }
    }
}

#[test]
fn a_ray_that_passes_a_corner_by_the_next_number_misses() {
    for (top, hits) in [(3.0_f32, true), (3.0_f32.next_down(), false)] {
        for index in each_index(&[Aabb::new([3.0, 0.0], [9.0, top])]) {
            assert_eq!(index.cast_ray([0.0, 0.0], [99.0, 99.0]).is_some(), hits);
        }
    }
}
