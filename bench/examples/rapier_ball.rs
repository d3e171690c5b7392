//! Hands a tile grid's outlines to rapier, and rolls a ball down its slopes and across its floor.

use quadrille::{Tile, TileGrid};
use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, Vector};

const RADIUS: f32 = 0.5;

fn main() -> Result<(), quadrille::Error> {
    // A hill of slopes on the left, then a floor that crosses a chunk's border.
    let grid = TileGrid::from_fn([0.5, 0.5], [100, 9], |[x, y]| match (x + y).cmp(&8) {
        _ if y == 0 => Tile::SOLID,
        std::cmp::Ordering::Less => Tile::SOLID,
        std::cmp::Ordering::Equal => Tile::SLOPE.flipped_x(),
        std::cmp::Ordering::Greater => Tile::EMPTY,
    })?;
    let mut outlines = Vec::new();
    grid.outlines(&mut outlines);

    let mut physics = PhysicsWorld::new();
    let cell_size = Vector::from(grid.cell_size().to_array());
    for outline in &outlines {
        let points = outline.points.iter().map(|point| Vector::from(point.to_array()) * cell_size);
        let count = outline.points.len() as u32;
        let edges = (0..count).map(|i| [i, (i + 1) % count]).collect();
        let ground = ColliderBuilder::oriented_polyline(points.collect(), Some(edges));
        physics.insert(RigidBodyBuilder::fixed(), ground);
        println!("{} tiles became a loop of {count} edges", grid.len());
    }

    let start = RigidBodyBuilder::dynamic().translation(Vector::new(1.0, 4.5));
    let (ball, _) = physics.insert(start, ColliderBuilder::ball(RADIUS));
    for second in 1..=8 {
        (0..60).for_each(|_| physics.step());
        let at = physics.bodies[ball].translation();
        println!("after {second} s the ball is at ({:.2}, {:.2})", at.x, at.y);
    }
    let end = physics.bodies[ball].translation();
    assert!(end.x > 20.0 && (end.y - cell_size.y - RADIUS).abs() < 0.01, "it rolls on the floor");
    Ok(())
}
