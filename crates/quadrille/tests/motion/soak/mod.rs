//! Long random runs, checked by geometry of their own. The motion benchmark runs them in full.

mod balls;
mod caves;
mod characters;
mod machinery;

pub use balls::soak_balls;
pub use characters::{SETTINGS, soak_characters};
pub use machinery::soak_machinery;
