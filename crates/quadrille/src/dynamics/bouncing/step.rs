//! What the stages of a step share.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::time_of_impact::TimeOfImpact;
use super::trajectory::Trajectory;
use crate::broad_phase::SlotPair;
use crate::colliders::Colliders;
use crate::math::Vec2;
use crate::query::Hit;

pub(super) const NO_LINK: u32 = u32::MAX;

/// A step in progress.
pub(super) struct Step<'a> {
    pub(super) colliders: &'a mut Colliders,
    pub(super) buffers: &'a mut StepBuffers,
    pub(super) impact_limit: u32,
    pub(super) dt: f64,
}

/// One entry of a body's list of neighbours.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub(super) other: u32,
    pub(super) next: u32,
}

#[derive(Debug, Default)]
pub(super) struct StepBuffers {
    /// By slot. Between steps, all are at rest.
    pub(super) trajectories: Vec<Trajectory>,
    /// By slot, the first link of each body.
    pub(super) first_links: Vec<u32>,
    pub(super) links: Vec<Link>,
    /// The events made at the start of the step, latest first.
    pub(super) first_events: Vec<TimeOfImpact>,
    /// Those made since.
    pub(super) events: BinaryHeap<Reverse<TimeOfImpact>>,
    /// The pairs that began the step in each other.
    pub(super) overlaps: Vec<SlotPair>,
    /// How far each body is to be pushed to part it from others.
    pub(super) pushes: Vec<Vec2>,
    /// The slots of the bodies to push.
    pub(super) pushed: Vec<u32>,
    pub(super) hits: Vec<Hit>,
}
