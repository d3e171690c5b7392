//! The checksum changes with anything that a player could get wrong, and with nothing else.

use std::collections::BTreeSet;

use quadrille::{
    Collider, Filter, Joint, Material, Method, Pose, Result, Rotation, Shape, Side, Tile, TileGrid,
    Vec2, World,
};

type Edit<'a> = &'a dyn Fn(&mut World) -> Result<()>;

#[test]
fn every_kind_of_edit_gives_a_new_checksum() {
    let mut world = World::new();
    let grid = TileGrid::from_fn([1.0, 1.0], [100, 3], |_| Tile::SOLID).unwrap();
    let grid = world.insert(Collider::tiles(grid)).unwrap();
    let body = world.insert(Collider::circle(1.0).rigid()).unwrap();
    let ball = world.insert(Collider::circle(1.0).mass(1.0)).unwrap();
    let joint = world.insert_joint(Joint::hinge(None, body, [0.0, 0.0])).unwrap();
    let bend = |y| Shape::chain([[0.0, 0.0], [1.0, y], [2.0, 0.0]]);
    let edits: &[Edit] = &[
        &|it| it.set_position(ball, [f32::from_bits(1), 0.0]),
        &|it| it.set_position(ball, [0.0, f32::from_bits(1)]),
        &|it| it.set_rotation(ball, Rotation::degrees(180.0)),
        &|it| it.set_velocity(ball, Vec2::X),
        &|it| it.set_velocity(body, Vec2::X),
        &|it| it.set_angular_velocity(body, 1.0),
        &|it| it.apply_torque(body, 1.0),
        &|it| it.apply_force(body, Vec2::X, Vec2::ZERO),
        &|it| it.set_mass(ball, 2.0),
        &|it| it.set_mass(body, 2.0),
        &|it| it.set_shape(ball, Shape::circle(2.0)?),
        &|it| it.set_shape(ball, Shape::rect(2.0, 2.0)?),
        &|it| it.set_shape(ball, bend(1.0)?),
        &|it| it.set_shape(ball, bend(2.0)?),
        &|it| it.set_shape(ball, Shape::compound([(bend(1.0)?, Pose::IDENTITY)])?),
        &|it| it.set_tag(ball, 1),
        &|it| it.set_layers(ball, 2),
        &|it| it.set_mask(ball, 2),
        &|it| it.set_fixed(ball, true),
        &|it| it.set_sensor(ball, true),
        &|it| it.set_enabled(ball, false),
        &|it| it.set_one_way(ball, Some(Vec2::Y)),
        &|it| it.set_rigid(ball, true),
        &|it| it.set_bounciness(body, 1.0),
        &|it| it.set_density(ball, 2.0),
        &|it| it.set_friction(ball, 2.0),
        &|it| it.set_linear_damping(body, 2.0),
        &|it| it.set_angular_damping(body, 2.0),
        &|it| it.set_gravity_scale(body, 2.0),
        &|it| it.set_rotation_locked(body, true),
        &|it| it.set_surface_speed(grid, 2.0),
        &|it| it.set_material(grid, 1, Material::new().friction(1.0)),
        &|it| it.set_material(grid, 1, Material::new().blocks(0)),
        &|it| it.set_tile(grid, [70, 1], Tile::EMPTY).map(drop),
        &|it| it.set_tile(grid, [70, 1], Tile::SOLID.with_material(1)).map(drop),
        &|it| it.set_tile(grid, [70, 1], Tile::SLOPE).map(drop),
        &|it| it.set_tile(grid, [70, 1], Tile::SLOPE.flipped_x()).map(drop),
        &|it| it.set_tile(grid, [70, 1], Tile::one_way(Side::MaxY)).map(drop),
        &|it| it.set_gravity(Vec2::Y),
        &|it| it.set_joint_motor(joint, 1.0, 1.0),
        &|it| it.set_joint_limits(joint, Some([1.0, 1.0])),
        &|it| it.insert_joint(Joint::grab(body, Vec2::ZERO)).map(drop),
        &|it| it.insert(Collider::circle(1.0)).map(|id| _ = it.remove(id)),
    ];
    let mut seen = BTreeSet::from([world.checksum()]);
    for (number, edit) in edits.iter().enumerate() {
        let mut edited = world.clone();
        edit(&mut edited).unwrap();
        assert!(seen.insert(edited.checksum()), "edit {number}");
    }
}

#[test]
fn an_edit_and_its_undoing_both_show_though_chunks_keep_their_checksums() {
    let mut world = World::new();
    let grid = TileGrid::from_fn([1.0, 1.0], [9, 9], |_| Tile::SOLID).unwrap();
    let grid = world.insert(Collider::tiles(grid)).unwrap();
    let whole = world.checksum();
    for tile in [Tile::EMPTY, Tile::SOLID.with_material(3), Tile::HALF] {
        world.set_tile(grid, [4, 4], tile).unwrap();
        assert_ne!(world.checksum(), whole);
        world
            .edit_tiles(grid, |grid| grid.fill_rect([4, 4], [1, 1], Tile::SOLID))
            .unwrap()
            .unwrap();
        assert_eq!(world.checksum(), whole);
    }
}

#[test]
fn questions_and_methods_leave_the_checksum_alone() {
    let mut world = World::new();
    (0..2).for_each(|_| _ = world.insert(Collider::circle(1.0)));
    let before = world.checksum();
    world.set_method(Method::quadtree());
    world.events(&mut Vec::new()).unwrap();
    world.query(Filter::ALL).within(Vec2::ZERO, 5.0, &mut Vec::new());
    assert_eq!(world.checksum(), before);
}
