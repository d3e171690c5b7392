//! A shape's part in a world's checksum.

use super::repr::{Repr, Shape, Source};
use crate::digest::Digest;
use crate::math::Vec2;

impl Shape {
    #[inline]
    pub(crate) fn digest(&self, digest: Digest) -> Digest {
        match &self.0 {
            Repr::Circle { radius } => digest.halves(0, radius.to_bits()),
            Repr::Rect { half, radius } => digest.halves(1, radius.to_bits()).vector(*half),
            Repr::Capsule { ends, radius } => of_points(digest, 2, *radius, ends),
            Repr::Polygon { polygon, radius } => of_points(digest, 3, *radius, &polygon.points),
            Repr::Composite(composite) => {
                digest.word(composite.digest.get(|| composite.source.digest()))
            }
        }
    }
}

impl Source {
    fn digest(&self) -> Digest {
        let start = Digest::START;
        match self {
            Self::Concave { points, radius } => of_points(start, 4, *radius, points),
            Self::Chain { points, closed, radius } => {
                of_points(start, 5 + u32::from(*closed), *radius, points)
            }
            Self::Compound { parts } => {
                start.all(parts.iter().map(|(part, pose)| part.digest(start).pose(*pose)))
            }
        }
    }
}

fn of_points(digest: Digest, kind: u32, radius: f32, points: &[Vec2]) -> Digest {
    points.iter().fold(digest.halves(kind, radius.to_bits()), |all, &point| all.vector(point))
}
