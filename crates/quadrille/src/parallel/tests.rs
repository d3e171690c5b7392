//! Checks that work is done once, whoever does it, and that the game's rayon jobs stay apart.

use alloc::vec::Vec;
use core::cell::Cell;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicBool, AtomicU32};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Barrier, Mutex};
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{for_each, in_stages, thread_count};

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

fn count_in_parallel(threads: usize) {
    let mut counts = [0; 40];
    for_each(threads, counts.iter_mut(), |count| *count += 1);
    assert_eq!(counts, [1; 40]);
}

#[test]
fn several_threads_may_call_at_once() {
    let pool = pool(6);
    pool.broadcast(|_| (0..200).for_each(|round| count_in_parallel(1 + round % 6)));
}

#[test]
fn the_current_pool_limits_the_threads() {
    for limit in [1, 3] {
        let seen = Mutex::new(Vec::new());
        pool(limit).install(|| {
            assert_eq!(thread_count(1000, 1), limit);
            for_each(8, 0..200, |_| {
                seen.lock().unwrap().push(thread::current().id());
                thread::yield_now();
            });
        });
        let seen: std::collections::HashSet<_> = seen.into_inner().unwrap().into_iter().collect();
        assert!(seen.len() <= limit);
    }
}

#[test]
fn work_ends_while_every_other_thread_of_the_pool_is_blocked() {
    let barrier = Barrier::new(4);
    pool(4).broadcast(|context| {
        if context.index() == 0 {
            count_in_parallel(4);
        }
        barrier.wait();
    });
}

#[test]
fn a_caller_never_runs_the_jobs_of_its_pool() {
    std::thread_local!(static IS_INSIDE: Cell<bool> = const { Cell::new(false) });
    let intruded = AtomicBool::new(false);
    pool(4).scope(|scope| {
        for _ in 0..2000 {
            scope.spawn(|_| {
                intruded.fetch_or(IS_INSIDE.replace(true), Relaxed);
                count_in_parallel(4);
                IS_INSIDE.set(false);
            });
        }
    });
    assert!(!intruded.into_inner());
}

#[test]
fn each_stage_sees_all_of_the_one_before() {
    for threads in [1, 2, 5] {
        let cells = [const { AtomicU32::new(0) }; 23];
        let work = |stage, block: usize| {
            assert!(cells.iter().all(|cell| (stage..=stage + 1).contains(&cell.load(Relaxed))));
            assert_eq!(cells[block].fetch_add(1, Relaxed), stage);
        };
        pool(threads).install(|| {
            in_stages(threads, work, |stages| (0..3000).for_each(|at| stages.run(at, cells.len())));
        });
        assert!(cells.iter().all(|cell| cell.load(Relaxed) == 3000));
    }
}

#[test]
fn a_panic_reaches_the_caller_and_later_calls_work() {
    pool(3).install(|| {
        for bad in [0, 7] {
            let work = |_, block| assert_ne!(block, bad);
            let staged = || in_stages(3, work, |stages| stages.run(0, 8));
            assert!(catch_unwind(AssertUnwindSafe(staged)).is_err());
            assert!(catch_unwind(|| for_each(3, 0..8, |block| work(0, block))).is_err());
            count_in_parallel(3);
        }
    });
}
