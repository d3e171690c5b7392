//! Movers that start inside things, or are caught between them.

use quadrille::{Collider, Id, Mover, Shape, Tile, Vec2};

use crate::stage::{Stage, anywhere, assert_close, ball, rect};

#[test]
fn a_mover_leaves_a_box_by_the_nearest_side() {
    anywhere(200, |stage| {
        let block = stage.block([-3.0, -2.0], [3.0, 2.0]);
        let [x, y] = [stage.between(-3.4, 3.4), stage.between(-2.4, 2.4)];
        let hero = stage.actor(rect(1.0, 1.0), [x, y]);
        assert!(!stage.go(hero, [0.0, 0.0]).squeezed);
        assert!(stage.hits[0].started_inside && stage.hits[0].id == block);
        let shortest = (3.5 - x.abs()).min(2.5 - y.abs());
        assert_close((stage.at(hero) - Vec2::new(x, y)).length(), shortest, 8.0 * stage.grain());
        assert!(stage.depth(hero) <= 4.0 * stage.grain());
    });
}

#[test]
fn a_mover_sunk_in_a_seam_comes_straight_up() {
    anywhere(100, |stage| {
        (-5..5).for_each(|x| _ = stage.block([x as f32, -1.0], [x as f32 + 1.0, 0.0]));
        let (x, sunk) = (stage.between(-1.0, 1.0), stage.between(0.05, 0.45));
        let hero = stage.actor(rect(0.5, 1.0), [x, 0.5 - sunk]);
        assert!(stage.go(hero, [0.0, 0.0]).grounded);
        stage.assert_at(hero, [x, 0.5]);
    });
}

#[test]
fn a_mover_in_a_corner_leaves_both_sides_and_then_makes_its_move() {
    anywhere(100, |stage| {
        stage.tiles((0..6).flat_map(|n| [([n, 0], Tile::SOLID), ([0, n], Tile::SOLID)]));
        let (figure, half) = stage.any_figure();
        let at = [1.4 - stage.between(0.02, 0.3), 1.0 + half - stage.between(0.02, 0.3)];
        let hero = stage.actor(figure, at);
        stage.go(hero, [1.0, 0.0]);
        stage.assert_at(hero, [2.4, 1.0 + half]);
    });
}

#[test]
fn a_buried_mover_is_brought_to_the_surface() {
    anywhere(40, |stage| {
        stage.tiles((-20..20).flat_map(|x| (-20..0).map(move |y| ([x, y], Tile::SOLID))));
        let (figure, half) = stage.any_figure();
        let hero = stage.actor(figure, [0.3, -4.2]);
        assert!(stage.go(hero, [0.0, 0.0]).grounded);
        stage.assert_at(hero, [0.3, half]);
    });
}

#[test]
fn a_crusher_squeezes_a_mover_but_never_pushes_it_through_the_wall() {
    anywhere(60, |stage| {
        stage.block([2.0, -30.0], [2.1, 30.0]);
        let crusher = stage.actor(rect(10.0, 60.0), [-6.0, 0.0]);
        let (figure, _) = stage.any_figure();
        let hero = stage.actor(figure, [0.0, 0.0]);
        stage.mover = Mover::top_down();
        for tick in 0..30 {
            let face = -0.95 + 0.1 * tick as f32;
            stage.put(crusher, [face - 5.0, 0.0]);
            assert_eq!(stage.go(hero, [0.0, 0.0]).squeezed, face > 1.2, "at {face}");
            assert!(stage.at(hero).x < 1.61);
        }
    });
}

#[test]
fn a_lift_squeezes_its_rider_against_a_ceiling_and_the_rider_can_walk_out() {
    anywhere(40, |stage| {
        stage.tiles((-3..3).map(|x| ([x, 3], Tile::SOLID)));
        let lift = stage.actor(rect(20.0, 1.0), [0.0, -0.5]);
        let hero = stage.actor(rect(1.0, 2.0), [0.0, 1.0]);
        for tick in 0..5 {
            stage.put(lift, [0.0, 0.3 * tick as f32 - 0.5]);
            let moved = stage.go(hero, [0.0, -0.1]);
            assert_eq!((moved.squeezed, moved.grounded), (tick == 4, true));
        }
        stage.assert_at(hero, [0.0, 2.0]);
        assert!(!(0..40).map(|_| stage.go(hero, [0.15, -0.1])).last().unwrap().squeezed);
        assert_close(stage.at(hero).y, 2.2, 8.0 * stage.grain());
    });
}

#[test]
fn a_crusher_keeps_a_mover_on_its_side_of_the_wall_wherever_its_origin_is() {
    for offset in [-3.0, 3.0] {
        anywhere(10, |stage| {
            stage.block([2.0, -30.0], [2.1, 30.0]);
            let crusher = stage.actor(rect(10.0, 60.0), [-6.0, 0.0]);
            let figure = Shape::capsule([offset, -0.5], [offset, 0.5], 0.4).unwrap();
            let hero = stage.actor(figure, [1.6 - offset, 0.0]);
            stage.mover = Mover::top_down();
            assert!(!stage.go(hero, [0.0, 0.0]).squeezed);
            stage.put(crusher, [-3.2, 0.0]);
            assert!(stage.go(hero, [0.0, 0.0]).squeezed);
            stage.assert_at(hero, [1.6 - offset, 0.0]);
        });
    }
}

/// A ball 10 across, this much farther along x than it fits, in a wedge whose tip is the origin.
fn wedged_ball(stage: &mut Stage, too_far: f32) -> Id {
    // The sine of half of the wedge's angle is 0.1, so the ball fits at x = -50.
    for y in [-10.0, 10.0] {
        let jaw = Shape::polygon([[0.0, 0.0], [-99.498_74, y], [0.0, 3.0 * y]]).unwrap();
        stage.add(jaw, [0.0, 0.0], Collider::fixed);
    }
    stage.mover = Mover::top_down();
    stage.actor(ball(5.0), [too_far - 50.0, 0.0])
}

#[test]
fn a_narrow_wedge_ejects_a_mover_by_no_more_than_a_quarter_of_its_breadth() {
    for (too_far, end) in [(2.0, -50.0), (3.0, -47.0)] {
        anywhere(20, |stage| {
            let hero = wedged_ball(stage, too_far);
            assert_eq!(stage.go(hero, [0.0, 0.0]).squeezed, too_far > 2.5);
            assert_close(stage.at(hero).x, end, 80.0 * stage.grain());
        });
    }
}

#[test]
fn a_squeezed_mover_edges_out_of_a_wedge_but_not_farther_in() {
    anywhere(20, |stage| {
        let hero = wedged_ball(stage, 6.0);
        assert!(stage.go(hero, [1.0, 0.0]).squeezed);
        stage.assert_at(hero, [-44.0, 0.0]);
        assert!(!(0..9).map(|_| stage.go(hero, [-1.0, 0.0])).last().unwrap().squeezed);
    });
}
