//! The figures for a real cave map, which an independent program worked out.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use quadrille::{Merge, Tile, TileGrid};

use crate::allocator::{allocations, bytes_held};
use crate::merges::{MERGES, painted, rects};
use crate::outlines::outlines;

fn caves() -> TileGrid {
    let folder = std::env::var_os("QUADRILLE_MAPS").expect("QUADRILLE_MAPS is set");
    let file = File::open(Path::new(&folder).join("caves/caves.png")).unwrap();
    let mut decoder = png::Decoder::new(BufReader::new(file));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let solid: Vec<_> = pixels.iter().map(|&grey| grey < 128).collect();
    TileGrid::from_slice([1.0, 1.0], width, &solid).unwrap()
}

#[test]
#[ignore = "needs QUADRILLE_MAPS"]
fn the_caves_merge_to_the_known_counts() {
    let grid = caves();
    assert_eq!(grid.len(), 311_466);
    let counts = MERGES.map(|merge| rects(grid.export(), merge).len());
    assert_eq!(counts, [311_466, 40_677, 9_471, 7_800]);
    assert_eq!(outlines(grid.export()).iter().map(|o| o.points.len()).sum::<usize>(), 24_382);
    assert!(painted(grid.export(), Merge::Minimum) == grid.tiles().collect());
    let mut warm = rects(grid.export(), Merge::Quadtree);
    assert_eq!(allocations(|| grid.rects(Merge::Quadtree, &mut warm)), 0);
}

#[test]
#[ignore = "needs QUADRILLE_MAPS"]
fn the_caves_take_under_three_bytes_a_cell_even_with_materials_and_slopes() {
    let before = bytes_held();
    let mut grid = caves();
    let cells = grid.chunks().count() as f64 * 4096.0;
    let bytes_a_cell = || (bytes_held() - before) as f64 / cells;
    assert!(bytes_a_cell() < 0.3, "{}", bytes_a_cell());
    let plain = grid.clone();
    for ([x, y], tile) in plain.tiles() {
        let tile = if plain.get([x, y - 1]).is_empty() { Tile::SLOPE } else { tile };
        grid.set([x, y], tile.with_material((x * y) as u16)).unwrap();
    }
    drop(plain);
    assert!(bytes_a_cell() < 3.0, "{}", bytes_a_cell());
}
