//! Edits a grid in the world beside a plain map of its cells.

use quadrille::{Id, Merge, Tile, TileChunk, TileGrid, Vec2};

use super::Run;
use super::item::{Cells, Item, Solid};
use crate::support::list;

/// A circle of between these many cells is allowed, but is too slow to model.
const SLOW_FILLS: std::ops::Range<f32> = 200.0..1e13;

impl Run<'_> {
    pub(super) fn edit_tiles(&mut self) {
        let Some(id) = self.pick_grid() else { return };
        let mut cells = self.cells_of(id);
        let cell_size = self.world.tiles(id).unwrap().cell_size();
        let (world, dice) = (&mut self.world, &mut self.dice);
        let (cell, tile, size) = (dice.cell(), dice.tile(), dice.cell_counts());
        match dice.below(10) {
            0..3 => {
                if let Ok(old) = world.set_tile(id, cell, tile) {
                    assert_eq!(cells.insert(cell, tile).unwrap_or_default(), old);
                }
            }
            3..6 => {
                if world.edit_tiles(id, |grid| grid.fill_rect(cell, size, tile)).unwrap().is_ok() {
                    cells.retain(|&other, _| !is_in_rect(other, cell, size));
                    cells.extend(
                        rect(cell, if tile.is_empty() { [0; 2] } else { size })
                            .map(|at| (at, tile)),
                    );
                }
            }
            6 => {
                let (centre, radius) = (dice.offset(5.0), dice.length(3.0));
                let across = |side: f32| 2.0 * radius / side + 1.0;
                if SLOW_FILLS.contains(&(across(cell_size.x) * across(cell_size.y))) {
                    return;
                }
                if world
                    .edit_tiles(id, |grid| grid.fill_circle(centre, radius, tile))
                    .unwrap()
                    .is_ok()
                {
                    cells = checked_circle(world.tiles(id).unwrap(), &cells, centre, radius, tile);
                }
            }
            7 => {
                let key = TileGrid::chunk_of(cell);
                let corner = cell.map(|along| along.rem_euclid(TileGrid::CHUNK_SIZE));
                let chunk = TileChunk::from_fn(|at| if at == corner { tile } else { Tile::EMPTY });
                let load = |grid: &mut TileGrid| match tile.is_empty() {
                    true => Ok(grid.remove_chunk(key)),
                    false => grid.insert_chunk(key, chunk),
                };
                if world.edit_tiles(id, load).unwrap().is_ok() {
                    cells.retain(|&other, _| TileGrid::chunk_of(other) != key);
                    cells.insert(cell, tile);
                }
            }
            8 => return check_exports(world.tiles(id).unwrap(), &cells),
            _ => {
                let is_whole = dice.one_in(2);
                let pieces = list(|out| match is_whole {
                    true => world.split_islands(id, out).unwrap(),
                    false => world.split_islands_near(id, cell, size, out).unwrap(),
                });
                for (number, piece) in pieces.into_iter().enumerate() {
                    self.take_island(id, piece, &mut cells, number == 0);
                }
            }
        }
        cells.retain(|_, tile| !tile.is_empty());
        let grid = self.world.tiles(id).unwrap();
        assert_eq!(Cells::from_iter(grid.tiles()), cells);
        assert_eq!(grid.len(), cells.len() as u64);
        self.plain.items.get_mut(&id).unwrap().solid = Solid::tiles(cell_size, cells);
    }

    fn cells_of(&self, id: Id) -> Cells {
        match &self.plain.items[&id].solid {
            Solid::Tiles(tiles) => tiles.0.clone(),
            Solid::Shape(_) => Cells::new(),
        }
    }

    /// Takes a piece's cells out of `rest`. It stays in the world only if asked, to keep grids few.
    fn take_island(&mut self, parent: Id, piece: Id, rest: &mut Cells, keep: bool) {
        let grid = self.world.tiles(piece).unwrap();
        let cells = Cells::from_iter(grid.tiles());
        assert!(!cells.is_empty() && cells.iter().all(|(at, &tile)| rest.remove(at) == Some(tile)));
        for (&[x, y], _) in cells.iter().filter(|(_, tile)| tile.is_full()) {
            let beside = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
            assert!(!beside.iter().any(|at| rest.get(at).is_some_and(|tile| tile.is_full())));
        }
        let solid = Solid::tiles(grid.cell_size(), cells);
        self.plain.items.insert(piece, Item { solid, ..self.plain.items[&parent].clone() });
        if !keep {
            self.remove(piece);
        }
    }
}

fn is_in_rect(cell: [i32; 2], min: [i32; 2], size: [u32; 2]) -> bool {
    (0..2).all(|axis| {
        (0..i64::from(size[axis])).contains(&(i64::from(cell[axis]) - i64::from(min[axis])))
    })
}

fn rect([x, y]: [i32; 2], [width, height]: [u32; 2]) -> impl Iterator<Item = [i32; 2]> {
    let columns = 0..if height == 0 { 0 } else { width as i32 };
    columns.flat_map(move |i| (0..height as i32).map(move |j| [x + i, y + j]))
}

/// The cells after a circle was filled. Those with centres inside it, and no others, changed.
fn checked_circle(grid: &TileGrid, old: &Cells, centre: Vec2, radius: f32, tile: Tile) -> Cells {
    let new = Cells::from_iter(grid.tiles());
    let (size, centre) = (grid.cell_size().to_array(), centre.to_array().map(f64::from));
    let rounding = 1e-6 * (centre[0].abs() + centre[1].abs() + f64::from(radius));
    for &cell in old.keys().chain(new.keys()) {
        let [x, y] = [0, 1].map(|i| (f64::from(cell[i]) + 0.5) * f64::from(size[i]) - centre[i]);
        let outside = x.hypot(y) - f64::from(radius);
        let expected =
            if outside < 0.0 { tile } else { old.get(&cell).copied().unwrap_or_default() };
        assert!(outside.abs() <= rounding || grid.get(cell) == expected, "cell {cell:?}");
    }
    new
}

fn check_exports(grid: &TileGrid, cells: &Cells) {
    let boxy = cells.iter().filter(|(_, tile)| tile.is_full() || tile.one_way_side().is_some());
    let expected = Vec::from_iter(boxy.map(|(&cell, _)| cell));
    for merge in [Merge::Cell, Merge::Quadtree, Merge::Greedy, Merge::Minimum] {
        let rects = list(|out| grid.rects(merge, out));
        let mut covered = Vec::from_iter(
            rects.iter().flat_map(|one| rect([one.x, one.y], [one.width, one.height])),
        );
        covered.sort_unstable();
        assert_eq!(covered, expected, "{merge:?}");
    }
    for chunk in grid.chunks().filter_map(|key| grid.chunk(key)) {
        assert_eq!(TileChunk::load(&list(|out| chunk.save(out))).unwrap(), chunk);
    }
    let rest = (list(|out| grid.outlines(out)), grid.mass_properties(), grid.aabb());
    assert!(!format!("{rest:?}").contains("NaN"), "{rest:?}");
}
