//! Finds boxes: those that overlap each other, an area, a path, or lie near a point.

mod box_index;
mod brute;
mod live;
mod method;
mod packed;
mod structure;
mod sweep;

pub use box_index::BoxIndex;
pub(crate) use live::LiveIndex;
pub use method::Method;
pub(crate) use structure::{DEFAULT_PAIR_LIMIT, PairSink, Search};
pub(crate) use sweep::Sweep;
