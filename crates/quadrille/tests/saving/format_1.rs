//! `format-1.bin` is a world that uses every feature. Neither it nor what these tests ask of it may
//! ever change.

use quadrille::{
    Collider, EventKind, Id, Joint, Material, Move, Mover, Pose, Rotation, Shape, Side, Tile,
    TileChunk, TileGrid, Vec2, World,
};

use crate::hostile::seal;
use crate::saved;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saving/format-1.bin");
const TICK: f32 = 1.0 / 60.0;
/// Places in [`colliders`].
const LIFT: usize = 1;
const RIDER: usize = 2;
const COIN: usize = 3;
const CRATE: usize = 4;
const BALL: usize = 5;
const PUSHED: usize = 6;
const FIRST_JOINTED: usize = 7;

fn terrain() -> TileGrid {
    let mut grid = TileGrid::new([1.0, 0.5]).unwrap();
    grid.fill_rect([-70, -70], [200, 70], Tile::SOLID).unwrap();
    grid.fill_with([128, 64], [64, 64], |[x, y]| ((x * x + 3 * x * y) % 7 < 3).into()).unwrap();
    let wedge = Tile::polygon([[0.0, 0.0], [1.0, 0.25], [0.5, 0.75]]).unwrap();
    let sides = [Side::MinX, Side::MaxX, Side::MinY, Side::MaxY].map(Tile::one_way);
    for (x, tile) in (-60..).zip(sides.into_iter().chain([Tile::SLOPE, wedge, Tile::SOLID])) {
        grid.set([x, 0], tile.with_material(x.unsigned_abs() as u16 % 3)).unwrap();
    }
    grid
}

fn colliders() -> Vec<Collider> {
    let ice =
        Material::new().friction(0.1).bounciness(0.2).density(0.9).surface_speed(2.0).blocks(5);
    let dart = [[0.0, 0.0], [2.0, 1.0], [0.0, 2.0], [0.5, 1.0]];
    let raft = TileGrid::from_fn([0.5, 0.5], [4, 1], |_| Tile::SOLID).unwrap();
    let mut all = vec![
        Collider::tiles(terrain()).fixed().material(2, ice),
        Collider::rect(4.0, 1.0).at([-10.0, 5.0]).one_way([0.0, 1.0]),
        Collider::rect(1.0, 2.0).at([-10.0, 6.5]).tag(u64::MAX),
        Collider::circle(0.5).at([-10.0, 7.0]).sensor().tag(77),
        Collider::rect(1.0, 1.0).at([-20.0, 0.5]).rigid().density(2.0).friction(0.7),
        Collider::circle(0.5).at([-30.0, 20.0]).mass(3.0).bounciness(0.5).gravity_scale(0.0),
        Collider::circle(0.5).at([-35.0, 20.0]).rigid().mass(2.0).gravity_scale(0.0),
    ];
    let hanging = |at: u8| Collider::circle(0.5).at([3.0 * f32::from(at), 10.0]).rigid();
    all.extend((0..7).map(hanging));
    all.push(Collider::tiles(raft).at([21.0, 10.0]).rigid().rotation_locked().linear_damping(0.1));
    let shapes = [
        Shape::rect(1.0, 2.0).and_then(|it| it.rounded(0.25)),
        Shape::capsule([0.0, 0.0], [1.0, 1.0], 0.5),
        Shape::polygon(dart[..3].to_vec()),
        Shape::concave(dart).and_then(|it| it.rounded(0.125)),
        Shape::chain(dart),
        Shape::closed_chain(dart),
        Shape::compound([(
            Shape::concave(dart).unwrap(),
            Pose::new([1.0, 0.0], Rotation::degrees(90.0)),
        )]),
    ];
    for (at, shape) in (0_u8..).zip(shapes) {
        let collider = Collider::new(shape.unwrap()).at([5.0 * f32::from(at), 50.0]);
        all.push(
            collider.rotated(Rotation::degrees(180.0)).layers(1 << 63).mask(6).surface_speed(1.5),
        );
    }
    let driven = Collider::rect(1.0, 1.0).at([0.0, 60.0]).mass(f32::INFINITY).velocity([1.0, 0.0]);
    all.push(driven.angular_velocity(2.0).angular_damping(0.5).disabled());
    all
}

fn joints(ids: &[Id]) -> [Joint; 8] {
    let on = |at: u8| (ids[FIRST_JOINTED + usize::from(at)], Vec2::new(3.0 * f32::from(at), 10.0));
    let [a, b, c, d, e, f, g, h] = [0, 1, 2, 3, 4, 5, 6, 7].map(on);
    [
        Joint::hinge(None, a.0, a.1).limits(-1.0, 1.0).motor(0.0, f32::INFINITY),
        Joint::slider(a.0, b.0, b.1, Vec2::Y).limits(0.0, f32::INFINITY).collide(),
        Joint::rod(None, c.0, c.1 + Vec2::Y, c.1).break_force(1e4).break_torque(1e5),
        Joint::rope(None, d.0, d.1 + Vec2::Y, d.1),
        Joint::spring(None, e.0, e.1 + Vec2::Y, e.1, 5.0, 1.0),
        Joint::wheel(None, f.0, f.1, Vec2::Y),
        Joint::grab(g.0, g.1),
        Joint::weld(None, h.0, h.1),
    ]
}

fn walk(world: &mut World, id: Id) -> Vec2 {
    world
        .move_with(id, Move::by([0.0, -0.1]), &Mover::new(Vec2::Y).mass(70.0), &mut Vec::new())
        .unwrap()
        .position
}

/// How the file was made.
fn make() -> World {
    let mut world = World::new();
    world.set_gravity([0.0, -10.0]).unwrap();
    world.set_pair_limit(1000);
    let ids = Vec::from_iter(colliders().into_iter().map(|it| world.insert(it).unwrap()));
    joints(&ids).into_iter().for_each(|joint| _ = world.insert_joint(joint).unwrap());
    (0..90).for_each(|_| world.step(TICK, &mut Vec::new()).unwrap());
    let far = Joint::rod(None, ids[FIRST_JOINTED + 6], [18.0, 12.0], [18.0, 10.0]).length(1.99);
    world.insert_joint(far.break_force(0.0)).unwrap();
    world.step(TICK, &mut Vec::new()).unwrap();
    walk(&mut world, ids[RIDER]);
    world.move_crowd(&[ids[BALL]], &[Vec2::ZERO], &mut Vec::new()).unwrap();
    world.events(&mut Vec::new()).unwrap();

    // These have yet to take effect.
    world.remove(ids[COIN]).unwrap();
    world.set_position(ids[LIFT], [-9.5, 5.0]).unwrap();
    world.set_velocity(ids[BALL], [6.0, 0.0]).unwrap();
    world.apply_force(ids[PUSHED], [120.0, 0.0], [-35.0, 20.0]).unwrap();
    world.edit_tiles(ids[0], |grid| grid.take_changed_chunks(&mut Vec::new())).unwrap();
    world.set_tile(ids[0], [70, -1], Tile::EMPTY).unwrap();
    world.set_tile(ids[0], [70, -1], Tile::SOLID).unwrap();
    world
}

fn check(mut world: World) {
    let expected = colliders();
    let ids =
        Vec::from_iter((0..expected.len() as u64).filter_map(|at| Id::from_bits(at << 32 | 1)));
    assert!(world.ids().eq(ids.iter().copied().filter(|&id| id != ids[COIN])));
    for (at, expected) in expected.into_iter().enumerate().filter(|it| it.0 != COIN) {
        let (found, mut made) = (world.collider(ids[at]).unwrap(), World::new());
        if (LIFT..FIRST_JOINTED + 8).contains(&at) {
            let id = made.insert(expected.clone()).unwrap();
            let offset = world.position(ids[at]).unwrap() - made.position(id).unwrap();
            assert!(offset.length() < 0.6, "collider {at} is off by {offset:?}");
            let still = |it: Collider| {
                it.at(Vec2::ZERO)
                    .rotated(Rotation::IDENTITY)
                    .velocity(Vec2::ZERO)
                    .angular_velocity(0.0)
            };
            assert_eq!(still(found), still(expected));
        } else {
            assert_eq!(found, expected);
        }
    }
    assert_eq!(world.joint_ids().count(), 8);
    for (id, expected) in world.joint_ids().zip(joints(&ids)) {
        // All but its place is as it was given.
        let settings = |joint: Joint| {
            let mut json = serde_json::to_value(joint).unwrap();
            ["points", "axis", "zero_angle", "length"]
                .into_iter()
                .for_each(|it| _ = json[it].take());
            json
        };
        assert_eq!(settings(world.joint(id).unwrap()), settings(expected));
    }
    let rope = world.joint_ids().nth(3).unwrap();
    assert!((world.joint_force(rope).unwrap().y - 7.85).abs() < 0.2);
    assert_eq!((world.broken_joints().len(), world.gravity()), (1, Vec2::new(0.0, -10.0)));

    let (mut changed, mut events) = (Vec::new(), Vec::new());
    world.edit_tiles(ids[0], |grid| grid.take_changed_chunks(&mut changed)).unwrap();
    assert_eq!(changed, [[1, -1]]);
    world.events(&mut events).unwrap();
    events.retain(|event| event.other(ids[RIDER]).is_some());
    assert!(events.iter().map(|it| (it.kind, it.b, it.tag_b)).eq([(
        EventKind::Ended,
        ids[COIN],
        77
    )]));
    assert!((walk(&mut world, ids[RIDER]) - Vec2::new(-9.5, 6.5)).length() < 1e-3);
    let next = world.insert(Collider::circle(0.1).at([0.0, 99.0])).unwrap();
    assert_eq!(next.to_bits(), ids[COIN].to_bits() + 1);

    (0..60).for_each(|_| world.step(TICK, &mut Vec::new()).unwrap());
    let is_near =
        |at: usize, x, y| (world.position(ids[at]).unwrap() - Vec2::new(x, y)).length() < 0.05;
    assert!(
        is_near(BALL, -24.0, 20.0) && is_near(PUSHED, -34.0, 20.0) && is_near(CRATE, -20.0, 0.5)
    );
    assert!(is_near(FIRST_JOINTED + 3, 9.0, 10.0) && is_near(FIRST_JOINTED + 7, 21.0, 10.0));
    assert_eq!(world.is_asleep(ids[CRATE]), Some(true));
}

#[test]
fn the_committed_world_opens_whole() {
    check(World::load(&std::fs::read(FILE).unwrap()).unwrap());
}

#[test]
fn it_opens_whole_with_caches_of_another_version() {
    let mut bytes = std::fs::read(FILE).unwrap();
    bytes[12..16].fill(0xff);
    bytes.push(1);
    seal(&mut bytes);
    check(World::load(&bytes).unwrap());
}

#[test]
fn the_same_world_saved_today_opens_whole_and_asleep() {
    let bytes = saved(&make());
    // A new format commits this file too, beside the old.
    std::fs::write(concat!(env!("CARGO_TARGET_TMPDIR"), "/every-feature.bin"), &bytes).unwrap();
    let world = World::load(&bytes).unwrap();
    assert_eq!(world.is_asleep(Id::from_bits((CRATE as u64) << 32 | 1).unwrap()), Some(true));
    check(world);
}

#[test]
fn a_chunk_in_the_documented_bytes_opens() {
    // Two corners, at (0, 0) and (0, 10); one full tile, of material 5; no runs.
    let state = [0, 2, 0, 0xff, 0x04, 1, 1, 5, 0];
    let mut bytes = [&b"QDRCHUNK"[..], &[1, 0, 0, 0, 1, 0, 0, 0, 9], &[0; 23], &state].concat();
    seal(&mut bytes);
    let expected = TileChunk::from_fn(|[_, y]| Tile::from(y < 10).with_material(5));
    assert_eq!(TileChunk::load(&bytes), Ok(expected));
}
