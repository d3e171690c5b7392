//! The scene: agents among pillars, each walking to the middle of the square that it began in.

use fastrand::Rng;
use quadrille::{Aabb, TileGrid, Vec2};
use quadrille_bench::{HandGrid, fail, uniform};

use crate::Tick;

pub const RADIUS: f32 = 2.0;
pub const TILE: f32 = 8.0;
const AREA_EACH: f32 = 40.0;
const SPEED: f32 = 0.4;
const SQUARE: f32 = 144.0;
/// The share of the field that pillars of 2 × 2 tiles cover.
const PILLARS: f32 = 0.06;
/// How deep in a wall rounding may leave an agent.
const ROUNDING: f32 = 0.004;

pub struct Field {
    pub side: f32,
    columns: i32,
    solid: Vec<bool>,
    pub starts: Vec<Vec2>,
    goals: Vec<Vec2>,
}

/// Means over some ticks.
#[derive(Clone, Copy, Default)]
pub struct Quality {
    /// The depths of all overlaps, over the number of agents.
    pub overlap: f64,
    pub deepest: f64,
    /// From an agent to its goal.
    pub distance: f64,
    /// How far an agent moves in a tick.
    pub tremble: f64,
}

impl Field {
    pub fn new(count: usize, seed: u64) -> Self {
        let (rng, side) = (&mut Rng::with_seed(seed), (AREA_EACH * count as f32).sqrt());
        let pillars = (side / (2.0 * TILE)).ceil() as usize;
        let has_pillar: Vec<_> = (0..pillars * pillars).map(|_| rng.f32() < PILLARS).collect();
        let columns = 2 * pillars;
        let is_solid = |cell| has_pillar[cell / columns / 2 * pillars + cell % columns / 2];
        let solid = (0..columns * columns).map(is_solid).collect();
        let mut field =
            Self { side, columns: columns as i32, solid, starts: vec![], goals: vec![] };
        while field.starts.len() < count {
            let start = Vec2::new(uniform(rng, 0.0, side), uniform(rng, 0.0, side));
            if field.depth_in_walls(start) == 0.0 {
                field.starts.push(start);
                field
                    .goals
                    .push(start.to_array().map(|at| ((at / SQUARE).floor() + 0.5) * SQUARE).into());
            }
        }
        field
    }

    #[inline]
    pub fn is_solid(&self, [x, y]: [i32; 2]) -> bool {
        let is_within = |along| (0..self.columns).contains(&along);
        is_within(x) && is_within(y) && self.solid[(y * self.columns + x) as usize]
    }

    pub fn tiles(&self) -> TileGrid {
        TileGrid::from_fn([TILE; 2], [self.columns as u32; 2], |at| self.is_solid(at).into())
            .unwrap()
    }

    /// Around the squares, some of which stick out of the field.
    pub fn bounds(&self) -> Aabb {
        Aabb::new([0.0; 2], [(self.side / SQUARE).ceil() * SQUARE; 2])
    }

    /// Visits the box of each solid tile under an agent's box.
    #[inline]
    pub fn for_each_tile(&self, at: Vec2, mut visit: impl FnMut(Aabb)) {
        let cells =
            |along: f32| ((along - RADIUS) / TILE) as i32..((along + RADIUS) / TILE) as i32 + 1;
        for y in cells(at.y) {
            for x in cells(at.x).filter(|&x| self.is_solid([x, y])) {
                let min = Vec2::new(x as f32, y as f32) * TILE;
                visit(Aabb::new(min, min + Vec2::splat(TILE)));
            }
        }
    }

    fn depth_in_walls(&self, at: Vec2) -> f32 {
        let mut depth: f32 = 0.0;
        self.for_each_tile(at, |tile| {
            depth = depth.max(RADIUS - (at - at.max(tile.min).min(tile.max)).length());
        });
        depth
    }

    pub fn check_walls(&self, positions: &[Vec2]) {
        if let Some(at) = positions.iter().find(|&&at| self.depth_in_walls(at) > ROUNDING) {
            fail(format!("an agent is in a wall at {at:?}"));
        }
    }

    pub fn steer(&self, positions: &[Vec2], deltas: &mut Vec<Vec2>) {
        let towards = |way: Vec2| way * (SPEED / way.length().max(SPEED));
        deltas.clear();
        deltas.extend(positions.iter().zip(&self.goals).map(|(&at, &goal)| towards(goal - at)));
    }

    pub fn play(&self, tick: &mut Tick, positions: &mut Vec<Vec2>, ticks: usize) {
        let mut deltas = Vec::new();
        for _ in 0..ticks {
            self.steer(positions, &mut deltas);
            tick(&deltas, positions);
        }
    }

    /// The overlap for each agent, and the deepest.
    pub fn overlaps(&self, positions: &[Vec2]) -> (f64, f64) {
        let (mut grid, mut sum, mut deepest) =
            (HandGrid::new(self.bounds(), 2.0 * RADIUS), 0.0, 0.0);
        grid.rebuild(positions);
        grid.for_each_candidate(|a, b| {
            let depth = f64::from(2.0 * RADIUS - (b.at - a.at).length()).max(0.0);
            (sum, deepest) = (sum + depth, depth.max(deepest));
        });
        (sum / positions.len() as f64, deepest)
    }

    pub fn judge(&self, tick: &mut Tick, positions: &mut Vec<Vec2>, ticks: usize) -> Quality {
        let mean_distance = |from: &[Vec2], to: &[Vec2]| {
            let each = from.iter().zip(to).map(|(&from, &to)| f64::from((to - from).length()));
            each.sum::<f64>() / from.len() as f64
        };
        let (mut quality, share) = (Quality::default(), 1.0 / ticks as f64);
        for _ in 0..ticks {
            let before = positions.clone();
            self.play(tick, positions, 1);
            let (overlap, deepest) = self.overlaps(positions);
            quality.overlap += share * overlap;
            quality.deepest += share * deepest;
            quality.distance += share * mean_distance(positions, &self.goals);
            quality.tremble += share * mean_distance(&before, positions);
        }
        quality
    }
}
