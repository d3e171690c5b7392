//! What an impact does to two bodies.

use alloc::vec::Vec;

use super::step::Step;
use super::time_of_impact::{BodyState, Collision, Outcome, Paths};
use super::trajectory::{STILL, Trajectory};
use crate::broad_phase::SlotPair;
use crate::dynamics::impact::Impact;
use crate::math::{Vec2, min};
use crate::mover::rounding::{round, round_outward};

/// How one body's trajectory begins again.
struct Restart {
    slot: u32,
    position: Vec2,
    velocity: Vec2,
    is_held: bool,
}

impl Step<'_> {
    /// Carries out a pair's impact. Returns whether the path of each changed.
    pub(super) fn collide(&mut self, pair: SlotPair, impacts: &mut Vec<Impact>) -> [bool; 2] {
        // Neither path has changed since it was scheduled, so this finds just what that did.
        let paths =
            Paths { store: self.colliders, trajectories: &self.buffers.trajectories, dt: self.dt };
        let (mut time, bodies) = paths.bodies(pair);
        let restarts = match paths.outcome(time, &bodies).0 {
            Outcome::Miss => return [false; 2],
            Outcome::Buried => bodies.map(|body| Restart {
                slot: body.slot,
                position: round(body.position),
                velocity: body.velocity.to_vec2(),
                is_held: true,
            }),
            Outcome::Impact(collision) => {
                time = min(time + collision.delay, self.dt);
                impacts.push(self.describe(&bodies, &collision, time));
                self.bounce(&bodies, &collision)
            }
        };
        let changed = bodies.map(|body| body.version != STILL);
        for (restart, _) in restarts.iter().zip(changed).filter(|&(_, changed)| changed) {
            self.restart(restart, time);
        }
        changed
    }

    /// The tags are left for the end of the step.
    fn describe(&self, [a, b]: &[BodyState; 2], collision: &Collision, time: f64) -> Impact {
        let store = &*self.colliders;
        Impact {
            a: store.id(a.slot),
            b: store.id(b.slot),
            tag_a: 0,
            tag_b: 0,
            fraction: if time > 0.0 { (time / self.dt) as f32 } else { 0.0 },
            point: collision.point.to_vec2(),
            normal: collision.normal.to_vec2(),
            speed: (a.velocity - b.velocity).dot(collision.normal) as f32,
            impulse: 0.0,
            cell_a: collision.cells[0],
            cell_b: collision.cells[1],
        }
    }

    fn bounce(&self, bodies: &[BodyState; 2], collision: &Collision) -> [Restart; 2] {
        let (store, [a, b], normal) = (&*self.colliders, bodies, collision.normal);
        let bounciness = |body: &BodyState| match store.body(body.slot) {
            Some(record) => f64::from(record.bounciness),
            None => f64::from(store.cold[body.slot as usize].bounciness),
        };
        let inverse_mass = |body: &BodyState| match store.body(body.slot) {
            Some(record) if body.version != STILL => 1.0 / f64::from(record.mass),
            _ => 0.0,
        };
        // Dividing by the normal's square keeps its rounding from adding or taking energy.
        let closing = (a.velocity - b.velocity).dot(normal) / normal.dot(normal);
        let impulse = (1.0 + min(bounciness(a), bounciness(b))) * closing
            / (inverse_mass(a) + inverse_mass(b));
        [(a, -normal), (b, normal)].map(|(body, away)| Restart {
            slot: body.slot,
            position: round_outward(body.position + body.velocity * collision.delay, away, 0.0),
            velocity: round(body.velocity + away * (impulse * inverse_mass(body))),
            is_held: body.version.saturating_add(1) >= self.impact_limit,
        })
    }

    fn restart(&mut self, restart: &Restart, since: f64) {
        let Restart { slot, position, velocity, is_held } = *restart;
        self.colliders.advance(slot, position);
        self.colliders.make_body(slot).velocity = velocity;
        let trajectory = &mut self.buffers.trajectories[slot as usize];
        let (velocity, version) =
            if is_held { (Vec2::ZERO, STILL) } else { (velocity, trajectory.version + 1) };
        *trajectory = Trajectory { since, position, velocity, version, ..*trajectory };
    }
}
