//! Functions on one number that need no `std`, and give the same bits on every machine.

/// The largest size, and the largest distance from zero of any coordinate, that an edit accepts.
pub const MAX_COORDINATE: f32 = 1e9;

/// The lesser. Unlike `f32::min`, it treats the two zeros alike on every machine.
#[inline(always)]
pub(crate) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The greater. Unlike `f32::max`, it treats the two zeros alike on every machine.
#[inline(always)]
pub(crate) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Unlike `f32::clamp`, it never panics. NaN becomes `low`.
#[inline(always)]
pub(crate) fn clamp(value: f32, low: f32, high: f32) -> f32 {
    min(max(value, low), high)
}

/// IEEE 754 fixes the result, so both sources agree; only `std`'s is inlined.
#[inline(always)]
pub(crate) fn sqrt(value: f32) -> f32 {
    #[cfg(feature = "std")]
    return value.sqrt();
    #[cfg(not(feature = "std"))]
    return libm::sqrtf(value);
}

/// [`sqrt`] in double precision.
#[inline(always)]
pub(crate) fn sqrt64(value: f64) -> f64 {
    #[cfg(feature = "std")]
    return value.sqrt();
    #[cfg(not(feature = "std"))]
    return libm::sqrt(value);
}
