//! Rigid grids that are dug, built on and split.

use quadrille::{Material, Rotation, Shape, Tile, Vec2};

use crate::stage::{Stage, in_any_unit, near, near_point};

#[test]
fn mass_follows_the_tiles_and_no_point_jumps_or_changes_velocity() {
    let (s, rng) = (&mut Stage::new(1.0), &mut fastrand::Rng::with_seed(1));
    s.weightless();
    let ship = s.add(|s| {
        let ship = s.slab(0.5, [6, 4], 3.0, 1.0).material(1, Material::new().density(5.0));
        ship.rigid().velocity([1.0, 2.0]).angular_velocity(1.5)
    });
    s.watch(200, |s| {
        let pose = s.pose(ship).unwrap();
        let before = s.velocity_at(ship, pose.position).unwrap();
        let tile = [Tile::EMPTY, Tile::SOLID, Tile::SOLID.with_material(1)][rng.usize(..3)];
        s.set_tile(ship, [rng.i32(-3..9), rng.i32(-3..7)], tile).unwrap();
        assert_eq!(s.pose(ship), Some(pose));
        near_point(s.velocity_at(ship, pose.position).unwrap(), before, 1e-4);

        let grid = s.tiles(ship).unwrap();
        let cells = grid.tiles().map(|(cell, tile)| {
            (grid.cell_aabb(cell).center(), if tile.material() == 1 { 1.25 } else { 0.25 })
        });
        let cells: Vec<(Vec2, f32)> = cells.collect();
        let mass: f32 = cells.iter().map(|it| it.1).sum();
        let center = cells.iter().fold(Vec2::ZERO, |sum, it| sum + it.0 * it.1) / mass;
        let inertia = cells.iter().map(|it| it.1 * ((it.0 - center).length_squared() + 0.25 / 6.0));
        near(s.mass(ship).unwrap(), mass, 1e-3);
        near_point(s.center(ship), pose.to_world(center), 1e-4);
        near(s.inertia(ship).unwrap(), inertia.sum(), 1e-2);
    });
}

#[test]
fn split_pieces_fly_on_with_all_the_momentum() {
    in_any_unit(|s| {
        s.weightless();
        let ship = s.add(|s| {
            s.slab(1.0, [9, 1], 0.0, 0.0).rigid().velocity(s.v(2.0, 0.0)).angular_velocity(1.0)
        });
        s.run(20);
        s.set_tile(ship, [3, 0], Tile::EMPTY).unwrap();
        let ((linear, angular), mut ids) = (s.momentum(&[ship]), Vec::new());
        s.split_islands(ship, &mut ids).unwrap();
        ids.push(ship);
        s.run(60);
        assert_eq!(ids.iter().map(|&id| s.mass(id).unwrap()).collect::<Vec<_>>(), [3.0, 5.0]);
        near_point(s.momentum(&ids).0, linear, 1e-3);
        near(s.momentum(&ids).1, angular, 1e-2);
        ids.into_iter().for_each(|id| near(s.spin(id), 1.0, 1e-4));
    });
}

#[test]
fn a_piece_cut_from_terrain_slides_down_its_shaft() {
    in_any_unit(|s| {
        let rock =
            |[x, y]: [i32; 2]| y == 0 || x % 6 == 0 || y >= 8 && (x != 1 || y == 9) && x != 5;
        let terrain = s.add(|s| s.grid(1.0, [7, 10], |cell| rock(cell).into()).fixed());
        let mut pieces = Vec::new();
        s.set_tile(terrain, [1, 9], Tile::EMPTY).unwrap();
        s.split_islands_near(terrain, [1, 9], [1, 1], &mut pieces).unwrap();
        s.set_rigid(pieces[0], true).unwrap();
        s.run(150);
        near_point(s.center(pieces[0]), [3.5, 2.0], 0.02);
        assert!(s.sleeps(pieces[0]));
    });
}

#[test]
fn a_grid_falls_through_a_shaft_that_it_fits_exactly() {
    let s = &mut Stage::new(1.0);
    s.add(|s| s.grid(1.0, [5, 12], |[x, y]| (y == 0 || x % 4 == 0).into()).fixed());
    let plug = s.add(|s| s.slab(1.0, [3, 2], 1.0, 13.0).rigid());
    s.run(180);
    near_point(s.at(plug), [1.0, 1.0], 0.02);
}

#[test]
fn a_ship_topples_when_its_leg_is_dug() {
    let s = &mut Stage::new(1.0);
    s.floor();
    let ship = s.add(|s| s.grid(0.5, [9, 3], |[x, y]| (y == 2 || x % 8 == 0).into()).rigid());
    s.run(60);
    assert!(s.sleeps(ship));
    s.edit_tiles(ship, |it| it.fill_rect([8, 0], [1, 2], Tile::EMPTY)).unwrap().unwrap();
    s.run(240);
    // It rests on the inner corner of one foot, and on the far corner of its deck.
    near(s.angle(ship), -(1.0f32 / 4.0).atan(), 0.01);
    assert!(s.sleeps(ship));
}

#[test]
fn a_grid_that_straddles_a_thin_floor_climbs_out_on_the_side_of_its_middle() {
    for seed in 0..36 {
        let (s, rng) = (&mut Stage::new(1.0), &mut fastrand::Rng::with_seed(seed));
        let line = Shape::chain([[-30.0, 0.0], [0.0, 0.0], [30.0, 0.0]]).unwrap();
        let floors = [
            s.shaped(line, 0.0, 0.0),
            s.rect([60.0, 0.02], 0.0, -0.01),
            s.slab(0.125, [480, 1], -30.0, -0.125),
        ];
        s.add(|_| floors[seed as usize % 3].clone().fixed());
        let (size, turn) = ([rng.u32(2..12), rng.u32(2..5)], Rotation::radians(6.0 * rng.f32()));
        let middle = turn.apply(size.map(|cells| 0.25 * cells as f32));
        let at = Vec2::new(0.0, 0.15 + 0.2 * rng.f32()) - middle;
        let ship = s.add(|s| s.slab(0.5, size, at.x, at.y).rotated(turn).rigid());
        s.run(400);
        near(s.aabb(ship).unwrap().min.y, 0.0, 0.02);
        assert!(s.sleeps(ship), "seed {seed}");
    }
}

#[test]
fn bodies_buried_in_a_grid_come_out_gently() {
    for seed in 0..24 {
        let (s, rng) = (&mut Stage::new(1.0), &mut fastrand::Rng::with_seed(seed));
        s.weightless();
        let host = s.slab(0.5, [12, 12], -3.0, -3.0);
        let host = s.add(|_| if seed % 2 == 0 { host.fixed() } else { host.rigid() });
        let (x, y) = (4.0 * rng.f32() - 2.5, 4.0 * rng.f32() - 2.5);
        let guest = [s.slab(0.5, [5, 4], x, y), s.a_crate(x, y), s.disc(0.3, x, y)];
        let turn = Rotation::radians(if seed < 6 { 0.0 } else { 6.0 * rng.f32() });
        let guest = s.add(|_| guest[seed as usize % 3].clone().rotated(turn).rigid());
        s.run(300);
        let mut contacts = Vec::new();
        s.contacts(&mut contacts).unwrap();
        assert!(contacts.iter().all(|it| it.depth < 0.03), "seed {seed}: {contacts:?}");
        assert!(s.energy(&[guest]) < 1.0, "seed {seed}: {}", s.energy(&[guest]));
        assert!(s.distance(host, guest).unwrap().distance < 4.0, "seed {seed}");
    }
}
