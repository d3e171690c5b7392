//! Eight boxes at a time, in registers.

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8, mask32x8, u32x8};

use crate::math::{Aabb, Vec2};

pub(crate) const LANES: usize = 8;
/// Boxes are taken in runs short enough to stay in the first-level cache, and be numbered in a byte.
pub(crate) const RUN: usize = 256;

/// Eight boxes, one to a lane.
#[derive(Clone, Copy)]
pub(crate) struct Boxes<S: Simd> {
    pub(crate) min_x: f32x8<S>,
    pub(crate) min_y: f32x8<S>,
    pub(crate) max_x: f32x8<S>,
    pub(crate) max_y: f32x8<S>,
}

impl<S: Simd> Boxes<S> {
    #[inline(always)]
    pub(crate) fn splat(simd: S, aabb: Aabb) -> Self {
        Self {
            min_x: f32x8::splat(simd, aabb.min.x),
            min_y: f32x8::splat(simd, aabb.min.y),
            max_x: f32x8::splat(simd, aabb.max.x),
            max_y: f32x8::splat(simd, aabb.max.y),
        }
    }

    /// Turns eight boxes, each given as its [`corners`], into four columns.
    #[inline(always)]
    pub(crate) fn transpose(simd: S, corners_of: impl Fn(usize) -> [f32; 4]) -> Self {
        let [min_x, min_y, max_x, max_y] = columns(simd, corners_of);
        Self { min_x, min_y, max_x, max_y }
    }

    #[inline(always)]
    pub(crate) fn overlap(self, other: Self) -> mask32x8<S> {
        (self.min_x.simd_le(other.max_x) & other.min_x.simd_le(self.max_x))
            & (self.min_y.simd_le(other.max_y) & other.min_y.simd_le(self.max_y))
    }

    #[inline(always)]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min_x: self.min_x.min(other.min_x),
            min_y: self.min_y.min(other.min_y),
            max_x: self.max_x.max(other.max_x),
            max_y: self.max_y.max(other.max_y),
        }
    }

    /// The box around all eight.
    #[inline(always)]
    pub(crate) fn bounds(self) -> Aabb {
        Aabb {
            min: Vec2::new(self.min_x.reduce_min(), self.min_y.reduce_min()),
            max: Vec2::new(self.max_x.reduce_max(), self.max_y.reduce_max()),
        }
    }

    /// The squared gaps, lane by lane, rounded as [`Aabb::distance_squared`] rounds them.
    #[inline(always)]
    pub(crate) fn gap_squared(self, other: Self) -> f32x8<S> {
        let x = (other.min_x - self.max_x).max(self.min_x - other.max_x).max(0.0);
        let y = (other.min_y - self.max_y).max(self.min_y - other.max_y).max(0.0);
        x * x + y * y
    }
}

/// Turns eight rows of four numbers into four columns.
#[inline(always)]
pub(crate) fn columns<S: Simd>(simd: S, row: impl Fn(usize) -> [f32; 4]) -> [f32x8<S>; 4] {
    let mut halves = [f32x8::splat(simd, 0.0); 4];
    for (lane, half) in halves.iter_mut().enumerate() {
        let low = f32x4::load_array(simd, row(lane));
        *half = low.combine(f32x4::load_array(simd, row(lane + 4)));
    }
    transpose_halves(simd, halves)
}

/// Undoes [`columns`].
#[inline(always)]
pub(crate) fn rows<S: Simd>(simd: S, columns: [f32x8<S>; 4]) -> [[f32; 4]; LANES] {
    let mut rows = [[0.0; 4]; LANES];
    for (lane, &half) in transpose_halves(simd, columns).iter().enumerate() {
        let (low, high) = simd.split_f32x8(half);
        (rows[lane], rows[lane + 4]) = (low.to_array(), high.to_array());
    }
    rows
}

#[inline(always)]
fn transpose_halves<S: Simd>(simd: S, [a, b, c, d]: [f32x8<S>; 4]) -> [f32x8<S>; 4] {
    let ((low_ac, high_ac), (low_bd, high_bd)) = (zip_halves(simd, a, c), zip_halves(simd, b, d));
    let (low, high) = (zip_halves(simd, low_ac, low_bd), zip_halves(simd, high_ac, high_bd));
    [low.0, low.1, high.0, high.1]
}

/// Interleaves within each half of the register, which is far cheaper than across it.
#[inline(always)]
pub(crate) fn zip_halves<S: Simd>(simd: S, a: f32x8<S>, b: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        use core::arch::x86_64::{__m256, _mm256_unpackhi_ps, _mm256_unpacklo_ps};
        fearless_simd::kernel!(
            #[inline(always)]
            fn unpack(avx2: Avx2, a: [f32; 8], b: [f32; 8]) -> [[f32; 8]; 2] {
                let a: __m256 = f32x8::load_array(avx2, a).into();
                let b: __m256 = f32x8::load_array(avx2, b).into();
                let low: f32x8<_> = _mm256_unpacklo_ps(a, b).simd_into(avx2);
                let high: f32x8<_> = _mm256_unpackhi_ps(a, b).simd_into(avx2);
                [low.to_array(), high.to_array()]
            }
        );
        let [low, high] = unpack(avx2, a.to_array(), b.to_array());
        return (f32x8::load_array(simd, low), f32x8::load_array(simd, high));
    }
    let ((a_low, a_high), (b_low, b_high)) = (simd.split_f32x8(a), simd.split_f32x8(b));
    (
        a_low.zip_low(b_low).combine(a_high.zip_low(b_high)),
        a_low.zip_high(b_low).combine(a_high.zip_high(b_high)),
    )
}

#[inline(always)]
pub(crate) fn corners(aabb: &Aabb) -> [f32; 4] {
    [aabb.min.x, aabb.min.y, aabb.max.x, aabb.max.y]
}

#[inline(always)]
pub(crate) fn lane_numbers<S: Simd>(simd: S) -> u32x8<S> {
    u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7])
}

/// Whether one register holds all eight lanes. Only then is it quick to move values among them.
#[inline(always)]
pub(crate) const fn is_wide<S: Simd>() -> bool {
    <S::u32s as SimdBase<S>>::LEN >= LANES
}
