//! The structure that a method keeps, whichever it is, and the edits that all of them take.

use core::ops::ControlFlow;

use super::deferred::Deferred;
use super::grid::Grid;
use super::method::Kind;
use super::packed::Packed;
use super::quadtree::Quadtree;
use super::{Method, PairSink, brute};
use crate::math::Aabb;

/// Stored boxes reach no farther from zero than this. A shape may stick out beyond its position.
const RANGE: f32 = 1e10;

/// It is always used beside the slice of boxes that it was made from.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "there are few, and the largest is the usual one")]
pub(super) enum Layout {
    /// A box that has changed since it was packed is in `moved`, and its packed copy is ignored.
    Auto {
        packed: Packed,
        moved: Grid,
    },
    BruteForce,
    Grid(Grid),
    Quadtree(Quadtree),
}

impl Default for Deferred<Layout> {
    fn default() -> Self {
        Self::new(Layout::new(Method::auto()), false)
    }
}

impl Layout {
    /// Holds nothing, and allocates nothing.
    pub(super) fn new(method: Method) -> Self {
        match method.kind {
            Kind::Auto => Self::Auto { packed: Packed::default(), moved: Grid::new(None) },
            Kind::BruteForce => Self::BruteForce,
            Kind::Grid => Self::Grid(Grid::new(method.cell_size)),
            Kind::Quadtree => Self::Quadtree(Quadtree::new(method.node_capacity, method.max_depth)),
        }
    }

    /// Takes in any change to `boxes`, which must be ordered and in range.
    pub(super) fn assign(&mut self, boxes: &[Aabb]) {
        match self {
            Self::Auto { packed, moved } => {
                let accepted = packed.rebuild(boxes, RANGE);
                debug_assert!(accepted, "the caller checks the boxes");
                moved.clear();
            }
            Self::BruteForce => {}
            Self::Grid(grid) => grid.assign(boxes),
            Self::Quadtree(tree) => tree.assign(boxes),
        }
    }

    /// Takes in that one item was added, moved, or removed from the end. Several changes may be
    /// taken in after the fact, in any order.
    #[inline]
    pub(super) fn update(&mut self, item: u32, boxes: &[Aabb]) {
        match self {
            Self::Auto { moved, .. } => {
                moved.update(item, boxes);
                // Once most have moved, taking in the rest spares each search the packed index.
                if (boxes.len() / 2..boxes.len()).contains(&moved.len()) {
                    moved.absorb_some(boxes);
                }
            }
            Self::Grid(grid) => grid.update(item, boxes),
            Self::BruteForce => {}
            Self::Quadtree(tree) => {
                tree.match_len(boxes);
                boxes.get(item as usize).into_iter().for_each(|&aabb| tree.set(item, aabb));
            }
        }
    }

    /// Finds each overlapping pair, lower item first. Nothing may have changed since packing.
    pub(super) fn pairs(&mut self, boxes: &[Aabb], sink: &mut PairSink<'_>) -> ControlFlow<()> {
        match self {
            Self::Auto { packed, .. } => packed.pairs(sink),
            Self::BruteForce => brute::pairs(boxes, sink),
            Self::Grid(grid) => grid.pairs(boxes, sink),
            Self::Quadtree(tree) => tree.pairs(|item| item, sink),
        }
    }
}
