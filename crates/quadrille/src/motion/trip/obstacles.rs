//! The world as one mover sees it: what is in its way, and how it responds to each thing.

use crate::index::Sweep;
use crate::math::{Aabb, Pose, Rotation, Vec2};
use crate::motion::{Move, Mover, Response};
use crate::shape::Point;
use crate::world::{Placed, Query, Strike};

/// A one-way surface is a floor if it faces up by more than this cosine, which is only rounding's.
const LEAST_FLOOR_FACING: f32 = 0.01;

/// A strike on a collider, and the response to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    pub(super) slot: u32,
    pub(super) strike: Strike,
    pub(super) response: Response,
}

impl Meeting {
    #[inline]
    pub(super) fn normal(&self) -> Point {
        self.strike.normal.into()
    }

    /// Ties go to the lower slot, so that no result depends on the order of a search.
    #[inline]
    fn precedes(&self, other: &Self) -> bool {
        (self.strike.rank(), self.slot) < (other.strike.rank(), other.slot)
    }
}

pub(super) struct Obstacles<'a> {
    query: Query<'a>,
    request: &'a Move<'a>,
    mover: &'a Mover,
    /// The mover, as it is now turned. Each cast says where from.
    caster: Placed<'a>,
    /// Its box, from its position.
    extent: Aabb,
    /// The mover itself, and what is carrying it.
    skipped: [u32; 2],
    /// Whether to overlook what a cast starts inside.
    pub(super) overlooks_inside: bool,
}

impl<'a> Obstacles<'a> {
    #[inline]
    pub(super) fn new(
        query: Query<'a>,
        slot: u32,
        request: &'a Move<'a>,
        mover: &'a Mover,
    ) -> Self {
        let caster = query.placed(slot);
        Self {
            query: query.asked_by(slot),
            request,
            mover,
            caster,
            extent: caster.moved_to(Vec2::ZERO).aabb(),
            skipped: [slot; 2],
            overlooks_inside: false,
        }
    }

    #[inline]
    pub(super) fn caster(&self) -> &Placed<'a> {
        &self.caster
    }

    #[inline]
    pub(super) fn rotation(&self) -> Rotation {
        self.caster.pose.rotation
    }

    pub(super) fn set_rotation(&mut self, rotation: Rotation) {
        self.caster.pose = Pose::new(Vec2::ZERO, rotation);
        self.extent = self.caster.aabb();
    }

    /// How far the mover reaches from its position, along an axis.
    #[inline]
    pub(super) fn reach(&self) -> f64 {
        self.extent.min.abs().max(self.extent.max.abs()).max_element().into()
    }

    #[inline]
    pub(super) fn aabb_at(&self, position: Vec2) -> Aabb {
        Aabb::new(position + self.extent.min, position + self.extent.max)
    }

    /// Leaves one more collider out, or with `None`, only the mover itself.
    pub(super) fn skip(&mut self, slot: Option<u32>) {
        self.skipped[1] = slot.unwrap_or(self.skipped[0]);
    }

    /// Visits the colliders whose boxes are within `margin` of the mover's.
    pub(super) fn for_each_near(
        &self,
        position: Vec2,
        margin: f64,
        mut visit: impl FnMut(u32, Placed<'a>),
    ) {
        self.query.for_each_in(self.aabb_at(position).grown(margin as f32), |slot, _| {
            if !self.skipped.contains(&slot) {
                visit(slot, self.query.placed(slot));
            }
        });
    }

    /// The first thing that blocks a move. `crossed` is told of the things to cross, some of which
    /// may be beyond that.
    #[inline]
    pub(super) fn cast(
        &self,
        from: Vec2,
        delta: Vec2,
        crossed: &mut dyn FnMut(&Meeting),
    ) -> Option<Meeting> {
        let caster = self.caster.moved_to(from);
        let cast = |target: &Placed<'_>, limit| caster.cast(delta, target, limit);
        self.first(&Sweep::new(self.aabb_at(from), delta), cast, crossed)
    }

    /// [`cast`](Self::cast), for a move that is only being tried.
    #[inline]
    pub(super) fn probe(&self, from: Vec2, delta: Vec2) -> Option<Meeting> {
        self.cast(from, delta, &mut |_| {})
    }

    /// The first thing that blocks a ray.
    pub(super) fn cast_ray(&self, from: Vec2, delta: Vec2) -> Option<Meeting> {
        let cast = |target: &Placed<'_>, limit| target.cast_ray(from, delta, limit);
        self.first(&Sweep::new(Aabb::point(from), delta), cast, &mut |_| {})
    }

    #[inline]
    fn first(
        &self,
        sweep: &Sweep,
        cast: impl Fn(&Placed<'_>, f32) -> Option<Strike>,
        crossed: &mut dyn FnMut(&Meeting),
    ) -> Option<Meeting> {
        let mut first: Option<Meeting> = None;
        self.query.for_each_along(sweep, |slot, limit| {
            if self.skipped.contains(&slot) {
                return limit;
            }
            for with_ledges in [true, false] {
                let target = self.query.placed(slot).with_one_way_tiles(with_ledges);
                let Some(strike) = cast(&target, limit) else { break };
                let meeting = self.meet(slot, strike);
                if meeting.response.blocks() {
                    if first.as_ref().is_none_or(|first| meeting.precedes(first)) {
                        first = Some(meeting);
                        return strike.fraction;
                    }
                    break;
                }
                if meeting.response == Response::Cross {
                    crossed(&meeting);
                }
                // A ledge that is passed may hide a solid tile of the same grid.
                if !(strike.one_way && strike.tile.is_some()) {
                    break;
                }
            }
            limit
        });
        first
    }

    /// Decides the response to a strike.
    #[inline]
    pub(super) fn meet(&self, slot: u32, strike: Strike) -> Meeting {
        let store = &self.query.world.store;
        let is_floor = |up: Vec2| strike.normal.dot(up) > LEAST_FLOOR_FACING;
        let drops = self.request.drop_through && strike.one_way;
        let response = if (drops && self.mover.up.is_none_or(is_floor))
            || (self.overlooks_inside && strike.started_inside)
        {
            Response::Ignore
        } else if let Some(respond) = self.request.respond {
            respond(&store.hit(slot, strike))
        } else {
            self.mover.response_to(store.layers[slot as usize].own)
        };
        let senses = response.blocks() && store.hot[slot as usize].is_sensor();
        Meeting { slot, strike, response: if senses { Response::Cross } else { response } }
    }
}
