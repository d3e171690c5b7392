//! The same bits from a snapshot, on any threads and under any method, and no allocation.

use quadrille::{Joint, Method, World};

use crate::allocator::{allocations, on_one_thread};
use crate::heaps::pour;
use crate::stage::{DT, Stage};

fn on_threads<T: Send>(count: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap().install(work)
}

/// A driven block ploughs through a pyramid and a chain.
fn plough(base: u16) -> Stage {
    let mut s = Stage::new(1.0);
    s.floor();
    s.pyramid(base, 0.0);
    let mut last = None;
    for top in (0..12).map(|link| 6.5 - 0.5 * link as f32) {
        let link = s.add(|s| s.rect([0.1, 0.5], -2.0, top - 0.25).rigid());
        s.insert_joint(Joint::hinge(last.replace(link), link, [-2.0, top])).unwrap();
    }
    s.add(|s| s.rect([2.0, 2.0], -4.0, 1.1).mass(f32::INFINITY).velocity([4.0, 0.0]));
    s
}

#[test]
fn a_snapshot_in_contact_replays_bit_for_bit() {
    let (mut s, mut twin) = (plough(6), Stage::new(1.0));
    let mut history = Vec::new();
    s.watch(210, |s| history.push((s.world.clone(), s.bits())));
    for threads in [1, 2] {
        on_threads(threads, || {
            for ticks in history.windows(11) {
                twin.world.clone_from(&ticks[0].0);
                twin.run(10);
                assert!(twin.bits() == ticks[10].1);
            }
        });
    }
}

#[test]
fn threads_and_methods_change_no_bit_of_a_large_scene() {
    let ends = [(1, Method::auto()), (2, Method::auto()), (5, Method::quadtree())].map(
        |(threads, method)| {
            on_threads(threads, || {
                let mut s = plough(56);
                s.set_method(method);
                s.run(70);
                (s.bits(), s.impacts)
            })
        },
    );
    assert!(ends[0] == ends[1] && ends[0] == ends[2]);
    assert!(!ends[0].1.is_empty());
}

#[test]
fn a_warm_step_and_a_warm_snapshot_allocate_nothing() {
    on_one_thread(|| {
        let mut s = plough(6);
        pour(&mut s, &mut fastrand::Rng::with_seed(1), 70);
        s.run(1);
        let (start, mut snapshot, mut impacts) = (s.world.clone(), World::new(), Vec::new());
        let mut play = || {
            s.world.clone_from(&start);
            for _ in 0..200 {
                s.step(DT, &mut impacts).unwrap();
                snapshot.clone_from(&s);
            }
        };
        play();
        play();
        assert_eq!(allocations(play), 0);
    });
}
