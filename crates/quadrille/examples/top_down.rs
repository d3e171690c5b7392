//! A top-down game, in pixels: slide along a wall, pick up coins, and fire a fan of bullets.

use quadrille::{Bullet, Collider, Filter, Mover, Response, Result, Rotation, Shape, World};

const WALLS: u64 = 1 << 0;
const COINS: u64 = 1 << 1;
const CRATES: u64 = 1 << 2;

fn main() -> Result<()> {
    let mut world = World::new();
    let room = Shape::closed_chain([
        [0.0, 0.0],
        [560.0, 0.0],
        [640.0, 80.0],
        [640.0, 360.0],
        [0.0, 360.0],
    ])?;
    world.insert(Collider::new(room).layers(WALLS).fixed())?;
    for x in [200.0, 300.0, 400.0] {
        world.insert(Collider::circle(4.0).at([x, 16.0]).layers(COINS).fixed())?;
        let turn = Rotation::degrees(x);
        world.insert(Collider::rect(32.0, 32.0).at([x, x / 2.0]).rotated(turn).layers(CRATES))?;
    }
    let player = world.insert(Collider::circle(12.0).at([40.0, 40.0]))?;
    let mover = Mover::top_down().respond(COINS, Response::Cross);

    // Heading into the wall at an angle, the player slides along it and round its bend.
    let mut hits = Vec::new();
    let mut position = Default::default();
    for tick in 0..120 {
        position = world.move_by(player, [6.0, -2.0], &mover, &mut hits)?.position;
        for hit in &hits {
            if world.layers(hit.id) == Some(COINS) {
                println!("tick {tick}: a coin");
                world.remove(hit.id);
            }
        }
    }
    println!("the player ends at ({:.0}, {:.0})", position.x, position.y);

    // Bullets live in the game's own list, and are never inserted.
    let aim = |degrees| Rotation::degrees(degrees as f32).apply([50.0, 0.0]);
    let mut bullets: Vec<_> =
        (150..180).step_by(2).map(|degrees| Bullet::circle(position, aim(degrees), 2.0)).collect();
    let mut struck = Vec::new();
    while !bullets.is_empty() {
        world.query(Filter::SOLID.exclude(player)).cast_bullets(&bullets, &mut struck);
        for &(index, hit) in struck.iter().rev() {
            bullets.swap_remove(index);
            if world.layers(hit.id) == Some(CRATES) {
                println!("a crate breaks at ({:.0}, {:.0})", hit.point.x, hit.point.y);
                world.remove(hit.id);
            }
        }
        bullets.iter_mut().for_each(|bullet| bullet.position += bullet.delta);
    }
    Ok(())
}
