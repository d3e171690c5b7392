//! Shares a long run of exact tests among threads.

/// Waking a thread takes as long as a few thousand of the cheapest tests.
#[cfg(feature = "parallel")]
const FEWEST_TESTS_PER_THREAD: usize = 8192;

/// How many parts to cut `tests` exact tests into. It is 1 unless threads would pay.
#[cfg(feature = "parallel")]
pub(super) fn parts_for(tests: usize) -> usize {
    // Asking for the count starts the pool, which a small world should never do.
    match tests / FEWEST_TESTS_PER_THREAD {
        0 | 1 => 1,
        most => most.min(rayon::current_num_threads()),
    }
}

#[cfg(not(feature = "parallel"))]
pub(super) fn parts_for(_tests: usize) -> usize {
    1
}

/// Cuts `items` into as many runs as there are `parts`, and works on each run with its part.
pub(super) fn share<T: Send, P: Send>(
    items: &mut [T],
    parts: &mut [P],
    work: impl Fn(&mut [T], &mut P) + Sync,
) {
    let run = items.len().div_ceil(parts.len().max(1)).max(1);
    #[cfg(feature = "parallel")]
    if parts.len() > 1 {
        use rayon::prelude::*;
        return items.par_chunks_mut(run).zip(parts).for_each(|(run, part)| work(run, part));
    }
    items.chunks_mut(run).zip(parts).for_each(|(run, part)| work(run, part));
}
