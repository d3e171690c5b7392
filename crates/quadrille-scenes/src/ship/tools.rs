//! Digging and building, in the terrain and in ships alike.

use quadrille::{Filter, Id, Pose, Shape, Tile, Vec2};

use super::craft::Craft;
use super::{CRAFT, LAND, Ship};
use crate::material::Material;
use crate::{Input, Result};

/// A shaft that this digs is wide enough for the character.
const CUTTER_RADIUS: f32 = 0.6;
/// A tile built this close to a grid becomes part of it.
const BUILDING_REACH: f32 = 1.0;
/// The bot starts a cut once in this many ticks, and takes this many over it.
const BOT_CUT: [u32; 2] = [300, 40];
/// The bot spares ships that have no more tiles than this.
const BOT_SPARES: u64 = 55;

impl Ship {
    pub(super) fn use_tools(&mut self, input: &Input) -> Result<()> {
        let cutter = match input.pads[0] {
            None if !input.primary => self.bot_cutter(),
            _ => input.pointer.filter(|_| input.primary),
        };
        if let Some(to) = cutter {
            // A quick stroke leaves no gaps.
            self.dig(self.cutter.unwrap_or(to), to)?;
        }
        self.cutter = cutter;
        input.pointer.filter(|_| input.secondary).map_or(Ok(()), |at| self.build(at))
    }

    /// Now and then, sweeps down through the nearest ship but the character's own.
    fn bot_cutter(&mut self) -> Option<Vec2> {
        let [period, length] = BOT_CUT;
        let phase = (self.ticks + period / 2) % period;
        if phase == 0 {
            let is_fair_game = |id: Id, _| {
                let is_large = self.world.tiles(id).is_some_and(|grid| grid.len() > BOT_SPARES);
                is_large && Some(id) != self.flagship
            };
            let ships = self.world.query(Filter::SOLID.mask(CRAFT).predicate(&is_fair_game));
            self.victim = ships.nearest(self.focus, super::VIEW.x / 3.0).map(|nearest| nearest.id);
        }
        let pose = self.world.pose(self.victim.filter(|_| phase < length)?)?;
        Some(pose.to_world([-3.0, 10.0 * phase as f32 / length as f32 - 5.0]))
    }

    fn dig(&mut self, from: Vec2, to: Vec2) -> Result<()> {
        let stroke = Shape::capsule(from, to, CUTTER_RADIUS)?;
        let mut found = std::mem::take(&mut self.found);
        self.world.query(Filter::ALL).cells_overlapping(&stroke, Pose::IDENTITY, &mut found)?;
        for dug in found.chunk_by(|a, b| a.id == b.id) {
            let (id, mut min, mut max) = (dug[0].id, dug[0].cell, dug[0].cell);
            for tile in dug {
                self.world.set_tile(id, tile.cell, Tile::EMPTY)?;
                min = [0, 1].map(|axis| min[axis].min(tile.cell[axis]));
                max = [0, 1].map(|axis| max[axis].max(tile.cell[axis]));
            }
            self.ids.clear();
            if self.land.is_caves || self.world.layers(id) == Some(CRAFT) {
                let size = [0, 1].map(|axis| max[axis].abs_diff(min[axis]) + 1);
                self.world.split_islands_near(id, min, size, &mut self.ids)?;
            }
            self.set_loose()?;
            self.after_edit(id)?;
        }
        self.found = found;
        Ok(())
    }

    /// Makes crafts of the pieces that have just been split from a grid.
    fn set_loose(&mut self) -> Result<()> {
        for &piece in &self.ids {
            self.world.set_rigid(piece, true)?;
            self.world.set_layers(piece, CRAFT)?;
            self.crafts.push(Craft::of(&mut self.world, piece)?);
        }
        Ok(())
    }

    fn build(&mut self, at: Vec2) -> Result<()> {
        let near = self.world.query(Filter::SOLID.mask(LAND | CRAFT)).nearest(at, BUILDING_REACH);
        let id = near.filter(|near| near.cell.is_some()).map_or(self.land.id, |near| near.id);
        let (Some(grid), Some(pose)) = (self.world.tiles(id), self.world.pose(id)) else {
            return Ok(());
        };
        let Some([x, y]) = grid.cell_at(pose.to_local(at)) else { return Ok(()) };
        let is_craft = self.world.layers(id) == Some(CRAFT);
        let beside = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
        let would_float = is_craft && beside.iter().all(|&cell| grid.get(cell).is_empty());

        // A little smaller than the cell, as things that only touch it are not in the way.
        let cell = grid.cell_aabb([x, y]).grown(-0.01);
        let (block, place) =
            (Shape::rect(cell.size().x, cell.size().y)?, pose * Pose::at(cell.center()));
        self.world.query(Filter::SOLID).overlapping(&block, place, &mut self.ids);
        if self.ids.is_empty() && !would_float {
            let material = if is_craft { Material::Hull } else { Material::Brick };
            self.world.set_tile(id, [x, y], material.block())?;
            self.after_edit(id)?;
        }
        Ok(())
    }

    fn after_edit(&mut self, id: Id) -> Result<()> {
        self.merged = None;
        let Some(place) = self.crafts.iter().position(|craft| craft.id == id) else {
            return Ok(());
        };
        if self.world.tiles(id).is_some_and(|grid| grid.is_empty()) {
            self.world.remove(id);
            self.crafts.remove(place);
        } else {
            self.crafts[place] = Craft::of(&mut self.world, id)?;
        }
        Ok(())
    }
}
