//! Characters and crowds.

mod crowd;
mod mover;
mod moves;
