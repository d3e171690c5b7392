//! Circles, rectangles and capsules have short cuts. They answer as the general routines do.

use quadrille::{Pose, Shape, ShapeHit, ShapeKind, Vec2};

use crate::near;
use crate::random::Random;

/// A rectangle as a polygon, which has no short cut but for rays.
fn plain(shape: &Shape) -> Shape {
    let ShapeKind::Rect { size, radius } = shape.kind() else { return shape.clone() };
    let Vec2 { x, y } = size * 0.5;
    Shape::polygon([[-x, -y], [x, -y], [x, y], [-x, y]]).unwrap().rounded(radius).unwrap()
}

/// A shape of each kind with a short cut, and a rectangle, which [`plain`] can take it away from.
fn pairs() -> impl Iterator<Item = ([Shape; 2], [Pose; 2], Vec2)> {
    (0..40_000).map(|seed| {
        let mut random = Random::new(seed as u64, seed % 2 == 0);
        let mut shapes =
            [[0, 1, 2, 3, 6][seed % 5], [1, 6][seed / 10 % 2]].map(|k| random.shape(k));
        shapes.rotate_left(seed / 20 % 2);
        let mut poses = [random.pose(3.0), random.pose(1.0)];
        if seed % 3 == 0 {
            poses[0].rotation = poses[1].rotation;
        }
        (shapes, poses, random.vector(5.0))
    })
}

fn same_hit(fast: Option<ShapeHit>, slow: Option<ShapeHit>) -> bool {
    let Some((fast, slow)) = fast.zip(slow) else { return fast == slow };
    fast.started_inside == slow.started_inside
        && (fast.fraction - slow.fraction).abs() < 1e-6
        && (fast.started_inside
            || near(fast.normal, slow.normal, 1e-6) && near(fast.point, slow.point, 1e-5))
}

#[test]
fn short_cuts_give_the_general_contact() {
    for case in pairs() {
        let ([a, b], [at, other_at], _) = &case;
        let fast = a.contact(*at, b, *other_at);
        let slow = plain(a).contact(*at, &plain(b), *other_at);
        assert_eq!(
            [fast.is_some(), a.overlaps(*at, b, *other_at)],
            [slow.is_some(); 2],
            "{case:?}"
        );
        let Some((fast, slow)) = fast.zip(slow) else {
            let distance = |a: &Shape, b| a.distance(*at, b, *other_at).unwrap().distance;
            assert!((distance(a, b) - distance(&plain(a), &plain(b))).abs() < 1e-6, "{case:?}");
            continue;
        };
        assert!((fast.depth - slow.depth).abs() < 1e-6, "{fast:?} {slow:?} {case:?}");
        // Two ways out may be equally short, and each has its own points.
        if near(fast.normal, slow.normal, 1e-6) {
            let is_shared = |&p: &Vec2| slow.points().iter().any(|&q| near(p, q, 1e-5));
            assert!(fast.points().iter().all(is_shared), "{fast:?} {slow:?} {case:?}");
            assert_eq!(fast.points().len(), slow.points().len(), "{fast:?} {slow:?} {case:?}");
        }
    }
}

#[test]
fn short_cuts_give_the_general_hit() {
    for case in pairs() {
        let ([a, b], [at, other_at], delta) = &case;
        let casts = |a: &Shape, b: &Shape| {
            [a.cast(*at, *delta, b, *other_at), b.cast_ray(*other_at, at.position, *delta)]
        };
        for (fast, slow) in casts(a, b).into_iter().zip(casts(&plain(a), &plain(b))) {
            assert!(same_hit(fast, slow), "{fast:?} {slow:?} {case:?}");
        }
    }
}

#[test]
fn a_circle_is_a_capsule_of_no_length() {
    let mut random = Random::new(1, true);
    for _ in 0..4000 {
        let radii = [(); 2].map(|()| random.between(0.0, 1.5));
        let (at, other_at, delta) = (random.pose(3.0), random.pose(1.0), random.vector(5.0));
        let [a, b] = radii.map(crate::circle);
        let [c, d] = radii.map(|radius| Shape::capsule(Vec2::ZERO, Vec2::ZERO, radius).unwrap());
        assert_eq!(a.aabb(at), c.aabb(at));
        let depth = |a: &Shape, b| a.contact(at, b, other_at).map(|contact| contact.depth);
        assert_eq!(depth(&a, &b), depth(&c, &d));
        assert!(same_hit(a.cast(at, delta, &b, other_at), c.cast(at, delta, &d, other_at)));
    }
}

/// A rounding too small for `f32` to see sends the ray through the general routine.
#[test]
fn a_ray_at_a_polygon_gives_the_general_hit() {
    for seed in 0..20_000 {
        let mut random = Random::new(seed, seed % 2 == 0);
        let (sharp, at) = (random.shape(4), random.pose(1.0));
        let (from, delta) = (random.vector(3.0), random.vector(5.0));
        let [fast, slow] = [&sharp, &sharp.rounded(1e-30).unwrap()].map(|shape| {
            shape
                .cast_ray(at, from, delta)
                .map(|hit| (hit.started_inside, (hit.fraction * 1e5).round()))
        });
        assert_eq!(fast, slow, "{sharp:?} {at:?} {from:?} {delta:?}");
    }
}
