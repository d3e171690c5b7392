//! Races movers and bodies against rapier, and runs the soaks of the tests in full.

mod balls;
mod characters;
#[path = "../../../../crates/quadrille/tests/motion/soak/mod.rs"]
mod soak;
mod throngs;

use quadrille_bench::{Caves, Options, Table};

const ABOUT: &str = "\
Races movers and bodies against rapier. The rows are balls, ignoring, pile and
characters/SHAPE/GROUND, where the shape is boxes or capsules, and the ground is steps or slopes.

  --soak          Run the long checks instead: balls, characters and machinery";

const SOAK_TICKS: usize = 10_000;
/// Scenes, and the ticks of each: over ten million moves in all.
const MACHINERY: (usize, u32) = (2000, 600);

fn main() {
    let mut args = pico_args::Arguments::from_env();
    let soaks = args.contains("--soak");
    let options = Options::from_args(args, ABOUT);
    if soaks {
        return run_soaks(&options, options.wants("characters").then(Caves::load).flatten());
    }
    let mut table = Table::of_ratios("Motion");
    characters::run(&options, &mut table);
    if options.wants("balls") {
        table.outcome("balls", &balls::run(&options));
    }
    if options.wants("ignoring") {
        throngs::ignoring(&options, &mut table);
    }
    if options.wants("pile") {
        throngs::pile(&options);
    }
}

fn run_soaks(options: &Options, caves: Option<Caves>) {
    let count = options.count(1000);
    if options.wants("balls") {
        println!("balls: {}", soak::soak_balls(count, SOAK_TICKS));
    }
    if options.wants("machinery") {
        let seeds = options.seed..options.seed + options.count(MACHINERY.0) as u64;
        println!("machinery: {}", soak::soak_machinery(seeds, MACHINERY.1));
    }
    let Some(caves) = caves else { return };
    let (size, is_solid) = ([caves.width, caves.height], |cell| caves.is_solid(cell));
    std::thread::scope(|scope| {
        for setting in soak::SETTINGS {
            scope.spawn(move || {
                let summary = soak::soak_characters((size, &is_solid), setting, count, SOAK_TICKS);
                println!("characters, {}: {summary}", setting.name);
            });
        }
    });
}
