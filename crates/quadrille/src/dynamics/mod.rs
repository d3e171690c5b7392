//! Moves bodies through time.
//!
//! `bouncing` bodies go from one exact `impact` to the next. `rigid` ones, and their `joints`, are
//! handed to the `solver`. This file runs the two in turn.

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
        movers: &Movers,
        dt: f32,
        impacts: &mut Vec<Impact>,
    ) -> Result<()> {
        self.moved.clear();
        // Whatever can fail comes before anything moves.
        let ready = self.rigid.prepare(colliders, self.gravity, dt)?;
        self.bouncing.step(colliders, broad_phase, movers, dt, impacts)?;
        let bounces = impacts.len();
        if let Some(ready) = ready {
            self.rigid.step(ready, colliders, impacts, &mut self.moved);
        }
        if impacts.len() > bounces {
            impacts.sort_unstable_by_key(Impact::order);
        }
        turn_driven_bodies(colliders, dt);
        Ok(())
    }
}

/// Turns the bodies of infinite mass that aren't rigid, which have been moved already.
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
