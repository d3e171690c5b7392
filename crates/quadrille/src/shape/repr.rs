//! The [`Shape`] type: what it stores, and reading it back.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;

use super::convex::{Hull, Polygon};
use super::faces::{Cone, Face};
use super::tree::Tree;
use crate::digest::CachedDigest;
use crate::error::{Result, check_size};
use crate::math::{Bounds, Each, Frame, Point, Pose, Rotation, Vec2, bounds};
use crate::prefetch::prefetch_lines;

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
pub struct Shape(pub(super) Repr);

#[derive(Clone, PartialEq)]
pub(super) enum Repr {
    Circle { radius: f32 },
    Rect { half: Vec2, radius: f32 },
    Capsule { ends: [Vec2; 2], radius: f32 },
    Polygon { polygon: Arc<Polygon>, radius: f32 },
    Composite(Arc<Composite>),
}

/// What the user asked for.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Source {
    Concave { points: Vec<Vec2>, radius: f32 },
    Chain { points: Vec<Vec2>, closed: bool, radius: f32 },
    Compound { parts: Vec<(Shape, Pose)> },
}

/// A shape of many convex pieces: a compound, a concave polygon or a chain.
pub(super) struct Composite {
    pub source: Source,
    pub pieces: Vec<(Shape, Pose)>,
    pub piece_tree: Tree,
    /// Each face, and the piece that it belongs to.
    pub faces: Vec<(Face, u32)>,
    pub face_tree: Tree,
    /// For each piece, the normals that it may give.
    pub cones: Vec<Vec<Cone>>,
    pub bounds: Bounds,
    /// How far the farthest point is from the origin.
    pub bounding_radius: f64,
    pub digest: CachedDigest,
}

impl PartialEq for Composite {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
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
    /// What the shape is made of.
    pub fn kind(&self) -> ShapeKind<'_> {
        match self.0 {
            Repr::Circle { radius } => ShapeKind::Circle { radius },
            Repr::Rect { half, radius } => ShapeKind::Rect { size: half * 2.0, radius },
            Repr::Capsule { ends: [a, b], radius } => ShapeKind::Capsule { a, b, radius },
            Repr::Polygon { ref polygon, radius } => {
                ShapeKind::Polygon { points: &polygon.points, radius }
            }
            Repr::Composite(ref composite) => match composite.source {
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
        Self(Repr::Circle { radius })
    }

    #[inline]
    pub(crate) fn rect_unchecked(width: f32, height: f32) -> Self {
        Self(Repr::Rect { half: Vec2::new(width, height) * 0.5, radius: 0.0 })
    }

    /// Makes the checks that the unchecked constructors leave out.
    #[inline]
    pub(crate) fn checked(&self) -> Result<()> {
        match self.0 {
            Repr::Circle { radius } => check_size("radius", radius).map(drop),
            Repr::Rect { half, .. } => {
                check_size("width", half.x * 2.0).and(check_size("height", half.y * 2.0)).map(drop)
            }
            _ => Ok(()),
        }
    }

    /// Asks for what a test of a polygon reads.
    #[inline]
    pub(crate) fn prefetch(&self) {
        if let Repr::Polygon { polygon, .. } = &self.0 {
            prefetch_lines(Arc::as_ptr(polygon), 0..size_of::<Polygon>() / 64 + 1);
        }
    }

    /// The radius, if it is a circle.
    #[inline]
    pub(crate) fn as_circle(&self) -> Option<f32> {
        if let Repr::Circle { radius } = self.0 { Some(radius) } else { None }
    }

    /// Half of the size along the world's axes, if it is a sharp rectangle that lines up with them.
    #[inline]
    pub(crate) fn as_upright_rect(&self, rotation: Rotation) -> Option<Vec2> {
        match self.0 {
            Repr::Rect { half, radius: 0.0 } if rotation.sin() == 0.0 => Some(half),
            Repr::Rect { half, radius: 0.0 } if rotation.cos() == 0.0 => {
                Some(Vec2::new(half.y, half.x))
            }
            _ => None,
        }
    }

    /// Places a convex shape. Callers take any other apart first.
    #[inline(always)]
    pub(crate) fn hull(&self, place: Frame) -> Hull<'_> {
        match &self.0 {
            Repr::Circle { radius } => Hull::circle(place.origin, f64::from(*radius)),
            Repr::Rect { half, radius } => Hull::rect(place, (*half).into(), f64::from(*radius)),
            Repr::Capsule { ends, radius } => {
                let [from, to] = ends.each(Point::from);
                let normal = place.turn(from.normal_towards(to));
                Hull::capsule(place.to_world(from), place.to_world(to), normal, f64::from(*radius))
            }
            Repr::Polygon { polygon, radius } => polygon.hull(place, f64::from(*radius)),
            Repr::Composite(_) => Hull::circle(place.origin, 0.0),
        }
    }

    /// The bounds of its [`hull`](Self::hull), without the normals that a hull has.
    #[inline]
    pub(super) fn convex_bounds(&self, place: Frame) -> Bounds {
        let around = |points: &[Point]| bounds::around(points.iter().map(|&it| place.to_world(it)));
        let (core, radius) = match &self.0 {
            Repr::Rect { half, radius } => {
                let (x, y) = (place.axis * half.x.into(), place.axis.perp() * half.y.into());
                let reach = x.max(-x) + y.max(-y);
                ([place.origin - reach, place.origin + reach], radius)
            }
            Repr::Capsule { ends, radius } => (around(&ends.each(Point::from)), radius),
            Repr::Polygon { polygon, radius } if polygon.points.len() <= 8 => {
                (around(polygon.ring().points), radius)
            }
            _ => return self.hull(place).bounds(),
        };
        bounds::grown(core, (*radius).into())
    }

    /// Visits the exposed faces in an area, with their numbers. A convex shape has none.
    pub(crate) fn for_each_face(&self, area: Bounds, mut visit: impl FnMut(u32, &Face)) {
        if let Some(composite) = self.composite() {
            composite.face_tree.each_in(area, |at| visit(at as u32, &composite.faces[at].0));
        }
    }

    #[inline]
    pub(super) fn composite(&self) -> Option<&Composite> {
        if let Repr::Composite(composite) = &self.0 { Some(composite) } else { None }
    }

    pub(super) fn of_composite(composite: Composite) -> Self {
        Self(Repr::Composite(composite.into()))
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.kind().fmt(f)
    }
}
