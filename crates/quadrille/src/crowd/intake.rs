//! Reads agents from the world, a chunk of the user's list at a time, and groups each chunk by strip.
//!
//! This is the first half of a sort. A chunk fits the cache and belongs to one thread, and a strip's
//! agents are then one run from each chunk.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

use super::agent::{
    Agents, Position, Tag, bounding_radius, extent, has_own_mass, in_range, is_solid,
};
use super::contacts::{Push, Pushes};
use super::layout::{Layout, NEAR};
use super::sort::take;
use super::walls::{Slider, Walls};
use crate::colliders::{Layers, ShapeType};
use crate::index::simd::{Engine, LANES, bits, lanes, refill, scratch, with_simd};
use crate::math::{MAX_COORDINATE, Vec2};
use crate::prefetch::prefetch;

/// Records are fetched this many agents early.
const LOOK_AHEAD: usize = 24;

/// An agent's centre at its aim, and then its radius and the bits of its tag. Once these are sorted,
/// their memory serves for the pushes.
pub(super) type Spot = [Push; 2];

/// How the agents of a crowd differ. Whatever they don't differ in costs nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Variety {
    pub(super) sizes: bool,
    /// Whether any mass is not just the area of a circle.
    pub(super) masses: bool,
    /// Whether any pair needs more than the test of two circles, for its shapes or its layers.
    pub(super) kinds: bool,
    /// The bits that any agent has.
    pub(super) any: Layers,
    /// The layers that any agent's mask leaves out.
    any_unmet: u64,
    /// The radius of any one agent.
    radius: Option<f32>,
}

impl Variety {
    pub(super) fn union(self, other: Self) -> Self {
        let any =
            Layers { own: self.any.own | other.any.own, mask: self.any.mask | other.any.mask };
        let any_unmet = self.any_unmet | other.any_unmet;
        let kinds = self.kinds | other.kinds | (any.own & any_unmet != 0);
        let radius = self.radius.or(other.radius);
        let sizes = self.sizes | other.sizes | (radius != other.radius);
        Self { sizes, masses: self.masses | other.masses, kinds, any, any_unmet, radius }
    }

    /// Whether some agents yield less than others.
    pub(super) fn is_weighed(&self) -> bool {
        self.sizes | self.masses
    }

    /// Whether every agent is sure to meet a collider with these layers.
    pub(super) fn all_meet(&self, other: Layers) -> bool {
        !self.kinds && self.any.own & !other.mask == 0 && other.own & !self.any_unmet != 0
    }
}

#[derive(Debug, Default)]
pub(super) struct Chunk {
    /// Where each strip's agents start within the chunk, and then its length.
    pub(super) starts: Vec<u32>,
    /// Nothing if an id was stale, or a delta out of range.
    pub(super) variety: Option<Variety>,
}

/// What stays the same throughout a call.
#[derive(Clone, Copy)]
pub(super) struct Call<'a> {
    pub(super) engine: Engine,
    pub(super) agents: Agents<'a>,
    pub(super) walls: Walls<'a>,
    pub(super) layout: Layout,
}

/// Eight agents, in the user's order.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    starts: [Vec2; LANES],
    x: [f32; LANES],
    y: [f32; LANES],
    radius: [f32; LANES],
    tags: [u32; LANES],
    strips: [u32; LANES],
}

/// Where one chunk's agents go, by number.
pub(super) struct Grouped<'a> {
    pub(super) spots: &'a mut [Spot],
    pub(super) positions: &'a mut [Position],
    pub(super) items: &'a mut [u16],
}

impl Grouped<'_> {
    /// Asks for the memory of eight agents, as it will be written in no order.
    #[inline(always)]
    fn prefetch(&self, at: usize) {
        prefetch::<false, _>(self.spots.as_ptr().wrapping_add(at));
        prefetch::<false, _>(self.spots.as_ptr().wrapping_add(at + LANES / 2));
        prefetch::<false, _>(self.positions.as_ptr().wrapping_add(at));
        prefetch::<false, _>(self.items.as_ptr().wrapping_add(at));
    }

    pub(super) fn take(&mut self, len: usize) -> Self {
        Self {
            spots: take(&mut self.spots, len),
            positions: take(&mut self.positions, len),
            items: take(&mut self.items, len),
        }
    }
}

/// One thread's buffers.
#[derive(Debug, Default)]
pub(super) struct Intake {
    deltas: Vec<Vec2>,
    blocks: Vec<Block>,
}

impl Intake {
    /// Fills `out` with the agents from `first` on.
    pub(super) fn read(
        &mut self,
        (call, slider): (&Call, &mut Slider),
        first: usize,
        out: Grouped,
        chunk: &mut Chunk,
    ) {
        let len = out.spots.len();
        let deltas = scratch(&mut self.deltas, len.next_multiple_of(LANES));
        (call.agents.deltas)(first, &mut deltas[..len]);
        deltas[len..].fill(Vec2::ZERO);
        let blocks = scratch(&mut self.blocks, len.div_ceil(LANES));
        chunk.variety = read_records(call, first..first + len, blocks).and_then(|mut variety| {
            let usual = blocks[0].radius[0];
            with_simd!(call.engine, simd => {
                for (number, (block, deltas)) in blocks.iter_mut().zip(deltas.as_chunks().0).enumerate() {
                    out.prefetch(number * LANES);
                    block.aim(simd, (call, slider), first + number * LANES, deltas)?;
                    variety.sizes |= f32x8::load_array(simd, block.radius).simd_ne(usual).any_true();
                }
                Some(Variety { radius: Some(usual), ..variety })
            })
        });
        if chunk.variety.is_some() {
            refill(&mut chunk.starts, call.layout.strips + 1, 0);
            group_by_strip(blocks, &mut chunk.starts[1..], first, out);
        }
    }
}

/// Copies the agents' positions and radii to the blocks. Gives nothing if an id is stale.
fn read_records(
    call: &Call,
    items: core::ops::Range<usize>,
    blocks: &mut [Block],
) -> Option<Variety> {
    let colliders = call.walls.colliders;
    let ids = &call.agents.ids[items];
    let (records, all_layers) = (&colliders.hot[..], &colliders.layers[..colliders.hot.len()]);
    let (mut variety, mut any, mut every_mask) = (Variety::default(), Layers::default(), u64::MAX);
    for (number, (block, group)) in blocks.iter_mut().zip(ids.chunks(LANES)).enumerate() {
        // A list in order needs no help, and one that is not shows it in any block.
        if let Some(later) =
            ids.get(number * LANES + LOOK_AHEAD..).and_then(<[_]>::first_chunk::<LANES>)
            && later[LANES - 1].slot.wrapping_sub(later[0].slot) as usize >= 2 * LANES
        {
            for id in later {
                prefetch::<true, _>(records.as_ptr().wrapping_add(id.slot as usize));
                prefetch::<true, _>(all_layers.as_ptr().wrapping_add(id.slot as usize));
            }
        }
        block.tags = [0; LANES];
        for (lane, &id) in (0..LANES).zip(group) {
            let (hot, layers) = (&records[id.slot as usize], all_layers[id.slot as usize]);
            if !hot.is_named(id) {
                return None;
            }
            (block.starts[lane], block.radius[lane]) = (hot.position, hot.half.x);
            any = Layers { own: any.own | layers.own, mask: any.mask | layers.mask };
            every_mask &= layers.mask;
            let is_shaped = hot.shape_type != ShapeType::Circle;
            if is_shaped || has_own_mass(hot) || !is_solid(hot) || layers.own == 0 {
                block.radius[lane] = bounding_radius(colliders, id.slot, hot);
                block.tags[lane] = u32::from(is_shaped) * Tag::SHAPED;
                variety.masses |= is_shaped | has_own_mass(hot);
                variety.kinds |= is_shaped | !is_solid(hot) | (layers.own == 0);
            }
        }
        let radius = block.radius[0];
        block.radius[group.len()..].fill(radius);
    }
    Some(Variety { any, any_unmet: !every_mask, ..variety })
}

impl Block {
    /// Moves each agent to its aim, and finds its strip. Gives nothing if a delta is out of range.
    #[inline(always)]
    fn aim<S: Simd>(
        &mut self,
        simd: S,
        (call, slider): (&Call, &mut Slider),
        first: usize,
        deltas: &[Vec2; LANES],
    ) -> Option<()> {
        let (by_x, by_y) = Pushes::load(simd, |lane| deltas[lane].into()).to_columns(simd);
        if !(by_x.abs().simd_le(MAX_COORDINATE) & by_y.abs().simd_le(MAX_COORDINATE)).all_true() {
            return None;
        }
        let (length, radius) = (by_x.abs().max(by_y.abs()), f32x8::load_array(simd, self.radius));
        let flags = u32x8::load_array(simd, self.tags);
        self.tags = length.simd_gt(0.0).select(flags | Tag::WALKING, flags).to_array();
        let (x, y) = Pushes::load(simd, |lane| self.starts[lane].into()).to_columns(simd);
        for (column, aim) in [(&mut self.x, x + by_x), (&mut self.y, y + by_y)] {
            *column = aim.max(-MAX_COORDINATE).min(MAX_COORDINATE).to_array();
        }
        for lane in lanes(bits(length.simd_gt(radius) | flags.simd_ne(0))) {
            self.aim_by_itself(
                call,
                slider,
                lane,
                call.agents.ids[first + lane].slot,
                deltas[lane],
            );
        }
        let rows = call.layout.rows(f32x8::load_array(simd, self.y) - radius * NEAR);
        self.strips = (rows.cast_unsigned() & call.layout.wrapped(usize::MAX) as u32).to_array();
        Some(())
    }

    #[inline(never)]
    fn aim_by_itself(
        &mut self,
        call: &Call,
        slider: &mut Slider,
        lane: usize,
        slot: u32,
        delta: Vec2,
    ) {
        let (tag, start) = (Tag(self.tags[lane]), self.starts[lane]);
        let mut centre = in_range(start + delta);
        // After a long move its neighbours depend on the walls, so it is made at once.
        if delta.abs().max_element() > self.radius[lane] {
            centre = call.walls.walk(slider, slot, delta);
            self.starts[lane] = centre;
            self.tags[lane] |= Tag::MOVED;
        }
        if tag.has(Tag::SHAPED) {
            centre += extent(call.walls.colliders, slot).center();
        }
        (self.x[lane], self.y[lane]) = (centre.x, centre.y);
    }
}

/// A counting sort, which leaves `ends` at the end of each strip.
fn group_by_strip(blocks: &[Block], ends: &mut [u32], first: usize, out: Grouped) {
    #[inline(always)]
    fn for_each_agent(blocks: &[Block], len: usize, mut visit: impl FnMut(&Block, usize, usize)) {
        let (whole, rest) = blocks.split_at(len / LANES);
        for (number, block) in whole.iter().enumerate() {
            (0..LANES).for_each(|lane| visit(block, lane, number * LANES + lane));
        }
        (0..len % LANES).for_each(|lane| visit(&rest[0], lane, whole.len() * LANES + lane));
    }
    let len = out.spots.len();
    let (spots, positions, items) = (out.spots, &mut out.positions[..len], &mut out.items[..len]);
    for_each_agent(blocks, len, |block, lane, _| ends[block.strips[lane] as usize] += 1);
    let mut total = 0;
    ends.iter_mut().for_each(|end| total += core::mem::replace(end, total));
    for_each_agent(
        blocks,
        len,
        #[inline(always)]
        |block, lane, item| {
            let next = &mut ends[block.strips[lane] as usize];
            let at = core::mem::replace(next, *next + 1) as usize;
            let tag = block.tags[lane] | (first + at) as u32;
            let rest = Vec2::new(block.radius[lane], f32::from_bits(tag));
            spots[at] = [Vec2::new(block.x[lane], block.y[lane]).into(), rest.into()];
            (positions[at], items[at]) = (block.starts[lane].into(), item as u16);
        },
    );
}
