//! Moves and steps, which have no plain answer. Each must give sound numbers, change nothing if it
//! fails, and come out the same on a snapshot under another method.

use std::fmt::Debug;

use quadrille::{Bullet, CrowdOptions, Filter, Id, Move, Mover, Response, Result, World};

use super::Run;
use super::dice::{Dice, is_valid};
use crate::support::list;

impl Run<'_> {
    pub(super) fn check_motion(&mut self) {
        let (Some(id), Some(deck)) = (self.pick(), self.pick()) else { return };
        self.plain.moved.insert(id);
        let dice = &mut self.dice;
        match dice.below(10) {
            0..4 => {
                let (mover, mut motion) = (any_mover(dice), Move::by(dice.offset(6.0)));
                if dice.one_in(3) {
                    // A line turns in thousands of steps for each radian.
                    let shape = self.plain.items[&id].shape();
                    let is_thin =
                        shape.is_some_and(|it| it.thickness() < 0.01 * it.bounding_radius());
                    let angle = (dice.length(4.0) - 2.0) / if is_thin { 64.0 } else { 1.0 };
                    motion = motion.turn(angle).about(dice.offset(2.0));
                }
                motion = motion.drop_through(dice.one_in(4));
                motion = if dice.one_in(8) { motion.aboard(deck) } else { motion };
                self.same_on_a_snapshot(|world| {
                    let (mut foreseen, mut hits) = (Vec::new(), Vec::new());
                    let preview = world.preview_move(id, motion, &mover, &mut foreseen);
                    let moved = world.move_with(id, motion, &mover, &mut hits)?;
                    assert_eq!((preview?.position, &foreseen), (moved.position, &hits));
                    assert_eq!(world.position(id), Some(moved.position));
                    Ok((moved, hits))
                });
            }
            4 | 5 => {
                let _ = self.world.set_velocity(id, dice.offset(8.0));
                let _ = self.world.set_mass(id, dice.length(4.0));
                let _ = self.world.set_bounciness(deck, dice.length(1.0));
            }
            6 => {
                let time = dice.length(1.0);
                self.check_step(time);
            }
            7 | 8 => self.check_crowd(),
            _ => {
                let bullets = [(); 3]
                    .map(|()| Bullet::circle(dice.point(), dice.offset(9.0), dice.length(1.0)));
                self.same_on_a_snapshot(|world| {
                    Ok(list(|out| world.query(Filter::SOLID).cast_bullets(&bullets, out)))
                });
            }
        }
    }

    fn check_crowd(&mut self) {
        let dice = &mut self.dice;
        let (members, options) = (dice.bits(), CrowdOptions::new().rounds(dice.below(7) as u32));
        let is_member = |id: &&Id| members.rotate_right((id.to_bits() >> 32) as u32) & 3 != 0;
        let mut ids: Vec<Id> = self.plain.items.keys().filter(is_member).copied().collect();
        // One in a while is stale, or comes twice.
        let extra = [self.plain.removed.first().copied(), ids.last().copied()];
        let extra = extra.get(dice.below(16)).copied().flatten();
        ids.extend(extra);
        let ways = [dice.offset(0.3), dice.offset(0.3), dice.offset(6.0)];
        let deltas: Vec<_> = ways.into_iter().cycle().take(ids.len()).collect();
        let others: Vec<_> = (self.plain.items.iter())
            .filter(|(id, _)| !ids.contains(id))
            .map(|(&id, item)| (id, item.pose))
            .collect();
        self.same_on_a_snapshot(|world| {
            let mut positions = Vec::new();
            world.move_crowd_with(&ids, &deltas, &options, &mut positions)?;
            assert_eq!(extra, None);
            assert!(
                ids.iter().map(|&id| world.position(id).unwrap()).eq(positions.iter().copied())
            );
            assert!(others.iter().all(|&(id, pose)| world.pose(id) == Some(pose)));
            Ok(positions)
        });
    }

    pub(super) fn check_step(&mut self, time: f32) {
        self.same_on_a_snapshot(|world| {
            let mut impacts = Vec::new();
            world.step(time, &mut impacts)?;
            let forces: Vec<_> = world.joint_ids().map(|id| world.joint_force(id)).collect();
            Ok((impacts, forces, world.moved_bodies().to_vec()))
        });
    }

    fn same_on_a_snapshot<T: Debug>(&mut self, call: impl Fn(&mut World) -> Result<T>) {
        let mut snapshot = self.world.clone();
        snapshot.set_method(self.dice.method());
        let [answer, again] = [&mut self.world, &mut snapshot].map(call);
        let text = format!("{answer:?}");
        assert_eq!(text, format!("{again:?}"));
        assert!(answer.is_err() || !(text.contains("NaN") || text.contains("inf")), "{text}");
        for (&id, item) in &mut self.plain.items {
            let state = |world: &World| (world.pose(id).unwrap(), world.velocity(id).unwrap());
            let (pose, velocity) = state(&self.world);
            assert_eq!((pose, velocity), state(&snapshot));
            assert!(
                is_valid(pose) && (velocity.x + velocity.y).is_finite(),
                "{pose:?} {velocity:?}"
            );
            assert!(answer.is_ok() || pose == item.pose, "{text} moved {id:?}");
            item.pose = pose;
        }
    }
}

fn any_mover(dice: &mut Dice<'_>) -> Mover {
    let mut mover = match dice.below(4) {
        0 => Mover::top_down(),
        1 => Mover::new(dice.offset(2.0)).max_slope_degrees(dice.length(90.0)),
        _ => Mover::new([0.0, 1.0]).step_height(dice.length(1.0)),
    };
    if dice.one_in(4) {
        mover = mover.snap(dice.length(2.0));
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
