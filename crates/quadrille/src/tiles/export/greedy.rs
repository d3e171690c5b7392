//! The greedy merge, in one sweep: a rectangle grows into the next row if that is solid all along
//! it, and what is left of the row starts new ones.

use alloc::vec::Vec;

use super::runs::{Run, for_each_line, skip};
use super::selection::CellRect;

pub(super) fn rects(runs: &[Run], out: &mut Vec<CellRect>) {
    // The rectangles that reach the last row, from low x to high.
    let (mut open, mut next) = (Vec::<usize>::new(), Vec::new());
    for_each_line(runs, |_, _, row| {
        let mut candidates = &open[..];
        for &(mut run) in row {
            loop {
                let grows = skip(&mut candidates, |&index| out[index].x < run.start)
                    .map(|&index| (index, out[index].x, out[index].x + out[index].width as i32))
                    .filter(|&(_, _, end)| end <= run.end);
                let gap = Run { end: grows.map_or(run.end, |(_, start, _)| start), ..run };
                if gap.start < gap.end {
                    next.push(out.len());
                    out.push(gap.rect());
                }
                let Some((index, _, end)) = grows else { break };
                out[index].height += 1;
                next.push(index);
                run.start = end;
            }
        }
        core::mem::swap(&mut open, &mut next);
        next.clear();
    });
}
