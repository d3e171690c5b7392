//! Writes format 1 of a bake's output, as docs/maps.md describes it.
//!
//! Lists are written as their items are made, so that a huge map needs no more memory.

use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use quadrille::{CellRect, Pose, Side, Vec2};
use quadrille_maps::Objects;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::geometry::Geometry;
use super::layout::Layout;
use super::merged::Merged;
use super::objects::{Level, Object};

const FORMAT: u32 = 1;

pub(super) fn write(
    layers: &[Merged],
    objects: Option<&Objects>,
    has_materials: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    // Most writes are of a byte or two, which is slow through `dyn`.
    let mut out = BufWriter::with_capacity(1 << 16, out);
    let mut serializer = serde_json::Serializer::with_formatter(&mut out, Layout::default());
    let mut whole = serializer.serialize_map(None)?;
    whole.serialize_entry("format", &FORMAT)?;
    let layers = layers.iter().map(|merged| Layer { merged, has_materials });
    whole.serialize_entry("layers", &List(layers))?;
    if let Some(objects) = objects {
        whole.serialize_entry("objects", &List(objects.iter().map(Object::new)))?;
        whole.serialize_entry("levels", &List(objects.levels().iter().map(Level::new)))?;
    }
    whole.end()?;
    writeln!(out)?;
    out.flush()
}

/// An iterator, written as a list.
pub(super) struct List<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

struct Layer<'a> {
    merged: &'a Merged<'a>,
    has_materials: bool,
}

#[derive(serde::Serialize)]
struct Shape<'a> {
    #[serde(flatten)]
    geometry: Geometry,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    one_way: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    material: Option<u16>,
}

#[derive(serde::Serialize)]
struct OneWay {
    rect: (i32, i32, u32, u32),
    side: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    material: Option<u16>,
}

impl Serialize for Layer<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Merged { layer, rects, outlines, one_way, .. } = self.merged;
        let mut keys = serializer.serialize_map(None)?;
        keys.serialize_entry("level", &layer.level())?;
        keys.serialize_entry("name", &layer.name())?;
        keys.serialize_entry("cell_size", &layer.grid().cell_size().to_array())?;
        keys.serialize_entry("offset", &layer.offset().to_array())?;
        keys.serialize_entry("solid", &layer.solid_cells())?;
        keys.serialize_entry("rects", &List(rects.iter().map(rect)))?;
        let loops =
            outlines.iter().map(|ring| List(ring.points.iter().copied().map(Vec2::to_array)));
        keys.serialize_entry("outlines", &List(loops))?;
        keys.serialize_entry("shapes", &List(self.shapes()))?;
        let runs = one_way.iter().map(|cells| OneWay {
            rect: rect(cells),
            side: cells.one_way.map(side),
            material: self.has_materials.then_some(cells.material),
        });
        keys.serialize_entry("one_way", &List(runs))?;
        if self.has_materials {
            keys.serialize_entry("rect_materials", &List(rects.iter().map(|it| it.material)))?;
            keys.serialize_entry(
                "outline_materials",
                &List(outlines.iter().map(|it| it.material)),
            )?;
            keys.serialize_entry("material_names", &BTreeMap::from_iter(layer.material_names()))?;
        }
        if let Some(depth) = layer.depth() {
            keys.serialize_entry("depth", &depth)?;
        }
        keys.end()
    }
}

impl Layer<'_> {
    fn shapes(&self) -> impl Iterator<Item = Shape<'_>> + Clone {
        let tiles = self.merged.polygons.iter().map(|&(cell, tile)| Shape {
            geometry: Geometry::convex(self.merged.corners(cell, tile)),
            cell: Some(cell),
            id: None,
            name: None,
            one_way: None,
            material: self.has_materials.then_some(tile.material()),
        });
        tiles.chain(self.merged.layer.shapes().iter().map(|baked| Shape {
            geometry: Geometry::new(&baked.shape, Pose::at(baked.position)),
            cell: baked.cell,
            id: baked.object_id(),
            name: baked.object_name(),
            one_way: baked.one_way.map(side),
            material: self.has_materials.then_some(baked.material),
        }))
    }
}

fn rect(&CellRect { x, y, width, height, .. }: &CellRect) -> (i32, i32, u32, u32) {
    (x, y, width, height)
}

pub(super) fn side(side: Side) -> &'static str {
    match side {
        Side::MinX => "left",
        Side::MaxX => "right",
        Side::MinY => "top",
        Side::MaxY => "bottom",
    }
}
