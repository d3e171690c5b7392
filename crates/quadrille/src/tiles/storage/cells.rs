//! Arithmetic on cell numbers: chunk keys, boxes of cells, and rows of cells as bits.

use super::side::Side;
use crate::math::Each;

/// The side of a chunk in cells, which is the number of bits in a row.
pub(crate) const SIZE: usize = 64;
pub(crate) const LAST: i32 = SIZE as i32 - 1;
const SHIFT: u32 = SIZE.trailing_zeros();

/// One bit for each cell of a chunk: bit x of word y.
pub(crate) type Bitmap = [u64; SIZE];

pub(crate) const ALL_CELLS: &Bitmap = &[u64::MAX; SIZE];

/// The chunk that holds a cell, or a row or column of cells.
#[inline(always)]
pub(crate) fn key_of(cell: i32) -> i32 {
    cell >> SHIFT
}

/// The first cell of a chunk, along one axis.
#[inline(always)]
pub(crate) fn origin_of(key: i32) -> i32 {
    key << SHIFT
}

/// A cell's place within its chunk, along one axis.
#[inline(always)]
pub(crate) fn offset_of(cell: i32) -> usize {
    (cell & LAST) as usize
}

/// The cell at a place within a chunk.
#[inline(always)]
pub(crate) fn cell_in(key: [i32; 2], [x, y]: [usize; 2]) -> [i32; 2] {
    [origin_of(key[0]) + x as i32, origin_of(key[1]) + y as i32]
}

/// A pair as it is for axis 0, and the other way round for axis 1.
#[inline(always)]
pub(crate) fn swapped<T: Copy>([x, y]: [T; 2], axis: usize) -> [T; 2] {
    if axis == 0 { [x, y] } else { [y, x] }
}

/// The bits from `first` to `last` inclusive, both below 64.
#[inline(always)]
pub(crate) fn bits_between(first: usize, last: usize) -> u64 {
    (u64::MAX << (first % SIZE)) & (u64::MAX >> (SIZE - 1 - last % SIZE))
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize % SIZE);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// The first and last place of each run of set bits, lowest first.
#[inline(always)]
pub(crate) fn runs(bits: u64) -> impl Iterator<Item = (usize, usize)> {
    ones(bits & !(bits << 1)).zip(ones(bits & !(bits >> 1)))
}

/// The places of a bitmap's set bits, row by row.
#[inline]
pub(crate) fn places(bitmap: &Bitmap) -> impl Iterator<Item = [usize; 2]> {
    bitmap.iter().enumerate().flat_map(|(y, &row)| ones(row).map(move |x| [x, y]))
}

/// A rectangle of cells, or of chunks. Both corners belong to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellBox {
    pub(crate) min: [i32; 2],
    pub(crate) max: [i32; 2],
}

impl CellBox {
    /// As the public calls give an area. One that is empty has a side of 0.
    pub(crate) fn min_and_size(self) -> ([i32; 2], [u32; 2]) {
        let side = |axis: usize| i64::from(self.max[axis]) - i64::from(self.min[axis]) + 1;
        (self.min, [0, 1].each(|axis| side(axis).clamp(0, u32::MAX.into()) as u32))
    }

    /// Holds nothing, and leaves any box unchanged in a union.
    pub(crate) const EMPTY: Self = Self { min: [i32::MAX; 2], max: [i32::MIN; 2] };

    #[inline]
    pub(crate) fn at(cell: [i32; 2]) -> Self {
        Self { min: cell, max: cell }
    }

    /// Cut short where it would pass the largest `i32`.
    pub(crate) fn sized(min: [i32; 2], size: [u32; 2]) -> Self {
        if size.contains(&0) {
            return Self::EMPTY;
        }
        Self { min, max: [0, 1].each(|axis| min[axis].saturating_add_unsigned(size[axis] - 1)) }
    }

    #[inline]
    pub(crate) fn of_chunk(key: [i32; 2]) -> Self {
        Self { min: cell_in(key, [0, 0]), max: cell_in(key, [SIZE - 1; 2]) }
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        (self.min[0] > self.max[0]) | (self.min[1] > self.max[1])
    }

    #[inline]
    pub(crate) fn contains(self, [x, y]: [i32; 2]) -> bool {
        (self.min[0] <= x) & (x <= self.max[0]) & (self.min[1] <= y) & (y <= self.max[1])
    }

    /// Whether it holds a cell that is on none of its edges.
    #[inline]
    pub(crate) fn surrounds(self, [x, y]: [i32; 2]) -> bool {
        (self.min[0] < x) & (x < self.max[0]) & (self.min[1] < y) & (y < self.max[1])
    }

    /// Its outermost row or column on one side.
    #[inline]
    pub(crate) fn edge(mut self, side: Side) -> Self {
        match side.is_max() {
            true => self.min[side.axis()] = self.max[side.axis()],
            false => self.max[side.axis()] = self.min[side.axis()],
        }
        self
    }

    #[inline]
    pub(crate) fn count(self) -> u64 {
        let side = |axis: usize| u64::from(self.max[axis].abs_diff(self.min[axis])) + 1;
        if self.is_empty() { 0 } else { side(0).saturating_mul(side(1)) }
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: [self.min[0].min(other.min[0]), self.min[1].min(other.min[1])],
            max: [self.max[0].max(other.max[0]), self.max[1].max(other.max[1])],
        }
    }

    #[inline]
    pub(crate) fn intersection(self, other: Self) -> Self {
        Self {
            min: [self.min[0].max(other.min[0]), self.min[1].max(other.min[1])],
            max: [self.max[0].min(other.max[0]), self.max[1].min(other.max[1])],
        }
    }

    #[inline]
    pub(crate) fn grown(self, margin: i32) -> Self {
        Self {
            min: self.min.each(|low| low.saturating_sub(margin)),
            max: self.max.each(|high| high.saturating_add(margin)),
        }
    }

    /// The chunks that it reaches.
    #[inline]
    pub(crate) fn keys(self) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        Self { min: self.min.each(key_of), max: self.max.each(key_of) }
    }

    /// Every cell, row by row.
    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = [i32; 2]> {
        let row = move |y| (self.min[0]..=self.max[0]).map(move |x| [x, y]);
        (self.min[1]..=self.max[1]).flat_map(row)
    }

    /// The rows of a chunk that it reaches, and its bits in each. It must reach the chunk.
    #[inline]
    pub(crate) fn within(self, key: [i32; 2]) -> (core::ops::Range<usize>, u64) {
        let Self { min, max } = self.intersection(Self::of_chunk(key));
        let bits = bits_between(offset_of(min[0]), offset_of(max[0]));
        (offset_of(min[1])..offset_of(max[1]) + 1, bits)
    }
}
