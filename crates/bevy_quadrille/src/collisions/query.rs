//! Quadrille's queries, in terms of entities and Bevy's vectors.

use std::cell::Cell;
use std::fmt;
use std::thread::LocalKey;

use bevy_ecs::entity::Entity;
use bevy_math::{Isometry2d, Rect, Vec2};
use quadrille::{Aabb, Filter, Id, Pose, Query, Rotation, Shape};

use crate::error::Result;
use crate::{CollisionWorld, FoundTile, Hit, Nearest};

// Results on their way to the caller's list. Queries share the world, so each thread has its own.
thread_local! {
    static IDS: Cell<Vec<Id>> = Cell::default();
    static WITHIN: Cell<Vec<(usize, Id)>> = Cell::default();
    static HITS: Cell<Vec<quadrille::Hit>> = Cell::default();
    static NEAREST: Cell<Vec<quadrille::Nearest>> = Cell::default();
    static TILES: Cell<Vec<quadrille::FoundTile>> = Cell::default();
}

/// As many as a [`Filter`] has room for.
const MOST_CHAINED: usize = 16;

/// Which colliders a [`CollisionQuery`] may find. Start from [`ALL`](Self::ALL) or
/// [`SOLID`](Self::SOLID), and narrow it.
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct CollisionFilter<'a> {
    inner: Filter<'a>,
    /// Those left out one at a time, and how many there have been.
    excluded: ([Option<Entity>; MOST_CHAINED], usize),
    list: &'a [Entity],
    predicate: Option<&'a (dyn Fn(Entity) -> bool + Sync)>,
}

impl<'a> CollisionFilter<'a> {
    /// Every collider that is switched on.
    pub const ALL: Self = Self {
        inner: Filter::ALL,
        excluded: ([None; MOST_CHAINED], 0),
        list: &[],
        predicate: None,
    };
    /// The same, without sensors.
    pub const SOLID: Self = Self { inner: Filter::SOLID, ..Self::ALL };

    /// Finds only colliders on one of these layers.
    pub const fn mask(self, mask: u64) -> Self {
        Self { inner: self.inner.mask(mask), ..self }
    }

    /// Leaves out an entity, such as the one that is asking. Call it again for each of up to 16; for
    /// more, use [`exclude_all`](Self::exclude_all). After a seventeenth call it finds nothing.
    pub const fn exclude(mut self, entity: Entity) -> Self {
        if self.excluded.1 < MOST_CHAINED {
            self.excluded.0[self.excluded.1] = Some(entity);
        }
        self.excluded.1 += 1;
        self
    }

    /// Leaves out every entity in a list of any length. If it is called again, those of the shorter
    /// list count as calls of [`exclude`](Self::exclude).
    pub fn exclude_all(self, entities: &'a [Entity]) -> Self {
        let is_longer = entities.len() > self.list.len();
        let (list, rest) = if is_longer { (entities, self.list) } else { (self.list, entities) };
        rest.iter().copied().fold(Self { list, ..self }, Self::exclude)
    }

    /// Takes tiles of these materials for empty, so that the faces behind them can be hit.
    pub const fn ignore_materials(self, materials: &'a [u16]) -> Self {
        Self { inner: self.inner.ignore_materials(materials), ..self }
    }

    /// Leaves out one-way colliders and one-way tiles.
    pub const fn ignore_one_way(self) -> Self {
        Self { inner: self.inner.ignore_one_way(), ..self }
    }

    /// Finds only entities that `accepts` says yes to.
    pub const fn predicate(self, accepts: &'a (dyn Fn(Entity) -> bool + Sync)) -> Self {
        Self { predicate: Some(accepts), ..self }
    }
}

impl fmt::Debug for CollisionFilter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("CollisionFilter");
        fields.field("inner", &self.inner).field("excluded", &self.excluded).finish_non_exhaustive()
    }
}

/// Asks about a place, a path or a shape, by the rules of [`quadrille::Query`].
///
/// Lists are cleared first. Keep them in a `Local`, and a frame allocates nothing.
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_math::Vec2, bevy_quadrille::*};
/// fn dig(mut collisions: Collisions) -> Result {
///     let hit = collisions.query(CollisionFilter::SOLID).cast_ray(Vec2::ZERO, Vec2::X * 100.0);
///     if let Some(Hit { entity, cell: Some(cell), .. }) = hit {
///         collisions.set_tile(entity, cell, Tile::EMPTY)?;
///     }
///     Ok(())
/// }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct CollisionQuery<'a> {
    world: &'a CollisionWorld,
    filter: CollisionFilter<'a>,
}

impl CollisionWorld {
    /// Starts a query among the colliders that pass `filter`.
    pub fn query<'a>(&'a self, filter: CollisionFilter<'a>) -> CollisionQuery<'a> {
        CollisionQuery { world: self, filter }
    }
}

impl CollisionQuery<'_> {
    /// The entities whose colliders contain a point.
    pub fn at_point(&self, point: Vec2, out: &mut Vec<Entity>) {
        self.entities(out, |query, ids| query.at_point(point, ids));
    }

    /// Those that overlap an area.
    pub fn in_rect(&self, area: Rect, out: &mut Vec<Entity>) {
        self.entities(out, |query, ids| query.in_aabb(Aabb::new(area.min, area.max), ids));
    }

    /// Those that have any part within `radius` of `center`.
    pub fn within(&self, center: Vec2, radius: f32, out: &mut Vec<Entity>) {
        self.entities(out, |query, ids| query.within(center, radius, ids));
    }

    /// Those within `radius` of each of `centers`, with that one's place in the list. It is several
    /// times as fast as a call for each. Fails beyond the pair limit.
    pub fn within_each(
        &self,
        centers: &[Vec2],
        radius: f32,
        out: &mut Vec<(usize, Entity)>,
    ) -> Result<()> {
        let convert =
            |world: &CollisionWorld, &(place, id): &(usize, Id)| (place, world.entity(id));
        Ok(self.list(&WITHIN, convert, out, |query, found| {
            query.within_each(centers, radius, found)
        })?)
    }

    /// Those that a shape would overlap.
    pub fn overlapping(&self, shape: &Shape, at: impl Into<Isometry2d>, out: &mut Vec<Entity>) {
        self.entities(out, |query, ids| query.overlapping(shape, pose(at.into()), ids));
    }

    /// Those that one entity's collider overlaps, among those that its layers meet.
    pub fn touching(&self, entity: Entity, out: &mut Vec<Entity>) {
        self.entities(out, |query, ids| match self.world.id(entity) {
            Some(id) => query.touching(id, ids),
            None => ids.clear(),
        });
    }

    /// The tiles that overlap an area. Fails if they are more than the pair limit.
    pub fn cells_in_rect(&self, area: Rect, out: &mut Vec<FoundTile>) -> Result<()> {
        self.tiles(out, |query, tiles| query.cells_in_aabb(Aabb::new(area.min, area.max), tiles))
    }

    /// The tiles that have any part within `radius` of `center`, with the same limit.
    pub fn cells_within(&self, center: Vec2, radius: f32, out: &mut Vec<FoundTile>) -> Result<()> {
        self.tiles(out, |query, tiles| query.cells_within(center, radius, tiles))
    }

    /// The tiles that a shape would overlap, with the same limit.
    pub fn cells_overlapping(
        &self,
        shape: &Shape,
        at: impl Into<Isometry2d>,
        out: &mut Vec<FoundTile>,
    ) -> Result<()> {
        self.tiles(out, |query, tiles| query.cells_overlapping(shape, pose(at.into()), tiles))
    }

    /// The nearest collider, if one is within `max_distance`.
    pub fn nearest(&self, point: Vec2, max_distance: f32) -> Option<Nearest> {
        self.ask(|query| query.nearest(point, max_distance)).map(|near| self.world.nearest(&near))
    }

    /// The `k` nearest colliders within `max_distance`, nearest first.
    pub fn k_nearest(&self, point: Vec2, k: usize, max_distance: f32, out: &mut Vec<Nearest>) {
        self.list(&NEAREST, CollisionWorld::nearest, out, |query, found| {
            query.k_nearest(point, k, max_distance, found);
        });
    }

    /// The first hit of a ray from `from` to `from + delta`.
    pub fn cast_ray(&self, from: Vec2, delta: Vec2) -> Option<Hit> {
        self.ask(|query| query.cast_ray(from, delta)).map(|hit| self.world.hit(&hit))
    }

    /// Every hit of a ray, in order.
    pub fn cast_ray_all(&self, from: Vec2, delta: Vec2, out: &mut Vec<Hit>) {
        self.list(&HITS, CollisionWorld::hit, out, |query, hits| {
            query.cast_ray_all(from, delta, hits)
        });
    }

    /// Whether a ray hits anything, as for a line of sight.
    pub fn cast_ray_any(&self, from: Vec2, delta: Vec2) -> bool {
        self.ask(|query| query.cast_ray_any(from, delta))
    }

    /// The first hit of a shape that moves from `at` by `delta`, without turning.
    pub fn cast_shape(&self, shape: &Shape, at: impl Into<Isometry2d>, delta: Vec2) -> Option<Hit> {
        let hit = self.ask(|query| query.cast_shape(shape, pose(at.into()), delta));
        hit.map(|hit| self.world.hit(&hit))
    }

    /// The first hit on each collider in a moving shape's way, in order.
    pub fn cast_shape_all(
        &self,
        shape: &Shape,
        at: impl Into<Isometry2d>,
        delta: Vec2,
        out: &mut Vec<Hit>,
    ) {
        self.list(&HITS, CollisionWorld::hit, out, |query, hits| {
            query.cast_shape_all(shape, pose(at.into()), delta, hits);
        });
    }

    /// The first hit that an entity's collider would have if it moved by `delta`.
    pub fn cast_collider(&self, entity: Entity, delta: Vec2) -> Option<Hit> {
        let id = self.world.id(entity)?;
        self.ask(|query| query.cast_collider(id, delta)).map(|hit| self.world.hit(&hit))
    }

    fn ask<T>(&self, ask: impl FnOnce(Query<'_>) -> T) -> T {
        let CollisionFilter { inner, excluded: (chained, count), list, predicate } = self.filter;
        let chained = chained.into_iter().filter_map(|entity| self.world.id(entity?));
        let filter =
            chained.fold(if count > MOST_CHAINED { inner.mask(0) } else { inner }, Filter::exclude);
        if list.is_empty() && predicate.is_none() {
            return ask(self.world.inner.query(filter));
        }
        let accepts = |_, tag| {
            let entity = Entity::from_bits(tag);
            !list.contains(&entity) && predicate.is_none_or(|accepts| accepts(entity))
        };
        ask(self.world.inner.query(filter.predicate(&accepts)))
    }

    fn entities(&self, out: &mut Vec<Entity>, ask: impl FnOnce(Query<'_>, &mut Vec<Id>)) {
        self.list(&IDS, |world, &id| world.entity(id), out, ask);
    }

    fn tiles(
        &self,
        out: &mut Vec<FoundTile>,
        ask: impl FnOnce(Query<'_>, &mut Vec<quadrille::FoundTile>) -> quadrille::Result<()>,
    ) -> Result<()> {
        Ok(self.list(&TILES, CollisionWorld::found_tile, out, ask)?)
    }

    fn list<Found, Listed, Outcome>(
        &self,
        buffer: &'static LocalKey<Cell<Vec<Found>>>,
        convert: impl Fn(&CollisionWorld, &Found) -> Listed,
        out: &mut Vec<Listed>,
        ask: impl FnOnce(Query<'_>, &mut Vec<Found>) -> Outcome,
    ) -> Outcome {
        // Taken and not borrowed, as a predicate may make a query of its own.
        let mut found = buffer.take();
        let outcome = self.ask(|query| ask(query, &mut found));
        out.clear();
        out.extend(found.iter().map(|item| convert(self.world, item)));
        buffer.set(found);
        outcome
    }
}

fn pose(Isometry2d { rotation, translation }: Isometry2d) -> Pose {
    // A query with a NaN finds nothing, which is also the answer for a rotation that is none.
    let rotation = Rotation::facing([rotation.cos, rotation.sin]);
    Pose::new(translation, rotation.unwrap_or_else(|| Rotation::radians(f32::NAN)))
}
