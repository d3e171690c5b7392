//! The bodies' velocities and movements during a step, and their way in and out of SIMD lanes.

use core::f32::consts::FRAC_PI_4;

use fearless_simd::prelude::*;
use fearless_simd::{f32x4, f32x8};

use crate::index::simd::{LANES, columns, rows};
use crate::math::{MAX_COORDINATE, Rotation, Vec2};

const TINY: f32 = 1e-30;

pub(crate) type Lanes = [f32; LANES];
/// The numbers of the first bodies of eight constraints, and of the second.
pub(super) type Ends = [[u32; LANES]; 2];

/// A body as a step begins.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Body {
    pub velocity: Vec2,
    pub spin: f32,
    pub inverse_mass: f32,
    pub inverse_inertia: f32,
    pub acceleration: Vec2,
    pub angular_acceleration: f32,
    pub damping: [f32; 2],
}

/// Number 0 stands for everything that is still.
pub(super) struct Bodies<'a> {
    /// The velocity, the spin and the inverse mass.
    pub velocities: &'a mut [[f32; 4]],
    /// How far each has moved and turned in this step, and the inverse inertia.
    pub shifts: &'a mut [[f32; 4]],
}

/// What a substep does to a body before any constraint acts. The last of each four is unused.
#[derive(Clone, Copy, Debug)]
pub(super) struct FreeMotion {
    gain: [f32; 4],
    kept: [f32; 4],
    /// The velocity that this left it with in the last substep.
    velocity: [f32; 4],
}

impl FreeMotion {
    #[inline]
    pub(super) fn new(body: &Body, h: f32) -> Self {
        let [linear, angular] =
            [1.0 / (1.0 + h * body.damping[0]), 1.0 / (1.0 + h * body.damping[1])];
        Self {
            gain: [
                h * body.acceleration.x,
                h * body.acceleration.y,
                h * body.angular_acceleration,
                0.0,
            ],
            kept: [linear, linear, angular, 1.0],
            velocity: [body.velocity.x, body.velocity.y, body.spin, body.inverse_mass],
        }
    }
}

impl Bodies<'_> {
    /// Applies forces, and warm starts. The impulses that the constraints have accumulated add up
    /// to just what they did to each body in the last substep, so none of them need be visited.
    #[inline(always)]
    pub(super) fn accelerate<S: Simd>(&mut self, simd: S, motions: &mut [FreeMotion], h: f32) {
        let most = [MAX_COORDINATE, MAX_COORDINATE, FRAC_PI_4 / h, f32::INFINITY];
        let most = f32x4::load_array(simd, most);
        for (velocity, motion) in self.velocities.iter_mut().zip(motions) {
            let now = f32x4::load_array(simd, *velocity);
            let free =
                (now + f32x4::load_array(simd, motion.gain)) * f32x4::load_array(simd, motion.kept);
            let free = free.simd_gt(-most).select(free, -most);
            let free = free.simd_lt(most).select(free, most);
            let warm = free + (now - f32x4::load_array(simd, motion.velocity));
            (*velocity, motion.velocity) = (warm.to_array(), free.to_array());
        }
    }

    #[inline(always)]
    pub(super) fn advance<S: Simd>(&mut self, simd: S, h: f32) {
        let times = f32x4::load_array(simd, [h, h, h, 0.0]);
        for (shift, &velocity) in self.shifts.iter_mut().zip(&*self.velocities) {
            let step = times * f32x4::load_array(simd, velocity);
            *shift = (f32x4::load_array(simd, *shift) + step).to_array();
        }
    }

    /// The same, where the compiler can see that both lists are as long, and so checks a number once.
    #[inline(always)]
    pub(super) fn evened(&mut self) -> Bodies<'_> {
        Bodies { shifts: &mut self.shifts[..self.velocities.len()], velocities: self.velocities }
    }
}

/// Eight of [`Bodies::velocities`] or of [`Bodies::shifts`].
#[derive(Clone, Copy)]
pub(super) struct Wide<S: Simd> {
    pub x: f32x8<S>,
    pub y: f32x8<S>,
    pub angle: f32x8<S>,
    /// Of the mass, or of the inertia.
    pub inverse: f32x8<S>,
}

impl<S: Simd> Wide<S> {
    #[inline(always)]
    pub(super) fn gather(simd: S, all: &[[f32; 4]], numbers: &[u32; LANES]) -> Self {
        let [x, y, angle, inverse] = columns(
            simd,
            #[inline(always)]
            |lane| all[numbers[lane] as usize],
        );
        Self { x, y, angle, inverse }
    }

    /// Only an immovable body is in several lanes, and they all hold the same for it.
    #[inline(always)]
    pub(super) fn scatter(self, simd: S, all: &mut [[f32; 4]], numbers: &[u32; LANES]) {
        let values = rows(simd, [self.x, self.y, self.angle, self.inverse]);
        for lane in 0..LANES {
            all[numbers[lane] as usize] = values[lane];
        }
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x8<S> {
    f32x8::load_array(simd, *lanes)
}

/// The greater. A processor's own differs between machines on the two zeros.
#[inline(always)]
pub(crate) fn greater<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    a.simd_gt(b).select(a, b)
}

#[inline(always)]
pub(crate) fn lesser<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    a.simd_lt(b).select(a, b)
}

/// One over each, or 0 in an empty lane.
#[inline(always)]
pub(super) fn reciprocal<S: Simd>(simd: S, values: f32x8<S>) -> f32x8<S> {
    let zero = f32x8::splat(simd, 0.0);
    values.simd_gt(zero).select(f32x8::splat(simd, 1.0) / values, zero)
}

/// Drops a number that has overflowed, or that is small enough to slow the processor.
#[inline]
pub(crate) fn sane(value: f32) -> f32 {
    if (TINY..=f32::MAX).contains(&value.abs()) { value } else { 0.0 }
}

#[inline(always)]
fn sane_lanes<S: Simd>(simd: S, lanes: &Lanes) -> f32x8<S> {
    let values = load(simd, lanes);
    let is_sane = values.abs().simd_ge(TINY) & values.abs().simd_le(f32::MAX);
    is_sane.select(values, f32x8::splat(simd, 0.0))
}

/// Four columns as eight rows, each number made [`sane`].
#[inline(always)]
pub(super) fn sane_rows<S: Simd>(simd: S, [a, b, c, d]: [&Lanes; 4]) -> [[f32; 4]; LANES] {
    rows(simd, [sane_lanes(simd, a), sane_lanes(simd, b), sane_lanes(simd, c), sane_lanes(simd, d)])
}

/// Each number made [`sane`], and brought within the range of coordinates.
#[inline(always)]
pub(super) fn limited<S: Simd>(simd: S, lanes: &Lanes) -> Lanes {
    let most = f32x8::splat(simd, MAX_COORDINATE);
    lesser(greater(sane_lanes(simd, lanes), -most), most).to_array()
}

/// [`Rotation::radians`], by a short series for the small angles of most steps.
#[inline]
pub(crate) fn turn_by(angle: f32) -> Rotation {
    if angle.abs() > 0.25 {
        return Rotation::radians(angle);
    }
    let square = angle * angle;
    let cos = 1.0 - square * (0.5 - square * (1.0 / 24.0 - square * (1.0 / 720.0)));
    Rotation::from_unit(Vec2::new(
        cos,
        angle * (1.0 - square * (1.0 / 6.0 - square * (1.0 / 120.0))),
    ))
}
