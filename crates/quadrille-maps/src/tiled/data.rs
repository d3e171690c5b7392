//! Decodes a tile layer's cells, in every encoding and compression that Tiled writes.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::layers::Context;
use crate::document::{Node, bad_cell, required};
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::limits::{Budget, LAYER_CELLS, layer_cells};
use crate::model::Cells;
use crate::text::parse_cell_value;

/// Holds the sizes that a map's layers state to the limits, before any data is unpacked.
/// A size that makes no sense is left for `read` to refuse.
pub(super) fn count(map: &Node, budget: &mut Budget) -> Result<()> {
    let side = |node: &Node, key| node.count(key).ok().flatten();
    let size = |node: &Node| {
        ["width", "height"].map(|key| side(node, key).or(side(map, key)).unwrap_or(0))
    };
    let is_infinite = matches!(&*map.keyword("infinite"), "1" | "true");
    let mut groups = vec![map];
    while let Some(group) = groups.pop() {
        for layer in group.list("layers") {
            groups.push(layer);
            let blocks =
                layer.list("chunks").iter().chain(is_block(layer, is_infinite).then_some(layer));
            let mut own = Budget::new(LAYER_CELLS);
            let counted = blocks.map(size).try_for_each(|size| own.spend(layer_cells(size)?));
            let counted = counted.and_then(|()| budget.spend(own.spent()));
            counted
                .map_err(|error| error.within(format!("layer {}", quoted(&layer.text("name")))))?;
        }
    }
    Ok(())
}

/// Only in an infinite map may a layer name an encoding and then have no data.
fn is_block(layer: &Node, is_infinite: bool) -> bool {
    (layer.has("data") || (layer.has("encoding") && !is_infinite)) && !layer.has("chunks")
}

pub(super) fn read(mut layer: Node, map: &Context) -> Result<Cells> {
    let format =
        Format { encoding: layer.keyword("encoding"), compression: layer.keyword("compression") };
    let mut cells = Cells::default();
    if is_block(&layer, map.is_infinite) {
        let side = |key, of_map: Option<u32>| required(key, layer.count(key)?.or(of_map));
        let size = [side("width", map.size[0])?, side("height", map.size[1])?];
        cells.push([0, 0], size[0] as usize, format.block(layer.take("data"), size)?);
    }
    for mut chunk in layer.take_list("chunks") {
        let [x, y] = [required("x", chunk.whole("x")?)?, required("y", chunk.whole("y")?)?];
        let within = |error: Error| error.within(format!("chunk at ({x}, {y})"));
        let size = chunk.size_in_cells(["width", "height"]).map_err(within)?;
        let block = format.block(chunk.take("data"), size).map_err(within)?;
        cells.push([x, y], size[0] as usize, block);
    }
    Ok(cells)
}

struct Format {
    encoding: String,
    compression: String,
}

impl Format {
    /// Exactly `size` cells.
    fn block(&self, data: Node, size: [u32; 2]) -> Result<Vec<u32>> {
        let expected = layer_cells(size)?;
        let cells = match (data, &*self.encoding) {
            (Node::Text(text), "base64") => self.unpack(&from_base64(&text)?, expected)?,
            (Node::Text(text), "csv" | "") => from_csv(&text, expected)?,
            (Node::Text(_), other) => return Err(unsupported("encoding", other)),
            (list, _) => list.into_cells()?,
        };
        if cells.len() == expected {
            return Ok(cells);
        }
        let [width, height] = size;
        let found =
            if cells.len() > expected { "more".into() } else { format!("only {}", cells.len()) };
        Err(Error::invalid(format!(
            "{width} x {height} needs {expected} cells, but the data has {found}"
        )))
    }

    fn unpack(&self, bytes: &[u8], expected: usize) -> Result<Vec<u32>> {
        let cells = match &*self.compression {
            "" => read_cells(bytes, expected),
            "gzip" => read_cells(GzDecoder::new(bytes), expected),
            "zlib" => read_cells(ZlibDecoder::new(bytes), expected),
            "zstd" => read_zstd(bytes, expected),
            other => return Err(unsupported("compression", other)),
        };
        let name = if self.compression.is_empty() { "base64" } else { &self.compression };
        cells.map_err(|error| Error::invalid(format!("broken {name} data: {error}")))
    }
}

fn unsupported(what: &str, name: &str) -> Error {
    Error::new(ErrorKind::Unsupported, format!("unknown {what} {}", quoted(name)))
}

fn from_base64(text: &str) -> Result<Vec<u8>> {
    let text = text.trim();
    let unpadded = |text: &str| STANDARD_NO_PAD.decode(text.trim_end_matches('='));
    // Most data is on one line, and needs no copy.
    let bytes = unpadded(text).or_else(|_| unpadded(&text.split_whitespace().collect::<String>()));
    bytes.map_err(|error| Error::invalid(format!("broken base64: {error}")))
}

/// Stops one cell past `expected`. Some writers leave out the comma at the end of a row.
fn from_csv(text: &str, expected: usize) -> Result<Vec<u32>> {
    let values =
        text.split(|c: char| c == ',' || c.is_whitespace()).filter(|text| !text.is_empty());
    let parse = |(index, text)| parse_cell_value(text).ok_or_else(|| bad_cell(index, text));
    values.take(expected + 1).enumerate().map(parse).collect()
}

fn read_zstd(bytes: &[u8], expected: usize) -> io::Result<Vec<u32>> {
    let mut stream = StreamingDecoder::new(bytes).map_err(io::Error::other)?;
    let cells = read_cells(&mut stream, expected)?;
    let frame = stream.into_frame_decoder();
    let stated = frame.get_checksum_from_data().filter(|_| cells.len() == expected);
    if stated.is_some_and(|stated| Some(stated) != frame.get_calculated_checksum()) {
        return Err(io::Error::other("the checksum doesn't match"));
    }
    Ok(cells)
}

/// Stops one cell past `expected`, so that a little data can't unpack into all of memory.
fn read_cells(source: impl Read, expected: usize) -> io::Result<Vec<u32>> {
    const BATCH_BYTES: u64 = 1 << 16;
    let mut source = source.take((expected as u64 + 1) * 4);
    let mut cells = Vec::new();
    let mut batch = Vec::new();
    while source.by_ref().take(BATCH_BYTES).read_to_end(&mut batch)? > 0 {
        let (whole, rest) = batch.as_chunks();
        if !rest.is_empty() {
            return Err(io::Error::other("it ends in the middle of a cell"));
        }
        cells.extend(whole.iter().map(|bytes| u32::from_le_bytes(*bytes)));
        batch.clear();
    }
    Ok(cells)
}
