//! Moves an entity with Quadrille's mover, and writes the result to its transform.

use std::fmt;

use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec2};
use bevy_transform::components::Transform;
use quadrille::{Mover, Pose, Response, Shape};

use super::results::vec2;
use crate::components::Geometry;
use crate::error::Result;
use crate::sync::follow::{affine_in, transform_in};
use crate::sync::link::flatten;
use crate::sync::stretch::Stretch;
use crate::{Collider, CollisionWorld, Collisions, Hit, Moved};

/// A move with more to it than a distance, as in [`quadrille::Move`].
#[derive(Clone, Copy)]
#[must_use]
pub struct Move<'a> {
    inner: quadrille::Move<'static>,
    pivot: Vec2,
    deck: Option<Entity>,
    respond: Option<&'a dyn Fn(&Hit) -> Response>,
}

impl<'a> Move<'a> {
    /// A move by `delta`, in the world's coordinates.
    pub fn by(delta: Vec2) -> Self {
        Self { inner: quadrille::Move::by(delta), pivot: Vec2::ZERO, deck: None, respond: None }
    }

    /// Also turns by this angle on the way, until it touches something.
    pub const fn turn(self, radians: f32) -> Self {
        Self { inner: self.inner.turn(radians), ..self }
    }

    /// Turns about this point of the entity's own frame. The default is its origin.
    pub const fn about(self, pivot: Vec2) -> Self {
        Self { pivot, ..self }
    }

    /// Says whether to pass through one-way floors.
    pub const fn drop_through(self, drop: bool) -> Self {
        Self { inner: self.inner.drop_through(drop), ..self }
    }

    /// Rides this entity until the next move, whether or not the mover stands on it.
    pub const fn aboard(self, deck: Entity) -> Self {
        Self { deck: Some(deck), ..self }
    }

    /// Lets a function choose the response to each obstacle, in place of the mover's layers.
    pub const fn respond_with(self, respond: &'a dyn Fn(&Hit) -> Response) -> Self {
        Self { respond: Some(respond), ..self }
    }
}

impl fmt::Debug for Move<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Move");
        fields.field("inner", &self.inner).field("deck", &self.deck).finish_non_exhaustive()
    }
}

impl Collisions<'_, '_> {
    /// Moves an entity by `delta`, sliding along what is in the way and riding what it stands on.
    ///
    /// Queries see the move at once. The `Transform` changes when the system's commands are
    /// applied, and colliders on child entities follow at the next
    /// [sync](crate::sync_colliders). Those are obstacles like any other, so make them sensors,
    /// or keep them apart with layers.
    pub fn move_by(&mut self, entity: Entity, delta: Vec2, mover: &Mover) -> Result<Moved> {
        self.move_with(entity, Move::by(delta), mover)
    }

    /// [`move_by`](Self::move_by), for a move that also turns, drops through ledges, rides a
    /// named deck or asks a function how to respond.
    pub fn move_with(&mut self, entity: Entity, request: Move<'_>, mover: &Mover) -> Result<Moved> {
        let (world, buffers) = (&mut *self.world, &mut *self.buffers);
        buffers.hits.clear();
        let link = world.link(entity)?;
        let (id, from) = (link.id, world.inner.pose(link.id).unwrap_or_default());
        let pivot = link.stretch.map_or(request.pivot, |stretch| stretch.point(request.pivot));
        let mut inner = request.inner.about(pivot);
        if let Some(deck) = request.deck {
            inner = inner.aboard(world.link(deck)?.id);
        }
        let (links, hits) = (&world.links, &mut buffers.inner_hits);
        let moved = match request.respond {
            Some(respond) => {
                let respond = |hit: &quadrille::Hit| respond(&Hit::new(hit, links));
                world.inner.move_with(id, inner.respond_with(&respond), mover, hits)?
            }
            None => world.inner.move_with(id, inner, mover, hits)?,
        };
        buffers.hits.extend(hits.iter().map(|hit| world.hit(hit)));
        let to = Pose::new(moved.position, moved.rotation);
        if to != from {
            self.commands
                .queue(move |world: &mut World| _ = write_transform(world, entity, from, to));
        }
        Ok(world.moved(&moved))
    }

    /// Gives a character another shape if there is room for it, as to crouch or stand up, and says
    /// whether there was. Its feet stay where they are. Its [`Collider`] and its `Transform` change
    /// when the system's commands are applied.
    pub fn change_shape(&mut self, entity: Entity, shape: Shape, mover: &Mover) -> Result<bool> {
        let world = &mut *self.world;
        let link = world.link(entity)?;
        let (id, stretched) = (link.id, link.stretch.unwrap_or(Stretch::NONE).shape(&shape)?);
        let from = world.inner.pose(id).unwrap_or_default();
        if !world.inner.change_shape(id, stretched, mover)? {
            return Ok(false);
        }
        let to = world.inner.pose(id).unwrap_or_default();
        self.commands.queue(move |world: &mut World| {
            write_transform(world, entity, from, to);
            if let Some(link) = world.resource_mut::<CollisionWorld>().links.get_mut(&entity) {
                (link.source, link.is_ahead) = (Some(Ok(Geometry::Shape(shape.clone()))), true);
                world.entity_mut(entity).insert(Collider::new(shape));
            }
        });
        Ok(true)
    }

    /// What this system's latest move ran into or crossed, in order.
    pub fn hits(&self) -> &[Hit] {
        &self.buffers.hits
    }
}

/// Gives `None` if the entity has gone since it moved.
fn write_transform(world: &mut World, entity: Entity, from: Pose, to: Pose) -> Option<()> {
    let parent = affine_in(world, world.get(entity).map(ChildOf::parent));
    let (translation, axes) = flatten(&affine_in(world, Some(entity)));
    let link = world.get_resource::<CollisionWorld>()?.links.get(&entity)?;
    // What the user did to the transform since the last sync is kept, and the move adds to it.
    let (is_in_place, is_aligned) = (translation == link.translation, axes == link.axes);
    let shift = vec2(to.position - from.position);
    let target = if is_in_place { vec2(to.position) } else { translation + shift };

    let (origin, parent_axes) = flatten(&parent);
    let local = parent_axes.inverse() * (target - origin);
    let actual = transform_in(world, entity)?;
    let mut transform = world.get_mut::<Transform>(entity).filter(|_| local.is_finite())?;
    transform.translation = local.extend(transform.translation.z);
    if to.rotation != from.rotation {
        // Seen in a mirror, a turn goes the other way.
        let turn = (to.rotation * from.rotation.inverse()).to_radians();
        let turn = Quat::from_rotation_z(turn * parent_axes.determinant().signum());
        transform.rotation = (turn * actual.rotation).normalize();
    }

    let (translation, axes) = flatten(&affine_in(world, Some(entity)));
    let link = world.get_resource_mut::<CollisionWorld>()?.into_inner().links.get_mut(&entity)?;
    if is_in_place {
        link.translation = translation;
    }
    if is_aligned {
        link.axes = axes;
    }
    Some(())
}
