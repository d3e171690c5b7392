//! A warm frame allocates nothing, and memory stays in proportion.

use std::ops::ControlFlow;

use fastrand::Rng;
use quadrille::{Aabb, Method, Neighbors};

use crate::allocator::{allocations, bytes_held, on_one_thread};
use crate::layouts::{Layout, Places, Sizes};
use crate::{INDEXED, index_of};

#[test]
fn a_warm_frame_allocates_nothing() {
    on_one_thread(|| {
        for (count, sizes) in [(30, Sizes::Equal), (500, Sizes::Equal), (2000, Sizes::Mixed)] {
            for &method in Method::ALL
                .iter()
                .filter(|&&method| count < 1000 || method != Method::brute_force())
            {
                let layout = Layout { sizes, ..Layout::uniform(count) };
                let (rng, mut boxes) = (&mut Rng::with_seed(1), layout.boxes());
                let (mut index, fixed) = (index_of(method, &[]), index_of(method, &boxes));
                let mut pairs = Vec::with_capacity(20 * count + 4096);
                let (mut items, mut hits) = (Vec::with_capacity(count), Vec::with_capacity(count));
                let (mut nearest, mut each) = (Vec::new(), Neighbors::default());
                for frame in 0..16 {
                    layout.nudge(&mut boxes, rng);
                    let made = allocations(|| {
                        index.rebuild(&boxes).unwrap();
                        index.pairs(&mut pairs).unwrap();
                        index.pairs_with(&fixed, &mut pairs).unwrap();
                        index.for_each_pair(|_, _| ControlFlow::Continue(()));
                        index.in_aabb(Aabb::point([0.0, 0.0]).grown(30.0), &mut items);
                        index.cast_ray_all([0.0, 0.0], [300.0, 100.0], &mut hits);
                        index.k_nearest([0.0, 0.0], 8, f32::INFINITY, &mut nearest);
                        index.k_nearest_each(2, f32::INFINITY, &mut each).unwrap();
                    });
                    assert!(
                        frame < 4 || made == 0,
                        "{made} in frame {frame} of {count} under {method:?}"
                    );
                }
            }
        }
    });
}

#[test]
fn drawing_a_new_plan_allocates_nothing() {
    on_one_thread(|| {
        for places in [Places::Scattered, Places::EvenClusters] {
            for (count, sizes) in [(300, Sizes::Equal), (3000, Sizes::Mixed)] {
                let layout = Layout { places, sizes, ..Layout::uniform(count) };
                let (rng, mut boxes) = (&mut Rng::with_seed(2), layout.boxes());
                let (mut index, mut pairs) =
                    (index_of(Method::auto(), &boxes), Vec::with_capacity(1 << 20));
                for frame in 0..800 {
                    // A new order gives the planner a new sample.
                    rng.shuffle(&mut boxes);
                    let made = allocations(|| {
                        index.rebuild(&boxes).unwrap();
                        index.pairs(&mut pairs).unwrap();
                    });
                    assert!(
                        frame < 2 || made == 0,
                        "{made} in frame {frame} of {count} {places:?}"
                    );
                }
            }
        }
    });
}

#[test]
fn an_index_takes_at_most_100_bytes_a_box() {
    let scenes = [
        (Places::Scattered, Sizes::Equal),
        (Places::Scattered, Sizes::Mixed),
        (Places::FewFarAway, Sizes::None),
        (Places::EvenClusters, Sizes::Similar),
        (Places::Row, Sizes::Equal),
    ];
    on_one_thread(|| {
        for (places, sizes) in scenes {
            let boxes = Layout { places, sizes, ..Layout::uniform(40_000) }.boxes();
            for method in INDEXED {
                let before = bytes_held();
                let mut index = index_of(method, &boxes);
                index.rebuild(&boxes).unwrap();
                index.pairs(&mut Vec::new()).unwrap();
                let each = (bytes_held() - before) as usize / boxes.len();
                assert!(each <= 100, "{each} under {method:?} on {places:?} {sizes:?}");
            }
        }
    });
}
