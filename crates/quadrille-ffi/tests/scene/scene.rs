//! Plays tiles, a crowd, rigid bodies, a joint and a character, and prints the world's checksums.
//!
//! Its twins in other languages make the same calls in the same order, and must print the same.
//! Every number is exact in an `f32`, so that a language with only doubles can follow.

use quadrille::{Collider, Joint, Mover, Result, Tile, TileGrid, Vec2, World};

const TICK: f32 = 1.0 / 64.0;
const STRIDE: f32 = 1.0 / 16.0;

fn main() -> Result<()> {
    let mut world = World::new();
    world.set_gravity([0.0, -10.0])?;

    // A floor, a slope up to a wall, and a pillar.
    let mut grid = TileGrid::new([1.0, 1.0])?;
    grid.fill_rect([0, -2], [40, 2], Tile::SOLID)?;
    grid.set([38, 0], Tile::SLOPE)?;
    grid.fill_rect([39, 0], [1, 12], Tile::SOLID)?;
    grid.fill_rect([20, 0], [1, 8], Tile::SOLID)?;
    let terrain = world.insert(Collider::tiles(grid).fixed())?;

    // A stack of crates, and a ball on a rod that swings into it.
    for i in 0..6_u8 {
        world.insert(Collider::rect(1.0, 1.0).at([10.0, 0.5 + f32::from(i)]).rigid())?;
    }
    let ball = world.insert(Collider::circle(0.75).at([3.0, 8.0]).rigid().mass(8.0))?;
    world.insert_joint(Joint::rod(None, ball, [9.0, 8.0], [3.0, 8.0]))?;
    let hero = world.insert(Collider::rect(0.75, 1.5).at([1.0, 2.0]))?;

    let (mut agents, mut positions) = (Vec::new(), Vec::new());
    for i in 0..200_u8 {
        let position = Vec2::new(23.0 + f32::from(i % 20) * 0.75, 1.0 + f32::from(i / 20) * 0.75);
        agents.push(world.insert(Collider::circle(0.25).at(position))?);
        positions.push(position);
    }

    let mover = Mover::new([0.0, 1.0]);
    let (mut hits, mut impacts, mut pieces) = (Vec::new(), Vec::new(), Vec::new());
    for tick in 1..=256 {
        if tick == 64 {
            world.set_tile(terrain, [20, 2], Tile::EMPTY)?;
            world.split_islands(terrain, &mut pieces)?;
            world.set_rigid(pieces[0], true)?;
            world.apply_impulse(pieces[0], [-8.0, 0.0], [20.5, 7.5])?;
        }
        let towards = |from: f32, to: f32| if from < to { STRIDE } else { -STRIDE };
        let deltas =
            Vec::from_iter(positions.iter().map(|at| [towards(at.x, 36.0), towards(at.y, 1.0)]));
        world.move_crowd(&agents, &deltas, &mut positions)?;
        world.move_by(hero, [STRIDE, -STRIDE], &mover, &mut hits)?;
        world.step(TICK, &mut impacts)?;
        if tick % 64 == 0 {
            println!("tick {tick}: {:016x}", world.checksum());
        }
    }
    Ok(())
}
