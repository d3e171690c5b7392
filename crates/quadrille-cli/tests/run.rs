//! `quadrille run`, as a user calls it.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Command, Output};

const SCENES: [&str; 6] = ["swarm", "sprites", "slimes", "tanks", "ship", "horde"];

fn folder() -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("run");
    fs::create_dir_all(&folder).unwrap();
    folder
}

fn launch(line: &str, threads: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_quadrille"));
    command.arg("run").args(line.split(' ')).current_dir(folder());
    command.env("RAYON_NUM_THREADS", threads).output().unwrap()
}

fn printed(line: &str, threads: &str) -> String {
    let output = launch(line, threads);
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn state(text: &str) -> u64 {
    u64::from_str_radix(text.lines().last().unwrap().strip_prefix("state ").unwrap(), 16).unwrap()
}

#[test]
fn the_last_line_is_a_state_that_follows_the_seed_but_not_the_method_or_threads() {
    for scene in SCENES {
        let text = printed(&format!("{scene} --ticks 20"), "1");
        assert!(text.contains(" ms per tick"), "{text}");
        let other = printed(&format!("{scene} --ticks 20 --method quadtree"), "3");
        assert_eq!(state(&text), state(&other), "{scene}");
        assert_ne!(state(&text), state(&printed(&format!("{scene} --ticks 20 --seed 2"), "1")));
    }
}

#[test]
fn compare_times_every_method_and_ends_in_the_same_state() {
    let text = printed("tanks --count 100 --ticks 30 --compare", "2");
    for method in ["auto", "brute-force", "grid", "quadtree"] {
        assert!(
            text.lines().any(|line| line.starts_with(method) && line.contains(" ms")),
            "{text}"
        );
    }
    assert_eq!(state(&text), state(&printed("tanks --count 100 --ticks 30", "2")));
}

#[test]
fn a_picture_shows_a_square_of_the_size_asked_for() {
    printed("sprites --count 1 --field 100 --sides 42 42 --ticks 0 --picture square.png", "1");
    let file = BufReader::new(File::open(folder().join("square.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    // The view is 105 wide, so the square is 0.4 of each side.
    let bright = pixels.chunks(4).filter(|pixel| pixel[2] > 180).count();
    assert!(bright.abs_diff(640 * 640) < 4 * 640, "{bright}");
}

#[test]
fn a_map_takes_the_place_of_the_caves() {
    fs::write(folder().join("pit.txt"), "#....#\n#....#\n######\n").unwrap();
    let text =
        printed("ship --map pit.txt --count 1 --ticks 5 --merge cell --picture pit.png", "1");
    let tiles = text.lines().find_map(|line| line.split_once(" solid tiles")).unwrap().0;
    assert!(tiles.parse::<u32>().unwrap() < 200 && text.contains("by the cell merge"), "{text}");
}

#[test]
fn bad_arguments_are_named() {
    for (line, cause) in [
        ("chess", "swarm, sprites, slimes, tanks, ship, horde"),
        ("swarm --method octree", "auto, brute-force, grid, quadtree"),
        ("swarm --count 1000001", "agents is 1000001, but must be from 1 to 1000000"),
        ("sprites --sides 9 2", "greatest side is 2"),
        ("sprites --field NaN", "field is NaN"),
        ("tanks --pong", "--pong is for swarm"),
        ("ship --map missing.tmx", "missing.tmx"),
        ("ship --map a.png --picture a.png", "a.png"),
        ("swarm --picture a.jpg", "must end in .png"),
    ] {
        let output = launch(line, "1");
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && error.contains(cause), "{line}: {error}");
    }
}
