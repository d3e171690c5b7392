//! Holds every kernel, under every instruction set, equal to brute force.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use fastrand::Rng;

use super::engine::Engine;
use super::mesh::Mesh;
use super::sieve::sift;
use super::{MAX_LAYERS, MOST_SIFTED, Net, Packed, Seekers};
use crate::index::{Neighbor, Neighbors, PairSink, Search, Sweep, brute};
use crate::math::{Aabb, Vec2};

const RANGE: f32 = 1e10;
const LAYOUTS: usize = 14;

fn spread(rng: &mut Rng, side: f32) -> Vec2 {
    Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * side
}

/// Layouts that between them reach every branch of the planner.
fn layout(kind: usize, count: usize, rng: &mut Rng) -> Vec<Aabb> {
    let side = (80.0 * count as f32).sqrt();
    let hubs = [(); 5].map(|()| spread(rng, 1e6));
    let make = |item: usize| {
        let (place, small) = (spread(rng, side), Vec2::splat(4.0));
        let whole = Vec2::new((place.x / 4.0).round(), (place.y / 4.0).round());
        let power = spread(rng, 16.0);
        let (centre, size) = match kind {
            0 => (place, small),
            1 if count < 300 => (place * 0.035, small),
            1 => (place * 0.3, small),
            2 => (place, Vec2::splat(2.0 / (1.0 - rng.f32()).sqrt())),
            3 => (hubs[item % hubs.len()] + place * 0.4, small),
            4 => (whole, Vec2::splat(rng.u8(..3).into())),
            5 => (Vec2::new(0.0, place.y * 30.0), small),
            6 => (Vec2::new(place.x * 30.0, -0.0), small),
            7 => (place, Vec2::new(power.x.exp2(), power.y.exp2())),
            8 => (if item.is_multiple_of(97) { spread(rng, 1.9e10) } else { place }, small),
            9 => (place * 20.0 + Vec2::splat(9.9e8), small * 30.0),
            10 if item.is_multiple_of(2) => (place - Vec2::new(side, 0.0), Vec2::new(0.01, side)),
            10 => (place + Vec2::new(side, 0.0), Vec2::new(side, 0.01)),
            11 => (place * (rng.f32() * -140.0).exp2(), Vec2::ZERO),
            12 => {
                let scale = 30f32.powi(item as i32 % 6 - 3);
                (
                    Vec2::new(side * 2.0 + place.x, place.y) * scale,
                    Vec2::new(scale, scale * side / 9.0),
                )
            }
            _ => (if item.is_multiple_of(9) { Vec2::ZERO } else { place }, Vec2::ZERO),
        };
        Aabb::around(centre, size)
    };
    (0..count).map(make).collect()
}

/// Shows one index a seeded series of scenes, each for two frames, so that plans go stale.
fn each_frame(seed: u64, mut test: impl FnMut(&mut Packed, &[Aabb], &mut Rng)) {
    for (engine, seed) in Engine::all().into_iter().zip(seed * 3..) {
        let (mut packed, rng) = (Packed { engine, ..Packed::default() }, &mut Rng::with_seed(seed));
        for count in [rng.usize(..9), rng.usize(9..70), rng.usize(250..270), rng.usize(900..1500)] {
            for kind in (0..LAYOUTS).flat_map(|kind| [kind; 2]) {
                let boxes = layout(kind, count, rng);
                assert!(packed.rebuild(&boxes, RANGE));
                test(&mut packed, &boxes, rng);
            }
        }
    }
}

fn collect(search: impl FnOnce(&mut PairSink<'_>) -> ControlFlow<()>) -> Vec<(u32, u32)> {
    let mut pairs = Vec::new();
    assert!(search(&mut PairSink::collecting(&mut pairs, usize::MAX)).is_continue());
    pairs.sort_unstable();
    pairs
}

fn overlapping(index: &(impl Search + ?Sized), area: Aabb) -> Vec<u32> {
    let mut items = Vec::new();
    let _ = index.visit_aabb(area, |item, _| {
        items.push(item);
        ControlFlow::Continue(())
    });
    items.sort_unstable();
    items
}

/// A corner of one of the boxes, or somewhere near one.
fn some_point(boxes: &[Aabb], rng: &mut Rng) -> Vec2 {
    let aabb = rng.choice(boxes).copied().unwrap_or_default();
    let distance = [0.0, 10.0, 1000.0][rng.usize(..3)];
    (if rng.bool() { aabb.min } else { aabb.max }) + spread(rng, distance)
}

#[test]
fn pairs_equal_brute_force() {
    each_frame(1, |packed, boxes, _| {
        assert_eq!(collect(|sink| packed.pairs(sink)), collect(|sink| brute::pairs(boxes, sink)));
    });
}

#[test]
fn items_keep_their_numbers_through_every_layer() {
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
    assert_eq!(packed.depth, MAX_LAYERS);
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
fn sifting_equals_brute_force() {
    each_frame(11, |packed, boxes, rng| {
        for count in [0, 1, rng.usize(2..MOST_SIFTED), MOST_SIFTED] {
            let mut seeker = |_| {
                let (a, b) = (some_point(boxes, rng), some_point(boxes, rng));
                match rng.usize(..20) {
                    0 => Aabb::new(a, [f32::INFINITY; 2]),
                    1 => Aabb::point(a).grown(f32::INFINITY),
                    2..6 => Aabb::new(a.min(b), a.max(b)),
                    _ => Aabb::point(a),
                }
            };
            let few = Vec::from_iter((0..count).map(&mut seeker));
            let found = collect(|sink| {
                sift(packed.engine, &few, boxes, &mut |items, seekers| {
                    sink.pairs.extend(items.iter().copied().zip(seekers.iter().copied()));
                    ControlFlow::Continue(())
                })
            });
            let expected = (0..).zip(boxes).flat_map(|(item, &aabb)| {
                overlapping(&few[..], aabb).into_iter().map(move |seeker| (item, seeker))
            });
            assert_eq!(found, Vec::from_iter(expected));
        }
    });
}

#[test]
fn netting_equals_brute_force() {
    let mut net = Net::default();
    each_frame(12, |packed, crowd, rng| {
        net.engine = packed.engine;
        for count in [1, 12, 60] {
            let mut seeker = |_| {
                let size = rng.choice(crowd).map_or(Vec2::ZERO, |aabb| aabb.size());
                let corner = some_point(crowd, rng);
                Aabb::new(corner, corner + size * f32::from(rng.u8(..4)))
            };
            let few = Vec::from_iter((0..count).map(&mut seeker));
            // It is tried even where packing would be quicker.
            net.mesh =
                Mesh::new(&few, crowd.iter().copied().take(rng.usize(..20)), crowd.len().max(300));
            assert!(net.list(&few, 50_000));
            let seekers = Seekers { boxes: &few, index: &few[..], are_first: false };
            let expected = (0..).zip(crowd).flat_map(|(item, &aabb)| {
                overlapping(&few[..], aabb).into_iter().map(move |seeker| (item, seeker))
            });
            assert_eq!(collect(|sink| net.haul(seekers, crowd, sink)), Vec::from_iter(expected));
        }
    });
}

#[test]
fn a_net_is_refused_where_it_would_be_slow_and_then_rests() {
    let rng = &mut Rng::with_seed(13);
    let crowd = layout(0, 4000, rng);
    let giants = Vec::from_iter(crowd[..40].iter().map(|aabb| aabb.grown(200.0)));
    let mut net = Net::default();
    assert!(net.suits(40, 4000) && net.spread(&crowd[..40], &crowd) && net.suits(40, 4000));
    assert!(!net.suits(MOST_SIFTED, 4000) && !net.suits(2000, 4000));
    assert!(!net.spread(&giants, &crowd));
    assert!((100..300).contains(&(0..999).take_while(|_| !net.suits(40, 4000)).count()));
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
