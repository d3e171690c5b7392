//! Circles of one size that all move, and then every contact.

use quadrille::Vec2;
use quadrille_bench::{
    Entry, HandGrid, Options, Outcome, Scene, circle, contact_fingerprint, digest, race, world_of,
};

pub fn run(options: &Options, scene: Scene) -> Outcome {
    race(options, vec![ours(scene.clone()), grid(scene)])
}

fn ours<'a>(mut scene: Scene) -> Entry<'a> {
    let reach = scene.sizes[0].x;
    let ((mut world, ids), mut contacts) = (world_of(&scene, circle), Vec::new());
    Entry::ours("ours", move |lap| {
        scene.step();
        lap.time_build(|| world.set_positions(&ids, &scene.centres).unwrap());
        lap.time(|| world.contacts(&mut contacts).unwrap());
        let tag = |id| world.tag(id).unwrap();
        let each = contacts.iter();
        lap.answer(digest(
            each.map(|c| contact_fingerprint(tag(c.a), tag(c.b), c.normal, reach - c.depth)),
        ));
    })
}

fn grid<'a>(mut scene: Scene) -> Entry<'a> {
    let reach = scene.sizes[0].x;
    let (mut grid, mut contacts) = (HandGrid::new(scene.field, reach), Vec::new());
    Entry::peer("grid", move |lap| {
        scene.step();
        lap.time(|| {
            grid.rebuild(&scene.centres);
            contacts.clear();
            grid.for_each_candidate(|a, b| {
                let offset = b.at - a.at;
                if offset.length_squared() <= reach * reach {
                    let distance = offset.length();
                    let normal = if distance > 0.0 { offset / distance } else { Vec2::X };
                    contacts.push((a.number, b.number, normal, reach - distance));
                }
            });
        });
        let prints = contacts.iter().map(|&(a, b, normal, depth)| {
            contact_fingerprint(a.into(), b.into(), normal, reach - depth)
        });
        lap.answer(digest(prints));
    })
}
