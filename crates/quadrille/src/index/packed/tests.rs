//! Holds every kernel, under every instruction set, equal to brute force.

use alloc::vec::Vec;

use fastrand::Rng;

use super::{MAX_LEVELS, Packed};
use crate::index::testing::{
    LAYOUTS, collect, each_scene, layout, overlapping, some_point, spread,
};
use crate::index::{Neighbor, Neighbors, PairSink, Search, Sweep, brute};
use crate::math::{Aabb, Vec2};

const RANGE: f32 = 1e10;

/// Shows the scenes to one index, so that its plans go stale.
fn each_frame(seed: u64, mut test: impl FnMut(&mut Packed, &[Aabb], &mut Rng)) {
    let mut packed = Packed::default();
    each_scene(seed, |engine, boxes, rng| {
        packed.engine = engine;
        assert!(packed.rebuild(boxes, RANGE));
        test(&mut packed, boxes, rng);
    });
}

#[test]
fn pairs_equal_brute_force() {
    each_frame(1, |packed, boxes, _| {
        assert_eq!(collect(|sink| packed.pairs(sink)), collect(|sink| brute::pairs(boxes, sink)));
    });
}

#[test]
fn items_keep_their_numbers_through_every_level() {
    let rng = &mut Rng::with_seed(9);
    let make = |item: usize| {
        let size = match item % 200 {
            0..150 => Vec2::splat(4.0),
            150..199 => Vec2::new(0.1, 2000.0),
            _ => Vec2::new(3000.0, 2000.0),
        };
        Aabb::around(spread(rng, 600.0) + Vec2::new(size.y + size.x, 0.0), size)
    };
    let boxes: Vec<_> = (0..6000).map(make).collect();
    let mut packed = Packed::default();
    assert!(packed.rebuild(&boxes, RANGE));
    assert_eq!(packed.depth, MAX_LEVELS);
    assert_eq!(collect(|sink| packed.pairs(sink)), collect(|sink| brute::pairs(&boxes, sink)));
}

#[test]
fn pairs_across_two_indexes_equal_brute_force() {
    let mut other = Packed::default();
    each_frame(2, |packed, boxes, rng| {
        let others = layout(rng.usize(..LAYOUTS), rng.usize(..700), rng);
        assert!(other.rebuild(&others, RANGE));
        let expected = (0..)
            .zip(boxes)
            .flat_map(|(a, &aabb)| overlapping(&others[..], aabb).into_iter().map(move |b| (a, b)));
        assert_eq!(collect(|sink| packed.pairs_with(&other, sink)), expected.collect::<Vec<_>>());
    });
}

#[test]
fn areas_equal_brute_force_in_a_copy_too() {
    let mut copy = Packed::default();
    each_frame(3, |packed, boxes, rng| {
        copy.clone_from(packed);
        let mut unpacked = alloc::vec![Aabb::EMPTY; boxes.len()];
        copy.unpack(&mut unpacked);
        assert_eq!(unpacked, boxes);
        for round in 0..20 {
            let (a, b) = (some_point(boxes, rng), some_point(boxes, rng));
            let area = match round {
                0 => Aabb::point(a).grown(f32::INFINITY),
                1 => Aabb::new(a, [f32::INFINITY; 2]),
                2..10 => Aabb::point(a),
                _ => Aabb::new(a.min(b), a.max(b)),
            };
            assert_eq!(overlapping(&copy, area), overlapping(boxes, area));
        }
    });
}

#[test]
fn sweeps_visit_what_they_enter_once() {
    each_frame(4, |packed, boxes, rng| {
        for _ in 0..20 {
            let from = some_point(boxes, rng);
            let mut delta = some_point(boxes, rng) - from;
            delta =
                [delta, delta, Vec2::new(delta.x, 0.0), Vec2::new(-0.0, delta.y)][rng.usize(..4)];
            let start = Aabb::point(from).grown([0.0, 30.0][rng.usize(..2)]);
            let sweep = Sweep::new(start, delta);
            // With no margin for rounding, it enters only what must be visited.
            let tight = Sweep { start: start.grown(1e-30), ..sweep };
            let entered = |aabb: &Aabb| tight.enters(*aabb, 1.0).unwrap_or(1.0);

            let mut visits = alloc::vec![0; boxes.len()];
            packed.visit_sweep(&sweep, 1.0, |item, aabb| {
                assert_eq!(aabb, boxes[item as usize]);
                visits[item as usize] += 1;
                1.0
            });
            for (&aabb, visits) in boxes.iter().zip(visits) {
                let [least, most] =
                    [&tight, &sweep].map(|by| i32::from(by.enters(aabb, 1.0).is_some()));
                assert!(
                    (least..=most).contains(&visits),
                    "{visits} visits of {aabb:?} by {sweep:?}"
                );
            }

            let mut first = 1f32;
            packed.visit_sweep(&sweep, 1.0, |_, aabb| {
                first = first.min(entered(&aabb));
                first
            });
            assert_eq!(first, boxes.iter().map(entered).fold(1.0, f32::min));
        }
    });
}

#[test]
fn nearest_searches_equal_brute_force() {
    each_frame(5, |packed, boxes, rng| {
        for _ in 0..20 {
            let point = some_point(boxes, rng);
            let gaps = boxes.iter().map(|aabb| aabb.distance_squared(point));
            let limit = [0.0, 400.0, f32::INFINITY][rng.usize(..3)];
            let mut within = Vec::new();
            packed.visit_nearest(point, limit, |item, _| {
                within.push(item);
                limit
            });
            within.sort_unstable();
            let expected = (0..).zip(gaps.clone()).filter(|(_, gap)| *gap <= limit);
            assert_eq!(within, expected.map(|(item, _)| item).collect::<Vec<_>>());

            let least =
                packed.visit_nearest(point, f32::INFINITY, |_, aabb| aabb.distance_squared(point));
            assert_eq!(least, gaps.fold(f32::INFINITY, f32::min));
        }
    });
}

#[test]
fn neighbors_that_are_listed_equal_brute_force() {
    let (mut listed, mut asked) = (0, 0);
    let mut out = Neighbors::default();
    each_frame(10, |packed, boxes, rng| {
        let (k, max_distance) = (rng.usize(1..=16), [3.0, f32::INFINITY][rng.usize(..2)]);
        out.begin(boxes.len());
        packed.list_neighbors(k, max_distance, &mut out);
        for (item, from) in (0..).zip(boxes).step_by(17) {
            let others = (0..).zip(boxes).filter(|(other, _)| *other != item);
            let mut expected: Vec<_> = others
                .map(|(item, to)| {
                    let gap = (to.min - from.max).max(from.min - to.max).max(Vec2::ZERO);
                    Neighbor { item, distance: gap.length_squared().sqrt() }
                })
                .filter(|neighbor| neighbor.distance <= max_distance)
                .collect();
            expected.sort_unstable_by(Neighbor::order);
            expected.truncate(k);
            asked += usize::from(!expected.is_empty());
            if !out.of(item).is_empty() {
                assert_eq!(out.of(item), expected);
                listed += 1;
            }
        }
    });
    assert!(2 * listed > asked, "only {listed} of {asked} were listed");
}

#[test]
fn a_bad_box_is_refused_and_changes_nothing() {
    each_frame(6, |packed, boxes, rng| {
        let mut bad = layout(rng.usize(..LAYOUTS), boxes.len() + 1, rng);
        let Aabb { min, max } = &mut bad[rng.usize(..=boxes.len())];
        let side = rng.usize(..4);
        let outwards = if side < 2 { -1.0 } else { 1.0 };
        let numbers =
            [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 2e10 * outwards, -1e10 * outwards];
        *[&mut min.x, &mut min.y, &mut max.x, &mut max.y][side] =
            numbers[rng.usize(..numbers.len())];
        assert!(!packed.rebuild(&bad, RANGE));
        let area = Aabb::point(some_point(boxes, rng)).grown(50.0);
        assert_eq!(overlapping(packed, area), overlapping(boxes, area));
    });
}

#[test]
fn any_number_of_threads_finds_the_same_pairs_up_to_the_limit() {
    for threads in [1, 2, 7] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let (mut packed, rng) = (Packed::default(), &mut Rng::with_seed(7));
        pool.install(|| {
            for kind in 0..LAYOUTS {
                let boxes = layout(kind, 3000, rng);
                assert!(packed.rebuild(&boxes, RANGE));
                let expected = collect(|sink| brute::pairs(&boxes, sink));
                assert_eq!(collect(|sink| packed.pairs(sink)), expected);
                for limit in [expected.len(), expected.len().saturating_sub(1)] {
                    let mut pairs = Vec::new();
                    let flow = packed.pairs(&mut PairSink::collecting(&mut pairs, limit));
                    assert_eq!(flow.is_continue(), limit == expected.len());
                    assert_eq!(pairs.len(), expected.len());
                }
            }
        });
    }
}

#[test]
fn no_layout_makes_many_more_tests_than_it_has_boxes_and_pairs() {
    let (mut packed, rng) = (Packed::default(), &mut Rng::with_seed(8));
    for kind in 0..LAYOUTS {
        let boxes = layout(kind, 20_000, rng);
        assert!(packed.rebuild(&boxes, RANGE));
        let mut pairs = Vec::new();
        let mut sink = PairSink::collecting(&mut pairs, usize::MAX);
        assert!(packed.pairs(&mut sink).is_continue());
        let (tests, work) = (sink.tests as usize, boxes.len() + pairs.len());
        assert!(tests <= 50 * work, "layout {kind}: {tests} tests for {work} boxes and pairs");
    }
}
