//! Layers save work, and no way of using them makes it quadratic. Work is counted in tests made.

use quadrille::{Collider, Id, World};

use crate::support::{Shorthand, list};

const BULLETS: u64 = 1;
const ENEMIES: u64 = 2;
const DUST: u64 = 4;

/// The pairs of circles of radius 1, by the rule and by Pythagoras.
fn plain_pairs(world: &World) -> Vec<(Id, Id)> {
    let facts =
        |id| (id, world.position(id).unwrap(), world.layers(id).unwrap(), world.mask(id).unwrap());
    let all: Vec<_> = world.ids().map(facts).collect();
    let mut pairs = Vec::new();
    for (at, a) in all.iter().enumerate() {
        let near = all[at + 1..].iter().filter(|b| (a.1 - b.1).length_squared() <= 4.0);
        pairs.extend(near.filter(|b| a.2 & b.3 != 0 && b.2 & a.3 != 0).map(|b| (a.0, b.0)));
    }
    pairs
}

#[test]
fn a_heap_of_bullets_that_ignore_each_other_is_cheap() {
    let mut world = World::new();
    world.scatter(Collider::circle(1.0).layers(BULLETS).mask(ENEMIES), 50_000, 0.0);
    world.scatter(Collider::circle(1.0).layers(ENEMIES), 1, 0.0);
    assert_eq!(world.all_pairs().len(), 50_000);
    assert!(world.stats().tests < 50 * 50_000);
}

#[test]
fn pairs_between_two_layers_do_not_pay_for_a_third() {
    let mut world = World::new();
    world.scatter(Collider::circle(1.0).layers(BULLETS), 300, 100.0);
    world.scatter(Collider::circle(1.0).layers(ENEMIES), 300, 100.0);
    let between =
        |world: &mut World| list(|out| world.pairs_between(BULLETS, ENEMIES, out).unwrap());
    let (pairs, tests) = (between(&mut world), world.stats().tests);
    let mut expected = plain_pairs(&world);
    expected.retain(|&(a, b)| world.layers(a) != world.layers(b));
    assert!(pairs == expected && !pairs.is_empty());

    world.scatter(Collider::circle(1.0).layers(DUST), 50_000, 100.0);
    assert_eq!(between(&mut world), pairs);
    assert!(world.stats().tests <= 2 * tests);
}

#[test]
fn teams_heaped_at_their_bases_are_not_quadratic() {
    let mut world = World::new();
    for team in 0..20 {
        let member = Collider::circle(1.0).layers(1 << team).mask(!(1 << team));
        (0..1000).for_each(|_| _ = world.add(member.clone().at([10.0 * team as f32, 0.0])));
    }
    world.add(Collider::circle(1.0).layers(1 << 40).at([30.0, 1.0]));
    assert_eq!(world.all_pairs().len(), 1000);
    // Each team alone has half a million overlaps.
    assert!(world.stats().tests < 2_000_000, "{:?}", world.stats());
}

#[test]
fn thousands_of_different_layers_cost_no_more_than_one() {
    let mut world = World::new();
    let ids = world.scatter(Collider::circle(1.0), 3000, 100.0);
    world.all_pairs();
    let plain = world.stats().tests;
    let rng = &mut fastrand::Rng::with_seed(5);
    for id in ids {
        world.set_layers(id, 1 << rng.u32(..64)).unwrap();
        world.set_mask(id, rng.u64(..)).unwrap();
    }
    world.pairs_between(0xff, 0xff00, &mut Vec::new()).unwrap();
    assert_eq!(world.all_pairs(), plain_pairs(&world));
    assert!(world.stats().tests < 2 * plain);
}

#[test]
fn answers_stay_right_as_kinds_come_and_go() {
    let mut world = World::new();
    world.scatter(Collider::circle(1.0).layers(u64::MAX), 100, 20.0);
    for wave in 0..80 {
        let layers = 1 << (wave % 64);
        let ids = world.scatter(Collider::circle(1.0).layers(layers).mask(!layers), 150, 4.0);
        assert_eq!(world.all_pairs(), plain_pairs(&world));
        // Most leave, and a few of every other wave stay on.
        ids[wave % 2..].iter().for_each(|&id| _ = world.remove(id));
    }
}

#[test]
fn fixed_colliders_cost_no_tests_among_themselves() {
    let mut world = World::new();
    world.scatter(Collider::circle(1.0).fixed(), 50_000, 300.0);
    world.scatter(Collider::circle(1.0), 10, 300.0);
    assert!(!world.all_pairs().is_empty());
    assert!(world.stats().tests < 5000, "{:?}", world.stats());
}
