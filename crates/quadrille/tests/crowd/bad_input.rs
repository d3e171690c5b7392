//! A bad call is refused whole, and an odd one is survived.

use quadrille::{Collider, CrowdOptions, Error, Id, MAX_COORDINATE, Shape, Vec2};

use crate::allocator::{bytes_held, on_one_thread};
use crate::stage::*;

#[test]
fn a_refused_call_names_its_cause_and_changes_nothing() {
    let mut stage = Stage::circles(lattice([5, 1], 0.5));
    let gone = stage.wall(Collider::circle(1.0));
    stage.world.remove(gone);
    let stranger = Id::from_bits(900 << 32 | 1).unwrap();
    let (start, good) = (stage.positions.clone(), stage.ids.clone());
    let mut refusal = |ids: &[Id], deltas: &[[f32; 2]], rounds| {
        let options = CrowdOptions::new().rounds(rounds);
        let error = stage.world.move_crowd_with(ids, deltas, &options, &mut stage.positions);
        assert_eq!(stage.positions, start);
        assert!(good.iter().map(|&id| stage.world.position(id).unwrap()).eq(start.iter().copied()));
        error.unwrap_err()
    };
    let step = [0.1, 0.0];
    assert_eq!(refusal(&good, &[step; 4], 5).to_string(), "deltas has 4 items, but must have 5");
    assert!(matches!(refusal(&good, &[step; 5], 257), Error::BadNumber { name: "rounds", .. }));
    for stale in [gone, stranger] {
        let error = refusal(&[good[0], stale], &[step; 2], 5);
        assert!(matches!(error, Error::StaleId { bits, .. } if bits == stale.to_bits()));
    }
    let error = refusal(&[good[3], good[1], good[3]], &[step; 3], 5);
    assert!(matches!(error, Error::RepeatedId { item: 2, .. }), "{error}");
    for bad in [f32::NAN, f32::INFINITY, -2e9] {
        let error = refusal(&good[..2], &[step, [0.0, bad]], 5);
        assert!(matches!(error, Error::BadItem { item: 1, name: "delta.y", .. }), "{error}");
    }
    stage.idle(30);
    assert!(stage.deepest_overlap() < 0.01);
}

#[test]
fn an_empty_crowd_gives_no_positions() {
    let mut stage = Stage::circles([Vec2::ZERO]);
    stage.world.move_crowd::<Vec2>(&[], &[], &mut stage.positions).unwrap();
    assert!(stage.positions.is_empty());
}

#[test]
fn extreme_sizes_places_and_moves_stay_in_range() {
    let mut stage = Stage::default();
    stage.wall(Collider::rect(1.0, 1e9).at([50.0, 0.0]));
    for at in [Vec2::ZERO, Vec2::splat(MAX_COORDINATE), Vec2::new(-MAX_COORDINATE, 1e-30)] {
        for radius in [0.0, 0.0, 1e-30, 1e-30, 1.0, 1.0, 1e9] {
            stage.agent(Collider::circle(radius).at(at));
        }
        stage.agent(Collider::new(Shape::segment([0.0, 0.0], [1.0, 1.0]).unwrap()).at(at));
    }
    for reach in [0.0, 1e-30, 1.0, 1e9, -1e9] {
        stage.tick(|_, _| Vec2::splat(reach));
        assert!(stage.positions.iter().all(|at| at.x.abs() <= 1e9 && at.y.abs() <= 1e9));
    }
}

#[test]
fn a_vast_heap_on_one_spot_takes_memory_in_step_with_its_size() {
    on_one_thread(|| {
        for radius in [0.0, RADIUS] {
            let mut stage = Stage::default();
            (0..50_000).for_each(|_| _ = stage.agent(Collider::circle(radius)));
            let before = bytes_held();
            stage.idle(3);
            assert!(bytes_held() - before < 2000 * 50_000);
            assert_eq!(stage.positions.iter().any(|at| at.length() > 1.0), radius > 0.0);
        }
    });
}
