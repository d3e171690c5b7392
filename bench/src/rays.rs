//! Seeded rays, and a check of their first hits that allows for rounding.

use std::cell::RefCell;
use std::collections::HashMap;
use std::f32::consts::TAU;

use quadrille::{Aabb, Vec2};

use crate::{Scene, fail, uniform};

const LENGTH: f32 = 1000.0;
/// Contenders round a box's corners differently, by up to this much.
const ROUNDING: f32 = 0.002;

/// The box that a ray hit, and the fraction.
pub type FirstHit = Option<(u32, f32)>;

/// Rays into a scene, and the first answers given for each frame.
pub struct Rays {
    /// Each ray's start and delta.
    pub all: Vec<(Vec2, Vec2)>,
    answers: RefCell<HashMap<usize, Vec<FirstHit>>>,
}

impl Rays {
    /// Rays of length 1,000, from anywhere in the scene's field and in any direction.
    pub fn new(scene: &Scene, count: usize, seed: u64) -> Self {
        let (rng, side) = (&mut fastrand::Rng::with_seed(seed), scene.field.max.x);
        let ray = |_| {
            let from = Vec2::new(uniform(rng, 0.0, side), uniform(rng, 0.0, side));
            let angle = TAU * rng.f32();
            (from, Vec2::new(angle.cos(), angle.sin()) * LENGTH)
        };
        Self { all: (0..count).map(ray).collect(), answers: RefCell::default() }
    }

    /// Fails the run unless `hits` agree with the first given for this frame. Two agree if both
    /// end on their boxes, and neither ray went on well into the box that stopped the other.
    pub fn check(&self, frame: usize, scene: &Scene, hits: &[FirstHit]) {
        let aabb =
            |item: u32| Aabb::around(scene.centres[item as usize], scene.sizes[item as usize]);
        let mut answers = self.answers.borrow_mut();
        let first = answers.entry(frame).or_insert_with(|| hits.to_vec());
        for ((&(from, delta), &one), &other) in self.all.iter().zip(&*first).zip(hits) {
            let passed_through = |stopped: FirstHit, went_on: FirstHit| {
                let reached = went_on.map_or(1.0, |(_, fraction)| fraction);
                stopped.is_some_and(|(item, _)| {
                    entry(from, delta, aabb(item).grown(-ROUNDING)).is_some_and(|at| at < reached)
                })
            };
            let stopped_in_air = other.is_some_and(|(item, fraction)| {
                !aabb(item).grown(ROUNDING).contains(Aabb::point(from + delta * fraction))
            });
            if passed_through(one, other) || passed_through(other, one) || stopped_in_air {
                fail(format!("on frame {frame}, the ray from {from:?} hit {one:?} and {other:?}"));
            }
        }
    }
}

/// The fraction at which an endless ray is first in a box.
fn entry(from: Vec2, delta: Vec2, Aabb { min, max }: Aabb) -> Option<f32> {
    let crossing = |to: Vec2| Vec2::new((to.x - from.x) / delta.x, (to.y - from.y) / delta.y);
    let (near, far) = (crossing(min).min(crossing(max)), crossing(min).max(crossing(max)));
    Some(near.x.max(near.y).max(0.0)).filter(|&enter| enter <= far.x.min(far.y))
}
