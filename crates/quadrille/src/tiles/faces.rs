//! The exposed faces of a tile: its edges, less whatever a neighbour lies against.

use super::storage::{CellPolygon, Side, UNIT, side_of};
use crate::math::Each;

/// A stretch of surface in a cell's own units, with the solid on its `perp` side.
pub(super) type CellFace = [[u16; 2]; 2];

/// Visits the faces of `polygon`, given the solid part of the tile across each side.
#[inline]
pub(super) fn for_each_face<'a>(
    polygon: &CellPolygon,
    neighbour: impl Fn(Side) -> &'a CellPolygon,
    mut visit: impl FnMut(CellFace),
) {
    for edge in polygon.edges() {
        let cover = |side: Side| Some((side, neighbour(side).cover(side.opposite())?));
        let Some((side, [low, high])) = side_of(edge).and_then(cover) else {
            visit(edge);
            continue;
        };
        if [low, high] == [0, UNIT] {
            continue;
        }
        let along = 1 - side.axis();
        for [from, to] in [[0, low], [high, u16::MAX]] {
            let part = edge.each(|mut point| {
                point[along] = point[along].clamp(from, to);
                point
            });
            if part[0] != part[1] {
                visit(part);
            }
        }
    }
}
