//! Seams between one-way colliders. A round mover that is part way through one of them meets the
//! corner of the next from a side that blocks, and must not catch on it.

use crate::colliders::Hot;
use crate::math::{Aabb, Vec2};
use crate::narrow_phase::{Placed, Solid};
use crate::query::Query;
use crate::shape::RawHit;

/// The surface is probed this share of the mover's reach away.
const PROBE: f32 = 1.0 / 16.0;
/// A surface is flat if it is within this share of a probe of where it would then be, or rounding.
const FLAT: f32 = 0.02;

/// Whether `mover`, as it hits a one-way `target`, has met a corner that lies on another one-way
/// collider that it is inside.
pub(super) fn is_seam(
    query: Query<'_>,
    mover: &Placed<'_>,
    reach: f32,
    target: &Placed<'_>,
    hit: &RawHit,
) -> bool {
    let probe = PROBE * reach;
    let slack = FLAT * probe + 2.0 * f32::EPSILON * hit.point.abs().max_element();
    let is_flat = |side: Vec2| {
        let gap = distance(target, hit.point + (hit.normal + side) * probe);
        gap.is_none_or(|gap| (gap - probe).abs() <= slack)
    };
    if is_flat(hit.normal.perp()) || is_flat(-hit.normal.perp()) {
        return false;
    }
    let mut found = false;
    query.for_each_in(Aabb::point(hit.point).grown(probe), |slot, _| {
        let other = query.placed(slot);
        if let Solid::Shape(shape) = other.solid
            && query.colliders.hot[slot as usize].has(Hot::ONE_WAY)
            && distance(&other, hit.point).is_some_and(|gap| gap <= probe)
        {
            let leaving = mover.cast(hit.normal * probe, &Placed::shape(shape, other.pose), 1.0);
            found |= leaving.is_some_and(|hit| hit.started_inside);
        }
    });
    found
}

/// `None` for a grid, which has no seams to catch on.
fn distance(collider: &Placed<'_>, point: Vec2) -> Option<f32> {
    let Solid::Shape(shape) = collider.solid else { return None };
    Some(shape.closest_point(collider.pose, point)?.distance)
}
