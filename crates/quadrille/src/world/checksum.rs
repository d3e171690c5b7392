//! One number that tells whether two worlds are in step.

use super::World;
use crate::digest::Digest;
use crate::dynamics::Joint;

impl World {
    /// A hash of the world's state, for finding the tick at which the players of a lockstep game went
    /// out of step. It is cheap enough for every tick, and the same on every machine and under every
    /// method, within one version.
    ///
    /// It covers every collider, tile and joint with all its settings, the ids to come, and gravity.
    /// Whatever else differs, such as the solver's impulses, shows in the tick in which it first
    /// moves something. Queries, events and limits don't count, so the players may differ in those.
    /// It is no defence against a cheat.
    ///
    /// ```
    /// use quadrille::{Collider, World};
    ///
    /// let mut ours = World::new();
    /// let ball = ours.insert(Collider::circle(1.0).at([5.0, 0.0]))?;
    /// let mut theirs = ours.clone();
    /// assert_eq!(ours.checksum(), theirs.checksum());
    ///
    /// theirs.set_position(ball, [5.0_f32.next_up(), 0.0])?;
    /// assert_ne!(ours.checksum(), theirs.checksum());
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn checksum(&self) -> u64 {
        let (colliders, rigid) = (&self.colliders, &self.dynamics.rigid);
        let joints = rigid.joints.iter(colliders);
        colliders
            .digest(Digest::START.vector(self.dynamics.gravity).word(rigid.never_sleeps.into()))
            .all(joints.map(|(id, state)| of_joint(Digest::START.word(id.to_bits()), &state.joint)))
            .finish()
    }
}

fn of_joint(start: Digest, joint: &Joint) -> Digest {
    let Joint {
        kind,
        ids,
        points,
        axis,
        zero_angle,
        length,
        limits,
        motor,
        spring,
        collides,
        strength,
    } = *joint;
    let [a, b] = ids.map(|id| id.map_or(0, |id| id.to_bits()));
    let place = start.word(a).word(b).vector(points[0]).vector(points[1]).vector(axis);
    let settings = start.halves(kind as u32, collides.into()).option(zero_angle).option(length);
    let settings =
        [limits, motor, spring, Some(strength)].into_iter().fold(settings, |all, both| {
            both.map_or(all.word(u64::MAX), |[first, second]| all.floats(first, second))
        });
    place.word(settings.finish())
}
