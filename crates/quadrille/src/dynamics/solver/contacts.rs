//! Eight contacts at a time, each of two points and one row of friction.
//!
//! Normals and lever arms stay fixed through a step, and separations follow the bodies to first
//! order. A point that is still apart may close its gap and no more: a speculative contact.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::bodies::{Bodies, Ends, Lanes, Wide, greater, lesser, load, reciprocal};
use super::softness::Softness;
use crate::index::simd::{LANES, columns};
use crate::math::Vec2;

/// A point counts as touching within the distance that its push speed covers in this time.
const TOUCHING: f32 = 1.0 / 2048.0;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RowPoint {
    /// How fast each body's spin moves the point along the normal.
    pub arms: [f32; 2],
    pub separation: f32,
    pub impulse: f32,
}

/// One manifold, in the world's axes.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct ContactRow {
    pub normal: Vec2,
    pub friction_arms: [f32; 2],
    pub points: [RowPoint; 2],
    pub friction: f32,
    pub friction_impulse: f32,
    pub surface_speed: f32,
    /// The fastest that an overlap is pushed apart.
    pub push_speed: f32,
}

impl ContactRow {
    /// The separation of a point that isn't there, which no step can close.
    pub(crate) const ABSENT: f32 = 1e20;
}

#[derive(Clone, Copy, Debug, Default)]
struct Point {
    arms: [Lanes; 2],
    mass: Lanes,
    impulse: Lanes,
    separation: Lanes,
    first_separation: Lanes,
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Contacts {
    normal: [Lanes; 2],
    inverse_inertias: [Lanes; 2],
    points: [Point; 2],
    push_speed: Lanes,
    friction_arms: [Lanes; 2],
    friction_mass: Lanes,
    friction: Lanes,
    friction_impulse: Lanes,
    surface_speed: Lanes,
    total: Lanes,
}

/// The velocities of both ends, and what an impulse does to them.
struct Pair<S: Simd> {
    a: Wide<S>,
    b: Wide<S>,
    inverse_inertias: [f32x8<S>; 2],
}

impl<S: Simd> Pair<S> {
    #[inline(always)]
    fn gather(simd: S, bodies: &Bodies, ends: &Ends, inverse_inertias: &[Lanes; 2]) -> Self {
        Self {
            a: Wide::gather(simd, bodies.velocities, &ends[0]),
            b: Wide::gather(simd, bodies.velocities, &ends[1]),
            inverse_inertias: load_two(simd, inverse_inertias),
        }
    }

    #[inline(always)]
    fn scatter(self, simd: S, bodies: &mut Bodies, ends: &Ends) {
        self.a.scatter(simd, bodies.velocities, &ends[0]);
        self.b.scatter(simd, bodies.velocities, &ends[1]);
    }

    #[inline(always)]
    fn mass(&self, simd: S, [a, b]: [f32x8<S>; 2]) -> Lanes {
        let turning = self.inverse_inertias[0] * a * a + self.inverse_inertias[1] * b * b;
        reciprocal(simd, self.a.inverse + self.b.inverse + turning).to_array()
    }

    #[inline(always)]
    fn push(&mut self, [x, y]: [f32x8<S>; 2], arms: [f32x8<S>; 2], impulse: f32x8<S>) {
        let (x, y) = (x * impulse, y * impulse);
        self.a.x -= self.a.inverse * x;
        self.a.y -= self.a.inverse * y;
        self.a.angle -= self.inverse_inertias[0] * arms[0] * impulse;
        self.b.x += self.b.inverse * x;
        self.b.y += self.b.inverse * y;
        self.b.angle += self.inverse_inertias[1] * arms[1] * impulse;
    }
}

/// How fast, or how far, the second ends go from the first along a direction.
#[inline(always)]
fn along<S: Simd>(
    a: &Wide<S>,
    b: &Wide<S>,
    [x, y]: [f32x8<S>; 2],
    arms: [f32x8<S>; 2],
) -> f32x8<S> {
    ((b.x - a.x) * x + (b.y - a.y) * y) + (b.angle * arms[1] - a.angle * arms[0])
}

#[inline(always)]
fn load_two<S: Simd>(simd: S, lanes: &[Lanes; 2]) -> [f32x8<S>; 2] {
    [load(simd, &lanes[0]), load(simd, &lanes[1])]
}

impl Contacts {
    /// Takes in eight rows, and applies the impulses that they start with.
    #[inline(always)]
    pub(super) fn prepare<S: Simd>(
        &mut self,
        simd: S,
        bodies: &mut Bodies,
        ends: &Ends,
        rows: [&ContactRow; LANES],
    ) {
        let [x, y, arm_a, arm_b] = columns(
            simd,
            #[inline(always)]
            |lane| {
                let ContactRow { normal, friction_arms: [a, b], .. } = *rows[lane];
                [normal.x, normal.y, a, b]
            },
        );
        let [friction, friction_impulse, surface_speed, push_speed] = columns(
            simd,
            #[inline(always)]
            |lane| {
                let row = rows[lane];
                [row.friction, row.friction_impulse, row.surface_speed, row.push_speed]
            },
        );
        for side in 0..2 {
            self.inverse_inertias[side] =
                Wide::gather(simd, bodies.shifts, &ends[side]).inverse.to_array();
        }
        let mut pair = Pair::gather(simd, bodies, ends, &self.inverse_inertias);
        for (at, point) in self.points.iter_mut().enumerate() {
            let [a, b, separation, impulse] = columns(
                simd,
                #[inline(always)]
                |lane| {
                    let RowPoint { arms: [a, b], separation, impulse } = rows[lane].points[at];
                    [a, b, separation, impulse]
                },
            );
            *point = Point {
                arms: [a.to_array(), b.to_array()],
                mass: pair.mass(simd, [a, b]),
                impulse: impulse.to_array(),
                separation: separation.to_array(),
                first_separation: separation.to_array(),
            };
            pair.push([x, y], [a, b], impulse);
        }
        pair.push([-y, x], [arm_a, arm_b], friction_impulse);
        (self.normal, self.push_speed) = ([x.to_array(), y.to_array()], push_speed.to_array());
        self.friction_arms = [arm_a.to_array(), arm_b.to_array()];
        self.friction_mass = pair.mass(simd, [arm_a, arm_b]);
        (self.friction, self.friction_impulse) = (friction.to_array(), friction_impulse.to_array());
        (self.surface_speed, self.total) = (surface_speed.to_array(), [0.0; LANES]);
        pair.scatter(simd, bodies, ends);
    }

    /// Stops each point from closing more than its gap, and pushes it softly out of any overlap.
    #[inline(always)]
    pub(super) fn solve<S: Simd>(
        &mut self,
        simd: S,
        bodies: &mut Bodies,
        ends: &Ends,
        soft: &Softness,
        per_h: f32,
    ) {
        let mut pair = Pair::gather(simd, bodies, ends, &self.inverse_inertias);
        let (normal, zero) = (load_two(simd, &self.normal), f32x8::splat(simd, 0.0));
        for point in &mut self.points {
            let (arms, separation) = (load_two(simd, &point.arms), load(simd, &point.separation));
            let (mass, old) = (load(simd, &point.mass), load(simd, &point.impulse));
            let is_apart = separation.simd_gt(zero);
            let push = greater(separation * soft.rate, -load(simd, &self.push_speed));
            let bias = is_apart.select(separation * per_h, push);
            let mass = is_apart.select(mass, mass * soft.mass_scale);
            let kept = is_apart.select(old, old - old * soft.impulse_scale);
            let new = greater(kept - mass * (along(&pair.a, &pair.b, normal, arms) + bias), zero);
            point.impulse = new.to_array();
            pair.push(normal, arms, new - old);
        }
        pair.scatter(simd, bodies, ends);
    }

    /// Measures the separations again, stops the points that touch, and applies friction.
    #[inline(always)]
    pub(super) fn relax<S: Simd>(&mut self, simd: S, bodies: &mut Bodies, ends: &Ends, per_h: f32) {
        let shifts = [
            Wide::gather(simd, bodies.shifts, &ends[0]),
            Wide::gather(simd, bodies.shifts, &ends[1]),
        ];
        let mut pair = Pair::gather(simd, bodies, ends, &self.inverse_inertias);
        let (normal, zero) = (load_two(simd, &self.normal), f32x8::splat(simd, 0.0));
        let (touching, mut sum) = (load(simd, &self.push_speed) * TOUCHING, zero);
        for point in &mut self.points {
            let (arms, old) = (load_two(simd, &point.arms), load(simd, &point.impulse));
            let separation =
                load(simd, &point.first_separation) + along(&shifts[0], &shifts[1], normal, arms);
            let speed = along(&pair.a, &pair.b, normal, arms) + greater(separation, zero) * per_h;
            // Slowing a point before it lands would split one impact between two steps.
            let new = separation
                .simd_gt(touching)
                .select(zero, greater(old - load(simd, &point.mass) * speed, zero));
            (point.separation, point.impulse) = (separation.to_array(), new.to_array());
            pair.push(normal, arms, new - old);
            sum += new;
        }
        self.total = (load(simd, &self.total) + sum).to_array();

        let (tangent, arms) = ([-normal[1], normal[0]], load_two(simd, &self.friction_arms));
        let (old, most) = (load(simd, &self.friction_impulse), load(simd, &self.friction) * sum);
        let slip = along(&pair.a, &pair.b, tangent, arms) - load(simd, &self.surface_speed);
        let new = greater(lesser(old - load(simd, &self.friction_mass) * slip, most), -most);
        self.friction_impulse = new.to_array();
        pair.push(tangent, arms, new - old);
        pair.scatter(simd, bodies, ends);
    }

    /// A lane's last impulses, at each point and of friction, and its total along the normal.
    #[inline]
    pub(super) fn impulses(&self, lane: usize) -> ([f32; 3], f32) {
        (
            [
                self.points[0].impulse[lane],
                self.points[1].impulse[lane],
                self.friction_impulse[lane],
            ],
            self.total[lane],
        )
    }
}
