//! Eight point constraints at a time: each holds a point of one body to a point of another.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::bodies::{Bodies, Ends, Lanes, Wide, load, reciprocal, sane_rows};
use super::softness::Softness;
use crate::index::simd::{LANES, columns};
use crate::math::Vec2;

/// In the world's axes, as a step begins.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PointRow {
    /// From each body's centre of mass to its point.
    pub arms: [Vec2; 2],
    /// From the first point to the second.
    pub error: Vec2,
    pub impulse: Vec2,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Points {
    arms: [[Lanes; 2]; 2],
    inverse_inertias: [Lanes; 2],
    /// The symmetric matrix that turns a change of velocity into an impulse: xx, xy and yy.
    mass: [Lanes; 3],
    error: [Lanes; 2],
    impulse: [Lanes; 2],
    /// From the first centre to the second as the step began, and how far the arms have turned.
    offset: [Lanes; 2],
    angles: [Lanes; 2],
    total: [Lanes; 2],
}

impl Points {
    /// Takes in eight rows, and applies the impulses that they start with.
    #[inline(always)]
    pub(super) fn prepare<S: Simd>(
        &mut self,
        simd: S,
        bodies: &mut Bodies,
        ends: &Ends,
        rows: [&PointRow; LANES],
    ) {
        let [ax, ay, bx, by] = columns(
            simd,
            #[inline(always)]
            |lane| {
                let [a, b] = rows[lane].arms;
                [a.x, a.y, b.x, b.y]
            },
        );
        let [x, y, impulse_x, impulse_y] = columns(
            simd,
            #[inline(always)]
            |lane| {
                let PointRow { error, impulse, .. } = *rows[lane];
                [error.x, error.y, impulse.x, impulse.y]
            },
        );
        self.arms = [[ax.to_array(), ay.to_array()], [bx.to_array(), by.to_array()]];
        self.offset = [(x + ax - bx).to_array(), (y + ay - by).to_array()];
        (self.error, self.impulse) =
            ([x.to_array(), y.to_array()], [impulse_x.to_array(), impulse_y.to_array()]);
        (self.angles, self.total) = Default::default();
        for (own, numbers) in self.inverse_inertias.iter_mut().zip(ends) {
            *own = Wide::gather(simd, bodies.shifts, numbers).inverse.to_array();
        }
        let mut pair = gather(simd, bodies.velocities, ends);
        self.weigh(simd, &pair);
        self.push(simd, &mut pair, impulse_x, impulse_y);
        scatter(simd, pair, bodies, ends);
    }

    #[inline(always)]
    pub(super) fn solve<S: Simd>(
        &mut self,
        simd: S,
        bodies: &mut Bodies,
        ends: &Ends,
        soft: &Softness,
    ) {
        let mut pair = gather(simd, bodies.velocities, ends);
        self.hold(simd, &mut pair, soft);
        scatter(simd, pair, bodies, ends);
    }

    /// Turns the arms with the bodies, and solves with no push.
    #[inline(always)]
    pub(super) fn relax<S: Simd>(&mut self, simd: S, bodies: &mut Bodies, ends: &Ends) {
        let (shifts, mut pair) =
            (gather(simd, bodies.shifts, ends), gather(simd, bodies.velocities, ends));
        let [impulse_x, impulse_y] = [load(simd, &self.impulse[0]), load(simd, &self.impulse[1])];
        let mut error = [load(simd, &self.offset[0]), load(simd, &self.offset[1])];
        for (side, sign) in [(0, -1.0), (1, 1.0)] {
            // The tangent of half of the angle gives a true rotation, even where its series is off.
            let half = (shifts[side].angle - load(simd, &self.angles[side])) * 0.5;
            let tan = half + half * half * half * (half * half * (2.0 / 15.0) + 1.0 / 3.0);
            let sin = (tan + tan) / (tan * tan + 1.0);
            let [x, y] = [load(simd, &self.arms[side][0]), load(simd, &self.arms[side][1])];
            let (dx, dy) = (-(sin * (tan * x + y)), sin * (x - tan * y));
            self.arms[side] = [(x + dx).to_array(), (y + dy).to_array()];
            self.angles[side] = shifts[side].angle.to_array();
            error[0] += (shifts[side].x + x + dx) * sign;
            error[1] += (shifts[side].y + y + dy) * sign;
            // What has been applied already moves to the new arms, as the warm start assumes.
            pair[side].angle += shifts[side].inverse * (dx * impulse_y - dy * impulse_x) * sign;
        }
        self.error = [error[0].to_array(), error[1].to_array()];
        self.weigh(simd, &pair);
        self.hold(simd, &mut pair, &Softness::RIGID);
        for axis in 0..2 {
            self.total[axis] =
                (load(simd, &self.total[axis]) + load(simd, &self.impulse[axis])).to_array();
        }
        scatter(simd, pair, bodies, ends);
    }

    #[inline(always)]
    fn weigh<S: Simd>(&mut self, simd: S, pair: &[Wide<S>; 2]) {
        let linear = pair[0].inverse + pair[1].inverse;
        let (mut xx, mut xy, mut yy) = (linear, f32x8::splat(simd, 0.0), linear);
        for side in 0..2 {
            let [x, y] = [load(simd, &self.arms[side][0]), load(simd, &self.arms[side][1])];
            let inverse = load(simd, &self.inverse_inertias[side]);
            (xx, xy, yy) = (xx + inverse * y * y, xy - inverse * x * y, yy + inverse * x * x);
        }
        // Scaled first, or the determinant of a very light or heavy pair would leave `f32`.
        let scale = reciprocal(simd, xx + yy);
        let (xx, xy, yy) = (xx * scale, xy * scale, yy * scale);
        let over = reciprocal(simd, xx * yy - xy * xy) * scale;
        self.mass = [(yy * over).to_array(), (-xy * over).to_array(), (xx * over).to_array()];
    }

    #[inline(always)]
    fn hold<S: Simd>(&mut self, simd: S, pair: &mut [Wide<S>; 2], soft: &Softness) {
        let ([a, b], [arm_a, arm_b]) = (&*pair, &self.arms);
        let x = (b.x - b.angle * load(simd, &arm_b[1])) - (a.x - a.angle * load(simd, &arm_a[1]));
        let y = (b.y + b.angle * load(simd, &arm_b[0])) - (a.y + a.angle * load(simd, &arm_a[0]));
        let x = (x + load(simd, &self.error[0]) * soft.rate) * -soft.mass_scale;
        let y = (y + load(simd, &self.error[1]) * soft.rate) * -soft.mass_scale;
        let old = [load(simd, &self.impulse[0]), load(simd, &self.impulse[1])];
        let [xx, xy, yy] =
            [load(simd, &self.mass[0]), load(simd, &self.mass[1]), load(simd, &self.mass[2])];
        let more = [
            xx * x + xy * y - old[0] * soft.impulse_scale,
            xy * x + yy * y - old[1] * soft.impulse_scale,
        ];
        self.impulse = [(old[0] + more[0]).to_array(), (old[1] + more[1]).to_array()];
        self.push(simd, pair, more[0], more[1]);
    }

    #[inline(always)]
    fn push<S: Simd>(&self, simd: S, pair: &mut [Wide<S>; 2], x: f32x8<S>, y: f32x8<S>) {
        for (side, x, y) in [(0, -x, -y), (1, x, y)] {
            let (body, arm) = (&mut pair[side], &self.arms[side]);
            body.x += body.inverse * x;
            body.y += body.inverse * y;
            body.angle += load(simd, &self.inverse_inertias[side])
                * (load(simd, &arm[0]) * y - load(simd, &arm[1]) * x);
        }
    }

    #[inline(always)]
    pub(super) fn impulses<S: Simd>(&self, simd: S) -> [[f32; 4]; LANES] {
        sane_rows(simd, [&self.impulse[0], &self.impulse[1], &self.total[0], &self.total[1]])
    }
}

#[inline(always)]
fn gather<S: Simd>(simd: S, all: &[[f32; 4]], ends: &Ends) -> [Wide<S>; 2] {
    [Wide::gather(simd, all, &ends[0]), Wide::gather(simd, all, &ends[1])]
}

#[inline(always)]
fn scatter<S: Simd>(simd: S, pair: [Wide<S>; 2], bodies: &mut Bodies, ends: &Ends) {
    pair[0].scatter(simd, bodies.velocities, &ends[0]);
    pair[1].scatter(simd, bodies.velocities, &ends[1]);
}
