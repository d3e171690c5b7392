//! The truck and the crane, which motors drive.

use quadrille::{Collider, Id, Joint, JointId, Vec2, World};

use super::{CELL, Look};
use crate::material::from_blueprint;
use crate::{Pad, Result};

const TRUCK: &[&str] =
    &["         J###L  ", "#L       #HHH#L ", "##EEEE####HHH##L", "================"];
const TRUCK_START: Vec2 = Vec2::new(-33.0, -1.9);
const WHEEL_RADIUS: f32 = 0.95;
/// In radians a second, and the most torque at each wheel.
const ENGINE: [f32; 2] = [13.0, 130.0];
/// The truck's bot turns back after this many ticks of getting nowhere.
const BOT_PATIENCE: u32 = 90;

/// The ends of the rail that the crane's trolley runs on.
pub(super) const JIB: [Vec2; 2] = [Vec2::new(-1.0, -26.0), Vec2::new(27.0, -26.0)];
/// Those of the trolley and of the winch: each a speed, and the most force.
const MOTORS: [[f32; 2]; 2] = [[9.0, 3000.0], [6.0, 9000.0]];
/// The least and the greatest length of the cable.
const CABLE: [f32; 2] = [3.0, 25.0];

pub(super) struct Truck {
    pub chassis: Id,
    axles: Vec<JointId>,
    /// The way that the bot is driving, and for how long it has been stuck.
    bot: (f32, u32),
}

impl Truck {
    pub fn build(world: &mut World) -> Result<Self> {
        let body = Collider::tiles(from_blueprint(TRUCK, CELL)?).at(TRUCK_START).density(2.0);
        let chassis = world.insert(body.rigid())?;
        let axle = |x: f32| {
            let at = Vec2::new(TRUCK_START.x + x, -WHEEL_RADIUS);
            let tyre = Collider::circle(WHEEL_RADIUS).at(at).friction(1.6).tag(Look::Wheel as u64);
            let wheel = world.insert(tyre.rigid())?;
            world.insert_joint(
                Joint::wheel(chassis, wheel, at, Vec2::Y).springy(1.8, 0.5).limits(-0.5, 0.4),
            )
        };
        let axles = [-3.1, -0.9, 2.9].map(axle).into_iter().collect::<quadrille::Result<_>>()?;
        Ok(Self { chassis, axles, bot: (1.0, 0) })
    }

    pub fn drive(&mut self, world: &mut World, pad: Option<Pad>) -> Result<()> {
        let Some(velocity) = world.velocity(self.chassis) else { return Ok(()) };
        let (way, stuck) = self.bot;
        let stuck = if velocity.x * way < 0.5 { stuck + 1 } else { 0 };
        self.bot = if stuck > BOT_PATIENCE { (-way, 0) } else { (way, stuck) };
        let pad = pad.unwrap_or(Pad { x: 0.7 * way, ..Pad::default() });
        // A blast may have taken a wheel off.
        self.axles.retain(|&axle| world.joint(axle).is_some());
        for &axle in &self.axles {
            world.set_joint_motor(axle, pad.x * ENGINE[0], ENGINE[1])?;
        }
        // Enough to roll it off its back.
        let inertia = world.inertia(self.chassis).unwrap_or_default();
        Ok(world.apply_torque(self.chassis, 16.0 * pad.y * inertia)?)
    }
}

pub(super) struct Crane {
    pub ball: Id,
    /// The trolley's slider, and the winch.
    joints: [JointId; 2],
}

impl Crane {
    pub fn build(world: &mut World) -> Result<Self> {
        let (top, hook) = (JIB[0], JIB[0] + Vec2::Y * 17.0);
        let iron = |it: Collider| it.rigid().tag(Look::Iron as u64);
        let trolley = world.insert(iron(Collider::rect(2.4, 1.0).at(top).mass(30.0)))?;
        let ball = world.insert(iron(
            Collider::circle(1.4).at(hook + Vec2::Y * 1.4).mass(40.0).angular_damping(1.0),
        ))?;
        let rail = Joint::slider(None, trolley, top, Vec2::X).limits(0.0, JIB[1].x - top.x);
        let cable = Joint::rope(trolley, ball, top, hook).limits(CABLE[0], CABLE[1]);
        Ok(Self { ball, joints: [world.insert_joint(rail)?, world.insert_joint(cable)?] })
    }

    pub fn work(&self, world: &mut World, pad: Option<Pad>, ticks: u32) -> Result<()> {
        let bot = Pad { x: [0.0, 1.0, 0.0, -0.7][(ticks / 150 % 4) as usize], ..Pad::default() };
        let Pad { x, y, .. } = pad.unwrap_or(bot);
        for ((joint, [speed, force]), throttle) in self.joints.into_iter().zip(MOTORS).zip([x, y]) {
            if world.joint(joint).is_some() {
                world.set_joint_motor(joint, throttle * speed, force)?;
            }
        }
        Ok(())
    }
}
