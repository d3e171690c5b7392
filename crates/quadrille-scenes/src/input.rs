//! What the players do during one tick.

use quadrille::Vec2;

/// One player's controls. Each axis runs from -1 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    /// Right is positive.
    pub x: f32,
    /// Down is positive.
    pub y: f32,
    /// Turns a ship. Clockwise is positive.
    pub turn: f32,
    /// Fires, or jumps.
    pub action: bool,
}

/// Everything that reaches a scene from outside. By default, bots play.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// A bot plays for each `None`. In `ship`, the first runs and the second flies.
    pub pads: [Option<Pad>; 2],
    /// Where the pointer is in the scene.
    pub pointer: Option<Vec2>,
    /// The main button is down: it digs, scatters the swarm, or fires at the horde.
    pub primary: bool,
    /// The other button is down: it builds.
    pub secondary: bool,
    /// Adds hundreds of bullets to `tanks`.
    pub barrage: bool,
}
