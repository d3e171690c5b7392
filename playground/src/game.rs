//! A running scene: its clock, its input, and the record of its times.

use std::collections::VecDeque;

use quadrille::Method;
use quadrille_scenes::{Counts, Input, Kind, Result, Scene, Settings, TICK};
use web_time::{Duration, Instant};

/// How many ticks the graph shows.
pub const HISTORY: usize = 240;
/// After a stall, at most this many seconds are made up.
const LONGEST_FRAME: f32 = 0.1;
/// A frame starts no further tick after this long. A heavy scene slows down, and stays smooth.
const TICK_BUDGET: Duration = Duration::from_millis(8);
/// Counting goes through the whole index, and figures that change faster can't be read.
const TICKS_BETWEEN_COUNTS: u64 = 15;

pub struct Game {
    pub kind: Kind,
    pub count: usize,
    pub scene: Box<dyn Scene>,
    pub method: Method,
    pub input: Input,
    pub is_paused: bool,
    pub ticks: u64,
    /// The seconds that have passed and are not yet played.
    pub owed: f32,
    /// The collision time of the latest ticks, in milliseconds.
    pub times: VecDeque<f32>,
    /// The mean length of recent frames, in seconds.
    pub frame_time: f32,
    /// The counts, and the tick that they are from.
    pub counts: Option<(Counts, u64)>,
    pub problem: Option<String>,
}

impl Game {
    pub fn start(kind: Kind, settings: &Settings) -> Result<Self> {
        Ok(Self {
            kind,
            count: settings.count_for(kind),
            scene: kind.start(settings)?,
            method: Method::auto(),
            input: Input::default(),
            is_paused: false,
            ticks: 0,
            owed: 0.0,
            times: VecDeque::new(),
            frame_time: TICK,
            counts: None,
            problem: None,
        })
    }

    pub fn set_method(&mut self, method: Method) {
        if std::mem::replace(&mut self.method, method) != method {
            self.scene.set_method(method);
        }
    }

    /// Plays the ticks that fall in a frame of this many seconds.
    pub fn advance(&mut self, seconds: f32) {
        if self.is_paused {
            return;
        }
        self.frame_time += (seconds - self.frame_time) * (2.0 * seconds).min(1.0);
        self.owed = (self.owed + seconds).min(LONGEST_FRAME);
        let start = Instant::now();
        // Rounding to the nearest tick keeps a 60 Hz screen from stuttering.
        while self.owed > TICK / 2.0 && !self.is_paused && start.elapsed() < TICK_BUDGET {
            self.owed -= TICK;
            self.tick();
        }
    }

    /// Pauses, and plays one tick.
    pub fn step(&mut self) {
        self.is_paused = true;
        self.tick();
    }

    pub fn counts(&mut self) -> Counts {
        let age = if self.is_paused || self.ticks < TICKS_BETWEEN_COUNTS {
            1
        } else {
            TICKS_BETWEEN_COUNTS
        };
        self.counts.take_if(|(_, tick)| self.ticks - *tick >= age);
        self.counts.get_or_insert_with(|| (self.scene.counts(), self.ticks)).0
    }

    fn tick(&mut self) {
        match self.scene.tick(&self.input) {
            Ok(time) => {
                if self.times.len() == HISTORY {
                    self.times.pop_front();
                }
                self.times.push_back(time.as_secs_f32() * 1e3);
                self.ticks += 1;
            }
            Err(error) => (self.is_paused, self.problem) = (true, Some(error.to_string())),
        }
        self.input.barrage = false;
    }
}
