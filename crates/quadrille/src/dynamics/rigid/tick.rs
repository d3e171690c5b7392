//! The time and gravity of one step, and the lengths and speeds that follow from them.
//!
//! There is no unit of length. Each is a share of a body's size, plus a share of how far gravity
//! takes things in a step, which is about how far soft contacts give under a stack.

use core::ops::{Add, Mul};

use crate::index::simd::Engine;
use crate::math::{Vec2, scalar};

/// Four substeps at 60 Hz. A longer step gets more, up to a limit.
const SUBSTEPS_PER_SECOND: f32 = 240.0;
const SUBSTEPS: (f32, f32) = (4.0, 16.0);
/// The slop, as a share of size. A stack of twenty sinks by less than this at each contact.
const SLOP: f32 = 0.02;
/// Overlapping bodies part at no more than this many sizes a second, so that nothing jumps.
const PUSH_SPEED: f32 = 3.0;

/// One size, or eight.
pub(super) trait Size: Mul<f32, Output = Self> + Add<f32, Output = Self> + Sized {}

impl<T: Mul<f32, Output = T> + Add<f32, Output = T>> Size for T {}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tick {
    pub dt: f32,
    pub substeps: u32,
    /// The length of a substep.
    pub h: f32,
    pub gravity: Vec2,
    /// The speed that gravity adds in a step.
    pub fall_speed: f32,
    /// How far that speed goes in a step.
    pub sag: f32,
    /// What the last step's impulses are multiplied by to start this one's.
    pub warm_start: f32,
    pub engine: Engine,
}

impl Tick {
    pub(super) fn new(dt: f32, gravity: Vec2, last_h: f32, engine: Engine) -> Self {
        let substeps = scalar::clamp(dt * SUBSTEPS_PER_SECOND + 0.5, SUBSTEPS.0, SUBSTEPS.1) as u32;
        let (h, fall_speed) = (dt / substeps as f32, gravity.length() * dt);
        // The impulses of a very short step are mostly those of impacts, which must not be scaled up.
        let warm_start = scalar::min(h / last_h, 2.0);
        // After a pause of seconds, margins must still be smaller than the bodies.
        let sag = fall_speed * (scalar::min(dt, 0.05) / dt) * scalar::min(dt, 0.05);
        Self { dt, substeps, h, gravity, fall_speed, sag, warm_start, engine }
    }

    /// The overlap that counts as resting, and the gap that counts as touching.
    #[inline(always)]
    pub(super) fn slop<T: Size>(&self, size: T) -> T {
        size * SLOP + 0.5 * self.sag
    }

    /// How far a pair may drift before its manifolds are made again.
    #[inline(always)]
    pub(super) fn drift_limit<T: Size>(&self, size: T) -> T {
        self.slop(size) * 1.5
    }

    #[inline(always)]
    pub(super) fn push_speed<T: Size>(&self, size: T) -> T {
        size * PUSH_SPEED + 2.0 * self.fall_speed
    }
}
