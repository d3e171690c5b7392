//! A horde as a developer would write it: move, sort, push pairs apart in place, then out of tiles.

use quadrille::{Aabb, Vec2};
use quadrille_bench::HandGrid;

use crate::Tick;
use crate::field::{Field, RADIUS};

const REACH: f32 = 2.0 * RADIUS;

pub fn new(field: &Field, rounds: usize) -> Tick<'_> {
    let mut grid = HandGrid::new(field.bounds(), REACH);
    Box::new(move |deltas, positions| {
        positions.iter_mut().zip(deltas).for_each(|(position, &delta)| *position += delta);
        grid.rebuild(positions);
        for _ in 0..rounds {
            grid.for_each_candidate(|a, b| {
                let offset = b.at - a.at;
                let squared = offset.length_squared();
                if squared < REACH * REACH && squared > 0.0 {
                    let push = offset * (RADIUS / squared.sqrt() - 0.5);
                    (a.at, b.at) = (a.at - push, b.at + push);
                }
            });
        }
        for item in &grid.items {
            let mut at = item.at;
            field.for_each_tile(item.at, |tile| at = out_of(tile, at));
            positions[item.number as usize] = at;
        }
    })
}

#[inline]
fn out_of(tile: Aabb, at: Vec2) -> Vec2 {
    let offset = at - at.max(tile.min).min(tile.max);
    let squared = offset.length_squared();
    if squared > 0.0 {
        return at + offset * (RADIUS / squared.sqrt() - 1.0).max(0.0);
    }
    // Its centre is inside, so it leaves by the nearest side.
    let (inside, clear) = (at - tile.center(), 0.5 * tile.size().x + RADIUS);
    match inside.x.abs() > inside.y.abs() {
        true => Vec2::new(tile.center().x + clear.copysign(inside.x), at.y),
        false => Vec2::new(at.x, tile.center().y + clear.copysign(inside.y)),
    }
}
