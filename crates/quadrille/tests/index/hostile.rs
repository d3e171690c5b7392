//! Every call on an index, with numbers at the ends of their range, agrees with brute force.

use fastrand::Rng;
use quadrille::{Aabb, BoxIndex, Method, Neighbors, Vec2};

const GOOD: [f32; 10] = [0.0, 1e-45, 1e-30, 1e-7, 0.5, 1.0, 3.0, 16_777_216.0, 5e8, 1e9];
const BAD: [f32; 4] = [2e9, f32::MAX, f32::INFINITY, f32::NAN];

/// One in `odds` is out of range.
fn number(rng: &mut Rng, odds: u32) -> f32 {
    let size = if rng.u32(..odds) == 0 { rng.choice(BAD) } else { rng.choice(GOOD) };
    size.unwrap() * if rng.u8(..3) == 0 { -1.0 } else { 1.0 }
}

fn point(rng: &mut Rng, odds: u32) -> Vec2 {
    Vec2::new(number(rng, odds), number(rng, odds))
}

fn boxes(rng: &mut Rng) -> Vec<Aabb> {
    let count = rng.choice([0, 1, 2, 9, 70, 300]).unwrap();
    let one = |_| {
        let corner = Aabb::point(point(rng, u32::MAX));
        if rng.u8(..8) == 0 { corner.union(Aabb::point(point(rng, u32::MAX))) } else { corner }
    };
    (0..count).map(one).collect()
}

fn sorted<T: Ord>(fill: impl FnOnce(&mut Vec<T>)) -> Vec<T> {
    let mut out = Vec::new();
    fill(&mut out);
    out.sort_unstable();
    out
}

/// The answers to the questions that `seed` chooses.
fn answers(method: Method, seed: u64) -> impl PartialEq + std::fmt::Debug {
    let rng = &mut Rng::with_seed(seed);
    let [mut index, mut other] = [(); 2].map(|()| {
        let mut index = BoxIndex::new();
        index.set_method(method);
        index.rebuild(&boxes(rng)).unwrap();
        index
    });
    let mut listed = Vec::new();
    index.for_each_index_cell(|cell| {
        assert!(cell.bounds.overlaps(cell.bounds), "{:?} under {method:?}", cell.bounds);
        listed.extend_from_slice(cell.items);
    });
    assert!((0..index.stats().items as u32).all(|item| listed.contains(&item)));

    let mut each = Neighbors::default();
    let k = rng.choice([0, 1, 5, usize::MAX]).unwrap();
    other.k_nearest_each(k.min(70), number(rng, 4), &mut each).unwrap();
    assert_eq!(each.of(u32::MAX), []);
    let pairs = sorted(|out| index.pairs(out).unwrap());
    let across = sorted(|out| index.pairs_with(&other, out).unwrap());
    let search = |_| {
        let (from, delta, reach) = (point(rng, 12), point(rng, 12), number(rng, 4));
        let (mut near, mut hits) = (Vec::new(), Vec::new());
        index.k_nearest(from, k, reach, &mut near);
        index.cast_ray_all(from, delta, &mut hits);
        assert!(near.iter().all(|near| near.distance <= reach));
        assert!(hits.iter().all(|hit| (0.0..=1.0).contains(&hit.fraction)));
        assert_eq!(index.cast_ray(from, delta), hits.first().copied());
        assert_eq!(index.cast_ray_any(from, delta), !hits.is_empty());
        let traced = index.trace_nearest(from, reach, &mut Vec::new());
        (near, traced, hits, sorted(|out| index.in_aabb(Aabb::new(from, delta), out)))
    };
    (pairs, across, each, Vec::from_iter((0..12).map(search)))
}

#[test]
fn extreme_numbers_and_settings_change_no_answer() {
    let rng = &mut Rng::with_seed(1);
    for seed in 0..80 {
        // NaN equals nothing, so it would fail too.
        let expected = answers(Method::brute_force(), seed);
        let [capacity, depth] = [(); 2].map(|()| rng.choice([0, 1, 40, u32::MAX]).unwrap());
        for method in [
            Method::auto(),
            Method::grid().cell_size(number(rng, 4)),
            Method::quadtree().node_capacity(capacity).max_depth(depth),
        ] {
            assert!(answers(method, seed) == expected, "seed {seed} under {method:?}");
        }
    }
}
