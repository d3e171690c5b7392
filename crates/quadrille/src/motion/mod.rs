//! Moves things through a world: characters and ships by a mover, bodies that bounce, and bullets.

mod bodies;
mod bullets;
mod mover;
mod moves;
mod placed;
mod request;
mod rounding;
mod trip;

pub use bodies::Impact;
pub use bullets::Bullet;
pub use mover::{Mover, Response};
pub use moves::Moved;
pub use request::Move;
