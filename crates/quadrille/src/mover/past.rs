//! How things stood when a mover, a body or an agent last moved, and the sides that it belongs on.

use super::memory::{LastMove, nearest};
use crate::colliders::{Colliders, Id};
use crate::math::{Frame, Point, Pose, Vec2};
use crate::narrow_phase::{Placed, Solid};

/// Enough for a crusher from every side.
const MOST_SIDES: usize = 4;

/// A position that was outside a collider, when that had this pose.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub(super) id: Id,
    pub(super) pose: Pose,
    pub(super) position: Vec2,
}

/// The sides that a squeezed thing belongs on, of the colliders that it is left inside.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sides(pub(super) [Option<Side>; MOST_SIDES]);

impl Sides {
    /// Keeps those of the lowest ids, whatever order they come in.
    pub(super) fn add(&mut self, mut side: Side) {
        for place in &mut self.0 {
            match place {
                Some(kept) if kept.id < side.id => {}
                Some(kept) => core::mem::swap(kept, &mut side),
                None => return *place = Some(side),
            }
        }
    }

    pub(super) fn shift(&mut self, by: Vec2) {
        self.0.iter_mut().flatten().for_each(|side| side.position += by);
    }

    pub(crate) fn after_split(
        &mut self,
        colliders: &Colliders,
        slot: u32,
        whole: Id,
        pieces: &[Id],
    ) {
        for side in self.0.iter_mut().flatten().filter(|side| side.id == whole) {
            let thing = colliders.placed(slot).moved_to(side.position);
            let pieces = pieces.iter().copied().chain([whole]);
            side.id = nearest(colliders, &thing, side.pose, pieces).unwrap_or(whole);
        }
    }
}

/// How things stood when a mover, a body or an agent last moved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Past<'a> {
    /// The history's clock at that time.
    pub(super) since: u64,
    /// Its latest move, if it has been put only a little way from there since.
    pub(super) earlier: Option<u64>,
    /// When what carries it began to move. Other riders were then last in step with it.
    pub(super) boarded: Option<u64>,
    /// Where it was.
    pub(super) origin: Vec2,
    /// The thing as it was, if it has been turned or given another shape.
    pub(super) was: Option<Placed<'a>>,
    /// Whether it has been inserted or put by hand since its latest move.
    pub(super) is_new: bool,
    pub(super) deck: Option<Side>,
    pub(super) sides: Option<&'a Sides>,
    /// A point of a ledge that it has dropped through, and the normal there.
    pub(super) dropped: Option<(u32, Point, Point)>,
}

impl<'a> Past<'a> {
    /// For something that was at `origin` at the time `since`, and has not been edited.
    #[inline]
    pub(crate) fn at(origin: Vec2, since: u64, sides: Option<&'a Sides>) -> Self {
        let (earlier, boarded, was, deck, dropped) = Default::default();
        Self { since, earlier, boarded, origin, was, is_new: false, deck, sides, dropped }
    }

    /// For a collider that last moved at the time `moved`, or never, and may have been edited since.
    #[inline]
    pub(crate) fn of(
        colliders: &'a Colliders,
        slot: u32,
        moved: Option<u64>,
        sides: Option<&'a Sides>,
    ) -> Self {
        let past = Self::at(colliders.hot[slot as usize].position, moved.unwrap_or(0), sides);
        let history = colliders.history();
        if moved.is_some_and(|at| !history.has_changed(slot, at) && history.placed_at(slot) <= at) {
            return past;
        }
        past.edited(colliders, slot, moved)
    }

    #[inline(never)]
    fn edited(mut self, colliders: &'a Colliders, slot: u32, moved: Option<u64>) -> Self {
        let (history, now) = (colliders.history(), colliders.placed(slot));
        if moved.is_none_or(|at| history.placed_at(slot) > at) {
            let is_nudge = |&at: &u64| {
                let step = history.pose_at(slot, at, now.pose).position - self.origin;
                let size = colliders.aabb(slot).size();
                history.has_changed(slot, at) && step.x.abs() < size.x && step.y.abs() < size.y
            };
            (self.earlier, self.since) = (moved.filter(is_nudge), history.placed_at(slot));
            (self.is_new, self.sides) = (true, None);
        }
        let time = self.earlier.unwrap_or(self.since);
        self.was = as_it_was(colliders, slot, time).map(|was| was.moved_to(self.origin));
        self
    }

    /// For a mover that is still where its latest move left it.
    #[inline]
    pub(super) fn after(
        colliders: &'a Colliders,
        slot: u32,
        last: &LastMove,
        sides: Option<&'a Sides>,
    ) -> Self {
        let mut past = Self::at(last.pose.position, last.times[0], sides);
        if colliders.history().has_changed(slot, past.since) {
            past.was = as_it_was(colliders, slot, past.since);
        }
        if let Some(anchor) = &last.anchor {
            if !last.is_dropping {
                past.deck = Some(Side { id: anchor.id, pose: anchor.pose, position: past.origin });
            } else if let Some(ledge) = colliders.find(anchor.id) {
                let (point, now) = (Point::from(anchor.point), colliders.pose(ledge));
                let normal = (now.rotation * anchor.pose.rotation.inverse()).apply(last.normal);
                past.dropped =
                    Some((ledge, point + shift_of(point, anchor.pose, now), normal.into()));
            }
        }
        past
    }

    /// The way out of a collider that it was left inside, or zero.
    pub(super) fn way_out_of(&self, id: Id) -> Point {
        let side = self.sides.into_iter().flat_map(|it| it.0).flatten().find(|side| side.id == id);
        side.map_or(Point::ZERO, |side| Point::from(side.position) - self.origin.into())
    }

    /// Starts afresh from a position that is known to be free.
    pub(super) fn restart(&mut self, origin: Vec2, now: u64) {
        *self = Self { dropped: self.dropped, ..Self::at(origin, now, None) };
    }

    /// Whether the mover may be inside a one-way surface that it belongs on top of.
    #[inline]
    pub(super) fn has_ledge_news(&self, colliders: &Colliders) -> bool {
        colliders.history().has_any_ledge_changed(self.earlier.unwrap_or(self.since))
            || self.was.is_some()
            || self.sides.is_some()
    }
}

/// A collider as it was at a time, if it then had another shape or rotation.
fn as_it_was(colliders: &Colliders, slot: u32, time: u64) -> Option<Placed<'_>> {
    let (history, mut was) = (colliders.history(), colliders.placed(slot));
    let (rotation, shape) = (was.pose.rotation, history.shape_at(slot, time));
    was.pose = history.pose_at(slot, time, was.pose);
    was.solid = shape.map_or(was.solid, Solid::Shape);
    (shape.is_some() || was.pose.rotation != rotation).then_some(was)
}

/// How far a point moves when the frame that holds it goes from one pose to another.
pub(super) fn shift_of(point: Point, from: Pose, to: Pose) -> Point {
    if from.rotation == to.rotation {
        return Point::from(to.position) - from.position.into();
    }
    Frame::from(to).to_world(Frame::from(from).to_local(point)) - point
}
