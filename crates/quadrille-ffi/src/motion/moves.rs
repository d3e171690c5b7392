//! Moves characters.
//!
//! A move can't be repeated after a short buffer, so its hits are read by a second call.

use std::mem::MaybeUninit;

use quadrille::{Hit, Moved, Pose};

use super::mover::{QDR_MOVE_PREVIEW, QdrMove, QdrMover};
use crate::boundary::found::with_buffer;
use crate::boundary::geometry::{QdrPose, QdrVec2, or_zero};
use crate::boundary::pointers::*;
use crate::boundary::status::*;
use crate::query::results::QdrHit;
use crate::shape::constructors::QdrShape;
use crate::world::lifecycle::{QdrId, QdrWorld, live_id};

/// How a move ended.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrMoved {
    /// What it stands on, if it is grounded.
    pub ground: QdrHit,
    /// Where the collider is now.
    pub pose: QdrPose,
    /// The delta as the hits left it. Divide it by the length of the tick for the next velocity.
    pub deflected: QdrVec2,
    /// How far it was carried by what it rides.
    pub carried: QdrVec2,
    /// The normal of the last wall that it ran into.
    pub wall: QdrVec2,
    /// The normal of the last ceiling that it ran into.
    pub ceiling: QdrVec2,
    /// How much of the turn was made, in radians.
    pub turned: f32,
    pub grounded: bool,
    pub has_wall: bool,
    pub has_ceiling: bool,
    /// Whether it is caught between things, with no way out.
    pub squeezed: bool,
    pub reserved: [u32; 14],
}

impl From<Moved> for QdrMoved {
    fn from(moved: Moved) -> Self {
        Self {
            ground: or_zero(moved.ground),
            pose: Pose::new(moved.position, moved.rotation).into(),
            deflected: moved.deflected.into(),
            carried: moved.carried.into(),
            wall: or_zero(moved.wall),
            ceiling: or_zero(moved.ceiling),
            turned: moved.turned,
            grounded: moved.grounded,
            has_wall: moved.wall.is_some(),
            has_ceiling: moved.ceiling.is_some(),
            squeezed: moved.squeezed,
            ..Self::default()
        }
    }
}

/// Moves a collider by `delta`, sliding along what is in the way. First it is carried by what it
/// stood on, and pushed out of anything that it is inside.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_move_by(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    delta: QdrVec2,
    mover: Option<&QdrMover>,
    out: Option<&mut MaybeUninit<QdrMoved>>,
) -> QdrStatus {
    qdr_world_move_with(world, id, Some(&QdrMove { delta, ..QdrMove::default() }), mover, out)
}

/// `qdr_world_move_by`, for a move that also turns, drops through ledges, rides a named deck or
/// is only a preview.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_move_with(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    request: Option<&QdrMove>,
    mover: Option<&QdrMover>,
    out: Option<&mut MaybeUninit<QdrMoved>>,
) -> QdrStatus {
    give(out, || {
        let (QdrWorld { world, hits, .. }, request) =
            (need(world, "world")?, need(request, "request")?);
        let is_preview = request.flags & QDR_MOVE_PREVIEW != 0;
        let (id, request, mover) =
            (live_id(world, id)?, request.read(world)?, need(mover, "mover")?.read()?);
        if is_preview {
            return Ok(world.preview_move(id, request, &mover, hits)?.into());
        }
        Ok(world.move_with(id, request, &mover, hits)?.into())
    })
}

/// Lists what the latest move ran into or crossed, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_last_hits(
    world: Option<&QdrWorld>,
    out: *mut QdrHit,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| list.fill(&need(world, "world")?.hits, Into::into);
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

fn preview(
    world: Option<&QdrWorld>,
    id: QdrId,
    request: Option<&QdrMove>,
    mover: Option<&QdrMover>,
    hits: &mut Vec<Hit>,
) -> Result<Moved> {
    let world = &need(world, "world")?.world;
    let (request, mover) = (need(request, "request")?.read(world)?, need(mover, "mover")?.read()?);
    Ok(world.preview_move(live_id(world, id)?, request, &mover, hits)?)
}

/// Works out a move, and changes nothing. Many may run at once.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_preview_move(
    world: Option<&QdrWorld>,
    id: QdrId,
    request: Option<&QdrMove>,
    mover: Option<&QdrMover>,
    out: Option<&mut MaybeUninit<QdrMoved>>,
) -> QdrStatus {
    give(out, || Ok(with_buffer(|hits| preview(world, id, request, mover, hits))?.into()))
}

/// Lists what a move would run into or cross, in order, and changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_preview_hits(
    world: Option<&QdrWorld>,
    id: QdrId,
    request: Option<&QdrMove>,
    mover: Option<&QdrMover>,
    out: *mut QdrHit,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        list.fill_found(|hits| preview(world, id, request, mover, hits).map(drop))
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Gives a mover another shape if there is room for it, as to crouch or stand up, and says whether
/// there was. Its feet stay where they are.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_change_shape(
    world: Option<&mut QdrWorld>,
    id: QdrId,
    shape: Option<&QdrShape>,
    mover: Option<&QdrMover>,
    out: Option<&mut MaybeUninit<bool>>,
) -> QdrStatus {
    give(out, || {
        let (world, mover) = (&mut need(world, "world")?.world, need(mover, "mover")?.read()?);
        Ok(world.change_shape(live_id(world, id)?, need(shape, "shape")?.0.clone(), &mover)?)
    })
}

/// Says whether `qdr_world_change_shape` would, without doing it.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_has_room(
    world: Option<&QdrWorld>,
    id: QdrId,
    shape: Option<&QdrShape>,
    mover: Option<&QdrMover>,
    out: Option<&mut MaybeUninit<bool>>,
) -> QdrStatus {
    give(out, || {
        let (world, mover) = (&need(world, "world")?.world, need(mover, "mover")?.read()?);
        Ok(world.has_room(live_id(world, id)?, &need(shape, "shape")?.0, &mover)?)
    })
}
