//! `BoxIndex`.

use quadrille::{Aabb, BoxHit, BoxIndex, Neighbor, Neighbors, Vec2};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::wire::{Write, listed, records, serve, try_listed};

/// Lower than the library's own, so that the results fit in wasm's 4 GB.
const PAIR_LIMIT: usize = 20_000_000;

records! {
    Neighbor: |it| it.item, it.distance;
    BoxHit: |it| it.item, it.fraction, it.point, it.normal, it.started_inside;
}

impl Write for Neighbors {
    fn write(&self, out: &mut Vec<f64>) {
        for item in 0..self.len() as u32 {
            self.of(item).iter().for_each(|neighbor| (item, neighbor).write(out));
        }
    }
}

#[wasm_bindgen]
pub struct RawIndex {
    index: BoxIndex,
    boxes: Vec<Aabb>,
    pairs: Vec<(u32, u32)>,
    neighbors: Neighbors,
}

#[wasm_bindgen]
impl RawIndex {
    pub fn create() -> Self {
        let mut index = BoxIndex::new();
        index.set_pair_limit(PAIR_LIMIT);
        Self { index, boxes: Vec::new(), pairs: Vec::new(), neighbors: Neighbors::default() }
    }

    pub fn size(&self) -> usize {
        self.index.len()
    }

    pub fn set_pair_limit(&mut self, limit: usize) {
        self.index.set_pair_limit(limit);
    }

    /// Makes room for the next rebuild's boxes, and says where they go, as four `f32` each.
    pub fn boxes_address(&mut self, count: usize) -> *mut f32 {
        self.boxes.resize(count, Aabb::default());
        self.boxes.as_mut_ptr().cast()
    }

    pub fn rebuild(&mut self) -> i32 {
        serve(|_| Ok(self.index.rebuild(&self.boxes)?))
    }

    pub fn pairs(&mut self) -> i32 {
        serve(|_| Ok(self.index.pairs(&mut self.pairs).map(|()| &self.pairs)?))
    }

    pub fn pairs_with(&mut self, other: &Self) -> i32 {
        serve(|_| try_listed(|out| self.index.pairs_with(&other.index, out)))
    }

    pub fn in_aabb(&self) -> i32 {
        serve(|it| listed(|out| self.index.in_aabb(it.get(), out)))
    }

    pub fn k_nearest(&self) -> i32 {
        serve(|it| listed(|out| self.index.k_nearest(it.get::<Vec2>(), it.get(), it.get(), out)))
    }

    pub fn k_nearest_each(&mut self) -> i32 {
        serve(|it| {
            self.index.k_nearest_each(it.get(), it.get(), &mut self.neighbors)?;
            Ok(&self.neighbors)
        })
    }

    pub fn cast_ray(&self) -> i32 {
        serve(|it| Ok(self.index.cast_ray(it.get::<Vec2>(), it.get::<Vec2>())))
    }

    pub fn cast_ray_all(&self) -> i32 {
        serve(|it| listed(|out| self.index.cast_ray_all(it.get::<Vec2>(), it.get::<Vec2>(), out)))
    }
}
