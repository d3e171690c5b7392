//! The contacts between a shape and a grid: one for each normal of each tile that it presses on.

use super::overlap::first;
use super::scan::Tiles;
use super::{PlacedGrid, TileContact};
use crate::math::Pose;
use crate::shape::{Face, Probe, Shape, ShapeContact};
use crate::tiles::tile::Form;

impl PlacedGrid<'_> {
    /// A shape that overlaps a tile, other than a one-way tile, gets at least one contact.
    pub(crate) fn contacts(&self, shape: &Shape, at: Pose, mut visit: impl FnMut(TileContact)) {
        let solid = self.one_way(false);
        let (mut is_near, mut any) = (false, false);
        let mut report = |piece: u32, mut found: TileContact| {
            found.contact.pieces = [0, piece];
            any = true;
            visit(found);
        };
        self.for_each_probe(shape, at, |piece, probe| {
            if solid.tile_at(probe.centre()).is_some() {
                return solid.way_out(probe).into_iter().for_each(|found| report(piece, found));
            }
            solid.for_each(solid.cells_touching(probe.bounds()), Tiles::Exposed, |cell, form| {
                is_near = true;
                let found =
                    |contact| report(piece, TileContact { cell, other_cell: None, contact });
                solid.press(probe, cell, form, |face| probe.is_before(face), found);
            });
        });
        if is_near && !any && first(|visit| solid.cells_overlapping(shape, at, visit)).is_some() {
            self.for_each_probe(shape, at, |_, probe| {
                solid.way_out(probe).into_iter().for_each(&mut visit)
            });
        }
    }

    /// Visits a probe's contacts with those faces of a tile that are `wanted`.
    #[inline]
    pub(super) fn press(
        &self,
        probe: &Probe,
        cell: [i32; 2],
        form: &Form,
        wanted: impl Fn(&Face) -> bool,
        mut visit: impl FnMut(ShapeContact),
    ) {
        // Both faces of a corner find its contact. They come one after the other, or last and first.
        let (mut first, mut latest): (Option<ShapeContact>, Option<ShapeContact>) = (None, None);
        self.for_each_face(cell, form, |face| {
            let Some(contact) = wanted(face).then(|| probe.contact(face)).flatten() else { return };
            let contact = contact.flipped();
            if first.is_none() {
                first = Some(contact);
            } else if !first.iter_mut().chain(&mut latest).any(|known| known.absorb(&contact)) {
                latest.replace(contact).into_iter().for_each(&mut visit);
            }
        });
        first.into_iter().chain(latest).for_each(visit);
    }
}
