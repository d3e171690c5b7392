//! Keeps Quadrille's joints in step with the [`Joint`] components.

use std::collections::HashMap;

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_math::Affine3A;
use quadrille::JointId;

use crate::collisions::results::vec2;
use crate::error::Result;
use crate::sync::follow::{Nodes, affine_by};
use crate::sync::link::flatten;
use crate::{CollisionWorld, Joint, JointBroken, JointKind, JointRefused};

#[derive(Debug, Default)]
pub(crate) struct Joints {
    /// Each with the component as it was last read.
    by_entity: EntityHashMap<(JointId, Joint)>,
    by_id: HashMap<JointId, Entity>,
}

impl CollisionWorld {
    /// The id of an entity's joint in the [inner](Self::inner) world, which knows its angle and its
    /// load. It has none until the next step, or once one of its bodies has gone.
    pub fn joint_id(&self, entity: Entity) -> Option<JointId> {
        Some(self.joints.by_entity.get(&entity)?.0).filter(|&id| self.inner.joint(id).is_some())
    }

    pub(crate) fn remove_joint(&mut self, entity: Entity) {
        if let Some((id, _)) = self.joints.by_entity.remove(&entity) {
            self.joints.by_id.remove(&id);
            self.inner.remove_joint(id);
        }
    }

    fn set_joint(
        &mut self,
        entity: Entity,
        joint: Joint,
        frame: impl FnOnce() -> Affine3A,
    ) -> Result<()> {
        if let Some(id) = self.joint_id(entity)
            && let Some((_, old)) = self.joints.by_entity.get_mut(&entity)
            && can_be_tuned(old, &joint)
        {
            tune(&mut self.inner, id, old, &joint)?;
            *old = joint;
            return Ok(());
        }
        self.remove_joint(entity);
        let id = self.inner.insert_joint(self.describe(&joint, &frame())?)?;
        self.joints.by_entity.insert(entity, (id, joint));
        self.joints.by_id.insert(id, entity);
        Ok(joint.target.map_or(Ok(()), |target| self.inner.set_joint_target(id, target))?)
    }

    fn describe(&self, joint: &Joint, frame: &Affine3A) -> Result<quadrille::Joint> {
        use quadrille::Joint as Inner;
        let (a, b) = (
            joint.a.map(|a| self.link(a)).transpose()?.map(|link| link.id),
            self.link(joint.b)?.id,
        );
        let (origin, axes) = flatten(frame);
        let [point, second_point] = [joint.point, joint.second_point].map(|it| origin + axes * it);
        let [hertz, damping_ratio] = joint.spring.unwrap_or_default();
        let mut inner = match joint.kind {
            JointKind::Hinge => Inner::hinge(a, b, point),
            JointKind::Slider => Inner::slider(a, b, point, axes * joint.axis),
            JointKind::Weld => Inner::weld(a, b, point),
            JointKind::Rod => Inner::rod(a, b, point, second_point),
            JointKind::Rope => Inner::rope(a, b, point, second_point),
            JointKind::Spring => Inner::spring(a, b, point, second_point, hertz, damping_ratio),
            JointKind::Wheel => Inner::wheel(a, b, point, axes * joint.axis),
            JointKind::Grab => Inner::grab(b, point),
        };
        inner = joint.length.map_or(inner, |length| inner.length(length));
        inner = joint.limits.map_or(inner, |[low, high]| inner.limits(low, high));
        inner = joint.motor.map_or(inner, |[speed, force]| inner.motor(speed, force));
        inner = joint.spring.map_or(inner, |_| inner.springy(hertz, damping_ratio));
        inner = joint.break_force.map_or(inner, |force| inner.break_force(force));
        inner = joint.break_torque.map_or(inner, |torque| inner.break_torque(torque));
        Ok(if joint.collides { inner.collide() } else { inner })
    }
}

/// Whether the two differ only in what a joint can change. It can't lose its spring or its length.
fn can_be_tuned(old: &Joint, new: &Joint) -> bool {
    let Joint { motor, limits, target, .. } = *new;
    let (spring, length) = (new.spring.or(old.spring), new.length.or(old.length));
    *new == Joint { motor, limits, target, spring, length, ..*old }
}

fn tune(world: &mut quadrille::World, id: JointId, old: &Joint, new: &Joint) -> Result<()> {
    if new.motor != old.motor {
        let [speed, force] = new.motor.unwrap_or_default();
        world.set_joint_motor(id, speed, force)?;
    }
    if new.limits != old.limits {
        world.set_joint_limits(id, new.limits)?;
    }
    if let Some([hertz, damping_ratio]) = new.spring.filter(|_| new.spring != old.spring) {
        world.set_joint_spring(id, hertz, damping_ratio)?;
    }
    if let Some(length) = new.length.filter(|_| new.length != old.length) {
        world.set_joint_length(id, length)?;
    }
    if let Some(target) = new.target.filter(|_| new.target != old.target) {
        world.set_joint_target(id, target)?;
    }
    Ok(())
}

type IsEdited = (Changed<Joint>, Allow<Disabled>);

pub(crate) fn read_joints(
    mut world: ResMut<CollisionWorld>,
    joints: Query<(Entity, &Joint), IsEdited>,
    nodes: Nodes,
    mut refused: MessageWriter<JointRefused>,
) {
    for (entity, &joint) in &joints {
        if let Err(error) = world.set_joint(entity, joint, || affine_by(&nodes, entity)) {
            log::warn!("the joint of entity {entity} was refused: {error}");
            refused.write(JointRefused { entity, error });
        }
    }
}

pub(crate) fn report_broken_joints(
    mut world: ResMut<CollisionWorld>,
    mut messages: MessageWriter<JointBroken>,
    mut commands: Commands,
) {
    let CollisionWorld { inner, joints, .. } = &mut *world;
    for broken in inner.broken_joints() {
        let Some(entity) = joints.by_id.remove(&broken.id) else { continue };
        joints.by_entity.remove(&entity);
        let owner = |id: Option<_>| inner.tag(id?).map(Entity::from_bits);
        let ([a, b], point) = (broken.joint.bodies().map(owner), vec2(broken.joint.points()[1]));
        let b = b.unwrap_or(Entity::PLACEHOLDER);
        messages.write(JointBroken {
            entity,
            a,
            b,
            point,
            force: vec2(broken.force),
            torque: broken.torque,
        });
        commands.entity(entity).try_remove::<Joint>();
    }
}
