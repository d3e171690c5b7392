//! Makes the solver's rows from remembered manifolds, eight at a time.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::cache::CachedManifold;
use super::drift::Drift;
use super::node::Node;
use super::tick::Tick;
use crate::dynamics::solver::{ContactRow, Lanes, RowPoint, greater, lesser};
use crate::index::simd::{LANES, Planar, columns, rows};
use crate::math::Vec2;

/// What a row is made from.
#[derive(Clone, Copy)]
pub(super) struct Inputs<'a> {
    pub manifold: &'a CachedManifold,
    pub drift: &'a Drift,
    pub nodes: [&'a Node; 2],
}

/// What sets some of eight rows apart. Each mask has a bit for a lane.
pub(super) struct Remarks {
    /// How fast each point is closing.
    pub speeds: [Lanes; 2],
    /// Fast enough for an impact, if the bodies do meet.
    pub approaching: u64,
    /// Deeper than a body at rest would be.
    pub pressed: u64,
    pub conveying: u64,
}

#[inline(always)]
pub(super) fn make_rows<S: Simd>(
    simd: S,
    tick: &Tick,
    inputs: &[Inputs; LANES],
    out: &mut [ContactRow; LANES],
) -> Remarks {
    macro_rules! gather {
        (|$it:pat_param| $quad:expr) => {
            columns(
                simd,
                #[inline(always)]
                |lane| {
                    let $it = inputs[lane];
                    $quad
                },
            )
        };
    }
    let [x, y, cos, sin] = gather!(|it| it.drift.motion);
    let (shift, turn) = (Planar(x, y), Planar(cos, sin));
    let [x, y, cos, sin] = gather!(|it| it.drift.base);
    let (origin, axes) = (Planar(x, y), Planar(cos, sin));
    let [x, y, radius_a, radius_b] = gather!(|Inputs { manifold: it, .. }| {
        [it.normal.x, it.normal.y, it.radii[0], it.radii[1]]
    });
    let [friction, surface_speed, has_two, turns] = gather!(|Inputs { manifold: it, .. }| {
        [it.friction, it.surface_speed, it.has_two_points.into(), it.turns_with_second.into()]
    });
    let impulses = gather!(|Inputs { manifold: it, .. }| {
        [it.impulses[0], it.impulses[1], it.impulses[2], it.total]
    });
    let a =
        gather!(|Inputs { nodes: [it, _], .. }| [it.velocity.x, it.velocity.y, it.spin, it.size]);
    let b =
        gather!(|Inputs { nodes: [_, it], .. }| [it.velocity.x, it.velocity.y, it.spin, it.size]);

    let normal = Planar::select(turns.simd_gt(0.0), Planar(x, y).turned(turn), Planar(x, y));
    let (in_world, size) = (normal.turned(axes), lesser(a[3], b[3]));
    let closing = in_world.dot(Planar(a[0] - b[0], a[1] - b[1]));
    let (mut points, mut friction_arms, mut speeds) = ([a; 2], [[x; 2]; 2], [x; 2]);
    for at in 0..2 {
        let [ax, ay, bx, by] = gather!(|it| {
            let [a, b] = it.manifold.points[at];
            [a.x, a.y, b.x, b.y]
        });
        let (arm_a, arm_b) = (origin + Planar(ax, ay), Planar(bx, by).turned(turn));
        let separation = normal.dot(shift + arm_b - Planar(ax, ay)) - (radius_a + radius_b);
        let arms = [arm_a.cross(normal), arm_b.cross(normal)];
        points[at] = [arms[0], arms[1], separation, impulses[at] * tick.warm_start];
        friction_arms[at] = [normal.dot(arm_a) + radius_a, normal.dot(arm_b) - radius_b];
        speeds[at] = closing + arms[0] * a[2] - arms[1] * b[2];
    }
    let zero = f32x8::splat(simd, 0.0);
    points[1][2] = has_two.simd_gt(0.0).select(points[1][2], zero + ContactRow::ABSENT);
    // Friction acts along the line of the points, so one row serves both.
    let (is_deeper, [first, second]) = (points[1][2].simd_lt(points[0][2]), friction_arms);
    let arms = [is_deeper.select(second[0], first[0]), is_deeper.select(second[1], first[1])];

    let heads = rows(simd, [in_world.0, in_world.1, arms[0], arms[1]]);
    let (first, second) = (rows(simd, points[0]), rows(simd, points[1]));
    let tails =
        rows(simd, [friction, impulses[2] * tick.warm_start, surface_speed, tick.push_speed(size)]);
    for (lane, row) in out.iter_mut().enumerate() {
        let point =
            |[a, b, separation, impulse]: [f32; 4]| RowPoint { arms: [a, b], separation, impulse };
        let ([x, y, a, b], [friction, friction_impulse, surface_speed, push_speed]) =
            (heads[lane], tails[lane]);
        *row = ContactRow {
            normal: Vec2::new(x, y),
            friction_arms: [a, b],
            points: [point(first[lane]), point(second[lane])],
            friction,
            friction_impulse,
            surface_speed,
            push_speed,
        };
    }

    // Bodies that are pressed together already tremble a little, even with no gravity.
    let slop = tick.slop(size);
    let least = impulses[3].simd_gt(0.0).select(slop, zero) + 2.0 * tick.fall_speed;
    Remarks {
        speeds: [speeds[0].to_array(), speeds[1].to_array()],
        approaching: greater(speeds[0], speeds[1]).simd_gt(least).to_bitmask(),
        pressed: lesser(points[0][2], points[1][2]).simd_lt(slop * -2.0).to_bitmask(),
        conveying: surface_speed.abs().simd_gt(0.0).to_bitmask(),
    }
}
