//! A joint in its bodies' own frames, and the rows that it gives the solver.

use super::joint::{Joint, Kind};
use crate::colliders::Store;
use crate::dynamics::solver::{Axis, AxisRow, Place, PointRow, Solver, Spring};
use crate::math::{Each, Frame, Point, Pose, Rotation, Vec2};

const FREE: [f32; 2] = [f32::NEG_INFINITY, f32::INFINITY];
/// A grab pulls no harder than its spring would at this many of the body's sizes, so that it can't
/// force the body into a wall.
const GRAB_RANGE: f32 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct JointState {
    /// Its points are in each body's own frame, and its axis is in the first one's.
    pub joint: Joint,
    /// On a grid, the cell that holds it.
    pub cells: [Option<[i32; 2]>; 2],
    /// Its pair in the graph of rigid bodies.
    pub pair: u32,
    /// Those of the last substep.
    pub point_impulse: Vec2,
    pub axis_impulses: [[f32; 4]; 3],
    /// What it did to the second body in the last step that it was awake.
    pub force: Vec2,
    pub torque: f32,
}

/// One of a joint's bodies, as a step begins.
#[derive(Clone, Copy, Debug)]
pub(crate) struct End {
    pub place: Place,
    pub rotation: Rotation,
    /// Its centre of mass, in the world and in its own frame.
    pub center: [Point; 2],
    pub inverse_mass: f32,
    pub inverse_inertia: f32,
    pub size: f32,
}

impl JointState {
    /// The joint must be valid, and its colliders present.
    pub(super) fn new(mut joint: Joint, store: &Store) -> Self {
        let poses = poses(&joint, store);
        joint.length = joint.length.or(matches!(joint.kind, Kind::Rod | Kind::Rope | Kind::Spring)
            .then(|| (joint.points[1] - joint.points[0]).length()));
        joint
            .zero_angle
            .get_or_insert((poses[0].rotation.inverse() * poses[1].rotation).to_radians());
        joint.points = [0, 1]
            .each(|side| Frame::from(poses[side]).to_local(joint.points[side].into()).to_vec2());
        joint.axis = poses[0].rotation.unapply(joint.axis.try_normalize().unwrap_or(Vec2::X));
        // A point may be on a grid's edge or just off it, as an axle is.
        let cells = [0, 1].each(|side| {
            let grid = store.cold[joint.ids[side]?.slot as usize].geometry.grid()?;
            let own = grid.cell_at(joint.points[side]).filter(|&cell| !grid.get(cell).is_empty());
            own.or_else(|| {
                Some(grid.placed(Pose::IDENTITY).nearest(joint.points[side], f32::INFINITY)?.1)
            })
        });
        Self {
            joint,
            cells,
            pair: u32::MAX,
            point_impulse: Vec2::ZERO,
            axis_impulses: [[0.0; 4]; 3],
            force: Vec2::ZERO,
            torque: 0.0,
        }
    }

    /// The joint as it could be inserted again. Its colliders must be present.
    pub(crate) fn in_world(&self, store: &Store) -> Joint {
        let poses = poses(&self.joint, store);
        let points = [0, 1].each(|side| {
            Frame::from(poses[side]).to_world(self.joint.points[side].into()).to_vec2()
        });
        Joint { points, axis: poses[0].rotation.apply(self.joint.axis), ..self.joint }
    }

    pub(crate) fn is_present(&self, store: &Store) -> bool {
        self.joint.ids.iter().flatten().all(|&id| store.find(id).is_some())
    }

    /// Whether a cell that held it is now empty.
    pub(super) fn is_dug_out(&self, store: &Store) -> bool {
        self.joint.ids.iter().zip(self.cells).any(|(id, cell)| {
            let grid = id.and_then(|id| store.cold[store.find(id)? as usize].geometry.grid());
            grid.zip(cell).is_some_and(|(grid, cell)| grid.get(cell).is_empty())
        })
    }

    /// The angle from the first body to the second, from -π to π.
    pub(crate) fn angle(&self, [a, b]: [Rotation; 2]) -> f32 {
        ((a * Rotation::radians(self.joint.zero_angle.unwrap_or(0.0))).inverse() * b).to_radians()
    }

    /// `warm` scales the last step's impulses.
    #[inline]
    pub(crate) fn add_rows(&self, number: u32, [a, b]: [End; 2], warm: f32, solver: &mut Solver) {
        let (joint, places) = (&self.joint, [a.place, b.place]);
        let arm = |end: &End, point: Vec2| {
            Frame::from(Pose::new(Vec2::ZERO, end.rotation))
                .turn(Point::from(point) - end.center[1])
        };
        let arms = [arm(&a, joint.points[0]), arm(&b, joint.points[1])];
        let offset = ((b.center[0] + arms[1]) - (a.center[0] + arms[0])).to_vec2();
        let arms = arms.each(Point::to_vec2);
        if matches!(joint.kind, Kind::Hinge | Kind::Weld) {
            solver.add_point(
                places,
                PointRow { arms, error: offset, impulse: self.point_impulse * warm },
                number,
            );
        }
        let spring = |rest| {
            joint.spring.map(|[hertz, damping_ratio]| Spring {
                hertz,
                damping_ratio,
                rest,
                most_force: f32::INFINITY,
            })
        };
        // A row knows only each body's inertia about its centre, and these swing about the pin.
        let swing = || {
            let mass = 1.0 / (a.inverse_mass + b.inverse_mass);
            let about_pin = |end: &End, arm: Vec2| {
                end.inverse_inertia / (1.0 + end.inverse_inertia * mass * arm.length_squared())
            };
            let own = a.inverse_inertia + b.inverse_inertia;
            spring(0.0)
                .map(|it| it.bearing(own / (about_pin(&a, arms[0]) + about_pin(&b, arms[1]))))
        };
        let mut add = |at: usize,
                       axis,
                       limits: Option<[f32; 2]>,
                       motor: Option<[f32; 2]>,
                       spring: Option<Spring>| {
            let (limits, motor) = (limits.unwrap_or(FREE), motor.unwrap_or_default());
            let impulses = self.axis_impulses[at].each(|impulse| impulse * warm);
            solver.add_axis(
                places,
                AxisRow {
                    axis,
                    arms,
                    offset,
                    limits,
                    motor,
                    spring,
                    impulses,
                    joint: (number, at),
                },
            );
        };
        let (locked, length) = (Some([0.0; 2]), joint.length.unwrap_or(0.0));
        let angle = || Axis::Angle(self.angle([a.rotation, b.rotation]));
        let way = a.rotation.apply(joint.axis);
        match joint.kind {
            Kind::Hinge if joint.limits.or(joint.motor).or(joint.spring).is_none() => {}
            Kind::Hinge => add(0, angle(), joint.limits, joint.motor, swing()),
            Kind::Weld => add(0, angle(), locked.filter(|_| joint.spring.is_none()), None, swing()),
            Kind::Slider => {
                add(0, Axis::Line(way), joint.limits, joint.motor, spring(0.0));
                add(1, angle(), locked, None, None);
                add(2, Axis::Line(way.perp()), locked, None, None);
            }
            Kind::Rod => add(0, Axis::Distance, Some([length; 2]), None, None),
            Kind::Rope => add(
                0,
                Axis::Distance,
                joint.limits.or(Some([FREE[0], length])),
                joint.motor,
                spring(length),
            ),
            Kind::Spring => add(0, Axis::Distance, joint.limits, joint.motor, spring(length)),
            Kind::Wheel => {
                // The row's own mass is about the wheel's, and the spring must bear half of the chassis.
                let load = if a.inverse_mass > 0.0 {
                    0.5 * (1.0 + b.inverse_mass / a.inverse_mass)
                } else {
                    1.0
                };
                add(0, Axis::Line(way), joint.limits, None, spring(0.0).map(|it| it.bearing(load)));
                add(1, Axis::Angle(0.0), None, joint.motor, None);
                add(2, Axis::Line(way.perp()), locked, None, None);
            }
            Kind::Grab => {
                let spring = spring(0.0).map(|it| {
                    let rate = core::f32::consts::TAU * it.hertz;
                    Spring { most_force: rate * rate * GRAB_RANGE * b.size / b.inverse_mass, ..it }
                });
                add(0, Axis::Line(Vec2::X), None, None, spring);
                add(1, Axis::Line(Vec2::Y), None, None, spring);
            }
        }
    }
}

fn poses(joint: &Joint, store: &Store) -> [Pose; 2] {
    joint.ids.each(|id| id.map_or(Pose::IDENTITY, |id| store.pose(id.slot)))
}
