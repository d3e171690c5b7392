//! Slow answers in `f64`, by another method than the library's: the convex hull of every
//! difference of two points, and bisection along a move.

use quadrille::{Pose, Shape, ShapeKind, Vec2};

type Point = [f64; 2];

/// A shape at a pose, as convex pieces: points and a radius.
pub struct Solid(Vec<(Vec<Point>, f64)>);

impl Solid {
    pub fn new(shape: &Shape, at: Pose) -> Self {
        let piece = |(piece, local): (&Shape, Pose)| {
            let (points, radius) = match piece.kind() {
                ShapeKind::Circle { radius } => (vec![Vec2::ZERO], radius),
                ShapeKind::Rect { size, radius } => {
                    let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
                    (corners.map(|[x, y]| Vec2::new(x * size.x, y * size.y)).to_vec(), radius)
                }
                ShapeKind::Capsule { a, b, radius } => (vec![a, b], radius),
                ShapeKind::Polygon { points, radius } => (points.to_vec(), radius),
                other => panic!("{other:?} is not convex"),
            };
            let placed = points.iter().map(|&point| place(at, place(local, wide(point))));
            (placed.collect(), f64::from(radius))
        };
        Self(shape.pieces().map(piece).collect())
    }

    pub fn point(point: Vec2) -> Self {
        Self(vec![(vec![wide(point)], 0.0)])
    }

    /// The least distance between two pieces, negative by the depth if they overlap.
    pub fn distance(&self, other: &Self) -> f64 {
        self.distance_after(Vec2::ZERO, 0.0, other)
    }

    pub fn distance_after(&self, delta: Vec2, fraction: f64, other: &Self) -> f64 {
        let all = self.differences(other).map(|both| both.distance(delta, fraction));
        all.fold(f64::INFINITY, f64::min)
    }

    /// The least distance during the first `fraction` of a move.
    pub fn least_distance(&self, delta: Vec2, fraction: f64, other: &Self) -> f64 {
        let all =
            self.differences(other).map(|both| both.distance(delta, both.closest(delta, fraction)));
        all.fold(f64::INFINITY, f64::min)
    }

    /// The fraction of a move at which they first touch.
    pub fn first_touch(&self, delta: Vec2, other: &Self) -> Option<f64> {
        let touch = |both: Difference| {
            let (mut apart, mut touching) = (0.0, both.closest(delta, 1.0));
            if both.distance(delta, touching) > 1e-9 {
                return None;
            }
            for _ in 0..50 {
                let middle = 0.5 * (apart + touching);
                *(if both.distance(delta, middle) > 1e-9 { &mut apart } else { &mut touching }) =
                    middle;
            }
            Some(touching)
        };
        self.differences(other).filter_map(touch).min_by(f64::total_cmp)
    }

    fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Difference> + 'a {
        self.0.iter().flat_map(move |(own, own_radius)| {
            other.0.iter().map(move |(theirs, radius)| {
                let all = theirs.iter().flat_map(|&b| own.iter().map(move |&a| minus(b, a)));
                Difference { ring: convex_hull(all.collect()), radius: own_radius + radius }
            })
        })
    }
}

/// The moves that make one piece overlap another.
struct Difference {
    ring: Vec<Point>,
    radius: f64,
}

impl Difference {
    fn distance(&self, delta: Vec2, fraction: f64) -> f64 {
        let point = wide(delta).map(|part| part * fraction);
        let (mut least, mut inside) = (f64::INFINITY, self.ring.len() > 2);
        for (i, &from) in self.ring.iter().enumerate() {
            let edge = minus(self.ring[(i + 1) % self.ring.len()], from);
            let offset = minus(point, from);
            let along = (dot(offset, edge) / dot(edge, edge).max(1e-300)).clamp(0.0, 1.0);
            let apart = minus(offset, edge.map(|part| part * along));
            least = least.min(dot(apart, apart));
            inside &= cross(edge, offset) >= 0.0;
        }
        (if inside { -least.sqrt() } else { least.sqrt() }) - self.radius
    }

    /// The signed distance to a convex set is convex, so thirds can be ruled out.
    fn closest(&self, delta: Vec2, fraction: f64) -> f64 {
        let (mut low, mut high) = (0.0, fraction);
        for _ in 0..70 {
            let third = (high - low) / 3.0;
            if self.distance(delta, low + third) <= self.distance(delta, high - third) {
                high -= third;
            } else {
                low += third;
            }
        }
        low
    }
}

fn convex_hull(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_by(|a, b| a.partial_cmp(b).unwrap());
    points.dedup();
    let mut ring = Vec::new();
    for _ in 0..2 {
        let mut half: Vec<Point> = Vec::new();
        for &point in &points {
            while let [.., a, b] = half[..]
                && cross(minus(b, a), minus(point, b)) <= 0.0
            {
                half.pop();
            }
            half.push(point);
        }
        ring.extend(&half[..(half.len() - 1).max(1)]);
        points.reverse();
    }
    ring
}

fn place(pose: Pose, [x, y]: Point) -> Point {
    // Quarter turns must stay exact, or the hull of two segments in line would have an inside.
    let (sin, cos) = (f64::from(pose.rotation.sin()), f64::from(pose.rotation.cos()));
    let [sin, cos] = [sin, cos].map(|part| part / sin.hypot(cos));
    let origin = wide(pose.position);
    [origin[0] + cos * x - sin * y, origin[1] + sin * x + cos * y]
}

fn wide(point: Vec2) -> Point {
    point.to_array().map(f64::from)
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn cross(a: Point, b: Point) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}
