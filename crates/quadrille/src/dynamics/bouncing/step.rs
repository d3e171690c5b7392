//! What the stages of a step share.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::time_of_impact::TimeOfImpact;
use super::trajectory::Trajectory;
use crate::broad_phase::SlotPair;
use crate::colliders::{Colliders, Id, SideTable};
use crate::crowd::Overlaps;
use crate::math::Vec2;
use crate::mover::{Movers, Sides};
use crate::snapshot::state;

pub(super) const NO_LINK: u32 = u32::MAX;

state! {
    /// What bodies remember from one step to the next.
    #[derive(Debug, Default)]
    pub(super) struct Memory {
        /// The history's clock at the end of the latest step.
        pub(super) stepped_at: Option<u64>,
        /// Only bodies that are squeezed have any.
        pub(super) sides: SideTable<Sides>,
        /// The pairs that have come to rest against each other, in order.
        pub(super) resting: Vec<(Id, Id)>,
        /// The bodies that lie on one-way surfaces, with the normal. Rounding could let them in.
        pub(super) on_ledges: Vec<(Id, Vec2)>,
    }
}

/// A step in progress.
pub(crate) struct Step<'a> {
    pub(crate) colliders: &'a mut Colliders,
    pub(super) buffers: &'a mut StepBuffers,
    pub(super) memory: &'a mut Memory,
    pub(super) movers: &'a Movers,
    /// The history's clock before any body moved.
    pub(super) began_at: u64,
    pub(super) impact_limit: u32,
    pub(super) gravity: Vec2,
    pub(super) dt: f64,
    /// Whether no body has a finite mass.
    pub(super) is_idle: bool,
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
    pub(super) pushes: Overlaps,
    /// The slots of the bodies to push, with the normal of any wall that one rests on.
    pub(super) pushed: Vec<(u32, Option<Vec2>)>,
    /// Where each body began the step.
    pub(super) starts: Vec<Vec2>,
    /// The slots of those that an edit had pushed there, in order.
    pub(super) shoved: Vec<u32>,
    /// The rigid bodies that are put back for the step, and where each ends it.
    pub(super) rewound: Vec<(u32, Vec2)>,
    /// The pairs that have come to rest in this step.
    pub(super) resting: Vec<(Id, Id)>,
    /// The slots of the bodies that may push others, whose moves go in the history.
    pub(super) pushers: Vec<u32>,
    /// The bodies that have used up their impacts and got nowhere, and the time that each has lost.
    pub(super) jammed: Vec<(u32, f64)>,
    /// By slot, whether it is one of those and has yet to slide. Between steps, none is.
    pub(super) is_waiting: Vec<bool>,
}
