//! What the tests between two shapes report.

use crate::math::{Frame, Point, Vec2, scalar};

/// How far apart two things are, and where they are closest.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gap {
    /// The distance between the surfaces, or 0 if they overlap.
    pub distance: f32,
    /// The closest point of the first thing, and of the second. If they overlap, both are the
    /// same point, at the overlap.
    pub points: [Vec2; 2],
}

/// Where two shapes overlap, and how to part them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShapeContact {
    /// A unit vector from the first shape towards the second.
    pub normal: Vec2,
    /// How far the second must move along the normal to only touch. It is 0 if it already does.
    pub depth: f32,
    /// Which of each shape's [`pieces`](super::Shape::pieces) touch.
    pub pieces: [u32; 2],
    pub(crate) points: [Vec2; 2],
    pub(crate) count: u8,
}

impl ShapeContact {
    /// One point, or two where edges lie against each other, midway between the two surfaces.
    #[inline]
    pub fn points(&self) -> &[Vec2] {
        &self.points[..usize::from(self.count)]
    }

    /// The same contact, with the shapes the other way round.
    #[inline]
    pub(crate) fn flipped(self) -> Self {
        Self { normal: Vec2::ZERO - self.normal, pieces: [self.pieces[1], self.pieces[0]], ..self }
    }

    /// Takes in a contact that has the same normal, keeping the greater depth and the outermost
    /// points. Returns whether it did.
    pub(crate) fn absorb(&mut self, other: &Self) -> bool {
        if (self.normal - other.normal).abs().max_element() > 2.0 * f32::EPSILON {
            return false;
        }
        let (normal, origin) = (self.normal, self.points[0]);
        let along = |point: Vec2| normal.cross(point - origin);
        let mut ends = [origin; 2];
        for &point in self.points().iter().chain(other.points()) {
            if along(point) < along(ends[0]) {
                ends[0] = point;
            } else if along(point) > along(ends[1]) {
                ends[1] = point;
            }
        }
        self.points = ends;
        self.count = if ends[0] == ends[1] { 1 } else { 2 };
        self.depth = scalar::max(self.depth, other.depth);
        true
    }
}

/// Where a ray or a moving shape first meets a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShapeHit {
    /// How much of the move is made before the hit, from 0 to 1.
    pub fraction: f32,
    /// Where the two touch at that moment.
    pub point: Vec2,
    /// The unit normal of the surface that was hit. It faces the caster.
    pub normal: Vec2,
    /// Whether the cast began inside. If so, the fraction is 0 and the normal leads out.
    pub started_inside: bool,
    /// Which of the [`pieces`](super::Shape::pieces) of the obstacle was hit.
    pub piece: u32,
}

/// A hit on a shape or a grid. Every cast gives one, and each public hit is made from it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RawHit {
    pub fraction: f32,
    pub point: Vec2,
    /// Faces the caster.
    pub normal: Vec2,
    pub started_inside: bool,
    pub piece: u32,
    /// The cell and its material, if a grid was hit.
    pub tile: Option<([i32; 2], u16)>,
    pub caster_cell: Option<[i32; 2]>,
    pub one_way: bool,
}

impl RawHit {
    /// A hit that was worked out in `frame`.
    #[inline(always)]
    pub fn new(frame: Frame, time: f64, point: Point, normal: Point) -> Self {
        let (point, normal) = (frame.to_world(point).to_vec2(), frame.turn(normal).to_vec2());
        Self { fraction: time as f32, point, normal, ..Self::default() }
    }

    /// The hit of a cast that started inside.
    #[inline]
    pub fn inside(frame: Frame, point: Point, normal: Point) -> Self {
        Self { started_inside: true, ..Self::new(frame, 0.0, point, normal) }
    }

    /// Sorts what was started inside first, and then by fraction.
    #[inline]
    pub fn rank(&self) -> (bool, f32) {
        (!self.started_inside, self.fraction)
    }

    /// Given the hit of an obstacle cast by `-delta` at a shape, the hit of that shape cast by
    /// `delta` at the obstacle.
    #[inline]
    pub fn reversed(self, delta: Vec2) -> Self {
        let point = Point::from(self.point) + Point::from(delta) * self.fraction.into();
        Self { point: point.to_vec2(), normal: Vec2::ZERO - self.normal, ..self }
    }

    #[inline]
    pub(super) fn to_public(self) -> ShapeHit {
        let Self { fraction, point, normal, started_inside, piece, .. } = self;
        ShapeHit { fraction, point, normal, started_inside, piece }
    }
}

/// A contact between two things, with the cell of each that is a grid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RawContact {
    pub contact: ShapeContact,
    pub cells: [Option<[i32; 2]>; 2],
}
