//! What a level was planned for. A plan affects only speed, so it is kept while the scene stays much
//! the same.

use super::row_map::MAX_ROWS;
use crate::math::{Aabb, Vec2};

/// Frames that a plan is kept for at most, so that planning is outside the 99th percentile.
const LIFETIME: u32 = 250;

/// What a level takes. Anything larger spills to the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub(super) size: Vec2,
    pub(super) borders_crossed: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self { size: Vec2::splat(f32::INFINITY), borders_crossed: MAX_ROWS as u32 }
    }
}

/// How some boxes fell into rows.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Occupancy {
    pub(super) boxes: usize,
    pub(super) bounds: Aabb,
    pub(super) longest_row: usize,
    pub(super) ghosts: u64,
    pub(super) spilled: usize,
}

impl Occupancy {
    /// This is what bounds the memory.
    pub(super) fn has_too_many_ghosts(&self) -> bool {
        self.ghosts > (self.boxes - self.spilled) as u64
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plan {
    pub(super) limits: Limits,
    frames_left: u32,
    /// From the frame that it was made for.
    occupancy: Occupancy,
    tests: Option<u64>,
}

impl Plan {
    pub(super) fn new(limits: Limits, occupancy: Occupancy) -> Self {
        // A row much longer than usual could turn quadratic with no warning, so it is not trusted.
        let is_risky = occupancy.longest_row > (8 * occupancy.boxes.isqrt()).max(2048);
        Self { limits, frames_left: if is_risky { 0 } else { LIFETIME }, occupancy, tests: None }
    }

    /// Counts a frame, and says whether the plan is worth trying on this many boxes.
    pub(super) fn renew(&mut self, boxes: usize) -> bool {
        self.frames_left = self.frames_left.saturating_sub(1);
        self.frames_left > 0 && boxes.abs_diff(self.occupancy.boxes) <= self.occupancy.boxes / 4
    }

    pub(super) fn still_fits(&self, now: &Occupancy) -> bool {
        let then = &self.occupancy;
        let (size, size_then) = (now.bounds.size(), then.bounds.size());
        !now.has_too_many_ghosts()
            && now.longest_row <= 2 * then.longest_row
            && now.ghosts <= then.ghosts + (now.boxes / 8) as u64
            && now.spilled <= then.spilled + now.boxes / 32
            && (2.0 * size.x >= size_then.x && 2.0 * size.y >= size_then.y)
    }

    /// Gives the plan up if the sweep has grown much dearer.
    pub(super) fn record_sweep(&mut self, tests: u64) {
        if tests > 2 * *self.tests.get_or_insert(tests) {
            self.expire();
        }
    }

    pub(super) fn expire(&mut self) {
        self.frames_left = 0;
    }
}
