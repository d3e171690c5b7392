//! The area of a grid's tiles, their centre, and their moment of inertia.

use super::storage::{CellPolygon, TileGrid, UNIT, cell_in, ones, runs};
use crate::math::{Each, Vec2};

/// How a grid's mass is spread, at a density of 1. Multiply the area and the inertia by your own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MassProperties {
    /// The area of all tiles. A one-way tile counts as a whole cell.
    pub area: f32,
    /// The centre of mass, in the grid's frame.
    pub center: Vec2,
    /// The moment of inertia about the centre of mass.
    pub inertia: f32,
}

/// The integrals of 1, of each coordinate and of its square, in cells.
#[derive(Default)]
struct Moments {
    area: f64,
    first: [f64; 2],
    second: [f64; 2],
}

impl Moments {
    fn add_row(&mut self, corner: [f64; 2], width: f64) {
        self.area += width;
        for (axis, side) in [width, 1.0].into_iter().enumerate() {
            let center = corner[axis] + side / 2.0;
            self.first[axis] += width * center;
            self.second[axis] += width * (center * center + side * side / 12.0);
        }
    }

    /// Sums the triangles between the cell's corner and each edge.
    fn add_polygon(&mut self, corner: [f64; 2], polygon: &CellPolygon) {
        for edge in polygon.edges() {
            let [a, b] = edge.each(|point| point.each(|units| f64::from(units) / f64::from(UNIT)));
            let area = (a[0] * b[1] - a[1] * b[0]) / 2.0;
            self.area += area;
            for axis in 0..2 {
                let (a, b) = (a[axis], b[axis]);
                let center = corner[axis] + (a + b) / 3.0;
                self.first[axis] += area * center;
                self.second[axis] += area * (center * center + (a * a - a * b + b * b) / 18.0);
            }
        }
    }
}

impl TileGrid {
    /// The area, centre of mass and inertia, for driving a grid with your own physics. All are
    /// zero for an empty grid. It looks at every chunk, so keep the result between edits.
    ///
    /// ```
    /// use quadrille::{Tile, TileGrid, Vec2};
    ///
    /// let raft = TileGrid::from_fn([1.0, 1.0], [6, 2], |_| Tile::SOLID)?;
    /// let mass = raft.mass_properties();
    /// assert_eq!((mass.area, mass.center, mass.inertia), (12.0, Vec2::new(3.0, 1.0), 40.0));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn mass_properties(&self) -> MassProperties {
        // Moments about a far origin would cancel, so they are taken about the first chunk.
        let Some(origin) = self.chunks().next().map(|key| cell_in(key, [0, 0])) else {
            return MassProperties::default();
        };
        let mut sum = Moments::default();
        for (key, chunk) in self.table.iter() {
            let corner = |place| {
                let cell = cell_in(key, place);
                [0, 1].each(|axis| f64::from(cell[axis]) - f64::from(origin[axis]))
            };
            for y in 0..chunk.rows().len() {
                for (first, last) in runs(chunk.full_row(y)) {
                    sum.add_row(corner([first, y]), (last + 1 - first) as f64);
                }
                for x in ones(chunk.special_row(y)) {
                    sum.add_polygon(corner([x, y]), chunk.form([x, y]).polygon());
                }
            }
        }
        let size = self.cell_size().to_array().each(f64::from);
        let mean = sum.first.each(|first| first / sum.area);
        let spread = |i: usize| (sum.second[i] - sum.first[i] * mean[i]) * size[i] * size[i];
        let cell_area = size[0] * size[1];
        MassProperties {
            area: (sum.area * cell_area) as f32,
            center: [0, 1].each(|i| ((f64::from(origin[i]) + mean[i]) * size[i]) as f32).into(),
            inertia: ((spread(0) + spread(1)) * cell_area) as f32,
        }
    }
}
