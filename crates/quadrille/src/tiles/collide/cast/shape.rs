//! A shape cast at a grid: each of its convex pieces against the exposed faces in its way.

use super::upright_box::NeedsGeneralCast;
use crate::math::{AIMING_ERROR, Each, LEAST_FACING, Pose, Vec2, min};
use crate::shape::{Face, RawContact, RawHit, Shape, Sweep};
use crate::tiles::collide::{Earliest, PlacedGrid};
use crate::tiles::storage::Form;

impl PlacedGrid<'_> {
    #[inline(always)]
    pub(crate) fn cast_shape(
        &self,
        shape: &Shape,
        at: Pose,
        delta: Vec2,
        max_fraction: f32,
    ) -> Option<RawHit> {
        match self.cast_box(shape, at, delta) {
            Ok(answer) => answer.filter(|hit| hit.fraction <= max_fraction),
            Err(NeedsGeneralCast) => self.cast_pieces(shape, at, delta, max_fraction),
        }
    }

    #[inline(never)]
    fn cast_pieces(
        &self,
        shape: &Shape,
        at: Pose,
        delta: Vec2,
        max_fraction: f32,
    ) -> Option<RawHit> {
        let earliest = Earliest::new(delta, max_fraction);
        let (mut is_buried, mut any_slender) = (false, false);
        self.for_each_probe(shape, at, |_, probe| {
            if self.one_way(false).holds_centre(probe) {
                let deep = |out: RawContact| f64::from(out.contact.depth) > probe.tolerance;
                is_buried = is_buried || self.depenetrate(probe).is_some_and(deep);
            }
            if is_buried {
                return;
            }
            any_slender |= probe.is_slender();
            let sweep = Sweep::new(probe, delta, false);
            self.search_along(&sweep, &earliest.limit, |cell, form| {
                self.cast_at_tile(&sweep, cell, form, |hit| earliest.offer(self.hit_on(cell, hit)));
            });
        });
        let mut first = earliest.found();
        if any_slender && !is_buried && first.is_none_or(|hit| !hit.started_inside) {
            // The cast at interiors needs to know how far the faces let it go, whatever the limit.
            if first.is_none() && max_fraction < 1.0 && delta != Vec2::ZERO {
                let unlimited = self.cast_pieces(shape, at, delta, 1.0);
                return unlimited.filter(|hit| hit.fraction <= max_fraction);
            }
            let allowed = first.map_or(1.0, |hit| hit.fraction);
            first = self.cast_at_interior(shape, at, delta, allowed).or(first);
        }
        if !is_buried && first.is_none_or(|hit| !hit.started_inside) {
            return first;
        }
        let mut deepest = None;
        self.contacts(shape, at, |contact| keep_deeper(&mut deepest, contact));
        deepest.map(|contact| self.hit_from_inside(contact)).or(first)
    }

    /// Where a shape first meets a one-way tile, whatever solid ones are in its way.
    pub(crate) fn cast_shape_at_ledges(
        &self,
        shape: &Shape,
        at: Pose,
        delta: Vec2,
    ) -> Option<RawHit> {
        let earliest = Earliest::new(delta, 1.0);
        self.for_each_probe(shape, at, |_, probe| {
            let sweep = Sweep::new(probe, delta, false);
            self.search_along(&sweep, &earliest.limit, |cell, form| {
                if let Form::OneWay(_) = form {
                    self.cast_at_tile(&sweep, cell, form, |hit| {
                        earliest.offer(self.hit_on(cell, hit))
                    });
                }
            });
        });
        earliest.found()
    }

    /// Visits a sweep's hits on the faces of one tile.
    #[inline]
    pub(crate) fn cast_at_tile(
        &self,
        sweep: &Sweep,
        cell: [i32; 2],
        form: &Form,
        mut visit: impl FnMut(RawHit),
    ) {
        self.for_each_face(cell, form, |face: &Face| {
            let hit = match form {
                Form::OneWay(_) => self.cast_at_ledge(sweep, face),
                _ => sweep
                    .toi(face, |way| self.is_exposed(face, way))
                    .map(|toi| toi.to_hit(self.frame)),
            };
            hit.into_iter().for_each(&mut visit);
        });
    }

    /// The hit on the blocking face of a one-way tile.
    fn cast_at_ledge(&self, sweep: &Sweep, face: &Face) -> Option<RawHit> {
        let (probe, out) = (sweep.probe, face.cone.normal);
        if out.dot(sweep.path.delta) >= -AIMING_ERROR * sweep.path.delta.magnitude() {
            return None;
        }
        // What is part way through must catch neither on the ledge's seams nor on its own. The
        // bounds hold one tolerance already.
        let [a, b] = probe.bounds().each(|corner| out.dot(corner - face.from));
        let is_part_way = min(a, b) < -2.0 * probe.tolerance;
        sweep.toi(face, |_| is_part_way).map(|toi| toi.to_hit(self.frame)).filter(|hit| {
            let normal = self.frame.unturn(hit.normal.into());
            !hit.started_inside && out.dot(normal) > LEAST_FACING.into() && probe.admits(-normal)
        })
    }

    pub(crate) fn hit_from_inside(&self, found: RawContact) -> RawHit {
        let RawContact { contact, cells: [cell, caster_cell] } = found;
        let (point, normal) = (contact.points[0], contact.normal);
        let hit = RawHit { point, normal, started_inside: true, caster_cell, ..RawHit::default() };
        cell.map_or(hit, |cell| self.hit_on(cell, hit))
    }
}

pub(crate) fn keep_deeper(deepest: &mut Option<RawContact>, other: RawContact) {
    if deepest.is_none_or(|deepest| other.contact.depth > deepest.contact.depth) {
        *deepest = Some(other);
    }
}
