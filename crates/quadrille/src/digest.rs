//! A quick hash of words, with the same result on every machine. It tells honest copies of a world
//! apart, and is no defence against someone who wants two to match.

use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use crate::math::{Pose, Vec2};

/// Each step is one to one, so two lists that differ in a single word never match.
#[derive(Clone, Copy)]
pub(crate) struct Digest(u64);

impl Digest {
    pub(crate) const START: Self = Self(0x243f_6a88_85a3_08d3);

    #[inline(always)]
    pub(crate) fn word(self, word: u64) -> Self {
        let product = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self(product ^ product >> 29)
    }

    #[inline(always)]
    pub(crate) fn halves(self, low: u32, high: u32) -> Self {
        self.word(u64::from(high) << 32 | u64::from(low))
    }

    #[inline(always)]
    pub(crate) fn floats(self, low: f32, high: f32) -> Self {
        self.halves(low.to_bits(), high.to_bits())
    }

    #[inline(always)]
    pub(crate) fn vector(self, Vec2 { x, y }: Vec2) -> Self {
        self.floats(x, y)
    }

    #[inline(always)]
    pub(crate) fn pose(self, Pose { position, rotation }: Pose) -> Self {
        self.vector(position).floats(rotation.cos(), rotation.sin())
    }

    #[inline(always)]
    pub(crate) fn option(self, number: Option<f32>) -> Self {
        self.word(number.map_or(u64::MAX, |number| number.to_bits().into()))
    }

    /// Takes in a list. Each item starts afresh, so the processor can work on several at once.
    #[inline(always)]
    pub(crate) fn all(self, items: impl Iterator<Item = Self>) -> Self {
        self.word(items.fold(Self::START, |all, item| all.word(item.0)).0)
    }

    pub(crate) fn finish(self) -> u64 {
        self.0
    }
}

/// The digest of something large, once it is known. It is in halves, as some machines have no wider
/// atomics. Each has its low bit set, so a half that has yet to be written is plain to see.
#[derive(Debug)]
pub(crate) struct CachedDigest([AtomicU32; 2]);

impl CachedDigest {
    pub(crate) const fn new() -> Self {
        Self([AtomicU32::new(0), AtomicU32::new(0)])
    }

    /// Threads that race here all write the same value.
    #[inline]
    pub(crate) fn get(&self, work_out: impl FnOnce() -> Digest) -> u64 {
        let mut halves = [self.0[0].load(Relaxed), self.0[1].load(Relaxed)];
        if halves[0] & halves[1] & 1 == 0 {
            let whole = work_out().word(0).0;
            halves = [whole as u32 | 1, (whole >> 32) as u32 | 1];
            self.0.iter().zip(halves).for_each(|(half, value)| half.store(value, Relaxed));
        }
        u64::from(halves[1]) << 32 | u64::from(halves[0])
    }
}

/// A copy is made in order to be edited, so it starts unknown.
impl Clone for CachedDigest {
    fn clone(&self) -> Self {
        Self::new()
    }
}
