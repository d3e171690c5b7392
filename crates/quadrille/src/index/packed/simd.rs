//! The choice of instruction set, and eight boxes at a time in its registers.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x4, f32x8, mask32x8, u32x8};

use crate::math::{Aabb, Vec2};

pub(super) const LANES: usize = 8;
/// Boxes are taken in runs short enough to stay in the first-level cache, and be numbered in a byte.
pub(super) const RUN: usize = 256;

/// What every processor of the target has.
mod baseline {
    #[cfg(not(any(
        all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2"),
        all(target_arch = "aarch64", target_feature = "neon"),
        all(target_arch = "wasm32", target_feature = "simd128"),
    )))]
    pub(in super::super) use fearless_simd::Fallback as Token;
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    pub(in super::super) use fearless_simd::Neon as Token;
    #[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2"))]
    pub(in super::super) use fearless_simd::Sse2 as Token;
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    pub(in super::super) use fearless_simd::WasmSimd128 as Token;

    #[allow(unreachable_code, unused_variables, reason = "each target takes one of the ways out")]
    pub(super) fn token() -> Token {
        let level = super::Level::baseline();
        #[cfg(all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2"))]
        return level.as_sse2().expect("the target has SSE2");
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        return level.as_neon().expect("the target has NEON");
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        return level.as_wasm_simd128().expect("the target has SIMD");
        #[cfg(not(any(
            all(any(target_arch = "x86", target_arch = "x86_64"), target_feature = "sse2"),
            all(target_arch = "aarch64", target_feature = "neon"),
            all(target_arch = "wasm32", target_feature = "simd128"),
        )))]
        Token::new()
    }
}

/// The instruction sets that kernels are compiled for. Eight lanes gain little from any other,
/// and each would be another copy of every kernel.
#[derive(Clone, Copy, Debug)]
pub(super) enum Engine {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(fearless_simd::Avx2),
    Baseline(baseline::Token),
    #[cfg(test)]
    Portable(fearless_simd::Fallback),
}

impl Default for Engine {
    /// The best that this machine has.
    fn default() -> Self {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx2) = Level::try_detect().unwrap_or(Level::baseline()).as_avx2() {
            return Self::Avx2(avx2);
        }
        Self::Baseline(baseline::token())
    }
}

#[cfg(test)]
impl Engine {
    pub(super) fn all() -> [Self; 3] {
        let portable = Self::Portable(fearless_simd::Fallback::new());
        [Self::default(), Self::Baseline(baseline::token()), portable]
    }
}

/// Runs `$body` compiled for the engine's instruction set. Only what is inlined into it gains
/// from that, which is why kernels are `#[inline(always)]`.
macro_rules! with_simd {
    ($engine:expr, $simd:ident => $body:expr) => {{
        use $crate::index::packed::simd::Engine;
        match $engine {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Engine::Avx2($simd) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $body,
            ),
            Engine::Baseline($simd) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $body,
            ),
            #[cfg(test)]
            Engine::Portable($simd) => fearless_simd::Simd::vectorize(
                $simd,
                #[inline(always)]
                || $body,
            ),
        }
    }};
}
pub(super) use with_simd;

/// Eight boxes, one to a lane.
#[derive(Clone, Copy)]
pub(super) struct Boxes<S: Simd> {
    pub(super) min_x: f32x8<S>,
    pub(super) min_y: f32x8<S>,
    pub(super) max_x: f32x8<S>,
    pub(super) max_y: f32x8<S>,
}

impl<S: Simd> Boxes<S> {
    #[inline(always)]
    pub(super) fn splat(simd: S, aabb: Aabb) -> Self {
        Self {
            min_x: f32x8::splat(simd, aabb.min.x),
            min_y: f32x8::splat(simd, aabb.min.y),
            max_x: f32x8::splat(simd, aabb.max.x),
            max_y: f32x8::splat(simd, aabb.max.y),
        }
    }

    /// Turns eight boxes, each given as its [`corners`], into four columns.
    #[inline(always)]
    pub(super) fn transpose(simd: S, corners_of: impl Fn(usize) -> [f32; 4]) -> Self {
        let mut halves = [f32x8::splat(simd, 0.0); 4];
        for (lane, half) in halves.iter_mut().enumerate() {
            let low = f32x4::load_array(simd, corners_of(lane));
            *half = low.combine(f32x4::load_array(simd, corners_of(lane + 4)));
        }
        let (low_ac, high_ac) = zip_halves(simd, halves[0], halves[2]);
        let (low_bd, high_bd) = zip_halves(simd, halves[1], halves[3]);
        let (min_x, min_y) = zip_halves(simd, low_ac, low_bd);
        let (max_x, max_y) = zip_halves(simd, high_ac, high_bd);
        Self { min_x, min_y, max_x, max_y }
    }

    #[inline(always)]
    pub(super) fn overlap(self, other: Self) -> mask32x8<S> {
        (self.min_x.simd_le(other.max_x) & other.min_x.simd_le(self.max_x))
            & (self.min_y.simd_le(other.max_y) & other.min_y.simd_le(self.max_y))
    }

    #[inline(always)]
    pub(super) fn union(self, other: Self) -> Self {
        Self {
            min_x: self.min_x.min(other.min_x),
            min_y: self.min_y.min(other.min_y),
            max_x: self.max_x.max(other.max_x),
            max_y: self.max_y.max(other.max_y),
        }
    }

    /// The box around all eight.
    #[inline(always)]
    pub(super) fn bounds(self) -> Aabb {
        Aabb {
            min: Vec2::new(self.min_x.reduce_min(), self.min_y.reduce_min()),
            max: Vec2::new(self.max_x.reduce_max(), self.max_y.reduce_max()),
        }
    }

    /// The squared gaps, lane by lane, rounded as [`Aabb::distance_squared`] rounds them.
    #[inline(always)]
    pub(super) fn gap_squared(self, other: Self) -> f32x8<S> {
        let x = (other.min_x - self.max_x).max(self.min_x - other.max_x).max(0.0);
        let y = (other.min_y - self.max_y).max(self.min_y - other.max_y).max(0.0);
        x * x + y * y
    }
}

/// Interleaves within each half of the register, which is far cheaper than across it.
#[inline(always)]
fn zip_halves<S: Simd>(simd: S, a: f32x8<S>, b: f32x8<S>) -> (f32x8<S>, f32x8<S>) {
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
pub(super) fn corners(aabb: &Aabb) -> [f32; 4] {
    [aabb.min.x, aabb.min.y, aabb.max.x, aabb.max.y]
}

#[inline(always)]
pub(super) fn lane_numbers<S: Simd>(simd: S) -> u32x8<S> {
    u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7])
}

/// One bit for each lane.
#[inline(always)]
pub(super) fn bits<S: Simd>(mask: mask32x8<S>) -> u8 {
    mask.to_bitmask() as u8
}

/// The numbers of the bits that are set, lowest first.
#[inline(always)]
pub(super) fn members(mut set: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let member = (set != 0).then_some((set.trailing_zeros() % u32::BITS) as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

/// The lanes whose bits are set, lowest first.
#[inline(always)]
pub(super) fn lanes(bits: u8) -> impl Iterator<Item = usize> {
    members(bits.into()).map(|lane| lane % LANES)
}

/// The number of each lane's lowest bit, read from its exponent as a float, and the other bits.
#[inline(always)]
pub(super) fn split_lowest<S: Simd>(sets: u32x8<S>) -> (u32x8<S>, u32x8<S>) {
    let rest = sets & (sets - 1);
    let powers: f32x8<S> = (sets ^ rest).cast_signed().to_float();
    (((powers.to_bits() >> (f32::MANTISSA_DIGITS - 1)) + 1) & (u32::BITS - 1), rest)
}

/// Visits the chosen lanes whose costs are within a limit, which each visit sets anew. The cheapest
/// goes first, as that often spares the rest.
#[inline(always)]
pub(super) fn visit_least_first<S: Simd>(
    simd: S,
    mut chosen: mask32x8<S>,
    costs: f32x8<S>,
    limit: &mut f32,
    mut visit: impl FnMut(usize) -> f32,
) {
    loop {
        chosen &= costs.simd_le(*limit);
        if !chosen.any_true() {
            break;
        }
        let least = chosen.select(costs, f32x8::splat(simd, f32::INFINITY)).reduce_min();
        let lane = bits(chosen & costs.simd_le(least)).trailing_zeros() as usize % LANES;
        *limit = visit(lane);
        chosen &= lane_numbers(simd).simd_ne(lane as u32);
    }
}

/// For each set of lanes, their numbers, and then zeros.
static LANES_OF: [[u8; LANES]; 256] = {
    let mut table = [[0; LANES]; 256];
    let mut set = 0;
    while set < table.len() {
        let (mut rest, mut count) = (set, 0);
        while rest != 0 {
            table[set][count] = rest.trailing_zeros() as u8;
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        set += 1;
    }
    table
};

/// The places below `len` whose bits are set, in the sets of a run.
#[inline(always)]
pub(super) fn list<'a>(sets: &[u8], len: usize, out: &'a mut [u8; RUN + LANES]) -> &'a [u8] {
    let (mut count, mut first_place) = (0, 0u64);
    for &sets in sets[..RUN / LANES].as_chunks::<LANES>().0 {
        for set in sets {
            let places = u64::from_le_bytes(LANES_OF[usize::from(set)]) + first_place;
            out[count % RUN..][..LANES].copy_from_slice(&places.to_le_bytes());
            count += set.count_ones() as usize;
            first_place = first_place.wrapping_add(u64::from_le_bytes([LANES as u8; LANES]));
        }
    }
    while count > 0 && usize::from(out[count - 1]) >= len {
        count -= 1;
    }
    &out[..count]
}

/// Writes the chosen lanes of each vector to the start of its eight places, and anything after
/// them. Returns how many were chosen.
#[inline(always)]
pub(super) fn compress<S: Simd, const N: usize>(
    chosen: mask32x8<S>,
    columns: [(u32x8<S>, &mut [u32]); N],
) -> usize {
    let lanes = LANES_OF[usize::from(bits(chosen))];
    for (values, out) in columns {
        #[cfg(target_arch = "x86_64")]
        if let (true, Some(avx2)) = (is_wide::<S>(), values.simd.level().as_avx2()) {
            out.copy_from_slice(&permute(avx2, values.to_array(), lanes));
            continue;
        }
        let values = values.to_array();
        for (out, lane) in out.iter_mut().zip(lanes) {
            *out = values[usize::from(lane) % LANES];
        }
    }
    bits(chosen).count_ones() as usize
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// The portable `compress` also clears the other lanes, which takes three times the steps.
    #[inline(always)]
    fn permute(avx2: Avx2, values: [u32; 8], lanes: [u8; 8]) -> [u32; 8] {
        use core::arch::x86_64::{
            _mm_cvtsi64_si128, _mm256_cvtepu8_epi32, _mm256_permutevar8x32_epi32,
        };
        let lanes = _mm_cvtsi64_si128(i64::from_le_bytes(lanes));
        let values = u32x8::load_array(avx2, values).into();
        let moved: u32x8<_> =
            _mm256_permutevar8x32_epi32(values, _mm256_cvtepu8_epi32(lanes)).simd_into(avx2);
        moved.to_array()
    }
);

/// Whether one register holds all eight lanes. Only then is it quick to move values among them.
#[inline(always)]
pub(super) const fn is_wide<S: Simd>() -> bool {
    <S::u32s as SimdBase<S>>::LEN >= LANES
}
