//! What a world keeps about one collider.
//!
//! What a move or a test of circles or upright rectangles needs is in one small hot record, so
//! that a crowd costs one cache line for every two colliders and never reads the rest.

use super::collider::Geometry;
use super::id::Id;
use super::material::Materials;
use crate::math::{Aabb, Rotation, Vec2};
use crate::shape::Shape;

/// The group of a disabled collider.
pub(crate) const NO_GROUP: u8 = u8::MAX;
/// The body of a collider that has no velocity or mass.
pub(crate) const NO_BODY: u32 = u32::MAX;

/// Which fast path applies to a collider as it is now turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShapeType {
    Circle,
    UprightRect,
    Other,
    Grid,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
pub(crate) struct Hot {
    pub(crate) position: Vec2,
    /// The radius twice over, or the half size. Unused by other shape types.
    pub(crate) half: Vec2,
    /// 0 in a vacant slot, which no id matches.
    pub(crate) generation: u32,
    /// Its number in its group's index.
    pub(crate) item: u32,
    /// Its place in the store's list of bodies.
    pub(crate) body: u32,
    pub(crate) group: u8,
    pub(crate) shape_type: ShapeType,
    /// Which call on a crowd last moved it, counting round and round, or 0 if it is no agent.
    pub(crate) crowd_call: u8,
    pub(super) flags: u8,
}

impl Hot {
    pub(crate) const FIXED: u8 = 1;
    pub(crate) const SENSOR: u8 = 2;
    pub(crate) const ONE_WAY: u8 = 4;
    /// An upright rectangle that has quarter turns.
    pub(crate) const TURNED: u8 = 8;
    pub(crate) const RIGID: u8 = 64;
    /// Its [`Physics`](super::Physics) may differ from the default.
    pub(crate) const PHYSICS: u8 = 128;

    pub(crate) const VACANT: Self = Self {
        position: Vec2::ZERO,
        half: Vec2::ZERO,
        generation: 0,
        item: 0,
        body: NO_BODY,
        group: NO_GROUP,
        shape_type: ShapeType::Circle,
        crowd_call: 0,
        flags: 0,
    };

    /// Whether it has any of these flags.
    #[inline]
    pub(crate) fn has(&self, flags: u8) -> bool {
        self.flags & flags != 0
    }

    #[inline]
    pub(crate) fn flags_among(&self, flags: u8) -> u8 {
        self.flags & flags
    }

    pub(crate) fn set(&mut self, flag: u8, on: bool) {
        self.flags = if on { self.flags | flag } else { self.flags & !flag };
    }

    #[inline]
    pub(crate) fn is_fixed(&self) -> bool {
        self.has(Self::FIXED)
    }

    #[inline]
    pub(crate) fn is_sensor(&self) -> bool {
        self.has(Self::SENSOR)
    }

    #[inline]
    pub(crate) fn is_enabled(&self) -> bool {
        self.group != NO_GROUP
    }

    /// Whether a step may move it, if it is a body.
    #[inline]
    pub(crate) fn is_free(&self) -> bool {
        self.is_enabled() && !self.is_fixed()
    }

    /// Whether it is one-way, or a grid, whose tiles may be.
    #[inline]
    pub(crate) fn may_have_ledges(&self) -> bool {
        self.has(Self::ONE_WAY) | (self.shape_type == ShapeType::Grid)
    }

    /// Whether a crowd moves it, so that rigid bodies pass over it.
    #[inline]
    pub(crate) fn is_agent(&self) -> bool {
        self.crowd_call != 0 && !self.has(Self::FIXED | Self::RIGID)
    }

    /// Whether it is the collider that an id of its slot names.
    #[inline]
    pub(crate) fn is_named(&self, id: Id) -> bool {
        self.generation == id.generation.get()
    }

    /// Its shape, if that and its position are all that a ray needs.
    #[inline]
    pub(crate) fn plain_shape(&self) -> Option<Shape> {
        match self.shape_type {
            _ if self.has(Self::ONE_WAY) => None,
            ShapeType::Circle => Some(Shape::circle_unchecked(self.half.x)),
            ShapeType::UprightRect if !self.has(Self::TURNED) => {
                Some(Shape::rect_unchecked(2.0 * self.half.x, 2.0 * self.half.y))
            }
            _ => None,
        }
    }

    /// Whether `half` describes it.
    #[inline]
    pub(crate) fn is_simple(&self) -> bool {
        matches!(self.shape_type, ShapeType::Circle | ShapeType::UprightRect)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Cold {
    pub(crate) geometry: Geometry,
    pub(crate) rotation: Rotation,
    /// Around the turned geometry, from its position. Unused by simple shape types.
    pub(crate) bounds: Aabb,
    pub(crate) tag: u64,
    /// In the collider's frame, as the user gave it, or zero if it isn't one-way.
    pub(crate) one_way: Vec2,
    /// 1 unless it was set, even on a rigid body.
    pub(crate) bounciness: f32,
    pub(crate) has_bounciness: bool,
    pub(crate) has_mass: bool,
    pub(crate) surface_speed: f32,
    pub(crate) materials: Materials,
}

impl Cold {
    pub(crate) fn vacant() -> Self {
        Self {
            geometry: Geometry::Shape(Shape::circle_unchecked(0.0)),
            rotation: Rotation::IDENTITY,
            bounds: Aabb::default(),
            tag: 0,
            one_way: Vec2::ZERO,
            bounciness: 0.0,
            has_bounciness: false,
            has_mass: false,
            surface_speed: 0.0,
            materials: Materials::default(),
        }
    }
}

/// A collider that has been given a velocity or a mass, and is not rigid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub(crate) slot: u32,
    pub(crate) velocity: Vec2,
    pub(crate) mass: f32,
    /// A copy of the cold record's.
    pub(crate) bounciness: f32,
}
