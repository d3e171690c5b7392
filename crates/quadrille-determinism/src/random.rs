//! Seeded numbers, shapes and terrain.

use quadrille::{Pose, Result, Rotation, Shape, Side, Tile, TileGrid, Vec2};

/// The SplitMix64 generator. Nothing here depends on the width of `usize`.
pub(crate) struct Random(u64);

impl Random {
    pub(crate) fn new(seed: u32) -> Self {
        Self(seed.into())
    }

    pub(crate) fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (((bits >> 32) * u64::from(limit)) >> 32) as u32
    }

    pub(crate) fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) == 0
    }

    pub(crate) fn pick<'a, T>(&mut self, items: &'a mut [T]) -> &'a mut T {
        &mut items[self.below(items.len() as u32) as usize]
    }

    pub(crate) fn between(&mut self, low: f32, high: f32) -> f32 {
        const STEPS: u32 = 1 << 24;
        low + (high - low) * (self.below(STEPS) as f32 / STEPS as f32)
    }

    /// A point within `reach` of the origin on each axis. Some are on whole numbers, because
    /// ties and signed zeros are where machines are likeliest to differ.
    pub(crate) fn point(&mut self, reach: f32) -> Vec2 {
        let point = Vec2::new(self.between(-reach, reach), self.between(-reach, reach));
        if self.one_in(4) { Vec2::new(point.x.trunc(), point.y.trunc()) } else { point }
    }

    pub(crate) fn pose(&mut self, reach: f32) -> Pose {
        let rotation = match self.below(3) {
            0 => Rotation::IDENTITY,
            1 => Rotation::degrees(self.below(24) as f32 * 15.0),
            _ => Rotation::radians(self.between(-7.0, 7.0)),
        };
        Pose::new(self.point(reach), rotation)
    }

    /// A convex shape about one unit across.
    pub(crate) fn convex(&mut self) -> Result<Shape> {
        let (width, height) = (self.between(0.4, 1.4), self.between(0.4, 1.4));
        match self.below(6) {
            0 => Shape::circle(width / 2.0),
            1 => Shape::rect(1.0, 1.0),
            2 => Shape::rect(width, height),
            3 => Shape::rect(width, height)?.rounded(0.1),
            4 => Shape::capsule([0.0, -height / 2.0], [0.0, height / 2.0], width / 3.0),
            _ => Shape::polygon([[-width, -0.3], [0.4, -0.4], [0.5, 0.1], [0.0, height]]),
        }
    }

    /// A shape of any kind.
    pub(crate) fn shape(&mut self) -> Result<Shape> {
        let notch = self.between(0.1, 0.9);
        let zigzag = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [0.0, notch], [-1.0, 1.0]];
        match self.below(10) {
            0 => Shape::segment([-1.0, notch], [1.0, 0.0]),
            1 => Shape::concave(zigzag),
            2 => Shape::chain(zigzag),
            3 => Shape::compound([
                (self.convex()?, self.pose(1.0)),
                (self.convex()?, self.pose(1.0)),
            ]),
            _ => self.convex(),
        }
    }

    /// Scattered tiles of every form, within `reach` cells of the origin and walled in.
    pub(crate) fn terrain(&mut self, reach: i32) -> Result<TileGrid> {
        let ramp = Tile::polygon([[0.0, 0.0], [1.0, 0.0], [1.0, 0.7], [0.0, 0.2]])?;
        let ledge = Tile::one_way(Side::MaxY);
        let ice = Tile::SOLID.with_material(7);
        let mut forms = [Tile::SLOPE, Tile::SLOPE.flipped_x(), Tile::HALF, ramp, ledge, ice];
        let side = 2 * reach as u32;
        let mut grid = TileGrid::new([1.0, 1.0])?;
        grid.fill_rect([-reach - 2; 2], [side + 4; 2], Tile::SOLID)?;
        grid.fill_rect([-reach; 2], [side; 2], Tile::EMPTY)?;
        for _ in 0..side * side / 40 {
            let [x, y] = [(); 2].map(|()| self.below(side) as i32 - reach);
            let length = 1 + self.below(6);
            grid.fill_rect([x, y], [length, 1], Tile::SOLID)?;
            grid.fill_rect([x + 1, y + 1], [1 + self.below(2), 1], *self.pick(&mut forms))?;
        }
        Ok(grid)
    }
}
