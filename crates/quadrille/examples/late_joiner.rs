//! A player joins a lockstep game late: they get the world once, and after that only the inputs.
//! Run it with `--features serde`.

use quadrille::{Collider, Id, Result, Tile, TileGrid, World};

const JOINS_AT: u32 = 100;
const TICKS: u32 = 300;

/// One tick of the game, which every machine plays alike. Now and then a player drops a crate, and
/// shoots a hole in the ground.
fn play(world: &mut World, ground: Id, tick: u32) -> Result<()> {
    if tick.is_multiple_of(10) {
        let x = (tick * 7 % 23) as f32;
        world.insert(Collider::rect(1.0, 1.0).at([x + 4.0, 16.0]).rigid().angular_velocity(2.0))?;
        world.edit_tiles(ground, |grid| grid.fill_circle([x, 10.0], 1.5, Tile::EMPTY))??;
    }
    world.step(1.0 / 60.0, &mut Vec::new())
}

fn main() -> Result<()> {
    let mut host = World::new();
    host.set_gravity([0.0, -10.0])?;
    let ground = TileGrid::from_fn([1.0, 1.0], [200, 10], |_| Tile::SOLID)?;
    let ground = host.insert(Collider::tiles(ground).fixed())?;
    (0..JOINS_AT).try_for_each(|tick| play(&mut host, ground, tick))?;

    // These bytes go over the network. The ids that the game holds name the same things in the copy.
    let mut message = Vec::new();
    host.save(&mut message);
    let mut guest = World::load(&message)?;

    for tick in JOINS_AT..TICKS {
        play(&mut host, ground, tick)?;
        play(&mut guest, ground, tick)?;
        // Each machine sends its checksum with its input, and stops at the first that differs.
        assert_eq!(guest.checksum(), host.checksum(), "out of step at tick {tick}");
    }
    println!(
        "joined with {} bytes, and stayed in step for {} ticks",
        message.len(),
        TICKS - JOINS_AT
    );
    Ok(())
}
