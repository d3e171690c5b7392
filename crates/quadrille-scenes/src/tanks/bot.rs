//! A tank's bot, which sees by casting rays.

use quadrille::{Filter, Id, Pose, Query, Vec2, World};

use super::{FIELD, TANK, WALL};
use crate::Pad;

/// How far ahead it feels for walls.
const WHISKER: f32 = 75.0;
/// It comes no closer than this to a rival in sight.
const STAND_OFF: f32 = 260.0;

/// Hunts the rival, steers round walls, and fires when a shot would hit, straight or off a wall.
pub(super) fn play(world: &World, own: Id, rival: Id) -> Pad {
    let pose = world.pose(own).unwrap_or_default();
    let target = world.position(rival).unwrap_or_default();
    let walls = world.query(Filter::SOLID.mask(WALL));
    let in_sight = !walls.cast_ray_any(pose.position, target - pose.position);
    let room = |side: f32| {
        let whisker = pose.rotation.apply([WHISKER, side * WHISKER]);
        walls.cast_ray(pose.position, whisker).map_or(1.0, |hit| hit.fraction)
    };
    let (left, ahead, right) = (room(-0.6), room(0.0), room(0.6));

    let bearing = pose.to_local(target);
    let aim = (8.0 * bearing.y / bearing.x.max(1.0)).clamp(-1.0, 1.0);
    let (turn, pace) = if in_sight {
        (aim, if bearing.length() > STAND_OFF { 1.0 } else { -0.4 })
    } else if ahead < 1.0 || left.max(right) < 1.0 {
        // Always the same way, or it would dither in a corner.
        (1.0, ahead - 0.5)
    } else if left != right {
        ((right - left).signum(), 1.0)
    } else {
        (0.4 * aim, 1.0)
    };
    let targets = world.query(Filter::SOLID.mask(WALL | TANK).exclude(own));
    Pad { x: turn, y: -pace, turn: 0.0, action: would_hit(&targets, pose, rival) }
}

fn would_hit(targets: &Query<'_>, gun: Pose, rival: Id) -> bool {
    let shot = gun.rotation.apply(Vec2::X) * FIELD.size().x;
    let Some(hit) = targets.cast_ray(gun.position, shot) else { return false };
    let ricochet = shot - hit.normal * (2.0 * shot.dot(hit.normal));
    hit.id == rival
        || targets.cast_ray(hit.point + hit.normal, ricochet).is_some_and(|hit| hit.id == rival)
}
