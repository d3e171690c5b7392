//! Particular scenes that tile colliders are known to get wrong, with answers worked out on paper.

use quadrille::{Collider, Filter, Hit, Id, Method, Pose, Rotation, Shape, Tile, TileGrid};
use quadrille::{Vec2, World};

use crate::samples::{cells, drawn};
use crate::scene::{CLOSE, listed, posed, world_of};

pub fn under_every_method(grid: TileGrid, check: impl Fn(&mut World, Id)) {
    for method in [Method::auto(), Method::brute_force(), Method::grid(), Method::quadtree()] {
        let (mut world, id) = world_of(grid.clone());
        world.set_method(method);
        check(&mut world, id);
    }
}

pub fn only(cell: [i32; 2], tile: Tile) -> TileGrid {
    let mut grid = TileGrid::new([1.0, 1.0]).unwrap();
    grid.set(cell, tile).unwrap();
    grid
}

pub fn when_and_how(hit: Option<Hit>) -> Option<(f32, Vec2)> {
    hit.map(|hit| (hit.fraction, hit.normal))
}

/// A box and a ball, each one unit across.
pub fn bodies() -> [Shape; 2] {
    [Shape::rect(1.0, 1.0).unwrap(), Shape::circle(0.5).unwrap()]
}

#[test]
fn negative_coordinates_round_down() {
    under_every_method(only([-1, 0], Tile::SOLID), |world, id| {
        let at = |x: f32| listed(|out| world.query(Filter::ALL).at_point([x, 0.5], out));
        assert_eq!((at(-0.25), at(0.25)), (vec![id], vec![]));
    });
}

#[test]
fn a_ray_names_the_cell_that_it_hit_and_sees_it_dug() {
    under_every_method(only([2, 0], Tile::SOLID.with_material(7)), |world, id| {
        let hit = world.query(Filter::ALL).cast_ray([6.0, 0.5], [-6.0, 0.0]).unwrap();
        assert_eq!((hit.point, hit.fraction, hit.normal), (Vec2::new(3.0, 0.5), 0.5, Vec2::X));
        assert_eq!((hit.cell, hit.material), (Some([2, 0]), Some(7)));
        world.set_tile(id, [2, 0], Tile::EMPTY).unwrap();
        assert_eq!(world.query(Filter::ALL).cast_ray([6.0, 0.5], [-6.0, 0.0]), None);
        world.set_tile(id, [-900, 0], Tile::SOLID).unwrap();
        assert!(world.query(Filter::ALL).cast_ray_any([-890.0, 0.5], [-20.0, 0.0]));
    });
}

#[test]
fn a_severed_grid_splits_in_place() {
    under_every_method(drawn(&["#####"]), |world, id| {
        let pose = Pose::new([7.0, -3.0], Rotation::degrees(30.0));
        world.set_pose(id, pose).unwrap();
        world.set_tile(id, [2, 0], Tile::EMPTY).unwrap();
        let pieces = listed(|out| world.split_islands(id, out).unwrap());
        assert_eq!(pieces.len(), 1);
        for (id, x) in [(id, 0), (pieces[0], 3)] {
            assert_eq!(cells(world.tiles(id).unwrap()), [[x, 0], [x + 1, 0]].into());
            let middle = pose.to_world([x as f32 + 1.0, 0.5]);
            assert_eq!(listed(|out| world.query(Filter::ALL).at_point(middle, out)), [id]);
        }
    });
}

#[test]
fn a_body_slides_over_seams_and_a_chunk_border_at_any_angle() {
    let floor = TileGrid::from_fn([1.0, 1.0], [100, 1], |_| Tile::SOLID).unwrap();
    let (mut world, id) = world_of(floor);
    for degrees in (0..360).step_by(7) {
        let pose = Pose::new([100.0, -40.0], Rotation::degrees(degrees as f32));
        world.set_pose(id, pose).unwrap();
        for (body, x) in bodies().iter().flat_map(|body| [0.5, 60.0, 63.5].map(|x| (body, x))) {
            let cast = |delta: [f32; 2]| {
                let at = pose * Pose::at([x, 1.5]);
                world.query(Filter::ALL).cast_shape(body, at, pose.rotation.apply(delta))
            };
            assert_eq!((cast([6.0, 0.0]), cast([1.0, 1.0])), (None, None), "{degrees} {x}");
            let hit = cast([6.0, -0.25]).unwrap();
            assert!(hit.fraction < CLOSE && !hit.started_inside);
            assert!((hit.normal - pose.rotation.apply(Vec2::Y)).length() < 1e-5, "{hit:?}");
        }
    }
}

#[test]
fn a_body_slides_up_a_run_of_slopes() {
    let (world, _) = world_of(drawn(&[".../#", "../##", "./###", "/####"]));
    let cast = |body, at: [f32; 2], delta: [f32; 2]| {
        world.query(Filter::ALL).cast_shape(body, Pose::at(at), delta)
    };
    let ([square, ball], lean) = (bodies(), 0.5 * 0.5_f32.sqrt());
    assert_eq!(cast(&square, [0.0, 1.0], [3.0, 3.0]), None);
    assert_eq!(cast(&ball, [0.5 - lean, 0.5 + lean], [3.0, 3.0]), None);
    assert_eq!(cast(&square, [4.5, 4.5], [-2.0, 0.0]), None);
}

#[test]
fn a_ball_dropped_on_a_seam_meets_a_flat_floor() {
    under_every_method(drawn(&["##########"]), |world, _| {
        let hit =
            world.query(Filter::ALL).cast_shape(&bodies()[1], Pose::at([3.0, 3.0]), [0.0, -2.0]);
        assert_eq!(when_and_how(hit), Some((0.75, Vec2::Y)));
    });
}

#[test]
fn a_box_lands_flat_on_a_peak() {
    under_every_method(drawn(&["/`"]), |world, _| {
        let (body, at) = (Shape::rect(0.5, 1.0).unwrap(), Pose::at([1.0, 2.5]));
        let hit = world.query(Filter::ALL).cast_shape(&body, at, [0.0, -3.0]);
        assert_eq!(when_and_how(hit), Some((1.0 / 3.0, Vec2::Y)));
    });
}

#[test]
fn a_box_fits_a_gap_of_its_own_size_and_stops_at_the_end() {
    let (world, _) = world_of(drawn(&["..####", ".....#", "######"]));
    let hit = world.query(Filter::ALL).cast_shape(&bodies()[0], Pose::at([0.5, 1.5]), [8.0, 0.0]);
    assert_eq!(when_and_how(hit), Some((0.5, -Vec2::X)));
}

#[test]
fn nothing_thin_slips_along_a_seam_or_between_corners() {
    let (wall, checks) = (drawn(&["##", "##"]), drawn(&["#.", ".#"]));
    for (grid, from, delta, fraction) in
        [(wall, [-1.0, 1.0], [4.0, 0.0], 0.25), (checks, [0.25, 0.25], [1.5, 1.5], 0.5)]
    {
        let (world, _) = world_of(grid);
        let query = world.query(Filter::ALL);
        assert_eq!(query.cast_ray(from, delta).map(|hit| hit.fraction), Some(fraction));
        for speck in [Shape::circle(0.0), Shape::rect(0.0, 0.0)] {
            let hit = query.cast_shape(&speck.unwrap(), Pose::at(from), delta);
            assert_eq!(hit.map(|hit| hit.fraction), Some(fraction));
        }
    }
}

#[test]
fn a_ray_hits_each_wall_once_but_not_a_surface_that_it_leaves() {
    let (world, _) = world_of(drawn(&["###.##./#"]));
    let query = world.query(Filter::ALL);
    let hits = listed(|out| query.cast_ray_all([-1.0, 0.5], [16.0, 0.0], out));
    assert_eq!(hits.iter().map(|hit| hit.point.x).collect::<Vec<_>>(), [0.0, 4.0, 7.5]);
    assert_eq!(query.cast_ray([1.0, 1.0], [1.0, 1.0]), None);
    assert_eq!(when_and_how(query.cast_ray([1.0, 1.0], [1.0, -1.0])), Some((0.0, Vec2::Y)));
}

#[test]
fn a_box_in_a_corner_has_two_normals_but_is_one_pair() {
    under_every_method(drawn(&["#..", "###"]), |world, id| {
        let body = world.insert(Collider::rect(1.0, 1.0).at([1.25, 1.375])).unwrap();
        let contacts = listed(|out| world.contacts(out).unwrap());
        let found: Vec<_> = contacts.iter().map(|it| (it.cell_a, it.normal, it.depth)).collect();
        assert_eq!(found, [(Some([0, 1]), Vec2::X, 0.25), (Some([1, 0]), Vec2::Y, 0.125)]);
        assert_eq!(listed(|out| world.pairs(out).unwrap()), [(id, body)]);
        assert_eq!(listed(|out| world.events(out).unwrap()).len(), 1);
    });
}

#[test]
fn touching_a_tile_is_a_contact_of_no_depth() {
    for body in bodies() {
        let (mut world, _) = world_of(drawn(&["###"]));
        world.insert(Collider::new(body).at([1.5, 1.5])).unwrap();
        let contacts = listed(|out| world.contacts(out).unwrap());
        assert!(!contacts.is_empty());
        assert!(contacts.iter().all(|it| (it.normal, it.depth) == (Vec2::Y, 0.0)), "{contacts:?}");
    }
}

#[test]
fn what_is_buried_overlaps_and_is_shown_a_way_out() {
    let rock = TileGrid::from_fn([1.0, 1.0], [200, 200], |_| Tile::SOLID).unwrap();
    let at = Pose::at([100.0, 190.0]);
    for body in bodies() {
        let (mut world, id) = world_of(rock.clone());
        let query = world.query(Filter::ALL);
        assert_eq!(listed(|out| query.overlapping(&body, at, out)), [id]);
        assert_eq!(query.nearest(at.position, 1.0).unwrap().distance, 0.0);
        for hit in [query.cast_ray(at.position, Vec2::X), query.cast_shape(&body, at, Vec2::X)] {
            assert!(hit.unwrap().started_inside);
            assert_eq!(when_and_how(hit), Some((0.0, Vec2::Y)));
        }
        world.insert(posed(Collider::new(body), at)).unwrap();
        let contacts = listed(|out| world.contacts(out).unwrap());
        assert_eq!(contacts.len(), 1);
        assert!(contacts[0].normal == Vec2::Y && (contacts[0].depth - 10.5).abs() < CLOSE);
    }
}

#[test]
fn a_ray_from_a_corner_hits_only_if_it_goes_in() {
    let (world, _) = world_of(drawn(&["..#", "/##"]));
    let ray = |from: [f32; 2], delta: [f32; 2]| world.query(Filter::ALL).cast_ray(from, delta);
    assert_eq!(ray([2.0, 1.0], [1.0, -1.0]).map(|hit| hit.fraction), Some(0.0));
    assert_eq!(ray([0.0, 0.0], [2.0, -1.0]), None);
}

#[test]
fn a_body_slides_under_slopes_that_meet_at_points() {
    let (world, _) = world_of(drawn(&["/`/`/`"]));
    for body in bodies() {
        let at = Pose::at([0.5, -0.5]);
        assert_eq!(world.query(Filter::ALL).cast_shape(&body, at, [5.0, 0.0]), None);
    }
}
