//! The contacts between a shape and a grid: one for each tile that it presses on.

use core::ops::ControlFlow;

use super::overlap::first;
use super::scan::Tiles;
use super::{PlacedGrid, TileContact};
use crate::math::Pose;
use crate::shape::{Face, Miss, Probe, Shape, ShapeContact};
use crate::tiles::cells::CellBox;
use crate::tiles::tile::Form;

impl PlacedGrid<'_> {
    /// A shape that overlaps a tile, other than a one-way tile, gets at least one contact.
    pub(crate) fn contacts(&self, shape: &Shape, at: Pose, mut visit: impl FnMut(TileContact)) {
        let solid = self.one_way(false);
        let overlaps = || first(|visit| solid.cells_overlapping(shape, at, visit)).is_some();
        let (mut is_near, mut any) = (false, false);
        let mut report = |piece: u32, mut found: TileContact| {
            // Faces take a gap within rounding for a touch, where the overlap test may not.
            if any || found.contact.depth > 0.0 || overlaps() {
                found.contact.pieces = [0, piece];
                any = true;
                visit(found);
            }
        };
        self.for_each_probe(shape, at, |piece, probe| {
            if solid.buries(probe) {
                return solid.way_out(probe).into_iter().for_each(|found| report(piece, found));
            }
            solid.for_each(solid.cells_touching(probe.bounds()), Tiles::Exposed, |cell, form| {
                is_near = true;
                if let Some(contact) = solid.press(probe, cell, form, |face| probe.is_before(face))
                {
                    report(piece, TileContact { cell, other_cell: None, contact });
                }
            });
        });
        if is_near && !any && overlaps() {
            self.for_each_probe(shape, at, |piece, probe| {
                if let Some(mut found) = solid.lift(probe).or_else(|| solid.way_out(probe)) {
                    found.contact.pieces = [0, piece];
                    visit(found);
                }
            });
        }
    }

    /// The shortest way straight out through a face that a probe lies across.
    fn lift(&self, probe: &Probe) -> Option<TileContact> {
        let mut best: Option<TileContact> = None;
        self.for_each(self.cells_touching(probe.bounds()), Tiles::Exposed, |cell, form| {
            self.for_each_face(cell, form, |face| {
                let contact = probe.way_out(face).flipped();
                if probe.touches(face) && best.is_none_or(|it| contact.depth < it.contact.depth) {
                    best = Some(TileContact { cell, other_cell: None, contact });
                }
            });
        });
        best
    }

    /// A probe's contact with those faces of a tile that are `wanted`. Both are convex, so the
    /// shallowest is enough to part them.
    #[inline]
    pub(super) fn press(
        &self,
        probe: &Probe,
        cell: [i32; 2],
        form: &Form,
        wanted: impl Fn(&Face) -> bool,
    ) -> Option<ShapeContact> {
        let best = match self.press_faces(probe, cell, form, &wanted) {
            Err(Miss::PassedOn) => self.press_corner(probe, cell, form, &wanted),
            found => found.ok(),
        };
        best.map(ShapeContact::flipped)
    }

    #[inline]
    fn press_faces(
        &self,
        probe: &Probe,
        cell: [i32; 2],
        form: &Form,
        wanted: impl Fn(&Face) -> bool,
    ) -> Result<ShapeContact, Miss> {
        let (mut best, mut miss) = (None, Miss::Apart);
        self.for_each_face(cell, form, |face| {
            if wanted(face) {
                match probe.contact(face, |way| self.is_bare(face, way)) {
                    Err(Miss::PassedOn) => miss = Miss::PassedOn,
                    found => keep_shallower(&mut best, found.ok()),
                }
            }
        });
        best.ok_or(miss)
    }

    /// The contact that a tile's faces have passed on, if no tile beside it claims one. That is so
    /// when a sharp tip swallows a corner, or when the probe's centre is behind the next face.
    #[inline(never)]
    fn press_corner(
        &self,
        probe: &Probe,
        cell: [i32; 2],
        form: &Form,
        wanted: &dyn Fn(&Face) -> bool,
    ) -> Option<ShapeContact> {
        let has = |outward| {
            let mut any = false;
            self.for_each_face(cell, form, |face| any |= face.cone.holds(outward));
            any
        };
        let whole = self.corners(cell, form).with_hull(|tile| probe.press_piece(tile, has));
        if whole.is_some() {
            return whole;
        }
        let (mut best, mut touched) = (None, 0);
        self.for_each_face(cell, form, |face| {
            if wanted(face) && probe.is_before(face) && probe.touches(face) {
                touched += 1;
                keep_shallower(&mut best, probe.poke(face));
            }
        });
        best.filter(|_| {
            let beside =
                CellBox::at(cell).grown(1).intersection(self.cells_touching(probe.bounds()));
            let claim = |next, form: &Form| match self.press_faces(probe, next, form, wanted) {
                Ok(_) => ControlFlow::Break(()),
                Err(_) => ControlFlow::Continue(()),
            };
            touched > 1 || self.scan(beside, Tiles::Exposed, claim).is_continue()
        })
    }
}

/// Two with the same normal become one.
fn keep_shallower(best: &mut Option<ShapeContact>, found: Option<ShapeContact>) {
    if let Some(found) = found
        && best.as_mut().is_none_or(|best| !best.absorb(&found) && found.depth < best.depth)
    {
        *best = Some(found);
    }
}
