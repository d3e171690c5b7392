//! Asks a world about a place, a path or a shape.

use std::mem::MaybeUninit;

use quadrille::{Bullet, Hit};

use crate::filter::{QdrFilter, ask};
use crate::found::list_found;
use crate::geometry::{QdrAabb, QdrPose, QdrVec2, or_zero};
use crate::pointers::*;
use crate::results::{QdrFoundTile, QdrHit, QdrNearest};
use crate::shape::QdrShape;
use crate::status::*;
use crate::world::{QdrId, QdrWorld, live_id};

/// A point or a circle on its way, which is not in the world.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrBullet {
    pub position: QdrVec2,
    pub delta: QdrVec2,
    /// With 0, it is a ray.
    pub radius: f32,
}

/// The first hit of one bullet.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrBulletHit {
    /// The bullet's place in the array.
    pub bullet: u64,
    pub hit: QdrHit,
}

impl From<(usize, Hit)> for QdrBulletHit {
    fn from((bullet, hit): (usize, Hit)) -> Self {
        Self { bullet: bullet as u64, hit: hit.into() }
    }
}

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

/// Lists the first hit of each bullet that has one, in the order of the bullets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_query_cast_bullets(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    bullets: *const QdrBullet,
    length: usize,
    out: *mut QdrBulletHit,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    const { assert!(size_of::<QdrBullet>() == size_of::<Bullet>()) };
    // SAFETY: the header's contract for pointers. Both bullets are `repr(C)`, with like fields.
    unsafe {
        list_found(world, filter, out, capacity, count, |query, found| {
            query.cast_bullets(array(bullets.cast::<Bullet>(), length, "bullets")?, found);
            Ok(())
        })
    }
}
