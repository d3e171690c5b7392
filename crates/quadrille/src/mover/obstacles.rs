//! The world as one mover sees it: what is in its way, and how it responds to each thing.

use core::ops::ControlFlow;

use super::passing::{Cast, first_unpassed};
use super::past::Past;
use super::request::Move;
use super::ride::Cargo;
use super::rounding::ulp;
use super::settings::{Mover, Response};
use crate::colliders::{Colliders, ShapeType};
use crate::index::Sweep;
use crate::math::{Aabb, Each, LEAST_FACING, Point, Pose, Rotation, Vec2};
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
    /// A part of that area that is known to hold nothing.
    open: Aabb,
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

    #[inline]
    pub(super) fn point(&self) -> Point {
        self.hit.point.into()
    }

    /// Ties go to the lower slot, so that no result depends on the order of a search.
    #[inline]
    fn precedes(&self, other: &Self) -> bool {
        (self.hit.rank(), self.slot) < (other.hit.rank(), other.slot)
    }
}

/// Is told of each thing that a cast crosses.
pub(super) type Crossed<'a> = &'a mut dyn FnMut(&Obstacle);

pub(super) struct Obstacles<'a> {
    pub(super) query: Query<'a>,
    pub(super) slot: u32,
    pub(super) request: &'a Move<'a>,
    pub(super) mover: &'a Mover,
    /// The mover, as it is now turned. Each cast says where from.
    pub(super) caster: Placed<'a>,
    /// Its box, from its position.
    pub(super) extent: Aabb,
    near: Near,
    /// All that there is to meet, if the index is not to be searched.
    pub(super) walls: Option<&'a [u32]>,
    pub(super) past: Past<'a>,
    /// The other movers, unless this is a body or an agent.
    pub(super) cargo: Option<&'a Cargo<'a>>,
    /// While it is carried: by what, and where to.
    pub(super) carry: Option<(u32, Vec2)>,
    /// Whether what a cast starts inside blocks only going deeper.
    pub(super) is_pressed: bool,
    /// Whether the cast is of a way out of what it starts inside.
    pub(super) is_leaving: bool,
    /// Whether to overlook what a cast starts inside.
    pub(super) ignores_inside: bool,
    /// Whether it is in a pile of its own like, and passes through them.
    pub(super) is_piled: bool,
    /// Whether it is trying on another shape.
    pub(super) is_fitting: bool,
}

impl<'a> Obstacles<'a> {
    #[inline(always)]
    pub(super) fn new(
        query: Query<'a>,
        slot: u32,
        past: Past<'a>,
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
            slot,
            request,
            mover,
            caster,
            extent,
            near: Near {
                area: Aabb::EMPTY,
                slots: [0; MOST_NEAR],
                count: usize::MAX,
                open: Aabb::EMPTY,
            },
            walls: None,
            past,
            cargo: None,
            carry: None,
            is_pressed: false,
            is_leaving: false,
            ignores_inside: false,
            is_piled: false,
            is_fitting: false,
        }
    }

    #[inline]
    pub(super) fn colliders(&self) -> &'a Colliders {
        self.query.colliders
    }

    /// Lists what is around a short move. It changes only speed.
    #[inline]
    pub(super) fn gather_near(&mut self, position: Vec2, delta: Vec2) {
        let (travel, size) = (delta.abs().max_element(), self.extent.size());
        if travel > size.max_element() || self.walls.is_some() {
            return;
        }
        let area = self.aabb_at(position).grown(NEAR.0 * travel + NEAR.1 * size.max_element());
        let (mut slots, mut count) = ([0; MOST_NEAR], 0);
        let flow = self.query.try_each_in(area, |slot, _| {
            if slot != self.slot && !self.is_passed_in_pile(slot) {
                let Some(place) = slots.get_mut(count) else { return ControlFlow::Break(()) };
                (*place, count) = (slot, count + 1);
            }
            ControlFlow::Continue(())
        });
        if flow.is_continue() {
            self.near = Near { area, slots, count, open: Aabb::EMPTY };
        }
    }

    /// Notes that a move is all in the open, if one look at the tiles says so. It changes only speed.
    #[inline]
    pub(super) fn look_for_open(&mut self, position: Vec2, delta: Vec2) {
        let (colliders, slot) = (self.colliders(), self.near.slots[0] as usize);
        let area = Self::path(self.around(position), delta);
        if self.near.count == 1
            && self.near.area.contains(area)
            && self.led().is_none()
            && let Some(grid) = colliders.cold[slot].geometry.grid()
            && colliders.cold[slot].rotation == Rotation::IDENTITY
        {
            let origin = Point::from(colliders.hot[slot].position);
            if grid
                .placed(Pose::IDENTITY)
                .is_open([area.min, area.max].each(|it| Point::from(it) - origin))
            {
                self.near.open = area;
            }
        }
    }

    /// Whether no more than this many colliders are known to be around the mover.
    #[inline]
    pub(super) fn has_at_most(&self, count: usize, position: Vec2) -> bool {
        self.near.count <= count
            && self.near.area.contains(self.around(position))
            && self.led().is_none()
    }

    /// The mover's box at a position, with room for what it touches.
    #[inline]
    pub(super) fn around(&self, position: Vec2) -> Aabb {
        let aabb = self.aabb_at(position);
        Self::path(aabb, Vec2::ZERO).grown(0.5 * NEAR.1 * self.extent.size().max_element())
    }

    #[inline]
    pub(super) fn rotation(&self) -> Rotation {
        self.caster.pose.rotation
    }

    pub(super) fn set_rotation(&mut self, rotation: Rotation) {
        let mut caster = self.caster;
        caster.pose.rotation = rotation;
        self.set_caster(caster);
    }

    pub(super) fn set_caster(&mut self, caster: Placed<'a>) {
        self.past.was.get_or_insert(self.caster.moved_to(self.past.origin));
        self.caster = caster.moved_to(Vec2::ZERO);
        self.extent = self.caster.aabb();
    }

    /// How far the mover reaches from its position, along an axis.
    #[inline]
    pub(super) fn reach(&self) -> f64 {
        self.extent.min.abs().max(self.extent.max.abs()).max_element().into()
    }

    /// How finely the mover can be placed at a position.
    #[inline]
    pub(super) fn ulp(&self, position: Vec2) -> f64 {
        ulp(position.into(), self.reach())
    }

    #[inline]
    pub(super) fn aabb_at(&self, position: Vec2) -> Aabb {
        Aabb::new(position + self.extent.min, position + self.extent.max)
    }

    /// The box around a move, with room for rounding.
    #[inline]
    pub(super) fn path(start: Aabb, delta: Vec2) -> Aabb {
        let path = start.union(Aabb::new(start.min + delta, start.max + delta));
        path.grown(BOX_SLACK * path.min.abs().max(path.max.abs()).max_element())
    }

    /// The other movers, if any of them is seen where its ride will take it.
    #[inline]
    fn led(&self) -> Option<&'a Cargo<'a>> {
        self.cargo.filter(|cargo| cargo.has_leads())
    }

    /// A collider, where the mover sees it.
    #[inline]
    pub(super) fn placed(&self, slot: u32) -> Placed<'a> {
        let placed = self.colliders().placed(slot);
        self.led().and_then(|cargo| cargo.lead(slot)).map_or(placed, |lead| placed.moved_to(lead))
    }

    #[inline]
    fn is_skipped(&self, slot: u32) -> bool {
        slot == self.slot
            || self.carry.is_some_and(|(deck, _)| deck == slot)
            || self.is_passed_in_pile(slot)
    }

    /// Visits the colliders whose boxes overlap an area, in no set order.
    #[inline]
    pub(super) fn for_each_in(&self, area: Aabb, mut visit: impl FnMut(u32, Placed<'a>)) {
        let mut visit = |slot| {
            if !self.is_skipped(slot) {
                visit(slot, self.placed(slot));
            }
        };
        if !self.visit_listed(area, &mut visit) {
            self.visit_indexed(area, &mut visit);
        }
    }

    /// Does so if they are listed already, and says whether they were.
    #[inline]
    fn visit_listed(&self, area: Aabb, visit: &mut impl FnMut(u32)) -> bool {
        let listed = match self.walls {
            Some(walls) => walls,
            None if self.near.area.contains(area) && self.led().is_none() => {
                &self.near.slots[..self.near.count]
            }
            None => return false,
        };
        for &slot in listed {
            if self.colliders().aabb(slot).overlaps(area) {
                visit(slot);
            }
        }
        true
    }

    #[inline(never)]
    fn visit_indexed(&self, area: Aabb, visit: &mut dyn FnMut(u32)) {
        let (colliders, led) = (self.colliders(), self.led());
        self.query.for_each_in(area, |slot, _| {
            // In a step, the index holds a box around the whole of a body's path.
            if led.is_none_or(|it| it.lead(slot).is_none()) && colliders.aabb(slot).overlaps(area) {
                visit(slot);
            }
        });
        for (slot, position) in led.into_iter().flat_map(Cargo::leads) {
            let aabb = colliders.aabb_at(slot, &colliders.hot[slot as usize], position);
            if aabb.overlaps(area) && self.query.filter.accepts(colliders, slot, true) {
                visit(slot);
            }
        }
    }

    /// The first thing that blocks a move. `crossed` is told of the things to cross, some of which
    /// may be beyond that.
    #[inline]
    pub(super) fn cast(&self, from: Vec2, delta: Vec2, crossed: Crossed<'_>) -> Option<Obstacle> {
        let start = self.aabb_at(from);
        let end = Aabb::new(start.min + delta, start.max + delta);
        if self.near.open.contains(start) && self.near.open.contains(end) {
            return None;
        }
        self.first(start, delta, |slot, target, limit| {
            let found = self.cast_at(slot, &target, from, delta, limit, crossed);
            if found.is_some_and(|it| it.hit.started_inside) && self.yields(slot) {
                self.cast_yielding(slot, &target, from, delta)
            } else if self.is_pressed {
                self.cast_pressed(slot, &target, from, delta, found)
            } else {
                found
            }
        })
    }

    /// [`cast`](Self::cast), for a move that is only being tried.
    #[inline]
    pub(super) fn probe(&self, from: Vec2, delta: Vec2) -> Option<Obstacle> {
        self.cast(from, delta, &mut |_| {})
    }

    /// The first thing that blocks a ray.
    pub(super) fn cast_ray(&self, from: Vec2, delta: Vec2) -> Option<Obstacle> {
        self.first(Aabb::point(from), delta, |slot, target, limit| {
            let cast = |target: &Placed<'_>| target.cast_ray(from, delta, limit);
            self.blocking(slot, &target, cast, &mut |_| {})
        })
    }

    /// The earliest of what `test` finds on each collider. It is given the fraction to beat.
    #[inline]
    fn first(
        &self,
        start: Aabb,
        delta: Vec2,
        mut test: impl FnMut(u32, Placed<'a>, f32) -> Option<Obstacle>,
    ) -> Option<Obstacle> {
        let mut first: Option<Obstacle> = None;
        let mut visit = |slot| {
            let limit = first.as_ref().map_or(1.0, |first| first.hit.fraction);
            if !self.is_skipped(slot)
                && let Some(found) = test(slot, self.placed(slot), limit)
                && first.as_ref().is_none_or(|first| found.precedes(first))
            {
                first = Some(found);
                return found.hit.fraction;
            }
            limit
        };
        let path = Self::path(start, delta);
        if !self.visit_listed(path, &mut |slot| _ = visit(slot)) {
            self.visit_along(start, delta, &mut visit);
        }
        first
    }

    #[inline(never)]
    fn visit_along(&self, start: Aabb, delta: Vec2, visit: &mut dyn FnMut(u32) -> f32) {
        if self.led().is_some() {
            self.visit_indexed(Self::path(start, delta), &mut |slot| _ = visit(slot));
        } else {
            self.query.for_each_along(&Sweep::new(start, delta), |slot, _| visit(slot));
        }
    }

    /// Where one collider blocks a move.
    #[inline(always)]
    pub(super) fn cast_at(
        &self,
        slot: u32,
        target: &Placed<'_>,
        from: Vec2,
        delta: Vec2,
        limit: f32,
        crossed: Crossed<'_>,
    ) -> Option<Obstacle> {
        let cast = |target: &Placed<'_>| {
            let hit = self.caster.moved_to(from).cast(delta, target, limit)?;
            if hit.one_way { self.past_ledges(slot, target, from, delta, hit) } else { Some(hit) }
        };
        self.blocking(slot, target, cast, crossed)
    }

    /// [`cast_at`](Self::cast_at), for a move that is only being tried.
    #[inline(never)]
    pub(super) fn probe_at(
        &self,
        slot: u32,
        target: &Placed<'_>,
        from: Vec2,
        delta: Vec2,
    ) -> Option<Obstacle> {
        self.cast_at(slot, target, from, delta, 1.0, &mut |_| {})
    }

    /// The first of the hits that `cast` makes on one collider that blocks.
    #[inline(always)]
    pub(super) fn blocking(
        &self,
        slot: u32,
        target: &Placed<'_>,
        cast: impl Fn(&Placed<'_>) -> Option<RawHit>,
        crossed: Crossed<'_>,
    ) -> Option<Obstacle> {
        let obstacle = self.obstacle(slot, cast(target)?);
        if obstacle.response.blocks()
            && !(obstacle.hit.started_inside && obstacle.hit.tile.is_some())
        {
            return Some(obstacle);
        }
        self.behind(obstacle, target, &cast, crossed)
    }

    /// What blocks behind a hit that may not.
    #[inline(never)]
    fn behind(
        &self,
        passed: Obstacle,
        target: &Placed<'_>,
        cast: &Cast<'_>,
        crossed: Crossed<'_>,
    ) -> Option<Obstacle> {
        let mut passes = |hit: &RawHit| {
            let obstacle = self.obstacle(passed.slot, *hit);
            if obstacle.response == Response::Cross {
                crossed(&obstacle);
            }
            !obstacle.response.blocks()
        };
        let hit = first_unpassed(target, passed.hit, cast, &mut passes)?;
        let response = Some(self.obstacle(passed.slot, hit).response).filter(|it| it.blocks());
        Some(Obstacle { slot: passed.slot, hit, response: response.unwrap_or_default() })
    }

    /// Decides the response to a hit.
    #[inline]
    pub(super) fn obstacle(&self, slot: u32, hit: RawHit) -> Obstacle {
        let store = self.colliders();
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
        let is_open = |(_, material)| store.lets_through(slot, material, self.slot);
        let senses = response.blocks()
            && (store.hot[slot as usize].is_sensor() || hit.tile.is_some_and(is_open));
        Obstacle { slot, hit, response: if senses { Response::Cross } else { response } }
    }

    /// The pose at which the mover sees a collider.
    #[inline]
    pub(super) fn pose_of(&self, slot: u32) -> Pose {
        self.placed(slot).pose
    }
}
