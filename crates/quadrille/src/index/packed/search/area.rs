//! The boxes of a level that overlap an area.

use core::ops::ControlFlow;

use fearless_simd::prelude::*;

use crate::index::Visitor;
use crate::index::packed::level::Level;
use crate::index::packed::row::GHOST;
use crate::index::simd::{Boxes, bits, lanes};
use crate::math::Aabb;

impl Level {
    #[inline(always)]
    pub(super) fn visit_aabb<S: Simd>(
        &self,
        simd: S,
        area: Aabb,
        visit: Visitor<'_>,
    ) -> ControlFlow<()> {
        if !area.overlaps(self.bounds) {
            return ControlFlow::Continue(());
        }
        // An infinite area would overlap the padding.
        let area = Aabb { min: area.min.max(self.bounds.min), max: area.max.min(self.bounds.max) };
        let (boxes, mut banned) = (Boxes::splat(simd, area), 0);
        for row in self.map.row_of(area.min.y)..self.map.row_of(area.max.y) + 1 {
            let row = self.row(row);
            let mut block = row.first_reaching(simd, area.min.x);
            while row.floor[block] <= area.max.x {
                let hits = boxes.overlap(row.boxes(simd, block)) & row.allowed(simd, block, banned);
                for lane in lanes(bits(hits)) {
                    visit(row.item(block, lane), row.aabb(block, lane))?;
                }
                block += 1;
            }
            banned = GHOST;
        }
        ControlFlow::Continue(())
    }
}
