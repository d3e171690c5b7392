//! Adds, reads, changes and removes joints.

use super::World;
use crate::dynamics::{BrokenJoint, Joint, JointId, JointKind};
use crate::error::{Error, Result, check_point};
use crate::math::{Rotation, Vec2};

/// # Joints
///
/// A joint goes when either of its colliders is removed, and is slack while either is disabled. On a
/// grid it belongs to the tile nearest to its point: it stays with that through a split, and breaks
/// when that is dug.
///
/// For a stale id, the getters give `None`. The setters then fail and change nothing, as they do for
/// a number that is out of range or a setting that the joint's kind doesn't have.
impl World {
    /// Adds a joint.
    ///
    /// ```
    /// use quadrille::{Collider, Joint, World};
    ///
    /// let mut world = World::new();
    /// world.set_gravity([0.0, -10.0])?;
    /// let lamp = world.insert(Collider::circle(0.25).at([0.0, -2.0]).rigid().mass(3.0))?;
    /// let cord = world.insert_joint(Joint::rope(None, lamp, [0.0, 0.0], [0.0, -2.0]))?;
    /// for _ in 0..20 {
    ///     world.step(1.0 / 60.0, &mut Vec::new())?;
    /// }
    /// assert!((world.joint_force(cord).unwrap().y - 30.0).abs() < 0.1);
    /// # Ok::<(), quadrille::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If an id is stale, if neither collider is a rigid body, if either is a body that bounces, or
    /// if a setting is out of range or doesn't suit the kind.
    pub fn insert_joint(&mut self, joint: Joint) -> Result<JointId> {
        let mut has_rigid = false;
        for id in joint.bodies().into_iter().flatten() {
            let slot = self.colliders.slot(id)?;
            if self.colliders.body(slot).is_some_and(|body| body.mass.is_finite()) {
                let problem = "a joint can't hold a body that bounces; make it `Collider::rigid`";
                return Err(Error::WrongKind { problem });
            }
            has_rigid |= self.colliders.physics(slot).is_rigid;
        }
        joint.check()?;
        if !has_rigid {
            let problem = "a joint needs a rigid body; make one with `Collider::rigid`";
            return Err(Error::WrongKind { problem });
        }
        Ok(self.dynamics.rigid.joints.insert(joint, &self.colliders))
    }

    /// Takes a joint out, and returns it as it could be inserted again.
    pub fn remove_joint(&mut self, id: JointId) -> Option<Joint> {
        let joint = self.joint(id)?;
        self.dynamics.rigid.joints.remove(id);
        Some(joint)
    }

    /// A copy of a joint, with its points where they now are in the world.
    pub fn joint(&self, id: JointId) -> Option<Joint> {
        Some(self.dynamics.rigid.joints.get(id, &self.colliders)?.in_world(&self.colliders))
    }

    /// Every joint's id, in order.
    pub fn joint_ids(&self) -> impl Iterator<Item = JointId> {
        self.dynamics.rigid.joints.iter(&self.colliders).map(|(id, _)| id)
    }

    /// The joints that broke in the last step, under their load or because their cell had been dug.
    pub fn broken_joints(&self) -> &[BrokenJoint] {
        &self.dynamics.rigid.joints.broken
    }

    /// The mean force that a joint put on its second body, in the last step that it was awake.
    pub fn joint_force(&self, id: JointId) -> Option<Vec2> {
        Some(self.dynamics.rigid.joints.get(id, &self.colliders)?.force)
    }

    /// The same for its torque, apart from that of the force.
    pub fn joint_torque(&self, id: JointId) -> Option<f32> {
        Some(self.dynamics.rigid.joints.get(id, &self.colliders)?.torque)
    }

    /// How far the second body has turned from the first since the joint was made, from -π to π.
    pub fn joint_angle(&self, id: JointId) -> Option<f32> {
        let state = self.dynamics.rigid.joints.get(id, &self.colliders)?;
        let rotation = |id| self.rotation(id).unwrap_or_default();
        Some(state.angle(state.joint.bodies().map(|id| id.map_or(Rotation::IDENTITY, rotation))))
    }

    /// How far a slider or a wheel has slid along its axis, or else how far apart the points are.
    pub fn joint_distance(&self, id: JointId) -> Option<f32> {
        let joint = self.joint(id)?;
        let offset = joint.points[1] - joint.points[0];
        let slides = matches!(joint.kind, JointKind::Slider | JointKind::Wheel);
        Some(if slides { offset.dot(joint.axis) } else { offset.length() })
    }

    /// Sets a joint's [motor](Joint::motor). With a force of 0 it runs free.
    pub fn set_joint_motor(&mut self, id: JointId, speed: f32, max_force: f32) -> Result<()> {
        self.edit_joint(id, |joint| Ok(joint.motor(speed, max_force)))
    }

    /// Sets a joint's [limits](Joint::limits), or with `None` takes them away.
    pub fn set_joint_limits(&mut self, id: JointId, limits: Option<[f32; 2]>) -> Result<()> {
        self.edit_joint(id, |joint| Ok(Joint { limits, ..joint }))
    }

    /// Sets a joint's [spring](Joint::springy).
    pub fn set_joint_spring(&mut self, id: JointId, hertz: f32, damping_ratio: f32) -> Result<()> {
        self.edit_joint(id, |joint| Ok(joint.springy(hertz, damping_ratio)))
    }

    /// Sets the [length](Joint::length) of a rod, a rope or a spring.
    pub fn set_joint_length(&mut self, id: JointId, length: f32) -> Result<()> {
        self.edit_joint(id, |joint| Ok(joint.length(length)))
    }

    /// Sets the point of the world that a [grab](Joint::grab) pulls towards.
    pub fn set_joint_target(&mut self, id: JointId, target: impl Into<[f32; 2]>) -> Result<()> {
        let target = check_point(["target.x", "target.y"], Vec2::of(target))?;
        self.edit_joint(id, |joint| match joint.kind {
            JointKind::Grab => Ok(Joint { points: [target, joint.points[1]], ..joint }),
            _ => Err(Error::WrongKind { problem: "only a grab has a target" }),
        })
    }

    fn edit_joint(&mut self, id: JointId, edit: impl FnOnce(Joint) -> Result<Joint>) -> Result<()> {
        self.dynamics.rigid.joints.edit(id, &self.colliders, edit)
    }
}
