//! What queries and moves find, as C structs.

use quadrille::{FoundTile, Hit, Nearest};

use crate::boundary::geometry::{QdrCell, QdrVec2, or_zero};
use crate::tiles::tile::QdrTile;
use crate::world::lifecycle::QdrId;

/// Where a ray or a moving shape meets a collider.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrHit {
    /// The collider that was hit. It is 0 if none was, and so is the rest.
    pub id: QdrId,
    pub tag: u64,
    /// How much of the move was made first, from 0 to 1.
    pub fraction: f32,
    pub point: QdrVec2,
    /// A unit vector out of the surface, towards the caster.
    pub normal: QdrVec2,
    /// The cell that was hit, if the collider is a grid.
    pub cell: QdrCell,
    /// The cell that did the hitting, if the caster is a grid.
    pub caster_cell: QdrCell,
    /// The piece that was hit, of a shape that has several.
    pub piece: u32,
    /// The material of the cell's tile.
    pub material: u16,
    pub has_cell: bool,
    pub has_caster_cell: bool,
    pub one_way: bool,
    /// Whether the caster began inside. The fraction is then 0, and the normal leads out.
    pub started_inside: bool,
    pub reserved: [u32; 4],
}

/// A collider near a point.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrNearest {
    /// It is 0 if none is near enough, and so is the rest.
    pub id: QdrId,
    pub tag: u64,
    /// The distance to its surface, or 0 from inside.
    pub distance: f32,
    pub point: QdrVec2,
    /// The cell of that point, if the collider is a grid.
    pub cell: QdrCell,
    pub has_cell: bool,
    pub reserved: [u32; 4],
}

/// A tile that a query found.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrFoundTile {
    /// The grid.
    pub id: QdrId,
    pub cell: QdrCell,
    pub tile: QdrTile,
    pub reserved: [u32; 3],
}

impl From<Hit> for QdrHit {
    fn from(hit: Hit) -> Self {
        Self {
            id: hit.id.to_bits(),
            tag: hit.tag,
            fraction: hit.fraction,
            point: hit.point.into(),
            normal: hit.normal.into(),
            cell: or_zero(hit.cell),
            caster_cell: or_zero(hit.caster_cell),
            piece: hit.piece,
            material: or_zero(hit.material),
            has_cell: hit.cell.is_some(),
            has_caster_cell: hit.caster_cell.is_some(),
            one_way: hit.one_way,
            started_inside: hit.started_inside,
            ..Self::default()
        }
    }
}

impl From<Nearest> for QdrNearest {
    fn from(nearest: Nearest) -> Self {
        Self {
            id: nearest.id.to_bits(),
            tag: nearest.tag,
            distance: nearest.distance,
            point: nearest.point.into(),
            cell: or_zero(nearest.cell),
            has_cell: nearest.cell.is_some(),
            ..Self::default()
        }
    }
}

impl From<FoundTile> for QdrFoundTile {
    fn from(found: FoundTile) -> Self {
        Self {
            id: found.id.to_bits(),
            cell: found.cell.into(),
            tile: found.tile.into(),
            ..Self::default()
        }
    }
}
