//! Races `World` against its peers: contacts, pairs, rays, walkers and rollback.

mod contacts;
#[allow(dead_code, reason = "the rest serves the benchmark of pairs")]
#[path = "../pairs/contenders.rs"]
mod contenders;
mod pairs;
mod parry;
#[path = "../pairs/peers.rs"]
mod peers;
mod rays;
mod rollback;
mod turning;
#[path = "../shapes/twin.rs"]
mod twin;
mod walkers;

use quadrille_bench::{Options, Scene, Table};

const ABOUT: &str = "\
Races World against its peers. The rows are contacts/usual, contacts/million, contacts/turning,
rays/still, rays/after-moves, walkers, pairs/SCENE, small/uniform, small/sprites and rollback. The small
scenes are raced against a plain double loop.";

const SMALL_COUNTS: [usize; 5] = [30, 60, 100, 250, 1000];

fn main() {
    let options = Options::from_env(ABOUT);
    let mut table = Table::of_ratios("World");
    if options.wants("contacts/usual") {
        table.outcome("contacts", &contacts::run(&options, options.count(100_000)));
    }
    if options.wants("contacts/million") {
        table.outcome("contacts, a million", &contacts::run(&options, 1_000_000));
    }
    if options.wants("contacts/turning") {
        table.outcome("contacts, turning", &turning::run(&options));
    }
    if options.wants("rays/still") {
        table.outcome("rays", &rays::run(&options, 100_000, false));
    }
    if options.wants("rays/after-moves") {
        table.outcome("rays after moves", &rays::run(&options, 1000, true));
    }
    if options.wants("walkers") {
        table.outcome("walkers", &walkers::run(&options));
    }
    for scene in Scene::MAIN.into_iter().filter(|scene| options.wants(&format!("pairs/{scene}"))) {
        let outcome = pairs::run(&options, scene, options.count(100_000), false);
        table.outcome(&format!("pairs, {scene}"), &outcome);
    }
    let counts = if options.counts.is_empty() { &SMALL_COUNTS[..] } else { &options.counts };
    for scene in ["uniform", "sprites"] {
        for &count in counts.iter().filter(|_| options.wants(&format!("small/{scene}"))) {
            let outcome = pairs::run(&options, scene, count, true);
            table.outcome(&format!("pairs, {scene}, {count}"), &outcome);
        }
    }
    if options.wants("rollback") {
        rollback::run(&options);
    }
}
