//! The limits that keep a damaged or hostile file from exhausting memory or time.

use crate::error::{Error, ErrorKind, Result};

/// The most of something that a map may have.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub most: u64,
    what: &'static str,
}

/// Room for two layers of the largest size, written as CSV.
pub(crate) const BYTES: Limit = Limit { most: 1 << 30, what: "bytes in a file and those it uses" };
/// Six times an 8,400 × 2,400 world. It also caps a layer's decompressed data, at 512 MiB.
pub(crate) const LAYER_CELLS: Limit = Limit { most: 1 << 27, what: "cells in one layer" };
/// Twenty-six layers of an 8,400 × 2,400 world, which take 2 GiB.
pub(crate) const MAP_CELLS: Limit = Limit { most: 1 << 29, what: "cells in all layers" };
/// As many 64 × 64 chunks as `MAP_CELLS` fills, so that scattered cells cost no more than dense.
pub(crate) const CHUNKS: Limit = Limit { most: 1 << 17, what: "64 x 64 chunks with solid cells" };
/// Merging takes memory for each. An 8,400 × 2,400 chessboard has ten million.
pub(crate) const STRETCHES: Limit = Limit { most: 1 << 24, what: "separate runs of solid cells" };
/// Real maps nest under ten deep. Two levels of JSON make one group of layers.
pub(crate) const NESTING: Limit = Limit { most: 100, what: "levels of nesting" };
/// Each takes about 60 bytes while the file is read. Cell data doesn't count.
pub(crate) const NODES: Limit =
    Limit { most: 1 << 24, what: "elements and values in one file or world" };
/// The largest real tilesets have tens of thousands.
pub(crate) const VALUES: Limit = Limit { most: 1 << 20, what: "different tiles in one layer" };
/// A tile's shapes are repeated at every cell that holds it, so a small file can ask for many.
pub(crate) const SHAPE_POINTS: Limit = Limit { most: 1 << 23, what: "points in all shapes" };
/// A class's defaults and a template's properties are copied to all that use them.
pub(crate) const COPIES: Limit = Limit { most: 1 << 28, what: "bytes of inherited properties" };
/// A grid of 256 × 256 maps.
pub(crate) const MAPS: Limit = Limit { most: 1 << 16, what: "maps in a world" };
/// Each is tried on every file in the folder. Real worlds have a few.
pub(crate) const PATTERNS: Limit = Limit { most: 256, what: "patterns in a world" };

impl Limit {
    pub fn divided(self, by: u64) -> Self {
        Self { most: self.most / by, ..self }
    }

    #[inline]
    pub fn check(self, count: u64) -> Result<()> {
        if count <= self.most { Ok(()) } else { Err(self.passed()) }
    }

    #[cold]
    fn passed(self) -> Error {
        Error::new(
            ErrorKind::TooLarge,
            format!("more than the limit of {} {}", self.most, self.what),
        )
    }
}

/// A running total, held to a limit.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    limit: Limit,
    spent: u64,
}

impl Budget {
    pub fn new(limit: Limit) -> Self {
        Self { limit, spent: 0 }
    }

    pub fn spent(&self) -> usize {
        self.spent as usize
    }

    #[inline]
    pub fn spend(&mut self, amount: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(amount as u64);
        self.limit.check(self.spent)
    }
}

/// The number of cells in a layer of this size, if that is allowed.
pub(crate) fn layer_cells([width, height]: [u32; 2]) -> Result<usize> {
    let cells = u64::from(width) * u64::from(height);
    LAYER_CELLS.check(cells).map_err(|error| error.within(format!("{width} x {height} cells")))?;
    Ok(cells as usize)
}
