//! Tiles as values.

use quadrille::{Side, Tile};

use crate::samples::{any_tile, for_seeds};

#[test]
fn a_polygon_is_the_same_in_any_winding_and_with_redundant_points() {
    let points =
        [[1.0, 1.0], [1.0, 0.0], [1.0, 0.0], [0.5, 0.0], [0.0, 0.0], [0.3, 0.3], [1.0, 1.0]];
    assert_eq!(Tile::polygon(points), Ok(Tile::SLOPE));
    assert_eq!(Tile::polygon([[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]]), Ok(Tile::SOLID));
}

#[test]
fn a_bad_polygon_is_refused_with_its_cause() {
    let cause =
        |points: &[[f32; 2]]| Tile::polygon(points.iter().copied()).unwrap_err().to_string();
    let ring = |count: usize, step: f32| -> Vec<_> {
        let angles = (0..count).map(|i| i as f32 * step * std::f32::consts::TAU / count as f32);
        angles.map(|angle| [0.5 + 0.5 * angle.cos(), 0.5 + 0.5 * angle.sin()]).collect()
    };
    assert!(cause(&[]).contains("no area"));
    assert!(cause(&[[0.0, 0.0], [0.5, 0.5], [1.0, 1.0]]).contains("no area"));
    assert!(cause(&[[0.0, 0.0], [1.5, 0.0], [1.0, 1.0]]).contains("item 1: x is 1.5"));
    assert!(cause(&[[0.0, 0.0], [1.0, 0.0], [1.0, f32::NAN]]).contains("item 2: y is NaN"));
    let dart = [[0.0, 0.0], [1.0, 0.0], [0.3, 0.3], [0.0, 1.0]];
    assert!(cause(&dart).contains("concave at point 2"));
    assert!(cause(&ring(5, 2.0)).contains("crosses itself"));
    assert!(cause(&ring(9, 1.0)).contains("more than 8 corners"));
}

#[test]
fn mirrors_move_sides_and_corners() {
    let ledge = Tile::one_way(Side::MaxY);
    assert_eq!(ledge.flipped_x(), ledge);
    assert_eq!(ledge.transposed().flipped_x().one_way_side(), Some(Side::MinX));
    let right_half = Tile::polygon([[0.5, 0.0], [1.0, 0.0], [1.0, 1.0], [0.5, 1.0]]).unwrap();
    assert_eq!(Tile::HALF.flipped_y().transposed(), right_half);
    for_seeds(100, |rng| {
        let tile = any_tile(rng);
        assert_eq!(tile.flipped_x().flipped_x(), tile);
        assert_eq!(tile.flipped_x().transposed(), tile.transposed().flipped_y());
    });
}

#[test]
fn an_empty_tile_has_no_material() {
    assert_eq!(Tile::EMPTY.with_material(7), Tile::EMPTY);
}
