//! Numbers that are refused, and extreme ones that are not.

use quadrille::{Collider, Error, MAX_COORDINATE, Move, Mover, Response, TileGrid, Vec2, World};

use crate::stage::{as_written, ball};

#[test]
fn a_bad_move_names_its_number_and_changes_nothing() {
    as_written(|stage| {
        let hero = stage.actor(ball(1.0), [1.0, 1.0]);
        let (step, mover) = (Move::by([1.0, 0.0]), Mover::new(Vec2::Y));
        for (request, mover, name) in [
            (Move::by([f32::NAN, 0.0]), mover, "delta.x"),
            (step.turn(f32::INFINITY), mover, "turn"),
            (step.about([0.0, 2e9]), mover, "pivot.y"),
            (step, Mover::new([0.0, 0.0]), "length of up"),
            (step, Mover::new([0.0, f32::NAN]), "up.y"),
            (step, mover.max_slope_degrees(90.0), "max_slope_degrees"),
            (step, mover.step_height(-1.0), "step_height"),
            (step, mover.snap(f32::NAN), "snap"),
        ] {
            let error = stage.world.move_with(hero, request, &mover, &mut stage.hits).unwrap_err();
            assert!(error.to_string().contains(name), "{error}");
        }
        let gone = stage.actor(ball(1.0), [9.0, 9.0]);
        stage.world.remove(gone);
        for (id, request) in [(gone, step), (hero, step.aboard(gone))] {
            let result = stage.world.move_with(id, request, &mover, &mut stage.hits);
            assert!(matches!(result, Err(Error::StaleId { .. })));
        }
        assert_eq!(stage.at(hero), Vec2::splat(1.0));
    });
}

#[test]
fn a_refused_step_moves_nothing() {
    as_written(|stage| {
        let heap: Vec<_> =
            (0..20).map(|_| stage.body(ball(1.0), [0.0; 2], [9.0, 0.0], 1.0)).collect();
        for dt in [-1.0, f32::NAN, f32::INFINITY] {
            assert!(
                stage.world.step(dt, &mut stage.impacts).unwrap_err().to_string().contains("dt")
            );
        }
        stage.world.set_pair_limit(100);
        assert!(matches!(stage.world.step(1.0, &mut stage.impacts), Err(Error::TooMany { .. })));
        assert!(heap.iter().all(|&id| stage.at(id) == Vec2::ZERO));
    });
}

#[test]
fn extreme_numbers_leave_everything_in_range() {
    const SIZES: [f32; 8] = [0.0, 1e-40, 1e-20, 1e-3, 1.0, 3.0, 1e5, MAX_COORDINATE];
    let is_in_range = |it: Vec2| it.x.abs() <= MAX_COORDINATE && it.y.abs() <= MAX_COORDINATE;
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut size = || SIZES[random.usize(..SIZES.len())];
        let mut world = World::new();
        let mut ids = Vec::new();
        for kind in 0..6 {
            let collider = match kind {
                0 => Collider::tiles(TileGrid::new([1.0, 1.0]).unwrap()),
                1 | 2 => Collider::rect(size(), size()),
                _ => Collider::circle(size()),
            };
            let collider = collider.at([size() - size(), size()]).velocity([size(), -size()]);
            ids.push(world.insert(collider.mass(size().max(1e-40))).unwrap());
        }
        let (mut hits, mut impacts) = (Vec::new(), Vec::new());
        for (n, &id) in ids.iter().enumerate() {
            let response = [Response::Slide, Response::Bounce][n % 2];
            let mover = Mover::new([size(), 1.0]).step_height(size()).respond(1, response);
            let turn = size().min(0.1);
            let request = Move::by([size() - size(), -size()]).turn(turn).about([size(), 0.0]);
            let moved = world.move_with(id, request, &mover, &mut hits).unwrap();
            assert!(is_in_range(moved.position) && moved.deflected.length().is_finite(), "{seed}");
            assert!(hits.iter().all(|hit| (0.0..=1.0).contains(&hit.fraction)), "{seed}");
            world.step(size(), &mut impacts).unwrap();
            assert!(
                impacts.iter().all(|it| (it.speed + it.fraction + it.point.x).is_finite()),
                "{seed}"
            );
        }
        for id in ids {
            assert!(
                is_in_range(world.position(id).unwrap())
                    && is_in_range(world.velocity(id).unwrap())
            );
        }
    }
}
