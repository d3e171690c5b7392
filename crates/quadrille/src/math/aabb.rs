//! The upright box.

use super::vec2::Vec2;
use crate::error::{Result, check, check_point};

/// An upright box. Its edges belong to it, so boxes that only touch overlap.
///
/// ```
/// use quadrille::Aabb;
///
/// let room = Aabb::new([0.0, 0.0], [4.0, 3.0]);
/// assert!(room.overlaps(Aabb::around([5.0, 1.0], [2.0, 2.0])));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Aabb {
    /// The corner with the lowest coordinates.
    pub min: Vec2,
    /// The corner with the highest coordinates.
    pub max: Vec2,
}

impl Aabb {
    /// Holds nothing, and leaves any box unchanged in a union.
    pub(crate) const EMPTY: Self =
        Self { min: Vec2::splat(f32::INFINITY), max: Vec2::splat(f32::NEG_INFINITY) };

    /// A box from its lowest and highest corners.
    #[inline]
    pub fn new(min: impl Into<[f32; 2]>, max: impl Into<[f32; 2]>) -> Self {
        Self { min: Vec2::of(min), max: Vec2::of(max) }
    }

    /// A box from its centre and its full size.
    #[inline]
    pub fn around(center: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        let (center, half) = (Vec2::of(center), Vec2::of(size) * 0.5);
        Self::new(center - half, center + half)
    }

    /// A box of no size.
    #[inline]
    pub fn point(point: impl Into<[f32; 2]>) -> Self {
        let point = Vec2::of(point);
        Self::new(point, point)
    }

    /// The centre.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// The width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Whether the two share a point.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// Whether all of `other` is in this box.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        (self.min.x <= other.min.x)
            & (other.max.x <= self.max.x)
            & (self.min.y <= other.min.y)
            & (other.max.y <= self.max.y)
    }

    /// Whether a point is in this box or on its edge.
    #[inline]
    pub fn contains_point(self, point: impl Into<[f32; 2]>) -> bool {
        self.contains(Self::point(point))
    }

    /// The smallest box around both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    /// This box with `margin` added on every side.
    #[inline]
    #[must_use]
    pub fn grown(self, margin: f32) -> Self {
        Self::new(self.min - Vec2::splat(margin), self.max + Vec2::splat(margin))
    }

    /// The squared distance to a point, 0 inside. Rounding keeps it monotonic: a box that
    /// contains another is never the farther of the two.
    #[inline]
    pub(crate) fn distance_squared(self, point: Vec2) -> f32 {
        (self.min - point).max(point - self.max).max(Vec2::ZERO).length_squared()
    }

    /// Whether it is a usable query area: no NaN and not inside out. It may be infinite.
    #[inline]
    pub(crate) fn is_ordered(self) -> bool {
        (self.min.x <= self.max.x) & (self.min.y <= self.max.y)
    }

    /// Fails, with the reason, unless a user may store it.
    pub(crate) fn checked(self) -> Result<Self> {
        check_point(["min.x", "min.y"], self.min)?;
        check_point(["max.x", "max.y"], self.max)?;
        check(self.min.x <= self.max.x, "max.x", self.max.x, "at least min.x")?;
        check(self.min.y <= self.max.y, "max.y", self.max.y, "at least min.y")?;
        Ok(self)
    }
}
