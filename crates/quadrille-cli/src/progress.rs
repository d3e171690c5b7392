//! A line on the terminal that shows what long work is doing, and for how long.

use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::terminal::printable;

/// Work that ends sooner than this shows nothing, so that quick commands don't flicker.
const INTERVAL: Duration = Duration::from_millis(250);

/// Shows the current step on standard error, if that is a terminal, until it is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn start(step: impl AsRef<str>) -> Self {
        let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
        let progress = Self(ProgressBar::hidden().with_style(style.expect("a valid template")));
        progress.step(step);
        let (bar, terminal) = (progress.0.downgrade(), ProgressDrawTarget::stderr());
        if !terminal.is_hidden() {
            thread::spawn(move || {
                thread::sleep(INTERVAL);
                if let Some(bar) = bar.upgrade() {
                    bar.set_draw_target(terminal);
                    bar.enable_steady_tick(INTERVAL);
                }
            });
        }
        progress
    }

    pub fn step(&self, step: impl AsRef<str>) {
        self.0.set_message(printable(step.as_ref()));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
