//! Sensors and events: a player walks through a pond and picks up coins.

use quadrille::{Collider, EventKind, Result, World};

const PLAYER: u64 = 0;
const POND: u64 = 1;
const COIN: u64 = 2;

fn main() -> Result<()> {
    let mut world = World::new();
    let player = world.insert(Collider::rect(1.0, 2.0).tag(PLAYER))?;
    world.insert(Collider::rect(6.0, 1.0).at([10.0, -1.0]).fixed().sensor().tag(POND))?;
    for x in [4.0, 11.0, 17.0] {
        world.insert(Collider::circle(0.25).at([x, 0.0]).fixed().sensor().tag(COIN))?;
    }

    let mut events = Vec::new();
    for step in 0..=40 {
        let x = step as f32 / 2.0;
        world.set_position(player, [x, 0.0])?;
        world.events(&mut events)?;
        for event in &events {
            let (other, tag) =
                if event.a == player { (event.b, event.tag_b) } else { (event.a, event.tag_a) };
            match (event.kind, tag) {
                (EventKind::Began, POND) => println!("x = {x}: into the pond"),
                (EventKind::Ended, POND) => println!("x = {x}: out of the pond"),
                (EventKind::Began, COIN) => {
                    println!("x = {x}: a coin");
                    world.remove(other);
                }
                _ => {}
            }
        }
    }
    Ok(())
}
