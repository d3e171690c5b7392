//! Searches of a quadtree, and the listing of its nodes.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use super::{Node, Quadtree, ROOT};
use crate::index::{Limiter, Sweep, TracedNode, Visitor};
use crate::math::{Aabb, Each, Vec2};

/// These follow the rules of [`Search`](crate::index::Search).
impl Quadtree {
    /// `Search::visit_aabb`, adding to `tests` for each box compared.
    #[inline]
    pub(in crate::index) fn probe(
        &self,
        area: Aabb,
        tests: &mut u64,
        visit: Visitor<'_>,
    ) -> ControlFlow<()> {
        match self.nodes.first() {
            Some(root) if root.bounds.overlaps(area) => self.probe_below(root, area, tests, visit),
            _ => ControlFlow::Continue(()),
        }
    }

    fn probe_below(
        &self,
        node: &Node,
        area: Aabb,
        tests: &mut u64,
        visit: Visitor<'_>,
    ) -> ControlFlow<()> {
        *tests += u64::from(node.count);
        let mut own = self.items(node).filter(|(_, aabb)| aabb.overlaps(area));
        own.try_for_each(|(item, aabb)| visit(item, aabb))?;
        node.children()
            .map(|child| &self.nodes[child as usize])
            .filter(|child| child.bounds.overlaps(area))
            .try_for_each(|child| self.probe_below(child, area, tests, visit))
    }

    pub(in crate::index) fn visit_sweep(
        &self,
        sweep: &Sweep,
        limit: f32,
        visit: Limiter<'_>,
    ) -> f32 {
        let cost = |aabb| sweep.enters(aabb, f32::MAX).unwrap_or(f32::NAN);
        BestFirst { tree: self, cost, limit, visit, trace: None }.run()
    }

    /// Appends to `trace` each node that the search enters or passes over.
    pub(in crate::index) fn visit_nearest(
        &self,
        point: Vec2,
        limit: f32,
        visit: Limiter<'_>,
        trace: Option<&mut Vec<TracedNode>>,
    ) -> f32 {
        let cost = |aabb: Aabb| aabb.distance_squared(point);
        BestFirst { tree: self, cost, limit, visit, trace }.run()
    }

    /// Visits every node, each before its children.
    pub(in crate::index) fn visit_cells(&self, visit: &mut dyn FnMut(Aabb, u32, &[u32])) {
        let mut stack = Vec::from_iter((!self.slots.is_empty()).then_some((ROOT, 0)));
        let mut items = Vec::new();
        while let Some((node, depth)) = stack.pop() {
            let node = &self.nodes[node as usize];
            items.clear();
            items.extend(self.items(node).map(|(item, _)| item));
            items.sort_unstable();
            visit(node.square.aabb(), depth, &items);
            stack.extend(node.children().rev().map(|child| (child, depth + 1)));
        }
    }
}

/// A search that takes the cheapest child first, and skips whatever costs more than the limit.
struct BestFirst<'a, 'b, Cost> {
    tree: &'a Quadtree,
    /// Never more for a box than for one inside it. NaN means a miss.
    cost: Cost,
    limit: f32,
    visit: &'a mut (dyn FnMut(u32, Aabb) -> f32 + 'b),
    trace: Option<&'a mut Vec<TracedNode>>,
}

impl<Cost: Fn(Aabb) -> f32> BestFirst<'_, '_, Cost> {
    fn run(mut self) -> f32 {
        if let Some(root) = self.tree.nodes.first() {
            self.consider(root, (self.cost)(root.bounds), 0);
        }
        self.limit
    }

    #[inline]
    fn consider(&mut self, node: &Node, cost: f32, depth: u32) {
        let visited = cost <= self.limit && node.bounds.is_ordered();
        if let Some(trace) = &mut self.trace {
            trace.push(TracedNode { bounds: node.square.aabb(), depth, visited });
        }
        if visited {
            self.enter(node, depth);
        }
    }

    fn enter(&mut self, node: &Node, depth: u32) {
        let tree = self.tree;
        for (item, aabb) in tree.items(node) {
            if (self.cost)(aabb) <= self.limit {
                self.limit = (self.visit)(item, aabb);
                if self.limit < 0.0 {
                    return;
                }
            }
        }
        if node.is_leaf() {
            return;
        }
        let family = &tree.nodes[node.children as usize..][..4];
        // Costs are never negative, so their bits sort as they do, with NaN last.
        let mut order = [0, 1, 2, 3].each(|quarter| {
            u64::from((self.cost)(family[quarter].bounds).abs().to_bits()) << 2 | quarter as u64
        });
        for (a, b) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            (order[a], order[b]) = (order[a].min(order[b]), order[a].max(order[b]));
        }
        for key in order {
            self.consider(&family[key as usize & 3], f32::from_bits((key >> 2) as u32), depth + 1);
        }
    }
}
