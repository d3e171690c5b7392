//! Inserts colliders, and reads and changes their settings.

use std::mem::MaybeUninit;

use quadrille::{Collider, Id, World};

use super::lifecycle::{QdrId, QdrWorld, edit, live_id, read};
use crate::boundary::geometry::{QdrPose, QdrVec2, or_zero};
use crate::boundary::pointers::*;
use crate::boundary::status::*;
use crate::shape::constructors::QdrShape;
use crate::tiles::grid::QdrTileGrid;

/// The bits of `QdrCollider.flags`.
pub type QdrColliderFlags = u32;
/// Scenery: it costs nothing per frame, and makes no pair with other scenery.
pub const QDR_COLLIDER_FIXED: QdrColliderFlags = 1;
/// In pairs and events, but it makes no contacts and blocks nothing.
pub const QDR_COLLIDER_SENSOR: QdrColliderFlags = 2;
/// Switched off: in no pair, and found by no query.
pub const QDR_COLLIDER_DISABLED: QdrColliderFlags = 4;
/// A rigid body, which falls, spins, rubs and stacks. Start from `qdr_collider_rigid`, as the
/// default collider has a bounciness of 1.
pub const QDR_COLLIDER_RIGID: QdrColliderFlags = 8;

/// A collider's place and settings. Start from `qdr_collider_default` or `qdr_collider_rigid`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrCollider {
    pub pose: QdrPose,
    /// The layers that it is on, one bit each. On none, nothing meets or finds it.
    pub layers: u64,
    /// The layers that it meets. A pair needs each one's mask to have one of the other's layers.
    pub mask: u64,
    /// A number of your own, such as an entity. Hits and events carry it.
    pub tag: u64,
    pub flags: QdrColliderFlags,
    /// How much of an impact's speed comes back, from 0 to 1. A rigid body's is not set if it is
    /// negative, which counts as 0 but lets bouncing bodies rebound by their own.
    pub bounciness: f32,
    /// Unless it is zero, a shape blocks only on the side that this points out of.
    pub one_way: QdrVec2,
    /// Unless this and the mass are zero, it is a body, which `qdr_world_step` moves.
    pub velocity: QdrVec2,
    /// A body's mass, where 0 stands for 1, or for what a rigid body's density gives. Nothing
    /// deflects an infinite mass.
    pub mass: f32,
    pub reserved: [u32; 15],
}

impl QdrCollider {
    fn apply_to(&self, collider: Collider) -> Result<Collider> {
        let known =
            QDR_COLLIDER_FIXED | QDR_COLLIDER_SENSOR | QDR_COLLIDER_DISABLED | QDR_COLLIDER_RIGID;
        check_unused("collider", self.flags, known, &self.reserved)?;
        if self.layers == 0 && self.mask == 0 {
            let message = "collider.layers and mask are both 0; start from the default collider";
            return Err(failure(QDR_ERROR_BAD_ARGUMENT, message));
        }
        let mut collider = collider.at(self.pose.position).rotated(self.pose.rotation.into());
        collider = collider.layers(self.layers).mask(self.mask).tag(self.tag);
        let is_rigid = self.flags & QDR_COLLIDER_RIGID != 0;
        if is_rigid {
            collider = collider.rigid();
        }
        // Terrain's default must stay unset, or a piece that is cut from it and made rigid bounces.
        let is_unset = if is_rigid { self.bounciness < 0.0 } else { self.bounciness == 1.0 };
        if !is_unset {
            collider = collider.bounciness(self.bounciness);
        }
        if self.flags & QDR_COLLIDER_FIXED != 0 {
            collider = collider.fixed();
        }
        if self.flags & QDR_COLLIDER_SENSOR != 0 {
            collider = collider.sensor();
        }
        if self.flags & QDR_COLLIDER_DISABLED != 0 {
            collider = collider.disabled();
        }
        if let Some(facing) = self.one_way.unless_zero() {
            collider = collider.one_way(facing);
        }
        if let Some(velocity) = self.velocity.unless_zero() {
            collider = collider.velocity(velocity);
        }
        Ok(if self.mass == 0.0 { collider } else { collider.mass(self.mass) })
    }

    fn of(world: &World, id: Id) -> Option<Self> {
        let flag = |is_set, flag| if is_set { flag } else { 0 };
        let velocity = world.velocity(id)?.into();
        // What is not a body has an infinite mass, which would make a body of its copy.
        let mass = world.mass(id).filter(|mass| mass.is_finite() || velocity != QdrVec2::default());
        Some(Self {
            pose: world.pose(id)?.into(),
            layers: world.layers(id)?,
            mask: world.mask(id)?,
            tag: world.tag(id)?,
            flags: flag(world.is_fixed(id)?, QDR_COLLIDER_FIXED)
                | flag(world.is_sensor(id)?, QDR_COLLIDER_SENSOR)
                | flag(world.is_rigid(id)?, QDR_COLLIDER_RIGID)
                | flag(!world.is_enabled(id)?, QDR_COLLIDER_DISABLED),
            bounciness: world.bounciness(id)?,
            one_way: or_zero(world.one_way(id)),
            velocity,
            mass: or_zero(mass),
            ..Self::default()
        })
    }
}

fn insert(
    world: Option<&mut QdrWorld>,
    geometry: Collider,
    collider: Option<&QdrCollider>,
) -> Result<QdrId> {
    Ok(need(world, "world")?
        .world
        .insert(need(collider, "collider")?.apply_to(geometry)?)?
        .to_bits())
}

/// A solid collider at the origin, on layer 1, that meets everything and has a bounciness of 1.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_collider_default() -> QdrCollider {
    QdrCollider { layers: 1, mask: u64::MAX, bounciness: 1.0, ..QdrCollider::default() }
}

/// The default collider as a rigid body, which doesn't bounce. Its friction, density and the like
/// have setters of their own.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_collider_rigid() -> QdrCollider {
    QdrCollider { flags: QDR_COLLIDER_RIGID, bounciness: -1.0, ..qdr_collider_default() }
}

/// Adds a collider that is a copy of a shape, and gives its id.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_insert_shape(
    world: Option<&mut QdrWorld>,
    shape: Option<&QdrShape>,
    collider: Option<&QdrCollider>,
    out: Option<&mut MaybeUninit<QdrId>>,
) -> QdrStatus {
    give(out, || insert(world, Collider::new(need(shape, "shape")?.0.clone()), collider))
}

/// Adds a collider that is a copy of a whole grid, and gives its id. To edit it from then on, use
/// the `qdr_world_` functions for tiles.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_insert_tiles(
    world: Option<&mut QdrWorld>,
    grid: Option<&QdrTileGrid>,
    collider: Option<&QdrCollider>,
    out: Option<&mut MaybeUninit<QdrId>>,
) -> QdrStatus {
    give(out, || insert(world, Collider::tiles(need(grid, "grid")?.grid.clone()), collider))
}

/// Adds a copy of one of `source`'s colliders, with every setting, and gives its id. The two worlds
/// may be the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_insert_copy(
    world: *mut QdrWorld,
    source: *const QdrWorld,
    id: QdrId,
    out: Option<&mut MaybeUninit<QdrId>>,
) -> QdrStatus {
    give(out, || {
        // SAFETY: the header's contract for pointers.
        let source = &need(unsafe { source.as_ref() }, "source")?.world;
        let collider = need(source.collider(live_id(source, id)?), "the collider")?;
        // SAFETY: the same, and `source` is no longer in use.
        Ok(need(unsafe { world.as_mut() }, "world")?.world.insert(collider)?.to_bits())
    })
}

/// Makes a copy of a collider's shape.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_copy_shape(
    world: Option<&QdrWorld>,
    id: QdrId,
    out: Option<&mut MaybeUninit<Option<Box<QdrShape>>>>,
) -> QdrStatus {
    create(out, || {
        let shape = read(world, id, |world, id| world.shape(id).cloned())?;
        shape.map(QdrShape).ok_or_else(|| {
            failure(
                QDR_ERROR_WRONG_KIND,
                format_args!("collider {id:#x} is a tile grid, not a shape"),
            )
        })
    })
}

/// Gives a collider's place and settings. The mass is 0 if it is still and can't be pushed.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_collider(
    world: Option<&QdrWorld>,
    id: QdrId,
    out: Option<&mut MaybeUninit<QdrCollider>>,
) -> QdrStatus {
    give(out, || read(world, id, QdrCollider::of).map(or_zero))
}

/// Replaces a collider's shape or grid with this shape.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_shape(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    shape: Option<&QdrShape>,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_shape(id, need(shape, "shape")?.0.clone())?))
}

/// Replaces the number attached to a collider.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_tag(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    tag: u64,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_tag(id, tag)?))
}

/// Sets the layers that a collider is on.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_layers(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    layers: u64,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_layers(id, layers)?))
}

/// Sets the layers that a collider meets.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_mask(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    mask: u64,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_mask(id, mask)?))
}

/// Makes a collider scenery, or frees it.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_fixed(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    is_fixed: bool,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_fixed(id, is_fixed)?))
}

/// Makes a collider a sensor, or solid.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_sensor(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    is_sensor: bool,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_sensor(id, is_sensor)?))
}

/// Switches a collider on or off.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_enabled(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    is_enabled: bool,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_enabled(id, is_enabled)?))
}

/// Makes a shape one-way, or with a zero vector, solid from every side.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_one_way(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    facing: QdrVec2,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_one_way(id, facing.unless_zero())?))
}

/// Sets a collider's velocity, making it a body.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_velocity(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    velocity: QdrVec2,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_velocity(id, velocity)?))
}

/// Sets a collider's mass, making it a body.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_mass(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    mass: f32,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_mass(id, mass)?))
}

/// Sets a collider's bounciness, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_bounciness(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    bounciness: f32,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_bounciness(id, bounciness)?))
}
