//! A world that is saved and loaded at any moment goes on as one that never was.

use fastrand::Rng;
use quadrille::{Collider, Method, World};

use crate::game::{new_world, play};
use crate::saved;

/// Plays one game on both, and returns the most bodies that were asleep at a save.
fn race(seed: u64, colliders: usize, calm: u8, calls: usize) -> usize {
    let rng = &mut Rng::with_seed(seed);
    let mut world = new_world(rng, colliders);
    let (mut twin, mut most_asleep) = (world.clone(), 0);
    for call in 0..calls {
        if rng.u8(..6) == 0 {
            let bytes = saved(&twin);
            assert!(bytes == saved(&world), "seed {seed}: other bytes at call {call}");
            twin =
                World::load(&bytes).unwrap_or_else(|error| panic!("seed {seed}, {call}: {error}"));
            let methods =
                [Method::auto(), Method::brute_force(), Method::grid(), Method::quadtree()];
            twin.set_method(methods[rng.usize(..4)]);
            let asleep = world.ids().filter(|&id| world.is_asleep(id) == Some(true));
            most_asleep = most_asleep.max(asleep.count());
        }
        let answer = play(&mut twin, &mut rng.clone(), calm);
        assert_eq!(answer, play(&mut world, rng, calm), "seed {seed}, call {call}");
        assert_eq!(twin.checksum(), world.checksum(), "seed {seed}, call {call}");
    }
    for id in world.ids() {
        assert_eq!(twin.collider(id), world.collider(id));
        assert_eq!(twin.inertia(id), world.inertia(id));
    }
    most_asleep
}

#[test]
fn twins_agree_through_constant_edits() {
    let runs = std::env::var("QUADRILLE_RUNS").map_or(12, |runs| runs.parse().unwrap());
    (0..runs).for_each(|seed| _ = race(seed, 25, 2 + seed as u8 % 6, 400));
}

#[test]
fn twins_agree_as_bodies_fall_asleep_and_wake() {
    let asleep: usize = (100..104).map(|seed| race(seed, 14, 60, 1200)).sum();
    assert!(asleep >= 4, "only {asleep} slept");
}

#[test]
fn empty_and_cleared_worlds_give_the_ids_that_they_would_have() {
    let mut cleared = new_world(&mut Rng::with_seed(1), 5);
    cleared.clear();
    for mut world in [World::new(), cleared] {
        let mut loaded = World::load(&saved(&world)).unwrap();
        for _ in 0..8 {
            assert_eq!(loaded.insert(Collider::circle(1.0)), world.insert(Collider::circle(1.0)));
        }
    }
}

#[test]
fn limits_are_kept() {
    let mut world = World::new();
    (0..3).for_each(|_| _ = world.insert(Collider::circle(1.0)));
    for (limit, fits) in [(2, false), (3, true), (usize::MAX, true)] {
        world.set_pair_limit(limit);
        assert_eq!(World::load(&saved(&world)).unwrap().pairs(&mut Vec::new()).is_ok(), fits);
    }
}
