//! Moves and steps, which have no plain answer. Each must give sound numbers, change nothing if it
//! fails, and come out the same on a clone or a loaded save, under another method.

use std::collections::BTreeSet;
use std::fmt::Debug;

use quadrille::{Id, Impact, Move, Mover, Pose, Response, Result, Vec2, World};

use super::dice::{Dice, is_valid};
use super::item::Solid;
use super::joints::readings;
use super::{Question, Run, attempt, through_bytes};

impl Run<'_> {
    pub(super) fn check_motion(&mut self) {
        let (Some(id), Some(deck)) = (self.pick(), self.pick()) else { return };
        self.plain.moved.insert(id);
        let dice = &mut self.dice;
        match dice.below(10) {
            0..4 => self.check_move(id, deck),
            4 | 5 => {
                let _ = self.world.set_velocity(id, dice.offset(8.0));
                let _ = self.world.set_mass(id, dice.length(4.0));
                let _ = self.world.set_bounciness(deck, dice.length(1.0));
            }
            6 => {
                let time = dice.length(1.0);
                self.check_steps(time, 1);
            }
            7 | 8 => self.check_crowd(),
            _ => self.check_change_of_shape(id),
        }
    }

    fn check_move(&mut self, id: Id, deck: Id) {
        let dice = &mut self.dice;
        let (mover, mut motion) = (any_mover(dice), Move::by(dice.offset(6.0)));
        if dice.one_in(3) {
            // A line turns in thousands of steps for each radian.
            let shape = self.plain.items[&id].shape();
            let is_thin = shape.is_some_and(|it| it.thickness() < 0.01 * it.bounding_radius());
            let angle = (dice.length(4.0) - 2.0) / if is_thin { 64.0 } else { 1.0 };
            motion = motion.turn(angle).about(dice.offset(2.0));
        }
        motion = motion.drop_through(dice.one_in(4));
        motion = if dice.one_in(8) { motion.aboard(deck) } else { motion };
        let _ = self.same_on_a_twin(|world| {
            let (mut foreseen, mut hits) = (Vec::new(), Vec::new());
            let preview = world.preview_move(id, motion, &mover, &mut foreseen);
            let moved = world.move_with(id, motion, &mover, &mut hits)?;
            assert_eq!((preview?.position, &foreseen), (moved.position, &hits));
            assert_eq!(world.position(id), Some(moved.position));
            Ok((moved, hits))
        });
    }

    fn check_change_of_shape(&mut self, id: Id) {
        let (shape, mover) = (self.dice.shape(), any_mover(&mut self.dice));
        let changed = self.same_on_a_twin(|world| {
            let (before, foreseen) = (world.checksum(), world.has_room(id, &shape, &mover));
            let changed = world.change_shape(id, shape.clone(), &mover);
            assert_eq!(foreseen.ok(), changed.as_ref().ok().copied());
            match changed {
                Ok(true) => assert_eq!(world.shape(id), Some(&shape)),
                _ => assert_eq!(world.checksum(), before),
            }
            changed
        });
        if let Ok(true) = changed {
            self.plain.items.get_mut(&id).unwrap().solid = Solid::Shape(shape);
        }
    }

    /// Several steps in a row give a difference in what the twin remembers time to show.
    pub(super) fn check_steps(&mut self, time: f32, count: usize) {
        let steps = self.same_on_a_twin(|world| {
            let step = |_| {
                let impacts = checked_step(world, time)?;
                let broken = Vec::from_iter(world.broken_joints().iter().map(|it| it.id));
                Ok((broken, impacts, readings(world), world.moved_bodies().to_vec()))
            };
            (0..count).map(step).collect::<Result<Vec<_>>>()
        });
        assert_eq!(steps.is_ok(), (0.0..=1e9).contains(&time), "{steps:?}");
        for id in steps.iter().flatten().flat_map(|(broken, ..)| broken) {
            assert!(self.plain.joints.remove(id));
        }
    }

    pub(super) fn same_on_a_twin<T: Debug>(
        &mut self,
        call: impl Fn(&mut World) -> Result<T>,
    ) -> Result<T> {
        let (is_loaded, method) = (self.dice.one_in(3), self.dice.method());
        let _question = Question((if is_loaded { "a loaded save" } else { "a clone" }, method));
        let mut twin = if is_loaded { through_bytes(&self.world) } else { self.world.clone() };
        twin.set_method(method);
        let [answer, again] = [&mut self.world, &mut twin].map(|world| attempt(world, &call));
        let text = format!("{answer:?}");
        assert_eq!(text, format!("{again:?}"));
        assert!(answer.is_err() || !(text.contains("NaN") || text.contains("inf")), "{text}");
        for (&id, item) in &mut self.plain.items {
            let state @ (pose, velocity, spin) = state_of(&self.world, id);
            assert_eq!(state, state_of(&twin, id));
            assert!(is_valid(pose) && (velocity.x + velocity.y + spin).is_finite(), "{state:?}");
            assert_eq!(self.world.is_asleep(id), twin.is_asleep(id));
            item.pose = pose;
        }
        assert_eq!(self.world.checksum(), twin.checksum());
        answer
    }
}

fn state_of(world: &World, id: Id) -> (Pose, Vec2, f32) {
    (world.pose(id).unwrap(), world.velocity(id).unwrap(), world.angular_velocity(id).unwrap())
}

/// A step lists once each body that it moves, moves no scenery, and has its impacts in order.
fn checked_step(world: &mut World, time: f32) -> Result<Vec<Impact>> {
    let (mut impacts, poses) = (Vec::new(), Vec::from_iter(world.ids().map(|id| world.pose(id))));
    world.step(time, &mut impacts)?;
    let moved = BTreeSet::from_iter(world.moved_bodies());
    assert_eq!(moved.len(), world.moved_bodies().len());
    for (id, old) in world.ids().zip(poses) {
        let is_free = world.is_enabled(id).unwrap() && !world.is_fixed(id).unwrap();
        assert!(if moved.contains(&id) { is_free } else { world.pose(id) == old }, "{id:?}");
        assert!(!world.is_asleep(id).unwrap() || world.velocity(id) == Some(Vec2::ZERO));
    }
    assert!(impacts.is_sorted_by_key(|impact| impact.fraction), "{impacts:?}");
    for impact in &impacts {
        assert!(impact.a < impact.b && (0.0..=1.0).contains(&impact.fraction), "{impact:?}");
        assert!(impact.speed >= 0.0 && impact.impulse >= 0.0, "{impact:?}");
    }
    Ok(impacts)
}

fn any_mover(dice: &mut Dice<'_>) -> Mover {
    let mut mover = match dice.below(4) {
        0 => Mover::top_down(),
        1 => Mover::new(dice.offset(2.0)).max_slope_degrees(dice.length(90.0)),
        _ => Mover::new([0.0, 1.0]).step_height(dice.length(1.0)),
    };
    for _ in 0..dice.below(3) {
        mover = match dice.below(5) {
            0 => mover.snap(dice.length(2.0)),
            1 => mover.corner_correction(dice.length(1.0)),
            2 => mover.time_step(dice.length(1.0)),
            _ => mover.mass(dice.length(8.0)),
        };
    }
    let responses =
        [Response::Slide, Response::Bounce, Response::Stop, Response::Cross, Response::Ignore];
    let flags = dice.byte();
    mover
        .respond(dice.bits(), dice.pick(&responses))
        .report_sensors(flags & 1 != 0)
        .turn_with_ground(flags & 2 != 0)
        .push_off(flags & 4 != 0)
}
