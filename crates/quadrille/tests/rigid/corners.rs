//! Heaps of bodies that are all corners, checked by the overlaps of their convex pieces.

use fastrand::Rng;
use quadrille::{Collider, Id, Pose, Rotation, Shape, Tile, Vec2};

use crate::stage::Stage;

const CELL: f32 = 0.35;

fn star(s: &Stage, _: &mut Rng) -> Collider {
    let corner = |at: u8| {
        Rotation::degrees(36.0 * f32::from(at)).apply([[1.0, 0.35][usize::from(at % 2)], 0.0])
    };
    s.shaped(Shape::concave((0..10).map(corner)).unwrap(), 0.0, 0.0)
}

/// A solid middle, in a rim of any of these tiles.
fn ragged(s: &Stage, rng: &mut Rng, tiles: &[Tile]) -> Collider {
    s.grid(CELL, [4, 4], |cell| {
        let mut tile = tiles[rng.usize(..tiles.len())];
        tile = if rng.bool() { tile.flipped_x() } else { tile };
        tile = if rng.bool() { tile.flipped_y() } else { tile };
        if cell.iter().all(|at| (1..3).contains(at)) { Tile::SOLID } else { tile }
    })
}

fn pieces(s: &Stage, id: Id) -> Vec<(Shape, Pose)> {
    let pose = s.pose(id).unwrap();
    let Some(grid) = s.tiles(id) else {
        return s.shape(id).unwrap().pieces().map(|(it, at)| (it.clone(), pose * at)).collect();
    };
    let polygon = |([x, y], tile): ([i32; 2], Tile)| {
        Shape::polygon(tile.points().map(|at| (at + Vec2::new(x as f32, y as f32)) * CELL))
    };
    grid.tiles().map(|tile| (polygon(tile).unwrap(), pose)).collect()
}

fn overlap(s: &Stage, a: Id, b: Id) -> f32 {
    let (these, those) = (pieces(s, a), pieces(s, b));
    let pairs = these.iter().flat_map(|this| those.iter().map(move |that| (this, that)));
    let contacts = pairs.filter_map(|(this, that)| this.0.contact(this.1, &that.0, that.1));
    contacts.map(|contact| contact.depth).fold(0.0, f32::max)
}

fn heaps_rest_apart(seeds: u64, make: impl Fn(&Stage, &mut Rng) -> Collider) {
    for seed in 0..seeds {
        let (s, rng, mut contacts) = (&mut Stage::new(1.0), &mut Rng::with_seed(seed), Vec::new());
        s.floor();
        for x in [-6.0, 6.0] {
            s.add(|s| s.rect([2.0, 80.0], x, 0.0).fixed());
        }
        let ids = Vec::from_iter((0..40_u8).map(|at| {
            let middle = Vec2::new(f32::from(at % 4) * 2.2 - 3.3, f32::from(at / 4) * 2.2 + 2.0);
            let rotation = Rotation::radians(7.0 * rng.f32());
            let id = s.add(|s| make(s, rng).rotated(rotation).rigid());
            let position = middle - s.center(id);
            s.set_position(id, position).unwrap();
            id
        }));
        s.run(700);
        assert!(ids.iter().all(|&id| s.sleeps(id)), "seed {seed}");
        s.contacts(&mut contacts).unwrap();
        assert!(contacts.len() > ids.len());
        for contact in contacts {
            let depth = overlap(s, contact.a, contact.b);
            assert!(depth < 0.05, "seed {seed}: sunk by {depth} at {contact:?}");
            assert!(
                contact.depth < 4.0 * depth + 0.01,
                "seed {seed}: {depth}, and not {contact:?}"
            );
        }
    }
}

#[test]
fn the_tips_of_stars_do_not_end_crossed() {
    heaps_rest_apart(3, star);
}

#[test]
fn the_corners_of_ragged_grids_do_not_slip_into_each_other() {
    heaps_rest_apart(16, |s, rng| ragged(s, rng, &[Tile::EMPTY, Tile::SOLID, Tile::SOLID]));
}

#[test]
fn a_pocket_between_slopes_pulls_nothing_in() {
    let tiles = [Tile::EMPTY, Tile::SOLID, Tile::SOLID, Tile::SLOPE, Tile::SLOPE];
    heaps_rest_apart(16, |s, rng| ragged(s, rng, &tiles));
}
