//! The contacts between a shape and a grid: one for each tile whose exposed faces it overlaps.

use core::ops::ControlFlow;

use crate::math::Pose;
use crate::shape::{Face, Miss, Probe, RawContact, Shape, ShapeContact};
use crate::tiles::collide::{PlacedGrid, Tiles};
use crate::tiles::storage::{CellBox, Form};

/// A contact may be this many times as deep as its tiles overlap, where a seam hides the short way.
const MOST_DETOUR: f64 = 4.0;

/// What only brushes the end of a face may lie far behind that face. So a contact counts only if the
/// overlap around it `is_deep` too.
#[inline]
pub(in crate::tiles::collide) fn is_borne_out(
    contact: &ShapeContact,
    tolerance: f64,
    is_deep: impl FnOnce(f64) -> bool,
) -> bool {
    let least = f64::from(contact.depth) / MOST_DETOUR;
    least <= tolerance || is_deep(least)
}

impl PlacedGrid<'_> {
    /// A shape that overlaps a tile, other than a one-way tile, gets at least one contact.
    pub(crate) fn contacts(&self, shape: &Shape, at: Pose, mut visit: impl FnMut(RawContact)) {
        let solid = self.one_way(false);
        let overlaps = || solid.cells_overlapping(shape, at, ControlFlow::Break).is_break();
        let (mut is_near, mut any) = (false, false);
        let mut report = |piece: u32, mut found: RawContact| {
            // A face counts a gap within rounding as a touch. Report it only if `overlaps` agrees.
            if any || found.contact.depth > 0.0 || overlaps() {
                found.contact.pieces = [0, piece];
                any = true;
                visit(found);
            }
        };
        self.for_each_probe(shape, at, |piece, probe| {
            if solid.holds_centre(probe) {
                return solid.depenetrate(probe).into_iter().for_each(|found| report(piece, found));
            }
            solid.for_each(solid.cells_touching(probe.bounds()), Tiles::Exposed, |cell, form| {
                is_near = true;
                let is_deep = |depth| {
                    solid.is_among_squares(cell)
                        || solid
                            .tiles_around(cell)
                            .any(|it| it.with_hull(|tile| probe.is_deeper_in(tile, depth)))
                };
                if let Some(contact) =
                    solid.tile_contact(probe, cell, form, |face| probe.is_in_front_of(face))
                    && is_borne_out(&contact, probe.tolerance, is_deep)
                {
                    report(piece, RawContact { cells: [Some(cell), None], contact });
                }
            });
        });
        // Every face deferred or refused, yet an overlap must have a contact.
        if is_near && !any && overlaps() {
            self.for_each_probe(shape, at, |piece, probe| {
                if let Some(mut found) =
                    solid.depenetrate_by_face(probe).or_else(|| solid.depenetrate(probe))
                {
                    found.contact.pieces = [0, piece];
                    visit(found);
                }
            });
        }
    }

    /// The shallowest contact along the normal of any face that a probe touches.
    fn depenetrate_by_face(&self, probe: &Probe) -> Option<RawContact> {
        let mut best: Option<RawContact> = None;
        self.for_each(self.cells_touching(probe.bounds()), Tiles::Exposed, |cell, form| {
            self.for_each_face(cell, form, |face| {
                let contact = probe.depenetrate(face).flipped();
                if probe.touches(face) && best.is_none_or(|it| contact.depth < it.contact.depth) {
                    best = Some(RawContact { cells: [Some(cell), None], contact });
                }
            });
        });
        best
    }

    /// A probe's contact with the `wanted` faces of one tile, from the tile to the probe.
    #[inline]
    pub(crate) fn tile_contact(
        &self,
        probe: &Probe,
        cell: [i32; 2],
        form: &Form,
        wanted: impl Fn(&Face) -> bool,
    ) -> Option<ShapeContact> {
        let best = match self.face_contact(probe, cell, form, &wanted) {
            Err(Miss::Deferred) => self.deferred_contact(probe, cell, form, &wanted),
            found => found.ok(),
        };
        best.map(ShapeContact::flipped)
    }

    /// The probe and the tile are both convex, so the shallowest contact is enough to part them.
    #[inline]
    fn face_contact(
        &self,
        probe: &Probe,
        cell: [i32; 2],
        form: &Form,
        wanted: impl Fn(&Face) -> bool,
    ) -> Result<ShapeContact, Miss> {
        let (mut best, mut miss) = (None, Miss::Apart);
        self.for_each_face(cell, form, |face| {
            if wanted(face) {
                match probe.contact(face, |way| self.is_exposed(face, way)) {
                    Err(Miss::Deferred) => miss = Miss::Deferred,
                    found => keep_shallower(&mut best, found.ok()),
                }
            }
        });
        best.ok_or(miss)
    }

    /// The contact for a tile whose faces all deferred to a neighbour, as they do when the probe's
    /// tip covers a whole corner, or its centre is behind the next face.
    ///
    /// The contact with the whole tile serves if its normal is admitted. Failing that, one along a
    /// face's own normal does, unless just one face is touched and a tile beside it has a contact.
    #[inline(never)]
    fn deferred_contact(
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
        let whole = self.corners(cell, form).with_hull(|tile| probe.piece_contact(tile, has));
        if whole.is_some() {
            return whole;
        }
        let (mut best, mut touched) = (None, 0);
        self.for_each_face(cell, form, |face| {
            if wanted(face) && probe.is_in_front_of(face) && probe.touches(face) {
                touched += 1;
                keep_shallower(&mut best, probe.contact_along_normal(face));
            }
        });
        best.filter(|_| {
            let beside =
                CellBox::at(cell).grown(1).intersection(self.cells_touching(probe.bounds()));
            let claim = |next, form: &Form| match self.face_contact(probe, next, form, wanted) {
                Ok(_) => ControlFlow::Break(()),
                Err(_) => ControlFlow::Continue(()),
            };
            touched > 1 || self.scan(beside, Tiles::Exposed, claim).is_continue()
        })
    }
}

/// Keeps the shallower of two contacts, or merges them if they have the same normal.
fn keep_shallower(best: &mut Option<ShapeContact>, found: Option<ShapeContact>) {
    if let Some(found) = found
        && best.as_mut().is_none_or(|best| !best.absorb(&found) && found.depth < best.depth)
    {
        *best = Some(found);
    }
}
