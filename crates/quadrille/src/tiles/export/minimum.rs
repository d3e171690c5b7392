//! The fewest rectangles that cover some cells without overlapping.
//!
//! Every concave corner needs a cut, and a chord that joins two of them serves both. So the best
//! partition uses as many chords as possible that don't touch each other. Only a level chord and
//! an upright one can touch, which makes that a largest independent set in a bipartite graph.
//!
//! Only the upright chords of the set are drawn. Cutting along the rows at every corner that is
//! left then draws the level chords too.

use alloc::vec::Vec;

use super::matching::Graph;
use super::runs::{Run, for_each_line, skip};
use super::selection::CellRect;

/// An upright cut along the line `x`, through the rows from `start` up to but not including `end`.
#[derive(Clone, Copy)]
struct Wall {
    x: i32,
    start: i32,
    end: i32,
}

/// Where a run lies against one of the next row, between two rows.
struct Joint {
    start: i32,
    end: i32,
    /// Whether both ends are concave corners.
    is_chord: bool,
}

pub(super) fn rects(runs: &[Run], out: &mut Vec<CellRect>) {
    let walls = upright_chords(runs);
    let chosen = crossings(runs, &walls).independent_right(walls.len());
    let walls: Vec<_> = walls.into_iter().zip(chosen).filter(|w| w.1).map(|w| w.0).collect();
    cut(runs, &walls, out);
}

/// Visits each pair of runs, one from each row, that share an edge, from low x to high.
fn for_each_joint(mut before: &[Run], mut after: &[Run], mut visit: impl FnMut(Joint, Run, Run)) {
    while let (Some(&a), Some(&b)) = (before.first(), after.first()) {
        let (start, end) = (a.start.max(b.start), a.end.min(b.end));
        if start < end {
            visit(Joint { start, end, is_chord: a.start != b.start && a.end != b.end }, a, b);
        }
        if a.end < b.end { before = &before[1..] } else { after = &after[1..] }
    }
}

/// The upright chords, sorted by their first row and then by x.
fn upright_chords(runs: &[Run]) -> Vec<Wall> {
    // Cuts from concave corners. One stays empty unless it ends at another.
    let mut cuts: Vec<Wall> = Vec::new();
    let (mut open, mut next) = (Vec::<(i32, usize)>::new(), Vec::new());
    for_each_line(runs, |y, before, after| {
        let mut arriving = &open[..];
        for_each_joint(before, after, |joint, before, after| {
            let start_cut = |x, cuts: &mut Vec<Wall>, next: &mut Vec<_>| {
                next.push((x, cuts.len()));
                cuts.push(Wall { x, start: y, end: y });
            };
            if after.start < before.start {
                start_cut(joint.start, &mut cuts, &mut next);
            }
            skip(&mut arriving, |cut| cut.0 < joint.start);
            while let [(x, index), rest @ ..] = arriving
                && *x <= joint.end
            {
                if *x == joint.start || *x == joint.end {
                    cuts[*index].end = y;
                } else {
                    next.push((*x, *index));
                }
                arriving = rest;
            }
            if after.end > before.end {
                start_cut(joint.end, &mut cuts, &mut next);
            }
        });
        core::mem::swap(&mut open, &mut next);
        next.clear();
    });
    cuts.retain(|cut| cut.end > cut.start);
    cuts
}

/// The walls that reach a line, kept sorted by x as a sweep moves down the rows.
struct Standing<'a> {
    walls: &'a [Wall],
    started: usize,
    /// The x and the index of each.
    here: Vec<(i32, usize)>,
    spare: Vec<(i32, usize)>,
}

impl<'a> Standing<'a> {
    fn new(walls: &'a [Wall]) -> Self {
        Self { walls, started: 0, here: Vec::new(), spare: Vec::new() }
    }

    /// The walls that start by line `y`, and end no sooner than line `until`.
    fn advance(&mut self, y: i32, until: i32) -> &[(i32, usize)] {
        let lasts = |wall: &(i32, usize)| self.walls[wall.1].end >= until;
        let mut old = self.here.drain(..).filter(lasts).peekable();
        while let Some(new) = self.walls.get(self.started).filter(|wall| wall.start <= y) {
            self.spare.extend(core::iter::from_fn(|| old.next_if(|wall| wall.0 < new.x)));
            self.spare.push((new.x, self.started));
            self.started += 1;
        }
        self.spare.extend(old);
        core::mem::swap(&mut self.here, &mut self.spare);
        &self.here
    }
}

/// The graph from each level chord to the walls that it touches.
fn crossings(runs: &[Run], walls: &[Wall]) -> Graph {
    let mut graph = Graph::new();
    let mut standing = Standing::new(walls);
    for_each_line(runs, |y, before, after| {
        let mut here = standing.advance(y, y);
        for_each_joint(before, after, |joint, _, _| {
            if joint.is_chord {
                skip(&mut here, |wall| wall.0 < joint.start);
                graph.add_left(here.iter().take_while(|wall| wall.0 <= joint.end).map(|w| w.1));
            }
        });
    });
    graph
}

/// Cuts the runs at the walls, and stacks the pieces that line up into rectangles.
fn cut(runs: &[Run], walls: &[Wall], out: &mut Vec<CellRect>) {
    let mut standing = Standing::new(walls);
    let (mut open, mut next) = (Vec::<usize>::new(), Vec::new());
    for_each_line(runs, |y, _, row| {
        let (mut here, mut above) = (standing.advance(y, y + 1), &open[..]);
        for &(mut run) in row {
            while run.start < run.end {
                let wall = skip(&mut here, |wall| wall.0 <= run.start);
                let end = wall.map_or(run.end, |wall| wall.0.min(run.end));
                let piece = Run { end, ..run }.rect();
                match skip(&mut above, |&index| out[index].x < piece.x) {
                    Some(&index) if (out[index].x, out[index].width) == (piece.x, piece.width) => {
                        out[index].height += 1;
                        next.push(index);
                    }
                    _ => {
                        next.push(out.len());
                        out.push(piece);
                    }
                }
                run.start = end;
            }
        }
        core::mem::swap(&mut open, &mut next);
        next.clear();
    });
}
