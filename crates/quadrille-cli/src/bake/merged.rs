//! Merges each baked layer's cells into rectangles or outlines.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use quadrille::{CellRect, Merge, Outline, Tile, Vec2};
use quadrille_maps::BakedLayer;

use crate::progress::Progress;

/// A rectangle for each of this many cells takes about a gigabyte.
const MOST_SINGLE_CELLS: u64 = 50_000_000;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Style {
    /// A rectangle for each cell
    Cell,
    /// The squares of a quadtree in each 64 x 64 chunk
    Quadtree,
    /// Rectangles grown right, then down
    Greedy,
    /// The fewest rectangles possible
    Minimum,
    /// Closed loops around the solid cells, which have no seams
    Outline,
}

pub(super) struct Merged<'a> {
    pub layer: &'a BakedLayer,
    pub rects: Vec<CellRect>,
    pub one_way: Vec<CellRect>,
    pub outlines: Vec<Outline>,
    /// Slopes and the like, unless they are part of the outlines.
    pub polygons: Vec<([i32; 2], Tile)>,
    pub time: Duration,
}

pub(super) fn all<'a>(
    layers: &'a [BakedLayer],
    style: Style,
    progress: &Progress,
) -> Result<Vec<Merged<'a>>> {
    let cells: u64 = layers.iter().map(|layer| layer.grid().len()).sum();
    ensure!(
        style != Style::Cell || cells <= MOST_SINGLE_CELLS,
        "{cells} solid cells are more than the limit of {MOST_SINGLE_CELLS} for --merge cell"
    );
    let merge = |(layer, number)| {
        progress.step(format!("Merging layer {number} of {}", layers.len()));
        Merged::new(layer, style)
    };
    Ok(layers.iter().zip(1..).map(merge).collect())
}

impl<'a> Merged<'a> {
    fn new(layer: &'a BakedLayer, style: Style) -> Self {
        let start = Instant::now();
        let export = layer.grid().export().by_material();
        let (mut rects, mut outlines, mut polygons) = (Vec::new(), Vec::new(), Vec::new());
        let merge = match style {
            Style::Cell => Merge::Cell,
            Style::Quadtree => Merge::Quadtree,
            // Outlines need only the one-way rectangles, which any merge gives.
            Style::Greedy | Style::Outline => Merge::Greedy,
            Style::Minimum => Merge::Minimum,
        };
        export.rects(merge, &mut rects);
        let one_way = rects.split_off(rects.partition_point(|rect| rect.one_way.is_none()));
        if style == Style::Outline {
            rects = Vec::new();
            export.outlines(&mut outlines);
        } else {
            export.polygons(&mut polygons);
        }
        Self { layer, rects, one_way, outlines, polygons, time: start.elapsed() }
    }

    /// From cells to pixels, about the layer's offset.
    pub fn pixels(&self, cells: Vec2) -> Vec2 {
        let size = self.layer.grid().cell_size();
        Vec2::new(cells.x * size.x, cells.y * size.y)
    }

    /// The corners of one of the `polygons`, in pixels about the layer's offset.
    pub fn corners(&self, [x, y]: [i32; 2], tile: Tile) -> impl Iterator<Item = Vec2> {
        let corner = self.pixels(Vec2::new(x as f32, y as f32));
        tile.points().map(move |point| corner + self.pixels(point))
    }
}
