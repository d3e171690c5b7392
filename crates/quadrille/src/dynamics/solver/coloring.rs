//! Deals constraints into groups of eight that share no movable body, by greedy graph coloring.

use alloc::vec::Vec;

use super::bodies::Ends;
use crate::index::simd::LANES;

/// Half are for two movable bodies and half for one. The last of each half takes the overflow, one
/// to a group.
const COLORS: usize = 64;
const HALF: usize = COLORS / 2;

/// The row of a lane that is only padding.
pub(super) const NO_ROW: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub bodies: [u32; 2],
    pub row: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Group {
    pub ends: Ends,
    pub rows: [u32; LANES],
}

#[derive(Debug, Default)]
pub(super) struct Coloring {
    pub entries: Vec<Entry>,
    pub groups: Vec<Group>,
    /// The groups from here on each have an immovable body. They are solved last, so that a heavy
    /// body never has the last word over the floor.
    pub first_obstacle: usize,
    colors: Vec<u8>,
    /// By body, the colors that it has. All are zero between calls.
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
        self.used.resize(velocities.len(), 0);
        let mut counts = [0; COLORS];
        self.colors.clear();
        self.colors.extend(self.entries.iter().map(|entry| {
            let [a, b] = entry.bodies.map(|body| body as usize);
            let moves = [velocities[a][3] > 0.0, velocities[b][3] > 0.0];
            let first = if moves[0] & moves[1] { 0 } else { HALF };
            let color = first
                + (((self.used[a] | self.used[b]) >> first).trailing_ones() as usize).min(HALF - 1);
            self.used[a] |= u64::from(moves[0]) << color;
            self.used[b] |= u64::from(moves[1]) << color;
            counts[color] += 1;
            color as u8
        }));
        let step = |color: usize| if color % HALF == HALF - 1 { LANES } else { 1 };
        let (mut next, mut total) = ([0; COLORS], 0);
        for color in 0..COLORS {
            next[color] = total * LANES;
            total += (counts[color] * step(color)).div_ceil(LANES);
        }
        self.first_obstacle = next[HALF] / LANES;
        self.groups.resize(total, Group { ends: [[0; LANES]; 2], rows: [NO_ROW; LANES] });
        for (entry, &color) in self.entries.iter().zip(&self.colors) {
            let color = usize::from(color) % COLORS;
            let (group, lane) = (&mut self.groups[next[color] / LANES], next[color] % LANES);
            next[color] += step(color);
            ([group.ends[0][lane], group.ends[1][lane]], group.rows[lane]) =
                (entry.bodies, entry.row);
            entry.bodies.into_iter().for_each(|body| self.used[body as usize] = 0);
        }
    }

    /// Each row, with its group and lane.
    #[inline]
    pub(super) fn for_each_row(&self, mut visit: impl FnMut(u32, usize, usize)) {
        for (at, group) in self.groups.iter().enumerate() {
            for lane in (0..LANES).take_while(|&lane| group.rows[lane] != NO_ROW) {
                visit(group.rows[lane], at, lane);
            }
        }
    }
}
