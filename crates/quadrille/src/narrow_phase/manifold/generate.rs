//! Makes all the manifolds of a pair, whatever their kinds.

use alloc::vec::Vec;

use super::clip::{Manifold, Tolerances};
use super::side::{Feature, Side};
use super::{convex, faces};
use crate::math::{Bounds, Frame, bounds, max, min};
use crate::shape::Hull;
use crate::tiles::FaceRun;

/// The list of manifolds, and the buffers that make it.
#[derive(Debug, Default)]
pub(crate) struct Generator {
    pub(crate) manifolds: Vec<Manifold>,
    pub(super) features: [Vec<Feature>; 2],
    pub(super) runs: Vec<FaceRun>,
    boxes: Vec<Bounds>,
}

impl Generator {
    /// Adds the manifolds of `a`, and of `b` at `frame` within it. Returns a distance that they are
    /// at least apart, or 0.
    #[inline]
    pub(crate) fn add(&mut self, [a, b]: &[Side; 2], frame: Frame, tolerances: &Tolerances) -> f64 {
        let inverse = || frame.relative(Frame::IDENTITY);
        match (a.convex(), b.convex()) {
            (Some(a), Some(b)) => {
                match convex::collide(&a.hull(Frame::IDENTITY), &b.hull(frame), tolerances) {
                    Ok(manifold) => self.manifolds.push(manifold),
                    Err(gap) => return gap,
                }
            }
            (None, Some(b)) => {
                let hull = b.hull(frame);
                let area = bounds::grown(hull.bounds(), tolerances.margin);
                a.features(area, None, &mut self.runs, &mut self.features[0]);
                self.add_faces_with_hull(&hull, false, tolerances);
            }
            (Some(a), None) => {
                let area = bounds::grown(a.hull(inverse()).bounds(), tolerances.margin);
                b.features(area, Some(frame), &mut self.runs, &mut self.features[0]);
                self.add_faces_with_hull(&a.hull(Frame::IDENTITY), true, tolerances);
            }
            (None, None) => self.add_faces_with_faces([a, b], [frame, inverse()], tolerances),
        }
        0.0
    }

    fn add_faces_with_hull(&mut self, hull: &Hull, flips: bool, tolerances: &Tolerances) {
        let bias = if flips { -tolerances.bias() } else { tolerances.bias() };
        for feature in &self.features[0] {
            if let Some(manifold) = faces::with_hull(&feature.face, hull, bias, tolerances) {
                let manifold = Manifold {
                    features: [feature.id, 0],
                    materials: [feature.material, None],
                    facing: feature.facing(manifold.normal),
                    ..manifold
                };
                self.manifolds.push(if flips { manifold.flipped() } else { manifold });
            }
        }
    }

    fn add_faces_with_faces(
        &mut self,
        [a, b]: [&Side; 2],
        [frame, inverse]: [Frame; 2],
        tolerances: &Tolerances,
    ) {
        let Self { manifolds, features: [of_a, of_b], runs, boxes } = self;
        let most_depth = max(0.5 * (a.thickness + b.thickness), 4.0 * tolerances.slop);
        let reach = max(tolerances.margin, most_depth);
        let own = |side: &Side| [side.bounds.min.into(), side.bounds.max.into()];
        b.features(
            bounds::grown(bounds::placed(own(a), inverse), tolerances.margin),
            Some(frame),
            runs,
            of_b,
        );
        boxes.clear();
        boxes.extend(of_b.iter().map(|it| bounds::grown(it.face.bounds(), reach)));
        let area = boxes.iter().copied().fold(bounds::EMPTY, bounds::union);
        if of_b.is_empty() {
            return;
        }
        a.features(area, None, runs, of_a);
        for first in &*of_a {
            let (near, normal) = (first.face.bounds(), first.face.cone.normal);
            for (second, &around) in of_b.iter().zip(&*boxes) {
                if bounds::overlap(near, around) & (normal.dot(second.face.cone.normal) < 0.0)
                    && let Some(manifold) =
                        faces::with_face(&first.face, &second.face, most_depth, tolerances)
                {
                    manifolds.push(Manifold {
                        features: [first.id, second.id],
                        materials: [first.material, second.material],
                        facing: [first.facing(manifold.normal), second.facing(-manifold.normal)]
                            .into_iter()
                            .flatten()
                            .reduce(min),
                        ..manifold
                    });
                }
            }
        }
    }
}
