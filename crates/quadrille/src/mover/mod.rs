//! Moves one collider through the others: the character controller.
//!
//! A `request` and the mover's `settings` go to the `solver`, which changes nothing. The mover is
//! carried by what it rides (`ride`), freed from anything that it is inside (`depenetrate`), moved
//! and turned (`slide`, `turn`), and set down (`ground`). All of those see the world through
//! `obstacles`, which hides each `seam`. `memory` makes the move and keeps how it ended.
//!
//! Sums are in `f64`, but the mover only ever stands at `f32` positions (`rounding`), and every
//! cast is of the path between two of them.

mod depenetrate;
mod ground;
mod memory;
mod obstacles;
mod request;
mod ride;
pub(crate) mod rounding;
mod seam;
mod settings;
mod slide;
mod solver;
mod turn;

pub use request::{Move, Moved};
pub use settings::{Mover, Response};

pub(crate) use memory::Movers;
pub(crate) use solver::MoveSolver;
