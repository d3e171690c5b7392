//! Each export of the caves, against a plain recursive quadtree that visits every cell.

use quadrille::{Merge, TileGrid};
use quadrille_bench::{Caves, Entry, Options, Table, digest, race};

use crate::Terrain;

/// The corner and the side of a square.
type Square = [i32; 3];

fn squares_digest(squares: impl Iterator<Item = Square>) -> u64 {
    digest(squares.map(|[x, y, side]| (x as u64) << 32 | (y as u64) << 8 | side as u64))
}

/// Whether a square is full. If it is not, its full parts are written out.
fn plain_quadtree(caves: &Caves, [x, y, side]: Square, out: &mut Vec<Square>) -> bool {
    if side == 1 {
        return caves.is_solid([x, y]);
    }
    let half = side / 2;
    let quarters = [[0, 0], [half, 0], [0, half], [half, half]].map(|[i, j]| [x + i, y + j, half]);
    let full = quarters.map(|quarter| plain_quadtree(caves, quarter, out));
    if full != [true; 4] {
        out.extend((0..4).filter(|&i| full[i]).map(|i| quarters[i]));
    }
    full == [true; 4]
}

fn baseline(caves: &Caves) -> Entry<'_> {
    let (mut squares, side) = (Vec::new(), TileGrid::CHUNK_SIZE);
    Entry::peer("plain quadtree", move |lap| {
        lap.time(|| {
            squares.clear();
            for y in (0..caves.height).step_by(side as usize) {
                for x in (0..caves.width).step_by(side as usize) {
                    if plain_quadtree(caves, [x, y, side], &mut squares) {
                        squares.push([x, y, side]);
                    }
                }
            }
        });
        lap.answer(squares_digest(squares.iter().copied()));
    })
}

pub fn run(options: &Options, Terrain { caves, grid, .. }: &Terrain, table: &mut Table) {
    let (mut rects, mut outlines) = (Vec::new(), Vec::new());
    for merge in [Merge::Quadtree, Merge::Greedy, Merge::Minimum] {
        let row = format!("merge/{merge:?}").to_lowercase();
        let ours = Entry::ours("ours", |lap| {
            lap.time(|| grid.rects(merge, &mut rects));
            if merge == Merge::Quadtree {
                lap.answer(squares_digest(rects.iter().map(|r| [r.x, r.y, r.width as i32])));
            }
        });
        if options.wants(&row) {
            table.outcome(&row, &race(options, vec![ours, baseline(caves)]));
        }
    }
    if options.wants("merge/outlines") {
        let ours = Entry::ours("ours", |lap| lap.time(|| grid.outlines(&mut outlines)));
        table.outcome("merge/outlines", &race(options, vec![ours, baseline(caves)]));
    }
}
