//! Pairs in a quadtree: the tree is walked against itself, over a compact copy of its boxes.

use core::ops::ControlFlow;

use super::{Branch, Flattened, Node, Quadtree, ROOT};
use crate::index::PairSink;
use crate::math::Aabb;

impl Quadtree {
    /// Finds each overlapping pair, lower item first, by the numbers that `name` gives them.
    pub(in crate::index) fn pairs(
        &mut self,
        name: impl Fn(u32) -> u32,
        sink: &mut PairSink<'_>,
    ) -> ControlFlow<()> {
        if self.len() < 2 {
            return ControlFlow::Continue(());
        }
        let Flattened { mut entries, mut branches } = core::mem::take(&mut self.flattened);
        branches.clear();
        branches.reserve(self.nodes.capacity());
        let mut total = 0;
        branches.extend(self.nodes.iter().map(|node| {
            let start = total;
            total += node.count;
            Branch { bounds: Aabb::EMPTY, start, end: start }
        }));
        // Going by item, not down each node's list, lets the cache misses overlap.
        entries.resize(self.len(), Default::default());
        for (item, slot) in (0..).zip(&self.slots) {
            let branch = &mut branches[slot.node as usize];
            entries[branch.end as usize] = (name(item), slot.aabb);
            branch.end += 1;
            branch.bounds = branch.bounds.union(slot.aabb);
        }
        gather_bounds(&self.nodes, &mut branches, ROOT);
        let flow =
            Walk { nodes: &self.nodes, entries: &entries, branches: &branches, sink }.within(ROOT);
        self.flattened = Flattened { entries, branches };
        flow
    }
}

fn gather_bounds(nodes: &[Node], branches: &mut [Branch], node: u32) -> Aabb {
    let mut bounds = branches[node as usize].bounds;
    for child in nodes[node as usize].children() {
        bounds = bounds.union(gather_bounds(nodes, branches, child));
    }
    branches[node as usize].bounds = bounds;
    bounds
}

struct Walk<'a, 'b> {
    nodes: &'a [Node],
    entries: &'a [(u32, Aabb)],
    branches: &'a [Branch],
    sink: &'a mut PairSink<'b>,
}

impl<'a> Walk<'a, '_> {
    #[inline]
    fn own(&self, node: u32) -> &'a [(u32, Aabb)] {
        let Branch { start, end, .. } = self.branches[node as usize];
        &self.entries[start as usize..end as usize]
    }

    #[inline]
    fn bounds(&self, node: u32) -> Aabb {
        self.branches[node as usize].bounds
    }

    /// Pairs with both boxes at or below `node`.
    fn within(&mut self, node: u32) -> ControlFlow<()> {
        let own = self.own(node);
        for (place, &entry) in own.iter().enumerate() {
            self.sink.push_overlaps(entry, &own[place + 1..])?;
        }
        let children = self.nodes[node as usize].children();
        for child in children.clone() {
            self.against(own, child)?;
            self.within(child)?;
            (children.start..child).try_for_each(|sibling| self.between(sibling, child))?;
        }
        ControlFlow::Continue(())
    }

    /// Pairs with one box at or below each node.
    #[inline]
    fn between(&mut self, a: u32, b: u32) -> ControlFlow<()> {
        if !self.bounds(a).overlaps(self.bounds(b)) {
            return ControlFlow::Continue(());
        }
        // Opening the larger keeps the two sides alike in size.
        let (first, second) = (&self.nodes[a as usize], &self.nodes[b as usize]);
        let open_b =
            first.is_leaf() || (!second.is_leaf() && second.square.half > first.square.half);
        if open_b { self.open(b, a) } else { self.open(a, b) }
    }

    fn open(&mut self, node: u32, other: u32) -> ControlFlow<()> {
        self.against(self.own(node), other)?;
        self.nodes[node as usize].children().try_for_each(|child| self.between(child, other))
    }

    /// Pairs of one of `entries` with a box at or below `node`.
    #[inline]
    fn against(&mut self, entries: &[(u32, Aabb)], node: u32) -> ControlFlow<()> {
        let bounds = self.bounds(node);
        let mut near = entries.iter().filter(|entry| entry.1.overlaps(bounds));
        near.try_for_each(|&entry| self.push_down(entry, node))
    }

    fn push_down(&mut self, entry: (u32, Aabb), node: u32) -> ControlFlow<()> {
        self.sink.push_overlaps(entry, self.own(node))?;
        self.nodes[node as usize].children().try_for_each(|child| self.against(&[entry], child))
    }
}
