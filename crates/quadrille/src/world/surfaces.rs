//! Reads and sets what a collider's surface does to the things on it.

use super::World;
use crate::colliders::{Id, Material, check_surface_speed};
use crate::error::Result;

/// # Surfaces
///
/// For a stale id, the getters give `None`. The setters then fail and change nothing, as they do
/// for a number that is out of range.
impl World {
    /// A collider's [surface speed](crate::Collider::surface_speed).
    pub fn surface_speed(&self, id: Id) -> Option<f32> {
        Some(self.colliders.surface_speed(self.colliders.find(id)?, None))
    }

    /// Sets a collider's [surface speed](crate::Collider::surface_speed).
    pub fn set_surface_speed(&mut self, id: Id, speed: f32) -> Result<()> {
        self.colliders.set_surface_speed(self.colliders.slot(id)?, check_surface_speed(speed)?);
        Ok(())
    }

    /// The settings of one of a grid's [materials](crate::Collider::material).
    pub fn material(&self, id: Id, number: u16) -> Option<Material> {
        Some(self.cold(id)?.materials.get(number))
    }

    /// Replaces the settings of one of a grid's [materials](crate::Collider::material).
    pub fn set_material(&mut self, id: Id, number: u16, material: Material) -> Result<()> {
        self.colliders.set_material(self.colliders.slot(id)?, number, material.checked()?);
        Ok(())
    }
}
