//! Finds the tiles in a box of cells a row of bits at a time, passing over those that are buried.

use core::ops::ControlFlow;

use super::placed::PlacedGrid;
use crate::math::{Bounds, Each};
use crate::tiles::storage::{CellBox, Chunk, Form, SIZE, Side, cell_in, ones};

/// Which tiles a scan finds.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tiles {
    All,
    /// All but the full tiles that have a full tile on every side.
    Exposed,
}

impl<'a> PlacedGrid<'a> {
    /// Whether it is plain that every cell of a chunk has a full tile that counts.
    #[inline]
    fn is_rock(&self, chunk: &Chunk) -> bool {
        chunk.is_full()
            && chunk.only_material().map_or(self.ignored.is_empty(), |it| !self.ignores(it))
    }

    #[inline(never)]
    fn is_ringed_by_rock(&self, key: [i32; 2]) -> bool {
        let is_rock =
            |side: &Side| self.grid.table.get(side.beyond(key)).is_some_and(|it| self.is_rock(it));
        Side::ALL.iter().all(is_rock)
    }

    /// Whether no cell that a box of this frame touches has a tile.
    #[inline]
    pub(crate) fn is_open(&self, area: Bounds) -> bool {
        let cells = self.cells_touching(area);
        self.scan_rows(cells, Tiles::All, |_, _, _, _| ControlFlow::Break(())).is_continue()
    }

    /// Visits the chunk, the row and the bits of each row that has any of the tiles.
    #[inline]
    fn scan_rows<B>(
        &self,
        cells: CellBox,
        tiles: Tiles,
        mut visit: impl FnMut([i32; 2], &'a Chunk, usize, u64) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let table = &self.grid.table;
        table.for_each_in(cells, |key, chunk| {
            if tiles == Tiles::Exposed && self.is_rock(chunk) && self.is_ringed_by_rock(key) {
                return ControlFlow::Continue(());
            }
            let (rows, wanted) = cells.within(key);
            let beyond =
                |side: Side, y| table.get(side.beyond(key)).map_or(0, |c| self.full_row(c, y));
            for y in rows {
                let mut bits = self.row(chunk, y) & wanted;
                if bits != 0 && tiles == Tiles::Exposed {
                    const END: usize = SIZE - 1;
                    let full = self.full_row(chunk, y);
                    let mut buried = bits & full & (full << 1 | 1) & (full >> 1 | 1 << END);
                    buried &=
                        if y > 0 { self.full_row(chunk, y - 1) } else { beyond(Side::MinY, END) };
                    buried &=
                        if y < END { self.full_row(chunk, y + 1) } else { beyond(Side::MaxY, 0) };
                    if buried & 1 != 0 {
                        buried &= beyond(Side::MinX, y) >> END | !1;
                    }
                    if buried >> END != 0 {
                        buried &= beyond(Side::MaxX, y) << END | u64::MAX >> 1;
                    }
                    bits ^= buried;
                }
                if bits != 0 {
                    visit(key, chunk, y, bits)?;
                }
            }
            ControlFlow::Continue(())
        })
    }

    /// Visits tiles chunk by chunk, until `visit` breaks.
    #[inline]
    pub(super) fn scan<B>(
        &self,
        cells: CellBox,
        tiles: Tiles,
        mut visit: impl FnMut([i32; 2], &'a Form) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut flow = ControlFlow::Continue(());
        self.scan_until(cells, tiles, &mut |cell, form| {
            flow = visit(cell, form);
            flow.is_break()
        });
        flow
    }

    /// The visitor is `dyn` because dozens of tests scan, and each would have a copy of the loops.
    fn scan_until(
        &self,
        cells: CellBox,
        tiles: Tiles,
        stops: &mut dyn FnMut([i32; 2], &'a Form) -> bool,
    ) {
        let _ = self.scan_rows(cells, tiles, |key, chunk, y, bits| {
            let stopped = ones(bits).any(|x| stops(cell_in(key, [x, y]), chunk.form([x, y])));
            if stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }

    #[inline]
    pub(super) fn for_each(
        &self,
        cells: CellBox,
        tiles: Tiles,
        mut visit: impl FnMut([i32; 2], &'a Form),
    ) {
        self.scan_until(cells, tiles, &mut |cell, form| {
            visit(cell, form);
            false
        });
    }

    #[inline]
    pub(super) fn has_tiles_in(&self, cells: CellBox) -> bool {
        self.scan_rows(cells, Tiles::All, |_, _, _, _| ControlFlow::Break(())).is_break()
    }

    /// The smallest box around the tiles in `cells`, if there are any.
    pub(super) fn shrink(&self, cells: CellBox, tiles: Tiles) -> Option<CellBox> {
        let mut all = CellBox::EMPTY;
        let _ = self.scan_rows::<()>(cells, tiles, |key, _, y, bits| {
            let [min, max] =
                [bits.trailing_zeros(), bits.ilog2()].each(|x| cell_in(key, [x as usize, y]));
            all = all.union(CellBox { min, max });
            ControlFlow::Continue(())
        });
        (!all.is_empty()).then_some(all)
    }
}
