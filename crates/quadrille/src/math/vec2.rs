//! A point or a vector in the plane.

use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use super::scalar::{self, MAX_COORDINATE};

/// A point or a vector.
///
/// Arguments take anything that converts to `[f32; 2]`: this, arrays, tuples, and glam's `Vec2`.
/// To go the other way, use `.to_array().into()`.
///
/// ```
/// use quadrille::Vec2;
///
/// let (velocity, normal) = (Vec2::new(3.0, -4.0), Vec2::Y);
/// let sliding = velocity - normal * velocity.dot(normal);
/// assert_eq!(sliding.to_array(), [3.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vec2 {
    /// The first coordinate.
    pub x: f32,
    /// The second coordinate, which may point up or down.
    pub y: f32,
}

impl Vec2 {
    /// `(0, 0)`.
    pub const ZERO: Self = Self::new(0.0, 0.0);
    /// `(1, 0)`.
    pub const X: Self = Self::new(1.0, 0.0);
    /// `(0, 1)`.
    pub const Y: Self = Self::new(0.0, 1.0);

    /// A vector from its coordinates.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// A vector with both coordinates the same.
    #[inline]
    pub const fn splat(value: f32) -> Self {
        Self::new(value, value)
    }

    /// `[x, y]`.
    #[inline]
    pub const fn to_array(self) -> [f32; 2] {
        [self.x, self.y]
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The cross product: positive when `other` lies on the [`perp`](Self::perp) side.
    #[inline]
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// A quarter turn, in the direction that takes `X` to `Y`.
    #[inline]
    #[must_use]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f32 {
        scalar::sqrt(self.length_squared())
    }

    /// The square of the length.
    #[inline]
    pub fn length_squared(self) -> f32 {
        self.dot(self)
    }

    /// The same direction with length 1, or `None` if this is zero or not finite.
    #[inline]
    pub fn try_normalize(self) -> Option<Self> {
        // In f64, no square of an f32 overflows or vanishes.
        let (x, y) = (f64::from(self.x), f64::from(self.y));
        let length = scalar::sqrt64(x * x + y * y);
        (length > 0.0 && length.is_finite())
            .then(|| Self::new((x / length) as f32, (y / length) as f32))
    }

    /// The lesser of each coordinate.
    #[inline]
    #[must_use]
    pub fn min(self, other: Self) -> Self {
        Self::new(scalar::min(self.x, other.x), scalar::min(self.y, other.y))
    }

    /// The greater of each coordinate.
    #[inline]
    #[must_use]
    pub fn max(self, other: Self) -> Self {
        Self::new(scalar::max(self.x, other.x), scalar::max(self.y, other.y))
    }

    /// Each coordinate without its sign.
    #[inline]
    #[must_use]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs())
    }

    /// Converts an argument.
    #[inline]
    pub(crate) fn of(value: impl Into<[f32; 2]>) -> Self {
        value.into().into()
    }

    /// The greater coordinate.
    #[inline]
    pub(crate) fn max_element(self) -> f32 {
        scalar::max(self.x, self.y)
    }

    /// Whether both coordinates are numbers within [`MAX_COORDINATE`].
    #[inline]
    pub(crate) fn in_range(self) -> bool {
        (self.x.abs() <= MAX_COORDINATE) & (self.y.abs() <= MAX_COORDINATE)
    }
}

impl From<[f32; 2]> for Vec2 {
    #[inline]
    fn from([x, y]: [f32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<(f32, f32)> for Vec2 {
    #[inline]
    fn from((x, y): (f32, f32)) -> Self {
        Self::new(x, y)
    }
}

impl From<Vec2> for [f32; 2] {
    #[inline]
    fn from(vector: Vec2) -> Self {
        vector.to_array()
    }
}

impl From<Vec2> for (f32, f32) {
    #[inline]
    fn from(vector: Vec2) -> Self {
        (vector.x, vector.y)
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Mul<Vec2> for f32 {
    type Output = Vec2;
    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl Div<f32> for Vec2 {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign<f32> for Vec2 {
    #[inline]
    fn mul_assign(&mut self, factor: f32) {
        *self = *self * factor;
    }
}

impl DivAssign<f32> for Vec2 {
    #[inline]
    fn div_assign(&mut self, divisor: f32) {
        *self = *self / divisor;
    }
}
