//! Times contenders on the same work, and checks that they agree.
//!
//! Contenders take turns, a round at a time. A round's figure is its median frame, and each
//! contender keeps its best round.

use std::collections::HashMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::{Options, fail};

/// Frames that are checked but not timed, while buffers grow and caches fill.
const WARM_UP_FRAMES: usize = 2;
/// The fewest frames that have a median worth the name.
const MIN_FRAMES: usize = 3;
/// Our rounds go on for enough frames to have a 99th percentile, if that takes no longer than this.
const TAIL_FRAMES: usize = 101;
const TAIL_TIME: Duration = Duration::from_secs(3);
/// A peer this many times as slow as another can't win on noise, so it runs no more rounds.
const HOPELESS: f64 = 1.6;

/// The record of one frame. Whatever a frame does outside its timing calls is free.
#[derive(Default)]
pub struct Lap {
    total: Duration,
    building: Duration,
    batch: u32,
    answer: Option<u64>,
}

impl Lap {
    /// Counts `work` towards the frame's time.
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = black_box(work());
        self.total += start.elapsed();
        result
    }

    /// [`time`](Self::time), for the part that updates an index, which is also shown apart.
    pub fn time_build<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let before = self.total;
        let result = self.time(work);
        self.building += self.total - before;
        result
    }

    /// Says that this lap was several frames, each too short for the clock.
    pub fn batch(&mut self, frames: usize) {
        self.batch = frames as u32;
    }

    /// Gives a [`digest`] of the answer. Contenders that differ on their nth lap fail the run.
    pub fn answer(&mut self, digest: u64) {
        self.answer = Some(digest);
    }
}

/// A hash of some values that ignores their order.
pub fn digest(values: impl IntoIterator<Item = u64>) -> u64 {
    let scramble = |value| fastrand::Rng::with_seed(value).u64(..);
    values.into_iter().map(scramble).fold(0, u64::wrapping_add)
}

/// One contender: a name, and a closure that runs its next frame on its own copy of the scene.
pub struct Entry<'a> {
    name: String,
    is_ours: bool,
    frame: Box<dyn FnMut(&mut Lap) + 'a>,
    laps: usize,
}

impl<'a> Entry<'a> {
    /// Quadrille. By custom, the name starts with `ours`.
    pub fn ours(name: impl Into<String>, frame: impl FnMut(&mut Lap) + 'a) -> Self {
        Self { name: name.into(), is_ours: true, frame: Box::new(frame), laps: 0 }
    }

    /// A peer. Several entries may share a name, to keep the best way of driving it.
    pub fn peer(name: impl Into<String>, frame: impl FnMut(&mut Lap) + 'a) -> Self {
        Self { is_ours: false, ..Self::ours(name, frame) }
    }

    fn lap(&mut self, answers: &mut HashMap<usize, (u64, String)>) -> Lap {
        let mut lap = Lap { batch: 1, ..Lap::default() };
        (self.frame)(&mut lap);
        if let Some(answer) = lap.answer {
            let (first, by) = answers.entry(self.laps).or_insert((answer, self.name.clone()));
            if *first != answer {
                fail(format!("{} and {by} disagree on frame {}", self.name, self.laps));
            }
        }
        self.laps += 1;
        lap
    }
}

/// A contender's times, in seconds a frame.
#[derive(Clone, Debug)]
pub struct Timing {
    /// The contender.
    pub name: String,
    /// The median frame of its best round.
    pub median: f64,
    /// The 99th percentile of that round, which is the worst frame of a round of 100 frames or fewer.
    pub p99: f64,
    /// The median time under [`Lap::time_build`] in that round.
    pub building: f64,
}

impl Timing {
    fn of(name: &str, laps: &[Lap]) -> Self {
        let percentile = |part: fn(&Lap) -> Duration, rank: usize| {
            let mut seconds: Vec<f64> =
                laps.iter().map(|lap| part(lap).as_secs_f64() / f64::from(lap.batch)).collect();
            seconds.sort_by(f64::total_cmp);
            seconds[seconds.len() * rank / 100]
        };
        Self {
            name: name.into(),
            median: percentile(|lap| lap.total, 50),
            p99: percentile(|lap| lap.total, 99),
            building: percentile(|lap| lap.building, 50),
        }
    }
}

/// The times of those that ran, in the order entered.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// Quadrille's.
    pub ours: Vec<Timing>,
    /// The peers'.
    pub peers: Vec<Timing>,
}

impl Outcome {
    /// The fastest peer, if any ran.
    pub fn fastest_peer(&self) -> Option<&Timing> {
        self.peers.iter().min_by(|a, b| a.median.total_cmp(&b.median))
    }

    /// The best time of the peers with this name.
    pub fn peer(&self, name: &str) -> Option<f64> {
        self.peers.iter().filter(|peer| peer.name == name).map(|peer| peer.median).reduce(f64::min)
    }

    /// How many times as fast as the fastest peer `ours` is.
    pub fn ratio(&self, ours: &Timing) -> Option<f64> {
        Some(self.fastest_peer()?.median / ours.median)
    }
}

/// Runs the contenders that `options` chooses.
pub fn race(options: &Options, mut entries: Vec<Entry<'_>>) -> Outcome {
    entries.retain(|entry| options.runs(&entry.name));
    let mut answers = HashMap::new();
    let mut best: Vec<Option<Timing>> = vec![None; entries.len()];
    let mut fastest_peer = f64::INFINITY;
    for _ in 0..options.rounds {
        for (entry, best) in entries.iter_mut().zip(&mut best) {
            let record = best.as_ref().map(|best| best.median);
            if !entry.is_ours && record.is_some_and(|record| record > HOPELESS * fastest_peer) {
                continue;
            }
            // After another's turn, one frame brings this one's data back into the caches.
            for _ in 0..if entry.laps == 0 { WARM_UP_FRAMES } else { 1 } {
                entry.lap(&mut answers);
            }
            let (start, mut laps) = (Instant::now(), Vec::new());
            let wants_tail = |laps: &[Lap]| laps.len() < TAIL_FRAMES && start.elapsed() < TAIL_TIME;
            while laps.len() < MIN_FRAMES
                || start.elapsed() < options.round_time
                || (entry.is_ours && wants_tail(&laps))
            {
                laps.push(entry.lap(&mut answers));
            }
            let timing = Timing::of(&entry.name, &laps);
            if !entry.is_ours {
                fastest_peer = fastest_peer.min(timing.median);
            }
            if record.is_none_or(|record| timing.median < record) {
                *best = Some(timing);
            }
        }
    }
    let mut outcome = Outcome::default();
    for (entry, timing) in entries.iter().zip(best) {
        if entry.is_ours { &mut outcome.ours } else { &mut outcome.peers }.extend(timing);
    }
    outcome
}
