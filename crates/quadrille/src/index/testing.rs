//! Scenes and helpers that the tests of this folder share.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use fastrand::Rng;

use super::simd::Engine;
use super::{PairSink, Search};
use crate::math::{Aabb, Vec2};

pub(super) const LAYOUTS: usize = 14;

pub(super) fn spread(rng: &mut Rng, side: f32) -> Vec2 {
    Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * side
}

/// Layouts that between them reach every branch of the planner.
pub(super) fn layout(kind: usize, count: usize, rng: &mut Rng) -> Vec<Aabb> {
    let side = (80.0 * count as f32).sqrt();
    let hubs = [(); 5].map(|()| spread(rng, 1e6));
    let make = |item: usize| {
        let (place, small) = (spread(rng, side), Vec2::splat(4.0));
        let whole = Vec2::new((place.x / 4.0).round(), (place.y / 4.0).round());
        let power = spread(rng, 16.0);
        let (centre, size) = match kind {
            0 => (place, small),
            1 if count < 300 => (place * 0.035, small),
            1 => (place * 0.3, small),
            2 => (place, Vec2::splat(2.0 / (1.0 - rng.f32()).sqrt())),
            3 => (hubs[item % hubs.len()] + place * 0.4, small),
            4 => (whole, Vec2::splat(rng.u8(..3).into())),
            5 => (Vec2::new(0.0, place.y * 30.0), small),
            6 => (Vec2::new(place.x * 30.0, -0.0), small),
            7 => (place, Vec2::new(power.x.exp2(), power.y.exp2())),
            8 => (if item.is_multiple_of(97) { spread(rng, 1.9e10) } else { place }, small),
            9 => (place * 20.0 + Vec2::splat(9.9e8), small * 30.0),
            10 if item.is_multiple_of(2) => (place - Vec2::new(side, 0.0), Vec2::new(0.01, side)),
            10 => (place + Vec2::new(side, 0.0), Vec2::new(side, 0.01)),
            11 => (place * (rng.f32() * -140.0).exp2(), Vec2::ZERO),
            12 => {
                let scale = 30f32.powi(item as i32 % 6 - 3);
                (
                    Vec2::new(side * 2.0 + place.x, place.y) * scale,
                    Vec2::new(scale, scale * side / 9.0),
                )
            }
            _ => (if item.is_multiple_of(9) { Vec2::ZERO } else { place }, Vec2::ZERO),
        };
        Aabb::around(centre, size)
    };
    (0..count).map(make).collect()
}

/// A seeded series of scenes, two frames of each, under every instruction set.
pub(super) fn each_scene(seed: u64, mut test: impl FnMut(Engine, &[Aabb], &mut Rng)) {
    for (engine, seed) in Engine::all().into_iter().zip(seed * 3..) {
        let rng = &mut Rng::with_seed(seed);
        for count in [rng.usize(..9), rng.usize(9..70), rng.usize(250..270), rng.usize(900..1500)] {
            for kind in (0..LAYOUTS).flat_map(|kind| [kind; 2]) {
                test(engine, &layout(kind, count, rng), rng);
            }
        }
    }
}

pub(super) fn collect(
    search: impl FnOnce(&mut PairSink<'_>) -> ControlFlow<()>,
) -> Vec<(u32, u32)> {
    let mut pairs = Vec::new();
    assert!(search(&mut PairSink::collecting(&mut pairs, usize::MAX)).is_continue());
    pairs.sort_unstable();
    pairs
}

pub(super) fn overlapping(index: &(impl Search + ?Sized), area: Aabb) -> Vec<u32> {
    let mut items = Vec::new();
    let _ = index.visit_aabb(area, |item, _| {
        items.push(item);
        ControlFlow::Continue(())
    });
    items.sort_unstable();
    items
}

/// A corner of one of the boxes, or somewhere near one.
pub(super) fn some_point(boxes: &[Aabb], rng: &mut Rng) -> Vec2 {
    let aabb = rng.choice(boxes).copied().unwrap_or_default();
    let distance = [0.0, 10.0, 1000.0][rng.usize(..3)];
    (if rng.bool() { aabb.min } else { aabb.max }) + spread(rng, distance)
}
