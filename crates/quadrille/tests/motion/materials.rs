//! Conveyors, and tiles that some things pass through.

use quadrille::{Hit, Material, Move, Mover, Response, Side, Tile, Vec2};

use crate::stage::{Stage, anywhere, as_written, assert_close, assert_near, ball, rect};

const WATER: u16 = 1;
const LADDER: u16 = 2;
const BELT: u16 = 3;

#[test]
fn a_conveyor_carries_a_mover_along_its_surface_as_far_as_a_wall() {
    anywhere(100, |stage| {
        let (speed, tick) = (stage.between(2.0, 5.0), stage.between(0.02, 0.1));
        let tiles = (-9..9).map(|x| ([x, -1], Tile::SOLID.with_material(BELT)));
        let belt = stage.tiles(tiles.chain([([3, 0], Tile::SOLID), ([3, 1], Tile::SOLID)]));
        match stage.random.bool() {
            true => stage.world.set_surface_speed(belt, speed * stage.scale),
            false => stage.world.set_material(
                belt,
                BELT,
                Material::new().surface_speed(speed * stage.scale),
            ),
        }
        .unwrap();
        stage.mover = stage.mover.time_step(tick);
        let (figure, half) = stage.any_figure();
        let hero = stage.actor(figure, [0.0, half]);
        stage.go(hero, [0.0, 0.0]);
        let moved = stage.go(hero, [-0.5, -0.1]);
        assert_near(stage.in_cells(moved.carried), [speed * tick, 0.0], 8.0 * stage.grain());
        assert_near(stage.in_cells(moved.deflected), [-0.5, 0.0], 1e-5);
        (0..99).for_each(|_| assert!(!stage.go(hero, [0.0, -0.1]).squeezed));
        stage.assert_at(hero, [2.6, half]);
    });
}

#[test]
fn a_belt_of_tiles_drops_its_load_on_the_stone_beyond() {
    as_written(|stage| {
        let factory = stage
            .tiles((-9..9).map(|x| ([x, -1], Tile::SOLID.with_material(BELT * u16::from(x >= 0)))));
        let belt = Material::new().surface_speed(-7.5);
        stage.world.set_material(factory, BELT, belt).unwrap();
        assert_eq!(stage.world.material(factory, BELT), Some(belt));
        let hero = stage.actor(rect(2.0, 1.0), [2.0625, 0.5]);
        (0..60).for_each(|_| _ = stage.go(hero, [0.0, -0.1]));
        stage.assert_at(hero, [-0.0625, 0.5]);
    });
}

#[test]
fn a_top_down_mover_goes_with_the_belt_that_it_names() {
    anywhere(10, |stage| {
        let speed = 6.0 * stage.scale;
        let belt = stage.add(rect(9.0, 2.0), [0.0; 2], |it| it.sensor().surface_speed(speed));
        assert_eq!(stage.world.surface_speed(belt), Some(speed));
        stage.mover = Mover::top_down();
        let hero = stage.actor(ball(0.5), [0.0; 2]);
        (0..6).for_each(|_| _ = stage.go_with(hero, Move::by([0.0; 2]).aboard(belt)));
        stage.assert_at(hero, [0.5, 0.0]);
    });
}

#[test]
fn a_speed_that_is_no_number_is_refused() {
    as_written(|stage| {
        let (belt, bad) = (stage.floor(0..1), Material::new().surface_speed(f32::NAN));
        let errors = [
            stage.world.set_surface_speed(belt, f32::INFINITY),
            stage.world.set_material(belt, 0, bad),
            stage.world.insert(stage.world.collider(belt).unwrap().material(0, bad)).map(drop),
        ];
        assert!(errors.into_iter().all(|it| it.unwrap_err().to_string().contains("surface_speed")));
        for mover in [stage.mover.time_step(-1.0), stage.mover.corner_correction(f32::NAN)] {
            assert!(stage.world.move_by(belt, [0.0; 2], &mover, &mut stage.hits).is_err());
        }
    });
}

fn swim(hit: &Hit) -> Response {
    if matches!(hit.material, Some(WATER | LADDER)) { Response::Cross } else { Response::Slide }
}

#[test]
fn a_mover_falls_through_water_to_the_stone_beneath() {
    as_written(|stage| {
        stage.tiles(
            (-3..3)
                .flat_map(|x| [([x, 0], Tile::SOLID), ([x, 1], Tile::SOLID.with_material(WATER))]),
        );
        let hero = stage.actor(rect(0.5, 0.5), [0.0, 3.0]);
        assert_eq!(stage.go_with(hero, Move::by([0.0, -5.0]).respond_with(&swim)).position.y, 1.25);
        assert_eq!(
            stage.hits.iter().map(|hit| hit.material).collect::<Vec<_>>(),
            [Some(WATER), Some(0)]
        );
    });
}

/// Random stone and ledges within walls, and whatever `fill` puts between them.
fn cave(stage: &mut Stage, seed: u64, fill: [Tile; 3]) -> quadrille::Id {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut tile = |[x, y]: [i32; 2]| match (random.usize(..24), x.abs().max(y.abs())) {
        (_, 7) | (0, 2..) => Tile::SOLID,
        (1, 2..) => Tile::SLOPE,
        (2, _) => Tile::one_way(Side::MaxY),
        (n, _) => *fill.get(n / 6).unwrap_or(&Tile::EMPTY),
    };
    stage.tiles((-7..=7).flat_map(|x| (-7..=7).map(move |y| [x, y])).map(|cell| (cell, tile(cell))))
}

#[test]
fn tiles_that_are_crossed_might_as_well_not_be_there() {
    anywhere(100, |stage| {
        let (seed, (figure, _)) = (stage.random.u64(..), stage.any_odd_figure());
        let (is_body, by_function) = (stage.random.u8(..3) == 0, stage.random.bool());
        // A ledge that is crossed still hides the end of the next from a round foot.
        let is_flat = figure == rect(0.8, 1.8);
        let top =
            if is_flat { Tile::one_way(Side::MaxY) } else { Tile::SLOPE }.with_material(LADDER);
        let wet = [Tile::SOLID.with_material(WATER), Tile::HALF.with_material(LADDER), top];
        let paths = [wet, [Tile::EMPTY; 3]].map(|fill| {
            stage.world.clear();
            let (cave, mut random) = (cave(stage, seed, fill), fastrand::Rng::with_seed(seed));
            if is_body || !by_function {
                stage.world.set_material(cave, WATER, Material::new().blocks(0)).unwrap();
                stage.world.set_material(cave, LADDER, Material::new().blocks(2)).unwrap();
            }
            let thing = stage.actor(figure.clone(), [0.5, 0.5]);
            let mut tick = |_| {
                let delta = stage.vector([3.0 * random.f32() - 1.5, 2.0 * random.f32() - 1.3]);
                if is_body {
                    stage.world.set_velocity(thing, delta).unwrap();
                    stage.step(1.0);
                } else {
                    let request = Move::by(delta);
                    assert!(
                        !stage
                            .go_with(
                                thing,
                                if by_function { request.respond_with(&swim) } else { request }
                            )
                            .squeezed
                    );
                }
                stage.at(thing)
            };
            (0..40).map(&mut tick).collect::<Vec<Vec2>>()
        });
        for (wet, dry) in paths[0].iter().zip(&paths[1]) {
            assert_close((*wet - *dry).length(), 0.0, 0.01 + 50.0 * stage.grain());
        }
    });
}
