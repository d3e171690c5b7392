//! The world as one mover sees it: what is in its way, and how it responds to each thing.

use super::request::Move;
use super::seam::is_seam;
use super::settings::{Mover, Response};
use crate::colliders::ShapeType;
use crate::index::Sweep;
use crate::math::{Aabb, LEAST_FACING, Point, Pose, Rotation, Vec2};
use crate::narrow_phase::Placed;
use crate::query::Query;
use crate::shape::RawHit;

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

/// A hit on a collider, and the response to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    pub(super) slot: u32,
    pub(super) hit: RawHit,
    pub(super) response: Response,
}

impl Obstacle {
    #[inline]
    pub(super) fn normal(&self) -> Point {
        self.hit.normal.into()
    }

    /// Ties go to the lower slot, so that no result depends on the order of a search.
    #[inline]
    fn precedes(&self, other: &Self) -> bool {
        (self.hit.rank(), self.slot) < (other.hit.rank(), other.slot)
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
    pub(super) ignores_inside: bool,
}

impl<'a> Obstacles<'a> {
    #[inline]
    pub(super) fn new(
        query: Query<'a>,
        slot: u32,
        request: &'a Move<'a>,
        mover: &'a Mover,
    ) -> Self {
        let (caster, hot) = (query.placed(slot), &query.colliders.hot[slot as usize]);
        let extent = match hot.shape_type {
            ShapeType::Circle | ShapeType::UprightRect => Aabb::new(-hot.half, hot.half),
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
            ignores_inside: false,
        }
    }

    /// Lists what is around a short move. It changes only speed.
    #[inline]
    pub(super) fn gather_near(&mut self, position: Vec2) {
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
        crossed: &mut dyn FnMut(&Obstacle),
    ) -> Option<Obstacle> {
        let caster = self.caster.moved_to(from);
        let cast = |target: &Placed<'_>, limit| {
            let hit = caster.cast(delta, target, limit)?;
            let is_passed = hit.one_way && {
                let there = caster.moved_to(from + delta * hit.fraction);
                is_seam(self.query, &there, self.reach() as f32, target, &hit)
            };
            (!is_passed).then_some(hit)
        };
        self.first(self.aabb_at(from), delta, cast, crossed)
    }

    /// [`cast`](Self::cast), for a move that is only being tried.
    #[inline]
    pub(super) fn probe(&self, from: Vec2, delta: Vec2) -> Option<Obstacle> {
        self.cast(from, delta, &mut |_| {})
    }

    /// The first thing that blocks a ray.
    pub(super) fn cast_ray(&self, from: Vec2, delta: Vec2) -> Option<Obstacle> {
        let cast = |target: &Placed<'_>, limit| target.cast_ray(from, delta, limit);
        self.first(Aabb::point(from), delta, cast, &mut |_| {})
    }

    #[inline]
    fn first(
        &self,
        start: Aabb,
        delta: Vec2,
        cast: impl Fn(&Placed<'_>, f32) -> Option<RawHit>,
        crossed: &mut dyn FnMut(&Obstacle),
    ) -> Option<Obstacle> {
        let mut first = None;
        let path = start.union(Aabb::new(start.min + delta, start.max + delta));
        let path = path.grown(BOX_SLACK * path.min.abs().max(path.max.abs()).max_element());
        if self.near.area.contains(path) {
            let mut limit = 1.0;
            for &slot in &self.near.slots[..self.near.count] {
                if self.query.colliders.aabb(slot).overlaps(path) {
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
        cast: &impl Fn(&Placed<'_>, f32) -> Option<RawHit>,
        crossed: &mut dyn FnMut(&Obstacle),
        first: &mut Option<Obstacle>,
    ) -> f32 {
        if self.skipped.contains(&slot) {
            return limit;
        }
        let mut target = self.query.colliders.placed(slot);
        let mut has_ledges = true;
        while let Some(hit) = cast(&target, limit) {
            let obstacle = self.obstacle(slot, hit);
            if obstacle.response == Response::Cross {
                crossed(&obstacle);
            } else if obstacle.response.blocks() {
                if first.as_ref().is_some_and(|first| !obstacle.precedes(first)) {
                    break;
                }
                *first = Some(obstacle);
                return hit.fraction;
            }
            // A ledge that is passed may hide a solid tile of the same grid.
            if !(hit.one_way && hit.tile.is_some() && has_ledges) {
                break;
            }
            (target, has_ledges) = (target.with_one_way_tiles(false), false);
        }
        limit
    }

    /// Decides the response to a hit.
    #[inline]
    pub(super) fn obstacle(&self, slot: u32, hit: RawHit) -> Obstacle {
        let store = self.query.colliders;
        let is_floor = |up: Vec2| hit.normal.dot(up) > LEAST_FACING;
        let drops = self.request.drop_through && hit.one_way;
        let response = if (drops && self.mover.up.is_none_or(is_floor))
            || (self.ignores_inside && hit.started_inside)
        {
            Response::Ignore
        } else if let Some(respond) = self.request.respond {
            respond(&store.hit(slot, hit))
        } else {
            self.mover.response_to(store.layers[slot as usize].own)
        };
        let senses = response.blocks() && store.hot[slot as usize].is_sensor();
        Obstacle { slot, hit, response: if senses { Response::Cross } else { response } }
    }
}
