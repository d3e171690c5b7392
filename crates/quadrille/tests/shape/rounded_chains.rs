//! Rays and segments against rounded chains, whose joints overlap, held to the slow reference.

use quadrille::{Pose, Shape, ShapeHit, Vec2};

use crate::random::Random;
use crate::reference::Solid;

const TOLERANCE: f64 = 2e-5;

/// On the lattice, lines often graze a chain, or aim at the very crease of a joint.
fn for_each_chain(mut test: impl FnMut(&mut Random, &Shape, Pose) -> bool) {
    let mut hits = 0;
    // In the last, a segment lies in line with one link.
    for seed in (0..600).chain([19_344]) {
        let mut random = Random::new(seed, seed % 2 == 0);
        let (kind, radius) = (9 + (seed / 2 % 2) as usize, random.between(0.05, 0.5));
        let (chain, at) = (random.shape(kind).rounded(radius).unwrap(), random.pose(0.5));
        println!("seed {seed}");
        hits += (0..4).filter(|_| test(&mut random, &chain, at)).count();
    }
    assert!(hits > 600, "only {hits} hit from outside");
}

/// It goes into nothing before its hit, which is on the surface. Says whether it hit from outside.
fn check(line: &Solid, delta: Vec2, chain: &Solid, hit: Option<ShapeHit>) -> bool {
    let start = line.distance(chain);
    if hit.is_some_and(|hit| hit.started_inside) {
        assert!(start <= TOLERANCE, "it starts {start} away");
        return false;
    }
    let end = hit.map_or(1.0, |hit| hit.fraction.into());
    let least = line.least_distance(delta, end, chain);
    assert!(least >= -TOLERANCE, "it goes {least} in before {hit:?}");
    let Some(hit) = hit else { return false };
    assert!(line.distance_after(delta, end, chain) <= TOLERANCE, "{hit:?} is short");
    assert!(Solid::point(hit.point).distance(chain).abs() <= TOLERANCE, "{hit:?} is off it");
    assert!(hit.normal.dot(delta) <= 1e-4, "{hit:?} faces away");
    true
}

#[test]
fn a_ray_stops_on_the_surface() {
    for_each_chain(|random, chain, at| {
        let from = random.vector(3.5);
        let delta = (random.vector(1.5) - from) * 2.0;
        check(&Solid::point(from), delta, &Solid::new(chain, at), chain.cast_ray(at, from, delta))
    });
}

#[test]
fn a_segment_stops_on_the_surface() {
    for_each_chain(|random, chain, at| {
        let (segment, from) = (random.shape(3), random.pose(4.0));
        let delta = (random.vector(1.5) - from.position) * 2.0;
        let (line, solid) = (Solid::new(&segment, from), Solid::new(chain, at));
        check(&line, delta, &solid, segment.cast(from, delta, chain, at))
    });
}

#[test]
fn a_chain_that_is_cast_at_a_segment_stops_on_it() {
    for_each_chain(|random, chain, at| {
        let (segment, place) = (random.shape(3), random.pose(4.0));
        let delta = (place.position + random.vector(1.5)) * 2.0;
        let (line, solid) = (Solid::new(&segment, place), Solid::new(chain, at));
        check(&solid, delta, &line, chain.cast(at, delta, &segment, place))
    });
}
