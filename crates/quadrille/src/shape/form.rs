//! The [`Shape`] type: making one, and reading it back.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use super::composite::{Composite, Source};
use super::ring::{self, Polygon};
use crate::error::{Result, check, check_point, check_size};
use crate::math::{Pose, Rotation, Vec2};

/// The form of a collider, about its own origin. A [`Pose`] says where it is.
///
/// Any shape can be tested against any other, with or without a world. Cloning never allocates.
///
/// ```
/// use quadrille::{Pose, Shape};
///
/// let (ball, floor) = (Shape::circle(0.5)?, Shape::rect(10.0, 2.0)?);
/// let hit = ball.cast(Pose::at([0.0, 3.5]), [0.0, -4.0], &floor, Pose::IDENTITY).unwrap();
/// assert_eq!((hit.fraction, hit.normal.y), (0.5, 1.0));
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Shape(pub(super) Form);

#[derive(Clone, PartialEq)]
pub(super) enum Form {
    Circle { radius: f32 },
    Rect { half: Vec2, radius: f32 },
    Capsule { ends: [Vec2; 2], radius: f32 },
    Polygon { polygon: Arc<Polygon>, radius: f32 },
    Composite(Arc<Composite>),
}

/// What a [`Shape`] is made of, for drawing or exporting it. The surface is always `radius`
/// outside the rest of the description.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum ShapeKind<'a> {
    /// A circle about the origin.
    Circle {
        /// Its radius.
        radius: f32,
    },
    /// A rectangle about the origin.
    Rect {
        /// The width and height, before rounding.
        size: Vec2,
        /// The rounding.
        radius: f32,
    },
    /// A capsule, or a segment if the radius is 0.
    Capsule {
        /// The centre of one end.
        a: Vec2,
        /// The centre of the other.
        b: Vec2,
        /// Half of the thickness.
        radius: f32,
    },
    /// A convex polygon.
    Polygon {
        /// The corners, anticlockwise when y is up.
        points: &'a [Vec2],
        /// The rounding.
        radius: f32,
    },
    /// A solid polygon that may be concave.
    Concave {
        /// The corners, anticlockwise when y is up.
        points: &'a [Vec2],
        /// The rounding.
        radius: f32,
    },
    /// A line through points.
    Chain {
        /// The points, without repeats.
        points: &'a [Vec2],
        /// Whether the last is joined to the first.
        closed: bool,
        /// Half of the thickness.
        radius: f32,
    },
    /// Several shapes as one.
    Compound {
        /// Each part and its pose. None is itself a compound.
        parts: &'a [(Shape, Pose)],
    },
}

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
        Ok(Self(Form::Capsule { ends: [a, b], radius: check_size("radius", radius)? }))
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
        let polygon = Polygon::new(&collect(points)?)?.into();
        Ok(Self(Form::Polygon { polygon, radius: 0.0 }))
    }

    /// A solid polygon of any outline, in either winding. Repeated and collinear points are left
    /// out.
    ///
    /// # Errors
    /// If the outline crosses or touches itself, or has no area.
    pub fn concave(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self> {
        Composite::concave(&collect(points)?, 0.0).map(Self::of_composite)
    }

    /// A line through the points, which blocks from both sides and may cross itself.
    ///
    /// # Errors
    /// If there are not two different points.
    pub fn chain(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self> {
        Composite::chain(collect(points)?, false, 0.0).map(Self::of_composite)
    }

    /// A [`chain`](Self::chain) whose last point is joined to its first. It is hollow, so it can
    /// keep things in as well as out.
    pub fn closed_chain(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self> {
        Composite::chain(collect(points)?, true, 0.0).map(Self::of_composite)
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
            ring::check_count(i + 1, "parts in one shape")?;
            shape.checked().and(pose.checked()).map_err(|error| error.in_item(i))?;
            Ok((shape, pose))
        });
        Composite::compound(checked.collect::<Result<_>>()?).map(Self::of_composite)
    }

    /// This shape grown by `radius` on every side, which rounds its corners.
    pub fn rounded(&self, radius: f32) -> Result<Self> {
        self.remade(Vec2::splat(1.0), check_size("radius", radius)?)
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
        self.remade(factor, 0.0)
    }

    /// What the shape is made of.
    pub fn kind(&self) -> ShapeKind<'_> {
        match self.0 {
            Form::Circle { radius } => ShapeKind::Circle { radius },
            Form::Rect { half, radius } => ShapeKind::Rect { size: half * 2.0, radius },
            Form::Capsule { ends: [a, b], radius } => ShapeKind::Capsule { a, b, radius },
            Form::Polygon { ref polygon, radius } => {
                ShapeKind::Polygon { points: &polygon.points, radius }
            }
            Form::Composite(ref composite) => match composite.source {
                Source::Concave { ref points, radius } => ShapeKind::Concave { points, radius },
                Source::Chain { ref points, closed, radius } => {
                    ShapeKind::Chain { points, closed, radius }
                }
                Source::Compound { ref parts } => ShapeKind::Compound { parts },
            },
        }
    }

    /// Whether it is a single convex piece: a circle, rectangle, capsule, segment or polygon.
    #[inline]
    pub fn is_convex(&self) -> bool {
        self.composite().is_none()
    }

    /// The convex pieces that it is made of, each with its pose in this shape. A convex shape is
    /// its own only piece. Contacts and hits name pieces by their place in this list.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = (&Shape, Pose)> {
        let pieces = self.composite().map(|composite| &composite.pieces);
        (0..pieces.map_or(1, Vec::len))
            .map(move |i| pieces.map_or((self, Pose::IDENTITY), |all| (&all[i].0, all[i].1)))
    }

    #[inline]
    pub(crate) fn circle_unchecked(radius: f32) -> Self {
        Self(Form::Circle { radius })
    }

    #[inline]
    pub(crate) fn rect_unchecked(width: f32, height: f32) -> Self {
        Self(Form::Rect { half: Vec2::new(width, height) * 0.5, radius: 0.0 })
    }

    /// Makes the checks that the unchecked constructors leave out.
    #[inline]
    pub(crate) fn checked(&self) -> Result<()> {
        match self.0 {
            Form::Circle { radius } => check_size("radius", radius).map(drop),
            Form::Rect { half, .. } => {
                check_size("width", half.x * 2.0).and(check_size("height", half.y * 2.0)).map(drop)
            }
            _ => Ok(()),
        }
    }

    /// The radius, if it is a circle.
    #[inline]
    pub(crate) fn as_circle(&self) -> Option<f32> {
        if let Form::Circle { radius } = self.0 { Some(radius) } else { None }
    }

    /// Half of the size along the world's axes, if it is a sharp rectangle that lines up with them.
    #[inline]
    pub(crate) fn as_upright_rect(&self, rotation: Rotation) -> Option<Vec2> {
        match self.0 {
            Form::Rect { half, radius: 0.0 } if rotation.sin() == 0.0 => Some(half),
            Form::Rect { half, radius: 0.0 } if rotation.cos() == 0.0 => {
                Some(Vec2::new(half.y, half.x))
            }
            _ => None,
        }
    }

    #[inline]
    pub(super) fn composite(&self) -> Option<&Composite> {
        if let Form::Composite(composite) = &self.0 { Some(composite) } else { None }
    }

    pub(super) fn of_composite(composite: Composite) -> Self {
        Self(Form::Composite(composite.into()))
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}

fn collect(points: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Vec<Vec2>> {
    ring::collect(points.into_iter().map(Into::into))
}
