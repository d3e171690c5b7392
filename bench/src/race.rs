//! Times contenders on the same work, and checks that they agree.
//!
//! Contenders take turns, and in a round all play the same frames. A contender's figure is its
//! median frame in the round that went fastest for them all, so a ratio always compares like work.

use std::collections::HashMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::{Options, fail};

/// Frames that are checked but not timed, while buffers grow and caches fill.
const WARM_UP_FRAMES: usize = 2;
/// The fewest frames that have a median worth the name.
const MIN_FRAMES: usize = 3;
/// A round is cut short where the slowest contender would take this many times its share.
const OVERRUN: u32 = 8;
/// Ours goes on alone for enough frames to have a 99th percentile, if that takes no longer than this.
const TAIL_FRAMES: usize = 101;
const TAIL_TIME: Duration = Duration::from_secs(3);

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

/// The answer for each frame, and who first gave it.
type Answers = HashMap<usize, (u64, String)>;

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

    fn lap(&mut self, answers: &mut Answers) -> Lap {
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

    /// Plays the frames that are not timed, and says how long the last took, checks and all.
    fn warm_up(&mut self, answers: &mut Answers) -> Duration {
        let timed_lap = |_| {
            let start = Instant::now();
            self.lap(answers);
            start.elapsed()
        };
        (0..WARM_UP_FRAMES).map(timed_lap).fold(Duration::ZERO, |_, last| last)
    }
}

/// A contender's times, in seconds a frame.
#[derive(Clone, Debug)]
pub struct Timing {
    /// The contender.
    pub name: String,
    /// The median frame of the round that was kept.
    pub median: f64,
    /// The 99th percentile of that round. Ours plays on alone to make up 101 frames.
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

/// Enough frames for the fastest contender to fill a round, unless the slowest would far overrun it.
fn frames_per_round(round: Duration, frame_times: &[Duration]) -> usize {
    let fill = |time: Duration, frame: &Duration| time.div_duration_f64(*frame) as usize;
    let wanted = frame_times.iter().min().map_or(0, |fastest| fill(round, fastest));
    let allowed = frame_times.iter().max().map_or(0, |slowest| fill(OVERRUN * round, slowest));
    wanted.min(allowed).max(MIN_FRAMES)
}

/// Runs the contenders that `options` chooses.
pub fn race(options: &Options, mut entries: Vec<Entry<'_>>) -> Outcome {
    entries.retain(|entry| options.runs(&entry.name));
    let answers = &mut Answers::new();
    let frame_times: Vec<_> = entries.iter_mut().map(|entry| entry.warm_up(answers)).collect();
    let frames = frames_per_round(options.round_time, &frame_times);
    let mut turn = |entry: &mut Entry| {
        // After another's turn, one frame brings this one's data back into the caches.
        entry.lap(answers);
        (0..frames).map(|_| entry.lap(answers)).collect::<Vec<_>>()
    };
    let slowness = |round: &[Vec<Lap>]| -> f64 {
        round.iter().map(|laps| Timing::of("", laps).median.ln()).sum()
    };
    let rounds = (0..options.rounds).map(|_| entries.iter_mut().map(&mut turn).collect::<Vec<_>>());
    let kept = rounds.min_by(|a, b| slowness(a).total_cmp(&slowness(b))).unwrap_or_default();

    let mut outcome = Outcome::default();
    for (entry, mut laps) in entries.iter_mut().zip(kept) {
        let timing = Timing::of(&entry.name, &laps);
        if !entry.is_ours {
            outcome.peers.push(timing);
            continue;
        }
        entry.lap(answers);
        let start = Instant::now();
        while laps.len() < TAIL_FRAMES && start.elapsed() < TAIL_TIME {
            laps.push(entry.lap(answers));
        }
        outcome.ours.push(Timing { p99: Timing::of("", &laps).p99, ..timing });
    }
    outcome
}
