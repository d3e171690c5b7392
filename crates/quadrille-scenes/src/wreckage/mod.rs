//! A yard of things to break: towers of crates, a bridge on ropes, a truck and a crane.

mod blast;
mod draw;
mod machines;
mod yard;

use std::collections::VecDeque;

use quadrille::{Aabb, Filter, Id, Impact, Joint, JointId, Method, Vec2, World};
use web_time::{Duration, Instant};

use self::machines::{Crane, Truck};
use self::yard::Yard;
use crate::random::Random;
use crate::state::State;
use crate::{Canvas, Counts, Input, Kind, Overlays, Result, Scene, Settings, TICK};

/// In metres a second, each second. Twice that of the Earth feels right from this far away.
const GRAVITY: f32 = 20.0;
/// The side of a tile, in metres.
const CELL: f32 = 0.5;
/// What has fallen this far through the ground is removed.
const ABYSS: f32 = 60.0;
/// The pointer takes hold of what is this near.
const GRAB_REACH: f32 = 0.6;
/// The ticks between blasts while the button is down, and between the bot's.
const RELOAD: [u32; 2] = [12, 100];

/// What a collider that is not made of tiles is drawn as. It is the collider's tag.
#[derive(Clone, Copy)]
enum Look {
    Crate = 1,
    Wheel,
    Iron,
}

/// Rigid bodies and joints. A unit is a metre, and the ground is at y = 0.
pub struct Wreckage {
    world: World,
    yard: Yard,
    truck: Truck,
    crane: Crane,
    grab: Option<JointId>,
    /// Each recent blast, and the tick that it went off in.
    blasts: Vec<(Vec2, u32)>,
    /// The tiles that blasts have thrown out, oldest first.
    chips: VecDeque<Id>,
    impacts: Vec<Impact>,
    random: Random,
    ticks: u32,
    /// The tick from which another blast may go off.
    loaded_at: u32,
    /// Whether the pointer has been used, after which the bot sets off no blasts.
    is_taken_over: bool,
}

impl Wreckage {
    /// Starts the scene, or fails if the count is out of range.
    pub fn new(settings: &Settings) -> Result<Self> {
        let mut world = World::new();
        world.set_gravity([0.0, GRAVITY])?;
        let yard = Yard::build(&mut world, settings.checked_count(Kind::Wreckage)?, settings.seed)?;
        let (truck, crane) = (Truck::build(&mut world)?, Crane::build(&mut world)?);
        Ok(Self {
            world,
            yard,
            truck,
            crane,
            grab: None,
            blasts: Vec::new(),
            chips: VecDeque::new(),
            impacts: Vec::new(),
            random: Random::new(settings.seed),
            ticks: 0,
            loaded_at: RELOAD[1],
            is_taken_over: false,
        })
    }

    /// Everything in the yard.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The truck's chassis.
    pub fn truck(&self) -> Id {
        self.truck.chassis
    }

    /// The crane's wrecking ball.
    pub fn ball(&self) -> Id {
        self.crane.ball
    }

    fn drag(&mut self, pointer: Option<Vec2>) -> Result<()> {
        let held = self.grab.filter(|&grab| self.world.joint(grab).is_some());
        match (held, pointer) {
            (Some(grab), Some(at)) => self.world.set_joint_target(grab, at)?,
            (Some(grab), None) => _ = self.world.remove_joint(grab),
            (None, Some(at)) => {
                let is_loose = |id, _| self.world.is_rigid(id) == Some(true);
                let near =
                    self.world.query(Filter::SOLID.predicate(&is_loose)).nearest(at, GRAB_REACH);
                self.grab = near
                    .map(|it| self.world.insert_joint(Joint::grab(it.id, it.point)))
                    .transpose()?;
            }
            (None, None) => {}
        }
        Ok(())
    }

    /// Where the next blast is wanted, and how many ticks must pass after it.
    fn aim(&mut self, input: &Input) -> Option<(Vec2, u32)> {
        self.is_taken_over |= input.primary || input.secondary;
        if self.ticks < self.loaded_at {
            None
        } else if self.is_taken_over || input.pads.iter().any(Option::is_some) {
            Some((input.pointer.filter(|_| input.secondary)?, RELOAD[0]))
        } else {
            let planned = self.yard.targets.pop().unwrap_or_else(|| {
                Vec2::new(self.random.between(-40.0, 40.0), self.random.between(-2.0, 2.0))
            });
            Some((planned, RELOAD[1]))
        }
    }
}

impl Scene for Wreckage {
    fn tick(&mut self, input: &Input) -> Result<Duration> {
        let start = Instant::now();
        self.ticks += 1;
        self.truck.drive(&mut self.world, input.pads[0])?;
        self.crane.work(&mut self.world, input.pads[1], self.ticks)?;
        self.drag(input.pointer.filter(|_| input.primary))?;
        if let Some((at, reload)) = self.aim(input) {
            self.blast(at)?;
            self.loaded_at = self.ticks + reload;
        }
        self.world.step(TICK, &mut self.impacts)?;
        self.chip()?;
        let is_lost = |&&id: &&Id| self.world.center_of_mass(id).is_some_and(|at| at.y > ABYSS);
        if let Some(&lost) = self.world.moved_bodies().iter().find(is_lost) {
            self.world.remove(lost);
        }
        Ok(start.elapsed())
    }

    fn set_method(&mut self, method: Method) {
        self.world.set_method(method);
    }

    fn state(&self) -> u64 {
        State::of(&self.world).0
    }

    fn counts(&self) -> Counts {
        Counts { objects: self.world.len(), tests: None, pairs: self.impacts.len() }
    }

    fn caption(&self) -> String {
        let asleep = self.world.ids().filter(|&id| self.world.is_asleep(id) == Some(true)).count();
        let (moving, joints) = (self.world.moved_bodies().len(), self.world.joint_ids().count());
        format!("{moving} bodies moving, {asleep} asleep, {joints} joints")
    }

    fn view(&self) -> Aabb {
        self.yard.view
    }

    fn draw(&mut self, canvas: &mut Canvas, overlays: &Overlays) {
        self.draw_backdrop(canvas);
        if overlays.shapes {
            self.draw_things(canvas);
        }
        if overlays.cells {
            canvas.cells(&self.world);
        }
        if overlays.contacts {
            let mut lines = Vec::new();
            self.world.constraint_lines(canvas.view(), 10.0 / canvas.scale(), &mut lines);
            lines.iter().for_each(|line| canvas.hairline(line.from, line.to, crate::paint::WHITE));
        }
    }
}
