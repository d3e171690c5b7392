//! Races the tests between two shapes against parry's, with no index in the way.

mod twin;

use std::hint::black_box;

use fastrand::Rng;
use parry2d::query::{self, ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher};
use parry2d::query::{Ray, ShapeCastOptions};
use parry2d::{math, shape::SharedShape};
use quadrille::{Pose, Rotation, Shape, Vec2};
use quadrille_bench::{Entry, Lap, Options, Table, race};

const ABOUT: &str = "\
Races the tests between two shapes against parry's. A row is a job (overlap, contact, distance,
cast, ray) and two kinds (circle, box, turned, capsule, polygon), as in cast/circle-box.";

const KINDS: [&str; 5] = ["circle", "box", "turned", "capsule", "polygon"];
/// Too many for the branch predictor to learn, and few enough to stay in the cache.
const PAIRS: usize = 10_000;

/// Two placed shapes and a move of the first, in either library's types.
struct Case<S, P, V> {
    a: S,
    at: P,
    b: S,
    other_at: P,
    delta: V,
}

type Ours = Case<Shape, Pose, Vec2>;
type Theirs = Case<SharedShape, math::Pose, math::Vector>;

fn scatter(rng: &mut Rng, reach: f32) -> Vec2 {
    Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * (2.0 * reach)
}

fn placed(kind: &str, position: Vec2, rng: &mut Rng) -> (Shape, Pose) {
    let (width, height) = (0.5 + rng.f32(), 0.5 + rng.f32());
    let corner = |i: u8| Rotation::degrees(60.0 * f32::from(i)).apply([0.6 * width, 0.0]);
    let shape = match kind {
        "circle" => Shape::circle(0.5 * width),
        "capsule" => Shape::capsule([0.0, -0.3 * height], [0.0, 0.3 * height], 0.3 * width),
        "polygon" => Shape::polygon((0..6).map(corner)),
        _ => Shape::rect(width, height),
    };
    let degrees = if kind == "box" { 0.0 } else { 360.0 * rng.f32() };
    (shape.expect("the sizes are valid"), Pose::new(position, Rotation::degrees(degrees)))
}

/// The first shape is within `reach` of the second on each axis, and moves roughly towards it.
fn cases(options: &Options, kinds: [&str; 2], reach: f32) -> (Vec<Ours>, Vec<Theirs>) {
    let rng = &mut Rng::with_seed(options.seed);
    let both = |_| {
        let (place, offset) = (scatter(rng, 100.0), scatter(rng, reach));
        let ((a, at), (b, other_at)) =
            (placed(kinds[0], place + offset, rng), placed(kinds[1], place, rng));
        let delta = scatter(rng, 2.0) - offset;
        let theirs = Case {
            a: twin::shape(&a),
            at: twin::pose(at),
            b: twin::shape(&b),
            other_at: twin::pose(other_at),
            delta: twin::vector(delta),
        };
        (Case { a, at, b, other_at, delta }, theirs)
    };
    (0..options.count(PAIRS)).map(both).unzip()
}

fn each<C, T>(cases: &[C], mut test: impl FnMut(&C) -> T) -> impl FnMut(&mut Lap) {
    move |lap| lap.time(|| cases.iter().for_each(|case| _ = black_box(test(case))))
}

fn our_entry<'a>(job: &str, cases: &'a [Ours]) -> Entry<'a> {
    let name = "ours";
    match job {
        "overlap" => Entry::ours(name, each(cases, |c| c.a.overlaps(c.at, &c.b, c.other_at))),
        "contact" => Entry::ours(name, each(cases, |c| c.a.contact(c.at, &c.b, c.other_at))),
        "distance" => Entry::ours(name, each(cases, |c| c.a.distance(c.at, &c.b, c.other_at))),
        "cast" => Entry::ours(name, each(cases, |c| c.a.cast(c.at, c.delta, &c.b, c.other_at))),
        _ => Entry::ours(name, each(cases, |c| c.b.cast_ray(c.other_at, c.at.position, c.delta))),
    }
}

fn parry_entries<'a>(job: &str, cases: &'a [Theirs]) -> Vec<Entry<'a>> {
    let overlap = |c: &Theirs| query::intersection_test(&c.at, &*c.a, &c.other_at, &*c.b);
    let contact = |c: &Theirs| query::contact(&c.at, &*c.a, &c.other_at, &*c.b, 0.0);
    let mut manifolds = Vec::<ContactManifold<(), ()>>::new();
    let manifold = move |c: &Theirs| {
        let (relative, out) = (c.at.inv_mul(&c.other_at), &mut manifolds);
        out.clear();
        DefaultQueryDispatcher.contact_manifolds(&relative, &*c.a, &*c.b, 0.0, out, &mut None)
    };
    let distance = |c: &Theirs| query::closest_points(&c.at, &*c.a, &c.other_at, &*c.b, f32::MAX);
    let cast = |c: &Theirs| {
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        query::cast_shapes(&c.at, c.delta, &*c.a, &c.other_at, math::Vector::ZERO, &*c.b, options)
    };
    let ray = |c: &Theirs| {
        c.b.cast_ray_and_get_normal(&c.other_at, &Ray::new(c.at.translation, c.delta), 1.0, true)
    };
    match job {
        "overlap" => vec![Entry::peer("parry", each(cases, overlap))],
        "contact" => vec![
            Entry::peer("parry", each(cases, contact)),
            Entry::peer("parry, manifold", each(cases, manifold)),
        ],
        "distance" => vec![Entry::peer("parry", each(cases, distance))],
        "cast" => vec![Entry::peer("parry", each(cases, cast))],
        _ => vec![Entry::peer("parry", each(cases, ray))],
    }
}

fn main() {
    let options = Options::from_env(ABOUT);
    let mut table = Table::of_ratios("Two shapes");
    let jobs = [("overlap", 1.3), ("contact", 1.3), ("distance", 4.0), ("cast", 4.0), ("ray", 4.0)];
    for (job, reach) in jobs {
        for (i, first) in KINDS.into_iter().enumerate().take(if job == "ray" { 1 } else { 5 }) {
            for second in &KINDS[i..] {
                let kinds =
                    if job == "ray" { (*second).into() } else { format!("{first}-{second}") };
                if options.wants(&format!("{job}/{kinds}")) {
                    let (ours, theirs) = cases(&options, [first, second], reach);
                    let mut entries = parry_entries(job, &theirs);
                    entries.push(our_entry(job, &ours));
                    table.outcome(&format!("{job}, {kinds}"), &race(&options, entries));
                }
            }
        }
    }
}
