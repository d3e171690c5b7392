//! A small fixed tree of boxes, over the pieces or faces of one shape.
//!
//! Each node splits its items in half, so the layout needs no links: a node's first child follows
//! it, and its second follows the first one's subtree.

use alloc::vec::Vec;

use crate::math::{Bounds, Each, bounds};

#[derive(Debug)]
pub(super) struct Tree {
    nodes: Vec<Bounds>,
    /// The items, in the order of the leaves.
    items: Vec<u32>,
}

/// A subtree: its root, and its run of leaves.
#[derive(Clone, Copy)]
struct Branch {
    node: usize,
    first: usize,
    count: usize,
}

impl Tree {
    pub fn new(boxes: impl Iterator<Item = Bounds>) -> Self {
        let mut leaves: Vec<(Bounds, u32)> = boxes.zip(0..).collect();
        let mut nodes = Vec::with_capacity(2 * leaves.len());
        split(&mut leaves, &mut nodes);
        Self { nodes, items: leaves.iter().map(|leaf| leaf.1).collect() }
    }

    pub fn bounds(&self) -> Bounds {
        self.nodes[0]
    }

    /// Visits the items whose boxes cost no more than a limit, cheaper branches first. `visit`
    /// returns the new limit. A box must cost no more than any within it, and infinity skips it.
    pub fn search(
        &self,
        mut limit: f64,
        cost: impl Fn(Bounds) -> f64,
        mut visit: impl FnMut(usize) -> f64,
    ) {
        if !self.items.is_empty() && cost(self.bounds()) <= limit {
            let root = Branch { node: 0, first: 0, count: self.items.len() };
            self.descend(root, &mut limit, &cost, &mut visit);
        }
    }

    /// Whether `test` passes for an item whose box, like all those above it, passes `near`.
    pub fn any(&self, near: impl Fn(Bounds) -> bool, mut test: impl FnMut(usize) -> bool) -> bool {
        let mut found = false;
        let cost = |bounds| if near(bounds) { 0.0 } else { f64::INFINITY };
        self.search(0.0, cost, |item| {
            found = test(item);
            if found { -1.0 } else { 0.0 }
        });
        found
    }

    /// Whether `test` passes for an item whose box overlaps `area`.
    pub fn any_in(&self, area: Bounds, test: impl FnMut(usize) -> bool) -> bool {
        self.any(|bounds| bounds::overlap(bounds, area), test)
    }

    /// Visits the items whose boxes overlap `area`.
    pub fn each_in(&self, area: Bounds, mut visit: impl FnMut(usize)) {
        self.any_in(area, |item| {
            visit(item);
            false
        });
    }

    fn descend(
        &self,
        Branch { node, first, count }: Branch,
        limit: &mut f64,
        cost: &dyn Fn(Bounds) -> f64,
        visit: &mut dyn FnMut(usize) -> f64,
    ) {
        if count == 1 {
            *limit = visit(self.items[first] as usize);
            return;
        }
        let half = count / 2;
        let mut children = [
            Branch { node: node + 1, first, count: half },
            Branch { node: node + 2 * half, first: first + half, count: count - half },
        ]
        .each(|child| (cost(self.nodes[child.node]), child));
        if children[1].0 < children[0].0 {
            children.swap(0, 1);
        }
        for (price, child) in children {
            if price <= *limit {
                self.descend(child, limit, cost, visit);
            }
        }
    }
}

fn split(leaves: &mut [(Bounds, u32)], nodes: &mut Vec<Bounds>) {
    nodes.push(leaves.iter().fold(bounds::EMPTY, |all, leaf| bounds::union(all, leaf.0)));
    if leaves.len() < 2 {
        return;
    }
    let middle = |&([low, high], _): &(Bounds, u32)| low + high;
    let [low, high] = bounds::around(leaves.iter().map(middle));
    let wide = high.x - low.x >= high.y - low.y;
    let key = |leaf: &(Bounds, u32)| if wide { middle(leaf).x } else { middle(leaf).y };
    let half = leaves.len() / 2;
    // With ties broken, the halves don't depend on how the selection works.
    leaves.select_nth_unstable_by(half, |a, b| key(a).total_cmp(&key(b)).then(a.1.cmp(&b.1)));
    let (first, second) = leaves.split_at_mut(half);
    split(first, nodes);
    split(second, nodes);
}
