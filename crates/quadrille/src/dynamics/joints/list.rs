//! The joints of a world by id, those that have changed since the last step, and those that broke.

use alloc::vec::Vec;
use core::fmt;

use super::joint::Joint;
use super::state::JointState;
use crate::colliders::{Id, Store};
use crate::error::{Error, Result};
use crate::math::Vec2;
use crate::snapshot::state;

pub(super) const NO_PAIR: u32 = u32::MAX;

/// Names one joint of one [`World`](crate::World), and of that world's clones. Like an [`Id`], it is
/// never given out twice.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct JointId(pub(super) Id);

impl JointId {
    /// The id as a number, to save or to pass to another language. It is never 0.
    pub const fn to_bits(self) -> u64 {
        self.0.to_bits()
    }

    /// Undoes [`to_bits`](Self::to_bits). Gives `None` for bits that no id can have, such as 0.
    pub fn from_bits(bits: u64) -> Option<Self> {
        Id::from_bits(bits).map(Self)
    }
}

impl fmt::Debug for JointId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Joint{:?}", self.0)
    }
}

/// A joint that broke under its load, or because its cell was dug.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BrokenJoint {
    /// The id that it had.
    pub id: JointId,
    /// The joint as it was then, with its bodies and its points in the world.
    pub joint: Joint,
    /// Its last force on the second body.
    pub force: Vec2,
    /// Its last torque on the second body.
    pub torque: f32,
}

state! {
    #[derive(Debug, Default)]
    pub(crate) struct Joints {
        /// The id that is or was in each place, and its joint.
        pub(super) entries: Vec<(JointId, Option<JointState>)>,
        pub(super) vacant: Vec<u32>,
        /// Each joint that the next step must look at, and the pair that it has lost, if any.
        pub(crate) changed: Vec<(u32, u32)>,
        pub(crate) broken: Vec<BrokenJoint>,
    }
}

impl Joints {
    /// The joint must be valid, and its colliders present.
    pub(crate) fn insert(&mut self, joint: Joint, store: &Store) -> JointId {
        let state = Some(JointState::new(joint, store));
        let slot = self.vacant.pop().unwrap_or(self.entries.len() as u32);
        let old = self.entries.get(slot as usize).map(|entry| entry.0.0.generation);
        let id = JointId(Id {
            slot,
            generation: old.map_or(core::num::NonZeroU32::MIN, |old| old.saturating_add(1)),
        });
        match self.entries.get_mut(slot as usize) {
            Some(entry) => *entry = (id, state),
            None => self.entries.push((id, state)),
        }
        self.changed.push((slot, NO_PAIR));
        id
    }

    /// A joint whose collider has been removed is gone, though no step has yet seen to it.
    pub(crate) fn get(&self, id: JointId, store: &Store) -> Option<&JointState> {
        let (own, state) = self.entries.get(id.0.slot as usize)?;
        state.as_ref().filter(|state| *own == id && state.is_present(store))
    }

    pub(crate) fn iter(&self, store: &Store) -> impl Iterator<Item = (JointId, &JointState)> {
        self.entries.iter().filter_map(move |entry| Some((entry.0, self.get(entry.0, store)?)))
    }

    /// Changes a joint's settings, or its points in the bodies' frames.
    pub(crate) fn edit(
        &mut self,
        id: JointId,
        store: &Store,
        edit: impl FnOnce(Joint) -> Result<Joint>,
    ) -> Result<()> {
        let old = self.get(id, store).ok_or(Error::StaleJoint { bits: id.to_bits() })?.joint;
        let joint = edit(old)?;
        Joint { points: [Vec2::ZERO; 2], ..joint }.check()?;
        if let Some(state) = self.at_mut(id.0.slot).filter(|_| joint != old) {
            state.joint = joint;
            // A limit that has gone, or changed from a lock, must not go on pushing.
            if joint.limits != old.limits {
                state.axis_impulses[0][2..].fill(0.0);
            }
            if joint.motor.is_none_or(|[_, force]| force == 0.0) {
                state.axis_impulses.iter_mut().for_each(|impulses| impulses[1] = 0.0);
            }
            self.note_change(id.0.slot);
        }
        Ok(())
    }

    pub(crate) fn remove(&mut self, id: JointId) {
        self.note_change(id.0.slot);
        self.detach(id.0.slot);
    }

    /// Moves the joints of a grid that has been split to the pieces that now hold their cells.
    pub(crate) fn after_split(&mut self, store: &Store, parent: Id, pieces: &[Id]) {
        for number in 0..if pieces.is_empty() { 0 } else { self.entries.len() as u32 } {
            for side in 0..2 {
                let Some(state) = self.at_mut(number) else { break };
                let Some(cell) =
                    state.cells[side].filter(|_| state.joint.ids[side] == Some(parent))
                else {
                    continue;
                };
                let holds = |piece: &&Id| {
                    store.cold[piece.slot as usize]
                        .geometry
                        .grid()
                        .is_some_and(|grid| !grid.get(cell).is_empty())
                };
                if let Some(&piece) = pieces.iter().find(holds) {
                    state.joint.ids[side] = Some(piece);
                    self.note_change(number);
                }
            }
        }
    }

    fn note_change(&mut self, number: u32) {
        let pair = self
            .at_mut(number)
            .map_or(NO_PAIR, |state| core::mem::replace(&mut state.pair, NO_PAIR));
        if pair != NO_PAIR {
            self.changed.push((number, pair));
        }
    }
}

/// For the step, which knows joints by their places.
impl Joints {
    #[inline]
    pub(crate) fn at_mut(&mut self, number: u32) -> Option<&mut JointState> {
        self.entries[number as usize].1.as_mut()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.entries.len() == self.vacant.len()
    }

    /// Whether there is a joint in this place, and its bodies pass through each other.
    #[inline]
    pub(crate) fn stops_collision(&self, number: u32) -> bool {
        let state = self.entries.get(number as usize).and_then(|entry| entry.1.as_ref());
        state.is_some_and(|state| !state.joint.collides)
    }

    /// Forgets a joint, whose pair the caller sees to.
    pub(crate) fn detach(&mut self, number: u32) {
        let (id, state) = &mut self.entries[number as usize];
        // A place that has run out of generations is retired, so that no id ever comes back.
        if state.take().is_some() && id.0.generation.get() < u32::MAX {
            self.vacant.push(number);
        }
    }

    /// Breaks a joint that is over its strength, or with `dug`, whose cell is empty.
    pub(crate) fn test(&mut self, number: u32, store: &Store, dug: bool) {
        let (id, Some(state)) = &self.entries[number as usize] else { return };
        let [force, torque] = state.joint.strength;
        let breaks = if dug {
            state.is_dug_out(store)
        } else {
            state.force.length() > force || state.torque.abs() > torque
        };
        if breaks && state.is_present(store) {
            let id = *id;
            self.broken.push(BrokenJoint {
                id,
                joint: state.in_world(store),
                force: state.force,
                torque: state.torque,
            });
            self.remove(id);
        }
    }
}
