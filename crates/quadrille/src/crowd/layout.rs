//! Cuts the plane into level strips, a few agents high.
//!
//! An agent belongs to the strip that holds its lowest point. Strips are numbered round and round,
//! so that no distance costs memory: those that share a number only add candidates to a search.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use super::agent::bounding_radius;
use crate::colliders::{Colliders, Id};
use crate::math::scalar::{clamp, max, min};

/// Agents this many times as far apart as touching may be pushed together within the call.
pub(super) const NEAR: f32 = 1.22;
/// A strip's height in radii. At this, eight lanes hold the candidates of an agent in a packed crowd.
const HEIGHT: f32 = 6.5;
/// Along a strip, agents are in order to within its height over this.
const STEPS_PER_HEIGHT: f32 = 12.0;
const SAMPLES: usize = 64;
const FEWEST_STRIPS: usize = 4;
const MOST_STRIPS: usize = 1 << 13;
/// For a crowd of points, all at one height.
const LEAST_HEIGHT: f32 = 1e-20;
/// Beyond this many strips or steps, `f32` can't tell one from the next anyway.
const FARTHEST: f32 = 1e9;
/// The radius is rounded to three bits, so that the strips stay put as agents come and go. The order
/// of pushes follows them, and a crowd trembles when that changes.
const ROUGH_BITS: u32 = !0 << 20;

#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    /// A power of two.
    pub(super) strips: usize,
    pub(super) height: f32,
    /// An agent's left end is at most this far left of those before it in its strip.
    pub(super) step: f32,
    /// The spacing of `f32` numbers where the agents are.
    pub(super) ulp: f32,
    per_height: f32,
}

impl Layout {
    /// Suits a sample of the agents, whose slots must exist.
    pub(super) fn new(colliders: &Colliders, ids: &[Id]) -> Self {
        let (mut low, mut high) = (f32::INFINITY, f32::NEG_INFINITY);
        let (mut logarithms, mut sized, mut farthest) = (0, 0, 0.0);
        for sample in 0..SAMPLES.min(ids.len()) as u32 {
            // Steps of the golden ratio don't fall in with any pattern in the list.
            let place = (u64::from(sample.wrapping_mul(0x9E37_79B9)) * ids.len() as u64) >> 32;
            let slot = ids[place as usize].slot;
            let hot = &colliders.hot[slot as usize];
            (low, high) = (min(low, hot.position.y), max(high, hot.position.y));
            farthest = max(farthest, hot.position.abs().max_element());
            let radius = bounding_radius(colliders, slot, hot);
            if radius > 0.0 {
                (logarithms, sized) = (logarithms + u64::from(radius.to_bits()), sized + 1);
            }
        }
        // The geometric mean shares the cost of mixed sizes between the small and the large.
        let height = match logarithms.checked_div(sized) {
            Some(mean) => HEIGHT * f32::from_bits(mean as u32 & ROUGH_BITS),
            None => (high - low) / ids.len().isqrt() as f32,
        };
        let height = max(height, LEAST_HEIGHT);
        let most = (ids.len() / 4).clamp(FEWEST_STRIPS, MOST_STRIPS);
        let strips = clamp(1.5 * (high - low) / height + 2.0, FEWEST_STRIPS as f32, most as f32);
        Self {
            strips: (strips as usize).next_power_of_two(),
            height,
            step: height / STEPS_PER_HEIGHT,
            ulp: farthest * f32::EPSILON,
            per_height: 1.0 / height,
        }
    }

    /// The strip that holds each height, before it is [wrapped](Self::wrapped).
    #[inline(always)]
    pub(super) fn rows<S: Simd>(&self, y: f32x8<S>) -> i32x8<S> {
        rounded_down(y * self.per_height)
    }

    /// What orders the left ends of a strip's agents.
    #[inline(always)]
    pub(super) fn keys<S: Simd>(&self, x: f32x8<S>) -> i32x8<S> {
        rounded_down(x * (self.per_height * STEPS_PER_HEIGHT))
    }

    #[inline(always)]
    pub(super) fn wrapped(&self, strip: usize) -> usize {
        strip & (self.strips - 1)
    }
}

/// A negative whole number gives one less, which keeps the order and is quicker.
#[inline(always)]
fn rounded_down<S: Simd>(value: f32x8<S>) -> i32x8<S> {
    let truncated: i32x8<S> = value.max(-FARTHEST).min(FARTHEST).to_int();
    value.simd_lt(0.0).select(truncated - 1, truncated)
}
