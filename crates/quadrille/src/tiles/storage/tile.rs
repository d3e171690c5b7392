//! What one cell holds: a form and a material.

use core::fmt;

use super::polygon::{CellPolygon, UNIT};
use super::side::Side;
use crate::error::Result;
use crate::math::Vec2;

/// A tile's geometry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Form {
    #[default]
    Empty,
    Full,
    OneWay(Side),
    Shaped(CellPolygon),
}

impl Form {
    /// Full or empty. It is a table, since which one is too hard to predict for a branch.
    #[inline(always)]
    pub(crate) fn plain(is_full: bool) -> &'static Self {
        static FORMS: [Form; 2] = [Form::Empty, Form::Full];
        &FORMS[usize::from(is_full)]
    }

    /// The area that the tile takes up, which for a one-way tile is the whole cell.
    #[inline]
    pub(crate) fn polygon(&self) -> &CellPolygon {
        match self {
            Self::Empty => &CellPolygon::NONE,
            Self::Full | Self::OneWay(_) => &CellPolygon::SQUARE,
            Self::Shaped(polygon) => polygon,
        }
    }

    /// The part of the cell that blocks from every side.
    #[inline]
    pub(crate) fn solid(&self) -> &CellPolygon {
        if matches!(self, Self::OneWay(_)) { &CellPolygon::NONE } else { self.polygon() }
    }
}

/// What one cell of a [`TileGrid`](crate::TileGrid) holds: a form, and a material number whose
/// meaning is yours.
///
/// The form is empty, full, one-way, or a convex polygon such as a slope. A tile is a plain value
/// that can go in any grid, where it is stretched to the size of a cell.
///
/// ```
/// use quadrille::{Side, Tile};
///
/// const ICE: Tile = Tile::SOLID.with_material(3);
/// let ledge = Tile::one_way(Side::MaxY);
/// let downhill = Tile::SLOPE.flipped_x();
/// assert_eq!(downhill, Tile::polygon([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]])?);
/// assert_eq!(ledge.flipped_y().one_way_side(), Some(Side::MinY));
/// assert_eq!(ICE.material(), 3);
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    pub(crate) form: Form,
    pub(crate) material: u16,
}

impl Tile {
    /// Nothing.
    pub const EMPTY: Self = Self::of(Form::Empty);
    /// The whole cell.
    pub const SOLID: Self = Self::of(Form::Full);
    /// The triangle (0, 0), (1, 0), (1, 1). Flip it for the other three slopes.
    pub const SLOPE: Self = Self::of(Form::Shaped(CellPolygon::SLOPE));
    /// The half of the cell with the lower y. Flip or transpose it for the other three halves.
    pub const HALF: Self = Self::of(Form::Shaped(CellPolygon::HALF));
    /// The most corners that a tile's polygon can have.
    pub const MAX_POINTS: usize = CellPolygon::CAPACITY;

    const fn of(form: Form) -> Self {
        Self { form, material: 0 }
    }

    /// A tile that stops only what comes at its `blocking` side from outside.
    ///
    /// Rays and casts hit that face alone. It makes no contacts, so it never pushes anything
    /// out, and it hides no face of a neighbour. Overlap and distance queries see the whole cell.
    pub const fn one_way(blocking: Side) -> Self {
        Self::of(Form::OneWay(blocking))
    }

    /// A convex polygon in either winding, where the cell runs from (0, 0) to (1, 1).
    ///
    /// Points are snapped to 1/40,320 of the cell, so that neighbours meet exactly. That keeps
    /// whole pixels of all the usual tile sizes. Repeated and collinear points are dropped.
    ///
    /// # Errors
    ///
    /// If a point is outside the cell, or the polygon is concave, has no area, or has more than
    /// [`MAX_POINTS`](Self::MAX_POINTS) corners or 4,096 points.
    pub fn polygon<V: Into<[f32; 2]>>(points: impl IntoIterator<Item = V>) -> Result<Self> {
        let polygon = CellPolygon::new(points.into_iter().map(Into::into))?;
        let is_full = polygon == CellPolygon::SQUARE;
        Ok(if is_full { Self::SOLID } else { Self::of(Form::Shaped(polygon)) })
    }

    /// The same form in another material. An empty tile has no material, and stays as it is.
    #[inline]
    #[must_use]
    pub const fn with_material(self, material: u16) -> Self {
        if self.is_empty() { self } else { Self { material, ..self } }
    }

    /// Mirrored so that its low and high x change places.
    #[must_use]
    pub fn flipped_x(self) -> Self {
        self.flipped(0)
    }

    /// Mirrored so that its low and high y change places.
    #[must_use]
    pub fn flipped_y(self) -> Self {
        self.flipped(1)
    }

    /// Mirrored so that x and y change places.
    #[must_use]
    pub fn transposed(self) -> Self {
        self.mirrored(|side| Side::of(1 - side.axis(), side.is_max()), |[x, y]| [y, x])
    }

    fn flipped(self, axis: usize) -> Self {
        self.mirrored(
            |side| if side.axis() == axis { side.opposite() } else { side },
            |mut point| {
                point[axis] = UNIT - point[axis];
                point
            },
        )
    }

    fn mirrored(self, side: impl Fn(Side) -> Side, point: impl Fn([u16; 2]) -> [u16; 2]) -> Self {
        let form = match self.form {
            Form::OneWay(blocking) => Form::OneWay(side(blocking)),
            Form::Shaped(polygon) => Form::Shaped(polygon.mirrored(point)),
            symmetric => symmetric,
        };
        Self { form, ..self }
    }

    /// The material, which is 0 unless one was given.
    #[inline]
    pub const fn material(self) -> u16 {
        self.material
    }

    /// Whether it is [`Tile::EMPTY`].
    #[inline]
    pub const fn is_empty(self) -> bool {
        matches!(self.form, Form::Empty)
    }

    /// Whether it fills the cell and blocks from every side.
    #[inline]
    pub const fn is_full(self) -> bool {
        matches!(self.form, Form::Full)
    }

    /// The side that blocks, if it is a one-way tile.
    #[inline]
    pub const fn one_way_side(self) -> Option<Side> {
        if let Form::OneWay(side) = self.form { Some(side) } else { None }
    }

    /// Its corners in the unit cell, anticlockwise if y points up. A full or one-way tile has the
    /// cell's four, and an empty one has none.
    pub fn points(self) -> impl ExactSizeIterator<Item = Vec2> {
        let polygon = *self.form.polygon();
        (0..polygon.points().len()).map(move |i| {
            let [x, y] = polygon.points()[i];
            Vec2::new(f32::from(x), f32::from(y)) / f32::from(UNIT)
        })
    }
}

impl From<bool> for Tile {
    /// [`Tile::SOLID`] for `true`, and [`Tile::EMPTY`] for `false`.
    #[inline]
    fn from(solid: bool) -> Self {
        Self::of(*Form::plain(solid))
    }
}

impl fmt::Debug for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.form {
            Form::Empty => f.write_str("Tile::EMPTY")?,
            Form::Full => f.write_str("Tile::SOLID")?,
            Form::OneWay(side) => write!(f, "Tile::one_way({side:?})")?,
            Form::Shaped(_) => {
                f.write_str("Tile::polygon(")?;
                f.debug_list().entries(self.points().map(Vec2::to_array)).finish()?;
                f.write_str(")")?;
            }
        }
        if self.material == 0 { Ok(()) } else { write!(f, ".with_material({})", self.material) }
    }
}
