//! A tile as four bytes, so that a map can be a plain array.

use quadrille::{Side, Tile};

use crate::boundary::status::*;

/// The form of a tile. No direction is up, so sides and corners are named by their coordinates.
pub type QdrTileForm = u16;
/// Nothing.
pub const QDR_TILE_EMPTY: QdrTileForm = 0;
/// The whole cell.
pub const QDR_TILE_SOLID: QdrTileForm = 1;
/// Stops only what comes at the side with the lowest x.
pub const QDR_TILE_ONE_WAY_MIN_X: QdrTileForm = 2;
/// Stops only what comes at the side with the highest x.
pub const QDR_TILE_ONE_WAY_MAX_X: QdrTileForm = 3;
/// Stops only what comes at the side with the lowest y: a ledge, if y points down.
pub const QDR_TILE_ONE_WAY_MIN_Y: QdrTileForm = 4;
/// Stops only what comes at the side with the highest y: a ledge, if y points up.
pub const QDR_TILE_ONE_WAY_MAX_Y: QdrTileForm = 5;
/// The half of the cell with the lower x.
pub const QDR_TILE_HALF_MIN_X: QdrTileForm = 6;
/// The half of the cell with the higher x.
pub const QDR_TILE_HALF_MAX_X: QdrTileForm = 7;
/// The half of the cell with the lower y.
pub const QDR_TILE_HALF_MIN_Y: QdrTileForm = 8;
/// The half of the cell with the higher y.
pub const QDR_TILE_HALF_MAX_Y: QdrTileForm = 9;
/// The triangle whose right angle is at the lowest x and the lowest y.
pub const QDR_TILE_SLOPE_MIN_X_MIN_Y: QdrTileForm = 10;
/// The triangle whose right angle is at the highest x and the lowest y.
pub const QDR_TILE_SLOPE_MAX_X_MIN_Y: QdrTileForm = 11;
/// The triangle whose right angle is at the lowest x and the highest y.
pub const QDR_TILE_SLOPE_MIN_X_MAX_Y: QdrTileForm = 12;
/// The triangle whose right angle is at the highest x and the highest y.
pub const QDR_TILE_SLOPE_MAX_X_MAX_Y: QdrTileForm = 13;
/// Any other polygon. Only `qdr_tile_grid_set_polygon` can set one.
pub const QDR_TILE_POLYGON: QdrTileForm = 14;

/// What one cell holds.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(C)]
pub struct QdrTile {
    pub form: QdrTileForm,
    /// A number whose meaning is yours. Hits carry it.
    pub material: u16,
}

fn tile_of(form: QdrTileForm) -> Option<Tile> {
    Some(match form {
        QDR_TILE_EMPTY => Tile::EMPTY,
        QDR_TILE_SOLID => Tile::SOLID,
        QDR_TILE_ONE_WAY_MIN_X => Tile::one_way(Side::MinX),
        QDR_TILE_ONE_WAY_MAX_X => Tile::one_way(Side::MaxX),
        QDR_TILE_ONE_WAY_MIN_Y => Tile::one_way(Side::MinY),
        QDR_TILE_ONE_WAY_MAX_Y => Tile::one_way(Side::MaxY),
        QDR_TILE_HALF_MIN_X => Tile::HALF.transposed(),
        QDR_TILE_HALF_MAX_X => Tile::HALF.transposed().flipped_x(),
        QDR_TILE_HALF_MIN_Y => Tile::HALF,
        QDR_TILE_HALF_MAX_Y => Tile::HALF.flipped_y(),
        QDR_TILE_SLOPE_MIN_X_MIN_Y => Tile::SLOPE.flipped_x(),
        QDR_TILE_SLOPE_MAX_X_MIN_Y => Tile::SLOPE,
        QDR_TILE_SLOPE_MIN_X_MAX_Y => Tile::SLOPE.flipped_x().flipped_y(),
        QDR_TILE_SLOPE_MAX_X_MAX_Y => Tile::SLOPE.flipped_y(),
        _ => return None,
    })
}

impl QdrTile {
    pub(crate) fn read(self) -> Result<Tile> {
        match tile_of(self.form) {
            Some(tile) => Ok(tile.with_material(self.material)),
            None if self.form == QDR_TILE_POLYGON => Err(failure(
                QDR_ERROR_BAD_ARGUMENT,
                "a tile's form is QDR_TILE_POLYGON, which needs qdr_tile_grid_set_polygon",
            )),
            None => Err(unknown("a tile's form", self.form)),
        }
    }
}

impl From<Tile> for QdrTile {
    fn from(tile: Tile) -> Self {
        let plain = Some(tile.with_material(0));
        let form = (0..QDR_TILE_POLYGON).find(|&form| tile_of(form) == plain);
        Self { form: form.unwrap_or(QDR_TILE_POLYGON), material: tile.material() }
    }
}
