//! What an impact does to two bodies.

use alloc::vec::Vec;

use super::rebound::Rebound;
use super::step::Step;
use super::time_of_impact::{BodyState, Collision, Outcome, Paths, are_closing};
use super::trajectory::{STILL, Trajectory};
use crate::broad_phase::SlotPair;
use crate::dynamics::impact::Impact;
use crate::math::{Point, Vec2, max, min};
use crate::mover::rounding::{round, round_outward};

/// A body that has gone less than this share of its breadth has got nowhere.
const LITTLE: f64 = 1.0 / 8.0;

/// How one body's trajectory begins again.
struct Restart {
    slot: u32,
    position: Vec2,
    velocity: Vec2,
    /// Its velocity for the rest of the step, which a rigid body that has moved already may limit.
    course: Vec2,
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
                course: Vec2::ZERO,
                is_held: true,
            }),
            Outcome::Impact(_) if self.is_ridden(&bodies) => return [false; 2],
            Outcome::Impact(mut collision) => {
                time = min(time + collision.delay, self.dt);
                let is_news = !self.smooth_seam(&bodies, &mut collision, time)
                    || are_closing(&bodies, collision.normal);
                let rebound = self.rebound(&bodies, &collision, time);
                if is_news && !rebound.is_rest {
                    impacts.push(self.describe(&bodies, &collision, &rebound, time));
                }
                let restarts = self.restarts(&bodies, &collision, &rebound);
                if (rebound.bounciness < 1.0) | restarts[0].is_held | restarts[1].is_held {
                    self.note_rest(&bodies, &restarts, &collision, rebound.bounciness, time);
                }
                restarts
            }
        };
        let changed = bodies.map(|body| body.version != STILL);
        for (restart, _) in restarts.iter().zip(changed).filter(|&(_, changed)| changed) {
            self.restart(restart, time);
        }
        changed
    }

    /// Whether one of the two is a mover that the other carries. Its riders never hold a body back.
    #[inline]
    fn is_ridden(&self, [a, b]: &[BodyState; 2]) -> bool {
        let rides = |rider: &BodyState, deck: &BodyState| {
            rider.version == STILL
                && self.movers.decks(self.colliders, rider.slot).any(|it| it == deck.slot)
        };
        rides(a, b) || rides(b, a)
    }

    /// Notes what an impact leaves to be settled, if the two may stay together after it.
    #[inline(never)]
    fn note_rest(
        &mut self,
        bodies: &[BodyState; 2],
        restarts: &[Restart; 2],
        collision: &Collision,
        bounciness: f64,
        time: f64,
    ) {
        let (store, [a, b]) = (&*self.colliders, bodies);
        let breadth = |slot: u32| f64::from(-(-store.aabb(slot).size()).max_element());
        let rebound =
            bounciness * (a.velocity - b.velocity).dot(collision.normal) * (self.dt - time);
        let mut stays = false;
        for (at, away) in [-collision.normal, collision.normal].into_iter().enumerate() {
            let (slot, restart, other) = (bodies[at].slot, &restarts[at], bodies[1 - at].slot);
            if bodies[at].version == STILL {
                continue;
            }
            let start = self.buffers.starts[store.hot[slot as usize].body as usize];
            let little = LITTLE * breadth(slot);
            let is_stuck = (Point::from(restart.position) - start.into()).magnitude() < little;
            if restart.is_held
                && is_stuck
                && (bounciness < 1.0 || self.gravity != Vec2::ZERO)
                && self.impact_limit > 1
            {
                self.buffers.jammed.push((slot, self.dt - time));
            }
            stays |= restart.is_held || rebound < LITTLE * little;
            if rebound < little
                && store.inverse_mass(other) == 0.0
                && self.is_near_ledge(slot, other, collision)
            {
                self.buffers.pushed.push((slot, Some(away.to_vec2())));
            }
        }
        if stays {
            self.buffers.resting.push((store.id(a.slot), store.id(b.slot)));
        }
    }

    /// Whether a body that rests on a wall might slip into a one-way surface, of that or of another.
    fn is_near_ledge(&self, slot: u32, wall: u32, collision: &Collision) -> bool {
        let is_ledge =
            |other: u32| other != wall && self.colliders.hot[other as usize].may_have_ledges();
        collision.one_way || self.neighbours(slot).any(is_ledge)
    }

    /// The tags are left for the end of the step.
    pub(super) fn describe(
        &self,
        [a, b]: &[BodyState; 2],
        collision: &Collision,
        rebound: &Rebound,
        time: f64,
    ) -> Impact {
        let store = &*self.colliders;
        Impact {
            a: store.id(a.slot),
            b: store.id(b.slot),
            tag_a: 0,
            tag_b: 0,
            fraction: if time > 0.0 { (time / self.dt) as f32 } else { 0.0 },
            point: collision.point.to_vec2(),
            normal: collision.normal.to_vec2(),
            speed: rebound.speed as f32,
            impulse: min(rebound.impulse, f32::MAX.into()) as f32,
            cell_a: collision.cells[0],
            cell_b: collision.cells[1],
        }
    }

    #[inline]
    fn restarts(
        &self,
        [a, b]: &[BodyState; 2],
        collision: &Collision,
        rebound: &Rebound,
    ) -> [Restart; 2] {
        let (normal, [gain_a, gain_b]) = (collision.normal, rebound.gains);
        [(a, b, -normal, gain_a), (b, a, normal, gain_b)].map(|(body, other, away, gain)| {
            let velocity = body.velocity + away * gain;
            let excess = if rebound.is_on_rigid {
                max((other.velocity - velocity).dot(away), 0.0)
            } else {
                0.0
            };
            Restart {
                slot: body.slot,
                position: round_outward(
                    body.position + body.velocity * collision.delay + away * collision.lift,
                    away,
                    0.0,
                ),
                velocity: round(velocity),
                course: round(velocity + away * excess),
                is_held: body.version.saturating_add(1) >= self.impact_limit,
            }
        })
    }

    fn restart(&mut self, restart: &Restart, since: f64) {
        let Restart { slot, position, velocity, course, is_held } = *restart;
        if is_held {
            // What can't be pushed may now move into it.
            self.buffers.pushed.push((slot, None));
        }
        self.colliders.advance(slot, position);
        self.colliders.make_body(slot).velocity = velocity;
        let trajectory = &mut self.buffers.trajectories[slot as usize];
        let (velocity, version) =
            if is_held { (Vec2::ZERO, STILL) } else { (course, trajectory.version + 1) };
        *trajectory = Trajectory { since, position, velocity, version, ..*trajectory };
    }
}
