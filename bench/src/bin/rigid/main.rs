//! Rigid bodies and joints, against Box2D and Rapier.
//!
//! The engines diverge, so each one's outcome is shown beside its time.

mod box2d;
mod engine;
mod quarry;
mod rapier;
mod scene;

use std::time::Instant;

use fastrand::Rng;
use quadrille_bench::{Caves, Options, Table, fail, grouped, millis, times};

use crate::box2d::Box2d;
use crate::engine::{Engine, Ours};
use crate::rapier::Rapier;
use crate::scene::{Form, Scene};

const ABOUT: &str = "\
Rigid bodies: pyramid, villages, heap, wrecks, quarry, net and tumbler. Also asleep, threads and
scaling, which are of ours alone. Each is one round of 600 steps.";
const STEPS: usize = 600;
/// Contenders take turns of this many steps, so that a slow spell of the machine falls on them all.
const TURN: usize = 50;
/// Ours may end with its heap this much higher or lower than the nearest peer's.
const HEIGHT_TOLERANCE: f32 = 0.05;

/// One engine's way through a scene.
struct Run<E: ?Sized = dyn Engine> {
    name: &'static str,
    seconds: Vec<f64>,
    /// The most that the mean gap in a hinge has been.
    stretch: f32,
    engine: Box<E>,
}

impl<E: Engine + ?Sized> Run<E> {
    fn new(name: &'static str, engine: Box<E>) -> Self {
        Self { name, seconds: Vec::new(), stretch: 0.0, engine }
    }

    fn play(&mut self, scene: &Scene, steps: usize) {
        for _ in 0..steps {
            let start = Instant::now();
            let craters = scene.craters.get(self.seconds.len()).into_iter().flatten();
            craters.for_each(|crater| self.engine.dig(crater));
            self.engine.step();
            self.seconds.push(start.elapsed().as_secs_f64());
        }
        let states = self.engine.states();
        let gaps = scene.hinges.iter().map(|hinge| {
            let [a, b] = hinge
                .bodies
                .map(|body| states[body].pose.to_world(hinge.at - scene.bodies[body].position));
            (a - b).length()
        });
        self.stretch = self.stretch.max(gaps.sum::<f32>() / scene.hinges.len().max(1) as f32);
    }

    fn mean(&self) -> f64 {
        self.seconds.iter().sum::<f64>() / self.seconds.len() as f64
    }

    fn percentile(&self, rank: usize) -> f64 {
        let mut sorted = self.seconds.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[sorted.len() * rank / 100]
    }

    /// The mean height and speed of the free bodies that are within bounds, and how many aren't.
    fn outcome(&self, scene: &Scene) -> (f32, f32, usize) {
        let (states, [min, max]) = (self.engine.states(), scene.bounds);
        let is_free = |at: &usize| scene.bodies.get(*at).is_none_or(|body| !body.is_fixed);
        let (inside, escaped): (Vec<_>, Vec<_>) = (0..states.len())
            .filter(is_free)
            .map(|at| &states[at])
            .partition(|state| state.center.max(min).min(max) == state.center);
        let mean = |of: fn(&&engine::State) -> f32| {
            inside.iter().map(of).sum::<f32>() / inside.len() as f32
        };
        (mean(|state| state.center.y), mean(|state| state.velocity.length()), escaped.len())
    }
}

fn ours(scene: &Scene) -> Box<Ours> {
    Box::new(Ours::new(scene).unwrap_or_else(|error| fail(error)))
}

fn race(options: &Options, table: &mut Table, name: &str, scene: &Scene) {
    let has_grids = scene.bodies.iter().any(|body| matches!(body.form, Form::Tiles(_)));
    let mut runs: Vec<Run> = vec![
        Run::new("ours", ours(scene)),
        Run::new("box2d", Box::new(Box2d::new(scene))),
        Run::new("rapier", Box::new(Rapier::new(scene, false))),
    ];
    runs.extend(
        has_grids.then(|| {
            Run::<dyn Engine>::new("rapier, compounds", Box::new(Rapier::new(scene, true)))
        }),
    );
    runs.retain(|run| options.runs(run.name));
    for _ in 0..STEPS / TURN {
        runs.iter_mut().for_each(|run| run.play(scene, TURN));
    }
    let peers = || runs.iter().filter(|run| run.name != "ours");
    for run in &runs {
        let (height, speed, escaped) = run.outcome(scene);
        let fastest = peers().map(Run::mean).reduce(f64::min).filter(|_| run.name == "ours");
        let timing = [run.mean(), run.percentile(50), run.percentile(99)].map(millis);
        let outcome = [
            format!("{height:.2}"),
            format!("{speed:.4}"),
            escaped.to_string(),
            format!("{:.4}", run.stretch),
        ];
        let ratio = times(fastest.map(|peer| peer / run.mean()));
        table.row(&[&[format!("{name}: {}", run.name)][..], &timing, &[ratio], &outcome].concat());
        let is_level = |peer: &Run| (height / peer.outcome(scene).0 - 1.0).abs() < HEIGHT_TOLERANCE;
        if fastest.is_some() && (escaped > 0 || scene.hinges.is_empty() && !peers().any(is_level)) {
            eprintln!("warning: our outcome of {name} is worse than the peers'");
        }
    }
}

/// Plays a scene awake, lets it fall asleep, and plays it again.
fn asleep(table: &mut Table, name: &str, scene: &Scene) {
    let mut run = Run::new("ours", ours(scene));
    run.play(scene, STEPS);
    let (awake, Ours { world, .. }) = (run.mean(), &mut *run.engine);
    world.set_sleeping(true);
    let waited = (0..5 * STEPS).position(|_| {
        run.engine.step();
        run.engine.world.moved_bodies().is_empty()
    });
    run.seconds.clear();
    run.play(scene, STEPS);
    let share = format!("{:.4}%", 100.0 * run.mean() / awake);
    let waited = waited.map_or("never".into(), |steps| steps.to_string());
    table.row(&[name.into(), millis(awake), waited, millis(run.mean()), share]);
}

fn mean_on_threads(scene: &Scene, threads: usize) -> f64 {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| {
        let mut run = Run::new("ours", ours(scene));
        run.play(scene, STEPS);
        run.mean()
    })
}

fn main() {
    let options = Options::from_env(ABOUT);
    let rng = || Rng::with_seed(options.seed);
    let scenes: [(&str, &dyn Fn() -> Option<Scene>); 7] = [
        ("pyramid", &|| Some(Scene::pyramids(1, options.count(90)))),
        ("villages", &|| Some(Scene::pyramids(options.count(80), 9))),
        ("heap", &|| Some(Scene::heap(options.count(6000), &mut rng()))),
        ("wrecks", &|| Some(Scene::wrecks(&mut rng()))),
        ("quarry", &|| Some(Scene::quarry(&Caves::load()?, STEPS, &mut rng()))),
        ("net", &|| Some(Scene::net(options.count(100)))),
        ("tumbler", &|| Some(Scene::tumbler(options.count(2000)))),
    ];
    let chosen = |job: &'static str, count: usize| {
        let wanted =
            scenes[..count].iter().filter(|(name, _)| options.wants(&format!("{job}/{name}")));
        wanted.filter_map(|(name, make)| Some((*name, make()?))).collect::<Vec<_>>()
    };

    let columns =
        ["Scene", "Mean, ms", "Median", "99th", "Ratio", "Height", "Speed", "Escaped", "Stretch"];
    let mut table = Table::new("Awake", &columns);
    chosen("awake", 7).iter().for_each(|(name, scene)| race(&options, &mut table, name, scene));

    let mut table =
        Table::new("Asleep", &["Scene", "Awake, ms", "Steps to sleep", "Asleep, ms", "Share"]);
    chosen("asleep", 4).iter().for_each(|(name, scene)| asleep(&mut table, name, scene));

    let mut table = Table::new("Threads", &["Scene", "One, ms", "Two, ms", "Gain"]);
    for (name, scene) in chosen("threads", 4) {
        let [one, two] = [1, 2].map(|threads| mean_on_threads(&scene, threads));
        table.row(&[name.into(), millis(one), millis(two), times(one / two)]);
    }

    let mut table = Table::new("Heaps of one depth", &["Bodies", "Mean, ms", "ns a body"]);
    for &count in
        options.counts_or(&[1500, 6000, 20_000, 50_000]).iter().filter(|_| options.wants("scaling"))
    {
        let mean = mean_on_threads(&Scene::heap(count, &mut rng()), 1);
        table.row(&[grouped(count), millis(mean), format!("{:.0}", 1e9 * mean / count as f64)]);
    }
}
