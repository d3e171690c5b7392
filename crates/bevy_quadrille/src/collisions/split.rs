//! Makes an entity of each piece that is cut from a grid.

use bevy_ecs::prelude::*;
use bevy_math::{IVec2, UVec2};
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use quadrille::{Id, Tile, TileGrid};

use crate::components::Geometry;
use crate::error::{CollisionError, Result};
use crate::sync::follow::transform_in;
use crate::sync::link::{Link, Motion};
use crate::sync::settings::SettingComponents;
use crate::{AngularVelocity, Collider, CollisionWorld, Collisions, Mass, Velocity};

/// Names the entity whose grid this one was split from.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, no_auto_register)]
pub struct SplitFrom(#[entities] pub Entity);

impl Collisions<'_, '_> {
    /// Spawns an entity for each piece of a grid that no edge joins to its largest piece, and hands
    /// each to `finish`.
    ///
    /// A piece has the grid's transform, parent, settings and cell numbers, and a [`SplitFrom`].
    /// Those of a rigid grid go on as they were moving, and keep their riders and joints. Those of
    /// fixed terrain are fixed until you free them:
    ///
    /// ```
    /// # use {bevy_ecs::prelude::*, bevy_quadrille::*};
    /// fn crumble(terrain: In<Entity>, mut collisions: Collisions) -> Result {
    ///     collisions.split_islands(*terrain, |mut piece| {
    ///         piece.remove::<FixedCollider>().insert(Body::Rigid);
    ///     })?;
    ///     Ok(())
    /// }
    /// ```
    pub fn split_islands(
        &mut self,
        entity: Entity,
        finish: impl FnMut(EntityCommands),
    ) -> Result<()> {
        let id = self.grid_link(entity)?.id;
        self.world.inner.split_islands(id, &mut self.buffers.pieces)?;
        self.spawn_pieces(entity, finish)
    }

    /// [`split_islands`](Self::split_islands), for what digging within the `size` cells from `min`
    /// has cut loose. It costs as much as the pieces, not as the whole grid.
    pub fn split_islands_near(
        &mut self,
        entity: Entity,
        min: IVec2,
        size: UVec2,
        finish: impl FnMut(EntityCommands),
    ) -> Result<()> {
        let link = self.grid_link(entity)?;
        let max = min.saturating_add_unsigned(size.saturating_sub(UVec2::ONE));
        let (id, min) =
            (link.id, IVec2::from(link.cell(min.into())).min(link.cell(max.into()).into()));
        self.world.inner.split_islands_near(
            id,
            min.into(),
            size.into(),
            &mut self.buffers.pieces,
        )?;
        self.spawn_pieces(entity, finish)
    }

    fn grid_link(&self, entity: Entity) -> Result<&Link> {
        let link = self.link(entity)?;
        self.inner.tiles(link.id).map(|_| link).ok_or(CollisionError::NotTiles(entity))
    }

    fn spawn_pieces(
        &mut self,
        whole: Entity,
        mut finish: impl FnMut(EntityCommands),
    ) -> Result<()> {
        for &id in &self.buffers.pieces {
            let mut piece = self.commands.spawn(SplitFrom(whole));
            self.world.adopt(whole, piece.id(), id)?;
            piece.queue(move |piece: EntityWorldMut| furnish(piece, whole));
            finish(piece);
        }
        Ok(())
    }
}

impl CollisionWorld {
    /// Links an entity to the collider that a split has made.
    fn adopt(&mut self, whole: Entity, piece: Entity, id: Id) -> Result<()> {
        let Self { inner, links, .. } = self;
        let from = links.get_mut(&whole).ok_or(CollisionError::NoCollider(whole))?;
        inner.set_tag(id, piece.to_bits())?;
        let source = match (&mut from.source, from.stretch, inner.tiles(id)) {
            // The grid before stretching must be split in the same way.
            (Some(Ok(Geometry::Tiles(source))), Some(stretch), Some(tiles)) => {
                let mut own = TileGrid::new(source.cell_size())?;
                for cell in tiles.tiles().map(|(cell, _)| stretch.cell(cell)) {
                    own.set(cell, source.set(cell, Tile::EMPTY)?)?;
                }
                Some(Ok(Geometry::Tiles(own)))
            }
            _ => None,
        };
        let link = from.for_piece(inner, id, source);
        links.insert(piece, link);
        Ok(())
    }
}

/// Gives a piece the components that describe the collider which it already has.
fn furnish(mut piece: EntityWorldMut, whole: Entity) {
    let (entity, colliders) = (piece.id(), piece.resource::<CollisionWorld>());
    let described = colliders.links.get(&entity).and_then(|link| {
        let grid = link.tiles(&colliders.inner)?.clone();
        let motion = link.settings.body.map(|_| link.motion);
        Some((grid, motion, link.settings.mass, transform_in(piece.world(), whole)?))
    });
    let Some((grid, motion, mass, transform)): Option<(
        _,
        Option<Motion>,
        Option<Mass>,
        Transform,
    )> = described
    else {
        // The whole was despawned by an earlier command.
        piece.resource_mut::<CollisionWorld>().remove(entity);
        return;
    };
    piece.insert(transform).world_scope(|world| {
        world.entity_mut(whole).clone_with_opt_in(entity, |cloner| {
            cloner.without_required_components(|cloner| {
                _ = cloner.allow::<(SettingComponents, ChildOf)>()
            });
        });
    });
    if let Some(Motion { linear, angular }) = motion {
        piece.insert((Velocity(linear), AngularVelocity(angular)));
    }
    if let Some(mass) = mass {
        piece.insert(mass);
    }
    piece.insert(Collider::tiles(grid));
}
