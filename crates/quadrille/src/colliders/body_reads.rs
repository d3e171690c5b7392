//! Reads a collider's physics: its own, a material's, or the default.

use super::physics::Physics;
use super::records::Hot;
use super::store::Store;
use crate::math::{Frame, Point, Vec2};

impl Store {
    /// Whether any collider's physics may differ from the default.
    pub(crate) fn has_physics(&self) -> bool {
        !self.physics.is_empty()
    }

    #[inline]
    pub(crate) fn physics(&self, slot: u32) -> &Physics {
        self.physics.get(slot).unwrap_or(&Physics::DEFAULT)
    }

    /// `material` is that of a tile, if the collider is a grid.
    #[inline]
    pub(crate) fn friction(&self, slot: u32, material: Option<u16>) -> f32 {
        let materials = &self.cold[slot as usize].materials;
        let own = material.and_then(|number| materials.get(number).friction);
        own.unwrap_or(self.physics(slot).friction)
    }

    /// The bounciness that the user set on a collider or its material, if any.
    #[inline]
    pub(crate) fn own_bounciness(&self, slot: u32, material: Option<u16>) -> Option<f32> {
        let cold = &self.cold[slot as usize];
        let own = material.and_then(|number| cold.materials.get(number).bounciness);
        own.or(cold.has_bounciness.then_some(cold.bounciness))
    }

    /// As [`own_bounciness`](Self::own_bounciness), with the default for its kind.
    #[inline]
    pub(crate) fn bounciness(&self, slot: u32, material: Option<u16>) -> f32 {
        let is_rigid = self.hot[slot as usize].has(Hot::RIGID);
        self.own_bounciness(slot, material).unwrap_or(if is_rigid { 0.0 } else { 1.0 })
    }

    /// A rigid body's centre of mass in the world, or any other collider's position.
    #[inline]
    pub(crate) fn center(&self, slot: u32) -> Point {
        let local = self.rigids.get(slot).map_or(Point::ZERO, |rigid| rigid.center);
        Frame::from(self.pose(slot)).to_world(local)
    }

    /// The velocity of its [`center`](Self::center), and the angular velocity, as they were set.
    #[inline]
    pub(crate) fn velocity(&self, slot: u32) -> (Vec2, f32) {
        match (self.rigids.get(slot), self.body(slot)) {
            (Some(rigid), _) => (rigid.velocity, self.physics(slot).angular_velocity),
            (_, Some(body)) if body.mass.is_finite() => (body.velocity, 0.0),
            (_, Some(body)) => (body.velocity, self.physics(slot).angular_velocity),
            _ => (Vec2::ZERO, 0.0),
        }
    }

    /// The velocity of the point of a collider that is at a place in the world.
    pub(crate) fn velocity_at(&self, slot: u32, point: Point) -> Point {
        let (velocity, spin) = self.velocity(slot);
        Point::from(velocity) + (point - self.center(slot)).perp() * spin.into()
    }

    /// One over a bouncing body's mass, or 0 for any other collider.
    #[inline]
    pub(crate) fn inverse_mass(&self, slot: u32) -> f64 {
        let body = self.body(slot).filter(|_| !self.hot[slot as usize].is_fixed());
        body.map_or(0.0, |body| 1.0 / f64::from(body.mass))
    }

    /// The speed that a unit impulse gives a point of a rigid body, along that impulse. `arm` runs
    /// from its centre to the point.
    pub(crate) fn give(&self, slot: u32, arm: Point, way: Point) -> f64 {
        let (rigid, lever) = (self.rigids.get(slot), arm.cross(way));
        rigid.map_or(0.0, |it| 1.0 / f64::from(it.mass) + lever * lever / f64::from(it.inertia))
    }

    /// The first few materials of a grid that let the collider in `other` through.
    #[inline]
    pub(crate) fn open_materials<'a>(
        &self,
        slot: u32,
        other: u32,
        buffer: &'a mut [u16; 32],
    ) -> &'a [u16] {
        let numbers = self.cold[slot as usize].materials.all().iter().map(|entry| entry.0);
        let open = numbers.filter(|&number| self.lets_through(slot, number, other));
        let count = buffer.iter_mut().zip(open).map(|(place, number)| *place = number).count();
        &buffer[..count]
    }

    /// Whether a grid's tiles of one material let the collider in `other` through.
    #[inline]
    pub(crate) fn lets_through(&self, slot: u32, material: u16, other: u32) -> bool {
        let blocks = self.cold[slot as usize].materials.get(material).blocks;
        blocks.is_some_and(|layers| layers & self.layers[other as usize].own == 0)
    }

    /// How fast a collider's surface runs along `-normal.perp()`, for a normal that points out of
    /// it. `material` is that of the tile, if it is a grid.
    #[inline]
    pub(crate) fn surface_speed(&self, slot: u32, material: Option<u16>) -> f32 {
        let cold = &self.cold[slot as usize];
        let own = material.and_then(|number| cold.materials.get(number).surface_speed);
        own.unwrap_or(cold.surface_speed)
    }
}
