//! Checks that work is done once, whoever does it, and that the game's rayon jobs stay apart.

use alloc::vec::Vec;
use core::cell::Cell;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;
use std::panic::catch_unwind;
use std::sync::{Barrier, Mutex};
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{for_each, thread_count};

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
fn a_panic_reaches_the_caller_and_later_calls_work() {
    pool(3).install(|| {
        for bad in [0, 7] {
            let work = |block| assert_ne!(block, bad);
            assert!(catch_unwind(|| for_each(3, 0..8, work)).is_err());
            count_in_parallel(3);
        }
    });
}
