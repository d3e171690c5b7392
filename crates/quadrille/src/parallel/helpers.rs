//! The library's own threads.
//!
//! In the game's rayon pool our tasks would queue behind its long jobs, and a thread that waited
//! for them would run those jobs meanwhile, perhaps under a lock that they want. So that pool only
//! says how many threads to use. Each helper is a private pool of one thread, which is what lets
//! it borrow from the caller without `unsafe`. A call takes the helpers that are idle, and never
//! waits for one that another call has.

use core::cell::Cell;
use core::error::Error;
use core::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{LazyLock, Mutex, TryLockError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Memory is the limit long before this many are busy.
const MAX_HELPERS: usize = 63;
/// Some tens of microseconds, which is what it would cost to sleep and be woken.
const SPINS: usize = 1000;

/// Each starts when it is first wanted. A call holds its lock for as long as it uses it.
static HELPERS: [Mutex<Option<Helper>>; MAX_HELPERS] = [const { Mutex::new(None) }; _];

/// How many calls want the helpers to stay awake.
static VIGILS: AtomicUsize = AtomicUsize::new(0);

/// While one lives, a helper that has finished a job polls for the next, and doesn't sleep.
pub(super) struct Vigil(());

impl Vigil {
    pub(super) fn new() -> Self {
        VIGILS.fetch_add(1, Ordering::Relaxed);
        Self(())
    }
}

impl Drop for Vigil {
    fn drop(&mut self) {
        VIGILS.fetch_sub(1, Ordering::Relaxed);
    }
}

fn linger() {
    // Each job that this runs would linger in its turn, and the stack would grow.
    std::thread_local!(static IS_LINGERING: Cell<bool> = const { Cell::new(false) });
    if !IS_LINGERING.replace(true) {
        while VIGILS.load(Ordering::Relaxed) > 0 {
            if rayon::yield_now() == Some(rayon::Yield::Idle) {
                std::thread::yield_now();
            }
        }
        IS_LINGERING.set(false);
    }
}

struct Helper {
    pool: ThreadPool,
    done: (SyncSender<()>, Receiver<()>),
}

/// The size of rayon's current pool, or 1 if threads can't start.
pub(super) fn thread_limit() -> usize {
    // Rayon panics if asked about a global pool that it fails to start, or once failed to.
    static HAS_GLOBAL_POOL: LazyLock<bool> = LazyLock::new(|| {
        std::thread::Builder::new().spawn(|| ()).is_ok_and(|probe| probe.join().is_ok())
            // The one error with no source says that the pool is already there.
            && ThreadPoolBuilder::new().build_global().err().is_none_or(|e| e.source().is_none())
    });
    let has_pool = rayon::current_thread_index().is_some() || *HAS_GLOBAL_POOL;
    if has_pool { rayon::current_num_threads().min(MAX_HELPERS + 1) } else { 1 }
}

/// Runs `lead` on this thread, and meanwhile `help` on up to `wanted` others, or on none.
pub(super) fn with_helpers(wanted: usize, help: &(dyn Fn() + Sync), lead: &mut dyn FnMut()) {
    enlist(&HELPERS[..thread_limit() - 1], wanted, help, lead);
}

fn enlist(
    slots: &[Mutex<Option<Helper>>],
    wanted: usize,
    help: &(dyn Fn() + Sync),
    lead: &mut dyn FnMut(),
) {
    let (Some((slot, others)), 1..) = (slots.split_first(), wanted) else { return lead() };
    let mut held = match slot.try_lock() {
        Ok(held) => held,
        Err(TryLockError::WouldBlock) => return enlist(others, wanted, help, lead),
        Err(TryLockError::Poisoned(poisoned)) => {
            slot.clear_poison();
            poisoned.into_inner()
        }
    };
    // It is taken out, so that a panic drops it along with any signal that was not received.
    let Some(helper) = held.take().or_else(Helper::start) else { return lead() };
    helper.run(help, || enlist(others, wanted - 1, help, lead));
    *held = Some(helper);
}

impl Helper {
    fn start() -> Option<Self> {
        let builder = ThreadPoolBuilder::new().num_threads(1).thread_name(|_| "quadrille".into());
        Some(Self { pool: builder.build().ok()?, done: sync_channel(1) })
    }

    fn run(&self, help: &(dyn Fn() + Sync), lead: impl FnOnce()) {
        self.pool.in_place_scope(|scope| {
            scope.spawn(|_| help());
            // If the caller is one of the game's rayon threads, it would run the game's jobs while
            // the scope waits. This signal follows the scope's only job, so the scope never waits.
            let (sender, receiver) = (self.done.0.clone(), &self.done.1);
            self.pool.spawn(move || {
                _ = sender.send(());
                linger();
            });
            lead();
            for _ in 0..SPINS {
                if receiver.try_recv().is_ok() {
                    return;
                }
                core::hint::spin_loop();
            }
            _ = receiver.recv();
        });
    }
}
