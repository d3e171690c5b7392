//! Plain data that shows what is inside an index.

use crate::math::Aabb;

/// A cell of a grid, or a node of a tree.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct IndexCell<'a, T = u32> {
    /// The cell's own area. What it holds may stick out.
    pub bounds: Aabb,
    /// Its level: 0 for a quadtree's root and a grid's cells, and the size class under
    /// [`Method::auto`](crate::Method::auto).
    pub depth: u32,
    /// What is stored here. One item may be in several cells.
    pub items: &'a [T],
}

/// A quadtree node that a nearest search came to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TracedNode {
    /// The node's square.
    pub bounds: Aabb,
    /// Its level, 0 for the root.
    pub depth: u32,
    /// Whether the search went in. If not, nothing at or below this node could have won.
    pub visited: bool,
}

/// Counts from [`BoxIndex::stats`](crate::BoxIndex::stats). Apart from `items` and `pairs`, they
/// depend on the method, and may differ between machines and versions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct IndexStats {
    /// How many boxes there are.
    pub items: usize,
    /// How many cells or nodes there are.
    pub cells: usize,
    /// The greatest [`IndexCell::depth`].
    pub depth: u32,
    /// How many times two boxes were compared in the last search for pairs.
    pub tests: u64,
    /// How many pairs that search found.
    pub pairs: u64,
}
