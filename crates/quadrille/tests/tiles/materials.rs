//! A grid with some materials ignored, and one that was dug, each against a twin built without
//! those tiles.

use quadrille::{Aabb, Bullet, Collider, Filter, Move, Mover, Pose, Tile, TileGrid, World};

use crate::samples::{any_tile, for_seeds};
use crate::scene::{Dice, listed, posed};

fn without(grid: &TileGrid, materials: &[u16]) -> TileGrid {
    let mut twin = TileGrid::new(grid.cell_size()).unwrap();
    for (cell, tile) in grid.tiles().filter(|(_, tile)| !materials.contains(&tile.material())) {
        twin.set(cell, tile).unwrap();
    }
    twin
}

#[test]
fn ignoring_materials_gives_the_answers_of_a_grid_without_them() {
    for_seeds(300, |rng| {
        let ignored: &[u16] = [&[0][..], &[1], &[2, 0]][rng.usize(..3)];
        let plain = |rng: &mut fastrand::Rng| Tile::SOLID.with_material(rng.u16(..3));
        let tile = if rng.bool() { any_tile } else { plain };
        let dice = &mut Dice::new(rng);
        let grids = [12, 3].map(|side| (dice.grid_of(side, tile), dice.pose(2.0)));
        let (shape, at) = (dice.shape(), dice.pose(4.0));
        let mut ids = Vec::new();
        let mut world_of = |left_out: &[u16]| {
            let mut world = World::new();
            let colliders = grids
                .iter()
                .map(|(grid, pose)| posed(Collider::tiles(without(grid, left_out)), *pose));
            let colliders = colliders.chain([posed(Collider::new(shape.clone()), at)]);
            ids = colliders.map(|collider| world.insert(collider).unwrap()).collect();
            world
        };
        let mut worlds = [
            (world_of(&[]), Filter::ALL.ignore_materials(ignored)),
            (world_of(ignored), Filter::ALL),
        ];
        for id in [ids[1], ids[2]] {
            let [found, expected] = worlds.each_mut().map(|(world, filter)| {
                let contacts = listed(|out| world.contacts_of_with(id, *filter, out).unwrap());
                // Of two places that are as near, either may be given.
                (contacts, world.distance_with(ids[0], id, *filter).map(|gap| gap.distance))
            });
            assert_eq!(found, expected);
        }
        for _ in 0..8 {
            let (shape, at, delta) = (dice.shape(), dice.pose(6.0), dice.vector(8.0));
            let (from, area) = (at.position, Aabb::around(at.position, delta.abs()));
            let bullets = [Bullet::point(from, delta), Bullet::circle(from, delta, 0.25)];
            let [found, expected] = worlds.each_ref().map(|(world, filter)| {
                let query = world.query(*filter);
                let casts = (
                    listed(|out| query.cast_ray_all(from, delta, out)),
                    listed(|out| query.cast_shape_all(&shape, at, delta, out)),
                    listed(|out| query.cast_bullets(&bullets, out)),
                    query.cast_ray(from, delta),
                    query.cast_collider(ids[1], delta),
                );
                let overlaps = (
                    listed(|out| query.cells_overlapping(&shape, at, out).unwrap()),
                    listed(|out| query.cells_in_aabb(area, out).unwrap()),
                    listed(|out| query.cells_touching(ids[1], out).unwrap()),
                    listed(|out| query.touching(ids[2], out)),
                    listed(|out| query.within(from, 1.0, out)),
                    listed(|out| query.at_point(from, out)),
                );
                (casts, overlaps, query.nearest(from, f32::INFINITY))
            });
            assert_eq!(found, expected);
        }
    });
}

#[test]
fn a_dug_grid_moves_and_bounces_as_one_that_was_built_so() {
    for_seeds(100, |rng| {
        let dice = &mut Dice::new(rng);
        let (ship, ground) = (dice.grid_of(4, any_tile), dice.grid_of(12, any_tile));
        let dug = |grid: &TileGrid| {
            let mut grid = grid.clone();
            grid.fill_rect([20, -90], [70, 200], Tile::SLOPE.with_material(9)).unwrap();
            grid.set([-300, 5], Tile::SOLID).unwrap();
            grid.fill_rect([20, -90], [70, 200], Tile::EMPTY).unwrap();
            grid.set([-300, 5], Tile::EMPTY).unwrap();
            grid
        };
        let (start, delta, turn) = (dice.pose(9.0), dice.vector(12.0), dice.number(-2.0, 2.0));
        let [found, expected] =
            [(dug(&ship), dug(&ground)), (ship, ground)].map(|(ship, ground)| {
                let read = (
                    ship.aabb(),
                    ship.mass_properties(),
                    crate::outlines::outlines(ground.export().by_material()),
                );
                let rects =
                    listed(|out| ground.export().by_material().rects(Default::default(), out));
                let mut world = World::new();
                world.insert(posed(Collider::tiles(ground), Pose::IDENTITY).fixed()).unwrap();
                let id = world.insert(posed(Collider::tiles(ship), start)).unwrap();
                let (mover, mut hits) = (Mover::new([0.0, 1.0]), Vec::new());
                let moved =
                    world.move_with(id, Move::by(delta).turn(turn), &mover, &mut hits).unwrap();
                world.set_velocity(id, -delta).unwrap();
                let impacts = listed(|out| world.step(1.0, out).unwrap());
                format!("{read:?} {rects:?} {moved:?} {hits:?} {impacts:?} {:?}", world.pose(id))
            });
        assert_eq!(found, expected);
    });
}
