//! Every overlap among a few boxes, as a table of bits. Nothing is packed, and reading the table
//! gives the pairs in order.

use alloc::vec::Vec;

use super::simd::{Boxes, Engine, LANES, bits, corners, ones, with_simd};
use crate::math::Aabb;

#[derive(Debug, Default)]
pub(crate) struct FewBoxes {
    engine: Engine,
    boxes: Vec<Aabb>,
    /// For each box, a byte for each block of eight others.
    rows: Vec<[u8; Self::MOST / LANES]>,
}

impl FewBoxes {
    /// A row fits a `u128`. Not far above this, packing and sorting are quicker.
    pub(crate) const MOST: usize = 128;

    /// Compares up to [`MOST`](Self::MOST) boxes, which may be [`Aabb::EMPTY`], and visits each
    /// overlapping pair in order, lower item first.
    #[inline]
    pub(crate) fn pairs(
        &mut self,
        boxes: impl Iterator<Item = Aabb>,
        mut visit: impl FnMut(usize, usize),
    ) {
        self.boxes.clear();
        self.boxes.extend(boxes);
        self.compare();
        // Gathering the rows that have a pair first spares a mispredicted branch for each.
        let later = |a: usize| u128::from_le_bytes(self.rows[a]);
        for first in (0..self.rows.len()).step_by(64) {
            let rows = (first..self.rows.len().min(first + 64)).rev();
            let busy = rows.fold(0_u64, |busy, a| busy << 1 | u64::from(later(a) != 0));
            for a in ones(busy).map(|bit| first + bit) {
                let mut others = later(a);
                while others != 0 {
                    visit(a, others.trailing_zeros() as usize);
                    others &= others - 1;
                }
            }
        }
    }

    /// Sets a bit in each box's row for each later box that it overlaps.
    fn compare(&mut self) {
        self.boxes.resize(self.boxes.len().next_multiple_of(LANES), Aabb::EMPTY);
        self.rows.clear();
        self.rows.resize(self.boxes.len(), Default::default());
        let (boxes, rows) = (&self.boxes[..], &mut self.rows[..]);
        let blocks = boxes.as_chunks::<LANES>().0;
        with_simd!(self.engine, simd => for (at, block) in (0..Self::MOST / LANES).zip(blocks) {
            let eight = Boxes::transpose(simd, |lane| corners(&block[lane]));
            let (earlier, own) = rows.split_at_mut(at * LANES);
            for (row, &aabb) in earlier.iter_mut().zip(boxes) {
                row[at] = bits(Boxes::splat(simd, aabb).overlap(eight));
            }
            for (lane, (row, &aabb)) in own.iter_mut().zip(block).enumerate() {
                row[at] = bits(Boxes::splat(simd, aabb).overlap(eight)) & (0xfe << lane);
            }
        });
    }
}
