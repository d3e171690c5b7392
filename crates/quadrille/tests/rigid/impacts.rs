//! Bounces, what an impact reports, and speeds at which things could tunnel.

use quadrille::{Collider, EventKind, Material, Rotation, Shape, Tile, Vec2};

use crate::stage::{Stage, in_any_unit, near, near_point};

#[test]
fn a_ball_rises_by_its_bounciness_squared_and_then_sleeps() {
    in_any_unit(|s| {
        s.floor();
        let ball = s.add(|s| s.disc(0.5, 0.0, 5.5).rigid().bounciness(0.5));
        let mut peaks = [0f32; 2];
        s.watch(300, |s| {
            if let Some(peak) = peaks.get_mut(s.impacts.len().wrapping_sub(1)) {
                *peak = peak.max(s.at(ball).y - 0.5);
            }
        });
        near(peaks[0], 1.25, 0.05);
        near(peaks[1], 0.31, 0.05);
        assert!(s.sleeps(ball));
    });
}

#[test]
fn the_slowest_ball_bounces_when_there_is_no_gravity() {
    let s = &mut Stage::new(1.0);
    s.weightless();
    let cue = s.add(|s| s.disc(0.5, 0.0, 0.0).rigid().bounciness(1.0).velocity([0.01, 0.0]));
    let red = s.add(|s| s.disc(0.5, 1.01, 0.0).rigid().bounciness(1.0));
    s.run(120);
    near_point(s.speed(cue), [0.0, 0.0], 1e-4);
    near_point(s.speed(red), [0.01, 0.0], 1e-4);
}

#[test]
fn a_material_has_its_own_bounciness_and_a_flat_box_rebounds_flat() {
    let s = &mut Stage::new(1.0);
    s.weightless();
    s.add(|s| {
        let tiles = s.grid(1.0, [8, 1], |[x, _]| Tile::SOLID.with_material(u16::from(x >= 4)));
        tiles.at([0.0, -1.0]).fixed().material(1, Material::new().bounciness(0.25))
    });
    let ids =
        [2.0, 6.0].map(|x| s.add(|s| s.a_crate(x, 1.0).bounciness(0.75).velocity([0.0, -4.0])));
    s.run(20);
    for (id, speed) in ids.into_iter().zip([3.0, 1.0]) {
        near_point(s.speed(id), [0.0, speed], 0.01);
        near(s.spin(id), 0.0, 0.01);
    }
}

#[test]
fn an_impact_gives_its_impulse_and_both_cells() {
    in_any_unit(|s| {
        s.weightless();
        let wall = s.add(|s| s.slab(1.0, [3, 9], 10.0, -4.0).fixed().tag(1));
        let ram = s.add(|s| {
            let tiles = s.grid(1.0, [4, 3], |[x, y]| (x < 3 || y == 1).into());
            tiles.rigid().velocity(s.v(7.0, 0.0)).tag(2)
        });
        s.run(90);
        let [hit] = s.impacts[..] else { panic!("{:?}", s.impacts) };
        assert_eq!((hit.a, hit.b, hit.tag_a, hit.tag_b), (wall, ram, 1, 2));
        assert_eq!((hit.cell_a, hit.cell_b), (Some([0, 5]), Some([3, 1])));
        near_point(hit.point / s.unit, [10.0, 1.5], 0.02);
        near_point(hit.normal, [-1.0, 0.0], 1e-4);
        near(hit.speed / s.unit, 7.0, 0.01);
        near(hit.impulse / s.unit, 70.0, 1.0);
        near(hit.fraction, (6.0f32 / 7.0 * 60.0).fract(), 0.01);
    });
}

#[test]
fn a_landing_begins_one_touch_and_leaving_ends_it() {
    for height in 0..40 {
        let s = &mut Stage::new(1.0);
        s.floor();
        let shape = if height % 2 == 0 { Shape::rect(0.8, 1.6) } else { Shape::circle(0.8) };
        let id = s.add(|s| s.shaped(shape.unwrap(), 90.0, 0.9 + 0.173 * height as f32).rigid());
        let (mut kinds, mut events) = (Vec::new(), Vec::new());
        let mut note = |s: &mut Stage| {
            s.events(&mut events).unwrap();
            kinds.extend(events.iter().map(|event| event.kind));
        };
        s.watch(150, &mut note);
        assert!(s.sleeps(id));
        s.set_velocity(id, [0.0, 5.0]).unwrap();
        s.watch(10, &mut note);
        assert_eq!((&kinds[..], s.impacts.len()), (&[EventKind::Began, EventKind::Ended][..], 1));
    }
}

#[test]
fn a_body_touches_the_wall_that_stopped_it_whatever_the_rounding() {
    for at in 0..50 {
        let s = &mut Stage::new(1.0);
        s.weightless();
        let wall = s.add(|s| s.rect([1.0, 9.0], 1000.0, 0.0).fixed());
        let id =
            s.add(|s| s.disc(0.3, 998.0 + 0.013 * at as f32, 0.0).rigid().velocity([3.0, 0.0]));
        s.run(90);
        let mut pairs = Vec::new();
        s.pairs(&mut pairs).unwrap();
        assert_eq!(pairs, [(wall, id)]);
    }
}

#[test]
fn a_ball_that_rolls_down_a_dome_or_a_slope_of_tiles_has_one_touch_all_the_way() {
    let s = &mut Stage::new(1.0);
    s.add(|s| s.disc(30.0, 0.0, -30.0).fixed());
    let hill = |[x, y]: [i32; 2]| if x == y { Tile::SLOPE } else { (x > y).into() };
    s.add(|s| s.grid(1.0, [30, 30], hill).at([50.0, 0.0]).fixed());
    s.add(|s| s.disc(0.5, 3.0, 0.4).rigid());
    s.add(|s| s.disc(0.5, 78.0, 28.75).rigid());
    let (mut kinds, mut events) = (Vec::new(), Vec::new());
    s.watch(180, |s| {
        s.events(&mut events).unwrap();
        kinds.extend(events.iter().map(|event| event.kind));
    });
    assert_eq!(kinds, [EventKind::Began; 2]);
}

#[test]
fn two_spinning_grids_keep_their_momentum_and_gain_no_energy() {
    for seed in 0..30 {
        let (s, rng) = (&mut Stage::new(1.0), &mut fastrand::Rng::with_seed(seed));
        s.weightless();
        let ids = [-1.0f32, 1.0].map(|side| {
            let (turn, y) = (Rotation::radians(6.0 * rng.f32()), rng.f32());
            let ship = s.grid(0.5, [8, 5], |[x, y]| (y == 2 || x % 3 != 1).into());
            let ship = ship.at(Vec2::new(4.0 * side, y + 2.0 * side) - turn.apply([2.0, 1.25]));
            let ship = ship.rotated(turn).velocity([-4.0 * side + 1.0, -2.0 * side]);
            let ship =
                ship.angular_velocity(1.0 + 2.0 * rng.f32()).bounciness((seed % 3) as f32 / 2.0);
            s.add(|_| ship.rigid())
        });
        let ((linear, angular), energy) = (s.momentum(&ids), s.energy(&ids));
        s.watch(180, |s| assert!(s.energy(&ids) <= 1.001 * energy, "seed {seed}"));
        assert!(!s.impacts.is_empty());
        near_point(s.momentum(&ids).0, linear, 0.01 * linear.length());
        near(s.momentum(&ids).1, angular, 0.01 * angular.abs());
    }
}

/// Rooms whose insides run from -5 to 5.
fn rooms(s: &Stage) -> [Vec<Collider>; 3] {
    let sides = [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0f32]];
    let wall = |[x, y]: [f32; 2]| {
        s.rect([x, y].map(|it| if it == 0.0 { 10.1 } else { 0.05 }), 5.025 * x, 5.025 * y)
    };
    let ring = Shape::closed_chain([[-5.0, -5.0], [5.0, -5.0], [5.0, 5.0], [-5.0, 5.0]]).unwrap();
    let tiles = s.grid(0.125, [82, 82], |cell| cell.iter().any(|it| it % 81 == 0).into());
    [sides.map(wall).into(), vec![s.shaped(ring, 0.0, 0.0)], vec![tiles.at(s.v(-5.125, -5.125))]]
}

#[test]
fn a_fast_ball_never_leaves_a_room_of_thin_walls() {
    in_any_unit(|empty| {
        for room in rooms(empty) {
            let s = &mut empty.clone();
            room.into_iter().for_each(|wall| _ = s.add(|_| wall.fixed().friction(0.0)));
            let ball = s
                .add(|s| s.disc(0.1, 0.0, 0.0).rigid().bounciness(1.0).velocity(s.v(240.0, 310.0)));
            s.watch(10_000, |s| assert!(s.at(ball).abs().to_array().iter().all(|&it| it < 5.0)));
            near(s.speed(ball).length(), 392.0, 8.0);
        }
    });
}

#[test]
fn fast_spinning_bodies_that_strike_each_other_never_leave_either() {
    let empty = Stage::new(1.0);
    for (seed, room) in (0..12).zip(rooms(&empty).iter().cycle()) {
        let (s, rng) = (&mut empty.clone(), &mut fastrand::Rng::with_seed(seed));
        room.iter().for_each(|wall| _ = s.add(|_| wall.clone().fixed()));
        let bodies = [
            s.disc(0.1, -3.0, 0.0),
            s.rect([2.0, 0.1], -1.0, 0.0),
            s.rect([0.3, 0.3], 1.0, 0.0).mass(20.0),
            s.slab(0.2, [5, 2], 3.0, 0.0),
            s.shaped(Shape::capsule([0.0, 0.0], [1.0, 0.0], 0.05).unwrap(), 0.0, 3.0),
        ];
        let ids = bodies.map(|body| s.add(|_| body.rigid().bounciness(0.8)));
        s.watch(600, |s| {
            for id in ids {
                let at = s.center(id);
                assert!(at.x.abs() < 5.0 && at.y.abs() < 5.0, "seed {seed}: {id:?} is at {at:?}");
            }
            let (id, mut any) = (ids[rng.usize(..5)], || rng.f32() - 0.5);
            s.set_velocity(id, [600.0 * any(), 600.0 * any()]).unwrap();
            s.set_angular_velocity(id, 100.0 * any()).unwrap();
        });
    }
}

#[test]
fn a_crusher_forces_no_tile_of_a_body_through_a_thin_wall() {
    let empty = Stage::new(1.0);
    for (seed, room) in (0..24).zip(rooms(&empty).iter().cycle()) {
        let (s, rng) = (&mut empty.clone(), &mut fastrand::Rng::with_seed(seed));
        room.iter().for_each(|wall| _ = s.add(|_| wall.clone().fixed()));
        let corner = s.grid(0.7, [2, 2], |cell| (cell != [0, 1]).into());
        let body =
            s.add(|s| corner.at(s.v(3.3, -4.0)).rotated(Rotation::radians(rng.f32())).rigid());
        let reach = |s: &Stage| {
            let corners = [[0.0, 0.0], [1.4, 0.0], [1.4, 1.4], [0.7, 1.4], [0.0, 0.7]];
            let all = corners.map(|it| s.pose(body).unwrap().to_world(it).abs());
            all.iter().flat_map(|it| it.to_array()).fold(0.0, f32::max)
        };
        s.run(120);
        let (is_driven, start) = (rng.bool(), s.v(-1.0, -4.6 + rng.f32()));
        let crusher = s.add(|s| s.disc(1.2, start.x, start.y));
        if is_driven {
            s.set_mass(crusher, f32::INFINITY).unwrap();
            s.set_velocity(crusher, [1.2, 0.0]).unwrap();
        }
        s.watch(240, |s| {
            if !is_driven {
                let next = s.at(crusher) + Vec2::new(0.02, 0.0);
                s.set_position(crusher, next).unwrap();
            }
            assert!(reach(s) < 5.5, "seed {seed}: it reaches {}", reach(s));
        });
        s.remove(crusher);
        s.run(120);
        assert!(reach(s) < 5.03, "seed {seed}: it stays at {}", reach(s));
    }
}

#[test]
fn two_ships_that_meet_at_200_hit() {
    for gap in 0..20 {
        in_any_unit(|s| {
            s.weightless();
            let ids = [-1.0f32, 1.0].map(|side| {
                let x = side * (9.0 + 0.37 * gap as f32);
                s.add(|s| s.slab(0.25, [2, 12], x, 0.0).rigid().velocity(s.v(-100.0 * side, 0.0)))
            });
            s.run(20);
            near(s.at(ids[1]).x - s.at(ids[0]).x, 0.5, 0.05);
            near(s.impacts.iter().map(|hit| hit.impulse).sum::<f32>() / s.unit, 150.0, 5.0);
        });
    }
}

#[test]
fn a_fast_ball_passes_a_corner_that_it_misses() {
    for speed in [3.0, 20.0, 60.0, 400.0] {
        let s = &mut Stage::new(1.0);
        s.weightless();
        s.add(|s| s.rect([2.0, 2.0], 0.0, -1.0).fixed());
        s.add(|s| s.slab(1.0, [2, 2], 3.0, -2.0).fixed());
        let bodies = [s.disc(0.5, -4.1, 0.55), s.rect([1.0, 1.0], -7.3, 0.55)];
        let ids = bodies.map(|body| s.add(|_| body.rigid().velocity([speed, 0.0])));
        s.run(300);
        ids.into_iter().for_each(|id| near_point(s.speed(id), [speed, 0.0], 1e-3));
    }
}

#[test]
fn an_impact_s_impulse_includes_the_rebound() {
    in_any_unit(|s| {
        s.weightless();
        s.floor();
        s.add(|s| s.disc(0.5, 0.0, 1.0).rigid().mass(2.0).bounciness(0.5).velocity(s.v(0.0, -4.0)));
        s.run(20);
        near(s.impacts[0].impulse / s.unit, 2.0 * 4.0 * 1.5, 0.05);
    });
}

#[test]
fn an_impact_in_a_slot_names_the_cell_that_struck() {
    in_any_unit(|s| {
        s.weightless();
        s.add(|s| s.disc(0.1, 1.5, 0.5).fixed());
        let fork = |cell| Tile::from(cell != [1, 0]);
        s.add(|s| s.grid(1.0, [3, 2], fork).rigid().velocity(s.v(3.0, 0.0)));
        s.run(12);
        assert_eq!(s.impacts[0].cell_b, Some([0, 0]));
    });
}

#[test]
fn a_struck_ball_is_not_held_back_by_a_far_wall_that_lies_along_its_path() {
    let s = &mut Stage::new(1.0);
    s.weightless();
    s.add(|s| {
        s.shaped(quadrille::Shape::segment([3.0, -0.02], [5.0, 0.02]).unwrap(), 0.0, 0.0).fixed()
    });
    let ball = s.add(|s| s.disc(0.5, 0.0, 0.0).rigid());
    s.add(|s| s.disc(0.5, -1.0, 0.0).rigid().velocity([900.0, 0.0]));
    s.run(1);
    assert!((2.0..4.0).contains(&s.at(ball).x), "{:?}", s.at(ball));
}
