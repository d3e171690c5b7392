//! Holds the colliders, in parallel arrays indexed by slot.

use alloc::vec::Vec;
use core::num::NonZeroU32;

use super::actor::Actor;
use super::collider::{BODY_AT_REST, Collider, Geometry};
use super::id::Id;
use super::layers::Layers;
use super::physics::Physics;
use super::records::{Body, Cold, Hot, NO_BODY, ShapeType};
use super::rigid::Rigid;
use super::side_table::SideTable;
use crate::error::{Error, Result};
use crate::index::simd::push_sparingly;
use crate::math::{Aabb, MAX_COORDINATE, Pose, Rotation, Vec2};
use crate::prefetch::prefetch;
use crate::snapshot::state;

/// Leaves the top bits of an item's number to the index.
const MOST_COLLIDERS: usize = 1 << 28;
/// With any position added, bounds this large are still within what an index accepts.
const FARTHEST_BOUND: f32 = 8.0 * MAX_COORDINATE;

state! {
    #[derive(Debug, Default)]
    pub(crate) struct Store {
        pub(crate) hot: Vec<Hot>,
        pub(crate) layers: Vec<Layers>,
        pub(crate) cold: Vec<Cold>,
        pub(crate) bodies: Vec<Body>,
        pub(crate) rigids: SideTable<Rigid>,
        pub(crate) actors: SideTable<Actor>,
        pub(super) physics: SideTable<Physics>,
        /// The next id of each vacant slot. The last is used first.
        pub(super) free: Vec<Id>,
        pub(super) len: usize,
    }
}

impl Store {
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// The slot of a collider that is still here.
    #[inline]
    pub(crate) fn find(&self, id: Id) -> Option<u32> {
        let hot = self.hot.get(id.slot as usize)?;
        hot.is_named(id).then_some(id.slot)
    }

    /// Asks for the hot record of any slot, even one that doesn't exist.
    #[inline]
    pub(crate) fn prefetch(&self, slot: u32) {
        prefetch::<true, _>(self.hot.as_ptr().wrapping_add(slot as usize));
    }

    /// Asks for every cache line of a cold record.
    #[inline]
    pub(crate) fn prefetch_cold(&self, slot: u32) {
        let start = self.cold.as_ptr().wrapping_add(slot as usize).cast::<u8>();
        for offset in [0, size_of::<Cold>() / 2, size_of::<Cold>() - 1] {
            prefetch::<true, _>(start.wrapping_add(offset));
        }
    }

    /// [`find`](Self::find), for an edit.
    #[inline]
    pub(crate) fn slot(&self, id: Id) -> Result<u32> {
        self.find(id).ok_or(Error::StaleId { bits: id.to_bits() })
    }

    /// The id in an occupied slot.
    #[inline]
    pub(crate) fn id(&self, slot: u32) -> Id {
        Id::new(slot, self.hot[slot as usize].generation)
    }

    /// The id in any slot.
    pub(crate) fn occupant(&self, slot: u32) -> Option<Id> {
        Some(Id { slot, generation: NonZeroU32::new(self.hot[slot as usize].generation)? })
    }

    #[inline]
    pub(crate) fn pose(&self, slot: u32) -> Pose {
        Pose::new(self.hot[slot as usize].position, self.cold[slot as usize].rotation)
    }

    /// Rounding a sum never changes which of two is greater, so colliders that touch have boxes
    /// that touch, however far they are from the origin.
    #[inline]
    pub(crate) fn aabb(&self, slot: u32) -> Aabb {
        let hot = &self.hot[slot as usize];
        self.aabb_at(slot, hot, hot.position)
    }

    /// The box that the collider with this slot and record would have at `position`.
    #[inline]
    pub(crate) fn aabb_at(&self, slot: u32, hot: &Hot, position: Vec2) -> Aabb {
        if hot.is_simple() {
            return Aabb::new(position - hot.half, position + hot.half);
        }
        let bounds = self.cold[slot as usize].bounds;
        Aabb::new(position + bounds.min, position + bounds.max)
    }

    /// Stores a checked collider, in no group.
    pub(super) fn insert(&mut self, collider: Collider) -> Result<Id> {
        let id = match self.free.pop() {
            Some(id) => id,
            None => self.add_slot()?,
        };
        let at = id.slot as usize;
        let hot = &mut self.hot[at];
        (hot.position, hot.generation) = (collider.pose.position, id.generation.get());
        hot.set(Hot::FIXED, collider.fixed);
        hot.set(Hot::SENSOR, collider.sensor);
        hot.set(Hot::ONE_WAY, collider.one_way.is_some());
        self.layers[at] = collider.layers;
        self.cold[at] = Cold {
            geometry: collider.geometry,
            rotation: collider.pose.rotation,
            bounds: Aabb::default(),
            tag: collider.tag,
            one_way: collider.one_way.unwrap_or_default(),
            bounciness: collider.bounciness.unwrap_or(1.0),
            has_bounciness: collider.bounciness.is_some(),
            has_mass: collider.has_mass,
            surface_speed: collider.surface_speed,
            materials: collider.materials,
        };
        if let Some((velocity, mass)) = collider.body {
            let body = self.make_body(id.slot);
            (body.velocity, body.mass) = (velocity, mass);
        }
        if collider.physics != Physics::DEFAULT {
            self.set_physics(id.slot, collider.physics);
        }
        self.measure(id.slot);
        self.len += 1;
        Ok(id)
    }

    pub(super) fn add_slot(&mut self) -> Result<Id> {
        if self.hot.len() >= MOST_COLLIDERS {
            return Err(Error::TooMany {
                what: "colliders",
                limit: MOST_COLLIDERS as u64,
                advice: "remove some, or put terrain in a tile grid",
            });
        }
        let slot = self.hot.len() as u32;
        push_sparingly(&mut self.hot, Hot::VACANT);
        push_sparingly(&mut self.layers, Layers::DEFAULT);
        push_sparingly(&mut self.cold, Cold::vacant());
        Ok(Id { slot, generation: NonZeroU32::MIN })
    }

    /// Vacates the slot of a collider that is in no group.
    pub(super) fn remove(&mut self, id: Id) {
        self.take_body(id.slot);
        self.rigids.remove(id.slot);
        self.physics.remove(id.slot);
        self.actors.remove(id.slot);
        self.hot[id.slot as usize] = Hot::VACANT;
        self.cold[id.slot as usize] = Cold::vacant();
        // A slot that has run out of generations is retired, so that no id ever comes back.
        if let Some(generation) = id.generation.checked_add(1) {
            self.free.push(Id { generation, ..id });
        }
        self.len -= 1;
    }

    /// A copy of a collider, as it could be inserted again.
    pub(crate) fn collider(&self, slot: u32) -> Collider {
        let (hot, cold) = (&self.hot[slot as usize], &self.cold[slot as usize]);
        Collider {
            geometry: cold.geometry.clone(),
            pose: self.pose(slot),
            layers: self.layers[slot as usize],
            tag: cold.tag,
            fixed: hot.is_fixed(),
            sensor: hot.is_sensor(),
            disabled: !hot.is_enabled(),
            one_way: hot.has(Hot::ONE_WAY).then_some(cold.one_way),
            body: match self.rigids.get(slot) {
                Some(rigid) => Some((rigid.velocity, rigid.own_mass.unwrap_or(BODY_AT_REST.1)))
                    .filter(|&body| cold.has_mass || body != BODY_AT_REST),
                None => self.body(slot).map(|body| (body.velocity, body.mass)),
            },
            has_mass: cold.has_mass,
            physics: *self.physics(slot),
            bounciness: self.own_bounciness(slot, None),
            surface_speed: cold.surface_speed,
            materials: cold.materials.clone(),
        }
    }

    #[inline]
    pub(crate) fn body(&self, slot: u32) -> Option<&Body> {
        self.bodies.get(self.hot[slot as usize].body as usize)
    }

    #[inline]
    pub(super) fn body_mut(&mut self, slot: u32) -> Option<&mut Body> {
        self.bodies.get_mut(self.hot[slot as usize].body as usize)
    }

    fn take_body(&mut self, slot: u32) -> Option<Body> {
        let place = core::mem::replace(&mut self.hot[slot as usize].body, NO_BODY);
        let body = (place != NO_BODY).then(|| self.bodies.swap_remove(place as usize))?;
        if let Some(moved) = self.bodies.get(place as usize) {
            self.hot[moved.slot as usize].body = place;
        }
        Some(body)
    }

    /// A body that becomes rigid keeps its velocity, and its mass if that was set. It has yet to be
    /// weighed.
    pub(super) fn set_physics(&mut self, slot: u32, physics: Physics) {
        let at = slot as usize;
        if physics.is_rigid && !self.hot[at].has(Hot::RIGID) {
            let body = self.take_body(slot);
            let velocity = body.map_or(Vec2::ZERO, |body| body.velocity);
            let own_mass = body.filter(|_| self.cold[at].has_mass).map(|body| body.mass);
            self.rigids.set(slot, Rigid { velocity, own_mass, ..Rigid::default() });
        } else if !physics.is_rigid && self.rigids.remove(slot).is_some() {
            self.cold[at].has_mass = false;
        }
        self.hot[at].set(Hot::RIGID, physics.is_rigid);
        self.hot[at].set(Hot::PHYSICS, true);
        self.physics.set(slot, physics.without_negative_zeros());
    }

    /// A collider's body, which is added if it had none.
    #[inline]
    pub(super) fn make_body(&mut self, slot: u32) -> &mut Body {
        let hot = &mut self.hot[slot as usize];
        if hot.body == NO_BODY {
            hot.body = self.bodies.len() as u32;
            let (velocity, mass) = BODY_AT_REST;
            let bounciness = self.cold[slot as usize].bounciness;
            self.bodies.push(Body { slot, velocity, mass, bounciness });
        }
        &mut self.bodies[hot.body as usize]
    }

    /// Works out the shape type and bounds again, after the geometry has changed.
    pub(super) fn measure(&mut self, slot: u32) {
        self.turn(slot, self.cold[slot as usize].rotation);
    }

    /// The same, for a new rotation. Returns its box, from its position.
    #[inline(always)]
    pub(super) fn turn(&mut self, slot: u32, rotation: Rotation) -> Aabb {
        let (hot, cold) = (&mut self.hot[slot as usize], &mut self.cold[slot as usize]);
        cold.rotation = rotation;
        let bounds = match &cold.geometry {
            Geometry::Shape(shape) => {
                if let Some(radius) = shape.as_circle() {
                    (hot.shape_type, hot.half) = (ShapeType::Circle, Vec2::splat(radius));
                    return Aabb::new(-hot.half, hot.half);
                }
                if let Some(half) = shape.as_upright_rect(rotation) {
                    (hot.shape_type, hot.half) = (ShapeType::UprightRect, half);
                    hot.set(Hot::TURNED, rotation != Rotation::IDENTITY);
                    return Aabb::new(-hot.half, hot.half);
                }
                hot.shape_type = ShapeType::Other;
                shape.turned_aabb(rotation)
            }
            Geometry::Grid(grid) => {
                hot.shape_type = ShapeType::Grid;
                turned(grid.aabb().unwrap_or_default(), rotation)
            }
        };
        let limit = Vec2::splat(FARTHEST_BOUND);
        let clamp = |corner: Vec2| corner.max(-limit).min(limit);
        cold.bounds = Aabb::new(clamp(bounds.min), clamp(bounds.max));
        cold.bounds
    }
}

/// A box around a turned box, padded to cover the rounding of its corners.
pub(crate) fn turned(aabb: Aabb, rotation: Rotation) -> Aabb {
    let Aabb { min, max } = aabb;
    let corners = [min, max, Vec2::new(min.x, max.y), Vec2::new(max.x, min.y)];
    let around = |all: Aabb, &corner: &Vec2| all.union(Aabb::point(rotation.apply(corner)));
    let padding = 8.0 * f32::EPSILON * min.abs().max(max.abs()).max_element();
    corners.iter().fold(Aabb::EMPTY, around).grown(padding)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_out_of_generations_is_never_used_again() {
        let mut store = Store::default();
        store.insert(Collider::circle(1.0)).unwrap();
        store.hot[0].generation = u32::MAX;
        store.remove(store.id(0));
        assert_eq!(store.insert(Collider::circle(1.0)).unwrap().slot, 1);
    }

    #[test]
    fn two_hot_records_share_a_cache_line() {
        assert_eq!(size_of::<Hot>(), 32);
    }
}
