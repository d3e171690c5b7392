//! The resource that holds Quadrille's world, and knows which collider is whose.

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_math::{Affine3A, IVec2, Vec2};
use quadrille::{Id, Method, Tile, TileGrid};

use crate::collisions::results::vec2;
use crate::error::{CollisionError, Result};
use crate::simulation::joints::Joints;
use crate::sync::link::Link;
use crate::sync::settings::Settings;
use crate::{Collider, ColliderRefused};

/// Every entity's collider. Systems that only ask take it as a `Res`, and can run in parallel.
/// To move characters or edit tiles, take [`Collisions`](crate::Collisions).
#[derive(Resource, Debug, Default)]
pub struct CollisionWorld {
    pub(crate) inner: quadrille::World,
    pub(crate) links: EntityHashMap<Link>,
    pub(crate) joints: Joints,
    /// Those not yet written as messages.
    pub(crate) refusals: Vec<ColliderRefused>,
}

impl CollisionWorld {
    /// Where an entity's collider is. After a move, this is ahead of the `Transform`.
    pub fn position(&self, entity: Entity) -> Option<Vec2> {
        self.inner.position(self.id(entity)?).map(vec2)
    }

    /// An entity's grid with every edit so far, neither scaled nor flipped.
    pub fn tiles(&self, entity: Entity) -> Option<&TileGrid> {
        self.links.get(&entity)?.tiles(&self.inner)
    }

    /// The tile in one cell of an entity's grid.
    pub fn tile(&self, entity: Entity, cell: IVec2) -> Option<Tile> {
        Some(self.tiles(entity)?.get(cell.into()))
    }

    /// The cell of an entity's grid that holds a point of the world.
    pub fn cell_at(&self, entity: Entity, point: Vec2) -> Option<IVec2> {
        let link = self.link(entity).ok()?;
        let local = self.inner.pose(link.id)?.to_local(point);
        Some(link.cell(self.inner.tiles(link.id)?.cell_at(local)?).into())
    }

    /// Switches the method that finds boxes, which changes only speed.
    pub fn set_method(&mut self, method: Method) {
        self.inner.set_method(method);
    }

    /// Sets the most pairs or contacts that may be found at once.
    pub fn set_pair_limit(&mut self, limit: usize) {
        self.inner.set_pair_limit(limit);
    }

    /// Quadrille's own world, for anything not offered here. Each tag is an [`Entity::to_bits`].
    pub fn inner(&self) -> &quadrille::World {
        &self.inner
    }

    /// The id of an entity's collider in the [inner](Self::inner) world.
    pub fn id(&self, entity: Entity) -> Option<Id> {
        self.link(entity).ok().map(|link| link.id)
    }

    pub(crate) fn link(&self, entity: Entity) -> Result<&Link> {
        let usable = self.links.get(&entity).filter(|link| !link.is_refused);
        usable.ok_or(CollisionError::NoCollider(entity))
    }

    /// The owner of an id that the inner world has just given.
    pub(crate) fn entity(&self, id: Id) -> Entity {
        self.inner.tag(id).map_or(Entity::PLACEHOLDER, Entity::from_bits)
    }

    /// Gives an entity a collider. One that replaces another keeps its id, and so what it touches.
    pub(crate) fn insert(
        &mut self,
        entity: Entity,
        collider: Collider,
        settings: Settings,
        affine: &Affine3A,
    ) {
        if !self.links.contains_key(&entity) {
            match Link::new(&mut self.inner, entity) {
                Ok(link) => _ = self.links.insert(entity, link),
                Err(error) => self.refusals.push(ColliderRefused { entity, error }),
            }
        }
        self.update(entity, |link, inner| link.replace(inner, collider, settings, affine));
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        if let Some(link) = self.links.remove(&entity) {
            self.inner.remove(link.id);
        }
    }

    /// Changes an entity's collider. If that fails, switches it off and reports it, but only once.
    pub(crate) fn update(
        &mut self,
        entity: Entity,
        change: impl FnOnce(&mut Link, &mut quadrille::World) -> Result<()>,
    ) {
        let Some(link) = self.links.get_mut(&entity) else { return };
        let was_refused = link.is_refused;
        if let Err(error) = change(link, &mut self.inner) {
            link.refuse(&mut self.inner);
            if !was_refused {
                self.refusals.push(ColliderRefused { entity, error });
            }
        }
    }
}
