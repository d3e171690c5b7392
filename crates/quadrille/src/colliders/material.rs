//! The settings in which the tiles of one material differ from the rest of their grid.

use alloc::vec::Vec;

use triomphe::Arc;

use super::store::Store;
use crate::error::{Result, check};
use crate::math::MAX_COORDINATE;

/// Settings for the tiles of one [material](crate::Tile::with_material) in a grid. Whatever is not
/// set is the collider's own. Its numbers are checked as it goes into a world.
///
/// ```
/// use quadrille::{Collider, Material, Tile, TileGrid, World};
///
/// const BELT: u16 = 1;
///
/// let mut grid = TileGrid::new([1.0, 1.0])?;
/// grid.fill_rect([0, 0], [8, 1], Tile::SOLID.with_material(BELT))?;
/// let factory = Collider::tiles(grid).material(BELT, Material::new().surface_speed(3.0));
/// World::new().insert(factory)?;
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Material {
    pub(crate) surface_speed: Option<f32>,
}

impl Material {
    /// A material that differs in nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives these tiles their own [surface speed](crate::Collider::surface_speed).
    pub const fn surface_speed(mut self, speed: f32) -> Self {
        self.surface_speed = Some(speed);
        self
    }

    pub(crate) fn checked(self) -> Result<Self> {
        self.surface_speed.map(check_surface_speed).transpose()?;
        Ok(self)
    }
}

/// The materials that differ from their collider, sorted by number. Snapshots and the pieces of a
/// grid share the list.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Materials(Option<Arc<Vec<(u16, Material)>>>);

impl Materials {
    #[inline]
    pub(crate) fn all(&self) -> &[(u16, Material)] {
        self.0.as_deref().map_or(&[], |list| list)
    }

    #[inline]
    pub(crate) fn get(&self, number: u16) -> Material {
        let found = self.all().binary_search_by_key(&number, |entry| entry.0);
        found.map_or(Material::new(), |at| self.all()[at].1)
    }

    pub(crate) fn set(&mut self, number: u16, material: Material) {
        let list = Arc::make_mut(self.0.get_or_insert_default());
        match list.binary_search_by_key(&number, |entry| entry.0) {
            Ok(at) => list[at].1 = material,
            Err(at) => list.insert(at, (number, material)),
        }
    }
}

impl Store {
    /// How fast a collider's surface runs along `-normal.perp()`, for a normal that points out of
    /// it. `material` is that of the tile, if it is a grid.
    #[inline]
    pub(crate) fn surface_speed(&self, slot: u32, material: Option<u16>) -> f32 {
        let cold = &self.cold[slot as usize];
        let own = material.and_then(|number| cold.materials.get(number).surface_speed);
        own.unwrap_or(cold.surface_speed)
    }
}

pub(crate) fn check_surface_speed(speed: f32) -> Result<f32> {
    check(speed.abs() <= MAX_COORDINATE, "surface_speed", speed, "between -1e9 and 1e9")
}
