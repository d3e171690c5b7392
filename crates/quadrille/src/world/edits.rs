//! Moves colliders and changes their settings.

use super::World;
use crate::colliders::{
    Geometry, Id, Layers, check_bounciness, check_facing, check_mass, check_velocity,
};
use crate::error::{Error, Result, check_point};
use crate::math::{Pose, Rotation, Vec2};
use crate::shape::Shape;

/// # Editing a collider
///
/// Each of these fails, and changes nothing, if the id is stale, or if a number is NaN, infinite
/// or out of range.
impl World {
    /// Puts a collider somewhere else, without regard to what is in the way.
    #[inline(always)]
    pub fn set_position(&mut self, id: Id, position: impl Into<[f32; 2]>) -> Result<()> {
        let position = Vec2::of(position);
        if !(self.contains(id) & position.in_range()) {
            return Err(self.refusal(id, position));
        }
        self.colliders.set_position(id.slot, position);
        Ok(())
    }

    /// Puts each `ids[i]` at `positions[i]`.
    ///
    /// If the lengths differ, or any one item is refused, nothing moves.
    pub fn set_positions<V>(&mut self, ids: &[Id], positions: &[V]) -> Result<()>
    where
        V: Into<[f32; 2]> + Copy,
    {
        if positions.len() != ids.len() {
            let (found, expected) = (positions.len(), ids.len());
            return Err(Error::BadLength { name: "positions", found, expected });
        }
        if self.colliders.set_positions(ids, positions) {
            return Ok(());
        }
        for (item, (&id, &position)) in ids.iter().zip(positions).enumerate() {
            let position = Vec2::of(position);
            if !(self.contains(id) && position.in_range()) {
                return Err(self.refusal(id, position).in_item(item));
            }
        }
        Ok(())
    }

    /// Turns a collider about its position.
    pub fn set_rotation(&mut self, id: Id, rotation: Rotation) -> Result<()> {
        let position = self.colliders.hot[self.colliders.slot(id)? as usize].position;
        self.set_pose(id, Pose::new(position, rotation))
    }

    /// Sets position and rotation together.
    #[inline]
    pub fn set_pose(&mut self, id: Id, pose: Pose) -> Result<()> {
        // Passing a pose through a `Result` would cost more than the rest of the call.
        if !(self.contains(id) & pose.is_valid()) {
            self.colliders.slot(id).and(pose.checked())?;
        }
        self.colliders.set_pose(id.slot, pose);
        Ok(())
    }

    /// Replaces a collider's shape or grid with this shape.
    pub fn set_shape(&mut self, id: Id, shape: Shape) -> Result<()> {
        self.colliders.set_geometry(self.colliders.slot(id)?, Geometry::Shape(shape))
    }

    /// Replaces the number attached to a collider.
    pub fn set_tag(&mut self, id: Id, tag: u64) -> Result<()> {
        self.colliders.set_tag(self.colliders.slot(id)?, tag);
        Ok(())
    }

    /// Sets the [layers](crate::Collider::layers) that a collider is on.
    pub fn set_layers(&mut self, id: Id, layers: u64) -> Result<()> {
        self.regroup(id, |both, _| both.own = layers)
    }

    /// Sets the layers that a collider [meets](crate::Collider::mask).
    pub fn set_mask(&mut self, id: Id, mask: u64) -> Result<()> {
        self.regroup(id, |layers, _| layers.mask = mask)
    }

    /// Makes a collider [fixed](crate::Collider::fixed), or frees it.
    pub fn set_fixed(&mut self, id: Id, fixed: bool) -> Result<()> {
        self.regroup(id, |_, is_fixed| *is_fixed = fixed)
    }

    /// Makes a collider a [sensor](crate::Collider::sensor), or solid.
    pub fn set_sensor(&mut self, id: Id, sensor: bool) -> Result<()> {
        self.colliders.set_sensor(self.colliders.slot(id)?, sensor);
        Ok(())
    }

    /// Switches a collider on or off. While off, it is in no pair and no query finds it, but it
    /// keeps its id and can be edited.
    pub fn set_enabled(&mut self, id: Id, enabled: bool) -> Result<()> {
        self.colliders.set_enabled(self.colliders.slot(id)?, enabled);
        Ok(())
    }

    /// Makes a shape [one-way](crate::Collider::one_way), or with `None`, solid from every side.
    pub fn set_one_way(&mut self, id: Id, facing: Option<Vec2>) -> Result<()> {
        let slot = self.colliders.slot(id)?;
        self.colliders.cold[slot as usize].geometry.check(facing.is_some())?;
        self.colliders.set_one_way(slot, facing.map(check_facing).transpose()?);
        Ok(())
    }

    /// Sets a collider's [velocity](crate::Collider::velocity), making it a body. A fixed one
    /// stays where it is until it is [freed](Self::set_fixed).
    #[inline]
    pub fn set_velocity(&mut self, id: Id, velocity: impl Into<[f32; 2]>) -> Result<()> {
        let (slot, velocity) = (self.colliders.slot(id)?, check_velocity(Vec2::of(velocity))?);
        self.colliders.set_velocity(slot, velocity);
        Ok(())
    }

    /// Sets a collider's [mass](crate::Collider::mass), making it a body. It may be infinite.
    pub fn set_mass(&mut self, id: Id, mass: f32) -> Result<()> {
        let (slot, mass) = (self.colliders.slot(id)?, check_mass(mass)?);
        self.colliders.set_mass(slot, mass);
        Ok(())
    }

    /// Sets a collider's [bounciness](crate::Collider::bounciness), from 0 to 1.
    pub fn set_bounciness(&mut self, id: Id, bounciness: f32) -> Result<()> {
        self.colliders.set_bounciness(self.colliders.slot(id)?, check_bounciness(bounciness)?);
        Ok(())
    }

    fn regroup(&mut self, id: Id, edit: impl FnOnce(&mut Layers, &mut bool)) -> Result<()> {
        let at = self.colliders.slot(id)? as usize;
        let (mut layers, mut fixed) =
            (self.colliders.layers[at], self.colliders.hot[at].is_fixed());
        edit(&mut layers, &mut fixed);
        self.colliders.regroup(id.slot, layers, fixed);
        Ok(())
    }

    /// Why a move was refused.
    #[cold]
    fn refusal(&self, id: Id, position: Vec2) -> Error {
        let bad_number = check_point(["position.x", "position.y"], position).err();
        bad_number.filter(|_| self.contains(id)).unwrap_or(Error::StaleId { bits: id.to_bits() })
    }
}
