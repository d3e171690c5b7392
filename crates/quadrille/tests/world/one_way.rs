//! One-way colliders and tiles block from one side, and never push out.

use quadrille::{Collider, Filter, Pose, Rotation, Shape, Tile, TileGrid, Vec2, World};

use crate::support::{Shorthand, assert_near, list};

/// Runs a test on a ledge that covers [-2, 2] × [-1, 0] of a frame, made in each way.
fn each_ledge(test: impl Fn(&mut World, Pose)) {
    for degrees in [0.0, 180.0, 33.0] {
        let frame = Pose::new([5.0, 7.0], Rotation::degrees(degrees));
        let mut grid = TileGrid::new([1.0, 1.0]).unwrap();
        grid.fill_rect([-2, -1], [4, 1], Tile::one_way(quadrille::Side::MaxY)).unwrap();
        let shape = Collider::rect(4.0, 1.0).one_way(Vec2::Y).at(frame.to_world([0.0, -0.5]));
        for ledge in [shape, Collider::tiles(grid).at(frame.position)] {
            let mut world = World::new();
            world.add(ledge.rotated(frame.rotation).fixed());
            test(&mut world, frame);
        }
    }
}

#[test]
fn a_ledge_blocks_only_what_comes_from_above() {
    each_ledge(|world, frame| {
        let shape = Shape::rect(0.5, 0.5).unwrap();
        let casts = |filter, from: [f32; 2], delta: [f32; 2]| {
            let (query, at, delta) =
                (world.query(filter), frame * Pose::at(from), frame.rotation.apply(delta));
            [query.cast_ray(at.position, delta), query.cast_shape(&shape, at, delta)]
        };
        let [ray, cast] = casts(Filter::ALL, [0.3, 1.0], [0.0, -2.0]).map(Option::unwrap);
        assert_near([ray.fraction, cast.fraction], [0.5, 0.375]);
        assert!(ray.one_way && cast.one_way);
        for (from, delta) in
            [([0.3, -3.0], [0.0, 6.0]), ([-4.0, -0.5], [8.0, 0.0]), ([0.3, -0.1], [0.0, -2.0])]
        {
            assert_eq!(casts(Filter::ALL, from, delta), [None, None]);
        }
        assert_eq!(casts(Filter::ALL.ignore_one_way(), [0.3, 1.0], [0.0, -2.0]), [None, None]);
    });
}

#[test]
fn a_ledge_is_overlapped_but_makes_no_contact() {
    each_ledge(|world, frame| {
        let ball = world.add(Collider::circle(0.5).at(frame.to_world([0.3, 0.25])));
        assert_eq!((world.all_pairs().len(), world.all_contacts().len()), (1, 0));
        let touched = |filter| list(|out| world.query(filter).touching(ball, out)).len();
        assert_eq!((touched(Filter::ALL), touched(Filter::ALL.ignore_one_way())), (1, 0));
    });
}

#[test]
fn one_way_circles_make_no_contact() {
    let mut world = World::new();
    let id = world.add(Collider::circle(1.0).one_way(Vec2::Y));
    world.add(Collider::circle(1.0).at([0.0, 1.0]));
    assert_eq!(world.all_contacts(), []);
    world.set_one_way(id, None).unwrap();
    assert_eq!(world.all_contacts().len(), 1);
}

#[test]
fn falling_out_of_one_shelf_lands_on_the_next_of_the_same_collider() {
    let shelf = |y| (Shape::rect(4.0, 1.0).unwrap(), Pose::at([0.0, y]));
    let mut world = World::new();
    world.add(Collider::new(Shape::compound([shelf(5.0), shelf(-0.5)]).unwrap()).one_way(Vec2::Y));
    let hit = world.query(Filter::ALL).cast_ray([0.0, 5.0], [0.0, -10.0]).unwrap();
    assert_eq!((hit.fraction, hit.normal, hit.piece), (0.5, Vec2::Y, 1));
}
