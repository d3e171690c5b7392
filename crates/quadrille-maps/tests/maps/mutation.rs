//! Each reader survives seeded damage to a valid file.

use fastrand::Rng;

use crate::exercise::{self, FILE_SEPARATOR};
use crate::support::fixture;

const ROUNDS: u64 = 500;
const SYNTAX: &[u8] = b"\0\t\n\"#,;<>[{\xff";
const NUMBERS: [&str; 10] =
    ["0", "-1", "0.001", "1e9", "-1e9", "1e-40", "NaN", "65536", "2147483650", "4294967295"];

fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    let at = random.usize(..=bytes.len());
    let end = (at + random.usize(1..40)).min(bytes.len());
    match random.u8(..8) {
        0 => drop(bytes.drain(at..end)),
        1 => bytes.insert(at, SYNTAX[random.usize(..SYNTAX.len())]),
        2 => {
            let (copy, to) = (bytes[at..end].to_vec(), random.usize(..=bytes.len()));
            bytes.splice(to..to, copy);
        }
        3 if at < end => bytes[at] ^= 1 << random.u8(..8),
        // Most damage to the syntax is caught at once, so half of the edits keep it whole.
        _ => {
            let start = at + bytes[at..].iter().take_while(|byte| !byte.is_ascii_digit()).count();
            let end =
                start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            bytes.splice(start..end, NUMBERS[random.usize(..NUMBERS.len())].bytes());
        }
    }
}

fn survives(files: &[&str], exercise: impl Fn(&str, &[u8]) -> bool) {
    let contents: Vec<_> = files.iter().map(|name| std::fs::read(fixture(name)).unwrap()).collect();
    let valid = contents.join(&FILE_SEPARATOR);
    assert!(exercise(files[0], &valid));
    let is_read = |&seed: &u64| {
        let (mut bytes, mut random) = (valid.clone(), Rng::with_seed(seed));
        (0..random.u8(1..4)).for_each(|_| mutate(&mut bytes, &mut random));
        exercise(files[0], &bytes)
    };
    let read = (0..ROUNDS).filter(is_read).count() as u64;
    assert!(0 < read && read < ROUNDS, "{read} were read, so one outcome went untested");
}

#[test]
fn tmx_survives_damage() {
    survives(&["level.tmx", "terrain.tsx"], exercise::map);
}

#[test]
fn tmj_survives_damage() {
    survives(&["level.tmj"], exercise::map);
}

#[test]
fn ldtk_survives_damage() {
    survives(&["project.ldtk", "Cave.ldtkl"], exercise::map);
}

#[test]
fn entities_survive_damage() {
    survives(&["game/entities.ldtk"], exercise::map);
}

#[test]
fn world_and_project_survive_damage() {
    let [world, project] = ["game/game.world", "game/game.tiled-project"];
    survives(&[world, "terrain.tsx", project, "game/hall.tmx", "game/room_2_1.tmj"], exercise::map);
}

#[test]
fn png_survives_damage() {
    survives(&["room.png"], exercise::map);
}

#[test]
fn csv_survives_damage() {
    survives(&["room.csv"], exercise::map);
}

#[test]
fn text_survives_damage() {
    survives(&["room.txt"], exercise::map);
}

#[test]
fn box_list_survives_damage() {
    survives(&["boxes.csv"], exercise::boxes);
}
