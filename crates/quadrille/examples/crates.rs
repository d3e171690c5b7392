//! A hero with a mass pushes two crates to a wall, climbs on to them, and shoots a can off it.

use quadrille::{Bullet, Collider, Filter, Mover, Vec2, World};

const TICK: f32 = 1.0 / 60.0;
const GRAVITY: Vec2 = Vec2::new(0.0, -10.0);

fn main() -> quadrille::Result<()> {
    let mut world = World::new();
    world.set_gravity(GRAVITY)?;
    world.insert(Collider::rect(40.0, 2.0).at([0.0, -1.0]).fixed())?;
    world.insert(Collider::rect(2.0, 2.0).at([6.0, 1.0]).fixed())?;
    let mut add_crate = |x| world.insert(Collider::rect(1.0, 1.0).at([x, 0.5]).rigid().mass(20.0));
    let crates = [add_crate(0.0)?, add_crate(1.5)?];
    let can = world.insert(Collider::rect(0.2, 0.4).at([6.5, 2.2]).rigid().mass(0.1))?;

    let hero = world.insert(Collider::rect(0.8, 1.8).at([-2.0, 0.9]))?;
    let mover = Mover::new(Vec2::Y).mass(70.0);

    let (mut velocity, mut hits, mut impacts) = (Vec2::ZERO, Vec::new(), Vec::new());
    for tick in 0..300 {
        // Bodies move first, and then whoever rides or pushes them.
        world.step(TICK, &mut impacts)?;
        velocity.x = if tick < 215 { 3.0 } else { 0.0 };
        velocity += GRAVITY * TICK;
        let moved = world.move_by(hero, velocity * TICK, &mover, &mut hits)?;
        velocity = moved.deflected / TICK;
        if tick == 180 {
            let places = crates.map(|id| world.position(id).unwrap_or_default().x);
            println!("The crates rest at {places:.2?}.");
            velocity.y = 5.5;
        }
        if tick == 280 {
            let is_on_crate = moved.ground.is_some_and(|ground| crates.contains(&ground.id));
            println!("The hero stands on a crate: {is_on_crate}.");
            let shot = Bullet::point(moved.position + Vec2::new(0.0, 0.3), [50.0, 0.0]);
            world.shoot(Filter::SOLID.exclude(hero), &[shot], 0.5, &mut Vec::new())?;
        }
    }
    println!("The can flies off at {:.1}.", world.velocity(can).unwrap_or_default().length());
    Ok(())
}
