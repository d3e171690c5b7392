//! The world as one mover sees it: what is in its way, and how it responds to each thing.

use super::joint::is_joint;
use crate::index::Sweep;
use crate::math::{Aabb, Pose, Rotation, Vec2};
use crate::motion::{Move, Mover, Response};
use crate::shape::Point;
use crate::world::{Form, Placed, Query, Strike};

/// A one-way surface is a floor if it faces up by more than this cosine, which is only rounding's.
const LEAST_FLOOR_FACING: f32 = 0.01;

/// A short move lists the colliders around it once, for all of its casts, if there are no more than this.
const MOST_NEAR: usize = 8;
/// That list reaches this many times the move, for slopes, and this share of the mover, for probes.
const NEAR: (f32, f32) = (2.5, 1.0 / 16.0);
/// Covers the rounding of a cast's box, as a share of its coordinates.
const BOX_SLACK: f32 = 8.0 * f32::EPSILON;

/// All the colliders whose boxes overlap an area.
struct Near {
    area: Aabb,
    slots: [u32; MOST_NEAR],
    count: usize,
}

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
    near: Near,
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
        let (caster, hot) = (query.placed(slot), &query.world.store.hot[slot as usize]);
        let extent = match hot.form {
            Form::Circle | Form::UprightRect => Aabb::new(-hot.half, hot.half),
            _ => caster.moved_to(Vec2::ZERO).aabb(),
        };
        Self {
            query: query.asked_by(slot),
            request,
            mover,
            caster,
            extent,
            near: Near { area: Aabb::EMPTY, slots: [0; MOST_NEAR], count: 0 },
            skipped: [slot; 2],
            overlooks_inside: false,
        }
    }

    /// Lists what is around a short move. It changes only speed.
    #[inline]
    pub(super) fn look_around(&mut self, position: Vec2) {
        let (travel, size) = (self.request.delta.abs().max_element(), self.extent.size());
        if travel > size.max_element() {
            return;
        }
        let area = self.aabb_at(position).grown(NEAR.0 * travel + NEAR.1 * size.max_element());
        let (near, own) = (&mut self.near, self.skipped[0]);
        self.query.for_each_in(area, |slot, _| {
            if let Some(place) = near.slots.get_mut(near.count) {
                *place = slot;
            }
            near.count += usize::from(slot != own);
        });
        near.area = if near.count <= MOST_NEAR { area } else { Aabb::EMPTY };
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
        let cast = |target: &Placed<'_>, limit| {
            let strike = caster.cast(delta, target, limit)?;
            let is_passed = strike.one_way && {
                let there = caster.moved_to(from + delta * strike.fraction);
                is_joint(self.query, &there, self.reach() as f32, target, &strike)
            };
            (!is_passed).then_some(strike)
        };
        self.first(self.aabb_at(from), delta, cast, crossed)
    }

    /// [`cast`](Self::cast), for a move that is only being tried.
    #[inline]
    pub(super) fn probe(&self, from: Vec2, delta: Vec2) -> Option<Meeting> {
        self.cast(from, delta, &mut |_| {})
    }

    /// The first thing that blocks a ray.
    pub(super) fn cast_ray(&self, from: Vec2, delta: Vec2) -> Option<Meeting> {
        let cast = |target: &Placed<'_>, limit| target.cast_ray(from, delta, limit);
        self.first(Aabb::point(from), delta, cast, &mut |_| {})
    }

    #[inline]
    fn first(
        &self,
        start: Aabb,
        delta: Vec2,
        cast: impl Fn(&Placed<'_>, f32) -> Option<Strike>,
        crossed: &mut dyn FnMut(&Meeting),
    ) -> Option<Meeting> {
        let mut first = None;
        let path = start.union(Aabb::new(start.min + delta, start.max + delta));
        let path = path.grown(BOX_SLACK * path.min.abs().max(path.max.abs()).max_element());
        if self.near.area.contains(path) {
            let mut limit = 1.0;
            for &slot in &self.near.slots[..self.near.count] {
                if self.query.world.store.aabb(slot).overlaps(path) {
                    limit = self.try_collider(slot, limit, &cast, crossed, &mut first);
                }
            }
        } else {
            self.query.for_each_along(&Sweep::new(start, delta), |slot, limit| {
                self.try_collider(slot, limit, &cast, crossed, &mut first)
            });
        }
        first
    }

    /// Makes a collider `first` if it blocks sooner. Returns the fraction that is now to be beaten.
    #[inline(always)]
    fn try_collider(
        &self,
        slot: u32,
        limit: f32,
        cast: &impl Fn(&Placed<'_>, f32) -> Option<Strike>,
        crossed: &mut dyn FnMut(&Meeting),
        first: &mut Option<Meeting>,
    ) -> f32 {
        if self.skipped.contains(&slot) {
            return limit;
        }
        let mut target = self.query.world.store.placed(slot);
        let mut has_ledges = true;
        while let Some(strike) = cast(&target, limit) {
            let meeting = self.meet(slot, strike);
            if meeting.response == Response::Cross {
                crossed(&meeting);
            } else if meeting.response.blocks() {
                if first.as_ref().is_some_and(|first| !meeting.precedes(first)) {
                    break;
                }
                *first = Some(meeting);
                return strike.fraction;
            }
            // A ledge that is passed may hide a solid tile of the same grid.
            if !(strike.one_way && strike.tile.is_some() && has_ledges) {
                break;
            }
            (target, has_ledges) = (target.with_one_way_tiles(false), false);
        }
        limit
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
