//! Things that tilt as they push or carry a mover.

use quadrille::{Mover, Pose, Rotation, Tile, Vec2};

use crate::stage::*;

#[test]
fn a_blade_that_tilts_as_it_passes_a_mover_s_middle_still_pushes_it_ahead() {
    for degrees in [-8.0, -2.0, 2.0, 8.0] {
        as_written(|stage| {
            stage.mover = Mover::top_down();
            let blade = stage.actor(rect(9.0, 0.1), [0.0, -0.05]);
            let id = stage.actor(rect(1.0, 1.0), [0.0, 0.5]);
            stage.go(id, [0.0; 2]);
            let pose = Pose::new([0.0, 0.8], Rotation::degrees(degrees));
            stage.world.set_pose(blade, pose).unwrap();
            let height = pose.to_local(stage.go(id, [0.0; 2]).position).y;
            // One corner rests on the blade.
            let corner = 0.5 * (pose.rotation.cos() + pose.rotation.sin().abs());
            assert_close(height, 0.05 + corner, 1e-4);
        });
    }
}

#[test]
fn a_deck_that_turns_over_carries_a_rider_whose_cell_is_dug_if_the_next_bears_it() {
    as_written(|stage| {
        stage.mover = Mover::new(Vec2::Y).turn_with_ground(true);
        let (deck, id) = (stage.floor(0..2), stage.actor(rect(0.8, 0.8), [1.1, 1.4]));
        let cell = stage.go(id, [0.0, -0.1]).ground.unwrap().cell.unwrap();
        stage.world.set_tile(deck, cell, Tile::EMPTY).unwrap();
        stage.world.set_rotation(deck, Rotation::degrees(90.0)).unwrap();
        stage.go(id, [0.0; 2]);
        stage.assert_at(id, [-1.4, 1.1]);
    });
}
