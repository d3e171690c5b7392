//! The index behind `Method::auto()`: the boxes themselves, packed afresh into sorted rows.
//!
//! The plane is cut into rows, several boxes high (`plan`, `row_map`). A box is copied into each
//! row that it touches, as a guest in all but the first (`survey`, `deal`). A row is put in order
//! along x (`order`, `columns`), and can then be swept for pairs alone (`pairs`, `hits`). Boxes far
//! larger than the rest spill into a further layer with rows of its own, and layers are joined by
//! lookups (`join`). Against only a few boxes, none of that pays (`sieve`, `net`).
//!
//! Many machines, and most virtual ones, hold every load until the addresses of all earlier stores
//! are known. So no kernel alternates between loading and storing where that load says: it reads
//! several addresses first, or writes its findings to fixed places for a second pass to pack.

mod area;
mod buffer;
mod cast;
mod columns;
mod counting;
mod deal;
mod engine;
mod few;
mod hits;
mod join;
mod layer;
mod mesh;
mod nearest;
mod neighbors;
mod net;
mod order;
mod pack;
mod pairing;
mod pairs;
mod plan;
mod row;
mod row_map;
mod scan;
mod sets;
mod sieve;
mod simd;
mod strip;
mod survey;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;
use core::ops::ControlFlow;

pub(super) use self::buffer::scratch;
use self::engine::{Engine, with_simd};
pub(crate) use self::few::FewBoxes;
use self::layer::Layer;
use self::nearest::NearPoint;
use self::neighbors::{MAX_NEIGHBORS, SPARE_SLOTS};
pub(super) use self::net::{Net, Seekers};
use self::pack::{Job, SINGLE_ROW_LIMIT, Workshop};
use self::pairing::Pairing;
use self::row::SHORT_ROW;
pub(super) use self::sieve::{MOST_SIFTED, sift_area, sift_pairs};
use super::{Neighbors, PairSink, Search, Sweep};
use crate::math::{Aabb, Vec2, scalar};

/// Every search visits every layer. The last takes whatever is left, in rows as tall as it must.
const MAX_LAYERS: usize = 3;
/// A new plan may spill a few boxes that the last one kept, and room for them is kept ready.
const FEW_SPILLED: usize = 16;

/// How many threads the work on this many boxes is worth.
#[inline]
fn task_count(boxes: usize) -> usize {
    // Waking a thread takes about as long as packing a few thousand boxes.
    crate::parallel::thread_count(boxes, if cfg!(test) { 200 } else { 16_384 })
}

#[derive(Debug, Default)]
pub(super) struct Packed {
    engine: Engine,
    /// Those beyond `depth` only keep their memory and their plans.
    layers: Vec<Layer>,
    depth: usize,
    len: usize,
    workshop: Workshop,
    spill: Vec<Aabb>,
    pairing: Pairing,
}

/// Working memory is not copied.
impl Clone for Packed {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.layers.resize_with(self.layers.len().max(source.depth), Layer::default);
        self.layers
            .iter_mut()
            .zip(source.layers())
            .for_each(|(mine, theirs)| mine.copy_from(theirs));
        (self.engine, self.depth, self.len) = (source.engine, source.depth, source.len);
    }
}

/// Whether every box is ordered, and within `±range`.
pub(super) fn are_valid(boxes: &[Aabb], range: f32) -> bool {
    let job = Job { boxes, range, may_spill: false, engine: Engine::default(), tasks: 1 };
    boxes.is_empty() || job.check().is_some()
}

impl Packed {
    /// With guests, a layer then has fewer than 2³² words.
    pub(super) const MAX_BOXES: usize = 1 << 28;

    /// Replaces the boxes. If there are too many, or one is not ordered or has a coordinate beyond
    /// `±range`, which may be up to 1e10, nothing changes and the answer is false.
    pub(super) fn rebuild(&mut self, boxes: &[Aabb], range: f32) -> bool {
        self.pack(boxes, range, task_count).is_some()
    }

    /// [`rebuild`](Self::rebuild), on this thread alone.
    pub(super) fn rebuild_alone(&mut self, boxes: &[Aabb], range: f32) -> bool {
        self.pack(boxes, range, |_| 1).is_some()
    }

    fn pack(&mut self, boxes: &[Aabb], range: f32, task_count: fn(usize) -> usize) -> Option<()> {
        if boxes.len() > Self::MAX_BOXES {
            return None;
        }
        let (mut depth, mut offered) = (0, boxes);
        while !offered.is_empty() {
            if self.layers.len() == depth {
                self.layers.reserve_exact(1);
                self.layers.push(Layer::default());
            }
            let (parents, layer) = self.layers.split_at_mut(depth);
            let layer = &mut layer[0];
            depth += 1;
            let (may_spill, tasks) = (depth < MAX_LAYERS, task_count(offered.len()));
            let job = Job { boxes: offered, range, may_spill, engine: self.engine, tasks };
            layer.rebuild(job, &mut self.workshop)?;
            if let Some(parent) = parents.last() {
                layer.adopt_ids(parent);
            }
            if offered.len() <= SINGLE_ROW_LIMIT {
                break;
            }
            buffer::make_room(&mut self.spill, layer.spilled().len().max(FEW_SPILLED));
            self.spill.clear();
            let spilled = layer.spilled().iter();
            self.spill.extend(
                spilled
                    .map(|&[left, bottom, right, top, _]| Aabb::new([left, bottom], [right, top])),
            );
            offered = &self.spill;
        }
        if self.layers.len() == 1 && boxes.len() > SINGLE_ROW_LIMIT {
            self.layers.reserve_exact(1);
            self.layers.push(Layer::with_room_for(FEW_SPILLED));
        }
        (self.depth, self.len) = (depth, boxes.len());
        Some(())
    }

    #[inline(always)]
    fn layers(&self) -> &[Layer] {
        &self.layers[..self.depth]
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Writes the boxes to `out`, in the order that they were given.
    pub(super) fn unpack(&self, out: &mut [Aabb]) {
        for layer in self.layers() {
            for row in (0..layer.map.rows()).map(|row| layer.row(row)) {
                for (block, lane) in row.places() {
                    out[row.item(block, lane) as usize] = row.aabb(block, lane);
                }
            }
        }
    }

    /// Finds each overlapping pair, lower item first.
    pub(super) fn pairs(&mut self, sink: &mut PairSink<'_>) -> ControlFlow<()> {
        if (1..=SHORT_ROW).contains(&self.len) {
            return with_simd!(self.engine, simd => pairs::sweep_few(simd, &self.layers[0].row(0), sink));
        }
        for depth in 0..self.depth {
            let (earlier, layer) = self.layers.split_at_mut(depth);
            let (layer, tests_before) = (&mut layer[0], sink.tests);
            self.pairing.within(self.engine, layer, sink)?;
            layer.plan.note_sweep(sink.tests - tests_before);
            for other in earlier {
                self.pairing.across(self.engine, [layer, other], true, sink)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Finds each overlap of one of these boxes with one of `other`'s, in that order.
    pub(super) fn pairs_with(&mut self, other: &Self, sink: &mut PairSink<'_>) -> ControlFlow<()> {
        for mine in &self.layers[..self.depth] {
            for theirs in other.layers() {
                self.pairing.across(self.engine, [mine, theirs], false, sink)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Lists the `k` nearest others of most boxes, if `k` is small. `k` is at least 1.
    pub(super) fn list_neighbors(&self, k: usize, max_distance: f32, out: &mut Neighbors) {
        match k {
            1 => self.list_with_slots::<{ 1 + SPARE_SLOTS }>(k, max_distance, out),
            2..=8 => self.list_with_slots::<{ 8 + SPARE_SLOTS }>(k, max_distance, out),
            9..=MAX_NEIGHBORS => {
                self.list_with_slots::<{ MAX_NEIGHBORS + SPARE_SLOTS }>(k, max_distance, out)
            }
            _ => {}
        }
    }

    fn list_with_slots<const SLOTS: usize>(
        &self,
        k: usize,
        max_distance: f32,
        out: &mut Neighbors,
    ) {
        with_simd!(self.engine, simd => neighbors::find::<_, SLOTS>(simd, self.layers(), k, max_distance, out));
    }

    /// Visits the bounds, layer and items of each row in use.
    pub(super) fn visit_cells(&self, visit: &mut dyn FnMut(Aabb, u32, &[u32])) {
        let mut items = Vec::new();
        for (depth, layer) in (0..).zip(self.layers()) {
            for index in 0..layer.map.rows() {
                let (row, (bottom, top)) = (layer.row(index), layer.map.band(index));
                let Some(&right) = row.reach.last() else { continue };
                items.clear();
                items.extend(row.places().map(|(block, lane)| row.item(block, lane)));
                let bottom = scalar::max(bottom, layer.bounds.min.y);
                let top = scalar::min(top, layer.bounds.max.y);
                visit(Aabb::new([row.floor[0], bottom], [right, top]), depth, &items);
            }
        }
    }

    // The kernels take `dyn` visitors, so that each is compiled once for each instruction set.

    fn search_area(
        &self,
        area: Aabb,
        visit: &mut dyn FnMut(u32, Aabb) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        with_simd!(self.engine, simd => {
            for layer in self.layers() {
                layer.visit_aabb(simd, area, visit)?;
            }
            ControlFlow::Continue(())
        })
    }

    fn search_path(
        &self,
        sweep: &Sweep,
        mut limit: f32,
        visit: &mut dyn FnMut(u32, Aabb) -> f32,
    ) -> f32 {
        // The small boxes go first. They are the most, so a hit among them is seldom in vain.
        with_simd!(self.engine, simd => for layer in self.layers() {
            limit = layer.visit_sweep(simd, sweep, limit, visit);
        });
        limit
    }

    fn search_near(&self, point: Vec2, limit: f32, visit: &mut dyn FnMut(u32, Aabb) -> f32) -> f32 {
        with_simd!(self.engine, simd => {
            let mut seeker = NearPoint { simd, point, limit, visit };
            for layer in self.layers() {
                layer.spread(simd, point, &mut seeker);
            }
            seeker.limit
        })
    }
}

impl Search for Packed {
    #[inline]
    fn visit_aabb(
        &self,
        area: Aabb,
        mut visit: impl FnMut(u32, Aabb) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.search_area(area, &mut visit)
    }

    #[inline]
    fn visit_sweep(
        &self,
        sweep: &Sweep,
        limit: f32,
        mut visit: impl FnMut(u32, Aabb) -> f32,
    ) -> f32 {
        self.search_path(sweep, limit, &mut visit)
    }

    #[inline]
    fn visit_nearest(
        &self,
        point: Vec2,
        limit: f32,
        mut visit: impl FnMut(u32, Aabb) -> f32,
    ) -> f32 {
        self.search_near(point, limit, &mut visit)
    }
}
