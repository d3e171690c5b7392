//! Queries. Each reads its filter first.

use quadrille::{Bullet, Filter, FoundTile, Gap, Hit, Id, Nearest, Query, Vec2};
use wasm_bindgen::prelude::wasm_bindgen;

use super::builders::build;
use super::ids::Layers;
use super::{RawWorld, callback, shapes};
use crate::wire::{Arguments, Result, Write, listed, records, serve, try_listed};

records! {
    Hit: |it| it.id, it.tag, it.fraction, it.point, it.normal, it.cell, it.material, it.caster_cell,
        it.piece, it.one_way, it.started_inside;
    Nearest: |it| it.id, it.tag, it.distance, it.point, it.cell;
    FoundTile: |it| it.id, it.cell, it.tile;
    Gap: |it| it.distance, it.points;
}

fn accepts(id: Id, tag: u64) -> bool {
    callback::ask(&(id, tag)) != 0
}

fn read_filter<'a>(it: &mut Arguments<'_>, lists: &'a mut (Vec<Id>, Vec<u16>)) -> Filter<'a> {
    if !it.get::<bool>() {
        return Filter::ALL;
    }
    *lists = (it.get(), it.get());
    let filter = if it.get() { Filter::SOLID } else { Filter::ALL };
    build!(filter from it:
        |filter, Layers(mask)| filter.mask(mask),
        |filter, ()| filter.ignore_one_way(),
        |filter, ()| filter.predicate(&accepts),
    );
    filter.exclude_all(&lists.0).ignore_materials(&lists.1)
}

fn read_bullets(it: &mut Arguments<'_>) -> Vec<Bullet> {
    let (radius, positions): (f32, Vec<Vec2>) = (it.get(), it.get());
    positions.into_iter().map(|at| Bullet::circle(at, it.get::<Vec2>(), radius)).collect()
}

impl RawWorld {
    fn query<T: Write>(&self, ask: impl FnOnce(Query<'_>, &mut Arguments<'_>) -> Result<T>) -> i32 {
        serve(|it| ask(self.world.query(read_filter(it, &mut Default::default())), it))
    }

    /// Reads an id, which must be in the world.
    fn subject(&self, it: &mut Arguments<'_>) -> Result<Id> {
        let id = it.get();
        Self::found(id, self.world.contains(id).then_some(id))
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn cast_ray(&self) -> i32 {
        self.query(|query, it| Ok(query.cast_ray(it.get::<Vec2>(), it.get::<Vec2>())))
    }

    pub fn cast_ray_all(&self) -> i32 {
        self.query(|query, it| {
            listed(|out| query.cast_ray_all(it.get::<Vec2>(), it.get::<Vec2>(), out))
        })
    }

    pub fn cast_ray_any(&self) -> i32 {
        self.query(|query, it| Ok(query.cast_ray_any(it.get::<Vec2>(), it.get::<Vec2>())))
    }

    pub fn cast_shape(&self) -> i32 {
        self.query(|query, it| Ok(query.cast_shape(&shapes::read(it)?, it.get(), it.get::<Vec2>())))
    }

    pub fn cast_shape_all(&self) -> i32 {
        self.query(|query, it| {
            let shape = shapes::read(it)?;
            listed(|out| query.cast_shape_all(&shape, it.get(), it.get::<Vec2>(), out))
        })
    }

    pub fn cast_collider(&self) -> i32 {
        self.query(|query, it| Ok(query.cast_collider(self.subject(it)?, it.get::<Vec2>())))
    }

    pub fn cast_bullets(&self) -> i32 {
        self.query(|query, it| listed(|out| query.cast_bullets(&read_bullets(it), out)))
    }

    pub fn shoot(&mut self) -> i32 {
        serve(|it| {
            let mut lists = Default::default();
            let filter = read_filter(it, &mut lists);
            try_listed(|out| self.world.shoot(filter, &read_bullets(it), it.get(), out))
        })
    }

    pub fn at_point(&self) -> i32 {
        self.query(|query, it| listed(|out| query.at_point(it.get::<Vec2>(), out)))
    }

    pub fn in_aabb(&self) -> i32 {
        self.query(|query, it| listed(|out| query.in_aabb(it.get(), out)))
    }

    pub fn within(&self) -> i32 {
        self.query(|query, it| listed(|out| query.within(it.get::<Vec2>(), it.get(), out)))
    }

    pub fn within_each(&self) -> i32 {
        self.query(|query, it| {
            try_listed(|out| query.within_each(&it.get::<Vec<Vec2>>(), it.get(), out))
        })
    }

    pub fn overlapping(&self) -> i32 {
        self.query(|query, it| {
            let shape = shapes::read(it)?;
            listed(|out| query.overlapping(&shape, it.get(), out))
        })
    }

    pub fn touching(&self) -> i32 {
        self.query(|query, it| {
            let id = self.subject(it)?;
            listed(|out| query.touching(id, out))
        })
    }

    pub fn k_nearest(&self) -> i32 {
        self.query(|query, it| {
            listed(|out| query.k_nearest(it.get::<Vec2>(), it.get(), it.get(), out))
        })
    }

    pub fn k_nearest_each(&self) -> i32 {
        self.query(|query, it| {
            try_listed(|out| query.k_nearest_each(&it.get::<Vec<Vec2>>(), it.get(), it.get(), out))
        })
    }

    pub fn cells_in_aabb(&self) -> i32 {
        self.query(|query, it| try_listed(|out| query.cells_in_aabb(it.get(), out)))
    }

    pub fn cells_overlapping(&self) -> i32 {
        self.query(|query, it| {
            let shape = shapes::read(it)?;
            try_listed(|out| query.cells_overlapping(&shape, it.get(), out))
        })
    }

    pub fn cells_touching(&self) -> i32 {
        self.query(|query, it| {
            let id = self.subject(it)?;
            try_listed(|out| query.cells_touching(id, out))
        })
    }

    pub fn distance(&self) -> i32 {
        serve(|it| Ok(self.world.distance(self.subject(it)?, self.subject(it)?)))
    }
}
