//! The calls that move one collider, and what they report.

use alloc::vec::Vec;

use super::trip::Trip;
use super::{Move, Mover};
use crate::error::Result;
use crate::math::{Pose, Rotation, Vec2};
use crate::world::{Filter, Footing, Hit, Id, LastMove, World};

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

/// # Moving a collider
///
/// A mover meets the solid colliders that its layers and mask do, as they are now, and pushes none
/// of them. So move platforms first, and their riders after.
///
/// `hits` is cleared, and filled in the order that things were met. Each fraction is of the whole
/// move.
///
/// Each of these fails, and changes nothing, if an id is stale or a number is out of range.
impl World {
    /// Moves a shape or a grid by `delta`, sliding along what is in the way.
    ///
    /// First it is carried by what it stood on, and pushed out of anything that it is inside.
    ///
    /// ```
    /// use quadrille::{Collider, Mover, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let floor = world.insert(Collider::rect(20.0, 2.0).at([0.0, -1.0]).fixed())?;
    /// let hero = world.insert(Collider::rect(1.0, 2.0).at([0.0, 3.0]))?;
    ///
    /// let mut hits = Vec::new();
    /// let moved = world.move_by(hero, [3.0, -4.0], &Mover::new(Vec2::Y), &mut hits)?;
    /// assert_eq!((moved.position, moved.grounded), (Vec2::new(3.0, 1.0), true));
    /// assert_eq!((hits[0].id, hits[0].fraction), (floor, 0.5));
    /// assert_eq!(moved.deflected, Vec2::new(3.0, 0.0));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    #[inline]
    pub fn move_by(
        &mut self,
        id: Id,
        delta: impl Into<[f32; 2]>,
        mover: &Mover,
        hits: &mut Vec<Hit>,
    ) -> Result<Moved> {
        self.move_with(id, Move::by(delta), mover, hits)
    }

    /// [`move_by`](Self::move_by), for a move that also turns, drops through ledges, rides a named
    /// deck or asks a function how to respond.
    pub fn move_with(
        &mut self,
        id: Id,
        request: Move<'_>,
        mover: &Mover,
        hits: &mut Vec<Hit>,
    ) -> Result<Moved> {
        let moved = self.preview_move(id, request, mover, hits)?;
        let pose = Pose::new(moved.position, moved.rotation);
        let footing = |id: Id, anchor, is_named| Footing {
            id,
            pose: self.store.pose(id.slot),
            anchor,
            is_named,
        };
        let ground = moved.ground.as_ref();
        let last_move = LastMove {
            pose,
            footing: match request.aboard.filter(|&deck| deck != id) {
                Some(deck) => Some(footing(deck, pose.position, true)),
                None => ground.map(|ground| footing(ground.id, ground.point, false)),
            },
            ground_normal: ground.map_or(Vec2::ZERO, |ground| ground.normal),
            on_one_way: ground.is_some_and(|ground| ground.one_way),
        };
        self.place_pose(id.slot, pose);
        self.motion.note_move(id.slot, last_move);
        Ok(moved)
    }

    /// Works out exactly what [`move_with`](Self::move_with) would do, without doing it.
    pub fn preview_move(
        &self,
        id: Id,
        request: Move<'_>,
        mover: &Mover,
        hits: &mut Vec<Hit>,
    ) -> Result<Moved> {
        hits.clear();
        let slot = self.store.slot(id)?;
        request.aboard.map(|deck| self.store.slot(deck)).transpose()?;
        request.check()?;
        mover.check()?;
        let filter = if mover.report_sensors { Filter::ALL } else { Filter::SOLID };
        Ok(Trip::new(self.query(filter), slot, &request, mover, hits).make())
    }
}
