//! Joints between one-way colliders. A round mover that is part way through one of them meets the
//! corner of the next from a side that blocks, and must not catch on it.

use crate::math::{Aabb, Vec2};
use crate::world::{Hot, Placed, Query, Solid, Strike};

/// The surface is felt this share of the mover's reach away.
const FEELER: f32 = 1.0 / 16.0;
/// A surface is flat if it is within this share of a feeler of where it would then be, or rounding.
const FLAT: f32 = 0.02;

/// Whether `mover`, as it strikes a one-way `target`, has met a corner that lies on another one-way
/// collider that it is inside.
pub(super) fn is_joint(
    query: Query<'_>,
    mover: &Placed<'_>,
    reach: f32,
    target: &Placed<'_>,
    strike: &Strike,
) -> bool {
    let feeler = FEELER * reach;
    let slack = FLAT * feeler + 2.0 * f32::EPSILON * strike.point.abs().max_element();
    let is_flat = |side: Vec2| {
        let gap = distance(target, strike.point + (strike.normal + side) * feeler);
        gap.is_none_or(|gap| (gap - feeler).abs() <= slack)
    };
    if is_flat(strike.normal.perp()) || is_flat(-strike.normal.perp()) {
        return false;
    }
    let mut found = false;
    query.for_each_in(Aabb::point(strike.point).grown(feeler), |slot, _| {
        let other = query.placed(slot);
        if let Solid::Shape(shape) = other.solid
            && query.world.store.hot[slot as usize].has(Hot::ONE_WAY)
            && distance(&other, strike.point).is_some_and(|gap| gap <= feeler)
        {
            let leaving =
                mover.cast(strike.normal * feeler, &Placed::shape(shape, other.pose), 1.0);
            found |= leaving.is_some_and(|strike| strike.started_inside);
        }
    });
    found
}

/// `None` for a grid, which has no joints to catch on.
fn distance(collider: &Placed<'_>, point: Vec2) -> Option<f32> {
    let Solid::Shape(shape) = collider.solid else { return None };
    Some(shape.closest_point(collider.pose, point)?.distance)
}
