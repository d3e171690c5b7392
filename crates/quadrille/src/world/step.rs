//! The calls that move bodies.

use alloc::vec::Vec;

use super::World;
use crate::dynamics::Impact;
use crate::error::{Result, check_size};

/// # Bodies
///
/// A collider with a [velocity](crate::Collider::velocity) or a [mass](crate::Collider::mass) is a
/// body. Bodies bounce off each other and off every other solid collider that their layers meet.
/// They have no torque, friction or joints.
impl World {
    /// Moves every body on by `dt` seconds, and lists the impacts in order of time.
    ///
    /// Nothing tunnels, however fast. Bodies that overlap are moved apart, with no change to their
    /// velocities unless they are closing. For gravity, add to the velocities before each step.
    ///
    /// ```
    /// use quadrille::{Collider, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let cue = world.insert(Collider::circle(1.0).velocity([8.0, 0.0]))?;
    /// let red = world.insert(Collider::circle(1.0).at([6.0, 0.0]).mass(1.0))?;
    ///
    /// let mut impacts = Vec::new();
    /// world.step(1.0, &mut impacts)?;
    /// assert_eq!((impacts[0].fraction, impacts[0].speed), (0.5, 8.0));
    /// assert_eq!(world.velocity(cue), Some(Vec2::ZERO));
    /// assert_eq!(world.position(red), Some(Vec2::new(10.0, 0.0)));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `dt` is negative or not finite, or if more pairs of paths come near each other than the
    /// [pair limit](Self::set_pair_limit). Nothing has then moved.
    pub fn step(&mut self, dt: f32, impacts: &mut Vec<Impact>) -> Result<()> {
        impacts.clear();
        let dt = check_size("dt", dt)?;
        self.bouncing.step(&mut self.colliders, &mut self.broad_phase, dt, impacts)
    }

    /// Sets the most impacts that one body may have in a step. The default is 16, the least 1,
    /// and the most 65,536.
    ///
    /// At the limit, a body stays at its last contact until the next step, and keeps its velocity.
    pub fn set_impact_limit(&mut self, limit: u32) {
        self.bouncing.set_impact_limit(limit);
    }
}
