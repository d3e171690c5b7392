//! The settings by which a collider is moved.

use crate::error::{Result, check, check_point, check_size};
use crate::math::{Rotation, Vec2};

/// The cosine and sine of 50°, which walks up slopes of 45° with a margin.
const DEFAULT_SLOPE: (f32, [f32; 2]) = (50.0, [0.642_787_64, 0.766_044_44]);

/// What a move does about an obstacle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Response {
    /// Goes on along its surface.
    #[default]
    Slide,
    /// Rebounds, by the lesser of the two colliders' [bounciness](crate::Collider::bounciness).
    Bounce,
    /// Ends the move there.
    Stop,
    /// Passes through it, and reports it. A sensor is no obstacle, and is reported only with
    /// [`Mover::report_sensors`].
    Cross,
    /// Passes through it in silence.
    Ignore,
}

impl Response {
    /// For a collider on several layers, the first of these that applies wins.
    const BY_PRIORITY: [Self; 5] =
        [Self::Stop, Self::Bounce, Self::Slide, Self::Cross, Self::Ignore];

    #[inline]
    pub(super) fn blocks(self) -> bool {
        !matches!(self, Self::Cross | Self::Ignore)
    }
}

/// How [`World::move_by`](crate::World::move_by) moves a collider.
///
/// It holds only settings, so one can serve any number of colliders. The defaults assume no unit
/// of length. Its numbers are checked by each move.
///
/// ```
/// use quadrille::{Mover, Response};
///
/// const SPRINGS: u64 = 1 << 1;
/// const WATER: u64 = 1 << 2;
///
/// // Pixels, with y down.
/// let hero = Mover::new([0.0, -1.0])
///     .step_height(8.0)
///     .respond(SPRINGS, Response::Bounce)
///     .respond(WATER, Response::Cross);
/// let puck = Mover::top_down().respond(u64::MAX, Response::Bounce);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Mover {
    /// A unit vector, unless the one given has no direction.
    pub(super) up: Option<Vec2>,
    pub(super) max_slope_degrees: f32,
    /// The cosine and sine of that angle.
    pub(super) max_slope: [f32; 2],
    pub(super) step_height: f32,
    pub(super) snap: Option<f32>,
    pub(super) corner_correction: f32,
    pub(super) time_step: f32,
    /// Infinite unless it is set.
    pub(super) mass: f32,
    /// The layers that get each of [`Response::BY_PRIORITY`].
    pub(super) responses: [u64; 5],
    pub(crate) report_sensors: bool,
    pub(super) turn_with_ground: bool,
    pub(super) push_off: bool,
}

impl Mover {
    /// For a game with gravity. `up` tells ground from walls and ceilings, and may have any length.
    /// Gravity itself is part of the move that you ask for.
    pub fn new(up: impl Into<[f32; 2]>) -> Self {
        let up = Vec2::of(up);
        Self { up: Some(up.try_normalize().unwrap_or(up)), ..Self::top_down() }
    }

    /// For a game with no up. Every surface is a wall.
    pub const fn top_down() -> Self {
        Self {
            up: None,
            max_slope_degrees: DEFAULT_SLOPE.0,
            max_slope: DEFAULT_SLOPE.1,
            step_height: 0.0,
            snap: None,
            corner_correction: 0.0,
            time_step: 1.0 / 60.0,
            mass: f32::INFINITY,
            responses: [0; 5],
            report_sensors: false,
            turn_with_ground: false,
            push_off: false,
        }
    }

    /// Sets the steepest slope that counts as ground, from 0 to 89. The default is 50. A steeper
    /// one is a wall: the mover can't walk up it, and slides down it.
    pub fn max_slope_degrees(self, degrees: f32) -> Self {
        let slope = Rotation::degrees(degrees);
        Self { max_slope_degrees: degrees, max_slope: [slope.cos(), slope.sin()], ..self }
    }

    /// Lets a mover on the ground walk up steps this high. The default is 0.
    pub const fn step_height(self, height: f32) -> Self {
        Self { step_height: height, ..self }
    }

    /// Sets how far down a mover is pulled to keep it on the ground; 0 switches that off.
    ///
    /// The default is as far as a walkable slope can drop over the move, up to 40% of the mover's
    /// height, plus the step height. A mover that is going up is never pulled down.
    pub const fn snap(self, distance: f32) -> Self {
        Self { snap: Some(distance), ..self }
    }

    /// Lets a mover be nudged this far aside to get round a corner that it barely clips: one over
    /// its head in a jump, or any for a top-down mover. It is never nudged against the way that it
    /// is steered. The default is 0.
    pub const fn corner_correction(self, distance: f32) -> Self {
        Self { corner_correction: distance, ..self }
    }

    /// Sets how many seconds a move stands for, and so how far a
    /// [conveyor](crate::Collider::surface_speed) takes the mover in each, and how hard it
    /// [pushes](Self::mass). The default is 1/60.
    pub const fn time_step(self, seconds: f32) -> Self {
        Self { time_step: seconds, ..self }
    }

    /// Gives the mover a weight among [rigid bodies](crate::Collider::rigid), without making it one.
    /// In the next [step](crate::World::step), it weighs on the one that it stands on, and pushes
    /// those that it has walked into, with up to four times its weight. One of over eight times its
    /// mass pushes it aside, or squeezes it.
    ///
    /// Without a mass, a mover pushes nothing, and stops any body but the one that it rides.
    pub const fn mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// Sets the response to colliders on any of these layers, replacing an earlier one for them.
    /// Colliders on none of the layers named get [`Response::Slide`].
    ///
    /// If a collider's layers call for several, the order is stop, bounce, slide, cross, ignore.
    pub fn respond(mut self, layers: u64, response: Response) -> Self {
        for (named, kind) in self.responses.iter_mut().zip(Response::BY_PRIORITY) {
            *named = if kind == response { *named | layers } else { *named & !layers };
        }
        self
    }

    /// Says whether to list the sensors that a move passes through among its hits, so that a fast
    /// mover misses none. They still block nothing. The default is not to.
    pub const fn report_sensors(self, report: bool) -> Self {
        Self { report_sensors: report, ..self }
    }

    /// Says whether a rider turns with what it rides. By default it keeps its rotation.
    pub const fn turn_with_ground(self, turn: bool) -> Self {
        Self { turn_with_ground: turn, ..self }
    }

    /// Says whether a [turn](crate::Move::turn) that meets something to slide on pushes the mover
    /// away from it, as suits a tank beside a wall. By default the turn ends there.
    pub const fn push_off(self, push: bool) -> Self {
        Self { push_off: push, ..self }
    }

    #[inline]
    pub(super) fn response_to(&self, layers: u64) -> Response {
        let named = self.responses.iter().position(|named| named & layers != 0);
        named.map_or(Response::Slide, |at| Response::BY_PRIORITY[at])
    }

    /// A collider that is on these layers and no others is ignored.
    #[inline]
    pub(super) fn ignored_layers(&self) -> u64 {
        let [.., ignored] = self.responses;
        ignored
    }

    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        if let Some(up) = self.up {
            check_point(["up.x", "up.y"], up)?;
            check(up != Vec2::ZERO, "the length of up", 0.0, "more than 0")?;
        }
        let slope = self.max_slope_degrees;
        check((0.0..=89.0).contains(&slope), "max_slope_degrees", slope, "between 0 and 89")?;
        check_size("step_height", self.step_height)?;
        check_size("corner_correction", self.corner_correction)?;
        check(self.mass > 0.0, "mass", self.mass, "more than 0")?;
        check_size("time_step", self.time_step)?;
        check_size("snap", self.snap.unwrap_or(0.0)).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_slope_is_that_of_its_angle() {
        assert_eq!(Mover::top_down().max_slope_degrees(DEFAULT_SLOPE.0), Mover::top_down());
    }
}
