//! Extreme and invalid numbers give an error, no match or a finite answer.

use fastrand::Rng;
use quadrille::{Aabb, Pose, Rotation, Shape, Vec2};

use crate::random::{KINDS, Random};

const EXTREMES: [f32; 12] =
    [0.0, 0.0, 1e-45, 1e-30, 1e-7, 0.5, 1.0, 1.000_000_1, 3.0, 16_777_216.0, 5e8, 1e9];

fn size(rng: &mut Rng) -> f32 {
    rng.choice(EXTREMES).unwrap()
}

fn vector(rng: &mut Rng) -> Vec2 {
    [(); 2].map(|()| if rng.bool() { size(rng) } else { -size(rng) }).into()
}

fn pose(rng: &mut Rng) -> Pose {
    Pose::new(vector(rng), Rotation::radians(size(rng)))
}

fn shape(rng: &mut Rng) -> Shape {
    loop {
        let points: Vec<Vec2> = (0..rng.usize(2..7)).map(|_| vector(rng)).collect();
        let made = match rng.u8(..10) {
            0 => Shape::circle(size(rng)),
            1 => Shape::rect(size(rng), size(rng)),
            2 => Shape::capsule(points[0], points[1], size(rng)),
            3 => Shape::polygon(points),
            4 => Shape::concave(points),
            5 => Shape::chain(points),
            6 => Shape::closed_chain(points),
            7 => Shape::compound([(); 2].map(|()| (shape(rng), pose(rng)))),
            8 => shape(rng).rounded(size(rng)),
            _ => shape(rng).scaled(vector(rng)),
        };
        if let Ok(shape) = made {
            return shape;
        }
    }
}

#[test]
fn extreme_numbers_give_finite_answers() {
    let rng = &mut Rng::with_seed(1);
    let finite = |point: &Vec2| point.x.is_finite() && point.y.is_finite();
    let unit = |normal: Vec2| (normal.length() - 1.0).abs() < 1e-5;
    for _ in 0..20_000 {
        let case = (shape(rng), pose(rng), shape(rng), pose(rng), vector(rng));
        let (ref a, at, ref b, other_at, delta) = case;
        let gap = a.distance(at, b, other_at).unwrap();
        assert!(gap.distance >= 0.0 && gap.points.iter().all(finite), "{gap:?} {case:?}");
        let contact = a.contact(at, b, other_at);
        assert_eq!(contact.is_some(), a.overlaps(at, b, other_at), "{case:?}");
        if let Some(contact) = contact {
            assert!(contact.depth >= 0.0 && unit(contact.normal), "{contact:?} {case:?}");
            assert!(contact.points().iter().all(finite), "{contact:?} {case:?}");
            assert!(a.aabb(at).overlaps(b.aabb(other_at)), "{case:?}");
        }
        let hits = [a.cast(at, delta, b, other_at), b.cast_ray(other_at, at.position, delta)];
        for hit in hits.into_iter().flatten() {
            let is_sound =
                (0.0..=1.0).contains(&hit.fraction) && unit(hit.normal) && finite(&hit.point);
            assert!(is_sound, "{hit:?} {case:?}");
        }
        let sizes = [a.area(), a.inertia(), a.thickness(), a.bounding_radius()];
        assert!(sizes.iter().all(|size| size.is_finite() && *size >= 0.0), "{sizes:?} {a:?}");
        assert!(finite(&a.centroid()), "{a:?}");
        a.outline(at, |from, to| assert!(finite(&from) && finite(&to), "{a:?}"));
    }
}

#[test]
fn an_invalid_query_matches_nothing() {
    let (mut random, good) = (Random::new(2, false), Pose::IDENTITY);
    for kind in 0..KINDS {
        let shape = random.shape(kind);
        for bad in [f32::NAN, f32::INFINITY, -3e9] {
            let point = Vec2::new(0.0, bad);
            for pose in [Pose::at(point), Pose::new(Vec2::ZERO, Rotation::radians(f32::NAN))] {
                assert!(
                    !shape.overlaps(pose, &shape, pose) && !shape.contains_point(pose, Vec2::ZERO)
                );
                assert!(!shape.overlaps_aabb(pose, Aabb::around(Vec2::ZERO, [f32::INFINITY; 2])));
                assert_eq!(shape.distance(good, &shape, pose), None);
                assert_eq!(shape.contact(pose, &shape, good), None);
                assert_eq!(shape.cast(pose, Vec2::X, &shape, pose), None);
                shape.outline(pose, |_, _| panic!("drew {shape:?}"));
            }
            assert_eq!(shape.cast(good, point, &shape, good), None);
            assert_eq!(shape.cast_ray(good, point, Vec2::Y), None);
            assert_eq!(shape.cast_ray(good, Vec2::ZERO, point), None);
            assert_eq!(shape.closest_point(good, point), None);
        }
    }
}
