//! Rigid bodies of every kind tumble on terrain, joined, dug and split, and at last fall asleep.

use quadrille::{Collider, Joint, Method, Result, Tile, TileGrid, Vec2, World};

use crate::{Log, Random};

const TICK: f32 = 1.0 / 60.0;
const REACH: f32 = 14.0;

pub(crate) fn play(random: &mut Random, method: Method, log: &mut Log) -> Result<()> {
    let mut world = World::new();
    world.set_method(method);
    world.set_gravity([0.0, -10.0])?;
    world.insert(Collider::tiles(random.terrain(REACH as i32)?).fixed())?;
    let (mut ids, mut pieces, mut impacts) = (Vec::new(), Vec::new(), Vec::new());
    for number in 0..48 {
        let (pose, hull) =
            (random.pose(REACH - 3.0), TileGrid::from_fn([0.4; 2], [6, 2], |_| Tile::SOLID)?);
        let body =
            if number % 4 == 0 { Collider::tiles(hull) } else { Collider::new(random.convex()?) };
        let body = body.at(pose.position).rotated(pose.rotation).velocity(random.point(9.0));
        ids.push((world.insert(body.bounciness(random.between(0.0, 0.6)).rigid())?, pose.position));
    }
    for (kind, ends) in ids.chunks(2).take(6).enumerate() {
        let ((a, on_a), (b, on_b)) = (ends[0], ends[1]);
        let joints = [
            Joint::hinge(a, b, on_a).motor(1.0, 5.0).limits(-1.0, 2.0),
            Joint::slider(a, b, on_b, Vec2::X).springy(1.0, 0.2),
            Joint::weld(a, b, on_a).break_torque(500.0),
            Joint::rope(a, b, on_a, on_b),
            Joint::wheel(a, b, on_b, Vec2::Y),
            Joint::grab(a, on_a),
        ];
        world.insert_joint(joints[kind])?;
    }
    for tick in 0..240 {
        if let Some(&(ship, _)) = ids.get(tick / 4).filter(|_| tick % 16 == 0) {
            world.edit_tiles(ship, |grid| grid.fill_rect([2, 0], [1, 2], Tile::EMPTY))??;
            world.split_islands(ship, &mut pieces)?;
        }
        log.maybe_reload(&mut world)?;
        world.step(TICK, &mut impacts)?;
        log.all("impacts", &impacts);
        log.all("broken", world.broken_joints());
    }
    log.all(
        "bodies",
        world.ids().map(|id| (world.pose(id), world.velocity(id), world.is_asleep(id))),
    );
    log.all("joints", world.joint_ids().map(|id| world.joint_force(id)));

    // Enough bodies to be shared among threads.
    world.clear();
    world.insert(Collider::rect(400.0, 2.0).at([0.0, -1.0]).fixed())?;
    for at in 0..1500_u16 {
        let place =
            Vec2::new(f32::from(at / 5) - 150.0, f32::from(at % 5) + 0.5) + random.point(0.02);
        world.insert(Collider::rect(1.0, 1.0).at(place).rigid())?;
    }
    (0..8).try_for_each(|_| world.step(TICK, &mut impacts))?;
    log.all("bodies", world.ids().map(|id| world.pose(id)));
    Ok(())
}
