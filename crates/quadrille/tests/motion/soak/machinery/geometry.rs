//! Plain convex geometry in `f64`, which shares nothing with the library's own.

use std::ops::{Add, Mul, Sub};

use quadrille::{Id, Pose, ShapeKind, Vec2, World};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point(pub f64, pub f64);

impl Point {
    pub fn dot(self, other: Self) -> f64 {
        self.0 * other.0 + self.1 * other.1
    }

    pub fn perp(self) -> Self {
        Self(-self.1, self.0)
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    fn placed(self, pose: Pose) -> Self {
        let axis = Self(pose.rotation.cos().into(), pose.rotation.sin().into());
        Self::from(pose.position) + (axis * self.0 + axis.perp() * self.1) * axis.length().recip()
    }

    /// Where this goes if the frame that holds it goes from one pose to another.
    pub fn carried(self, from: Pose, to: Pose) -> Self {
        let (axis, offset) = (
            Self(1.0, 0.0).placed(Pose::new([0.0; 2], from.rotation)),
            self - from.position.into(),
        );
        Self(offset.dot(axis), offset.dot(axis.perp())).placed(to)
    }
}

impl From<Vec2> for Point {
    fn from(vector: Vec2) -> Self {
        Self(vector.x.into(), vector.y.into())
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

/// Everything within a radius of a convex ring of points.
#[derive(Clone, Debug)]
pub struct Piece {
    pub points: Vec<Point>,
    radius: f64,
    pub centre: Point,
    /// The corners of its box.
    bounds: [Point; 2],
    /// The way that it faces, if it is one-way.
    pub facing: Option<Point>,
}

impl Piece {
    pub fn new(points: Vec<Point>, radius: f64, facing: Option<Point>) -> Self {
        let centre = points.iter().fold(Point(0.0, 0.0), |sum, &it| sum + it)
            * (points.len() as f64).recip();
        let mut piece = Self { points, radius, centre, bounds: [centre; 2], facing };
        piece.bounds = [-1.0, 1.0].map(|sign| {
            Point(piece.extent(Point(sign, 0.0)), piece.extent(Point(0.0, sign))) * sign
        });
        piece
    }

    /// How far it reaches in a unit direction.
    pub fn extent(&self, direction: Point) -> f64 {
        self.points.iter().map(|it| it.dot(direction)).fold(f64::MIN, f64::max) + self.radius
    }

    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.points.iter().copied().zip(self.points.iter().copied().cycle().skip(1))
    }

    /// The distance to another, or minus the depth. Beyond `limit`, any greater number.
    pub fn gap(&self, other: &Self, limit: f64) -> f64 {
        let (a, b) = (self.bounds[0] - other.bounds[1], other.bounds[0] - self.bounds[1]);
        let rough = a.0.max(a.1).max(b.0).max(b.1);
        if rough > limit {
            return rough;
        }
        let radii = self.radius + other.radius;
        let along = |axis: Point| -self.extent(axis) - other.extent(axis * -1.0);
        let sides = self.edges().chain(other.edges()).map(|(from, to)| to - from);
        let sides =
            sides.filter(|side| side.length() > 0.0).map(|side| side * side.length().recip());
        let axes = sides.flat_map(|side| [side, side.perp(), side * -1.0, side.perp() * -1.0]);
        match axes.map(along).reduce(f64::max) {
            Some(widest) if widest + radii <= 0.0 => widest,
            _ => self.nearest_corner(other).min(other.nearest_corner(self)) - radii,
        }
    }

    fn nearest_corner(&self, other: &Self) -> f64 {
        let distance = |corner: Point, (from, to): (Point, Point)| {
            let share = (corner - from).dot(to - from) / (to - from).dot(to - from).max(1e-300);
            (from + (to - from) * share.clamp(0.0, 1.0) - corner).length()
        };
        let all =
            other.points.iter().flat_map(|&it| self.edges().map(move |edge| distance(it, edge)));
        all.fold(f64::MAX, f64::min)
    }
}

/// A collider's convex pieces, as they lie in the world.
pub fn pieces_of(world: &World, id: Id) -> Vec<Piece> {
    let pose = world.pose(id).unwrap();
    let turned = |facing: Vec2| Point::from(facing).placed(Pose::new([0.0; 2], pose.rotation));
    if let Some(grid) = world.tiles(id) {
        let size = Point::from(grid.cell_size());
        let piece = |([x, y], tile): ([i32; 2], quadrille::Tile)| {
            let corner = |it: Vec2| Point::from(it) + Point(x.into(), y.into());
            let points = tile
                .points()
                .map(corner)
                .map(|it| Point(it.0 * size.0, it.1 * size.1).placed(pose));
            Piece::new(points.collect(), 0.0, tile.one_way_side().map(|side| turned(side.normal())))
        };
        return grid.tiles().map(piece).collect();
    }
    let piece = |(shape, at): (&quadrille::Shape, Pose)| {
        let (points, radius) = match shape.kind() {
            ShapeKind::Circle { radius } => (vec![Vec2::ZERO], radius),
            ShapeKind::Capsule { a, b, radius } => (vec![a, b], radius),
            ShapeKind::Polygon { points, radius } => (points.to_vec(), radius),
            ShapeKind::Rect { size, radius } => {
                let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
                (corners.map(|[x, y]| Vec2::new(x * size.x, y * size.y)).to_vec(), radius)
            }
            other => panic!("{other:?} is not convex"),
        };
        let points = points.into_iter().map(|it| Point::from(it).placed(at).placed(pose));
        Piece::new(points.collect(), radius.into(), world.one_way(id).map(turned))
    };
    world.shape(id).unwrap().pieces().map(piece).collect()
}

/// The least gap between two sets of pieces. Beyond `limit`, any greater number.
pub fn gap<'a>(these: &[Piece], those: impl IntoIterator<Item = &'a Piece>, limit: f64) -> f64 {
    let gaps =
        those.into_iter().flat_map(|that| these.iter().map(move |this| this.gap(that, limit)));
    gaps.fold(f64::MAX, f64::min)
}
