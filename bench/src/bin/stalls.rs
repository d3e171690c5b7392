//! Times calls in the conditions that could make them stall a frame.

use std::hint::black_box;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use quadrille::{BoxIndex, Collider, Filter, Vec2};
use quadrille_bench::{Options, Scene, Table, circle, millis, world_of};

const ABOUT: &str =
    "Times calls that could stall a frame. The rows are idle-pool, busy-pool and rare-mask.";
const CALLS: usize = 300;

/// The seconds that each call took.
fn time(mut call: impl FnMut(usize)) -> Vec<f64> {
    let timed = |at| {
        let start = Instant::now();
        call(at);
        start.elapsed().as_secs_f64()
    };
    (0..CALLS + 2).map(timed).skip(2).collect()
}

/// Rebuilds 40,000 boxes and lists their pairs, from one thread of a pool of two. The other may be
/// busy with a job of the game's, with a further one queued.
fn pairs(options: &Options, is_busy: bool) -> Vec<f64> {
    let boxes = Vec::from_iter(Scene::new("uniform", 40_000, options.seed).boxes());
    let (mut index, mut pairs, is_over) = (BoxIndex::new(), Vec::new(), AtomicBool::new(!is_busy));
    rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap().scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|_| {
                while !is_over.load(Ordering::Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        let times = time(|_| {
            index.rebuild(&boxes).unwrap();
            index.pairs(&mut pairs).unwrap();
        });
        is_over.store(true, Ordering::Relaxed);
        times
    })
}

/// Finds the nearest of 4 colliders among 100,000.
fn rare_mask(options: &Options) -> Vec<f64> {
    let scene = Scene::new("uniform", 100_000, options.seed);
    let mut world = world_of(&scene, circle).0;
    for &centre in &scene.centres[..4] {
        world.insert(Collider::circle(2.0).at(centre + Vec2::X).layers(2)).unwrap();
    }
    let query = world.query(Filter::ALL.mask(2));
    time(|at| assert!(black_box(query.nearest(scene.centres[at], f32::INFINITY)).is_some()))
}

/// Gives the time of each call.
type Job = fn(&Options) -> Vec<f64>;

fn main() {
    let options = Options::from_env(ABOUT);
    let mut table = Table::new("Stalls", &["Call", "Median, ms", "Mean", "99th", "Worst"]);
    let rows: [(_, Job); 3] = [
        ("idle-pool", |options| pairs(options, false)),
        ("busy-pool", |options| pairs(options, true)),
        ("rare-mask", rare_mask),
    ];
    for (name, run) in rows.into_iter().filter(|row| options.wants(row.0)) {
        let mut times = run(&options);
        times.sort_by(f64::total_cmp);
        let mean = times.iter().sum::<f64>() / CALLS as f64;
        let figures = [times[CALLS / 2], mean, times[CALLS * 99 / 100], times[CALLS - 1]];
        table.row(&Vec::from_iter([name.into()].into_iter().chain(figures.map(millis))));
    }
}
