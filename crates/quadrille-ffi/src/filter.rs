//! Says which colliders a query may find.

use std::ffi::c_void;
use std::sync::atomic::{AtomicPtr, Ordering};

use quadrille::{Filter, Id, Query};

use crate::pointers::need;
use crate::status::*;
use crate::world::{QdrId, QdrWorld};

/// The bits of `QdrFilter.flags`.
pub type QdrFilterFlags = u32;
/// Leaves out sensors.
pub const QDR_FILTER_SOLID: QdrFilterFlags = 1;
/// Leaves out one-way colliders and one-way tiles.
pub const QDR_FILTER_IGNORE_ONE_WAY: QdrFilterFlags = 2;

/// Says whether a query may find a collider. It runs on the calling thread, and must return
/// without changing the world.
pub type QdrPredicate =
    Option<unsafe extern "C" fn(context: *mut c_void, id: QdrId, tag: u64) -> bool>;

/// Which colliders a query may find. All zeros, or a null pointer, is every one.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrFilter {
    /// Leaves out colliders that are on no layers but these. To find only those in a mask, use its
    /// complement.
    pub skipped_layers: u64,
    /// Leaves out one collider, such as the one that is asking, unless it is 0.
    pub exclude: QdrId,
    pub predicate: QdrPredicate,
    /// Passed to the predicate.
    pub context: *mut c_void,
    pub flags: QdrFilterFlags,
    pub reserved: [u32; 7],
}

/// Runs a query with the caller's filter.
pub(crate) fn ask<T>(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    ask: impl FnOnce(Query<'_>) -> T,
) -> Result<T> {
    let world = &need(world, "world")?.world;
    let QdrFilter { skipped_layers, exclude, predicate, context, flags, reserved } =
        filter.copied().unwrap_or_default();
    check_unused("filter", flags, QDR_FILTER_SOLID | QDR_FILTER_IGNORE_ONE_WAY, &reserved)?;
    let mut filter = if flags & QDR_FILTER_SOLID == 0 { Filter::ALL } else { Filter::SOLID };
    if flags & QDR_FILTER_IGNORE_ONE_WAY != 0 {
        filter = filter.ignore_one_way();
    }
    filter = filter.mask(!skipped_layers);
    if let Some(id) = Id::from_bits(exclude) {
        filter = filter.exclude(id);
    }
    let Some(predicate) = predicate else { return Ok(ask(world.query(filter))) };
    // A filter must be `Sync`, though a query never leaves its thread.
    let context = AtomicPtr::new(context);
    // SAFETY: the caller gave this function and its context together.
    let accepts =
        |id: Id, tag| unsafe { predicate(context.load(Ordering::Relaxed), id.to_bits(), tag) };
    Ok(ask(world.query(filter.predicate(&accepts))))
}
