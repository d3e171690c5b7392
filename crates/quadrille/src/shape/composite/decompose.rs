//! Cuts a concave outline into convex pieces: clips ears down to triangles, then removes each
//! diagonal that convexity doesn't need (Hertel and Mehlhorn's method).

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

use crate::math::{Bounds, Each, Point, Vec2, bounds};
use crate::shape::tree::Tree;

pub(crate) struct Decomposition {
    /// Each piece's points, anticlockwise.
    pub pieces: Vec<Vec<Vec2>>,
    /// The piece that each edge of the outline belongs to.
    pub owners: Vec<u32>,
}

/// One side of an edge, linked to the others round its piece.
#[derive(Clone, Copy)]
struct Side {
    start: usize,
    previous: usize,
    next: usize,
    /// Cleared when the side is removed, or has been written out.
    live: bool,
}

#[derive(Default)]
struct Mesh {
    sides: Vec<Side>,
    /// The two sides of each diagonal.
    diagonals: Vec<[usize; 2]>,
}

/// The ring must be simple and anticlockwise. `None` only if rounding hides every ear.
pub(crate) fn decompose(ring: &[Vec2]) -> Option<Decomposition> {
    let points: Vec<Point> = ring.iter().map(|&point| point.into()).collect();
    let mut mesh = triangulate(&points)?;
    mesh.remove_spare_diagonals(&points);

    let mut found = Decomposition { pieces: Vec::new(), owners: vec![0; ring.len()] };
    for first in 0..mesh.sides.len() {
        let (mut piece, mut side) = (Vec::new(), first);
        while mesh.sides[side].live {
            let Side { start, next, .. } = mesh.sides[side];
            mesh.sides[side].live = false;
            piece.push(ring[start]);
            if mesh.sides[next].start == (start + 1) % ring.len() {
                found.owners[start] = found.pieces.len() as u32;
            }
            side = next;
        }
        if !piece.is_empty() {
            found.pieces.push(piece);
        }
    }
    Some(found)
}

fn triangulate(points: &[Point]) -> Option<Mesh> {
    let len = points.len();
    let mut next: Vec<usize> = (0..len).map(|i| (i + 1) % len).collect();
    let mut previous: Vec<usize> = (0..len).map(|i| (i + len - 1) % len).collect();
    // If any point lies in a triangle, a reflex one does.
    let reflex: Vec<usize> =
        (0..len).filter(|&i| points[previous[i]].turn(points[i], points[next[i]]) <= 0.0).collect();
    let tree = Tree::new(reflex.iter().map(|&i| [points[i]; 2]));

    let mut mesh = Mesh::default();
    // For each edge that is left, the side of the triangle already clipped from beyond it.
    let mut beyond: Vec<Option<usize>> = vec![None; len];
    let mut clipped = vec![false; len];
    // Clipping changes only whether the two neighbours are ears. They go to the back of the
    // queue, which spreads the cuts round the ring and avoids fans of slivers.
    let mut queue: VecDeque<usize> = (0..len).collect();
    let mut waiting = vec![1_u32; len];
    let mut left = len;
    while left >= 3 {
        let ear = queue.pop_front()?;
        waiting[ear] -= 1;
        let corners = [previous[ear], ear, next[ear]];
        let triangle = corners.each(|i| points[i]);
        let blocks = |item: usize| !clipped[reflex[item]] && !corners.contains(&reflex[item]);
        if waiting[ear] > 0
            || triangle[0].turn(triangle[1], triangle[2]) <= 0.0
            || tree.any(|area| triangle_meets(triangle, area), blocks)
        {
            continue;
        }
        let first = mesh.sides.len();
        for (i, start) in corners.into_iter().enumerate() {
            let (previous, next) = (first + (i + 2) % 3, first + (i + 1) % 3);
            mesh.sides.push(Side { start, previous, next, live: true });
            if let Some(other) = beyond[start].filter(|_| i < 2 || left == 3) {
                mesh.diagonals.push([first + i, other]);
            }
        }
        let [before, _, after] = corners;
        (next[before], previous[after], beyond[before]) = (after, before, Some(first + 2));
        clipped[ear] = true;
        left -= 1;
        for neighbour in [before, after] {
            waiting[neighbour] += 1;
            queue.push_back(neighbour);
        }
    }
    Some(mesh)
}

fn triangle_meets(triangle: [Point; 3], area @ [low, high]: Bounds) -> bool {
    bounds::overlap(bounds::around(triangle), area)
        && (0..3).all(|i| {
            let (from, to) = (triangle[i], triangle[(i + 1) % 3]);
            let x = if to.y > from.y { low.x } else { high.x };
            let y = if to.x > from.x { high.y } else { low.y };
            from.turn(to, Point::new(x, y)) >= 0.0
        })
}

impl Mesh {
    fn remove_spare_diagonals(&mut self, points: &[Point]) {
        let sides = &mut self.sides;
        for &[one, other] in self.diagonals.iter().rev() {
            // Without the diagonal, the side before each half runs on to the side after the other.
            let joins =
                [(one, other), (other, one)].each(|(a, b)| (sides[a].previous, sides[b].next));
            let at = |side: usize| points[sides[side].start];
            if joins.iter().all(|&(from, to)| at(from).turn(at(to), at(sides[to].next)) >= 0.0) {
                for (from, to) in joins {
                    (sides[from].next, sides[to].previous) = (to, from);
                }
                (sides[one].live, sides[other].live) = (false, false);
            }
        }
    }
}
