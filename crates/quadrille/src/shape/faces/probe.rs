//! A convex shape brought once into another solid's frame, to be tested against many of its faces.
//! Faces are given in that frame, and results come back in the world's.

use super::boundary::weld;
use super::face::{Cone, Face};
use crate::math::{Bounds, Frame, NOISE, Point, ROUNDING, bounds, max, tolerance};
use crate::shape::convex::{Edge, Hull, Separation, closest, try_edges};
use crate::shape::results::{Gap, ShapeContact};

/// The angle by which two solids' faces may differ and still lie flat on each other, since each
/// solid's rotation was rounded.
const FLUSH: f64 = 16.0 * ROUNDING;

/// A probe whose centre is within this many tolerances of its surface could fit in a seam.
const SLENDER: f64 = 4.0;

/// The centre of a probe this many times as large as its obstacle says nothing of where they meet.
const VAST: f64 = 1024.0;

/// Why a face gives no contact.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Miss {
    /// They are apart, or a neighbouring face is sure to give the contact.
    Apart,
    /// They overlap, but the normal is a neighbouring face's. The caller must see that one gives it.
    Deferred,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe<'a> {
    pub hull: Hull<'a>,
    /// The solid's frame, in the world.
    pub frame: Frame,
    /// If the probe is one piece of something larger, the normals that its exposed faces admit.
    pub cones: Option<&'a [Cone]>,
    /// The probe's own frame, which those cones are in, as seen from the solid's.
    pub place: Frame,
    /// How deep it may be, and still be on the surface.
    pub tolerance: f64,
}

impl<'a> Probe<'a> {
    /// Brings something that is `at` a place in the world into `frame`. `hull` makes its shape at a
    /// given place, and `size` is that of the things that it will be tested against.
    #[inline(always)]
    pub fn new(hull: impl FnOnce(Frame) -> Hull<'a>, at: Frame, frame: Frame, size: f64) -> Self {
        let place = frame.relative(at);
        let hull = hull(place);
        let local = if hull.reach > VAST * size { 0.0 } else { hull.centre.magnitude() };
        let coordinate = max(max(at.origin.magnitude(), frame.origin.magnitude()), local);
        Self { hull, frame, cones: None, place, tolerance: tolerance(coordinate, hull.reach, size) }
    }

    /// The box around it, with room for the tolerance.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        bounds::grown(self.hull.bounds(), self.tolerance + 4.0 * NOISE * self.hull.magnitude())
    }

    /// Whether it is a point or a line, or as good as one at this tolerance.
    #[inline]
    pub fn is_slender(&self) -> bool {
        let (hull, most) = (&self.hull, SLENDER * self.tolerance - self.hull.radius);
        most >= 0.0
            && (0..hull.len).any(|i| hull.normal(i).dot(hull.point(i) - hull.centre) <= most)
    }

    #[inline]
    pub fn touches(&self, face: &Face) -> bool {
        Separation::of_overlap(&self.hull, &face.hull()).is_some()
    }

    /// Whether no move as short as `depth` would take it out of a convex piece.
    pub fn is_deeper_in(&self, piece: &Hull, depth: f64) -> bool {
        Separation::of_overlap(&self.hull, piece).is_some_and(|found| found.distance < -depth)
    }

    pub fn gap(&self, face: &Face) -> Gap {
        closest(&self.hull, &face.hull()).to_gap(self.frame)
    }

    #[inline]
    pub fn touches_box(&self, [low, high]: Bounds) -> bool {
        let block = Hull::rect(Frame::at((low + high) * 0.5), (high - low) * 0.5, 0.0);
        Separation::of_overlap(&self.hull, &block).is_some()
    }

    /// Whether its centre is in front of a face. Unless the centre is buried, a face that it is
    /// behind is on the far side of the solid, and must not pull it through.
    #[inline]
    pub fn is_in_front_of(&self, face: &Face) -> bool {
        face.height_of(self.hull.centre) >= -NOISE * self.hull.magnitude()
    }

    /// Whether a direction is a true outward normal of the solid that the probe is part of.
    #[inline]
    pub fn admits(&self, outward: Point) -> bool {
        self.cones.is_none_or(|cones| {
            let outward = self.place.unturn(outward);
            cones.iter().any(|cone| cone.holds_within(outward, FLUSH))
        })
    }

    /// The contact with a face, unless another piece of the probe has a shallower one.
    #[inline]
    pub fn contact(
        &self,
        face: &Face,
        is_exposed: impl Fn(Point) -> bool,
    ) -> Result<ShapeContact, Miss> {
        let found = self.separation(face, is_exposed)?;
        if self.is_neighbours(face, &found) {
            return Err(Miss::Apart);
        }
        Ok(found.to_contact(self.frame))
    }

    /// The overlap with a face, along a normal that both sides admit.
    ///
    /// The normal of least depth is used if it is admitted. If it points past a convex corner, it
    /// is left to the next face. Otherwise it is a seam's, and the face's own takes its place.
    /// `is_exposed` tells whether the face's end is in the open in a direction outside its cone.
    pub fn separation(
        &self,
        face: &Face,
        is_exposed: impl Fn(Point) -> bool,
    ) -> Result<Separation, Miss> {
        let (hull, cone) = (face.hull(), &face.cone);
        let found = Separation::of_overlap(&self.hull, &hull).ok_or(Miss::Apart)?;
        let outward = -found.normal;
        if cone.holds(outward) {
            if self.admits(found.normal) {
                return Ok(found);
            }
        } else {
            // Behind a rounded face may be the opposite face of a thick chain.
            let is_round_the_back = face.radius > 0.0
                && outward.dot(cone.normal) < 0.0
                && found.distance + face.radius + self.hull.radius > 0.0;

            let past_corner = cone.limit_towards(outward) != cone.normal
                || is_round_the_back
                || is_exposed(outward);
            // A line's centre can be buried while it has barely gone in.
            let is_outside = || self.is_in_front_of(face) || self.hull.is_line();
            if face.from == face.to || (past_corner && is_outside()) {
                // A circle needs no fallback: the face nearest to its centre always admits it.
                return Err(if self.hull.is_round() { Miss::Apart } else { Miss::Deferred });
            }
        }
        let edge = match self.cones {
            Some(_) => self.best_admitted_edge(face, found.distance).ok_or(Miss::Deferred)?,
            None => Edge::OfB(0),
        };
        Separation::clipped_to(&self.hull, &hull, edge).ok_or(Miss::Apart)
    }

    /// The reference edge of least depth, among those whose normals both sides admit.
    fn best_admitted_edge(&self, face: &Face, distance: f64) -> Option<Edge> {
        let (hull, mut widest, mut best) = (face.hull(), f64::NEG_INFINITY, None);
        // A probe that barely touches the face must not be pushed through it to the other side.
        let is_long_way = |outward: Point, gap: f64| {
            let epsilon = weld(&self.hull, &hull);
            distance >= -epsilon
                && self.hull.min_along(-outward) + hull.min_along(outward) > gap + epsilon
        };
        try_edges(&self.hull, &hull, |edge, outward, gap| {
            if gap > widest
                && face.cone.holds(outward)
                && self.admits(-outward)
                && !is_long_way(outward, gap)
            {
                (widest, best) = (gap, Some(edge));
            }
            Some(())
        });
        best
    }

    /// Whether a neighbouring piece or face should report the contact instead. The limits of the
    /// cones are the neighbours' normals, so it should if one of them is shallower than `found`.
    fn is_neighbours(&self, face: &Face, found: &Separation) -> bool {
        let Some(cones) = self.cones else { return false };
        let own = cones.iter().flat_map(|cone| [cone.before, cone.after]);
        let limits = own.map(|limit| -self.place.turn(limit));
        limits.chain([face.cone.before, face.cone.after]).any(|outward| {
            let gap = self.hull.min_along(outward) - self.hull.radius - face.hull().extent(outward);
            gap > found.distance + self.tolerance
                && face.cone.holds(outward)
                && self.admits(-outward)
        })
    }

    /// The contact with a whole piece of a solid, if `has` admits its outward normal.
    pub fn piece_contact(&self, piece: &Hull, has: impl Fn(Point) -> bool) -> Option<ShapeContact> {
        let found = Separation::of_overlap(&self.hull, piece)?;
        (has(-found.normal) && self.admits(found.normal)).then(|| found.to_contact(self.frame))
    }

    /// The contact along a face's own normal, if the probe's deepest point is between its ends.
    pub fn contact_along_normal(&self, face: &Face) -> Option<ShapeContact> {
        let (hull, edge) = (face.hull(), Edge::OfB(0));
        let deepest = Separation::along(&self.hull, &hull, edge).distance;
        let found = Separation::clipped_to(&self.hull, &hull, edge)?;
        let is_admitted =
            found.distance <= deepest + self.hull.noise(&hull) && self.admits(found.normal);
        is_admitted.then(|| found.to_contact(self.frame))
    }

    /// The contact that puts all of the probe in front of a face's line, wherever it is.
    pub fn depenetrate(&self, face: &Face) -> ShapeContact {
        Separation::along(&self.hull, &face.hull(), Edge::OfB(0)).to_contact(self.frame)
    }
}
