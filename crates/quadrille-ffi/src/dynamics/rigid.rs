//! Reads and sets what makes a collider a rigid body, and pushes one.

use std::mem::MaybeUninit;

use quadrille::{Id, World};

use crate::boundary::geometry::{QdrVec2, or_zero};
use crate::boundary::pointers::*;
use crate::boundary::status::*;
use crate::world::lifecycle::{QdrId, QdrWorld, edit, read};

/// How a collider moves, and the settings for that which `QdrCollider` doesn't have.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrBody {
    /// A rigid body's is that of its centre of mass.
    pub velocity: QdrVec2,
    /// In the world. It is zero unless the body is rigid, and so is the inertia.
    pub center_of_mass: QdrVec2,
    /// In radians a second.
    pub angular_velocity: f32,
    /// It is infinite if the collider can't be pushed.
    pub mass: f32,
    pub inertia: f32,
    pub density: f32,
    pub friction: f32,
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub gravity_scale: f32,
    pub surface_speed: f32,
    pub is_rigid: bool,
    pub is_rotation_locked: bool,
    pub is_asleep: bool,
    pub reserved: [u32; 10],
}

impl QdrBody {
    fn of(world: &World, id: Id) -> Option<Self> {
        Some(Self {
            velocity: world.velocity(id)?.into(),
            center_of_mass: or_zero(world.center_of_mass(id)),
            angular_velocity: world.angular_velocity(id)?,
            mass: world.mass(id)?,
            inertia: or_zero(world.inertia(id)),
            density: world.density(id)?,
            friction: world.friction(id)?,
            linear_damping: world.linear_damping(id)?,
            angular_damping: world.angular_damping(id)?,
            gravity_scale: world.gravity_scale(id)?,
            surface_speed: world.surface_speed(id)?,
            is_rigid: world.is_rigid(id)?,
            is_rotation_locked: world.is_rotation_locked(id)?,
            is_asleep: world.is_asleep(id)?,
            ..Self::default()
        })
    }
}

/// Gives how a collider moves, whether or not it is a body.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_body(
    world: Option<&QdrWorld>,
    id: QdrId,
    out: Option<&mut MaybeUninit<QdrBody>>,
) -> QdrStatus {
    give(out, || read(world, id, QdrBody::of).map(or_zero))
}

/// Gives the velocity of the point of a collider that is at this place in the world, spin included.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_velocity_at(
    world: Option<&QdrWorld>,
    id: QdrId,
    point: QdrVec2,
    out: Option<&mut MaybeUninit<QdrVec2>>,
) -> QdrStatus {
    give(out, || {
        let velocity = read(world, id, |world, id| world.velocity_at(id, point))?;
        velocity.map(Into::into).ok_or_else(|| out_of_range("point"))
    })
}

/// Makes a collider a rigid body, and frees it if it was fixed. With false, a rigid body stops
/// being a body of any kind.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_rigid(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    is_rigid: bool,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_rigid(id, is_rigid)?))
}

/// Sets a collider's mass for each unit of area, which is 1 at first. A mass that was set overrides
/// it.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_density(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    density: f32,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_density(id, density)?))
}

/// Sets how a collider grips rigid bodies, which is 0.6 at first. Two use the geometric mean of
/// theirs.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_friction(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    friction: f32,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_friction(id, friction)?))
}

/// Sets how fast a rigid body, or another body of infinite mass, turns.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_angular_velocity(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    radians_per_second: f32,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_angular_velocity(id, radians_per_second)?))
}

/// Slows a rigid body by this share of its velocity each second.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_linear_damping(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    damping: f32,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_linear_damping(id, damping)?))
}

/// Slows a rigid body's spin by this share each second.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_angular_damping(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    damping: f32,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_angular_damping(id, damping)?))
}

/// Multiplies the gravity that a body feels.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_gravity_scale(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    scale: f32,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_gravity_scale(id, scale)?))
}

/// Keeps contacts, joints and torques from turning a rigid body, or lets them.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_rotation_locked(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    is_locked: bool,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_rotation_locked(id, is_locked)?))
}

/// Gives a body an impulse at a point of the world, which changes its velocity at once.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_apply_impulse(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    impulse: QdrVec2,
    at: QdrVec2,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.apply_impulse(id, impulse, at)?))
}

/// Changes a rigid body's spin at once, by this impulse over its inertia.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_apply_angular_impulse(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    impulse: f32,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.apply_angular_impulse(id, impulse)?))
}

/// Pushes a rigid body at a point of the world for the whole of the next step, and no longer.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_apply_force(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    force: QdrVec2,
    at: QdrVec2,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.apply_force(id, force, at)?))
}

/// Turns a rigid body for the whole of the next step, and no longer.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_apply_torque(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    torque: f32,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.apply_torque(id, torque)?))
}
