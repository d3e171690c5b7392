//! Lands one tile grid on another, at an angle, and names the cells that touch.

use quadrille::{Collider, Filter, Rotation, Tile, TileGrid, Vec2, World};

fn main() -> Result<(), quadrille::Error> {
    let hills = TileGrid::from_fn([1.0, 1.0], [200, 20], |[x, y]| Tile::from(y < 8 + x / 7 % 4))?;
    let hull = TileGrid::from_fn([0.5, 0.5], [24, 6], |[x, y]| Tile::from(y < 2 || x % 23 == 0))?;

    let mut world = World::new();
    world.insert(Collider::tiles(hills).fixed())?;
    let (start, fall) = (Vec2::new(60.0, 40.0), Vec2::new(0.0, -50.0));
    let ship = world.insert(Collider::tiles(hull).at(start).rotated(Rotation::degrees(12.0)))?;

    if let Some(hit) = world.query(Filter::SOLID).cast_collider(ship, fall) {
        println!("the ship lands after falling {:.2}", hit.fraction * fall.length());
        // A little too far, as a step of physics would leave it.
        world.set_position(ship, start + fall * hit.fraction - Vec2::Y * 0.1)?;
    }

    let mut contacts = Vec::new();
    world.contacts(&mut contacts)?;
    for contact in &contacts {
        if let (Some(ground), Some(hull)) = (contact.cell_a, contact.cell_b) {
            println!("hull cell {hull:?} is {:.2} into ground cell {ground:?}", contact.depth);
        }
    }
    Ok(())
}
