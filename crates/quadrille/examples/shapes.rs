//! Tests shapes against each other with no world: overlap, distance, contact, a cast and a ray.

use quadrille::{Pose, Rotation, Shape};

fn main() -> quadrille::Result<()> {
    let player = Shape::capsule([0.0, -0.5], [0.0, 0.5], 0.5)?;
    let barrel = Shape::rect(1.0, 1.0)?.rounded(0.1)?;
    let barrel_at = Pose::new([4.0, 1.0], Rotation::degrees(30.0));

    let standing = Pose::at([0.0, 1.0]);
    println!("touching the barrel: {}", player.overlaps(standing, &barrel, barrel_at));
    if let Some(gap) = player.distance(standing, &barrel, barrel_at) {
        println!("the barrel is {:.2} away, nearest at {:.2?}", gap.distance, gap.points[1]);
    }

    // The normal points from the first shape to the second, so the first leaves against it.
    let mut stuck = Pose::at([3.2, 1.0]);
    if let Some(contact) = player.contact(stuck, &barrel, barrel_at) {
        stuck.position -= contact.normal * contact.depth;
        println!(
            "{:.2} deep in the barrel, so pushed out to {:.2?}",
            contact.depth, stuck.position
        );
    }

    // The player walks over the joint at x = 2, and stops only where the ramp begins.
    let ground = Shape::chain([[-5.0, 0.0], [2.0, 0.0], [6.0, 0.0], [10.0, 3.0]])?;
    if let Some(hit) = player.cast(standing, [10.0, 0.0], &ground, Pose::IDENTITY) {
        let walked = 10.0 * hit.fraction;
        println!("walked {walked:.2} to link {}, whose normal is {:.2?}", hit.piece, hit.normal);
    }

    // A polygon must be convex, and the error says what to use for one that is not.
    let arrow = [[0.0, 0.0], [2.0, 1.0], [0.0, 2.0], [0.5, 1.0]];
    if let Err(error) = Shape::polygon(arrow) {
        println!("{error}");
    }
    if let Some(hit) = Shape::concave(arrow)?.cast_ray(Pose::IDENTITY, [-1.0, 1.0], [3.0, 0.0]) {
        println!("a ray meets the arrow's notch at {:.2?}", hit.point);
    }
    Ok(())
}
