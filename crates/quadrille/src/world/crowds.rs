//! The calls that move a crowd.

use alloc::vec::Vec;

use super::lifecycle::World;
use crate::colliders::Id;
use crate::crowd::CrowdOptions;
use crate::error::{Error, Result};
use crate::math::Vec2;

/// # Moving a crowd
///
/// Each of these fails, and changes nothing, if the lists differ in length, an id is stale or comes
/// twice, or a number is out of range.
impl World {
    /// Moves each `ids[i]` by `deltas[i]`, pushes them apart, and lists where each ends.
    ///
    /// These agents yield to each other where their layers meet, the heavier less, and may overlap
    /// a little under pressure. Every other solid collider that an agent meets is a wall, which it
    /// slides along and never enters. A wall that has moved into an agent pushes it as it would a
    /// mover. The list may be different at every call.
    ///
    /// Circles of any sizes are fastest. Other convex shapes work too.
    ///
    /// ```
    /// use quadrille::{Collider, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Collider::rect(2.0, 10.0).at([4.0, 0.0]).fixed())?;
    /// let runner = world.insert(Collider::circle(0.5))?;
    /// let left = world.insert(Collider::circle(0.5).at([-0.25, 8.0]))?;
    /// let right = world.insert(Collider::circle(0.5).at([0.25, 8.0]))?;
    ///
    /// let mut positions = Vec::new();
    /// world.move_crowd(&[runner, left, right], &[[9.0, 1.0], [0.0; 2], [0.0; 2]], &mut positions)?;
    /// assert_eq!(positions[0].to_array(), [2.5, 1.0]);
    /// assert!(positions[2].x - positions[1].x > 0.999);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn move_crowd<V>(
        &mut self,
        ids: &[Id],
        deltas: &[V],
        positions: &mut Vec<Vec2>,
    ) -> Result<()>
    where
        V: Into<[f32; 2]> + Copy + Sync,
    {
        self.move_crowd_with(ids, deltas, &CrowdOptions::new(), positions)
    }

    /// [`move_crowd`](Self::move_crowd), with more or less time spent on keeping agents apart.
    pub fn move_crowd_with<V>(
        &mut self,
        ids: &[Id],
        deltas: &[V],
        options: &CrowdOptions,
        positions: &mut Vec<Vec2>,
    ) -> Result<()>
    where
        V: Into<[f32; 2]> + Copy + Sync,
    {
        if deltas.len() != ids.len() {
            return Err(Error::BadLength {
                name: "deltas",
                found: deltas.len(),
                expected: ids.len(),
            });
        }
        // Only this is compiled in the caller's crate, which may not be optimised.
        let copy = |first: usize, out: &mut [Vec2]| {
            out.iter_mut().zip(&deltas[first..]).for_each(|(out, &delta)| *out = Vec2::of(delta));
        };
        self.crowds.make_moves(&mut self.colliders, (ids, &copy), options, positions)
    }
}
