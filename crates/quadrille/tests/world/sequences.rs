//! Random sequences of calls give the answers of a plain list.

use quadrille::Vec2;

use crate::model::{Stage, play, play_any};

/// Enough for about 700 calls.
const BYTES: usize = 12_000;

fn bytes(seed: u64, count: usize) -> Vec<u8> {
    println!("seed {seed}");
    let mut bytes = vec![0; count];
    fastrand::Rng::with_seed(!seed).fill(&mut bytes);
    bytes
}

fn run(seed: u64, colliders: usize, origin: Vec2, side: f32, hostility: u8) {
    let share = play(Stage { seed, colliders, origin, side, hostility }, &bytes(seed, BYTES));
    assert!(share > 0.04, "only {share} of the calls found anything");
}

#[test]
fn a_small_world_agrees_with_a_plain_list() {
    (0..30).for_each(|seed| run(seed, seed as usize + 10, Vec2::splat(-6.0), 12.0, 0));
}

#[test]
fn a_dense_world_agrees_with_a_plain_list() {
    (30..33).for_each(|seed| run(seed, 600, Vec2::ZERO, 40.0, 0));
}

#[test]
fn a_wide_world_agrees_with_a_plain_list() {
    (40..43).for_each(|seed| run(seed, 800, Vec2::splat(-100.0), 200.0, 0));
}

#[test]
fn a_world_far_from_the_origin_agrees_with_a_plain_list() {
    (50..60).for_each(|seed| run(seed, 100, Vec2::new(3e4, -4e6), 40.0, 0));
}

#[test]
fn a_world_given_hostile_numbers_agrees_with_a_plain_list() {
    (60..100).for_each(|seed| run(seed, 30, Vec2::splat(-6.0), 12.0, 20));
}

#[test]
fn short_runs_on_the_fuzzers_stages_agree_with_a_plain_list() {
    let runs = std::env::var("QUADRILLE_RUNS").map_or(300, |runs| runs.parse().unwrap());
    (100..100 + runs).for_each(|seed| play_any(&bytes(seed, 600)));
}
