//! Outlines.

use quadrille::{Export, Outline, Tile, TileGrid, Vec2};

use crate::samples::{any_tile, drawn, edges, for_seeds, is_solid_at, noise};

pub fn outlines(export: Export<'_>) -> Vec<Outline> {
    let mut outlines = Vec::new();
    export.outlines(&mut outlines);
    outlines
}

fn area(points: &[Vec2]) -> f32 {
    edges(points).map(|(a, b)| a.cross(b) / 2.0).sum()
}

fn corner_counts(export: Export<'_>) -> Vec<(usize, bool)> {
    outlines(export).iter().map(|outline| (outline.points.len(), outline.is_hole)).collect()
}

#[test]
fn a_ring_has_an_outline_and_a_hole() {
    assert_eq!(corner_counts(drawn(&["###", "#.#", "###"]).export()), [(4, false), (4, true)]);
}

#[test]
fn cells_that_meet_at_a_corner_have_a_loop_each() {
    assert_eq!(corner_counts(drawn(&["#.", ".#"]).export()), [(4, false), (4, false)]);
}

#[test]
fn slopes_in_line_make_one_edge() {
    assert_eq!(corner_counts(drawn(&["../`..", "./##`.", "/####`"]).export()), [(3, false)]);
}

#[test]
fn a_chunk_is_outlined_as_though_it_were_alone() {
    let grid = TileGrid::from_fn([1.0, 1.0], [100, 2], |_| Tile::SOLID).unwrap();
    let corners = [[64.0, 0.0], [100.0, 0.0], [100.0, 2.0], [64.0, 2.0]].map(Vec2::from);
    assert_eq!(outlines(grid.export().chunk([1, 0]))[0].points, corners);
    assert_eq!(corner_counts(grid.export()), [(4, false)]);
}

#[test]
fn every_edge_parts_solid_from_free_and_the_loops_enclose_the_tiles() {
    for_seeds(200, |rng| {
        let grid = noise(rng, [1.0; 2], 12, any_tile);
        let solid_area = |material: Option<u16>| -> f32 {
            let solid = grid.tiles().map(|(_, tile)| tile).filter(|t| t.one_way_side().is_none());
            let tiles = solid.filter(|tile| material.is_none_or(|only| only == tile.material()));
            tiles.map(|tile| area(&tile.points().collect::<Vec<_>>())).sum()
        };
        let together = outlines(grid.export());
        for Outline { points, is_hole, .. } in &together {
            assert_eq!(*is_hole, area(points) < 0.0);
            for ((a, b), (_, c)) in edges(points).zip(edges(points).skip(1)) {
                assert_ne!((b - a).cross(c - b), 0.0, "edges in line are joined");
            }
            for (a, b) in edges(points) {
                let (on, inward) = (a + (b - a) * 0.37, (b - a).perp() / (b - a).length() * 1e-3);
                assert!(is_solid_at(&grid, on + inward) && !is_solid_at(&grid, on - inward));
            }
        }
        assert_eq!(together.iter().map(|o| area(&o.points)).sum::<f32>(), solid_area(None));
        let apart = outlines(grid.export().by_material());
        let of_one = apart.iter().filter(|outline| outline.material == 1);
        assert_eq!(of_one.map(|o| area(&o.points)).sum::<f32>(), solid_area(Some(1)));
    });
}
