//! The area of a grid's tiles, their centre, and their moment of inertia.

use alloc::boxed::Box;

use super::storage::{Moments, TileGrid};
use crate::math::{Each, Point, Vec2, max};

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

/// [`MassProperties`] at some densities.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct GridMass {
    pub mass: f64,
    pub center: Point,
    pub inertia: f64,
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
        let GridMass { mass, center, inertia } = self.mass(|_| 1.0);
        MassProperties { area: mass as f32, center: center.to_vec2(), inertia: inertia as f32 }
    }

    /// Makes every later edit keep [`mass`](Self::mass) up to date, at a cost that follows the
    /// edit. Clones and pieces split off do so too. It is free if that is so already.
    pub(crate) fn track_mass(&mut self) {
        if self.moments.is_none() {
            self.moments = Some(Box::new(self.count_moments()));
        }
    }

    fn count_moments(&self) -> Moments {
        let mut moments = Moments::default();
        self.table.iter().for_each(|(key, chunk)| moments.add_chunk(key, chunk, chunk.rows(), 1));
        moments
    }

    /// The mass, given each material's density; all zero if there is none. The same tiles give the
    /// same bits, whatever the edits that led to them. Unless it is tracked, it reads every chunk.
    pub(crate) fn mass(&self, density: impl Fn(u16) -> f64) -> GridMass {
        let counted;
        let moments = match &self.moments {
            Some(moments) => &**moments,
            None => {
                counted = self.count_moments();
                &counted
            }
        };
        // Moments about a far origin would cancel.
        let origin = [0, 1].each(|axis| self.bounds.min[axis].midpoint(self.bounds.max[axis]));
        let mut total = [[0.0; 3]; 2];
        for (material, sums) in moments.about(origin) {
            let density = density(material);
            for (total, sum) in total.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
                *total += density * sum;
            }
        }
        if total[0][0] <= 0.0 {
            return GridMass::default();
        }
        let size = self.cell_size().to_array().each(f64::from);
        let [(x, spread_x), (y, spread_y)] = [0, 1].each(|axis| {
            let ([mass, first, second], size) = (total[axis], size[axis]);
            let mean = first / mass;
            ((f64::from(origin[axis]) + mean) * size, max(second - first * mean, 0.0) * size * size)
        });
        let cell_area = size[0] * size[1];
        let (mass, inertia) = (total[0][0] * cell_area, (spread_x + spread_y) * cell_area);
        GridMass { mass, center: Point::new(x, y), inertia }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use fastrand::Rng;

    use super::*;
    use crate::tiles::storage::tests::random_edit;
    use crate::{Shape, Tile};

    fn density(material: u16) -> f64 {
        [1.0, 0.25, 7.5][usize::from(material)]
    }

    #[test]
    fn tracked_mass_has_the_bits_of_a_fresh_count_after_any_edits() {
        for seed in 0..30 {
            let (rng, mut grid) = (&mut Rng::with_seed(seed), TileGrid::new([0.7, 2.0]).unwrap());
            let (mut pieces, mut snapshot) = (Vec::new(), grid.clone());
            grid.track_mass();
            for _ in 0..30 {
                random_edit(rng, &mut grid, &mut pieces);
                snapshot.clone_from(&grid);
                for tracked in pieces.iter().chain([&snapshot]) {
                    assert!(tracked.moments.is_some());
                    let mut fresh = tracked.clone();
                    fresh.moments = None;
                    assert_eq!(tracked.mass(density), fresh.mass(density));
                }
            }
        }
    }

    #[test]
    fn mass_is_that_of_the_tiles_as_polygons_at_any_distance() {
        let tiles =
            [Tile::SOLID, Tile::SOLID, Tile::SLOPE.with_material(1), Tile::HALF.with_material(2)];
        let cell = |i: usize| [i as i32, i as i32 / 2];
        let parts = [0, 1, 2, 3].each(|i| {
            let corner = Vec2::new(cell(i)[0] as f32, cell(i)[1] as f32);
            let points = tiles[i].points().map(|at| [(corner + at).x * 0.5, (corner + at).y]);
            let shape = Shape::polygon(points).unwrap();
            let weighed = |value: f32| density(tiles[i].material()) * f64::from(value);
            (weighed(shape.area()), Point::from(shape.centroid()), weighed(shape.inertia()))
        });
        let mass: f64 = parts.iter().map(|part| part.0).sum();
        let center = parts.iter().fold(Point::ZERO, |sum, part| sum + part.1 * (part.0 / mass));
        let about_center =
            |&(mass, at, own): &(f64, Point, f64)| own + mass * (at - center).dot(at - center);
        let inertia: f64 = parts.iter().map(about_center).sum();

        for far in [0, -999_999_000] {
            let mut grid = TileGrid::new([0.5, 1.0]).unwrap();
            (0..4).for_each(|i| _ = grid.set(cell(i).each(|at| at + far), tiles[i]).unwrap());
            let (found, shift) = (grid.mass(density), Point::new(0.5, 1.0) * f64::from(far));
            assert_eq!(found.mass, mass);
            assert!((found.center - shift - center).length() < 1e-6);
            assert!((found.inertia - inertia).abs() < 1e-6);
            assert_eq!(grid.mass(|_| 0.0), GridMass::default());
        }
    }
}
