//! The scripted run is worth comparing: it is busy, follows its seed, and ignores the method.

use std::sync::LazyLock;

use quadrille::Method;
use quadrille_determinism::{Log, run, run_with};

static LOGS: LazyLock<Vec<Log>> = LazyLock::new(|| run(1, Method::auto()).unwrap());

#[test]
fn the_run_has_plenty_of_every_kind_of_result() {
    for kind in [
        "hits", "contacts", "impacts", "events", "pairs", "grounded", "airborne", "rects", "agents",
    ] {
        let count: u64 = LOGS.iter().map(|log| log.count(kind)).sum();
        assert!(count >= 500, "only {count} {kind}");
    }
}

#[test]
fn another_seed_changes_the_hash_of_every_scene() {
    for (other, log) in run(2, Method::auto()).unwrap().iter().zip(&*LOGS) {
        assert_ne!(other.hash(), log.hash(), "{log}");
    }
}

#[test]
fn the_method_changes_no_bit() {
    for method in [Method::grid(), Method::quadtree()] {
        assert_eq!(run(1, method).unwrap(), *LOGS, "{}", method.name());
    }
}

#[test]
fn saving_and_loading_changes_no_bit() {
    assert!(LOGS.iter().map(Log::reloads).sum::<u64>() >= 30);
    for (plain, log) in run_with(1, Method::auto(), false).unwrap().iter().zip(&*LOGS) {
        assert_eq!(plain.hash(), log.hash(), "{log}");
    }
}
