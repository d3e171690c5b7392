//! The four sides of a cell.

use crate::math::Vec2;

/// One side of a cell. No direction is up, so sides are named by their coordinates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub enum Side {
    /// The side with the lowest x.
    MinX,
    /// The side with the highest x.
    MaxX,
    /// The side with the lowest y: the top, if y points down.
    MinY,
    /// The side with the highest y: the top, if y points up.
    MaxY,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::MinX, Self::MaxX, Self::MinY, Self::MaxY];

    /// The unit vector that points out of the cell through this side.
    #[inline]
    pub fn normal(self) -> Vec2 {
        let [x, y] = self.beyond([0, 0]);
        Vec2::new(x as f32, y as f32)
    }

    /// The neighbour of `cell` across this side.
    #[inline]
    pub(crate) fn beyond(self, [x, y]: [i32; 2]) -> [i32; 2] {
        match self {
            Self::MinX => [x - 1, y],
            Self::MaxX => [x + 1, y],
            Self::MinY => [x, y - 1],
            Self::MaxY => [x, y + 1],
        }
    }

    /// The axis that the normal lies along.
    #[inline]
    pub(crate) fn axis(self) -> usize {
        self as usize >> 1
    }

    #[inline]
    pub(crate) fn is_max(self) -> bool {
        self as usize & 1 == 1
    }

    #[inline]
    pub(crate) fn of(axis: usize, is_max: bool) -> Self {
        Self::ALL[(axis & 1) * 2 + usize::from(is_max)]
    }

    #[inline]
    pub(crate) fn opposite(self) -> Self {
        Self::of(self.axis(), !self.is_max())
    }
}
