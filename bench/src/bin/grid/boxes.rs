//! Boxes of one size that all move, and then every overlapping pair.

use quadrille::BoxIndex;
use quadrille_bench::{Entry, HandGrid, Options, Outcome, Scene, digest, race};

pub fn run(options: &Options, scene: Scene) -> Outcome {
    race(options, vec![ours(scene.clone()), grid(scene)])
}

fn answer(pairs: &[(u32, u32)]) -> u64 {
    digest(pairs.iter().map(|&(a, b)| u64::from(a.min(b)) << 32 | u64::from(a.max(b))))
}

fn ours<'a>(mut scene: Scene) -> Entry<'a> {
    let (mut index, mut boxes, mut pairs) = (BoxIndex::new(), Vec::new(), Vec::new());
    Entry::ours("ours", move |lap| {
        scene.step();
        boxes.clear();
        boxes.extend(scene.boxes());
        lap.time_build(|| index.rebuild(&boxes).unwrap());
        lap.time(|| index.pairs(&mut pairs).unwrap());
        lap.answer(answer(&pairs));
    })
}

fn grid<'a>(mut scene: Scene) -> Entry<'a> {
    let side = scene.sizes[0].x;
    let (mut grid, mut pairs) = (HandGrid::new(scene.field, side), Vec::new());
    Entry::peer("grid", move |lap| {
        scene.step();
        lap.time(|| {
            grid.rebuild(&scene.centres);
            pairs.clear();
            grid.for_each_candidate(|a, b| {
                let gap = (b.at - a.at).abs();
                if (gap.x <= side) & (gap.y <= side) {
                    pairs.push((a.number, b.number));
                }
            });
        });
        lap.answer(answer(&pairs));
    })
}
