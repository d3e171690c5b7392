//! Times whole ticks of the demo scenes, against the same ticks with a scalar double loop.

use std::hint::black_box;

use quadrille::Method;
use quadrille_bench::{Entry, Lap, Options, Table, fail, grouped, millis, race, times};
use quadrille_scenes::{Input, Kind, Settings};

const ABOUT: &str = "\
Whole ticks of the demo scenes, played by bots. Rows are swarm, tanks and crowd.
The double loop is Method::brute_force(), which tests each box against each other in turn.";
/// A small scene's lap is this many ticks, as one is too short for the clock.
const BATCH: usize = 20;

/// Runs a scene's laps. Each ends with the state, so that methods are held to the same result.
fn laps(kind: Kind, count: usize, seed: u64, method: Method) -> impl FnMut(&mut Lap) + Send {
    let mut settings = Settings::default();
    (settings.count, settings.seed) = (Some(count), seed);
    let mut scene = kind.start(&settings).unwrap_or_else(|error| fail(error));
    scene.set_method(method);
    let ticks = if count > 10_000 { 1 } else { BATCH };
    move |lap| {
        lap.batch(ticks);
        lap.time(|| {
            for _ in 0..ticks {
                black_box(scene.tick(&Input::default()).unwrap_or_else(|error| fail(error)));
            }
        });
        lap.answer(scene.state());
    }
}

fn main() {
    let options = Options::from_env(ABOUT);
    let mut table = Table::new("One thread, ms a tick", &["scene", "auto", "loop", "ratio"]);
    for (kind, counts) in [(Kind::Swarm, &[1000][..]), (Kind::Tanks, &[30, 100, 300])] {
        for &count in options.counts_or(counts).iter().filter(|_| options.wants(kind.name())) {
            let under = |method| laps(kind, count, options.seed, method);
            let ours = Entry::ours("ours", under(Method::auto()));
            let outcome =
                race(&options, vec![ours, Entry::peer("loop", under(Method::brute_force()))]);
            let ours = outcome.ours.first();
            table.row(&[
                format!("{} {}", kind.name(), grouped(count)),
                millis(ours.map(|ours| ours.median)),
                millis(outcome.peer("loop")),
                times(ours.and_then(|ours| outcome.ratio(ours))),
            ]);
        }
    }
    if options.wants("crowd") {
        crowd(&options);
    }
}

fn crowd(options: &Options) {
    let mut table = Table::new("A large swarm", &["agents", "threads", "ms a tick", "ticks/s"]);
    for &count in options.counts_or(&[100_000]) {
        for threads in [1, 2] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            let pool = pool.unwrap_or_else(|error| fail(error));
            let mut next = laps(Kind::Swarm, count, options.seed, Method::auto());
            let entry = Entry::ours("ours", |lap| pool.install(|| next(lap)));
            for timing in race(options, vec![entry]).ours {
                let rate = format!("{:.0}", 1.0 / timing.median);
                table.row(&[grouped(count), threads.to_string(), millis(timing.median), rate]);
            }
        }
    }
}
