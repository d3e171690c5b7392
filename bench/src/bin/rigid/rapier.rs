//! Rapier, with a grid's rectangles as one compound or as a collider each.

use std::collections::HashMap;

use quadrille::Vec2;
use rapier2d::prelude::*;

use crate::engine::{Engine, FRICTION, GRAVITY, State};
use crate::quarry::{Crater, Part, parts};
use crate::scene::{Form, Scene};

pub struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
    parts: HashMap<(usize, [i32; 2]), Vec<ColliderHandle>>,
    uses_compounds: bool,
}

fn vector(point: impl Into<[f32; 2]>) -> Vector {
    Vector::from(point.into())
}

impl Rapier {
    pub fn new(scene: &Scene, uses_compounds: bool) -> Self {
        let mut own = Self {
            world: PhysicsWorld::new(),
            bodies: Vec::new(),
            parts: HashMap::new(),
            uses_compounds,
        };
        own.world.gravity = vector(GRAVITY);
        for (number, body) in scene.bodies.iter().enumerate() {
            let builder =
                if body.is_fixed { RigidBodyBuilder::fixed() } else { RigidBodyBuilder::dynamic() };
            let handle =
                own.add_body(builder.translation(vector(body.position)).rotation(body.angle));
            let mut add = |it: ColliderBuilder| {
                _ = own.world.insert_collider(it.friction(FRICTION), Some(handle))
            };
            match &body.form {
                &Form::Circle(radius) => add(ColliderBuilder::ball(radius)),
                &Form::Capsule(half, radius) => add(ColliderBuilder::capsule_x(half, radius)),
                Form::Polygon(points) => {
                    let points: Vec<_> = points.iter().copied().map(vector).collect();
                    add(ColliderBuilder::convex_hull(&points).unwrap());
                }
                Form::Rects(rects) => own.set_part(number, &([0; 2], rects.clone())),
                Form::Tiles(grid) => {
                    parts(grid, body.is_fixed).iter().for_each(|part| own.set_part(number, part))
                }
            }
        }
        for hinge in &scene.hinges {
            let [a, b] = hinge.bodies.map(|body| vector(hinge.at - scene.bodies[body].position));
            let mut joint = RevoluteJointBuilder::new()
                .local_anchor1(a)
                .local_anchor2(b)
                .contacts_enabled(false);
            if let Some([speed, torque]) = hinge.motor {
                joint = joint.motor_velocity(speed, torque).motor_max_force(torque);
            }
            own.world.insert_impulse_joint(
                own.bodies[hinge.bodies[0]],
                own.bodies[hinge.bodies[1]],
                joint,
            );
        }
        own
    }

    fn add_body(&mut self, builder: RigidBodyBuilder) -> RigidBodyHandle {
        *self.bodies.push_mut(self.world.insert_body(builder.can_sleep(false)))
    }

    fn set_part(&mut self, body: usize, (key, rects): &Part) {
        let handles = self.parts.entry((body, *key)).or_default();
        handles.drain(..).for_each(|handle| _ = self.world.remove_collider(handle));
        let cuboids = rects.iter().map(|&[center, size]| {
            (
                Pose::from_translation(vector(center)),
                SharedShape::cuboid(0.5 * size.x, 0.5 * size.y),
            )
        });
        let mut add = |it: ColliderBuilder| {
            handles
                .push(self.world.insert_collider(it.friction(FRICTION), Some(self.bodies[body])));
        };
        if self.uses_compounds && rects.len() > 1 {
            add(ColliderBuilder::compound(cuboids.collect()));
        } else {
            cuboids.for_each(|(pose, shape)| add(ColliderBuilder::new(shape).position(pose)));
        }
    }
}

impl Engine for Rapier {
    fn step(&mut self) {
        self.world.step();
    }

    fn dig(&mut self, crater: &Crater) {
        crater.parts.iter().for_each(|part| self.set_part(crater.body, part));
        for piece in &crater.pieces {
            let parent = &self.world.bodies[self.bodies[crater.body]];
            let velocity = parent.velocity_at_point(*parent.position() * vector(piece.1[0][0]));
            self.add_body(
                RigidBodyBuilder::dynamic()
                    .pose(*parent.position())
                    .linvel(velocity)
                    .angvel(parent.angvel()),
            );
            self.set_part(self.bodies.len() - 1, piece);
        }
    }

    fn states(&self) -> Vec<State> {
        let ours = |it: Vector| Vec2::from(it.to_array());
        let state = |&handle: &RigidBodyHandle| {
            let body = &self.world.bodies[handle];
            let rotation = quadrille::Rotation::radians(body.rotation().angle());
            State {
                pose: quadrille::Pose::new(ours(body.translation()), rotation),
                center: ours(body.center_of_mass()),
                velocity: ours(body.linvel()),
            }
        };
        self.bodies.iter().map(state).collect()
    }
}
