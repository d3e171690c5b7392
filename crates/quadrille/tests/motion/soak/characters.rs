//! Characters that take random input in caves while tiles are dug.

use fastrand::Rng;
use quadrille::{Collider, Id, Mover, Rotation, Shape, Tile, TileGrid, Vec2, World};

use super::caves::{Caves, HALF, Spot};

const TICK: f32 = 1.0 / 60.0;
/// 1% of a figure's width, in cells.
const ALLOWED: f64 = 0.008;

/// Where the caves are in the world.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub name: &'static str,
    degrees: f32,
    cell: f32,
    /// How many cells away the grid is placed, and how far along it the map begins.
    offsets: [i32; 2],
}

pub const SETTINGS: [Setting; 6] = [
    Setting { name: "plain", degrees: 0.0, cell: 1.0, offsets: [0, 0] },
    Setting { name: "rotated", degrees: 37.0, cell: 1.0, offsets: [0, 0] },
    Setting { name: "16 units a cell", degrees: 0.0, cell: 16.0, offsets: [0, 0] },
    Setting { name: "a far grid", degrees: 0.0, cell: 1.0, offsets: [10_000, 0] },
    Setting { name: "far cells", degrees: 0.0, cell: 1.0, offsets: [0, -10_000] },
    Setting { name: "rotated, 16 and far", degrees: 37.0, cell: 16.0, offsets: [10_000, 0] },
];

struct Character {
    id: Id,
    is_box: bool,
    mover: Mover,
    at: Spot,
    run: f32,
    rise: f32,
    grounded: bool,
}

/// Panics if a character ends up in terrain or stops on a flat floor. Returns a summary.
pub fn soak_characters(
    (size, is_solid): ([i32; 2], &dyn Fn([i32; 2]) -> bool),
    setting: Setting,
    count: usize,
    ticks: usize,
) -> String {
    let mut random = Rng::with_seed(1);
    let mut caves = Caves::new(size, is_solid, &mut random);
    let Setting { cell, offsets: [away, first], .. } = setting;
    let (rotation, origin) = (Rotation::degrees(setting.degrees), Vec2::splat(away as f32 * cell));
    let mut grid = TileGrid::new([cell; 2]).unwrap();
    caves.cells().for_each(|at| _ = grid.set(at.map(|n| n + first), caves.tile(at)).unwrap());
    let mut world = World::new();
    let terrain = world.insert(Collider::tiles(grid).at(origin).rotated(rotation).fixed()).unwrap();
    let in_cells = |position: Vec2| -> Spot {
        let [x, y] = [0, 1].map(|i| f64::from(position.to_array()[i]) - f64::from(origin.x));
        let [cos, sin] = [rotation.cos(), rotation.sin()].map(f64::from);
        let unit = f64::from(cell) * cos.hypot(sin);
        [cos * x + sin * y, cos * y - sin * x].map(|along| along / unit - f64::from(first))
    };

    let mut characters = Vec::new();
    while characters.len() < count {
        let [x, y] = size.map(|side| random.i32(0..side));
        let at = [f64::from(x) + 0.5, f64::from(y) + HALF[1]];
        if !caves.is_clear_run(at, 0.0) {
            continue;
        }
        let is_box = characters.len() % 4 != 0;
        let capsule = Shape::capsule([0.0, -0.5 * cell], [0.0, 0.5 * cell], 0.4 * cell);
        let shape = if is_box { Shape::rect(0.8 * cell, 1.8 * cell) } else { capsule };
        let position = origin + rotation.apply(at.map(|n| (n + f64::from(first)) as f32 * cell));
        let collider = Collider::new(shape.unwrap()).at(position).rotated(rotation);
        let id = world.insert(collider.layers(2).mask(1)).unwrap();
        let step = [0.0, 0.0, 0.5, 1.0][random.usize(..4)] * cell;
        let mover = Mover::new(rotation.apply(Vec2::Y)).step_height(step);
        let at = in_cells(position);
        characters.push(Character { id, is_box, mover, at, run: 0.0, rise: 0.0, grounded: false });
    }

    let (mut hits, mut deepest, mut runs) = (Vec::new(), 0.0_f64, 0);
    for tick in 0..ticks {
        for _ in 0..count.div_ceil(300) {
            let near = characters[random.usize(..count)].at.map(|n| n as i32 + random.i32(-2..=2));
            if caves.can_dig(near) {
                caves.dig(near);
                world.set_tile(terrain, near.map(|n| n + first), Tile::EMPTY).unwrap();
            }
        }
        for it in &mut characters {
            if random.u8(..30) == 0 {
                it.run = [0.0, 8.0, -8.0, 30.0 * (random.f32() - 0.5)][random.usize(..4)];
            }
            let jumps = it.grounded && random.u8(..30) == 0;
            it.rise = if jumps { 15.0 } else { it.rise - 40.0 * TICK };
            let delta = rotation.apply([it.run, it.rise]) * (cell * TICK);
            let moved = world.move_by(it.id, delta, &it.mover, &mut hits).unwrap();
            let (from, to) = (it.at, in_cells(moved.position));
            let place = || format!("tick {tick}, {from:?} to {to:?}, {moved:?}, {hits:?}");

            deepest = deepest.max(caves.depth(to, it.is_box));
            assert!(deepest < ALLOWED && !moved.squeezed, "{deepest} deep: {}", place());
            let run = f64::from(it.run * TICK);
            if it.rise <= 0.0 && caves.is_clear_run(from, run) {
                runs += 1;
                let error = (to[0] - from[0] - run).hypot(to[1] - from[1]);
                assert!(error < 2.0 * ALLOWED && moved.grounded, "snagged: {}", place());
            }
            it.rise = rotation.inverse().apply(moved.deflected).y / (cell * TICK);
            (it.at, it.grounded) = (to, moved.grounded);
        }
    }
    assert!(runs > count * ticks / 100, "only {runs} moves were on flat floors");
    format!("deepest {deepest:.1e} cells, and no snag in {runs} moves on flat floors")
}
