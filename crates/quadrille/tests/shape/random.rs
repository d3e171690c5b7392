//! Seeded shapes and poses, a few units across.

use std::f32::consts::TAU;

use fastrand::Rng;
use quadrille::{Pose, Rotation, Shape, Vec2};

pub const CONVEX_KINDS: usize = 8;
pub const KINDS: usize = 13;

pub struct Random {
    pub rng: Rng,
    /// Keeps to halves and quarter turns, so that things often touch or line up exactly.
    on_lattice: bool,
}

impl Random {
    pub fn new(seed: u64, on_lattice: bool) -> Self {
        Self { rng: Rng::with_seed(seed), on_lattice }
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        let value = low + (high - low) * self.rng.f32();
        if self.on_lattice { (value * 2.0).ceil() / 2.0 } else { value }
    }

    pub fn vector(&mut self, reach: f32) -> Vec2 {
        Vec2::new(self.between(-reach, reach), self.between(-reach, reach))
    }

    pub fn pose(&mut self, reach: f32) -> Pose {
        let upright = self.on_lattice || self.rng.u8(..4) == 0;
        let degrees =
            if upright { 90.0 * self.rng.u8(..4) as f32 } else { self.between(0.0, 360.0) };
        Pose::new(self.vector(reach), Rotation::degrees(degrees))
    }

    pub fn shape(&mut self, kind: usize) -> Shape {
        let radius = self.between(0.05, 1.0);
        loop {
            let shape = match kind {
                0 => Shape::circle(radius),
                1 => Shape::rect(2.0 * self.between(0.05, 1.5), 2.0 * self.between(0.05, 1.5)),
                2 => Shape::capsule(self.vector(1.5), self.vector(1.5), radius),
                3 => Shape::segment(self.vector(1.5), self.vector(1.5)),
                4 => Shape::polygon(self.ring(3..8, 1.5)),
                5 => Shape::polygon(self.ring(3..if self.on_lattice { 5 } else { 30 }, 1.5)),
                6 => self.shape(1).rounded(radius),
                7 => self.shape(4).rounded(radius),
                8 => Shape::concave(self.ring(4..12, 0.3)),
                9 => Shape::chain([(); 4].map(|()| self.vector(2.0))),
                10 => Shape::closed_chain(self.ring(3..7, 0.8)),
                11 => Shape::compound(
                    [(); 3].map(|()| (self.any_shape(CONVEX_KINDS), self.pose(1.5))),
                ),
                _ => {
                    let kind = self.rng.usize(8..10);
                    self.shape(kind).rounded(radius * 0.5)
                }
            };
            // The lattice can flatten or dent a polygon.
            if let Ok(shape) = shape {
                return shape;
            }
        }
    }

    pub fn any_shape(&mut self, kinds: usize) -> Shape {
        let kind = self.rng.usize(..kinds);
        self.shape(kind)
    }

    /// Points in order round the origin, between `inner` and 1.5 from it.
    fn ring(&mut self, count: std::ops::Range<usize>, inner: f32) -> Vec<Vec2> {
        let count = self.rng.usize(count);
        let point = |i: usize| {
            let angle = (i as f32 + 0.8 * self.rng.f32()) / count as f32 * TAU;
            let point = Rotation::radians(angle).apply([self.between(inner, 1.5), 0.0]);
            Vec2::new(self.between(point.x, point.x), self.between(point.y, point.y))
        };
        (0..count).map(point).collect()
    }
}
