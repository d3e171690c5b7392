//! Reads and sets what makes a collider a rigid body, and pushes one.

use super::World;
use crate::colliders::{Id, Physics, Rigid};
use crate::error::{Error, Result, check, check_point};
use crate::math::{Point, Vec2};

/// # Rigid bodies
///
/// [`step`](Self::step) moves them. For a stale id, the getters give `None`. The setters then fail
/// and change nothing, as they do for a number that is out of range.
impl World {
    /// Whether a collider is a [rigid body](crate::Collider::rigid).
    pub fn is_rigid(&self, id: Id) -> Option<bool> {
        Some(self.physics(id)?.is_rigid)
    }

    /// Makes a collider a [rigid body](crate::Collider::rigid), and frees it if it was fixed, as a
    /// piece cut from terrain is. With `false`, a rigid body stops being a body of any kind.
    pub fn set_rigid(&mut self, id: Id, rigid: bool) -> Result<()> {
        self.edit_physics(id, |physics| physics.is_rigid = rigid)?;
        if rigid { self.set_fixed(id, false) } else { Ok(()) }
    }

    /// A collider's [density](crate::Collider::density).
    pub fn density(&self, id: Id) -> Option<f32> {
        Some(self.physics(id)?.density)
    }

    /// Sets a collider's [density](crate::Collider::density).
    pub fn set_density(&mut self, id: Id, density: f32) -> Result<()> {
        self.edit_physics(id, |physics| physics.density = density)
    }

    /// A collider's [friction](crate::Collider::friction).
    pub fn friction(&self, id: Id) -> Option<f32> {
        Some(self.physics(id)?.friction)
    }

    /// Sets a collider's [friction](crate::Collider::friction).
    pub fn set_friction(&mut self, id: Id, friction: f32) -> Result<()> {
        self.edit_physics(id, |physics| physics.friction = friction)
    }

    /// A collider's [angular velocity](crate::Collider::angular_velocity).
    pub fn angular_velocity(&self, id: Id) -> Option<f32> {
        Some(self.physics(id)?.angular_velocity)
    }

    /// Sets a collider's [angular velocity](crate::Collider::angular_velocity).
    pub fn set_angular_velocity(&mut self, id: Id, radians_per_second: f32) -> Result<()> {
        self.edit_physics(id, |physics| physics.angular_velocity = radians_per_second)
    }

    /// A collider's [linear damping](crate::Collider::linear_damping).
    pub fn linear_damping(&self, id: Id) -> Option<f32> {
        Some(self.physics(id)?.linear_damping)
    }

    /// Sets a collider's [linear damping](crate::Collider::linear_damping).
    pub fn set_linear_damping(&mut self, id: Id, damping: f32) -> Result<()> {
        self.edit_physics(id, |physics| physics.linear_damping = damping)
    }

    /// A collider's [angular damping](crate::Collider::angular_damping).
    pub fn angular_damping(&self, id: Id) -> Option<f32> {
        Some(self.physics(id)?.angular_damping)
    }

    /// Sets a collider's [angular damping](crate::Collider::angular_damping).
    pub fn set_angular_damping(&mut self, id: Id, damping: f32) -> Result<()> {
        self.edit_physics(id, |physics| physics.angular_damping = damping)
    }

    /// A collider's [gravity scale](crate::Collider::gravity_scale).
    pub fn gravity_scale(&self, id: Id) -> Option<f32> {
        Some(self.physics(id)?.gravity_scale)
    }

    /// Sets a collider's [gravity scale](crate::Collider::gravity_scale).
    pub fn set_gravity_scale(&mut self, id: Id, scale: f32) -> Result<()> {
        self.edit_physics(id, |physics| physics.gravity_scale = scale)
    }

    /// Whether a collider's [rotation is locked](crate::Collider::rotation_locked).
    pub fn is_rotation_locked(&self, id: Id) -> Option<bool> {
        Some(self.physics(id)?.is_rotation_locked)
    }

    /// [Locks](crate::Collider::rotation_locked) a collider's rotation, which also stops its spin,
    /// or unlocks it.
    pub fn set_rotation_locked(&mut self, id: Id, locked: bool) -> Result<()> {
        self.edit_physics(id, |physics| {
            if locked && !physics.is_rotation_locked {
                physics.angular_velocity = 0.0;
            }
            physics.is_rotation_locked = locked;
        })
    }

    /// Where a rigid body's centre of mass is in the world; `None` for any other collider.
    pub fn center_of_mass(&self, id: Id) -> Option<Vec2> {
        self.rigid(id).map(|_| self.colliders.center(id.slot).to_vec2())
    }

    /// A rigid body's moment of inertia about its centre of mass; `None` for any other collider.
    /// It is infinite if the mass is, or if the rotation is locked.
    pub fn inertia(&self, id: Id) -> Option<f32> {
        Some(self.rigid(id)?.inertia)
    }

    /// The velocity of the point of a collider that is at this place in the world, spin included.
    /// It is `None` for a point that is NaN or out of range.
    pub fn velocity_at(&self, id: Id, point: impl Into<[f32; 2]>) -> Option<Vec2> {
        let point = Some(Vec2::of(point)).filter(|point| point.in_range())?;
        Some(self.colliders.velocity_at(self.colliders.find(id)?, point.into()).to_vec2())
    }

    /// Gives a body an impulse at a point of the world, which changes its velocity at once. Off its
    /// centre of mass, that spins a rigid body too. Nothing happens to one that is fixed.
    ///
    /// ```
    /// use quadrille::{Collider, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let plank = world.insert(Collider::rect(6.0, 2.0).rigid())?;
    /// world.apply_impulse(plank, [0.0, 24.0], [2.5, 0.0])?;
    /// assert_eq!(world.velocity(plank), Some(Vec2::new(0.0, 2.0)));
    /// assert_eq!(world.angular_velocity(plank), Some(1.5));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Also if the collider is not a body.
    pub fn apply_impulse(
        &mut self,
        id: Id,
        impulse: impl Into<[f32; 2]>,
        at: impl Into<[f32; 2]>,
    ) -> Result<()> {
        let slot = self.colliders.slot(id)?;
        let impulse = check_finite(["impulse.x", "impulse.y"], Vec2::of(impulse))?;
        let at = check_point(["at.x", "at.y"], Vec2::of(at))?;
        if self.colliders.body(slot).is_none() {
            self.rigid_slot(id)?;
        }
        let arm = Point::from(at) - self.colliders.center(slot);
        self.colliders.apply_impulse(slot, impulse, arm.cross(impulse));
        Ok(())
    }

    /// Changes a rigid body's spin at once, by this impulse over its [inertia](Self::inertia).
    pub fn apply_angular_impulse(&mut self, id: Id, impulse: f32) -> Result<()> {
        let slot = self.rigid_slot(id)?;
        check(impulse.is_finite(), "impulse", impulse, "finite")?;
        self.colliders.apply_impulse(slot, Point::ZERO, impulse.into());
        Ok(())
    }

    /// Pushes a rigid body at a point of the world for the whole of the next step, and no longer.
    pub fn apply_force(
        &mut self,
        id: Id,
        force: impl Into<[f32; 2]>,
        at: impl Into<[f32; 2]>,
    ) -> Result<()> {
        let slot = self.rigid_slot(id)?;
        let force = check_finite(["force.x", "force.y"], Vec2::of(force))?;
        let at = check_point(["at.x", "at.y"], Vec2::of(at))?;
        let arm = Point::from(at) - self.colliders.center(slot);
        self.colliders.apply_force(slot, force, arm.cross(force));
        Ok(())
    }

    /// Turns a rigid body with this torque for the whole of the next step, and no longer.
    pub fn apply_torque(&mut self, id: Id, torque: f32) -> Result<()> {
        let slot = self.rigid_slot(id)?;
        check(torque.is_finite(), "torque", torque, "finite")?;
        self.colliders.apply_force(slot, Point::ZERO, torque.into());
        Ok(())
    }

    fn physics(&self, id: Id) -> Option<&Physics> {
        Some(self.colliders.physics(self.colliders.find(id)?))
    }

    fn edit_physics(&mut self, id: Id, edit: impl FnOnce(&mut Physics)) -> Result<()> {
        let slot = self.colliders.slot(id)?;
        let mut physics = *self.colliders.physics(slot);
        edit(&mut physics);
        self.colliders.set_physics(slot, physics.checked()?);
        Ok(())
    }

    fn rigid(&self, id: Id) -> Option<&Rigid> {
        self.colliders.rigids.get(self.colliders.find(id)?)
    }

    fn rigid_slot(&self, id: Id) -> Result<u32> {
        let slot = self.colliders.slot(id)?;
        let problem = "this collider is not a rigid body; make it one with `Collider::rigid`";
        self.rigid(id).map(|_| slot).ok_or(Error::WrongKind { problem })
    }
}

fn check_finite(names: [&'static str; 2], vector: Vec2) -> Result<Point> {
    check(vector.x.is_finite(), names[0], vector.x, "finite")?;
    check(vector.y.is_finite(), names[1], vector.y, "finite")?;
    Ok(vector.into())
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use crate::index::simd::Engine;
    use crate::{Collider, Joint, Tile, TileGrid, World};

    #[test]
    fn every_instruction_set_gives_the_same_bits() {
        let ends = Engine::all().map(|engine| {
            let (mut world, mut rng) = (World::new(), fastrand::Rng::with_seed(1));
            world.dynamics.rigid.set_engine(engine);
            world.set_gravity([0.0, -10.0]).unwrap();
            let mut grid =
                |size| TileGrid::from_fn([0.3; 2], size, |_| Tile::from(rng.u8(..4) > 0)).unwrap();
            let mut ids =
                Vec::from([world.insert(Collider::tiles(grid([90, 4])).fixed()).unwrap()]);
            for at in 0..60_u8 {
                let bodies = [
                    Collider::circle(0.5),
                    Collider::rect(1.0, 0.7),
                    Collider::tiles(grid([4, 3])),
                ];
                let place = [8.0 + f32::from(at % 7) * 1.7, 3.0 + f32::from(at / 7) * 1.7];
                ids.push(
                    world.insert(bodies[usize::from(at % 3)].clone().at(place).rigid()).unwrap(),
                );
            }
            for ends in ids[1..8].windows(2) {
                world
                    .insert_joint(Joint::hinge(ends[0], ends[1], world.position(ends[1]).unwrap()))
                    .unwrap();
            }
            let (mut log, mut impacts) = (Vec::new(), Vec::new());
            for _ in 0..120 {
                world.step(1.0 / 60.0, &mut impacts).unwrap();
                log.extend_from_slice(&impacts);
            }
            assert!(log.len() > 60);
            alloc::format!("{log:?} {:?}", ids.iter().map(|&id| world.pose(id)).collect::<Vec<_>>())
        });
        assert!(ends[0] == ends[1] && ends[0] == ends[2]);
    }
}
