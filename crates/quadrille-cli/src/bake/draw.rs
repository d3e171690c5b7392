//! Draws baked layers: a colour for each layer name and material, and green for what is one-way.

use std::collections::HashMap;

use quadrille::{Aabb, CellRect, Pose, Side, Vec2};

use super::merged::Merged;
use crate::picture::{Picture, PictureFile, Style};

const COLOURS: [[u8; 3]; 6] =
    [[40, 90, 160], [200, 100, 20], [130, 70, 160], [180, 50, 80], [20, 130, 150], [120, 100, 60]];
const ONE_WAY: Style = Style::tinted([30, 150, 60]);
/// How much of a one-way cell's depth is drawn, from its blocking side.
const LEDGE_DEPTH: f32 = 0.25;

pub(super) fn picture<'a>(file: &'a PictureFile, layers: &[Merged]) -> Picture<'a> {
    let area = layers.iter().flat_map(bounds).reduce(Aabb::union).unwrap_or(Aabb::point([0.0; 2]));
    let mut picture = Picture::new(file, area);
    let mut colours = HashMap::new();
    for merged in layers {
        let layer = merged.layer;
        let style = |material: u16| {
            let next = COLOURS[colours.len() % COLOURS.len()];
            Style::tinted(*colours.entry((layer.name(), material)).or_insert(next))
        };
        picture.group(
            &[layer.level(), layer.name()].into_iter().flatten().collect::<Vec<_>>().join(": "),
        );
        draw_layer(&mut picture, merged, style);
    }
    picture
}

fn bounds(merged: &Merged) -> impl Iterator<Item = Aabb> {
    let offset = merged.layer.offset();
    let grid = merged.layer.grid().aabb();
    let shapes =
        merged.layer.shapes().iter().map(|baked| baked.shape.aabb(Pose::at(baked.position)));
    grid.into_iter().chain(shapes).map(move |aabb| Aabb::new(aabb.min + offset, aabb.max + offset))
}

fn draw_layer(picture: &mut Picture, merged: &Merged, mut style: impl FnMut(u16) -> Style) {
    let offset = merged.layer.offset();
    let place = |cells: Vec2| offset + merged.pixels(cells);
    let mut rect =
        |cells: Aabb, style| picture.rect(Aabb::new(place(cells.min), place(cells.max)), style);
    merged.rects.iter().for_each(|cells| rect(area(cells), style(cells.material)));
    merged.one_way.iter().for_each(|cells| rect(ledge(cells), ONE_WAY));
    for outlines in merged.outlines.chunk_by(|a, b| a.material == b.material) {
        let rings = outlines.iter().map(|outline| outline.points.iter().copied().map(place));
        picture.polygon(rings, style(outlines[0].material));
    }
    for &(cell, tile) in &merged.polygons {
        picture.polygon(
            [merged.corners(cell, tile).map(|corner| offset + corner)],
            style(tile.material()),
        );
    }
    for baked in merged.layer.shapes() {
        let style = if baked.one_way.is_some() { ONE_WAY } else { style(baked.material) };
        picture.shape(&baked.shape, Pose::at(offset + baked.position), style);
    }
}

fn area(cells: &CellRect) -> Aabb {
    let corner = Vec2::new(cells.x as f32, cells.y as f32);
    Aabb::new(corner, corner + Vec2::new(cells.width as f32, cells.height as f32))
}

fn ledge(cells: &CellRect) -> Aabb {
    let Aabb { mut min, mut max } = area(cells);
    match cells.one_way {
        Some(Side::MinX) => max.x = min.x + LEDGE_DEPTH,
        Some(Side::MaxX) => min.x = max.x - LEDGE_DEPTH,
        Some(Side::MaxY) => min.y = max.y - LEDGE_DEPTH,
        Some(Side::MinY) | None => max.y = min.y + LEDGE_DEPTH,
    }
    Aabb::new(min, max)
}
