//! A moving point against a circle about the origin, to which every sweep of a circle comes down.
//!
//! The quadratic is solved from the closest approach, which loses no precision when the start is
//! far away. Lengths are kept multiplied by the speed, so a miss costs no division or root.

use super::point::{Point, max, min};
use super::scalar::sqrt64;

pub(crate) struct CircleSweep {
    velocity: Point,
    pub speed_squared: f64,
    /// How far ahead of the start the centre is, and how far to one side of the path.
    pub ahead: f64,
    aside: f64,
}

impl CircleSweep {
    #[inline(always)]
    pub fn new(start: Point, velocity: Point) -> Self {
        let (ahead, aside) = (-start.dot(velocity), velocity.cross(start));
        Self { velocity, speed_squared: velocity.dot(velocity), ahead, aside }
    }

    /// The least squared distance from the centre within a time, times the squared speed.
    #[inline(always)]
    pub fn closest(&self, time: f64) -> f64 {
        let unreached = self.ahead - min(max(self.ahead, 0.0), self.speed_squared * time);
        self.aside * self.aside + unreached * unreached
    }

    /// When the path's line enters the circle, and where, times the squared speed.
    #[inline(always)]
    pub fn entry(&self, radius: f64) -> (f64, Point) {
        let squared = radius * radius * self.speed_squared - self.aside * self.aside;
        let half_chord = sqrt64(max(squared, 0.0));
        let point = self.velocity.perp() * self.aside - self.velocity * half_chord;
        ((self.ahead - half_chord) / self.speed_squared, point)
    }
}
