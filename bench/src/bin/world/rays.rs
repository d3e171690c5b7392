//! The first hits of long rays among boxes of mixed sizes, which may all have just moved.

use std::cell::RefCell;
use std::f32::consts::TAU;

use parry2d::query::{Ray, RayCast};
use quadrille::{Aabb, Filter, Vec2};
use quadrille_bench::{Entry, Options, Outcome, Scene, fail, race, uniform};

use crate::parry::{self, Parry};
use crate::{rect, world_of};

const LENGTH: f32 = 1000.0;
/// Contenders round a box's corners differently, by up to this much.
const ROUNDING: f32 = 0.002;

/// The box that a ray hit, and the fraction.
type Answer = Option<(u32, f32)>;

pub fn run(options: &Options, rays: usize, moving: bool) -> Outcome {
    let scene = Scene::new("mixed", options.count(100_000), options.seed);
    let rng = &mut fastrand::Rng::with_seed(options.seed + 1);
    let side = scene.field.max.x;
    let ray = |_| {
        let from = Vec2::new(uniform(rng, 0.0, side), uniform(rng, 0.0, side));
        let angle = TAU * rng.f32();
        (from, Vec2::new(angle.cos(), angle.sin()) * LENGTH)
    };
    let judge = Judge { rays: (0..rays).map(ray).collect(), moving, frames: RefCell::default() };
    let mut entries = vec![ours(scene.clone(), &judge), peer(scene.clone(), &judge, true)];
    entries.extend(moving.then(|| peer(scene, &judge, false)));
    race(options, entries)
}

fn ours(mut scene: Scene, judge: &Judge) -> Entry<'_> {
    let (mut world, ids) = world_of(&scene, rect);
    let (mut answers, mut frame) = (Vec::new(), 0);
    Entry::ours("ours", move |lap| {
        if judge.moving {
            scene.step();
            frame += 1;
            lap.time_build(|| world.set_positions(&ids, &scene.centres).unwrap());
        }
        answers.clear();
        lap.time(|| {
            let query = world.query(Filter::ALL);
            let hits = judge.rays.iter().map(|&(from, delta)| query.cast_ray(from, delta));
            answers.extend(hits.map(|hit| hit.map(|hit| (hit.tag as u32, hit.fraction))));
        });
        judge.check(frame, &scene, &answers);
    })
}

/// With few rays, refitting alone may beat also improving the tree, so both are tried.
fn peer(mut scene: Scene, judge: &Judge, improve: bool) -> Entry<'_> {
    let Parry { mut tree, mut workspace, mut boxes } = Parry::new(&scene);
    let (mut answers, mut frame) = (Vec::new(), 0);
    Entry::peer("parry", move |lap| {
        if judge.moving {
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
            answers.extend(judge.rays.iter().map(|&ray| {
                let ray = parry_ray(ray);
                tree.cast_ray(&ray, 1.0, |item, limit| {
                    boxes[item as usize].cast_local_ray(&ray, limit, true)
                })
            }));
        });
        judge.check(frame, &scene, &answers);
    })
}

fn parry_ray((from, delta): (Vec2, Vec2)) -> Ray {
    Ray::new(from.to_array().into(), delta.to_array().into())
}

/// Holds the rays, and the first answers given for each frame.
struct Judge {
    rays: Vec<(Vec2, Vec2)>,
    moving: bool,
    frames: RefCell<std::collections::HashMap<usize, Vec<Answer>>>,
}

impl Judge {
    /// Two answers agree if neither ray went on well into the box that stopped the other.
    fn check(&self, frame: usize, scene: &Scene, answers: &[Answer]) {
        let mut frames = self.frames.borrow_mut();
        let first = frames.entry(frame).or_insert_with(|| answers.to_vec());
        for ((&ray, &one), &other) in self.rays.iter().zip(&*first).zip(answers) {
            let passed_through = |stopped: Answer, went_on: Answer| {
                let Some((item, _)) = stopped else { return false };
                let (centre, size) = (scene.centres[item as usize], scene.sizes[item as usize]);
                let core = parry::aabb(Aabb::around(centre, size).grown(-ROUNDING));
                let reached = went_on.map_or(1.0, |(_, fraction)| fraction);
                core.cast_local_ray(&parry_ray(ray), 1.0, true).is_some_and(|entry| entry < reached)
            };
            let stopped_in_air = |answer: Answer| {
                answer.is_some_and(|(item, fraction)| {
                    let (centre, size) = (scene.centres[item as usize], scene.sizes[item as usize]);
                    let end = Aabb::point(ray.0 + ray.1 * fraction);
                    !Aabb::around(centre, size).grown(ROUNDING).contains(end)
                })
            };
            if passed_through(one, other) || passed_through(other, one) || stopped_in_air(other) {
                fail(format!("on frame {frame}, the ray {ray:?} hit both {one:?} and {other:?}"));
            }
        }
    }
}
