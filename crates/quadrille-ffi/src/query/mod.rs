//! Questions about a place or a path, each under a filter.

pub(crate) mod bulk;
mod casts;
pub(crate) mod filter;
mod overlaps;
pub(crate) mod results;
