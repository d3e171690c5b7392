//! A largest independent set of a bipartite graph, from a largest matching by König's theorem.
//!
//! The matching is found by push and relabel. Each right vertex has a label that is at most its
//! distance from a free one. A free left vertex takes its neighbour with the least label, and the
//! partner that it displaces waits its turn. Now and then a search makes all the labels exact.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

const NONE: u32 = u32::MAX;
/// The label of a right vertex from which no free one can be reached.
const CUT_OFF: u32 = u32::MAX;

/// The right vertices that each left vertex is joined to.
pub(super) struct Graph {
    starts: Vec<usize>,
    edges: Vec<u32>,
}

impl Graph {
    pub(super) fn new() -> Self {
        Self { starts: vec![0], edges: Vec::new() }
    }

    /// Adds a left vertex, unless it is joined to nothing and so can't matter.
    pub(super) fn add_left(&mut self, rights: impl Iterator<Item = usize>) {
        let before = self.edges.len();
        self.edges.extend(rights.map(|right| right as u32));
        if self.edges.len() > before {
            self.starts.push(self.edges.len());
        }
    }

    fn lefts(&self) -> core::ops::Range<u32> {
        0..self.starts.len() as u32 - 1
    }

    fn neighbours(&self, left: u32) -> &[u32] {
        &self.edges[self.starts[left as usize]..self.starts[left as usize + 1]]
    }

    /// The same graph with its sides exchanged.
    fn reversed(&self, rights: usize) -> Self {
        let mut starts = vec![0; rights + 1];
        self.edges.iter().for_each(|&right| starts[right as usize] += 1);
        (0..rights).for_each(|right| starts[right + 1] += starts[right]);
        let mut edges = vec![0; self.edges.len()];
        for left in self.lefts().rev() {
            for &right in self.neighbours(left) {
                starts[right as usize] -= 1;
                edges[starts[right as usize]] = left;
            }
        }
        Self { starts, edges }
    }

    /// Whether each of the right vertices is in a largest independent set.
    pub(super) fn independent_right(&self, rights: usize) -> Vec<bool> {
        let reversed = self.reversed(rights);
        let mut matching = Matching {
            left_of: vec![NONE; rights],
            right_of: vec![NONE; self.lefts().len()],
            labels: vec![0; rights],
            reached: Vec::new(),
        };
        let mut free: VecDeque<u32> = self.lefts().collect();
        // So many pushes cost about as much as one search.
        let pushes_between_searches = free.len();
        while !free.is_empty() {
            for _ in 0..pushes_between_searches {
                let Some(left) = free.pop_front() else { break };
                free.extend(matching.push(left, self.neighbours(left)));
            }
            matching.relabel(&reversed);
        }
        matching.labels.iter().map(|&label| label != CUT_OFF).collect()
    }
}

struct Matching {
    left_of: Vec<u32>,
    right_of: Vec<u32>,
    labels: Vec<u32>,
    reached: Vec<u32>,
}

impl Matching {
    /// Matches a free left vertex, unless it never can be. Returns the one that this frees.
    fn push(&mut self, left: u32, rights: &[u32]) -> Option<u32> {
        let (mut best, mut least, mut second) = (NONE, CUT_OFF, CUT_OFF);
        for &right in rights {
            let label = self.labels[right as usize];
            second = second.min(label.max(least));
            best = if label < least { right } else { best };
            least = least.min(label);
        }
        if least == CUT_OFF {
            return None;
        }
        self.labels[best as usize] = second.saturating_add(1);
        self.right_of[left as usize] = best;
        let displaced = core::mem::replace(&mut self.left_of[best as usize], left);
        (displaced != NONE).then(|| {
            self.right_of[displaced as usize] = NONE;
            displaced
        })
    }

    /// Sets each label to the length of the shortest alternating path from a free right vertex.
    fn relabel(&mut self, reversed: &Graph) {
        self.labels.fill(CUT_OFF);
        self.reached.clear();
        self.reached.extend(reversed.lefts().filter(|&right| self.left_of[right as usize] == NONE));
        self.reached.iter().for_each(|&right| self.labels[right as usize] = 0);
        let mut done = 0;
        while let Some(&right) = self.reached.get(done) {
            done += 1;
            for &left in reversed.neighbours(right) {
                let next = self.right_of[left as usize];
                if next != NONE && self.labels[next as usize] == CUT_OFF {
                    self.labels[next as usize] = self.labels[right as usize] + 1;
                    self.reached.push(next);
                }
            }
        }
    }
}
