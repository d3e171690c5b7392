//! Times every frame of games in which things spawn and die, and the ground is dug.

use std::time::Instant;

use fastrand::Rng;
use quadrille::{Bullet, Collider, Filter, Id, Result, Tile, TileGrid, Vec2, World};
use quadrille_bench::{Options, Table, fail, millis, times, uniform};

const ABOUT: &str = "\
Times every frame while things spawn and die, and a crater is dug and split. The rows are pairs,
horde, balls and rigid.";
/// Frames in which the scene takes its shape, and frames that are timed after those.
const FRAMES: (usize, usize) = (300, 1000);
/// In each frame, one thing in this many dies and another spawns.
const LIFE: usize = 200;
/// Every so many frames, that many more in a hundred do so at once.
const WAVE: (usize, usize) = (60, 5);

/// A field of rock with caves in it, and things of about a cell's size.
struct Game {
    world: World,
    terrain: Id,
    side: f32,
    ids: Vec<Id>,
    rng: Rng,
}

type Spawn = fn(&mut Rng) -> Collider;
type Frame = Box<dyn FnMut(&mut Game) -> Result<()>>;

impl Game {
    fn new(count: usize, seed: u64) -> Result<Self> {
        let cells = (8 * count).isqrt() as u32;
        let is_rock = |[x, y]: [i32; 2]| {
            let is_rim = [x, y].iter().any(|&at| at < 16 || at >= cells as i32 - 16);
            is_rim || (x as f32 * 0.21).sin() + (y as f32 * 0.17).sin() > 1.2
        };
        let (grid, mut world) =
            (TileGrid::from_fn([1.0; 2], [cells; 2], |at| is_rock(at).into())?, World::new());
        let terrain = world.insert(Collider::tiles(grid).fixed())?;
        Ok(Self { world, terrain, side: cells as f32, ids: Vec::new(), rng: Rng::with_seed(seed) })
    }

    fn anywhere(&mut self) -> Vec2 {
        [0; 2].map(|_| uniform(&mut self.rng, 20.0, self.side - 20.0)).into()
    }

    fn spawn(&mut self, make: Spawn) -> Result<()> {
        let at = loop {
            let at = self.anywhere();
            if self.world.tile(self.terrain, [at.x as i32, at.y as i32]) == Some(Tile::EMPTY) {
                break at;
            }
        };
        self.ids.push(self.world.insert(make(&mut self.rng).at(at))?);
        Ok(())
    }

    fn churn(&mut self, frame: usize, make: Spawn) -> Result<()> {
        let wave = if frame.is_multiple_of(WAVE.0) { self.ids.len() * WAVE.1 / 100 } else { 0 };
        for _ in 0..self.ids.len() / LIFE + wave {
            self.world.remove(self.ids.swap_remove(self.rng.usize(..self.ids.len())));
            self.spawn(make)?;
        }
        let at = self.anywhere();
        let dig = |grid: &mut TileGrid| grid.fill_circle(at, 2.0, Tile::EMPTY);
        let ((min, size), mut pieces) = (self.world.edit_tiles(self.terrain, dig)??, Vec::new());
        self.world.split_islands_near(self.terrain, min, size, &mut pieces)?;
        pieces.into_iter().for_each(|piece| _ = self.world.remove(piece));
        Ok(())
    }
}

fn any_way(rng: &mut Rng, most: f32) -> Vec2 {
    [0; 2].map(|_| uniform(rng, -most, most)).into()
}

/// Everything is put somewhere near, and the events are listed.
fn pairs() -> Frame {
    let mut events = Vec::new();
    Box::new(move |Game { world, ids, rng, .. }| {
        for &id in &*ids {
            world.set_position(id, world.position(id).unwrap_or_default() + any_way(rng, 0.1))?;
        }
        world.events(&mut events)
    })
}

/// Everything walks to the middle, from where a hundred bullets are cast.
fn horde() -> Frame {
    let (mut deltas, mut positions, mut bullets, mut hits) =
        (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    Box::new(move |Game { world, ids, rng, side, .. }| {
        let middle = Vec2::splat(0.5 * *side);
        let way = |&id: &Id| (middle - world.position(id)?).try_normalize();
        deltas.clear();
        deltas.extend(ids.iter().map(|id| way(id).unwrap_or_default() * 0.1));
        world.move_crowd(ids, &deltas, &mut positions)?;
        bullets.clear();
        bullets.extend(
            (0..100).map(|_| Bullet::point(middle + any_way(rng, 30.0), any_way(rng, 2.0))),
        );
        world.query(Filter::SOLID).cast_bullets(&bullets, &mut hits);
        Ok(())
    })
}

fn step(gravity: f32) -> Frame {
    let mut impacts = Vec::new();
    Box::new(move |Game { world, .. }| {
        if world.gravity().y != gravity {
            world.set_gravity([0.0, gravity])?;
        }
        world.step(1.0 / 60.0, &mut impacts)
    })
}

/// The seconds that each timed frame took, in order.
fn play(count: usize, seed: u64, make: Spawn, mut frame: Frame) -> Result<Vec<f64>> {
    let mut game = Game::new(count, seed)?;
    (0..count).try_for_each(|_| game.spawn(make))?;
    let timed = |number| {
        let start = Instant::now();
        game.churn(number, make)?;
        frame(&mut game)?;
        Ok(start.elapsed().as_secs_f64())
    };
    let mut seconds =
        (0..FRAMES.0 + FRAMES.1).map(timed).collect::<Result<Vec<_>>>()?.split_off(FRAMES.0);
    seconds.sort_by(f64::total_cmp);
    Ok(seconds)
}

fn main() {
    let options = Options::from_env(ABOUT);
    let mut table =
        Table::new("Churn", &["Game", "Median, ms", "99th", "Worst", "99th over median"]);
    let games: [(_, _, Spawn, _); 4] = [
        ("pairs", 20_000, |_| Collider::circle(0.5), pairs()),
        ("horde", 20_000, |_| Collider::circle(0.5), horde()),
        ("balls", 5000, |rng| Collider::circle(0.4).velocity(any_way(rng, 6.0)), step(0.0)),
        ("rigid", 3000, |_| Collider::rect(0.9, 0.7).rigid(), step(-10.0)),
    ];
    for (name, count, make, frame) in games.into_iter().filter(|game| options.wants(game.0)) {
        let seconds = play(options.count(count), options.seed, make, frame)
            .unwrap_or_else(|error| fail(error));
        let figures @ [median, tail, _] =
            [FRAMES.1 / 2, FRAMES.1 * 99 / 100, FRAMES.1 - 1].map(|at| seconds[at]);
        table.row(&[&[name.into()][..], &figures.map(millis), &[times(tail / median)]].concat());
    }
}
