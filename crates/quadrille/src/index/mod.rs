//! Finds boxes: those that overlap each other, an area, a path, or lie near a point.

mod box_index;
mod brute;
mod deferred;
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
mod structure;
mod sweep;
mod view;

pub use box_index::BoxIndex;
pub use inspect::{IndexCell, IndexStats, TracedNode};
pub(crate) use live::LiveIndex;
pub use method::Method;
pub use nearest::{Neighbor, Neighbors};
pub(crate) use packed::FewBoxes;
pub use ray::BoxHit;
pub(crate) use structure::{DEFAULT_PAIR_LIMIT, PairSink, Search};
pub(crate) use sweep::Sweep;
