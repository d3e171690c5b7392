//! The manifold of a one-sided face with a convex shape, or with another face.
//!
//! A face admits only the normals of its cone, so a flat or concave joint gives none of its own.
//! Two faces share each convex corner, and a normal there belongs to the one that it is nearer to.

use super::clip::{Edge, Manifold, Reference, Tolerances};
use super::convex::edge_of;
use crate::math::scalar::sqrt64;
use crate::math::{Point, max, min};
use crate::shape::{Cone, Face, Hull};

/// A corner that turns by more than the angle with this cosine can be grazed. At a gentler one,
/// whatever rests on one face is within the slop of the next one's line too.
const SHARP: f64 = 0.5;
/// One that turns by more than this is sharper than a right angle.
const SPIKE: f64 = -0.1;
/// At a flat or concave end, a face is incident only to one that it faces by this cosine. Beyond
/// that, the next face is the nearer.
const FACING: f64 = 0.7;
/// An edge that looks the same way as a face, by this cosine, is the far side of its hull.
const BEHIND: f64 = 0.9;

#[inline]
fn edge(face: &Face) -> Edge {
    Edge { ends: [face.from, face.to], radius: face.radius }
}

/// Whether a normal is this face's to give, and not its neighbour's.
#[inline]
fn owns(cone: &Cone, direction: Point) -> bool {
    let limit = cone.limit_towards(direction);
    direction.dot(cone.normal) >= if limit == cone.normal { FACING } else { direction.dot(limit) }
}

/// No direction that a face [`owns`] is farther from its normal than the angle with this cosine.
#[inline]
pub(super) fn widest_owned(cone: &Cone) -> f64 {
    let turn = min(cone.before.dot(cone.normal), cone.after.dot(cone.normal));
    if turn >= 0.0 { FACING } else { min(FACING, sqrt64(max(0.5 + 0.5 * turn, 0.0))) }
}

/// The face is `a`. `bias` is how much better the hull's edge must be to become the reference, and
/// `thickness` is that of the solid behind the face.
#[inline]
pub(super) fn with_hull(
    face: &Face,
    hull: &Hull,
    [bias, thickness]: [f64; 2],
    tolerances: &Tolerances,
) -> Option<Manifold> {
    let (cone, radii) = (&face.cone, face.radius + hull.radius);
    let face_gap = hull.min_along(cone.normal) - cone.normal.dot(face.from);
    if face_gap - radii > tolerances.margin {
        return None;
    }
    let mut neighbour_gap = f64::NEG_INFINITY;
    for (limit, corner) in [(cone.before, face.from), (cone.after, face.to)] {
        if limit != cone.normal {
            let gap = hull.min_along(limit) - limit.dot(corner);
            if radii == 0.0 && gap > -tolerances.slop && limit.dot(cone.normal) < SHARP {
                return None;
            }
            neighbour_gap = max(neighbour_gap, gap);
        }
    }
    let (mut hull_gap, mut admitted) = (f64::NEG_INFINITY, (f64::NEG_INFINITY, 0));
    for edge in 0..if hull.is_round() { 0 } else { hull.len } {
        let (normal, point) = (hull.normal(edge), hull.point(edge));
        let gap = min(normal.dot(face.from - point), normal.dot(face.to - point));
        // A hull so thin that it is all behind the face is still in the solid.
        let solid = if normal.dot(cone.normal) > BEHIND { 0.5 * thickness } else { 0.0 };
        hull_gap = max(hull_gap, gap - solid);
        if gap > admitted.0 && cone.holds(-normal) {
            admitted = (gap, edge);
        }
    }
    let manifold = if admitted.0 > max(face_gap, neighbour_gap) + bias {
        let normal = Some(hull.normal(admitted.1)).filter(|&normal| owns(cone, -normal))?;
        let edges = [edge_of(hull, admitted.1), edge(face)];
        Manifold::of_edges(normal, edges, admitted.0, tolerances)?.flipped()
    } else if face_gap >= neighbour_gap {
        let edges = [edge(face), edge_of(hull, hull.edge_facing(-cone.normal))];
        Manifold::of_edges(cone.normal, edges, face_gap, tolerances)?
    } else {
        return None;
    };
    let separation = manifold.separation();
    // Otherwise the far side of a thin wall would pull things through it.
    let is_in_front = separation > -0.5 * thickness
        || manifold.normal.dot(hull.centre - manifold.points[0][0]) >= 0.0;
    let is_real = separation >= 0.0 || hull_gap - radii <= tolerances.bias();
    let is_admitted = manifold.reference != Reference::Corners || cone.holds(manifold.normal);
    (separation <= tolerances.margin && is_in_front && is_real && is_admitted).then_some(manifold)
}

/// Faces that are more than `most_depth` past each other are back to back, and not in contact.
#[inline]
pub(super) fn with_face(
    a: &Face,
    b: &Face,
    most_depth: f64,
    tolerances: &Tolerances,
) -> Option<Manifold> {
    let gap = |own: &Face, other: &Face| min(own.height_of(other.from), own.height_of(other.to));
    let (of_a, of_b, radii) = (gap(a, b), gap(b, a), a.radius + b.radius);
    // Past an end that is no corner the surface goes on, so a steep face is not clear of it there.
    let runs_into = |own: &Face, other: &Face| {
        other.cone.limit_towards(-own.cone.normal) == other.cone.normal
            && !owns(&other.cone, -own.cone.normal)
    };
    let flips = if of_b > of_a + tolerances.bias() { !runs_into(b, a) } else { runs_into(a, b) };
    let (gap, own, other) = if flips { (of_b, b, a) } else { (of_a, a, b) };
    let normal = own.cone.normal;
    if gap - radii > tolerances.margin || !owns(&other.cone, -normal) {
        return None;
    }
    let manifold = Manifold::of_edges(normal, [edge(own), edge(other)], gap, tolerances)?;
    let separation = manifold.separation();
    let is_real = if manifold.reference == Reference::Corners {
        own.cone.holds(manifold.normal) && other.cone.holds(-manifold.normal)
    } else {
        let ends = [
            ([own.cone.after, other.cone.after], other.to - own.to, 1.0),
            ([own.cone.before, other.cone.before], other.from - own.from, -1.0),
        ];
        let slips = |(limits, offset, side): ([Point; 2], Point, f64)| {
            let turns = [limits[0].dot(normal), limits[1].dot(other.cone.normal)];
            // The sides of two spikes are in line with each other, and may not be grazed past.
            let grazes = max(turns[0], turns[1]) < SHARP
                && max(turns[0], turns[1]) > SPIKE
                && -side * normal.cross(offset) < tolerances.slop;
            let are_corners = limits[0] != normal && limits[1] != other.cone.normal;
            grazes
                || (are_corners && separation < 0.0 && parts_behind([own, other], limits, offset))
        };
        radii > 0.0 || !ends.into_iter().any(slips)
    };
    let is_near = separation <= tolerances.margin && separation >= -most_depth;
    (is_real && is_near).then(|| if flips { manifold.flipped() } else { manifold })
}

/// Whether two corners that overlap part sooner across their other sides, whose normals are `behind`.
/// Just one side must bear: both would hold them crossed. `offset` is from the first to the second.
#[inline]
fn parts_behind([a, b]: [&Face; 2], behind: [Point; 2], offset: Point) -> bool {
    let gap = |normal: Point, other: &Face, offset: Point| {
        if other.cone.holds(-normal) { normal.dot(offset) } else { f64::NEG_INFINITY }
    };
    let widest = |[of_a, of_b]: [Point; 2]| max(gap(of_a, b, offset), gap(of_b, a, -offset));
    let [here, there] = [widest([a.cone.normal, b.cone.normal]), widest(behind)];
    // Of two sides that tie, just one gives way.
    there > here || (there == here && a.cone.normal.cross(behind[0]) > 0.0)
}
