//! Sets of lanes: as bits, as lists, and packed to the front.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8, u32x8};

#[cfg(target_arch = "x86_64")]
use super::boxes::is_wide;
use super::boxes::{LANES, RUN, lane_numbers};

/// One bit for each lane.
#[inline(always)]
pub(crate) fn bits<S: Simd>(mask: mask32x8<S>) -> u8 {
    mask.to_bitmask() as u8
}

/// The numbers of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn members(mut set: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let member = (set != 0).then_some((set.trailing_zeros() % u32::BITS) as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

/// [`members`], of a wider set.
#[inline(always)]
pub(crate) fn ones(mut set: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let member = (set != 0).then_some((set.trailing_zeros() % u64::BITS) as usize);
        set &= set.wrapping_sub(1);
        member
    })
}

/// The lanes whose bits are set, lowest first.
#[inline(always)]
pub(crate) fn lanes(bits: u8) -> impl Iterator<Item = usize> {
    members(bits.into()).map(|lane| lane % LANES)
}

/// The number of each lane's lowest bit, read from its exponent as a float, and the other bits.
#[inline(always)]
pub(crate) fn split_lowest<S: Simd>(sets: u32x8<S>) -> (u32x8<S>, u32x8<S>) {
    let rest = sets & (sets - 1);
    let powers: f32x8<S> = (sets ^ rest).cast_signed().to_float();
    (((powers.to_bits() >> (f32::MANTISSA_DIGITS - 1)) + 1) & (u32::BITS - 1), rest)
}

/// Visits the chosen lanes whose costs are within a limit, which each visit sets anew. The cheapest
/// goes first, as that often spares the rest.
#[inline(always)]
pub(crate) fn visit_least_first<S: Simd>(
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
pub(crate) fn list<'a>(sets: &[u8], len: usize, out: &'a mut [u8; RUN + LANES]) -> &'a [u8] {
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
pub(crate) fn compress<S: Simd, const N: usize>(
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
