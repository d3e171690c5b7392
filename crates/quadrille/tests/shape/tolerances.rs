//! The tolerances that the manual states, tried from both sides.

use quadrille::{Pose, Shape, Vec2};

use crate::random::{CONVEX_KINDS, Random};
use crate::{at, circle, rect};

#[test]
fn a_cast_starts_inside_only_beyond_the_stated_depth() {
    // The place along the floor, the half sizes of the caster and the floor, and the tolerance.
    for (x, half, floor_half, tolerance) in [
        (0.0, 1.0, 100.0, 5e-5),
        (1000.0, 1.0, 1.0, 5e-4),
        (1e6, 1.0, 1.0, 2.0 / 32.0),
        (0.0, 0.01, 1e6, 0.01 / 256.0),
    ] {
        let floor = rect(2.0 * floor_half, 2.0 * half);
        for caster in [rect(2.0 * half, 2.0 * half), circle(half)] {
            for (depth, is_inside) in [(0.5 * tolerance, false), (2.0 * tolerance, true)] {
                let hit = caster.cast(at(x, half - depth), -Vec2::Y, &floor, at(x, -half)).unwrap();
                assert_eq!(hit.started_inside, is_inside, "{caster:?} {depth} deep at {x}");
            }
        }
    }
}

#[test]
fn a_ray_along_any_side_of_a_long_rectangle_about_the_origin_hits_at_once() {
    for (size, side) in [([64.0, 2.0], Vec2::Y), ([2.0, 64.0], Vec2::X)] {
        for from in [side, -side] {
            let hit = rect(size[0], size[1]).cast_ray(Pose::IDENTITY, from, side.perp());
            let gist = hit.map(|hit| (hit.fraction, hit.normal, hit.started_inside));
            assert_eq!(gist, Some((0.0, from, false)));
        }
    }
}

#[test]
fn a_circle_grazes_another_freely_whichever_is_the_larger() {
    for radii in [[64.0, 0.25], [0.25, 64.0]] {
        let [a, b] = radii.map(circle);
        // Both depths are positions that `f32` has, either side of half of the tolerance.
        for (depth, hits) in [(2_f32.powi(-17), false), (2_f32.powi(-12), true)] {
            let hit = a.cast(at(-1.0, 0.0), [2.0, 0.0], &b, at(0.0, 64.25 - depth));
            assert_eq!(hit.is_some(), hits, "{radii:?} {depth}");
        }
    }
}

#[test]
fn a_gap_too_small_to_measure_is_no_contact_if_the_boxes_are_apart() {
    let (block, block_at, dot) = (rect(2.0, 2.0), at(-1.0, 0.0), circle(0.0));
    for (gap, touches) in [(0.0, true), (1e-20, false)] {
        let dot_at = at(gap, 0.0);
        let answers = [
            block.aabb(block_at).overlaps(dot.aabb(dot_at)),
            block.overlaps(block_at, &dot, dot_at),
            block.contact(block_at, &dot, dot_at).is_some(),
        ];
        assert_eq!(answers, [touches; 3], "{gap}");
    }
}

#[test]
fn scaling_by_a_power_of_two_changes_no_overlap() {
    for seed in 0..4000 {
        let mut random = Random::new(seed, seed % 2 == 0);
        let placed = [(); 2].map(|()| (random.any_shape(CONVEX_KINDS), random.pose(2.0)));
        let answers = [1.0, 1.0 / 1024.0, 1024.0].map(|scale| {
            let [(a, at), (b, other_at)] = placed.each_ref().map(|(shape, at)| {
                (shape.scaled([scale; 2]).unwrap(), Pose::new(at.position * scale, at.rotation))
            });
            a.overlaps(at, &b, other_at)
        });
        assert_eq!(answers, [answers[0]; 3], "{placed:?}");
    }
}

#[test]
fn a_vast_shape_is_no_nearer_than_its_box() {
    let needle = Shape::polygon([[-1.0, 0.5], [1e9, 0.0], [-1.0, 2.0]]).unwrap();
    let pair = Shape::compound([(needle.clone(), Pose::IDENTITY), (circle(1.0), Pose::IDENTITY)]);
    let point = Vec2::new(5.0, 2_f32.next_up());
    for shape in [needle, pair.unwrap()] {
        assert!(!shape.contains_point(Pose::IDENTITY, point));
        assert!(shape.closest_point(Pose::IDENTITY, point).unwrap().distance >= point.y - 2.0);
    }
}
