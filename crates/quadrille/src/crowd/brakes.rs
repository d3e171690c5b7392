//! Has an agent ease off its move into another that it already overlaps.
//!
//! Otherwise pressure would grow with the depth of a crowd, and its middle would be crushed and boil.
//! While a band is searched, its pushes hold the agents' moves. Each contact then asks for a share of
//! each move back, and the agent gives up the greatest share that was asked.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

use super::agent::{Agents, Tag};
use super::contacts::{Push, Pushes};
use super::sort::Columns;
use crate::index::simd::{LANES, refill};
use crate::math::Vec2;

/// Braking begins at the first share of the smaller agent's width, and is full at the second. Later
/// than this, a deep crowd trembles.
pub(super) const CRUSHED: (f32, f32) = (0.03, 0.11);
/// Positions are fetched this many agents early.
const LOOK_AHEAD: usize = 32;

/// The brakes of one band.
#[derive(Debug, Default)]
pub(super) struct Brakes {
    /// The place of its first agent.
    first: usize,
    /// The bits of numbers from 0 to 1, which are in the same order as the numbers.
    strengths: Vec<u32>,
}

/// Eight contacts. Lanes past the end of a page repeat some earlier agents, with no depth.
pub(super) struct Pressed<'a, S: Simd> {
    pub(super) agents: [&'a [u32; LANES]; 2],
    pub(super) normal: [f32x8<S>; 2],
    /// At the agents' aims.
    pub(super) depth: f32x8<S>,
    /// The lesser radius.
    pub(super) radius: f32x8<S>,
    pub(super) share: f32x8<S>,
}

impl Brakes {
    pub(super) fn reserve(&mut self, len: usize) {
        self.strengths.clear();
        self.strengths.reserve(len);
    }

    /// Writes the move of each agent of a band.
    pub(super) fn begin(
        &mut self,
        agents: &Agents,
        columns: &Columns,
        places: Range<usize>,
        moves: &mut [Push],
    ) {
        self.first = places.start;
        refill(&mut self.strengths, places.len(), 0);
        let centres = columns.x[places.clone()].iter().zip(&columns.y[places.clone()]);
        let tags = &columns.tags[places.start..];
        for (at, ((out, &tag), (&x, &y))) in moves.iter_mut().zip(tags).zip(centres).enumerate() {
            if let Some(&later) = tags.get(at + LOOK_AHEAD) {
                agents.prefetch(Tag(later).number());
            }
            *out = (agents.aim(Tag(tag), Vec2::new(x, y)) - agents.position(Tag(tag)).get()).into();
        }
    }

    #[inline(always)]
    pub(super) fn press<S: Simd>(&mut self, simd: S, moves: &[Push], pressed: Pressed<S>) {
        let Pressed { agents: [a, b], normal: [x, y], depth, radius, share } = pressed;
        let (first, strengths) = (self.first as u32, &mut self.strengths[..moves.len()]);
        let a = (u32x8::load_array(simd, *a) - first).to_array();
        let b = (u32x8::load_array(simd, *b) - first).to_array();
        let (a_x, a_y) = Pushes::load(simd, |lane| moves[a[lane] as usize]).to_columns(simd);
        let (b_x, b_y) = Pushes::load(simd, |lane| moves[b[lane] as usize]).to_columns(simd);
        let (by_a, by_b) = (a_x * x + a_y * y, -(b_x * x + b_y * y));
        let (zero, at_start) = (f32x8::splat(simd, 0.0), depth - by_a - by_b);
        let width = (radius * 2.0).max(f32::MIN_POSITIVE);
        let strength = ((at_start / width - CRUSHED.0) * (1.0 / (CRUSHED.1 - CRUSHED.0))).min(1.0);
        let is_pressed = strength.simd_gt(zero) & depth.simd_gt(zero);
        // What is light doesn't hold back what is heavy.
        let of_a =
            (is_pressed & by_a.simd_gt(zero)).select(strength * (share * 2.0).min(1.0), zero);
        let of_b = (is_pressed & by_b.simd_gt(zero))
            .select(strength * (-share * 2.0 + 2.0).min(1.0), zero);
        let (of_a, of_b) = (of_a.to_bits().to_array(), of_b.to_bits().to_array());
        for lane in 0..LANES {
            let (a, b) = (a[lane] as usize, b[lane] as usize);
            strengths[a] = strengths[a].max(of_a[lane]);
            strengths[b] = strengths[b].max(of_b[lane]);
        }
    }

    /// Turns the moves into the pushes that take back part of them.
    pub(super) fn end(&self, moves: &mut [Push]) {
        for (push, &strength) in moves.iter_mut().zip(&self.strengths) {
            *push = (Vec2::ZERO - Vec2::from(*push) * f32::from_bits(strength)).into();
        }
    }

    /// The share of its move that the band's agent with this number still makes.
    #[inline]
    pub(super) fn kept(&self, number: usize) -> f32 {
        1.0 - f32::from_bits(self.strengths[number])
    }
}
