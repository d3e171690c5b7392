//! The components that make a collider move by itself.

use bevy_ecs::VariantDefaults;
use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;
use quadrille::Material;

use crate::Interpolated;

/// Makes an entity's [`Collider`](crate::Collider) a body, which is stepped in `FixedPostUpdate`.
/// Setting its `Transform` puts it somewhere else.
#[derive(Component, Reflect, VariantDefaults, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[component(immutable)]
#[reflect(Component, Default, no_auto_register)]
#[require(Velocity, AngularVelocity, Interpolated)]
#[non_exhaustive]
pub enum Body {
    /// It falls, spins, rubs and stacks, and can have [joints](crate::Joint).
    #[default]
    Rigid,
    /// It has exact impacts and keeps its energy, like a billiard ball, but has no spin or friction.
    Bouncing,
    /// It moves and turns as its velocities say, and drives other bodies. Nothing deflects it.
    Kinematic,
}

/// Makes an entity one of the crowd, which walks at its [`Velocity`] in `FixedPostUpdate`. Agents
/// yield to each other, the heavier less, and never enter a wall. A [`Body`] is never an agent.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, no_auto_register)]
#[require(Velocity, Interpolated)]
pub struct CrowdAgent;

/// The velocity of a [`Body`], in the world, which each step reads and then updates. For a
/// [`CrowdAgent`] it is the velocity that it wants, and is only read.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default, no_auto_register)]
pub struct Velocity(pub Vec2);

/// How fast a [`Body`] turns, anticlockwise in radians a second. Each step reads and updates it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default, no_auto_register)]
pub struct AngularVelocity(pub f32);

/// The acceleration of gravity. It is zero at first, as no unit of length is assumed.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Resource, Default, no_auto_register)]
pub struct Gravity(pub Vec2);

macro_rules! number {
    ($(#[$doc:meta])* $name:ident = $default:literal) => {
        $(#[$doc])*
        #[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
        #[component(immutable)]
        #[reflect(Component, Default, no_auto_register)]
        pub struct $name(pub f32);

        impl Default for $name {
            fn default() -> Self {
                Self($default)
            }
        }
    };
}

number! {
    /// The mass of a [`Body`]. Without it, a rigid one's follows from its [`Density`], and a
    /// bouncing one's is 1.
    Mass = 1.0
}
number! {
    /// The mass of each unit of area of a rigid body or an agent. The default is 1.
    Density = 1.0
}
number! {
    /// How a collider grips rigid bodies. The default is 0.6, and two use their geometric mean.
    Friction = 0.6
}
number! {
    /// How much of an impact's speed comes back, from 0 to 1. The lesser of two counts. Without it,
    /// a rigid body has 0, and anything else 1.
    Bounciness = 1.0
}
number! {
    /// Multiplies the [`Gravity`] that a body feels.
    GravityScale = 1.0
}
number! {
    /// Slows a rigid body by this share of its velocity each second.
    LinearDamping = 0.0
}
number! {
    /// Slows a rigid body's spin by this share each second.
    AngularDamping = 0.0
}
number! {
    /// Makes a conveyor, whose surface runs clockwise round the collider at this speed.
    SurfaceSpeed = 0.0
}

/// Keeps contacts, joints and torques from turning a rigid body.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[component(immutable)]
#[reflect(Component, Default, no_auto_register)]
pub struct RotationLocked;

/// Settings of their own for a grid's tiles, by the number of their material.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[component(immutable)]
#[reflect(opaque, Component, Clone, Debug, Default, PartialEq, no_auto_register)]
pub struct TileMaterials(pub Vec<(u16, Material)>);
