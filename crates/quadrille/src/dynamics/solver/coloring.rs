//! Deals constraints into groups of eight that share no movable body, by greedy graph coloring.

use alloc::vec::Vec;

use super::bodies::Ends;
use crate::index::simd::LANES;

/// Half are for two movable bodies and half for one. The last of each half takes the overflow, one
/// to a group.
const COLORS: usize = 64;
const HALF: usize = COLORS / 2;

/// In place of the colors of a body that needs none.
const IMMOVABLE: u64 = 1 << 63;

/// The row and the tag of a lane that is only padding.
pub(super) const NO_ROW: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub bodies: [u32; 2],
    pub row: u32,
    /// The caller's name for it.
    pub tag: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Group {
    pub ends: Ends,
    pub rows: [u32; LANES],
    pub tags: [u32; LANES],
}

impl Group {
    #[inline(always)]
    pub(super) fn visit(&self, values: [[f32; 4]; LANES], visit: &mut impl FnMut(u32, [f32; 4])) {
        for (&tag, value) in self.tags.iter().zip(values) {
            if tag != NO_ROW {
                visit(tag, value);
            }
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Coloring {
    pub entries: Vec<Entry>,
    pub groups: Vec<Group>,
    /// The groups from here on each have an immovable body. They are solved last, so that a heavy
    /// body never has the last word over the floor.
    pub first_obstacle: usize,
    colors: Vec<u8>,
    /// By body, the colors that it has.
    used: Vec<u64>,
}

impl Coloring {
    /// Fills the groups from the entries.
    pub(super) fn deal(&mut self, velocities: &[[f32; 4]]) {
        self.groups.clear();
        self.first_obstacle = 0;
        if self.entries.is_empty() {
            return;
        }
        self.used.clear();
        self.used.extend(
            velocities.iter().map(|velocity| if velocity[3] > 0.0 { 0 } else { IMMOVABLE }),
        );
        self.colors.clear();
        self.colors.extend(self.entries.iter().map(|entry| {
            let [a, b] = [entry.bodies[0] as usize, entry.bodies[1] as usize];
            let (of_a, of_b) = (self.used[a], self.used[b]);
            let first = if (of_a | of_b) & IMMOVABLE == 0 { 0 } else { HALF };
            let color = first + (((of_a | of_b) >> first).trailing_ones() as usize).min(HALF - 1);
            // The overflow takes no bit.
            let bit = |own: u64| (1 << color) & !IMMOVABLE & (own >> 63).wrapping_sub(1);
            (self.used[a], self.used[b]) = (of_a | bit(of_a), of_b | bit(of_b));
            color as u8
        }));
        let mut counts = [0; COLORS];
        self.colors.iter().for_each(|&color| counts[usize::from(color) % COLORS] += 1);
        let step = |color: usize| if color % HALF == HALF - 1 { LANES } else { 1 };
        let (mut next, mut total) = ([0; COLORS], 0);
        for color in 0..COLORS {
            next[color] = total * LANES;
            total += (counts[color] * step(color)).div_ceil(LANES);
        }
        self.first_obstacle = next[HALF] / LANES;
        self.groups.resize(
            total,
            Group { ends: [[0; LANES]; 2], rows: [NO_ROW; LANES], tags: [NO_ROW; LANES] },
        );
        for (entry, &color) in self.entries.iter().zip(&self.colors) {
            let color = usize::from(color) % COLORS;
            let (group, lane) = (&mut self.groups[next[color] / LANES], next[color] % LANES);
            next[color] += step(color);
            [group.ends[0][lane], group.ends[1][lane]] = entry.bodies;
            (group.rows[lane], group.tags[lane]) = (entry.row, entry.tag);
        }
    }
}
