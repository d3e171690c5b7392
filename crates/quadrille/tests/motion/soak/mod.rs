//! Long random runs, checked by geometry of their own. The motion benchmark runs them in full.

mod balls;
mod caves;
mod characters;

pub use balls::soak_balls;
pub use characters::{SETTINGS, soak_characters};
