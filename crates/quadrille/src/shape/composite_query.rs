//! Tests between a convex probe and a shape of many pieces, in that shape's frame.

use super::bounds;
use super::composite::Composite;
use super::face::Face;
use super::hull::Hull;
use super::point::{NOISE, Point, ROUNDING};
use super::probe::Probe;
use super::results::{ShapeContact, ShapeHit};
use super::ring::segments_meet;
use super::separation::Separation;
use super::sweep::Sweep;

/// A buried probe ignores faces that point more than 120° from its nearest way out, as they are
/// the far side of the solid. This is the cosine.
const OPPOSED: f64 = -0.5;

/// The nearest way out for a point in the solid.
struct Exit {
    face: usize,
    distance: f64,
    normal: Point,
}

impl Composite {
    /// A piece that a convex shape overlaps.
    pub fn overlapped_piece(&self, hull: &Hull) -> Option<(usize, Separation)> {
        let mut found = None;
        self.piece_tree.any_in(bounds::grown(hull.bounds(), hull.noise(hull)), |piece| {
            found = Separation::of_overlap(hull, &self.hull(piece)).map(|overlap| (piece, overlap));
            found.is_some()
        });
        found
    }

    /// The separation from the nearest piece, if that is nearer than `limit`.
    pub fn nearest(&self, hull: &Hull, mut limit: f64) -> Option<Separation> {
        let (area, mut best) = (hull.bounds(), None);
        let cost = |node| bounds::distance(area, node);
        self.piece_tree.search(limit, cost, |piece| {
            let found = Separation::between(hull, &self.hull(piece));
            if found.distance < limit {
                (limit, best) = (found.distance, Some(found));
            }
            limit
        });
        best
    }

    /// Visits the contacts of a probe with the faces. There may be none though they overlap.
    pub fn each_contact(&self, probe: &Probe, mut visit: impl FnMut(ShapeContact)) {
        let exit = self.exit_if_buried(probe.centre());
        self.face_tree.each_in(probe.bounds(), |index| {
            let (face, piece) = &self.faces[index];
            let counts = match &exit {
                None => probe.is_before(face),
                Some(exit) => {
                    face.cone.normal.dot(exit.normal) > OPPOSED
                        || face.height_of(probe.centre()) > NOISE * probe.hull.magnitude()
                }
            };
            if counts
                && let Some(found) = probe.press(face, |direction| self.is_bare(face, direction))
                && !(face.is_thin && self.is_screened(probe.centre(), face.nearest(found.middle())))
            {
                visit(ShapeContact { pieces: [0, *piece], ..found.to_contact(probe.frame) });
            }
        });
    }

    /// The contact of last resort, for a probe that overlaps but lies across no face.
    pub fn way_out(&self, probe: &Probe) -> Option<ShapeContact> {
        let exit = self.exit(probe.centre())?;
        let (face, piece) = &self.faces[exit.face];
        Some(ShapeContact { pieces: [0, *piece], ..probe.way_out(face) })
    }

    /// The first hit that is no later than `limit`.
    pub fn cast(&self, sweep: &Sweep, limit: f32) -> Option<ShapeHit> {
        let probe = sweep.probe;
        if let Some(hit) = self.buried_hit(probe) {
            return Some(hit);
        }
        // A box that is entered a rounding later may hold a hit that ties.
        let just_after = |fraction: f32| f64::from(fraction) * (1.0 + ROUNDING);
        let area = bounds::grown(probe.bounds(), NOISE * self.bounding_radius);
        let mut best: Option<ShapeHit> = None;
        let cost = |node| bounds::entry(area, sweep.delta(), node);
        self.face_tree.search(just_after(limit), cost, |index| {
            let (face, piece) = &self.faces[index];
            if let Some(impact) = sweep.strike(face, |direction| self.is_bare(face, direction)) {
                let hit = ShapeHit { piece: *piece, ..impact.to_hit(probe.frame) };
                let wins = |best: ShapeHit| {
                    hit.precedes(&best) || (!best.precedes(&hit) && hit.piece < best.piece)
                };
                if hit.fraction <= limit && best.is_none_or(wins) {
                    best = Some(hit);
                }
            }
            just_after(best.map_or(limit, |best| best.fraction))
        });
        best
    }

    fn buried_hit(&self, probe: &Probe) -> Option<ShapeHit> {
        let (centre, exit) = (probe.centre(), self.exit_if_buried(probe.centre())?);
        let below_centre = probe.hull.extent(-exit.normal) + exit.normal.dot(centre);
        (exit.distance + below_centre > probe.tolerance()).then(|| ShapeHit {
            fraction: 0.0,
            point: probe.frame.to_world(centre).to_vec2(),
            normal: probe.frame.turn(exit.normal).to_vec2(),
            started_inside: true,
            piece: self.faces[exit.face].1,
        })
    }

    fn exit_if_buried(&self, point: Point) -> Option<Exit> {
        self.overlapped_piece(&Hull::circle(point, 0.0)).and_then(|_| self.exit(point))
    }

    fn exit(&self, point: Point) -> Option<Exit> {
        let mut best: Option<Exit> = None;
        let cost = |node| bounds::distance([point; 2], node);
        self.face_tree.search(f64::MAX, cost, |face| {
            let (distance, normal) = self.faces[face].0.exit_from(point);
            let nearest = best.take().filter(|best| best.distance <= distance);
            best.insert(nearest.unwrap_or(Exit { face, distance, normal })).distance
        });
        best
    }

    /// Whether a thin face stands between two points. Something that pokes through a chain must
    /// not be caught by what is on the other side.
    fn is_screened(&self, from: Point, to: Point) -> bool {
        let inset = (to - from) * ROUNDING;
        let sight = [from + inset, to - inset];
        let screens = |face: &Face| {
            face.is_thin
                && face.height_of(from) > 0.0
                && face.height_of(sight[1]) < -NOISE * to.magnitude()
        };
        self.face_tree.any_in(bounds::around(sight), |index| {
            let face = &self.faces[index].0;
            screens(face) && segments_meet(sight, [face.from, face.to])
        })
    }
}
