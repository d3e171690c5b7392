//! Moves bodies through time.
//!
//! `bouncing` bodies go from one exact `impact` to the next. `rigid` ones, and their `joints`, are
//! handed to the `solver`. The rigid ones go first, so that the others can meet them on the way.

mod bouncing;
mod impact;
mod joints;
mod rigid;
#[cfg(feature = "serde")]
mod saving;
mod solver;

use alloc::vec::Vec;

pub use self::impact::Impact;
pub use self::joints::{BrokenJoint, Joint, JointId};

pub(crate) use self::joints::JointKind;

use self::bouncing::Bouncing;
use self::rigid::RigidBodies;
use crate::broad_phase::BroadPhase;
use crate::colliders::{Colliders, Id};
use crate::error::Result;
use crate::math::{Pose, Rotation, Vec2};
use crate::mover::Movers;
use crate::snapshot::state;

state! {
    #[derive(Debug, Default)]
    pub(crate) struct Dynamics {
        pub(crate) gravity: Vec2,
        pub(crate) bouncing: Bouncing,
        pub(crate) rigid: RigidBodies,
        /// The bodies that the last step moved.
        pub(crate) moved: Vec<Id>,
    }
}

impl Dynamics {
    pub(crate) fn step(
        &mut self,
        colliders: &mut Colliders,
        broad_phase: &mut BroadPhase,
        movers: &mut Movers,
        dt: f32,
        impacts: &mut Vec<Impact>,
    ) -> Result<()> {
        self.moved.clear();
        if dt > 0.0 && colliders.changes().is_on() {
            let rigid = &self.rigid;
            movers.lean(colliders, self.gravity, dt, |it, slot| rigid.is_asleep(it, slot));
        }
        // Whatever can fail comes before anything moves.
        let ready = self.rigid.prepare(colliders, self.gravity, dt)?;
        let mut bouncing =
            self.bouncing.prepare(colliders, broad_phase, movers, self.gravity, dt)?;
        if let Some(ready) = ready {
            self.rigid.step(ready, bouncing.colliders, impacts, &mut self.moved);
        }
        let must_sort = !impacts.is_empty();
        turn_driven_bodies(bouncing.colliders, dt);
        let result = bouncing.finish(broad_phase, impacts, &mut self.moved);
        if must_sort {
            impacts.sort_unstable_by_key(Impact::order);
        }
        result
    }
}

/// Turns the bodies of infinite mass that aren't rigid. They are moved with those that bounce.
fn turn_driven_bodies(colliders: &mut Colliders, dt: f32) {
    for at in 0..if colliders.has_physics() { colliders.bodies.len() } else { 0 } {
        let slot = colliders.bodies[at].slot;
        let (velocity, spin) = colliders.velocity(slot);
        if spin != 0.0 && colliders.hot[slot as usize].is_free() {
            let Pose { position, rotation } = colliders.pose(slot);
            colliders.end_step(
                slot,
                Pose::new(position, Rotation::radians(spin * dt) * rotation),
                velocity,
                spin,
            );
        }
    }
}
