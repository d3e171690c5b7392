//! Rotations, and poses: where a thing is and which way it faces.

use core::ops::Mul;

use super::vec2::Vec2;
use crate::error::{Result, check, check_point};

/// How far from 1 a rotation's squared length may be. Printing six digits stays within it.
const MOST_STRETCH: f32 = 2e-6;

/// A turn about the origin. A positive angle turns the x axis towards the y axis.
///
/// One made from a NaN or infinite angle is refused by the edit that receives it.
///
/// ```
/// use quadrille::{Rotation, Vec2};
///
/// let quarter = Rotation::degrees(90.0);
/// assert_eq!(quarter.apply([2.0, 0.0]), Vec2::new(0.0, 2.0));
/// assert_eq!((quarter * quarter).apply(Vec2::X), -Vec2::X);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation {
    cos: f32,
    sin: f32,
}

impl Rotation {
    /// No turn.
    pub const IDENTITY: Self = Self { cos: 1.0, sin: 0.0 };

    /// A turn by an angle in radians.
    pub fn radians(angle: f32) -> Self {
        let (sin, cos) = libm::sincosf(angle);
        Self { cos, sin }
    }

    /// A turn by an angle in degrees. Multiples of 90 are exact.
    pub fn degrees(angle: f32) -> Self {
        let angle = libm::fmod(f64::from(angle), 360.0);
        let quarters = libm::round(angle / 90.0);
        let (sin, cos) = libm::sincos((angle - quarters * 90.0).to_radians());
        let (sin, cos) = (sin as f32, cos as f32);
        // Subtracting from zero, unlike negating, never makes a negative zero.
        match quarters as i32 & 3 {
            0 => Self { cos, sin },
            1 => Self { cos: 0.0 - sin, sin: cos },
            2 => Self { cos: 0.0 - cos, sin: 0.0 - sin },
            _ => Self { cos: sin, sin: 0.0 - cos },
        }
    }

    /// The turn that points the x axis along `direction`, or `None` if that is zero or not finite.
    pub fn facing(direction: impl Into<[f32; 2]>) -> Option<Self> {
        Vec2::of(direction).try_normalize().map(Self::from_unit)
    }

    /// The turn with exactly this [cosine](Self::cos) and [sine](Self::sin), or `None` unless they
    /// make a unit vector. A turn that is stored as those two comes back with the same bits, which
    /// one stored as an angle may not.
    pub fn from_cos_sin(cos: f32, sin: f32) -> Option<Self> {
        ((cos * cos + sin * sin - 1.0).abs() <= MOST_STRETCH).then_some(Self { cos, sin })
    }

    /// The angle in radians, from -π to π.
    pub fn to_radians(self) -> f32 {
        libm::atan2f(self.sin, self.cos)
    }

    /// The cosine of the angle.
    #[inline]
    pub fn cos(self) -> f32 {
        self.cos
    }

    /// The sine of the angle.
    #[inline]
    pub fn sin(self) -> f32 {
        self.sin
    }

    /// The turn that undoes this one.
    #[inline]
    #[must_use]
    pub fn inverse(self) -> Self {
        Self { cos: self.cos, sin: 0.0 - self.sin }
    }

    /// Turns a vector.
    #[inline]
    pub fn apply(self, vector: impl Into<[f32; 2]>) -> Vec2 {
        let [x, y] = vector.into();
        Vec2::new(self.cos * x - self.sin * y, self.sin * x + self.cos * y)
    }

    /// Turns a vector back.
    #[inline]
    pub(crate) fn unapply(self, vector: Vec2) -> Vec2 {
        self.inverse().apply(vector)
    }

    #[inline]
    pub(crate) fn from_unit(x_axis: Vec2) -> Self {
        Self { cos: x_axis.x, sin: x_axis.y }
    }
}

impl Default for Rotation {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul for Rotation {
    type Output = Self;

    /// Both turns together. A product of any number of turns stays a pure turn.
    #[inline]
    fn mul(self, other: Self) -> Self {
        let axis = self.apply([other.cos, other.sin]);
        // One Newton step back to unit length, or rounding would compound into a scale.
        let error = axis.length_squared() - 1.0;
        if error.abs() > 2.0 * f32::EPSILON {
            return Self::from_unit(axis * (1.0 - 0.5 * error));
        }
        Self::from_unit(axis)
    }
}

/// A position and a rotation. A local point is turned first, and then moved.
///
/// ```
/// use quadrille::{Pose, Rotation, Vec2};
///
/// let ship = Pose::new([10.0, 0.0], Rotation::degrees(90.0));
/// let turret = ship * Pose::at([2.0, 0.0]);
/// assert_eq!(turret.position, Vec2::new(10.0, 2.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
pub struct Pose {
    /// Where the local origin is.
    pub position: Vec2,
    /// The turn about the local origin.
    pub rotation: Rotation,
}

impl Pose {
    /// At the origin, not turned.
    pub const IDENTITY: Self = Self { position: Vec2::ZERO, rotation: Rotation::IDENTITY };

    /// A pose from its parts.
    #[inline]
    pub fn new(position: impl Into<[f32; 2]>, rotation: Rotation) -> Self {
        Self { position: Vec2::of(position), rotation }
    }

    /// At a position, not turned.
    #[inline]
    pub fn at(position: impl Into<[f32; 2]>) -> Self {
        Self::new(position, Rotation::IDENTITY)
    }

    /// Where a local point is in the world.
    #[inline]
    pub fn to_world(self, local: impl Into<[f32; 2]>) -> Vec2 {
        self.position + self.rotation.apply(local)
    }

    /// Where a point of the world is in this pose's frame.
    #[inline]
    pub fn to_local(self, world: impl Into<[f32; 2]>) -> Vec2 {
        self.rotation.unapply(Vec2::of(world) - self.position)
    }

    /// The pose that undoes this one: `parent.inverse() * world` is a pose in the parent's frame.
    #[inline]
    #[must_use]
    pub fn inverse(self) -> Self {
        self.relative(Self::IDENTITY)
    }

    /// `other`, as seen from this pose's frame.
    #[inline]
    pub(crate) fn relative(self, other: Self) -> Self {
        Self::new(self.to_local(other.position), self.rotation.inverse() * other.rotation)
    }

    /// Whether a user may give it.
    #[inline]
    pub(crate) fn is_valid(self) -> bool {
        self.position.in_range() & !self.rotation.cos.is_nan()
    }

    /// [`is_valid`](Self::is_valid), with the reason.
    #[inline]
    pub(crate) fn checked(self) -> Result<Self> {
        check_point(["position.x", "position.y"], self.position)?;
        check(!self.rotation.cos.is_nan(), "rotation", self.rotation.cos, "a finite angle")?;
        Ok(self)
    }
}

impl Mul for Pose {
    type Output = Self;

    /// Where a child is in the world, given its pose in this one's frame.
    #[inline]
    fn mul(self, child: Self) -> Self {
        Self::new(self.to_world(child.position), self.rotation * child.rotation)
    }
}
