//! Pushes bodies from a system.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use quadrille::Id;

use super::results::vec2;
use crate::error::Result;
use crate::sync::link::Motion;
use crate::{AngularVelocity, CollisionWorld, Collisions, Velocity};

impl CollisionWorld {
    /// A body's mass. Anything else can't be pushed, so its mass is infinite.
    pub fn mass(&self, entity: Entity) -> Option<f32> {
        self.inner.mass(self.id(entity)?)
    }

    /// Where a rigid body's centre of mass is in the world.
    pub fn center_of_mass(&self, entity: Entity) -> Option<Vec2> {
        self.inner.center_of_mass(self.id(entity)?).map(vec2)
    }

    /// Whether an entity is a rigid body that has come to rest, and costs nothing until it is woken.
    pub fn is_asleep(&self, entity: Entity) -> Option<bool> {
        self.inner.is_asleep(self.id(entity)?)
    }

    /// Says whether rigid bodies may sleep, as they may at first.
    pub fn set_sleeping(&mut self, allowed: bool) {
        self.inner.set_sleeping(allowed);
    }
}

impl Collisions<'_, '_> {
    /// Gives a body an impulse at a point of the world. Its [`Velocity`] and [`AngularVelocity`]
    /// change when the system's commands are applied.
    pub fn apply_impulse(&mut self, entity: Entity, impulse: Vec2, at: Vec2) -> Result<()> {
        self.kick(entity, |world, id| world.apply_impulse(id, impulse, at))
    }

    /// Changes a rigid body's spin by this impulse over its inertia.
    pub fn apply_angular_impulse(&mut self, entity: Entity, impulse: f32) -> Result<()> {
        self.kick(entity, |world, id| world.apply_angular_impulse(id, impulse))
    }

    /// Pushes a rigid body at a point of the world for the next step. Call it in `FixedUpdate`.
    pub fn apply_force(&mut self, entity: Entity, force: Vec2, at: Vec2) -> Result<()> {
        let id = self.link(entity)?.id;
        Ok(self.world.inner.apply_force(id, force, at)?)
    }

    /// Turns a rigid body for the next step. Call it in `FixedUpdate`.
    pub fn apply_torque(&mut self, entity: Entity, torque: f32) -> Result<()> {
        let id = self.link(entity)?.id;
        Ok(self.world.inner.apply_torque(id, torque)?)
    }

    fn kick(
        &mut self,
        entity: Entity,
        kick: impl FnOnce(&mut quadrille::World, Id) -> quadrille::Result<()>,
    ) -> Result<()> {
        let (id, inner) = (self.link(entity)?.id, &mut self.world.inner);
        let before = Motion::of(inner, id);
        kick(inner, id)?;
        let after = Motion::of(inner, id);
        let (linear, angular) = (after.linear - before.linear, after.angular - before.angular);
        // The change is added, so that what the user has written since the last step is kept.
        self.commands.queue(move |world: &mut World| {
            if let Some(link) = world.resource_mut::<CollisionWorld>().links.get_mut(&entity) {
                link.motion.linear += linear;
                link.motion.angular += angular;
            }
            world.get_mut::<Velocity>(entity).into_iter().for_each(|mut it| it.0 += linear);
            world.get_mut::<AngularVelocity>(entity).into_iter().for_each(|mut it| it.0 += angular);
        });
        Ok(())
    }
}
