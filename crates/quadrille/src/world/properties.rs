//! Reads one collider's properties.

use super::World;
use crate::colliders::{Cold, Collider, Hot, Id};
use crate::math::{Aabb, Pose, Rotation, Vec2};
use crate::shape::Shape;

/// # Reading a collider
///
/// Each of these gives `None` for a stale id.
impl World {
    /// A copy of the whole collider, which can be inserted here or in another world.
    pub fn collider(&self, id: Id) -> Option<Collider> {
        Some(self.colliders.collider(self.colliders.find(id)?))
    }

    /// Its position and rotation.
    #[inline]
    pub fn pose(&self, id: Id) -> Option<Pose> {
        Some(self.colliders.pose(self.colliders.find(id)?))
    }

    /// Its position.
    #[inline]
    pub fn position(&self, id: Id) -> Option<Vec2> {
        Some(self.hot(id)?.position)
    }

    /// Its rotation.
    #[inline]
    pub fn rotation(&self, id: Id) -> Option<Rotation> {
        Some(self.cold(id)?.rotation)
    }

    /// An upright box around it. A grid's may be loose after digging.
    #[inline]
    pub fn aabb(&self, id: Id) -> Option<Aabb> {
        Some(self.colliders.aabb(self.colliders.find(id)?))
    }

    /// Its shape; `None` for a tile grid.
    #[inline]
    pub fn shape(&self, id: Id) -> Option<&Shape> {
        self.cold(id)?.geometry.shape()
    }

    /// The number that you attached to it.
    #[inline]
    pub fn tag(&self, id: Id) -> Option<u64> {
        Some(self.cold(id)?.tag)
    }

    /// The layers that it is on.
    #[inline]
    pub fn layers(&self, id: Id) -> Option<u64> {
        Some(self.colliders.layers[self.colliders.find(id)? as usize].own)
    }

    /// The layers that it meets.
    #[inline]
    pub fn mask(&self, id: Id) -> Option<u64> {
        Some(self.colliders.layers[self.colliders.find(id)? as usize].mask)
    }

    /// Whether it is [fixed](Collider::fixed).
    #[inline]
    pub fn is_fixed(&self, id: Id) -> Option<bool> {
        self.hot(id).map(Hot::is_fixed)
    }

    /// Whether it is a [sensor](Collider::sensor).
    #[inline]
    pub fn is_sensor(&self, id: Id) -> Option<bool> {
        self.hot(id).map(Hot::is_sensor)
    }

    /// Whether it is switched on.
    #[inline]
    pub fn is_enabled(&self, id: Id) -> Option<bool> {
        self.hot(id).map(Hot::is_enabled)
    }

    /// The way that it faces, in its own frame; `None` unless it is [one-way](Collider::one_way).
    pub fn one_way(&self, id: Id) -> Option<Vec2> {
        Some(self.cold(id)?.one_way).filter(|&facing| facing != Vec2::ZERO)
    }

    /// Its velocity, which is zero unless it is a body. A rigid body's is that of its centre of mass.
    #[inline]
    pub fn velocity(&self, id: Id) -> Option<Vec2> {
        Some(self.colliders.velocity(self.colliders.find(id)?).0)
    }

    /// Its mass. A collider that is not a body can't be pushed, so its mass is infinite.
    #[inline]
    pub fn mass(&self, id: Id) -> Option<f32> {
        let slot = self.colliders.find(id)?;
        let rigid = self.colliders.rigids.get(slot).map(|rigid| rigid.mass);
        Some(rigid.or(self.colliders.body(slot).map(|body| body.mass)).unwrap_or(f32::INFINITY))
    }

    /// Its [bounciness](Collider::bounciness).
    #[inline]
    pub fn bounciness(&self, id: Id) -> Option<f32> {
        Some(self.colliders.bounciness(self.colliders.find(id)?, None))
    }

    #[inline]
    fn hot(&self, id: Id) -> Option<&Hot> {
        Some(&self.colliders.hot[self.colliders.find(id)? as usize])
    }

    #[inline]
    pub(super) fn cold(&self, id: Id) -> Option<&Cold> {
        Some(&self.colliders.cold[self.colliders.find(id)? as usize])
    }
}
