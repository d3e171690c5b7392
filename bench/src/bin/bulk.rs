//! Races each query in bulk against a loop of single queries.

use std::hint::black_box;

use quadrille::{Bullet, Collider, Filter, Id, Query, Vec2};
use quadrille_bench::{Entry, Options, Scene, Table, circle, digest, race, rect, world_of};

const ABOUT: &str = "\
Races each query in bulk, on one thread and on two, against a loop of single queries. A row is
named JOB/SCENE. The jobs are within, sparse, nearest-1, nearest-8 and bullets.";

const COUNT: usize = 100_000;

/// Lists the answers at some points, in bulk or not.
type Ask = Box<dyn FnMut(&Query<'_>, &[Vec2], bool, &mut Vec<(usize, Id)>) + Send>;

fn within() -> Ask {
    let mut list = Vec::new();
    Box::new(move |query, points, in_bulk, out| {
        if in_bulk {
            return query.within_each(points, 16.0, out).unwrap();
        }
        out.clear();
        for (at, &point) in points.iter().enumerate() {
            query.within(point, 16.0, &mut list);
            out.extend(list.iter().map(|&id| (at, id)));
        }
    })
}

fn nearest<const K: usize>() -> Ask {
    let (mut list, mut all) = (Vec::new(), Vec::new());
    Box::new(move |query, points, in_bulk, out| {
        out.clear();
        if in_bulk {
            query.k_nearest_each(points, K, f32::INFINITY, &mut all).unwrap();
            return out.extend(all.iter().map(|(at, near)| (*at, near.id)));
        }
        for (at, &point) in points.iter().enumerate() {
            if K == 1 {
                out.extend(query.nearest(point, f32::INFINITY).map(|near| (at, near.id)));
            } else {
                query.k_nearest(point, K, f32::INFINITY, &mut list);
                out.extend(list.iter().map(|near| (at, near.id)));
            }
        }
    })
}

fn bullets() -> Ask {
    let (mut bullets, mut hits, delta) = (Vec::new(), Vec::new(), Vec2::new(8.0, 5.0));
    Box::new(move |query, points, in_bulk, out| {
        out.clear();
        if in_bulk {
            bullets.clear();
            bullets.extend(points.iter().map(|&point| Bullet::point(point, delta)));
            query.cast_bullets(&bullets, &mut hits);
            return out.extend(hits.iter().map(|(at, hit)| (*at, hit.id)));
        }
        let hits = points.iter().map(|&point| query.cast_ray(point, delta)).enumerate();
        out.extend(hits.filter_map(|(at, hit)| Some((at, hit?.id))));
    })
}

type Maker = fn(Vec2) -> Collider;

fn main() {
    let options = Options::from_env(ABOUT);
    let mut table = Table::of_ratios("In bulk");
    // With each job, how many colliders there are for each point.
    let jobs: [(_, fn() -> Ask, _); 5] = [
        ("within", within, 1),
        ("sparse", within, 100),
        ("nearest-1", nearest::<1>, 1),
        ("nearest-8", nearest::<8>, 1),
        ("bullets", bullets, 1),
    ];
    let scenes: [(_, Maker); 3] = [("uniform", circle), ("clustered", circle), ("mixed", rect)];
    for (job, make, step) in jobs {
        for (name, collider) in scenes {
            let row = format!("{job}/{name}");
            if !options.wants(&row) {
                continue;
            }
            let scene = Scene::new(name, options.count(COUNT), options.seed);
            let world = &world_of(&scene, collider).0;
            let offset = |&centre: &Vec2| centre + Vec2::new(5.0, -7.0);
            let points = &Vec::from_iter(scene.centres.iter().step_by(step).map(offset));
            let frame = |threads, in_bulk| {
                let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                let (mut ask, mut out) = (make(), Vec::new());
                move |lap: &mut quadrille_bench::Lap| {
                    let query = black_box(world.query(Filter::ALL));
                    pool.install(|| lap.time(|| ask(&query, points, in_bulk, &mut out)));
                    lap.answer(digest(out.iter().map(|&(at, id)| id.to_bits() ^ (at as u64) << 1)));
                }
            };
            let entries = vec![
                Entry::ours("ours", frame(1, true)),
                Entry::ours("ours, 2 threads", frame(2, true)),
                Entry::peer("single queries", frame(1, false)),
            ];
            table.outcome(&row, &race(&options, entries));
        }
    }
}
