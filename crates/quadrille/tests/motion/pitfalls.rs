//! Faults that users of other libraries report: each as a worked figure, and then its whole kind.

use quadrille::{Collider, Mover, Response, Shape, Side, Tile, Vec2};

use crate::stage::{Stage, anywhere, as_written, assert_close, assert_near, ball, rect};

const LEDGE: Tile = Tile::one_way(Side::MaxY);

fn bouncing() -> Mover {
    Mover::top_down().respond(u64::MAX, Response::Bounce)
}

/// A floor at y = 1 from x = -70 to 70, made in one of the ways that have seams.
fn seamed_floor(stage: &mut Stage) {
    match stage.random.usize(..4) {
        0 => _ = stage.floor(-70..70),
        1 => _ = stage.tiles((-70..70).map(|x| ([x, 0], LEDGE))),
        2 => (-70..70).for_each(|x| _ = stage.block([x as f32, 0.0], [x as f32 + 1.0, 1.0])),
        _ => {
            let chain = Shape::chain((-70..=70).map(|x| [x as f32, 1.0])).unwrap();
            stage.add(chain, [0.0, 0.0], Collider::fixed);
        }
    }
}

#[test]
fn a_box_slides_across_seams_and_a_chunk_border() {
    for first in [0, 60, -3] {
        anywhere(20, |stage| {
            stage.floor(first..first + 10);
            let hero = stage.actor(rect(1.0, 1.0), [first as f32 + 0.5, 1.5]);
            assert!(stage.go(hero, [6.0, -0.25]).grounded);
            stage.assert_at(hero, [first as f32 + 6.5, 1.5]);
            assert!(!stage.hits.is_empty());
            stage.hits.iter().for_each(|hit| stage.assert_normal(hit.normal, Vec2::Y));
        });
    }
}

#[test]
fn no_figure_snags_on_any_seamed_floor() {
    anywhere(200, |stage| {
        seamed_floor(stage);
        let (figure, half) = stage.any_figure();
        let hero = stage.actor(figure, [0.3, 1.0 + half]);
        let (speed, weight) =
            (stage.between(-0.6, 0.6), [0.0, 0.011, 0.25][stage.random.usize(..3)]);
        for _ in 0..100 {
            let before = stage.at(hero);
            let moved = stage.go(hero, [speed, -weight]);
            assert!(moved.grounded && moved.wall.is_none(), "{moved:?}");
            stage.assert_at(hero, [before.x + speed, 1.0 + half]);
        }
    });
}

#[test]
fn a_ball_bounces_straight_back_from_a_seam() {
    as_written(|stage| {
        stage.floor(0..10);
        stage.mover = bouncing();
        let ball = stage.actor(ball(0.5), [3.0, 3.0]);
        assert_eq!(stage.go(ball, [0.0, -2.0]).position, Vec2::new(3.0, 2.0));
        assert_eq!(stage.hits.iter().map(|hit| hit.fraction).collect::<Vec<_>>(), [0.75]);
    });
}

#[test]
fn a_bounce_on_any_seam_is_a_mirror_image() {
    anywhere(200, |stage| {
        seamed_floor(stage);
        stage.mover = bouncing();
        let (seam, slant) = (stage.random.i32(-64..=64) as f32, stage.random.i32(-2..=2) as f32);
        let start = [seam - 0.75 * slant, 3.0];
        let (moved, flown) = (stage.actor(ball(0.5), start), [slant, -2.0]);
        stage.go(moved, flown);
        assert_eq!(stage.hits.len(), 1);
        // Separate boxes are placed to within a grain, which tilts the normal at a corner.
        let within = 3.0 * stage.grain().sqrt();
        assert_near(stage.at(moved), [seam + 0.25 * slant, 2.0], within);

        stage.world.remove(moved);
        let body = stage.body(ball(0.5), start, flown, 1.0);
        stage.step(1.0);
        assert_eq!(stage.impacts.len(), 1);
        assert_near(stage.at(body), [seam + 0.25 * slant, 2.0], within);
    });
}

#[test]
fn a_fast_ball_bounces_off_a_thin_wall() {
    as_written(|stage| {
        stage.block([10.0, -5.0], [10.25, 5.0]);
        stage.mover = bouncing();
        let ball = stage.actor(ball(0.5), [0.0, 0.0]);
        let moved = stage.go(ball, [38.0, 0.0]);
        assert_eq!((stage.hits[0].fraction, moved.position), (0.25, Vec2::new(-19.0, 0.0)));
        assert_eq!(moved.deflected, Vec2::new(-38.0, 0.0));
    });
}

#[test]
fn nothing_tunnels_at_any_speed() {
    anywhere(300, |stage| {
        match stage.random.usize(..3) {
            0 => stage.block([0.0, -5.0], [0.01, 5.0]),
            1 => stage.tiles((-5..5).map(|y| ([0, y], Tile::SOLID))),
            _ => stage.add(
                Shape::segment([0.0, -5.0], [0.0, 5.0]).unwrap(),
                [0.0; 2],
                Collider::fixed,
            ),
        };
        let (figure, _) = stage.any_figure();
        let distance = 10_f32.powf(stage.between(0.0, 5.0));
        let speed = distance * stage.between(1.1, 10.0);
        let hero = stage.actor(figure.clone(), [-distance, 0.0]);
        stage.go(hero, [speed, 0.0]);
        assert_close(stage.at(hero).x, -0.4, 8.0 * stage.grain());

        stage.world.remove(hero);
        let body = stage.body(figure, [-distance, 0.0], [speed, 0.0], 1.0);
        stage.step(1.0);
        assert_close(stage.at(body).x, distance - speed - 0.8, 1e-5 * speed + 8.0 * stage.grain());
    });
}

/// Where feet that start at a height end after a fall, with a ledge of either kind at y = 4.
fn fall_by_a_ledge(
    stage: &mut Stage,
    (figure, half): (Shape, f32),
    feet: f32,
    delta: [f32; 2],
) -> f32 {
    stage.world.clear();
    if stage.random.bool() {
        stage.tiles((-9..9).map(|x| ([x, 3], LEDGE)));
    } else {
        stage.add(rect(18.0, 0.5), [0.0, 3.75], |ledge| ledge.one_way(Vec2::Y).fixed());
    }
    let x = stage.between(-1.0, 1.0);
    let hero = stage.actor(figure, [x, feet + half]);
    stage.go(hero, delta);
    assert_close(stage.at(hero).x, x + delta[0], 8.0 * stage.grain());
    stage.at(hero).y - half
}

#[test]
fn a_ledge_stops_only_feet_that_were_above_it() {
    as_written(|stage| {
        for _ in 0..8 {
            assert_eq!(fall_by_a_ledge(stage, (rect(1.0, 1.0), 0.5), 3.75, [0.0, -0.5]), 3.25);
            assert_eq!(fall_by_a_ledge(stage, (rect(1.0, 1.0), 0.5), 4.25, [0.0, -0.5]), 4.0);
        }
    });
}

#[test]
fn a_ledge_never_teleports_or_catches_a_figure_that_is_partly_through() {
    anywhere(600, |stage| {
        let figure = stage.any_figure();
        let feet = 4.0 + stage.between(0.02, 1.5) * if stage.random.bool() { 1.0 } else { -1.0 };
        let delta = [stage.between(-2.0, 2.0), stage.between(-2.0, 2.0)];
        let expected = if feet > 4.0 { (feet + delta[1]).max(4.0) } else { feet + delta[1] };
        assert_close(fall_by_a_ledge(stage, figure, feet, delta), expected, 0.02);
    });
}

#[test]
fn each_of_a_stack_of_ledges_holds() {
    as_written(|stage| {
        stage.tiles([([0, 0], LEDGE), ([0, 1], LEDGE)]);
        let hero = stage.actor(rect(1.0, 1.0), [0.5, 2.0]);
        assert_eq!(stage.go(hero, [0.0, -1.0]).position.y, 1.5);
    });
    anywhere(100, |stage| {
        stage.tiles((0..3).flat_map(|x| (58..70).map(move |y| ([x, y], LEDGE))));
        let (figure, half) = stage.any_figure();
        let (x, level) = (stage.between(0.5, 2.5), stage.random.i32(59..70) as f32);
        let feet = level + stage.between(0.05, 0.95);
        let hero = stage.actor(figure, [x, feet + half]);
        assert!(stage.go(hero, [0.0, -5.0]).ground.unwrap().one_way);
        stage.assert_at(hero, [x, level + half]);
    });
}

#[test]
fn a_rider_rises_with_a_lift() {
    for one_way in [None, Some(Vec2::Y)] {
        as_written(|stage| {
            let lift = stage.actor(rect(4.0, 1.0), [0.0, -0.5]);
            stage.world.set_one_way(lift, one_way).unwrap();
            let hero = stage.actor(rect(1.0, 1.0), [0.0, 0.5]);
            for tick in 1..=8 {
                stage.put(lift, [0.0, 0.25 * tick as f32 - 0.5]);
                assert!(stage.go(hero, [0.0, 0.0]).grounded);
            }
            assert_eq!(stage.at(hero), Vec2::new(0.0, 2.5));
        });
    }
}

#[test]
fn a_rider_keeps_its_place_on_any_platform_at_any_speed() {
    anywhere(200, |stage| {
        let lift = match stage.random.usize(..4) {
            0 => stage.floor(-2..2),
            1 => stage.tiles((-2..2).map(|x| ([x, 0], LEDGE))),
            kind => stage.add(Shape::segment([-2.0, 1.0], [2.0, 1.0]).unwrap(), [0.0; 2], |lift| {
                if kind == 2 { lift.one_way(Vec2::Y) } else { lift }
            }),
        };
        let (figure, half) = stage.any_figure();
        let hero = stage.actor(figure, [0.0, 1.0 + half]);
        assert!(stage.go(hero, [0.0, 0.0]).grounded);
        let (speed, weight) = (stage.between(0.01, 3.0), [0.0, 0.1][stage.random.usize(..2)]);
        for _ in 0..30 {
            let to = stage.at(lift)
                + Vec2::new(stage.between(-1.0, 1.0), stage.between(-1.0, 1.0)) * speed;
            stage.put(lift, to.into());
            assert_eq!(stage.go(hero, [0.0, -weight]).ground.map(|ground| ground.id), Some(lift));
            assert_near(stage.at(hero) - to, [0.0, 1.0 + half], 20.0 * stage.grain());
        }
    });
}

fn peak(stage: &mut Stage) {
    stage.tiles([([0, 0], Tile::SLOPE), ([1, 0], Tile::SLOPE.flipped_x())]);
}

#[test]
fn a_box_lands_on_a_peak() {
    as_written(|stage| {
        peak(stage);
        let hero = stage.actor(rect(0.5, 1.0), [1.0, 2.5]);
        assert_eq!(stage.go(hero, [0.0, -3.0]).position, Vec2::new(1.0, 1.5));
        assert_eq!((stage.hits[0].fraction, stage.hits[0].normal), (1.0 / 3.0, Vec2::Y));
    });
}

#[test]
fn any_box_over_a_peak_stays_on_it() {
    anywhere(200, |stage| {
        peak(stage);
        let width = stage.between(0.2, 3.0);
        let (x, fall) = (1.0 + width * stage.between(-0.4, 0.4), stage.between(1.1, 50.0));
        let hero = stage.actor(rect(width, 1.0), [x, 2.5]);
        for _ in 0..5 {
            let ground = stage.go(hero, [0.0, -fall]).ground.unwrap();
            stage.assert_normal(ground.normal, Vec2::Y);
            stage.assert_at(hero, [x, 1.5]);
        }
    });
}

#[test]
fn overlapping_balls_that_are_moving_apart_keep_their_velocities_and_part() {
    anywhere(200, |stage| {
        let (gap, speed) = (stage.between(0.05, 1.9), stage.between(0.0, 1.0).powi(3));
        let mass = stage.between(0.1, 10.0);
        let a = stage.body(ball(1.0), [0.0, 0.0], [-speed, 0.0], 1.0);
        let b = stage.body(ball(1.0), [gap, 0.0], [speed, 0.0], mass);
        let before = [a, b].map(|id| stage.world.velocity(id));
        stage.step(1.0 / 60.0);
        assert_eq!([a, b].map(|id| stage.world.velocity(id)), before);
        assert!(stage.impacts.is_empty());
        assert!(stage.world.distance(a, b).unwrap().distance > 0.0);
    });
}
