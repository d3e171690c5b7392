//! Circles that all move, and then every contact.

use quadrille::{Aabb, Vec2};
use quadrille_bench::{
    Entry, Options, Outcome, Scene, circle, contact_fingerprint, digest, exact_scene, race,
    world_of,
};

const RADIUS: f32 = 2.0;

pub fn run(options: &Options, count: usize) -> Outcome {
    let scene = exact_scene("uniform", count, options.seed);
    race(options, vec![ours(scene.clone(), false), ours(scene.clone(), true), broccoli(scene)])
}

fn fingerprint(a: u64, b: u64, normal: Vec2, depth: f32) -> u64 {
    contact_fingerprint(a, b, normal, 2.0 * RADIUS - depth)
}

fn ours<'a>(mut scene: Scene, in_bulk: bool) -> Entry<'a> {
    let (mut world, ids) = world_of(&scene, circle);
    let mut contacts = Vec::new();
    Entry::ours(if in_bulk { "ours, set_positions" } else { "ours" }, move |lap| {
        scene.step();
        lap.time_build(|| {
            if in_bulk {
                return world.set_positions(&ids, &scene.centres).unwrap();
            }
            for (&id, &centre) in ids.iter().zip(&scene.centres) {
                world.set_position(id, centre).unwrap();
            }
        });
        lap.time(|| world.contacts(&mut contacts).unwrap());
        let tag = |id| world.tag(id).unwrap();
        lap.answer(digest(
            contacts.iter().map(|c| fingerprint(tag(c.a), tag(c.b), c.normal, c.depth)),
        ));
    })
}

/// Rebuilt from the last frame's order, with the circle test inline, and its contacts unsorted.
fn broccoli<'a>(mut scene: Scene) -> Entry<'a> {
    let rect = |centre: Vec2| {
        let Aabb { min, max } = Aabb::point(centre).grown(RADIUS);
        broccoli::rect(min.x, max.x, min.y, max.y)
    };
    let mut elements: Vec<_> =
        scene.centres.iter().map(|&centre| rect(centre)).zip(0_u32..).collect();
    let mut contacts = Vec::new();
    Entry::peer("broccoli", move |lap| {
        scene.step();
        lap.time(|| {
            for (bounds, item) in &mut elements {
                *bounds = rect(scene.centres[*item as usize]);
            }
            contacts.clear();
            broccoli::Tree::new(&mut elements).find_colliding_pairs(|a, b| {
                let offset = Vec2::new(b.0.x.start - a.0.x.start, b.0.y.start - a.0.y.start);
                if offset.length_squared() <= 4.0 * RADIUS * RADIUS {
                    let distance = offset.length();
                    let normal = if distance > 0.0 { offset / distance } else { Vec2::X };
                    contacts.push((a.1, b.1, normal, 2.0 * RADIUS - distance));
                }
            });
        });
        let prints = contacts
            .iter()
            .map(|&(a, b, normal, depth)| fingerprint(a.into(), b.into(), normal, depth));
        lap.answer(digest(prints));
    })
}
