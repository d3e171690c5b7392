//! What tiles are made of.

use quadrille::Tile;

use crate::canvas::Colour;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Material {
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

pub(super) fn colour_of(tile: Tile) -> Colour {
    COLOURS[usize::from(tile.material()) % COLOURS.len()]
}
