//! Reads the components beside a collider, and passes what they say to Quadrille's world.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use quadrille::{Id, Material};

use crate::{
    AngularDamping, Body, Bounciness, Collider, ColliderDisabled, CollisionLayers, Density,
    FixedCollider, Friction, GravityScale, LinearDamping, Mass, OneWay, RotationLocked, Sensor,
    SurfaceSpeed, TileMaterials,
};

pub(crate) type SettingComponents = (
    (CollisionLayers, Sensor, FixedCollider, OneWay, ColliderDisabled, Disabled),
    (Body, Mass, Density, Friction, Bounciness, GravityScale, RotationLocked),
    (LinearDamping, AngularDamping, SurfaceSpeed, TileMaterials),
);

/// What the [`SettingComponents`] say.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    layers: CollisionLayers,
    is_sensor: bool,
    is_fixed: bool,
    pub(crate) is_enabled: bool,
    pub(crate) one_way: Option<Vec2>,
    pub(crate) body: Option<Body>,
    pub(crate) mass: Option<Mass>,
    density: Density,
    friction: Friction,
    bounciness: Option<Bounciness>,
    gravity_scale: GravityScale,
    linear_damping: LinearDamping,
    angular_damping: AngularDamping,
    is_rotation_locked: bool,
    surface_speed: SurfaceSpeed,
    materials: TileMaterials,
}

/// What the world was last told, of the settings that can't simply be set again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Applied {
    pub(crate) body: Option<Body>,
    pub(crate) mass: Option<Mass>,
    bounciness: Option<Bounciness>,
    materials: TileMaterials,
}

impl Settings {
    /// Those of an entity that has a collider.
    pub(crate) fn of(world: &World, entity: Entity) -> Option<Self> {
        let entity = world.get_entity(entity).ok().filter(EntityRef::contains::<Collider>)?;
        Some(Self {
            layers: entity.get().copied().unwrap_or_default(),
            is_sensor: entity.contains::<Sensor>(),
            is_fixed: entity.contains::<FixedCollider>(),
            is_enabled: !entity.contains::<ColliderDisabled>() && !entity.contains::<Disabled>(),
            one_way: entity.get::<OneWay>().map(|one_way| one_way.0),
            body: entity.get().copied(),
            mass: entity.get().copied(),
            density: entity.get().copied().unwrap_or_default(),
            friction: entity.get().copied().unwrap_or_default(),
            bounciness: entity.get().copied(),
            gravity_scale: entity.get().copied().unwrap_or_default(),
            linear_damping: entity.get().copied().unwrap_or_default(),
            angular_damping: entity.get().copied().unwrap_or_default(),
            is_rotation_locked: entity.contains::<RotationLocked>(),
            surface_speed: entity.get().copied().unwrap_or_default(),
            materials: entity.get().cloned().unwrap_or_default(),
        })
    }

    /// Sets everything. `applied` keeps track even if a number is refused.
    pub(crate) fn apply(
        &self,
        applied: &mut Applied,
        world: &mut quadrille::World,
        id: Id,
    ) -> quadrille::Result<()> {
        // These go first, as a change of body frees a fixed collider.
        if (self.body, self.mass) != (applied.body, applied.mass) {
            self.apply_body(applied, world, id)?;
        }
        if self.bounciness.is_some() || applied.bounciness.is_some() {
            // It can't be unset, so from now on it is set to the default for each kind of body.
            let unset = Bounciness(if self.body == Some(Body::Rigid) { 0.0 } else { 1.0 });
            world.set_bounciness(
                id,
                applied.bounciness.insert(self.bounciness.unwrap_or(unset)).0,
            )?;
        }
        if self.materials != applied.materials {
            for (number, _) in std::mem::take(&mut applied.materials.0) {
                world.set_material(id, number, Material::new())?;
            }
            for &(number, material) in &self.materials.0 {
                world.set_material(id, number, material)?;
                applied.materials.0.push((number, material));
            }
        }
        world.set_layers(id, self.layers.layers)?;
        world.set_mask(id, self.layers.mask)?;
        world.set_sensor(id, self.is_sensor)?;
        world.set_fixed(id, self.is_fixed)?;
        world.set_density(id, self.density.0)?;
        world.set_friction(id, self.friction.0)?;
        world.set_gravity_scale(id, self.gravity_scale.0)?;
        world.set_linear_damping(id, self.linear_damping.0)?;
        world.set_angular_damping(id, self.angular_damping.0)?;
        world.set_rotation_locked(id, self.is_rotation_locked)?;
        world.set_surface_speed(id, self.surface_speed.0)
    }

    fn apply_body(
        &self,
        applied: &mut Applied,
        world: &mut quadrille::World,
        id: Id,
    ) -> quadrille::Result<()> {
        let velocity = world.velocity(id).unwrap_or_default();
        if applied.body.is_some() && (self.body != applied.body || self.mass.is_none()) {
            // Only a rigid body can stop being a body, and lose the mass that it was given.
            world.set_rigid(id, true)?;
            world.set_rigid(id, false)?;
        }
        (applied.body, applied.mass) = (self.body, None);
        let Some(body) = self.body else { return world.set_angular_velocity(id, 0.0) };
        if body == Body::Rigid {
            world.set_rigid(id, true)?;
        }
        world.set_velocity(id, velocity)?;
        match (body, self.mass) {
            (Body::Kinematic, _) => world.set_mass(id, f32::INFINITY)?,
            (_, Some(Mass(mass))) => world.set_mass(id, mass)?,
            (_, None) => {}
        }
        applied.mass = self.mass;
        Ok(())
    }
}
