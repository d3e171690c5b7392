//! Two shapes of any kind. The pieces of the first are tested against the second, in its frame.

use alloc::vec::Vec;

use super::composite::ANY_RANK;
use super::convex::{Hull, Separation, cast, closest};
use super::faces::{Probe, Sweep};
use super::fast::{CLOSE_GAP, clear_gap};
use super::repr::{Composite, Repr, Shape};
use super::results::{Gap, RawHit, ShapeContact};
use crate::math::{Bounds, Frame, Point, Pose, Vec2, bounds, max, min};

/// In a gap under this much of the shapes' sizes, `f64` rounding can show in an `f32` distance.
const BLURRED_GAP: f64 = 1e-8;

/// A shape, and where it is.
#[derive(Clone, Copy)]
pub(super) struct Posed<'a> {
    shape: &'a Shape,
    pub frame: Frame,
}

impl<'a> Posed<'a> {
    /// A circle's rotation is dropped, so that it can't change an answer even by rounding.
    #[inline]
    pub fn new(shape: &'a Shape, at: Pose) -> Self {
        let is_circle = shape.as_circle().is_some();
        let frame = if is_circle { Frame::at(at.position.into()) } else { at.into() };
        Self { shape, frame }
    }

    /// A convex shape, in its own frame.
    #[inline(always)]
    pub fn hull(&self) -> Hull<'a> {
        self.shape.hull(Frame::IDENTITY)
    }

    #[inline]
    pub fn reach(&self) -> f64 {
        self.shape.composite().map_or_else(|| self.hull().reach, |many| many.bounding_radius)
    }

    /// Of a circle that a convex shape holds, about the centre of its hull.
    #[inline]
    fn inner_radius(&self) -> f64 {
        match self.shape.0 {
            Repr::Circle { radius } | Repr::Capsule { radius, .. } => radius.into(),
            Repr::Rect { half, radius } => min(half.x.into(), half.y.into()) + f64::from(radius),
            Repr::Polygon { ref polygon, radius } => polygon.inner_radius + f64::from(radius),
            Repr::Composite(_) => 0.0,
        }
    }

    #[inline]
    pub fn probe(&self, piece: usize, frame: Frame, size: f64) -> Probe<'a> {
        let Some(composite) = self.shape.composite() else {
            return Probe::new(|place| self.shape.hull(place), self.frame, frame, size);
        };
        let (shape, offset) = &composite.pieces[piece];
        let hull = |place: Frame| shape.hull(place.child((*offset).into()));
        Probe { cones: Some(&composite.cones[piece]), ..Probe::new(hull, self.frame, frame, size) }
    }
}

/// If only one of the shapes is convex, it is `a`.
pub(super) struct Pair<'a> {
    a: Posed<'a>,
    b: Posed<'a>,
    /// Whether the caller gave them the other way round.
    swapped: bool,
}

impl<'a> Pair<'a> {
    #[inline(always)]
    pub fn new(first: &'a Shape, first_at: Pose, second: &'a Shape, second_at: Pose) -> Self {
        let swapped = !first.is_convex() && second.is_convex();
        let (a, b) = (Posed::new(first, first_at), Posed::new(second, second_at));
        if swapped { Self { a: b, b: a, swapped } } else { Self { a, b, swapped } }
    }

    pub fn overlaps(&self) -> bool {
        match self.b.shape.composite() {
            Some(composite) => self.overlapping_probe(composite).is_some(),
            None => self.clear_overlap().unwrap_or_else(|| self.convex_overlap().is_some()),
        }
    }

    /// Most pairs of convex shapes are settled along the line between their centres.
    #[inline]
    fn clear_overlap(&self) -> Option<bool> {
        let (a, b) = (self.convex_hull(), self.b.hull());
        let (offset, margin) = (a.centre - b.centre, CLOSE_GAP * (a.magnitude() + b.magnitude()));
        let length = offset.length();
        if length + margin < self.a.inner_radius() + self.b.inner_radius() {
            return Some(true);
        }
        let gap = a.min_along(offset) + b.min_along(-offset);
        (gap > (a.radius + b.radius + margin) * length).then_some(false)
    }

    pub fn gap(&self) -> Option<Gap> {
        let (mut found, size) = match self.b.shape.composite() {
            Some(composite) => (self.nearest(composite)?, self.a.reach() + self.b.reach()),
            None => {
                let (a, b) = (self.convex_hull(), self.b.hull());
                if let Some(gap) = clear_gap(&a, &b, self.b.frame) {
                    return Some(gap);
                }
                (closest(&a, &b), a.reach + b.reach)
            }
        };
        // Rounding in a vast shape must not bring it nearer than an index takes it to be.
        if (0.0..BLURRED_GAP * size).contains(&found.distance) {
            let [a, b] = self.boxes();
            found.distance = max(found.distance, bounds::distance(a, b));
        }
        let mut gap = found.to_gap(self.b.frame);
        if self.swapped {
            gap.points.swap(0, 1);
        }
        Some(gap)
    }

    pub fn deepest_contact(&self) -> Option<ShapeContact> {
        let Some(composite) = self.b.shape.composite() else {
            return self.convex_overlap().map(|found| found.to_contact(self.b.frame));
        };
        let mut deepest: Option<ShapeContact> = None;
        self.each_contact(composite, |contact| {
            let rank = |contact: ShapeContact| (-contact.depth, contact.pieces);
            if deepest.is_none_or(|deepest| rank(contact) < rank(deepest)) {
                deepest = Some(contact);
            }
        });
        deepest
    }

    /// Fills an empty list.
    pub fn contacts(&self, out: &mut Vec<ShapeContact>) {
        let Some(composite) = self.b.shape.composite() else {
            return out.extend(self.deepest_contact());
        };

        self.each_contact(composite, |contact| out.push(contact));
        // Every field takes part, so that the order doesn't depend on the sort.
        out.sort_unstable_by_key(|contact| {
            let [n, p, q] = [contact.normal, contact.points[0], contact.points[1]];
            (contact.pieces, [n.x, n.y, contact.depth, p.x, p.y, q.x, q.y].map(f32::to_bits))
        });
        let mut kept = 0;
        for next in 0..out.len() {
            let contact = out[next];
            let same_pieces = |earlier: &&mut ShapeContact| earlier.pieces == contact.pieces;
            let mut earlier = out[..kept].iter_mut().rev().take_while(same_pieces);
            if !earlier.any(|earlier| earlier.absorb(&contact)) {
                out[kept] = contact;
                kept += 1;
            }
        }
        out.truncate(kept);
    }

    pub fn cast(&self, delta: Vec2) -> Option<RawHit> {
        let Some(composite) = self.b.shape.composite() else {
            let obstacle = self.b.hull();
            let probe = self.a.probe(0, self.b.frame, obstacle.reach);
            let impact = cast(&probe.hull, &obstacle, &Sweep::new(&probe, delta, false).path)?;
            return Some(impact.to_hit(self.b.frame));
        };
        let mut hit = self.first_hit(composite, if self.swapped { -delta } else { delta })?;
        if self.swapped {
            hit = RawHit { piece: 0, ..hit.reversed(delta) };
        }
        if hit.started_inside
            && let Some(deepest) = self.deepest_contact()
        {
            (hit.normal, hit.piece) = (Vec2::ZERO - deepest.normal, deepest.pieces[1]);
        }
        Some(hit)
    }

    /// `a`, when it is convex, in the frame of `b`.
    #[inline(always)]
    fn convex_hull(&self) -> Hull<'a> {
        self.a.shape.hull(self.b.frame.relative(self.a.frame))
    }

    fn convex_overlap(&self) -> Option<Separation> {
        Separation::of_overlap(&self.convex_hull(), &self.b.hull())
            .filter(|found| found.distance < 0.0 || self.boxes_overlap())
    }

    /// A gap within `f64` rounding counts as touching, but not if an index would miss the pair.
    #[cold]
    fn boxes_overlap(&self) -> bool {
        let [a, b] = self.boxes();
        bounds::overlap(a, b)
    }

    #[cold]
    fn boxes(&self) -> [Bounds; 2] {
        [self.a, self.b].map(|placed| placed.shape.bounds(placed.frame))
    }

    /// Searches the pieces of `a` as [`Tree::search`](super::tree::Tree::search) does, with their
    /// boxes in the frame of `b`.
    fn search(
        &self,
        limit: f64,
        cost: impl Fn(Bounds) -> f64,
        mut visit: impl FnMut(u32, Probe<'a>) -> f64,
    ) {
        let (frame, size) = (self.b.frame, self.b.reach());
        let mut visit = |piece: usize| visit(piece as u32, self.a.probe(piece, frame, size));
        match self.a.shape.composite() {
            Some(own) => {
                let place = frame.relative(self.a.frame);
                own.piece_tree.search(limit, |node| cost(bounds::placed(node, place)), visit);
            }
            None => _ = visit(0),
        }
    }

    /// Visits the pieces of `a` that are near those of `b`, until `visit` returns true.
    fn any_near(&self, other: &Composite, mut visit: impl FnMut(u32, Probe<'a>) -> bool) {
        let cost = |area| if other.piece_tree.any_in(area, |_| true) { 0.0 } else { f64::INFINITY };
        self.search(0.0, cost, |piece, probe| if visit(piece, probe) { -1.0 } else { 0.0 });
    }

    /// A piece of `a` that overlaps `b`, and its contact with the piece that it overlaps.
    fn overlapping_probe(&self, other: &Composite) -> Option<(Probe<'a>, ShapeContact)> {
        let mut found = None;
        self.any_near(other, |own, probe| {
            found = other.overlapped_piece(&probe.hull).map(|(piece, overlap)| {
                let pieces = [own, piece as u32];
                (probe, ShapeContact { pieces, ..overlap.to_contact(probe.frame) })
            });
            found.is_some()
        });
        found.filter(|(_, contact)| contact.depth > 0.0 || self.boxes_overlap())
    }

    fn nearest(&self, other: &Composite) -> Option<Separation> {
        let (mut limit, mut best) = (f64::MAX, None);
        let cost = |area| bounds::distance(area, other.piece_tree.bounds());
        self.search(limit, cost, |_, probe| {
            if let Some(found) = other.nearest(&probe.hull, limit) {
                (limit, best) = (found.distance, Some(found));
            }
            limit
        });
        best
    }

    /// Visits at least one contact if the shapes overlap, and none if they don't.
    fn each_contact(&self, other: &Composite, mut visit: impl FnMut(ShapeContact)) {
        let Some((probe, overlap)) = self.overlapping_probe(other) else { return };
        let mut report = |own: u32, contact: ShapeContact| {
            let contact = ShapeContact { pieces: [own, contact.pieces[1]], ..contact };
            visit(if self.swapped { contact.flipped() } else { contact });
        };
        let mut any = false;
        self.any_near(other, |own, probe| {
            other.each_contact(&probe, |contact| {
                any = true;
                report(own, contact);
            });
            false
        });
        if !any {
            let contact = other.depenetrate(&probe, overlap.pieces[1] as usize);
            report(overlap.pieces[0], contact.unwrap_or(overlap));
        }
    }

    fn first_hit(&self, other: &Composite, delta: Vec2) -> Option<RawHit> {
        let local_delta = self.b.frame.unturn(Point::from(delta));
        let (mut limit, mut best) = (ANY_RANK, None);
        let cost = |area| bounds::entry(area, local_delta, other.piece_tree.bounds());
        self.search(limit, cost, |_, probe| {
            if let Some((rank, hit)) = other.cast(&Sweep::new(&probe, delta, false), limit)
                && rank < limit
            {
                (limit, best) = (rank, Some(hit));
            }
            limit
        });
        best
    }
}
