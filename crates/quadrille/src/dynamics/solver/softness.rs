//! A constraint as a damped spring, given by a frequency so that it suits any mass.

use core::f32::consts::TAU;

use crate::math::scalar;

/// Each is a frequency, as a share of the rate of substeps, and a damping ratio.
const CONTACT: (f32, f32) = (0.16, 10.0);
/// A contact with something immovable has half the give, and can bear a higher frequency.
const OBSTACLE: (f32, f32) = (0.25, 10.0);
/// Any stiffer, and a large net rings up: each pass must leak about as much of a joint's impulse as
/// it corrects of its error. More passes allow more.
const JOINT: (f32, f32) = (0.38, 3.0);

/// The impulse is `-mass_scale * mass * (speed + rate * error) - impulse_scale * accumulated`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Softness {
    pub rate: f32,
    pub mass_scale: f32,
    pub impulse_scale: f32,
}

impl Softness {
    pub(super) const RIGID: Self = Self { rate: 0.0, mass_scale: 1.0, impulse_scale: 0.0 };

    pub(super) fn new(hertz: f32, damping_ratio: f32, h: f32) -> Self {
        let angle = scalar::clamp(TAU * hertz * h, 1e-9, 1e6);
        // An implicit step is stable at any frequency but damps, which a slow spring shouldn't.
        let implicit = scalar::min(4.0 * angle * angle, 1.0);
        let damping = 2.0 * damping_ratio + angle * implicit;
        let impulse_scale = 1.0 / (1.0 + angle * damping);
        Self {
            rate: angle / damping / h,
            mass_scale: angle * damping * impulse_scale,
            impulse_scale,
        }
    }
}

/// What every constraint needs to know of a substep.
#[derive(Clone, Copy, Debug)]
pub(super) struct Substep {
    pub h: f32,
    pub contact: Softness,
    pub obstacle: Softness,
    pub joint: Softness,
}

impl Substep {
    pub(super) fn new(h: f32) -> Self {
        let soft = |(share, damping_ratio): (f32, f32)| Softness::new(share / h, damping_ratio, h);
        Self { h, contact: soft(CONTACT), obstacle: soft(OBSTACLE), joint: soft(JOINT) }
    }
}
