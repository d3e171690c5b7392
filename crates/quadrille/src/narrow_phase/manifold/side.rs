//! One collider of a pair, and its exposed faces.

use alloc::vec::Vec;

use super::outline::{Feature, Outline};
use crate::math::{Aabb, Bounds, Pose};
use crate::narrow_phase::placed::{Placed, Solid};
use crate::shape::Shape;
use crate::tiles::FaceRun;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Side<'a> {
    pub placed: Placed<'a>,
    /// All its faces, if they are kept.
    pub outline: Option<&'a Outline>,
    /// Around it, in its own frame.
    pub bounds: Aabb,
    /// That of its thinnest piece, or of a cell.
    pub thickness: f64,
}

/// Where the faces of one that has no outline are read into.
#[derive(Debug, Default)]
pub(super) struct Reader {
    outline: Outline,
    runs: Vec<FaceRun>,
}

impl<'a> Side<'a> {
    #[inline]
    pub(crate) fn convex(&self) -> Option<&'a Shape> {
        match self.placed.solid {
            Solid::Shape(shape) if shape.is_convex() => Some(shape),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn own_bounds(&self) -> Bounds {
        [self.bounds.min.into(), self.bounds.max.into()]
    }

    /// At least the faces in an area of its own frame.
    pub(super) fn faces(
        &self,
        area: Bounds,
        Reader { outline, runs }: &'a mut Reader,
    ) -> &'a Outline {
        outline.clear();
        match (self.outline, self.placed.solid) {
            (Some(kept), _) => return kept,
            (_, Solid::Shape(shape)) => shape.for_each_face(area, |id, &face| {
                outline.push(Feature { face, id, material: None, one_way: false });
            }),
            (_, Solid::Grid(grid)) => {
                let mut own = self.placed;
                own.pose = Pose::IDENTITY;
                own.place(grid).face_runs(area, runs);
                runs.iter().for_each(|run| outline.push(Feature::of_run(run)));
            }
        }
        outline
    }
}
