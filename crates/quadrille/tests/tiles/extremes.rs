//! Queries of enormous reach, and numbers at the ends of their range.

use quadrille::{Aabb, Collider, Filter, Pose, Rotation, Tile, TileGrid, Vec2};

use crate::cases::{bodies, only};
use crate::samples::{any_tile, for_seeds};
use crate::scene::{CLOSE, listed, world_of};

#[test]
fn huge_queries_of_an_empty_or_a_sparse_grid_finish() {
    let mut sparse = only([-999_999_999, -999_999_999], Tile::SOLID);
    sparse.set([999_999_999, 999_999_999], Tile::SLOPE).unwrap();
    sparse.set([0, 0], Tile::SOLID).unwrap();
    let plane = Aabb::new([f32::NEG_INFINITY; 2], [f32::INFINITY; 2]);
    for (grid, degrees) in [(only([0, 0], Tile::EMPTY), 0.0), (sparse.clone(), 0.0), (sparse, 33.0)]
    {
        let (tiles, (mut world, id)) = (grid.len() as usize, world_of(grid.clone()));
        world.set_rotation(id, Rotation::degrees(degrees)).unwrap();
        let twin = world.insert(Collider::tiles(grid).at([0.0, 5e3]).disabled()).unwrap();
        let query = world.query(Filter::ALL);
        assert_eq!(listed(|out| query.cells_in_aabb(plane, out).unwrap()).len(), tiles);
        assert_eq!(
            listed(|out| query.cells_within([0.0, 0.0], f32::INFINITY, out).unwrap()).len(),
            tiles
        );
        assert_eq!(query.nearest([9e8, -9e8], f32::INFINITY).is_some(), tiles > 0);
        assert_eq!(world.distance(id, twin).is_some(), tiles > 0);
        assert_eq!(query.cast_collider(twin, [1e9, 3e8]), None);
        for delta in [[1e9, 0.0], [0.0, -1e9], [1e9, 7e8]] {
            assert_eq!(query.cast_ray([-5e8, 4e8], delta), None);
            for body in bodies() {
                assert_eq!(query.cast_shape(&body, Pose::at([-5e8, 4e8]), delta), None);
            }
        }
        assert_eq!(query.cast_ray_any([-5e8, 0.5], [1e9, 0.0]), tiles > 0);
    }
}

#[test]
fn extreme_numbers_give_no_panic_and_no_nan() {
    const NUMBERS: [f32; 12] =
        [0.0, -0.0, 1e-40, 1e-20, 1e-6, 0.5, 1.0, 64.0, 1e5, 1e9, f32::INFINITY, f32::NAN];
    for_seeds(1500, |rng| {
        let mut number = || NUMBERS[rng.usize(..12)] * if rng.u8(..4) == 0 { -1.0 } else { 1.0 };
        let mut pair = || [number(), number()];
        let [cell_size, place, from, delta, size] = [(); 5].map(|()| pair());
        let Ok(mut grid) = TileGrid::new(cell_size.map(|size| size.abs().clamp(1e-6, 1e9))) else {
            return;
        };
        for _ in 0..12 {
            let cell =
                [(); 2].map(|()| [-1, 0, 1, 63, 64, 999_999_999, -1_000_000_000][rng.usize(..7)]);
            let _ = grid.set(cell, any_tile(rng));
        }
        let turn = Rotation::degrees([0.0, 90.0, 1e-6, 45.0][rng.usize(..4)]);
        let (mut world, id) = world_of(grid.clone());
        let _ = world.set_pose(id, Pose::new(place, turn));
        let others =
            [Collider::rect(size[0], size[1]), Collider::circle(size[0]), Collider::tiles(grid)];
        let other = world.insert(others[rng.usize(..3)].clone().at(from)).unwrap_or(id);
        let contacts = listed(|out| world.contacts(out).unwrap());
        let query = world.query(Filter::ALL);
        let mut hits = listed(|out| query.cast_ray_all(from, delta, out));
        hits.extend(query.cast_collider(other, delta));
        let (nearest, gap) = (query.nearest(from, size[0]), world.distance(id, other));
        let text = format!("{contacts:?} {hits:?} {nearest:?} {gap:?}");
        assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
        let normals = hits.iter().map(|hit| hit.normal).chain(contacts.iter().map(|it| it.normal));
        assert!(normals.map(Vec2::length).all(|length| (length - 1.0).abs() < CLOSE), "{text}");
    });
}
