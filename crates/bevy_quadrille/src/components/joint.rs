//! The component that describes a joint.

use bevy_ecs::prelude::*;
use bevy_ecs::template::FromTemplate;
use bevy_math::Vec2;
use bevy_reflect::prelude::*;

/// Holds a rigid body to another collider, or to the world, by the rules of [`quadrille::Joint`].
///
/// It is made at the next step, as the bodies then stand. Its points and axis are in the frame of
/// the entity that has this component, which is the world's if that has no `Transform`.
///
/// The motor, limits, spring, length and target may be changed at any time. Any other change makes
/// the joint afresh. If it breaks, the component is removed, with a [`JointBroken`](crate::JointBroken).
///
/// ```
/// # use {bevy_ecs::prelude::*, bevy_math::Vec2, bevy_quadrille::*};
/// fn hang_door(mut commands: Commands) {
///     let door = commands.spawn((Collider::rect(40.0, 4.0), Body::Rigid)).id();
///     commands.spawn(Joint::hinge(None, door, Vec2::new(-20.0, 0.0)).limits(-1.5, 1.5));
/// }
/// ```
#[derive(Component, FromTemplate, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, no_auto_register)]
#[non_exhaustive]
#[must_use]
pub struct Joint {
    /// What it allows.
    pub kind: JointKind,
    /// The first body, or `None` for the world.
    #[entities]
    #[template(built_in)]
    pub a: Option<Entity>,
    /// The second body.
    #[entities]
    pub b: Entity,
    /// Where they are joined, or the end of a rod, a rope or a spring that is on `a`.
    pub point: Vec2,
    /// The end of a rod, a rope or a spring that is on `b`.
    pub second_point: Vec2,
    /// The way that a slider or a wheel slides.
    pub axis: Vec2,
    /// The length of a rod, a rope or a spring, if not the distance between its points.
    pub length: Option<f32>,
    /// The least and the greatest angle, slide or distance.
    pub limits: Option<[f32; 2]>,
    /// The motor's speed, and its greatest force or torque.
    pub motor: Option<[f32; 2]>,
    /// The spring's frequency, and its damping ratio.
    pub spring: Option<[f32; 2]>,
    /// The point of the world that a grab pulls towards.
    pub target: Option<Vec2>,
    /// Whether the two bodies collide with each other.
    pub collides: bool,
    /// The force that breaks it.
    pub break_force: Option<f32>,
    /// The torque that breaks it.
    pub break_torque: Option<f32>,
}

/// What a [`Joint`] allows. Its constructor of the same name tells of each.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[reflect(Default, no_auto_register)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the constructors have them")]
pub enum JointKind {
    #[default]
    Hinge,
    Slider,
    Weld,
    Rod,
    Rope,
    Spring,
    Wheel,
    Grab,
}

impl Joint {
    /// Pins two bodies together at a point, about which they may turn.
    pub fn hinge(a: impl Into<Option<Entity>>, b: Entity, at: Vec2) -> Self {
        Self {
            kind: JointKind::Hinge,
            a: a.into(),
            b,
            point: at,
            second_point: at,
            axis: Vec2::X,
            length: None,
            limits: None,
            motor: None,
            spring: None,
            target: None,
            collides: false,
            break_force: None,
            break_torque: None,
        }
    }

    /// Lets `b` slide along an axis that turns with `a`, and not turn from it.
    pub fn slider(a: impl Into<Option<Entity>>, b: Entity, at: Vec2, axis: Vec2) -> Self {
        Self { kind: JointKind::Slider, axis, ..Self::hinge(a, b, at) }
    }

    /// Holds two bodies together as one.
    pub fn weld(a: impl Into<Option<Entity>>, b: Entity, at: Vec2) -> Self {
        Self { kind: JointKind::Weld, ..Self::hinge(a, b, at) }
    }

    /// Keeps a point of each body at one distance.
    pub fn rod(a: impl Into<Option<Entity>>, b: Entity, on_a: Vec2, on_b: Vec2) -> Self {
        Self { kind: JointKind::Rod, second_point: on_b, ..Self::hinge(a, b, on_a) }
    }

    /// A rod that only pulls. With a motor it is a winch.
    pub fn rope(a: impl Into<Option<Entity>>, b: Entity, on_a: Vec2, on_b: Vec2) -> Self {
        Self { kind: JointKind::Rope, ..Self::rod(a, b, on_a, on_b) }
    }

    /// A rod that is [springy](Self::springy).
    pub fn spring(
        a: impl Into<Option<Entity>>,
        b: Entity,
        on_a: Vec2,
        on_b: Vec2,
        hertz: f32,
        damping_ratio: f32,
    ) -> Self {
        Self {
            kind: JointKind::Spring,
            ..Self::rod(a, b, on_a, on_b).springy(hertz, damping_ratio)
        }
    }

    /// Lets a wheel turn, and ride on a spring along an axis of the chassis.
    pub fn wheel(chassis: impl Into<Option<Entity>>, wheel: Entity, at: Vec2, axis: Vec2) -> Self {
        Self { kind: JointKind::Wheel, ..Self::slider(chassis, wheel, at, axis) }
    }

    /// Takes hold of a point of a body, and pulls it to the [`target`](Self::target).
    pub fn grab(body: Entity, at: Vec2) -> Self {
        Self { kind: JointKind::Grab, ..Self::hinge(None, body, at) }
    }

    /// Sets the length of a rod or a rope, or the one at which a spring rests.
    pub const fn length(self, length: f32) -> Self {
        Self { length: Some(length), ..self }
    }

    /// Keeps the angle, the slide or the distance within a range.
    pub const fn limits(self, low: f32, high: f32) -> Self {
        Self { limits: Some([low, high]), ..self }
    }

    /// Drives it at a speed, with no more than a force, or a torque for an angle.
    pub const fn motor(self, speed: f32, max_force: f32) -> Self {
        Self { motor: Some([speed, max_force]), ..self }
    }

    /// Pulls it back with a spring that would swing this many times a second, whatever the masses.
    pub const fn springy(self, hertz: f32, damping_ratio: f32) -> Self {
        Self { spring: Some([hertz, damping_ratio]), ..self }
    }

    /// Lets the two bodies collide with each other.
    pub const fn collide(self) -> Self {
        Self { collides: true, ..self }
    }

    /// Breaks it under more than this force.
    pub const fn break_force(self, force: f32) -> Self {
        Self { break_force: Some(force), ..self }
    }

    /// Breaks it under more than this torque.
    pub const fn break_torque(self, torque: f32) -> Self {
        Self { break_torque: Some(torque), ..self }
    }
}
