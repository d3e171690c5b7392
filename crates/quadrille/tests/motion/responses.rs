//! Sliding, bouncing, stopping and crossing, and the hits that they report.

use quadrille::{Collider, Hit, Id, Move, Mover, Response, Shape, Tile, Vec2};

use crate::stage::{Stage, anywhere, as_written, assert_close, ball, rect};

fn ids(stage: &Stage) -> Vec<Id> {
    stage.hits.iter().map(|hit| hit.id).collect()
}

#[test]
fn each_response_ends_where_it_should() {
    use Response::{Bounce, Cross, Ignore, Slide, Stop};
    let ends = [(Slide, [2.0, 4.0]), (Bounce, [1.0, 4.0]), (Stop, [2.0, 2.0])];
    for (response, end) in ends.into_iter().chain([(Cross, [4.0; 2]), (Ignore, [4.0; 2])]) {
        anywhere(10, |stage| {
            let wall = stage.add(rect(1.0, 20.0), [3.0, 0.0], |it| it.layers(5).bounciness(0.5));
            let hero = stage.actor(rect(1.0, 1.0), [0.0, 0.0]);
            stage.mover = Mover::top_down().respond(4, Stop).respond(4, response);
            assert!(!stage.go(hero, [4.0, 4.0]).grounded);
            stage.assert_at(hero, end);
            assert_eq!(ids(stage), [wall][..usize::from(response != Ignore)]);
        });
    }
}

#[test]
fn crossings_are_listed_once_each_in_order_and_only_if_reached() {
    as_written(|stage| {
        let mut coin = |at| stage.add(ball(0.5), at, |coin| coin.layers(2));
        let [last, _behind_wall, first] = [[4.0, 7.0], [8.0, 8.0], [2.0, 2.0]].map(&mut coin);
        let pond = stage.add(rect(9.0, 3.0), [4.0, 5.0], |pond| pond.layers(2));
        let wall = stage.block([4.5, -9.0], [5.0, 20.0]);
        let hero = stage.actor(rect(1.0, 1.0), [0.0, 0.0]);
        stage.mover = Mover::top_down().respond(2, Response::Cross);
        stage.go(hero, [10.0, 10.0]);
        assert_eq!(ids(stage), [first, pond, wall, last]);
        for (hit, fraction) in stage.hits[1..].iter().zip([0.3, 0.4, 0.6]) {
            assert_close(hit.fraction, fraction, 1e-6);
        }
    });
}

#[test]
fn sensors_and_unmet_layers_block_nothing() {
    as_written(|stage| {
        let sensor = stage.add(rect(1.0, 9.0), [2.0, 0.0], Collider::sensor);
        stage.add(rect(1.0, 9.0), [4.0, 0.0], |wall| wall.mask(2));
        stage.add(rect(1.0, 9.0), [6.0, 0.0], Collider::disabled);
        let hero = stage.actor(ball(0.5), [0.0, 0.0]);
        assert_eq!((stage.go(hero, [9.0, 0.0]).position.x, stage.hits.len()), (9.0, 0));
        stage.mover = stage.mover.report_sensors(true);
        assert_eq!((stage.go(hero, [-9.0, 0.0]).position.x, ids(stage)), (0.0, vec![sensor]));
    });
}

#[test]
fn a_function_can_respond_by_material() {
    as_written(|stage| {
        stage.tiles([([0, 0], Tile::SOLID), ([5, 0], Tile::SOLID.with_material(1))]);
        let springs =
            |hit: &Hit| if hit.material == Some(1) { Response::Bounce } else { Response::Slide };
        for (x, end) in [(0.5, 1.5), (5.5, 3.5)] {
            let hero = stage.actor(rect(1.0, 1.0), [x, 3.5]);
            let moved = stage.go_with(hero, Move::by([0.0, -4.0]).respond_with(&springs));
            assert_eq!((moved.position.y, moved.grounded), (end, end == 1.5));
        }
    });
}

#[test]
fn a_ball_bounces_many_times_in_one_move() {
    anywhere(20, |stage| {
        stage.block([-9.0, 1.0], [30.0, 2.0]);
        stage.block([-9.0, -2.0], [30.0, -1.0]);
        stage.mover = Mover::top_down().respond(u64::MAX, Response::Bounce);
        let hero = stage.actor(ball(0.5), [0.0, 0.0]);
        stage.go(hero, [5.0, 10.25]);
        assert_eq!(stage.hits.len(), 10);
        assert_close(stage.at(hero).y, 0.25, 30.0 * stage.grain());
    });
}

#[test]
fn a_mover_comes_to_rest_in_any_corner() {
    anywhere(200, |stage| {
        let spread = 10_f32.powf(stage.between(0.0, 1.7));
        let wedge = Shape::chain([[0.0, spread], [10.0, 0.0], [0.0, -spread]]).unwrap();
        stage.add(wedge, [0.0, 0.0], Collider::fixed);
        stage.mover = Mover::top_down();
        let hero = stage.actor(ball(0.5), [0.0, 0.2]);
        let rest = (0..20).map(|_| stage.go(hero, [20.0, 0.0]).position).last().unwrap();
        let apex = 10.0 - 0.5 * spread.hypot(10.0) / spread;
        assert_close(stage.at(hero).x, apex, 60.0 * stage.grain());
        let moved = stage.go(hero, [20.0, 0.0]);
        assert_eq!((moved.position, moved.deflected, moved.squeezed), (rest, Vec2::ZERO, false));
    });
}

#[test]
fn a_box_runs_along_a_corridor_of_exactly_its_size() {
    anywhere(100, |stage| {
        stage.tiles((0..80).flat_map(|x| [([x, 0], Tile::SOLID), ([x, 2], Tile::SOLID)]));
        let hero = stage.actor(rect(1.0, 1.0), [-1.0, 1.5]);
        let lean = stage.random.i32(-1..=1) as f32 * 0.1;
        stage.go(hero, [2.0, 0.0]);
        for _ in 0..100 {
            let before = stage.at(hero);
            assert!(!stage.go(hero, [0.37, lean]).squeezed);
            stage.assert_at(hero, [before.x + 0.37, 1.5]);
        }
    });
}

#[test]
fn a_move_from_far_away_hits_at_the_right_fraction_and_slides_the_rest() {
    as_written(|stage| {
        stage.block([0.5, -99.0], [1.0, 99.0]);
        stage.mover = Mover::top_down();
        let hero = stage.actor(ball(0.5), [-1000.0, -20.0]);
        stage.go(hero, [4000.0, 80.0]);
        assert_close(stage.hits[0].fraction, 0.25, 1e-6);
        stage.assert_at(hero, [0.0, 60.0]);
    });
}

#[test]
fn a_mover_stops_on_the_last_position_outside_a_wall() {
    as_written(|stage| {
        stage.block([10.0, -1.0], [12.0, 1.0]);
        for _ in 0..200 {
            let (half, gap) = (stage.between(0.1, 0.9), 10_f32.powf(stage.between(-4.0, -2.0)));
            let hero = stage.actor(rect(2.0 * half, 1.0), [10.0 - half - gap, 0.0]);
            let x = stage.go(hero, [2.0 * gap, 0.0]).position.x;
            let [here, next] = [x, x.next_up()].map(|x| f64::from(x) + f64::from(half) - 10.0);
            assert!(here < 1e-8 && next > -1e-8, "{half} from {gap} away ends {here} deep");
            stage.world.remove(hero);
        }
    });
}
