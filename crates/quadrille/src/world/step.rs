//! The calls that move bodies.

use alloc::vec::Vec;

use super::World;
use crate::colliders::Id;
use crate::dynamics::Impact;
use crate::error::{Result, check, check_point, check_size};
use crate::math::{Point, Vec2};
use crate::parallel;
use crate::query::{Bullet, Filter, Hit};

/// # Bodies
///
/// A collider with a [velocity](crate::Collider::velocity) or a [mass](crate::Collider::mass) is a
/// body. Bodies bounce off each other and off every other solid collider that their layers meet.
/// They have no spin, friction or joints: for those, make one [rigid](crate::Collider::rigid).
impl World {
    /// Moves every body on by `dt` seconds, and lists the impacts in order of time.
    ///
    /// Nothing tunnels, however fast. Bodies that overlap are moved apart, with no change to their
    /// velocities unless they are closing.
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
        parallel::keeping_awake(|| {
            self.dynamics.step(
                &mut self.colliders,
                &mut self.broad_phase,
                &mut self.movers,
                dt,
                impacts,
            )
        })
    }

    /// [Casts bullets](crate::Query::cast_bullets), and gives each body that one hits an impulse of
    /// this size, along the bullet's path and at the point of the hit.
    ///
    /// ```
    /// use quadrille::{Bullet, Collider, Filter, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let can = world.insert(Collider::rect(1.0, 2.0).at([5.0, 0.0]).rigid())?;
    ///
    /// let mut hits = Vec::new();
    /// world.shoot(Filter::SOLID, &[Bullet::point([0.0, 0.0], [9.0, 0.0])], 6.0, &mut hits)?;
    /// assert_eq!((hits[0].1.id, world.velocity(can)), (can, Some(Vec2::new(3.0, 0.0))));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `impulse` is not finite.
    pub fn shoot(
        &mut self,
        filter: Filter<'_>,
        bullets: &[Bullet],
        impulse: f32,
        hits: &mut Vec<(usize, Hit)>,
    ) -> Result<()> {
        hits.clear();
        check(impulse.is_finite(), "impulse", impulse, "finite")?;
        self.query(filter).cast_bullets(bullets, hits);
        for &(index, Hit { id, point, .. }) in hits.iter() {
            let push =
                Point::from(bullets[index].delta).unit().unwrap_or_default() * impulse.into();
            let arm = Point::from(point) - self.colliders.center(id.slot);
            self.colliders.apply_impulse(id.slot, push, arm.cross(push));
        }
        Ok(())
    }

    /// The bodies that the last step moved or turned, in no set order: those to draw again.
    pub fn moved_bodies(&self) -> &[Id] {
        &self.dynamics.moved
    }

    /// The acceleration of gravity.
    pub fn gravity(&self) -> Vec2 {
        self.dynamics.gravity
    }

    /// Sets the acceleration of gravity, which is zero at first. Bodies of finite mass feel it,
    /// unless they are sensors. A change wakes them all.
    pub fn set_gravity(&mut self, gravity: impl Into<[f32; 2]>) -> Result<()> {
        let gravity = check_point(["gravity.x", "gravity.y"], Vec2::of(gravity))?;
        if core::mem::replace(&mut self.dynamics.gravity, gravity) != gravity {
            self.dynamics.rigid.wake_all();
        }
        Ok(())
    }

    /// Says whether rigid bodies that have come to rest may sleep, as they may at first. A sleeper
    /// costs nothing, and any change to it or to what it touches wakes it.
    pub fn set_sleeping(&mut self, allowed: bool) {
        self.dynamics.rigid.never_sleeps = !allowed;
        if !allowed {
            self.dynamics.rigid.wake_all();
        }
    }

    /// Whether a collider is a sleeping rigid body; `None` for a stale id. A change to what it
    /// touches wakes it at the start of the next step.
    pub fn is_asleep(&self, id: Id) -> Option<bool> {
        Some(self.dynamics.rigid.is_asleep(&self.colliders, self.colliders.find(id)?))
    }

    /// Sets the most impacts that one bouncing body may have in a step. The default is 16, the least 1,
    /// and the most 65,536.
    ///
    /// At the limit, a body stays at its last contact until the next step, and keeps its velocity.
    /// One that has jammed, under gravity or with a bounciness under 1, slides on instead, and keeps only
    /// the speed that it could use.
    pub fn set_impact_limit(&mut self, limit: u32) {
        self.dynamics.bouncing.set_impact_limit(limit);
    }
}
