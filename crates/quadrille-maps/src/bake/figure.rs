//! The geometry of drawn objects, in double precision until it becomes a [`Shape`].

use quadrille::{MAX_COORDINATE, Rotation, Shape, Side, Vec2};

use crate::error::{Error, Result};
use crate::model::{FLIP_DIAGONAL, FLIP_X, FLIP_Y, Form, Object, to_vec2};

pub(super) type Point = [f64; 2];

/// With this many sides, a polygon is within 0.5% of the radius of the ellipse that it stands for.
pub(super) const SIDES_OF_AN_ELLIPSE: usize = 32;
/// Stretches that differ by less than this fraction are equal but for rounding.
const SAME_STRETCH: f64 = 1e-6;

/// A linear map and then a shift.
#[derive(Clone, Copy)]
pub(super) struct Affine {
    /// Where the unit vectors go.
    axes: [Point; 2],
    shift: Point,
}

impl Affine {
    pub const IDENTITY: Self = Self { axes: [[1.0, 0.0], [0.0, 1.0]], shift: [0.0; 2] };

    pub fn shifted(self, [x, y]: Point) -> Self {
        Self { shift: [self.shift[0] + x, self.shift[1] + y], ..self }
    }

    pub fn scaled(self, [x, y]: Point) -> Self {
        self.then(Self { axes: [[x, 0.0], [0.0, y]], ..Self::IDENTITY })
    }

    /// Clockwise, as y is down.
    pub fn turned(self, degrees: f64) -> Self {
        let [cos, sin] = direction(degrees);
        self.then(Self { axes: [[cos, sin], [-sin, cos]], ..Self::IDENTITY })
    }

    /// Applies a tile's flips within a box of `size` from the origin, and returns its new size.
    pub fn flipped(mut self, flagged: u32, mut size: Point) -> (Self, Point) {
        if flagged & FLIP_DIAGONAL != 0 {
            self = self.then(Self { axes: [[0.0, 1.0], [1.0, 0.0]], ..Self::IDENTITY });
            size.reverse();
        }
        if flagged & FLIP_X != 0 {
            self = self.scaled([-1.0, 1.0]).shifted([size[0], 0.0]);
        }
        if flagged & FLIP_Y != 0 {
            self = self.scaled([1.0, -1.0]).shifted([0.0, size[1]]);
        }
        (self, size)
    }

    pub fn then(self, next: Self) -> Self {
        Self { axes: self.axes.map(|axis| next.vector(axis)), shift: next.point(self.shift) }
    }

    fn vector(self, [x, y]: Point) -> Point {
        [0, 1].map(|i| self.axes[0][i] * x + self.axes[1][i] * y)
    }

    pub fn point(self, point: Point) -> Point {
        let [x, y] = self.vector(point);
        [x + self.shift[0], y + self.shift[1]]
    }

    /// The side that `side` comes to face most nearly.
    pub fn side(self, side: Side) -> Side {
        match self.vector(side.normal().to_array().map(f64::from)) {
            [x, y] if x.abs() > y.abs() => {
                if x < 0.0 {
                    Side::MinX
                } else {
                    Side::MaxX
                }
            }
            [_, y] => {
                if y < 0.0 {
                    Side::MinY
                } else {
                    Side::MaxY
                }
            }
        }
    }

    /// What it multiplies lengths by, if it keeps circles round.
    fn even_stretch(self) -> Option<f64> {
        let [[a, b], [c, d]] = self.axes;
        let squared = a * a + b * b;
        let unevenness = (c * c + d * d - squared).abs() + (a * c + b * d).abs();
        (unevenness <= SAME_STRETCH * squared).then(|| squared.sqrt())
    }
}

/// The library's own trigonometry gives the same bits on every machine.
fn direction(degrees: f64) -> Point {
    let rotation = Rotation::degrees(degrees as f32);
    [rotation.cos(), rotation.sin()].map(f64::from)
}

#[derive(Clone)]
pub(super) struct Figure {
    pub points: Vec<Point>,
    pub kind: FigureKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum FigureKind {
    Polygon,
    Polyline,
    /// Everything within this radius of the line between two points.
    Round(f64),
}

impl Figure {
    pub fn rect([width, height]: Point) -> Self {
        let points = vec![[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
        Self { points, kind: FigureKind::Polygon }
    }

    /// An object about its own position.
    pub fn of(object: &Object) -> Self {
        Self::unturned(object).mapped(Affine::IDENTITY.turned(object.degrees))
    }

    /// Like `of`, without the rotation. A tile's figures are in `drawing`.
    pub fn unturned(object: &Object) -> Self {
        let half = object.size.map(|side| side / 2.0);
        let radius = if half[0].abs() < half[1].abs() { half[0].abs() } else { half[1].abs() };
        match &object.form {
            Form::Point => Self::rect([0.0; 2]),
            Form::Entity { pivot, .. } => {
                let corner = [0, 1].map(|axis| -pivot[axis] * object.size[axis]);
                Self::rect(object.size).mapped(Affine::IDENTITY.shifted(corner))
            }
            Form::Polygon(points) => Self { points: points.to_vec(), kind: FigureKind::Polygon },
            Form::Polyline(points) => Self { points: points.to_vec(), kind: FigureKind::Polyline },
            Form::Ellipse if radius > 0.0 => {
                let circle = Self { points: vec![[1.0; 2]; 2], kind: FigureKind::Round(1.0) };
                circle.mapped(Affine::IDENTITY.scaled(half))
            }
            Form::Capsule if radius > 0.0 => {
                let end = |sign: f64| half.map(|half| half + sign * (half.abs() - radius));
                Self { points: vec![end(-1.0), end(1.0)], kind: FigureKind::Round(radius) }
            }
            _ => Self::rect(object.size),
        }
    }

    pub fn mapped(mut self, map: Affine) -> Self {
        if let FigureKind::Round(radius) = self.kind {
            match map.even_stretch() {
                Some(stretch) => self.kind = FigureKind::Round(radius * stretch),
                None => self = round_as_polygon([self.points[0], self.points[1]], radius),
            }
        }
        self.points.iter_mut().for_each(|point| *point = map.point(*point));
        self
    }

    /// The lowest and highest corners of the box around its points.
    pub fn bounds(&self) -> [Point; 2] {
        let along = |axis: usize| self.points.iter().map(move |point| point[axis]);
        let low = [0, 1].map(|axis| along(axis).min_by(f64::total_cmp).unwrap_or(0.0));
        [low, [0, 1].map(|axis| along(axis).max_by(f64::total_cmp).unwrap_or(0.0))]
    }

    /// The simplest shape for it, and where that shape's origin is. A figure that is a single
    /// point has none. A polygon that crosses itself becomes a closed chain.
    pub fn to_shape(&self) -> quadrille::Result<Option<(Shape, Point)>> {
        let points = || self.points.iter().map(|&point| to_vec2(point));
        let first = points().next().unwrap_or(Vec2::ZERO);
        let is_point = points().all(|point| point == first);
        let [low, high] = self.bounds();
        let shape = match self.kind {
            FigureKind::Round(radius) if is_point => {
                return Ok(Some((Shape::circle(radius as f32)?, low)));
            }
            FigureKind::Round(radius) => {
                Shape::capsule(first, to_vec2(self.points[1]), radius as f32)
            }
            _ if is_point => return Ok(None),
            FigureKind::Polyline if self.points.first() == self.points.last() => {
                Shape::closed_chain(points())
            }
            FigureKind::Polyline => Shape::chain(points()),
            FigureKind::Polygon if low[0] == high[0] || low[1] == high[1] => {
                Shape::chain([low, high].map(to_vec2))
            }
            FigureKind::Polygon if self.is_upright_rect() => {
                let rect = Shape::rect((high[0] - low[0]) as f32, (high[1] - low[1]) as f32)?;
                return Ok(Some((rect, [0, 1].map(|axis| low[axis].midpoint(high[axis])))));
            }
            FigureKind::Polygon => Shape::polygon(points())
                .or_else(|_| Shape::concave(points()))
                .or_else(|_| Shape::closed_chain(points())),
        };
        Ok(Some((shape?, [0.0; 2])))
    }

    fn is_upright_rect(&self) -> bool {
        let [a, b, c, d] = self.points[..] else { return false };
        let sides = [[a[0], c[1]], [c[0], a[1]]];
        [b, d] == sides || [d, b] == sides
    }
}

/// Each corner lies on the rim of whichever end is farther in its direction.
fn round_as_polygon([a, b]: [Point; 2], radius: f64) -> Figure {
    let mut points = Vec::new();
    for step in 0..SIDES_OF_AN_ELLIPSE {
        let out = direction(360.0 * step as f64 / SIDES_OF_AN_ELLIPSE as f64);
        let [dx, dy] = [b[0] - a[0], b[1] - a[1]];
        let ends: &[Point] = match dx * out[0] + dy * out[1] {
            _ if a == b => &[a],
            // A straight side, which has both ends in the order of travel.
            0.0 if dy * out[0] > dx * out[1] => &[a, b],
            0.0 => &[b, a],
            along if along > 0.0 => &[b],
            _ => &[a],
        };
        points.extend(ends.iter().map(|end| [0, 1].map(|axis| end[axis] + radius * out[axis])));
    }
    Figure { points, kind: FigureKind::Polygon }
}

/// A point in the game's units, if the world can hold it.
pub(super) fn position([x, y]: Point) -> Result<Vec2> {
    if [x, y].iter().all(|at| at.abs() <= f64::from(MAX_COORDINATE)) {
        // Adding zero turns -0 into 0.
        return Ok(to_vec2([x + 0.0, y + 0.0]));
    }
    Err(Error::invalid(format!("the position ({x}, {y}) is not between -1e9 and 1e9")))
}
