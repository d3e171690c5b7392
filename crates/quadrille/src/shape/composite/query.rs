//! Tests between a convex probe and a shape of many pieces, in that shape's frame.

use crate::math::{Bounds, NOISE, Point, ROUNDING, bounds, max, min};
use crate::shape::convex::{Hull, Separation, closest, segments_meet};
use crate::shape::faces::{Face, Miss, Probe, Sweep, boundary, chord};
use crate::shape::repr::Composite;
use crate::shape::results::{RawHit, ShapeContact};

/// A buried probe ignores faces that point more than 120° from its nearest way out, as they are
/// the far side of the solid. This is the cosine.
const OPPOSED: f64 = -0.5;

/// The rank of a hit that started inside. Nothing comes before it, so it ends a search.
const INSIDE: f64 = -1.0;
/// Later than the rank of any hit.
pub(crate) const ANY_RANK: f64 = 2.0;
/// How much later a hit counts if a thin face stands in front of it. It only has to lose a tie.
const OCCLUDED_DELAY: f64 = 2.0 * ROUNDING;
/// How far towards the middle of a face a hit is moved, to tell which side of a joint it is on.
const OFF_THE_JOINT: f64 = 1.0 / 1024.0;

/// The nearest way out for a point in the solid.
struct Exit {
    face: usize,
    distance: f64,
    normal: Point,
}

impl Composite {
    /// A piece, in the shape's own frame.
    #[inline]
    fn hull(&self, piece: usize) -> Hull<'_> {
        let (shape, pose) = &self.pieces[piece];
        shape.hull((*pose).into())
    }

    /// Whether no piece hides a face's tip in a direction. Where a piece is thin, the end of a
    /// face on one side can show on the other.
    fn is_exposed(&self, face: &Face, direction: Point) -> bool {
        let (tip, own) = (face.tip(direction), face.hull());
        !self.piece_tree.any_in([tip; 2], |piece| {
            let piece = self.hull(piece);
            boundary::hides(&piece, tip, direction, boundary::weld(&own, &piece))
        })
    }

    /// A piece that a convex shape overlaps.
    pub fn overlapped_piece(&self, hull: &Hull) -> Option<(usize, Separation)> {
        self.overlap_where(hull, |_, _| true)
    }

    /// The same, for a piece and an overlap that pass a test.
    fn overlap_where(
        &self,
        hull: &Hull,
        counts: impl Fn(&Hull, &Separation) -> bool,
    ) -> Option<(usize, Separation)> {
        let mut found = None;
        self.piece_tree.any_in(bounds::grown(hull.bounds(), hull.noise(hull)), |index| {
            let piece = self.hull(index);
            let overlap = Separation::of_overlap(hull, &piece);
            found = overlap.filter(|overlap| counts(&piece, overlap)).map(|found| (index, found));
            found.is_some()
        });
        found
    }

    /// The separation from the nearest piece, if that is nearer than `limit`.
    pub fn nearest(&self, hull: &Hull, mut limit: f64) -> Option<Separation> {
        let (area, mut best) = (hull.bounds(), None);
        let cost = |node| bounds::distance(area, node);
        self.piece_tree.search(limit, cost, |piece| {
            let found = closest(hull, &self.hull(piece));
            if found.distance < limit {
                (limit, best) = (found.distance, Some(found));
            }
            limit
        });
        best
    }

    /// Visits the contacts of a probe with the faces. There may be none though they overlap.
    pub fn each_contact(&self, probe: &Probe, mut visit: impl FnMut(ShapeContact)) {
        let exit = self.exit_if_buried(probe.hull.centre);
        let test = |face: &Face| {
            let counts = match &exit {
                None => probe.is_in_front_of(face),
                Some(exit) => {
                    face.cone.normal.dot(exit.normal) > OPPOSED
                        || face.height_of(probe.hull.centre) > NOISE * probe.hull.magnitude()
                }
            };
            if !counts {
                return Err(Miss::Apart);
            }
            let found = probe.separation(face, |direction| self.is_exposed(face, direction));
            match found {
                Err(Miss::Apart) => found,
                _ if face.is_thin && self.is_occluded(probe.hull.centre, crossing(probe, face)) => {
                    Err(Miss::Apart)
                }
                _ => found,
            }
        };
        self.face_tree.each_in(probe.bounds(), |index| {
            let (face, piece) = &self.faces[index];
            let contact = match test(face) {
                Ok(found) => Some(found.to_contact(probe.frame)),
                Err(Miss::Deferred) => {
                    self.deferred_contact(probe, index, &|other| test(other).is_ok())
                }
                Err(Miss::Apart) => None,
            };
            if let Some(contact) = contact {
                visit(ShapeContact { pieces: [0, *piece], ..contact });
            }
        });
    }

    /// The contact that a face has deferred, if no face near it `claims` one. That happens when the
    /// probe's tip covers a whole corner, or its centre is behind the next face.
    #[inline(never)]
    fn deferred_contact(
        &self,
        probe: &Probe,
        index: usize,
        claims: &dyn Fn(&Face) -> bool,
    ) -> Option<ShapeContact> {
        let (face, piece) = &self.faces[index];
        let is_claimed = self.face_tree.any_in(probe.bounds(), |other| {
            let (next, owner) = &self.faces[other];
            let is_near = owner == piece || bounds::overlap(next.bounds(), face.bounds());
            other != index && is_near && claims(next)
        });
        if is_claimed {
            return None;
        }
        let has = |outward| self.cones[*piece as usize].iter().any(|cone| cone.holds(outward));
        let whole = probe.piece_contact(&self.hull(*piece as usize), has);
        whole.or_else(|| {
            probe.contact_along_normal(face).filter(|_| !(face.is_thin && probe.hull.is_line()))
        })
    }

    /// The contact of last resort, for a probe that overlaps a piece but has none with a face.
    /// `None` if its contact with that piece will do, because the normal is no seam's.
    pub fn depenetrate(&self, probe: &Probe, piece: usize) -> Option<ShapeContact> {
        let hull = self.hull(piece);
        let outward = -Separation::between(&probe.hull, &hull).normal;
        let is_admitted = self.cones[piece].iter().any(|cone| cone.holds(outward));
        if hull.is_thin() || (is_admitted && self.exit_if_buried(probe.hull.centre).is_none()) {
            return None;
        }
        let (face, piece) = &self.faces[self.exit(probe.hull.centre)?.face];
        Some(ShapeContact { pieces: [0, *piece], ..probe.depenetrate(face) })
    }

    /// The first hit that ranks no later than `limit`, and its rank: about its fraction, or
    /// negative if it started inside.
    pub fn cast(&self, sweep: &Sweep, mut limit: f64) -> Option<(f64, RawHit)> {
        let probe = sweep.probe;
        if let Some(hit) = self.buried_hit(probe).or_else(|| self.piercing_hit(probe)) {
            return Some((INSIDE, hit));
        }
        // A box that is entered a rounding later may hold a hit that ties.
        let just_after = |rank: f64| rank * (1.0 + ROUNDING);
        let area = bounds::grown(probe.bounds(), NOISE * self.bounding_radius);
        let (mut best, mut is_flush): (Option<RawHit>, _) = (None, false);
        let cost = |node| bounds::entry(area, sweep.path.delta, node);
        self.face_tree.search(just_after(limit), cost, |index| {
            let (face, piece) = &self.faces[index];
            is_flush |= (face.height_of(probe.hull.centre) - face.radius).abs() <= probe.tolerance;
            if let Some(impact) = sweep.toi(face, |direction| self.is_exposed(face, direction)) {
                let hit = RawHit { piece: *piece, ..impact.to_hit(probe.frame) };
                let rank = if impact.inside {
                    INSIDE
                } else {
                    f64::from(hit.fraction) + self.delay(sweep, face, impact.point)
                };
                if (rank, hit.piece) < (limit, best.map_or(u32::MAX, |best| best.piece)) {
                    (limit, best) = (rank, Some(hit));
                }
            }
            just_after(limit)
        });
        // A ray can slip between faces only if it starts level with one.
        if (is_flush || !sweep.path.is_ray) && limit >= 0.0 && probe.is_slender() {
            let allowed = min(best.map_or(limit, |hit| hit.fraction.into()), 1.0);
            if let Some(missed) = self.cast_at_interior(sweep, allowed, cost) {
                return Some(missed);
            }
        }
        best.map(|hit| (limit, hit))
    }

    /// The first [`Sweep::cast_at_interior`] of any piece, and its rank.
    #[inline(never)]
    fn cast_at_interior(
        &self,
        sweep: &Sweep,
        allowed: f64,
        entry: impl Fn(Bounds) -> f64,
    ) -> Option<(f64, RawHit)> {
        let mut first: Option<(f64, RawHit)> = None;
        self.piece_tree.search(allowed, entry, |piece| {
            if let Some(hit) = sweep.cast_at_interior(&self.hull(piece), allowed) {
                let rank = if hit.started_inside { INSIDE } else { hit.fraction.into() };
                if first.is_none_or(|first| rank < first.0) {
                    first = Some((rank, RawHit { piece: piece as u32, ..hit }));
                }
            }
            first.map_or(allowed, |first| first.0)
        });
        first
    }

    /// Breaks a tie at a joint of a chain against a link that is on the far side of it.
    fn delay(&self, sweep: &Sweep, face: &Face, point: Point) -> f64 {
        let is_occluded = face.is_thin && {
            let (point, middle) =
                (point.closest_on([face.from, face.to]), (face.from + face.to) * 0.5);
            // The centre of a line may lie in the chain, so look from a little way back.
            let eye = sweep.probe.hull.centre - sweep.path.heading * sweep.probe.hull.reach;
            self.is_occluded(eye, point + (middle - point) * OFF_THE_JOINT)
        };
        if is_occluded { OCCLUDED_DELAY } else { 0.0 }
    }

    fn buried_hit(&self, probe: &Probe) -> Option<RawHit> {
        let (centre, exit) = (probe.hull.centre, self.exit_if_buried(probe.hull.centre)?);
        let reach = |direction: Point| probe.hull.extent(direction) - direction.dot(centre);
        let (depth, height) =
            (exit.distance + reach(-exit.normal), reach(exit.normal) - exit.distance);
        // With its centre on the surface, a probe that stands out of it may only graze a corner.
        // It lies across a face, so the faces can tell.
        let is_across = exit.distance <= probe.tolerance && height > probe.tolerance;
        let hit = || RawHit::inside(probe.frame, centre, exit.normal);
        (depth > probe.tolerance && !is_across)
            .then(|| RawHit { piece: self.faces[exit.face].1, ..hit() })
    }

    /// A line can enter the solid exactly at a corner, where it lies across neither face.
    fn piercing_hit(&self, probe: &Probe) -> Option<RawHit> {
        if !probe.hull.is_line() {
            return None;
        }
        // One that lies along a seam has no depth in either piece.
        let is_buried =
            |point| self.exit(point).is_some_and(|exit| exit.distance > probe.tolerance);
        let (piece, overlap) = self.overlap_where(&probe.hull, |piece, overlap| {
            -overlap.distance > probe.tolerance || (!piece.is_thin() && is_buried(overlap.middle()))
        })?;
        let hit = RawHit::inside(probe.frame, overlap.middle(), -overlap.normal);
        Some(RawHit { piece: piece as u32, ..hit })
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
    fn is_occluded(&self, from: Point, to: Point) -> bool {
        let inset = (to - from) * ROUNDING;
        let sight = [from + inset, to - inset];
        let occludes = |face: &Face| {
            face.is_thin
                && face.height_of(from) > 0.0
                && face.height_of(sight[1]) < -NOISE * to.magnitude()
        };
        self.face_tree.any_in(bounds::around(sight), |index| {
            let face = &self.faces[index].0;
            occludes(face) && segments_meet(sight, [face.from, face.to])
        })
    }
}

/// The middle of the part of a face that a probe lies across.
fn crossing(probe: &Probe, face: &Face) -> Point {
    let normal = face.cone.normal;
    let middle = chord(&probe.hull, face.from, normal).map(|[enter, leave]| {
        let along = 0.5 * (max(enter, 0.0) + min(leave, normal.cross(face.to - face.from)));
        face.from + normal.perp() * along
    });
    let middle = middle.unwrap_or_else(|| Separation::between(&probe.hull, &face.hull()).middle());
    middle.closest_on([face.from, face.to])
}
