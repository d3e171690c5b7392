//! Finds the exposed faces of a set of convex pieces that may abut, overlap or cross.
//!
//! One rule decides: a point of a piece's surface, with its normal, is hidden if another piece
//! touches that point and reaches past it along the normal. Edges are cut where that changes, and
//! so is the range of normals at each corner.

use alloc::vec;
use alloc::vec::Vec;

use super::face::{Cone, Face};
use crate::math::scalar::sqrt64;
use crate::math::{Each, Point, ROUNDING, bounds, max, min};
use crate::shape::convex::{Hull, Separation};

/// Pieces meant to abut miss each other by up to this much of their coordinates.
const WELD: f64 = 2.0 * ROUNDING;
/// How many welds a face runs on into the solid, so that no ray slips through where it ends.
const EXTENSION: f64 = 4.0;

/// How far apart two pieces may be and still be joined.
pub(crate) fn weld(a: &Hull, b: &Hull) -> f64 {
    WELD * (a.magnitude() + b.magnitude())
}

/// The box in which to look for pieces joined to this one, in a tree of such boxes.
pub(crate) fn welded_bounds(piece: &Hull) -> bounds::Bounds {
    bounds::grown(piece.bounds(), weld(piece, piece))
}

pub(crate) fn are_joined(a: &Hull, b: &Hull) -> bool {
    Separation::between(a, b).distance <= weld(a, b)
}

pub(crate) fn touches(piece: &Hull, point: Point, weld: f64) -> bool {
    Separation::of_overlap(&Hull::circle(point, weld), piece).is_some()
}

pub(crate) fn reaches_past(piece: &Hull, point: Point, direction: Point, weld: f64) -> bool {
    piece.extent(direction) > direction.dot(point) + weld
}

/// Whether `piece` hides the normal `direction` at a point of another's surface.
pub(crate) fn hides(piece: &Hull, point: Point, direction: Point, weld: f64) -> bool {
    reaches_past(piece, point, direction, weld) && touches(piece, point, weld)
}

/// A piece, and the others that may touch it.
pub(crate) struct Neighbourhood<'a> {
    pub piece: &'a Hull<'a>,
    pub others: &'a [&'a Hull<'a>],
}

/// What is exposed of one edge.
struct ExposedEdge {
    faces: Vec<Face>,
    /// Whether the first face begins where the edge does, and the last ends where it does.
    has_start: bool,
    has_end: bool,
}

impl Neighbourhood<'_> {
    pub fn exposed_faces(&self) -> Vec<Face> {
        let piece = self.piece;
        let mut edges: Vec<ExposedEdge> =
            (0..piece.len).map(|edge| self.exposed_edge(edge)).collect();
        let mut faces = Vec::new();
        for edge in 0..piece.len {
            let next = piece.next(edge);
            let (corner, whole) = (piece.point(next), [piece.normal(edge), piece.normal(next)]);
            // An arc that no edge leads on to needs a face of no length. A sharp corner doesn't:
            // the piece that cuts it short has a face with that normal.
            let mut add = |cone| {
                if piece.radius > 0.0 {
                    faces.push(self.face(corner, corner, cone));
                }
            };
            for [first, last] in self.exposed_arcs(corner, whole) {
                let joined = first == whole[0] && edges[edge].has_end;
                match edges[edge].faces.last_mut().filter(|_| joined) {
                    Some(face) => face.cone.after = last,
                    None => add(Cone::new(first, first, last)),
                }
                let joined = last == whole[1] && edges[next].has_start;
                match edges[next].faces.first_mut().filter(|_| joined) {
                    Some(face) => face.cone.before = first,
                    None => add(Cone::new(first, last, last)),
                }
            }
        }
        faces.extend(edges.into_iter().flat_map(|edge| edge.faces));
        if piece.radius == 0.0
            && !piece.is_thin()
            && !self.others.iter().any(|other| other.is_thin())
        {
            let length = EXTENSION * self.widest_weld();
            faces.iter_mut().for_each(|face| self.extend(face, length));
        }
        faces
    }

    /// Extends a face into the solid at each end that is no convex corner. Where pieces meet only at
    /// a point it stops with its edge, or it would stick out.
    fn extend(&self, face: &mut Face, length: f64) {
        let (piece, Cone { before, normal, after }) = (self.piece, face.cone);
        let extended = |end: Point, way: Point| {
            let far = end + way * length;
            if self.others.iter().any(|other| touches(other, far, weld(piece, other))) {
                return far;
            }
            let ends = piece.edge(piece.edge_facing(normal));
            let room = max(way.dot(ends[0] - end), way.dot(ends[1] - end));
            end + way * min(length, room)
        };
        if before == normal {
            face.from = extended(face.from, -normal.perp());
        }
        if after == normal {
            face.to = extended(face.to, normal.perp());
        }
    }

    fn face(&self, from: Point, to: Point, cone: Cone) -> Face {
        Face { from, to, cone, radius: self.piece.radius, is_thin: self.piece.is_thin() }
    }

    fn widest_weld(&self) -> f64 {
        self.others.iter().map(|other| weld(self.piece, other)).fold(0.0, max)
    }

    fn is_hidden(&self, corner: Point, normal: Point) -> bool {
        let point = corner + normal * self.piece.radius;
        self.others.iter().any(|other| hides(other, point, normal, weld(self.piece, other)))
    }

    fn exposed_edge(&self, edge: usize) -> ExposedEdge {
        let (normal, [from, to]) = (self.piece.normal(edge), self.piece.edge(edge));
        let cone = Cone::new(normal, normal, normal);
        if from == to {
            let exposed = !self.is_hidden(from, normal);
            let faces = exposed.then(|| self.face(from, to, cone)).into_iter().collect();
            return ExposedEdge { faces, has_start: exposed, has_end: exposed };
        }
        let length = normal.cross(to - from);
        // Looking just outside the surface finds pieces that abut it, and not those flush with it.
        let cover = |other: &&Hull| {
            let lift = self.piece.radius + weld(self.piece, other);
            chord(other, from + normal * lift, normal)
        };
        let mut covered: Vec<[f64; 2]> = self.others.iter().filter_map(cover).collect();
        covered.retain(|&[start, end]| start < end && start < length && end > 0.0);
        covered.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        let sliver = if covered.is_empty() { 0.0 } else { 2.0 * self.widest_weld() };
        covered.push([length; 2]);

        let mut found = ExposedEdge { faces: Vec::new(), has_start: false, has_end: false };
        let at = |place: f64| if place == length { to } else { from + normal.perp() * place };
        // That line leaves a tapering neighbour early, so test what is left against the neighbour.
        let is_on_neighbour = |places: [f64; 2]| {
            self.others.iter().filter(|other| cover(other).is_some()).any(|other| {
                let surface = places.each(|place| at(place) + normal * self.piece.radius);
                surface.iter().all(|&point| touches(other, point, weld(self.piece, other)))
            })
        };
        let mut start = 0.0;
        for [end, resume] in covered {
            if end - start > sliver && !is_on_neighbour([start, end]) {
                found.faces.push(self.face(at(start), at(end), cone));
                found.has_start |= start == 0.0;
                found.has_end |= end == length;
            }
            start = max(start, resume);
        }
        found
    }

    /// The exposed ranges of the normals at a corner, which are less than a half turn in all.
    fn exposed_arcs(&self, corner: Point, [first, last]: [Point; 2]) -> Vec<[Point; 2]> {
        let mut cuts = Vec::new();
        let near = bounds::grown([corner; 2], self.piece.radius + self.widest_weld());
        for other in self.others.iter().filter(|other| bounds::overlap(other.bounds(), near)) {
            for edge in 0..other.len {
                cuts.push(other.normal(edge));
                if self.piece.radius > 0.0 {
                    arc_crossings(corner, self.piece.radius, other, edge, &mut cuts);
                }
            }
        }
        cuts.retain(|&cut| first.cross(cut) > 0.0 && cut.cross(last) > 0.0);
        // The tangent of half of the angle from the first normal.
        let angle = |cut: &Point| first.cross(*cut) / (1.0 + first.dot(*cut));
        cuts.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
        cuts.push(last);

        let mut arcs: Vec<[Point; 2]> = vec![];
        let mut start = first;
        for end in cuts {
            if start != end && !self.is_hidden(corner, (start + end).unit().unwrap_or(end)) {
                match arcs.last_mut().filter(|arc| arc[1] == start) {
                    Some(arc) => arc[1] = end,
                    None => arcs.push([start, end]),
                }
            }
            start = end;
        }
        arcs
    }
}

/// Where the line through `origin` with this normal enters and leaves a piece, measured along it.
pub(crate) fn chord(piece: &Hull, origin: Point, normal: Point) -> Option<[f64; 2]> {
    let (mut enter, mut leave) = (f64::INFINITY, f64::NEG_INFINITY);
    let mut cross_at = |place: f64| (enter, leave) = (min(enter, place), max(leave, place));
    let local = |point: Point| Point::new(normal.cross(point - origin), normal.dot(point - origin));
    for edge in 0..piece.len {
        let [from, to] =
            piece.edge(edge).each(|end| local(end + piece.normal(edge) * piece.radius));
        if (from.y < 0.0) != (to.y < 0.0) {
            let (low, high) = if from.y < 0.0 { (from, to) } else { (to, from) };
            cross_at(low.x + (high.x - low.x) * (low.y / (low.y - high.y)));
        }
        let corner = local(piece.point(edge));
        if corner.y.abs() < piece.radius {
            let half = sqrt64(piece.radius * piece.radius - corner.y * corner.y);
            cross_at(corner.x - half);
            cross_at(corner.x + half);
        }
    }
    (enter <= leave).then_some([enter, leave])
}

/// The directions in which a circle crosses the line of an edge, and the circle at its start.
fn arc_crossings(centre: Point, radius: f64, other: &Hull, edge: usize, out: &mut Vec<Point>) {
    let mut cut_by_line = |normal: Point, distance: f64| {
        let cos = distance / radius;
        if cos.abs() < 1.0 {
            let aside = normal.perp() * sqrt64(1.0 - cos * cos);
            out.extend([normal * cos + aside, normal * cos - aside]);
        }
    };
    let (normal, offset) = (other.normal(edge), other.point(edge) - centre);
    cut_by_line(normal, normal.dot(offset) + other.radius);
    if let Some(towards) = offset.unit() {
        let squares = offset.dot(offset) + radius * radius - other.radius * other.radius;
        cut_by_line(towards, squares / (2.0 * offset.length()));
    }
}
