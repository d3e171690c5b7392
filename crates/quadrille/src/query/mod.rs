//! Questions about a place, a path or a shape.
//!
//! `search` finds the boxes that a `filter` lets through. `overlaps`, `casts` and `nearest` put each
//! to its exact test, and sort the answers. `bullets` casts many at once.

mod bullets;
mod casts;
mod filter;
mod nearest;
mod overlaps;
mod search;

pub use bullets::Bullet;
pub use casts::Hit;
pub use filter::Filter;
pub use nearest::Nearest;
pub use overlaps::FoundTile;
pub use search::Query;
