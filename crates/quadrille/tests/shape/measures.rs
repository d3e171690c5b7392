//! Boxes, sizes, mass and outlines.

use std::f32::consts::PI;

use quadrille::{Aabb, Pose, Rotation, Shape, Vec2};

use crate::random::{CONVEX_KINDS, KINDS, Random};
use crate::reference::Solid;
use crate::{at, circle, near, rect};

#[test]
fn boxes_of_circles_and_upright_rectangles_are_exact() {
    assert_eq!(
        circle(1.5).aabb(Pose::new([2.0, 0.0], Rotation::degrees(33.0))),
        Aabb::new([0.5, -1.5], [3.5, 1.5])
    );
    assert_eq!(
        rect(4.0, 2.0).aabb(Pose::new([1.0, 1.0], Rotation::degrees(90.0))),
        Aabb::new([0.0, -1.0], [2.0, 3.0])
    );
}

#[test]
fn a_box_is_rounded_outwards() {
    let expected = Aabb::new([1e8 - 8.0, -1e8 - 8.0], [1e8 + 8.0, -1e8 + 8.0]);
    assert_eq!(circle(1.0).aabb(at(1e8, -1e8)), expected);
}

#[test]
fn mass_matches_the_formulas() {
    let close = |found: f32, expected: f32| (found / expected - 1.0).abs() < 1e-6;
    assert!(close(circle(2.0).area(), 4.0 * PI) && close(circle(2.0).inertia(), 8.0 * PI));
    assert!(close(rect(2.0, 4.0).inertia(), 8.0 * 20.0 / 12.0));
    let halves =
        Shape::compound([(rect(2.0, 2.0), at(7.0, 1.0)), (rect(2.0, 2.0), at(7.0, 3.0))]).unwrap();
    assert!(close(halves.inertia(), 8.0 * 20.0 / 12.0) && halves.centroid() == Vec2::new(7.0, 2.0));
    let line = Shape::segment([1.0, 1.0], [3.0, 1.0]).unwrap();
    assert_eq!((line.area(), line.centroid(), line.inertia()), (0.0, Vec2::new(2.0, 1.0), 0.0));
}

#[test]
fn mass_matches_counting_points() {
    const STEP: f32 = 0.02;
    for kind in (0..=CONVEX_KINDS).filter(|&kind| kind != 3) {
        let shape = Random::new(kind as u64, false).shape(kind);
        let grid = (0..300 * 300)
            .map(|i| Vec2::new((i % 300 - 150) as f32, (i / 300 - 150) as f32) * STEP);
        let inside: Vec<Vec2> =
            grid.filter(|&point| shape.contains_point(Pose::IDENTITY, point)).collect();
        let centroid =
            inside.iter().fold(Vec2::ZERO, |sum, &point| sum + point) / inside.len() as f32;
        let inertia: f32 =
            inside.iter().map(|&point| (point - centroid).length_squared() * STEP * STEP).sum();
        assert!((inside.len() as f32 * STEP * STEP / shape.area() - 1.0).abs() < 0.04, "{shape:?}");
        assert!((inertia / shape.inertia() - 1.0).abs() < 0.06, "{shape:?}");
        assert!(near(shape.centroid(), centroid, 0.005), "{shape:?}");
    }
}

#[test]
fn thickness_is_the_narrowest_width() {
    let triangle = Shape::polygon([[0.0, 0.0], [4.0, 0.0], [0.0, 3.0]]).unwrap();
    let capsule = Shape::capsule([0.0, 0.0], [0.0, 5.0], 0.25).unwrap();
    assert_eq!(
        [triangle, capsule, rect(3.0, 1.0), circle(1.0)].map(|s| s.thickness()),
        [2.4, 0.5, 1.0, 2.0]
    );
}

#[test]
fn an_outline_runs_along_the_surface_and_fills_the_box() {
    let mut random = Random::new(11, false);
    for _ in 0..400 {
        let (shape, pose) = (random.any_shape(KINDS), random.pose(5.0));
        let (solid, mut ends) = (Solid::new(&shape, pose), Vec::new());
        shape.outline(pose, |from, to| ends.extend([from, to]));
        let drawn = ends.iter().map(|&end| Aabb::point(end)).reduce(Aabb::union).unwrap();
        let (aabb, radius) = (shape.aabb(pose), shape.bounding_radius());
        assert!(aabb.grown(1e-4).contains(drawn) && drawn.grown(0.01).contains(aabb), "{shape:?}");
        let farthest = ends.iter().map(|&end| (end - pose.position).length()).fold(0.0, f32::max);
        assert!((-1e-4..0.01).contains(&(radius - farthest)), "{shape:?}");
        for end in ends {
            assert!(Solid::point(end).distance(&solid).abs() < 1e-4, "{end:?} {shape:?}");
        }
    }
}

#[test]
fn an_outline_leaves_out_seams() {
    let tee =
        Shape::compound([(rect(3.0, 1.0), at(0.0, 0.5)), (rect(1.0, 2.0), at(0.0, -1.0))]).unwrap();
    let mut length = 0.0;
    tee.outline(Pose::IDENTITY, |from, to| length += (to - from).length());
    assert!((length - 12.0).abs() < 1e-4, "{length}");
}
