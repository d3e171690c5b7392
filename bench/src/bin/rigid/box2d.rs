//! Box2D, with AVX2 and four substeps.
//!
//! Every call is sound because each id comes from this world, which lives as long as they do, and
//! each pointer is a reference.

use std::collections::HashMap;

use boxdd_sys::ffi::*;
use quadrille::{Pose, Rotation, Vec2};

use crate::engine::{DT, Engine, FRICTION, GRAVITY, State};
use crate::quarry::{Crater, Part, parts};
use crate::scene::{Form, Scene};

const UPRIGHT: b2Rot = b2Rot { c: 1.0, s: 0.0 };

pub struct Box2d {
    world: b2WorldId,
    shape: b2ShapeDef,
    bodies: Vec<b2BodyId>,
    parts: HashMap<(usize, [i32; 2]), Vec<b2ShapeId>>,
}

fn vector(point: impl Into<[f32; 2]>) -> b2Vec2 {
    let [x, y] = point.into();
    b2Vec2 { x, y }
}

impl Box2d {
    pub fn new(scene: &Scene) -> Self {
        unsafe {
            let world =
                b2WorldDef { gravity: vector(GRAVITY), enableSleep: false, ..b2DefaultWorldDef() };
            let mut shape = b2ShapeDef { updateBodyMass: false, ..b2DefaultShapeDef() };
            shape.material.friction = FRICTION;
            let mut own = Self {
                world: b2CreateWorld(&world),
                shape,
                bodies: Vec::new(),
                parts: HashMap::new(),
            };
            for (number, body) in scene.bodies.iter().enumerate() {
                let (s, c) = body.angle.sin_cos();
                let id = own.add_body(
                    b2Transform { p: vector(body.position), q: b2Rot { c, s } },
                    body.is_fixed,
                );
                match &body.form {
                    &Form::Circle(radius) => {
                        b2CreateCircleShape(
                            id,
                            &shape,
                            &b2Circle { center: vector([0.0; 2]), radius },
                        );
                    }
                    &Form::Capsule(half, radius) => {
                        let [center1, center2] = [-half, half].map(|x| vector([x, 0.0]));
                        b2CreateCapsuleShape(id, &shape, &b2Capsule { center1, center2, radius });
                    }
                    Form::Polygon(points) => {
                        let points: Vec<_> = points.iter().copied().map(vector).collect();
                        let hull = b2ComputeHull(points.as_ptr(), points.len() as i32);
                        b2CreatePolygonShape(id, &shape, &b2MakePolygon(&hull, 0.0));
                    }
                    Form::Rects(rects) => own.set_part(number, &([0; 2], rects.clone())),
                    Form::Tiles(grid) => parts(grid, body.is_fixed)
                        .iter()
                        .for_each(|part| own.set_part(number, part)),
                }
                b2Body_ApplyMassFromShapes(id);
            }
            for hinge in &scene.hinges {
                let mut joint = b2DefaultRevoluteJointDef();
                [joint.base.bodyIdA, joint.base.bodyIdB] =
                    hinge.bodies.map(|body| own.bodies[body]);
                [joint.base.localFrameA.p, joint.base.localFrameB.p] =
                    hinge.bodies.map(|body| vector(hinge.at - scene.bodies[body].position));
                joint.enableMotor = hinge.motor.is_some();
                [joint.motorSpeed, joint.maxMotorTorque] = hinge.motor.unwrap_or_default();
                b2CreateRevoluteJoint(own.world, &joint);
            }
            own
        }
    }

    fn add_body(&mut self, at: b2Transform, is_fixed: bool) -> b2BodyId {
        let type_ = if is_fixed { b2BodyType_b2_staticBody } else { b2BodyType_b2_dynamicBody };
        unsafe {
            let body = b2BodyDef { type_, position: at.p, rotation: at.q, ..b2DefaultBodyDef() };
            *self.bodies.push_mut(b2CreateBody(self.world, &body))
        }
    }

    fn set_part(&mut self, body: usize, (key, rects): &Part) {
        let shapes = self.parts.entry((body, *key)).or_default();
        shapes.drain(..).for_each(|shape| unsafe { b2DestroyShape(shape, false) });
        shapes.extend(rects.iter().map(|&[center, size]| unsafe {
            let rect = b2MakeOffsetBox(0.5 * size.x, 0.5 * size.y, vector(center), UPRIGHT);
            b2CreatePolygonShape(self.bodies[body], &self.shape, &rect)
        }));
    }
}

impl Engine for Box2d {
    fn step(&mut self) {
        unsafe { b2World_Step(self.world, DT, 4) }
    }

    fn dig(&mut self, crater: &Crater) {
        let parent = self.bodies[crater.body];
        crater.parts.iter().for_each(|part| self.set_part(crater.body, part));
        unsafe {
            if b2Body_GetType(parent) == b2BodyType_b2_dynamicBody {
                b2Body_ApplyMassFromShapes(parent);
            }
            for piece in &crater.pieces {
                let id = self.add_body(b2Body_GetTransform(parent), false);
                self.set_part(self.bodies.len() - 1, piece);
                b2Body_ApplyMassFromShapes(id);
                b2Body_SetLinearVelocity(
                    id,
                    b2Body_GetWorldPointVelocity(parent, b2Body_GetWorldCenter(id)),
                );
                b2Body_SetAngularVelocity(id, b2Body_GetAngularVelocity(parent));
            }
        }
    }

    fn states(&self) -> Vec<State> {
        let ours = |it: b2Vec2| Vec2::new(it.x, it.y);
        let state = |&id: &b2BodyId| unsafe {
            let b2Transform { p, q } = b2Body_GetTransform(id);
            State {
                pose: Pose::new(ours(p), Rotation::facing([q.c, q.s]).unwrap()),
                center: ours(b2Body_GetWorldCenter(id)),
                velocity: ours(b2Body_GetLinearVelocity(id)),
            }
        };
        self.bodies.iter().map(state).collect()
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        unsafe { b2DestroyWorld(self.world) }
    }
}
