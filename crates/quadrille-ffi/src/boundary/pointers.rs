//! Checks the caller's pointers, reads its arrays, and fills its lists.

use std::mem::MaybeUninit;
use std::slice;

use super::status::*;

/// Refuses a null pointer.
pub(crate) fn need<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| failure(QDR_ERROR_NULL_POINTER, format_args!("{name} is null")))
}

/// The body of a function that works out one value, and stores it in `out`.
pub(crate) fn give<T>(
    out: Option<&mut MaybeUninit<T>>,
    make: impl FnOnce() -> Result<T>,
) -> QdrStatus {
    guard(|| {
        need(out, "out")?.write(make()?);
        Ok(())
    })
}

/// The body of a function that makes an object. It leaves null in `out` if it fails.
pub(crate) fn create<T>(
    out: Option<&mut MaybeUninit<Option<Box<T>>>>,
    make: impl FnOnce() -> Result<T>,
) -> QdrStatus {
    guard(|| {
        let out = need(out, "out")?.write(None);
        *out = Some(Box::new(make()?));
        Ok(())
    })
}

/// The body of a function that copies one object over another, which may be the same one.
///
/// # Safety
///
/// Each pointer is null or valid.
pub(crate) unsafe fn copy<T>(
    target: *mut T,
    source: *const T,
    copy: impl FnOnce(&mut T, &T),
) -> QdrStatus {
    guard(|| {
        if target.is_null() || target.cast_const() != source {
            // SAFETY: they are valid, and don't alias.
            let (target, source) = unsafe { (target.as_mut(), source.as_ref()) };
            copy(need(target, "target")?, need(source, "source")?);
        }
        Ok(())
    })
}

pub(crate) fn check_array<T>(items: *const T, length: usize, name: &str) -> Result {
    need((!items.is_null()).then_some(()), name)?;
    // A negative length that was converted to `size_t` ends here.
    if length > isize::MAX as usize / size_of::<T>() {
        let message = format_args!("{name} can't have {length} items");
        return Err(failure(QDR_ERROR_BAD_ARGUMENT, message));
    }
    Ok(())
}

/// # Safety
///
/// `items` is null, or points to `length` items that stay unchanged while the slice is in use.
pub(crate) unsafe fn array<'a, T>(items: *const T, length: usize, name: &str) -> Result<&'a [T]> {
    if length == 0 {
        return Ok(&[]);
    }
    check_array(items, length, name)?;
    // SAFETY: the caller's promise, and the check above.
    Ok(unsafe { slice::from_raw_parts(items, length) })
}

/// The caller's room for a list of results.
pub(crate) struct List<'a, T> {
    room: &'a mut [MaybeUninit<T>],
    count: &'a mut usize,
}

impl<T> List<'_, T> {
    /// Writes what fits, and the whole count.
    pub(crate) fn fill<Found: Copy>(self, found: &[Found], convert: impl Fn(Found) -> T) -> Result {
        self.fill_with(found.len(), |place| convert(found[place]))
    }

    pub(crate) fn fill_with(mut self, count: usize, item_at: impl Fn(usize) -> T) -> Result {
        for (place, item) in self.room.iter_mut().enumerate().take(count) {
            item.write(item_at(place));
        }
        self.expect(count)
    }

    /// For items that can't be counted beforehand.
    pub(crate) fn fill_from(mut self, mut items: impl Iterator<Item = T>) -> Result {
        let written = self.room.iter_mut().zip(&mut items);
        let written = written.fold(0, |count, (room, item)| {
            room.write(item);
            count + 1
        });
        let count = written + items.count();
        self.expect(count)
    }

    /// For a call that can't be repeated, and so must fail before it begins.
    pub(crate) fn check_room(&mut self, count: usize) -> Result {
        if count > self.room.len() { self.expect(count) } else { Ok(()) }
    }

    /// Stores the count, and fails if so many won't fit.
    fn expect(&mut self, count: usize) -> Result {
        let capacity = self.room.len();
        *self.count = count;
        if count > capacity {
            let message = format_args!("there are {count} results, but capacity is {capacity}");
            return Err(failure(QDR_ERROR_SHORT_BUFFER, message));
        }
        Ok(())
    }
}

/// The body of a function that fills a list. The count is 0 unless `body` gets as far as filling.
///
/// # Safety
///
/// `out` is null, or has room for `capacity` items and overlaps nothing else in use.
pub(crate) unsafe fn list<T>(
    out: *mut T,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    body: impl FnOnce(List<'_, T>) -> Result,
) -> QdrStatus {
    guard(|| {
        let count = need(count, "count")?.write(0);
        if capacity == 0 {
            return body(List { room: &mut [], count });
        }
        check_array(out, capacity, "out")?;
        // SAFETY: the caller's promise, and the check above.
        body(List { room: unsafe { slice::from_raw_parts_mut(out.cast(), capacity) }, count })
    })
}
