//! The nodes and the pairs between them, and which of each are awake.
//!
//! Both stay in place for life, and a vacant place is used again. Each node lists its pairs by
//! links: link `2 * pair + side` is that pair's entry in the list of its node on that side.

use alloc::vec::Vec;

use triomphe::Arc;

use super::bits::Bits;
use super::cache::{CachedManifold, Pair};
use super::node::{NONE, Node};
use crate::colliders::{SideTable, Store};
use crate::index::LiveIndex;
use crate::math::Aabb;
use crate::narrow_phase::{Outline, Side};
use crate::prefetch::{prefetch, prefetch_lines};
use crate::snapshot::{Scratch, state};
use crate::tiles::FaceRun;

/// The node that stands for the world itself, in joints.
pub(super) const GROUND: u32 = 0;

state! {
    #[derive(Debug, Default)]
    pub(super) struct Graph {
        pub nodes: Vec<Node>,
        /// By node, that of each small grid that is simulated. They follow from the tiles.
        pub outlines: SideTable<Arc<Outline>>,
        pub vacant_nodes: Vec<u32>,
        /// By slot.
        pub node_of: Vec<u32>,
        pub pairs: Vec<Pair>,
        pub vacant_pairs: Vec<u32>,
        /// The link before each, the one after, and the pair's other node.
        pub links: Vec<[u32; 3]>,
        pub manifolds: Vec<CachedManifold>,
        /// How many of those no pair has room in.
        pub garbage: usize,
        /// The nodes that move in the next step, obstacles included.
        pub awake: Bits,
        /// The pairs that it looks at: those of awake nodes, and those just made or disturbed.
        pub active: Bits,
        /// The fat box of each simulated body, and the node of each of its items.
        pub index: LiveIndex,
        pub items: Vec<u32>,
        /// The pairs that have become active since this was cleared.
        pub activated: Scratch<Vec<u32>>,
        pub runs: Scratch<Vec<FaceRun>>,
        pub stack: Scratch<Vec<u32>>,
        pub spare: Scratch<Vec<CachedManifold>>,
    }
}

impl Graph {
    #[inline]
    pub(super) fn node_of(&self, slot: u32) -> Option<u32> {
        self.node_of.get(slot as usize).copied().filter(|&node| node != NONE)
    }

    /// A collider's node, which is added if it had none.
    pub(super) fn make_node(&mut self, store: &Store, slot: u32) -> u32 {
        if let Some(node) = self.node_of(slot) {
            return node;
        }
        if self.nodes.is_empty() {
            self.nodes.push(Node::VACANT);
        }
        let mut node = Node { id: Some(store.id(slot)), ..Node::VACANT };
        node.load_shape(store);
        node.load_pose(store);
        node.load_velocity(store);
        (node.swept, node.fat) = (store.aabb(slot), store.aabb(slot));
        let number = occupy(&mut self.nodes, &mut self.vacant_nodes, node);
        self.node_of.resize(self.node_of.len().max(slot as usize + 1), NONE);
        self.node_of[slot as usize] = number;
        self.load_outline(store, number);
        number
    }

    /// Follows [`Node::load_shape`].
    pub(super) fn load_outline(&mut self, store: &Store, number: u32) {
        let (node, old) = (&self.nodes[number as usize], self.outlines.remove(number));
        if node.is_simulated
            && let Some(grid) = store.cold[node.slot() as usize].geometry.grid()
            && grid.cell_bounds().is_some_and(|(_, [x, y])| x.max(y) <= Outline::MOST_CELLS)
        {
            let mut outline = old.unwrap_or_default();
            Arc::make_mut(&mut outline).trace(grid, &mut self.runs);
            self.outlines.set(number, outline);
        }
    }

    #[inline]
    pub(super) fn side<'a>(&'a self, store: &'a Store, node: u32) -> Side<'a> {
        self.nodes[node as usize].side(store, self.outlines.get(node).map(|outline| &**outline))
    }

    /// Removes a node if it is neither simulated nor in any pair.
    pub(super) fn release(&mut self, number: u32) {
        let node = &mut self.nodes[number as usize];
        if node.id.is_some() && !node.is_simulated && node.first_link == NONE {
            self.node_of[node.slot() as usize] = NONE;
            *node = Node::VACANT;
            self.awake.remove(number);
            self.outlines.remove(number);
            self.vacant_nodes.push(number);
        }
    }

    /// Gives a node's fat box to the index, or with `None` takes it out.
    pub(super) fn set_box(&mut self, number: u32, fat: Option<Aabb>) {
        let node = &mut self.nodes[number as usize];
        match (fat, node.item) {
            (Some(fat), NONE) => {
                (node.fat, node.item) = (fat, self.items.len() as u32);
                self.items.push(number);
                self.index.push(fat);
            }
            (Some(fat), item) => {
                node.fat = fat;
                self.index.set(item, fat);
            }
            (None, NONE) => {}
            (None, item) => {
                node.item = NONE;
                self.index.swap_remove(item);
                self.items.swap_remove(item as usize);
                if let Some(&moved) = self.items.get(item as usize) {
                    self.nodes[moved as usize].item = item;
                }
            }
        }
    }

    pub(super) fn pair_count(&self) -> usize {
        self.pairs.len() - self.vacant_pairs.len()
    }

    pub(super) fn add_pair(&mut self, nodes: [u32; 2], joint: u32) -> u32 {
        let [a, b] = nodes.map(|node| self.nodes[node as usize].frame);
        let pair = Pair { joint, ..Pair::new(nodes, a.relative(b)) };
        let number = occupy(&mut self.pairs, &mut self.vacant_pairs, pair);
        self.links.resize(2 * self.pairs.len(), [NONE; 3]);
        for (link, node) in (2 * number..).zip(nodes) {
            let next = core::mem::replace(&mut self.nodes[node as usize].first_link, link);
            self.links[link as usize] = [NONE, next, nodes[1 - link as usize % 2]];
            if next != NONE {
                self.links[next as usize][0] = link;
            }
        }
        self.active.insert(number);
        number
    }

    /// Its nodes are left for the caller to [release](Self::release).
    pub(super) fn remove_pair(&mut self, number: u32) -> [u32; 2] {
        let Pair { nodes, room, .. } = self.pairs[number as usize];
        for (link, node) in (2 * number as usize..).zip(nodes) {
            let [before, after, _] = self.links[link];
            match self.links.get_mut(before as usize) {
                Some(link) => link[1] = after,
                None => self.nodes[node as usize].first_link = after,
            }
            if let Some(link) = self.links.get_mut(after as usize) {
                link[0] = before;
            }
        }
        self.pairs[number as usize] = Pair::new([NONE; 2], self.pairs[number as usize].frame);
        self.garbage += room as usize;
        self.active.remove(number);
        self.vacant_pairs.push(number);
        nodes
    }

    /// Each of a node's pairs, with the other node.
    #[inline]
    pub(super) fn pairs_of(&self, node: u32) -> impl Iterator<Item = (u32, u32)> {
        let mut link = self.nodes[node as usize].first_link;
        core::iter::from_fn(move || self.follow(&mut link))
    }

    /// [`pairs_of`](Self::pairs_of), for a `visit` that may edit the graph or remove that pair.
    #[inline]
    pub(super) fn edit_pairs_of(&mut self, node: u32, mut visit: impl FnMut(&mut Self, u32, u32)) {
        let mut link = self.nodes[node as usize].first_link;
        while let Some((pair, other)) = self.follow(&mut link) {
            visit(self, pair, other);
        }
    }

    #[inline]
    fn follow(&self, link: &mut u32) -> Option<(u32, u32)> {
        let [_, after, other] = *self.links.get(*link as usize)?;
        Some((core::mem::replace(link, after) / 2, other))
    }

    #[inline]
    pub(super) fn activate(&mut self, pair: u32) {
        if self.active.insert(pair) {
            self.activated.push(pair);
        }
    }

    /// Wakes a simulated body, and every sleeper that contacts or joints lead to from it.
    pub(super) fn wake(&mut self, node: u32) {
        self.nodes[node as usize].rest_time = 0.0;
        if self.nodes[node as usize].is_simulated && self.awake.insert(node) {
            self.stack.push(node);
        }
        while let Some(node) = self.stack.pop() {
            self.nodes[node as usize].rest_time = 0.0;
            self.edit_pairs_of(node, |graph, pair, other| {
                graph.activate(pair);
                let is_bound = graph.pairs[pair as usize].binds();
                if is_bound && graph.nodes[other as usize].is_dynamic() && graph.awake.insert(other)
                {
                    graph.stack.push(other);
                }
            });
        }
    }

    /// Brings the lists of up to eight nodes into the cache. Walked in step, their misses overlap.
    #[inline]
    pub(super) fn prefetch_lists(&self, nodes: &[u32]) {
        let mut links = [NONE; 8];
        links
            .iter_mut()
            .zip(nodes)
            .for_each(|(link, &node)| *link = self.nodes[node as usize].first_link);
        while links != [NONE; 8] {
            links = core::hint::black_box(
                links.map(|link| self.links.get(link as usize).map_or(NONE, |it| it[1])),
            );
        }
    }

    /// Asks for the nodes of some pairs, and for some `later` pairs.
    #[inline(always)]
    pub(super) fn prefetch_pairs(&self, pairs: &[u32], later: &[u32]) {
        for node in pairs.iter().flat_map(|&pair| self.pairs[pair as usize].nodes) {
            prefetch::<true, _>(self.nodes.as_ptr().wrapping_add(node as usize));
        }
        for &pair in later {
            prefetch::<true, _>(self.pairs.as_ptr().wrapping_add(pair as usize));
        }
    }

    /// Asks for the first manifold of each of some pairs that has any.
    #[inline(always)]
    pub(super) fn prefetch_manifolds(&self, pairs: &[u32]) {
        for &pair in pairs {
            let Pair { first, count, .. } = self.pairs[pair as usize];
            let first = (first * count.min(1)) as usize;
            prefetch_lines(self.manifolds.as_ptr().wrapping_add(first), 0..2);
        }
    }

    /// Asks for what a pair's manifolds are made from.
    #[inline(always)]
    pub(super) fn prefetch_shapes(&self, store: &Store, pair: u32) {
        for node in self.pairs[pair as usize].nodes {
            prefetch_lines(self.nodes.as_ptr().wrapping_add(node as usize), 1..4);
            let slot = self.nodes[node as usize].slot() as usize;
            prefetch::<true, _>(store.hot.as_ptr().wrapping_add(slot));
            prefetch_lines(store.cold.as_ptr().wrapping_add(slot), 0..2);
        }
    }

    /// Replaces a pair's manifolds.
    #[inline]
    pub(super) fn store_manifolds(&mut self, pair: u32, fresh: &[CachedManifold]) {
        let pair = &mut self.pairs[pair as usize];
        pair.count = fresh.len() as u32;
        if pair.count > pair.room {
            self.garbage += pair.room as usize;
            (pair.first, pair.room) = (self.manifolds.len() as u32, pair.count.next_power_of_two());
            self.manifolds.resize((pair.first + pair.room) as usize, CachedManifold::default());
        }
        self.manifolds[pair.manifolds()].copy_from_slice(fresh);
    }

    /// Closes the gaps among the manifolds, once those are a good part of the list.
    pub(super) fn collect_garbage(&mut self) {
        if 4 * self.garbage > self.manifolds.len() + self.pairs.len() {
            self.spare.clear();
            self.spare.reserve(self.manifolds.capacity());
            for pair in &mut self.pairs {
                let first = core::mem::replace(&mut pair.first, self.spare.len() as u32) as usize;
                self.spare.extend_from_slice(&self.manifolds[first..first + pair.room as usize]);
            }
            core::mem::swap(&mut self.manifolds, &mut self.spare);
            self.garbage = 0;
        }
    }
}

/// Puts an item in a vacant place, or else at the end.
fn occupy<T>(items: &mut Vec<T>, vacant: &mut Vec<u32>, item: T) -> u32 {
    let Some(place) = vacant.pop() else {
        items.push(item);
        vacant.reserve(items.len());
        return items.len() as u32 - 1;
    };
    items[place as usize] = item;
    place
}
