//! What movers remember from one move to the next.

use alloc::vec::Vec;

use super::past::Sides;
use super::weight::Weight;
use crate::colliders::{Colliders, Id, SideTable};
use crate::math::{Pose, Vec2};
use crate::narrow_phase::{Placed, Solid};
use crate::shape::Shape;
use crate::snapshot::{Scratch, state};

/// Enough for both sides of a seam underfoot, a wall and a ceiling.
pub(super) const MOST_TOUCHED: usize = 4;
/// A chain of riders is followed no farther than this, so that a loop of them ends.
pub(super) const LONGEST_CHAIN: usize = 64;

/// A point that stays put on a collider: where a mover stands, or where it has dropped through.
#[derive(Clone, Copy, Debug)]
pub(super) struct Anchor {
    pub(super) id: Id,
    /// Where that collider was.
    pub(super) pose: Pose,
    /// Where the point then was, in the world.
    pub(super) point: Vec2,
    pub(super) cell: Option<[i32; 2]>,
    /// Whether the user named the collider, so that it carries the mover without touching it.
    pub(super) is_named: bool,
}

/// How a collider's latest move ended.
#[derive(Clone, Copy, Debug)]
pub(super) struct LastMove {
    /// If the collider is no longer here, the user has moved it and the rest is out of date.
    pub(super) pose: Pose,
    /// What carries it, unless it is dropping.
    pub(super) anchor: Option<Anchor>,
    /// Whether the anchor is on a ledge that it has dropped through, and so must not land on.
    pub(super) is_dropping: bool,
    /// That of the ground or of that ledge, or else zero.
    pub(super) normal: Vec2,
    pub(super) on_one_way: bool,
    /// How far above its position is the top of the step that it is part way up.
    pub(super) perch: Option<f32>,
    /// The latest colliders that it stood on or was stopped by. It may have left them since.
    pub(super) touched: [Option<Id>; MOST_TOUCHED],
    /// The history's clock just after this move, and just after the one before.
    pub(super) times: [u64; 2],
}

impl LastMove {
    /// What carries the mover.
    #[inline]
    pub(super) fn deck(&self) -> Option<&Anchor> {
        self.anchor.as_ref().filter(|_| !self.is_dropping)
    }
}

state! {
    #[derive(Debug, Default)]
    pub(crate) struct Movers {
        pub(super) last_moves: SideTable<LastMove>,
        /// Only those that are squeezed have any.
        pub(super) sides: SideTable<Sides>,
        /// Only those that have a mass have one.
        pub(super) weights: SideTable<Weight>,
        /// What the weights bore on in the last step, in order.
        pub(super) loaded: Vec<Id>,
        pub(super) scratch: Scratch<Vec<Id>>,
    }
}

impl Movers {
    /// Makes a move that has been worked out.
    #[inline(always)]
    pub(super) fn apply(
        &mut self,
        colliders: &mut Colliders,
        slot: u32,
        mut last_move: LastMove,
        sides: Option<Sides>,
    ) {
        colliders.watch();
        colliders.leave_crowd(slot);
        colliders.set_pose(slot, last_move.pose);
        last_move.times[0] = colliders.history().now();
        self.last_moves.set(slot, last_move);
        self.sides.set_or_remove(slot, sides);
    }

    pub(crate) fn remove(&mut self, slot: u32) {
        self.last_moves.remove(slot);
        self.sides.remove(slot);
        self.weights.remove(slot);
    }

    /// A mover's latest move, unless it has been put elsewhere since.
    #[inline]
    pub(super) fn last_move(&self, colliders: &Colliders, slot: u32) -> Option<&LastMove> {
        let position = colliders.hot[slot as usize].position;
        self.last_moves.get(slot).filter(|last| last.pose.position == position)
    }

    /// What carries a mover, if that is still there to do so.
    #[inline]
    pub(super) fn deck(&self, colliders: &Colliders, slot: u32) -> Option<&Anchor> {
        let anchor = self.last_move(colliders, slot)?.deck()?;
        let deck = colliders.find(anchor.id)? as usize;
        let (hot, layers) = (&colliders.hot[deck], &colliders.layers);
        let bears =
            hot.is_enabled() && !hot.is_sensor() && layers[deck].meets(layers[slot as usize]);
        (anchor.is_named || bears).then_some(anchor)
    }

    /// What carries a mover, what carries that, and so on.
    pub(crate) fn decks<'a>(
        &'a self,
        colliders: &'a Colliders,
        slot: u32,
    ) -> impl Iterator<Item = u32> + 'a {
        let below = move |slot: &u32| Some(self.deck(colliders, *slot)?.id.slot);
        core::iter::successors(below(&slot), below).take(LONGEST_CHAIN)
    }

    /// The pairs that may be touching, though rounding has left them apart.
    pub(crate) fn resting<'a>(
        &'a self,
        colliders: &'a Colliders,
    ) -> impl Iterator<Item = (Id, Id)> + 'a {
        self.last_moves.iter().flat_map(|(slot, last)| {
            let id = colliders.id(slot);
            last.touched.iter().flatten().map(move |&other| (id, other))
        })
    }

    /// Hands whatever is remembered of a grid to the piece of it that now holds that place.
    pub(crate) fn after_split(&mut self, colliders: &Colliders, whole: Id, pieces: &[Id]) {
        for (slot, last) in self.last_moves.iter_mut() {
            let Some(anchor) = last.anchor.as_mut().filter(|it| it.id == whole) else { continue };
            let all = || pieces.iter().copied().chain([whole]);
            let holds = |id: &Id| match (colliders.placed(id.slot).solid, anchor.cell) {
                (Solid::Grid(grid), Some(cell)) => !grid.get(cell).is_empty(),
                _ => false,
            };
            let point = Shape::circle_unchecked(0.0);
            let rider = match anchor.is_named {
                true => Placed::shape(&point, Pose::at(anchor.point)),
                false => colliders.placed(slot),
            };
            let heir = all().find(holds).or_else(|| nearest(colliders, &rider, anchor.pose, all()));
            anchor.id = heir.unwrap_or(whole);
            last.touched.iter_mut().filter(|it| **it == Some(whole)).for_each(|it| *it = heir);
        }
        for (slot, sides) in self.sides.iter_mut() {
            sides.after_split(colliders, slot, whole, pieces);
        }
    }
}

/// Which piece of a grid is nearest to something, with each piece at `pose`.
pub(super) fn nearest(
    colliders: &Colliders,
    thing: &Placed<'_>,
    pose: Pose,
    pieces: impl Iterator<Item = Id>,
) -> Option<Id> {
    let distance = |id: Id| {
        let mut piece = colliders.placed(id.slot);
        piece.pose = pose;
        Some((piece.distance(thing, f32::INFINITY)?.distance, id))
    };
    pieces.filter_map(distance).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}
