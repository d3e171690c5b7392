//! Many short stages in one parallel call, with a barrier after each.
//!
//! A stage is some numbered blocks. The caller claims them from the front and helpers from the
//! back, so a block tends to stay with one core from stage to stage. A barrier waits for blocks,
//! not for threads, so a helper that is late or absent holds nothing up.

#![allow(dead_code)]

/// Runs the stages of one call of [`in_stages`].
pub(crate) struct Stages<'a> {
    work: &'a (dyn Fn(u32, usize) + Sync),
    #[cfg(feature = "parallel")]
    board: Option<&'a shared::Board>,
}

/// Calls `drive` on this thread, with up to `threads - 1` helpers standing by. They spin between
/// stages, so `drive` should do little else than [`run`](Stages::run) them.
///
/// `work` takes a stage and a block. It is shared, so what it writes is in atomics, for which
/// `Relaxed` is enough, or behind a lock for each block.
#[cfg_attr(not(feature = "parallel"), allow(unused_variables))]
pub(crate) fn in_stages(
    threads: usize,
    work: impl Fn(u32, usize) + Sync,
    mut drive: impl FnMut(&mut Stages<'_>),
) {
    #[cfg(feature = "parallel")]
    if threads > 1 {
        let board = shared::Board::default();
        return super::helpers::with_helpers(threads - 1, &|| board.help(&work), &mut || {
            let _dismiss = shared::OnDrop(|| board.close());
            drive(&mut Stages { work: &work, board: Some(&board) });
        });
    }
    drive(&mut Stages {
        work: &work,
        #[cfg(feature = "parallel")]
        board: None,
    });
}

impl Stages<'_> {
    /// Works on each of `blocks` once, and returns when all are done. `stage` is only passed on.
    pub(crate) fn run(&mut self, stage: u32, blocks: usize) {
        #[cfg(feature = "parallel")]
        if let (Some(board), Ok(blocks @ 2..)) = (self.board, u16::try_from(blocks)) {
            return board.lead(self.work, stage, blocks);
        }
        (0..blocks).for_each(|block| (self.work)(stage, block));
    }
}

#[cfg(feature = "parallel")]
mod shared {
    use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
    use core::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

    /// After a few microseconds, the thread that is awaited may be in need of this core.
    const SPINS_BEFORE_YIELDING: u32 = 200;

    #[derive(Default)]
    #[repr(align(64))]
    pub(super) struct Board {
        /// The stage in the high half. Then the first unclaimed block, and the end of those.
        unclaimed: AtomicU64,
        /// How many blocks of this stage the helpers have finished.
        helped: AtomicUsize,
        is_closed: AtomicBool,
    }

    pub(super) struct OnDrop<F: Fn()>(pub(super) F);

    impl<F: Fn()> Drop for OnDrop<F> {
        fn drop(&mut self) {
            self.0();
        }
    }

    impl Board {
        pub(super) fn lead(&self, work: &dyn Fn(u32, usize), stage: u32, blocks: u16) {
            self.helped.store(0, Relaxed);
            self.unclaimed.store(u64::from(stage) << 32 | 1 << 16 | u64::from(blocks), Release);
            work(stage, 0);
            let mut own = 1;
            while self.claim(|word| word + (1 << 16)).is_some() {
                work(stage, own);
                own += 1;
            }
            wait_until(|| own + self.helped.load(Acquire) == usize::from(blocks));
        }

        pub(super) fn help(&self, work: &dyn Fn(u32, usize)) {
            while !self.is_closed.load(Relaxed) {
                while let Some(word) = self.claim(|word| word - 1) {
                    // A panic counts too, or the caller would wait for ever and never hear of it.
                    let _count = OnDrop(|| _ = self.helped.fetch_add(1, Release));
                    work((word >> 32) as u32, usize::from(word as u16 - 1));
                }
                wait_until(|| {
                    has_blocks(self.unclaimed.load(Relaxed)) || self.is_closed.load(Relaxed)
                });
            }
        }

        pub(super) fn close(&self) {
            self.is_closed.store(true, Relaxed);
        }

        fn claim(&self, take: impl Fn(u64) -> u64) -> Option<u64> {
            let take = |word| has_blocks(word).then(|| take(word));
            self.unclaimed.fetch_update(Acquire, Relaxed, take).ok()
        }
    }

    fn has_blocks(word: u64) -> bool {
        ((word >> 16) as u16) < word as u16
    }

    fn wait_until(is_ready: impl Fn() -> bool) {
        let mut spins = 0;
        while !is_ready() {
            if spins < SPINS_BEFORE_YIELDING {
                spins += 1;
                core::hint::spin_loop();
            } else {
                std::thread::yield_now();
            }
        }
    }
}
