//! Eight vectors of the plane, one to a lane.

use core::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, mask32x8};

use crate::math::Vec2;

#[derive(Clone, Copy)]
pub(crate) struct Planar<S: Simd>(pub f32x8<S>, pub f32x8<S>);

impl<S: Simd> Planar<S> {
    #[inline(always)]
    pub(crate) fn splat(simd: S, vector: Vec2) -> Self {
        Self(f32x8::splat(simd, vector.x), f32x8::splat(simd, vector.y))
    }

    #[inline(always)]
    pub(crate) fn load(simd: S, x: &[f32; 8], y: &[f32; 8]) -> Self {
        Self(f32x8::load_array(simd, *x), f32x8::load_array(simd, *y))
    }

    #[inline(always)]
    pub(crate) fn dot(self, other: Self) -> f32x8<S> {
        self.0 * other.0 + self.1 * other.1
    }

    #[inline(always)]
    pub(crate) fn cross(self, other: Self) -> f32x8<S> {
        self.0 * other.1 - self.1 * other.0
    }

    #[inline(always)]
    pub(crate) fn length(self) -> f32x8<S> {
        self.dot(self).sqrt()
    }

    #[inline(always)]
    pub(crate) fn perp(self) -> Self {
        Self(-self.1, self.0)
    }

    /// `by` is a cosine and a sine.
    #[inline(always)]
    pub(crate) fn turned(self, by: Self) -> Self {
        Self(by.0 * self.0 - by.1 * self.1, by.1 * self.0 + by.0 * self.1)
    }

    #[inline(always)]
    pub(crate) fn select(mask: mask32x8<S>, yes: Self, no: Self) -> Self {
        Self(mask.select(yes.0, no.0), mask.select(yes.1, no.1))
    }
}

impl<S: Simd> Add for Planar<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl<S: Simd> Sub for Planar<S> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl<S: Simd> Mul<f32x8<S>> for Planar<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: f32x8<S>) -> Self {
        Self(self.0 * scale, self.1 * scale)
    }
}
