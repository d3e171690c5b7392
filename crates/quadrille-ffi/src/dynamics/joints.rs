//! Adds, reads, changes and removes joints.

use std::mem::MaybeUninit;

use quadrille::{BrokenJoint, Id, Joint, JointId, Vec2, World};

use super::joint::QdrJoint;
use crate::boundary::geometry::QdrVec2;
use crate::boundary::pointers::*;
use crate::boundary::status::*;
use crate::world::lifecycle::{QdrId, QdrWorld};

/// Names one joint of one world, and of that world's copies. It is never 0, and never given out
/// twice.
pub type QdrJointId = u64;

/// A joint as it stands, or as it stood when it broke.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrJointState {
    pub id: QdrJointId,
    /// The first body, or 0 for the world.
    pub a: QdrId,
    /// The second body, or 0 for the world.
    pub b: QdrId,
    /// Its point on `a`, in the world.
    pub point_a: QdrVec2,
    /// Its point on `b`, in the world.
    pub point_b: QdrVec2,
    /// The mean force on `b`, in the last step that it was awake.
    pub force: QdrVec2,
    pub torque: f32,
    /// How far `b` has turned from `a`, from -pi to pi. It is 0 in a broken joint.
    pub angle: f32,
    /// How far a slider or a wheel has slid, or else how far apart the points are. It is 0 in a
    /// broken joint.
    pub distance: f32,
    pub reserved: [u32; 5],
}

impl QdrJointState {
    fn new(id: JointId, joint: Joint, force: Vec2, torque: f32) -> Self {
        let [a, b] = joint.bodies().map(|id| id.map_or(0, Id::to_bits));
        let ([point_a, point_b], force) = (joint.points().map(Into::into), force.into());
        Self { id: id.to_bits(), a, b, point_a, point_b, force, torque, ..Self::default() }
    }

    fn of(world: &World, id: JointId) -> Option<Self> {
        Some(Self {
            angle: world.joint_angle(id)?,
            distance: world.joint_distance(id)?,
            ..Self::new(id, world.joint(id)?, world.joint_force(id)?, world.joint_torque(id)?)
        })
    }
}

/// Asks something of a joint that gives nothing only if the id is stale.
fn of_joint<T>(bits: QdrJointId, ask: impl FnOnce(JointId) -> Option<T>) -> Result<T> {
    JointId::from_bits(bits).and_then(ask).ok_or_else(|| {
        let message = format_args!("id {bits:#x} names no joint in this world; it may have broken");
        failure(QDR_ERROR_STALE_ID, message)
    })
}

/// The body of a function that edits one joint.
fn edit_joint(
    world: Option<&mut QdrWorld>,
    bits: QdrJointId,
    edit: impl FnOnce(&mut World, JointId) -> quadrille::Result<()>,
) -> QdrStatus {
    guard(|| {
        let world = &mut need(world, "world")?.world;
        let id = of_joint(bits, |id| world.joint_force(id).and(Some(id)))?;
        Ok(edit(world, id)?)
    })
}

/// Adds a joint, and gives its id. It goes when either of its colliders is removed.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_insert_joint(
    world: Option<&mut QdrWorld>,
    joint: Option<&QdrJoint>,
    out: Option<&mut MaybeUninit<QdrJointId>>,
) -> QdrStatus {
    give(out, || {
        let world = &mut need(world, "world")?.world;
        Ok(world.insert_joint(need(joint, "joint")?.read(world)?)?.to_bits())
    })
}

/// Removes a joint.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_remove_joint(
    world: Option<&mut QdrWorld>,
    id: QdrJointId,
) -> QdrStatus {
    edit_joint(world, id, |world, id| Ok(_ = world.remove_joint(id)))
}

/// Says whether a joint is still here.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_contains_joint(
    world: Option<&QdrWorld>,
    id: QdrJointId,
    out: Option<&mut MaybeUninit<bool>>,
) -> QdrStatus {
    give(out, || {
        let world = &need(world, "world")?.world;
        Ok(JointId::from_bits(id).and_then(|id| world.joint_force(id)).is_some())
    })
}

/// Gives a joint's bodies, place and load.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_joint(
    world: Option<&QdrWorld>,
    id: QdrJointId,
    out: Option<&mut MaybeUninit<QdrJointState>>,
) -> QdrStatus {
    give(out, || {
        let world = &need(world, "world")?.world;
        of_joint(id, |id| QdrJointState::of(world, id))
    })
}

/// Lists every joint's id, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_joint_ids(
    world: Option<&QdrWorld>,
    out: *mut QdrJointId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        list.fill_from(need(world, "world")?.world.joint_ids().map(JointId::to_bits))
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Lists the joints that broke in the latest step, under their load or because their cell had been
/// dug.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_broken_joints(
    world: Option<&QdrWorld>,
    out: *mut QdrJointState,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        let state = |it: BrokenJoint| QdrJointState::new(it.id, it.joint, it.force, it.torque);
        list.fill(need(world, "world")?.world.broken_joints(), state)
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Sets a joint's motor. With a force of 0 it runs free.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_joint_motor(
    world: Option<&mut QdrWorld>,
    id: QdrJointId,
    speed: f32,
    max_force: f32,
) -> QdrStatus {
    edit_joint(world, id, |world, id| world.set_joint_motor(id, speed, max_force))
}

/// Keeps a joint's angle, slide or distance within a range.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_joint_limits(
    world: Option<&mut QdrWorld>,
    id: QdrJointId,
    low: f32,
    high: f32,
) -> QdrStatus {
    edit_joint(world, id, |world, id| world.set_joint_limits(id, Some([low, high])))
}

/// Takes a joint's limits away.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_clear_joint_limits(
    world: Option<&mut QdrWorld>,
    id: QdrJointId,
) -> QdrStatus {
    edit_joint(world, id, |world, id| world.set_joint_limits(id, None))
}

/// Sets a joint's spring.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_joint_spring(
    world: Option<&mut QdrWorld>,
    id: QdrJointId,
    hertz: f32,
    damping_ratio: f32,
) -> QdrStatus {
    edit_joint(world, id, |world, id| world.set_joint_spring(id, hertz, damping_ratio))
}

/// Sets the length of a rod, a rope or a spring.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_joint_length(
    world: Option<&mut QdrWorld>,
    id: QdrJointId,
    distance: f32,
) -> QdrStatus {
    edit_joint(world, id, |world, id| world.set_joint_length(id, distance))
}

/// Sets the point of the world that a grab pulls towards.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_joint_target(
    world: Option<&mut QdrWorld>,
    id: QdrJointId,
    target: QdrVec2,
) -> QdrStatus {
    edit_joint(world, id, |world, id| world.set_joint_target(id, target))
}
