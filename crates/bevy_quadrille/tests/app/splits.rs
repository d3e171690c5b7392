//! The entities of pieces that are cut from a grid.

use bevy_math::{IVec2, UVec2};
use bevy_quadrille::*;

use crate::*;

/// A bar of ten cells, which is then cut at the eighth.
fn cut_bar(game: &mut Game, bundle: impl Bundle, finish: fn(EntityCommands)) -> [Entity; 2] {
    let grid = TileGrid::from_fn([1.0, 1.0], [10, 1], |_| Tile::SOLID).unwrap();
    let bar = game.spawn((Collider::tiles(grid), bundle));
    game.run(32);
    game.with(move |mut collisions| {
        collisions.set_tile(bar, IVec2::new(7, 0), Tile::EMPTY).unwrap();
        collisions.split_islands_near(bar, IVec2::new(7, 0), UVec2::ONE, finish).unwrap();
    });
    let world = game.0.world_mut();
    let (piece, from) = world.query::<(Entity, &SplitFrom)>().single(world).unwrap();
    assert_eq!(from.0, bar);
    [bar, piece]
}

#[test]
fn piece_of_flipped_terrain_keeps_its_cells_and_falls_once_it_is_freed() {
    let mut game = Game::falling();
    let parent = game.spawn(at(0.0, 50.0));
    let terrain = (FixedCollider, Friction(0.1), scaled(at(0.0, 0.0), -2.0, 2.0), ChildOf(parent));
    let free = |mut piece: EntityCommands| _ = piece.remove::<FixedCollider>().insert(Body::Rigid);
    let [bar, piece] = cut_bar(&mut game, terrain, free);

    assert_eq!(game.at_point(-17.0, 51.0), [piece]);
    let tiles = [bar, piece].map(|entity| game.colliders().tiles(entity).unwrap().cell_bounds());
    assert_eq!(tiles, [Some(([0, 0], [7, 1])), Some(([8, 0], [2, 1]))]);
    assert_eq!((game.get(piece), game.get(piece)), (ChildOf(parent), Friction(0.1)));
    game.run(64);
    assert_eq!((game.at_point(-17.0, 46.0), game.at_point(-1.0, 51.0)), (vec![piece], vec![bar]));

    game.entity(piece).despawn();
    assert_eq!(game.colliders().inner().len(), 1);
}

#[test]
fn piece_of_a_spinning_grid_flies_off_along_its_tangent() {
    let mut game = Game::timed(QuadrillePlugin::default(), 1);
    let [_, piece] = cut_bar(&mut game, (Body::Rigid, AngularVelocity(1.0)), |_| {});
    // Its middle was 4 from the bar's, which has turned by half a radian.
    let (sin, cos) = 0.5_f32.sin_cos();
    assert_near(game.get::<Velocity>(piece).0, [-4.0 * sin, 4.0 * cos]);
    game.run(64);
    let center = game.colliders().center_of_mass(piece).unwrap();
    assert_near(center, [5.0 + 4.0 * (cos - sin), 0.5 + 4.0 * (sin + cos)]);
}
