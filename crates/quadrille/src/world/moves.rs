//! The calls that move one collider.

use alloc::vec::Vec;

use super::World;
use crate::colliders::Id;
use crate::error::Result;
use crate::mover::{Move, MoveSolver, Moved, Mover};
use crate::query::{Filter, Hit};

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
        self.movers.apply(&mut self.colliders, id, request.aboard, &moved);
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
        let slot = self.colliders.slot(id)?;
        request.aboard.map(|deck| self.colliders.slot(deck)).transpose()?;
        request.check()?;
        mover.check()?;
        let filter = if mover.report_sensors { Filter::ALL } else { Filter::SOLID };
        let last_move = self.movers.last_moves.get(slot);
        Ok(MoveSolver::new(self.query(filter), slot, last_move, &request, mover, hits).solve())
    }
}
