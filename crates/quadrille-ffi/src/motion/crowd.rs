//! Moves a crowd.

use std::mem::MaybeUninit;

use quadrille::CrowdOptions;

use crate::boundary::geometry::QdrVec2;
use crate::boundary::pointers::*;
use crate::boundary::status::*;
use crate::world::lifecycle::{QdrId, QdrWorld, with_ids};

/// How a crowd is moved. Leave zero whatever you don't need.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrCrowdOptions {
    /// How many times the agents are pushed apart, up to 256. With 0, the library chooses. If it
    /// is negative, they pass through each other.
    pub rounds: i32,
    pub reserved: [u32; 7],
}

impl QdrCrowdOptions {
    fn read(&self) -> Result<CrowdOptions> {
        check_unused("options", 0, 0, &self.reserved)?;
        let options = CrowdOptions::new();
        Ok(if self.rounds == 0 {
            options
        } else {
            options.rounds(self.rounds.max(0).unsigned_abs())
        })
    }
}

/// Moves each `ids[i]` by `deltas[i]`, pushes them apart, and lists where each ends. They yield to
/// each other, the heavier less, and never enter anything else. If one is refused, nothing moves.
/// After a short buffer, nothing has moved either.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_move_crowd(
    world: Option<&mut QdrWorld>,
    ids: *const QdrId,
    deltas: *const QdrVec2,
    length: usize,
    out: *mut QdrVec2,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let options = QdrCrowdOptions::default();
    // SAFETY: the header's contract for pointers.
    unsafe { qdr_world_move_crowd_with(world, ids, deltas, length, options, out, capacity, count) }
}

/// `qdr_world_move_crowd`, with more or less time spent on keeping agents apart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_move_crowd_with(
    world: Option<&mut QdrWorld>,
    ids: *const QdrId,
    deltas: *const QdrVec2,
    length: usize,
    options: QdrCrowdOptions,
    out: *mut QdrVec2,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |mut list: List<'_, _>| {
        let (world, options) = (&mut need(world, "world")?.world, options.read()?);
        // SAFETY: the header's contract for pointers.
        let (ids, deltas) =
            unsafe { (array(ids, length, "ids")?, array(deltas, length, "deltas")?) };
        list.check_room(length)?;
        list.fill_found(|positions| {
            with_ids(ids, |ids| Ok(world.move_crowd_with(ids, deltas, &options, positions)?))
        })
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}
