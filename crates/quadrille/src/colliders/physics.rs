//! The settings of a collider that only dynamics reads.

use super::material::check_density;
use crate::error::{Result, check_coordinate, check_size};

/// Few colliders differ from the default, and only those store it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Physics {
    pub(crate) is_rigid: bool,
    pub(crate) is_rotation_locked: bool,
    pub(crate) density: f32,
    pub(crate) friction: f32,
    pub(crate) angular_velocity: f32,
    pub(crate) linear_damping: f32,
    pub(crate) angular_damping: f32,
    pub(crate) gravity_scale: f32,
}

impl Physics {
    pub(crate) const DEFAULT: Self = Self {
        is_rigid: false,
        is_rotation_locked: false,
        density: 1.0,
        friction: 0.6,
        angular_velocity: 0.0,
        linear_damping: 0.0,
        angular_damping: 0.0,
        gravity_scale: 1.0,
    };

    /// Clears the sign of each zero. What equals the default isn't stored, and would lose it anyway.
    pub(super) fn without_negative_zeros(self) -> Self {
        Self {
            angular_velocity: self.angular_velocity + 0.0,
            linear_damping: self.linear_damping + 0.0,
            angular_damping: self.angular_damping + 0.0,
            ..self
        }
    }

    pub(crate) fn checked(self) -> Result<Self> {
        check_density(self.density)?;
        check_size("friction", self.friction)?;
        check_coordinate("angular_velocity", self.angular_velocity)?;
        check_size("linear_damping", self.linear_damping)?;
        check_size("angular_damping", self.angular_damping)?;
        check_coordinate("gravity_scale", self.gravity_scale)?;
        Ok(self)
    }
}
