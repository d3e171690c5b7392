//! Tells, eight pairs at a time, whether their manifolds will still do for this step.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x8};

use super::cache::{Known, Pair};
use super::graph::Graph;
use super::node::Node;
use super::tick::Tick;
use crate::dynamics::solver::{Lanes, lesser};
use crate::index::simd::{LANES, Planar, columns, rows};
use crate::math::Frame;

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
    /// Takes from one to eight pairs.
    #[inline(always)]
    pub(super) fn look<S: Simd>(&mut self, simd: S, graph: &Graph, tick: &Tick, numbers: &[u32]) {
        let mut pairs = [&graph.pairs[numbers[0] as usize]; LANES];
        let mut nodes = [[&Node::VACANT; LANES]; 2];
        for (lane, &number) in (0..LANES).zip(numbers) {
            let pair = &graph.pairs[number as usize];
            pairs[lane] = pair;
            nodes[0][lane] = &graph.nodes[pair.nodes[0] as usize];
            nodes[1][lane] = &graph.nodes[pair.nodes[1] as usize];
        }
        macro_rules! gather {
            ($kind:path, |$lane:ident| $each:expr) => {
                $kind(
                    simd,
                    #[inline(always)]
                    |$lane| $each,
                )
            };
        }
        // These are the steps of `Drift::of`.
        let then = gather!(Frames::gather, |lane| &pairs[lane].frame);
        let first = gather!(Frames::gather, |lane| &nodes[0][lane].frame);
        let second = gather!(Frames::gather, |lane| &nodes[1][lane].frame);
        let [x, y] =
            first.unturn([second.origin[0] - first.origin[0], second.origin[1] - first.origin[1]]);
        let turn = then.unturn(first.unturn(second.axis));
        let [x, y, cos, sin] = narrow(simd, [x - then.origin[0], y - then.origin[1]], turn);
        let base = narrow(simd, then.origin, first.axis);
        let (motions, bases) = (rows(simd, [x, y, cos, sin]), rows(simd, base));
        for (lane, drift) in self.drifts.iter_mut().enumerate() {
            *drift = Drift { motion: motions[lane], base: bases[lane] };
        }

        let path = |node: &Node| [node.travel.x, node.travel.y, node.turn, node.lever];
        let a = gather!(columns, |lane| path(nodes[0][lane]));
        let b = gather!(columns, |lane| path(nodes[1][lane]));
        let [size_a, size_b, reach, known] = gather!(columns, |lane| {
            let Pair { reach, known, .. } = *pairs[lane];
            [nodes[0][lane].size, nodes[1][lane].size, reach, f32::from(known as u8)]
        });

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

/// Eight frames, one to a lane.
struct Frames<S: Simd> {
    origin: [f64x8<S>; 2],
    axis: [f64x8<S>; 2],
}

impl<S: Simd> Frames<S> {
    #[inline(always)]
    fn gather<'a>(simd: S, frame: impl Fn(usize) -> &'a Frame) -> Self {
        let [mut x, mut y, mut cos, mut sin] = [[0.0; LANES]; 4];
        for lane in 0..LANES {
            let Frame { origin, axis } = *frame(lane);
            [x[lane], y[lane], cos[lane], sin[lane]] = [origin.x, origin.y, axis.x, axis.y];
        }
        Self {
            origin: [f64x8::load_array(simd, x), f64x8::load_array(simd, y)],
            axis: [f64x8::load_array(simd, cos), f64x8::load_array(simd, sin)],
        }
    }

    #[inline(always)]
    fn unturn(&self, [x, y]: [f64x8<S>; 2]) -> [f64x8<S>; 2] {
        let [cos, sin] = self.axis;
        [cos * x + sin * y, cos * y - sin * x]
    }
}

#[inline(always)]
fn narrow<S: Simd>(simd: S, [a, b]: [f64x8<S>; 2], [c, d]: [f64x8<S>; 2]) -> [f32x8<S>; 4] {
    let mut narrowed = [f32x8::splat(simd, 0.0); 4];
    for (narrowed, wide) in narrowed.iter_mut().zip([a, b, c, d]) {
        let (low, high) = simd.split_f64x8(wide);
        *narrowed = simd.narrow_f64x4(low, high);
    }
    narrowed
}
