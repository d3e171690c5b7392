//! A set of small numbers, which lists them in order.

use alloc::vec::Vec;

use crate::snapshot::state;

state! {
    #[derive(Debug, Default)]
    pub(super) struct Bits {
        words: Vec<u64>,
    }
}

impl Bits {
    #[inline]
    pub(super) fn has(&self, number: u32) -> bool {
        self.words.get(number as usize / 64).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    /// Says whether it was new.
    #[inline]
    pub(super) fn insert(&mut self, number: u32) -> bool {
        let (at, is_new) = (number as usize / 64, !self.has(number));
        if self.words.len() <= at {
            self.words.resize(at + 1, 0);
        }
        self.words[at] |= 1 << (number % 64);
        is_new
    }

    #[inline]
    pub(super) fn remove(&mut self, number: u32) {
        if let Some(word) = self.words.get_mut(number as usize / 64) {
            *word &= !(1 << (number % 64));
        }
    }

    pub(super) fn list(&self, out: &mut Vec<u32>) {
        out.clear();
        for (start, &(mut word)) in (0..).step_by(64).zip(&self.words) {
            while word != 0 {
                out.push(start + word.trailing_zeros());
                word &= word - 1;
            }
        }
    }
}
