//! The user's choice of index.

/// How boxes are found. Every method gives the same answers, so the choice changes only speed,
/// and it can be switched between any two frames.
///
/// ```
/// use quadrille::{BoxIndex, Method};
///
/// let mut index = BoxIndex::new();
/// index.set_method(Method::grid().cell_size(32.0));
/// index.set_method(Method::quadtree().node_capacity(4).max_depth(6));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Method {
    pub(super) kind: Kind,
    pub(super) cell_size: Option<f32>,
    pub(super) node_capacity: Option<u32>,
    pub(super) max_depth: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Kind {
    #[default]
    Auto,
    BruteForce,
    Grid,
    Quadtree,
}

impl Method {
    const fn of(kind: Kind) -> Self {
        Self { kind, cell_size: None, node_capacity: None, max_depth: None }
    }

    /// The default, and the fastest. It fits itself to the boxes.
    pub const fn auto() -> Self {
        Self::of(Kind::Auto)
    }

    /// Tests every box against every other.
    pub const fn brute_force() -> Self {
        Self::of(Kind::BruteForce)
    }

    /// A uniform grid with no bounds. It chooses its own [`cell_size`](Self::cell_size).
    pub const fn grid() -> Self {
        Self::of(Kind::Grid)
    }

    /// A loose quadtree, whose root grows as needed. It chooses its own
    /// [`node_capacity`](Self::node_capacity) and [`max_depth`](Self::max_depth).
    pub const fn quadtree() -> Self {
        Self::of(Kind::Quadtree)
    }

    /// Sets the side of a grid's cells. A size that is not positive and finite leaves the choice
    /// to the grid. Other methods ignore it.
    #[must_use]
    pub const fn cell_size(mut self, size: f32) -> Self {
        if matches!(self.kind, Kind::Grid) {
            self.cell_size = if size > 0.0 && size.is_finite() { Some(size) } else { None };
        }
        self
    }

    /// Sets how many boxes a quadtree's leaf holds before it splits, at least 1. Other methods
    /// ignore it.
    #[must_use]
    pub const fn node_capacity(mut self, capacity: u32) -> Self {
        if matches!(self.kind, Kind::Quadtree) {
            self.node_capacity = Some(if capacity == 0 { 1 } else { capacity });
        }
        self
    }

    /// Sets how many levels a quadtree may have below its root. Other methods ignore it.
    #[must_use]
    pub const fn max_depth(mut self, depth: u32) -> Self {
        if matches!(self.kind, Kind::Quadtree) {
            self.max_depth = Some(depth);
        }
        self
    }

    /// `"auto"`, `"brute-force"`, `"grid"` or `"quadtree"`.
    pub const fn name(self) -> &'static str {
        match self.kind {
            Kind::Auto => "auto",
            Kind::BruteForce => "brute-force",
            Kind::Grid => "grid",
            Kind::Quadtree => "quadtree",
        }
    }

    /// Every method with its default settings, [`auto`](Self::auto) first.
    ///
    /// ```
    /// # use quadrille::Method;
    /// let chosen = Method::ALL.iter().find(|method| method.name() == "grid");
    /// assert_eq!(chosen, Some(&Method::grid()));
    /// ```
    pub const ALL: &'static [Self] =
        &[Self::auto(), Self::brute_force(), Self::grid(), Self::quadtree()];
}
