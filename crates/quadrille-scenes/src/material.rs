//! What tiles are made of, and things drawn in them.

use quadrille::{Tile, TileGrid};

use crate::Result;
use crate::canvas::Colour;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Material {
    /// The first, so that a map's tiles are stone.
    Stone,
    Grass,
    Soil,
    Ore,
    Crystal,
    Brick,
    Hull,
    Trim,
    Engine,
    /// A craft flies for as long as it has one of these.
    Helm,
}

const COLOURS: [Colour; 10] = [
    [76, 86, 116, 255],
    [84, 196, 128, 255],
    [122, 88, 74, 255],
    [226, 178, 84, 255],
    [158, 122, 238, 255],
    [204, 116, 88, 255],
    [206, 216, 234, 255],
    [240, 104, 108, 255],
    [255, 196, 84, 255],
    [88, 200, 255, 255],
];

impl Material {
    pub fn of(self, form: Tile) -> Tile {
        form.with_material(self as u16)
    }

    pub fn block(self) -> Tile {
        self.of(Tile::SOLID)
    }

    pub fn makes(self, tile: Tile) -> bool {
        tile.material() == self as u16
    }
}

pub(crate) fn colour_of(tile: Tile) -> Colour {
    COLOURS[usize::from(tile.material()) % COLOURS.len()]
}

/// `#` is hull, `=` trim, `E` an engine and `H` a helm. `7`, `F`, `J` and `L` are slopes, solid in
/// the corner where the letter has its own. Cell (0, 0) is the middle of the fourth row.
pub(crate) fn from_blueprint(rows: &[&str], cell: f32) -> Result<TileGrid> {
    let mut grid = TileGrid::new([cell; 2])?;
    for (row, y) in rows.iter().zip(-3..) {
        for (letter, x) in row.bytes().zip(-(row.len() as i32) / 2..) {
            grid.set([x, y], tile_for(letter))?;
        }
    }
    Ok(grid)
}

fn tile_for(letter: u8) -> Tile {
    let slope = |corner: [f32; 2]| {
        let [x, y] = corner;
        let tile = Tile::polygon([corner, [1.0 - x, y], [x, 1.0 - y]]);
        Material::Hull.of(tile.expect("half a cell is a convex polygon"))
    };
    match letter {
        b'#' => Material::Hull.block(),
        b'=' => Material::Trim.block(),
        b'E' => Material::Engine.block(),
        b'H' => Material::Helm.block(),
        b'F' => slope([0.0, 0.0]),
        b'7' => slope([1.0, 0.0]),
        b'L' => slope([0.0, 1.0]),
        b'J' => slope([1.0, 1.0]),
        _ => Tile::EMPTY,
    }
}
