//! Asks a world about a place or a shape.

use std::mem::MaybeUninit;

use super::filter::{QdrFilter, ask};
use super::results::{QdrFoundTile, QdrNearest};
use crate::boundary::found::list_found;
use crate::boundary::geometry::{QdrAabb, QdrPose, QdrVec2, or_zero};
use crate::boundary::pointers::*;
use crate::boundary::status::*;
use crate::shape::constructors::QdrShape;
use crate::world::lifecycle::{QdrId, QdrWorld, live_id};

/// Lists the colliders that contain a point. Like every query, it sorts its list, and finds
/// nothing if given a NaN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_query_at_point(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    point: QdrVec2,
    out: *mut QdrId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    // SAFETY: the header's contract for pointers.
    unsafe {
        list_found(world, filter, out, capacity, count, |query, found| {
            query.at_point(point, found);
            Ok(())
        })
    }
}

/// Lists the colliders whose shapes overlap an area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_query_in_aabb(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    area: QdrAabb,
    out: *mut QdrId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    // SAFETY: the header's contract for pointers.
    unsafe {
        list_found(world, filter, out, capacity, count, |query, found| {
            query.in_aabb(area.into(), found);
            Ok(())
        })
    }
}

/// Lists the colliders that have any part within `radius` of `center`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_query_within(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    center: QdrVec2,
    radius: f32,
    out: *mut QdrId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    // SAFETY: the header's contract for pointers.
    unsafe {
        list_found(world, filter, out, capacity, count, |query, found| {
            query.within(center, radius, found);
            Ok(())
        })
    }
}

/// Lists the colliders that a shape would overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_query_overlapping(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    shape: Option<&QdrShape>,
    at: QdrPose,
    out: *mut QdrId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    // SAFETY: the header's contract for pointers.
    unsafe {
        list_found(world, filter, out, capacity, count, |query, found| {
            let shape = &need(shape, "shape")?.0;
            query.overlapping(shape, at.into(), found);
            Ok(())
        })
    }
}

/// Lists the other colliders that one overlaps, among those that its layers and mask meet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_query_touching(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    id: QdrId,
    out: *mut QdrId,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    // SAFETY: the header's contract for pointers.
    unsafe {
        list_found(world, filter, out, capacity, count, |query, found| {
            let id = live_id(&need(world, "world")?.world, id)?;
            query.touching(id, found);
            Ok(())
        })
    }
}

/// Lists the tiles that overlap an area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_query_cells_in_aabb(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    area: QdrAabb,
    out: *mut QdrFoundTile,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    // SAFETY: the header's contract for pointers.
    unsafe {
        list_found(world, filter, out, capacity, count, |query, found| {
            Ok(query.cells_in_aabb(area.into(), found)?)
        })
    }
}

/// Lists the tiles that a shape would overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_query_cells_overlapping(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    shape: Option<&QdrShape>,
    at: QdrPose,
    out: *mut QdrFoundTile,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    // SAFETY: the header's contract for pointers.
    unsafe {
        list_found(world, filter, out, capacity, count, |query, found| {
            let shape = &need(shape, "shape")?.0;
            Ok(query.cells_overlapping(shape, at.into(), found)?)
        })
    }
}

/// Lists the tiles that contain a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_query_cells_at_point(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    point: QdrVec2,
    out: *mut QdrFoundTile,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    // SAFETY: the header's contract for pointers.
    unsafe {
        list_found(world, filter, out, capacity, count, |query, found| {
            Ok(query.cells_at_point(point, found)?)
        })
    }
}

/// Lists the tiles that have any part within `radius` of `center`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_query_cells_within(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    center: QdrVec2,
    radius: f32,
    out: *mut QdrFoundTile,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    // SAFETY: the header's contract for pointers.
    unsafe {
        list_found(world, filter, out, capacity, count, |query, found| {
            Ok(query.cells_within(center, radius, found)?)
        })
    }
}

/// Lists the tiles that a collider overlaps, in the grids that its layers and mask meet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_query_cells_touching(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    id: QdrId,
    out: *mut QdrFoundTile,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    // SAFETY: the header's contract for pointers.
    unsafe {
        list_found(world, filter, out, capacity, count, |query, found| {
            Ok(query.cells_touching(live_id(&need(world, "world")?.world, id)?, found)?)
        })
    }
}

/// Finds the nearest collider within `max_distance`, which may be infinite.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_query_nearest(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    point: QdrVec2,
    max_distance: f32,
    out: Option<&mut MaybeUninit<QdrNearest>>,
) -> QdrStatus {
    give(out, || ask(world, filter, |query| or_zero(query.nearest(point, max_distance))))
}

/// Lists the `k` nearest colliders within `max_distance`, nearest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_query_k_nearest(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    point: QdrVec2,
    k: usize,
    max_distance: f32,
    out: *mut QdrNearest,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    // SAFETY: the header's contract for pointers.
    unsafe {
        list_found(world, filter, out, capacity, count, |query, found| {
            query.k_nearest(point, k, max_distance, found);
            Ok(())
        })
    }
}
