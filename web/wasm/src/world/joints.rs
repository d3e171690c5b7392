//! Joints.

use quadrille::{BrokenJoint, Id, Joint, JointId, Vec2};
use wasm_bindgen::prelude::wasm_bindgen;

use super::builders::build;
use super::{RawWorld, ids};
use crate::wire::{Arguments, Read, records, serve};

records! {
    Joint: |it| it.bodies(), it.points();
    BrokenJoint: |it| it.id, it.joint, it.force, it.torque;
}

impl Read for Joint {
    fn read(it: &mut Arguments<'_>) -> Self {
        let (kind, [a, b], at): (u32, [Option<Id>; 2], Vec2) = (it.get(), it.get(), it.get());
        // In the order of `TYPES` in joint.ts.
        let joint = match kind {
            0 => Self::hinge(a, b, at),
            1 => Self::slider(a, b, at, it.get::<Vec2>()),
            2 => Self::weld(a, b, at),
            3 => Self::rod(a, b, at, it.get::<Vec2>()),
            4 => Self::rope(a, b, at, it.get::<Vec2>()),
            5 => Self::spring(a, b, at, it.get::<Vec2>(), it.get(), it.get()),
            6 => Self::wheel(a, b.unwrap(), at, it.get::<Vec2>()),
            _ => Self::grab(b.unwrap(), at),
        };
        build!(joint from it:
            Self::length,
            |joint, [low, high]: [f32; 2]| joint.limits(low, high),
            |joint, [speed, force]: [f32; 2]| joint.motor(speed, force),
            |joint, [hertz, damping]: [f32; 2]| joint.springy(hertz, damping),
            |joint, ()| joint.collide(),
            Self::break_force,
            Self::break_torque,
        );
        joint
    }
}

#[wasm_bindgen]
impl RawWorld {
    pub fn insert_joint(&mut self) -> i32 {
        serve(|it| {
            let id = self.world.insert_joint(it.get())?;
            ids::check(id.to_bits()).inspect_err(|_| _ = self.world.remove_joint(id))?;
            Ok(id)
        })
    }

    pub fn remove_joint(&mut self) -> i32 {
        serve(|it| Ok(self.world.remove_joint(it.get()).is_some()))
    }

    pub fn joint(&self) -> i32 {
        serve(|it| {
            let (id, world): (JointId, _) = (it.get(), &self.world);
            let load = (world.joint_force(id), world.joint_torque(id));
            let reach = [world.joint_angle(id), world.joint_distance(id)];
            Ok(world.joint(id).map(|joint| ((id, joint), (load, reach))))
        })
    }

    pub fn joint_ids(&self) -> i32 {
        serve(|_| Ok(self.world.joint_ids().collect::<Vec<_>>()))
    }

    pub fn broken_joints(&self) -> i32 {
        serve(|_| Ok(self.world.broken_joints()))
    }

    pub fn set_joint_motor(&mut self) -> i32 {
        serve(|it| Ok(self.world.set_joint_motor(it.get(), it.get(), it.get())?))
    }

    pub fn set_joint_limits(&mut self) -> i32 {
        serve(|it| Ok(self.world.set_joint_limits(it.get(), it.get())?))
    }

    pub fn set_joint_spring(&mut self) -> i32 {
        serve(|it| Ok(self.world.set_joint_spring(it.get(), it.get(), it.get())?))
    }

    pub fn set_joint_length(&mut self) -> i32 {
        serve(|it| Ok(self.world.set_joint_length(it.get(), it.get())?))
    }

    pub fn set_joint_target(&mut self) -> i32 {
        serve(|it| Ok(self.world.set_joint_target(it.get(), it.get::<Vec2>())?))
    }
}
