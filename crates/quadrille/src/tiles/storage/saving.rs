//! The stored forms of tiles, chunks and grids.
//!
//! Which cells of a chunk hold tiles is stored as the corners of their outline, so terrain costs
//! about a byte for each corner and nothing for its bulk. Unless all are full and of one material,
//! runs then say which tile each holds.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};
use triomphe::Arc;

use super::cells::{Bitmap, SIZE, places};
use super::chunk::Chunk;
use super::grid::TileGrid;
use super::polygon::UNIT;
use super::side::Side;
use super::stream::TileChunk;
use super::table::reading_order;
use super::tile::{Form, Tile};
use crate::error::{Error, Result};
use crate::math::{Each, Vec2};
use crate::saving::{Contents, Loader, Reader, Saver, Writer, stored_as};

const CELLS: usize = SIZE * SIZE;
/// A chunk of several materials takes 9 kB of memory. With runs no longer than this, it also takes
/// enough bytes that a small file can't fill the memory.
const LONGEST_RUN: usize = 64;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Tile", deny_unknown_fields)]
struct StoredTile {
    form: StoredForm,
    #[serde(default)]
    material: u16,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Form", rename_all = "snake_case")]
enum StoredForm {
    Empty,
    Full,
    OneWay(Side),
    Polygon(Vec<[u16; 2]>),
}

impl StoredTile {
    fn of(&Tile { form, material }: &Tile) -> Self {
        let form = match form {
            Form::Empty => StoredForm::Empty,
            Form::Full => StoredForm::Full,
            Form::OneWay(side) => StoredForm::OneWay(side),
            Form::Shaped(polygon) => StoredForm::Polygon(polygon.points().into()),
        };
        Self { form, material }
    }

    fn build(self) -> Result<Tile> {
        let in_cells = |point: [u16; 2]| point.each(|units| f32::from(units) / f32::from(UNIT));
        let tile = match self.form {
            StoredForm::Empty => Tile::EMPTY,
            StoredForm::Full => Tile::SOLID,
            StoredForm::OneWay(side) => Tile::one_way(side),
            StoredForm::Polygon(points) => Tile::polygon(points.into_iter().map(in_cells))?,
        };
        Ok(tile.with_material(self.material))
    }
}

stored_as!(Tile, StoredTile);

/// Which cells hold a tile, row by row.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Cells {
    /// How many cells come between each corner and the one before. A cell holds a tile if an odd
    /// number of corners have neither a greater x nor a greater y.
    Corners(Vec<u16>),
    /// Eight to a byte, for noise.
    Bits(Vec<u8>),
}

impl Cells {
    fn of(rows: &Bitmap) -> Self {
        let corners: Bitmap = core::array::from_fn(|y| {
            let edges = rows[y] ^ y.checked_sub(1).map_or(0, |below| rows[below]);
            edges ^ edges << 1
        });
        if corners.iter().map(|row| row.count_ones() as usize).sum::<usize>() > CELLS / 8 {
            return Self::Bits(rows.iter().flat_map(|row| row.to_le_bytes()).collect());
        }
        let mut next = 0;
        let gap =
            |[x, y]: [usize; 2]| y * SIZE + x - core::mem::replace(&mut next, y * SIZE + x + 1);
        Self::Corners(places(&corners).map(gap).map(|gap| gap as u16).collect())
    }

    fn build(self) -> Option<Bitmap> {
        let mut rows = [0; SIZE];
        match self {
            Self::Corners(gaps) => {
                let mut next = 0;
                for gap in gaps {
                    let at = next + usize::from(gap);
                    *rows.get_mut(at / SIZE)? ^= u64::MAX << (at % SIZE);
                    next = at + 1;
                }
                (1..SIZE).for_each(|y| rows[y] ^= rows[y - 1]);
            }
            Self::Bits(bytes) if bytes.len() == CELLS / 8 => {
                rows = core::array::from_fn(|y| u64::from_le_bytes(bytes.as_chunks().0[y]));
            }
            Self::Bits(_) => return None,
        }
        Some(rows)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "TileChunk", deny_unknown_fields)]
struct StoredChunk {
    cells: Cells,
    /// Each distinct tile, in the order in which they first come.
    tiles: Vec<Tile>,
    /// A place in `tiles`, and a number of cells. Empty cells count, and stay empty.
    runs: Vec<(u16, u8)>,
}

impl StoredChunk {
    fn of(TileChunk(chunk): &TileChunk) -> Self {
        let (mut tiles, mut numbers, mut runs) = (Vec::new(), BTreeMap::new(), Vec::new());
        let (mut changes, mut start) = (chunk.changes().peekable(), 0);
        while let Some((_, tile)) = changes.next() {
            let number = *numbers.entry(tile).or_insert_with(|| {
                tiles.push(tile);
                tiles.len() as u16 - 1
            });
            let end = changes.peek().map_or(CELLS, |next| next.0);
            if end - start < CELLS || !tile.is_full() {
                let length = |first: usize| (end - first).min(LONGEST_RUN) as u8;
                runs.extend((start..end).step_by(LONGEST_RUN).map(|first| (number, length(first))));
            }
            start = end;
        }
        Self { cells: Cells::of(chunk.rows()), tiles, runs }
    }

    fn build(self) -> Result<TileChunk> {
        let wrong = |problem| Error::WrongKind { problem };
        let rows = self.cells.build().ok_or(wrong("a chunk's cells must be 64 by 64"))?;
        let plain = Tile::SOLID.with_material(self.tiles.first().map_or(0, |tile| tile.material));
        let mut chunk = Chunk::from_rows(rows, plain.material);
        if self.runs.is_empty() && (chunk.is_empty() || self.tiles == [plain]) {
            return Ok(TileChunk(Arc::new(chunk)));
        }
        let lengths = self.runs.iter().map(|run| usize::from(run.1));
        if lengths.clone().any(|length| length > LONGEST_RUN) || lengths.sum::<usize>() != CELLS {
            return Err(wrong("a chunk's runs must cover 4,096 cells, up to 64 at a time"));
        }
        let mut cells = (0..CELLS).map(|at| [at % SIZE, at / SIZE]);
        for (number, length) in self.runs {
            let tile = self.tiles.get(usize::from(number));
            let tile = tile.ok_or(wrong("a chunk's run names a tile that it doesn't have"))?;
            let differs = *tile != plain;
            for [x, y] in cells.by_ref().take(length.into()) {
                if differs && rows[y] >> x & 1 == 1 {
                    chunk.set([x, y], tile);
                }
            }
        }
        Ok(TileChunk(Arc::new(chunk)))
    }
}

stored_as!(TileChunk, StoredChunk);

/// # Saving
impl TileChunk {
    /// Replaces `out` with the chunk in a compact form, which every later version can
    /// [load](Self::load). It needs the `serde` feature.
    ///
    /// ```
    /// use quadrille::{Tile, TileChunk};
    ///
    /// let (ground, mut bytes) = (TileChunk::from_fn(|[_, y]| Tile::from(y < 10)), Vec::new());
    /// ground.save(&mut bytes);
    /// assert!(bytes.len() < 64);
    /// assert_eq!(TileChunk::load(&bytes)?, ground);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn save(&self, out: &mut Vec<u8>) {
        Saver::run(Contents::Chunk, out, |out| out.state.put(self));
    }

    /// The chunk that [`save`](Self::save) wrote.
    ///
    /// # Errors
    ///
    /// As for [`World::load`](crate::World::load).
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Loader::run(Contents::Chunk, bytes, |input| input.state.take())
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "TileGrid", deny_unknown_fields)]
struct StoredGrid {
    cell_size: Vec2,
    chunks: Vec<([i32; 2], TileChunk)>,
}

impl StoredGrid {
    fn of(grid: &TileGrid) -> Self {
        let chunks = grid.chunks().filter_map(|key| Some((key, grid.chunk(key)?)));
        Self { cell_size: grid.cell_size(), chunks: chunks.collect() }
    }

    fn build(mut self) -> Result<TileGrid> {
        let mut grid = TileGrid::new(self.cell_size)?;
        self.chunks.retain(|(_, chunk)| !chunk.0.is_empty());
        self.chunks.sort_unstable_by_key(|(key, _)| reading_order(key));
        if self.chunks.windows(2).any(|two| two[0].0 == two[1].0) {
            return Err(Error::WrongKind { problem: "a stored grid has the same chunk twice" });
        }
        // Solid rock is shared, as a fill leaves it.
        let mut rock = BTreeMap::new();
        for (key, TileChunk(mut chunk)) in self.chunks {
            grid.check_chunk(key, &chunk)?;
            if let Some(material) = chunk.only_material().filter(|_| chunk.is_full()) {
                chunk = rock.entry(material).or_insert(chunk).clone();
            }
            grid.replace_chunk(key, Some(chunk));
        }
        grid.table.sort_keys();
        Ok(grid)
    }
}

stored_as!(TileGrid, StoredGrid);

/// In a world, a grid also keeps its list of changed chunks, as a clone does.
impl TileGrid {
    pub(crate) fn save(&self, out: &mut Writer) {
        let mut changed = self.table.changed().to_vec();
        changed.sort_unstable_by_key(reading_order);
        changed.dedup();
        out.put(self);
        out.put((!self.chunks().eq(changed.iter().copied())).then_some(&changed));
    }

    pub(crate) fn load(input: &mut Reader<'_>) -> Result<Self> {
        let mut grid: Self = input.take()?;
        if let Some(changed) = input.take::<Option<Vec<[i32; 2]>>>()? {
            input.require(changed.iter().all(|&key| grid.range.keys().contains(key)))?;
            grid.table.take_changed(&mut Vec::new());
            changed.into_iter().for_each(|key| _ = grid.table.entry(key));
            grid.table.sort_keys();
        }
        Ok(grid)
    }
}
