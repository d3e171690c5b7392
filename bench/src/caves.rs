//! The cave map that the tile benchmarks run on.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use crate::fail;

/// A map of solid and free cells. Y is up, so row 0 is the bottom of the picture.
pub struct Caves {
    /// The number of columns.
    pub width: i32,
    /// The number of rows.
    pub height: i32,
    solid: Vec<bool>,
}

impl Caves {
    /// Reads `caves/caves.png` under `QUADRILLE_MAPS`. Without that variable, says so.
    pub fn load() -> Option<Self> {
        let Some(folder) = std::env::var_os("QUADRILLE_MAPS") else {
            eprintln!("Skipping the caves: set QUADRILLE_MAPS to a folder with caves/caves.png.");
            return None;
        };
        let path = Path::new(&folder).join("caves/caves.png");
        Some(Self::read(&path).unwrap_or_else(|error| fail(format!("{}: {error}", path.display()))))
    }

    fn read(path: &Path) -> Result<Self, Box<dyn std::error::Error>> {
        let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let mut pixels = vec![0; reader.output_buffer_size().ok_or("the picture is too large")?];
        let info = reader.next_frame(&mut pixels)?;
        let solid = pixels[..info.buffer_size()]
            .rchunks(info.line_size)
            .flat_map(|row| row.chunks(info.color_type.samples()).map(|pixel| pixel[0] < 128))
            .collect();
        Ok(Self { width: info.width as i32, height: info.height as i32, solid })
    }

    /// Whether a cell is solid. Those outside the map are not.
    pub fn is_solid(&self, [x, y]: [i32; 2]) -> bool {
        (0..self.width).contains(&x)
            && (0..self.height).contains(&y)
            && self.solid[(y * self.width + x) as usize]
    }

    /// The solid cells, row by row.
    pub fn solid_cells(&self) -> impl Iterator<Item = [i32; 2]> {
        (0..self.height)
            .flat_map(|y| (0..self.width).map(move |x| [x, y]))
            .filter(|&cell| self.is_solid(cell))
    }
}
