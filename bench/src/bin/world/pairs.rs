//! The scenes of the benchmark of pairs, as colliders: each is moved, and then every pair is listed.

use std::cell::Cell;

use quadrille::{Aabb, Id, Vec2, World};
use quadrille_bench::{Entry, Options, Outcome, Scene, Work, exact_scene, race, rect, world_of};

use crate::contenders::{Film, History};
use crate::peers::{DOUBLE_LOOP, PEERS};

/// Beyond this many boxes, testing every pair is hopeless.
const DOUBLE_LOOP_LIMIT: usize = 3000;

/// With `plain`, the only peer is the double loop.
pub fn run(options: &Options, scene: &str, count: usize, plain: bool) -> Outcome {
    let (scene, pair_count) = (exact_scene(scene, count, options.seed), Cell::new(0));
    let film = Film::new(scene.clone(), History::Kept, &pair_count);
    let mut entries = vec![ours(&film, &scene)];
    for (name, build) in PEERS.into_iter().filter(|(name, _)| options.runs(name)) {
        if if name == DOUBLE_LOOP { count <= DOUBLE_LOOP_LIMIT } else { !plain } {
            entries.extend(film.peer(name, build));
        }
    }
    race(options, entries)
}

fn ours<'a>(film: &Film<'a>, scene: &Scene) -> Entry<'a> {
    let (mut world, ids) = world_of(scene, rect);
    let work = scene.work;
    let few = match work {
        Work::All => ids.len(),
        Work::MostlyFixed(few) | Work::Across(few) => few,
    };
    for (at, &id) in ids.iter().enumerate() {
        match (work, at < few) {
            (Work::MostlyFixed(_), false) => world.set_fixed(id, true).unwrap(),
            (Work::Across(_), true) => world.set_layers(id, 2).unwrap(),
            _ => {}
        }
    }
    let frame = move |world: &mut World, centres: &[Vec2], pairs: &mut Vec<(Id, Id)>| {
        for (&id, &centre) in ids.iter().zip(centres) {
            world.set_position(id, centre).unwrap();
        }
        match work {
            Work::Across(_) => world.pairs_between(1, 2, pairs).unwrap(),
            _ => world.pairs(pairs).unwrap(),
        }
    };
    let (mut centres, mut pairs) = (Vec::new(), Vec::new());
    let play = film.play(move |frames, found, lap| {
        centres.clear();
        centres.extend(frames.iter().flatten().map(|Aabb { min, max }| *min + (*max - *min) / 2.0));
        lap.time(|| {
            centres.chunks(frames[0].len()).for_each(|at| frame(&mut world, at, &mut pairs))
        });
        let (few, number) = (few as u32, |id| world.tag(id).unwrap() as u32);
        let numbers = || pairs.iter().map(|&(a, b)| (number(a), number(b)));
        found.within = numbers().filter(|&(_, b)| b < few).collect();
        found.across = numbers().filter(|&(_, b)| b >= few).map(|(a, b)| (a, b - few)).collect();
    });
    Entry::ours("ours", play)
}
