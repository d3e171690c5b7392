//! Moves one collider through the others: the character controller.
//!
//! A `request` and the mover's `settings` go to the `solver`, which changes nothing. The mover is
//! carried by what it rides (`ride`), freed from anything that it is inside (`depenetrate`), moved
//! and turned (`slide`, `step`, `turn`), and set down (`ground`, `level_ground`, `support`). All of those see the
//! world through `obstacles`, which hides each `seam` and whatever it is `passing` through. Inside a
//! collider it is `pressed`, and leaves by the side of its `penetration`, which its `past` shows, or else
//! by the `shortest`. Many on one spot are a `pile`, and `reshape` is for crouching.
//! `memory` keeps how the move ended, and what it left the mover `touching`. Bodies and agents get
//! the same checked moves through `push`, and rigid bodies feel a mover's `weight` at its `footing`.
//!
//! Sums are in `f64`, but the mover only ever stands at `f32` positions (`rounding`), and every
//! cast is of the path between two of them.

mod depenetrate;
mod footing;
mod ground;
mod level_ground;
mod memory;
mod obstacles;
mod passing;
mod past;
mod penetration;
mod pile;
mod pressed;
mod push;
mod request;
mod reshape;
mod ride;
pub(crate) mod rounding;
#[cfg(feature = "serde")]
mod saving;
pub(crate) mod seam;
mod settings;
mod shortest;
mod slide;
mod solver;
mod step;
#[cfg(feature = "serde")]
mod stored;
mod support;
mod touching;
mod turn;
mod weight;

pub use request::{Move, Moved};
pub use settings::{Mover, Response};

pub(crate) use memory::Movers;
pub(crate) use passing::first_unpassed;
pub(crate) use past::{Past, Sides};
pub(crate) use penetration::is_convex;
pub(crate) use pile::any_way;
pub(crate) use push::{Push, Pushed};
pub(crate) use touching::{add_resting_pairs, are_touching};
