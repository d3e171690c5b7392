//! Moves bodies through time: `bouncing` ones from one exact `impact` to the next.

mod bouncing;
mod impact;

pub use impact::Impact;

pub(crate) use bouncing::Bouncing;
