//! Makes and copies a world, and moves and removes its colliders.

use std::collections::BTreeMap;
use std::mem::MaybeUninit;

use quadrille::{Event, Hit, Id, Impact, World};

use crate::boundary::found::with_buffer;
use crate::boundary::geometry::{QdrAabb, QdrPose, QdrRotation, QdrVec2, or_zero};
use crate::boundary::pointers::*;
use crate::boundary::status::*;

/// Names one collider of one world, and of that world's copies. It is never 0, and never given
/// out twice.
pub type QdrId = u64;

/// A set of colliders. It needs no bounds and no update call: every question sees every edit.
#[derive(Default)]
pub struct QdrWorld {
    pub(crate) world: World,
    /// Events that a short buffer left undelivered.
    pub(crate) events: Vec<Event>,
    /// Those of the latest move.
    pub(crate) hits: Vec<Hit>,
    /// Those of the latest step.
    pub(crate) impacts: Vec<Impact>,
    /// Those of the latest split.
    pub(crate) islands: Vec<Id>,
    /// Changed chunks that a short buffer left undelivered, by grid.
    pub(crate) changed_chunks: BTreeMap<Id, Vec<[i32; 2]>>,
    // Buffers, which a copy leaves out.
    pub(crate) new_events: Vec<Event>,
}

fn stale(bits: QdrId) -> Failure {
    let message =
        format_args!("id {bits:#x} names no collider in this world; it may have been removed");
    failure(QDR_ERROR_STALE_ID, message)
}

/// Refuses an id that is not in the world, for calls that would otherwise answer with nothing.
pub(crate) fn live_id(world: &World, bits: QdrId) -> Result<Id> {
    Id::from_bits(bits).filter(|&id| world.contains(id)).ok_or_else(|| stale(bits))
}

/// Lends ids to a call that checks them itself, so only bits that are no id at all stop here.
pub(crate) fn with_ids(all: &[QdrId], call: impl FnOnce(&[Id]) -> Result) -> Result {
    with_buffer(|ids| {
        for &bits in all {
            ids.push(Id::from_bits(bits).ok_or_else(|| stale(bits))?);
        }
        call(ids)
    })
}

/// The body of a function that edits one collider.
pub(crate) fn edit(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    edit: impl FnOnce(&mut World, Id) -> Result,
) -> QdrStatus {
    guard(|| {
        let world = &mut need(world, "world")?.world;
        edit(world, live_id(world, id)?)
    })
}

/// Reads something of one collider.
pub(crate) fn read<T>(
    world: Option<&QdrWorld>,
    id: QdrId,
    read: impl FnOnce(&World, Id) -> T,
) -> Result<T> {
    let world = &need(world, "world")?.world;
    Ok(read(world, live_id(world, id)?))
}

/// Makes an empty world.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_new(out: Option<&mut MaybeUninit<Option<Box<QdrWorld>>>>) -> QdrStatus {
    create(out, || Ok(QdrWorld::default()))
}

/// Frees a world and its colliders.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_free(world: Option<Box<QdrWorld>>) {
    drop(world);
}

/// Makes `target` a snapshot of `source`, to save or restore for rollback. The same calls on it
/// then give the same ids, events and bits. It allocates nothing once warm.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_copy(
    target: *mut QdrWorld,
    source: *const QdrWorld,
) -> QdrStatus {
    let copy_world = |target: &mut QdrWorld, source: &QdrWorld| {
        target.world.clone_from(&source.world);
        target.events.clone_from(&source.events);
        target.hits.clone_from(&source.hits);
        target.impacts.clone_from(&source.impacts);
        target.islands.clone_from(&source.islands);
        target.changed_chunks.clone_from(&source.changed_chunks);
    };
    // SAFETY: the header's contract for pointers.
    unsafe { copy(target, source, copy_world) }
}

/// Sets the most pairs or contacts that one call may find.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_pair_limit(
    world: Option<&mut QdrWorld>,
    limit: usize,
) -> QdrStatus {
    guard(|| Ok(need(world, "world")?.world.set_pair_limit(limit)))
}

/// Does now the indexing that the next query would. It changes only speed, and is worth calling
/// after many moves if queries follow on several threads.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_prepare(world: Option<&mut QdrWorld>) -> QdrStatus {
    guard(|| Ok(need(world, "world")?.world.prepare()))
}

/// Lists every collider's id, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_ids(
    world: Option<&QdrWorld>,
    out: *mut QdrId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body =
        |list: List<'_, _>| list.fill_from(need(world, "world")?.world.ids().map(Id::to_bits));
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Gives the number of colliders.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_count(
    world: Option<&QdrWorld>,
    out: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    give(out, || Ok(need(world, "world")?.world.len()))
}

/// Says whether the id's collider is still here.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_contains(
    world: Option<&QdrWorld>,
    id: QdrId,
    out: Option<&mut MaybeUninit<bool>>,
) -> QdrStatus {
    give(out, || {
        let world = &need(world, "world")?.world;
        Ok(Id::from_bits(id).is_some_and(|id| world.contains(id)))
    })
}

/// Removes a collider. What it was touching gets an ended event.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_remove(world: Option<&mut QdrWorld>, id: QdrId) -> QdrStatus {
    edit(world, id, |world, id| Ok(drop(world.remove(id))))
}

/// Removes every collider, and keeps the memory.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_clear(world: Option<&mut QdrWorld>) -> QdrStatus {
    guard(|| Ok(need(world, "world")?.world.clear()))
}

/// Gives a collider's position and rotation.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_pose(
    world: Option<&QdrWorld>,
    id: QdrId,
    out: Option<&mut MaybeUninit<QdrPose>>,
) -> QdrStatus {
    give(out, || read(world, id, World::pose).map(or_zero))
}

/// Gives an upright box around a collider.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_aabb(
    world: Option<&QdrWorld>,
    id: QdrId,
    out: Option<&mut MaybeUninit<QdrAabb>>,
) -> QdrStatus {
    give(out, || read(world, id, World::aabb).map(or_zero))
}

/// Puts a collider somewhere else, without regard to what is in the way.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_position(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    position: QdrVec2,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_position(id, position)?))
}

/// Turns a collider about its position, without regard to what is in the way.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_rotation(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    rotation: QdrRotation,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_rotation(id, rotation.into())?))
}

/// Sets position and rotation together.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_pose(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    pose: QdrPose,
) -> QdrStatus {
    edit(world, id, |world, id| Ok(world.set_pose(id, pose.into())?))
}

/// Puts each `ids[i]` at `positions[i]`, in one call. If any one is
/// refused, nothing moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_set_positions(
    world: Option<&mut QdrWorld>,
    ids: *const QdrId,
    positions: *const QdrVec2,
    length: usize,
) -> QdrStatus {
    guard(|| {
        let world = &mut need(world, "world")?.world;
        // SAFETY: the header's contract for pointers.
        let (ids, positions) =
            unsafe { (array(ids, length, "ids")?, array(positions, length, "positions")?) };
        with_ids(ids, |ids| Ok(world.set_positions(ids, positions)?))
    })
}

/// Lists the position of each of `ids`, as after a step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_positions(
    world: Option<&QdrWorld>,
    ids: *const QdrId,
    length: usize,
    out: *mut QdrVec2,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        // SAFETY: the header's contract for pointers.
        let (world, ids) = (&need(world, "world")?.world, unsafe { array(ids, length, "ids") }?);
        ids.iter().try_for_each(|&bits| live_id(world, bits).map(drop))?;
        list.fill(ids, |bits| or_zero(Id::from_bits(bits).and_then(|id| world.position(id))))
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Lists the pose of each of `ids`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_poses(
    world: Option<&QdrWorld>,
    ids: *const QdrId,
    length: usize,
    out: *mut QdrPose,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        // SAFETY: the header's contract for pointers.
        let (world, ids) = (&need(world, "world")?.world, unsafe { array(ids, length, "ids") }?);
        ids.iter().try_for_each(|&bits| live_id(world, bits).map(drop))?;
        list.fill(ids, |bits| or_zero(Id::from_bits(bits).and_then(|id| world.pose(id))))
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}
