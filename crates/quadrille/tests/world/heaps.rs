//! The contacts of many colliders equal, bit for bit and in order, those of each two shapes.

use fastrand::Rng;
use quadrille::{Collider, Pose, Shape, Vec2, World};

use crate::support::{Shorthand, in_square};

#[test]
fn contacts_in_a_heap_equal_those_of_each_two_shapes() {
    // Sparse, piled, piled with a few giants, and nearly all overlapping.
    for (count, side, giants) in
        [(500, 60.0, 0), (500, 22.0, 0), (600, 22.0, 1), (500, 60.0, 3), (90, 3.0, 0)]
    {
        let (mut world, rng) = (World::new(), &mut Rng::with_seed(count));
        let mut solids = Vec::new();
        for number in 0..count {
            let shape = match rng.u8(..200) {
                _ if number < giants => Shape::circle(side / 3.0),
                0 => Shape::rect(1.0, 2.0),
                1..20 => Shape::circle(0.0),
                20..100 => Shape::circle(0.5),
                _ => Shape::circle(rng.f32() * 1.5),
            };
            // Whole places make some concentric, and some only touch.
            let (shape, at) = (shape.unwrap(), in_square(rng, side) - Vec2::splat(side / 2.0));
            let at = if rng.bool() { Vec2::new(at.x.round(), at.y.round()) } else { at };
            let collider = Collider::new(shape.clone()).at(at);
            match rng.u8(..200) {
                0 => drop(world.add(collider.sensor())),
                _ => solids.push((world.add(collider), shape, Pose::at(at))),
            }
        }
        let mut expected = Vec::new();
        for (at, (a, shape, pose)) in solids.iter().enumerate() {
            for (b, other, other_pose) in &solids[at + 1..] {
                let contact = shape.contact(*pose, other, *other_pose);
                expected.extend(
                    contact.map(|it| format!("{:?}", (a, b, it.normal, it.depth, it.points()))),
                );
            }
        }
        let contacts = world.all_contacts();
        let found = contacts
            .iter()
            .map(|it| format!("{:?}", (it.a, it.b, it.normal, it.depth, it.points())));
        assert!(expected.len() > 100);
        assert_eq!(Vec::from_iter(found), expected);
    }
}
