//! Bodies bounce off terrain and each other, under fire. One wrong bit soon changes every path.

use quadrille::{Bullet, Collider, Filter, Method, Result, World};

use crate::{Log, Random};

const TICK: f32 = 1.0 / 60.0;
const REACH: f32 = 14.0;

pub(crate) fn play(random: &mut Random, method: Method, log: &mut Log) -> Result<()> {
    let mut world = World::new();
    world.set_method(method);
    world.insert(Collider::tiles(random.terrain(REACH as i32)?).fixed())?;
    for _ in 0..40 {
        let pose = random.pose(REACH - 2.0);
        let body = Collider::new(random.convex()?).at(pose.position).rotated(pose.rotation);
        let body = body.velocity(random.point(25.0)).mass(random.between(0.5, 4.0));
        world.insert(body.bounciness(random.between(0.95, 1.0)))?;
    }
    let (mut impacts, mut hits) = (Vec::new(), Vec::new());
    for _ in 0..300 {
        world.step(TICK, &mut impacts)?;
        log.all("impacts", &impacts);
        log.maybe_reload(&mut world)?;
        let bullets = [0.0, 0.0, 0.1, 0.3]
            .map(|radius| Bullet::circle(random.point(REACH), random.point(4.0), radius));
        world.query(Filter::SOLID).cast_bullets(&bullets, &mut hits);
        log.all("hits", &hits);
    }
    log.all("bodies", world.ids().map(|id| (world.pose(id), world.velocity(id))));
    Ok(())
}
