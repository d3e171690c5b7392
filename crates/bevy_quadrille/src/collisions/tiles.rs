//! Edits an entity's tile grid, and the scaled or flipped copy that the world may hold.

use bevy_ecs::entity::Entity;
use bevy_math::IVec2;
use quadrille::{Tile, TileGrid};

use crate::Collisions;
use crate::components::Geometry;
use crate::error::{CollisionError, Result};

impl Collisions<'_, '_> {
    /// Sets one cell of an entity's grid, and returns what it held. The next query sees it.
    pub fn set_tile(&mut self, entity: Entity, cell: IVec2, tile: Tile) -> Result<Tile> {
        let world = &mut *self.world;
        let link = world.links.get_mut(&entity).ok_or(CollisionError::NoCollider(entity))?;
        match &mut link.source {
            None => Ok(world.inner.set_tile(link.id, cell.into(), tile)?),
            Some(Ok(Geometry::Tiles(source))) => {
                if let Some(stretch) = link.stretch {
                    world.inner.set_tile(link.id, stretch.cell(cell.into()), stretch.tile(tile))?;
                }
                Ok(source.set(cell.into(), tile)?)
            }
            Some(_) => Err(CollisionError::NotTiles(entity)),
        }
    }

    /// Lends an entity's grid to `edit`, for fills or any other change, and returns what that
    /// returns. The grid is in the entity's own units, neither scaled nor flipped.
    ///
    /// If the entity is scaled or flipped, this looks at every chunk afterwards.
    pub fn edit_tiles<T>(
        &mut self,
        entity: Entity,
        edit: impl FnOnce(&mut TileGrid) -> T,
    ) -> Result<T> {
        let world = &mut *self.world;
        let link = world.links.get_mut(&entity).ok_or(CollisionError::NoCollider(entity))?;
        let (source, stretch) = match (&mut link.source, link.stretch) {
            (None, _) => return Ok(world.inner.edit_tiles(link.id, edit)?),
            (Some(Ok(Geometry::Tiles(source))), None) => return Ok(edit(source)),
            (Some(Ok(Geometry::Tiles(source))), Some(stretch)) => (source, stretch),
            (Some(_), _) => return Err(CollisionError::NotTiles(entity)),
        };
        // The grid's own list of changed chunks is the user's to take.
        let before = source.clone();
        let outcome = edit(source);
        if source.cell_size() == before.cell_size() {
            let added = source.chunks().filter(|&key| before.chunk(key).is_none());
            let changed = before.chunks().filter(|&key| before.chunk(key) != source.chunk(key));
            world.inner.edit_tiles(link.id, |grid| {
                changed.chain(added).try_for_each(|key| stretch.copy_chunk(source, key, grid))
            })??;
        } else {
            world.inner.set_tiles(link.id, stretch.grid(source)?)?;
        }
        Ok(outcome)
    }
}
