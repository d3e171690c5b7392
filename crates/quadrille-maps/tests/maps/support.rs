//! Small maps written in place, and plain views of what they bake to.

use std::io;
use std::path::{Path, PathBuf};

use quadrille::Pose;
use quadrille_maps::{Baked, BakedLayer, Map, Options, Result, Rule};

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

pub fn bake_fixture(name: &str, options: &Options) -> Baked {
    Map::open(fixture(name)).unwrap().bake(options).unwrap()
}

/// Reads the first of these files, which may refer to the others.
pub fn read(files: &[(&str, &str)]) -> Result<Map> {
    Map::from_bytes(files[0].0, files[0].1.as_bytes(), |path| {
        let file = files.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, text)| text.as_bytes().to_vec()).ok_or(io::ErrorKind::NotFound.into())
    })
}

/// A map of 16 × 16 cells around `body`.
pub fn tmx(body: &str) -> String {
    format!(r#"<map orientation="orthogonal" tilewidth="16" tileheight="16">{body}</map>"#)
}

pub fn bake_tmx(body: &str, options: &Options) -> Result<Baked> {
    read(&[("map.tmx", &tmx(body))])?.bake(options)
}

/// A layer of one row.
pub fn row(name: &str, gids: &[u32]) -> String {
    let (width, csv) = (gids.len(), format!("{gids:?}").replace(['[', ']'], ""));
    format!(
        r#"<layer name="{name}" width="{width}" height="1"><data encoding="csv">{csv}</data></layer>"#
    )
}

/// A tileset of eight 16 × 16 tiles. `attributes` override those.
pub fn tileset(attributes: &str, body: &str) -> String {
    format!(
        r#"<tileset {attributes} firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="8">{body}</tileset>"#
    )
}

pub fn property(name: &str, value: &str) -> String {
    format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
}

pub fn any() -> Options {
    Options::new().solid(Rule::any())
}

/// The cells of the grid, in reading order.
pub fn cells(layer: &BakedLayer) -> Vec<[i32; 2]> {
    let mut cells: Vec<_> = layer.grid().tiles().map(|(cell, _)| cell).collect();
    cells.sort_by_key(|&[x, y]| (y, x));
    cells
}

/// The box around each shape, as `[min_x, min_y, max_x, max_y]`.
pub fn shape_boxes(layer: &BakedLayer) -> Vec<[f32; 4]> {
    let boxes = layer.shapes().iter().map(|baked| baked.shape.aabb(Pose::at(baked.position)));
    // A box is padded against rounding, which is far less than this step.
    let round = |number: f32| (number * 100.0).round() / 100.0;
    boxes.map(|aabb| [aabb.min.x, aabb.min.y, aabb.max.x, aabb.max.y].map(round)).collect()
}

#[track_caller]
pub fn assert_refused<T>(result: Result<T>, parts: &[&str]) {
    let message = result.err().expect("it should have been refused").to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} are not all in: {message}");
}

#[track_caller]
pub fn assert_noted(notes: &[String], part: &str) {
    assert!(notes.iter().any(|note| note.contains(part)), "{part:?} is not in: {notes:?}");
}

/// The same text as editors and systems save it.
pub fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    vec![
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}
