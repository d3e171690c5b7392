//! Blasts and hard knocks, which dig, split and throw.

use quadrille::{Collider, Filter, Id, Pose, Tile, TileGrid, Vec2};

use super::{CELL, Wreckage};
use crate::Result;

/// The radius of a crater, and the one within which bodies are thrown.
pub(super) const BLAST_RADII: [f32; 2] = [2.2, 8.0];
/// The speed that a blast gives to a light body at its middle.
const BLAST_SPEED: f32 = 24.0;
/// A body of this mass gets half of that.
const HEAVY: f32 = 25.0;
/// The share of the dug tiles that fly out, and the most that there may be.
const CHIPS: (f32, usize) = (0.4, 250);
/// An impact with more than this impulse and this speed breaks the tiles that were hit.
const TOUGHNESS: [f32; 2] = [220.0, 7.0];

impl Wreckage {
    pub(super) fn blast(&mut self, at: Vec2) -> Result<()> {
        self.blasts.retain(|&(_, tick)| self.ticks - tick < 60);
        self.blasts.push((at, self.ticks));
        let mut ids = Vec::new();
        self.world.query(Filter::SOLID).within(at, BLAST_RADII[0], &mut ids);
        for &id in &ids {
            self.dig(id, at, BLAST_RADII[0])?;
        }
        let mut near = Vec::new();
        self.world.query(Filter::SOLID).k_nearest(at, usize::MAX, BLAST_RADII[1], &mut near);
        for found in near {
            let (Some(center), Some(mass)) =
                (self.world.center_of_mass(found.id), self.world.mass(found.id))
            else {
                continue;
            };
            // It is thrown from a little below, as the ground would send it.
            let way = (center - at - Vec2::Y * 2.0).try_normalize().unwrap_or_default();
            let speed =
                BLAST_SPEED * (1.0 - found.distance / BLAST_RADII[1]) / (1.0 + mass / HEAVY);
            self.world.apply_impulse(
                found.id,
                way * (speed * mass),
                (found.point + center) * 0.5,
            )?;
        }
        Ok(())
    }

    /// Breaks the tiles that the last step's hardest impacts struck.
    pub(super) fn chip(&mut self) -> Result<()> {
        for at in 0..self.impacts.len() {
            let impact = self.impacts[at];
            if impact.impulse > TOUGHNESS[0] && impact.speed > TOUGHNESS[1] {
                for id in [impact.a, impact.b] {
                    self.dig(id, impact.point, 1.8 * CELL)?;
                }
            }
        }
        Ok(())
    }

    /// Digs a crater in a collider, if that is a grid, and sets loose what it cuts off.
    fn dig(&mut self, id: Id, at: Vec2, radius: f32) -> Result<()> {
        let (Some(before), Some(pose)) = (self.world.tiles(id).cloned(), self.world.pose(id))
        else {
            return Ok(());
        };
        let crater = |grid: &mut TileGrid| grid.fill_circle(pose.to_local(at), radius, Tile::EMPTY);
        let (min, size) = self.world.edit_tiles(id, crater)??;
        for cell in (0..size[0] * size[1])
            .map(|at| [min[0] + (at % size[0]) as i32, min[1] + (at / size[0]) as i32])
        {
            if self.world.tile(id, cell) != Some(before.get(cell)) && self.random.chance(CHIPS.0) {
                self.add_chip(before.get(cell), pose * Pose::at(before.cell_aabb(cell).min))?;
            }
        }
        let mut pieces = Vec::new();
        self.world.split_islands_near(id, min, size, &mut pieces)?;
        pieces.into_iter().try_for_each(|piece| self.world.set_rigid(piece, true))?;
        if self.world.tiles(id).is_some_and(TileGrid::is_empty) {
            self.world.remove(id);
        }
        Ok(())
    }

    fn add_chip(&mut self, tile: Tile, pose: Pose) -> Result<()> {
        let grid = TileGrid::from_fn([0.9 * CELL; 2], [1, 1], |_| tile)?;
        let chip = Collider::tiles(grid).at(pose.position).rotated(pose.rotation).density(2.0);
        let chip = chip.rigid().velocity(self.random.vector(4.0));
        self.chips.push_back(self.world.insert(chip)?);
        if self.chips.len() > CHIPS.1 {
            self.chips.pop_front().and_then(|oldest| self.world.remove(oldest));
        }
        Ok(())
    }
}
