//! A mask that few colliders match finds what a predicate for the same colliders does.

use fastrand::Rng;
use quadrille::{Collider, Filter, Id, World};

use crate::support::{Shorthand, any_shape, in_square, list};

#[test]
fn rare_masks_equal_predicates_as_colliders_come_go_and_change_layers() {
    let (mut world, rng) = (World::new(), &mut Rng::with_seed(1));
    let mut ids = world.scatter(Collider::circle(0.5), 1500, 150.0);
    let mut snapshot = (world.clone(), ids.clone());
    for round in 0..400 {
        // Later rounds bring more sets of layers than there are lists.
        let layers =
            if round < 200 { 2 << rng.u8(..6).min(3) } else { rng.u64(..) & rng.u64(..) << 5 };
        ids.push(world.add(Collider::new(any_shape(rng)).at(in_square(rng, 150.0)).layers(layers)));
        let at = ids.len() - 1 - rng.usize(..30);
        match rng.u8(..12) {
            0 => assert!(world.remove(ids.swap_remove(at)).is_some()),
            1 => world.set_layers(ids[at], 1 << rng.u8(..4)).unwrap(),
            2 => world.set_enabled(ids[at], rng.bool()).unwrap(),
            3 => world.set_position(ids[at], in_square(rng, 150.0)).unwrap(),
            4 if round % 2 == 0 => snapshot = (world.clone(), ids.clone()),
            4 if round < 200 => {
                world.clone_from(&snapshot.0);
                ids.clone_from(&snapshot.1);
            }
            _ => {}
        }
        let mask = (1 << rng.u8(1..8)) | (1 << rng.u8(1..8));
        let matches = |id: Id, _| world.layers(id).unwrap() & mask != 0;
        let (point, delta) = (in_square(rng, 150.0), in_square(rng, 150.0));
        let reach = [20.0, f32::INFINITY][round % 2];
        let [masked, plain] =
            [Filter::ALL.mask(mask), Filter::ALL.predicate(&matches)].map(|filter| {
                let query = world.query(filter);
                (
                    query.nearest(point, reach),
                    list(|out| query.k_nearest(point, 3, reach, out)),
                    list(|out| query.within(point, reach, out)),
                    list(|out| query.cast_ray_all(point, delta - point, out)),
                    query.cast_ray(point, delta - point),
                )
            });
        assert_eq!(masked, plain, "round {round}");
    }
}
