//! Edits of rigid bodies and joints, and the steps that must then still be sound and repeatable.

use quadrille::{Joint, Vec2};

use super::Run;

impl Run<'_> {
    /// Most of these may be refused, for a hostile number or a collider of the wrong kind.
    pub(super) fn check_rigid(&mut self) {
        let (Some(id), Some(other)) = (self.pick(), self.pick()) else { return };
        let (world, dice) = (&mut self.world, &mut self.dice);
        let joints: Vec<_> = world.joint_ids().collect();
        let joint = joints.get(dice.below(joints.len())).copied();
        let (Vec2 { x, y }, at) = (dice.offset(4.0), dice.point());
        let _ = match (dice.below(24), joint) {
            (0..6, _) => {
                let is_rigid = !dice.one_in(8);
                self.plain.items.get_mut(&id).unwrap().fixed &= !is_rigid;
                world.set_rigid(id, is_rigid)
            }
            (6, _) => world.set_gravity([x, 3.0 * y]),
            (7, _) => world.apply_impulse(id, [x, y], at).and(world.apply_force(other, [y, x], at)),
            (8, _) => world.set_density(id, x).and(world.set_friction(other, y)),
            (9, _) => {
                world.set_angular_velocity(id, x).and(world.set_rotation_locked(other, y > 0.0))
            }
            (10, _) => world.set_linear_damping(id, x).and(world.set_gravity_scale(other, y)),
            (11..14, _) => {
                let (a, to) = (Some(other).filter(|_| x != 0.0), dice.point());
                let kinds = [
                    Joint::hinge(a, id, at).limits(-x, y),
                    Joint::hinge(a, id, at).collide(),
                    Joint::slider(a, id, at, [x, y]).motor(x, y),
                    Joint::weld(a, id, at).break_force(x),
                    Joint::rod(a, id, at, to),
                    Joint::rope(a, id, at, to).length(x),
                    Joint::spring(a, id, at, to, x, y),
                    Joint::wheel(a, id, at, [x, y]),
                    Joint::grab(id, at),
                ];
                world.insert_joint(dice.pick(&kinds)).map(drop)
            }
            (14, Some(joint)) => {
                world.set_joint_motor(joint, x, y).and(world.set_joint_target(joint, at))
            }
            (15, Some(joint)) => {
                let taken = world.remove_joint(joint).unwrap();
                if x > 0.0 { world.insert_joint(taken).map(drop) } else { Ok(()) }
            }
            _ => {
                let (time, steps) = (dice.spoil(1.0 / 30.0), dice.pick(&[1, 1, 3, 20]));
                return (0..steps).for_each(|_| self.check_step(time));
            }
        };
        for joint in world.joint_ids().map(|id| world.joint(id).unwrap()) {
            assert!(joint.bodies().iter().flatten().all(|id| self.plain.items.contains_key(id)));
        }
    }
}
