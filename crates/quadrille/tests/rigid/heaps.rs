//! Every kind of body at once, checked by the exact contacts of `World::contacts`.

use fastrand::Rng;
use quadrille::{Collider, Contact, Filter, Id, Pose, Rotation, Shape, Tile, Vec2};

use crate::stage::Stage;

/// It fits in a circle of radius 1 about (x, y).
pub fn any_body(s: &Stage, rng: &mut Rng, x: f32, y: f32) -> Collider {
    let size = 0.3 + 0.35 * rng.f32();
    let corner = |at: u8| Rotation::degrees(72.0 * f32::from(at)).apply([size, 0.0]);
    let bar = Shape::rect(2.0 * size, 0.3).unwrap();
    let shape = match rng.u8(..9) {
        0 => Shape::circle(size),
        1 => Shape::rect(2.0 * size, 0.2 + rng.f32()),
        2 => Shape::capsule([-size, 0.0], [size, 0.0], 0.25),
        3 => Shape::polygon((0..5).map(corner)),
        4 => Shape::rect(size, size).unwrap().rounded(0.15),
        5 => Shape::compound(
            [0.0, 90.0].map(|it| (bar.clone(), Pose::new([0.0; 2], Rotation::degrees(it)))),
        ),
        6 => {
            Shape::concave([[-size, -size], [size, -size], [size, size], [0.0, 0.0], [-size, size]])
        }
        _ => {
            let tiles = [Tile::EMPTY, Tile::SOLID, Tile::SOLID, Tile::SLOPE];
            let tile = |[x, y]: [i32; 2]| {
                if x == 2 || y == 2 { Tile::SOLID } else { tiles[rng.usize(..4)] }
            };
            return s.grid(0.25, [5, 5], tile).at(s.v(x - 0.625, y - 0.625)).rigid();
        }
    };
    s.shaped(shape.unwrap(), x, y).rotated(Rotation::radians(7.0 * rng.f32())).rigid()
}

/// A bin from x = -8 to 8, of one of three kinds, with bodies above it.
pub fn pour(s: &mut Stage, rng: &mut Rng, count: u16) -> Vec<Id> {
    let outline = [[-8.0, 99.0], [-8.0, 1.0], [-3.0, 0.0], [0.0, 0.5], [8.0, 0.0], [8.0, 99.0]];
    let rock = |[x, y]: [i32; 2]| match (x % 17, y) {
        (0, _) | (_, 0) => Tile::SOLID,
        (5 | 11, 1) => Tile::SLOPE,
        _ => Tile::EMPTY,
    };
    let walls = match rng.u8(..3) {
        0 => vec![s.shaped(Shape::chain(outline).unwrap(), 0.0, 0.0)],
        1 => vec![s.grid(1.0, [18, 99], rock).at(s.v(-9.0, -1.0))],
        _ => [[-58.0, 49.0], [58.0, 49.0], [0.0, -50.0]]
            .map(|[x, y]| s.rect([100.0; 2], x, y))
            .into(),
    };
    walls.into_iter().for_each(|wall| _ = s.add(|_| wall.fixed()));
    let place = |at: u16| Vec2::new(f32::from(at % 7) * 2.1 - 6.3, f32::from(at / 7) * 2.1 + 3.0);
    (0..count).map(place).map(|at| s.add(|s| any_body(s, rng, at.x, at.y))).collect()
}

/// How many contacts have a place near them that is well inside both of their colliders.
fn sunk(s: &mut Stage) -> usize {
    let (mut contacts, mut found) = (Vec::new(), Vec::new());
    s.contacts(&mut contacts).unwrap();
    let mut is_sunk = |contact: &Contact, at: Vec2| {
        [[0.0, 0.04], [0.0, -0.04], [0.04, 0.0], [-0.04, 0.0]].into_iter().all(|[x, y]| {
            s.query(Filter::ALL).within(at + s.v(x, y), 0.0, &mut found);
            found.contains(&contact.a) && found.contains(&contact.b)
        })
    };
    let offsets = (0..225).map(|at| s.v((at % 15 - 7) as f32, (at / 15 - 7) as f32) * 0.02);
    let deep = contacts.iter().filter(|contact| contact.depth > 0.03 * s.unit);
    deep.filter(|it| offsets.clone().any(|offset| is_sunk(it, it.points()[0] + offset))).count()
}

fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("QUADRILLE_RUNS").map_or(9, |runs| runs.parse().unwrap())
}

#[test]
fn a_heap_of_every_shape_comes_to_rest_with_nothing_sunk_or_escaped() {
    let faults = seeds().filter_map(|seed| {
        let s = &mut Stage::new([1.0, 16.0, 0.0625][seed as usize % 3]);
        let ids = pour(s, &mut Rng::with_seed(seed), 70);
        // Nothing else would stop a ball that rolls to and fro.
        ids.iter().for_each(|&id| s.set_angular_damping(id, 0.5).unwrap());
        let energy = s.energy(&ids);
        s.watch(1200, |s| assert!(s.energy(&ids) <= energy, "seed {seed}"));
        let escaped = ids.iter().filter(|&&id| s.center(id).x.abs() > 8.0 || s.center(id).y < 0.0);
        let found = (escaped.count(), ids.iter().filter(|&&id| !s.sleeps(id)).count(), sunk(s));
        (found.0 > 0 || found.1 > 0 || found.2 > 0).then_some((seed, found))
    });
    assert_eq!(faults.collect::<Vec<_>>(), [], "(seed, (escaped, awake, sunk))");
}

#[test]
fn a_heap_that_is_stirred_dug_and_split_stays_in_its_bin() {
    for seed in seeds() {
        let (s, rng) = (&mut Stage::new(1.0), &mut Rng::with_seed(seed));
        let (mut ids, mut pieces) = (pour(s, rng, 42), Vec::new());
        s.add(|s| s.rect([6.0, 0.5], 0.0, 6.0).mass(f32::INFINITY).angular_velocity(1.0));
        s.watch(600, |s| {
            let (at, kick) = (rng.usize(..ids.len()), Vec2::new(rng.f32() - 0.5, rng.f32() - 0.8));
            match rng.u8(..8) {
                0 => s.set_velocity(ids[at], kick * 60.0).unwrap(),
                1 => {
                    s.remove(ids[at]);
                    ids[at] = s.add(|s| any_body(s, rng, 12.0 * kick.x, 15.0));
                }
                _ if s.tiles(ids[at]).is_some_and(|grid| grid.len() > 1) => {
                    s.set_tile(ids[at], [rng.i32(0..5), rng.i32(0..5)], Tile::EMPTY).unwrap();
                    s.split_islands(ids[at], &mut pieces).unwrap();
                    ids.extend(&pieces);
                }
                _ => {}
            }
            for at in ids.iter().map(|&id| s.center(id)) {
                assert!(at.x.abs() < 8.0 && at.y > 0.0, "seed {seed}: {at:?}");
            }
        });
    }
}
