//! Points and poses in double precision. Differences of `f32` coordinates are exact in it, and no
//! product of them overflows or vanishes, so the tests need few special cases.

use core::ops::{Add, Mul, Neg, Sub};

use super::pose::Pose;
use super::scalar::sqrt64;
use super::vec2::Vec2;

/// The lesser, with the two zeros treated alike on every machine.
#[inline(always)]
pub(crate) fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The greater, with the two zeros treated alike on every machine.
#[inline(always)]
pub(crate) fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// Limits a value to the range from 0 to 1. NaN becomes 0.
#[inline(always)]
pub(crate) fn saturate(value: f64) -> f64 {
    min(max(value, 0.0), 1.0)
}

/// A point or a vector.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    pub const ZERO: Self = Self::new(0.0, 0.0);
    pub const X: Self = Self::new(1.0, 0.0);
    pub const Y: Self = Self::new(0.0, 1.0);

    #[inline]
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    #[inline]
    pub const fn splat(value: f64) -> Self {
        Self::new(value, value)
    }

    /// Adding zero turns a negative zero, which prints and hashes differently, into a plain one.
    #[inline]
    pub fn to_vec2(self) -> Vec2 {
        Vec2::new(self.x as f32 + 0.0, self.y as f32 + 0.0)
    }

    #[inline]
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    #[inline]
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    /// A quarter turn, in the direction that takes `X` to `Y`.
    #[inline]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    #[inline]
    pub fn length(self) -> f64 {
        sqrt64(self.dot(self))
    }

    /// The same direction with length 1, or `None` for zero.
    #[inline]
    pub fn unit(self) -> Option<Self> {
        let length = self.length();
        (length > 0.0).then(|| self.over(length))
    }

    /// Divides, which unlike multiplying by a reciprocal keeps the axes exact.
    #[inline]
    pub fn over(self, divisor: f64) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }

    #[inline]
    pub fn min(self, other: Self) -> Self {
        Self::new(min(self.x, other.x), min(self.y, other.y))
    }

    #[inline]
    pub fn max(self, other: Self) -> Self {
        Self::new(max(self.x, other.x), max(self.y, other.y))
    }

    #[inline]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs())
    }

    /// The largest coordinate, ignoring signs.
    #[inline]
    pub fn magnitude(self) -> f64 {
        max(self.x.abs(), self.y.abs())
    }

    /// The outward normal of an edge from here to `to` that has its solid on the left.
    #[inline]
    pub fn normal_towards(self, to: Self) -> Point {
        -(to - self).unit().unwrap_or(Self::X).perp()
    }

    /// The point of a segment that is nearest to this one.
    #[inline]
    pub fn closest_on(self, [from, to]: [Self; 2]) -> Self {
        let edge = to - from;
        from + edge * saturate(edge.dot(self - from) / edge.dot(edge))
    }

    /// Positive if the path from here through `via` to `to` turns left.
    #[inline]
    pub fn turn(self, via: Self, to: Self) -> f64 {
        (via - self).cross(to - via)
    }
}

impl From<Vec2> for Point {
    #[inline]
    fn from(vector: Vec2) -> Self {
        Self::new(vector.x.into(), vector.y.into())
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Point {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// A pose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub origin: Point,
    /// Where the local x axis points.
    pub axis: Point,
}

impl Frame {
    pub const IDENTITY: Self = Self::at(Point::ZERO);

    #[inline]
    pub const fn at(origin: Point) -> Self {
        Self { origin, axis: Point::X }
    }

    /// A pose as it is given. Its `f32` rotation also scales a little.
    #[inline]
    pub(crate) fn rough(pose: Pose) -> Self {
        let axis = Point::new(pose.rotation.cos().into(), pose.rotation.sin().into());
        Self { origin: pose.position.into(), axis }
    }

    /// The factor that undoes that scale: a series for 1/√(1 + error).
    #[inline]
    pub(crate) fn rescaling(self) -> f64 {
        let error = self.axis.dot(self.axis) - 1.0;
        1.0 + error * (0.375 * error - 0.5)
    }

    /// Half of the size of the upright box around a local one.
    #[inline]
    pub fn upright(self, half: Point) -> Point {
        let Point { x: cos, y: sin } = self.axis.abs();
        Point::new(cos * half.x + sin * half.y, sin * half.x + cos * half.y)
    }

    /// The same axes, with the origin moved to a local point.
    #[inline]
    pub fn shifted(self, local: Point) -> Self {
        Self { origin: self.to_world(local), ..self }
    }

    /// Turns a local vector to the world's axes.
    #[inline]
    pub fn turn(self, vector: Point) -> Point {
        self.axis * vector.x + self.axis.perp() * vector.y
    }

    /// Turns a vector of the world to the local axes.
    #[inline]
    pub fn unturn(self, vector: Point) -> Point {
        Point::new(self.axis.dot(vector), self.axis.cross(vector))
    }

    #[inline]
    pub fn to_world(self, local: Point) -> Point {
        self.origin + self.turn(local)
    }

    #[inline]
    pub fn to_local(self, world: Point) -> Point {
        self.unturn(world - self.origin)
    }

    /// Where a child is in the world, given its pose in this frame.
    #[inline]
    pub fn child(self, child: Self) -> Self {
        Self { origin: self.to_world(child.origin), axis: self.turn(child.axis) }
    }

    /// `other`, as seen from this frame.
    #[inline]
    pub fn relative(self, other: Self) -> Self {
        Self { origin: self.to_local(other.origin), axis: self.unturn(other.axis) }
    }
}

impl From<Pose> for Frame {
    #[inline]
    fn from(pose: Pose) -> Self {
        let rough = Self::rough(pose);
        Self { axis: rough.axis * rough.rescaling(), ..rough }
    }
}
