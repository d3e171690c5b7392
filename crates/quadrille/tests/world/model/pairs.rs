//! Checks pairs, contacts, events and debug lines.

use std::collections::{BTreeMap, BTreeSet};

use quadrille::{Aabb, EventKind, Filter, Id};

use super::item::{Item, touch};
use super::{Run, odd_one_out};
use crate::support::{Shorthand, list};

impl Run<'_> {
    fn plain_pairs(&self, first: u64, second: u64) -> Vec<(Id, Id)> {
        let across = |a: &Item, b: &Item| a.layers & first != 0 && b.layers & second != 0;
        let enabled = self.plain.items.iter().filter(|(_, item)| item.enabled);
        let items: Vec<_> = enabled.map(|(&id, item)| (id, item, item.rough_aabb())).collect();
        let mut pairs = Vec::new();
        for (at, &(id_a, a, near)) in items.iter().enumerate() {
            for &(id_b, b, _) in items[at + 1..].iter().filter(|other| other.2.overlaps(near)) {
                let wanted = a.meets(b) && !(a.fixed && b.fixed) && (across(a, b) || across(b, a));
                pairs.extend((wanted && a.overlaps(b, Filter::ALL)).then_some((id_a, id_b)));
            }
        }
        // A mover or a body may also be a pair with what only rounding has left it short of.
        let found = list(|out| self.world.clone().pairs_between(first, second, out).unwrap());
        for ids in found {
            let (a, b) = (&self.plain.items[&ids.0], &self.plain.items[&ids.1]);
            let wanted = a.meets(b) && !(a.fixed && b.fixed) && (across(a, b) || across(b, a));
            let has_moved = [ids.0, ids.1].iter().any(|id| self.plain.moved.contains(id));
            // A rigid body's contacts are soft.
            let is_rigid = [ids.0, ids.1].iter().any(|&id| self.world.is_rigid(id) == Some(true));
            let agents =
                [(ids.0, a), (ids.1, b)].into_iter().filter(|it| self.plain.agents.contains(&it.0));
            let stray = agents.map(|it| it.1.rough_aabb().size().length() / 128.0).reduce(f32::max);
            if wanted
                && (has_moved || is_rigid || stray.is_some())
                && a.enabled
                && b.enabled
                && let Err(at) = pairs.binary_search(&ids)
            {
                let ((world, [one, other]), area) =
                    (a.beside(b), a.rough_aabb().union(b.rough_aabb()));
                let farthest = [area.min, area.max, a.pose.position, b.pose.position]
                    .map(|it| it.abs().length());
                let softness = 0.05 * area.size().length() + 0.1 * self.world.gravity().length();
                if world.distance(one, other).unwrap().distance
                    <= 5e-6 * farthest.iter().sum::<f32>()
                        + stray.unwrap_or(0.0)
                        + if is_rigid { softness } else { 0.0 }
                {
                    pairs.insert(at, ids);
                }
            }
        }
        pairs
    }

    pub(super) fn check_pairs(&mut self) {
        let (first, second) = (self.dice.mask(), self.dice.mask());
        let pairs = self.plain_pairs(first, second);
        // A tight limit also sends a small world through its indexes.
        self.world.set_pair_limit(self.dice.pick(&[usize::MAX, pairs.len()]));
        assert_eq!(list(|out| self.world.pairs_between(first, second, out).unwrap()), pairs);
        assert_eq!(self.world.stats().pairs, pairs.len() as u64);
        self.world.set_pair_limit(usize::MAX);
        self.found += pairs.len().min(1);

        let items = &self.plain.items;
        let expected = pairs.iter().flat_map(|&(a, b)| {
            items[&a].contacts(&items[&b]).into_iter().map(move |touch| (a, b, touch))
        });
        let contacts = list(|out| self.world.contacts_between(first, second, out).unwrap());
        let found = contacts.iter().map(|contact| (contact.a, contact.b, touch(contact)));
        let (found, expected) = (Vec::from_iter(found), Vec::from_iter(expected));
        let odd = || odd_one_out(&found, &expected).map(|it| (it, &items[&it.0], &items[&it.1]));
        assert_eq!(found, expected, "{:?}", odd());
        if let Some(id) = self.pick().filter(|_| first & second == u64::MAX) {
            let mut own: Vec<_> = contacts.into_iter().filter(|c| c.a == id || c.b == id).collect();
            assert_eq!(list(|out| self.world.contacts_of(id, out).unwrap()), own);
            let mask = self.dice.mask();
            let filter = Filter::ALL.mask(mask);
            own.retain(|it| self.plain.items[&it.other(id).unwrap()].layers & mask != 0);
            assert_eq!(list(|out| self.world.contacts_of_with(id, filter, out).unwrap()), own);
        }
    }

    pub(super) fn check_events(&mut self) {
        let (items, before) = (&self.plain.items, &self.plain.touching);
        let with_tags = |(a, b)| ((a, b), [items[&a].tag, items[&b].tag]);
        let pairs = self.plain_pairs(u64::MAX, u64::MAX);
        let found = self.world.clone().all_pairs();
        if let Some(&(a, b)) = pairs.iter().find(|pair| found.binary_search(pair).is_err()) {
            let both = [a, b].map(|id| (&items[&id], self.world.aabb(id)));
            panic!("{:?} misses the pair {both:?}", self.world.method());
        }
        let now: BTreeMap<_, _> = pairs.into_iter().map(with_tags).collect();
        let either: BTreeSet<_> = now.keys().chain(before.keys()).collect();
        let expected = either.into_iter().filter_map(|pair @ &(a, b)| {
            let tag = |id, old| items.get(&id).map_or(old, |item| item.tag);
            let (kind, tags) = match (before.get(pair), now.get(pair)) {
                (None, Some(tags)) => (EventKind::Began, tags),
                (Some(tags), None) => (EventKind::Ended, tags),
                _ => return None,
            };
            Some((kind, a, b, tag(a, tags[0]), tag(b, tags[1])))
        });
        let checksum = self.world.checksum();
        let events = self.world.new_events();
        assert_eq!(self.world.checksum(), checksum);
        let found = events.iter().map(|e| (e.kind, e.a, e.b, e.tag_a, e.tag_b));
        assert_eq!(Vec::from_iter(found), Vec::from_iter(expected));
        assert!(self.world.ids().eq(items.keys().copied()));
        assert!(items.iter().all(|(&id, item)| self.world.pose(id) == Some(item.pose)));
        items.iter().for_each(|(&id, item)| item.settings.assert_held_by(&self.world, id));
        assert!(self.plain.removed.iter().all(|&id| !self.world.contains(id)));
        self.plain.touching = now;
    }

    pub(super) fn check_lines(&mut self) {
        let view = Aabb::point(self.dice.point()).grown(self.dice.length(20.0));
        let mut lines = list(|out| self.world.shape_lines(view, out));
        lines.extend(list(|out| self.world.index_lines(view, out)));
        lines.extend(list(|out| self.world.constraint_lines(view, self.dice.length(1.0), out)));
        let ends = lines.iter().flat_map(|line| [line.from, line.to]);
        assert!(ends.flat_map(|end| end.to_array()).all(f32::is_finite));

        let mut listed = BTreeSet::new();
        self.world.for_each_index_cell(|cell| listed.extend(cell.items.iter().copied()));
        let enabled = self.plain.items.iter().filter(|(_, item)| item.enabled);
        assert!(listed.iter().eq(enabled.map(|(id, _)| id)));
    }
}
