//! Reads and edits a tile grid that is in a world.

use alloc::vec::Vec;

use triomphe::Arc;

use super::World;
use crate::colliders::{Collider, Geometry, Id};
use crate::error::Result;
use crate::tiles::{Tile, TileGrid};

/// # Tile grids
///
/// The edits fail if the id is stale, or if its collider is not a grid.
impl World {
    /// A collider's grid; `None` for a shape or a stale id.
    #[inline]
    pub fn tiles(&self, id: Id) -> Option<&TileGrid> {
        self.cold(id)?.geometry.grid()
    }

    /// The tile in one cell; `None` for a shape or a stale id.
    #[inline]
    pub fn tile(&self, id: Id, cell: [i32; 2]) -> Option<Tile> {
        Some(self.tiles(id)?.get(cell))
    }

    /// Sets one cell, and returns what it held. The next query sees the change.
    ///
    /// ```
    /// use quadrille::{Collider, Filter, Tile, TileGrid, World};
    ///
    /// let mut world = World::new();
    /// let ground = world.insert(Collider::tiles(TileGrid::new([1.0, 1.0])?).fixed())?;
    /// world.set_tile(ground, [2, 0], Tile::SOLID)?;
    ///
    /// // Dig whatever a ray hits.
    /// let hit = world.query(Filter::SOLID).cast_ray([6.0, 0.5], [-6.0, 0.0]).unwrap();
    /// assert_eq!(world.set_tile(hit.id, hit.cell.unwrap(), Tile::EMPTY)?, Tile::SOLID);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    #[inline]
    pub fn set_tile(&mut self, id: Id, cell: [i32; 2], tile: Tile) -> Result<Tile> {
        self.edit_tiles(id, |grid| grid.set(cell, tile))?
    }

    /// Lends a collider's grid to `edit`, for fills, chunks or any other change, and returns what
    /// that returns.
    ///
    /// ```
    /// # use quadrille::{Collider, Tile, TileGrid, World};
    /// # let mut world = World::new();
    /// # let ground = world.insert(Collider::tiles(TileGrid::new([1.0, 1.0])?))?;
    /// // A crater. The grid works in its own frame.
    /// let centre = world.pose(ground).unwrap().to_local([40.0, 12.0]);
    /// let (min, size) = world.edit_tiles(ground, |grid| grid.fill_circle(centre, 5.0, Tile::EMPTY))??;
    ///
    /// let mut cut_loose = Vec::new();
    /// world.split_islands_near(ground, min, size, &mut cut_loose)?;
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    #[inline]
    pub fn edit_tiles<T>(&mut self, id: Id, edit: impl FnOnce(&mut TileGrid) -> T) -> Result<T> {
        self.colliders.edit_tiles(self.colliders.slot(id)?, edit)
    }

    /// Replaces a collider's grid, or its shape, with this grid.
    pub fn set_tiles(&mut self, id: Id, grid: TileGrid) -> Result<()> {
        self.colliders.set_geometry(self.colliders.slot(id)?, Geometry::Grid(Arc::new(grid)))
    }

    /// Makes a collider of each piece of a grid that no edge joins to its largest piece, and
    /// lists the new ids in order.
    ///
    /// The pieces stay where they were, with the same cell numbers, and with all the grid's
    /// settings. Those of fixed terrain are therefore fixed until you free them.
    pub fn split_islands(&mut self, id: Id, out: &mut Vec<Id>) -> Result<()> {
        self.split_with(id, out, TileGrid::split_islands)
    }

    /// [`split_islands`](Self::split_islands), for what digging within the `size` cells from
    /// `min` has cut loose. It costs as much as the pieces, not as the whole grid.
    pub fn split_islands_near(
        &mut self,
        id: Id,
        min: [i32; 2],
        size: [u32; 2],
        out: &mut Vec<Id>,
    ) -> Result<()> {
        self.split_with(id, out, |grid, pieces| grid.split_islands_near(min, size, pieces))
    }

    fn split_with(
        &mut self,
        id: Id,
        out: &mut Vec<Id>,
        split: impl FnOnce(&mut TileGrid, &mut Vec<TileGrid>),
    ) -> Result<()> {
        out.clear();
        let mut pieces = Vec::new();
        self.edit_tiles(id, |grid| split(grid, &mut pieces))?;
        for piece in pieces {
            let geometry = Geometry::Grid(Arc::new(piece));
            let piece = self.insert(Collider { geometry, ..self.colliders.collider(id.slot) })?;
            self.colliders.inherit_motion(piece.slot, id.slot);
            out.push(piece);
        }
        out.sort_unstable();
        self.dynamics.rigid.joints.after_split(&self.colliders, id, out);
        if !out.is_empty() {
            out.iter().for_each(|piece| self.colliders.inherit(piece.slot, id.slot));
            self.movers.after_split(&self.colliders, id, out);
            self.crowds.after_split(&self.colliders, id, out);
            self.dynamics.bouncing.after_split(&self.colliders, id, out);
        }
        Ok(())
    }
}
