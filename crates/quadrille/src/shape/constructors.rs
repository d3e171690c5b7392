//! The constructors of [`Shape`], which check what they are given.

use super::convex::Polygon;
use super::repr::{Composite, Repr, Shape};
use crate::error::{Result, check_point, check_size};
use crate::math::{Pose, Vec2};
use crate::shape::convex::polygon;

impl Shape {
    /// A circle about the origin. A radius of 0 makes a point.
    ///
    /// # Errors
    /// Here and in every constructor: if a number is NaN or beyond ±1e9, or a size is negative.
    pub fn circle(radius: f32) -> Result<Self> {
        check_size("radius", radius).map(Self::circle_unchecked)
    }

    /// A rectangle of this full size, centred on the origin.
    pub fn rect(width: f32, height: f32) -> Result<Self> {
        Ok(Self::rect_unchecked(check_size("width", width)?, check_size("height", height)?))
    }

    /// Everything within `radius` of the line from `a` to `b`.
    pub fn capsule(a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>, radius: f32) -> Result<Self> {
        let a = check_point(["a.x", "a.y"], Vec2::of(a))?;
        let b = check_point(["b.x", "b.y"], Vec2::of(b))?;
        Ok(Self(Repr::Capsule { ends: [a, b], radius: check_size("radius", radius)? }))
    }

    /// The line from `a` to `b`, which blocks from both sides.
    pub fn segment(a: impl Into<[f32; 2]>, b: impl Into<[f32; 2]>) -> Result<Self> {
        Self::capsule(a, b, 0.0)
    }

    /// A convex polygon, in either winding. Repeated and collinear points are left out.
    ///
    /// # Errors
    /// If it is concave, crosses itself or has no area. The error names the point at fault.
    ///
    /// ```
    /// use quadrille::Shape;
    ///
    /// let arrow = [[0.0, 0.0], [2.0, 1.0], [0.0, 2.0], [0.5, 1.0]];
    /// assert!(Shape::polygon(arrow).unwrap_err().to_string().contains("concave at point 3"));
    /// assert!(Shape::concave(arrow).is_ok());
    /// ```
    pub fn polygon(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self> {
        let polygon = Polygon::new(&polygon::collect(points)?)?.into();
        Ok(Self(Repr::Polygon { polygon, radius: 0.0 }))
    }

    /// A solid polygon of any outline, in either winding. Repeated and collinear points are left
    /// out.
    ///
    /// # Errors
    /// If the outline crosses or touches itself, or has no area.
    pub fn concave(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self> {
        Composite::concave(&polygon::collect(points)?, 0.0).map(Self::of_composite)
    }

    /// A line through the points, which blocks from both sides and may cross itself.
    ///
    /// # Errors
    /// If there are not two different points.
    pub fn chain(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self> {
        Composite::chain(polygon::collect(points)?, false, 0.0).map(Self::of_composite)
    }

    /// A [`chain`](Self::chain) whose last point is joined to its first. It is hollow, so it can
    /// keep things in as well as out.
    pub fn closed_chain(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self> {
        Composite::chain(polygon::collect(points)?, true, 0.0).map(Self::of_composite)
    }

    /// Shapes of any kind, each at its own pose, as one. They may abut, overlap or stand apart,
    /// and nothing snags where they join.
    ///
    /// # Errors
    /// If there are no parts.
    ///
    /// ```
    /// use quadrille::{Pose, Shape};
    ///
    /// let hammer = Shape::compound([
    ///     (Shape::capsule([0.0, 0.0], [0.0, 3.0], 0.1)?, Pose::IDENTITY),
    ///     (Shape::rect(1.5, 0.5)?, Pose::at([0.0, 3.0])),
    /// ])?;
    /// assert!(hammer.contains_point(Pose::IDENTITY, [0.5, 3.0]));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn compound(parts: impl IntoIterator<Item = (Shape, Pose)>) -> Result<Self> {
        let checked = parts.into_iter().enumerate().map(|(i, (shape, pose))| {
            polygon::check_count(i + 1, "parts in one shape")?;
            shape.checked().and(pose.checked()).map_err(|error| error.in_item(i))?;
            Ok((shape, pose))
        });
        Composite::compound(checked.collect::<Result<_>>()?).map(Self::of_composite)
    }
}
