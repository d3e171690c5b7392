//! Tile grids keep their own cell numbers, however their entities are placed.

use bevy_math::IVec2;
use bevy_quadrille::*;

use super::*;

fn slope() -> Collider {
    let mut grid = TileGrid::new([2.0, 1.0]).unwrap();
    grid.set([3, 1], Tile::SLOPE.with_material(4)).unwrap();
    Collider::tiles(grid)
}

#[test]
fn a_grid_and_its_edits_follow_scale_and_flips() {
    let mut game = Game::new();
    let parent = game.spawn(Transform::IDENTITY);
    let level = game.spawn((slope(), ChildOf(parent)));
    let unsheared = following::families().into_iter().take(7).chain([[Transform::IDENTITY; 2]]);
    for (round, family) in (0..).zip(unsheared) {
        [*game.transform(parent), *game.transform(level)] = family;
        game.0.update();
        game.with(move |mut collisions| {
            collisions.set_tile(level, IVec2::new(round, 5), Tile::SLOPE).unwrap();
            let edit = |grid: &mut TileGrid| {
                grid.set([64 * (round - 1), -9], Tile::EMPTY)
                    .and(grid.set([64 * round, -9], Tile::SOLID))
            };
            collisions.edit_tiles(level, edit).unwrap().unwrap();
        });
        let global = *game.entity(level).get::<GlobalTransform>().unwrap();
        let point = |cell: [i32; 2], within: [f32; 2]| {
            let local = (IVec2::from(cell).as_vec2() + Vec2::from(within)) * Vec2::new(2.0, 1.0);
            global.transform_point(local.extend(0.0)).truncate()
        };
        let is_solid = |point: Vec2| game.at_point(point.x, point.y) == [level];
        for cell in (0..=round).map(|x| [x, 5]).chain([[3, 1]]) {
            assert!(is_solid(point(cell, [0.7, 0.5])) && !is_solid(point(cell, [0.3, 0.5])));
        }
        assert!(is_solid(point([64 * round, -9], [0.5, 0.5])));
        assert!(!is_solid(point([64 * (round - 1), -9], [0.5, 0.5])));

        let (cell, query) = (IVec2::new(3, 1), game.colliders().query(CollisionFilter::ALL));
        let (from, to) = (point([3, 0], [0.7, 0.0]), point([3, 1], [0.7, 0.5]));
        let hit = query.cast_ray(from, to - from).unwrap();
        assert_eq!((hit.cell, hit.material), (Some(cell), Some(4)));
        assert_eq!(game.colliders().cell_at(level, to), Some(cell));
        let mut found = Vec::new();
        query.cells_within(to, 0.01, &mut found).unwrap();
        assert!(
            found
                .iter()
                .map(|found| (found.cell, found.tile))
                .eq([(cell, Tile::SLOPE.with_material(4))])
        );
    }
}

#[test]
fn edits_outlast_a_change_of_settings_and_a_refusal() {
    let mut game = Game::new();
    let parent = game.spawn(Transform::IDENTITY);
    let level = game.spawn((slope(), turned(at(0.0, 0.0), 45.0), ChildOf(parent)));
    game.with(move |mut collisions| collisions.set_tile(level, IVec2::ZERO, Tile::SOLID).unwrap());
    game.entity(level).insert(FixedCollider);
    game.transform(parent).scale.x = 2.0;
    game.0.update();
    assert_eq!(game.take::<ColliderRefused>()[0].error, CollisionError::ShearedTiles);
    game.transform(parent).scale.x = 1.0;
    game.0.update();
    assert_eq!(game.at_point(0.0, 0.5), [level]);
}

#[test]
fn a_shape_has_no_tiles_to_edit() {
    let mut game = Game::new();
    let ball = game.spawn(Collider::circle(1.0));
    let edited =
        game.with(move |mut collisions| collisions.set_tile(ball, IVec2::ZERO, Tile::SOLID));
    assert_eq!(edited, Err(CollisionError::NotTiles(ball)));
}
