//! Times each method on the same boxes, and checks that they find the same pairs.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use quadrille::{Aabb, BoxIndex, Method};

use crate::progress::Progress;
use crate::terminal::{Table, milliseconds};

/// Brute force takes seconds for this many, and minutes for ten times as many.
const MOST_BOXES_FOR_BRUTE_FORCE: usize = 100_000;
/// The first run allocates, as a game's later frames don't, so the best of a few is taken.
const MOST_RUNS: usize = 5;
/// A method that has used this much time is not run again.
const PATIENCE: Duration = Duration::from_millis(500);

/// `expected` is sorted.
pub(super) fn methods(
    boxes: &[Aabb],
    expected: &[(u32, u32)],
    progress: &Progress,
) -> Result<Table> {
    let mut table = Table::new(&["method", "pairs", "time", ""], 1..3);
    let mut pairs = Vec::new();
    for &method in Method::ALL {
        let name = method.name();
        if method == Method::brute_force() && boxes.len() > MOST_BOXES_FOR_BRUTE_FORCE {
            let reason = format!("skipped above {MOST_BOXES_FOR_BRUTE_FORCE} boxes");
            table.push(&[&name, &"-", &"-", &reason]);
            continue;
        }
        progress.step(format!("Timing {name}"));
        let time = best_time(method, boxes, expected.len(), &mut pairs)?;
        pairs.sort_unstable();
        ensure!(
            pairs == expected,
            "{name} finds other pairs than auto, which is a bug in Quadrille"
        );
        table.push(&[&name, &pairs.len(), &milliseconds(time), &""]);
    }
    Ok(table)
}

/// The time to index the boxes and list their pairs.
fn best_time(
    method: Method,
    boxes: &[Aabb],
    limit: usize,
    pairs: &mut Vec<(u32, u32)>,
) -> Result<Duration> {
    let mut index = BoxIndex::new();
    index.set_method(method);
    // With room for one more, a method that finds too many is reported as such.
    index.set_pair_limit(limit + 1);
    let (first, mut best) = (Instant::now(), Duration::MAX);
    for _ in (0..MOST_RUNS).take_while(|&run| run == 0 || first.elapsed() < PATIENCE) {
        let start = Instant::now();
        index.rebuild(boxes)?;
        index.pairs(pairs)?;
        best = best.min(start.elapsed());
    }
    Ok(best)
}
