//! A grid's part in a world's checksum. Each chunk keeps its own until it is edited.

use super::chunk::Chunk;
use super::grid::TileGrid;
use super::tile::Tile;
use crate::digest::Digest;

impl TileGrid {
    pub(crate) fn digest(&self, digest: Digest) -> Digest {
        digest.vector(self.cell_size()).all(self.table.iter().map(|([x, y], chunk)| {
            Digest::START.halves(x as u32, y as u32).word(chunk.digest.get(|| of_chunk(chunk)))
        }))
    }
}

#[inline(never)]
fn of_chunk(chunk: &Chunk) -> Digest {
    let cells = chunk.rows().iter().fold(Digest::START, |all, &row| all.word(row));
    cells.all(chunk.changes().map(|(at, tile @ Tile { form, material })| {
        let side = tile.one_way_side().map_or(0, |side| side as u32 + 1);
        let start = Digest::START.halves(at as u32, side << 16 | u32::from(material));
        form.polygon().points().iter().fold(start, |all, &[x, y]| all.halves(x.into(), y.into()))
    }))
}
