//! Races movers and bodies against rapier, and runs the soaks of the tests in full.

mod balls;
mod characters;
#[path = "../../../../crates/quadrille/tests/motion/soak/mod.rs"]
mod soak;

use quadrille_bench::{Caves, Options, Table};

const ABOUT: &str = "\
Races movers and bodies against rapier. The rows are balls and characters/SHAPE/GROUND,
where the shape is boxes or capsules, and the ground is steps or slopes.

  --soak          Run the long checks instead: 1,000 of each for 10,000 ticks";

const SOAK_TICKS: usize = 10_000;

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
}

fn run_soaks(options: &Options, caves: Option<Caves>) {
    let count = options.count(1000);
    if options.wants("balls") {
        println!("balls: {}", soak::soak_balls(count, SOAK_TICKS));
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
