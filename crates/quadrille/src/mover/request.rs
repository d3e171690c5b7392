//! One move, as it is asked for and as it ended.

use core::f32::consts::TAU;
use core::fmt;

use super::settings::Response;
use crate::colliders::Id;
use crate::error::{Result, check, check_point};
use crate::math::{Rotation, Vec2};
use crate::query::Hit;

/// A turn is swept in steps, so its cost must have a bound.
const LARGEST_TURN: f32 = 2.0 * TAU;

/// A move with more to it than a distance, for [`World::move_with`](crate::World::move_with) and
/// [`World::preview_move`](crate::World::preview_move). Its numbers are checked there.
///
/// ```
/// use quadrille::{Collider, Move, Mover, World};
///
/// let mut world = World::new();
/// world.insert(Collider::circle(0.5).at([0.0, 4.0]).fixed())?;
/// let arm = world.insert(Collider::rect(10.0, 1.0))?;
///
/// // Half a turn would end clear of the post, but the post is in the way.
/// let spin = Move::by([0.0, 0.0]).turn(std::f32::consts::PI);
/// let moved = world.move_with(arm, spin, &Mover::top_down(), &mut Vec::new())?;
/// assert!((moved.turned - 0.25_f32.acos()).abs() < 0.001);
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Move<'a> {
    pub(super) delta: Vec2,
    pub(super) turn: f32,
    pub(super) pivot: Vec2,
    pub(super) drop_through: bool,
    pub(crate) aboard: Option<Id>,
    pub(super) respond: Option<&'a dyn Fn(&Hit) -> Response>,
}

impl<'a> Move<'a> {
    /// A move by `delta`.
    #[inline]
    pub fn by(delta: impl Into<[f32; 2]>) -> Self {
        Self {
            delta: Vec2::of(delta),
            turn: 0.0,
            pivot: Vec2::ZERO,
            drop_through: false,
            aboard: None,
            respond: None,
        }
    }

    /// Also turns by this angle on the way, up to two whole turns. The turn ends where it first
    /// touches something, and the rest of the move goes on. A ledge lifts what turns on top of it.
    pub const fn turn(self, radians: f32) -> Self {
        Self { turn: radians, ..self }
    }

    /// Turns about this point of the collider's own frame, such as a ship's centre of mass. The
    /// default is its origin.
    pub fn about(self, pivot: impl Into<[f32; 2]>) -> Self {
        Self { pivot: Vec2::of(pivot), ..self }
    }

    /// Says whether to pass through one-way floors. One such move is enough to drop off a ledge.
    /// For a top-down mover, it applies to every one-way surface.
    pub const fn drop_through(self, drop: bool) -> Self {
        Self { drop_through: drop, ..self }
    }

    /// Rides this collider until the next move, whether or not the mover stands on it. That is how
    /// to ride in a top-down game, or to stay with a ship while jumping in it.
    pub const fn aboard(self, deck: Id) -> Self {
        Self { aboard: Some(deck), ..self }
    }

    /// Lets a function choose the response to each obstacle, in place of the mover's layers.
    ///
    /// It is also asked about things that the move doesn't reach, in an order that depends on the
    /// [`Method`](crate::Method), so act on the list of hits instead. To cross or ignore a tile
    /// is to pass through all of its material, and meet the faces behind.
    pub const fn respond_with(self, respond: &'a dyn Fn(&Hit) -> Response) -> Self {
        Self { respond: Some(respond), ..self }
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        check_point(["delta.x", "delta.y"], self.delta)?;
        check_point(["pivot.x", "pivot.y"], self.pivot)?;
        check(self.turn.abs() <= LARGEST_TURN, "turn", self.turn, "between -4π and 4π").map(drop)
    }
}

impl fmt::Debug for Move<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Move")
            .field("delta", &self.delta)
            .field("turn", &self.turn)
            .field("pivot", &self.pivot)
            .field("drop_through", &self.drop_through)
            .field("aboard", &self.aboard)
            .field("has_response", &self.respond.is_some())
            .finish()
    }
}

/// How a move ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// Where the collider is now.
    pub position: Vec2,
    /// Which way it now faces.
    pub rotation: Rotation,
    /// How much of the [turn](Move::turn) was made, in radians.
    pub turned: f32,
    /// Whether it ended standing on something. A top-down mover never does.
    pub grounded: bool,
    /// What it stands on, with the normal, cell and material.
    pub ground: Option<Hit>,
    /// The normal of the last wall that it ran into. A slope too steep to walk on is a wall.
    pub wall: Option<Vec2>,
    /// The normal of the last ceiling that it ran into.
    pub ceiling: Option<Vec2>,
    /// Whether it is caught between things, with no way out. It is left overlapping them.
    pub squeezed: bool,
    /// How far it was carried by what it rides, apart from its own move.
    pub carried: Vec2,
    /// The delta as the hits left it: stripped of what went into a surface, or reflected by a
    /// bounce. Divide it by the length of the tick to get the next velocity.
    pub deflected: Vec2,
}
