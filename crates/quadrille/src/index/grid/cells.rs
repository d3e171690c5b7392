//! Which cells a box covers, and how large cells should be.

use core::ops::ControlFlow;

use crate::math::{Aabb, Each, Vec2, scalar};

/// Cells this many times a typical box leave most boxes in one or two of them.
const SIZES_PER_CELL: f32 = 3.0;
/// A third of evenly scattered points have a neighbour within their spacing divided by this.
const SPACING_PER_GAP: f32 = 2.8;
/// Keys repeat every 65,536 cells. Two spans under half of that can't meet at a false match.
const MAX_SPAN: i64 = 1 << 15;
/// The last cell each way takes all that lies beyond. The distance between the two fits an `i32`.
const MAX_CELL: f32 = 1e9;
/// Adding this rounds to a whole number and leaves it in the low bits, with no branch or call.
const TO_WHOLE: f64 = (3u64 << 51) as f64;
/// Turns rounding to the nearest into rounding down. A whole half would tie on each border.
const NEARLY_HALF: f64 = 0.5 - 1e-9;

/// The size of the cells.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lattice {
    pub(super) size: f32,
    inverse: f32,
}

impl Lattice {
    pub(super) fn new(size: f32) -> Self {
        // Far beyond any useful size, and far from overflow in a product or a square.
        let size = scalar::clamp(size, 1e-15, 1e15);
        Self { size, inverse: 1.0 / size }
    }

    /// Rounding may put a coordinate in the cell next door, but never out of order, and order is
    /// all that the grid relies on.
    #[inline]
    pub(super) fn span(self, Aabb { min, max }: Aabb) -> Span {
        let [left, bottom, right, top] = [min.x, min.y, max.x, max.y].each(|value| {
            let cells = scalar::clamp(value * self.inverse, -MAX_CELL, MAX_CELL);
            (f64::from(cells) - NEARLY_HALF + TO_WHOLE).to_bits() as i32
        });
        Span { low: [left, bottom], high: [right, top] }
    }

    pub(super) fn bounds(self, [x, y]: [i32; 2]) -> Aabb {
        let corner = |offset: f32| Vec2::new(x as f32 + offset, y as f32 + offset) * self.size;
        Aabb::new(corner(0.0), corner(1.0))
    }
}

/// A rectangle of cells, with both corners included.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub(super) low: [i32; 2],
    pub(super) high: [i32; 2],
}

impl Span {
    /// How many cells it has, or `u64::MAX` if their keys might not tell them apart.
    #[inline]
    pub(super) fn count(self) -> u64 {
        let side = |axis: usize| i64::from(self.high[axis]) - i64::from(self.low[axis]) + 1;
        if side(0).max(side(1)) < MAX_SPAN { (side(0) * side(1)) as u64 } else { u64::MAX }
    }

    /// Whether it is at most two cells each way, as nearly all are.
    #[inline]
    pub(super) fn is_small(self) -> bool {
        (self.high[0] - self.low[0]) | (self.high[1] - self.low[1]) <= 1
    }

    /// The keys and edges of the corners, and whether each is a further cell. For a small span,
    /// those are all its cells.
    #[inline]
    pub(super) fn corners(self) -> [(u32, Edges, bool); 4] {
        let ([left, bottom], [right, top]) = (self.low, self.high);
        let (is_wide, is_tall) = (left != right, bottom != top);
        [
            (key([left, bottom]), FIRST_CELL, true),
            (key([right, bottom]), FIRST_ROW, is_wide),
            (key([left, top]), FIRST_COLUMN, is_tall),
            (key([right, top]), 0, is_wide & is_tall),
        ]
    }

    /// Visits each cell, and says whether it is in the first column and row.
    #[inline(always)]
    pub(super) fn try_for_each<B>(
        self,
        mut visit: impl FnMut([i32; 2], Edges) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        // One loop, not two, has one exit to mispredict.
        let (mut cell, mut edges) = (self.low, FIRST_CELL);
        loop {
            visit(cell, edges)?;
            if cell == self.high {
                return ControlFlow::Continue(());
            }
            let wraps = cell[0] == self.high[0];
            cell = [if wraps { self.low[0] } else { cell[0] + 1 }, cell[1] + i32::from(wraps)];
            edges = if wraps { FIRST_COLUMN } else { edges & FIRST_ROW };
        }
    }

    #[inline(always)]
    pub(super) fn for_each(self, mut visit: impl FnMut([i32; 2], Edges)) {
        let _ = self.try_for_each(|cell, edges| {
            visit(cell, edges);
            ControlFlow::<()>::Continue(())
        });
    }
}

/// Where a cell lies in a span. Of the cells that two spans share, only the lowest is in a first
/// column and in a first row, so a pair is reported there and nowhere else.
pub(super) type Edges = u32;
pub(super) const FIRST_ROW: Edges = 1 << 30;
pub(super) const FIRST_COLUMN: Edges = 1 << 31;
pub(super) const FIRST_CELL: Edges = FIRST_ROW | FIRST_COLUMN;

/// The low half of each of a cell's coordinates.
#[inline]
pub(super) fn key([x, y]: [i32; 2]) -> u32 {
    u32::from(x as u16) | (y as u32) << 16
}

/// Turns a cell's key into a place in a table.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hash {
    shift: u32,
}

impl Hash {
    /// `buckets` is a power of two, and at least 2.
    pub(super) fn onto(buckets: usize) -> Self {
        Self { shift: 32 - buckets.trailing_zeros() }
    }

    #[inline]
    pub(super) fn bucket_of(self, key: u32) -> usize {
        // These multipliers, from the plastic number, spread any block of cells evenly.
        let hash = (key & 0xffff).wrapping_mul(0xc13f_a9a9);
        (hash.wrapping_add((key >> 16).wrapping_mul(0x91e1_0da5)) >> self.shift) as usize
    }
}

/// A cell size at which most boxes cover few cells, and most cells in use have few boxes. It goes
/// by samples and quantiles, so a few huge or distant boxes don't sway it.
pub(super) fn suitable_size(boxes: &[Aabb]) -> f32 {
    const SAMPLES: usize = 16;
    let sample = |count: usize| boxes.iter().step_by(boxes.len().div_ceil(count).max(1));
    let quantile = |values: &mut dyn Iterator<Item = f32>, twelfths: usize| {
        let mut sorted = [0.0; SAMPLES];
        let count = sorted.iter_mut().zip(values).map(|(slot, value)| *slot = value).count();
        sorted[..count].sort_unstable_by(f32::total_cmp);
        sorted[count * twelfths / 12]
    };
    let side = quantile(&mut sample(SAMPLES).map(|aabb| aabb.size().max_element()), 9);

    // Gaps are measured in a thinned crowd, and scaled back by the thinning.
    let crowd = sample((32 + boxes.len() / 32).min(4096));
    let gap_squared = |from: &Aabb| {
        let gaps = crowd.clone().map(|other| (other.min - from.min).length_squared());
        gaps.map(|gap| if gap > 0.0 { gap } else { f32::INFINITY }).fold(f32::INFINITY, scalar::min)
    };
    let probes = sample((boxes.len() / 32).clamp(6, SAMPLES));
    let thinning = crowd.len() as f32 / boxes.len() as f32;
    let gap = scalar::sqrt(quantile(&mut probes.map(gap_squared), 4) * thinning);
    let spacing = if gap.is_finite() { SPACING_PER_GAP * gap } else { 0.0 };

    let size = scalar::max(SIZES_PER_CELL * side, spacing);
    if size > 0.0 { size } else { 1.0 }
}
