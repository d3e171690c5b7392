//! Which colliders meet: the rule for two of them, and what can be said of two whole sets.

/// The layers that a collider is on, and those that it meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layers {
    pub(crate) own: u64,
    pub(crate) mask: u64,
}

impl Layers {
    pub(crate) const DEFAULT: Self = Self { own: 1, mask: u64::MAX };

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        (self.own & other.mask != 0) & (other.own & self.mask != 0)
    }
}

/// A summary of a set of colliders' layers. It stays true, if less sharp, when some leave.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LayerSummary {
    /// The bits that any member has.
    pub(crate) any: Layers,
    /// The bits that every member has.
    every: Layers,
    /// Whether a member is on no layer at all.
    has_blank: bool,
}

impl Default for LayerSummary {
    fn default() -> Self {
        Self {
            any: Layers { own: 0, mask: 0 },
            every: Layers { own: u64::MAX, mask: u64::MAX },
            has_blank: false,
        }
    }
}

impl LayerSummary {
    pub(crate) fn add(&mut self, layers: Layers) {
        self.any.own |= layers.own;
        self.any.mask |= layers.mask;
        self.every.own &= layers.own;
        self.every.mask &= layers.mask;
        self.has_blank |= layers.own == 0;
    }

    /// Whether a member may be on one of the layers in `set`.
    fn may_be_on(&self, set: u64) -> bool {
        self.any.own & set != 0
    }

    /// Whether every member is sure to be on one of the layers in `set`.
    #[inline]
    pub(crate) fn all_are_on(&self, set: u64) -> bool {
        self.every.own & set != 0 || (self.any.own & !set == 0 && !self.has_blank)
    }

    /// Whether every member is sure to meet a collider with these layers.
    #[inline]
    pub(crate) fn all_meet(&self, other: Layers) -> bool {
        self.every.mask & other.own != 0 && self.all_are_on(other.mask)
    }

    /// Whether it is sure that all members are on `set`, or that none is.
    pub(crate) fn agrees_on(&self, set: u64) -> bool {
        self.all_are_on(set) || !self.may_be_on(set)
    }
}

/// The pairs that a call asks for: those that meet, with one on each of two sets of layers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Between(pub(crate) u64, pub(crate) u64);

impl Between {
    pub(crate) const ALL: Self = Self(u64::MAX, u64::MAX);

    #[inline]
    pub(crate) fn wants(self, a: Layers, b: Layers) -> bool {
        let across = |a: Layers, b: Layers| (a.own & self.0 != 0) & (b.own & self.1 != 0);
        a.meets(b) & (across(a, b) | across(b, a))
    }

    pub(crate) fn may_want(self, a: &LayerSummary, b: &LayerSummary) -> bool {
        self.wants(a.any, b.any)
    }

    pub(crate) fn wants_all(self, a: &LayerSummary, b: &LayerSummary) -> bool {
        let one_way = |a: &LayerSummary, b: &LayerSummary| a.all_are_on(b.every.mask);
        let across =
            |a: &LayerSummary, b: &LayerSummary| a.all_are_on(self.0) && b.all_are_on(self.1);
        one_way(a, b) && one_way(b, a) && (across(a, b) || across(b, a))
    }

    /// Which of the two sets a collider is on, as a number below 4.
    pub(crate) fn side_of(self, layers: Layers) -> usize {
        usize::from(layers.own & self.0 != 0) + 2 * usize::from(layers.own & self.1 != 0)
    }
}
