//! A largest independent set of a bipartite graph, from a largest matching (Hopcroft–Karp) by
//! König's theorem.

use alloc::vec;
use alloc::vec::Vec;

const NONE: u32 = u32::MAX;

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

    fn rights(&self, left: u32) -> &[u32] {
        &self.edges[self.starts[left as usize]..self.starts[left as usize + 1]]
    }

    /// Whether each of the right vertices is in a largest independent set.
    pub(super) fn independent_right(&self, rights: usize) -> Vec<bool> {
        let lefts = self.starts.len() - 1;
        let mut search = Search {
            graph: self,
            partner: vec![NONE; rights],
            depth: vec![NONE; lefts],
            reached: Vec::new(),
            path: Vec::new(),
        };
        // Serving first the vertices with least choice leaves few paths to search for.
        let mut free: Vec<u32> = (0..lefts as u32).collect();
        free.sort_by_key(|&left| self.rights(left).len());
        free.retain(|&left| !search.match_directly(left));
        while search.layer(&free) {
            free.retain(|&left| !search.augment(left));
        }
        // The last search reached exactly the right vertices of a smallest cover.
        let is_reached = |left: u32| left != NONE && search.depth[left as usize] != NONE;
        search.partner.iter().map(|&left| !is_reached(left)).collect()
    }
}

struct Search<'a> {
    graph: &'a Graph,
    /// The left vertex that each right one is matched with.
    partner: Vec<u32>,
    /// The length of the shortest alternating path to each left vertex from a free one.
    depth: Vec<u32>,
    reached: Vec<u32>,
    /// The left vertices of the path being tried, and how many edges of each have been.
    path: Vec<(u32, usize)>,
}

impl Search<'_> {
    fn match_directly(&mut self, left: u32) -> bool {
        let free = self.graph.rights(left).iter().find(|&&r| self.partner[r as usize] == NONE);
        free.map(|&right| self.partner[right as usize] = left).is_some()
    }

    /// Sets the depths, and says whether a path leads to a free right vertex.
    fn layer(&mut self, free: &[u32]) -> bool {
        self.reached.drain(..).for_each(|left| self.depth[left as usize] = NONE);
        self.reached.extend(free);
        free.iter().for_each(|&left| self.depth[left as usize] = 0);
        let (mut found, mut done) = (false, 0);
        while let Some(&left) = self.reached.get(done) {
            done += 1;
            for &right in self.graph.rights(left) {
                let next = self.partner[right as usize];
                if next == NONE {
                    found = true;
                } else if self.depth[next as usize] == NONE {
                    self.depth[next as usize] = self.depth[left as usize] + 1;
                    self.reached.push(next);
                }
            }
        }
        found
    }

    /// Follows the layers to a free right vertex, and flips the path. A phase enters no vertex
    /// twice.
    fn augment(&mut self, start: u32) -> bool {
        self.path.clear();
        self.path.push((start, 0));
        while let Some((left, tried)) = self.path.last_mut() {
            let Some(&right) = self.graph.rights(*left).get(*tried) else {
                self.path.pop();
                continue;
            };
            *tried += 1;
            let next = self.partner[right as usize];
            if next == NONE {
                for &(left, tried) in &self.path {
                    self.partner[self.graph.rights(left)[tried - 1] as usize] = left;
                }
                return true;
            }
            if self.depth[next as usize] as usize == self.path.len() {
                self.depth[next as usize] = NONE;
                self.path.push((next, 0));
            }
        }
        false
    }
}
