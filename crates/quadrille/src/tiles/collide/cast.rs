//! A shape cast at a grid: each of its convex pieces against the exposed faces in its way.

use core::cell::Cell;

use super::box_cast::GiveUp;
use super::search::{time_of_entry, up_to};
use super::{AIMING_ERROR, PlacedGrid, TileContact, TileHit, lesser};
use crate::math::{Each, Pose, Vec2};
use crate::shape::{Face, Shape, ShapeHit, Sweep};
use crate::tiles::tile::Form;

/// The end of a one-way ledge is square to its face. This cosine, about half a degree, keeps
/// rounding from making that end block.
const LEAST_FACING: f64 = 0.01;

/// The first hit found so far.
pub(super) struct Earliest {
    pub(super) limit: Cell<f64>,
    best: Cell<Option<TileHit>>,
    delta: Vec2,
}

impl Earliest {
    pub(super) fn new(delta: Vec2, max_fraction: f32) -> Self {
        Self { limit: Cell::new(up_to(max_fraction)), best: Cell::new(None), delta }
    }

    pub(super) fn offer(&self, hit: TileHit) {
        let is_first = self.best.get().is_none_or(|best| hit.precedes(&best, self.delta));
        if is_first && f64::from(hit.fraction) <= self.limit.get() {
            self.best.set(Some(hit));
            self.limit.set(up_to(hit.fraction));
        }
    }

    pub(super) fn found(&self) -> Option<TileHit> {
        self.best.get()
    }
}

impl PlacedGrid<'_> {
    #[inline(always)]
    pub(crate) fn cast_shape(
        &self,
        shape: &Shape,
        at: Pose,
        delta: Vec2,
        max_fraction: f32,
    ) -> Option<TileHit> {
        match self.cast_box(shape, at, delta) {
            Ok(answer) => answer.filter(|hit| hit.fraction <= max_fraction),
            Err(GiveUp) => self.cast_pieces(shape, at, delta, max_fraction),
        }
    }

    #[inline(never)]
    fn cast_pieces(
        &self,
        shape: &Shape,
        at: Pose,
        delta: Vec2,
        max_fraction: f32,
    ) -> Option<TileHit> {
        let earliest = Earliest::new(delta, max_fraction);
        let (mut is_buried, mut any_slender) = (false, false);
        self.for_each_probe(shape, at, |_, probe| {
            if self.one_way(false).buries(probe) {
                let deep = |out: TileContact| f64::from(out.contact.depth) > probe.tolerance();
                is_buried = is_buried || self.way_out(probe).is_some_and(deep);
            }
            if is_buried {
                return;
            }
            any_slender |= probe.is_slender();
            let sweep = probe.sweep(delta);
            self.search_along(&sweep, &earliest.limit, |cell, form| {
                self.strike(&sweep, cell, form, |hit| earliest.offer(self.hit_on(cell, hit)));
            });
        });
        let mut first = earliest.found();
        if any_slender && !is_buried && first.is_none_or(|hit| !hit.started_inside) {
            // The backstop needs to know how far the faces let it go, whatever the limit.
            if first.is_none() && max_fraction < 1.0 && delta != Vec2::ZERO {
                let unlimited = self.cast_pieces(shape, at, delta, 1.0);
                return unlimited.filter(|hit| hit.fraction <= max_fraction);
            }
            let allowed = first.map_or(1.0, |hit| hit.fraction);
            first = self.backstop(shape, at, delta, allowed).or(first);
        }
        if !is_buried && first.is_none_or(|hit| !hit.started_inside) {
            return first;
        }
        let mut deepest = None;
        self.contacts(shape, at, |contact| keep_deeper(&mut deepest, contact));
        deepest.map(|contact| self.hit_from_inside(contact)).or(first)
    }

    /// Visits the exposed tiles whose cells a sweep's box reaches by the fraction `limit`.
    #[inline]
    pub(super) fn search_along(
        &self,
        sweep: &Sweep,
        limit: &Cell<f64>,
        visit: impl FnMut([i32; 2], &Form),
    ) {
        let start = sweep.probe.bounds();
        let end = start.each(|corner| corner + sweep.delta());
        let cells = self.cells_touching([start[0].min(end[0]), start[1].max(end[1])]);
        self.search(cells, limit, |tiles| time_of_entry(start, sweep.delta(), tiles), visit);
    }

    /// Visits a sweep's hits on the faces of one tile.
    #[inline]
    pub(super) fn strike(
        &self,
        sweep: &Sweep,
        cell: [i32; 2],
        form: &Form,
        mut visit: impl FnMut(ShapeHit),
    ) {
        self.for_each_face(cell, form, |face: &Face| {
            let hit = match form {
                Form::OneWay(_) => self.strike_ledge(sweep, face),
                _ => sweep.against(face, |direction| self.is_bare(face, direction)),
            };
            hit.into_iter().for_each(&mut visit);
        });
    }

    /// The hit on the blocking face of a one-way tile.
    fn strike_ledge(&self, sweep: &Sweep, face: &Face) -> Option<ShapeHit> {
        let (probe, out) = (sweep.probe, face.cone.normal);
        if out.dot(sweep.delta()) >= -AIMING_ERROR * sweep.delta().magnitude() {
            return None;
        }
        // What is part way through must catch neither on the ledge's seams nor on its own. The
        // bounds hold one tolerance already.
        let [min, max] = probe.bounds().each(|corner| out.dot(corner - face.from));
        let is_part_way = lesser(min, max) < -2.0 * probe.tolerance();
        sweep.against(face, |_| is_part_way).filter(|hit| {
            let normal = self.frame.unturn(hit.normal.into());
            !hit.started_inside && out.dot(normal) > LEAST_FACING && probe.gives(-normal)
        })
    }

    pub(super) fn hit_from_inside(&self, found: TileContact) -> TileHit {
        let (point, normal) = (found.contact.points[0], found.contact.normal);
        let hit = ShapeHit { fraction: 0.0, point, normal, started_inside: true, piece: 0 };
        TileHit { other_cell: found.other_cell, ..self.hit_on(found.cell, hit) }
    }
}

pub(super) fn keep_deeper(deepest: &mut Option<TileContact>, other: TileContact) {
    if deepest.is_none_or(|deepest| other.contact.depth > deepest.contact.depth) {
        *deepest = Some(other);
    }
}
