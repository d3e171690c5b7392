//! Movers that start inside things, or are caught between them.

use quadrille::{Mover, Tile, Vec2};

use crate::stage::{anywhere, assert_close, rect};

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
