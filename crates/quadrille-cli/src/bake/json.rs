//! Writes format 1 of a bake's output, as docs/maps.md describes it.
//!
//! The text is written as it is made, one item to a line, so that a huge map needs no more memory
//! and a small edit makes a small diff.

use std::fmt::{self, Display};
use std::io::{self, Write};

use quadrille::{CellRect, Pose, Shape, ShapeKind, Side, Vec2};
use quadrille_maps::BakedShape;
use serde_json::Value;

use super::merged::Merged;

const FORMAT: u32 = 1;

pub(super) fn write(layers: &[Merged], has_materials: bool, out: &mut dyn Write) -> io::Result<()> {
    write!(out, r#"{{"format": {FORMAT}, "layers": ["#)?;
    for (index, merged) in layers.iter().enumerate() {
        out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
        write_layer(merged, has_materials, out)?;
    }
    writeln!(out, "\n]}}")
}

fn write_layer(merged: &Merged, has_materials: bool, out: &mut dyn Write) -> io::Result<()> {
    let layer = merged.layer;
    write!(
        out,
        r#" {{"level": {}, "name": {}, "#,
        Value::from(layer.level()),
        Value::from(layer.name())
    )?;
    write!(out, r#""cell_size": {}, "#, point(layer.grid().cell_size()))?;
    write!(out, r#""offset": {}, "solid": {}"#, point(layer.offset()), layer.solid_cells())?;
    write_list("rects", merged.rects.iter().map(rect), out)?;
    write_list(
        "outlines",
        merged.outlines.iter().map(|outline| points(outline.points.iter().copied())),
        out,
    )?;

    let material = |material: u16| match has_materials {
        true => format!(r#", "material": {material}"#),
        false => String::new(),
    };
    let tiles = merged.polygons.iter().map(|&(cell, tile)| {
        let (corners, material) = (points(merged.corners(cell, tile)), material(tile.material()));
        format!(r#"{{"type": "polygon", "points": {corners}, "cell": {cell:?}{material}}}"#)
    });
    let shapes = layer.shapes().iter().map(|baked| {
        format!(
            "{{{}{}{}}}",
            geometry(&baked.shape, baked.position),
            origin(baked),
            material(baked.material)
        )
    });
    write_list("shapes", tiles.chain(shapes), out)?;
    let one_way = merged.one_way.iter().filter_map(|cells| {
        let (side, material) = (side(cells.one_way?), material(cells.material));
        Some(format!(r#"{{"rect": {}, "side": "{side}"{material}}}"#, rect(cells)))
    });
    write_list("one_way", one_way, out)?;

    if has_materials {
        write_list("rect_materials", merged.rects.iter().map(|rect| rect.material), out)?;
        write_list(
            "outline_materials",
            merged.outlines.iter().map(|outline| outline.material),
            out,
        )?;
        let names = layer.material_names().map(|(number, name)| (number.to_string(), name));
        write!(out, ",\n  \"material_names\": {}", names.collect::<Value>())?;
    }
    write!(out, "}}")
}

fn write_list(
    key: &str,
    items: impl Iterator<Item = impl Display>,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, ",\n  \"{key}\": [")?;
    for (index, item) in items.enumerate() {
        write!(out, "{}\n   {item}", if index == 0 { "" } else { "," })?;
    }
    write!(out, "]")
}

fn rect(&CellRect { x, y, width, height, .. }: &CellRect) -> impl Display + use<> {
    fmt::from_fn(move |f| write!(f, "[{x}, {y}, {width}, {height}]"))
}

/// Whole numbers have no decimal point, and none has an exponent.
fn point(Vec2 { x, y }: Vec2) -> String {
    format!("[{x}, {y}]")
}

fn points(points: impl Iterator<Item = Vec2>) -> String {
    format!("[{}]", points.map(point).collect::<Vec<_>>().join(", "))
}

fn side(side: Side) -> &'static str {
    match side {
        Side::MinX => "left",
        Side::MaxX => "right",
        Side::MinY => "top",
        Side::MaxY => "bottom",
    }
}

/// The fields that give a shape's form.
fn geometry(shape: &Shape, at: Vec2) -> String {
    let placed =
        |corners: &[Vec2], pose: Pose| points(corners.iter().map(|&p| at + pose.to_world(p)));
    match shape.kind() {
        ShapeKind::Circle { radius } => {
            format!(r#""type": "circle", "center": {}, "radius": {radius}"#, point(at))
        }
        ShapeKind::Rect { size, .. } => {
            let Vec2 { x, y } = at - size * 0.5;
            format!(r#""type": "rect", "rect": [{x}, {y}, {}, {}]"#, size.x, size.y)
        }
        ShapeKind::Capsule { a, b, radius } => {
            format!(
                r#""type": "capsule", "points": {}, "radius": {radius}"#,
                placed(&[a, b], Pose::IDENTITY)
            )
        }
        ShapeKind::Chain { points, closed, .. } => {
            format!(
                r#""type": "polyline", "points": {}, "closed": {closed}"#,
                placed(points, Pose::IDENTITY)
            )
        }
        ShapeKind::Polygon { points, .. } => {
            format!(r#""type": "polygon", "points": {}"#, placed(points, Pose::IDENTITY))
        }
        ShapeKind::Concave { points, .. } => {
            let pieces = shape.pieces().filter_map(|(piece, pose)| match piece.kind() {
                ShapeKind::Polygon { points, .. } => Some(placed(points, pose)),
                _ => None,
            });
            let (points, pieces) =
                (placed(points, Pose::IDENTITY), pieces.collect::<Vec<_>>().join(", "));
            format!(r#""type": "polygon", "points": {points}, "pieces": [{pieces}]"#)
        }
        _ => unreachable!("a baked shape is never a compound"),
    }
}

/// The fields that say where a shape came from, and whether it is one-way.
fn origin(baked: &BakedShape) -> String {
    let fields = [
        baked.cell.map(|cell| format!(r#", "cell": {cell:?}"#)),
        baked.object_id().map(|id| format!(r#", "id": {id}"#)),
        baked.object_name().map(|name| format!(r#", "name": {}"#, Value::from(name))),
        baked.one_way.map(|blocking| format!(r#", "one_way": "{}""#, side(blocking))),
    ];
    fields.into_iter().flatten().collect()
}
