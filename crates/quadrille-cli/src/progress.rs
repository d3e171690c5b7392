//! A line on the terminal that shows what long work is doing, and for how long.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::terminal::printable;

/// Work that ends sooner than this shows nothing, so that quick commands don't flicker.
const INTERVAL: Duration = Duration::from_millis(250);
/// A line that wrapped could not be erased.
const MOST_CHARACTERS: usize = 68;

/// Shows the current step on standard error, if that is a terminal, until it is dropped.
pub struct Progress(Option<(Sender<String>, JoinHandle<()>)>);

impl Progress {
    pub fn start(step: impl Into<String>) -> Self {
        let progress = Self(io::stderr().is_terminal().then(|| {
            let (sender, steps) = mpsc::channel();
            (sender, thread::spawn(move || show(&steps)))
        }));
        progress.step(step);
        progress
    }

    pub fn step(&self, step: impl Into<String>) {
        if let Some((sender, _)) = &self.0 {
            let _ = sender.send(step.into());
        }
    }
}

impl Drop for Progress {
    /// Waits until the line is erased, so that what is printed next starts clean.
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

fn show(steps: &Receiver<String>) {
    let start = Instant::now();
    let (mut step, mut due, mut width) = (String::new(), start + INTERVAL, 0);
    loop {
        match steps.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(next) => step = printable(&next).chars().take(MOST_CHARACTERS).collect(),
            Err(RecvTimeoutError::Timeout) => {
                let line = format!("{step}: {:.1} s", start.elapsed().as_secs_f32());
                width = line.chars().count().max(width);
                let _ = write!(io::stderr(), "\r{line:width$}");
                due = Instant::now() + INTERVAL;
            }
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    if width > 0 {
        let _ = write!(io::stderr(), "\r{:width$}\r", "");
    }
}
