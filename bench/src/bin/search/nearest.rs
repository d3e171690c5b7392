//! Every point moves, the index is rebuilt, and each point finds its nearest others.

use std::num::NonZero;

use kiddo::{ImmutableKdTree, SquaredEuclidean};
use quadrille::{Aabb, Method, Neighbors};
use quadrille_bench::{Entry, Lap, Options, Outcome, Scene, digest, index_with, our_name, race};
use rstar::RTree;
use rstar::primitives::GeomWithData;

pub fn run(options: &Options, methods: &[Method], scene: &Scene, k: usize) -> Outcome {
    let k = k.min(scene.centres.len() - 1);
    let mut entries: Vec<_> =
        methods.iter().map(|&method| ours(scene.clone(), method, k)).collect();
    entries.extend([
        peer("kiddo", scene.clone(), k, kiddo_in_tree_order),
        peer("kiddo", scene.clone(), k, kiddo_in_a_batch),
        peer("rstar", scene.clone(), k, rstar),
    ]);
    race(options, entries)
}

/// Distances are compared and not items, because the peers break ties in their own ways.
fn answer(distances: impl Iterator<Item = (u32, f32)>) -> u64 {
    digest(distances.map(|(item, distance)| u64::from(item) << 32 | u64::from(distance.to_bits())))
}

fn ours<'a>(mut scene: Scene, method: Method, k: usize) -> Entry<'a> {
    let (mut index, mut points, mut found) = (index_with(method), Vec::new(), Neighbors::default());
    Entry::ours(our_name(method), move |lap| {
        scene.step();
        points.clear();
        points.extend(scene.centres.iter().map(|&centre| Aabb::point(centre)));
        lap.time_build(|| index.rebuild(&points).unwrap());
        lap.time(|| index.k_nearest_each(k, f32::INFINITY, &mut found).unwrap());
        let of = |item| found.of(item).iter().map(move |near| (item, near.distance));
        lap.answer(answer((0..points.len() as u32).flat_map(of)));
    })
}

/// For each neighbour: who asked, who was found, and the squared distance.
type Found = Vec<(u32, u32, f32)>;

/// A peer's search is for one more than `k`, since each point finds itself first.
type Search = fn(&[[f32; 2]], NonZero<usize>, &mut Found, &mut Lap);

fn peer<'a>(name: &str, mut scene: Scene, k: usize, search: Search) -> Entry<'a> {
    let (mut points, mut found) = (Vec::new(), Found::new());
    Entry::peer(name, move |lap| {
        scene.step();
        points.clear();
        points.extend(scene.centres.iter().map(|centre| centre.to_array()));
        found.clear();
        search(&points, NonZero::<usize>::MIN.saturating_add(k), &mut found, lap);
        lap.answer(answer(found.iter().map(|&(item, _, squared)| (item, squared.sqrt()))));
    })
}

type KdTree = ImmutableKdTree<f32, 2>;

/// Asking in the tree's own order keeps the nodes in the cache.
fn kiddo_in_tree_order(points: &[[f32; 2]], count: NonZero<usize>, out: &mut Found, lap: &mut Lap) {
    let tree = lap.time_build(|| KdTree::new_from_slice(points).unwrap());
    lap.time(|| {
        for (item, point) in tree.iter() {
            let found = tree.query(&point).nearest_n::<SquaredEuclidean<f32>>(count).execute();
            out.extend(found[1..].iter().map(|near| (item, near.item, near.distance)));
        }
    });
}

fn kiddo_in_a_batch(points: &[[f32; 2]], count: NonZero<usize>, out: &mut Found, lap: &mut Lap) {
    let tree = lap.time_build(|| KdTree::new_from_slice(points).unwrap());
    lap.time(|| {
        let all = tree.query_batch(points).nearest_n::<SquaredEuclidean<f32>>(count).execute();
        for item in 0..points.len() {
            out.extend(all[item][1..].iter().map(|near| (item as u32, near.item, near.distance)));
        }
    });
}

fn rstar(points: &[[f32; 2]], count: NonZero<usize>, out: &mut Found, lap: &mut Lap) {
    let entries = (0..).zip(points).map(|(item, &point)| GeomWithData::new(point, item));
    let tree = lap.time_build(|| RTree::bulk_load(entries.collect()));
    lap.time(|| {
        for from in tree.iter() {
            let found = tree.nearest_neighbor_iter_with_distance_2(*from.geom()).take(count.get());
            out.extend(found.skip(1).map(|(near, squared)| (from.data, near.data, squared)));
        }
    });
}
