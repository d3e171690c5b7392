//! Points, lines and sharp tips at the seams and corners of tiles.

use quadrille::{Collider, Contact, Filter, Hit, Pose, Rotation, Shape, Tile, TileGrid, Vec2};

use crate::samples::drawn;
use crate::scene::{listed, world_of};

fn segment(from: [f32; 2], to: [f32; 2]) -> Shape {
    Shape::segment(from, to).unwrap()
}

fn cast(grid: TileGrid, shape: &Shape, delta: [f32; 2]) -> Option<Hit> {
    world_of(grid).0.query(Filter::ALL).cast_shape(shape, Pose::IDENTITY, delta)
}

fn contacts(grid: TileGrid, collider: Collider) -> Vec<Contact> {
    let mut world = world_of(grid).0;
    world.insert(collider).unwrap();
    listed(|out| world.contacts(out).unwrap())
}

#[test]
fn a_line_through_a_corner_or_along_a_seam_has_started_inside() {
    for (rows, line) in [
        (["..", "#."], segment([0.5, 0.5], [2.0, 2.0])),
        (["#.", "#."], segment([0.5, 1.0], [3.0, 1.0])),
    ] {
        for delta in [[0.0, -2.0], [0.0, 2.0], [2.0, 1.0], [0.0, 0.0]] {
            let hit = cast(drawn(&rows), &line, delta);
            assert!(hit.is_some_and(|hit| hit.started_inside), "{hit:?} for {line:?} by {delta:?}");
        }
    }
}

#[test]
fn a_tip_in_the_notch_between_two_tiles_can_leave_along_one() {
    let tip = Shape::polygon([[1.0, 1.0], [2.0, 0.0], [3.0, 1.0], [1.0, 2.0]]).unwrap();
    assert_eq!(cast(drawn(&["#.", ".`"]), &tip, [0.0, 1.0]), None);
}

#[test]
fn a_line_across_a_corner_is_pushed_out_sideways() {
    // Its centre is in the tile, or behind one of the corner's faces.
    for reach in [0.75, 3.0] {
        let line = segment([0.875 - reach, 1.0 + reach], [1.75, 0.125]);
        let found = contacts(drawn(&["#"]), line.into());
        let depth = 0.125 * std::f32::consts::FRAC_1_SQRT_2;
        assert!(found.len() == 1 && (found[0].depth - depth).abs() < 1e-6, "{found:?}");
    }
}

#[test]
fn a_speck_behind_an_inside_corner_comes_out_at_that_corner() {
    let mut grid = TileGrid::from_fn([1.0, 1.0], [40, 40], |_| Tile::SOLID).unwrap();
    grid.fill_rect([20, 20], [20, 20], Tile::EMPTY).unwrap();
    let found = contacts(grid, Collider::circle(0.125).at([19.75, 19.625]));
    let push = found[0].normal * found[0].depth;
    assert!((push - Vec2::new(0.375, 0.5)).length() < 1e-3, "{found:?}");
}

#[test]
fn a_point_that_misses_a_tile_by_a_hair_has_no_contact() {
    for sign in [-1.0, 1.0] {
        let (mut world, id) = world_of(drawn(&["#"]));
        world.set_rotation(id, Rotation::radians(sign * 1e-35)).unwrap();
        world.insert(Collider::circle(0.0).at([0.5, 0.0])).unwrap();
        let pairs = listed(|out| world.pairs(out).unwrap());
        assert_eq!(listed(|out| world.contacts(out).unwrap()).len(), pairs.len());
        assert_eq!(pairs.len(), usize::from(sign < 0.0));
    }
}

#[test]
fn a_tile_is_within_the_distance_that_is_reported_for_it() {
    let (world, id) = world_of(drawn(&["#"]));
    let query = world.query(Filter::ALL);
    for point in (2..40).map(|i| [i as f32, 2.0]) {
        let distance = query.nearest(point, f32::INFINITY).unwrap().distance;
        assert_eq!(listed(|out| query.within(point, distance, out)), [id]);
        assert_eq!(listed(|out| query.within(point, distance.next_down(), out)), []);
    }
}

#[test]
fn a_turned_grid_that_stands_on_its_corner_touches_whichever_asks() {
    for degrees in 1..90 {
        let (mut world, floor) = world_of(drawn(&["###"]));
        let top = Collider::tiles(drawn(&["#"])).rotated(Rotation::degrees(degrees as f32));
        let top = world.insert(top.at([1.3, 1.0])).unwrap();
        for (asker, other) in [(floor, top), (top, floor)] {
            assert_eq!(listed(|out| world.query(Filter::ALL).touching(asker, out)), [other]);
        }
    }
}

#[test]
fn a_ray_from_a_hair_under_the_floor_meets_the_wall() {
    let world = world_of(drawn(&["...#", "####"])).0;
    let hit = world.query(Filter::ALL).cast_ray([0.5, 1.0_f32.next_down()], [5.0, 1e-8]);
    assert_eq!(hit.map(|hit| (hit.fraction, hit.cell)), Some((0.5, Some([3, 1]))));
}

#[test]
fn a_point_or_a_line_in_an_inside_corner_is_not_inside() {
    for body in [segment([2.0, 1.0], [2.0, 1.0]), segment([2.0, 1.0], [2.0, 1.5])] {
        assert_eq!(cast(drawn(&["..#", "###"]), &body, [-1.0, 1.0]), None, "{body:?}");
        let found = contacts(drawn(&["..#", "###"]), body.into());
        assert!(!found.is_empty() && found.iter().all(|it| it.depth < 1e-6), "{found:?}");
    }
}
