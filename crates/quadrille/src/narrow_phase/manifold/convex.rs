//! The manifold of two convex shapes: separating axes, then clipping.

use super::clip::{Edge, Manifold, Tolerances};
use crate::math::{Point, min};
use crate::shape::Hull;

/// The edge of `hull` that `other` is farthest beyond, and by how much.
#[inline(always)]
fn widest_gap(hull: &Hull, other: &Hull) -> (f64, usize) {
    let mut widest = (f64::NEG_INFINITY, 0);
    for edge in 0..if hull.is_round() { 0 } else { hull.len } {
        let normal = hull.normal(edge);
        let gap = other.min_along(normal) - normal.dot(hull.point(edge));
        widest = core::hint::select_unpredictable(gap > widest.0, (gap, edge), widest);
    }
    widest
}

#[inline]
pub(super) fn edge_of(hull: &Hull, edge: usize) -> Edge {
    Edge { ends: hull.edge(edge), radius: hull.radius }
}

/// Without a manifold, gives a distance that they are at least apart, which may be 0.
#[inline]
pub(super) fn collide(a: &Hull, b: &Hull, tolerances: &Tolerances) -> Result<Manifold, f64> {
    let (radii, margin) = (a.radius + b.radius, tolerances.margin);
    let within_margin =
        |it: Manifold| if it.separation() <= margin { Ok(it) } else { Err(it.separation()) };
    if a.is_round() && b.is_round() {
        return within_margin(Manifold::between_corners(Point::Y, edge_of(a, 0), edge_of(b, 0)));
    }
    let of_a = widest_gap(a, b);
    if of_a.0 - radii > margin {
        return Err(of_a.0 - radii);
    }
    let of_b = widest_gap(b, a);
    if of_b.0 - radii > margin {
        return Err(of_b.0 - radii);
    }
    let flips = of_b.0 > of_a.0 + tolerances.bias();
    let ((gap, edge), own, other) = if flips { (of_b, b, a) } else { (of_a, a, b) };
    let normal = own.normal(edge);
    let edges = [edge_of(own, edge), edge_of(other, other.edge_facing(-normal))];
    let manifold = Manifold::of_edges(normal, edges, gap, tolerances).ok_or(0.0)?;
    if radii == 0.0 && only_graze(own, other, &manifold, tolerances.slop) {
        return Err(0.0);
    }
    within_margin(if flips { manifold.flipped() } else { manifold }).map_err(|_| gap - radii)
}

/// Whether the least step sideways would take them past each other.
#[inline]
fn only_graze(a: &Hull, b: &Hull, manifold: &Manifold, slop: f64) -> bool {
    let (side, [first, second]) = (manifold.normal.perp(), manifold.points);
    side.dot(second[0] - first[0]) < slop && {
        let [[a_high, a_low], [b_high, b_low]] =
            [a, b].map(|it| [it.extent(side), it.extent(-side)]);
        // The end of a thin rod is narrower than the slop, and must still bear on things.
        let width = min(a_high + a_low, b_high + b_low);
        min(a_high + b_low, b_high + a_low) < min(slop, 0.5 * width)
    }
}
