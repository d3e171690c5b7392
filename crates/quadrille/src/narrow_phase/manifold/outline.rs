//! A collider's exposed faces in its own frame, and a rough copy that is tested eight at a time.
//!
//! The copy is in `f32` and a fifth of the size, so only the faces that may touch are read in full.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x8};

use super::faces::widest_owned;
use crate::index::simd::{Boxes, LANES, Planar};
use crate::math::{Aabb, Bounds, Frame, Point, Pose, Vec2, bounds, max, min, scalar};
use crate::shape::Face;
use crate::tiles::{FaceRun, TileGrid};

/// How far a rough face may be from the true one, as a share of the coordinates.
const ROUGHNESS: f64 = 16.0 * f32::EPSILON as f64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Feature {
    pub face: Face,
    pub id: u32,
    pub material: Option<u16>,
    pub one_way: bool,
}

impl Feature {
    /// A run of tiles is named by its line, since its ends depend on the area that was read.
    #[inline]
    pub(super) fn of_run(run: &FaceRun) -> Self {
        let (normal, bits) = (run.face.cone.normal, |value: f64| (value as f32 + 0.0).to_bits());
        let id = bits(normal.dot(run.face.from))
            ^ bits(normal.x).rotate_left(11)
            ^ bits(normal.y).rotate_left(22);
        Self { face: run.face, id, material: Some(run.material), one_way: run.one_way }
    }

    #[inline]
    pub(super) fn facing(&self, normal: Point) -> Option<f64> {
        self.one_way.then(|| self.face.cone.normal.dot(normal))
    }
}

/// Rough faces: the x and y of each one's start, end and normal.
#[derive(Clone, Debug, Default)]
struct Columns {
    blocks: Vec<[[f32; LANES]; 6]>,
    len: usize,
}

impl Columns {
    fn clear(&mut self) {
        self.blocks.clear();
        self.len = 0;
    }

    #[inline(always)]
    fn push(&mut self, face: [f32; 6]) {
        let lane = self.len % LANES;
        if lane == 0 {
            // Far from everything.
            self.blocks.push([[1e30; LANES]; 6]);
        }
        for (column, value) in self.blocks[self.len / LANES].iter_mut().zip(face) {
            column[lane] = value;
        }
        self.len += 1;
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, [a, b, c, d, e, f]: &[[f32; LANES]; 6]) -> [Planar<S>; 3] {
    [Planar::load(simd, a, b), Planar::load(simd, c, d), Planar::load(simd, e, f)]
}

#[inline(always)]
fn boxes<S: Simd>(from: Planar<S>, to: Planar<S>) -> Boxes<S> {
    Boxes {
        min_x: from.0.min(to.0),
        min_y: from.1.min(to.1),
        max_x: from.0.max(to.0),
        max_y: from.1.max(to.1),
    }
}

#[inline(always)]
fn for_each_bit(mut bits: u64, mut visit: impl FnMut(usize)) {
    while bits != 0 {
        visit(bits.trailing_zeros() as usize % LANES);
        bits &= bits - 1;
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub(super) features: Vec<Feature>,
    /// From the start of the first face.
    rough: Columns,
    origin: Point,
    /// The greatest rough coordinate, and the greatest radius.
    extent: f64,
    radius: f64,
    /// The least of [`widest_owned`].
    facing: f64,
}

/// Some of an outline's rough faces, in another frame.
#[derive(Debug, Default)]
pub(super) struct Selection {
    /// Their places in the outline.
    pub numbers: Vec<u32>,
    rough: Columns,
    /// How far the true surface may be from them.
    slack: f64,
    facing: f64,
}

impl Outline {
    /// A grid no more than this many cells across is worth keeping an outline of. In a larger one, it
    /// is quicker to read the faces near each contact than to test them all.
    pub(crate) const MOST_CELLS: u32 = 48;

    pub(crate) fn trace(&mut self, grid: &TileGrid, runs: &mut Vec<FaceRun>) {
        let Aabb { min, max } = grid.aabb().unwrap_or_default();
        grid.placed(Pose::IDENTITY).face_runs([min.into(), max.into()], runs);
        self.clear();
        runs.iter().for_each(|run| self.push(Feature::of_run(run)));
    }

    pub(super) fn clear(&mut self) {
        self.features.clear();
        self.rough.clear();
        (self.extent, self.radius, self.facing) = (0.0, 0.0, 1.0);
    }

    #[inline]
    pub(super) fn push(&mut self, feature: Feature) {
        let Face { from, to, cone, radius, .. } = feature.face;
        self.origin = if self.features.is_empty() { from } else { self.origin };
        let (from, to) = (from - self.origin, to - self.origin);
        self.rough
            .push([from.x, from.y, to.x, to.y, cone.normal.x, cone.normal.y].map(|it| it as f32));
        self.extent = max(self.extent, max(from.magnitude(), to.magnitude()));
        self.radius = max(self.radius, radius);
        self.facing = min(self.facing, widest_owned(&cone));
        self.features.push(feature);
    }

    /// Takes the faces into a frame, and selects at least those that touch an area there.
    #[inline(always)]
    pub(super) fn select<S: Simd>(&self, simd: S, frame: Frame, area: Bounds, out: &mut Selection) {
        let origin = frame.to_world(self.origin);
        out.numbers.clear();
        out.rough.clear();
        out.facing = self.facing;
        out.slack = self.radius + ROUGHNESS * (self.extent + origin.magnitude());
        let [low, high] = bounds::grown(area, out.slack);
        let area = Boxes::splat(simd, Aabb::new(low.to_vec2(), high.to_vec2()));
        let (origin, axis) =
            (Planar::splat(simd, origin.to_vec2()), Planar::splat(simd, frame.axis.to_vec2()));
        for (start, block) in (0..).step_by(LANES).zip(&self.rough.blocks) {
            let [from, to, normal] = load(simd, block);
            let (from, to, normal) =
                (origin + from.turned(axis), origin + to.turned(axis), normal.turned(axis));
            let [a, b, c] = [from.0.to_array(), from.1.to_array(), to.0.to_array()];
            let [d, e, f] = [to.1.to_array(), normal.0.to_array(), normal.1.to_array()];
            for_each_bit(
                boxes(from, to).overlap(area).to_bitmask(),
                #[inline(always)]
                |lane| {
                    out.numbers.push(start + lane as u32);
                    out.rough.push([a[lane], b[lane], c[lane], d[lane], e[lane], f[lane]]);
                },
            );
        }
    }
}

impl Selection {
    #[inline(always)]
    fn face(&self, at: usize) -> [Vec2; 3] {
        let (block, lane) = (&self.rough.blocks[at / LANES], at % LANES);
        let point = |x: usize| Vec2::new(block[x][lane], block[x + 1][lane]);
        [point(0), point(2), point(4)]
    }

    #[inline]
    pub(super) fn bounds(&self) -> Bounds {
        let around = (0..self.numbers.len()).fold(Aabb::EMPTY, |all, at| {
            let [from, to, _] = self.face(at);
            Aabb::new(all.min.min(from.min(to)), all.max.max(from.max(to)))
        });
        bounds::grown([around.min.into(), around.max.into()], self.slack)
    }

    /// Lists each two faces, one of each, that are turned to each other, within `reach` of each
    /// other and within `margin` of each other's lines. Returns a distance that the two selections
    /// are at least apart.
    #[inline(always)]
    pub(super) fn match_with<S: Simd>(
        &self,
        simd: S,
        other: &Self,
        [margin, reach]: [f64; 2],
        motion: Point,
        out: &mut Vec<[u32; 2]>,
    ) -> f64 {
        out.clear();
        let slack = self.slack + other.slack;
        let (margin, reach) = ((margin - motion.length() + slack) as f32, (reach + slack) as f32);
        let motion = Planar::splat(simd, motion.to_vec2());
        let most_dot = -max(min(self.facing, other.facing) - ROUGHNESS, 0.0) as f32;
        let mut nearest = f32x8::splat(simd, f32::MAX);
        for (at, &number) in self.numbers.iter().enumerate() {
            let [from, to, normal] = self.face(at);
            let (from, to, normal) =
                (Planar::splat(simd, from), Planar::splat(simd, to), Planar::splat(simd, normal));
            let (own, nearer) = (boxes(from, to), normal.dot(motion).min(0.0));
            for (numbers, block) in other.numbers.chunks(LANES).zip(&other.rough.blocks) {
                let [start, end, facing] = load(simd, block);
                let theirs = boxes(start, end);
                let gap = ((theirs.min_x - own.max_x).max(own.min_x - theirs.max_x))
                    .max((theirs.min_y - own.max_y).max(own.min_y - theirs.max_y));
                nearest = nearest.min(gap);
                let of_own = normal.dot(start - from).min(normal.dot(end - from)) + nearer;
                let of_theirs = facing.dot(from - start).min(facing.dot(to - start))
                    - facing.dot(motion).max(0.0);
                let heights = of_own.max(of_theirs);
                let found = gap.simd_le(reach)
                    & heights.simd_le(margin)
                    & normal.dot(facing).simd_lt(most_dot);
                for_each_bit(found.to_bitmask(), |lane| out.push([number, numbers[lane]]));
            }
        }
        f64::from(scalar::max(nearest.reduce_min(), 0.0)) - slack
    }
}
