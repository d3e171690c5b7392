//! Bullets against enemies, with layers, so that bullets cost nothing against each other.

use quadrille::{Collider, Result, Rotation, Vec2, World};

const BULLETS: u64 = 1 << 0;
const ENEMIES: u64 = 1 << 1;

fn main() -> Result<()> {
    let mut world = World::new();
    for number in 0..5 {
        let position = [10.0 + 8.0 * number as f32, 6.0 * (number as f32 - 2.0)];
        world.insert(Collider::rect(2.0, 2.0).at(position).layers(ENEMIES).tag(number))?;
    }
    let mut bullets = Vec::new();
    for degrees in -60..=60 {
        let bullet = world.insert(Collider::circle(0.1).layers(BULLETS).mask(ENEMIES))?;
        bullets.push((bullet, Rotation::degrees(degrees as f32).apply(Vec2::X)));
    }

    let mut hits = Vec::new();
    for tick in 0..60 {
        bullets.retain(|&(bullet, _)| world.contains(bullet));
        for &(bullet, velocity) in &bullets {
            world.set_position(bullet, world.position(bullet).unwrap() + velocity)?;
        }
        world.pairs_between(BULLETS, ENEMIES, &mut hits)?;
        for &(a, b) in &hits {
            // An earlier hit in this list may have destroyed one of the two.
            if world.contains(a) && world.contains(b) {
                let enemy = if world.layers(a) == Some(ENEMIES) { a } else { b };
                println!("tick {tick}: enemy {} is hit", world.tag(enemy).unwrap());
                world.remove(a);
                world.remove(b);
            }
        }
    }
    Ok(())
}
