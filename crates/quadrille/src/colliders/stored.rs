//! The serde forms of an id, a material and a collider.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::collider::{BODY_AT_REST, Collider, Geometry};
use super::id::Id;
use super::layers::Layers;
use super::material::{Material, Materials};
use super::physics::Physics;
use crate::error::{Error, Result};
use crate::math::{Pose, Vec2};
use crate::saving::{Unbounded, stored_as};
use crate::shape::Shape;
use crate::tiles::TileGrid;

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Bits(u64);

impl Bits {
    fn of(id: &Id) -> Self {
        Self(id.to_bits())
    }

    fn build(self) -> Result<Id> {
        let problem = "this number is no id: its low 32 bits are 0";
        Id::from_bits(self.0).ok_or(Error::WrongKind { problem })
    }
}

stored_as!(Id, Bits);

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Material", default, deny_unknown_fields)]
struct StoredMaterial {
    surface_speed: Option<f32>,
    friction: Option<f32>,
    bounciness: Option<f32>,
    density: Option<f32>,
    blocks: Option<u64>,
}

impl StoredMaterial {
    fn of(&Material { surface_speed, friction, bounciness, density, blocks }: &Material) -> Self {
        Self { surface_speed, friction, bounciness, density, blocks }
    }

    fn build(self) -> Result<Material> {
        let Self { surface_speed, friction, bounciness, density, blocks } = self;
        Material { surface_speed, friction, bounciness, density, blocks }.checked()
    }
}

stored_as!(Material, StoredMaterial);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Geometry", rename_all = "snake_case")]
enum StoredGeometry {
    Shape(Shape),
    Tiles(TileGrid),
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Collider", default, deny_unknown_fields)]
pub(super) struct StoredCollider {
    geometry: Option<StoredGeometry>,
    pose: Pose,
    tag: u64,
    velocity: Option<Vec2>,
    angular_velocity: f32,
    mass: Option<Unbounded>,
    layers: u64,
    mask: u64,
    fixed: bool,
    sensor: bool,
    disabled: bool,
    rigid: bool,
    rotation_locked: bool,
    one_way: Option<Vec2>,
    bounciness: Option<f32>,
    density: f32,
    friction: f32,
    linear_damping: f32,
    angular_damping: f32,
    gravity_scale: f32,
    surface_speed: f32,
    materials: Vec<(u16, Material)>,
}

impl Default for StoredCollider {
    fn default() -> Self {
        let plain = Self::of(&Collider::circle(0.0));
        Self { geometry: None, ..plain }
    }
}

impl StoredCollider {
    fn of(collider: &Collider) -> Self {
        let &Collider {
            ref geometry,
            pose,
            layers: Layers { own: layers, mask },
            tag,
            fixed,
            sensor,
            disabled,
            one_way,
            body,
            has_mass,
            bounciness,
            physics:
                Physics {
                    is_rigid: rigid,
                    is_rotation_locked: rotation_locked,
                    density,
                    friction,
                    angular_velocity,
                    linear_damping,
                    angular_damping,
                    gravity_scale,
                },
            surface_speed,
            ref materials,
        } = collider;
        Self {
            geometry: Some(match geometry {
                Geometry::Shape(shape) => StoredGeometry::Shape(shape.clone()),
                Geometry::Grid(grid) => StoredGeometry::Tiles(TileGrid::clone(grid)),
            }),
            pose,
            tag,
            velocity: body.map(|body| body.0),
            angular_velocity,
            mass: body.filter(|_| has_mass).map(|body| Unbounded(body.1)),
            layers,
            mask,
            fixed,
            sensor,
            disabled,
            rigid,
            rotation_locked,
            one_way,
            bounciness,
            density,
            friction,
            linear_damping,
            angular_damping,
            gravity_scale,
            surface_speed,
            materials: materials.all().into(),
        }
    }

    fn build(mut self) -> Result<Collider> {
        let geometry = match self.geometry {
            Some(StoredGeometry::Shape(shape)) => Geometry::Shape(shape),
            Some(StoredGeometry::Tiles(grid)) => Geometry::Grid(grid.into()),
            None => return Err(Error::WrongKind { problem: "a stored collider needs `geometry`" }),
        };
        let mut materials = Materials::default();
        self.materials.sort_by_key(|entry| entry.0);
        self.materials.into_iter().for_each(|(number, material)| materials.set(number, material));
        let collider = Collider {
            geometry,
            pose: self.pose,
            layers: Layers { own: self.layers, mask: self.mask },
            tag: self.tag,
            fixed: self.fixed,
            sensor: self.sensor,
            disabled: self.disabled,
            one_way: self.one_way,
            body: body_of(self.velocity, self.mass.map(|mass| mass.0)),
            has_mass: self.mass.is_some(),
            bounciness: self.bounciness,
            physics: Physics {
                is_rigid: self.rigid,
                is_rotation_locked: self.rotation_locked,
                density: self.density,
                friction: self.friction,
                angular_velocity: self.angular_velocity,
                linear_damping: self.linear_damping,
                angular_damping: self.angular_damping,
                gravity_scale: self.gravity_scale,
            },
            surface_speed: self.surface_speed,
            materials,
        };
        collider.check().map(|()| collider)
    }
}

stored_as!(Collider, StoredCollider);

/// Either makes a body.
pub(super) fn body_of(velocity: Option<Vec2>, mass: Option<f32>) -> Option<(Vec2, f32)> {
    let body = (velocity.unwrap_or(BODY_AT_REST.0), mass.unwrap_or(BODY_AT_REST.1));
    (velocity.is_some() || mass.is_some()).then_some(body)
}
