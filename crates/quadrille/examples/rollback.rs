//! Rollback for multiplayer: guess a remote player's input, and when the truth arrives late,
//! restore a snapshot and play the ticks again.

use quadrille::{Collider, Filter, Id, Result, Tile, TileGrid, Vec2, World};

/// How many ticks late the remote player's input arrives.
const DELAY: usize = 5;
const TICKS: usize = 120;

/// What the remote player really pressed.
fn input(tick: usize) -> Vec2 {
    [Vec2::X, Vec2::Y, Vec2::X, -Vec2::Y][tick / 17 % 4] * 0.25
}

/// One tick of the game: the miner walks, or digs out what is in the way.
fn play(world: &mut World, miner: Id, step: Vec2) -> Result<()> {
    match world.query(Filter::SOLID).cast_collider(miner, step) {
        Some(hit) => world.set_tile(hit.id, hit.cell.unwrap(), Tile::EMPTY).map(drop),
        None => world.set_position(miner, world.position(miner).unwrap() + step),
    }
}

fn main() -> Result<()> {
    let mut world = World::new();
    let rock = TileGrid::from_fn([1.0, 1.0], [200, 200], |[x, _]| (x > 3).into())?;
    let rock = world.insert(Collider::tiles(rock).fixed())?;
    let miner = world.insert(Collider::circle(0.4).at([1.5, 100.5]))?;

    // The world as of the last input that has arrived.
    let mut confirmed = world.clone();
    let mut remote = world.clone();
    for tick in 0..TICKS {
        play(&mut remote, miner, input(tick))?;
        let Some(arrived) = tick.checked_sub(DELAY) else { continue };

        // Neither copy allocates once warm, and neither copies the rock.
        world.clone_from(&confirmed);
        play(&mut world, miner, input(arrived))?;
        confirmed.clone_from(&world);
        // Guess that the same key is still held.
        for _ in 0..DELAY {
            play(&mut world, miner, input(arrived))?;
        }
    }

    for tick in TICKS - DELAY..TICKS {
        play(&mut confirmed, miner, input(tick))?;
    }
    assert_eq!(confirmed.pose(miner), remote.pose(miner));
    assert_eq!(confirmed.tiles(rock), remote.tiles(rock));
    println!("both machines have the miner at {:?}", confirmed.position(miner).unwrap());
    Ok(())
}
