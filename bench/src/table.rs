//! Markdown tables, printed a row at a time so that a long run shows its progress.

use crate::Outcome;

/// The first column holds names, and the rest mostly figures.
const NAME_WIDTH: usize = 28;
const FIGURE_WIDTH: usize = 9;

/// A table that prints its title and header with its first row, and so nothing if it has none.
pub struct Table {
    title: Option<String>,
    columns: Vec<String>,
}

impl Table {
    /// A table with these columns.
    pub fn new(title: &str, columns: &[&str]) -> Self {
        Self { title: Some(title.into()), columns: columns.iter().map(|&c| c.into()).collect() }
    }

    /// A table for [`outcome`](Self::outcome) to fill.
    pub fn of_ratios(title: &str) -> Self {
        Self::new(title, &["Job", "Ours, ms", "Updating", "99th", "Fastest peer", "ms", "Ratio"])
    }

    /// Prints a row for each of our entries in a race, or for the peer alone if there are none.
    pub fn outcome(&mut self, job: &str, outcome: &Outcome) {
        let peer = outcome.fastest_peer();
        let name = peer.map_or("-".into(), |peer| peer.name.clone());
        let peer = [name, millis(peer.map(|peer| peer.median))];
        for ours in &outcome.ours {
            let job = format!("{job}{}", ours.name.trim_start_matches("ours"));
            let figures = [ours.median, ours.building, ours.p99].map(millis);
            self.row(&[&[job][..], &figures, &peer, &[times(outcome.ratio(ours))]].concat());
        }
        if outcome.ours.is_empty() {
            self.row(&[&[job, "-", "-", "-"].map(String::from)[..], &peer].concat());
        }
    }

    /// Prints a row. Missing cells are left blank.
    pub fn row(&mut self, cells: &[String]) {
        if let Some(title) = self.title.take() {
            println!("\n### {title}\n");
            self.print(&self.columns);
            let rule =
                |column| "-".repeat(self.width(column) - 1) + if column == 0 { "-" } else { ":" };
            self.print(&(0..self.columns.len()).map(rule).collect::<Vec<_>>());
        }
        self.print(cells);
    }

    fn width(&self, column: usize) -> usize {
        self.columns[column].len().max(if column == 0 { NAME_WIDTH } else { FIGURE_WIDTH })
    }

    fn print(&self, cells: &[String]) {
        let pad = |column: usize| {
            let (cell, width) = (cells.get(column).map_or("", String::as_str), self.width(column));
            if column == 0 { format!("{cell:width$}") } else { format!("{cell:>width$}") }
        };
        println!("| {} |", (0..self.columns.len()).map(pad).collect::<Vec<_>>().join(" | "));
    }
}

/// Seconds as milliseconds, to three figures.
pub fn millis(seconds: impl Into<Option<f64>>) -> String {
    match seconds.into().map(|seconds| seconds * 1e3) {
        Some(ms) if ms > 0.0 => format!("{ms:.*}", (2.0 - ms.log10().floor()).max(0.0) as usize),
        _ => "-".into(),
    }
}

/// A ratio, such as `4.2×`.
pub fn times(ratio: impl Into<Option<f64>>) -> String {
    ratio.into().map_or("-".into(), |ratio| format!("{ratio:.*}×", if ratio < 3.0 { 2 } else { 1 }))
}

/// A count with commas, such as `100,000`.
pub fn grouped(count: usize) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", grouped(count / 1000), count % 1000)
    }
}

/// The mean that suits ratios.
pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
