//! The description of a collider, as it is put into a world or taken out of one.

use triomphe::Arc;

use super::layers::Layers;
use super::material::{Material, Materials, check_bounciness, check_surface_speed};
use super::physics::Physics;
use crate::error::{Error, Result, check, check_point};
use crate::math::{Pose, Rotation, Vec2};
use crate::shape::Shape;
use crate::tiles::TileGrid;

/// What a collider is made of.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Geometry {
    Shape(Shape),
    /// Shared until it is edited, so that a snapshot copies only a pointer.
    Grid(Arc<TileGrid>),
}

impl Geometry {
    pub(crate) fn shape(&self) -> Option<&Shape> {
        match self {
            Self::Shape(shape) => Some(shape),
            Self::Grid(_) => None,
        }
    }

    pub(crate) fn grid(&self) -> Option<&TileGrid> {
        match self {
            Self::Shape(_) => None,
            Self::Grid(grid) => Some(grid),
        }
    }

    pub(crate) fn check(&self, is_one_way: bool) -> Result<()> {
        match self {
            Self::Shape(shape) => shape.checked(),
            Self::Grid(_) if is_one_way => Err(Error::WrongKind {
                problem: "a tile grid can't be one-way as a whole; give it `Tile::one_way` tiles",
            }),
            Self::Grid(_) => Ok(()),
        }
    }
}

/// A shape or a tile grid, with its place and settings, ready for
/// [`World::insert`](crate::World::insert). Its numbers are checked there.
///
/// ```
/// use quadrille::{Collider, World};
///
/// const WALLS: u64 = 1 << 0;
/// const BULLETS: u64 = 1 << 1;
///
/// let mut world = World::new();
/// world.insert(Collider::rect(100.0, 2.0).at([0.0, -1.0]).layers(WALLS).fixed())?;
/// world.insert(Collider::circle(0.1).at([3.0, 4.0]).layers(BULLETS).mask(WALLS).tag(7))?;
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Collider {
    pub(crate) geometry: Geometry,
    pub(crate) pose: Pose,
    pub(crate) layers: Layers,
    pub(crate) tag: u64,
    pub(crate) fixed: bool,
    pub(crate) sensor: bool,
    pub(crate) disabled: bool,
    pub(crate) one_way: Option<Vec2>,
    /// Velocity and mass.
    pub(crate) body: Option<(Vec2, f32)>,
    /// Whether that mass was set.
    pub(crate) has_mass: bool,
    pub(crate) bounciness: Option<f32>,
    pub(crate) physics: Physics,
    pub(crate) surface_speed: f32,
    pub(crate) materials: Materials,
}

/// The velocity and mass of a body that has been given only the other.
pub(crate) const BODY_AT_REST: (Vec2, f32) = (Vec2::ZERO, 1.0);

impl Collider {
    /// A collider of any shape.
    pub fn new(shape: Shape) -> Self {
        Self::of(Geometry::Shape(shape))
    }

    /// A circle, centred on the collider's position.
    pub fn circle(radius: f32) -> Self {
        Self::new(Shape::circle_unchecked(radius))
    }

    /// A rectangle of this full size, centred on the collider's position.
    pub fn rect(width: f32, height: f32) -> Self {
        Self::new(Shape::rect_unchecked(width, height))
    }

    /// A whole tile grid as one collider. The lowest corner of cell (0, 0) is at its position.
    pub fn tiles(grid: TileGrid) -> Self {
        Self::of(Geometry::Grid(Arc::new(grid)))
    }

    fn of(geometry: Geometry) -> Self {
        Self {
            geometry,
            pose: Pose::IDENTITY,
            layers: Layers::DEFAULT,
            tag: 0,
            fixed: false,
            sensor: false,
            disabled: false,
            one_way: None,
            body: None,
            has_mass: false,
            bounciness: None,
            physics: Physics::DEFAULT,
            surface_speed: 0.0,
            materials: Materials::default(),
        }
    }

    /// Sets the position. The default is the origin.
    #[must_use]
    pub fn at(mut self, position: impl Into<[f32; 2]>) -> Self {
        self.pose.position = Vec2::of(position);
        self
    }

    /// Sets the rotation about its position.
    #[must_use]
    pub fn rotated(mut self, rotation: Rotation) -> Self {
        self.pose.rotation = rotation;
        self
    }

    /// Sets the layers that it is on, one bit each. The default is 1. On no layer, it is in no
    /// pair and no query finds it.
    #[must_use]
    pub fn layers(mut self, layers: u64) -> Self {
        self.layers.own = layers;
        self
    }

    /// Sets the layers that it meets; by default, all. Two colliders make a pair only if each
    /// one's mask has one of the other's layers.
    #[must_use]
    pub fn mask(mut self, mask: u64) -> Self {
        self.layers.mask = mask;
        self
    }

    /// Marks it as scenery. It costs nothing per frame, nothing pushes it, and it makes no pair
    /// with another fixed collider. You may still move it, at a higher cost.
    #[must_use]
    pub fn fixed(mut self) -> Self {
        self.fixed = true;
        self
    }

    /// Makes it a sensor, which is in pairs and events, but makes no contacts and blocks nothing.
    #[must_use]
    pub fn sensor(mut self) -> Self {
        self.sensor = true;
        self
    }

    /// Leaves it switched off until [`World::set_enabled`](crate::World::set_enabled).
    #[must_use]
    pub fn disabled(mut self) -> Self {
        self.disabled = true;
        self
    }

    /// Attaches a number of your own, such as an entity. Hits and events carry it.
    #[must_use]
    pub fn tag(mut self, tag: u64) -> Self {
        self.tag = tag;
        self
    }

    /// Makes a shape one-way, like a ledge that can be jumped through from below. `facing` points
    /// out of its blocking side, and turns with it.
    ///
    /// Rays and casts hit only surfaces that face that way, and only from outside. It makes no
    /// contacts. Overlaps, pairs and events see all of it.
    #[must_use]
    pub fn one_way(mut self, facing: impl Into<[f32; 2]>) -> Self {
        self.one_way = Some(Vec2::of(facing));
        self
    }

    /// Makes it a body, which the world's step moves at this velocity.
    #[must_use]
    pub fn velocity(mut self, velocity: impl Into<[f32; 2]>) -> Self {
        self.body.get_or_insert(BODY_AT_REST).0 = Vec2::of(velocity);
        self
    }

    /// Makes it a body of this mass. The default is 1, or for a [rigid](Self::rigid) body, what its
    /// density gives. Nothing deflects an infinite mass.
    #[must_use]
    pub fn mass(mut self, mass: f32) -> Self {
        self.body.get_or_insert(BODY_AT_REST).1 = mass;
        self.has_mass = true;
        self
    }

    /// Sets how much of an impact's speed comes back, from 0 to 1. The lesser of two colliders'
    /// counts. The default is 1, and for a [rigid](Self::rigid) body 0.
    #[must_use]
    pub fn bounciness(mut self, bounciness: f32) -> Self {
        self.bounciness = Some(bounciness);
        self
    }

    /// Makes it a rigid body, which falls, spins, rubs and stacks as the world
    /// [steps](crate::World::step). Its mass and inertia follow from its shape or its tiles.
    ///
    /// ```
    /// use quadrille::{Collider, World};
    ///
    /// let mut world = World::new();
    /// let barrel = world.insert(Collider::rect(2.0, 3.0).rigid().density(0.5))?;
    /// assert_eq!(world.mass(barrel), Some(3.0));
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    #[must_use]
    pub fn rigid(mut self) -> Self {
        self.physics.is_rigid = true;
        self
    }

    /// Sets its mass for each unit of area; the default is 1. That makes no body, and a
    /// [mass](Self::mass) overrides it.
    #[must_use]
    pub fn density(mut self, density: f32) -> Self {
        self.physics.density = density;
        self
    }

    /// Sets how it grips rigid bodies; the default is 0.6. Two colliders use the geometric mean of
    /// theirs.
    #[must_use]
    pub fn friction(mut self, friction: f32) -> Self {
        self.physics.friction = friction;
        self
    }

    /// Sets how fast it turns, in radians a second. A rigid body turns about its centre of mass, and
    /// any other body of infinite mass about its position. Nothing else turns.
    #[must_use]
    pub fn angular_velocity(mut self, radians_per_second: f32) -> Self {
        self.physics.angular_velocity = radians_per_second;
        self
    }

    /// Slows a rigid body by this share of its velocity each second. The default is 0.
    #[must_use]
    pub fn linear_damping(mut self, damping: f32) -> Self {
        self.physics.linear_damping = damping;
        self
    }

    /// Slows a rigid body's spin by this share each second. The default is 0.
    #[must_use]
    pub fn angular_damping(mut self, damping: f32) -> Self {
        self.physics.angular_damping = damping;
        self
    }

    /// Multiplies the gravity that a body feels. The default is 1.
    #[must_use]
    pub fn gravity_scale(mut self, scale: f32) -> Self {
        self.physics.gravity_scale = scale;
        self
    }

    /// Keeps contacts, joints and torques from turning a rigid body.
    #[must_use]
    pub fn rotation_locked(mut self) -> Self {
        self.physics.is_rotation_locked = true;
        self
    }

    /// Makes it a conveyor, whose surface runs round it at this many units a second while the
    /// collider stays where it is. If y points up, a positive speed runs clockwise, and so carries
    /// what stands on top towards positive x. The default is 0.
    #[must_use]
    pub fn surface_speed(mut self, speed: f32) -> Self {
        self.surface_speed = speed;
        self
    }

    /// Gives settings of their own to a grid's tiles of one [material](crate::Tile::with_material).
    #[must_use]
    pub fn material(mut self, number: u16, material: Material) -> Self {
        self.materials.set(number, material);
        self
    }

    /// Its shape, unless it is a tile grid.
    pub fn shape(&self) -> Option<&Shape> {
        self.geometry.shape()
    }

    /// Takes its grid, unless it is a shape.
    pub fn into_tiles(self) -> Option<TileGrid> {
        match self.geometry {
            Geometry::Shape(_) => None,
            Geometry::Grid(grid) => Some(Arc::unwrap_or_clone(grid)),
        }
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.geometry.check(self.one_way.is_some())?;
        self.pose.checked()?;
        self.one_way.map(check_facing).transpose()?;
        if let Some((velocity, mass)) = self.body {
            check_velocity(velocity)?;
            check_mass(mass)?;
        }
        check_surface_speed(self.surface_speed)?;
        self.materials.all().iter().try_for_each(|(_, material)| material.checked().map(drop))?;
        self.bounciness.map(check_bounciness).transpose()?;
        self.physics.checked().map(drop)
    }
}

impl From<Shape> for Collider {
    fn from(shape: Shape) -> Self {
        Self::new(shape)
    }
}

impl From<TileGrid> for Collider {
    fn from(grid: TileGrid) -> Self {
        Self::tiles(grid)
    }
}

pub(crate) fn check_facing(facing: Vec2) -> Result<Vec2> {
    check_point(["facing.x", "facing.y"], facing)?;
    check(facing != Vec2::ZERO, "the length of facing", 0.0, "more than 0")?;
    Ok(facing)
}

#[inline]
pub(crate) fn check_velocity(velocity: Vec2) -> Result<Vec2> {
    check_point(["velocity.x", "velocity.y"], velocity)
}

pub(crate) fn check_mass(mass: f32) -> Result<f32> {
    check(mass > 0.0, "mass", mass, "more than 0")
}
