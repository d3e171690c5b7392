//! Lays out the walls, and finds room between them.

use quadrille::{Aabb, Collider, Filter, Pose, Rotation, Shape, Vec2, World};

use super::{TANK, WALL};
use crate::Result;
use crate::random::Random;

pub(super) const FIELD: Aabb =
    Aabb { min: Vec2::new(-640.0, -400.0), max: Vec2::new(640.0, 400.0) };
const BORDER: f32 = 10.0;
/// The least space between walls, which the larger tank can drive through.
const GAP: f32 = 72.0;
/// Enough to all but fill the arena.
const TRIES: usize = 120;

/// Adds a border and random walls. Half a turn maps the arena onto itself, so that it is fair, and
/// the middle lane, where the tanks start, is left clear.
pub(super) fn build(world: &mut World, random: &mut Random) -> Result<()> {
    let size = FIELD.size() + Vec2::splat(2.0 * BORDER);
    add_twins(world, &Shape::rect(size.x, BORDER)?, Pose::at([0.0, FIELD.max.y + BORDER / 2.0]))?;
    add_twins(world, &Shape::rect(BORDER, size.y)?, Pose::at([FIELD.max.x + BORDER / 2.0, 0.0]))?;

    let mut crowding = Vec::new();
    for attempt in 0..TRIES {
        // The large ones go in first, while there is room.
        let length = random.between(0.6, 1.0) * (300.0 - 2.0 * attempt as f32);
        let shape = match attempt % 4 {
            0 => Shape::rect(length, 16.0)?,
            1 => Shape::circle(length / 4.0)?,
            2 => Shape::rect(length / 2.0, length / 3.0)?,
            _ => Shape::capsule([-length / 2.0, 0.0], [length / 2.0, 0.0], 3.0)?,
        };
        let eighths = random.between(0.0, 4.0).floor();
        let pose = Pose::new(random.point_in(FIELD), Rotation::degrees(45.0 * eighths));
        world.query(Filter::ALL).overlapping(&shape.rounded(GAP)?, pose, &mut crowding);
        if crowding.is_empty() && shape.aabb(pose).min.y > GAP / 2.0 {
            add_twins(world, &shape, pose)?;
        }
    }
    Ok(())
}

fn add_twins(world: &mut World, shape: &Shape, pose: Pose) -> Result<()> {
    // Each shape is its own image under half a turn.
    for at in [pose.position, -pose.position] {
        let wall = Collider::new(shape.clone()).at(at).rotated(pose.rotation);
        world.insert(wall.layers(WALL).fixed())?;
    }
    Ok(())
}

/// A random place with no wall or tank within `clearance`. The middle lane always has some.
pub(super) fn free_place(world: &World, random: &mut Random, clearance: f32) -> Vec2 {
    loop {
        let at = random.point_in(FIELD);
        if world.query(Filter::ALL.mask(WALL | TANK)).nearest(at, clearance).is_none() {
            return at;
        }
    }
}
