//! Saves the colliders under their ids, with the changes and the history that the next move reads.
//!
//! Most colliders share their shape and their settings with others, so each of those is written
//! once. Loading inserts them afresh, which works out their bounds, masses and indexes again.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::num::NonZeroU32;

use super::actor::Actor;
use super::changes::Changes;
use super::collider::{Collider, Geometry};
use super::edits::Colliders;
use super::history::History;
use super::id::Id;
use super::physics::Physics;
use super::records::{Body, Cold, Hot};
use super::rigid::Rigid;
use super::side_table::SideTable;
use super::store::Store;
use super::stored::body_of;
use crate::error::Result;
use crate::math::{Aabb, Pose, Rotation, Vec2};
use crate::saving::{Loader, Reader, Repeats, Saver, Writer, is_bounded};
use crate::shape::Shape;
use crate::tiles::TileGrid;

/// What has been written in full.
#[derive(Default)]
struct Written {
    settings: Repeats,
    shapes: Repeats,
    /// The numbers of large shapes, which spares writing one out again just to compare it.
    by_address: BTreeMap<usize, u32>,
}

impl Colliders {
    pub(crate) fn save(&self, out: &mut Saver) {
        let Self { store, changes, history, pair_limit, groups: _, pool: _, old_positions: _ } =
            self;
        let Store { hot, bodies, free, layers: _, cold: _, rigids: _, physics: _, actors, len: _ } =
            store;
        // No limit is the same bytes whatever the size of a pointer.
        out.state.put((u32::try_from(*pair_limit).unwrap_or(u32::MAX), hot.len()));
        let mut written = Written::default();
        for (slot, hot) in (0..).zip(hot) {
            out.state.put(hot.generation);
            if hot.generation != 0 {
                save_collider(store, slot, &mut written, &mut out.state);
            }
        }
        out.state.put(Vec::from_iter(free.iter().map(|id| id.slot)));
        free.iter().for_each(|id| out.state.put(id.generation));
        out.state.put(Vec::from_iter(bodies.iter().map(|body| body.slot)));
        changes.save(&mut out.cache);
        history.save(&mut out.cache);
        actors.save(&mut out.cache, |Actor { mass, decks, velocity }, out| {
            out.put((mass, decks, velocity))
        });
    }

    /// With no cache, every collider counts as just inserted.
    pub(crate) fn load(input: &mut Loader<'_>) -> Result<Self> {
        input.begin("collider");
        let (mut all, state) = (Self::default(), &mut input.state);
        all.pair_limit = match state.take()? {
            u32::MAX => usize::MAX,
            limit => limit as usize,
        };
        let (slots, mut earlier) = (state.take_length()? as usize, Default::default());
        for _ in 0..slots {
            let slot = all.store.add_slot()?.slot;
            if let Some(generation) = NonZeroU32::new(state.take()?) {
                all.store.free.push(Id { slot, generation });
                all.load_collider(&mut earlier, state)?;
            }
        }
        let Store { hot, bodies, free, .. } = &mut all.store;
        for slot in state.take_places(slots, |slot| hot[slot].generation == 0)? {
            free.push(Id { slot, generation: state.take()? });
        }
        let order =
            state.take_places(slots, |slot| bodies.get(hot[slot].body as usize).is_some())?;
        state.require(order.len() == bodies.len())?;
        *bodies = order.iter().map(|&slot| bodies[hot[slot as usize].body as usize]).collect();
        (0..).zip(order).for_each(|(place, slot)| hot[slot as usize].body = place);

        input.begin("history of changes");
        if let Some(cache) = &mut input.cache {
            let has_rigid = all.changes.is_on;
            all.changes = Changes::load(slots, cache)?;
            cache.require(all.changes.is_on || !has_rigid)?;
            all.history = History::load(slots, cache)?;
            all.store.actors = SideTable::load(&all.store, cache, |_, cache| {
                let (mass, decks, velocity): (f32, _, Vec2) = cache.take()?;
                cache.require(mass > 0.0 && velocity.in_range())?;
                Ok(Actor { mass, decks, velocity })
            })?;
        }
        Ok(all)
    }

    fn load_collider(
        &mut self,
        (settings, shapes): &mut (Vec<Collider>, Vec<Shape>),
        input: &mut Reader<'_>,
    ) -> Result<()> {
        let mut collider = input.take_once(settings, Reader::take)?;
        collider.geometry = match input.take()? {
            true => Geometry::Grid(TileGrid::load(input)?.into()),
            false => Geometry::Shape(input.take_once(shapes, Reader::take)?),
        };
        collider.pose = Pose::new(input.take::<Vec2>()?, input.take_or(Rotation::IDENTITY)?);
        let (tag, velocity, mass): (_, _, Option<f32>) = input.take()?;
        (collider.tag, collider.body) = (tag, body_of(velocity, mass));
        collider.has_mass = mass.is_some();
        collider.physics.angular_velocity = input.take_or(0.0)?;
        let (force, torque): (Vec2, f32) = input.take_or(Default::default())?;
        let is_finite = [force.x, force.y, torque].iter().all(|number| number.is_finite());
        input.require(is_finite && collider.check().is_ok())?;
        let slot = self.insert(collider)?.slot;
        if let Some(rigid) = self.store.rigids.get_mut(slot) {
            (rigid.force, rigid.torque) = (force, torque);
        }
        Ok(())
    }
}

fn save_collider(store: &Store, slot: u32, written: &mut Written, out: &mut Writer) {
    // What is ignored here is in `collider`, or follows from it, or the crowd saves it.
    let collider = store.collider(slot);
    let Hot {
        position,
        half: _,
        generation: _,
        item: _,
        body: _,
        group: _,
        shape_type: _,
        crowd_call: _,
        flags: _,
    } = store.hot[slot as usize];
    let Cold {
        geometry,
        rotation,
        tag,
        has_mass,
        bounds: _,
        one_way: _,
        bounciness: _,
        has_bounciness: _,
        surface_speed: _,
        materials: _,
    } = &store.cold[slot as usize];
    let (velocity, mass, applied) = match (store.rigids.get(slot), store.body(slot)) {
        (Some(&rigid), _) => {
            let Rigid {
                velocity,
                force,
                torque,
                own_mass,
                natural_mass: _,
                mass: _,
                inertia: _,
                center: _,
            } = rigid;
            let is_moving = velocity.x.to_bits() | velocity.y.to_bits() != 0;
            (is_moving.then_some(velocity), own_mass, (force, torque))
        }
        (_, Some(&Body { velocity, mass, slot: _, bounciness: _ })) => {
            (Some(velocity), has_mass.then_some(mass), Default::default())
        }
        _ => Default::default(),
    };
    let (spin, plain) = (collider.physics.angular_velocity, Collider::circle(0.0));
    let settings = Collider {
        geometry: plain.geometry,
        pose: plain.pose,
        tag: plain.tag,
        body: plain.body,
        has_mass: plain.has_mass,
        physics: Physics { angular_velocity: 0.0, ..collider.physics },
        ..collider
    };
    out.put_once(settings, &mut written.settings);
    out.put(geometry.grid().is_some());
    match geometry {
        Geometry::Grid(grid) => grid.save(out),
        Geometry::Shape(shape) => {
            match shape.address().and_then(|at| written.by_address.get(&at)) {
                Some(number) => out.put(number),
                None => {
                    let number = out.put_once(shape, &mut written.shapes);
                    written.by_address.extend(shape.address().map(|at| (at, number)));
                }
            }
        }
    }
    out.put(position);
    out.put_unless(*rotation, Rotation::IDENTITY);
    out.put((tag, velocity, mass));
    out.put_unless(spin, 0.0);
    out.put_unless(applied, Default::default());
}

impl Changes {
    fn save(&self, out: &mut Writer) {
        let Self { is_on, kinds, slots, digs } = self;
        out.put((is_on, slots));
        slots.iter().for_each(|&slot| out.put(kinds[slot as usize]));
        out.put(digs);
    }

    fn load(slot_count: usize, input: &mut Reader<'_>) -> Result<Self> {
        let (is_on, slots) = (input.take()?, input.take_places(slot_count, |_| true)?);
        let mut kinds = alloc::vec![0; if is_on { slot_count } else { 0 }];
        for &slot in &slots {
            let kind = input.take_if(|&kind: &u8| is_on && kind != 0)?;
            kinds[slot as usize] = kind;
        }
        let is_valid = |&(slot, area): &(u32, Aabb)| {
            kinds.get(slot as usize).is_some_and(|&kind| kind != 0)
                && area.is_ordered()
                && is_bounded([area.min, area.max])
        };
        let digs = input.take_if(|digs: &Vec<_>| digs.iter().all(is_valid))?;
        Ok(Self { is_on, kinds, slots, digs })
    }
}

impl<T> SideTable<T> {
    pub(crate) fn save(&self, out: &mut Writer, mut put: impl FnMut(&T, &mut Writer)) {
        out.put(Vec::from_iter(self.iter().map(|(slot, _)| slot)));
        self.iter().for_each(|(_, value)| put(value, out));
    }

    /// Every entry must belong to a collider.
    pub(crate) fn load(
        store: &Store,
        input: &mut Reader<'_>,
        mut take: impl FnMut(u32, &mut Reader<'_>) -> Result<T>,
    ) -> Result<Self> {
        let mut table = Self::default();
        for slot in input.take_places(store.hot.len(), |at| store.hot[at].generation != 0)? {
            table.set(slot, take(slot, input)?);
        }
        Ok(table)
    }
}
