//! Searches of the packed index. Each goes through the levels in turn: `area` and `near` for a box,
//! `cast` along a path, and `nearest` outwards from a point, which `neighbors` does for eight boxes
//! at once.

mod area;
mod cast;
mod near;
mod nearest;
mod neighbors;

use core::ops::ControlFlow;

use self::nearest::NearPoint;
use self::neighbors::{MAX_NEIGHBORS, SPARE_SLOTS};
use super::Packed;
use crate::index::simd::with_simd;
use crate::index::{Batches, Limiter, Near, Neighbors, Search, Sweep, Visitor};
use crate::math::{Aabb, Vec2};

impl Packed {
    /// Lists the `k` nearest others of most boxes, if `k` is small. `k` is at least 1.
    pub(crate) fn list_neighbors(&self, k: usize, max_distance: f32, out: &mut Neighbors) {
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
        with_simd!(self.engine, simd => neighbors::find::<_, SLOTS>(simd, self.levels(), k, max_distance, out));
    }

    // The kernels take `dyn` visitors, so that each is compiled once for each instruction set.

    pub(crate) fn list_near(&self, near: &Near, visit: Batches<'_>) -> ControlFlow<()> {
        with_simd!(self.engine, simd => near::list(simd, self.levels(), near, visit))
    }

    fn search_area(&self, area: Aabb, visit: Visitor<'_>) -> ControlFlow<()> {
        with_simd!(self.engine, simd => {
            for level in self.levels() {
                level.visit_aabb(simd, area, visit)?;
            }
            ControlFlow::Continue(())
        })
    }

    fn search_path(&self, sweep: &Sweep, mut limit: f32, visit: Limiter<'_>) -> f32 {
        // The small boxes go first. They are the most, so a hit among them is seldom in vain.
        with_simd!(self.engine, simd => for level in self.levels() {
            limit = level.visit_sweep(simd, sweep, limit, visit);
        });
        limit
    }

    fn search_near(&self, point: Vec2, limit: f32, visit: Limiter<'_>) -> f32 {
        with_simd!(self.engine, simd => {
            let mut query = NearPoint { simd, point, limit, visit };
            for level in self.levels() {
                level.search_outwards(simd, point, &mut query);
            }
            query.limit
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
