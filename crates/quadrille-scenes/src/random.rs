//! Seeded numbers that are the same on every machine and in every version.

use quadrille::{Aabb, Rotation, Vec2};

/// Scrambles the bits of a number, as SplitMix64 does.
pub(crate) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// A number in `0..1` that belongs to this seed and cell.
pub(crate) fn at_cell(seed: u64, [x, y]: [i32; 2]) -> f32 {
    let cell = u64::from(x.cast_unsigned()) << 32 | u64::from(y.cast_unsigned());
    share(mix(mix(seed) ^ cell))
}

/// Smooth hills of height `0..1`, about 1 apart.
pub(crate) fn noise(seed: u64, x: f32, y: f32) -> f32 {
    let blend = |a: f32, b: f32, t: f32| a + (b - a) * t * t * (3.0 - 2.0 * t);
    let (left, top) = (x.floor(), y.floor());
    let corner = |dx, dy| at_cell(seed, [left as i32 + dx, top as i32 + dy]);
    let row = |dy| blend(corner(0, dy), corner(1, dy), x - left);
    blend(row(0), row(1), y - top)
}

fn share(bits: u64) -> f32 {
    (bits >> 40) as f32 / (1 << 24) as f32
}

pub(crate) struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(mix(seed))
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        self.0 = self.0.wrapping_add(1);
        least + (most - least) * share(mix(self.0))
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.between(0.0, 1.0) < probability
    }

    pub fn point_in(&mut self, Aabb { min, max }: Aabb) -> Vec2 {
        Vec2::new(self.between(min.x, max.x), self.between(min.y, max.y))
    }

    /// A vector with each part between `-most` and `most`.
    pub fn vector(&mut self, most: f32) -> Vec2 {
        self.point_in(Aabb::point(Vec2::ZERO).grown(most))
    }

    pub fn rotation(&mut self) -> Rotation {
        Rotation::degrees(self.between(0.0, 360.0))
    }
}
