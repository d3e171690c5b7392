//! Queries along a path: rays, and shapes or colliders that move in a straight line.

use alloc::vec::Vec;

use super::search::Query;
use crate::colliders::{Id, Store};
use crate::index::Sweep;
use crate::math::{Aabb, Pose, Vec2};
use crate::narrow_phase::{Placed, Solid};
use crate::shape::{RawHit, Shape};

/// Where a ray or a moving shape meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// The collider that was hit.
    pub id: Id,
    /// Its tag.
    pub tag: u64,
    /// How much of the move was made first, from 0 to 1.
    pub fraction: f32,
    /// Where they meet.
    pub point: Vec2,
    /// A unit vector out of the surface, towards the caster.
    pub normal: Vec2,
    /// The cell that was hit, if the collider is a tile grid.
    pub cell: Option<[i32; 2]>,
    /// The material of that cell's tile.
    pub material: Option<u16>,
    /// The cell that did the hitting, if the caster is a tile grid.
    pub caster_cell: Option<[i32; 2]>,
    /// The piece that was hit, as [`Shape::pieces`] lists them.
    pub piece: u32,
    /// Whether the surface is that of a one-way collider or tile.
    pub one_way: bool,
    /// Whether the caster began inside, deeper than rounding explains. The fraction is then 0,
    /// and the normal leads out.
    pub started_inside: bool,
}

impl Store {
    /// Names the collider that was hit.
    #[inline]
    pub(crate) fn hit(&self, slot: u32, hit: RawHit) -> Hit {
        Hit {
            id: self.id(slot),
            tag: self.cold[slot as usize].tag,
            fraction: hit.fraction,
            point: hit.point,
            normal: hit.normal,
            cell: hit.tile.map(|(cell, _)| cell),
            material: hit.tile.map(|(_, material)| material),
            caster_cell: hit.caster_cell,
            piece: hit.piece,
            one_way: hit.one_way,
            started_inside: hit.started_inside,
        }
    }
}

/// # Rays and casts
///
/// A ray hits whatever it touches, except a surface that it starts on and points away from. A
/// shape hits only what it would go into: sliding along a surface, leaving it or grazing a corner
/// is free.
///
/// Hits are ordered with those that started inside first, then by fraction, then by id.
impl Query<'_> {
    /// The first hit of a ray from `from` to `from + delta`.
    ///
    /// ```
    /// use quadrille::{Collider, Filter, Vec2, World};
    ///
    /// let mut world = World::new();
    /// let guard = world.insert(Collider::circle(1.0))?;
    /// let thief = world.insert(Collider::circle(1.0).at([9.0, 0.0]))?;
    ///
    /// let hit = world.query(Filter::SOLID.exclude(guard)).cast_ray([0.0, 0.0], [16.0, 0.0]).unwrap();
    /// assert_eq!((hit.id, hit.fraction, hit.normal), (thief, 0.5, -Vec2::X));
    ///
    /// let others = world.query(Filter::SOLID.exclude(guard).exclude(thief));
    /// assert!(!others.cast_ray_any([0.0, 0.0], [9.0, 0.0]));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn cast_ray(&self, from: impl Into<[f32; 2]>, delta: impl Into<[f32; 2]>) -> Option<Hit> {
        self.first_on_ray(Vec2::of(from), Vec2::of(delta))
    }

    /// Every hit of a ray, in order: one for each shape, and one each time that it enters the
    /// solid part of a grid.
    pub fn cast_ray_all(
        &self,
        from: impl Into<[f32; 2]>,
        delta: impl Into<[f32; 2]>,
        out: &mut Vec<Hit>,
    ) {
        self.all_on_ray(Vec2::of(from), Vec2::of(delta), out);
    }

    /// Whether a ray hits anything. It stops at the first thing found, which suits lines of sight.
    pub fn cast_ray_any(&self, from: impl Into<[f32; 2]>, delta: impl Into<[f32; 2]>) -> bool {
        self.any_on_ray(Vec2::of(from), Vec2::of(delta))
    }

    /// The first hit of a shape that moves from `at` by `delta`, without turning.
    ///
    /// ```
    /// use quadrille::{Collider, Filter, Pose, Shape, World};
    ///
    /// let mut world = World::new();
    /// world.insert(Collider::rect(100.0, 2.0).at([0.0, -1.0]).fixed())?;
    /// let (query, ball) = (world.query(Filter::SOLID), Shape::circle(1.0)?);
    ///
    /// let landing = query.cast_shape(&ball, Pose::at([0.0, 3.0]), [0.0, -8.0]);
    /// assert_eq!(landing.map(|hit| hit.fraction), Some(0.25));
    /// let rolling = query.cast_shape(&ball, Pose::at([0.0, 1.0]), [8.0, 0.0]);
    /// assert_eq!(rolling, None);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    pub fn cast_shape(&self, shape: &Shape, at: Pose, delta: impl Into<[f32; 2]>) -> Option<Hit> {
        self.first_on_path(&Placed::shape(shape, at), Vec2::of(delta), None)
    }

    /// The first hit on each collider in a moving shape's way, in order.
    pub fn cast_shape_all(
        &self,
        shape: &Shape,
        at: Pose,
        delta: impl Into<[f32; 2]>,
        out: &mut Vec<Hit>,
    ) {
        self.all_on_path(&Placed::shape(shape, at), Vec2::of(delta), out);
    }

    /// The first hit that a collider, shape or grid, would have if it moved by `delta`, among the
    /// others that its layers and mask meet. It is not moved. A stale id hits nothing.
    pub fn cast_collider(&self, id: Id, delta: impl Into<[f32; 2]>) -> Option<Hit> {
        let slot = self.colliders.find(id)?;
        self.asked_by(slot).first_on_path(&self.placed(slot), Vec2::of(delta), Some(slot))
    }

    // The work is in functions that aren't generic, so that it is compiled with this crate's
    // optimisation and not the caller's.

    fn first_on_ray(&self, from: Vec2, delta: Vec2) -> Option<Hit> {
        self.first(&ray(from, delta)?, |slot, limit| self.ray_hit(slot, from, delta, limit))
    }

    /// In a large world, reading the cold record would take longer than the test.
    #[inline]
    pub(super) fn ray_hit(&self, slot: u32, from: Vec2, delta: Vec2, limit: f32) -> Option<RawHit> {
        let hot = self.colliders.hot[slot as usize];
        match hot.plain_shape() {
            Some(shape) => shape.raw_ray(Pose::at(hot.position), from, delta),
            None => self.placed(slot).cast_ray(from, delta, limit),
        }
    }

    fn any_on_ray(&self, from: Vec2, delta: Vec2) -> bool {
        let Some(sweep) = ray(from, delta) else { return false };
        let mut found = false;
        self.for_each_along(&sweep, |slot, limit| {
            found |= self.ray_hit(slot, from, delta, limit).is_some();
            if found { -1.0 } else { limit }
        });
        found
    }

    fn all_on_ray(&self, from: Vec2, delta: Vec2, out: &mut Vec<Hit>) {
        out.clear();
        let Some(sweep) = ray(from, delta) else { return };
        self.for_each_along(&sweep, |slot, limit| {
            let target = self.placed(slot);
            let add = |hit| out.push(self.colliders.hit(slot, hit));
            match target.solid {
                Solid::Shape(_) => target.cast_ray(from, delta, limit).into_iter().for_each(add),
                Solid::Grid(grid) => {
                    target.place(grid).cast_ray_all(from, delta, add);
                }
            }
            limit
        });
        sort_hits(out);
    }

    fn first_on_path(&self, caster: &Placed<'_>, delta: Vec2, own: Option<u32>) -> Option<Hit> {
        self.first(&path(caster, delta)?, |slot, limit| {
            (own != Some(slot)).then(|| caster.cast(delta, &self.placed(slot), limit))?
        })
    }

    fn all_on_path(&self, caster: &Placed<'_>, delta: Vec2, out: &mut Vec<Hit>) {
        out.clear();
        let Some(sweep) = path(caster, delta) else { return };
        self.for_each_along(&sweep, |slot, limit| {
            let hit = caster.cast(delta, &self.placed(slot), limit);
            out.extend(hit.map(|hit| self.colliders.hit(slot, hit)));
            limit
        });
        sort_hits(out);
    }

    /// The first of the hits that `cast` gives, for a slot and the fraction to beat.
    #[inline]
    fn first(&self, sweep: &Sweep, cast: impl Fn(u32, f32) -> Option<RawHit>) -> Option<Hit> {
        let mut best: Option<(u32, RawHit)> = None;
        self.for_each_along(sweep, |slot, limit| {
            keep_first(&mut best, slot, cast(slot, limit), limit)
        });
        best.map(|(slot, hit)| self.colliders.hit(slot, hit))
    }
}

/// Keeps a hit if it comes before the best so far. Returns the fraction that is now to be beaten.
#[inline]
pub(super) fn keep_first(
    best: &mut Option<(u32, RawHit)>,
    slot: u32,
    hit: Option<RawHit>,
    limit: f32,
) -> f32 {
    match hit {
        Some(new) if best.is_none_or(|(held, old)| (new.rank(), slot) < (old.rank(), held)) => {
            *best = Some((slot, new));
            new.fraction
        }
        _ => limit,
    }
}

/// Whether `delta` can lead from one valid point to another.
#[inline]
fn is_move(delta: Vec2) -> bool {
    (delta * 0.5).in_range()
}

#[inline]
pub(super) fn ray(from: Vec2, delta: Vec2) -> Option<Sweep> {
    (from.in_range() && is_move(delta)).then(|| Sweep::new(Aabb::point(from), delta))
}

pub(super) fn path(caster: &Placed<'_>, delta: Vec2) -> Option<Sweep> {
    (caster.pose.checked().is_ok() && is_move(delta)).then(|| Sweep::new(caster.aabb(), delta))
}

fn sort_hits(hits: &mut [Hit]) {
    // The bits of a fraction sort as it does, once adding zero has made a negative zero positive.
    hits.sort_unstable_by_key(|hit| {
        (!hit.started_inside, (hit.fraction + 0.0).to_bits(), hit.id, hit.cell)
    });
}
