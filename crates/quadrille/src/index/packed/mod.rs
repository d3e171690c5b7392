//! The index behind `Method::auto()`: the boxes themselves, packed afresh into sorted rows.
//!
//! The plane is cut into rows, several boxes high (`row_map`, `plan`). A box is copied into each row
//! that it touches, as a ghost in all but the first, and a `row` is sorted along x. Boxes far larger
//! than the rest spill into a further `level`, with rows of its own. `build` fills the levels, and
//! `pairs` and `search` read them.
//!
//! Many machines, and most virtual ones, hold every load until the addresses of all earlier stores
//! are known. So no kernel alternates between loading and storing where that load says: it reads
//! several addresses first, or writes its findings to fixed places for a second pass to pack.

mod build;
mod level;
mod pairs;
mod plan;
mod row;
mod row_map;
mod search;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;
use core::ops::ControlFlow;

use self::build::{Job, SINGLE_ROW_LIMIT, Scratch};
use self::level::Level;
pub(crate) use self::level::task_count;
use self::pairs::{PairFinder, sweep_few};
use self::row::SHORT_ROW;
use super::PairSink;
use super::simd::{Engine, make_room, with_simd};
use crate::math::{Aabb, Vec2, scalar};

/// Every search visits every level. The last takes whatever is left, in rows as tall as it must.
const MAX_LEVELS: usize = 3;
/// A new plan may spill a few boxes that the last one kept, and room for them is kept ready.
const FEW_SPILLED: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Packed {
    engine: Engine,
    /// Those beyond `depth` only keep their memory and their plans.
    levels: Vec<Level>,
    depth: usize,
    len: usize,
    scratch: Scratch,
    spill: Vec<Aabb>,
    pair_finder: PairFinder,
}

/// Scratch memory is not copied.
impl Clone for Packed {
    fn clone(&self) -> Self {
        let Self { engine, depth, len, .. } = *self;
        Self { engine, depth, len, levels: self.levels().to_vec(), ..Self::default() }
    }
}

/// Whether every box is ordered, and within `±range`.
pub(super) fn are_valid(boxes: &[Aabb], range: f32) -> bool {
    let job = Job { boxes, range, may_spill: false, engine: Engine::default(), tasks: 1 };
    boxes.is_empty() || job.check().is_some()
}

impl Packed {
    /// With ghosts, a level then has fewer than 2³² words.
    pub(super) const MAX_BOXES: usize = 1 << 28;

    /// Replaces the boxes. If there are too many, or one is not ordered or has a coordinate beyond
    /// `±range`, which may be up to 1e10, nothing changes and the answer is false.
    pub(super) fn rebuild(&mut self, boxes: &[Aabb], range: f32) -> bool {
        if boxes.len() > Self::MAX_BOXES {
            return false;
        }
        let (mut depth, mut offered) = (0, boxes);
        while !offered.is_empty() {
            if self.levels.len() == depth {
                self.levels.reserve_exact(1);
                self.levels.push(Level::default());
            }
            let (parents, level) = self.levels.split_at_mut(depth);
            let level = &mut level[0];
            depth += 1;
            let (may_spill, tasks) = (depth < MAX_LEVELS, task_count(offered.len()));
            let job = Job { boxes: offered, range, may_spill, engine: self.engine, tasks };
            if level.rebuild(job, &mut self.scratch).is_none() {
                return false;
            }
            if let Some(parent) = parents.last() {
                level.remap_ids(parent);
            }
            if offered.len() <= SINGLE_ROW_LIMIT {
                break;
            }
            make_room(&mut self.spill, level.spilled().len().max(FEW_SPILLED));
            self.spill.clear();
            let spilled = level.spilled().iter();
            self.spill.extend(
                spilled
                    .map(|&[left, bottom, right, top, _]| Aabb::new([left, bottom], [right, top])),
            );
            offered = &self.spill;
        }
        if self.levels.len() == 1 && boxes.len() > SINGLE_ROW_LIMIT {
            self.levels.reserve_exact(1);
            self.levels.push(Level::with_room_for(FEW_SPILLED));
        }
        (self.depth, self.len) = (depth, boxes.len());
        true
    }

    #[inline(always)]
    fn levels(&self) -> &[Level] {
        &self.levels[..self.depth]
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Writes the boxes to `out`, in the order that they were given.
    pub(super) fn unpack(&self, out: &mut [Aabb]) {
        for level in self.levels() {
            for row in (0..level.map.rows()).map(|row| level.row(row)) {
                for (block, lane) in row.places() {
                    out[row.item(block, lane) as usize] = row.aabb(block, lane);
                }
            }
        }
    }

    /// Appends the lower corner and the item of each entry. Rows go left and right by turns, so
    /// that any run of the list is compact.
    pub(super) fn list_corners(&self, out: &mut Vec<(Vec2, u32)>) {
        for level in self.levels() {
            for index in 0..level.map.rows() {
                let (row, start) = (level.row(index), out.len());
                let [x, y, ids] = [row.min_x, row.min_y, row.ids].map(<[_]>::as_flattened);
                let entries = x.iter().zip(y).zip(&ids[..level.rows[index].len]);
                out.extend(entries.map(|((&x, &y), id)| (Vec2::new(x, y), id.to_bits())));
                if index % 2 == 1 {
                    out[start..].reverse();
                }
            }
        }
    }

    /// Finds each overlapping pair, lower item first.
    pub(super) fn pairs(&mut self, sink: &mut PairSink<'_>) -> ControlFlow<()> {
        if (1..=SHORT_ROW).contains(&self.len) {
            return with_simd!(self.engine, simd => sweep_few(simd, &self.levels[0].row(0), sink));
        }
        for depth in 0..self.depth {
            let (earlier, level) = self.levels.split_at_mut(depth);
            let (level, tests_before) = (&mut level[0], sink.tests);
            self.pair_finder.within(self.engine, level, sink)?;
            level.plan.record_sweep(sink.tests - tests_before);
            for other in earlier {
                self.pair_finder.across(self.engine, [level, other], true, sink)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Finds each overlap of one of these boxes with one of `other`'s, in that order.
    pub(super) fn pairs_with(&mut self, other: &Self, sink: &mut PairSink<'_>) -> ControlFlow<()> {
        for mine in &self.levels[..self.depth] {
            for theirs in other.levels() {
                self.pair_finder.across(self.engine, [mine, theirs], false, sink)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Visits the bounds, level and items of each row in use.
    pub(super) fn visit_cells(&self, visit: &mut dyn FnMut(Aabb, u32, &[u32])) {
        let mut items = Vec::new();
        for (depth, level) in (0..).zip(self.levels()) {
            for index in 0..level.map.rows() {
                let (row, (bottom, top)) = (level.row(index), level.map.band(index));
                let Some(&right) = row.reach.last() else { continue };
                items.clear();
                items.extend(row.places().map(|(block, lane)| row.item(block, lane)));
                let bottom = scalar::max(bottom, level.bounds.min.y);
                let top = scalar::min(top, level.bounds.max.y);
                visit(Aabb::new([row.floor[0], bottom], [right, top]), depth, &items);
            }
        }
    }
}
