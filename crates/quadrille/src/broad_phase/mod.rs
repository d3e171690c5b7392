//! Lists, in order, the pairs of colliders whose boxes overlap and whose layers meet.
//!
//! `candidates` joins the groups' indexes with each other, and `pair_sort` puts the pairs in order
//! of slot, which hides the method, the threads and the history.

mod candidates;
mod pair_sort;

pub(crate) use candidates::BroadPhase;
pub(crate) use pair_sort::SlotPair;
