//! A short, damaged or newer save is refused with the reason, and none does any harm.

use fastrand::Rng;
use quadrille::{Collider, Error, Tile, TileChunk, TileGrid, World};

use crate::allocator::bytes_held;
use crate::game::{new_world, play};
use crate::hostile::{load_and_play, seal};
use crate::saved;

fn sample(seed: u64) -> Vec<u8> {
    let rng = &mut Rng::with_seed(seed);
    let mut world = new_world(rng, 7);
    (0..120).for_each(|_| _ = play(&mut world, rng, 3));
    saved(&world)
}

#[test]
fn a_save_that_is_cut_anywhere_is_short() {
    let bytes = sample(1);
    for len in 0..bytes.len() {
        let Err(Error::ShortSave { found, expected, .. }) = World::load(&bytes[..len]) else {
            panic!("cut to {len}")
        };
        assert_eq!(
            [found, expected],
            [len, if len < 40 { 40 } else { bytes.len() }].map(|it| it as u64)
        );
    }
}

#[test]
fn a_save_with_any_byte_changed_or_added_is_damaged() {
    let bytes = sample(2);
    for at in 8..=bytes.len() {
        let mut changed = bytes.clone();
        match changed.get_mut(at) {
            Some(byte) => *byte ^= 1 << (at % 8),
            None => changed.push(0),
        }
        assert!(matches!(World::load(&changed), Err(Error::DamagedSave { .. })), "byte {at}");
    }
}

#[test]
fn newer_saves_and_other_files_are_named_as_such() {
    let mut bytes = sample(3);
    let message = |bytes: &[u8]| World::load(bytes).unwrap_err().to_string();
    assert!(TileChunk::load(&bytes).unwrap_err().to_string().contains("not a saved chunk"));
    assert!(message(b"{}").contains("not a saved world"));
    bytes[8] = 200;
    seal(&mut bytes);
    assert!(matches!(World::load(&bytes), Err(Error::NewerSave { version: 200, .. })));
    assert!(message(&bytes).contains("format 200"));
}

#[test]
fn a_bad_number_behind_a_good_checksum_is_found_and_placed() {
    let mut world = World::new();
    world.insert(Collider::circle(1.0).at([123.0, 0.0])).unwrap();
    let mut bytes = saved(&world);
    let at = bytes.windows(4).position(|four| four == 123_f32.to_le_bytes()).unwrap();
    bytes[at..at + 4].copy_from_slice(&f32::NAN.to_le_bytes());
    seal(&mut bytes);
    let Err(Error::DamagedSave { part, at: found, .. }) = World::load(&bytes) else { panic!() };
    assert!(part == "collider" && (at..at + 20).contains(&(found as usize)));
}

#[test]
fn no_change_behind_a_good_checksum_panics() {
    let runs = std::env::var("QUADRILLE_RUNS").map_or(3000, |runs| runs.parse().unwrap());
    let samples = Vec::from_iter((10..22).map(sample));
    let numbers = [0.0, -1.0, 1e-30, 1e-6, 9e8, -9e8, 3e38, f32::INFINITY, f32::NAN];
    let loads = |&seed: &u64| {
        let rng = &mut Rng::with_seed(seed);
        let mut bytes = samples[rng.usize(..samples.len())].clone();
        for _ in 0..rng.u8(1..4) {
            let at = rng.usize(12..bytes.len() - 4);
            match rng.u8(..4) {
                0 => bytes[at] = rng.u8(..),
                1 => bytes[at] = rng.u8(..8),
                2 => bytes[at] ^= 1 << rng.u8(..8),
                _ => bytes[at..at + 4].copy_from_slice(&rng.choice(numbers).unwrap().to_le_bytes()),
            }
        }
        std::panic::catch_unwind(|| load_and_play(&bytes)).unwrap_or_else(|_| panic!("seed {seed}"))
    };
    let loaded = (0..runs).filter(loads).count() as u64;
    assert!(loaded > runs / 10, "only {loaded} got as far as a step");
}

#[test]
fn the_densest_saves_take_under_200_bytes_of_memory_for_each_of_their_own() {
    let tiles = |cells: &[(i32, Tile)]| {
        let mut grid = TileGrid::new([1.0, 1.0]).unwrap();
        for (x, y) in (0..30).flat_map(|x| (0..30).map(move |y| (64 * x + 62, 64 * y + 63))) {
            cells.iter().for_each(|&(along, tile)| _ = grid.set([x + along, y], tile).unwrap());
        }
        let mut world = World::new();
        world.insert(Collider::tiles(grid)).unwrap();
        world
    };
    let mut vacant = World::new();
    (0..1025).for_each(|_| _ = vacant.insert(Collider::circle(0.0).rigid()));
    let crowded = vacant.clone();
    vacant.clear();
    let mixed = tiles(&[(0, Tile::SLOPE), (1, Tile::SOLID.with_material(1))]);
    for world in [tiles(&[(1, Tile::SOLID)]), mixed, crowded, vacant] {
        let (bytes, before) = (saved(&world), bytes_held());
        let _loaded = World::load(&bytes).unwrap();
        assert!(bytes_held() - before < 200 * bytes.len() as isize);
    }
}
