//! A crowd that pushes itself apart: move everyone, ask for contacts, and repeat.

use quadrille::{Collider, Result, Rotation, Vec2, World};

fn main() -> Result<()> {
    // A thousand people, packed too tightly along a spiral.
    let mut positions: Vec<Vec2> = (0..1000)
        .map(|i| Rotation::degrees(137.5 * i as f32).apply([0.4 * (i as f32).sqrt(), 0.0]))
        .collect();
    let mut world = World::new();
    let mut ids = Vec::new();
    for (person, &position) in (0..).zip(&positions) {
        ids.push(world.insert(Collider::circle(0.5).at(position).tag(person))?);
    }

    let mut contacts = Vec::new();
    for tick in 0..=1000 {
        world.set_positions(&ids, &positions)?;
        world.contacts(&mut contacts)?;
        for contact in &contacts {
            let push = contact.normal * (contact.depth / 2.0);
            positions[world.tag(contact.a).unwrap() as usize] -= push;
            positions[world.tag(contact.b).unwrap() as usize] += push;
        }
        if tick % 200 == 0 {
            let deepest = contacts.iter().map(|contact| contact.depth).fold(0.0, f32::max);
            println!("tick {tick:4}: {:4} contacts, the deepest {deepest:.3}", contacts.len());
        }
    }
    Ok(())
}
