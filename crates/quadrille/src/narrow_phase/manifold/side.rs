//! One collider of a pair, and its exposed faces.

use alloc::vec::Vec;

use crate::math::{Aabb, Bounds, Frame, Point, Pose};
use crate::narrow_phase::placed::{Placed, Solid};
use crate::shape::{Face, Shape};
use crate::tiles::FaceRun;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Side<'a> {
    pub placed: Placed<'a>,
    /// Around it, in its own frame.
    pub bounds: Aabb,
    /// That of its thinnest piece, or of a cell.
    pub thickness: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Feature {
    pub face: Face,
    pub id: u32,
    pub material: Option<u16>,
    pub one_way: bool,
}

impl Feature {
    #[inline]
    pub(super) fn facing(&self, normal: Point) -> Option<f64> {
        self.one_way.then(|| self.face.cone.normal.dot(normal))
    }
}

impl<'a> Side<'a> {
    #[inline]
    pub(crate) fn convex(&self) -> Option<&'a Shape> {
        match self.placed.solid {
            Solid::Shape(shape) if shape.is_convex() => Some(shape),
            _ => None,
        }
    }

    /// Fills `out` with the faces in an area of its own frame, each taken into `frame`.
    pub(super) fn features(
        &self,
        area: Bounds,
        frame: Option<Frame>,
        runs: &mut Vec<FaceRun>,
        out: &mut Vec<Feature>,
    ) {
        out.clear();
        let place = |face: &Face| frame.map_or(*face, |frame| face.placed(frame));
        match self.placed.solid {
            Solid::Shape(shape) => shape.for_each_face(area, |id, face| {
                out.push(Feature { face: place(face), id, material: None, one_way: false });
            }),
            Solid::Grid(grid) => {
                grid.placed(Pose::IDENTITY).face_runs(area, runs);
                out.extend(runs.iter().map(|run| Feature {
                    face: place(&run.face),
                    id: line_id(run.face.cone.normal, run.face.from),
                    material: Some(run.material),
                    one_way: run.one_way,
                }));
            }
        }
    }
}

/// A run of tiles is named by its line, since its ends depend on the area that was read.
#[inline]
fn line_id(normal: Point, point: Point) -> u32 {
    let bits = |value: f64| (value as f32 + 0.0).to_bits();
    bits(normal.dot(point)) ^ bits(normal.x).rotate_left(11) ^ bits(normal.y).rotate_left(22)
}
