//! The settings in which the tiles of one material differ from the rest of their grid.

use alloc::vec::Vec;

use triomphe::Arc;

use crate::error::{Result, check, check_size};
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
    pub(crate) friction: Option<f32>,
    pub(crate) bounciness: Option<f32>,
    pub(crate) density: Option<f32>,
    pub(crate) blocks: Option<u64>,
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

    /// Gives these tiles their own [friction](crate::Collider::friction).
    pub const fn friction(mut self, friction: f32) -> Self {
        self.friction = Some(friction);
        self
    }

    /// Gives these tiles their own [bounciness](crate::Collider::bounciness).
    pub const fn bounciness(mut self, bounciness: f32) -> Self {
        self.bounciness = Some(bounciness);
        self
    }

    /// Gives these tiles their own [density](crate::Collider::density).
    pub const fn density(mut self, density: f32) -> Self {
        self.density = Some(density);
        self
    }

    /// Lets these tiles block only the movers and bodies that are on one of these layers: none for
    /// water or a ladder, and the walkers' for a grate that shots fall through. The others meet the
    /// faces behind, and a mover lists the tiles as [crossed](crate::Response::Cross). Up to 32
    /// materials of one grid can let the same collider through.
    pub const fn blocks(mut self, layers: u64) -> Self {
        self.blocks = Some(layers);
        self
    }

    pub(crate) fn checked(self) -> Result<Self> {
        self.friction.map(|friction| check_size("friction", friction)).transpose()?;
        self.bounciness.map(check_bounciness).transpose()?;
        self.density.map(check_density).transpose()?;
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

    /// The first few that let anything through.
    pub(crate) fn open<'a>(&self, buffer: &'a mut [u16; 32]) -> &'a [u16] {
        let open = self.all().iter().filter(|it| it.1.blocks.is_some_and(|it| it != u64::MAX));
        let count = buffer.iter_mut().zip(open).map(|(place, entry)| *place = entry.0).count();
        &buffer[..count]
    }

    pub(crate) fn set(&mut self, number: u16, material: Material) {
        let list = Arc::make_mut(self.0.get_or_insert_default());
        match list.binary_search_by_key(&number, |entry| entry.0) {
            Ok(at) => list[at].1 = material,
            Err(at) => list.insert(at, (number, material)),
        }
    }
}

pub(crate) fn check_surface_speed(speed: f32) -> Result<f32> {
    check(speed.abs() <= MAX_COORDINATE, "surface_speed", speed, "between -1e9 and 1e9")
}

pub(crate) fn check_bounciness(bounciness: f32) -> Result<f32> {
    check((0.0..=1.0).contains(&bounciness), "bounciness", bounciness, "between 0 and 1")
}

pub(super) fn check_density(density: f32) -> Result<f32> {
    check(density > 0.0 && density.is_finite(), "density", density, "finite and more than 0")
}
