//! The closest points of two convex shapes, which when they overlap are one point that both hold.

use super::cast::{Path, cast};
use super::hull::Hull;
use super::separation::Separation;
use crate::math::{Point, max, min};

/// [`Separation::between`], with its point in both shapes if they overlap. The point midway
/// between the surfaces, which suits a contact, may be in neither.
pub(crate) fn closest(a: &Hull, b: &Hull) -> Separation {
    let found = Separation::between(a, b);
    if found.distance >= 0.0 {
        return found;
    }
    let core_gap = found.distance + a.radius + b.radius;
    let shared = if core_gap >= -a.noise(b) {
        let [low, high] = [max(core_gap - b.radius, 0.0), min(a.radius, core_gap)];
        Some(found.cores[0] + found.normal * (0.5 * (low + high)))
    } else if a.core_holds(found.middle()) && b.core_holds(found.middle()) {
        Some(found.middle())
    } else {
        in_both(&a.core(), &b.core())
    };
    shared.map_or(found, |point| found.meeting_at(point))
}

/// A point of two cores that overlap. Pushed apart along the line of their centres, they last
/// touch at a point of each. Those two are in the opposite order to the centres along that line,
/// so some blend of the two pairs coincides.
fn in_both(a: &Hull, b: &Hull) -> Option<Point> {
    let offset = a.centre - b.centre;
    let Some(direction) = offset.unit().filter(|_| !a.is_round()) else { return Some(a.centre) };
    let far = 2.0 * (a.reach + b.reach);
    let path = Path::new(direction * (-2.0 * far), 0.0, true);
    let touch = cast(&a.moved(direction * far), b, &path)?;
    let push = max(far * (1.0 - 2.0 * touch.time), 0.0);
    Some(touch.point + (b.centre - touch.point) * (push / (push + offset.length())))
}
