//! Drives a cart of tiles over a hill, with a crate in tow.

use quadrille::{Collider, Joint, Shape, Tile, TileGrid, Vec2, World};

fn main() -> quadrille::Result<()> {
    let mut world = World::new();
    world.set_gravity([0.0, -10.0])?;
    let road = Shape::chain([[-20.0, 0.0], [8.0, 0.0], [16.0, 1.5], [24.0, 0.0], [90.0, 0.0]])?;
    world.insert(Collider::new(road).fixed())?;

    let body = TileGrid::from_fn([0.25, 0.25], [12, 4], |[x, y]| Tile::from(y < 2 || x > 6))?;
    let cart = world.insert(Collider::tiles(body).at([0.0, 0.7]).rigid().density(4.0))?;
    let mut axles = Vec::new();
    for hub in [[0.4, 0.45], [2.6, 0.45]] {
        let wheel = world.insert(Collider::circle(0.45).at(hub).rigid().friction(1.5))?;
        axles.push(world.insert_joint(Joint::wheel(cart, wheel, hub, Vec2::Y))?);
    }
    let load = world.insert(Collider::rect(1.0, 1.0).at([-3.0, 0.5]).rigid())?;
    let tow = Joint::rope(cart, load, [0.0, 0.8], [-2.5, 0.5]).break_force(400.0);
    let tow = world.insert_joint(tow)?;

    let mut impacts = Vec::new();
    for second in 1..=8 {
        // With y up, a wheel that rolls right turns the negative way. At a speed of 0 it brakes.
        for &axle in &axles {
            world.set_joint_motor(axle, if second <= 6 { -12.0 } else { 0.0 }, 15.0)?;
        }
        for _ in 0..60 {
            world.step(1.0 / 60.0, &mut impacts)?;
        }
        let Vec2 { x, y } = world.center_of_mass(cart).unwrap_or_default();
        match world.joint_force(tow) {
            Some(pull) => {
                println!("{second} s: at ({x:.1}, {y:.1}), towing with {:.1}", pull.length())
            }
            None => println!("{second} s: at ({x:.1}, {y:.1}), and the rope has snapped"),
        }
    }
    Ok(())
}
