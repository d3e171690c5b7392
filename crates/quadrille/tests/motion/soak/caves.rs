//! A plain model of a cave with slopes, and how deep a figure is in it.

use fastrand::Rng;
use quadrille::Tile;

/// In cells.
pub type Spot = [f64; 2];

/// A figure is 0.8 wide and 1.8 high.
pub const HALF: Spot = [0.4, 0.9];

pub struct Caves {
    pub size: [i32; 2],
    tiles: Vec<Tile>,
}

impl Caves {
    /// Walls a map in, and fills most of its inner corners with slopes.
    pub fn new(size: [i32; 2], is_solid: &dyn Fn([i32; 2]) -> bool, random: &mut Rng) -> Self {
        let mut caves = Self { size, tiles: Vec::new() };
        let solid = |x, y| !caves.can_dig([x, y]) || is_solid([x, y]);
        let mut tile_at = |[x, y]: [i32; 2]| {
            let [left, right, below, above] =
                [solid(x - 1, y), solid(x + 1, y), solid(x, y - 1), solid(x, y + 1)];
            if solid(x, y) {
                Tile::SOLID
            } else if left != right && below != above && random.f32() < 0.7 {
                let slope = if left { Tile::SLOPE.flipped_x() } else { Tile::SLOPE };
                if above { slope.flipped_y() } else { slope }
            } else {
                Tile::EMPTY
            }
        };
        let tiles = caves.cells().map(&mut tile_at).collect();
        caves.tiles = tiles;
        caves
    }

    pub fn cells(&self) -> impl Iterator<Item = [i32; 2]> + use<> {
        let [width, height] = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
    }

    pub fn can_dig(&self, [x, y]: [i32; 2]) -> bool {
        (1..self.size[0] - 1).contains(&x) && (1..self.size[1] - 1).contains(&y)
    }

    pub fn tile(&self, [x, y]: [i32; 2]) -> Tile {
        if self.can_dig([x, y]) { self.tiles[(y * self.size[0] + x) as usize] } else { Tile::SOLID }
    }

    pub fn dig(&mut self, [x, y]: [i32; 2]) {
        self.tiles[(y * self.size[0] + x) as usize] = Tile::EMPTY;
    }

    fn under(&self, low: Spot, high: Spot) -> impl Iterator<Item = ([i32; 2], Tile)> {
        let span = |axis: usize| low[axis].floor() as i32..=high[axis].floor() as i32;
        let rows = span(1);
        span(0).flat_map(move |x| rows.clone().map(move |y| ([x, y], self.tile([x, y]))))
    }

    /// Whether a figure stands on a flat floor that goes on for `run`, with nothing in the way.
    pub fn is_clear_run(&self, [x, y]: Spot, run: f64) -> bool {
        let (left, right) = (x - HALF[0] + run.min(0.0) - 0.02, x + HALF[0] + run.max(0.0) + 0.02);
        let feet = y - HALF[1];
        (feet - feet.round()).abs() < 0.01
            && self.under([left, feet - 0.5], [right, feet - 0.5]).all(|(_, it)| it.is_full())
            && self.under([left, feet + 0.5], [right, feet + 1.5]).all(|(_, it)| it.is_empty())
    }

    /// How deep a box or a capsule is in the tiles.
    pub fn depth(&self, at: Spot, is_box: bool) -> f64 {
        let [low, high] = [-1.0, 1.0].map(|sign| [0, 1].map(|i| at[i] + sign * HALF[i]));
        let depth_in = |(cell, tile): ([i32; 2], Tile)| {
            let from_figure = |point: quadrille::Vec2| {
                [0, 1].map(|i| f64::from(cell[i]) + f64::from(point.to_array()[i]) - at[i])
            };
            let corners: Vec<Spot> = tile.points().map(from_figure).collect();
            if is_box { box_depth(&corners) } else { capsule_depth(&corners) }
        };
        self.under(low, high).filter(|(_, tile)| !tile.is_empty()).map(depth_in).fold(0.0, f64::max)
    }
}

/// The least overlap along a direction, of a polygon and a box about the origin that reaches `reach`.
fn least_overlap(
    corners: &[Spot],
    ways: impl Iterator<Item = Spot>,
    reach: impl Fn(Spot) -> f64,
) -> f64 {
    let overlap = |way: Spot| {
        let way = way.map(|part| part / way[0].hypot(way[1]));
        let along = corners.iter().map(|corner| corner[0] * way[0] + corner[1] * way[1]);
        reach(way) - along.clone().fold(f64::MAX, f64::min).max(-along.fold(f64::MIN, f64::max))
    };
    ways.map(overlap).fold(f64::MAX, f64::min)
}

/// The normals that a cell or a slope has.
const FACES: [Spot; 4] = [[1.0, 0.0], [0.0, 1.0], [1.0, 1.0], [1.0, -1.0]];

fn box_depth(corners: &[Spot]) -> f64 {
    least_overlap(corners, FACES.into_iter(), |[x, y]| HALF[0] * x.abs() + HALF[1] * y.abs())
}

fn capsule_depth(corners: &[Spot]) -> f64 {
    let to_corners = corners.iter().flat_map(|&[x, y]| [[x, y - 0.5], [x, y + 0.5]]);
    least_overlap(corners, FACES.into_iter().chain(to_corners), |[_, y]| HALF[0] + 0.5 * y.abs())
}
