//! The public tests of one shape against another, a point, a box or a ray. Each checks its input,
//! takes a fast path if there is one, and otherwise works in the frame of the second shape.

use alloc::vec::Vec;

use super::composite::ANY_RANK;
use super::convex::{Hull, Separation, cast};
use super::faces::{Probe, Sweep};
use super::fast::{
    BoxPair, FastCast, cast_at_circle, cast_circles, cast_ray_at_polygon, cast_ray_at_rect,
    circles_contact, circles_gap, circles_overlap, rects_overlap,
};
use super::pair::{Pair, Posed};
use super::repr::{Repr, Shape};
use super::results::{Gap, RawHit, ShapeContact, ShapeHit};
use crate::math::{Aabb, Each, Frame, Point, Pose, Vec2, bounds};

/// Queries. One that is given NaN, or a coordinate beyond ±1e9, matches nothing.
impl Shape {
    /// Whether the two share a point. Shapes that only touch do.
    #[inline]
    pub fn overlaps(&self, at: Pose, other: &Shape, other_at: Pose) -> bool {
        match self.quick_overlap(at, other, other_at) {
            Some(overlaps) => overlaps & are_valid(at, other_at),
            None => self.overlaps_any_kind(at, other, other_at),
        }
    }

    fn overlaps_any_kind(&self, at: Pose, other: &Shape, other_at: Pose) -> bool {
        are_valid(at, other_at)
            && BoxPair::new(self, at, other, other_at)
                .and_then(|pair| pair.overlap())
                .unwrap_or_else(|| Pair::new(self, at, other, other_at).overlaps())
    }

    /// The distance between the two, and their closest points. `None` only for an invalid pose.
    ///
    /// ```
    /// use quadrille::{Pose, Shape, Vec2};
    ///
    /// let (ball, wall) = (Shape::circle(1.0)?, Shape::rect(2.0, 10.0)?);
    /// let gap = ball.distance(Pose::IDENTITY, &wall, Pose::at([5.0, 0.0])).unwrap();
    /// assert_eq!(gap.distance, 3.0);
    /// assert_eq!(gap.points, [Vec2::new(1.0, 0.0), Vec2::new(4.0, 0.0)]);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn distance(&self, at: Pose, other: &Shape, other_at: Pose) -> Option<Gap> {
        if !are_valid(at, other_at) {
            return None;
        }
        if let (Some(radius), Some(other_radius)) = (self.as_circle(), other.as_circle()) {
            return Some(circles_gap(at.position, radius, other_at.position, other_radius));
        }
        match BoxPair::new(self, at, other, other_at) {
            Some(pair) if pair.overlap() == Some(false) => Some(pair.gap()),
            _ => Pair::new(self, at, other, other_at).gap(),
        }
    }

    /// The deepest contact. There is one exactly when the two [overlap](Self::overlaps).
    ///
    /// ```
    /// use quadrille::{Pose, Shape, Vec2};
    ///
    /// let block = Shape::rect(2.0, 2.0)?;
    /// let contact = block.contact(Pose::IDENTITY, &block, Pose::at([1.5, 0.25])).unwrap();
    /// assert_eq!((contact.normal, contact.depth, contact.points().len()), (Vec2::X, 0.5, 2));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    #[inline]
    pub fn contact(&self, at: Pose, other: &Shape, other_at: Pose) -> Option<ShapeContact> {
        if !are_valid(at, other_at) {
            return None;
        }
        if let (Some(radius), Some(other_radius)) = (self.as_circle(), other.as_circle()) {
            return circles_contact(at.position, radius, other_at.position, other_radius);
        }
        if self.quick_overlap(at, other, other_at) == Some(false) {
            return None;
        }
        self.contact_any_kind(at, other, other_at)
    }

    fn contact_any_kind(&self, at: Pose, other: &Shape, other_at: Pose) -> Option<ShapeContact> {
        if let Some(pair) = BoxPair::new(self, at, other, other_at)
            && let Some(overlaps) = pair.overlap()
        {
            return if overlaps { Some(pair.contact()) } else { None };
        }
        Pair::new(self, at, other, other_at).deepest_contact()
    }

    /// Every contact, sorted by piece, into `out`, which is cleared first. Two convex shapes have
    /// one at most, but a box in the corner of a concave one has two normals.
    pub fn contacts(&self, at: Pose, other: &Shape, other_at: Pose, out: &mut Vec<ShapeContact>) {
        out.clear();
        if self.is_convex() && other.is_convex() {
            out.extend(self.contact(at, other, other_at));
        } else if are_valid(at, other_at) {
            Pair::new(self, at, other, other_at).contacts(out);
        }
    }

    /// Moves this shape by `delta`, without turning, and finds where it would first go into the
    /// other. Sliding along a surface, leaving it, grazing a corner and ending just in touch are
    /// all free.
    ///
    /// It has [started inside](ShapeHit::started_inside) only if it is deeper than rounding can
    /// explain: about 5e-7 times the sum of the largest coordinate and the shapes' half sizes.
    pub fn cast(
        &self,
        at: Pose,
        delta: impl Into<[f32; 2]>,
        other: &Shape,
        other_at: Pose,
    ) -> Option<ShapeHit> {
        self.raw_cast(at, Vec2::of(delta), other, other_at).map(RawHit::to_public)
    }

    pub(crate) fn raw_cast(
        &self,
        at: Pose,
        delta: Vec2,
        other: &Shape,
        other_at: Pose,
    ) -> Option<RawHit> {
        if !(are_valid(at, other_at) && is_valid_move(delta)) {
            return None;
        }
        if let (Some(radius), Some(other_radius)) = (self.as_circle(), other.as_circle()) {
            let (a, b) = (at.position, other_at.position);
            return cast_circles(a, delta, b, [radius, other_radius])
                .or_else(|| cast_at_circle(a, radius, delta, b, other_radius, false));
        }
        BoxPair::new(self, at, other, other_at)
            .map_or(FastCast::Unsure, |pair| pair.cast(delta, false))
            .or_else(|| Pair::new(self, at, other, other_at).cast(delta))
    }

    /// Where the ray from `from` to `from + delta` first touches the shape, edges and corners
    /// included. A surface that it starts on and points away from is not hit.
    ///
    /// ```
    /// use quadrille::{Pose, Shape, Vec2};
    ///
    /// let ball = Shape::circle(1.0)?;
    /// let hit = ball.cast_ray(Pose::at([5.0, 0.0]), [0.0, 0.0], [8.0, 0.0]).unwrap();
    /// assert_eq!((hit.fraction, hit.point), (0.5, Vec2::new(4.0, 0.0)));
    /// assert_eq!(ball.cast_ray(Pose::at([5.0, 0.0]), hit.point, hit.normal), None);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    #[inline]
    pub fn cast_ray(
        &self,
        at: Pose,
        from: impl Into<[f32; 2]>,
        delta: impl Into<[f32; 2]>,
    ) -> Option<ShapeHit> {
        self.raw_ray(at, Vec2::of(from), Vec2::of(delta)).map(RawHit::to_public)
    }

    #[inline]
    pub(crate) fn raw_ray(&self, at: Pose, from: Vec2, delta: Vec2) -> Option<RawHit> {
        if !(are_valid(at, Pose::at(from)) & is_valid_move(delta)) {
            return None;
        }
        let close_call = || self.cast_ray_with_rules(at, from, delta);
        match self.0 {
            Repr::Circle { radius } => {
                cast_circles(from, delta, at.position, [0.0, radius]).or_else(close_call)
            }
            Repr::Rect { half, radius: 0.0 } => {
                cast_ray_at_rect(from, delta, half, at).or_else(close_call)
            }
            Repr::Polygon { ref polygon, radius: 0.0 } => {
                cast_ray_at_polygon(from, delta, polygon, at).or_else(close_call)
            }
            _ => self.cast_ray_at_any_kind(at, from, delta),
        }
    }

    fn cast_ray_at_any_kind(&self, at: Pose, from: Vec2, delta: Vec2) -> Option<RawHit> {
        BoxPair::of_point(from, self, at)
            .map_or(FastCast::Unsure, |pair| pair.cast(delta, true))
            .or_else(|| self.cast_ray_with_rules(at, from, delta))
    }

    /// Kept out of line, so that the short cuts don't pay for its stack frame.
    #[inline(never)]
    fn cast_ray_with_rules(&self, at: Pose, from: Vec2, delta: Vec2) -> Option<RawHit> {
        let hit = if let Some(radius) = self.as_circle() {
            cast_at_circle(from, 0.0, delta, at.position, radius, true)
        } else {
            let target = Posed::new(self, at);
            let (start, size) = (Frame::at(from.into()), target.reach() as f32);
            let probe = Probe::new(
                |place| Hull::circle(place.origin, 0.0),
                start,
                target.frame,
                size.into(),
            );
            let ray = Sweep::new(&probe, delta, true);
            match self.composite() {
                Some(composite) => composite.cast(&ray, ANY_RANK).map(|(_, hit)| hit),
                None => {
                    cast(&probe.hull, &target.hull(), &ray.path).map(|hit| hit.to_hit(target.frame))
                }
            }
        };
        hit.map(|hit| if hit.started_inside { RawHit { point: from, ..hit } } else { hit })
    }

    /// Whether a point is in the shape or on its surface.
    pub fn contains_point(&self, at: Pose, point: impl Into<[f32; 2]>) -> bool {
        let point = Pose::at(point);
        match self.as_upright_rect(at.rotation) {
            Some(half) => {
                are_valid(at, point) && rects_overlap(at.position, half, point.position, Vec2::ZERO)
            }
            None => Self::circle_unchecked(0.0).overlaps(point, self, at),
        }
    }

    /// The distance to a point, which is 0 inside. The gap's first point is the closest of the
    /// shape, and its second is the one given. `None` only for an invalid pose or point.
    pub fn closest_point(&self, at: Pose, point: impl Into<[f32; 2]>) -> Option<Gap> {
        let point = Vec2::of(point);
        let gap = Self::circle_unchecked(0.0).distance(Pose::at(point), self, at)?;
        Some(Gap { points: [if gap.distance > 0.0 { gap.points[1] } else { point }, point], ..gap })
    }

    /// Whether the shape shares a point with an upright box, which may be infinite.
    pub fn overlaps_aabb(&self, at: Pose, area: Aabb) -> bool {
        let own = self.aabb(at);
        if !(own.is_ordered() && area.is_ordered() && own.overlaps(area)) {
            return false;
        }
        // Only the part within the shape's own box matters, and that part is finite.
        let (low, high) = (Point::from(area.min.max(own.min)), Point::from(area.max.min(own.max)));
        let target = Posed::new(self, at);
        let place = target.frame.relative(Frame::at((low + high) * 0.5));
        let area = Hull::rect(place, (high - low) * 0.5, 0.0);
        match self.composite() {
            Some(composite) => composite.overlapped_piece(&area).is_some(),
            None => Separation::of_overlap(&area, &target.hull()).is_some(),
        }
    }

    /// Visits each piece that may be in `near`, a box of the world, as a probe in `frame`.
    pub(crate) fn for_each_probe(
        &self,
        at: Pose,
        frame: Pose,
        size: f32,
        near: Aabb,
        mut visit: impl FnMut(u32, &Probe),
    ) {
        let Some(composite) = self.composite() else {
            return visit(
                0,
                &Probe::new(|place| self.hull(place), at.into(), frame.into(), size.into()),
            );
        };
        let (own, near) = (Posed::new(self, at), [near.min, near.max].each(Point::from));
        let is_near = |node| bounds::overlap(bounds::placed(node, own.frame), near);
        composite.piece_tree.any(is_near, |piece| {
            visit(piece as u32, &own.probe(piece, frame.into(), size.into()));
            false
        });
    }

    /// The answer, if the pair has a fast path.
    #[inline]
    fn quick_overlap(&self, at: Pose, other: &Shape, other_at: Pose) -> Option<bool> {
        if let Some(radius) = self.as_circle() {
            return Some(circles_overlap(
                at.position,
                radius,
                other_at.position,
                other.as_circle()?,
            ));
        }
        let halves =
            (self.as_upright_rect(at.rotation)?, other.as_upright_rect(other_at.rotation)?);
        Some(rects_overlap(at.position, halves.0, other_at.position, halves.1))
    }
}

#[inline]
fn are_valid(a: Pose, b: Pose) -> bool {
    a.is_valid() & b.is_valid()
}

/// A move may cross the whole range of coordinates.
#[inline]
fn is_valid_move(delta: Vec2) -> bool {
    (delta * 0.5).in_range()
}
