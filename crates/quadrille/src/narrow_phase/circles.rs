//! The contacts of pairs of circles, eight at a time.
//!
//! Each lane takes the steps of `shape::fast::circles_contact` in `f64`, so the bits are the same.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f64x4};

use super::contact::Contact;
use crate::broad_phase::SlotPair;
use crate::colliders::{Hot, Id, ShapeType};
use crate::index::simd::{Boxes, LANES};
use crate::math::Vec2;
use crate::shape::{RawContact, ShapeContact};

/// A set of pairs is one word.
pub(super) const BLOCK: usize = u64::BITS as usize;

/// The contacts of a block of pairs, side by side.
#[derive(Debug)]
pub(super) struct CircleContacts {
    generations: [[u32; 2]; BLOCK],
    /// The normal, the depth and the point.
    columns: [[f32; BLOCK]; 5],
}

impl Default for CircleContacts {
    fn default() -> Self {
        Self { generations: [[0; 2]; _], columns: [[0.0; _]; _] }
    }
}

impl CircleContacts {
    /// Takes the eight pairs from `first` on. Returns a bit for each that is of two solid circles,
    /// and for each of those that overlap.
    #[inline(always)]
    pub(super) fn find<S: Simd>(
        &mut self,
        simd: S,
        records: &[Hot],
        first: usize,
        pairs: &[SlotPair; LANES],
    ) -> [u8; 2] {
        let (mut a, mut b, mut others) = ([[0.0; 4]; LANES], [[0.0; 4]; LANES], 0);
        let first = first % BLOCK / LANES * LANES;
        for lane in 0..LANES {
            let slots = pairs[lane].slots();
            let hot = [&records[slots.0 as usize], &records[slots.1 as usize]];
            (a[lane], b[lane]) = (circle(hot[0]), circle(hot[1]));
            self.generations[first + lane] = [hot[0].generation, hot[1].generation];
            others |= obstacles(hot[0]) | obstacles(hot[1]);
        }
        let mut plain = u8::MAX;
        if others != 0 {
            for (lane, (a, b)) in pairs.iter().map(|pair| pair.slots()).enumerate() {
                let others = obstacles(&records[a as usize]) | obstacles(&records[b as usize]);
                plain ^= u8::from(others != 0) << lane;
            }
            if plain == 0 {
                return [0; 2];
            }
        }
        let (a, b) = (widen(simd, &a), widen(simd, &b));
        let (low, low_bits) = contacts(simd, a[0], b[0]);
        let (high, high_bits) = contacts(simd, a[1], b[1]);
        for (part, column) in self.columns.iter_mut().enumerate() {
            // Adding zero turns a negative zero into a plain one.
            let both: f32x8<S> = simd.narrow_f64x4(low[part], high[part]);
            (both + 0.0).store_slice(&mut column[first..first + LANES]);
        }
        [plain, plain & (low_bits | high_bits << (LANES / 2))]
    }

    #[inline(always)]
    pub(super) fn get(&self, at: usize, pair: SlotPair) -> Contact {
        let (at, [normal_x, normal_y, depth, x, y]) = (at % BLOCK, &self.columns);
        let (normal, point) = (Vec2::new(normal_x[at], normal_y[at]), Vec2::new(x[at], y[at]));
        let contact =
            ShapeContact { normal, depth: depth[at], pieces: [0; 2], points: [point; 2], count: 1 };
        let ((a, b), [of_a, of_b]) = (pair.slots(), self.generations[at]);
        Contact::new(Id::new(a, of_a), Id::new(b, of_b), RawContact { contact, cells: [None; 2] })
    }
}

#[inline(always)]
fn circle(Hot { position, half, .. }: &Hot) -> [f32; 4] {
    [position.x, position.y, half.x, half.y]
}

/// Zero for a circle that is solid from every side.
#[inline(always)]
fn obstacles(hot: &Hot) -> u8 {
    (hot.shape_type as u8 ^ ShapeType::Circle as u8) | hot.flags_among(Hot::ONE_WAY | Hot::SENSOR)
}

/// The x, y and radius of the first four, and of the rest.
#[inline(always)]
fn widen<S: Simd>(simd: S, circles: &[[f32; 4]; LANES]) -> [[f64x4<S>; 3]; 2] {
    let columns = Boxes::transpose(
        simd,
        #[inline(always)]
        |lane| circles[lane],
    );
    let (x, y) = (simd.widen_f32x8(columns.min_x), simd.widen_f32x8(columns.min_y));
    let radius = simd.widen_f32x8(columns.max_x);
    [[x.0, y.0, radius.0], [x.1, y.1, radius.1]]
}

#[inline(always)]
fn contacts<S: Simd>(
    simd: S,
    [ax, ay, radius_a]: [f64x4<S>; 3],
    [bx, by, radius_b]: [f64x4<S>; 3],
) -> ([f64x4<S>; 5], u8) {
    let (x, y, reach) = (bx - ax, by - ay, radius_a + radius_b);
    let squared = x * x + y * y;
    let length = squared.sqrt();
    let is_apart = length.simd_gt(0.0);
    let normal_x = is_apart.select(x / length, f64x4::splat(simd, 0.0));
    let normal_y = is_apart.select(y / length, f64x4::splat(simd, 1.0));
    let depth = (reach - length).max(0.0);
    let along = radius_a - depth * 0.5;
    let overlaps = squared.simd_le(reach * reach).to_bitmask() as u8;
    ([normal_x, normal_y, depth, ax + normal_x * along, ay + normal_y * along], overlaps)
}
