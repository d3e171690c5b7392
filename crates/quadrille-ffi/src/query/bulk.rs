//! Asks a world about many points or bullets in one call.

use std::mem::MaybeUninit;

use quadrille::{Bullet, Hit, Id, Nearest};

use super::filter::{QdrFilter, with_filter};
use super::results::{QdrHit, QdrNearest};
use crate::boundary::found::{list_found, with_buffer};
use crate::boundary::geometry::QdrVec2;
use crate::boundary::pointers::*;
use crate::boundary::status::*;
use crate::world::lifecycle::{QdrId, QdrWorld};

/// A collider that is within reach of one of many points.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrWithin {
    /// The point's place in the array.
    pub point: u64,
    pub id: QdrId,
}

/// One of the nearest colliders to one of many points.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrPointNearest {
    /// The point's place in the array.
    pub point: u64,
    pub nearest: QdrNearest,
}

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

impl From<(usize, Id)> for QdrWithin {
    fn from((point, id): (usize, Id)) -> Self {
        Self { point: point as u64, id: id.to_bits() }
    }
}

impl From<(usize, Nearest)> for QdrPointNearest {
    fn from((point, nearest): (usize, Nearest)) -> Self {
        Self { point: point as u64, nearest: nearest.into() }
    }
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
            let bullets = array(bullets.cast::<Bullet>(), length, "bullets")?;
            if filter.is_none_or(|filter| filter.predicate.is_none()) {
                return Ok(query.cast_bullets(bullets, found));
            }
            // Many at once may be shared among threads, and the predicate must stay on this one.
            with_buffer(|hit| {
                for (place, &bullet) in bullets.iter().enumerate() {
                    query.cast_bullets(&[bullet], hit);
                    found.extend(hit.iter().map(|&(_, hit)| (place, hit)));
                }
            });
            Ok(())
        })
    }
}

/// Lists the colliders within `radius` of each of `centers`, by center and then by id. It is
/// several times as fast as a call for each, and may call a predicate on several threads at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_query_within_each(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    centers: *const QdrVec2,
    length: usize,
    radius: f32,
    out: *mut QdrWithin,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    // SAFETY: the header's contract for pointers.
    unsafe {
        list_found(world, filter, out, capacity, count, |query, found| {
            Ok(query.within_each(array(centers, length, "centers")?, radius, found)?)
        })
    }
}

/// Lists the `k` nearest colliders to each of `points`, by point and then nearest first. It may
/// call a predicate on several threads at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_query_k_nearest_each(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    points: *const QdrVec2,
    length: usize,
    k: usize,
    max_distance: f32,
    out: *mut QdrPointNearest,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    // SAFETY: the header's contract for pointers.
    unsafe {
        list_found(world, filter, out, capacity, count, |query, found| {
            Ok(query.k_nearest_each(array(points, length, "points")?, k, max_distance, found)?)
        })
    }
}

/// `qdr_query_cast_bullets`, which also gives each body that is hit an impulse of this size, along
/// the bullet's path. It may call a predicate on several threads at once. It does nothing, and
/// reports a short buffer, unless there is room for every bullet to hit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_world_shoot(
    world: Option<&mut QdrWorld>,
    filter: Option<&QdrFilter>,
    bullets: *const QdrBullet,
    length: usize,
    impulse: f32,
    out: *mut QdrBulletHit,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |mut list: List<'_, _>| {
        let world = &mut need(world, "world")?.world;
        // SAFETY: the header's contract for pointers. Both bullets are `repr(C)`, with like fields.
        let bullets = unsafe { array(bullets.cast::<Bullet>(), length, "bullets") }?;
        list.check_room(length)?;
        list.fill_found(|hits| {
            Ok(with_filter(filter, |filter| world.shoot(filter, bullets, impulse, hits))??)
        })
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}
