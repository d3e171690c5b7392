//! The same bits under every method, from a snapshot and from a preview, with no allocation.

use quadrille::{Bullet, Filter, Hit, Id, Impact, Move, Moved, Mover, Response, Vec2, World};

use crate::allocator::{allocations, on_one_thread};
use crate::clutter::clutter;
use crate::stage::{Stage, as_written, ball, rect};

struct Game {
    lift: Id,
    walkers: Vec<Id>,
    hits: Vec<Hit>,
    impacts: Vec<Impact>,
    shots: Vec<(usize, Hit)>,
}

impl Game {
    fn new(stage: &mut Stage) -> Self {
        clutter(stage);
        let lift = stage.add(rect(4.0, 0.2), [0.0, -1.0], |lift| lift.one_way(Vec2::Y));
        let mut walkers = Vec::new();
        for n in 0..40 {
            let [at, velocity] = [(); 2].map(|()| [(); 2].map(|()| stage.between(-9.0, 9.0)));
            let (figure, _) = stage.any_figure();
            match n % 4 {
                0 => walkers.push(stage.actor(figure, at)),
                1 => _ = stage.body(figure, at, velocity, 3.0),
                _ => _ = stage.body(ball(0.3), at, velocity, 1.0),
            }
        }
        walkers.push(stage.actor(rect(0.5, 0.5), [0.0, 0.0]));
        Self { lift, walkers, hits: Vec::new(), impacts: Vec::new(), shots: Vec::new() }
    }

    fn play(
        &mut self,
        world: &mut World,
        ticks: std::ops::Range<u32>,
        mut see: impl FnMut(&Self, Moved),
    ) {
        let mover = Mover::new(Vec2::Y).step_height(0.3).respond(2, Response::Cross);
        for tick in ticks {
            world.set_position(self.lift, [0.01 * tick as f32, 0.02 * tick as f32 - 1.0]).unwrap();
            world.step(0.05, &mut self.impacts).unwrap();
            let bullets =
                [0.0, 0.1].map(|radius| Bullet::circle([0.0; 2], [tick as f32, 9.0], radius));
            world.query(Filter::ALL).cast_bullets(&bullets, &mut self.shots);
            for n in 0..self.walkers.len() {
                let (id, turn) = (self.walkers[n], if n % 3 == 0 { 0.1 } else { 0.0 });
                let request = Move::by([0.02 * (10 - n) as f32, -0.2]).turn(turn);
                let preview = world.preview_move(id, request, &mover, &mut self.hits).unwrap();
                assert_eq!(world.move_with(id, request, &mover, &mut self.hits).unwrap(), preview);
                see(self, preview);
            }
        }
    }

    fn record(
        &mut self,
        world: &mut World,
        ticks: std::ops::Range<u32>,
    ) -> Vec<(Moved, Vec<Hit>, Vec<Impact>)> {
        let mut record = Vec::new();
        self.play(world, ticks, |game, moved| {
            record.push((moved, game.hits.clone(), game.impacts.clone()))
        });
        record
    }
}

#[test]
fn every_method_plays_the_same_game() {
    let mut first = None;
    as_written(|stage| {
        let record = Game::new(stage).record(&mut stage.world, 0..60);
        assert!(
            record
                .iter()
                .any(|(moved, _, impacts)| moved.carried != Vec2::ZERO && !impacts.is_empty())
        );
        assert!(*first.get_or_insert_with(|| record.clone()) == record);
    });
}

#[test]
fn a_snapshot_holds_what_movers_stand_on() {
    as_written(|stage| {
        let mut game = Game::new(stage);
        game.record(&mut stage.world, 0..20);
        let saved = stage.world.clone();
        let record = game.record(&mut stage.world, 20..40);
        stage.world.clone_from(&saved);
        assert!(game.record(&mut stage.world, 20..40) == record);
    });
}

#[test]
fn warm_moves_steps_and_snapshots_allocate_nothing() {
    on_one_thread(|| {
        as_written(|stage| {
            let mut game = Game::new(stage);
            let saved = stage.world.clone();
            let mut replay = || {
                stage.world.clone_from(&saved);
                game.play(&mut stage.world, 0..30, |_, _| {});
            };
            (0..3).for_each(|_| replay());
            assert_eq!(allocations(replay), 0);
        });
    });
}

#[test]
fn a_snapshot_restored_into_a_new_world_keeps_its_rides_and_its_impact_limit() {
    as_written(|stage| {
        let cart = stage.actor(rect(9.0, 1.0), [0.0, -0.5]);
        let hero = stage.actor(rect(1.0, 2.0), [0.0, 1.0]);
        stage.go(hero, [0.0, 0.0]);
        stage.block([-9.0, 5.0], [9.0, 6.0]);
        stage.body(ball(0.5), [3.0, 2.0], [0.0, 1000.0], 1.0);
        stage.world.set_impact_limit(3);

        let saved = std::mem::take(&mut stage.world);
        stage.world.clone_from(&saved);
        stage.put(cart, [1.0, -0.5]);
        assert_eq!(stage.go(hero, [0.0, 0.0]).carried, Vec2::X);
        stage.step(1.0);
        assert_eq!(stage.impacts.len(), 3);
    });
}
