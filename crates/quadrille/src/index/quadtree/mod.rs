//! A loose quadtree in one flat array, kept up to date a box at a time.
//!
//! A box lives in the deepest node whose square has its centre and is at least as large as it.
//! Each box knows its node, so a move starts there and not at the root. This file makes the edits,
//! on the geometry of `node`, and `pairs` and `search` read. A family is a node's four children.

mod node;
mod pairs;
mod search;

use alloc::vec::Vec;

use self::node::{NONE, Node, Square};
use crate::math::{Aabb, Each};

const ROOT: u32 = 0;
/// Testing this many boxes costs about as much as going down one more level.
const DEFAULT_CAPACITY: u32 = 24;
/// From the widest world down to far below a millionth. It bounds every recursion.
const MAX_DEPTH: u32 = 64;

/// A box, and its place in its node's list.
#[derive(Clone, Copy, Debug)]
struct Slot {
    aabb: Aabb,
    node: u32,
    previous: u32,
    next: u32,
}

/// Each node's boxes side by side, and bounds as tight as they can be.
#[derive(Clone, Debug, Default)]
struct Flattened {
    entries: Vec<(u32, Aabb)>,
    /// One for each node.
    branches: Vec<Branch>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Branch {
    bounds: Aabb,
    /// The node's own entries.
    start: u32,
    end: u32,
}

/// Items are numbered from 0 with no gaps.
#[derive(Clone, Debug)]
pub(super) struct Quadtree {
    /// The root, then families of four. Empty until there has been an item.
    nodes: Vec<Node>,
    slots: Vec<Slot>,
    /// A family that is not in use. Its first node's `parent` names the next.
    spare_family: u32,
    /// The family that was last considered for pruning.
    prune_cursor: u32,
    capacity: u32,
    /// The half side of the deepest node allowed, as a fraction of the root's.
    finest_allowed: f32,
    /// The least half side of any node since the last fresh start.
    finest: f32,
    flattened: Flattened,
}

impl Default for Quadtree {
    fn default() -> Self {
        Self::new(None, None)
    }
}

impl Quadtree {
    pub(super) fn new(capacity: Option<u32>, max_depth: Option<u32>) -> Self {
        let max_depth = max_depth.map_or(MAX_DEPTH, |depth| depth.min(MAX_DEPTH));
        Self {
            nodes: Vec::new(),
            slots: Vec::new(),
            spare_family: NONE,
            prune_cursor: 1,
            capacity: capacity.unwrap_or(DEFAULT_CAPACITY),
            finest_allowed: libm::ldexpf(1.0, -(max_depth as i32)),
            finest: f32::INFINITY,
            flattened: Flattened::default(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn clear(&mut self) {
        self.slots.clear();
        self.nodes.clear();
    }

    /// Replaces the boxes, moving those that it has if the tree still suits them.
    pub(super) fn assign(&mut self, boxes: &[Aabb]) {
        let Some(bounds) = boxes.iter().copied().reduce(Aabb::union) else { return self.clear() };
        let root = Square::root_for(bounds);
        let similar = |old: f32, new: f32| old <= 2.0 * new && new <= 2.0 * old;
        if similar(self.len() as f32, boxes.len() as f32) && similar(self.root().half, root.half) {
            self.match_len(boxes);
            (0..).zip(boxes).for_each(|(item, &aabb)| self.set(item, aabb));
        } else {
            self.slots.clear();
            self.slots.extend(boxes.iter().map(|&aabb| Slot::unlinked(aabb)));
            self.rebuild(root);
        }
    }

    /// Adds or removes the last items, so that there is one for each of `boxes`.
    pub(super) fn match_len(&mut self, boxes: &[Aabb]) {
        while self.len() > boxes.len() {
            self.swap_remove(self.len() as u32 - 1);
        }
        boxes[self.len()..].iter().for_each(|&aabb| self.push(aabb));
    }

    /// Adds a box as the last item.
    pub(super) fn push(&mut self, aabb: Aabb) {
        self.slots.push(Slot::unlinked(aabb));
        if self.len() == 1 {
            self.rebuild(Square::root_for(aabb));
        } else {
            self.relocate(self.len() as u32 - 1, ROOT);
        }
    }

    /// Removes an item. The last item takes its number.
    pub(super) fn swap_remove(&mut self, item: u32) {
        let last = self.len() as u32 - 1;
        self.unlink(item);
        if item != last {
            let node = self.unlink(last);
            self.slots[item as usize] = self.slots[last as usize];
            self.link(item, node);
        }
        self.slots.pop();
        self.prune_next_family();
    }

    #[inline]
    pub(super) fn set(&mut self, item: u32, aabb: Aabb) {
        let slot = &mut self.slots[item as usize];
        slot.aabb = aabb;
        let (home, square) = (slot.node, Square::around(aabb));
        let node = &self.nodes[home as usize];
        if node.square.holds(square) & node.child_for(square).is_none() {
            self.widen(home, aabb);
        } else {
            self.unlink(item);
            self.relocate(item, home);
            self.prune_next_family();
        }
    }

    fn root(&self) -> Square {
        self.nodes[ROOT as usize].square
    }

    fn rebuild(&mut self, root: Square) {
        self.nodes.clear();
        // Room for the usual number of nodes and half again, so that warm frames don't allocate.
        self.nodes.reserve(self.len() * 6 / self.capacity.max(DEFAULT_CAPACITY) as usize + 16);
        self.nodes.push(Node::empty(root, NONE));
        (self.spare_family, self.finest) = (NONE, f32::INFINITY);
        (0..self.len() as u32).for_each(|item| self.descend(item, ROOT));
    }

    /// Finds a node for an unlinked item, climbing from `node` only as far as it must.
    fn relocate(&mut self, item: u32, mut node: u32) {
        let square = Square::around(self.slots[item as usize].aabb);
        while !self.nodes[node as usize].square.holds(square) {
            if node == ROOT {
                self.grow(square);
            } else {
                node = self.nodes[node as usize].parent;
            }
        }
        if self.finest >= self.root().half * self.finest_allowed {
            self.descend(item, node);
        } else {
            // The root has grown, which leaves some nodes too deep.
            self.rebuild(self.root());
        }
    }

    /// Links an item into the deepest node that holds it, at or below `node`.
    fn descend(&mut self, item: u32, mut node: u32) {
        let square = Square::around(self.slots[item as usize].aabb);
        while let Some(child) = self.nodes[node as usize].child_for(square) {
            node = child;
        }
        self.link(item, node);
        let home = &self.nodes[node as usize];
        if home.count > self.capacity
            && home.is_leaf()
            && home.square.has_exact_quarters()
            && 0.5 * home.square.half >= self.root().half * self.finest_allowed
        {
            self.add_family(node);
            self.reinsert(node, node);
        }
    }

    /// Takes the items of the node `from`, and sends them down from the node `to`.
    fn reinsert(&mut self, from: u32, to: u32) {
        let node = &mut self.nodes[from as usize];
        let mut item = node.first;
        (node.first, node.count) = (NONE, 0);
        while item != NONE {
            let next = self.slots[item as usize].next;
            self.descend(item, to);
            item = next;
        }
    }

    fn link(&mut self, item: u32, home: u32) {
        let node = &mut self.nodes[home as usize];
        let next = core::mem::replace(&mut node.first, item);
        node.count += 1;
        if let Some(next) = self.slots.get_mut(next as usize) {
            next.previous = item;
        }
        let aabb = self.slots[item as usize].aabb;
        self.slots[item as usize] = Slot { aabb, node: home, previous: NONE, next };
        self.widen(home, aabb);
    }

    /// Returns the node that the item was in.
    fn unlink(&mut self, item: u32) -> u32 {
        let Slot { node: home, previous, next, .. } = self.slots[item as usize];
        let node = &mut self.nodes[home as usize];
        node.count -= 1;
        if node.count == 0 && node.is_leaf() {
            node.bounds = Aabb::EMPTY;
        }
        match self.slots.get_mut(previous as usize) {
            Some(previous) => previous.next = next,
            None => node.first = next,
        }
        if let Some(next) = self.slots.get_mut(next as usize) {
            next.previous = previous;
        }
        home
    }

    /// Makes the bounds of `node` and its ancestors contain `aabb`.
    #[inline]
    fn widen(&mut self, mut node: u32, aabb: Aabb) {
        while let Some(Node { bounds, parent, .. }) = self.nodes.get_mut(node as usize)
            && !bounds.contains(aabb)
        {
            *bounds = bounds.union(aabb);
            node = *parent;
        }
    }

    /// Gives a node four new, empty children.
    fn add_family(&mut self, parent: u32) {
        let square = self.nodes[parent as usize].square;
        let family = [0, 1, 2, 3].each(|quarter| Node::empty(square.quarter(quarter), parent));
        let mut first = self.spare_family;
        if first == NONE {
            first = self.nodes.len() as u32;
            self.nodes.extend(family);
        } else {
            self.spare_family = self.nodes[first as usize].parent;
            self.nodes[first as usize..][..4].copy_from_slice(&family);
        }
        self.nodes[parent as usize].children = first;
        self.finest = crate::math::scalar::min(self.finest, 0.5 * square.half);
    }

    fn retire_family(&mut self, first: u32) {
        self.nodes[first as usize..][..4].fill(Node::empty(Square::default(), self.spare_family));
        self.spare_family = first;
    }

    /// Doubles the root. Its children become grandchildren, with all that is below them.
    #[cold]
    fn grow(&mut self, towards: Square) {
        let old = self.nodes[ROOT as usize];
        self.nodes[ROOT as usize].square = old.square.doubled(towards.centre);
        if old.is_leaf() {
            return;
        }
        self.add_family(ROOT);
        for child in old.children() {
            let moved = self.nodes[child as usize];
            let below = |node: &Node| node.children + node.square.quarter_of(moved.square.centre);
            let parent = below(&self.nodes[ROOT as usize]);
            if self.nodes[parent as usize].is_leaf() {
                self.add_family(parent);
            }
            let place = below(&self.nodes[parent as usize]);
            self.nodes[place as usize] = Node { parent, ..moved };
            self.widen(parent, moved.bounds);
            moved.children().for_each(|child| self.nodes[child as usize].parent = place);
            let mut item = moved.first;
            while let Some(slot) = self.slots.get_mut(item as usize) {
                slot.node = place;
                item = slot.next;
            }
        }
        self.retire_family(old.children);
        self.reinsert(ROOT, ROOT);
    }

    /// Looks at one family in turn, and folds it into its parent if it has emptied out. Doing so
    /// whenever a box leaves a node keeps pace with the changes, and never stalls a frame.
    fn prune_next_family(&mut self) {
        let next = self.prune_cursor + 4;
        self.prune_cursor = if (next as usize) < self.nodes.len() { next } else { 1 };
        let first = self.prune_cursor;
        let Some(family) = self.nodes.get(first as usize..first as usize + 4) else { return };
        if family[0].square.half == 0.0 || !family.iter().all(Node::is_leaf) {
            return;
        }
        let parent = family[0].parent;
        let count = family.iter().map(|node| node.count).sum::<u32>();
        // Half, so that a node on the edge doesn't split and merge by turns.
        if count + self.nodes[parent as usize].count <= self.capacity / 2 {
            let node = &mut self.nodes[parent as usize];
            node.children = NONE;
            (first..first + 4).for_each(|child| self.reinsert(child, parent));
            self.retire_family(first);
        }
    }

    /// A node's own items.
    #[inline]
    fn items(&self, node: &Node) -> impl Iterator<Item = (u32, Aabb)> {
        let mut next = node.first;
        core::iter::from_fn(move || {
            let slot = self.slots.get(next as usize)?;
            Some((core::mem::replace(&mut next, slot.next), slot.aabb))
        })
    }
}

impl Slot {
    fn unlinked(aabb: Aabb) -> Self {
        Self { aabb, node: NONE, previous: NONE, next: NONE }
    }
}
