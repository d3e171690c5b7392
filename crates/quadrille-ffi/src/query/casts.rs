//! Asks a world what is in the way of a ray or a shape.

use std::mem::MaybeUninit;

use super::filter::{QdrFilter, ask};
use super::results::QdrHit;
use crate::boundary::found::list_found;
use crate::boundary::geometry::{QdrPose, QdrVec2, or_zero};
use crate::boundary::pointers::*;
use crate::boundary::status::*;
use crate::shape::constructors::QdrShape;
use crate::world::lifecycle::{QdrId, QdrWorld, live_id};

/// Finds the first hit of a ray from `from` to `from + delta`.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_query_cast_ray(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    from: QdrVec2,
    delta: QdrVec2,
    out: Option<&mut MaybeUninit<QdrHit>>,
) -> QdrStatus {
    give(out, || ask(world, filter, |query| or_zero(query.cast_ray(from, delta))))
}

/// Lists every hit of a ray, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_query_cast_ray_all(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    from: QdrVec2,
    delta: QdrVec2,
    out: *mut QdrHit,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    // SAFETY: the header's contract for pointers.
    unsafe {
        list_found(world, filter, out, capacity, count, |query, found| {
            query.cast_ray_all(from, delta, found);
            Ok(())
        })
    }
}

/// Says whether a ray hits anything, as for a line of sight.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_query_cast_ray_any(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    from: QdrVec2,
    delta: QdrVec2,
    out: Option<&mut MaybeUninit<bool>>,
) -> QdrStatus {
    give(out, || ask(world, filter, |query| query.cast_ray_any(from, delta)))
}

/// Finds the first hit of a shape that moves from `at` by `delta`, without turning.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_query_cast_shape(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    shape: Option<&QdrShape>,
    at: QdrPose,
    delta: QdrVec2,
    out: Option<&mut MaybeUninit<QdrHit>>,
) -> QdrStatus {
    give(out, || {
        let shape = &need(shape, "shape")?.0;
        ask(world, filter, |query| or_zero(query.cast_shape(shape, at.into(), delta)))
    })
}

/// Lists the first hit on each collider in a moving shape's way, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_query_cast_shape_all(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    shape: Option<&QdrShape>,
    at: QdrPose,
    delta: QdrVec2,
    out: *mut QdrHit,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    // SAFETY: the header's contract for pointers.
    unsafe {
        list_found(world, filter, out, capacity, count, |query, found| {
            let shape = &need(shape, "shape")?.0;
            query.cast_shape_all(shape, at.into(), delta, found);
            Ok(())
        })
    }
}

/// Finds the first hit that a collider would have if it moved by `delta`.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_query_cast_collider(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    id: QdrId,
    delta: QdrVec2,
    out: Option<&mut MaybeUninit<QdrHit>>,
) -> QdrStatus {
    give(out, || {
        let id = live_id(&need(world, "world")?.world, id)?;
        ask(world, filter, |query| or_zero(query.cast_collider(id, delta)))
    })
}
