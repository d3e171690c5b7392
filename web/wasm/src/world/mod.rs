//! `World`: its life, and the calls that take in all of its colliders.

mod builders;
mod callback;
mod colliders;
pub mod ids;
mod joints;
mod moves;
mod queries;
mod shapes;
mod tiles;

use quadrille::{Contact, DebugLine, Event, EventKind, Id, Impact, JointId, LineKind, Vec2, World};
use wasm_bindgen::prelude::wasm_bindgen;

use self::ids::Layers;
use crate::wire::{Result, listed, records, serve, try_listed};

/// Lower than the library's own, so that the results fit in wasm's 4 GB.
const PAIR_LIMIT: usize = 5_000_000;
const LINE_KINDS: [LineKind; 5] =
    [LineKind::Moving, LineKind::Fixed, LineKind::Sensor, LineKind::Disabled, LineKind::Asleep];

records! {
    Contact: |it| it.a, it.b, it.normal, it.depth, it.points()[0], it.points().get(1).copied(),
        it.cell_a, it.cell_b, it.piece_a, it.piece_b;
    Event: |it| it.kind == EventKind::Ended, it.a, it.b, it.tag_a, it.tag_b;
    Impact: |it| it.a, it.b, it.tag_a, it.tag_b, it.fraction, it.point, it.normal, it.speed,
        it.impulse, it.cell_a, it.cell_b;
    DebugLine: |it| it.from, it.to, LINE_KINDS.iter().position(|&kind| kind == it.kind);
}

#[wasm_bindgen]
pub struct RawWorld {
    world: World,
    /// Those of the last step.
    impacts: Vec<Impact>,
}

impl RawWorld {
    /// What a getter gave, which is `None` for a stale id.
    fn found<T>(id: Id, value: Option<T>) -> Result<T> {
        value.ok_or_else(|| ids::no_collider(id.to_bits()))
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn create() -> Self {
        let mut world = World::new();
        world.set_pair_limit(PAIR_LIMIT);
        Self { world, impacts: Vec::new() }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.world.clone_from(&other.world);
        self.impacts.clone_from(&other.impacts);
    }

    pub fn save(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.world.save(&mut bytes);
        bytes
    }

    pub fn load(&mut self, bytes: &[u8]) -> i32 {
        serve(|_| {
            let world = World::load(bytes)?;
            let joints = world.joint_ids().map(JointId::to_bits);
            world.ids().map(Id::to_bits).chain(joints).try_for_each(ids::check)?;
            self.world = world;
            Ok(())
        })
    }

    pub fn checksum(&self) -> i32 {
        let sum = self.world.checksum();
        serve(|_| Ok([(sum >> 32) as u32, sum as u32]))
    }

    pub fn size(&self) -> usize {
        self.world.len()
    }

    pub fn clear(&mut self) {
        self.world.clear();
    }

    pub fn set_pair_limit(&mut self, limit: usize) {
        self.world.set_pair_limit(limit);
    }

    pub fn set_sleeping(&mut self, allowed: bool) {
        self.world.set_sleeping(allowed);
    }

    pub fn set_impact_limit(&mut self, limit: u32) {
        self.world.set_impact_limit(limit);
    }

    pub fn ids(&self) -> i32 {
        serve(|_| Ok(self.world.ids().collect::<Vec<_>>()))
    }

    pub fn gravity(&self) -> i32 {
        serve(|_| Ok(self.world.gravity()))
    }

    pub fn set_gravity(&mut self) -> i32 {
        serve(|it| Ok(self.world.set_gravity(it.get::<Vec2>())?))
    }

    pub fn step(&mut self) -> i32 {
        serve(|it| Ok(self.world.step(it.get(), &mut self.impacts)?))
    }

    pub fn impacts(&self) -> i32 {
        serve(|_| Ok(&self.impacts))
    }

    pub fn moved_bodies(&self) -> i32 {
        let posed = |&id| Some((id, self.world.pose(id)?));
        serve(|_| Ok(self.world.moved_bodies().iter().filter_map(posed).collect::<Vec<_>>()))
    }

    pub fn pairs(&mut self) -> i32 {
        serve(|it| {
            try_listed(|out| match it.get::<Option<[_; 2]>>() {
                Some([Layers(first), Layers(second)]) => {
                    self.world.pairs_between(first, second, out)
                }
                None => self.world.pairs(out),
            })
        })
    }

    pub fn contacts(&mut self) -> i32 {
        serve(|it| {
            try_listed(|out| match it.get::<Option<[_; 2]>>() {
                Some([Layers(first), Layers(second)]) => {
                    self.world.contacts_between(first, second, out)
                }
                None => self.world.contacts(out),
            })
        })
    }

    pub fn contacts_of(&mut self) -> i32 {
        serve(|it| try_listed(|out| self.world.contacts_of(it.get(), out)))
    }

    pub fn events(&mut self) -> i32 {
        serve(|_| try_listed(|out| self.world.events(out)))
    }

    pub fn shape_lines(&self) -> i32 {
        serve(|it| listed(|out| self.world.shape_lines(it.get(), out)))
    }
}
