//! Keeps one entity's collider in step with its components and its transform.

use bevy_ecs::entity::Entity;
use bevy_math::{Affine3A, Mat2, Vec2, Vec3Swizzles};
use quadrille::{Id, Pose, TileGrid, World};

use crate::components::Geometry;
use crate::error::{CollisionError, Result};
use crate::stretch::Stretch;
use crate::{Collider, CollisionLayers};

/// What the components beside a [`Collider`] say.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub(crate) layers: CollisionLayers,
    pub(crate) is_sensor: bool,
    pub(crate) is_fixed: bool,
    pub(crate) is_enabled: bool,
    pub(crate) one_way: Option<Vec2>,
}

#[derive(Debug)]
pub(crate) struct Link {
    pub(crate) id: Id,
    /// The geometry before stretching. It is `None` while the world's own grid is that, so that
    /// an edit has only one grid to change.
    pub(crate) source: Option<quadrille::Result<Geometry>>,
    /// How the world's geometry is stretched, or `None` if it has yet to be made.
    pub(crate) stretch: Option<Stretch>,
    /// The entity's position and axes when last read. Only a part that differs from these is
    /// applied, because a pose that has been through a `Transform` comes back rounded, and a
    /// mover that is put anywhere else loses its footing.
    pub(crate) translation: Vec2,
    pub(crate) axes: Mat2,
    settings: Settings,
    pub(crate) is_refused: bool,
}

/// A transform's position and axes, as seen along z.
pub(crate) fn flatten(affine: &Affine3A) -> (Vec2, Mat2) {
    (affine.translation.xy(), Mat2::from_cols(affine.x_axis.xy(), affine.y_axis.xy()))
}

impl Link {
    /// A link to a new collider, which stays switched off until it is given its geometry.
    pub(crate) fn new(world: &mut World, entity: Entity) -> Result<Self> {
        Ok(Self {
            id: world.insert(quadrille::Collider::circle(0.0).disabled().tag(entity.to_bits()))?,
            source: None,
            stretch: None,
            translation: Vec2::ZERO,
            axes: Mat2::IDENTITY,
            settings: Settings::default(),
            is_refused: false,
        })
    }

    pub(crate) fn replace(
        &mut self,
        world: &mut World,
        collider: Collider,
        settings: Settings,
        affine: &Affine3A,
    ) -> Result<()> {
        (self.source, self.stretch, self.settings) = (Some(collider.0), None, settings);
        self.set_settings(world)?;
        self.place(world, flatten(affine), true)
    }

    pub(crate) fn configure(&mut self, world: &mut World, settings: Settings) -> Result<()> {
        if settings == std::mem::replace(&mut self.settings, settings) {
            return Ok(());
        }
        self.set_settings(world)?;
        self.place(world, (self.translation, self.axes), true)
    }

    pub(crate) fn follow(&mut self, world: &mut World, affine: &Affine3A) -> Result<()> {
        self.place(world, flatten(affine), false)
    }

    pub(crate) fn refuse(&mut self, world: &mut World) {
        self.is_refused = true;
        // A link's id is never stale, which is the only way for this to fail.
        _ = world.set_enabled(self.id, false);
    }

    fn set_settings(&self, world: &mut World) -> quadrille::Result<()> {
        world.set_layers(self.id, self.settings.layers.layers)?;
        world.set_mask(self.id, self.settings.layers.mask)?;
        world.set_sensor(self.id, self.settings.is_sensor)?;
        world.set_fixed(self.id, self.settings.is_fixed)
    }

    /// Applies what has changed of the transform, and with `is_edited`, of the components too.
    fn place(
        &mut self,
        world: &mut World,
        (translation, axes): (Vec2, Mat2),
        is_edited: bool,
    ) -> Result<()> {
        let has_moved = self.is_refused || translation != self.translation;
        let has_turned = self.is_refused || self.stretch.is_none() || axes != self.axes;
        (self.translation, self.axes) = (translation, axes);
        if has_moved {
            world.set_position(self.id, translation)?;
        }
        if !has_turned && !is_edited {
            return Ok(());
        }
        if !axes.is_finite() {
            return Err(CollisionError::BadTransform);
        }
        let Some((rotation, stretch)) = Stretch::split(axes) else {
            self.is_refused = false;
            return Ok(world.set_enabled(self.id, false)?);
        };
        if self.stretch.is_none_or(|old| !old.is_like(stretch)) {
            self.reshape(world, stretch)?;
        }
        if has_turned {
            let position = world.position(self.id).unwrap_or_default();
            world.set_pose(self.id, Pose::new(position, rotation))?;
        }
        let facing = self.settings.one_way.map(|facing| stretch.normal(facing).to_array().into());
        world.set_one_way(self.id, facing)?;
        self.is_refused = false;
        Ok(world.set_enabled(self.id, self.settings.is_enabled)?)
    }

    fn reshape(&mut self, world: &mut World, stretch: Stretch) -> Result<()> {
        self.stretch = None;
        if self.source.is_none() {
            self.source = world.tiles(self.id).cloned().map(|grid| Ok(Geometry::Tiles(grid)));
        }
        world.set_one_way(self.id, None)?;
        match &self.source {
            Some(Ok(Geometry::Shape(shape))) => world.set_shape(self.id, stretch.shape(shape)?)?,
            Some(Ok(Geometry::Tiles(grid))) if stretch == Stretch::NONE => {
                world.set_tiles(self.id, grid.clone())?;
                self.source = None;
            }
            Some(Ok(Geometry::Tiles(grid))) => world.set_tiles(self.id, stretch.grid(grid)?)?,
            Some(Err(error)) => return Err(error.clone().into()),
            None => {}
        }
        self.stretch = Some(stretch);
        Ok(())
    }

    /// The grid before stretching.
    pub(crate) fn tiles<'a>(&'a self, world: &'a World) -> Option<&'a TileGrid> {
        match &self.source {
            Some(Ok(Geometry::Tiles(grid))) => Some(grid),
            Some(_) => None,
            None => world.tiles(self.id),
        }
    }

    /// Turns a cell of the world's grid into the user's, or back.
    pub(crate) fn cell(&self, cell: [i32; 2]) -> [i32; 2] {
        self.stretch.map_or(cell, |stretch| stretch.cell(cell))
    }
}
