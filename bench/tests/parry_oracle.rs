//! parry2d as an oracle for overlap, distance, depth and cast fraction, over seeded random pairs
//! of every kind. Where the two libraries differ, a brute force in `f64` must side with Quadrille.

#[allow(dead_code, reason = "the library's own tests use the rest")]
#[path = "../../crates/quadrille/tests/shape/random.rs"]
mod random;
#[allow(dead_code, reason = "the library's own tests use the rest")]
#[path = "../../crates/quadrille/tests/shape/reference.rs"]
mod reference;
#[path = "../src/bin/shapes/twin.rs"]
mod twin;

use parry2d::math::{self, Vector};
use parry2d::query::{self, Ray, ShapeCastOptions};
use parry2d::shape::SharedShape;
use quadrille::{Pose, Shape, Vec2};

use random::{CONVEX_KINDS, KINDS, Random};
use reference::Solid;

/// How far the libraries may differ on shapes a few units across. parry iterates in `f32`.
const TOLERANCE: f64 = 1e-3;
/// How far Quadrille may differ from brute force: a few `f32` roundings.
const EXACT: f64 = 1e-5;
/// The largest share of pairs on which parry may be the one that is wrong. Any more would mean
/// that it is being asked a different question.
const MOST_OVERRULED: f64 = 0.01;
const ROUNDS: usize = 300;

#[derive(Debug)]
struct Case {
    a: Shape,
    at: Pose,
    b: Shape,
    other_at: Pose,
    delta: Vec2,
}

impl Case {
    fn twins(&self) -> (math::Pose, SharedShape, math::Pose, SharedShape) {
        (twin::pose(self.at), twin::shape(&self.a), twin::pose(self.other_at), twin::shape(&self.b))
    }

    fn solids(&self) -> (Solid, Solid) {
        (Solid::new(&self.a, self.at), Solid::new(&self.b, self.other_at))
    }

    /// Negative by the depth if they overlap.
    fn true_distance(&self) -> f64 {
        let (a, b) = self.solids();
        a.distance(&b)
    }

    /// How far a cast goes, which unlike a fraction is comparable with the tolerance. A miss goes
    /// twice the whole way.
    fn travel(&self, fraction: Option<impl Into<f64>>) -> f64 {
        fraction.map_or(2.0, Into::into) * f64::from(self.delta.length())
    }
}

/// `answers` gives Quadrille's and parry's, and `truth` settles a difference.
fn compare(
    what: &str,
    kinds: usize,
    answers: impl Fn(&Case) -> [f64; 2],
    truth: impl Fn(&Case) -> f64,
) {
    let (count, mut overruled, mut worst) = (kinds * kinds * ROUNDS, 0, 0.0_f64);
    for seed in 0..count {
        let mut random = Random::new(seed as u64, false);
        let (a, b) = (random.shape(seed % kinds), random.shape(seed / kinds % kinds));
        let (at, other_at) = (random.pose(3.0), random.pose(1.0));
        let delta = other_at.position - at.position + random.vector(3.0);
        let case = Case { a, at, b, other_at, delta };
        let [ours, theirs] = answers(&case);
        if (ours - theirs).abs() <= TOLERANCE {
            continue;
        }
        let truth = truth(&case);
        assert!((ours - truth).abs() < EXACT, "{ours}, parry {theirs}, truth {truth}: {case:?}");
        overruled += 1;
        worst = worst.max((theirs - truth).abs());
    }
    println!("{what}: parry is wrong on {overruled} of {count} pairs, by up to {worst:.4}");
    assert!(f64::from(overruled) <= MOST_OVERRULED * count as f64);
}

#[test]
fn parry_agrees_on_overlap() {
    let answers = |case: &Case| {
        let (at, a, other_at, b) = case.twins();
        let theirs = query::intersection_test(&at, &*a, &other_at, &*b).unwrap().intersecting;
        [case.a.overlaps(case.at, &case.b, case.other_at), theirs].map(f64::from)
    };
    compare("overlap", KINDS, answers, |case| f64::from(case.true_distance() <= 0.0));
}

#[test]
fn parry_agrees_on_distance() {
    let answers = |case: &Case| {
        let (at, a, other_at, b) = case.twins();
        let ours = case.a.distance(case.at, &case.b, case.other_at).unwrap().distance;
        [ours, query::distance(&at, &*a, &other_at, &*b).unwrap().distance].map(f64::from)
    };
    compare("distance", KINDS, answers, |case| case.true_distance().max(0.0));
}

/// Only between convex shapes: parry measures depth into one piece, seams included.
#[test]
fn parry_agrees_on_depth() {
    let answers = |case: &Case| {
        let (at, a, other_at, b) = case.twins();
        let ours = case.a.contact(case.at, &case.b, case.other_at).map(|contact| contact.depth);
        let theirs = query::contact(&at, &*a, &other_at, &*b, 0.0).unwrap();
        [ours, theirs.map(|contact| -contact.dist)].map(|depth| depth.unwrap_or(0.0).into())
    };
    compare("depth", CONVEX_KINDS, answers, |case| (-case.true_distance()).max(0.0));
}

#[test]
fn parry_agrees_on_cast_fraction() {
    let answers = |case: &Case| {
        let ((at, a, other_at, b), delta) = (case.twins(), twin::vector(case.delta));
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let theirs = query::cast_shapes(&at, delta, &*a, &other_at, Vector::ZERO, &*b, options);
        let ours = case.a.cast(case.at, case.delta, &case.b, case.other_at);
        [ours.map(|hit| hit.fraction), theirs.unwrap().map(|hit| hit.time_of_impact)]
            .map(|fraction| case.travel(fraction))
    };
    compare("cast", KINDS, answers, |case| {
        let (a, b) = case.solids();
        case.travel(a.first_touch(case.delta, &b))
    });
}

#[test]
fn parry_agrees_on_ray_fraction() {
    let answers = |case: &Case| {
        let (at, _, other_at, b) = case.twins();
        let ray = Ray::new(at.translation, twin::vector(case.delta));
        let ours = case.b.cast_ray(case.other_at, case.at.position, case.delta);
        [ours.map(|hit| hit.fraction), b.cast_ray(&other_at, &ray, 1.0, true)]
            .map(|fraction| case.travel(fraction))
    };
    compare("ray", KINDS, answers, |case| {
        case.travel(Solid::point(case.at.position).first_touch(case.delta, &case.solids().1))
    });
}
