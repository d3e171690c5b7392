//! Makes a shape again, stretched, mirrored or rounded.

use alloc::vec::Vec;

use super::convex::Polygon;
use super::repr::{Composite, Repr, Shape, ShapeKind};
use crate::error::{Error, Result, check, check_point, check_size};
use crate::math::{Each, Frame, Point, Pose, Rotation, Vec2};
use crate::shape::convex::polygon;

impl Shape {
    /// This shape grown by `radius` on every side, which rounds its corners.
    pub fn rounded(&self, radius: f32) -> Result<Self> {
        self.rebuilt(Vec2::splat(1.0), check_size("radius", radius)?)
    }

    /// This shape stretched along its own axes. A negative factor mirrors it.
    ///
    /// # Errors
    /// If a factor is 0, or if the two differ in size and the shape has a radius, since a shape
    /// can't hold an ellipse.
    pub fn scaled(&self, factor: impl Into<[f32; 2]>) -> Result<Self> {
        let factor = check_point(["factor.x", "factor.y"], Vec2::of(factor))?;
        check(factor.x != 0.0, "factor.x", factor.x, "other than 0")?;
        check(factor.y != 0.0, "factor.y", factor.y, "other than 0")?;
        self.rebuilt(factor, 0.0)
    }

    /// This shape scaled by `factor`, and then grown by `growth`.
    fn rebuilt(&self, factor: Vec2, growth: f32) -> Result<Self> {
        let radius_of = |radius| new_radius(radius, factor, growth);
        let all = |points: &[Vec2]| polygon::collect(points.iter().map(|&p| stretch(p, factor)));
        match self.kind() {
            ShapeKind::Circle { radius } => Self::circle(radius_of(radius)?),
            ShapeKind::Rect { size, radius } => {
                let size = stretch(size, factor).abs();
                let rect = Self(Repr::Rect { half: size * 0.5, radius: radius_of(radius)? });
                rect.checked().map(|()| rect)
            }
            ShapeKind::Capsule { a, b, radius } => {
                Self::capsule(stretch(a, factor), stretch(b, factor), radius_of(radius)?)
            }
            ShapeKind::Polygon { points, radius } => {
                let polygon = Polygon::new(&all(points)?)?.into();
                Ok(Self(Repr::Polygon { polygon, radius: radius_of(radius)? }))
            }
            ShapeKind::Concave { points, radius } => {
                Composite::concave(&all(points)?, radius_of(radius)?).map(Self::of_composite)
            }
            ShapeKind::Chain { points, closed, radius } => {
                Composite::chain(all(points)?, closed, radius_of(radius)?).map(Self::of_composite)
            }
            ShapeKind::Compound { parts } => {
                let part =
                    |(shape, pose): &(Shape, Pose)| shape.rebuilt_part(*pose, factor, growth);
                Self::compound(parts.iter().map(part).collect::<Result<Vec<_>>>()?)
            }
        }
    }

    fn rebuilt_part(&self, pose: Pose, factor: Vec2, growth: f32) -> Result<(Self, Pose)> {
        let (cos, sin) = (pose.rotation.cos(), pose.rotation.sin());
        let position = stretch(pose.position, factor);
        if cos == 0.0 {
            let swapped = Vec2::new(factor.y, factor.x);
            return Ok((self.rebuilt(swapped, growth)?, Pose::new(position, pose.rotation)));
        }
        if sin == 0.0 || factor.x.abs() == factor.y.abs() {
            // Seen in a mirror, a turn goes the other way.
            let mirrored = (factor.x < 0.0) != (factor.y < 0.0);
            let rotation = if mirrored { pose.rotation.inverse() } else { pose.rotation };
            return Ok((self.rebuilt(factor, growth)?, Pose::new(position, rotation)));
        }
        Ok((self.turned(pose.rotation)?.rebuilt(factor, growth)?, Pose::at(position)))
    }

    /// A part with its rotation worked into its points, so that it can be sheared.
    fn turned(&self, rotation: Rotation) -> Result<Self> {
        let all = |points: &[Vec2]| points.iter().map(|&p| rotation.apply(p)).collect::<Vec<_>>();
        match self.kind() {
            ShapeKind::Circle { .. } | ShapeKind::Compound { .. } => Ok(self.clone()),
            ShapeKind::Rect { size, radius } => {
                let hull = self.hull(Frame::from(Pose::new(Vec2::ZERO, rotation)));
                let corners = [0, 1, 2, 3].each(|i| Point::to_vec2(hull.point(i)));
                if size.x == 0.0 || size.y == 0.0 {
                    return Self::capsule(corners[0], corners[2], radius);
                }
                Self::polygon(corners)?.rounded(radius)
            }
            ShapeKind::Capsule { a, b, radius } => {
                Self::capsule(rotation.apply(a), rotation.apply(b), radius)
            }
            ShapeKind::Polygon { points, radius } => Self::polygon(all(points))?.rounded(radius),
            ShapeKind::Concave { points, radius } => {
                Composite::concave(&all(points), radius).map(Self::of_composite)
            }
            ShapeKind::Chain { points, closed, radius } => {
                Composite::chain(all(points), closed, radius).map(Self::of_composite)
            }
        }
    }
}

fn stretch(point: Vec2, factor: Vec2) -> Vec2 {
    Vec2::new(point.x * factor.x, point.y * factor.y)
}

fn new_radius(radius: f32, factor: Vec2, growth: f32) -> Result<f32> {
    if radius > 0.0 && factor.x.abs() != factor.y.abs() {
        return Err(Error::BadShape {
            problem: "a shape with a radius can't be scaled unevenly",
            point: None,
            advice: "scale both axes alike, round it after scaling, or use Shape::polygon",
        });
    }
    check_size("radius", radius * factor.x.abs() + growth)
}
