//! `BoxIndex`, for callers who keep their own arrays of boxes.

use std::mem::MaybeUninit;

use quadrille::{Aabb, BoxHit, BoxIndex, Neighbor, Neighbors};

use crate::boundary::geometry::{QdrAabb, QdrVec2, or_zero};
use crate::boundary::pointers::*;
use crate::boundary::status::*;

/// The item in a place of `qdr_box_index_k_nearest_each`'s table that has no neighbour.
pub const QDR_NO_ITEM: u32 = 0xFFFF_FFFF;

/// Finds overlaps, neighbours and ray hits among an array of boxes. Item i is box i.
#[derive(Default)]
pub struct QdrBoxIndex {
    pub(crate) index: BoxIndex,
    pairs: Vec<(u32, u32)>,
    neighbors: Neighbors,
}

/// Two items whose boxes overlap.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrItemPair {
    pub a: u32,
    pub b: u32,
}

/// One of the nearest boxes.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrNeighbor {
    pub item: u32,
    pub distance: f32,
}

/// Where a ray meets a box.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrBoxHit {
    pub item: u32,
    /// How much of the ray came first, from 0 to 1.
    pub fraction: f32,
    pub point: QdrVec2,
    /// A unit vector out of the box.
    pub normal: QdrVec2,
    /// False if nothing was hit, and the rest is then zero.
    pub found: bool,
    pub started_inside: bool,
    pub reserved: [u32; 3],
}

impl From<Neighbor> for QdrNeighbor {
    fn from(neighbor: Neighbor) -> Self {
        Self { item: neighbor.item, distance: neighbor.distance }
    }
}

impl From<BoxHit> for QdrBoxHit {
    fn from(hit: BoxHit) -> Self {
        Self {
            item: hit.item,
            fraction: hit.fraction,
            point: hit.point.into(),
            normal: hit.normal.into(),
            found: true,
            started_inside: hit.started_inside,
            ..Self::default()
        }
    }
}

/// Makes an empty index. It needs no bounds and no cell size.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_box_index_new(
    out: Option<&mut MaybeUninit<Option<Box<QdrBoxIndex>>>>,
) -> QdrStatus {
    create(out, || Ok(QdrBoxIndex::default()))
}

/// Frees an index.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_box_index_free(index: Option<Box<QdrBoxIndex>>) {
    drop(index);
}

/// Sets the most pairs or neighbours that one call may find.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_box_index_set_pair_limit(
    index: Option<&mut QdrBoxIndex>,
    limit: usize,
) -> QdrStatus {
    guard(|| Ok(need(index, "index")?.index.set_pair_limit(limit)))
}

/// Replaces the boxes. Call it each frame with all of them, in any order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_box_index_rebuild(
    index: Option<&mut QdrBoxIndex>,
    boxes: *const QdrAabb,
    length: usize,
) -> QdrStatus {
    const { assert!(size_of::<QdrAabb>() == size_of::<Aabb>()) };
    guard(|| {
        // SAFETY: the header's contract for pointers. Both types are `repr(C)`, with like fields.
        let boxes = unsafe { array(boxes.cast::<Aabb>(), length, "boxes") }?;
        Ok(need(index, "index")?.index.rebuild(boxes)?)
    })
}

/// Lists each overlapping pair once, lower item first. The order of the pairs may differ between
/// machines, so sort them for lockstep.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_box_index_pairs(
    index: Option<&mut QdrBoxIndex>,
    out: *mut QdrItemPair,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        let QdrBoxIndex { index, pairs, .. } = need(index, "index")?;
        index.pairs(pairs)?;
        list.fill(pairs, |(a, b)| QdrItemPair { a, b })
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Lists each overlap between two different indexes, with `a` from `index` and `b` from `other`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_box_index_pairs_with(
    index: *mut QdrBoxIndex,
    other: *const QdrBoxIndex,
    out: *mut QdrItemPair,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        if !index.is_null() && index.cast_const() == other {
            return Err(failure(QDR_ERROR_BAD_ARGUMENT, "other is index; use qdr_box_index_pairs"));
        }
        // SAFETY: the header's contract for pointers, and they don't alias.
        let (index, other) = unsafe { (index.as_mut(), other.as_ref()) };
        let QdrBoxIndex { index, pairs, .. } = need(index, "index")?;
        index.pairs_with(&need(other, "other")?.index, pairs)?;
        list.fill(pairs, |(a, b)| QdrItemPair { a, b })
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Lists the items that overlap an area, in an order that may differ between machines.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_box_index_in_aabb(
    index: Option<&QdrBoxIndex>,
    area: QdrAabb,
    out: *mut u32,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        list.fill_found(|found| Ok(need(index, "index")?.index.in_aabb(area.into(), found)))
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Lists the `k` boxes nearest to a point, nearest first. `max_distance` may be infinite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_box_index_k_nearest(
    index: Option<&QdrBoxIndex>,
    point: QdrVec2,
    k: usize,
    max_distance: f32,
    out: *mut QdrNeighbor,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        list.fill_found(|found| {
            Ok(need(index, "index")?.index.k_nearest(point, k, max_distance, found))
        })
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Lists every box's `k` nearest others, as a table in which item i's start at `i * k`, nearest
/// first. Places left over have `QDR_NO_ITEM` and an infinite distance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_box_index_k_nearest_each(
    index: Option<&mut QdrBoxIndex>,
    k: usize,
    max_distance: f32,
    out: *mut QdrNeighbor,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    const NONE: QdrNeighbor = QdrNeighbor { item: QDR_NO_ITEM, distance: f32::INFINITY };
    let body = |list: List<'_, _>| {
        let QdrBoxIndex { index, neighbors, .. } = need(index, "index")?;
        let Some(places) = index.len().checked_mul(k) else {
            return Err(failure(QDR_ERROR_TOO_MANY, format_args!("no table has room for k = {k}")));
        };
        index.k_nearest_each(k, max_distance, neighbors)?;
        list.fill_with(places, |place| {
            neighbors.of((place / k) as u32).get(place % k).map_or(NONE, |&near| near.into())
        })
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Finds the first box on the way from `from` to `from + delta`.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_box_index_cast_ray(
    index: Option<&QdrBoxIndex>,
    from: QdrVec2,
    delta: QdrVec2,
    out: Option<&mut MaybeUninit<QdrBoxHit>>,
) -> QdrStatus {
    give(out, || Ok(or_zero(need(index, "index")?.index.cast_ray(from, delta))))
}

/// Lists every box that a ray hits, first to last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qdr_box_index_cast_ray_all(
    index: Option<&QdrBoxIndex>,
    from: QdrVec2,
    delta: QdrVec2,
    out: *mut QdrBoxHit,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    let body = |list: List<'_, _>| {
        list.fill_found(|found| Ok(need(index, "index")?.index.cast_ray_all(from, delta, found)))
    };
    // SAFETY: the header's contract for pointers.
    unsafe { list(out, capacity, count, body) }
}

/// Says whether a ray hits any box.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_box_index_cast_ray_any(
    index: Option<&QdrBoxIndex>,
    from: QdrVec2,
    delta: QdrVec2,
    out: Option<&mut MaybeUninit<bool>>,
) -> QdrStatus {
    give(out, || Ok(need(index, "index")?.index.cast_ray_any(from, delta)))
}

/// Gives the number of boxes.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_box_index_count(
    index: Option<&QdrBoxIndex>,
    out: Option<&mut MaybeUninit<usize>>,
) -> QdrStatus {
    give(out, || Ok(need(index, "index")?.index.len()))
}
