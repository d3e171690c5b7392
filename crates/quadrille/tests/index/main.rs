//! `BoxIndex` through its public interface, under every method.

#[path = "../support/allocator.rs"]
mod allocator;
mod cases;
mod few_and_many;
mod hostile;
mod inspect;
mod layouts;
mod limits;
mod memory;
mod nearest;
mod pairs;
mod rays;

use quadrille::{Aabb, BoxIndex, Method};

/// Each method, and the adjustable ones also with settings that suit nothing.
const METHODS: [Method; 8] = [
    Method::auto(),
    Method::brute_force(),
    Method::grid(),
    Method::grid().cell_size(32.0),
    Method::grid().cell_size(0.7),
    Method::quadtree(),
    Method::quadtree().node_capacity(1),
    Method::quadtree().node_capacity(4).max_depth(2),
];

/// The methods that are meant to scale.
const INDEXED: [Method; 3] = [Method::auto(), Method::grid(), Method::quadtree()];

fn index_of(method: Method, boxes: &[Aabb]) -> BoxIndex {
    let mut index = BoxIndex::new();
    index.set_method(method);
    index.rebuild(boxes).unwrap();
    index
}

fn each_index(boxes: &[Aabb]) -> impl Iterator<Item = BoxIndex> {
    METHODS.into_iter().map(|method| index_of(method, boxes))
}

fn sorted<T: Ord>(mut list: Vec<T>) -> Vec<T> {
    list.sort_unstable();
    list
}

fn pairs_of(index: &mut BoxIndex) -> Vec<(u32, u32)> {
    let mut pairs = vec![(9, 9)];
    index.pairs(&mut pairs).unwrap();
    sorted(pairs)
}

fn items_in(index: &BoxIndex, area: Aabb) -> Vec<u32> {
    let mut items = vec![9];
    index.in_aabb(area, &mut items);
    sorted(items)
}

/// Every overlap of one of `first` with one of `second`, found without the library.
fn plain_overlaps(first: &[Aabb], second: &[Aabb]) -> Vec<(u32, u32)> {
    let mut pairs = Vec::new();
    for (i, a) in (0..).zip(first) {
        for (j, b) in (0..).zip(second) {
            if (a.min.x <= b.max.x)
                & (b.min.x <= a.max.x)
                & (a.min.y <= b.max.y)
                & (b.min.y <= a.max.y)
            {
                pairs.push((i, j));
            }
        }
    }
    pairs
}

fn plain_pairs(boxes: &[Aabb]) -> Vec<(u32, u32)> {
    plain_overlaps(boxes, boxes).into_iter().filter(|(a, b)| a < b).collect()
}

/// Settings for property tests that run the same cases every time.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 64,
        ..Default::default()
    }
}
