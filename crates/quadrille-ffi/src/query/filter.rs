//! Says which colliders a query may find.

use std::ffi::c_void;
use std::sync::atomic::{AtomicPtr, Ordering};

use quadrille::{Filter, Id, Query};

use crate::boundary::found::with_buffer;
use crate::boundary::pointers::{array, check_array, need};
use crate::boundary::status::*;
use crate::world::lifecycle::{QdrId, QdrWorld};

/// The bits of `QdrFilter.flags`.
pub type QdrFilterFlags = u32;
/// Leaves out sensors.
pub const QDR_FILTER_SOLID: QdrFilterFlags = 1;
/// Leaves out one-way colliders and one-way tiles.
pub const QDR_FILTER_IGNORE_ONE_WAY: QdrFilterFlags = 2;

/// Says whether a query may find a collider. It must return without changing the world. It runs on
/// the calling thread, unless the query says otherwise.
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
    /// Where `qdr_filter_exclude_all` and `qdr_filter_ignore_materials` keep their arrays. Leave it
    /// to them.
    pub lists: [u32; 6],
    pub reserved: [u32; 1],
}

/// An array's address and length, in words whose layout is the same on every machine.
fn pack<T>(items: *const T, length: usize, name: &str) -> Result<[u32; 3]> {
    if length > 0 {
        check_array(items, length, name)?;
    }
    let length = u32::try_from(length).map_err(|_| {
        failure(QDR_ERROR_TOO_MANY, format_args!("{name} can't have {length} items"))
    })?;
    let address = items.expose_provenance() as u64;
    Ok([address as u32, (address >> 32) as u32, length])
}

/// # Safety
///
/// The words are zero, or come from [`pack`], and the array is still there.
unsafe fn unpack<'a, T>(words: &[u32]) -> Result<&'a [T]> {
    let address = u64::from(words[0]) | u64::from(words[1]) << 32;
    let items = std::ptr::with_exposed_provenance(address as usize);
    // SAFETY: the caller's promise.
    unsafe { array(items, words[2] as usize, "an array in filter.lists") }
}

/// Makes a filter leave out these colliders too, in place of any earlier list. A long list is
/// quickest if it is sorted. The filter points to the array, so keep that for as long as you use
/// it.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_filter_exclude_all(
    filter: Option<&mut QdrFilter>,
    ids: *const QdrId,
    length: usize,
) -> QdrStatus {
    guard(|| Ok(need(filter, "filter")?.lists[..3].copy_from_slice(&pack(ids, length, "ids")?)))
}

/// Makes a filter take tiles of these materials for empty, in place of any earlier list. The filter
/// points to the array, so keep that for as long as you use it.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_filter_ignore_materials(
    filter: Option<&mut QdrFilter>,
    materials: *const u16,
    length: usize,
) -> QdrStatus {
    guard(|| {
        let words = pack(materials, length, "materials")?;
        Ok(need(filter, "filter")?.lists[3..].copy_from_slice(&words))
    })
}

/// Runs a query with the caller's filter.
pub(crate) fn ask<T>(
    world: Option<&QdrWorld>,
    filter: Option<&QdrFilter>,
    ask: impl FnOnce(Query<'_>) -> T,
) -> Result<T> {
    let world = &need(world, "world")?.world;
    with_filter(filter, |filter| ask(world.query(filter)))
}

/// Lends the caller's filter to a call.
pub(crate) fn with_filter<T>(
    filter: Option<&QdrFilter>,
    call: impl FnOnce(Filter<'_>) -> T,
) -> Result<T> {
    let Some(&QdrFilter { skipped_layers, exclude, predicate, context, flags, lists, reserved }) =
        filter
    else {
        return Ok(call(Filter::ALL));
    };
    check_unused("filter", flags, QDR_FILTER_SOLID | QDR_FILTER_IGNORE_ONE_WAY, &reserved)?;
    let mut filter = if flags & QDR_FILTER_SOLID == 0 { Filter::ALL } else { Filter::SOLID };
    if flags & QDR_FILTER_IGNORE_ONE_WAY != 0 {
        filter = filter.ignore_one_way();
    }
    // SAFETY: the contract of the two functions that set the lists.
    let (excluded, materials) = unsafe { (unpack::<QdrId>(&lists[..3])?, unpack(&lists[3..])?) };
    filter = filter.mask(!skipped_layers).ignore_materials(materials);
    if let Some(id) = Id::from_bits(exclude) {
        filter = filter.exclude(id);
    }
    // A filter must be `Sync`.
    let context = AtomicPtr::new(context);
    let accepts = predicate.map(|predicate| {
        // SAFETY: the caller gave this function and its context together.
        move |id: Id, tag| unsafe { predicate(context.load(Ordering::Relaxed), id.to_bits(), tag) }
    });
    if let Some(accepts) = &accepts {
        filter = filter.predicate(accepts);
    }
    if excluded.is_empty() {
        return Ok(call(filter));
    }
    with_buffer(|ids| {
        ids.extend(excluded.iter().copied().filter_map(Id::from_bits));
        Ok(call(filter.exclude_all(ids)))
    })
}
