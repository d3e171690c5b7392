//! Growing buffers so that a warm frame allocates nothing, and a large one wastes little.

use alloc::vec::Vec;

/// Up to this many bytes, spare room costs less than the allocations that it saves.
const SMALL: usize = 16 * 1024;

/// Makes room for `len` items, and for the few more that a later frame may bring.
#[inline]
pub(crate) fn make_room<T>(buffer: &mut Vec<T>, len: usize) {
    if len > buffer.capacity() {
        let spare = (len / 8).max(len.min(SMALL / size_of::<T>()));
        // Growing in place would copy what is about to be overwritten.
        *buffer = Vec::new();
        buffer.reserve_exact(len + spare);
    }
}

/// The first `len` items, holding anything.
#[inline]
pub(crate) fn scratch<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if len > buffer.len() {
        make_room(buffer, len);
        buffer.resize(len, T::default());
    }
    &mut buffer[..len]
}

/// Makes it `len` copies of `value`.
#[inline]
pub(crate) fn refill<T: Copy>(buffer: &mut Vec<T>, len: usize, value: T) {
    make_room(buffer, len);
    buffer.clear();
    buffer.resize(len, value);
}

/// Adds an item to a list with one for each collider, where doubling would waste too much.
#[inline]
pub(crate) fn push_sparingly<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() && size_of_val(&list[..]) > SMALL {
        list.reserve_exact(list.len() / 12);
    }
    list.push(item);
}
