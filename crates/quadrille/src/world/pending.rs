//! Stands in for the tests against grids and the listing of cells. It finds nothing.
#![allow(missing_docs, unused_variables, clippy::all)]
use crate::{Aabb, Pose, Shape, ShapeContact, Vec2};
use core::ops::ControlFlow as F;
type C = [i32; 2];
#[derive(Clone, Copy)]
pub(crate) struct PlacedGrid<'a>(pub &'a crate::TileGrid);
pub(crate) struct TileHit { pub fraction: f32, pub point: Vec2, pub normal: Vec2, pub started_inside: bool, pub cell: C, pub material: u16, pub one_way: bool, pub other_cell: Option<C> }
pub(crate) struct TileContact { pub cell: C, pub other_cell: Option<C>, pub contact: ShapeContact }
pub(crate) struct TileGap { pub distance: f32, pub point: Vec2, pub other_point: Vec2, pub cell: C }
impl PlacedGrid<'_> {
    pub fn cells_at_point(&self, p: Vec2, v: impl FnMut(C) -> F<()>) -> F<()> { F::Continue(()) }
    pub fn cells_in_aabb(&self, p: Aabb, v: impl FnMut(C) -> F<()>) -> F<()> { F::Continue(()) }
    pub fn cells_within(&self, p: Vec2, r: f32, v: impl FnMut(C) -> F<()>) -> F<()> { F::Continue(()) }
    pub fn cells_overlapping(&self, s: &Shape, p: Pose, v: impl FnMut(C) -> F<()>) -> F<()> { F::Continue(()) }
    pub fn cells_overlapping_grid(&self, s: Self, v: impl FnMut(C, C) -> F<()>) -> F<()> { F::Continue(()) }
    pub fn nearest(&self, p: Vec2, m: f32) -> Option<TileGap> { None }
    pub fn distance(&self, s: &Shape, p: Pose, m: f32) -> Option<TileGap> { None }
    pub fn grid_distance(&self, s: Self, m: f32) -> Option<TileGap> { None }
    pub fn cast_ray(&self, p: Vec2, d: Vec2, m: f32) -> Option<TileHit> { None }
    pub fn cast_ray_all(&self, p: Vec2, d: Vec2, v: impl FnMut(TileHit)) {}
    pub fn cast_shape(&self, s: &Shape, p: Pose, d: Vec2, m: f32) -> Option<TileHit> { None }
    pub fn cast_grid(&self, s: Self, d: Vec2, m: f32) -> Option<TileHit> { None }
    pub fn contacts(&self, s: &Shape, p: Pose, v: impl FnMut(TileContact)) {}
    pub fn grid_contacts(&self, s: Self, v: impl FnMut(TileContact)) {}
    pub fn overlaps_grid(&self, s: Self) -> bool { false }
    pub fn debug_lines(&self, p: Aabb, v: impl FnMut(Vec2, Vec2)) {}
}
pub struct IndexCell<'a, T> { pub bounds: Aabb, pub depth: u32, pub items: &'a [T] }
pub struct TracedNode { pub visited: bool }
pub(super) trait Cells {
    fn visit_cells(&self, visit: &mut dyn FnMut(Aabb, u32, &[u32])) {}
    fn cell_counts(&self) -> (usize, u32) { (0, 0) }
    fn trace_pending(&self, p: Vec2, l: f32, v: &mut dyn FnMut(u32, Aabb) -> f32, o: &mut alloc::vec::Vec<TracedNode>) -> f32;
}
impl Cells for crate::index::LiveIndex {
    fn trace_pending(&self, p: Vec2, l: f32, v: &mut dyn FnMut(u32, Aabb) -> f32, o: &mut alloc::vec::Vec<TracedNode>) -> f32 { crate::index::Search::visit_nearest(self, p, l, v) }
}
