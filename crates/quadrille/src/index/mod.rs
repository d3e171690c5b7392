//! Finds boxes: those that overlap each other, an area, a path, or lie near a point.
//!
//! `packed`, `grid`, `quadtree` and `brute` are the methods, and `search` says what each provides.
//! A `layout` is whichever is in use, and a `view` searches it. Two owners decide when to bring one
//! up to date: `lazy` for a [`BoxIndex`], which is rebuilt whole, and `live` for a world, which is
//! edited a box at a time. `bipartite` and `few` find pairs where no layout would pay, and
//! `spatial_order` sorts the points of a bulk query.

mod bipartite;
mod box_index;
mod brute;
mod deferred;
mod few;
mod grid;
mod inspect;
mod layout;
mod lazy;
mod live;
mod method;
mod nearest;
mod packed;
mod quadtree;
mod ray;
mod search;
pub(crate) mod simd;
mod spatial_order;
mod sweep;
#[cfg(test)]
mod testing;
mod view;

pub use box_index::BoxIndex;
pub(crate) use deferred::{CAN_DEFER, Deferred};
pub(crate) use few::FewBoxes;
pub use inspect::{IndexCell, IndexStats, TracedNode};
pub(crate) use live::LiveIndex;
pub use method::Method;
pub use nearest::{Neighbor, Neighbors};
pub(crate) use packed::task_count;
pub use ray::BoxHit;
pub(crate) use search::{Batches, DEFAULT_PAIR_LIMIT, Near, PairSink, Search};
use search::{Limiter, Visitor};
pub(crate) use spatial_order::{Site, SpatialOrder};
pub(crate) use sweep::Sweep;
