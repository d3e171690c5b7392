//! The description of a joint, as it is put into a world or taken out of one.

use core::f32::consts::PI;

use crate::colliders::Id;
use crate::error::{Error, Result, check, check_coordinate, check_point, check_size};
use crate::math::{MAX_COORDINATE, Vec2};

/// Quick enough to follow a pointer, and with hardly any overshoot.
const GRAB_SPRING: [f32; 2] = [5.0, 0.8];
/// A firm ride for a cart.
const WHEEL_SPRING: [f32; 2] = [3.0, 0.7];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Hinge,
    Slider,
    Weld,
    Rod,
    Rope,
    Spring,
    Wheel,
    Grab,
}

/// Holds a rigid body to another collider, or to the world, once it is given to
/// [`World::insert_joint`](crate::World::insert_joint). Its numbers are checked there.
///
/// Each kind takes two colliders, either of which may be `None` for the world itself, and points in
/// the world as the bodies stand now. Angles and distances are those of `b` from `a`, and angles
/// and slides count from that moment.
///
/// | Kind | [`limits`](Self::limits) | [`motor`](Self::motor) | [`springy`](Self::springy) |
/// | --- | --- | --- | --- |
/// | [`hinge`](Self::hinge) | angle | angle | angle |
/// | [`slider`](Self::slider) | slide | slide | slide |
/// | [`weld`](Self::weld) | | | angle |
/// | [`rod`](Self::rod) | | | |
/// | [`rope`](Self::rope), [`spring`](Self::spring) | distance | distance | distance |
/// | [`wheel`](Self::wheel) | slide | angle | slide |
/// | [`grab`](Self::grab) | | | distance |
///
/// ```
/// use quadrille::{Collider, Joint, World};
///
/// let mut world = World::new();
/// let door = world.insert(Collider::rect(2.0, 0.2).at([1.0, 0.0]).rigid())?;
/// // It opens a quarter turn either way, and swings shut.
/// world.insert_joint(Joint::hinge(None, door, [0.0, 0.0]).limits(-1.57, 1.57).springy(1.0, 0.5))?;
/// # Ok::<(), quadrille::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    pub(crate) kind: Kind,
    pub(crate) ids: [Option<Id>; 2],
    pub(crate) points: [Vec2; 2],
    pub(crate) axis: Vec2,
    /// The angle of `b` from `a` that counts as 0, if not the present one.
    pub(crate) zero_angle: Option<f32>,
    pub(crate) length: Option<f32>,
    pub(crate) limits: Option<[f32; 2]>,
    /// The speed, and the most force.
    pub(crate) motor: Option<[f32; 2]>,
    /// The frequency, and the damping ratio.
    pub(crate) spring: Option<[f32; 2]>,
    pub(crate) collides: bool,
    /// The force and the torque that break it.
    pub(crate) strength: [f32; 2],
}

impl Joint {
    /// Pins two bodies together at a point, about which they may turn.
    pub fn hinge(
        a: impl Into<Option<Id>>,
        b: impl Into<Option<Id>>,
        at: impl Into<[f32; 2]>,
    ) -> Self {
        Self::of(Kind::Hinge, [a.into(), b.into()], [Vec2::of(at); 2])
    }

    /// Lets `b` slide along an axis that turns with `a`, and not turn from it.
    pub fn slider(
        a: impl Into<Option<Id>>,
        b: impl Into<Option<Id>>,
        at: impl Into<[f32; 2]>,
        axis: impl Into<[f32; 2]>,
    ) -> Self {
        Self { kind: Kind::Slider, axis: Vec2::of(axis), ..Self::hinge(a, b, at) }
    }

    /// Holds two bodies together as one, about a point.
    pub fn weld(
        a: impl Into<Option<Id>>,
        b: impl Into<Option<Id>>,
        at: impl Into<[f32; 2]>,
    ) -> Self {
        Self { kind: Kind::Weld, ..Self::hinge(a, b, at) }
    }

    /// Keeps a point of each body at their present distance, or at a [`length`](Self::length).
    pub fn rod(
        a: impl Into<Option<Id>>,
        b: impl Into<Option<Id>>,
        on_a: impl Into<[f32; 2]>,
        on_b: impl Into<[f32; 2]>,
    ) -> Self {
        Self::of(Kind::Rod, [a.into(), b.into()], [Vec2::of(on_a), Vec2::of(on_b)])
    }

    /// A [`rod`](Self::rod) that only pulls. With a motor it is a winch.
    pub fn rope(
        a: impl Into<Option<Id>>,
        b: impl Into<Option<Id>>,
        on_a: impl Into<[f32; 2]>,
        on_b: impl Into<[f32; 2]>,
    ) -> Self {
        Self { kind: Kind::Rope, ..Self::rod(a, b, on_a, on_b) }
    }

    /// A [`rod`](Self::rod) that is [springy](Self::springy).
    pub fn spring(
        a: impl Into<Option<Id>>,
        b: impl Into<Option<Id>>,
        on_a: impl Into<[f32; 2]>,
        on_b: impl Into<[f32; 2]>,
        hertz: f32,
        damping_ratio: f32,
    ) -> Self {
        Self { kind: Kind::Spring, ..Self::rod(a, b, on_a, on_b).springy(hertz, damping_ratio) }
    }

    /// Lets a wheel turn about a point, and ride on a spring along an axis of the chassis.
    ///
    /// The spring's frequency is that at which the chassis would bounce on two such wheels. The
    /// default is 3 Hz, with a damping ratio of 0.7.
    pub fn wheel(
        chassis: impl Into<Option<Id>>,
        wheel: Id,
        at: impl Into<[f32; 2]>,
        axis: impl Into<[f32; 2]>,
    ) -> Self {
        Self {
            kind: Kind::Wheel,
            spring: Some(WHEEL_SPRING),
            ..Self::slider(chassis, wheel, at, axis)
        }
    }

    /// Takes hold of a point of a body, and pulls it to wherever
    /// [`World::set_joint_target`](crate::World::set_joint_target) says, as a pointer drags things.
    /// The default spring is of 5 Hz, with a damping ratio of 0.8.
    pub fn grab(body: Id, at: impl Into<[f32; 2]>) -> Self {
        Self { kind: Kind::Grab, spring: Some(GRAB_SPRING), ..Self::hinge(None, body, at) }
    }

    fn of(kind: Kind, ids: [Option<Id>; 2], points: [Vec2; 2]) -> Self {
        Self {
            kind,
            ids,
            points,
            axis: Vec2::X,
            zero_angle: None,
            length: None,
            limits: None,
            motor: None,
            spring: None,
            collides: false,
            strength: [f32::INFINITY; 2],
        }
    }

    /// Sets the length of a rod or a rope, or the one at which a spring rests.
    pub const fn length(self, length: f32) -> Self {
        Self { length: Some(length), ..self }
    }

    /// Keeps the angle, the slide or the distance within a range. An angle's is within ±π, and one
    /// end of another may be infinite. A rope's replaces its length.
    pub const fn limits(self, low: f32, high: f32) -> Self {
        Self { limits: Some([low, high]), ..self }
    }

    /// Drives it at a speed, with no more than a force, or a torque for an angle, which may be
    /// infinite. At a speed of 0, that is a brake.
    pub const fn motor(self, speed: f32, max_force: f32) -> Self {
        Self { motor: Some([speed, max_force]), ..self }
    }

    /// Pulls it back to where it began, or to its length, with a spring that would swing this many
    /// times a second whatever the masses. At a damping ratio of 0 it swings on, and at 1 it just
    /// fails to overshoot.
    pub const fn springy(self, hertz: f32, damping_ratio: f32) -> Self {
        Self { spring: Some([hertz, damping_ratio]), ..self }
    }

    /// Lets the two bodies collide with each other, which by default they don't.
    pub const fn collide(self) -> Self {
        Self { collides: true, ..self }
    }

    /// Breaks it in a step in which its [force](crate::World::joint_force) is more than this.
    pub const fn break_force(self, force: f32) -> Self {
        Self { strength: [force, self.strength[1]], ..self }
    }

    /// Breaks it in a step in which its [torque](crate::World::joint_torque) is more than this.
    pub const fn break_torque(self, torque: f32) -> Self {
        Self { strength: [self.strength[0], torque], ..self }
    }

    /// The two colliders; `None` is the world.
    pub const fn bodies(&self) -> [Option<Id>; 2] {
        self.ids
    }

    /// Its point on each, in the world.
    pub const fn points(&self) -> [Vec2; 2] {
        self.points
    }

    pub(crate) fn check(&self) -> Result<()> {
        use Kind::{Grab, Hinge, Rod, Rope, Spring, Weld};
        let refuse = |is_wrong: bool, problem| {
            if is_wrong { Err(Error::WrongKind { problem }) } else { Ok(()) }
        };
        refuse(
            self.ids[0] == self.ids[1],
            "a joint needs two different bodies, or one and the world",
        )?;
        let is_driven = self.limits.is_some() || self.motor.is_some();
        refuse(
            is_driven && matches!(self.kind, Weld | Rod | Grab),
            "a weld, a rod or a grab has no limits or motor",
        )?;
        refuse(
            self.spring.is_some() && self.kind == Rod,
            "a rod has no spring; use `Joint::spring`",
        )?;
        refuse(
            self.length.is_some() && !matches!(self.kind, Rod | Rope | Spring),
            "only a rod, a rope or a spring has a length",
        )?;
        for point in self.points {
            check_point(["point.x", "point.y"], point)?;
        }
        check_point(["axis.x", "axis.y"], self.axis)?;
        check(self.axis != Vec2::ZERO, "the length of axis", 0.0, "more than 0")?;
        check_size("length", self.length.unwrap_or(0.0))?;
        if let Some([low, high]) = self.limits {
            check(low <= MAX_COORDINATE, "low", low, "a number up to 1e9")?;
            check(
                high >= low.max(-MAX_COORDINATE),
                "high",
                high,
                "no less than low, or than -1e9",
            )?;
            check(self.kind != Hinge || low >= -PI, "low", low, "between -π and π")?;
            check(self.kind != Hinge || high <= PI, "high", high, "between -π and π")?;
            check(!matches!(self.kind, Rope | Spring) || high >= 0.0, "high", high, "0 or more")?;
        }
        let ([speed, force], [hertz, damping_ratio]) =
            (self.motor.unwrap_or_default(), self.spring.unwrap_or([1.0, 0.0]));
        check_coordinate("speed", speed)?;
        check(force >= 0.0, "max_force", force, "0 or more")?;
        check(
            hertz > 0.0 && hertz <= MAX_COORDINATE,
            "hertz",
            hertz,
            "more than 0, and up to 1e9",
        )?;
        check_size("damping_ratio", damping_ratio)?;
        check(self.strength[0] >= 0.0, "break_force", self.strength[0], "0 or more")?;
        check(self.strength[1] >= 0.0, "break_torque", self.strength[1], "0 or more").map(drop)
    }
}
