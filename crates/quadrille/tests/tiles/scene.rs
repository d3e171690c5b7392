//! A grid in a world, beside two accounts of it that share no code with its queries: a world with
//! one collider for each cell, and its outlines.

use fastrand::Rng;
use quadrille::{Collider, Filter, Id, Outline, Pose, Query, Rotation, Shape, Tile, TileGrid};
use quadrille::{Vec2, World};

use crate::outlines::outlines;
use crate::samples::{between, edges, full, full_or_shaped, noise};

/// Well above the rounding of an `f32` anywhere in a scene.
pub const CLOSE: f32 = 1e-3;

pub fn world_of(grid: TileGrid) -> (World, Id) {
    let mut world = World::new();
    let id = world.insert(Collider::tiles(grid).fixed()).unwrap();
    (world, id)
}

pub fn posed(collider: Collider, pose: Pose) -> Collider {
    collider.at(pose.position).rotated(pose.rotation)
}

/// What one of the queries that fill a list gives.
pub fn listed<T>(fill: impl FnOnce(&mut Vec<T>)) -> Vec<T> {
    let mut out = Vec::new();
    fill(&mut out);
    out
}

pub fn is_close(found: Option<f32>, expected: Option<f32>) -> bool {
    found == expected || found.zip(expected).is_some_and(|(a, b)| (a - b).abs() < CLOSE)
}

#[track_caller]
pub fn assert_close(found: Option<f32>, expected: Option<f32>) {
    assert!(is_close(found, expected), "found {found:?}, expected {expected:?}");
}

/// Draws numbers either from anywhere, or from a lattice, where things touch and line up exactly.
pub struct Dice<'a> {
    pub rng: &'a mut Rng,
    pub on_lattice: bool,
}

impl<'a> Dice<'a> {
    pub fn new(rng: &'a mut Rng) -> Self {
        Self { on_lattice: rng.bool(), rng }
    }

    pub fn number(&mut self, low: f32, high: f32) -> f32 {
        let number = between(self.rng, low, high);
        if self.on_lattice { (number * 4.0).round() / 4.0 } else { number }
    }

    /// A third of them lie along an axis.
    pub fn vector(&mut self, reach: f32) -> Vec2 {
        let [x, y] = [(); 2].map(|()| self.number(-reach, reach));
        [[x, 0.0], [0.0, y]].get(self.rng.usize(..6)).map_or(Vec2::new(x, y), |&v| v.into())
    }

    pub fn pose(&mut self, reach: f32) -> Pose {
        let is_square = self.on_lattice || self.rng.u8(..3) == 0;
        let degrees =
            if is_square { self.rng.u8(..4) as f32 * 90.0 } else { self.number(0.0, 360.0) };
        Pose::new([(); 2].map(|()| self.number(-reach, reach)), Rotation::degrees(degrees))
    }

    pub fn shape(&mut self) -> Shape {
        let [a, b] = [(); 2].map(|()| self.number(0.25, 1.0));
        let ell = [[0.0, 0.0], [2.0 * a, 0.0], [2.0 * a, b], [a, b], [a, 2.0 * b], [0.0, 2.0 * b]];
        match self.rng.u8(..8) {
            0 => Shape::circle(a),
            1 => Shape::capsule([0.0, -a], [0.0, a], b),
            2 => Shape::polygon([[-a, -a], [a, -a], [0.0, b]]),
            3 => Shape::rect(a, b).unwrap().rounded(0.25),
            4 => Shape::concave(ell),
            _ => Shape::rect(2.0 * a, 2.0 * b),
        }
        .unwrap()
    }

    /// Up to `side` cells square where four chunks meet, with shaped tiles or without.
    pub fn grid(&mut self, side: u32) -> TileGrid {
        let tile = if self.rng.bool() { full } else { full_or_shaped };
        self.grid_of(side, tile)
    }

    pub fn grid_of(&mut self, side: u32, tile: fn(&mut Rng) -> Tile) -> TileGrid {
        let cell_size = [[1.0, 1.0], [1.0, 1.0], [2.0, 0.5], [0.75, 1.25]][self.rng.usize(..4)];
        noise(self.rng, cell_size, side, tile)
    }
}

pub struct Scene {
    pub grid: TileGrid,
    pub pose: Pose,
    pub world: World,
    pub id: Id,
    /// Each collider's tag is its place in `parts`.
    pub per_cell: World,
    /// Each cell, and its tile as a shape in the grid's frame.
    pub parts: Vec<([i32; 2], Shape)>,
    outlines: Vec<Outline>,
}

impl Scene {
    pub fn new(grid: TileGrid, pose: Pose) -> Self {
        let part = |(cell, tile): ([i32; 2], Tile)| {
            let corner = Vec2::new(cell[0] as f32, cell[1] as f32);
            (cell, Shape::polygon(tile.points().map(|at| scaled(&grid, corner + at))).unwrap())
        };
        let parts: Vec<_> = grid.tiles().map(part).collect();
        let (mut world, mut per_cell) = (World::new(), World::new());
        for (tag, (_, shape)) in (0..).zip(&parts) {
            per_cell.insert(posed(Collider::new(shape.clone()), pose).fixed().tag(tag)).unwrap();
        }
        let id = world.insert(posed(Collider::tiles(grid.clone()), pose).fixed()).unwrap();
        Self { outlines: outlines(grid.export()), grid, pose, world, id, per_cell, parts }
    }

    pub fn random(dice: &mut Dice) -> Self {
        Self::new(dice.grid(12), dice.pose(2.0))
    }

    /// The same query of the grid, and of the colliders that stand for its cells.
    pub fn queries(&self) -> [Query<'_>; 2] {
        [&self.world, &self.per_cell].map(|world| world.query(Filter::ALL))
    }

    /// The cells that some colliders of `per_cell` stand for, sorted.
    pub fn cells_of(&self, ids: &[Id]) -> Vec<[i32; 2]> {
        let cell = |&id: &Id| self.parts[self.per_cell.tag(id).unwrap() as usize].0;
        let mut cells: Vec<_> = ids.iter().map(cell).collect();
        cells.sort_unstable();
        cells
    }

    /// A shape and the tiles that it touches, for the message of a failure.
    pub fn around(&self, shape: &Shape, at: Pose) -> String {
        let tiles = listed(|out| self.queries()[0].cells_overlapping(shape, at, out).unwrap());
        let tiles: Vec<_> = tiles.iter().map(|it| (it.cell, it.tile)).collect();
        format!("{shape:?} {at:?} among {tiles:?} of {:?} {:?}", self.grid.cell_size(), self.pose)
    }

    pub fn part(&self, cell: [i32; 2]) -> &Shape {
        &self.parts.iter().find(|part| part.0 == cell).expect("the cell holds a tile").1
    }

    pub fn distance_to(&self, cell: [i32; 2], point: Vec2) -> f32 {
        self.part(cell).closest_point(self.pose, point).unwrap().distance
    }

    /// Whether the outlines have this outward normal, along an edge or round a convex corner, at
    /// some place that touches `near`.
    pub fn has_normal(&self, normal: Vec2, near: &Shape, at: Pose) -> bool {
        let normal = self.pose.rotation.inverse().apply(normal);
        let is_near = |a: Vec2, b: Vec2| {
            let stretch = Shape::capsule(a, b, CLOSE).unwrap();
            stretch.overlaps(self.pose, near, at)
        };
        self.outlines.iter().any(|outline| {
            let points: Vec<_> = outline.points.iter().map(|&at| scaled(&self.grid, at)).collect();
            edges(&points).zip(edges(&points).cycle().skip(1)).any(|((a, b), (_, c))| {
                let [this, next] = [a - b, b - c].map(|edge| edge.perp().try_normalize().unwrap());
                let rounds = this.cross(next) > 0.0
                    && this.cross(normal) > -CLOSE
                    && normal.cross(next) > -CLOSE;
                ((this - normal).length() < CLOSE && is_near(a, b)) || (rounds && is_near(b, b))
            })
        })
    }

    pub fn has_normal_at(&self, normal: Vec2, point: Vec2) -> bool {
        self.has_normal(normal, &Shape::circle(CLOSE).unwrap(), Pose::at(point))
    }

    pub fn has_normal_on(&self, normal: Vec2, cell: [i32; 2]) -> bool {
        self.has_normal(normal, self.part(cell), self.pose)
    }
}

fn scaled(grid: &TileGrid, cells: Vec2) -> Vec2 {
    Vec2::new(cells.x * grid.cell_size().x, cells.y * grid.cell_size().y)
}
