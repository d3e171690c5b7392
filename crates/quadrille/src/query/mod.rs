//! Questions about a place, a path or a shape.
//!
//! `search` finds the boxes that a `filter` lets through. `overlaps`, `within`, `casts` and `nearest`
//! put each to its exact test, and `sort` the answers. `bulk` asks at many points at once, for
//! `within_each` (with its `candidates`), `bullets` (with their `shortlist`) and `nearest`.

mod bulk;
mod bullets;
mod candidates;
mod casts;
mod filter;
mod nearest;
mod overlaps;
mod search;
mod shortlist;
mod sort;
mod within;
mod within_each;

pub use bullets::Bullet;
pub use casts::Hit;
pub use filter::Filter;
pub use nearest::Nearest;
pub use overlaps::FoundTile;
pub use search::Query;
