//! The description of a joint, as a C struct.

use quadrille::{Joint, World};

use crate::boundary::geometry::QdrVec2;
use crate::boundary::status::*;
use crate::world::lifecycle::{QdrId, live_id};

/// What a joint allows. The function of the same name tells of each.
pub type QdrJointKind = u32;
/// See `qdr_joint_hinge`.
pub const QDR_JOINT_HINGE: QdrJointKind = 1;
/// See `qdr_joint_slider`.
pub const QDR_JOINT_SLIDER: QdrJointKind = 2;
/// See `qdr_joint_weld`.
pub const QDR_JOINT_WELD: QdrJointKind = 3;
/// See `qdr_joint_rod`.
pub const QDR_JOINT_ROD: QdrJointKind = 4;
/// See `qdr_joint_rope`.
pub const QDR_JOINT_ROPE: QdrJointKind = 5;
/// See `qdr_joint_spring`.
pub const QDR_JOINT_SPRING: QdrJointKind = 6;
/// See `qdr_joint_wheel`.
pub const QDR_JOINT_WHEEL: QdrJointKind = 7;
/// See `qdr_joint_grab`.
pub const QDR_JOINT_GRAB: QdrJointKind = 8;

/// The bits of `QdrJoint.flags`.
pub type QdrJointFlags = u32;
/// Lets the two bodies collide with each other.
pub const QDR_JOINT_COLLIDE: QdrJointFlags = 1;

/// Holds a rigid body to another collider, or to the world. Points are in the world, as the bodies
/// stand now, and angles and slides count from this moment. Leave zero whatever you don't need.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct QdrJoint {
    /// The first body, or 0 for the world.
    pub a: QdrId,
    /// The second body, or 0 for the world.
    pub b: QdrId,
    pub kind: QdrJointKind,
    pub flags: QdrJointFlags,
    /// Where they are joined, or the end of a rod, a rope or a spring that is on `a`.
    pub point: QdrVec2,
    /// The end of a rod, a rope or a spring that is on `b`.
    pub second_point: QdrVec2,
    /// The way that a slider or a wheel slides. It turns with `a`.
    pub axis: QdrVec2,
    /// That of a rod, a rope or a spring, where 0 stands for the distance between its points.
    pub length: f32,
    /// The least angle, slide or distance. There are no limits if both are 0.
    pub low: f32,
    /// The greatest.
    pub high: f32,
    pub motor_speed: f32,
    /// The most force that the motor has, or torque for an angle. It may be infinite.
    pub max_force: f32,
    /// How many times a second its spring would swing. With 0 it has none, or its kind's own.
    pub hertz: f32,
    /// At 0 the spring swings on, and at 1 it just fails to overshoot.
    pub damping_ratio: f32,
    /// The force that breaks it, unless that is 0.
    pub break_force: f32,
    /// The torque that breaks it, unless that is 0.
    pub break_torque: f32,
    pub reserved: [u32; 11],
}

impl QdrJoint {
    pub(crate) fn read(&self, world: &World) -> Result<Joint> {
        check_unused("joint", self.flags, QDR_JOINT_COLLIDE, &self.reserved)?;
        let mut joint = self.plain(world)?;
        if self.length != 0.0 {
            joint = joint.length(self.length);
        }
        if [self.low, self.high] != [0.0; 2] {
            joint = joint.limits(self.low, self.high);
        }
        if [self.motor_speed, self.max_force] != [0.0; 2] {
            joint = joint.motor(self.motor_speed, self.max_force);
        }
        if [self.hertz, self.damping_ratio] != [0.0; 2] {
            joint = joint.springy(self.hertz, self.damping_ratio);
        }
        if self.break_force != 0.0 {
            joint = joint.break_force(self.break_force);
        }
        if self.break_torque != 0.0 {
            joint = joint.break_torque(self.break_torque);
        }
        Ok(if self.flags & QDR_JOINT_COLLIDE == 0 { joint } else { joint.collide() })
    }

    fn plain(&self, world: &World) -> Result<Joint> {
        let body = |bits| (bits != 0).then(|| live_id(world, bits)).transpose();
        let (a, b, Self { point, second_point, axis, .. }) = (body(self.a)?, body(self.b)?, *self);
        Ok(match self.kind {
            QDR_JOINT_HINGE => Joint::hinge(a, b, point),
            QDR_JOINT_SLIDER => Joint::slider(a, b, point, axis),
            QDR_JOINT_WELD => Joint::weld(a, b, point),
            QDR_JOINT_ROD => Joint::rod(a, b, point, second_point),
            QDR_JOINT_ROPE => Joint::rope(a, b, point, second_point),
            QDR_JOINT_SPRING => {
                Joint::spring(a, b, point, second_point, self.hertz, self.damping_ratio)
            }
            QDR_JOINT_WHEEL => Joint::wheel(a, live_id(world, self.b)?, point, axis),
            QDR_JOINT_GRAB if a.is_none() => Joint::grab(live_id(world, self.b)?, point),
            QDR_JOINT_GRAB => {
                return Err(failure(
                    QDR_ERROR_BAD_ARGUMENT,
                    "a grab holds only joint.b; leave joint.a 0",
                ));
            }
            _ => return Err(unknown("joint.kind", self.kind)),
        })
    }
}

/// Pins two bodies together at a point, about which they may turn. Its limits, motor and spring
/// work on the angle.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_joint_hinge(a: QdrId, b: QdrId, at: QdrVec2) -> QdrJoint {
    QdrJoint { kind: QDR_JOINT_HINGE, a, b, point: at, ..QdrJoint::default() }
}

/// Lets `b` slide along an axis, and not turn from `a`. Its limits, motor and spring work on the
/// slide.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_joint_slider(a: QdrId, b: QdrId, at: QdrVec2, axis: QdrVec2) -> QdrJoint {
    QdrJoint { kind: QDR_JOINT_SLIDER, axis, ..qdr_joint_hinge(a, b, at) }
}

/// Holds two bodies together as one. With a spring, it bends.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_joint_weld(a: QdrId, b: QdrId, at: QdrVec2) -> QdrJoint {
    QdrJoint { kind: QDR_JOINT_WELD, ..qdr_joint_hinge(a, b, at) }
}

/// Keeps a point of each body at one distance.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_joint_rod(a: QdrId, b: QdrId, on_a: QdrVec2, on_b: QdrVec2) -> QdrJoint {
    QdrJoint { kind: QDR_JOINT_ROD, second_point: on_b, ..qdr_joint_hinge(a, b, on_a) }
}

/// A rod that only pulls. With a motor it is a winch.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_joint_rope(a: QdrId, b: QdrId, on_a: QdrVec2, on_b: QdrVec2) -> QdrJoint {
    QdrJoint { kind: QDR_JOINT_ROPE, ..qdr_joint_rod(a, b, on_a, on_b) }
}

/// A rod that is springy.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_joint_spring(
    a: QdrId,
    b: QdrId,
    on_a: QdrVec2,
    on_b: QdrVec2,
    hertz: f32,
    damping_ratio: f32,
) -> QdrJoint {
    QdrJoint { kind: QDR_JOINT_SPRING, hertz, damping_ratio, ..qdr_joint_rod(a, b, on_a, on_b) }
}

/// Lets a wheel turn, and ride on a spring along an axis of the chassis. Its motor works on the
/// angle, and its limits on the slide.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_joint_wheel(
    chassis: QdrId,
    wheel: QdrId,
    at: QdrVec2,
    axis: QdrVec2,
) -> QdrJoint {
    QdrJoint { kind: QDR_JOINT_WHEEL, ..qdr_joint_slider(chassis, wheel, at, axis) }
}

/// Takes hold of a point of a body, and pulls it to wherever `qdr_world_set_joint_target` says, as
/// a pointer drags things.
#[unsafe(no_mangle)]
pub extern "C" fn qdr_joint_grab(body: QdrId, at: QdrVec2) -> QdrJoint {
    QdrJoint { kind: QDR_JOINT_GRAB, ..qdr_joint_hinge(0, body, at) }
}
