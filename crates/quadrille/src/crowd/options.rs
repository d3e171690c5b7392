//! How hard a crowd works to stay apart.

use crate::error::{Result, check};

/// Enough to hold a bunch of several hundred within a few per cent of their size.
const DEFAULT_ROUNDS: u32 = 5;
const MOST_ROUNDS: u32 = 256;

/// Settings for [`World::move_crowd_with`](crate::World::move_crowd_with).
///
/// ```
/// let firm = quadrille::CrowdOptions::new().rounds(12);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct CrowdOptions {
    pub(super) rounds: u32,
}

impl CrowdOptions {
    /// The settings of [`World::move_crowd`](crate::World::move_crowd).
    pub const fn new() -> Self {
        Self { rounds: DEFAULT_ROUNDS }
    }

    /// How many times each pair is pushed apart in a call, from 0 to 256. It is 5 at first.
    ///
    /// More rounds leave less overlap under pressure, and take longer. With none, agents pass
    /// through each other. Walls hold whatever the number.
    pub const fn rounds(self, rounds: u32) -> Self {
        Self { rounds }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check(self.rounds <= MOST_ROUNDS, "rounds", self.rounds as f32, "at most 256").map(drop)
    }

    /// The multiple of each overlap that a round takes away.
    ///
    /// The first is exact, so a lone pair ends just touching. What overlaps again after that is under
    /// pressure, and overshooting passes it through a crowd several times as fast. The last rounds
    /// ease off, or the crowd would tremble.
    pub(super) fn relaxation(&self, round: u32) -> f32 {
        match self.rounds - round {
            _ if round == 0 => 1.0,
            1 => 0.9,
            2 => 1.4,
            _ => 1.7,
        }
    }
}

impl Default for CrowdOptions {
    fn default() -> Self {
        Self::new()
    }
}
