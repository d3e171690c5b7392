//! Says which colliders a query may find.

use core::fmt;

use crate::colliders::{Group, Hot, Id, Layers, Store};

/// Which colliders a [`Query`](crate::Query) may find. Start from [`ALL`](Self::ALL) or
/// [`SOLID`](Self::SOLID), and narrow it.
///
/// ```
/// use quadrille::{Collider, Filter, World};
///
/// const ENEMIES: u64 = 1 << 3;
/// let health = [10, 0, 5];
///
/// let mut world = World::new();
/// let mut spawn = |tag, x| world.insert(Collider::circle(1.0).at([x, 0.0]).layers(ENEMIES).tag(tag));
/// let (me, _dead, alive) = (spawn(0, 0.0)?, spawn(1, 3.0)?, spawn(2, 6.0)?);
///
/// let is_alive = |_, tag: u64| health[tag as usize] > 0;
/// let filter = Filter::SOLID.mask(ENEMIES).exclude(me).predicate(&is_alive);
/// assert_eq!(world.query(filter).nearest([0.0, 0.0], 100.0).unwrap().id, alive);
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Filter<'a> {
    mask: u64,
    /// The layers of the collider that is asking, which those found must meet.
    asker: Option<Layers>,
    /// The latest first.
    excluded: [Option<Id>; 4],
    /// Flags of the hot record that rule a collider out.
    skipped: u8,
    predicate: Option<&'a (dyn Fn(Id, u64) -> bool + Sync)>,
}

impl<'a> Filter<'a> {
    /// Every enabled collider that is on any layer.
    pub const ALL: Self =
        Self { mask: u64::MAX, asker: None, excluded: [None; 4], skipped: 0, predicate: None };

    /// The same, without sensors.
    pub const SOLID: Self = Self { skipped: Hot::SENSOR, ..Self::ALL };

    /// Finds only colliders on one of these layers. Their own masks don't matter.
    #[inline]
    pub const fn mask(self, mask: u64) -> Self {
        Self { mask, ..self }
    }

    /// Leaves out a collider, such as the one that is asking. Call it again for another: the last
    /// four are kept. To leave out more, use a [predicate](Self::predicate).
    #[inline]
    pub const fn exclude(self, id: Id) -> Self {
        let [second, third, fourth, _] = self.excluded;
        Self { excluded: [Some(id), second, third, fourth], ..self }
    }

    /// Leaves out one-way colliders and one-way tiles.
    #[inline]
    pub const fn ignore_one_way(self) -> Self {
        Self { skipped: self.skipped | Hot::ONE_WAY, ..self }
    }

    /// Finds only colliders whose id and tag `accepts` says yes to. Which ones it is asked about,
    /// and in what order, depends on the [`Method`](crate::Method).
    #[inline]
    pub const fn predicate(self, accepts: &'a (dyn Fn(Id, u64) -> bool + Sync)) -> Self {
        Self { predicate: Some(accepts), ..self }
    }

    /// Also applies the rule for pairs, for a collider with these layers.
    #[inline]
    pub(crate) fn for_layers(self, layers: Layers) -> Self {
        Self { asker: Some(layers), ..self }
    }

    #[inline]
    pub(crate) fn sees_one_way(&self) -> bool {
        self.skipped & Hot::ONE_WAY == 0
    }

    /// Whether any member of a group may pass.
    #[inline]
    pub(super) fn may_find_in(&self, group: &Group) -> bool {
        self.accepts_layers(group.summary.any)
    }

    /// Whether the layers of a group's members must be looked at one by one.
    #[inline]
    pub(super) fn must_check_layers(&self, group: &Group) -> bool {
        let summary = &group.summary;
        !(summary.all_are_on(self.mask) && self.asker.is_none_or(|asker| summary.all_meet(asker)))
    }

    #[inline]
    fn accepts_layers(&self, layers: Layers) -> bool {
        layers.own & self.mask != 0 && self.asker.is_none_or(|asker| asker.meets(layers))
    }

    #[inline(always)]
    pub(super) fn accepts(&self, store: &Store, slot: u32, check_layers: bool) -> bool {
        let at = slot as usize;
        (!check_layers || self.accepts_layers(store.layers[at]))
            && !store.hot[at].has(self.skipped)
            && (self.excluded[0].is_none() || !self.excluded.contains(&Some(store.id(slot))))
            && self.predicate.is_none_or(|accepts| accepts(store.id(slot), store.cold[at].tag))
    }
}

impl Default for Filter<'_> {
    fn default() -> Self {
        Self::ALL
    }
}

impl fmt::Debug for Filter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let excluded = |f: &mut fmt::Formatter<'_>| {
            f.debug_list().entries(self.excluded.iter().flatten()).finish()
        };
        f.debug_struct("Filter")
            .field("mask", &format_args!("{:#x}", self.mask))
            .field("excluded", &fmt::from_fn(excluded))
            .field("sensors", &(self.skipped & Hot::SENSOR == 0))
            .field("one_way", &self.sees_one_way())
            .field("has_predicate", &self.predicate.is_some())
            .finish()
    }
}
