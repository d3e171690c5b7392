//! Large calls beside the game's own rayon jobs, and where no thread can start.

use std::process::Command;
use std::sync::{Barrier, Mutex};

use quadrille::{Aabb, BoxIndex};
use rayon::prelude::*;

/// Enough boxes for threads, in a lattice where each overlaps the next in its row.
fn count_pairs(index: &mut BoxIndex) {
    let place = |at: u16| [f32::from(at % 200), f32::from(at / 200) * 3.0];
    index
        .rebuild(&Vec::from_iter((0..40_000).map(|at| Aabb::around(place(at), [1.5, 1.0]))))
        .unwrap();
    let mut pairs = Vec::new();
    index.pairs(&mut pairs).unwrap();
    assert_eq!(pairs.len(), 199 * 200);
}

#[test]
fn pairs_are_found_while_the_games_jobs_fill_the_global_pool() {
    let threads = rayon::current_num_threads();
    let barrier = Barrier::new(threads + 1);
    rayon::in_place_scope(|scope| {
        scope.spawn_broadcast(|_, _| (0..2).for_each(|_| _ = barrier.wait()));
        barrier.wait();
        let found = std::panic::catch_unwind(|| count_pairs(&mut BoxIndex::new()));
        barrier.wait();
        found.unwrap();
    });
}

#[test]
fn an_index_behind_a_lock_may_be_used_inside_par_iter() {
    let index = Mutex::new(BoxIndex::new());
    let pool = rayon::ThreadPoolBuilder::new().num_threads(16).build().unwrap();
    pool.install(|| (0..40).into_par_iter().for_each(|_| count_pairs(&mut index.lock().unwrap())));
}

#[test]
fn pairs_are_found_when_no_thread_can_start() {
    const HUGE_STACK: &str = "1000000000000000";
    if std::env::var("RUST_MIN_STACK").is_ok_and(|size| size == HUGE_STACK) {
        return count_pairs(&mut BoxIndex::new());
    }
    let mut child = Command::new(std::env::current_exe().unwrap());
    child.args(["when_no_thread_can_start", "--test-threads=1"]).env("RUST_MIN_STACK", HUGE_STACK);
    let output = child.output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
}
