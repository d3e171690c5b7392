//! A grid's chunks by their keys: a hash table for lookups, beside a sorted list of keys for
//! everything whose order shows in a result.
//!
//! A slot is never freed on its own. Emptied chunks stay until the table would have to grow, so a
//! cell that is set and cleared each frame allocates nothing.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use triomphe::Arc;

use super::cells::CellBox;
use super::chunk::Chunk;

/// No cell has this chunk, as cell numbers are 64 times their chunk's.
const FREE: [i32; 2] = [i32::MIN; 2];

/// Up to this many new keys are moved into place one by one, which beats sorting them all.
const FEW_KEYS: usize = 16;

#[derive(Clone)]
struct Slot {
    key: [i32; 2],
    chunk: Option<Arc<Chunk>>,
    /// Whether the key is in the list of changed chunks.
    changed: bool,
}

impl Slot {
    const FREE: Self = Self { key: FREE, chunk: None, changed: false };

    fn has_tiles(&self) -> bool {
        self.chunk.as_ref().is_some_and(|chunk| !chunk.is_empty())
    }
}

/// Sorts keys row by row.
#[inline]
pub(crate) fn reading_order(&[x, y]: &[i32; 2]) -> (i32, i32) {
    (y, x)
}

#[derive(Default)]
pub(crate) struct ChunkTable {
    /// Linear probing; the length is zero or a power of two, and at least half are free.
    slots: Vec<Slot>,
    /// The key of every slot in use.
    keys: Vec<[i32; 2]>,
    /// How many keys at the end await [`sort_keys`](Self::settle).
    unsorted: usize,
    changed: Vec<[i32; 2]>,
}

impl ChunkTable {
    /// The slot that holds `key`, or else the free one where it would go.
    #[inline(always)]
    fn probe(&self, key: [i32; 2]) -> core::result::Result<usize, usize> {
        // Multiples of these two irrationals spread any block of keys evenly.
        let hash = (key[0] as u32)
            .wrapping_mul(0xC13F_A9A9)
            .wrapping_add((key[1] as u32).wrapping_mul(0x91E1_0DA5));
        let mut index = ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize;
        loop {
            match self.slots.get(index) {
                Some(slot) if slot.key == key => return Ok(index),
                Some(slot) if slot.key != FREE => index = (index + 1) & (self.slots.len() - 1),
                _ => return Err(index),
            }
        }
    }

    #[inline(always)]
    pub(crate) fn shared(&self, key: [i32; 2]) -> Option<&Arc<Chunk>> {
        self.slots[self.probe(key).ok()?].chunk.as_ref()
    }

    /// The chunk, which may be empty.
    #[inline(always)]
    pub(crate) fn get(&self, key: [i32; 2]) -> Option<&Chunk> {
        self.shared(key).map(|chunk| &**chunk)
    }

    /// The place for a chunk, which is marked as changed. Call [`sort_keys`](Self::settle) after.
    #[inline]
    pub(crate) fn entry(&mut self, key: [i32; 2]) -> &mut Option<Arc<Chunk>> {
        let index = self.probe(key).unwrap_or_else(|_| self.claim(key));
        if !self.slots[index].changed {
            self.mark_changed(index);
        }
        &mut self.slots[index].chunk
    }

    /// A chunk that can be edited with no more ado, as it is marked as changed already.
    #[inline(always)]
    pub(crate) fn changed_mut(&mut self, key: [i32; 2]) -> Option<&mut Arc<Chunk>> {
        let index = self.probe(key).ok()?;
        let slot = &mut self.slots[index];
        slot.chunk.as_mut().filter(|_| slot.changed)
    }

    #[cold]
    fn claim(&mut self, key: [i32; 2]) -> usize {
        if self.keys.len() * 2 >= self.slots.len() {
            self.drop_empty();
        }
        let (Ok(index) | Err(index)) = self.probe(key);
        self.slots[index].key = key;
        self.keys.push(key);
        self.unsorted += 1;
        index
    }

    #[cold]
    fn mark_changed(&mut self, index: usize) {
        // A chunk that was dropped and made again is listed twice.
        if self.changed.len() == self.changed.capacity() {
            self.changed.sort_unstable();
            self.changed.dedup();
            self.changed.reserve(self.changed.len());
        }
        self.slots[index].changed = true;
        self.changed.push(self.slots[index].key);
    }

    /// Frees the empty chunks, and leaves room for half as many again as remain.
    fn drop_empty(&mut self) {
        let kept = self.slots.iter().filter(|slot| slot.has_tiles()).count();
        let fresh = alloc::vec![Slot::FREE; (3 * kept + 4).next_power_of_two()];
        self.keys.clear();
        for slot in core::mem::replace(&mut self.slots, fresh).into_iter().filter(Slot::has_tiles) {
            let (Ok(index) | Err(index)) = self.probe(slot.key);
            self.keys.push(slot.key);
            self.slots[index] = slot;
        }
        self.keys.sort_unstable_by_key(reading_order);
        self.unsorted = 0;
    }

    /// Puts new keys in order. A fill does so once, however many chunks it made.
    #[inline]
    pub(crate) fn sort_keys(&mut self) {
        if self.unsorted > 0 {
            self.sort_new_keys();
        }
    }

    #[cold]
    fn sort_new_keys(&mut self) {
        let unsorted = core::mem::take(&mut self.unsorted);
        if unsorted > FEW_KEYS {
            return self.keys.sort_unstable_by_key(reading_order);
        }
        for last in self.keys.len() - unsorted..self.keys.len() {
            let new = reading_order(&self.keys[last]);
            let place = self.keys[..last].partition_point(|key| reading_order(key) < new);
            self.keys[place..=last].rotate_right(1);
        }
    }

    /// In no order, and perhaps with repeats.
    #[cfg(feature = "serde")]
    pub(super) fn changed(&self) -> &[[i32; 2]] {
        &self.changed
    }

    pub(crate) fn take_changed(&mut self, out: &mut Vec<[i32; 2]>) {
        out.clear();
        out.append(&mut self.changed);
        out.sort_unstable_by_key(reading_order);
        out.dedup();
        for &key in &*out {
            if let Ok(index) = self.probe(key) {
                self.slots[index].changed = false;
            }
        }
    }

    /// At least the number of chunks with tiles, and the cost of [`iter`](Self::iter).
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.keys.len()
    }

    /// The key at a place in the sorted list.
    pub(crate) fn key(&self, index: usize) -> [i32; 2] {
        self.keys[index]
    }

    /// The chunks that have tiles, row by row.
    pub(crate) fn iter(&self) -> impl Iterator<Item = ([i32; 2], &Chunk)> {
        self.keys.iter().filter_map(|&key| self.with_tiles(key))
    }

    #[inline(always)]
    fn with_tiles(&self, key: [i32; 2]) -> Option<([i32; 2], &Chunk)> {
        self.get(key).filter(|chunk| !chunk.is_empty()).map(|chunk| (key, chunk))
    }

    /// Visits the chunks with tiles that a box of cells reaches, row by row. The cost is the
    /// lesser of the box's size and the table's.
    #[inline]
    pub(crate) fn for_each_in<'a, B>(
        &'a self,
        cells: CellBox,
        mut visit: impl FnMut([i32; 2], &'a Chunk) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let keys = cells.keys();
        let mut next = (!keys.is_empty()).then_some(keys.min);
        while let Some(key) = next {
            if let Some((key, chunk)) = self.with_tiles(key) {
                visit(key, chunk)?;
            }
            next = if key == keys.max { None } else { self.key_after(key, keys) };
        }
        ControlFlow::Continue(())
    }

    /// The next key in a box that may have a chunk, given one that is not its last.
    fn key_after(&self, key @ [x, y]: [i32; 2], keys: CellBox) -> Option<[i32; 2]> {
        if keys.count() <= self.keys.len() as u64 {
            return Some(if x < keys.max[0] { [x + 1, y] } else { [keys.min[0], y + 1] });
        }
        let first = self.keys.partition_point(|other| reading_order(other) <= reading_order(&key));
        let mut rows = self.keys[first..].iter().take_while(|key| key[1] <= keys.max[1]);
        rows.find(|&&key| keys.contains(key)).copied()
    }
}

impl Clone for ChunkTable {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.slots.resize(source.slots.len(), Slot::FREE);
        for (slot, from) in self.slots.iter_mut().zip(&source.slots) {
            (slot.key, slot.changed) = (from.key, from.changed);
            // Leaving a shared chunk alone saves two atomic operations and a cache miss.
            if slot.chunk.as_ref().map(Arc::as_ptr) != from.chunk.as_ref().map(Arc::as_ptr) {
                slot.chunk.clone_from(&from.chunk);
            }
        }
        self.keys.clone_from(&source.keys);
        self.unsorted = source.unsorted;
        self.changed.clone_from(&source.changed);
    }
}
