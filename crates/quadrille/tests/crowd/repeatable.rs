//! The same calls give the same bits, and take no more memory.

use fastrand::Rng;
use quadrille::{Collider, Filter, Method, ShapeKind, TileGrid, Vec2};

use crate::allocator::{allocations, bytes_held, on_one_thread};
use crate::stage::*;

/// Agents among pillars, and a door that is not fixed.
fn field(side: u16, is_mixed: bool) -> Stage {
    let (rng, mut stage) = (&mut Rng::with_seed(1), Stage::default());
    let pillars =
        TileGrid::from_fn([1.0; 2], [side.into(); 2], |[x, y]| (x % 9 + y % 9 == 0).into());
    stage.wall(Collider::tiles(pillars.unwrap()).at([0.5; 2]).fixed());
    stage.wall(Collider::rect(0.3, 5.0).at([4.5, 4.5]));
    let mut places: Vec<_> = lattice([side; 2], 1.0).collect();
    rng.shuffle(&mut places);
    for at in places {
        let collider = match rng.u8(..50) {
            0 if is_mixed => Collider::circle(2.0),
            1 if is_mixed => Collider::new(any_convex(rng, RADIUS)),
            _ => Collider::circle(RADIUS),
        };
        stage.agent(collider.at(at));
    }
    stage
}

/// To the middle of its square of side 20.
fn bunch(at: Vec2) -> Vec2 {
    towards(at.to_array().map(|along| (along / 20.0).floor() * 20.0 + 10.0).into(), at, 0.08)
}

fn play(stage: &mut Stage, ticks: usize) -> Vec<[u32; 2]> {
    (0..ticks).for_each(|_| stage.tick(|_, at| bunch(at)));
    stage.positions.iter().map(|at| at.to_array().map(f32::to_bits)).collect()
}

#[test]
fn a_snapshot_replays_under_every_method() {
    let mut stage = field(24, true);
    play(&mut stage, 10);
    let saved = stage.clone();
    let expected = play(&mut stage, 20);
    for &method in Method::ALL {
        stage.world.clone_from(&saved.world);
        stage.positions.clone_from(&saved.positions);
        stage.world.set_method(method);
        assert!(play(&mut stage, 20) == expected, "{method:?}");
    }
}

#[test]
fn any_number_of_threads_gives_the_same_bits() {
    for is_mixed in [false, true] {
        let start = field(190, is_mixed);
        let [one, two, four] = [1, 2, 4].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| play(&mut start.clone(), 4))
        });
        assert!(one == two && one == four);
    }
}

#[test]
fn queries_find_agents_where_they_end_whatever_the_order_of_the_list() {
    let (rng, mut stage) = (&mut Rng::with_seed(2), field(140, true));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    for _ in 0..2 {
        for _ in 0..1000 {
            stage.world.remove(stage.ids.swap_remove(rng.usize(..stage.ids.len())));
        }
        rng.shuffle(&mut stage.ids);
        stage.positions.truncate(stage.ids.len());
        stage.world.prepare();
        pool.install(|| stage.tick(|_, _| Vec2::X * 0.39));
        let mut found = Vec::new();
        for (&id, &at) in stage.ids.iter().zip(&stage.positions) {
            assert_eq!(stage.world.position(id), Some(at));
            let tip = at + Vec2::X * (0.9 * RADIUS);
            stage.world.query(Filter::ALL).at_point(tip, &mut found);
            let is_round =
                matches!(stage.world.shape(id).unwrap().kind(), ShapeKind::Circle { .. });
            assert!(found.contains(&id) || !is_round);
        }
    }
}

#[test]
fn a_warm_call_allocates_nothing_even_as_the_crowd_bunches() {
    on_one_thread(|| {
        for side in [8, 30, 100] {
            let mut stage = field(side, false);
            play(&mut stage, 2);
            for tick in 0..80 {
                let deltas: Vec<_> = stage.positions.iter().map(|&at| bunch(at)).collect();
                let Stage { world, ids, positions, .. } = &mut stage;
                let count = allocations(|| world.move_crowd(ids, &deltas, positions).unwrap());
                assert_eq!(count, 0, "side {side}, tick {tick}");
            }
        }
    });
}

#[test]
fn an_agent_takes_at_most_300_bytes_with_its_collider() {
    on_one_thread(|| {
        let mut stage = field(360, false);
        play(&mut stage, 3);
        let before = bytes_held();
        drop(stage.world);
        let each = (before - bytes_held()) as usize / stage.ids.len();
        assert!(each <= 300, "{each}");
    });
}
