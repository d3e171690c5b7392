//! Makes all the manifolds of a pair, whatever their kinds.

use alloc::vec::Vec;

use super::clip::{Manifold, Tolerances};
use super::outline::{Feature, Selection};
use super::side::{Reader, Side};
use super::{convex, faces};
use crate::index::simd::{Engine, with_simd};
use crate::math::{Frame, bounds, max, min};
use crate::prefetch::prefetch;
use crate::shape::Shape;

/// The list of manifolds, and the buffers that make it.
#[derive(Debug, Default)]
pub(crate) struct Generator {
    pub(crate) manifolds: Vec<Manifold>,
    pub(crate) engine: Engine,
    pub(super) readers: [Reader; 2],
    selections: [Selection; 2],
    matches: Vec<[u32; 2]>,
}

impl Generator {
    /// Adds the manifolds of `a`, and of `b` at `frame` within it. Returns a distance that they are
    /// at least apart, or 0.
    #[inline]
    pub(crate) fn add(&mut self, [a, b]: &[Side; 2], frame: Frame, tolerances: &Tolerances) -> f64 {
        match (a.convex(), b.convex()) {
            (Some(a), Some(b)) => {
                match convex::collide(&a.hull(Frame::IDENTITY), &b.hull(frame), tolerances) {
                    Ok(manifold) => self.manifolds.push(manifold),
                    Err(gap) => return gap,
                }
            }
            (None, Some(shape)) => {
                self.add_faces_with_shape([a, b], shape, frame, false, tolerances)
            }
            (Some(shape), None) => {
                self.add_faces_with_shape([b, a], shape, frame, true, tolerances)
            }
            (None, None) => return self.add_faces_with_faces([a, b], frame, tolerances),
        }
        0.0
    }

    /// With `flips`, the faces are those of `b`.
    fn add_faces_with_shape(
        &mut self,
        [side, other]: [&Side; 2],
        shape: &Shape,
        frame: Frame,
        flips: bool,
        tolerances: &Tolerances,
    ) {
        let hull = shape.hull(if flips { frame.relative(Frame::IDENTITY) } else { frame });
        // A face may have been pressed right past a thin wall.
        let past = if flips { 0.5 * side.thickness - other.thickness } else { 0.0 };
        let reach = max(tolerances.margin, past);
        let area = bounds::grown(hull.bounds(), reach);
        let outline = side.faces(area, &mut self.readers[0]);
        let bias = if flips { -tolerances.bias() } else { tolerances.bias() };
        let selection = &mut self.selections[0];
        // The shape is then the larger, and its box is far tighter in its own frame.
        let (frame_there, area) = match flips {
            true => (frame, bounds::grown(shape.hull(Frame::IDENTITY).bounds(), reach)),
            false => (Frame::IDENTITY, area),
        };
        with_simd!(self.engine, simd => outline.select(simd, frame_there, area, selection));
        for feature in selection.numbers.iter().map(|&number| &outline.features[number as usize]) {
            if let Some(manifold) =
                faces::with_hull(&feature.face, &hull, [bias, side.thickness], tolerances)
            {
                let manifold = Manifold {
                    features: [feature.id, 0],
                    materials: [feature.material, None],
                    facing: feature.facing(manifold.normal),
                    ..manifold
                };
                self.manifolds.push(if flips {
                    manifold.placed(frame).flipped()
                } else {
                    manifold
                });
            }
        }
    }

    /// The faces of `a` near `b` are taken into the frame of `b`, which is the smaller.
    fn add_faces_with_faces(
        &mut self,
        [a, b]: [&Side; 2],
        frame: Frame,
        tolerances: &Tolerances,
    ) -> f64 {
        let Self {
            manifolds,
            readers: [reader_a, reader_b],
            selections: [near_a, near_b],
            matches,
            engine,
        } = self;
        let most_depth = max(0.5 * (a.thickness + b.thickness), 4.0 * tolerances.slop);
        let (reach, inverse) =
            (max(tolerances.margin, most_depth), frame.relative(Frame::IDENTITY));
        let horizon = max(tolerances.margin, tolerances.horizon);
        let around_b = bounds::grown(b.own_bounds(), horizon);
        let of_a = a.faces(bounds::placed(around_b, frame), reader_a);
        with_simd!(*engine, simd => of_a.select(simd, inverse, around_b, near_a));
        if near_a.numbers.is_empty() {
            return horizon;
        }
        let around_a = bounds::grown(near_a.bounds(), max(horizon, reach));
        let of_b = b.faces(around_a, reader_b);
        let gap = with_simd!(*engine, simd => {
            of_b.select(simd, Frame::IDENTITY, around_a, near_b);
            near_a.match_with(simd, near_b, [tolerances.margin, reach], inverse.turn(tolerances.motion), matches)
        });
        for &[first, second] in &*matches {
            for (outline, number) in [(of_a, first), (of_b, second)] {
                let face = &outline.features[number as usize].face;
                prefetch::<true, _>(&face.from);
                prefetch::<true, _>(&face.cone.after);
            }
        }
        for run in matches.chunk_by(|a, b| a[0] == b[0]) {
            let first = &of_a.features[run[0][0] as usize];
            let face = first.face.placed(inverse);
            for second in run.iter().map(|&[_, number]| &of_b.features[number as usize]) {
                if let Some(manifold) =
                    faces::with_face(&face, &second.face, most_depth, tolerances)
                {
                    manifolds.push(between(first, second, manifold, frame));
                }
            }
        }
        min(gap, horizon)
    }
}

/// Names a manifold that is in the frame of `b`, and takes it into that of `a`.
fn between(a: &Feature, b: &Feature, manifold: Manifold, frame: Frame) -> Manifold {
    let of_b = b.facing(-manifold.normal);
    let manifold = manifold.placed(frame);
    Manifold {
        features: [a.id, b.id],
        materials: [a.material, b.material],
        facing: [a.facing(manifold.normal), of_b].into_iter().flatten().reduce(min),
        ..manifold
    }
}
