//! Races Quadrille against its peers at finding every overlapping pair of boxes.

mod chart;
mod contenders;
#[path = "../../counting.rs"]
mod counting;
mod memory;
mod peers;

use std::cell::Cell;

use contenders::{Film, History};
use peers::{Build, DOUBLE_LOOP, PEERS};
use quadrille::Method;
use quadrille_bench::{
    Options, Outcome, Scene, Table, Timing, fail, geometric_mean, grouped, method_list, millis,
    our_name, race, times,
};

const ABOUT: &str = "\
Finds every overlapping pair, beside the peers. A row is named GROUP/SCENE, and the groups are
main, small, sizes, million, crowd, awkward, shuffled, first, methods and memory.

  --method A,B    Run ours with these: auto, brute-force, grid, quadtree
  --threads N     Run ours on this many threads
  --every-peer    Run even the peers that are far behind on a smaller scene
  --chart FILE    Draw the main group as SVG";

/// Beyond this many boxes, testing every pair is hopeless unless they all overlap.
const DOUBLE_LOOP_LIMIT: usize = 3000;
/// A larger scene is first run at this size, where a peer that goes quadratic does no harm.
const HEAT_COUNT: usize = 5000;
/// A peer this many times as slow as another in the heat is left out.
const HEAT_CUT: f64 = 2.5;

struct Group {
    name: &'static str,
    title: &'static str,
    scenes: &'static [&'static str],
    counts: &'static [usize],
    history: History,
    methods: &'static [Method],
    threads: &'static [usize],
}

const MAIN: Group = Group {
    name: "main",
    title: "The six scenes",
    scenes: &Scene::MAIN,
    counts: &[100_000],
    history: History::Kept,
    methods: &[Method::auto()],
    threads: &[1],
};

const GROUPS: [Group; 9] = [
    MAIN,
    Group { name: "small", title: "The six scenes, smaller", counts: &[1000, 10_000], ..MAIN },
    Group {
        name: "sizes",
        title: "From thirty boxes up",
        scenes: &["uniform", "sprites"],
        counts: &[30, 60, 100, 250, 500, 1000, 3000, 30_000, 300_000],
        ..MAIN
    },
    Group {
        name: "million",
        title: "A million boxes",
        scenes: &["uniform"],
        counts: &[1_000_000],
        threads: &[1, 2],
        ..MAIN
    },
    Group {
        name: "crowd",
        title: "Everything overlaps",
        scenes: &["crowd"],
        counts: &[30, 300, 2000],
        ..MAIN
    },
    Group {
        name: "awkward",
        title: "Awkward layouts",
        scenes: &Scene::AWKWARD,
        counts: &[50_000],
        ..MAIN
    },
    Group {
        name: "shuffled",
        title: "A new order each frame",
        scenes: &["uniform", "mixed", "clustered"],
        history: History::Shuffled,
        ..MAIN
    },
    Group {
        name: "first",
        title: "The first frame of a new index",
        scenes: &["uniform", "mixed", "clustered"],
        history: History::Forgotten,
        ..MAIN
    },
    Group {
        name: "methods",
        title: "The four methods",
        scenes: &["uniform", "mixed", "sprites"],
        counts: &[30, 250, 1000, 10_000, 100_000],
        methods: Method::ALL,
        ..MAIN
    },
];

struct Settings {
    options: Options,
    methods: Option<Vec<Method>>,
    threads: Option<usize>,
    every_peer: bool,
    chart: Option<String>,
}

impl Settings {
    fn from_env() -> Result<Self, pico_args::Error> {
        let mut args = pico_args::Arguments::from_env();
        Ok(Self {
            methods: args.opt_value_from_fn("--method", method_list)?,
            threads: args.opt_value_from_str("--threads")?,
            every_peer: args.contains("--every-peer"),
            chart: args.opt_value_from_str("--chart")?,
            options: Options::from_args(args, ABOUT),
        })
    }

    /// The peers with a chance of being the fastest on a row.
    fn peers(&self, group: &Group, scene: &str, count: usize) -> Vec<(&'static str, Build)> {
        let mut peers = PEERS.to_vec();
        peers.retain(|(name, _)| self.options.runs(name));
        peers.retain(|&(name, _)| {
            name != DOUBLE_LOOP || count <= DOUBLE_LOOP_LIMIT || scene == "crowd"
        });
        if count > 2 * HEAT_COUNT && peers.len() > 1 && !self.every_peer && group.name != MAIN.name
        {
            let pair_count = Cell::new(0);
            let scene = Scene::new(scene, HEAT_COUNT, self.options.seed);
            let film = Film::new(scene, group.history, &pair_count);
            let entries = peers.iter().flat_map(|&(name, build)| film.peer(name, build));
            let heat = race(&self.options.brief(), entries.collect());
            let cut = heat.fastest_peer().map(|fastest| HEAT_CUT * fastest.median);
            peers.retain(|(name, _)| heat.peer(name) <= cut);
        }
        peers
    }

    /// Races one row, and counts its pairs.
    fn run(&self, group: &Group, scene: &str, count: usize) -> (Outcome, usize) {
        let pair_count = Cell::new(0);
        let film =
            Film::new(Scene::new(scene, count, self.options.seed), group.history, &pair_count);
        let mut entries = Vec::new();
        for &method in self.methods.as_deref().unwrap_or(group.methods) {
            if method == Method::brute_force()
                && count > DOUBLE_LOOP_LIMIT
                && self.methods.is_none()
            {
                continue;
            }
            for &threads in self.threads.as_ref().map_or(group.threads, std::slice::from_ref) {
                let mut name = our_name(method);
                if threads > 1 {
                    name += &format!(", {threads} threads");
                }
                if self.options.runs(&name) {
                    entries.push(film.ours(&name, method, threads));
                }
            }
        }
        for (name, build) in self.peers(group, scene, count) {
            entries.extend(film.peer(name, build));
        }
        (race(&self.options, entries), pair_count.get())
    }

    /// Runs and prints the chosen rows of a group.
    fn report(&self, group: &Group) -> Vec<(&'static str, Outcome)> {
        let peers: Vec<_> =
            PEERS.iter().map(|peer| peer.0).filter(|name| self.options.runs(name)).collect();
        let columns =
            [&["Scene", "Boxes", "Pairs", "Ours", "Rebuild", "99th"][..], &peers, &["Ratio"]];
        let mut table = Table::new(&format!("{}, in ms a frame", group.title), &columns.concat());
        let counts = self.options.counts_or(group.counts);
        let mut rows = Vec::new();
        for &scene in group.scenes {
            for &count in
                counts.iter().filter(|_| self.options.wants(&format!("{}/{scene}", group.name)))
            {
                let (outcome, pairs) = self.run(group, scene, count);
                let mut print = |ours: Option<&Timing>| {
                    let variant = ours.map_or("", |ours| ours.name.trim_start_matches("ours"));
                    let mut cells =
                        vec![format!("{scene}{variant}"), grouped(count), grouped(pairs)];
                    cells.extend(
                        ours.map_or([0.0; 3], |t| [t.median, t.building, t.p99]).map(millis),
                    );
                    cells.extend(peers.iter().map(|name| millis(outcome.peer(name))));
                    cells.push(times(ours.and_then(|ours| outcome.ratio(ours))));
                    table.row(&cells);
                };
                outcome.ours.iter().for_each(|ours| print(Some(ours)));
                if outcome.ours.is_empty() {
                    print(None);
                }
                rows.push((scene, outcome));
            }
        }
        rows
    }

    fn summarise_main(&self, rows: &[(&str, Outcome)]) {
        let ratios: Vec<f64> =
            rows.iter().filter_map(|(_, outcome)| outcome.ratio(outcome.ours.first()?)).collect();
        if ratios.len() == Scene::MAIN.len() {
            println!("\nGeometric mean of the six: {}", times(geometric_mean(&ratios)));
        }
        if let Some(path) = &self.chart {
            let count = grouped(self.options.count(MAIN.counts[0]));
            let title = format!(
                "Every pair among {count} boxes: time for a frame, beside the fastest peer"
            );
            std::fs::write(path, chart::svg(&title, rows))
                .unwrap_or_else(|error| fail(format!("{path}: {error}")));
        }
    }
}

/// Says how the default method fared on its worst row, if it ran beside the others.
fn summarise_methods(rows: &[(&str, Outcome)]) {
    let lead = |(_, outcome): &(&str, Outcome)| {
        let auto = outcome.ours.iter().find(|ours| ours.name == our_name(Method::auto()))?;
        let is_other = |ours: &&Timing| Method::ALL[1..].iter().any(|&m| ours.name == our_name(m));
        outcome.ours.iter().filter(is_other).map(|ours| ours.median / auto.median).reduce(f64::min)
    };
    if let Some(least) = rows.iter().filter_map(lead).reduce(f64::min) {
        println!("\nAt worst, auto is {} as fast as the best other method.", times(least));
    }
}

fn main() {
    let settings = Settings::from_env().unwrap_or_else(|error| fail(error));
    let mut ran = false;
    for group in &GROUPS {
        let rows = settings.report(group);
        ran |= !rows.is_empty();
        if group.name == MAIN.name && !rows.is_empty() {
            settings.summarise_main(&rows);
        }
        summarise_methods(&rows);
    }
    let scalable = [Method::auto(), Method::grid(), Method::quadtree()];
    ran |= memory::report(&settings.options, settings.methods.as_deref().unwrap_or(&scalable));
    if !ran {
        fail("no row has that name; try --help");
    }
}
