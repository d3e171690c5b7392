//! The serde form of a mover's settings.

use serde::{Deserialize, Serialize};

use super::settings::{Mover, Response};
use crate::error::Result;
use crate::math::Vec2;
use crate::saving::{Unbounded, stored_as};

/// The layers that get each response.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Responses", default, deny_unknown_fields)]
struct StoredResponses {
    stop: u64,
    bounce: u64,
    slide: u64,
    cross: u64,
    ignore: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Mover", default, deny_unknown_fields)]
struct StoredMover {
    up: Option<Vec2>,
    max_slope_degrees: f32,
    step_height: f32,
    snap: Option<f32>,
    corner_correction: f32,
    time_step: f32,
    mass: Unbounded,
    responses: StoredResponses,
    report_sensors: bool,
    turn_with_ground: bool,
    push_off: bool,
}

impl Default for StoredMover {
    fn default() -> Self {
        Self::of(&Mover::top_down())
    }
}

impl StoredMover {
    fn of(mover: &Mover) -> Self {
        let Mover {
            up,
            max_slope_degrees,
            max_slope: _,
            step_height,
            snap,
            corner_correction,
            time_step,
            mass,
            responses: [stop, bounce, slide, cross, ignore],
            report_sensors,
            turn_with_ground,
            push_off,
        } = *mover;
        Self {
            up,
            max_slope_degrees,
            step_height,
            snap,
            corner_correction,
            time_step,
            mass: Unbounded(mass),
            responses: StoredResponses { stop, bounce, slide, cross, ignore },
            report_sensors,
            turn_with_ground,
            push_off,
        }
    }

    fn build(self) -> Result<Mover> {
        // Normalizing a second time could change the last bit.
        let is_unit = |up: Vec2| (up.length_squared() - 1.0).abs() <= 4.0 * f32::EPSILON;
        let mover = Mover {
            up: self.up.and_then(|up| if is_unit(up) { Some(up) } else { Mover::new(up).up }),
            step_height: self.step_height,
            snap: self.snap,
            corner_correction: self.corner_correction,
            time_step: self.time_step,
            mass: self.mass.0,
            report_sensors: self.report_sensors,
            turn_with_ground: self.turn_with_ground,
            push_off: self.push_off,
            ..Mover::top_down().max_slope_degrees(self.max_slope_degrees)
        };
        // A layer that is named twice gets the response that comes first by priority.
        let mover = mover
            .respond(self.responses.ignore, Response::Ignore)
            .respond(self.responses.cross, Response::Cross)
            .respond(self.responses.slide, Response::Slide)
            .respond(self.responses.bounce, Response::Bounce)
            .respond(self.responses.stop, Response::Stop);
        mover.check().map(|()| mover)
    }
}

stored_as!(Mover, StoredMover);
