//! Adds, edits and removes joints, beside a plain list of their ids.

use quadrille::{Id, Joint, JointId, Vec2, World};

use super::dice::{Dice, in_range};
use super::{Question, Run, attempt};

impl Run<'_> {
    pub(super) fn insert_joint(&mut self, a: Id, b: Id) {
        let a = Some(a).filter(|_| !self.dice.one_in(4));
        let joint = any_joint(&mut self.dice, a, b);
        let _question = Question(joint);
        let Ok(id) = attempt(&mut self.world, |world| world.insert_joint(joint)) else { return };
        assert!(self.plain.joints.insert(id) && JointId::from_bits(id.to_bits()) == Some(id));
        let items = || joint.bodies().into_iter().flatten().map(|id| &self.plain.items[&id]);
        assert!(items().any(|item| item.settings.rigid));

        // Its points have been into the bodies' frames and back.
        let (copy, [from, to]) = (self.world.joint(id).unwrap(), joint.points());
        let size = items().map(|item| item.pose.position.length()).sum::<f32>();
        let rounding = 16.0 * f32::EPSILON * (size + from.length() + to.length()) + 1e-18;
        assert_eq!(copy.bodies(), joint.bodies());
        assert!((copy.points()[0] - from).length() + (copy.points()[1] - to).length() <= rounding);
        assert!((self.world.joint_distance(id).unwrap() - (to - from).length()).abs() <= rounding);
        assert!(self.world.joint_angle(id).unwrap().abs() < 1e-5);
        assert_eq!(self.world.joint_force(id), Some(Vec2::ZERO));
    }

    pub(super) fn edit_joint(&mut self) {
        let (world, dice, joints) = (&mut self.world, &mut self.dice, &mut self.plain.joints);
        let Some(&id) = joints.iter().nth(dice.below(joints.len())) else { return };
        let (old, Vec2 { x, y }, at) = (world.joint(id).unwrap(), dice.offset(4.0), dice.point());
        let _question = Question((old, x, y, at));
        // A setter does what the builder of its name does.
        let (result, new) = match dice.below(7) {
            0 => (attempt(world, |it| it.set_joint_motor(id, x, y)), old.motor(x, y)),
            1 => (attempt(world, |it| it.set_joint_limits(id, Some([x, y]))), old.limits(x, y)),
            2 => (attempt(world, |it| it.set_joint_spring(id, x, y)), old.springy(x, y)),
            3 => (attempt(world, |it| it.set_joint_length(id, x)), old.length(x)),
            4 => return world.set_joint_limits(id, None).unwrap(),
            5 => {
                if attempt(world, |world| world.set_joint_target(id, at)).is_ok() {
                    assert!(in_range(at));
                    assert_eq!(world.joint(id).unwrap().points(), [at, old.points()[1]]);
                }
                return;
            }
            _ => {
                assert_eq!(world.remove_joint(id), Some(old));
                assert!(joints.remove(&id) && world.remove_joint(id).is_none());
                assert!(world.set_joint_limits(id, None).is_err());
                if x > 0.0 {
                    joints.extend(world.insert_joint(old).inspect(|&new| assert_ne!(new, id)));
                }
                return;
            }
        };
        assert_eq!(world.joint(id), Some(if result.is_ok() { new } else { old }));
    }

    /// Call it just before a collider is removed.
    pub(super) fn forget_joints_of(&mut self, id: Id) {
        let holds = |joint| self.world.joint(joint).unwrap().bodies().contains(&Some(id));
        self.plain.joints.retain(|&joint| !holds(joint));
    }
}

/// The force, torque, angle and distance of each joint.
pub fn readings(world: &World) -> Vec<(Vec2, [f32; 3])> {
    let numbers = [World::joint_torque, World::joint_angle, World::joint_distance];
    let read = |id| (world.joint_force(id).unwrap(), numbers.map(|get| get(world, id).unwrap()));
    world.joint_ids().map(read).collect()
}

/// It may have a setting that is out of range, or that its kind lacks.
fn any_joint(dice: &mut Dice<'_>, a: Option<Id>, b: Id) -> Joint {
    let (at, to, axis) = (dice.point(), dice.point(), dice.offset(2.0));
    let [x, y] = [dice.length(3.0), dice.length(3.0)];
    let joint = dice.pick(&[
        Joint::hinge(a, b, at),
        Joint::hinge(b, a, at),
        Joint::slider(a, b, at, axis),
        Joint::weld(a, b, at),
        Joint::rod(a, b, at, to),
        Joint::rope(a, b, at, to),
        Joint::spring(a, b, at, to, x, y),
        Joint::wheel(a, b, at, axis),
        Joint::grab(b, at),
    ]);
    (0..dice.below(3)).fold(joint, |joint, _| {
        dice.pick(&[
            joint.limits(-x, y),
            joint.motor(x, y),
            joint.springy(x, y),
            joint.length(x),
            joint.collide(),
            joint.break_force(x),
            joint.break_torque(y),
        ])
    })
}
