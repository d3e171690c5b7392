//! Says which colliders a query may find.

use core::fmt;

use crate::colliders::{Group, Hot, Id, Layers, Store};

/// A filter is `Copy` and allocates nothing, so it has room for only so many ids of its own.
const MOST_CHAINED: usize = 16;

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
    /// Ids that were left out one at a time, from the start.
    excluded: [Option<Id>; MOST_CHAINED],
    /// The longest list that was left out.
    list: &'a [Id],
    is_list_sorted: bool,
    /// Whether there were too many ids to keep, so that nothing may be found.
    overflowed: bool,
    pub(crate) ignored_materials: &'a [u16],
    /// Flags of the hot record that rule a collider out.
    skipped: u8,
    predicate: Option<&'a (dyn Fn(Id, u64) -> bool + Sync)>,
}

impl<'a> Filter<'a> {
    /// Every enabled collider that is on any layer.
    pub const ALL: Self = Self {
        mask: u64::MAX,
        asker: None,
        excluded: [None; MOST_CHAINED],
        list: &[],
        is_list_sorted: true,
        overflowed: false,
        ignored_materials: &[],
        skipped: 0,
        predicate: None,
    };

    /// The same, without sensors.
    pub const SOLID: Self = Self { skipped: Hot::SENSOR, ..Self::ALL };

    /// Finds only colliders on one of these layers. Their own masks don't matter.
    #[inline]
    pub const fn mask(self, mask: u64) -> Self {
        Self { mask, ..self }
    }

    /// Leaves out a collider, such as the one that is asking. Call it again for each of up to 16;
    /// for more, use [`exclude_all`](Self::exclude_all). A filter that is given a seventeenth is
    /// invalid, and finds nothing.
    #[inline]
    pub const fn exclude(mut self, id: Id) -> Self {
        let mut place = 0;
        while place < MOST_CHAINED {
            match self.excluded[place] {
                Some(other) if other.to_bits() != id.to_bits() => place += 1,
                _ => {
                    self.excluded[place] = Some(id);
                    return self;
                }
            }
        }
        Self { overflowed: true, ..self }
    }

    /// Leaves out every collider in a list of any length. A long list is quickest if it is sorted,
    /// as the results of queries are.
    ///
    /// If it is called again, the ids of the shorter list count as calls of
    /// [`exclude`](Self::exclude).
    ///
    /// ```
    /// use quadrille::{Collider, Filter, World};
    ///
    /// let mut world = World::new();
    /// for x in 1..=20 {
    ///     world.insert(Collider::circle(0.5).at([x as f32, 0.0]))?;
    /// }
    /// // Lightning jumps to the nearest that it has not yet struck.
    /// let (mut struck, mut at) = (Vec::new(), [0.0, 0.0].into());
    /// while let Some(next) = world.query(Filter::ALL.exclude_all(&struck)).nearest(at, 2.0) {
    ///     at = next.point;
    ///     struck.push(next.id);
    /// }
    /// assert_eq!(struck.len(), 20);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    #[inline]
    pub fn exclude_all(self, ids: &'a [Id]) -> Self {
        let (list, rest) =
            if ids.len() > self.list.len() { (ids, self.list) } else { (self.list, ids) };
        let filter = Self { list, is_list_sorted: list.is_sorted(), ..self };
        rest.iter().copied().fold(filter, Self::exclude)
    }

    /// Takes tiles of these materials for empty, in every grid, so that the faces behind them can be
    /// hit. It replaces any earlier list.
    ///
    /// ```
    /// use quadrille::{Collider, Filter, Tile, TileGrid, World};
    ///
    /// const WATER: u16 = 7;
    /// let pond = TileGrid::from_slice([1.0, 1.0], 1, &[Tile::SOLID, Tile::SOLID.with_material(WATER)])?;
    /// let mut world = World::new();
    /// world.insert(Collider::tiles(pond).fixed())?;
    ///
    /// let depth = |filter| world.query(filter).cast_ray([0.5, 4.0], [0.0, -4.0]).unwrap().point.y;
    /// assert_eq!(depth(Filter::SOLID), 2.0);
    /// assert_eq!(depth(Filter::SOLID.ignore_materials(&[WATER])), 1.0);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    #[inline]
    pub const fn ignore_materials(self, materials: &'a [u16]) -> Self {
        Self { ignored_materials: materials, ..self }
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

    /// The layers to find, unless that is all of them.
    #[inline]
    pub(super) fn narrow_mask(&self) -> Option<u64> {
        let mask = self.asker.filter(|_| self.mask == u64::MAX).map_or(self.mask, |it| it.mask);
        (mask != u64::MAX).then_some(mask)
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

    /// Whether a collider's id is enough to tell if it is accepted.
    #[inline]
    pub(super) fn needs_only_ids(&self, group: &Group, has_flags: bool) -> bool {
        !self.must_check_layers(group)
            && (self.skipped == 0 || !has_flags)
            && self.predicate.is_none()
    }

    #[inline]
    pub(super) fn has_exclusions(&self) -> bool {
        self.excluded[0].is_some() | !self.list.is_empty()
    }

    #[inline]
    pub(super) fn excludes(&self, id: Id) -> bool {
        let is_listed = || match self.is_list_sorted {
            true => self.list.binary_search(&id).is_ok(),
            false => self.list.contains(&id),
        };
        self.overflowed
            || self.excluded.iter().map_while(|&id| id).any(|other| other == id)
            || is_listed()
    }

    #[inline]
    fn accepts_layers(&self, layers: Layers) -> bool {
        layers.own & self.mask != 0 && self.asker.is_none_or(|asker| asker.meets(layers))
    }

    #[inline(always)]
    pub(crate) fn accepts(&self, store: &Store, slot: u32, check_layers: bool) -> bool {
        let at = slot as usize;
        (!check_layers || self.accepts_layers(store.layers[at]))
            && !store.hot[at].has(self.skipped)
            && (!self.has_exclusions() || !self.excludes(store.id(slot)))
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
            f.debug_list().entries(self.excluded.iter().flatten()).entries(self.list).finish()
        };
        let mut fields = f.debug_struct("Filter");
        fields
            .field("mask", &format_args!("{:#x}", self.mask))
            .field("excluded", &fmt::from_fn(excluded))
            .field("sensors", &(self.skipped & Hot::SENSOR == 0))
            .field("one_way", &self.sees_one_way())
            .field("has_predicate", &self.predicate.is_some());
        if !self.ignored_materials.is_empty() {
            fields.field("ignored_materials", &self.ignored_materials);
        }
        if self.overflowed {
            fields.field("invalid", &"more than 16 calls of `exclude`: use `exclude_all`");
        }
        fields.finish()
    }
}
