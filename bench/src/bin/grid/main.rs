//! Races Quadrille against the grid that users would write themselves, where all sizes are equal.

mod boxes;
mod circles;
mod sight;

use quadrille_bench::{
    Options, Outcome, Scene, Table, exact_scene, geometric_mean, grouped, times,
};

const ABOUT: &str = "\
Races Quadrille against a hand-written grid. A row is named JOB/SCENE/COUNT, as in
circles/pile/90000. The jobs are boxes, circles, sight and flock.";

/// A job's name, its scenes and their counts, and how to race one.
type Job = (&'static str, &'static [(&'static str, usize)], fn(&Options, Scene) -> Outcome);

const PAIR_SCENES: &[(&str, usize)] =
    &[("uniform", 9000), ("uniform", 90_000), ("uniform", 1_000_000), ("pile", 90_000)];
const SIGHT_SCENES: &[(&str, usize)] = &[("uniform", 9000), ("uniform", 90_000)];

const JOBS: &[Job] = &[
    ("boxes", PAIR_SCENES, boxes::run),
    ("circles", PAIR_SCENES, circles::run),
    ("sight", SIGHT_SCENES, sight::run),
    ("flock", SIGHT_SCENES, sight::run_in_bulk),
];

fn main() {
    let options = Options::from_env(ABOUT);
    for &(job, scenes, run) in JOBS {
        let (mut table, mut ratios) = (Table::of_ratios(job), Vec::new());
        for &(scene, usual) in scenes {
            if options.wants(&format!("{job}/{scene}/{usual}")) {
                let count = options.count(usual);
                let outcome = run(&options, exact_scene(scene, count, options.seed));
                table.outcome(&format!("{scene}, {}", grouped(count)), &outcome);
                ratios.extend(outcome.ours.first().and_then(|ours| outcome.ratio(ours)));
            }
        }
        if ratios.len() == scenes.len() {
            println!("\nGeometric mean: {}", times(geometric_mean(&ratios)));
        }
    }
}
