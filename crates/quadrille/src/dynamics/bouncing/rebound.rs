//! The impulse of an impact, with gravity, and with a rigid or turning body on the other side.

use super::fall;
use super::step::Step;
use super::time_of_impact::{BodyState, Collision};
use super::trajectory::STILL;
use crate::colliders::Hot;
use crate::dynamics::impact::Impact;
use crate::math::{Point, Vec2, max, min};
use crate::mover::rounding::round;

/// A body that closes on something no faster than gravity adds in this many steps is lying on it.
const RESTING_STEPS: f64 = 1.5;

pub(super) struct Rebound {
    /// How fast the two were closing.
    pub(super) speed: f64,
    pub(super) impulse: f64,
    /// What each bouncing body gains in speed, away from the other.
    pub(super) gains: [f64; 2],
    pub(super) bounciness: f64,
    /// Whether it is only the weight of one on the other, which is no news.
    pub(super) is_rest: bool,
    pub(super) is_on_rigid: bool,
}

impl Step<'_> {
    /// Works out an impact at a time in the step. A rigid body takes its impulse here.
    #[inline]
    pub(super) fn rebound(
        &mut self,
        bodies: &[BodyState; 2],
        collision: &Collision,
        time: f64,
    ) -> Rebound {
        let (store, [a, b], normal) = (&*self.colliders, bodies, collision.normal);
        let bounciness =
            |body: &BodyState, cell: Option<[i32; 2]>| match (store.body(body.slot), cell) {
                (Some(record), None) => record.bounciness,
                _ => {
                    let tile = store.cold[body.slot as usize]
                        .geometry
                        .grid()
                        .zip(cell)
                        .map(|it| it.0.get(it.1));
                    store.own_bounciness(body.slot, tile.map(|it| it.material())).unwrap_or(1.0)
                }
            };
        let mut bounciness =
            min(bounciness(a, collision.cells[0]).into(), bounciness(b, collision.cells[1]).into());
        let inverse_masses =
            [a, b].map(|it| if it.version == STILL { 0.0 } else { store.inverse_mass(it.slot) });
        let pull = match self.gravity == Vec2::ZERO {
            true => 0.0,
            false => {
                let of = |it: &BodyState| {
                    if it.version == STILL {
                        Point::ZERO
                    } else {
                        fall(store, self.gravity, it.slot)
                    }
                };
                (of(a) - of(b)).dot(normal) * self.dt
            }
        };

        let (mut velocities, mut give, mut rigid) = ([a.velocity, b.velocity], 0.0, None);
        for (at, body) in bodies.iter().enumerate().filter(|it| it.1.version == STILL) {
            let (slot, hot) = (body.slot, &store.hot[body.slot as usize]);
            if hot.has(Hot::PHYSICS) && hot.is_free() && store.inverse_mass(slot) == 0.0 {
                let arm = collision.point - (store.center(slot) + body.velocity * time);
                let (velocity, spin) = store.velocity(slot);
                velocities[at] = Point::from(velocity) + arm.perp() * spin.into();
                rigid = store
                    .rigids
                    .get(slot)
                    .map(|_| (slot, arm, if at == 0 { -normal } else { normal }));
                // One that bore the body in the last step too is held up by something.
                let pair = (store.id(a.slot), store.id(b.slot));
                if !(pull > 0.0 && self.memory.resting.binary_search(&pair).is_ok()) {
                    give = store.give(slot, arm, normal);
                }
            }
        }

        // Dividing by the normal's square keeps its rounding from adding or taking energy.
        let speed = max((velocities[0] - velocities[1]).dot(normal), 0.0);
        let closing = speed / normal.dot(normal);
        // A velocity is that of the middle of the step. Bouncing by the true one keeps the energy.
        let true_speed =
            if pull == 0.0 { closing } else { closing + pull * (time / self.dt - 0.5) };
        if pull > 0.0 && bounciness * true_speed < pull {
            bounciness = 0.0;
        }
        let change =
            if bounciness > 0.0 { max((1.0 + bounciness) * true_speed, closing) } else { closing };
        let impulse = change / (inverse_masses[0] + inverse_masses[1] + give);
        let is_rest = pull > 0.0 && speed <= RESTING_STEPS * pull;
        match rigid {
            Some((slot, arm, way)) if is_rest => {
                let force = way * (impulse / self.dt);
                self.colliders.apply_force(slot, force, arm.cross(force));
            }
            Some((slot, arm, way)) => {
                self.colliders.apply_impulse(slot, way * impulse, arm.cross(way) * impulse)
            }
            None => {}
        }
        let gains = inverse_masses.map(|it| it * impulse);
        Rebound { speed, impulse, gains, bounciness, is_rest, is_on_rigid: rigid.is_some() }
    }

    /// Bounces a body off something that has turned into it, at the end of the step.
    #[inline(never)]
    pub(super) fn strike(&mut self, slot: u32, other: u32, away: Point) -> Option<Impact> {
        let store = &*self.colliders;
        let (at, velocity) =
            (Point::from(store.hot[slot as usize].position), Point::from(store.velocity(slot).0));
        let point = at - away * store.placed(slot).extent(-away);
        if (store.velocity_at(other, point) - velocity).dot(away) <= 0.0 {
            return None;
        }
        let body = BodyState { slot, radius: -1.0, position: at, velocity, version: 0 };
        let wall = BodyState { slot: other, velocity: Point::ZERO, version: STILL, ..body };
        let (bodies, normal) =
            if slot < other { ([body, wall], -away) } else { ([wall, body], away) };
        let cells = bodies.map(|it| {
            let grid = store.cold[it.slot as usize].geometry.grid()?;
            let reach = grid.cell_size().max_element();
            Some(grid.placed(store.pose(it.slot)).nearest(round(point), reach)?.1)
        });
        let collision = Collision { delay: 0.0, normal, point, cells, one_way: false, lift: 0.0 };
        let rebound = self.rebound(&bodies, &collision, self.dt);
        self.colliders.make_body(slot).velocity =
            round(velocity + away * (rebound.gains[0] + rebound.gains[1]));
        (!rebound.is_rest).then(|| self.describe(&bodies, &collision, &rebound, self.dt))
    }
}
