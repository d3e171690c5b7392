//! A platformer: run up a slope and a step, jump through a ledge, drop back, and ride a lift.

use quadrille::{Collider, Move, Mover, Result, Side, Tile, TileGrid, Vec2, World};

const LEVEL: [&str; 4] = [
    "             ---    ",
    "          _         ",
    "    /###############",
    "####################",
];
const TICK: f32 = 1.0 / 60.0;
const GRAVITY: f32 = 40.0;

fn main() -> Result<()> {
    let mut grid = TileGrid::new([1.0, 1.0])?;
    for (y, row) in (0..).zip(LEVEL.iter().rev()) {
        for (x, symbol) in (0..).zip(row.chars()) {
            let tile = match symbol {
                '#' => Tile::SOLID,
                '/' => Tile::SLOPE,
                '_' => Tile::HALF,
                '-' => Tile::one_way(Side::MaxY),
                _ => Tile::EMPTY,
            };
            grid.set([x, y], tile)?;
        }
    }
    let mut world = World::new();
    world.insert(Collider::tiles(grid).fixed())?;
    let lift = world.insert(Collider::rect(4.0, 0.5).at([22.0, 1.75]))?;
    let hero = world.insert(Collider::rect(0.8, 1.8).at([1.0, 1.9]))?;
    let mover = Mover::new(Vec2::Y).step_height(0.5);

    let (mut velocity, mut hits) = (Vec2::ZERO, Vec::new());
    for tick in 0..360 {
        // A script stands in for the keyboard.
        let run = matches!(tick, 0..100 | 200..255);
        let (jump, drop) = (tick == 105, tick == 165);

        // Platforms move first. Their riders follow by themselves.
        if tick >= 270 {
            world.set_position(lift, [22.0, 1.75 + (tick - 269) as f32 * 2.0 * TICK])?;
        }
        velocity = Vec2::new(if run { 8.0 } else { 0.0 }, velocity.y - GRAVITY * TICK);
        let step = Move::by(velocity * TICK).drop_through(drop);
        let moved = world.move_with(hero, step, &mover, &mut hits)?;
        velocity = moved.deflected / TICK;
        if jump && moved.grounded {
            velocity.y = 15.0;
        }

        if tick % 30 == 0 {
            let place = match moved.ground {
                Some(ground) if ground.id == lift => "on the lift",
                Some(ground) if ground.one_way => "on the ledge",
                Some(ground) if ground.normal != Vec2::Y => "on the slope",
                Some(_) => "on the floor",
                None => "in the air",
            };
            let Vec2 { x, y } = moved.position;
            println!("tick {tick:3}: at ({x:5.2}, {y:4.2}), {place}");
        }
    }
    Ok(())
}
