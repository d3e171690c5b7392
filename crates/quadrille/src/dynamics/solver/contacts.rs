//! Eight contacts at a time, each of two points and one row of friction.
//!
//! Normals and lever arms stay fixed through a step, and separations follow the bodies to first
//! order. A point that is still apart may close its gap and no more: a speculative contact. The two
//! points are solved together and exactly, so a box that lands flat is not set rocking.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::bodies::{Bodies, Ends, Lanes, Wide, greater, lesser, load, reciprocal, sane_rows};
use super::softness::Softness;
use crate::index::simd::{LANES, columns};
use crate::math::Vec2;

/// A point counts as touching within the distance that its push speed covers in this time.
const TOUCHING: f32 = 1.0 / 2048.0;

/// Two points that are almost one are solved as if they were coupled no more than this.
const MOST_COUPLING: f32 = 0.999;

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

    /// Moves the arms on one side to where they will be once the second body has come `shift`
    /// nearer, across a `gap`. An impact keeps angular momentum only if both its arms end at one
    /// place.
    pub(crate) fn slide(&mut self, side: usize, shift: Vec2, gap: f32) {
        let sign = if side == 0 { 1.0 } else { -1.0 };
        for point in &mut self.points {
            point.arms[side] += sign * shift.cross(self.normal);
        }
        self.friction_arms[side] += sign * (gap + shift.dot(self.normal));
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Point {
    arms: [Lanes; 2],
    mass: Lanes,
    /// The impulse here that undoes what a unit of impulse at the other point does here.
    coupling: Lanes,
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
    /// The mass at the second point while the first is held.
    pivoted_mass: Lanes,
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

    /// How much faster one row opens for a unit of impulse along another of the same direction.
    #[inline(always)]
    fn response(&self, own: [f32x8<S>; 2], other: [f32x8<S>; 2]) -> f32x8<S> {
        let [a, b] = self.inverse_inertias;
        (self.a.inverse + self.b.inverse) + (a * own[0] * other[0] + b * own[1] * other[1])
    }

    /// Applies an impulse along a direction, with its moment about each centre.
    #[inline(always)]
    fn push(&mut self, [x, y]: [f32x8<S>; 2], impulse: f32x8<S>, moments: [f32x8<S>; 2]) {
        let (x, y) = (x * impulse, y * impulse);
        self.a.x -= self.a.inverse * x;
        self.a.y -= self.a.inverse * y;
        self.a.angle -= self.inverse_inertias[0] * moments[0];
        self.b.x += self.b.inverse * x;
        self.b.y += self.b.inverse * y;
        self.b.angle += self.inverse_inertias[1] * moments[1];
    }

    #[inline(always)]
    fn push_points(
        &mut self,
        normal: [f32x8<S>; 2],
        [first, second]: [[f32x8<S>; 2]; 2],
        [one, two]: [f32x8<S>; 2],
    ) {
        let moments = [first[0] * one + second[0] * two, first[1] * one + second[1] * two];
        self.push(normal, one + two, moments);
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
        for (own, numbers) in self.inverse_inertias.iter_mut().zip(ends) {
            *own = Wide::gather(simd, bodies.shifts, numbers).inverse.to_array();
        }
        let mut pair = Pair::gather(simd, bodies, ends, &self.inverse_inertias);
        let (mut arms, mut impulses) = ([[x; 2]; 2], [x; 2]);
        for (at, point) in self.points.iter_mut().enumerate() {
            let [a, b, separation, impulse] = columns(
                simd,
                #[inline(always)]
                |lane| {
                    let RowPoint { arms: [a, b], separation, impulse } = rows[lane].points[at];
                    [a, b, separation, impulse]
                },
            );
            (arms[at], impulses[at]) = ([a, b], impulse);
            point.arms = [a.to_array(), b.to_array()];
            point.mass = reciprocal(simd, pair.response([a, b], [a, b])).to_array();
            point.impulse = impulse.to_array();
            (point.separation, point.first_separation) =
                (separation.to_array(), separation.to_array());
        }
        let cross = pair.response(arms[0], arms[1]);
        let masses = [load(simd, &self.points[0].mass), load(simd, &self.points[1].mass)];
        let is_singular = ((cross * masses[0]) * (cross * masses[1])).simd_gt(MOST_COUPLING);
        let cross = is_singular.select(cross * MOST_COUPLING, cross);
        let couplings = [cross * masses[0], cross * masses[1]];
        [self.points[0].coupling, self.points[1].coupling] =
            [couplings[0].to_array(), couplings[1].to_array()];
        self.pivoted_mass = (masses[1] / (-(couplings[0] * couplings[1]) + 1.0)).to_array();
        pair.push_points([x, y], arms, impulses);
        pair.push([-y, x], friction_impulse, [arm_a * friction_impulse, arm_b * friction_impulse]);
        (self.normal, self.push_speed) = ([x.to_array(), y.to_array()], push_speed.to_array());
        self.friction_arms = [arm_a.to_array(), arm_b.to_array()];
        self.friction_mass =
            reciprocal(simd, pair.response([arm_a, arm_b], [arm_a, arm_b])).to_array();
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
        let (arms, mut speeds, mut scales) = (self.arms(simd), [zero; 2], [zero; 2]);
        for at in 0..2 {
            let separation = load(simd, &self.points[at].separation);
            let is_apart = separation.simd_gt(zero);
            let push = greater(separation * soft.rate, -load(simd, &self.push_speed));
            speeds[at] = along(&pair.a, &pair.b, normal, arms[at])
                + is_apart.select(separation * per_h, push);
            scales[at] = is_apart.select(zero + 1.0, zero + soft.mass_scale);
        }
        let [first, second] = self.stopping_impulses(simd, speeds);
        let more = self.replace_impulses(simd, [first * scales[0], second * scales[1]]);
        pair.push_points(normal, arms, more);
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
        let (arms, touching) = (self.arms(simd), load(simd, &self.push_speed) * TOUCHING);
        let mut speeds = [zero; 2];
        for (at, point) in self.points.iter_mut().enumerate() {
            let separation = load(simd, &point.first_separation)
                + along(&shifts[0], &shifts[1], normal, arms[at]);
            point.separation = separation.to_array();
            // Slowing a point before it lands would split one impact between two steps.
            let gap = separation.simd_gt(touching).select(zero + ContactRow::ABSENT, separation);
            speeds[at] = along(&pair.a, &pair.b, normal, arms[at]) + greater(gap, zero) * per_h;
        }
        let impulses = self.stopping_impulses(simd, speeds);
        pair.push_points(normal, arms, self.replace_impulses(simd, impulses));
        let sum = impulses[0] + impulses[1];
        self.total = (load(simd, &self.total) + sum).to_array();

        let (tangent, arms) = ([-normal[1], normal[0]], load_two(simd, &self.friction_arms));
        let (old, most) = (load(simd, &self.friction_impulse), load(simd, &self.friction) * sum);
        let slip = along(&pair.a, &pair.b, tangent, arms) - load(simd, &self.surface_speed);
        let new = greater(lesser(old - load(simd, &self.friction_mass) * slip, most), -most);
        self.friction_impulse = new.to_array();
        pair.push(tangent, new - old, [arms[0] * (new - old), arms[1] * (new - old)]);
        pair.scatter(simd, bodies, ends);
    }

    #[inline(always)]
    fn arms<S: Simd>(&self, simd: S) -> [[f32x8<S>; 2]; 2] {
        [load_two(simd, &self.points[0].arms), load_two(simd, &self.points[1].arms)]
    }

    /// The least impulses that leave neither speed negative: a linear complementarity problem of
    /// two rows. The second is guessed as if both bore. That is right whenever the first does
    /// bear, and otherwise the first still comes out as zero, so one round after it is exact.
    #[inline(always)]
    fn stopping_impulses<S: Simd>(&self, simd: S, speeds: [f32x8<S>; 2]) -> [f32x8<S>; 2] {
        let ([first, second], zero) = (&self.points, f32x8::splat(simd, 0.0));
        let old = [load(simd, &first.impulse), load(simd, &second.impulse)];
        let coupling = load(simd, &first.coupling);
        let guess = load(simd, &self.pivoted_mass) * (coupling * speeds[0] - speeds[1]);
        let alone = old[0] - load(simd, &first.mass) * speeds[0];
        let one = greater(alone - coupling * greater(guess, -old[1]), zero);
        let alone = old[1] - load(simd, &second.mass) * speeds[1];
        [one, greater(alone - load(simd, &second.coupling) * (one - old[0]), zero)]
    }

    /// Returns how much each has grown.
    #[inline(always)]
    fn replace_impulses<S: Simd>(&mut self, simd: S, new: [f32x8<S>; 2]) -> [f32x8<S>; 2] {
        let old = [load(simd, &self.points[0].impulse), load(simd, &self.points[1].impulse)];
        [self.points[0].impulse, self.points[1].impulse] = [new[0].to_array(), new[1].to_array()];
        [new[0] - old[0], new[1] - old[1]]
    }

    #[inline(always)]
    pub(super) fn impulses<S: Simd>(&self, simd: S) -> [[f32; 4]; LANES] {
        let [first, second] = &self.points;
        sane_rows(simd, [&first.impulse, &second.impulse, &self.friction_impulse, &self.total])
    }
}
