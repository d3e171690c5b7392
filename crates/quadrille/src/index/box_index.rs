//! The index for users who keep their own arrays of boxes.

use alloc::vec::Vec;
use core::fmt;
use core::ops::ControlFlow;

use super::bipartite::{Bipartite, Side};
use super::layout::Layout;
use super::lazy::LazyLayout;
use super::packed::Packed;
use super::view::View;
use super::{
    DEFAULT_PAIR_LIMIT, IndexCell, IndexStats, Method, Neighbor, Neighbors, PairSink, Search,
    TracedNode, nearest,
};
use crate::error::{Error, Result};
use crate::math::{Aabb, Vec2};

/// Finds overlaps, neighbours and ray hits among a slice of boxes. Item `i` is `boxes[i]`, and a
/// point is a box of no size.
///
/// Call [`rebuild`](Self::rebuild) with all the boxes each frame, and then ask. Keep the index
/// and the result lists between frames, and a frame allocates nothing. Each call clears the list
/// that it fills.
///
/// ```
/// use quadrille::{Aabb, BoxIndex};
///
/// let boxes = [
///     Aabb::new([0.0, 0.0], [2.0, 2.0]),
///     Aabb::new([9.0, 0.0], [10.0, 1.0]),
///     Aabb::around([2.0, 2.0], [1.0, 1.0]),
/// ];
/// let mut index = BoxIndex::new();
/// index.rebuild(&boxes)?;
///
/// let mut pairs = Vec::new();
/// index.pairs(&mut pairs)?;
/// assert_eq!(pairs, [(0, 2)]);
/// # Ok::<(), quadrille::Error>(())
/// ```
///
/// Boxes that only touch overlap. Pairs and overlaps are always the same set, in an order that
/// may differ between methods and machines, so sort them for lockstep. A query with a NaN, or
/// from a point beyond ±1e9, matches nothing.
#[derive(Clone)]
pub struct BoxIndex {
    boxes: LazyLayout,
    bipartite: Bipartite,
    pair_limit: usize,
    batch: Vec<(u32, u32)>,
    tests: u64,
    pairs_found: u64,
}

impl fmt::Debug for BoxIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("BoxIndex");
        fields.field("len", &self.len()).field("method", &self.method()).finish_non_exhaustive()
    }
}

impl Default for BoxIndex {
    fn default() -> Self {
        Self::new()
    }
}

impl BoxIndex {
    /// An empty index. It needs no bounds and no cell size.
    pub fn new() -> Self {
        Self {
            boxes: LazyLayout::new(),
            bipartite: Bipartite::default(),
            pair_limit: DEFAULT_PAIR_LIMIT,
            batch: Vec::new(),
            tests: 0,
            pairs_found: 0,
        }
    }

    /// The method in use.
    pub fn method(&self) -> Method {
        self.boxes.method()
    }

    /// Switches method, keeping the boxes. Setting the one in use costs nothing.
    pub fn set_method(&mut self, method: Method) {
        self.boxes.set_method(method);
    }

    /// Sets the most pairs or neighbours that one call may store. The default is 50 million,
    /// which take 400 MB.
    pub fn set_pair_limit(&mut self, limit: usize) {
        self.pair_limit = limit;
    }

    /// How many boxes there are.
    pub fn len(&self) -> usize {
        self.boxes.len()
    }

    /// Whether there are no boxes.
    pub fn is_empty(&self) -> bool {
        self.boxes.len() == 0
    }

    /// Replaces the boxes. Their number and order may change from one call to the next.
    ///
    /// # Errors
    ///
    /// [`Error::BadItem`] names the first box that has a NaN, a coordinate beyond ±1e9, or a
    /// `max` below its `min`. [`Error::TooMany`] refuses more than 2²⁸ boxes. Either way, the
    /// index keeps the boxes that it had.
    pub fn rebuild(&mut self, boxes: &[Aabb]) -> Result<()> {
        if boxes.len() > Packed::MAX_BOXES {
            let limit = Packed::MAX_BOXES as u64;
            return Err(Error::TooMany { what: "boxes", limit, advice: "use several indexes" });
        }
        if self.boxes.assign(boxes) { Ok(()) } else { first_fault(boxes) }
    }

    /// Lists each overlapping pair once, lower item first.
    ///
    /// # Errors
    ///
    /// [`Error::TooMany`] if there are more than the [limit](Self::set_pair_limit). `out` is then
    /// empty.
    pub fn pairs(&mut self, out: &mut Vec<(u32, u32)>) -> Result<()> {
        self.collect(out, |index, sink| index.boxes.pairs(sink))
    }

    /// Lists each overlap between the two indexes, as `(mine, other's)`. They may use different
    /// methods.
    ///
    /// Keep boxes that never move in an index of their own, built once, and they cost next to
    /// nothing. Many boxes that only ever meet far fewer are quick too.
    ///
    /// ```
    /// # use quadrille::{Aabb, BoxIndex};
    /// let (mut bullets, mut walls) = (BoxIndex::new(), BoxIndex::new());
    /// walls.rebuild(&[Aabb::new([10.0, 0.0], [11.0, 50.0])])?;
    /// bullets.rebuild(&[Aabb::point([3.0, 5.0]), Aabb::point([10.5, 5.0])])?;
    ///
    /// let mut hits = Vec::new();
    /// bullets.pairs_with(&walls, &mut hits)?;
    /// assert_eq!(hits, [(1, 0)]);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`pairs`](Self::pairs).
    pub fn pairs_with(&mut self, other: &BoxIndex, out: &mut Vec<(u32, u32)>) -> Result<()> {
        self.collect(out, |index, sink| {
            index.boxes.pairs_with(&other.boxes, &mut index.bipartite, sink)
        })
    }

    /// Visits each overlapping pair once, lower item first, until `visit` breaks. It stores none,
    /// so there is no limit.
    pub fn for_each_pair(&mut self, mut visit: impl FnMut(u32, u32) -> ControlFlow<()>) {
        let mut found = 0;
        let mut drain = |batch: &[(u32, u32)]| {
            found += batch.len() as u64;
            batch.iter().try_for_each(|&(a, b)| visit(a, b))
        };
        let mut sink = PairSink::draining(&mut self.batch, &mut drain);
        if self.boxes.pairs(&mut sink).is_continue() {
            let _ = sink.finish();
        }
        self.tests = sink.tests;
        self.pairs_found = found;
    }

    /// Lists the items that overlap `area`, which may be infinite.
    pub fn in_aabb(&self, area: Aabb, out: &mut Vec<u32>) {
        out.clear();
        if area.is_ordered() {
            self.boxes.list_overlapping(area, out);
        }
    }

    /// Lists the `k` boxes nearest to `point`, nearest first, leaving out those beyond
    /// `max_distance`. That may be infinite, and `k` may be `usize::MAX`. Ties go to the lower
    /// item.
    ///
    /// ```
    /// # use quadrille::{Aabb, BoxIndex};
    /// let mut index = BoxIndex::new();
    /// index.rebuild(&[Aabb::point([9.0, 9.0]), Aabb::new([3.0, 4.0], [5.0, 6.0])])?;
    ///
    /// let mut nearest = Vec::new();
    /// index.k_nearest([0.0, 0.0], 1, f32::INFINITY, &mut nearest);
    /// assert_eq!((nearest[0].item, nearest[0].distance), (1, 5.0));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn k_nearest(
        &self,
        point: impl Into<[f32; 2]>,
        k: usize,
        max_distance: f32,
        out: &mut Vec<Neighbor>,
    ) {
        self.nearest_to(Vec2::of(point), k, max_distance, out);
    }

    /// Finds every box's `k` nearest others, by the gap between the boxes. Otherwise it is
    /// [`k_nearest`](Self::k_nearest), and much faster than calling that for each.
    ///
    /// ```
    /// # use quadrille::{Aabb, BoxIndex, Neighbors};
    /// let mut index = BoxIndex::new();
    /// index.rebuild(&[0.0, 1.0, 5.0].map(|x| Aabb::point([x, 0.0])))?;
    ///
    /// let mut neighbors = Neighbors::default();
    /// index.k_nearest_each(1, f32::INFINITY, &mut neighbors)?;
    /// assert_eq!(neighbors.of(2)[0].item, 1);
    /// assert_eq!(neighbors.of(2)[0].distance, 4.0);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::TooMany`] if there are more neighbours in all than the
    /// [limit](Self::set_pair_limit). `out` is then empty.
    pub fn k_nearest_each(
        &mut self,
        k: usize,
        max_distance: f32,
        out: &mut Neighbors,
    ) -> Result<()> {
        let k = k.min(self.boxes.len().saturating_sub(1));
        let limit = self.pair_limit.min(u32::MAX as usize);
        let may_pass_limit = k.saturating_mul(self.boxes.len()) > limit;
        out.begin(self.boxes.len());
        if k == 0 || max_distance.is_nan() || max_distance < 0.0 {
            return Ok(());
        }
        if !(may_pass_limit && max_distance == f32::INFINITY) {
            out.mark_pending();
            if let (Layout::Auto { packed, .. }, false) = (self.boxes.ready().0, may_pass_limit) {
                packed.list_neighbors(k, max_distance, out);
            }
            self.boxes.unpack();
            let view = self.view();
            if nearest::to_each(&view, view.boxes, k, max_distance, limit, out).is_continue() {
                return Ok(());
            }
        }
        out.begin(0);
        Err(Error::TooMany {
            what: "neighbours",
            limit: limit as u64,
            advice: "lower `k` or `max_distance`, or raise the limit with `set_pair_limit`",
        })
    }

    /// Visits the cells or nodes of the method in use, for drawing. It allocates.
    ///
    /// ```
    /// # use quadrille::{Aabb, BoxIndex, Method};
    /// let mut index = BoxIndex::new();
    /// index.set_method(Method::grid().cell_size(10.0));
    /// index.rebuild(&[Aabb::new([8.0, 1.0], [12.0, 2.0])])?;
    ///
    /// let mut corners = Vec::new();
    /// index.for_each_index_cell(|cell| corners.push(cell.bounds.min.to_array()));
    /// assert_eq!(corners, [[0.0, 0.0], [10.0, 0.0]]);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn for_each_index_cell(&self, mut visit: impl FnMut(IndexCell<'_>)) {
        self.view()
            .visit_cells(&mut |bounds, depth, items| visit(IndexCell { bounds, depth, items }));
    }

    /// Counts of what is inside, and of the last search for pairs. It goes through every cell.
    pub fn stats(&self) -> IndexStats {
        let (cells, depth) = self.view().cell_counts();
        IndexStats {
            items: self.boxes.len(),
            cells,
            depth,
            tests: self.tests,
            pairs: self.pairs_found,
        }
    }

    /// Finds the nearest box, and lists in order the nodes that the search visited or skipped.
    /// Only [`Method::quadtree`] lists any.
    pub fn trace_nearest(
        &self,
        point: impl Into<[f32; 2]>,
        max_distance: f32,
        out: &mut Vec<TracedNode>,
    ) -> Option<Neighbor> {
        let (point, mut nearest) = (Vec2::of(point), Vec::new());
        out.clear();
        nearest::to_point(point, 1, max_distance, &mut nearest, |limit, best| {
            self.view().trace_nearest(
                point,
                limit,
                &mut |item, aabb| best.offer_box(item, aabb, point),
                out,
            )
        });
        nearest.pop()
    }
}

/// The work is in functions that are not generic, so it is optimised in a user's debug build.
impl BoxIndex {
    #[inline]
    pub(super) fn view(&self) -> View<'_> {
        self.boxes.view()
    }

    fn collect(
        &mut self,
        out: &mut Vec<(u32, u32)>,
        search: impl FnOnce(&mut Self, &mut PairSink<'_>) -> ControlFlow<()>,
    ) -> Result<()> {
        out.clear();
        let mut sink = PairSink::collecting(out, self.pair_limit);
        let flow = search(self, &mut sink);
        (self.tests, self.pairs_found) = (sink.tests, out.len() as u64);
        if flow.is_continue() {
            return Ok(());
        }
        out.clear();
        Err(Error::TooMany {
            what: "pairs",
            limit: self.pair_limit as u64,
            advice: "raise the limit with `set_pair_limit`, or visit them with `for_each_pair`",
        })
    }

    fn nearest_to(&self, point: Vec2, k: usize, max_distance: f32, out: &mut Vec<Neighbor>) {
        nearest::to_point(point, k, max_distance, out, |limit, best| {
            self.view().visit_nearest(point, limit, |item, aabb| best.offer_box(item, aabb, point))
        });
    }
}

#[cold]
fn first_fault(boxes: &[Aabb]) -> Result<()> {
    let check = |(item, aabb): (usize, &Aabb)| {
        aabb.checked().map(drop).map_err(|error| error.in_item(item))
    };
    boxes.iter().enumerate().try_for_each(check)
}
