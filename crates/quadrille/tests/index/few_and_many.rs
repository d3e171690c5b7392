//! A few boxes against many, which an index learns to answer without packing the many.

use fastrand::Rng;
use proptest::prelude::*;
use quadrille::{Aabb, BoxIndex, Method};

use crate::allocator::{allocations, on_one_thread};
use crate::layouts::{Layout, any_layout};
use crate::{index_of, items_in, pairs_of, plain_overlaps, plain_pairs, seeded, sorted};

fn pairs_between(mine: &mut BoxIndex, theirs: &BoxIndex) -> Vec<(u32, u32)> {
    let mut pairs = vec![(9, 9)];
    mine.pairs_with(theirs, &mut pairs).unwrap();
    sorted(pairs)
}

fn ships(bullets: &[Aabb], count: usize, rng: &mut Rng) -> Vec<Aabb> {
    (0..count).map(|_| rng.choice(bullets).unwrap().grown(rng.u8(..12).into())).collect()
}

#[test]
fn any_mix_of_calls_sees_the_latest_boxes() {
    let rng = &mut Rng::with_seed(1);
    let (mut many, mut bullets) = (BoxIndex::new(), Layout::uniform(100).boxes());
    many.rebuild(&bullets).unwrap();
    for _ in 0..1500 {
        let ships = ships(&bullets, rng.usize(..50), rng);
        let mut few = index_of(*rng.choice(Method::ALL).unwrap(), &ships);
        match rng.usize(..30) {
            0..10 => {
                let layout = Layout::uniform(rng.usize(20..700));
                bullets = layout.boxes();
                layout.nudge(&mut bullets, rng);
                many.rebuild(&bullets).unwrap();
            }
            10..15 => assert_eq!(pairs_between(&mut few, &many), plain_overlaps(&ships, &bullets)),
            15..20 => assert_eq!(pairs_between(&mut many, &few), plain_overlaps(&bullets, &ships)),
            20..23 => {
                let area = bullets[0].grown([0.0, 9.0, f32::INFINITY][rng.usize(..3)]);
                let expected = plain_overlaps(&bullets, &[area]).into_iter().map(|pair| pair.0);
                assert_eq!(items_in(&many, area), Vec::from_iter(expected));
            }
            23 => assert_eq!(pairs_of(&mut many), plain_pairs(&bullets)),
            24 => {
                let mut nearest = Vec::new();
                many.k_nearest(bullets[0].min, 1, 0.0, &mut nearest);
                assert_eq!(nearest[0].item, 0);
            }
            25 => {
                let mut each = [Default::default(), Default::default()];
                many.k_nearest_each(2, 30.0, &mut each[0]).unwrap();
                index_of(Method::brute_force(), &bullets)
                    .k_nearest_each(2, 30.0, &mut each[1])
                    .unwrap();
                assert_eq!(each[0], each[1]);
            }
            26 => many = many.clone(),
            27 => {
                many.set_method(*rng.choice(Method::ALL).unwrap());
                assert_eq!(pairs_between(&mut few, &many), plain_overlaps(&ships, &bullets));
                many.set_method(Method::auto());
            }
            _ => {
                let mut bad = Layout::uniform(rng.usize(20..400)).boxes();
                let place = rng.usize(..bad.len());
                bad[place].max.y = [f32::NAN, 2e9, -1e6][rng.usize(..3)];
                assert!(many.rebuild(&bad).is_err());
            }
        }
        assert_eq!(many.len(), bullets.len());
    }
}

#[test]
fn bullets_that_only_meet_ships_are_not_packed_and_allocate_nothing() {
    on_one_thread(|| {
        let (rng, layout) = (&mut Rng::with_seed(2), Layout::uniform(2000));
        let (mut bullets, mut pairs) = (layout.boxes(), Vec::with_capacity(4096));
        let mut few = index_of(Method::auto(), &ships(&bullets, 10, rng));
        let mut many = BoxIndex::new();
        for frame in 0..6 {
            layout.nudge(&mut bullets, rng);
            let made = allocations(|| {
                many.rebuild(&bullets).unwrap();
                few.pairs_with(&many, &mut pairs).unwrap();
            });
            assert!(frame < 2 || made == 0, "{made} in frame {frame}");
            assert_eq!(few.stats().tests == 10 * 2000, frame > 0);
        }

        // Once they are at rest, packing them pays.
        (0..20).for_each(|_| few.pairs_with(&many, &mut pairs).unwrap());
        assert!(few.stats().tests < 2000);
    });
}

#[test]
fn the_pair_limit_holds_for_boxes_that_are_not_packed() {
    let (bullets, mut pairs) = (vec![Aabb::point([0.0, 0.0]); 1000], Vec::new());
    let (mut few, mut many) = (index_of(Method::auto(), &bullets[..3]), BoxIndex::new());
    for limit in [3000, 2999, 3000, 0] {
        few.set_pair_limit(limit);
        many.rebuild(&bullets).unwrap();
        assert_eq!(few.pairs_with(&many, &mut pairs).is_ok(), limit == 3000);
        assert_eq!(pairs.len(), if limit == 3000 { 3000 } else { 0 });
    }
}

#[test]
fn bullets_that_meet_a_hundred_ships_are_not_packed_either() {
    on_one_thread(|| {
        let (rng, layout) = (&mut Rng::with_seed(3), Layout::uniform(4000));
        let (mut bullets, mut pairs) = (layout.boxes(), Vec::with_capacity(8192));
        let ships = ships(&bullets, 100, rng);
        let (mut few, mut many) = (index_of(Method::auto(), &ships), BoxIndex::new());
        for frame in 0..6 {
            layout.nudge(&mut bullets, rng);
            let made = allocations(|| {
                many.rebuild(&bullets).unwrap();
                few.pairs_with(&many, &mut pairs).unwrap();
            });
            assert!(frame < 2 || made == 0, "{made} in frame {frame}");
            assert_eq!(sorted(pairs.clone()), plain_overlaps(&ships, &bullets));
            // Only a plain list is copied in one allocation.
            assert_eq!(allocations(|| drop(many.clone())) == 1, frame > 0);
        }
        few.set_pair_limit(pairs.len() - 1);
        assert!(few.pairs_with(&many, &mut pairs).is_err() && pairs.is_empty());
    });
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_tenth_of_any_layout_meets_the_rest(layout in any_layout(400)) {
        let boxes = Layout { count: layout.count + 340, ..layout }.boxes();
        let (ships, bullets) = boxes.split_at(boxes.len() / 10);
        let (mut few, mut many) = (index_of(Method::auto(), ships), BoxIndex::new());
        for _ in 0..2 {
            many.rebuild(bullets).unwrap();
            prop_assert_eq!(pairs_between(&mut few, &many), plain_overlaps(ships, bullets));
            prop_assert_eq!(pairs_between(&mut many, &few), plain_overlaps(bullets, ships));
        }
    }
}
