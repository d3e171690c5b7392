//! Races `World::move_crowd` against a hand-written grid, at equal overlap.
//!
//! More rounds leave less overlap, so the grid is raced at the fewest rounds, from 2 to 8, that
//! leave no more than ours does. Standing still leaves none, so distance to the goal is checked too.

#[path = "../../counting.rs"]
mod counting;
mod field;
mod grid;

use std::cell::RefCell;
use std::rc::Rc;

use field::{Field, Quality, RADIUS};
use quadrille::{Collider, CrowdOptions, Vec2, World};
use quadrille_bench::{Entry, Lap, Options, Table, fail, grouped, millis, race, times};

const ABOUT: &str = "\
Races World::move_crowd against a hand-written grid. The rows are 20000 and 1000000.

  --firmness N    Give ours this many rounds, in place of the default
  --grid N        Give the grid this many rounds, without first comparing overlaps";

/// Ticks that are not timed, after which all have bunched.
const SETTLING: usize = 200;
/// Overlap and distance are the means of this many ticks after that.
const MEASURED: usize = 10;
/// Agents bunch alike in every square, so a field of this many shows what a larger one would.
const SAMPLE: usize = 20_000;
const GRID_ROUNDS: std::ops::RangeInclusive<usize> = 2..=8;
/// How much farther from their goals than under the grid's most rounds our agents may end.
const FARTHEST: f64 = 1.1;

/// Moves the agents by their deltas, and leaves their new positions in the list.
type Tick<'a> = Box<dyn FnMut(&[Vec2], &mut Vec<Vec2>) + Send + 'a>;

fn main() {
    let mut args = pico_args::Arguments::from_env();
    let firmness: Option<u32> = args.opt_value_from_str("--firmness").unwrap_or_else(|e| fail(e));
    let crowd = firmness.map_or(CrowdOptions::new(), |rounds| CrowdOptions::new().rounds(rounds));
    let grid_rounds: Option<usize> = args.opt_value_from_str("--grid").unwrap_or_else(|e| fail(e));
    let options = Options::from_args(args, ABOUT);

    let sample = Field::new(options.count(SAMPLE).min(SAMPLE), options.seed);
    let grid_rounds = grid_rounds.unwrap_or_else(|| equal_overlap(&sample, crowd));
    let columns = ["Agents", "Ours, ms", "99th", "Grid, ms", "Ratio", "Overlap", "Grid's", "Bytes"];
    let title = format!("Against the grid at {grid_rounds} rounds, on one thread");
    let mut table = Table::new(&title, &columns);
    for &count in options.counts_or(&[20_000, 1_000_000]) {
        if options.wants(&count.to_string()) {
            run(&options, Field::new(count, options.seed), (crowd, grid_rounds), &mut table);
        }
    }
}

/// Prints how well each keeps a field apart, and picks the grid's rounds.
fn equal_overlap(field: &Field, crowd: CrowdOptions) -> usize {
    let columns = ["Contender", "Overlap", "Deepest", "To goal", "Tremble"];
    let mut table = Table::new("Once they have bunched", &columns);
    let mut judge = |name: String, mut tick: Tick| {
        let mut positions = field.starts.clone();
        field.play(&mut tick, &mut positions, SETTLING);
        let quality = field.judge(&mut tick, &mut positions, MEASURED);
        let figures = [quality.overlap, quality.deepest, quality.distance, quality.tremble];
        table.row(&[&[name][..], &figures.map(|figure| format!("{figure:.3}"))].concat());
        quality
    };
    let ours = judge("ours".into(), ours(field, &field.starts, crowd));
    let of_grid =
        |rounds| (rounds, judge(format!("grid, {rounds} rounds"), grid::new(field, rounds)));
    let grids: Vec<(usize, Quality)> = GRID_ROUNDS.map(of_grid).collect();
    let (loosest, firmest) = (grids[0], grids[grids.len() - 1]);
    if ours.overlap > loosest.1.overlap || ours.distance > FARTHEST * firmest.1.distance {
        fail("our agents overlap too much, or keep too far from their goals");
    }
    grids.iter().find(|(_, grid)| grid.overlap <= ours.overlap).unwrap_or(&firmest).0
}

fn ours<'a>(field: &Field, positions: &[Vec2], crowd: CrowdOptions) -> Tick<'a> {
    let mut world = World::new();
    world.insert(Collider::tiles(field.tiles()).fixed()).unwrap();
    let insert = |&position| world.insert(Collider::circle(RADIUS).at(position)).unwrap();
    let ids: Vec<_> = positions.iter().map(insert).collect();
    Box::new(move |deltas, positions| {
        world.move_crowd_with(&ids, deltas, &crowd, positions).unwrap()
    })
}

/// Every contender starts from the same bunches, which ours has made.
fn run(options: &Options, field: Field, (crowd, rounds): (CrowdOptions, usize), table: &mut Table) {
    let two = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap_or_else(|e| fail(e));
    let mut bunched = field.starts.clone();
    two.install(|| field.play(&mut ours(&field, &field.starts, crowd), &mut bunched, SETTLING));

    let (before, mut positions) = (counting::held(), bunched.clone());
    let mut tick = ours(&field, &bunched, crowd);
    field.play(&mut tick, &mut positions, 2);
    let bytes = counting::held().wrapping_sub(before) / bunched.len() - size_of::<Vec2>();
    drop((tick, positions));

    let mut ends = Vec::new();
    let mut entry = |name: &str| {
        let is_ours = name != "grid";
        let tick = if is_ours { ours(&field, &bunched, crowd) } else { grid::new(&field, rounds) };
        let (field, pool, mut deltas) =
            (&field, name.contains("threads").then_some(&two), Vec::new());
        let (mut tick, end) = (tick, Rc::new(RefCell::new(bunched.clone())));
        ends.push((name.to_string(), end.clone()));
        let frame = move |lap: &mut Lap| {
            let positions = &mut *end.borrow_mut();
            field.steer(positions, &mut deltas);
            let mut timed = || lap.time(|| tick(&deltas, positions));
            match pool {
                Some(pool) => pool.install(timed),
                None => timed(),
            }
        };
        if is_ours { Entry::ours(name, frame) } else { Entry::peer(name, frame) }
    };
    let outcome = race(options, ["ours", "ours, 2 threads", "grid"].map(&mut entry).into());

    let overlap = |name: &str| {
        let end = &ends.iter().find(|(of, _)| of == name).unwrap().1.borrow();
        if name != "grid" {
            field.check_walls(end);
        }
        if options.runs(name) { format!("{:.3}", field.overlaps(end).0) } else { "-".into() }
    };
    for ours in &outcome.ours {
        table.row(&[
            format!("{}{}", grouped(bunched.len()), ours.name.trim_start_matches("ours")),
            millis(ours.median),
            millis(ours.p99),
            millis(outcome.peer("grid")),
            times(outcome.ratio(ours)),
            overlap(&ours.name),
            overlap("grid"),
            bytes.to_string(),
        ]);
    }
}
