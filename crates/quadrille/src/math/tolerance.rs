//! The tolerances that modules share. There is no unit of length, so each is a ratio.

use super::point::{max, min};

/// The relative error that a few dozen `f64` operations can build up.
pub(crate) const NOISE: f64 = 32.0 * f64::EPSILON;
/// The relative spacing of the `f32` numbers that users give.
pub(crate) const ROUNDING: f64 = f32::EPSILON as f64;
/// Room for `f64` rounding in a change of frame, as a share of the coordinates.
pub(crate) const FRAME_ERROR: f64 = 1e-13;
/// Placing a shape on a turned surface rounds several times, by up to half of this in all.
pub(crate) const PLACING_ERROR: f64 = 4.0 * ROUNDING;
/// The most of two shapes' reach that is forgiven, so that they still collide where coordinates
/// are too coarse to place them well.
const MOST_OF_BOTH: f64 = 1.0 / 32.0;
/// The most of the smaller one's reach that is forgiven because the other is large.
const MOST_OF_SMALLER: f64 = 1.0 / 256.0;
/// The angle by which a rounded `f32` vector may miss the direction meant.
pub(crate) const AIMING_ERROR: f64 = 2.0 * ROUNDING;
/// The least cosine between a hit's normal and the way that a one-way surface faces. It is about
/// half a degree from square, which keeps rounding from making the ends of a ledge block.
pub(crate) const LEAST_FACING: f32 = 0.01;

/// How deep a caster may be in an obstacle without being inside it. A reach is half of a size.
/// The two count alike, as some casts are worked out from the obstacle's side.
#[inline]
pub(crate) fn tolerance(coordinate: f64, caster_reach: f64, obstacle_reach: f64) -> f64 {
    let (smaller, larger) = (min(caster_reach, obstacle_reach), max(caster_reach, obstacle_reach));
    min(PLACING_ERROR * (coordinate + smaller), MOST_OF_BOTH * (smaller + larger))
        + min(PLACING_ERROR * larger, MOST_OF_SMALLER * smaller)
}
