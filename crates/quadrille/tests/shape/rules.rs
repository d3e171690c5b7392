//! What touching, grazing and starting inside mean, with figures worked out on paper.

use quadrille::{Aabb, Pose, Rotation, Shape, ShapeHit, Vec2};

use crate::random::{CONVEX_KINDS, KINDS, Random};
use crate::{at, circle, rect};

fn gist(hit: Option<ShapeHit>) -> Option<(f32, [f32; 2], bool)> {
    hit.map(|hit| (hit.fraction, hit.normal.to_array(), hit.started_inside))
}

#[test]
fn equal_centres_give_a_repeatable_unit_normal() {
    let contact = circle(2.0).contact(at(6.0, 6.0), &circle(3.0), at(6.0, 6.0)).unwrap();
    assert_eq!((contact.depth, contact.normal), (5.0, Vec2::Y));
}

#[test]
fn shapes_that_only_touch_overlap_with_no_depth() {
    let ramp = Shape::polygon([[0.0, 0.0], [7.0, 0.0], [7.0, 3.0]]).unwrap();
    for (a, pose, b) in [
        (circle(2.0), at(3.0, 4.0), circle(3.0)),
        (rect(2.0, 2.0), at(2.0, 2.0), rect(2.0, 2.0)),
        (circle(5.0), at(4.0, 5.0), rect(2.0, 2.0)),
        (rect(1.0, 1.0), at(3.0, 2.0), ramp),
    ] {
        assert!(a.overlaps(pose, &b, Pose::IDENTITY));
        assert_eq!(a.contact(pose, &b, Pose::IDENTITY).unwrap().depth, 0.0);
        assert!(!a.overlaps(at(pose.position.x, pose.position.y.next_up()), &b, Pose::IDENTITY));
    }
}

#[test]
fn a_resting_box_slides_and_leaves_but_does_not_sink() {
    let floors = [(rect(20.0, 2.0), -1.0), (Shape::segment([-9.0, 0.0], [9.0, 0.0]).unwrap(), 0.0)];
    for (floor, y) in floors {
        let cast = |delta| gist(rect(2.0, 2.0).cast(at(1.0, 1.0), delta, &floor, at(0.0, y)));
        assert_eq!([[3.0, 0.0], [0.0, 1.0], [0.0, 0.0]].map(cast), [None; 3]);
        assert_eq!(cast([0.0, -1.0]), Some((0.0, [0.0, 1.0], false)));
    }
}

#[test]
fn grazing_a_corner_and_ending_in_touch_are_free() {
    let block = rect(2.0, 2.0);
    assert_eq!(block.cast(at(-5.0, 2.0), [10.0, 0.0], &block, Pose::IDENTITY), None);
    assert_eq!(block.cast(at(0.0, 4.0), [4.0, -4.0], &block, Pose::IDENTITY), None);
    assert_eq!(block.cast(at(-5.0, 0.0), [3.0, 0.0], &block, Pose::IDENTITY), None);
    assert_eq!(circle(1.0).cast(at(-5.0, 2.0), [10.0, 0.0], &block, Pose::IDENTITY), None);
    assert_eq!(circle(1.0).cast(at(-5.0, 2.0), [10.0, 0.0], &circle(1.0), Pose::IDENTITY), None);
}

#[test]
fn a_ray_hits_edges_and_corners_that_it_only_touches() {
    let cast = |from, delta| gist(rect(2.0, 2.0).cast_ray(at(21.0, 4.0), from, delta));
    assert_eq!(cast([2.0, 5.0], [0.0, 30.0]), None);
    assert_eq!(cast([2.0, 5.0], [36.0, 0.0]), Some((0.5, [-1.0, 0.0], false)));
    assert_eq!(cast([18.0, 3.0], [4.0, 4.0]), Some((0.5, [-1.0, 0.0], false)));
    assert_eq!(cast([18.0, 4.0], [2.0, 0.0]), Some((1.0, [-1.0, 0.0], false)));
    let tangent = circle(1.0).cast_ray(Pose::IDENTITY, [-2.0, 1.0], [4.0, 0.0]);
    assert_eq!(gist(tangent), Some((0.5, [0.0, 1.0], false)));
}

#[test]
fn a_ray_from_a_surface_hits_it_unless_it_points_away() {
    let cast = |delta| gist(rect(2.0, 2.0).cast_ray(Pose::IDENTITY, [0.0, 1.0], delta));
    assert_eq!(cast([1.0, 0.1]), None);
    assert_eq!(
        [[0.0, -1.0], [1.0, 0.0], [0.0, 0.0]].map(cast),
        [Some((0.0, [0.0, 1.0], false)); 3]
    );
}

#[test]
fn a_cast_that_starts_inside_is_told_the_way_out() {
    let floor = rect(20.0, 2.0);
    for delta in [[0.0, 5.0], [0.0, -5.0], [0.0, 0.0]] {
        let inside = Some((0.0, [0.0, 1.0], true));
        assert_eq!(gist(circle(1.0).cast(at(0.0, 1.9), delta, &floor, Pose::IDENTITY)), inside);
        assert_eq!(gist(floor.cast_ray(Pose::IDENTITY, [0.0, 0.5], delta)), inside);
    }
}

#[test]
fn what_a_cast_stops_is_not_inside_at_any_scale_or_place() {
    let (mut random, mut count) = (Random::new(3, false), 0);
    for round in 0..6000 {
        let (scale, far) = [(1.0, 0.0), (1e-3, 0.0), (64.0, 1e5), (1.0, 1e4)][round % 4];
        let a = random.any_shape(CONVEX_KINDS).scaled([scale; 2]).unwrap();
        let b = random.any_shape(KINDS).scaled([scale; 2]).unwrap();
        let other_at = random.pose(far);
        let mut pose = random.pose(6.0 * scale);
        let delta = -pose.position;
        pose.position += other_at.position;
        let Some(hit) = a.cast(pose, delta, &b, other_at).filter(|hit| !hit.started_inside) else {
            continue;
        };
        pose.position += delta * hit.fraction;
        let what = format!("{a:?} {pose:?} {b:?} {other_at:?}");
        assert_eq!(a.cast(pose, Vec2::ZERO, &b, other_at), None, "{what}");
        if b.is_convex() {
            assert_eq!(a.cast(pose, hit.normal * scale, &b, other_at), None, "{what}");
        }
        count += 1;
    }
    assert!(count > 3000);
}

#[test]
fn tiny_steps_never_add_up_to_sinking() {
    let (scene, block, floor) =
        (Pose::new([500.0, 0.0], Rotation::degrees(20.0)), rect(1.0, 1.0), rect(20.0, 2.0));
    let (mut pose, step) = (scene * at(0.0, 1.5), scene.rotation.apply([0.0, -4e-5]));
    for _ in 0..1000 {
        let hit = block.cast(pose, step, &floor, scene);
        assert!(hit.is_none_or(|hit| !hit.started_inside));
        pose.position += step * hit.map_or(1.0, |hit| hit.fraction);
    }
    assert!(block.contact(pose, &floor, scene).unwrap().depth < 3e-4);
}

#[test]
fn a_very_long_cast_still_finds_a_small_thing() {
    for target in
        [circle(0.01), rect(0.02, 0.02), Shape::chain([[-0.01, -1.0], [-0.01, 1.0]]).unwrap()]
    {
        let hit = target.cast_ray(Pose::IDENTITY, [-1e6, 0.0], [1e9, 0.0]).unwrap();
        assert!(crate::near(hit.point, [-0.01, 0.0], 1e-6) && hit.normal == -Vec2::X, "{hit:?}");
    }
}

#[test]
fn an_infinite_box_is_a_fair_question() {
    let above = |y| Aabb::new([f32::NEG_INFINITY, y], [f32::INFINITY; 2]);
    assert!(circle(1.0).overlaps_aabb(Pose::IDENTITY, above(1.0)));
    assert!(!circle(1.0).overlaps_aabb(Pose::IDENTITY, above(1.0_f32.next_up())));
}

#[test]
fn a_line_with_only_its_tip_in_a_seam_has_started_inside() {
    let blade = Shape::segment([0.0, 0.0], [0.0, 9.0]).unwrap();
    let pair = [-1.0, 1.0].map(|x| (rect(2.0, 2.0), at(x, 0.0)));
    // Faces that a line touches are built differently.
    let wire = (Shape::segment([-3.0, -1.0], [3.0, -1.0]).unwrap(), Pose::IDENTITY);
    for wall in [Shape::compound(pair.clone()), Shape::compound(pair.into_iter().chain([wire]))] {
        for (tip, is_inside) in [(0.5, true), (1.0, false)] {
            let hit = blade.cast(at(0.0, tip), Vec2::Y, wall.as_ref().unwrap(), Pose::IDENTITY);
            assert_eq!(hit.map(|hit| hit.started_inside), is_inside.then_some(true), "{tip}");
        }
    }
}

#[test]
fn a_shelf_screens_the_floor_only_where_it_is_in_the_way() {
    // It is tilted so that the shelf's box is in the way of both.
    let tilted = |point: [f32; 2]| quadrille::Rotation::degrees(45.0).apply(point);
    let shelf =
        Shape::chain([[-2.0, 0.0], [2.0, 0.0], [2.0, 0.5], [0.0, 0.5]].map(tilted)).unwrap();
    for (x, meets_floor) in [(-0.05, true), (1.0, false)] {
        let mut contacts = Vec::new();
        circle(0.75).contacts(Pose::at(tilted([x, 0.625])), &shelf, Pose::IDENTITY, &mut contacts);
        assert_eq!(contacts.iter().any(|it| (it.depth - 0.125).abs() < 1e-5), meets_floor, "{x}");
    }
}

#[test]
fn a_point_within_is_its_own_closest_point() {
    let point = Vec2::new(0.5, 0.25);
    for shape in [circle(1.0), rect(2.0, 2.0)] {
        assert_eq!(shape.closest_point(Pose::IDENTITY, point).unwrap().points, [point; 2]);
    }
}
