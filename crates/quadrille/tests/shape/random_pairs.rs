//! Random pairs of every kind, against brute force.

use quadrille::{Aabb, Pose, Shape, ShapeHit, Vec2};

use crate::random::{CONVEX_KINDS, KINDS, Random};
use crate::reference::Solid;

/// A few `f32` roundings of a coordinate under 10.
const CLOSE: f64 = 1e-5;

#[derive(Debug)]
struct Case {
    a: Shape,
    at: Pose,
    b: Shape,
    other_at: Pose,
    delta: Vec2,
}

impl Case {
    fn solids(&self) -> (Solid, Solid) {
        (Solid::new(&self.a, self.at), Solid::new(&self.b, self.other_at))
    }
}

/// Every pair of kinds, `rounds` times on a lattice and as many off it.
fn cases(kinds: usize, rounds: usize) -> impl Iterator<Item = Case> {
    (0..kinds * kinds * rounds * 2).map(move |seed| {
        let mut random = Random::new(seed as u64, seed % 2 == 0);
        let (a, b) = (random.shape(seed / 2 % kinds), random.shape(seed / 2 / kinds % kinds));
        let (at, other_at) = (random.pose(3.0), random.pose(1.0));
        let delta = other_at.position - at.position + random.vector(3.0);
        Case { a, at, b, other_at, delta }
    })
}

fn is_unit(normal: Vec2) -> bool {
    (normal.length() - 1.0).abs() < 1e-6
}

#[test]
fn distance_and_closest_points_match_brute_force() {
    for case in cases(KINDS, 20) {
        let (a, b) = case.solids();
        let gap = case.a.distance(case.at, &case.b, case.other_at).unwrap();
        let expected = a.distance(&b).max(0.0);
        assert!((f64::from(gap.distance) - expected).abs() < CLOSE, "{gap:?} {expected} {case:?}");
        assert!((f64::from((gap.points[1] - gap.points[0]).length()) - expected).abs() < CLOSE);
        for (point, solid) in gap.points.into_iter().zip([a, b]) {
            assert!(Solid::point(point).distance(&solid) < CLOSE, "{gap:?} {case:?}");
        }
    }
}

#[test]
fn overlap_contact_distance_and_boxes_agree_exactly() {
    let (mut all, mut touching) = (Vec::new(), 0);
    for case in cases(KINDS, 30) {
        let Case { a, at, b, other_at, .. } = &case;
        let (first, second) = case.solids();
        let (distance, overlaps) = (first.distance(&second), a.overlaps(*at, b, *other_at));
        assert_eq!(overlaps, distance < 1e-12, "{distance} {case:?}");
        touching += usize::from(distance.abs() < 1e-12);
        assert_eq!(b.overlaps(*other_at, a, *at), overlaps, "{case:?}");
        assert_eq!(a.distance(*at, b, *other_at).unwrap().distance == 0.0, overlaps, "{case:?}");
        assert!(!overlaps || a.aabb(*at).overlaps(b.aabb(*other_at)), "{case:?}");

        a.contacts(*at, b, *other_at, &mut all);
        let deepest = all.iter().map(|contact| contact.depth).max_by(f32::total_cmp);
        assert_eq!(a.contact(*at, b, *other_at).map(|contact| contact.depth), deepest);
        assert_eq!(deepest.is_some(), overlaps, "{case:?}");
        assert!(all.is_sorted_by_key(|contact| contact.pieces));
        assert!(all.iter().all(|contact| is_unit(contact.normal)), "{case:?}");
    }
    assert!(touching > 100, "only {touching} pairs touched exactly");
}

#[test]
fn a_convex_contact_is_the_shortest_way_out() {
    for case in cases(CONVEX_KINDS, 60) {
        let Some(contact) = case.a.contact(case.at, &case.b, case.other_at) else { continue };
        let ((a, b), depth) = (case.solids(), f64::from(contact.depth));
        assert!((depth + a.distance(&b)).abs() < CLOSE, "{contact:?} {case:?}");
        assert!(a.distance_after(-contact.normal, depth, &b).abs() < CLOSE, "{contact:?} {case:?}");
        for point in contact.points().iter().map(|&point| Solid::point(point)) {
            let farther = point.distance(&a).max(point.distance(&b));
            assert!(farther < 0.5 * depth + CLOSE, "{contact:?} {case:?}");
        }
    }
}

/// Casts end where shapes just touch, which is where contacts matter most.
#[test]
fn a_shallow_contact_is_no_deeper_than_the_move_that_made_it() {
    const PUSH: f32 = 0.002;
    let (mut count, mut deeper) = (0, Vec::new());
    for case in cases(KINDS, 40) {
        let Case { a, at, b, other_at, delta } = &case;
        let Some(hit) = a.cast(*at, *delta, b, *other_at).filter(|hit| hit.fraction > 0.0) else {
            continue;
        };
        let position = at.position + *delta * hit.fraction + delta.try_normalize().unwrap() * PUSH;
        if let Some(contact) = a.contact(Pose::new(position, at.rotation), b, *other_at) {
            count += 1;
            if contact.depth > 3.0 * PUSH {
                deeper.push(format!("{contact:?} at {position:?} {case:?}"));
            }
        }
    }
    assert!(
        count > 2000 && deeper.is_empty(),
        "{} of {count}: {}",
        deeper.len(),
        deeper[..deeper.len().min(5)].join("\n\n")
    );
}

#[test]
fn a_cast_stops_where_it_would_go_in_and_nowhere_else() {
    let mut hits = 0;
    for case in cases(KINDS, 16) {
        let (a, b) = case.solids();
        let hit = case.a.cast(case.at, case.delta, &case.b, case.other_at);
        let inside = hit.is_some_and(|hit| hit.started_inside);
        let start = a.distance(&b);
        // Two chains can cross at a joint, where no two of their pieces have any depth.
        let may_cross = case.a.area() == 0.0 || case.b.area() == 0.0;
        if start < -CLOSE || inside {
            assert!(inside && (start < 0.0 || may_cross), "{start} {hit:?} {case:?}");
            assert!(hit.is_some_and(|hit| hit.fraction == 0.0 && is_unit(hit.normal)));
            continue;
        }
        let end = hit.map_or(1.0, |hit| hit.fraction.into());
        assert!(a.least_distance(case.delta, end, &b) > -CLOSE, "tunnelled: {hit:?} {case:?}");
        if let Some(hit) = hit {
            hits += 1;
            check_touch(&a, &b, case.delta, &hit, &case);
            let beyond = a.least_distance(case.delta, end + 0.01, &b);
            assert!(beyond < -1e-12 || may_cross, "only grazed: {hit:?} {case:?}");
            assert!(hit.normal.dot(case.delta) < 0.0, "{hit:?} {case:?}");
        }
    }
    assert!(hits > 1000);
}

fn check_touch(a: &Solid, b: &Solid, delta: Vec2, hit: &ShapeHit, case: &Case) {
    let point = Solid::point(hit.point);
    assert!(a.distance_after(delta, hit.fraction.into(), b).abs() < CLOSE, "{hit:?} {case:?}");
    assert!(a.distance_after(delta, hit.fraction.into(), &point) < CLOSE, "{hit:?} {case:?}");
    assert!(point.distance(b).abs() < CLOSE && is_unit(hit.normal), "{hit:?} {case:?}");
    if case.a.is_convex() && case.b.is_convex() {
        let lifted = a.distance_after(delta * hit.fraction + hit.normal, 1.0, b);
        assert!((lifted - 1.0).abs() < 1e-4, "not a normal: {hit:?} {case:?}");
    }
}

#[test]
fn a_ray_hits_the_first_thing_it_touches() {
    for case in cases(KINDS, 30) {
        let (from, b) = (Solid::point(case.at.position), case.solids().1);
        let hit = case.b.cast_ray(case.other_at, case.at.position, case.delta);
        let start = from.distance(&b);
        if start.abs() < CLOSE {
            continue;
        }
        let expected = from.first_touch(case.delta, &b);
        assert_eq!(hit.is_some(), expected.is_some(), "{hit:?} {case:?}");
        if let (Some(hit), Some(expected)) = (hit, expected) {
            assert!((f64::from(hit.fraction) - expected).abs() < 1e-4, "{hit:?} {case:?}");
            assert_eq!(hit.started_inside, start < 0.0, "{case:?}");
            assert!(is_unit(hit.normal));
            assert!(crate::near(hit.point, case.at.position + case.delta * hit.fraction, 1e-5));
            assert!(hit.started_inside || hit.normal.dot(case.delta) < 1e-6, "{hit:?} {case:?}");
        }
    }
}

#[test]
fn points_and_boxes_match_brute_force() {
    for case in cases(KINDS, 8) {
        let (point, b) = (case.at.position, case.solids().1);
        let distance = Solid::point(point).distance(&b);
        let gap = case.b.closest_point(case.other_at, point).unwrap();
        assert_eq!(case.b.contains_point(case.other_at, point), distance < 1e-12, "{case:?}");
        assert!((f64::from(gap.distance) - distance.max(0.0)).abs() < CLOSE, "{case:?}");
        assert!(Solid::point(gap.points[0]).distance(&b) < CLOSE && gap.points[1] == point);

        let size = case.delta.abs();
        let distance = Solid::new(&crate::rect(size.x, size.y), Pose::at(point)).distance(&b);
        let overlaps = case.b.overlaps_aabb(case.other_at, Aabb::around(point, size));
        assert_eq!(overlaps, distance < 1e-12, "{case:?}");
    }
}

#[test]
fn depth_is_the_same_far_from_the_origin() {
    let shift = |pose: Pose| Pose::new(pose.position + Vec2::new(1e6, -2e6), pose.rotation);
    for mut case in cases(KINDS, 4) {
        // Round the positions first, so that both scenes are the same one.
        for pose in [&mut case.at, &mut case.other_at] {
            pose.position = shift(*pose).position - shift(Pose::IDENTITY).position;
        }
        let gist =
            |at, other_at| case.a.contact(at, &case.b, other_at).map(|c| (c.depth, c.normal));
        assert_eq!(gist(case.at, case.other_at), gist(shift(case.at), shift(case.other_at)));
    }
}

#[test]
fn no_answer_depends_on_the_unit_of_length() {
    for case in cases(KINDS, 3) {
        let answers = |scale: f32| {
            let [a, b] = [&case.a, &case.b].map(|shape| shape.scaled([scale; 2]).unwrap());
            let [at, other_at] =
                [case.at, case.other_at].map(|at| Pose::new(at.position * scale, at.rotation));
            let delta = case.delta * scale;
            (
                a.distance(at, &b, other_at).map(|gap| gap.distance / scale),
                a.contact(at, &b, other_at).map(|contact| (contact.depth / scale, contact.normal)),
                [a.cast(at, delta, &b, other_at), b.cast_ray(other_at, at.position, delta)]
                    .map(|hit| hit.map(|hit| (hit.fraction, hit.normal, hit.started_inside))),
            )
        };
        for power in [-40, 26] {
            assert_eq!(answers(2.0_f32.powi(power)), answers(1.0), "{case:?}");
        }
    }
}

#[test]
fn queries_and_clones_allocate_nothing() {
    let (all, mut out): (Vec<Case>, _) = (cases(KINDS, 2).collect(), Vec::with_capacity(1000));
    let count = crate::allocator::allocations(|| {
        for Case { a, at, b, other_at, delta } in &all {
            a.clone().contacts(*at, b, *other_at, &mut out);
            std::hint::black_box((
                a.cast(*at, *delta, b, *other_at),
                a.distance(*at, b, *other_at),
            ));
            std::hint::black_box((a.aabb(*at), b.cast_ray(*other_at, at.position, *delta)));
        }
    });
    assert_eq!(count, 0);
    assert!(size_of::<Shape>() <= 24);
}
