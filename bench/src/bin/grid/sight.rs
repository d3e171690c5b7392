//! Points that all move, and then each asks which are near it: one query at a time, or in bulk.

use quadrille::{Collider, Filter};
use quadrille_bench::{Entry, HandGrid, Options, Outcome, Scene, digest, race, world_of};

const RANGE: f32 = 16.0;

pub fn run(options: &Options, scene: Scene) -> Outcome {
    race(options, vec![ours(scene.clone()), grid(scene)])
}

pub fn run_in_bulk(options: &Options, scene: Scene) -> Outcome {
    race(options, vec![ours_in_bulk(scene.clone()), grid(scene)])
}

/// Each list is used at once, as a game would, by adding up the numbers in it.
fn answer(sums: &[u64]) -> u64 {
    digest((0..).zip(sums).map(|(asker, sum)| asker << 40 ^ sum))
}

fn ours<'a>(mut scene: Scene) -> Entry<'a> {
    let (mut world, ids) = world_of(&scene, |_| Collider::circle(0.0));
    // In a new world, the high halves of ids count up. If not, the answers would differ.
    let first = ids[0].to_bits();
    let (mut near, mut sums) = (Vec::new(), Vec::new());
    Entry::ours("ours", move |lap| {
        scene.step();
        sums.clear();
        lap.time_build(|| world.set_positions(&ids, &scene.centres).unwrap());
        lap.time(|| {
            let query = world.query(Filter::ALL);
            for &centre in &scene.centres {
                query.within(centre, RANGE, &mut near);
                sums.push(near.iter().map(|id| (id.to_bits() - first) >> 32).sum());
            }
        });
        lap.answer(answer(&sums));
    })
}

fn ours_in_bulk<'a>(mut scene: Scene) -> Entry<'a> {
    let (mut world, ids) = world_of(&scene, |_| Collider::circle(0.0));
    let first = ids[0].to_bits();
    let (mut near, mut sums) = (Vec::new(), vec![0; ids.len()]);
    Entry::ours("ours", move |lap| {
        scene.step();
        lap.time_build(|| world.set_positions(&ids, &scene.centres).unwrap());
        lap.time(|| {
            world.query(Filter::ALL).within_each(&scene.centres, RANGE, &mut near).unwrap();
            sums.fill(0);
            near.iter().for_each(|&(asker, id)| sums[asker] += (id.to_bits() - first) >> 32);
        });
        lap.answer(answer(&sums));
    })
}

fn grid<'a>(mut scene: Scene) -> Entry<'a> {
    let mut grid = HandGrid::new(scene.field, RANGE);
    let (mut near, mut sums) = (Vec::new(), Vec::new());
    Entry::peer("grid", move |lap| {
        scene.step();
        sums.clear();
        lap.time(|| {
            grid.rebuild(&scene.centres);
            for &centre in &scene.centres {
                grid.within(centre, RANGE, &mut near);
                sums.push(near.iter().copied().map(u64::from).sum());
            }
        });
        lap.answer(answer(&sums));
    })
}
