//! One degree of freedom between two bodies, with its limits, motor and spring.

use super::bodies::{Bodies, turn_by};
use super::softness::{Softness, Substep};
use crate::math::{Vec2, scalar};

/// What is measured.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Axis {
    /// The angle from the first body to the second, which is this as the step begins.
    Angle(f32),
    /// How far the second point is from the first along a direction, which turns with the first body.
    Line(Vec2),
    /// The distance between the points.
    Distance,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spring {
    pub hertz: f32,
    pub damping_ratio: f32,
    pub rest: f32,
    pub most_force: f32,
}

impl Spring {
    /// One that swings as this should when it bears this many times its row's own mass.
    pub(crate) fn bearing(self, load: f32) -> Self {
        let scale = if load > 1.0 { scalar::sqrt(scalar::min(load, 1e6)) } else { 1.0 };
        Self { hertz: self.hertz * scale, damping_ratio: self.damping_ratio * scale, ..self }
    }
}

/// In the world's axes, as a step begins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AxisRow {
    pub axis: Axis,
    /// From each body's centre of mass to its point, and from the first point to the second.
    pub arms: [Vec2; 2],
    pub offset: Vec2,
    /// Infinite where there is none. Equal limits lock it.
    pub limits: [f32; 2],
    /// The speed, and the most force.
    pub motor: [f32; 2],
    pub spring: Option<Spring>,
    /// Of the spring, the motor and each limit.
    pub impulses: [f32; 4],
    /// The joint that it belongs to, and which of its rows it is.
    pub joint: (u32, usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct AxisConstraint {
    pub row: AxisRow,
    /// The whole impulse on the second body: along the axis, or about it for an angle.
    pub total: (Vec2, f32),
    bodies: [usize; 2],
    direction: Vec2,
    levers: [f32; 2],
    position: f32,
    mass: f32,
}

impl AxisConstraint {
    pub(super) fn new(row: AxisRow, bodies: [u32; 2]) -> Self {
        let bodies = bodies.map(|body| body as usize);
        Self {
            row,
            total: (Vec2::ZERO, 0.0),
            bodies,
            direction: Vec2::ZERO,
            levers: [0.0; 2],
            position: 0.0,
            mass: 0.0,
        }
    }

    pub(super) fn prepare(&mut self, bodies: &mut Bodies) {
        self.measure(bodies);
        self.push(bodies, self.impulse());
    }

    pub(super) fn solve(&mut self, bodies: &mut Bodies, substep: &Substep) {
        if let Some(Spring { hertz, damping_ratio, rest, most_force }) = self.row.spring {
            let (soft, most) =
                (Softness::new(hertz, damping_ratio, substep.h), most_force * substep.h);
            self.drive(bodies, 0, soft.rate * (self.position - rest), &soft, [-most, most]);
        }
        self.hold(bodies, &substep.joint, substep.h);
    }

    pub(super) fn relax(&mut self, bodies: &mut Bodies, h: f32) {
        // What has been applied already moves to the new arms, as the warm start assumes.
        self.push(bodies, -self.impulse());
        self.prepare(bodies);
        self.hold(bodies, &Softness::RIGID, h);
        self.total.0 += self.direction * self.impulse();
        self.total.1 += if matches!(self.row.axis, Axis::Angle(_)) { self.impulse() } else { 0.0 };
    }

    /// The motor goes first, so that the limits have the last word.
    fn hold(&mut self, bodies: &mut Bodies, soft: &Softness, h: f32) {
        let ([speed, force], [low, high]) = (self.row.motor, self.row.limits);
        if force > 0.0 {
            self.drive(bodies, 1, -speed, &Softness::RIGID, [-force * h, force * h]);
        }
        if low == high {
            return self.drive(
                bodies,
                2,
                soft.rate * (self.position - low),
                soft,
                [f32::MIN, f32::MAX],
            );
        }
        for (at, limit, sign, range) in
            [(2, low, 1.0, [0.0, f32::MAX]), (3, high, -1.0, [f32::MIN, 0.0])]
        {
            let error = self.position - limit;
            if limit.is_infinite() {
            } else if error * sign > 0.0 {
                self.drive(bodies, at, error / h, &Softness::RIGID, range);
            } else {
                self.drive(bodies, at, soft.rate * error, soft, range);
            }
        }
    }

    /// Changes one of the impulses, within a range, to bring the speed to `-bias`.
    #[inline]
    fn drive(
        &mut self,
        bodies: &mut Bodies,
        at: usize,
        bias: f32,
        soft: &Softness,
        [low, high]: [f32; 2],
    ) {
        let [a, b] = [bodies.velocities[self.bodies[0]], bodies.velocities[self.bodies[1]]];
        let speed = self.direction.dot(Vec2::new(b[0] - a[0], b[1] - a[1]))
            + (self.levers[1] * b[2] - self.levers[0] * a[2]);
        let old = self.row.impulses[at];
        let new = old - soft.mass_scale * self.mass * (speed + bias) - soft.impulse_scale * old;
        self.row.impulses[at] = scalar::clamp(new, low, high);
        self.push(bodies, self.row.impulses[at] - old);
    }

    #[inline]
    fn impulse(&self) -> f32 {
        self.row.impulses.iter().sum()
    }

    #[inline]
    fn push(&self, bodies: &mut Bodies, impulse: f32) {
        for (side, impulse) in [(0, -impulse), (1, impulse)] {
            let [x, y, spin, inverse_mass] = &mut bodies.velocities[self.bodies[side]];
            *x += *inverse_mass * (self.direction.x * impulse);
            *y += *inverse_mass * (self.direction.y * impulse);
            *spin += bodies.shifts[self.bodies[side]][3] * self.levers[side] * impulse;
        }
    }

    fn measure(&mut self, bodies: &Bodies) {
        let ([a, b], [arm_a, arm_b]) = (self.bodies.map(|body| bodies.shifts[body]), self.row.arms);
        let points = || {
            let (turn, now_b) = (turn_by(a[2]), turn_by(b[2]).apply(arm_b));
            let now_a = turn.apply(arm_a);
            let offset = self.row.offset + Vec2::new(b[0] - a[0], b[1] - a[1]) + (now_b - arm_b)
                - (now_a - arm_a);
            (turn, now_a, now_b, offset)
        };
        (self.direction, self.levers, self.position) = match self.row.axis {
            Axis::Angle(angle) => (Vec2::ZERO, [1.0; 2], angle + (b[2] - a[2])),
            Axis::Line(direction) => {
                let (turn, arm_a, arm_b, offset) = points();
                let way = turn.apply(direction);
                (way, [(arm_a + offset).cross(way), arm_b.cross(way)], way.dot(offset))
            }
            Axis::Distance => {
                let (_, arm_a, arm_b, offset) = points();
                let way = offset.try_normalize().unwrap_or(Vec2::X);
                (way, [arm_a.cross(way), arm_b.cross(way)], way.dot(offset))
            }
        };
        let linear = self.bodies.map(|body| bodies.velocities[body][3]);
        let turning =
            a[3] * self.levers[0] * self.levers[0] + b[3] * self.levers[1] * self.levers[1];
        let inverse = (linear[0] + linear[1]) * self.direction.length_squared() + turning;
        self.mass = if inverse > 0.0 { 1.0 / inverse } else { 0.0 };
    }
}
