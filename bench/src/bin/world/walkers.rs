//! Each box in turn moves, and then asks what it overlaps.

use parry2d::bounding_volume::BoundingVolume;
use quadrille::Filter;
use quadrille_bench::{Entry, Options, Outcome, Scene, digest, exact_scene, race, rect, world_of};

use crate::parry::{self, Parry};

/// How far a box may move before parry reinserts it.
const MARGIN: f32 = 4.0;

pub fn run(options: &Options) -> Outcome {
    let scene = exact_scene("uniform", options.count(10_000), options.seed);
    race(options, vec![ours(scene.clone()), peer(scene)])
}

fn ours<'a>(mut scene: Scene) -> Entry<'a> {
    let (mut world, ids) = world_of(&scene, rect);
    let (mut touching, mut pairs) = (Vec::new(), Vec::new());
    Entry::ours("ours", move |lap| {
        scene.step();
        pairs.clear();
        lap.time(|| {
            for (&id, &centre) in ids.iter().zip(&scene.centres) {
                world.set_position(id, centre).unwrap();
                world.query(Filter::ALL).touching(id, &mut touching);
                pairs.extend(touching.iter().map(|&other| (id, other)));
            }
        });
        let tag = |id| world.tag(id).unwrap();
        lap.answer(digest(pairs.iter().map(|&(a, b)| tag(a) << 32 | tag(b))));
    })
}

fn peer<'a>(mut scene: Scene) -> Entry<'a> {
    let Parry { mut tree, mut workspace, mut boxes } = Parry::new(&scene);
    let mut pairs = Vec::new();
    Entry::peer("parry", move |lap| {
        scene.step();
        pairs.clear();
        lap.time(|| {
            for (item, aabb) in (0..).zip(scene.boxes().map(parry::aabb)) {
                boxes[item as usize] = aabb;
                tree.reinsert_or_update_with_change_detection(aabb, item, MARGIN);
                let touches =
                    |&other: &u32| other != item && boxes[other as usize].intersects(&aabb);
                pairs.extend(tree.intersect_aabb(&aabb).filter(touches).map(|other| (item, other)));
            }
            tree.refit(&mut workspace);
        });
        lap.answer(digest(pairs.iter().map(|&(a, b)| u64::from(a) << 32 | u64::from(b))));
    })
}
