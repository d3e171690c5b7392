//! A mover is lifted over what only rounding has put in its way, and over nothing higher.

use quadrille::{Collider, Id, Mover, Shape, Tile, TileGrid, Vec2, World};

use crate::stage::{anywhere, assert_near, rect};

/// The seam is this far out, where a cast forgives about 0.0005, and a mover skims twice that.
const SEAM: f32 = 1024.0;
const LIP: f32 = 0.000_75;

/// A floor at y = 0, and from the seam on, one that is higher by the lip.
fn two_floors() -> World {
    let mut world = World::new();
    world.insert(Collider::rect(20.0, 1.0).at([SEAM - 10.0, -0.5]).fixed()).unwrap();
    world.insert(Collider::rect(20.0, 1.0).at([SEAM + 10.0, LIP - 0.5]).fixed()).unwrap();
    world
}

fn go(world: &mut World, id: Id, delta: [f32; 2]) -> (Vec2, Vec<Id>) {
    let mut hits = Vec::new();
    let moved = world.move_by(id, delta, &Mover::top_down(), &mut hits).unwrap();
    (moved.position, hits.iter().map(|hit| hit.id).collect())
}

#[test]
fn a_mover_skims_a_seam_on_its_way_to_a_wall() {
    // The second has its origin under the floor.
    let raised = Shape::polygon([[-0.5, 1.0], [0.5, 1.0], [0.5, 2.0], [-0.5, 2.0]]).unwrap();
    for (shape, y) in [(rect(1.0, 1.0), 0.5), (raised, -1.0)] {
        let mut world = two_floors();
        let wall = world.insert(Collider::rect(2.0, 8.0).at([SEAM + 6.0, 4.0]).fixed()).unwrap();
        let id = world.insert(Collider::new(shape).at([SEAM - 2.0, y])).unwrap();
        let (end, hits) = go(&mut world, id, [10.0, 0.0]);
        assert_near(end, [SEAM + 4.5, y + LIP], 0.5 * LIP);
        assert_eq!(hits, [wall]);
    }
}

#[test]
fn a_mover_that_is_pushed_skims_a_seam_too() {
    let mut world = two_floors();
    let id = world.insert(Collider::rect(1.0, 1.0).at([SEAM - 0.75, 0.5])).unwrap();
    let plough = world.insert(Collider::rect(1.0, 4.0).at([SEAM - 1.75, 1.0])).unwrap();
    go(&mut world, id, [0.0; 2]);
    world.set_position(plough, [SEAM - 1.25, 1.0]).unwrap();
    let (end, hits) = go(&mut world, id, [0.0; 2]);
    assert_near(end, [SEAM - 0.25, 0.5 + LIP], 0.5 * LIP);
    assert_eq!(hits, [plough]);
}

#[test]
fn a_real_step_stops_a_mover_however_far_off_its_grid_s_origin_is() {
    let (mut world, mut step) = (World::new(), TileGrid::new([1.0; 2]).unwrap());
    step.fill_rect([1 << 20, 0], [20, 1], Tile::SOLID).unwrap();
    world.insert(Collider::tiles(step).at([-1_048_576.0, -0.875]).fixed()).unwrap();
    world.insert(Collider::rect(20.0, 1.0).at([-10.0, -0.5]).fixed()).unwrap();
    let id = world.insert(Collider::rect(1.0, 1.0).at([-2.0, 0.5])).unwrap();
    assert_near(go(&mut world, id, [10.0, 0.0]).0, [-0.5, 0.5], 1e-5);
}

#[test]
fn a_mover_that_presses_steeply_on_the_very_seam_goes_on() {
    anywhere(400, |stage| {
        stage.mover = Mover::top_down();
        stage.block([-3.0, -1.0], [0.0, 0.0]);
        stage.block([0.0, -1.0], [3.0, 0.0]);
        let id = stage.actor(rect(1.0, 1.0), [-0.5, 0.5]);
        (0..4).for_each(|_| _ = stage.go(id, [0.1, -3.0]));
        assert_near(stage.at(id), [-0.1, 0.5], 32.0 * stage.grain());
    });
}
