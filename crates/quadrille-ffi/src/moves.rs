//! Moves characters and steps bodies.
//!
//! Neither can be repeated after a short buffer, so their lists are read by a second call.

use std::mem::MaybeUninit;

use quadrille::{Impact, Moved, Pose};

use crate::geometry::{QdrCell, QdrPose, QdrVec2, or_zero};
use crate::mover::{QDR_MOVE_PREVIEW, QdrMove, QdrMover};
use crate::pointers::*;
use crate::results::QdrHit;
use crate::status::*;
use crate::world::{QdrId, QdrWorld, live_id};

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

/// A body meeting something during a step.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrImpact {
    pub a: QdrId,
    pub b: QdrId,
    pub tag_a: u64,
    pub tag_b: u64,
    /// How much of the step came first, from 0 to 1.
    pub fraction: f32,
    /// How fast they were closing.
    pub speed: f32,
    pub point: QdrVec2,
    /// A unit vector from `a` to `b`.
    pub normal: QdrVec2,
    pub cell_a: QdrCell,
    pub cell_b: QdrCell,
    pub has_cell_a: bool,
    pub has_cell_b: bool,
    pub reserved: [u32; 5],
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

impl From<Impact> for QdrImpact {
    fn from(impact: Impact) -> Self {
        Self {
            a: impact.a.to_bits(),
            b: impact.b.to_bits(),
            tag_a: impact.tag_a,
            tag_b: impact.tag_b,
            fraction: impact.fraction,
            speed: impact.speed,
            point: impact.point.into(),
            normal: impact.normal.into(),
            cell_a: or_zero(impact.cell_a),
            cell_b: or_zero(impact.cell_b),
            has_cell_a: impact.cell_a.is_some(),
            has_cell_b: impact.cell_b.is_some(),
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

/// Moves every body on by `dt` seconds. Nothing tunnels, however fast.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_step(world: Option<&mut QdrWorld>, dt: f32) -> QdrStatus {
    guard(|| {
        let QdrWorld { world, impacts, .. } = need(world, "world")?;
        Ok(world.step(dt, impacts)?)
    })
}

/// Lists the impacts of the latest step, in order of time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_last_impacts(
    world: Option<&QdrWorld>,
    out: *mut QdrImpact,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| list.fill(&need(world, "world")?.impacts, Into::into);
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}
