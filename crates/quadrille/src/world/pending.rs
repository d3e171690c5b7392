//! Stands in for the listing of cells. It finds nothing.
#![allow(missing_docs, unused_variables, clippy::all)]
use crate::{Aabb, Vec2};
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
