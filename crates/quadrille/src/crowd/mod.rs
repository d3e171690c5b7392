//! Moves many agents at once: each makes its move, they push each other apart, and none enters a wall.
//!
//! `intake` and `sort` carry each `agent` into the strips of a `layout`, where all the work is done.
//! Those near `walls` get a `fence` of lines, drawn around convex `pieces`. `search` finds the
//! neighbours, `page` makes `contacts` of them and sets the `brakes`, and a few rounds solve contacts
//! and fences. `finish` gives the positions. `parting` takes those steps in turn, and `workers`
//! shares each among threads.
//!
//! The order of pushes depends only on the agents and their order in the list, so the bits are the
//! same on any number of threads. `memory` has the little that is kept between calls.
//! `overlaps` lends the rounds to bouncing bodies, and `touching` makes pairs of agents and walls.

mod agent;
mod brakes;
mod contacts;
mod fence;
mod finish;
mod intake;
mod layout;
mod memory;
mod options;
mod overlaps;
mod page;
mod parting;
mod pieces;
#[cfg(feature = "serde")]
mod saving;
mod search;
mod sort;
#[cfg(test)]
mod tests;
mod touching;
mod walls;
mod workers;

pub use options::CrowdOptions;

pub(crate) use memory::Crowds;
pub(crate) use overlaps::Overlaps;
