//! One-way tiles.

use quadrille::{Collider, Filter, Pose, Shape, Tile, TileGrid, Vec2};

use crate::cases::{bodies, only, under_every_method, when_and_how};
use crate::samples::{SIDES, drawn};
use crate::scene::{listed, world_of};

#[test]
fn a_one_way_tile_blocks_only_what_comes_at_its_face_from_outside() {
    let raft = Collider::tiles(TileGrid::from_fn([0.5, 0.5], [2, 2], |_| Tile::SOLID).unwrap());
    for side in SIDES {
        let (out, middle) = (side.normal(), Vec2::new(0.5, 0.5));
        let casters = bodies().map(|body| (Collider::new(body), middle));
        for (caster, middle) in casters.into_iter().chain([(raft.clone(), Vec2::ZERO)]) {
            let (mut world, _) = world_of(only([0, 0], Tile::one_way(side)));
            let id = world.insert(caster).unwrap();
            let mut cast = |offset: Vec2, delta: Vec2| {
                world.set_position(id, middle + offset).unwrap();
                assert_eq!(listed(|out| world.contacts(out).unwrap()), []);
                let hit = world.query(Filter::ALL).cast_collider(id, delta);
                assert!(hit.is_none_or(|hit| hit.one_way));
                when_and_how(hit)
            };
            assert_eq!(cast(out * 1.25, out * -0.5), Some((0.5, out)));
            assert_eq!(cast(out, -out), Some((0.0, out)));
            assert_eq!(cast(out * 0.75, out * -0.5), None);
            for from in [-out, out.perp(), -out.perp()] {
                assert_eq!(cast(from * 2.0, from * -4.0), None);
            }
        }
        let (world, _) = world_of(only([0, 0], Tile::one_way(side)));
        let ray = |from: Vec2| world.query(Filter::ALL).cast_ray(middle + from, from * -2.0);
        assert_eq!(when_and_how(ray(out)), Some((0.25, out)));
        assert_eq!([-out, out.perp(), out * 0.25].map(ray), [None; 3]);
    }
}

#[test]
fn what_is_part_way_through_a_ledge_does_not_catch_on_its_seams() {
    let (world, _) = world_of(drawn(&["------"]));
    for body in bodies().into_iter().chain(Shape::capsule([0.0, -0.2], [0.0, 0.2], 0.3)) {
        for (y, delta) in [(1.25, [3.0, -0.125]), (1.0, [3.0, -0.125]), (1.25, [3.0, 0.0])] {
            assert_eq!(world.query(Filter::ALL).cast_shape(&body, Pose::at([1.5, y]), delta), None);
        }
    }
}

#[test]
fn stacked_one_way_tiles_each_keep_their_ledge() {
    under_every_method(drawn(&["-", "-"]), |world, _| {
        for body in bodies() {
            let hit = world.query(Filter::ALL).cast_shape(&body, Pose::at([0.5, 2.0]), [0.0, -1.0]);
            assert_eq!(when_and_how(hit), Some((0.5, Vec2::Y)));
        }
    });
}

#[test]
fn a_one_way_tile_hides_no_face_and_is_seen_by_overlaps() {
    let (world, id) = world_of(drawn(&["--#", "###"]));
    let query = world.query(Filter::ALL);
    assert_eq!(when_and_how(query.cast_ray([0.0, 1.5], [4.0, 0.0])), Some((0.5, -Vec2::X)));
    assert_eq!(when_and_how(query.cast_ray([0.5, 1.5], [0.0, -1.0])), Some((0.5, Vec2::Y)));
    assert_eq!(listed(|out| query.at_point([0.5, 1.5], out)), [id]);
    for body in bodies() {
        let cast = |at: [f32; 2], delta: [f32; 2]| query.cast_shape(&body, Pose::at(at), delta);
        assert_eq!(when_and_how(cast([0.5, 1.5], [2.0, 0.0])), Some((0.5, -Vec2::X)));
        assert_eq!(cast([0.5, 2.5], [3.0, 0.0]), None);
        assert_eq!(when_and_how(cast([1.75, 3.0], [0.0, -1.0])), Some((0.5, Vec2::Y)));
    }
}
