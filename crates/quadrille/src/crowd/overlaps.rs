//! The crowd's rounds, for things whose overlaps are known already, and whose walls are seen to
//! elsewhere. Bouncing bodies part by this.

use alloc::vec::Vec;

use super::contacts::{Contact, Push};
use crate::math::Vec2;

/// A few rounds part small clumps at once. Larger ones take a few calls.
const ROUNDS: usize = 4;

/// The caller numbers the things. Each push must be taken before the next use.
#[derive(Debug, Default)]
pub(crate) struct Overlaps {
    contacts: Vec<Contact>,
    /// All zero between uses, so that a few overlaps never cost a visit to every thing.
    pushes: Vec<Push>,
}

impl Overlaps {
    /// Asks for `b` to go `depth` farther from `a` along a normal, of which `a` takes a `share`.
    pub(crate) fn add(&mut self, [a, b]: [u32; 2], normal: Vec2, depth: f32, share: f32) {
        self.pushes.resize(self.pushes.len().max(a.max(b) as usize + 1), Push::default());
        self.contacts.push(Contact::new([a, b], normal, depth, share));
    }

    pub(crate) fn part(&mut self) {
        // Overshooting would push things into others that are not listed, and stir a heap.
        for _ in 0..ROUNDS {
            self.contacts.iter().for_each(|contact| contact.solve(&mut self.pushes, 1.0));
        }
        self.contacts.clear();
    }

    /// How far a thing must go.
    pub(crate) fn take(&mut self, number: u32) -> Vec2 {
        self.pushes.get_mut(number as usize).map_or(Vec2::ZERO, |push| core::mem::take(push).into())
    }
}
