//! Text for people to read: messages, counts, times and tables.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

/// Writes a line to standard error. Unlike `eprintln!`, it doesn't panic if that is closed.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// Whether a terminal would obey this character, or reorder text by it, in place of showing it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text from a file, with the characters that [`is_unprintable`] spelled out.
pub fn printable(text: &str) -> String {
    escaped(text, is_unprintable)
}

/// Text with the characters that `needs_escape` spelled out, as in `\u{1b}`.
pub fn escaped(text: &str, needs_escape: impl Fn(char) -> bool) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if needs_escape(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// A count with its noun: `1 box`, `2 boxes`.
pub fn counted(count: usize, [one, many]: [&str; 2]) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

pub fn milliseconds(time: Duration) -> String {
    let milliseconds = time.as_secs_f64() * 1e3;
    format!("{milliseconds:.*} ms", if milliseconds < 1.0 { 3 } else { 1 })
}

/// Rows in aligned columns. Columns with nothing under their title are left out.
pub struct Table {
    /// The titles come first.
    rows: Vec<Vec<String>>,
    /// The columns of numbers, which are aligned to the right.
    numbers: std::ops::Range<usize>,
}

impl Table {
    pub fn new(titles: &[&str], numbers: std::ops::Range<usize>) -> Self {
        Self { rows: vec![titles.iter().map(|&title| title.into()).collect()], numbers }
    }

    /// Adds a row, which has a cell for each title.
    pub fn push(&mut self, cells: &[&dyn Display]) {
        self.rows.push(cells.iter().map(|cell| printable(&cell.to_string())).collect());
    }

    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        /// One very long name shouldn't push every other row off the screen.
        const WIDEST_COLUMN: usize = 60;
        let width = |column: usize| {
            let widths = || self.rows.iter().map(|row| row[column].chars().count());
            let widest = widths().fold(0, usize::max).min(WIDEST_COLUMN);
            widths().skip(1).any(|width| width > 0).then_some((column, widest))
        };
        let columns: Vec<_> = (0..self.rows[0].len()).filter_map(width).collect();
        for row in &self.rows {
            let pad = |&(column, width): &(usize, usize)| match self.numbers.contains(&column) {
                true => format!("{:>width$}  ", row[column]),
                false => format!("{:<width$}  ", row[column]),
            };
            writeln!(out, "{}", columns.iter().map(pad).collect::<String>().trim_end())?;
        }
        Ok(())
    }
}
