//! A convex shape brought once into another solid's frame, to be tested against many of its faces.
//! Faces are given in that frame, and results come back in the world's.

use super::boundary::weld;
use super::bounds::{self, Bounds};
use super::cast::{Path, tolerance};
use super::face::{Cone, Face};
use super::form::Shape;
use super::gap::closest;
use super::hull::{Hull, Ring, centre_and_reach};
use super::point::{Frame, NOISE, Point, ROUNDING, max};
use super::results::{Gap, ShapeContact};
use super::separation::{Edge, Separation, try_edges};
use super::sweep::Sweep;
use crate::math::Vec2;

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
    /// They are apart, or another face is sure to give it.
    Apart,
    /// They overlap, but the way out is another face's, which may not give it either.
    PassedOn,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe<'a> {
    pub(super) hull: Hull<'a>,
    pub(super) frame: Frame,
    /// If the probe is a piece of something larger, the cones of its exposed faces.
    pub(super) cones: Option<&'a [Cone]>,
    /// The probe's own frame, which those cones are in.
    pub(super) place: Frame,
    tolerance: f64,
}

impl<'a> Probe<'a> {
    /// `size` is that of the things that it will be tested against.
    #[inline]
    pub fn new(
        convex: &'a Shape,
        at: impl Into<Frame>,
        frame: impl Into<Frame>,
        size: f32,
    ) -> Self {
        Self::of_piece(convex, Frame::IDENTITY, at.into(), frame.into(), size.into())
    }

    /// A piece that lies at `offset` in a shape, which is at `at`.
    #[inline]
    pub(super) fn of_piece(
        convex: &'a Shape,
        offset: Frame,
        at: Frame,
        frame: Frame,
        size: f64,
    ) -> Self {
        let place = frame.relative(at);
        Self::of_hull(Hull::new(convex, place.child(offset)), place, at.origin, frame, size)
    }

    /// A convex polygon: three or more points, anticlockwise, and the outward unit normal of the
    /// edge that each starts.
    #[inline]
    pub fn polygon(
        points: &'a [Point],
        normals: &'a [Point],
        at: Frame,
        frame: Frame,
        size: f32,
    ) -> Self {
        let place = frame.relative(at);
        let hull = Hull::polygon(Ring { points, normals }, centre_and_reach(points), place, 0.0);
        Self::of_hull(hull, place, at.origin, frame, size.into())
    }

    #[inline]
    pub fn point(point: Vec2, frame: impl Into<Frame>, size: f32) -> Self {
        let frame = frame.into();
        let hull = Hull::circle(frame.to_local(point.into()), 0.0);
        Self::of_hull(hull, Frame::IDENTITY, point.into(), frame, size.into())
    }

    #[inline(always)]
    fn of_hull(hull: Hull<'a>, place: Frame, position: Point, frame: Frame, size: f64) -> Self {
        let local = if hull.reach > VAST * size { 0.0 } else { hull.centre.magnitude() };
        let coordinate = max(max(position.magnitude(), frame.origin.magnitude()), local);
        Self { hull, frame, cones: None, place, tolerance: tolerance(coordinate, hull.reach, size) }
    }

    /// Makes the probe one piece of a larger solid, whose seams give no normals either.
    #[inline]
    pub fn with_cones(self, cones: &'a [Cone]) -> Self {
        Self { cones: Some(cones), ..self }
    }

    /// The box around it, with room for the tolerance.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        bounds::grown(self.hull.bounds(), self.tolerance + 4.0 * NOISE * self.hull.magnitude())
    }

    #[inline]
    pub fn centre(&self) -> Point {
        self.hull.centre
    }

    #[inline]
    pub fn tolerance(&self) -> f64 {
        self.tolerance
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

    pub fn gap(&self, face: &Face) -> Gap {
        closest(&self.hull, &face.hull()).to_gap(self.frame)
    }

    #[inline]
    pub fn touches_box(&self, [low, high]: Bounds) -> bool {
        let block = Hull::rect(Frame::at((low + high) * 0.5), (high - low) * 0.5, 0.0);
        Separation::of_overlap(&self.hull, &block).is_some()
    }

    /// Whether its centre is in front of a face. One that it is behind is the far side of
    /// something, unless the centre is buried.
    #[inline]
    pub fn is_before(&self, face: &Face) -> bool {
        face.height_of(self.hull.centre) >= -NOISE * self.hull.magnitude()
    }

    /// Whether a direction is a true outward normal of the solid that the probe is part of.
    #[inline]
    pub fn gives(&self, outward: Point) -> bool {
        self.cones.is_none_or(|cones| {
            let outward = self.place.unturn(outward);
            cones.iter().any(|cone| cone.holds_within(outward, FLUSH))
        })
    }

    /// The contact with a face.
    #[inline]
    pub fn contact(
        &self,
        face: &Face,
        is_bare: impl Fn(Point) -> bool,
    ) -> Result<ShapeContact, Miss> {
        let found = self.press(face, is_bare)?;
        if self.is_anothers(face, &found) {
            return Err(Miss::Apart);
        }
        Ok(found.to_contact(self.frame))
    }

    /// `is_bare` tells whether the face's tip in a direction outside its cone is exposed anyway.
    pub(super) fn press(
        &self,
        face: &Face,
        is_bare: impl Fn(Point) -> bool,
    ) -> Result<Separation, Miss> {
        let (hull, cone) = (face.hull(), &face.cone);
        let found = Separation::of_overlap(&self.hull, &hull).ok_or(Miss::Apart)?;
        let outward = -found.normal;
        if cone.holds(outward) {
            if self.gives(found.normal) {
                return Ok(found);
            }
        } else {
            // The back of a rounded face may be the other side of a thick line.
            let is_round_the_back = face.radius > 0.0
                && outward.dot(cone.normal) < 0.0
                && found.distance + face.radius + self.hull.radius > 0.0;
            // Past a convex corner, the next face is the deeper one.
            let past_corner =
                cone.limit_towards(outward) != cone.normal || is_round_the_back || is_bare(outward);
            // A line's centre can be buried while it has barely gone in.
            let is_outside = || self.is_before(face) || self.hull.is_line();
            if face.from == face.to || (past_corner && is_outside()) {
                // The point that is nearest to a circle's centre is always some face's.
                return Err(if self.hull.is_round() { Miss::Apart } else { Miss::PassedOn });
            }
        }
        let edge = match self.cones {
            Some(_) => self.widest_true_edge(face, found.distance).ok_or(Miss::PassedOn)?,
            None => Edge::OfB(0),
        };
        Separation::abreast_of(&self.hull, &hull, edge).ok_or(Miss::Apart)
    }

    /// Of the edges whose normals both solids give, the one that is the shortest way out.
    fn widest_true_edge(&self, face: &Face, distance: f64) -> Option<Edge> {
        let (hull, mut widest, mut best) = (face.hull(), f64::NEG_INFINITY, None);
        // What only brushes a face along a seam must not be sent the long way, through it.
        let is_long_way = |outward: Point, gap: f64| {
            let hair = weld(&self.hull, &hull);
            distance >= -hair && self.hull.lowest(-outward) + hull.lowest(outward) > gap + hair
        };
        try_edges(&self.hull, &hull, |edge, outward, gap| {
            if gap > widest
                && face.cone.holds(outward)
                && self.gives(-outward)
                && !is_long_way(outward, gap)
            {
                (widest, best) = (gap, Some(edge));
            }
            Some(())
        });
        best
    }

    /// A corner that two pieces share has normals from the other's edges. If one of those is a
    /// shorter way out than was `found`, the contact is that piece's to report.
    fn is_anothers(&self, face: &Face, found: &Separation) -> bool {
        let Some(cones) = self.cones else { return false };
        let own = cones.iter().flat_map(|cone| [cone.before, cone.after]);
        let limits = own.map(|limit| -self.place.turn(limit));
        limits.chain([face.cone.before, face.cone.after]).any(|outward| {
            let gap = self.hull.lowest(outward) - self.hull.radius - face.hull().extent(outward);
            gap > found.distance + self.tolerance
                && face.cone.holds(outward)
                && self.gives(-outward)
        })
    }

    /// The contact with a whole piece of a solid, if that has the outward normal that it needs.
    pub fn press_piece(&self, piece: &Hull, has: impl Fn(Point) -> bool) -> Option<ShapeContact> {
        let found = Separation::of_overlap(&self.hull, piece)?;
        (has(-found.normal) && self.gives(found.normal)).then(|| found.to_contact(self.frame))
    }

    /// The middle of where it overlaps a piece, in the solid's frame.
    pub fn meeting(&self, piece: &Hull) -> Option<Point> {
        Separation::of_overlap(&self.hull, piece).map(|found| found.middle())
    }

    /// The contact along a face's own normal, if the probe is deepest where it is abreast of it.
    pub fn poke(&self, face: &Face) -> Option<ShapeContact> {
        let (hull, edge) = (face.hull(), Edge::OfB(0));
        let deepest = Separation::along(&self.hull, &hull, edge).distance;
        let found = Separation::abreast_of(&self.hull, &hull, edge)?;
        let is_true =
            found.distance <= deepest + self.hull.noise(&hull) && self.gives(found.normal);
        is_true.then(|| found.to_contact(self.frame))
    }

    /// The contact that lifts all of the probe out in front of a face, wherever it is.
    pub fn way_out(&self, face: &Face) -> ShapeContact {
        Separation::along(&self.hull, &face.hull(), Edge::OfB(0)).to_contact(self.frame)
    }

    /// The probe moving by a vector of the world.
    #[inline]
    pub fn sweep(&self, delta: Vec2) -> Sweep<'_> {
        self.moving(delta, false)
    }

    /// The same, but hitting whatever it touches.
    #[inline]
    pub fn ray(&self, delta: Vec2) -> Sweep<'_> {
        self.moving(delta, true)
    }

    #[inline]
    fn moving(&self, delta: Vec2, is_ray: bool) -> Sweep<'_> {
        let path = Path::new(self.frame.unturn(delta.into()), self.tolerance, is_ray);
        Sweep { probe: self, path }
    }
}
