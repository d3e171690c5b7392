//! Runs random edits and searches against a plain list.

use alloc::vec::Vec;
use core::ops::ControlFlow;

use fastrand::Rng;

use super::LiveIndex;
use crate::index::layout::Layout;
use crate::index::testing::{collect, overlapping};
use crate::index::{Method, Search, Sweep, brute};
use crate::math::{Aabb, Vec2};

const METHODS: [Method; 7] = [
    Method::auto(),
    Method::brute_force(),
    Method::grid(),
    Method::grid().cell_size(3.0),
    Method::quadtree(),
    Method::quadtree().node_capacity(2),
    Method::quadtree().node_capacity(1).max_depth(3),
];

/// Whole numbers, so that boxes often touch.
fn any_point(rng: &mut Rng) -> Vec2 {
    Vec2::new(rng.i32(-60..60) as f32, rng.i32(-60..60) as f32)
}

fn any_box(rng: &mut Rng) -> Aabb {
    let (corner, side) = match rng.u32(..40) {
        0 => (any_point(rng) * 1e8, 1e3),
        1 => (any_point(rng), 100.0),
        2..8 => (Vec2::splat(7.0), 0.0),
        _ => (any_point(rng), 1.0),
    };
    Aabb::new(corner, corner + Vec2::new(rng.u8(..8).into(), rng.u8(..8).into()) * side)
}

fn sorted<T: Ord>(mut list: Vec<T>) -> Vec<T> {
    list.sort_unstable();
    list
}

/// One search of each kind.
fn searches(index: &(impl Search + ?Sized), boxes: &[Aabb], seed: u64) -> [Vec<u32>; 4] {
    let rng = &mut Rng::with_seed(seed);
    let (mut swept, mut near) = (Vec::new(), Vec::new());
    let (start, delta) = (Aabb::around(any_point(rng), [rng.u8(..9).into(); 2]), any_point(rng));
    index.visit_sweep(&Sweep::new(start, delta), 1.0, |item, aabb| {
        assert_eq!(aabb, boxes[item as usize]);
        swept.push(item);
        1.0
    });
    let (point, limit) = (any_point(rng), rng.u32(..900) as f32);
    index.visit_nearest(point, limit, |item, _| {
        near.push(item);
        limit
    });
    let mut best = (f32::INFINITY, u32::MAX);
    index.visit_nearest(point, best.0, |item, aabb| {
        let offer = (aabb.distance_squared(point), item);
        best = if offer < best { offer } else { best };
        best.0
    });
    [overlapping(index, any_box(rng).grown(5.0)), sorted(swept), sorted(near), [best.1].into()]
}

struct Modelled {
    index: LiveIndex,
    list: Vec<Aabb>,
}

impl Modelled {
    fn new(method: Method, count: usize, rng: &mut Rng) -> Self {
        let mut new = Self { index: LiveIndex::default(), list: Vec::new() };
        new.index.set_method(method);
        (0..count).for_each(|_| new.push(any_box(rng)));
        new
    }

    fn push(&mut self, aabb: Aabb) {
        self.index.push(aabb);
        self.list.push(aabb);
    }

    fn edit(&mut self, kind: u32, rng: &mut Rng) {
        if kind == 0 || self.list.is_empty() {
            return self.push(any_box(rng));
        }
        let item = rng.usize(..self.list.len());
        if kind == 1 {
            self.list.swap_remove(item);
            return self.index.swap_remove(item as u32);
        }
        let (old, step) =
            (self.list[item], Vec2::new(rng.i8(-1..=1).into(), rng.i8(-1..=1).into()));
        self.list[item] =
            if kind == 2 { any_box(rng) } else { Aabb::new(old.min + step, old.max + step) };
        self.index.set(item as u32, self.list[item]);
    }

    fn check_searches(&self, seed: u64) {
        assert_eq!(self.index.boxes, self.list);
        assert_eq!(
            searches(&self.index, &self.list, seed),
            searches(&self.list[..], &self.list, seed)
        );
    }

    fn check_cells(&self) {
        let mut listed = Vec::new();
        self.index.visit_cells(&mut |_, _, items| listed.extend_from_slice(items));
        listed = sorted(listed);
        listed.dedup();
        assert_eq!(listed, Vec::from_iter(0..self.list.len() as u32));
    }

    fn check_pairs_with(&mut self, other: &mut Self) {
        let expected = (0..).zip(&self.list).flat_map(|(a, &aabb)| {
            overlapping(&other.list[..], aabb).into_iter().map(move |b| (a, b))
        });
        let expected: Vec<_> = expected.collect();
        assert_eq!(collect(|sink| self.index.pairs_with(&mut other.index, sink)), expected);
    }
}

#[test]
fn any_sequence_of_calls_matches_a_plain_list() {
    for seed in 0..160 {
        let rng = &mut Rng::with_seed(seed);
        let method =
            if seed % 2 == 0 { Method::auto() } else { METHODS[seed as usize / 2 % METHODS.len()] };
        let [mut a, mut b] =
            [(); 2].map(|()| Modelled::new(method, [0, 2, 40, 600][rng.usize(..4)], rng));
        for _ in 0..120 {
            match rng.u32(..40) {
                0..16 => (0..rng.u32(1..4)).for_each(|_| a.edit(rng.u32(..5), rng)),
                16..19 => {
                    let kind = rng.u32(..4);
                    (0..rng.u32(..150)).for_each(|_| a.edit(kind, rng));
                }
                19..28 => a.check_searches(rng.u64(..)),
                28..31 => a.check_pairs_with(&mut b),
                31 => assert_eq!(
                    collect(|sink| a.index.pairs(sink)),
                    collect(|sink| brute::pairs(&a.list, sink))
                ),
                32 | 33 => core::mem::swap(&mut a, &mut b),
                34 => {
                    b.index.clone_from(&a.index);
                    b.list.clone_from(&a.list);
                }
                35 => {
                    rng.shuffle(&mut a.list);
                    (0..).zip(&a.list).for_each(|(item, &aabb)| a.index.set(item, aabb));
                }
                36 if seed % 4 == 3 => a.index.set_method(METHODS[rng.usize(..METHODS.len())]),
                37 => a.check_cells(),
                38 if seed % 5 == 0 => {
                    (0..a.list.len()).for_each(|_| a.edit(1, rng));
                }
                _ => a.index.prepare(),
            }
        }
    }
}

#[test]
fn long_runs_of_moves_between_searches_match_a_plain_list() {
    for method in METHODS {
        let rng = &mut Rng::with_seed(1);
        let mut crowd = Modelled::new(method, 100, rng);
        for step in 0..6000 {
            // It grows sevenfold, and then shrinks, so tables are outgrown and nodes pruned.
            crowd.edit(if step % 5 == 0 { step / 3000 } else { rng.u32(2..6) }, rng);
            crowd.check_searches(step.into());
        }
    }
}

/// How many boxes have changed since the index was last packed.
fn unpacked(index: &mut LiveIndex) -> usize {
    match index.layout.make_ready().0 {
        Layout::Auto { moved, .. } => moved.len(),
        _ => unreachable!("only the default method packs"),
    }
}

#[test]
fn alternating_moves_and_searches_never_repack() {
    let rng = &mut Rng::with_seed(2);
    let mut crowd = Modelled::new(Method::auto(), 500, rng);
    collect(|sink| crowd.index.pairs(sink));
    for item in 0..500 {
        let aabb = Aabb::around(any_point(rng), [0.5; 2]);
        crowd.index.set(item, aabb);
        assert!(overlapping(&crowd.index, aabb).contains(&item));
        assert!(unpacked(&mut crowd.index) > item as usize);
    }
}

#[test]
fn idle_boxes_leave_the_packed_index_once_most_others_have() {
    let rng = &mut Rng::with_seed(2);
    let mut crowd = Modelled::new(Method::auto(), 200, rng);
    crowd.index.prepare();
    for item in 0..160 {
        crowd.list[item] = any_box(rng);
        crowd.index.set(item as u32, crowd.list[item]);
        crowd.check_searches(item as u64);
    }
    assert_eq!(unpacked(&mut crowd.index), 200);
}

#[test]
fn a_few_changes_among_many_fixed_boxes_do_not_repack_them() {
    let rng = &mut Rng::with_seed(3);
    let [mut moving, mut fixed] =
        [200, 2000].map(|count| Modelled::new(Method::auto(), count, rng));
    moving.check_pairs_with(&mut fixed);
    for added in 1..20 {
        fixed.edit(0, rng);
        moving.check_pairs_with(&mut fixed);
        assert_eq!(unpacked(&mut fixed.index), added);
    }
}

#[test]
fn changes_among_fixed_boxes_are_packed_in_the_end() {
    let rng = &mut Rng::with_seed(5);
    let [mut moving, mut fixed] = [20, 500].map(|count| Modelled::new(Method::auto(), count, rng));
    moving.check_pairs_with(&mut fixed);
    fixed.edit(0, rng);
    (0..300).for_each(|_| moving.check_pairs_with(&mut fixed));
    assert_eq!(unpacked(&mut fixed.index), 0);
}

#[test]
fn a_crowd_that_meets_only_a_few_is_scanned_until_it_may_have_come_to_rest() {
    let rng = &mut Rng::with_seed(7);
    let [mut few, mut crowd] = [5, 300].map(|count| Modelled::new(Method::auto(), count, rng));
    few.check_pairs_with(&mut crowd);
    assert!(crowd.index.layout.ready().is_some());
    (0..200).for_each(|_| crowd.edit(2, rng));
    few.check_pairs_with(&mut crowd);
    crowd.check_pairs_with(&mut few);
    assert!(crowd.index.layout.ready().is_none());
    (0..300).for_each(|_| few.check_pairs_with(&mut crowd));
    assert!(crowd.index.layout.ready().is_some());
}

#[test]
fn a_crowd_that_meets_a_tenth_as_many_stays_unpacked() {
    let rng = &mut Rng::with_seed(8);
    let [mut few, mut crowd] = [(); 2].map(|()| Modelled::new(Method::auto(), 0, rng));
    let small = |rng: &mut Rng| Aabb::around(any_point(rng), [1.0, 1.0]);
    (0..60).for_each(|_| few.push(small(rng)));
    (0..603).for_each(|_| crowd.push(small(rng)));
    few.check_pairs_with(&mut crowd);
    for _ in 0..20 {
        (0..400).for_each(|_| crowd.edit(3, rng));
        (0..rng.u32(..40)).for_each(|_| few.edit(3, rng));
        few.check_pairs_with(&mut crowd);
        crowd.check_pairs_with(&mut few);
        assert!(crowd.index.layout.ready().is_none());
    }
}

#[test]
fn preparing_packs_boxes_that_came_one_at_a_time() {
    let rng = &mut Rng::with_seed(6);
    let mut level = Modelled::new(Method::auto(), 0, rng);
    for seed in 0..200 {
        level.edit(0, rng);
        level.check_searches(seed);
    }
    assert!(unpacked(&mut level.index) > 100);
    level.index.prepare();
    assert_eq!(unpacked(&mut level.index), 0);
}

#[test]
fn a_search_can_start_another_while_threads_race_to_catch_up() {
    let rng = &mut Rng::with_seed(4);
    let mut crowd = Modelled::new(Method::auto(), 1000, rng);
    for _ in 0..10 {
        (0..500).for_each(|_| crowd.edit(2, rng));
        let search = |seed| {
            let flow = crowd.index.visit_aabb(crowd.list[0], |_, _| {
                crowd.check_searches(seed);
                ControlFlow::Break(())
            });
            assert!(flow.is_break());
        };
        std::thread::scope(|scope| (0..4).for_each(|seed| drop(scope.spawn(move || search(seed)))));
    }
}

#[test]
fn a_few_boxes_are_packed_only_once_searches_outnumber_their_moves() {
    let rng = &mut Rng::with_seed(1);
    let mut few = Modelled::new(Method::auto(), 40, rng);
    for seed in 0..100 {
        few.list[0] = any_box(rng);
        few.index.set(0, few.list[0]);
        few.check_searches(seed);
    }
    assert!(few.index.layout.ready().is_none());
    (0..100).for_each(|seed| few.check_searches(seed));
    assert!(few.index.layout.ready().is_some());
}
