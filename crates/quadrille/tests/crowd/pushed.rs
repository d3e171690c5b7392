//! Walls that move into agents, and agents that start in walls.

use fastrand::Rng;
use quadrille::{Collider, Id, Mover, Rotation, Tile, TileGrid, Vec2};

use crate::stage::*;

#[test]
fn an_agent_inside_a_wall_leaves_by_the_shortest_way() {
    let rock = || Collider::tiles(TileGrid::from_fn([1.0; 2], [20, 8], |_| Tile::SOLID).unwrap());
    for wall in [rock(), Collider::rect(20.0, 8.0).at([10.0, 4.0])] {
        let mut stage = Stage::circles([[10.0, 8.2], [5.5, 5.5], [0.5, 4.0], [14.0, 1.0]]);
        stage.wall(wall.fixed());
        stage.idle(1);
        for (&at, out) in
            stage.positions.iter().zip([[10.0, 8.4], [5.5, 8.4], [-0.4, 4.0], [14.0, -0.4]])
        {
            assert_near(at, out, 1e-4);
        }
    }
}

#[test]
fn a_wall_pushes_an_agent_as_it_would_a_mover() {
    for seed in 0..200 {
        let (rng, mut stage) = (&mut Rng::with_seed(seed), Stage::default());
        let agent = stage.agent(Collider::new(any_convex(rng, RADIUS)));
        let way = Rotation::degrees(45.0 * f32::from(rng.u8(..8))).apply(Vec2::X);
        let (from, stride) = (within(rng, 0.3) - way * 4.0, 0.05 + 1.2 * rng.f32());
        let pusher =
            stage.wall(Collider::rect(0.5 + 3.0 * rng.f32(), 0.5 + 3.0 * rng.f32()).at(from));
        let mut twin = stage.world.clone();
        for tick in 0..(6.0 / stride) as u16 {
            let at = from + way * (stride * f32::from(tick));
            stage.world.set_position(pusher, at).unwrap();
            twin.set_position(pusher, at).unwrap();
            stage.idle(1);
            let moved = twin.move_by(agent, Vec2::ZERO, &Mover::top_down(), &mut vec![]).unwrap();
            let miss = (stage.positions[0] - moved.position).length();
            assert!(miss < 1e-3, "seed {seed}, tick {tick}: {miss} from the mover");
        }
    }
}

#[test]
fn a_plough_moves_a_whole_crowd_ahead_of_it() {
    let mut stage = Stage::circles(lattice([8, 12], 1.0));
    let plough = stage.wall(Collider::rect(1.0, 80.0).at([-2.0, 5.0]));
    for tick in 0..150_u8 {
        let x = 0.15 * f32::from(tick) - 2.0;
        stage.world.set_position(plough, [x, 5.0]).unwrap();
        stage.idle(1);
        assert!(stage.positions.iter().all(|at| at.x > x + 0.896));
        assert!(stage.deepest_overlap() < 1.0 / 3.0, "{}", stage.deepest_overlap());
    }
}

#[test]
fn a_press_never_drives_agents_through_the_floor() {
    let floor = TileGrid::from_fn([1.0, 0.25], [6, 1], |_| Tile::SOLID).unwrap();
    let ledge = Collider::rect(6.0, 0.25).at([0.0, -0.125]).one_way(Vec2::Y);
    for floor in [Collider::tiles(floor).at([-3.0, -0.25]), ledge] {
        let mut stage = Stage::circles(lattice([6, 4], 0.85).map(|at| at + Vec2::new(-2.1, 0.5)));
        stage.wall(floor.fixed());
        [-3.0, 3.0]
            .into_iter()
            .for_each(|x| _ = stage.wall(Collider::rect(1.0, 30.0).at([x, 0.0])));
        let press = stage.wall(Collider::rect(9.0, 20.0).at([0.0, 14.0]));
        for tick in 0..200_u8 {
            stage.world.set_position(press, [0.0, 14.0 - 0.019 * f32::from(tick)]).unwrap();
            stage.idle(1);
            let is_clear = |at: &Vec2| at.y > 0.396 && at.x.abs() < 2.104;
            assert!(stage.positions.iter().all(is_clear), "tick {tick}: {:?}", stage.positions);
        }
    }
}

#[test]
fn a_thin_wall_that_passes_an_agent_s_middle_still_pushes_it_ahead() {
    for ledge in [false, true] {
        let mut stage = Stage::circles([[0.0, 0.0], [3.0, 0.0]]);
        let blade = Collider::rect(9.0, 0.05).at([0.0, -0.5]);
        let blade = stage.wall(if ledge { blade.one_way(Vec2::Y) } else { blade });
        stage.idle(1);
        for y in [0.2, 0.9, 1.6] {
            stage.world.set_position(blade, [0.0, y]).unwrap();
            // Other crowds move in between.
            let other = stage.wall(Collider::circle(RADIUS).at([50.0, 9.0 * y]));
            stage.world.move_crowd(&[other], &[[0.0; 2]], &mut Vec::new()).unwrap();
            stage.idle(1);
            assert_near(stage.positions[0], [0.0, y + 0.425], 1e-4);
        }
    }
}

#[test]
fn a_squeezed_agent_comes_out_on_the_side_that_it_was_on() {
    let mut stage = Stage::circles([[0.0, 0.4]]);
    stage.wall(Collider::rect(40.0, 1.0).at([0.0, -0.5]).fixed());
    let press = stage.wall(Collider::rect(40.0, 0.1).at([0.0, 1.0]));
    for y in [1.0, 0.7, 0.4, 0.1, 0.1, 0.4, 0.7, 1.0] {
        stage.world.set_position(press, [0.0, y]).unwrap();
        stage.idle(1);
        assert_near(stage.positions[0], [0.0, 0.4], 1e-4);
    }
}

/// An agent on a floor, under a thin press of tiles that has come down past its middle.
fn squeezed_under_tiles() -> (Stage, Id) {
    let mut stage = Stage::circles([[0.0, 0.4]]);
    stage.wall(Collider::rect(40.0, 1.0).at([0.0, -0.5]).fixed());
    let press = TileGrid::from_fn([4.0, 0.1], [4, 1], |_| Tile::SOLID).unwrap();
    let press = stage.wall(Collider::tiles(press).at([-2.0, 1.0]));
    raise(&mut stage, press, &[1.0, 0.7, 0.4, 0.1]);
    (stage, press)
}

fn raise(stage: &mut Stage, press: Id, heights: &[f32]) {
    for &y in heights {
        stage.world.set_position(press, [-2.0, y]).unwrap();
        stage.idle(1);
    }
}

#[test]
fn a_squeezed_agent_keeps_its_side_of_a_piece_that_is_cut_from_the_press() {
    let ((mut stage, press), mut pieces) = (squeezed_under_tiles(), Vec::new());
    stage.world.set_tile(press, [1, 0], Tile::EMPTY).unwrap();
    stage.world.split_islands(press, &mut pieces).unwrap();
    raise(&mut stage, pieces[0], &[0.1, 0.4, 0.7, 1.0]);
    assert_near(stage.positions[0], [0.0, 0.4], 1e-4);
}

#[test]
fn an_agent_that_has_got_free_forgets_its_side_of_the_press() {
    let (mut stage, press) = squeezed_under_tiles();
    raise(&mut stage, press, &[0.4, 0.7, 1.0]);
    for leg in [[-5.0, 0.0], [0.0, 1.2], [5.0, 0.0]] {
        stage.tick(|_, _| leg.into());
    }
    raise(&mut stage, press, &[1.3]);
    assert_near(stage.positions[0], [0.0, 1.8], 1e-4);
}
