//! Sharing work among the threads of rayon's current pool.

/// Waking a thread takes about as long as packing a few thousand boxes.
#[cfg(feature = "parallel")]
const BOXES_PER_TASK: usize = if cfg!(test) { 200 } else { 16_384 };

/// How many tasks the work on this many boxes is worth.
#[inline]
#[cfg_attr(not(feature = "parallel"), allow(unused_variables))]
pub(super) fn task_count(boxes: usize) -> usize {
    // Asking about the pool starts it, so small jobs don't ask.
    #[cfg(feature = "parallel")]
    if boxes >= 2 * BOXES_PER_TASK {
        return rayon::current_num_threads().min(boxes / BOXES_PER_TASK);
    }
    1
}

/// Runs every task, the first on this thread. A lone task never touches the pool.
#[inline]
pub(super) fn run_all<T: Send>(mut tasks: impl Iterator<Item = T>, run: impl Fn(T) + Sync) {
    let Some(first) = tasks.next() else { return };
    let Some(second) = tasks.next() else { return run(first) };
    let others = core::iter::once(second).chain(tasks);
    #[cfg(feature = "parallel")]
    rayon::in_place_scope(|scope| {
        let run = &run;
        others.for_each(|task| scope.spawn(move |_| run(task)));
        run(first);
    });
    #[cfg(not(feature = "parallel"))]
    core::iter::once(first).chain(others).for_each(run);
}
