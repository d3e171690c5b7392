//! Builds the ground, the keep, the bridge and the towers of crates.

use quadrille::{Aabb, Collider, Id, Joint, Tile, TileGrid, Vec2, World};

use super::{CELL, Look};
use crate::Result;
use crate::material::Material;
use crate::random::noise;

/// The x of each rim of the gorge.
pub(super) const GORGE: [f32; 2] = [-20.0, -2.0];
/// The height of the pylons that the bridge hangs from.
pub(super) const PYLON: f32 = 11.0;
const WEST: f32 = -42.0;
/// The x of the first tower, and the distance between towers.
const TOWERS: [f32; 2] = [5.0, 7.0];
/// The most rows of a tower, each of three crates.
const STOREYS: usize = 15;
const DEPTH: f32 = 18.0;

pub(super) struct Yard {
    pub ground: Id,
    pub view: Aabb,
    /// Where the bot's first blasts go off, last first.
    pub targets: Vec<Vec2>,
}

impl Yard {
    pub fn build(world: &mut World, crates: usize, seed: u64) -> Result<Self> {
        let towers = crates.div_ceil(3 * STOREYS).max(3);
        let keep = TOWERS[0] + TOWERS[1] * towers as f32 + 4.0;
        let east = keep + 12.0;
        let mut grid = TileGrid::new([CELL; 2])?;
        let (min, size) = ([WEST - 14.0, -24.0], [east - WEST + 28.0, DEPTH + 24.0]);
        grid.fill_with(
            min.map(|at| (at / CELL) as i32),
            size.map(|at| (at / CELL) as u32),
            |cell| {
                let at = Vec2::from(cell.map(|at| (at as f32 + 0.5) * CELL));
                keep_tile(at - Vec2::X * keep).unwrap_or_else(|| ground_tile(at, east, seed))
            },
        )?;
        let ground = world.insert(Collider::tiles(grid).fixed().friction(0.9).density(2.0))?;
        build_bridge(world, ground)?;
        for number in 0..crates {
            let (tower, place) = (number % towers, number / towers);
            let (row, column) = (place / 3, place % 3);
            // Rows are staggered, so that the three columns bind.
            let x =
                TOWERS[0] + TOWERS[1] * tower as f32 + 1.1 * column as f32 + 0.3 * (row % 2) as f32;
            let body = Collider::rect(1.0, 1.0).at([x, -0.5 - row as f32]).density(0.5);
            world.insert(body.rigid().tag(Look::Crate as u64))?;
        }
        let targets = [
            [-13.0, 0.0],
            [TOWERS[0] + TOWERS[1] + 2.0, 0.5],
            [keep - 1.8, -3.0],
            [keep + 1.5, -2.5],
        ];
        let targets = targets.map(Vec2::from).into();
        Ok(Self { ground, view: Aabb::new([WEST, -34.0], [east, DEPTH]), targets })
    }
}

fn ground_tile(at: Vec2, east: f32, seed: u64) -> Tile {
    let grain = noise(seed, at.x / 3.0, at.y / 3.0);
    let banks = (WEST + 2.0 - at.x).max(at.x - east + 2.0).max(0.0);
    let across = (at.x - GORGE[0]).min(GORGE[1] - at.x);
    let depth = at.y + (1.5 * banks).min(12.0) * (0.8 + 0.4 * grain);
    let is_gorge = across > at.y * at.y * (0.02 + 0.02 * grain) && at.y < 13.0 + grain;
    let material = match depth {
        _ if depth < 0.0 || is_gorge => return Tile::EMPTY,
        ..0.6 => Material::Grass,
        _ if depth < 2.0 + 3.0 * grain => Material::Soil,
        _ if noise(seed + 1, at.x, at.y) > 0.88 => Material::Ore,
        _ => Material::Stone,
    };
    material.block()
}

/// A tower of brick, with its foot at the origin.
fn keep_tile(at: Vec2) -> Option<Tile> {
    let (x, height) = (at.x.abs(), -at.y);
    let is_wall = x < 2.5 && height < 18.0 || x < 3.5 && (17.0..20.0).contains(&height);
    let is_battlement = x < 3.5 && (20.0..21.0).contains(&height) && (x + 0.5) % 2.0 < 1.0;
    let is_opening = x < 1.0 && height % 6.0 < 3.5 && height < 17.0;
    (height > 0.0 && (is_wall || is_battlement) && !is_opening).then(|| Material::Brick.block())
}

/// Three spans, hinged to each other and to the rims, and hung from the tops of two pylons.
fn build_bridge(world: &mut World, ground: Id) -> Result<()> {
    let (span, mut last) = ((GORGE[1] - GORGE[0]) / 3.0, ground);
    let tile = |[_, y]: [i32; 2]| if y == 0 { Material::Hull } else { Material::Trim }.block();
    let deck = TileGrid::from_fn([CELL; 2], [(span / CELL) as u32, 2], tile)?;
    for number in 0..3_u8 {
        let left = GORGE[0] + span * f32::from(number);
        let id =
            world.insert(Collider::tiles(deck.clone()).at([left, 0.0]).rigid().friction(0.9))?;
        world.insert_joint(Joint::hinge(last, id, [left, 0.5 * CELL]).break_force(9000.0))?;
        for x in [left + 0.25 * span, left + 0.75 * span] {
            let pylon = GORGE[usize::from(x > 0.5 * (GORGE[0] + GORGE[1]))];
            world.insert_joint(Joint::rope(None, id, [pylon, -PYLON], [x, 0.0]))?;
        }
        last = id;
    }
    world.insert_joint(Joint::hinge(last, ground, [GORGE[1], 0.5 * CELL]).break_force(9000.0))?;
    Ok(())
}
