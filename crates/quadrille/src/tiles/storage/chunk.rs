//! The tiles of 64 × 64 cells. A chunk of full tiles in one material is two bits a cell, and
//! materials and other forms are stored only once it has them.

use alloc::boxed::Box;

use super::cells::{Bitmap, CellBox, SIZE, cell_in, places};
use super::forms::Forms;
use super::tile::{Form, Tile};
use crate::digest::CachedDigest;
use crate::math::Each;

#[derive(Clone)]
pub(crate) struct Chunk {
    /// The cells that hold a tile, by rows and then by columns, so that a ray can read 64 cells
    /// at a time whichever way it runs.
    lines: [Bitmap; 2],
    /// Which rows, and which columns, hold any tile.
    used: [u64; 2],
    forms: Option<Box<Forms>>,
    materials: Option<Box<[[u16; SIZE]; SIZE]>>,
    /// The material of every tile, while `materials` is `None`.
    material: u16,
    len: u16,
    pub(super) digest: CachedDigest,
}

impl Chunk {
    pub(crate) const fn new() -> Self {
        Self {
            lines: [[0; SIZE]; 2],
            used: [0; 2],
            forms: None,
            materials: None,
            material: 0,
            len: 0,
            digest: CachedDigest::new(),
        }
    }

    pub(crate) fn from_fn(mut tile_at: impl FnMut([usize; 2]) -> Tile) -> Self {
        let mut chunk = Self::new();
        for y in 0..SIZE {
            for x in 0..SIZE {
                let tile = tile_at([x, y]);
                if !tile.is_empty() {
                    chunk.set([x, y], &tile);
                }
            }
        }
        chunk
    }

    /// Full tiles of one material.
    #[cfg(feature = "serde")]
    pub(super) fn from_rows(rows: Bitmap, material: u16) -> Self {
        // Swapping the off-diagonal quarters of ever smaller squares transposes the whole.
        let (mut columns, mut mask) = (rows, u64::MAX);
        for half in [32, 16, 8, 4, 2, 1] {
            mask ^= mask << half;
            for y in (0..SIZE).filter(|y| y & half == 0) {
                let differing = (columns[y] >> half ^ columns[y + half]) & mask;
                columns[y] ^= differing << half;
                columns[y + half] ^= differing;
            }
        }
        let any = |lines: &Bitmap| lines.iter().fold(0, |any, line| any | line);
        let len = rows.iter().map(|row| row.count_ones() as u16).sum();
        let used = [any(&columns), any(&rows)];
        Self { lines: [rows, columns], used, material, len, ..Self::new() }
    }

    /// Row by row, each tile that differs from the one before it, with the number of its cell.
    pub(super) fn changes(&self) -> impl Iterator<Item = (usize, Tile)> {
        let most = if self.forms.is_none() && self.materials.is_none() { 1 } else { usize::MAX };
        let mut last = (&Form::Empty, 0);
        let differs = move |&at: &_| core::mem::replace(&mut last, self.lookup(at)) != last;
        places(self.rows())
            .take(most)
            .filter(differs)
            .map(|[x, y]| (y * SIZE + x, self.get([x, y])))
    }

    /// How many cells hold a tile.
    #[inline]
    pub(crate) fn len(&self) -> u64 {
        self.len.into()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether it may have one-way or shaped tiles.
    #[inline]
    pub(crate) fn has_forms(&self) -> bool {
        self.forms.is_some()
    }

    /// Whether every cell holds a full tile.
    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        usize::from(self.len) == SIZE * SIZE
            && self.forms.as_ref().is_none_or(|forms| forms.rows == [0; SIZE])
    }

    /// The cells that hold a tile of any form.
    #[inline]
    pub(crate) fn rows(&self) -> &Bitmap {
        &self.lines[0]
    }

    /// [`rows`](Self::rows) for axis 0, and its transpose for axis 1.
    #[inline]
    pub(crate) fn lines_along(&self, axis: usize) -> &Bitmap {
        &self.lines[axis]
    }

    /// A bit for each of the [lines along](Self::lines_along) an axis that holds a tile.
    #[inline]
    pub(crate) fn used_along(&self, axis: usize) -> u64 {
        self.used[axis]
    }

    /// The one-way and shaped tiles of a row.
    #[inline]
    pub(crate) fn special_row(&self, y: usize) -> u64 {
        self.forms.as_ref().map_or(0, |forms| forms.rows[y])
    }

    #[inline]
    pub(crate) fn one_way_row(&self, y: usize) -> u64 {
        self.forms.as_ref().map_or(0, |forms| forms.one_way[y])
    }

    #[inline]
    pub(crate) fn full_row(&self, y: usize) -> u64 {
        self.rows()[y] & !self.special_row(y)
    }

    #[inline(always)]
    pub(crate) fn form(&self, place @ [x, y]: [usize; 2]) -> &Form {
        let plain = Form::plain(self.rows()[y] >> x & 1 == 1);
        self.forms.as_ref().and_then(|forms| forms.get(place)).unwrap_or(plain)
    }

    /// The material of a cell that holds a tile.
    #[inline]
    pub(crate) fn material(&self, [x, y]: [usize; 2]) -> u16 {
        self.materials.as_ref().map_or(self.material, |materials| materials[y][x])
    }

    /// The cells of a row that have one of these materials, if they hold a tile.
    #[cold]
    pub(crate) fn row_of(&self, materials: &[u16], y: usize) -> u64 {
        let Some(cells) = &self.materials else {
            return if materials.contains(&self.material) { u64::MAX } else { 0 };
        };
        // Comparing into bytes is vectorised, and a product gathers eight of them into bits.
        let mut matches = [0; SIZE];
        for &material in materials {
            (0..SIZE).for_each(|x| matches[x] |= u8::from(cells[y][x] == material));
        }
        let gathered = |bytes| u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        matches.as_chunks().0.iter().rfold(0, |row, &bytes| row << 8 | gathered(bytes))
    }

    /// The material of all its tiles, unless they may differ.
    #[inline]
    pub(crate) fn only_material(&self) -> Option<u16> {
        self.materials.is_none().then_some(self.material)
    }

    /// The form and the material of a cell. An empty one has material 0.
    #[inline(always)]
    pub(crate) fn lookup(&self, place @ [x, y]: [usize; 2]) -> (&Form, u16) {
        (self.form(place), self.material(place) * (self.rows()[y] >> x & 1) as u16)
    }

    #[inline]
    pub(crate) fn get(&self, place: [usize; 2]) -> Tile {
        let (&form, material) = self.lookup(place);
        Tile { form, material }
    }

    #[inline]
    pub(crate) fn set(&mut self, place: [usize; 2], tile: &Tile) {
        if self.forms.is_some() || !(tile.is_empty() | tile.is_full()) {
            self.set_form(place, tile);
        }
        self.set_plain(place, !tile.is_empty(), tile.material);
    }

    /// Fills or empties a cell, leaving aside its form.
    #[inline(always)]
    pub(crate) fn set_plain(&mut self, place @ [x, y]: [usize; 2], filled: bool, material: u16) {
        if (self.materials.is_some() | (material != self.material)) && filled {
            self.set_material(place, material);
        }
        let (was, is) = (self.rows()[y] >> x & 1, u64::from(filled));
        for (axis, line, along) in [(0, y, x), (1, x, y)] {
            self.lines[axis][line] ^= (was ^ is) << along;
            let is_used = u64::from(self.lines[axis][line] != 0);
            self.used[axis] = self.used[axis] & !(1 << line) | is_used << line;
        }
        self.len = self.len + is as u16 - was as u16;
        self.digest = CachedDigest::new();
    }

    fn set_form(&mut self, place: [usize; 2], tile: &Tile) {
        let forms = self.forms.get_or_insert_with(|| Box::new(Forms::new()));
        forms.remove(place);
        if !tile.is_empty() && !tile.is_full() {
            forms.insert(place, tile.form);
        }
    }

    fn set_material(&mut self, [x, y]: [usize; 2], material: u16) {
        if self.is_empty() && self.materials.is_none() {
            self.material = material;
            return;
        }
        let all = self.material;
        self.materials.get_or_insert_with(|| Box::new([[all; SIZE]; SIZE]))[y][x] = material;
    }

    /// The smallest box around its tiles, when it is the chunk at `key`.
    pub(crate) fn bounds(&self, key: [i32; 2]) -> CellBox {
        if self.is_empty() {
            return CellBox::EMPTY;
        }
        let used = [self.used[1], self.used[0]];
        CellBox {
            min: cell_in(key, used.each(|bits| bits.trailing_zeros() as usize)),
            max: cell_in(key, used.each(|bits| bits.ilog2() as usize)),
        }
    }
}

impl PartialEq for Chunk {
    fn eq(&self, other: &Self) -> bool {
        self.rows() == other.rows() && places(self.rows()).all(|at| self.get(at) == other.get(at))
    }
}
