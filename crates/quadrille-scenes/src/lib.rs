//! Small games that show [Quadrille](quadrille) at work, using only its public names.
//!
//! Each is a seeded simulation with a fixed step and no window. It paints itself on a [`Canvas`],
//! which the playground shows and `quadrille run` saves.
//!
//! It is a part of those two programs, and its names may change in any version. Read it for
//! examples, but don't depend on it.
//!
//! ```
//! use quadrille::Method;
//! use quadrille_scenes::{Input, Kind, Settings};
//!
//! let mut states = Vec::new();
//! for method in [Method::auto(), Method::quadtree()] {
//!     let mut scene = Kind::Tanks.start(&Settings::default())?;
//!     scene.set_method(method);
//!     for _ in 0..60 {
//!         scene.tick(&Input::default())?;
//!     }
//!     states.push(scene.state());
//! }
//! assert_eq!(states[0], states[1]);
//! # Ok::<(), quadrille_scenes::Error>(())
//! ```

mod canvas;
mod horde;
mod input;
mod material;
mod paint;
mod paint_tiles;
mod random;
mod scene;
mod settings;
mod ship;
mod slimes;
mod sprites;
mod state;
mod swarm;
mod tanks;
mod wreckage;

pub use canvas::{Camera, Canvas};
pub use horde::Horde;
pub use input::{Input, Pad};
pub use scene::{Counts, Overlays, Scene, TICK};
pub use settings::{Error, Kind, Result, Settings};
pub use ship::{MERGES, Ship};
pub use slimes::Slimes;
pub use sprites::Sprites;
pub use swarm::Swarm;
pub use tanks::Tanks;
pub use wreckage::Wreckage;
