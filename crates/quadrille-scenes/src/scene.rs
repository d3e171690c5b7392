//! What every scene can do.

use std::time::Duration;

use quadrille::{Aabb, Merge, Method, Vec2, World};

use crate::{Canvas, Input, Result};

/// The length of a tick, in seconds.
pub const TICK: f32 = 1.0 / 60.0;

/// A running scene. In all of them, y points down.
pub trait Scene: Send {
    /// Moves on by one [`TICK`], and returns the time spent on collision.
    ///
    /// # Errors
    ///
    /// If the library refuses, as when a crowd is so dense that it passes the pair limit.
    fn tick(&mut self, input: &Input) -> Result<Duration>;

    /// Switches the method, which changes only speed.
    fn set_method(&mut self, method: Method);

    /// A hash of the state. It depends only on the settings and the input.
    fn state(&self) -> u64;

    /// How much the last tick dealt with. This may go through every cell of the index.
    fn counts(&self) -> Counts;

    /// A line on how things stand, and on what the last drawing showed.
    fn caption(&self) -> String;

    /// The area worth looking at.
    fn view(&self) -> Aabb;

    /// Paints the scene. This never changes its state.
    fn draw(&mut self, canvas: &mut Canvas, overlays: &Overlays);
}

/// The size of a tick's work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// The colliders or boxes.
    pub objects: usize,
    /// How many times two boxes were compared, if the scene searches for pairs.
    pub tests: Option<u64>,
    /// The pairs that overlapped, struck each other or were neighbours.
    pub pairs: usize,
}

impl Counts {
    pub(crate) fn of(world: &World, pairs: usize) -> Self {
        Self { objects: world.len(), tests: Some(world.stats().tests), pairs }
    }
}

/// What to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlays {
    /// The things themselves.
    pub shapes: bool,
    /// The cells or nodes of the index.
    pub cells: bool,
    /// Contacts, impacts, or links between neighbours.
    pub contacts: bool,
    /// The rectangles that `ship`'s tiles merge into.
    pub merge: Option<Merge>,
    /// Where `slimes` shows a search. Without it, the place wanders.
    pub pointer: Option<Vec2>,
}

impl Default for Overlays {
    fn default() -> Self {
        Self { shapes: true, cells: false, contacts: false, merge: None, pointer: None }
    }
}
