//! Lists the tiles of an area as a few convex polygons.

use core::ops::ControlFlow;

use super::placed::PlacedGrid;
use crate::math::{Aabb, Each, Point, bounds};
use crate::tiles::storage::{CellBox, Form, cell_in, ones, runs};

impl PlacedGrid<'_> {
    /// Visits the corners in the world, anticlockwise, of each block of full tiles and each other
    /// tile that may be in an area of the world. Blocks are cut off where the area ends, and have no
    /// tile of the materials `apart`. A single tile comes with whether it is one-way, and its material.
    pub(crate) fn for_each_block(
        &self,
        area: Aabb,
        apart: &[u16],
        mut visit: impl FnMut(&[Point], Option<(bool, u16)>),
    ) {
        let corners = bounds::corners([area.min.into(), area.max.into()]);
        let cells = self.cells_touching(bounds::around(corners.each(|it| self.frame.to_local(it))));
        let _ = self.grid.table.for_each_in(cells, |key, chunk| {
            let (rows, wanted) = cells.within(key);
            let mut bottom = rows.start;
            let singly =
                |y| if apart.is_empty() { 0 } else { chunk.row_of(apart, y) & chunk.rows()[y] };
            let full_row = |y| chunk.full_row(y) & wanted & !singly(y);
            for y in rows.clone() {
                for x in ones((chunk.special_row(y) | singly(y)) & wanted) {
                    let form = chunk.form([x, y]);
                    let tile = self.corners(cell_in(key, [x, y]), form);
                    let is_one_way = matches!(form, Form::OneWay(_));
                    visit(
                        tile.map(|it| self.frame.to_world(it)).points(),
                        Some((is_one_way, chunk.material([x, y]))),
                    );
                }
                // Rows that are alike make one block of each run.
                let full = full_row(y);
                if y + 1 < rows.end && full_row(y + 1) == full {
                    continue;
                }
                for (first, last) in runs(full) {
                    let (min, max) = (cell_in(key, [first, bottom]), cell_in(key, [last, y]));
                    let block = bounds::corners(self.bounds_of(CellBox { min, max }));
                    visit(&block.each(|it| self.frame.to_world(it)), None);
                }
                bottom = y + 1;
            }
            ControlFlow::<()>::Continue(())
        });
    }
}
