//! The minimum merge of made-up maps, up to the size of a large Terraria world. Each map has four
//! times the cells of the last, so the times show how the cost grows.

use quadrille::{Merge, Tile, TileGrid};
use quadrille_bench::{Entry, Options, Table, fail, race};

const SIZES: [[u32; 2]; 3] = [[2100, 600], [4200, 1200], [8400, 2400]];

type IsSolid<'a> = &'a dyn Fn([i32; 2]) -> bool;

fn random_at(seed: u64, x: i32, y: i32) -> f32 {
    fastrand::Rng::with_seed(seed << 48 ^ (x as u64) << 24 ^ y as u64).f32()
}

/// Random heights `spacing` cells apart, with straight slopes between them.
fn hills(seed: u64, cell: [i32; 2], spacing: i32) -> f32 {
    let ([x, y], [s, t]) =
        (cell.map(|at| at / spacing), cell.map(|at| (at % spacing) as f32 / spacing as f32));
    let row = |y| random_at(seed, x, y) * (1.0 - s) + random_at(seed, x + 1, y) * s;
    row(y) * (1.0 - t) + row(y + 1) * t
}

pub fn run(options: &Options, table: &mut Table) {
    let seed = options.seed;
    let caves = |cell| 2.0 * hills(seed, cell, 29) + hills(seed + 1, cell, 7) < 1.7;
    // Scattered holes join all the chords into one graph, which is the hard case for the matching.
    let specks = |[x, y]: [i32; 2]| random_at(seed, x, y) > 0.05;
    let maps: [(_, IsSolid, &[_]); 2] =
        [("caves", &caves, &SIZES), ("specks", &specks, &SIZES[..2])];
    let mut rects = Vec::new();
    for (name, is_solid, sizes) in maps {
        for &size @ [width, height] in sizes {
            let row = format!("large/{name}/{width}x{height}");
            if options.wants(&row) {
                let grid = TileGrid::from_fn([1.0, 1.0], size, |cell| Tile::from(is_solid(cell)));
                let grid = grid.unwrap_or_else(|error| fail(error));
                let ours =
                    Entry::ours("ours", |lap| lap.time(|| grid.rects(Merge::Minimum, &mut rects)));
                table.outcome(&row, &race(&options.brief(), vec![ours]));
            }
        }
    }
}
