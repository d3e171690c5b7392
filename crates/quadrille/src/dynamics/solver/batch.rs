//! The constraints of one region, or those that cross between regions, and each pass over them.

use alloc::vec::Vec;

use fearless_simd::Simd;

use super::axes::AxisConstraint;
use super::bodies::Bodies;
use super::coloring::{Coloring, NO_ROW};
use super::contacts::{ContactRow, Contacts};
use super::points::{PointRow, Points};
use super::softness::Substep;
use crate::index::simd::{Engine, with_simd};

/// Finds a contact's row by the number that it was added under.
pub(super) type Rows<'a> = &'a [&'a [ContactRow]];
/// Such a number is that of a list, followed by this many bits for the place in it.
pub(super) const ROW_BITS: u32 = 26;

#[derive(Debug, Default)]
pub(super) struct Batch {
    pub contact_colors: Coloring,
    pub contacts: Vec<Contacts>,
    pub point_colors: Coloring,
    pub point_rows: Vec<PointRow>,
    pub points: Vec<Points>,
    pub axes: Vec<AxisConstraint>,
}

impl Batch {
    pub(super) fn clear(&mut self) {
        self.contact_colors.entries.clear();
        self.point_colors.entries.clear();
        self.point_rows.clear();
        self.axes.clear();
    }

    #[inline(never)]
    pub(super) fn prepare(&mut self, engine: Engine, bodies: &mut Bodies, rows: Rows) {
        self.contact_colors.deal(bodies.velocities);
        self.point_colors.deal(bodies.velocities);
        // What is there already is overwritten, so it needn't be cleared.
        grow(&mut self.contacts, self.contact_colors.groups.len());
        grow(&mut self.points, self.point_colors.groups.len());
        self.axes.iter_mut().for_each(|axis| axis.prepare(bodies));
        let (no_contact, no_point) = (ContactRow::default(), PointRow::default());
        with_simd!(engine, simd => {
            let bodies = &mut bodies.evened();
            for (contacts, group) in self.contacts.iter_mut().zip(&self.contact_colors.groups) {
                let mut own = [&no_contact; _];
                for (own, &row) in own.iter_mut().zip(&group.rows).filter(|&(_, &row)| row != NO_ROW) {
                    *own = &rows[(row >> ROW_BITS) as usize][(row % (1 << ROW_BITS)) as usize];
                }
                contacts.prepare(simd, bodies, &group.ends, own);
            }
            for (points, group) in self.points.iter_mut().zip(&self.point_colors.groups) {
                let own = group.rows.map(|row| self.point_rows.get(row as usize).unwrap_or(&no_point));
                points.prepare(simd, bodies, &group.ends, own);
            }
        });
    }

    #[inline(never)]
    pub(super) fn solve(&mut self, engine: Engine, bodies: &mut Bodies, substep: &Substep) {
        with_simd!(engine, simd => {
            let bodies = &mut bodies.evened();
            for _ in 0..JOINT_PASSES {
                self.solve_joints(simd, bodies, substep);
            }
            let (colors, per_h) = (&self.contact_colors, 1.0 / substep.h);
            for (at, (contacts, group)) in self.contacts.iter_mut().zip(&colors.groups).enumerate() {
                let soft = if at < colors.first_obstacle { &substep.contact } else { &substep.obstacle };
                contacts.solve(simd, bodies, &{ group.ends }, soft, per_h);
            }
        });
    }

    #[inline(always)]
    fn solve_joints<S: Simd>(&mut self, simd: S, bodies: &mut Bodies, substep: &Substep) {
        self.axes.iter_mut().for_each(|axis| axis.solve(bodies, substep));
        for (points, group) in self.points.iter_mut().zip(&self.point_colors.groups) {
            points.solve(simd, bodies, &group.ends, &substep.joint);
        }
    }

    #[inline(never)]
    pub(super) fn relax(&mut self, engine: Engine, bodies: &mut Bodies, h: f32) {
        self.axes.iter_mut().for_each(|axis| axis.relax(bodies, h));
        with_simd!(engine, simd => {
            let bodies = &mut bodies.evened();
            for (points, group) in self.points.iter_mut().zip(&self.point_colors.groups) {
                points.relax(simd, bodies, &group.ends);
            }
            for (contacts, group) in self.contacts.iter_mut().zip(&self.contact_colors.groups) {
                contacts.relax(simd, bodies, &{ group.ends }, 1.0 / h);
            }
        });
    }
}

/// A load has to travel the length of a chain, one joint to a pass, and stretches it meanwhile.
const JOINT_PASSES: usize = 4;

fn grow<T: Clone + Default>(items: &mut Vec<T>, len: usize) {
    items.resize(items.len().max(len), T::default());
}
