//! The questions that a guard asks: who is near, can I see them, and can I get there?

use quadrille::{Collider, Filter, Pose, Result, Shape, Vec2, World};

const WALLS: u64 = 1 << 0;
const THIEVES: u64 = 1 << 1;

fn main() -> Result<()> {
    let mut world = World::new();
    world.insert(Collider::rect(1.0, 6.0).at([3.0, 0.0]).layers(WALLS).fixed())?;
    for (number, position) in (1..).zip([[5.0, 0.0], [5.0, 7.0], [-9.0, 2.0], [30.0, 0.0]]) {
        world.insert(Collider::circle(0.5).at(position).layers(THIEVES).tag(number))?;
    }
    let (guard, body) = (Vec2::ZERO, Shape::circle(0.5)?);
    let walls = world.query(Filter::SOLID.mask(WALLS));
    let thieves = world.query(Filter::ALL.mask(THIEVES));

    let mut in_earshot = Vec::new();
    thieves.within(guard, 10.0, &mut in_earshot);
    println!("{} thieves are in earshot", in_earshot.len());

    let mut nearest = Vec::new();
    thieves.k_nearest(guard, 3, f32::INFINITY, &mut nearest);
    for thief in &nearest {
        print!("thief {}, {:.1} away: ", thief.tag, thief.distance);
        let towards = thief.point - guard;
        if walls.cast_ray_any(guard, towards) {
            println!("hidden");
        } else if let Some(hit) = walls.cast_shape(&body, Pose::at(guard), towards) {
            println!("in sight, but a charge would stop {:.0}% of the way", hit.fraction * 100.0);
        } else {
            println!("in sight, and in reach");
        }
    }
    Ok(())
}
