//! Agents push each other apart, and otherwise go where they ask to.

use fastrand::Rng;
use quadrille::{Collider, CrowdOptions, Rotation, Shape, Vec2};

use crate::stage::*;

#[test]
fn agents_that_meet_nothing_make_exactly_their_moves() {
    let rng = &mut Rng::with_seed(1);
    let mut stage = Stage::circles(lattice([30, 30], 9.0));
    let deltas: Vec<_> = (0..900).map(|n| within(rng, [0.0, 0.1, 4.0][n % 3])).collect();
    let expected: Vec<_> = stage.positions.iter().zip(&deltas).map(|(&at, &by)| at + by).collect();
    stage.tick(|n, _| deltas[n]);
    assert_eq!(stage.positions, expected);
    assert!(stage.ids.iter().map(|&id| stage.world.position(id).unwrap()).eq(expected));
}

#[test]
fn a_lone_pair_ends_just_touching_and_the_heavier_yields_less() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..200 {
        let radii = [(); 2].map(|()| 0.05 * 400_f32.powf(rng.f32()));
        let (way, at) = (Rotation::degrees(360.0 * rng.f32()).apply(Vec2::X), within(rng, 20.0));
        let (reach, depth) = (radii[0] + radii[1], radii[0].min(radii[1]) * (0.5 + rng.f32()));
        let starts = [at, at + way * (reach - depth)];
        let mut stage = Stage::default();
        (0..2).for_each(|n| _ = stage.agent(Collider::circle(radii[n]).at(starts[n])));
        stage.idle(1);
        let share = radii[1].powi(2) / (radii[0].powi(2) + radii[1].powi(2));
        assert_near(stage.positions[0], starts[0] - way * (depth * share), 1e-3 * depth);
        assert_near(stage.positions[1], starts[1] + way * (depth * (1.0 - share)), 1e-3 * depth);
    }
}

#[test]
fn density_and_mass_say_who_yields() {
    let area = std::f32::consts::PI * RADIUS * RADIUS;
    let plain = || Collider::circle(RADIUS);
    let cases = [
        (plain().density(3.0), 0.25),
        (plain().friction(0.1), 0.5),
        (plain().density(9.0).mass(area / 3.0), 0.75),
        (plain().mass(f32::INFINITY), 0.0),
    ];
    for (first, share) in cases {
        let mut stage = Stage::default();
        stage.agent(first);
        stage.agent(plain().at([0.4, 0.0]));
        stage.idle(1);
        assert_near(stage.positions[0], [-0.4 * share, 0.0], 1e-4);
        assert_near(stage.positions[1], [0.8 - 0.4 * share, 0.0], 1e-4);
    }
}

#[test]
fn fifty_on_one_spot_are_apart_by_tick_120() {
    let mut stage = Stage::circles([[3.0, 3.0]; 50]);
    stage.idle(120);
    assert!(stage.deepest_overlap() <= 0.05, "{}", stage.deepest_overlap());
    let farthest = stage.positions.iter().map(|&at| (at - Vec2::splat(3.0)).length());
    assert!(farthest.fold(0.0, f32::max) < 7.0, "they were flung apart");
}

#[test]
fn heaps_of_any_sizes_and_shapes_loosen_in_any_units() {
    for (seed, (unit, origin)) in (0..16).zip(FRAMES.into_iter().cycle()) {
        let (rng, mut stage) = (&mut Rng::with_seed(seed), Stage::default());
        let (spread, range) =
            ([0.0, 3.0][seed as usize / 4 % 2], [1.0_f32, 3.0, 12.0][seed as usize % 3]);
        for _ in 0..90 {
            let radius = unit * RADIUS * range.powf(rng.f32().powi(3));
            let shape =
                if seed < 8 { Shape::circle(radius).unwrap() } else { any_convex(rng, radius) };
            let turn = Rotation::degrees(if rng.bool() { 0.0 } else { 360.0 * rng.f32() });
            stage.agent(
                Collider::new(shape).at((origin + within(rng, spread)) * unit).rotated(turn),
            );
        }
        stage.idle(150);
        assert!(stage.deepest_overlap() <= 0.05, "seed {seed}: {}", stage.deepest_overlap());
    }
}

/// In a sparse scene every overlap is a lone pair, so one that is left was not found.
#[test]
fn every_pair_is_found_whatever_the_layout() {
    let layouts: [fn(Vec2) -> Vec2; 5] = [
        |at| at,
        |at| Vec2::new(at.x + 40.0 * at.y, 0.0),
        |at| Vec2::new(0.0, at.y + 40.0 * at.x) / 2.0,
        |at| at + Vec2::splat(if at.x > 400.0 { 20_000.0 } else { -20_000.0 }),
        |at| at * 30.0,
    ];
    for (seed, layout) in (0..).zip(layouts) {
        let (rng, mut stage) = (&mut Rng::with_seed(seed), Stage::default());
        for at in lattice([30, 20], 30.0).map(layout) {
            let radii = [RADIUS, if rng.u8(..6) == 0 { 0.2 + 9.0 * rng.f32() } else { RADIUS }];
            let way = Rotation::degrees(360.0 * rng.f32()).apply(Vec2::X);
            let at = at + within(rng, 2.0);
            stage.agent(Collider::circle(radii[0]).at(at + way * (radii[0] + radii[1] - 0.2)));
            stage.agent(Collider::circle(radii[1]).at(at));
        }
        assert!(stage.overlaps().len() >= 600);
        stage.idle(1);
        assert!(stage.deepest_overlap() < 0.06, "layout {seed}: {}", stage.deepest_overlap());
    }
}

#[test]
fn a_shape_far_from_its_own_origin_is_found_where_it_is() {
    let mut stage = Stage::circles([[100.2, 50.0]]);
    let square = [[99.0, 49.5], [100.0, 49.5], [100.0, 50.5], [99.0, 50.5]];
    stage.agent(Collider::new(Shape::polygon(square).unwrap()));
    stage.idle(1);
    let share = 1.0 / (1.0 + std::f32::consts::PI * RADIUS * RADIUS);
    assert_near(stage.positions[0], [100.2 + 0.2 * share, 50.0], 1e-3);
    assert_near(stage.positions[1], [-0.2 * (1.0 - share), 0.0], 1e-3);
}

#[test]
fn idle_agents_move_only_while_a_walker_passes() {
    for (unit, origin) in FRAMES {
        let mut stage = Stage::default();
        for at in lattice([10, 10], 2.0 * RADIUS).chain([Vec2::new(-4.0, 3.2)]) {
            stage.agent(Collider::circle(RADIUS * unit).at((origin + at) * unit));
        }
        let walk = |n, _| if n == 100 { Vec2::X * (STRIDE * unit) } else { Vec2::ZERO };
        let before = stage.positions.clone();
        (0..30).for_each(|_| stage.tick(walk));
        assert_eq!(stage.positions[..100], before[..100]);

        let has_gone = |stage: &Stage| {
            stage.positions[..100].iter().all(|at| at.x + unit < stage.positions[100].x)
        };
        let ticks = (0..2000).take_while(|_| (stage.tick(walk), !has_gone(&stage)).1).count();
        assert!(ticks < 2000, "the walker never got through");
        (0..120).for_each(|_| stage.tick(walk));
        let after = stage.positions.clone();
        (0..60).for_each(|_| stage.tick(walk));
        assert_eq!(stage.positions[..100], after[..100]);
        assert_ne!(after[..100], before[..100]);
    }
}

#[test]
fn two_that_meet_head_on_get_past_each_other() {
    let shapes = [Shape::circle(RADIUS).unwrap(), Shape::rect(0.8, 0.8).unwrap()];
    for (unit, origin) in FRAMES.into_iter().chain([(1.0, Vec2::splat(30_000.0))]) {
        for (shape, way) in shapes.iter().flat_map(|it| {
            [Vec2::X, Vec2::Y, Vec2::splat(1.0), Vec2::new(3.0, -1.0)].map(|way| (it, way))
        }) {
            let ends = [-2.0, 2.0].map(|side| (origin + way * side) * unit);
            let mut stage = Stage::default();
            for at in ends {
                stage.agent(Collider::new(shape.scaled([unit; 2]).unwrap()).at(at));
            }
            (0..240).for_each(|_| stage.tick(|n, at| towards(ends[1 - n], at, STRIDE * unit)));
            assert_near(stage.positions[0], ends[1], 0.01 * unit);
            assert_near(stage.positions[1], ends[0], 0.01 * unit);
        }
    }
}

#[test]
fn a_giant_wades_through_a_crowd() {
    let mut stage = Stage::circles(lattice([20, 30], 1.0));
    stage.agent(Collider::circle(5.0).at([-6.0, 14.5]));
    for _ in 0..320 {
        stage.tick(|n, _| if n == 600 { Vec2::X * STRIDE } else { Vec2::ZERO });
        assert!(stage.deepest_overlap() < 0.25);
    }
    assert!(stage.positions[600].x > 10.0, "{:?}", stage.positions[600]);
}

#[test]
fn only_solid_agents_whose_layers_meet_push_each_other() {
    let plain = || Collider::circle(RADIUS);
    let cases = [
        (plain().layers(1), plain().layers(2), true),
        (plain().layers(1).mask(2), plain().layers(2).mask(1), true),
        (plain().layers(2).mask(1), plain().layers(2).mask(1), false),
        (plain().layers(1).mask(1), plain().layers(2), false),
        (plain().layers(0), plain(), false),
        (plain().sensor(), plain(), false),
        (plain(), plain().disabled(), false),
    ];
    for (number, (a, b, do_meet)) in cases.into_iter().enumerate() {
        let mut stage = Stage::default();
        stage.agent(a);
        stage.agent(b.at([0.4, 0.0]));
        stage.idle(1);
        assert_near(stage.positions[0], [if do_meet { -0.2 } else { 0.0 }, 0.0], 1e-4);
        assert_eq!(stage.positions[1].x > 0.5, do_meet, "case {number}");
    }
}

#[test]
fn teams_that_ignore_each_other_bunch_on_one_place() {
    let (rng, mut stage) = (&mut Rng::with_seed(3), Stage::default());
    for agent in 0..480 {
        let team = 1 << (agent % 8);
        stage.agent(Collider::circle(RADIUS).layers(team).mask(team).at(within(rng, 8.0)));
    }
    (0..150).for_each(|_| stage.tick(|_, at| towards(Vec2::ZERO, at, STRIDE)));
    assert!(stage.positions.iter().all(|at| at.length() < 4.0));
    assert!(stage.deepest_overlap() < 0.2, "{}", stage.deepest_overlap());
}

fn mean_overlap_in_a_bunch(side: u16, options: CrowdOptions) -> f32 {
    let mut stage = Stage::circles(lattice([side; 2], 0.85));
    let middle = Vec2::splat(0.425 * f32::from(side));
    stage.options = options;
    (0..100).for_each(|_| stage.tick(|_, at| towards(middle, at, 0.08)));
    let overlaps = stage.overlaps();
    overlaps.iter().sum::<f32>() / overlaps.len() as f32
}

#[test]
fn more_rounds_leave_less_overlap() {
    let means =
        [0, 2, 5, 16].map(|rounds| mean_overlap_in_a_bunch(20, CrowdOptions::new().rounds(rounds)));
    assert!(means.is_sorted_by(|a, b| *a > 1.5 * b), "{means:?}");
    assert!(means[2] < 0.04, "{means:?}");
}

#[test]
fn a_deep_crowd_does_not_crush_its_middle() {
    let mean = mean_overlap_in_a_bunch(100, CrowdOptions::new());
    assert!(mean < 0.1, "{mean}");
}

#[test]
fn agents_come_and_go_between_any_two_calls() {
    let (rng, mut stage) = (&mut Rng::with_seed(4), Stage::default());
    let mut rested = Vec::new();
    for _ in 0..200 {
        for _ in 0..rng.usize(..6) {
            stage.agent(Collider::circle(0.2 + 0.4 * rng.f32()).at(within(rng, 12.0)));
        }
        for _ in 0..rng.usize(..4).min(stage.ids.len()) {
            let place = rng.usize(..stage.ids.len());
            let (id, at) = (stage.ids.swap_remove(place), stage.positions.swap_remove(place));
            // One that is only left out of the list becomes a wall.
            if rng.u8(..20) == 0 { rested.push((id, at)) } else { _ = stage.world.remove(id) }
        }
        stage.tick(|_, _| within(rng, STRIDE));
        assert!(rested.iter().all(|&(id, at)| stage.world.position(id) == Some(at)));
    }
    stage.idle(60);
    let walls: Vec<_> = rested.iter().map(|&(id, _)| id).collect();
    assert!(walls.len() > 5 && stage.depth_in(&walls) < 0.004);
    assert!(stage.ids.len() > 100 && stage.deepest_overlap() < 0.02);
}
