//! A crowd that squeezes through a gate: say where each would like to go, and make one call.

use quadrille::{Collider, Result, Vec2, World};

const STRIDE: f32 = 0.05;

fn main() -> Result<()> {
    // A wall along x = 0, with a gate 4 wide.
    let mut world = World::new();
    for y in [-52.0, 52.0] {
        world.insert(Collider::rect(1.0, 100.0).at([0.0, y]).fixed())?;
    }
    // A thousand people on the left of it. The large ones weigh more, and yield less.
    let (mut ids, mut positions) = (Vec::new(), Vec::new());
    for person in 0..1000_u16 {
        let at = Vec2::new(-3.0 - f32::from(person / 40), f32::from(person % 40) - 19.5);
        let radius = if person % 50 == 0 { 0.6 } else { 0.35 };
        ids.push(world.insert(Collider::circle(radius).at(at))?);
        positions.push(at);
    }

    let mut deltas = Vec::new();
    for tick in 1..=1000 {
        let heading = |at: &Vec2| if at.x < 0.0 { Vec2::X - *at } else { Vec2::X };
        deltas.clear();
        deltas.extend(positions.iter().map(heading).map(|way| way * (STRIDE / way.length())));
        world.move_crowd(&ids, &deltas, &mut positions)?;

        if tick % 200 == 0 {
            let through = positions.iter().filter(|at| at.x > 0.0).count();
            println!("tick {tick:4}: {through:4} are through the gate");
        }
    }
    Ok(())
}
