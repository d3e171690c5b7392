//! Pairs and overlaps, against a double loop.

use std::ops::ControlFlow;

use fastrand::Rng;
use proptest::prelude::*;
use quadrille::{Aabb, Method};

use crate::layouts::{Layout, Places, Sizes, any_layout};
use crate::{
    METHODS, each_index, index_of, items_in, pairs_of, plain_overlaps, plain_pairs, seeded, sorted,
};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn pairs_match_a_double_loop_frame_after_frame(layout in any_layout(500), next in any_layout(500)) {
        let (rng, mut boxes) = (&mut Rng::with_seed(layout.seed), layout.boxes());
        let mut indexes: Vec<_> = each_index(&[]).collect();
        for _ in 0..4 {
            let expected = plain_pairs(&boxes);
            for index in &mut indexes {
                index.rebuild(&boxes).unwrap();
                prop_assert!(pairs_of(index) == expected, "{:?}", index.method());
            }
            match rng.u32(..7) {
                0 => rng.shuffle(&mut boxes),
                1 => boxes.truncate(rng.usize(..=boxes.len())),
                2 => boxes.extend((0..rng.u32(..60)).map(|_| next.one_box(rng))),
                3 => boxes = next.boxes(),
                _ => layout.nudge(&mut boxes, rng),
            }
        }
    }

    #[test]
    fn pairs_between_any_two_methods_match_a_double_loop(
        layout in any_layout(500),
        other in any_layout(500),
    ) {
        let Layout { unit, origin, .. } = layout;
        let (mine, theirs) = (layout.boxes(), Layout { unit, origin, ..other }.boxes());
        let expected = plain_overlaps(&mine, &theirs);
        let rng = &mut Rng::with_seed(layout.seed);
        let mut any_two = || [(); 2].map(|()| METHODS[rng.usize(..METHODS.len())]);
        for [first, second] in [[Method::auto(); 2], any_two(), any_two(), any_two()] {
            let mut found = vec![(9, 9)];
            index_of(first, &mine).pairs_with(&index_of(second, &theirs), &mut found).unwrap();
            prop_assert!(sorted(found) == expected, "{first:?} with {second:?}");
        }
    }

    #[test]
    fn an_area_finds_the_boxes_that_overlap_it(layout in any_layout(1500)) {
        let (rng, boxes) = (&mut Rng::with_seed(!layout.seed), layout.boxes());
        let mut areas: Vec<_> = (0..12).map(|_| layout.one_box(rng)).collect();
        let endless = f32::INFINITY;
        areas.extend([
            areas[0].union(areas[1]),
            Aabb::new([-endless, areas[2].min.y], [endless, areas[2].max.y]),
            Aabb::new(areas[3].min, [endless; 2]),
            Aabb::new([-endless; 2], [endless; 2]),
            Aabb::point([endless; 2]),
        ]);
        let expected = plain_overlaps(&areas, &boxes);
        for index in each_index(&boxes) {
            let found = (0..).zip(&areas).flat_map(|(i, &area)| {
                items_in(&index, area).into_iter().map(move |item| (i, item))
            });
            prop_assert!(found.eq(expected.iter().copied()), "{:?}", index.method());
        }
    }
}

#[test]
fn large_scenes_give_the_same_pairs_on_any_number_of_threads() {
    let scenes = [
        (Places::Scattered, Sizes::Equal),
        (Places::EvenClusters, Sizes::Mixed),
        (Places::FewFarAway, Sizes::Similar),
    ];
    for (places, sizes) in scenes {
        let boxes = Layout { places, sizes, whole: true, ..Layout::uniform(70_000) }.boxes();
        // Two unrelated methods vouch for each other where a double loop would take too long.
        let expected = pairs_of(&mut index_of(Method::grid(), &boxes));
        assert!(pairs_of(&mut index_of(Method::quadtree(), &boxes)) == expected);
        let split = 30_000;
        let across = expected.iter().filter(|pair| pair.0 < split && pair.1 >= split);
        let across: Vec<_> = across.map(|&(a, b)| (a, b - split)).collect();
        for threads in [1, 2, 5] {
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
                assert!(pairs_of(&mut index_of(Method::auto(), &boxes)) == expected);
                let (first, second) = boxes.split_at(split as usize);
                let (mut found, second) = (Vec::new(), index_of(Method::auto(), second));
                index_of(Method::auto(), first).pairs_with(&second, &mut found).unwrap();
                assert!(sorted(found) == across);
            });
        }
    }
}

#[test]
fn visiting_pairs_meets_each_once_and_stops_when_told() {
    let boxes = Layout { sizes: Sizes::Thin, ..Layout::uniform(900) }.boxes();
    let expected = plain_pairs(&boxes);
    for mut index in each_index(&boxes) {
        index.set_pair_limit(0);
        for stop_after in [1, 2500, usize::MAX] {
            let mut seen = Vec::new();
            index.for_each_pair(|a, b| {
                seen.push((a, b));
                if seen.len() == stop_after {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            assert_eq!(seen.len(), stop_after.min(expected.len()));
            assert!(stop_after < usize::MAX || sorted(seen) == expected);
        }
    }
}

#[test]
fn boxes_that_overflow_a_cell_still_pair() {
    let mut boxes = Layout { unit: 0.1, origin: [300.0; 2], ..Layout::uniform(1300) }.boxes();
    boxes.extend(Layout { unit: 1000.0, ..Layout::uniform(500) }.boxes());
    let expected = plain_pairs(&boxes);
    for method in [Method::grid(), Method::grid().cell_size(700.0)] {
        let mut index = index_of(method, &boxes);
        assert!(index.stats().depth > 0, "nothing overflowed");
        assert!(pairs_of(&mut index) == expected, "{method:?}");
    }
}

#[test]
fn switching_method_keeps_the_boxes() {
    let boxes = Layout { sizes: Sizes::Mixed, ..Layout::uniform(400) }.boxes();
    let expected = plain_pairs(&boxes);
    for from in METHODS {
        for to in METHODS {
            let mut index = index_of(from, &boxes);
            index.set_method(to);
            assert_eq!((index.method(), index.len()), (to, 400));
            assert_eq!(pairs_of(&mut index.clone()), expected);
        }
    }
}

#[test]
fn an_area_that_is_not_a_box_matches_nothing() {
    for index in each_index(&Layout::uniform(100).boxes()) {
        assert_eq!(items_in(&index, Aabb::new([-99.0, f32::NAN], [99.0, 99.0])), []);
        assert_eq!(items_in(&index, Aabb::new([1.0, -99.0], [0.0, 99.0])), []);
    }
}

#[test]
fn any_setting_gives_the_same_pairs() {
    let boxes = Layout { places: Places::FewFarAway, ..Layout::uniform(300) }.boxes();
    let sizes = [f32::NAN, -1.0, 0.0, 1e-45, 1e-9, 1e30, f32::MAX, f32::INFINITY];
    let grids = sizes.map(|size| Method::grid().cell_size(size));
    let trees = [(0, 0), (0, u32::MAX), (u32::MAX, 9)]
        .map(|(capacity, depth)| Method::quadtree().node_capacity(capacity).max_depth(depth));
    for method in grids.into_iter().chain(trees) {
        assert_eq!(pairs_of(&mut index_of(method, &boxes)), plain_pairs(&boxes), "{method:?}");
    }
}
