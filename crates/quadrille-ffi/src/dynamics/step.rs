//! Steps bodies, and lists what happened.
//!
//! A step can't be repeated after a short buffer, so its lists are read by later calls.

use std::mem::MaybeUninit;

use quadrille::{Id, Impact};

use crate::boundary::geometry::{QdrCell, QdrPose, QdrVec2, or_zero};
use crate::boundary::pointers::*;
use crate::boundary::status::*;
use crate::world::lifecycle::{QdrId, QdrWorld};

/// Where a step has left a body.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrMovedBody {
    pub id: QdrId,
    pub tag: u64,
    pub pose: QdrPose,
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
    /// The impulse that `b` took along the normal, and `a` against it.
    pub impulse: f32,
    pub reserved: [u32; 4],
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
            impulse: impact.impulse,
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

/// Lists the bodies that the latest step moved or turned, in no set order: those to draw again. Any
/// that were removed since are left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_moved_bodies(
    world: Option<&QdrWorld>,
    out: *mut QdrMovedBody,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        let world = &need(world, "world")?.world;
        let describe = |&id: &Id| {
            Some(QdrMovedBody {
                id: id.to_bits(),
                tag: world.tag(id)?,
                pose: world.pose(id)?.into(),
            })
        };
        list.fill_from(world.moved_bodies().iter().filter_map(describe))
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Gives the acceleration of gravity.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_gravity(
    world: Option<&QdrWorld>,
    out: Option<&mut MaybeUninit<QdrVec2>>,
) -> QdrStatus {
    give(out, || Ok(need(world, "world")?.world.gravity().into()))
}

/// Sets the acceleration of gravity, which is zero at first. Bodies of finite mass feel it.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_gravity(
    world: Option<&mut QdrWorld>,
    gravity: QdrVec2,
) -> QdrStatus {
    guard(|| Ok(need(world, "world")?.world.set_gravity(gravity)?))
}

/// Says whether rigid bodies that have come to rest may sleep, as they may at first.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_sleeping(
    world: Option<&mut QdrWorld>,
    is_allowed: bool,
) -> QdrStatus {
    guard(|| Ok(need(world, "world")?.world.set_sleeping(is_allowed)))
}

/// Sets the most impacts that one bouncing body may have in a step, which is 16 at first.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_world_set_impact_limit(
    world: Option<&mut QdrWorld>,
    limit: u32,
) -> QdrStatus {
    guard(|| Ok(need(world, "world")?.world.set_impact_limit(limit)))
}
