//! What every contender can do, and ours.

use quadrille::{Collider, Id, Impact, Joint, Pose, Rotation, Shape, Tile, Vec2, World};

use crate::quarry::Crater;
use crate::scene::{Form, Scene};

pub const DT: f32 = 1.0 / 60.0;
pub const GRAVITY: [f32; 2] = [0.0, -10.0];
pub const FRICTION: f32 = 0.6;

pub struct State {
    pub pose: Pose,
    pub center: Vec2,
    pub velocity: Vec2,
}

pub trait Engine {
    fn step(&mut self);
    fn dig(&mut self, crater: &Crater);
    /// Of each body: those of the scene, and then the pieces.
    fn states(&self) -> Vec<State>;
}

pub struct Ours {
    pub world: World,
    pub ids: Vec<Id>,
    impacts: Vec<Impact>,
    pieces: Vec<Id>,
}

impl Ours {
    pub fn new(scene: &Scene) -> quadrille::Result<Self> {
        let (mut world, mut ids) = (World::new(), Vec::new());
        world.set_gravity(GRAVITY)?;
        world.set_sleeping(false);
        for body in &scene.bodies {
            let collider = match &body.form {
                &Form::Circle(radius) => Collider::circle(radius),
                Form::Rects(rects) if rects.len() == 1 => {
                    Collider::rect(rects[0][1].x, rects[0][1].y)
                }
                Form::Rects(rects) => {
                    let part =
                        |&[at, size]: &[Vec2; 2]| Ok((Shape::rect(size.x, size.y)?, Pose::at(at)));
                    Collider::new(Shape::compound(
                        rects.iter().map(part).collect::<quadrille::Result<Vec<_>>>()?,
                    )?)
                }
                &Form::Capsule(half, radius) => {
                    Collider::new(Shape::capsule([-half, 0.0], [half, 0.0], radius)?)
                }
                Form::Polygon(points) => Collider::new(Shape::polygon(points.iter().copied())?),
                Form::Tiles(grid) => Collider::tiles(grid.clone()),
            };
            let collider = collider.at(body.position).rotated(Rotation::radians(body.angle));
            ids.push(world.insert(if body.is_fixed {
                collider.fixed()
            } else {
                collider.rigid()
            })?);
        }
        for hinge in &scene.hinges {
            let joint = Joint::hinge(ids[hinge.bodies[0]], ids[hinge.bodies[1]], hinge.at);
            world.insert_joint(
                hinge.motor.map_or(joint, |[speed, torque]| joint.motor(speed, torque)),
            )?;
        }
        Ok(Self { world, ids, impacts: Vec::new(), pieces: Vec::new() })
    }
}

impl Engine for Ours {
    fn step(&mut self) {
        self.world.step(DT, &mut self.impacts).unwrap();
    }

    fn dig(&mut self, crater: &Crater) {
        let id = self.ids[crater.body];
        let dug = self
            .world
            .edit_tiles(id, |grid| grid.fill_circle(crater.center, crater.radius, Tile::EMPTY));
        let (min, size) = dug.unwrap().unwrap();
        self.world.split_islands_near(id, min, size, &mut self.pieces).unwrap();
        assert_eq!(self.pieces.len(), crater.pieces.len());
        for &piece in &self.pieces {
            self.world.set_rigid(piece, true).unwrap();
            self.ids.push(piece);
        }
    }

    fn states(&self) -> Vec<State> {
        let state = |&id: &Id| {
            let pose = self.world.pose(id).unwrap();
            let center = self.world.center_of_mass(id).unwrap_or(pose.position);
            State { pose, center, velocity: self.world.velocity(id).unwrap() }
        };
        self.ids.iter().map(state).collect()
    }
}
