//! Ids that name nothing, and moves that are as long or as crowded as they can be.

use quadrille::{
    Aabb, Bullet, Collider, Filter, Id, Move, Mover, Pose, Response, Rotation, Shape, Tile, Vec2,
    World,
};

use crate::support::{Shorthand, block, each_method, grid_of, list};

#[test]
fn an_id_that_names_nothing_is_refused_by_every_call() {
    let mut world = World::new();
    let [reused, gone] = [(); 2].map(|()| world.add(Collider::tiles(grid_of([[0, 0]]))));
    world.remove(reused);
    let live = world.add(Collider::circle(1.0));
    world.remove(gone);
    let before = world.collider(live);
    let forged = [live.to_bits() + 1, gone.to_bits() + 1, 2 << 32 | 1, u64::MAX];
    for id in forged.map(|bits| Id::from_bits(bits).unwrap()).into_iter().chain([reused, gone]) {
        let (w, mover) = (&mut world, Mover::top_down());
        let edits = [
            w.set_position(id, Vec2::X),
            w.set_positions(&[id], &[Vec2::X]),
            w.set_rotation(id, Rotation::IDENTITY),
            w.set_pose(id, Pose::IDENTITY),
            w.set_shape(id, Shape::circle(2.0).unwrap()),
            w.set_tag(id, 1),
            w.set_layers(id, 2),
            w.set_mask(id, 2),
            w.set_fixed(id, true),
            w.set_sensor(id, true),
            w.set_enabled(id, true),
            w.set_one_way(id, None),
            w.set_velocity(id, Vec2::X),
            w.set_mass(id, 1.0),
            w.set_bounciness(id, 0.5),
            w.set_tile(id, [0, 0], Tile::SOLID).map(drop),
            w.set_tiles(id, grid_of([])),
            w.edit_tiles(id, |_| ()),
            w.split_islands(id, &mut Vec::new()),
            w.split_islands_near(id, [0, 0], [1, 1], &mut Vec::new()),
            w.contacts_of(id, &mut Vec::new()),
            w.move_by(id, Vec2::X, &mover, &mut Vec::new()).map(drop),
            w.preview_move(live, Move::by(Vec2::X).aboard(id), &mover, &mut Vec::new()).map(drop),
        ];
        assert_eq!(edits.iter().position(Result::is_ok), None, "{id:?}");
        let query = w.query(Filter::ALL);
        let found = [
            w.contains(id),
            w.collider(id).is_some(),
            w.pose(id).is_some(),
            w.aabb(id).is_some(),
            w.shape(id).is_some(),
            w.tiles(id).is_some(),
            w.tile(id, [0, 0]).is_some(),
            w.tag(id).or(w.layers(id)).or(w.mask(id)).is_some(),
            w.is_fixed(id).or(w.is_sensor(id)).or(w.is_enabled(id)).is_some(),
            w.position(id).or(w.one_way(id)).or(w.velocity(id)).is_some(),
            w.mass(id).or(w.bounciness(id)).is_some(),
            w.distance(id, live).or(w.distance(live, id)).is_some(),
            query.cast_collider(id, Vec2::X).is_some(),
            !list(|out| query.touching(id, out)).is_empty(),
            !list(|out| _ = query.cells_touching(id, out)).is_empty(),
        ];
        assert_eq!(found.iter().position(|&found| found), None, "{id:?}");
        assert_eq!(list(|out| w.query(Filter::ALL.exclude(id)).at_point(Vec2::X, out)), [live]);
        assert!(w.remove(id).is_none());
    }
    assert_eq!((world.len(), world.collider(live)), (1, before));
}

#[test]
fn a_move_of_a_billion_cells_between_two_far_chunks_finishes() {
    const FAR: i32 = 900_000_000;
    let line = Shape::segment([0.0, -0.25], [0.0, 0.25]).unwrap();
    let plane = Aabb::default().grown(f32::INFINITY);
    each_method(|mut world| {
        let ground = world.add(Collider::tiles(grid_of([[0, 0], [FAR, FAR], [-FAR, FAR]])));
        assert_eq!(list(|out| world.shape_lines(plane, out)).len(), 12);
        let ship = Collider::tiles(grid_of([[0, -1]]));
        for body in [Collider::rect(0.5, 0.5), Collider::circle(0.25), line.clone().into(), ship] {
            let id = world.add(body.at([-9e8, 0.5]));
            for (mover, turn) in [(Mover::top_down(), 0.0), (Mover::new(Vec2::Y).snap(1e9), 0.1)] {
                let mut hits = Vec::new();
                let past = Move::by([1e9, 1e9]).turn(turn);
                let moved = world.preview_move(id, past, &mover, &mut hits).unwrap();
                assert!(hits.is_empty() && (moved.position.x - 1e8).abs() < 1e4, "{moved:?}");
            }
            let mut hits = Vec::new();
            let moved = world.move_by(id, [1e9, 0.0], &Mover::top_down(), &mut hits).unwrap();
            assert!((-1.0..1e-6).contains(&moved.position.x) && hits[0].id == ground, "{moved:?}");
            world.remove(id);
        }
        let bullets = [0.0, 0.25, 1e8].map(|size| Bullet::circle([-9e8, 0.5], [1e9, 0.0], size));
        let hits = list(|out| world.query(Filter::ALL).cast_bullets(&bullets, out));
        assert_eq!(Vec::from_iter(hits.iter().map(|hit| hit.1.cell)), [Some([0, 0]); 3]);
    });
}

#[test]
fn the_fastest_ball_between_close_walls_stays_between_them() {
    for (room, limit, dt) in [(0.0, u32::MAX, 1.0), (0.001, u32::MAX, 1e9), (0.5, 0, 1e9)] {
        let mut world = World::new();
        world.add(block([-2.0, -1.0], [-0.5 - room, 1.0]).fixed());
        world.add(block([0.5 + room, -1.0], [2.0, 1.0]).fixed());
        let ball = world.add(Collider::circle(0.5).velocity([1e9, 0.0]));
        world.set_impact_limit(limit);
        let impacts = list(|out| world.step(dt, out).unwrap());
        assert!((1..=65_536).contains(&impacts.len()), "{}", impacts.len());
        let bouncer = Mover::top_down().respond(u64::MAX, Response::Bounce);
        let stepped = world.position(ball).unwrap();
        let moved = world.move_by(ball, [1e9, 0.0], &bouncer, &mut Vec::new()).unwrap();
        for at in [stepped, moved.position] {
            assert!(at.x.abs() <= room + 1e-6 && at.y == 0.0, "{at:?} with room of {room}");
        }
    }
}
