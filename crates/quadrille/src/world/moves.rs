//! The calls that move one collider.

use alloc::vec::Vec;

use super::World;
use crate::colliders::Id;
use crate::error::Result;
use crate::math::Vec2;
use crate::mover::{Move, Moved, Mover};
use crate::query::Hit;
use crate::shape::Shape;

/// # Moving a collider
///
/// A mover meets the solid colliders that its layers and mask do, as they are now, and pushes none
/// of them, unless it has a [mass](Mover::mass). So move platforms first, and then their riders, in any order.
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
        let slot = self.begin_move(id, &request, mover, hits)?;
        Ok(self.movers.make_move(&mut self.colliders, slot, &request, mover, hits))
    }

    /// Works out exactly what [`move_with`](Self::move_with) would do, without doing it.
    pub fn preview_move(
        &self,
        id: Id,
        request: Move<'_>,
        mover: &Mover,
        hits: &mut Vec<Hit>,
    ) -> Result<Moved> {
        let slot = self.begin_move(id, &request, mover, hits)?;
        Ok(self.movers.preview(&self.colliders, slot, &request, mover, hits))
    }

    /// Gives a mover another shape if there is room for it, and says whether there was. Its feet
    /// stay where they are, and so does its ride; a top-down mover keeps its position. One that
    /// grows wider may give way to a wall.
    ///
    /// ```
    /// use quadrille::{Collider, Mover, Shape, Vec2, World};
    ///
    /// let (standing, crouched) = (Shape::rect(1.0, 2.0)?, Shape::rect(1.0, 1.0)?);
    /// let mut world = World::new();
    /// world.insert(Collider::rect(20.0, 2.0).at([0.0, -1.0]).fixed())?;
    /// world.insert(Collider::rect(4.0, 1.0).at([5.0, 2.0]).fixed())?;
    /// let hero = world.insert(Collider::new(standing.clone()).at([0.0, 1.0]))?;
    /// let mover = Mover::new(Vec2::Y);
    ///
    /// assert!(world.change_shape(hero, crouched, &mover)?);
    /// let moved = world.move_by(hero, [5.0, -0.1], &mover, &mut Vec::new())?;
    /// assert_eq!(moved.position, Vec2::new(5.0, 0.5));
    /// assert!(!world.change_shape(hero, standing, &mover)?);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn change_shape(&mut self, id: Id, shape: Shape, mover: &Mover) -> Result<bool> {
        let Some(shift) = self.room_for(id, &shape, mover)? else { return Ok(false) };
        self.movers.reshape(&mut self.colliders, id.slot, shape, shift).map(|()| true)
    }

    /// Says whether [`change_shape`](Self::change_shape) would, without doing it.
    pub fn has_room(&self, id: Id, shape: &Shape, mover: &Mover) -> Result<bool> {
        Ok(self.room_for(id, shape, mover)?.is_some())
    }

    fn room_for(&self, id: Id, shape: &Shape, mover: &Mover) -> Result<Option<Vec2>> {
        let slot = self.colliders.slot(id)?;
        mover.check()?;
        Ok(self.movers.room_for(&self.colliders, slot, shape, mover))
    }

    /// Checks a move, and returns the mover's slot.
    #[inline]
    fn begin_move(
        &self,
        id: Id,
        request: &Move<'_>,
        mover: &Mover,
        hits: &mut Vec<Hit>,
    ) -> Result<u32> {
        hits.clear();
        let slot = self.colliders.slot(id)?;
        request.aboard.map(|deck| self.colliders.slot(deck)).transpose()?;
        request.check()?;
        mover.check()?;
        Ok(slot)
    }
}
