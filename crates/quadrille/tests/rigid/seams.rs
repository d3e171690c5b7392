//! Nothing catches where two tiles, segments or colliders meet.

use quadrille::{Collider, Pose, Rotation, Shape, Tile, Vec2};

use crate::stage::{Stage, in_any_unit, near};

/// Floors from x = 0 to 200, with their tops at y = 0 before they are turned about the origin.
fn floors(s: &Stage, turn: Rotation) -> [(&'static str, Vec<Collider>); 6] {
    let put = |it: Collider, x, y| it.at(turn.apply(s.v(x, y))).rotated(turn).fixed();
    let unit_box = Shape::rect(1.0, 1.0).unwrap();
    let xs = || (0..200).map(|x| x as f32);
    let chain = Shape::chain(xs().map(|x| [x, 0.0])).unwrap();
    let parts = Shape::compound(xs().map(|x| (unit_box.clone(), Pose::at([x, 0.0])))).unwrap();
    let halves = s.grid(1.0, [200, 1], |[x, _]| Tile::HALF.with_material(x as u16 % 2));
    [
        ("tiles", vec![put(s.slab(1.0, [200, 1], 0.0, 0.0), 0.0, -1.0)]),
        ("half tiles of two materials", vec![put(halves, 0.0, -0.5)]),
        ("a chain", vec![put(s.shaped(chain, 0.0, 0.0), 0.0, 0.0)]),
        ("a compound", vec![put(s.shaped(parts, 0.0, 0.0), 0.5, -0.5)]),
        ("boxes", xs().map(|x| put(s.rect([1.0; 2], 0.0, 0.0), x + 0.5, -0.5)).collect()),
        ("grids", xs().step_by(4).map(|x| put(s.slab(1.0, [4, 2], 0.0, 0.0), x, -2.0)).collect()),
    ]
}

/// Each is 1 high, and stands on y = -0.5 of its own frame if it is a shape.
fn sliders(s: &Stage) -> [(&'static str, Collider, f32); 5] {
    let capsule = Shape::capsule([-0.5, 0.0], [0.5, 0.0], 0.5).unwrap();
    let half = Shape::rect(0.5, 1.0).unwrap();
    let halves = Shape::compound([-0.25, 0.25].map(|x| (half.clone(), Pose::at([x, 0.0]))));
    [
        ("a crate", s.rect([1.0; 2], 0.0, 0.0), 0.5),
        ("a ball", s.disc(0.5, 0.0, 0.0), 0.5),
        ("a capsule", s.shaped(capsule, 0.0, 0.0), 0.5),
        ("a compound", s.shaped(halves.unwrap(), 0.0, 0.0), 0.5),
        ("a grid", s.slab(0.5, [3, 2], 0.0, 0.0), 0.0),
    ]
}

fn slide(empty: &Stage, degrees: f32, speed: f32, ticks: usize) {
    let turn = Rotation::degrees(degrees);
    for (floor_name, floor) in floors(empty, turn) {
        for (name, slider, height) in sliders(empty) {
            println!("{name} on {floor_name} at {degrees}°");
            let s = &mut empty.clone();
            s.set_gravity(turn.apply(empty.gravity())).unwrap();
            floor.iter().for_each(|piece| _ = s.add(|_| piece.clone()));
            let id = s.add(|s| {
                let start = s.v(if speed > 0.0 { 2.0 } else { 196.0 }, height);
                let placed = slider.at(turn.apply(start)).rotated(turn);
                placed.rigid().friction(0.0).velocity(turn.apply(s.v(speed, 0.0)))
            });
            s.watch(ticks, |s| {
                let [at, velocity]: [Vec2; 2] =
                    [s.at(id), s.speed(id)].map(|it| turn.inverse().apply(it));
                near(velocity.x, speed, 0.001 * speed.abs());
                near(at.y, height, 0.005);
                near(s.spin(id), 0.0, 0.02);
            });
        }
    }
}

#[test]
fn a_body_slides_over_every_kind_of_seam() {
    in_any_unit(|s| slide(s, 0.0, 5.0, if s.unit == 1.0 { 2300 } else { 200 }));
}

#[test]
fn seams_are_smooth_at_any_angle_and_speed() {
    for (degrees, speed) in [(20.0, 5.0), (-73.0, -0.7), (180.0, 37.0), (0.0, -90.0), (131.0, 13.0)]
    {
        slide(&Stage::new(1.0), degrees, speed, 120);
    }
}

#[test]
fn a_spike_that_slides_down_a_wall_stops_in_the_corner() {
    for overlap in [-0.002, 0.0, 0.001, 0.004] {
        let s = &mut Stage::new(1.0);
        let corner = Shape::chain([[0.0, 9.0], [0.0, 0.0], [5.0, -1.0]]).unwrap();
        s.add(|s| s.shaped(corner, 0.0, 0.0).fixed());
        let spike =
            s.grid(0.25, [1, 1], |_| Tile::polygon([[0.0, 0.0], [1.0, 1.0], [0.0, 1.0]]).unwrap());
        let id = s.add(|_| spike.at([-overlap, 0.1]).rigid().rotation_locked());
        s.run(60);
        near(s.at(id).y, 0.0, 0.01);
    }
}

#[test]
fn a_step_that_is_real_still_stops_a_crate() {
    let s = &mut Stage::new(1.0);
    s.add(|s| s.rect([10.0, 2.0], -5.0, -1.0).fixed());
    s.add(|s| s.rect([10.0, 2.0], 5.0, -0.9).fixed());
    let id = s.add(|s| s.a_crate(-3.0, 0.5).friction(0.0).rotation_locked().velocity([3.0, 0.0]));
    s.run(120);
    near(s.at(id).x, -0.5, 0.01);
}

#[test]
fn a_grid_that_has_sunk_flat_past_a_thin_floor_is_still_borne() {
    in_any_unit(|s| {
        s.add(|s| s.shaped(Shape::segment([-5.0, 0.0], [5.0, 0.0]).unwrap(), 0.0, 0.0).fixed());
        for (x, depth, speed) in [(-3.0, 0.1, 5.0), (1.0, 0.2, 0.0)] {
            let slab = s.slab(1.0, [2, 1], x, -depth).rotated(Rotation::radians(-0.01));
            let slab = s.add(|s| slab.rigid().velocity(s.v(0.0, -speed)));
            s.watch(60, |s| assert!(s.at(slab).y > -depth - 0.001));
            near(s.at(slab).y, 0.0, 0.02);
        }
    });
}

#[test]
fn a_corner_that_has_sunk_into_the_very_seam_is_borne() {
    for degrees in [30.0, 38.0, 45.0, 52.0] {
        let s = &mut Stage::new(1.0);
        for x in [-2.0, 2.0] {
            s.add(|s| s.rect([4.0, 0.25], x, -0.125).fixed());
        }
        let turn = Rotation::degrees(degrees);
        let Vec2 { x, y } = turn.apply([0.5, 0.5]) - Vec2::new(0.0, 0.15);
        let diamond = s.add(|s| s.a_crate(x, y).rotated(turn).velocity([0.0, -2.0]));
        s.watch(120, |s| assert!(s.at(diamond).y > 0.45, "at {degrees}°"));
    }
}
