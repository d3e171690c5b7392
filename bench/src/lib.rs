//! What the benchmarks share: timing, seeded scenes, options and tables.
//!
//! A peer's code lives in the binary that races it, so that building one benchmark compiles no
//! other's peers.

mod caves;
mod hand_grid;
mod methods;
mod options;
mod race;
mod rays;
mod scene;
mod table;
mod worlds;

pub use caves::Caves;
pub use hand_grid::{HandGrid, Item};
pub use methods::{index_with, method_list, our_name};
pub use options::{Options, fail};
pub use race::{Entry, Lap, Outcome, Timing, digest, race};
pub use rays::{FirstHit, Rays};
pub use scene::{Scene, Work, gaussian, uniform};
pub use table::{Table, geometric_mean, grouped, millis, times};
pub use worlds::{circle, contact_fingerprint, exact_scene, rect, world_of};
