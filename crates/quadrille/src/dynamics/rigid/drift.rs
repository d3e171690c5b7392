//! Tells, eight pairs at a time, whether their manifolds will still do for this step.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::cache::{Known, Pair};
use super::graph::Graph;
use super::node::Node;
use super::tick::Tick;
use crate::dynamics::solver::{Lanes, lesser};
use crate::index::simd::{LANES, Planar, columns};

/// Manifolds that were made for a fast pair are made again once they reach this many times as far
/// as they need to, since each costs a row.
const MOST_REACH: f32 = 2.0;

/// A pair, from its first body.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Drift {
    /// How far the second body has moved since their manifolds were made, and the cosine and sine
    /// of its turn.
    pub motion: [f32; 4],
    /// Where it was then, and the cosine and sine of the first body's angle in the world.
    pub base: [f32; 4],
}

impl Drift {
    #[inline(always)]
    pub(super) fn of(pair: &Pair, a: &Node, b: &Node) -> Self {
        let (then, now) = (pair.frame, a.frame.relative(b.frame));
        let (shift, turn) = (now.origin - then.origin, then.unturn(now.axis));
        let (origin, axis) = (then.origin, a.frame.axis);
        Self {
            motion: [shift.x as f32, shift.y as f32, turn.x as f32, turn.y as f32],
            base: [origin.x as f32, origin.y as f32, axis.x as f32, axis.y as f32],
        }
    }
}

/// What eight pairs are about to do.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    pub drifts: [Drift; LANES],
    /// How far the second body's centre is about to move in the first one's frame.
    pub delta: [Lanes; 2],
    /// The most that any point of it is about to move there.
    pub travel: Lanes,
    /// A bit for each whose manifolds will do.
    pub current: u64,
}

impl Outlook {
    #[inline(always)]
    pub(super) fn look<S: Simd>(&mut self, simd: S, graph: &Graph, tick: &Tick, pairs: &[u32]) {
        let drifts = &mut self.drifts;
        let [mut first, mut second, mut bounds] = [[[0.0; 4]; LANES]; 3];
        for (lane, &number) in (0..LANES).zip(pairs) {
            let pair = &graph.pairs[number as usize];
            let (a, b) =
                (&graph.nodes[pair.nodes[0] as usize], &graph.nodes[pair.nodes[1] as usize]);
            drifts[lane] = Drift::of(pair, a, b);
            first[lane] = [a.travel.x, a.travel.y, a.turn, a.lever];
            second[lane] = [b.travel.x, b.travel.y, b.turn, b.lever];
            bounds[lane] = [a.size, b.size, pair.reach, f32::from(pair.known as u8)];
        }
        let [x, y, cos, sin] = columns(
            simd,
            #[inline(always)]
            |lane| drifts[lane].motion,
        );
        let base = columns(
            simd,
            #[inline(always)]
            |lane| drifts[lane].base,
        );
        let a = columns(
            simd,
            #[inline(always)]
            |lane| first[lane],
        );
        let b = columns(
            simd,
            #[inline(always)]
            |lane| second[lane],
        );
        let [size_a, size_b, reach, known] = columns(
            simd,
            #[inline(always)]
            |lane| bounds[lane],
        );

        let (shift, lever, size) = (Planar(x, y), b[3], lesser(size_a, size_b));
        let delta = Planar(b[0] - a[0], b[1] - a[1]).turned(Planar(base[2], -base[3]))
            - (Planar(base[0], base[1]) + shift).perp() * a[2];
        let travel = delta.length() + (b[2] - a[2]).abs() * lever;
        let moved = shift.length() + Planar(cos - 1.0, sin).length() * lever;
        let (slop, limit): (f32x8<S>, f32x8<S>) = (tick.slop(size), tick.drift_limit(size));
        let is_close = moved.simd_le(limit) & reach.simd_le((slop + limit + travel) * MOST_REACH);
        let is = |kind: Known| f32::from(kind as u8);
        let current = (moved + travel + slop).simd_le(reach)
            & known.simd_gt(is(Known::Nothing))
            & (known.simd_eq(is(Known::Apart)) | is_close);
        self.delta = [delta.0.to_array(), delta.1.to_array()];
        (self.travel, self.current) = (travel.to_array(), current.to_bitmask());
    }
}
