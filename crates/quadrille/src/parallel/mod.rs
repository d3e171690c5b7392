//! Shares work among threads.
//!
//! The calling thread always works, and helpers join in if they can, so the same code serves with
//! no threads at all. `helpers` owns the threads. This file hands them independent tasks. `pool`
//! lends scratch memory to calls that may run at the same time.

#[cfg(feature = "parallel")]
mod helpers;
mod pool;
#[cfg(all(test, feature = "parallel"))]
mod tests;

pub(crate) use self::pool::ScratchPool;

/// Waking a thread takes as long as a few thousand of the cheapest exact tests.
const TESTS_PER_THREAD: usize = 8192;

/// How many threads to use for `work` items, if each needs `per_thread` to be worth waking.
#[inline]
pub(crate) fn thread_count(work: usize, per_thread: usize) -> usize {
    match work / per_thread {
        // Asking for the limit starts threads, which a small job should never do.
        #[cfg(feature = "parallel")]
        most @ 2.. => most.min(helpers::thread_limit()),
        _ => 1,
    }
}

/// How many parts to cut `tests` exact tests into. It is 1 unless threads would pay.
#[allow(dead_code)]
pub(crate) fn parts_for(tests: usize) -> usize {
    thread_count(tests, TESTS_PER_THREAD)
}

/// Keeps the helpers that `work` uses awake until it ends, for work of many short parallel parts.
#[inline]
pub(crate) fn keeping_awake<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(feature = "parallel")]
    let _vigil = helpers::Vigil::new();
    work()
}

/// Runs every task, on up to `threads` threads. Each takes the next task when it is free.
#[inline]
#[cfg_attr(not(feature = "parallel"), allow(unused_variables))]
pub(crate) fn for_each<T>(
    threads: usize,
    tasks: impl Iterator<Item = T> + Send,
    run: impl Fn(T) + Sync,
) {
    #[cfg(feature = "parallel")]
    if threads > 1 {
        let tasks = std::sync::Mutex::new(tasks);
        let next = || tasks.lock().ok()?.next();
        // The caller takes the first task, so that it meets the same memory in every pass.
        let mut first = next();
        let work = || core::iter::from_fn(next).for_each(&run);
        return helpers::with_helpers(threads - 1, &work, &mut || {
            first.take().into_iter().for_each(&run);
            work();
        });
    }
    tasks.for_each(run);
}

/// [`for_each`], on a thread for each of `tools`, which it has to itself. There must be some.
#[inline]
pub(crate) fn for_each_with<S: Send, T>(
    tools: &mut [S],
    tasks: impl Iterator<Item = T> + Send,
    run: impl Fn(&mut S, T) + Sync,
) {
    #[cfg(feature = "parallel")]
    if tools.len() > 1 {
        let tasks = std::sync::Mutex::new(tasks);
        let next = || tasks.lock().ok()?.next();
        return for_each(tools.len(), tools.iter_mut(), |tools| {
            core::iter::from_fn(next).for_each(|task| run(tools, task));
        });
    }
    tasks.for_each(|task| run(&mut tools[0], task));
}

/// Cuts `items` into as many runs as there are `parts`, and works on each run with its part.
#[allow(dead_code)]
pub(crate) fn share<T: Send, P: Send>(
    items: &mut [T],
    parts: &mut [P],
    work: impl Fn(&mut [T], &mut P) + Sync,
) {
    let run = items.len().div_ceil(parts.len().max(1)).max(1);
    for_each(parts.len(), items.chunks_mut(run).zip(parts), |(run, part)| work(run, part));
}
