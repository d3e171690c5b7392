//! Keeps one entity's collider in step with its components and its transform.

use bevy_ecs::entity::Entity;
use bevy_math::{Affine3A, Mat2, Quat, Vec2, Vec3Swizzles};
use bevy_transform::components::Transform;
use quadrille::{Id, Pose, TileGrid, World};

use super::settings::{Applied, Settings};
use super::stretch::Stretch;
use crate::collisions::results::vec2;
use crate::components::Geometry;
use crate::error::{CollisionError, Result};
use crate::{Collider, Mass};

/// A turn that is less than this is only the rounding of a quaternion.
const LEAST_TURN: f32 = 1e-6;

/// A body's velocities.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Motion {
    pub(crate) linear: Vec2,
    pub(crate) angular: f32,
}

impl Motion {
    pub(crate) fn of(world: &World, id: Id) -> Self {
        let linear = world.velocity(id).map_or(Vec2::ZERO, vec2);
        Self { linear, angular: world.angular_velocity(id).unwrap_or(0.0) }
    }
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
    pub(crate) settings: Settings,
    applied: Applied,
    /// What a body's components held when last read or written. Only a change from it is applied.
    pub(crate) motion: Motion,
    pub(crate) is_refused: bool,
    /// Whether the world already has the geometry of the component that is about to be inserted.
    pub(crate) is_ahead: bool,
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
            applied: Applied::default(),
            motion: Motion::default(),
            is_refused: false,
            is_ahead: false,
        })
    }

    /// A link to a piece that was split from this one's grid.
    pub(crate) fn for_piece(
        &self,
        world: &World,
        id: Id,
        source: Option<quadrille::Result<Geometry>>,
    ) -> Self {
        let (mut settings, mut applied) = (self.settings.clone(), self.applied.clone());
        if settings.body.is_some() && settings.mass.is_some() {
            settings.mass = world.mass(id).map(Mass);
            applied.mass = settings.mass;
        }
        Self {
            id,
            source,
            settings,
            applied,
            motion: Motion::of(world, id),
            is_ahead: true,
            ..*self
        }
    }

    pub(crate) fn replace(
        &mut self,
        world: &mut World,
        collider: Collider,
        settings: Settings,
        affine: &Affine3A,
    ) -> Result<()> {
        if std::mem::take(&mut self.is_ahead) {
            return self.configure(world, settings);
        }
        (self.source, self.stretch, self.settings) = (Some(collider.0), None, settings);
        self.place(world, flatten(affine), true)
    }

    pub(crate) fn configure(&mut self, world: &mut World, settings: Settings) -> Result<()> {
        if settings == self.settings {
            return Ok(());
        }
        self.settings = settings;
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

    /// Applies a body's velocities if they have changed, or if it has just become one.
    pub(crate) fn push(&mut self, world: &mut World, motion: Motion, is_new: bool) -> Result<()> {
        let old = std::mem::replace(&mut self.motion, motion);
        if self.is_refused {
            return self.place(world, (self.translation, self.axes), true);
        }
        if is_new || motion.linear != old.linear {
            world.set_velocity(self.id, motion.linear)?;
        }
        if is_new || motion.angular != old.angular {
            world.set_angular_velocity(self.id, motion.angular)?;
        }
        Ok(())
    }

    /// The transform that puts the entity where its collider now is, which then counts as read.
    pub(crate) fn transform_for_pose(
        &mut self,
        world: &World,
        parent: &Affine3A,
        mut transform: Transform,
    ) -> Transform {
        let (pose, (origin, parent_axes)) =
            (world.pose(self.id).unwrap_or_default(), flatten(parent));
        let local = parent_axes.inverse() * (vec2(pose.position) - origin);
        if !local.is_finite() {
            return transform;
        }
        transform.translation = local.extend(transform.translation.z);
        let mut placed = flatten(&(*parent * transform.compute_affine()));
        // The turn is measured from the transform itself, so that no error builds up.
        if let Some((shown, _)) = Stretch::split(placed.1).filter(|_| self.settings.body.is_some())
        {
            let turn = (pose.rotation * shown.inverse()).to_radians();
            if turn.abs() > LEAST_TURN {
                // Seen in a mirror, a turn goes the other way.
                let turn = Quat::from_rotation_z(turn * parent_axes.determinant().signum());
                transform.rotation = (turn * transform.rotation).normalize();
                placed = flatten(&(*parent * transform.compute_affine()));
            }
        }
        self.translation = placed.0;
        if self.settings.body.is_some() {
            self.axes = placed.1;
        }
        transform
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
        if is_edited || self.is_refused {
            self.settings.apply(&mut self.applied, world, self.id)?;
        }
        if self.is_refused && self.settings.body.is_some() {
            world.set_velocity(self.id, self.motion.linear)?;
            world.set_angular_velocity(self.id, self.motion.angular)?;
        }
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
