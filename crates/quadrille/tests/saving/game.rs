//! A random game with everything in it, a call at a time. It keeps nothing but the world, so it can
//! go on with any copy of that, or with one that the fuzzer made.

use fastrand::Rng;
use quadrille::{
    Collider, Filter, Id, Joint, Material, Move, Mover, Pose, Rotation, Shape, Side, Tile,
    TileGrid, Vec2, World,
};

/// The tag of whatever walks.
const WALKER: u64 = 7;

fn point(rng: &mut Rng, reach: f32) -> Vec2 {
    Vec2::new(rng.f32() * 2.0 - 1.0, rng.f32() * 2.0 - 1.0) * reach
}

fn place(rng: &mut Rng) -> Vec2 {
    point(rng, 1.0) * 4.0 + Vec2::new(rng.f32() * 8.0 - 4.0, 5.0)
}

pub fn any_tile(rng: &mut Rng) -> Tile {
    let tile = match rng.u8(..10) {
        0 => Tile::SLOPE.flipped_x(),
        1 => Tile::HALF,
        2 => Tile::one_way(Side::MaxY),
        _ => Tile::SOLID,
    };
    tile.with_material(rng.u16(..8).saturating_sub(5))
}

pub fn any_shape(rng: &mut Rng) -> Shape {
    let size = 0.3 + 0.1 * f32::from(rng.u8(..4));
    let arrow = [[-size, -size], [size, 0.0], [-size, size], [-0.1, 0.0]];
    let shape = match rng.u8(..12) {
        0..3 => Shape::circle(size),
        3..7 => Shape::rect(2.0 * size, 0.8),
        7 => Shape::capsule([0.0, -0.2], [0.1, size], 0.2),
        8 => Shape::polygon(arrow[..3].iter().copied()),
        9 => Shape::concave(arrow),
        10 if rng.bool() => Shape::chain(arrow),
        10 => Shape::closed_chain(arrow),
        _ => Shape::compound([(); 2].map(|()| {
            (any_shape(rng), Pose::new(point(rng, 0.3), Rotation::radians(rng.f32() * 6.0)))
        })),
    };
    if rng.u8(..6) == 0 { shape.and_then(|it| it.rounded(0.05)) } else { shape }.unwrap()
}

fn any_collider(rng: &mut Rng) -> Collider {
    let shape = Collider::new(any_shape(rng));
    let collider = match rng.u8(..16) {
        0 => Collider::tiles(TileGrid::from_fn([0.3, 0.3], [7, 2], |_| any_tile(rng)).unwrap())
            .rigid()
            .material(1, Material::new().density(3.0).friction(0.1)),
        1 => Collider::rect(3.0, 0.3)
            .mass(f32::INFINITY)
            .velocity(point(rng, 0.5))
            .angular_velocity(0.2),
        2 => Collider::rect(3.0, 0.2).one_way([0.0, 1.0]),
        3 => shape.sensor(),
        4 | 5 => Collider::circle(0.3).velocity(point(rng, 6.0)).bounciness(rng.f32()),
        6..9 => Collider::rect(0.6, 1.0).tag(WALKER),
        9 => shape.rigid().mass(5.0).bounciness(0.5).linear_damping(0.1).rotation_locked(),
        _ => shape.rigid().rotated(Rotation::radians(rng.f32())),
    };
    collider.at(place(rng))
}

pub fn new_world(rng: &mut Rng, colliders: usize) -> World {
    let mut world = World::new();
    world.set_gravity([0.0, -10.0]).unwrap();
    let mut ground = TileGrid::new([1.0, 1.0]).unwrap();
    ground.fill_rect([-11, -4], [22, 12], Tile::SOLID).unwrap();
    ground.fill_rect([-10, 0], [20, 8], Tile::EMPTY).unwrap();
    ground.fill_with([-6, -1], [12, 1], |_| any_tile(rng)).unwrap();
    let belt = Material::new().surface_speed(1.0);
    world.insert(Collider::tiles(ground).fixed().material(2, belt)).unwrap();
    (0..colliders).for_each(|_| _ = world.insert(any_collider(rng)).unwrap());
    world
}

fn any_joint(rng: &mut Rng, world: &World, a: Option<Id>, b: Id) -> Joint {
    let at = world.position(b).unwrap();
    let other = a.and_then(|a| world.position(a)).unwrap_or(at + Vec2::Y);
    let joint = match rng.u8(..8) {
        0 => Joint::hinge(a, b, at).limits(-1.0, 1.0).motor(1.0, f32::INFINITY),
        1 => Joint::slider(a, b, at, [1.0, 1.0]).limits(f32::NEG_INFINITY, 2.0),
        2 => Joint::weld(a, b, at),
        3 => Joint::rod(a, b, other, at).collide(),
        4 => Joint::rope(a, b, other, at),
        5 => Joint::spring(a, b, other, at, 2.0, 0.5),
        6 => Joint::wheel(a, b, at, [0.0, 1.0]),
        _ => Joint::grab(b, at),
    };
    if rng.bool() { joint.break_force(30.0) } else { joint }
}

/// Makes one call, or a few, and returns all that they answered. One in `calm` is an edit.
pub fn play(world: &mut World, rng: &mut Rng, calm: u8) -> String {
    let ids = Vec::from_iter(world.ids());
    match rng.u8(..8) {
        _ if ids.is_empty() => format!("{:?}", world.insert(any_collider(rng))),
        _ if rng.u8(..calm) == 0 => edit(world, rng, &ids),
        0 => {
            let mut events = Vec::new();
            format!("{:?}", (world.events(&mut events), events))
        }
        7 if rng.bool() => {
            let is_agent = |id: &Id| world.tag(*id) == Some(WALKER) && id.to_bits() >> 32 & 3 != 0;
            let (agents, mut ends) = (Vec::from_iter(ids.into_iter().filter(is_agent)), Vec::new());
            let deltas = Vec::from_iter(agents.iter().map(|_| point(rng, 0.3)));
            format!("{:?}", (world.move_crowd(&agents, &deltas, &mut ends), ends))
        }
        1..4 => {
            let (mover, mut hits) = (Mover::new(Vec2::Y).step_height(0.4), Vec::new());
            let walkers =
                Vec::from_iter(ids.into_iter().filter(|&id| world.tag(id) == Some(WALKER)));
            let walk = |id: Id| {
                let request =
                    Move::by([rng.f32() * 0.2 - 0.1, -0.2]).drop_through(rng.u8(..30) == 0);
                // Some are heavy, some light, and some have no mass.
                let mover =
                    mover.mass([f32::INFINITY, 3.0, 0.02][(id.to_bits() >> 32) as usize % 3]);
                format!("{:?} {hits:?}", world.move_with(id, request, &mover, &mut hits))
            };
            walkers.into_iter().map(walk).collect()
        }
        _ => {
            let mut impacts = Vec::new();
            let result =
                world.step([1.0 / 60.0, 1.0 / 30.0][usize::from(rng.u8(..9) == 0)], &mut impacts);
            let asleep = Vec::from_iter(ids.iter().map(|&id| world.is_asleep(id)));
            format!("{:?}", (result, impacts, world.moved_bodies(), world.broken_joints(), asleep))
        }
    }
}

fn edit(world: &mut World, rng: &mut Rng, ids: &[Id]) -> String {
    let (id, other) = (ids[rng.usize(..ids.len())], ids[rng.usize(..ids.len())]);
    let is_ground = id == ids[0] && world.tiles(id).is_some();
    let grid = rng.choice(Vec::from_iter(ids.iter().filter(|&&id| world.tiles(id).is_some())));
    let joint = rng.choice(Vec::from_iter(world.joint_ids()));
    let at = world.position(id).unwrap();
    let result = match (rng.u8(..26), grid, joint) {
        (0..3, ..) => return format!("{:?}", world.insert(any_collider(rng))),
        (3..7, Some(&grid), _) => {
            let (cell, mut out) = ([rng.i32(-2..7), rng.i32(-2..2)], (Vec::new(), Vec::new()));
            let tile = if rng.u8(..3) == 0 { any_tile(rng) } else { Tile::EMPTY };
            let old = world.set_tile(grid, cell, tile);
            world.split_islands_near(grid, cell, [1, 1], &mut out.0).unwrap();
            if rng.bool() {
                world.edit_tiles(grid, |grid| grid.take_changed_chunks(&mut out.1)).unwrap();
            }
            return format!("{:?}", (old, out));
        }
        (7..10, ..) => {
            let joint = any_joint(rng, world, Some(other).filter(|_| at.x > 0.0), id);
            return format!("{:?}", world.insert_joint(joint));
        }
        (10, _, Some(joint)) => return format!("{:?}", world.remove_joint(joint)),
        (11, _, Some(joint)) => world.set_joint_motor(joint, 1.0, 5.0),
        (12, ..) => {
            let mut contacts = Vec::new();
            let hit = world.query(Filter::ALL).cast_ray(place(rng), [0.0, -20.0]);
            return format!("{:?}", (hit, world.contacts(&mut contacts), contacts));
        }
        _ if is_ground => world.set_gravity([rng.f32() - 0.5, -10.0]),
        (13..15, ..) => return format!("{:?}", world.remove(id)),
        (15..17, ..) => world.set_position(id, at + point(rng, 0.3)),
        (17, ..) => world.set_pose(id, Pose::new(place(rng), Rotation::degrees(90.0))),
        (18, ..) => world.set_shape(id, any_shape(rng)),
        (19, ..) => world.set_enabled(id, rng.u8(..4) > 0),
        (20, ..) => world.set_fixed(id, rng.u8(..4) == 0),
        (21, ..) => world.set_rigid(id, rng.u8(..4) > 0),
        (22, ..) => world.set_mask(id, [u64::MAX, 2][usize::from(rng.u8(..4) == 0)]),
        (23, ..) => world.set_velocity(id, [-0.0, rng.f32()]),
        (24, ..) => world.apply_force(id, point(rng, 50.0), at + Vec2::X),
        _ => world.apply_impulse(id, point(rng, 2.0), at),
    };
    format!("{result:?}")
}
