//! Reads a PNG image as a grid, a cell to a pixel.

use std::io::Cursor;

use png::{Decoder, Transformations};

use crate::error::{Error, Result};
use crate::limits::layer_cells;
use crate::model::{Cells, Layer, LayerKind};

/// Half way from black to white, and from clear to opaque.
const MIDDLE: u8 = 128;

pub(crate) fn read_png(bytes: &[u8], notes: &mut Vec<String>) -> Result<Layer> {
    let broken = |error| Error::invalid(format!("broken PNG: {error}"));
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    layer_cells(decoder.read_header_info().map_err(broken)?.size().into())?;
    let mut reader = decoder.read_info().map_err(broken)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut samples).map_err(broken)?;

    let channels = frame.color_type.samples();
    let pixels = samples[..frame.buffer_size()].chunks_exact(channels);
    let is_opaque = |pixel: &[u8]| pixel[channels - 1] >= MIDDLE;
    let values = if channels % 2 == 0 && !pixels.clone().all(is_opaque) {
        notes.push("the image has transparency, so opaque pixels are 1 and clear ones 0".into());
        pixels.map(|pixel| is_opaque(pixel).into()).collect()
    } else {
        notes.push("the image has no transparency, so dark pixels are 1 and light ones 0".into());
        pixels.map(|pixel| (brightness(pixel) < MIDDLE.into()).into()).collect()
    };
    Ok(Layer::new(LayerKind::Pixels, Cells::dense(frame.width as usize, values)))
}

/// From 0 to 255, with colours weighted as in ITU-R BT.601.
fn brightness(pixel: &[u8]) -> u32 {
    match *pixel {
        [red, green, blue, ..] => {
            (299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)) / 1000
        }
        _ => pixel[0].into(),
    }
}
