//! The first hits of long rays among boxes of mixed sizes, which may all have just moved.

use parry2d::query::{Ray, RayCast};
use quadrille::{Bullet, Filter, Vec2};
use quadrille_bench::{Entry, Options, Outcome, Rays, Scene, race, rect, world_of};

use crate::parry::{self, Parry};

pub fn run(options: &Options, count: usize, moving: bool) -> Outcome {
    let scene = Scene::new("mixed", options.count(100_000), options.seed);
    let rays = Rays::new(&scene, count, options.seed + 1);
    let mut entries =
        vec![ours(scene.clone(), &rays, moving), peer(scene.clone(), &rays, moving, true)];
    entries.push(if moving { peer(scene, &rays, moving, false) } else { in_bulk(scene, &rays) });
    race(options, entries)
}

fn ours(mut scene: Scene, rays: &Rays, moving: bool) -> Entry<'_> {
    let (mut world, ids) = world_of(&scene, rect);
    let (mut answers, mut frame) = (Vec::new(), 0);
    Entry::ours("ours", move |lap| {
        if moving {
            scene.step();
            frame += 1;
            lap.time_build(|| world.set_positions(&ids, &scene.centres).unwrap());
        }
        answers.clear();
        lap.time(|| {
            let query = world.query(Filter::ALL);
            let hits = rays.all.iter().map(|&(from, delta)| query.cast_ray(from, delta));
            answers.extend(hits.map(|hit| hit.map(|hit| (hit.tag as u32, hit.fraction))));
        });
        rays.check(frame, &scene, &answers);
    })
}

fn in_bulk(scene: Scene, rays: &Rays) -> Entry<'_> {
    let (world, mut hits) = (world_of(&scene, rect).0, Vec::new());
    let bullets = Vec::from_iter(rays.all.iter().map(|&(from, delta)| Bullet::point(from, delta)));
    Entry::ours("ours, in bulk", move |lap| {
        lap.time(|| world.query(Filter::ALL).cast_bullets(&bullets, &mut hits));
        let mut answers = vec![None; bullets.len()];
        hits.iter().for_each(|(at, hit)| answers[*at] = Some((hit.tag as u32, hit.fraction)));
        rays.check(0, &scene, &answers);
    })
}

/// With few rays, refitting alone may beat also improving the tree, so both are tried.
fn peer(mut scene: Scene, rays: &Rays, moving: bool, improve: bool) -> Entry<'_> {
    let Parry { mut tree, mut workspace, mut boxes } = Parry::new(&scene);
    let (mut answers, mut frame) = (Vec::new(), 0);
    Entry::peer("parry", move |lap| {
        if moving {
            scene.step();
            frame += 1;
            lap.time_build(|| {
                for ((item, held), aabb) in (0..).zip(&mut boxes).zip(scene.boxes()) {
                    *held = parry::aabb(aabb);
                    tree.insert_or_update_partially(*held, item, 0.0);
                }
                if improve {
                    tree.optimize_incremental(&mut workspace);
                }
                tree.refit(&mut workspace);
            });
        }
        answers.clear();
        lap.time(|| {
            answers.extend(rays.all.iter().map(|&ray| {
                let ray = parry_ray(ray);
                tree.cast_ray(&ray, 1.0, |item, limit| {
                    boxes[item as usize].cast_local_ray(&ray, limit, true)
                })
            }));
        });
        rays.check(frame, &scene, &answers);
    })
}

fn parry_ray((from, delta): (Vec2, Vec2)) -> Ray {
    Ray::new(from.to_array().into(), delta.to_array().into())
}
