//! Agents slide along every kind of wall, and never enter one.

use fastrand::Rng;
use quadrille::{Collider, Id, Material, Mover, Pose, Rotation, Shape, Side, Tile, TileGrid, Vec2};

use crate::stage::*;

/// The walls of a pen from -5 to 5, in its own frame, in some unit of length.
type Pen = fn(f32) -> Vec<(Collider, Pose)>;

const CORNERS: [[f32; 2]; 4] = [[-5.0, -5.0], [5.0, -5.0], [5.0, 5.0], [-5.0, 5.0]];

fn four_sides(unit: f32, side: impl Fn(Vec2, Vec2) -> Shape) -> Vec<(Collider, Pose)> {
    let side = side(Vec2::new(-5.0, -5.0) * unit, Vec2::new(5.0, -5.0) * unit);
    let turned = |quarter: u8| Pose::new(Vec2::ZERO, Rotation::degrees(90.0 * f32::from(quarter)));
    (0..4).map(|quarter| (Collider::new(side.clone()), turned(quarter))).collect()
}

fn tiled(unit: f32, inside: fn([i32; 2]) -> Tile) -> Vec<(Collider, Pose)> {
    let tile =
        |[x, y]: [i32; 2]| if x % 11 == 0 || y % 11 == 0 { Tile::SOLID } else { inside([x, y]) };
    let grid = TileGrid::from_fn([unit; 2], [12, 12], tile).unwrap();
    vec![(Collider::tiles(grid), Pose::at([-6.0 * unit; 2]))]
}

const TILES: Pen = |unit| tiled(unit, |_| Tile::EMPTY);
const SEGMENTS: Pen = |unit| four_sides(unit, |a, b| Shape::segment(a, b).unwrap());

const PENS: [Pen; 7] = [
    TILES,
    SEGMENTS,
    |unit| {
        tiled(unit, |cell| match cell {
            [10, 1] | [9, 1] => Tile::SLOPE,
            [10, 10] => Tile::SLOPE.flipped_y(),
            [1, 5] | [5, 10] => Tile::HALF,
            _ => Tile::EMPTY,
        })
    },
    |unit| {
        let chain = Shape::closed_chain(CORNERS.map(|it| Vec2::from(it) * unit)).unwrap();
        vec![(Collider::new(chain), Pose::IDENTITY)]
    },
    // Separate boxes and posts, with gaps too narrow to pass.
    |unit| {
        let ring = lattice([12, 12], 1.0).filter(|at| at.x % 11.0 == 0.0 || at.y % 11.0 == 0.0);
        let post = |at: Vec2| match (at.x + at.y) % 3.0 {
            0.0 => Collider::circle(0.3 * unit),
            _ => Collider::rect(unit, unit),
        };
        ring.map(|at| (post(at), Pose::at((at - Vec2::splat(5.5)) * unit))).collect()
    },
    // Jagged, with sharp notches to be wedged into.
    |unit| {
        four_sides(unit, |a, b| {
            let tooth = |n: u8| {
                a + (b - a) * (f32::from(n) / 6.0) - Vec2::Y * (f32::from(n % 2) * 3.0 * unit)
            };
            let back = [b, a].map(|end| end - Vec2::Y * (4.0 * unit));
            Shape::concave((0..7).map(tooth).chain(back)).unwrap()
        })
    },
    |unit| {
        let ledges = four_sides(unit, |a, b| {
            Shape::segment(a - Vec2::X * unit, b + Vec2::X * unit).unwrap()
        });
        ledges.into_iter().map(|(ledge, pose)| (ledge.one_way(Vec2::Y), pose)).collect()
    },
];

fn build(stage: &mut Stage, pen: Pen, unit: f32, at: Pose, is_fixed: bool) -> Vec<Id> {
    let place = |(collider, pose): (Collider, Pose)| {
        let placed = collider.at((at * pose).position).rotated((at * pose).rotation);
        stage.wall(if is_fixed { placed.fixed() } else { placed })
    };
    pen(unit).into_iter().map(place).collect()
}

#[test]
fn a_full_pen_pressed_at_one_wall_lets_none_into_it() {
    for pen in [TILES, SEGMENTS] {
        let mut stage = Stage::circles(lattice([12, 10], 0.82).map(|at| at - Vec2::splat(4.5)));
        build(&mut stage, pen, 1.0, Pose::IDENTITY, true);
        for _ in 0..3600 {
            stage.tick(|_, at| towards(Vec2::new(20.0, 3.0), at, STRIDE));
            assert!(stage.positions.iter().all(|at| at.x.abs().max(at.y.abs()) < 4.604));
        }
        let overlaps = stage.overlaps();
        assert!(overlaps.iter().sum::<f32>() < 0.05 * overlaps.len() as f32, "{overlaps:?}");
        assert!(stage.deepest_overlap() < 1.0 / 3.0, "{}", stage.deepest_overlap());
    }
}

#[test]
fn no_agent_at_any_speed_enters_or_leaves_any_pen() {
    let seeds = std::env::var("QUADRILLE_RUNS").map_or(56, |runs| runs.parse().unwrap());
    for seed in 0..seeds {
        let (rng, mut stage) = (&mut Rng::with_seed(seed), Stage::default());
        let (unit, origin) = FRAMES[seed as usize % 4];
        let turn = Rotation::degrees(if rng.bool() { 0.0 } else { 360.0 * rng.f32() });
        let frame = Pose::new(origin * unit, turn);
        let walls = build(&mut stage, PENS[seed as usize % 7], unit, frame, rng.bool());
        let (is_round, stride) = (rng.bool(), [0.1, 0.39, 3.0][rng.usize(..3)] * unit);
        for agent in 0..70 {
            let radius = unit * if agent == 0 { 1.4 } else { 0.3 + 0.2 * rng.f32() };
            let shape =
                if is_round { Shape::circle(radius).unwrap() } else { any_convex(rng, radius) };
            stage.agent(Collider::new(shape).at(frame.to_world(within(rng, 2.0 * unit))));
        }
        let tolerance = unit * (1e-4 + 1e-6 * origin.length());
        for _ in 0..4 {
            let goal = frame.to_world(within(rng, 30.0 * unit));
            for tick in 0..25 {
                stage.tick(|_, at| towards(goal, at, stride));
                let depth = stage.depth_in(&walls);
                assert!(depth <= tolerance, "seed {seed}, tick {tick}: {depth} deep");
                let reach = unit * if seed % 7 == 5 { 8.0 } else { 5.5 };
                let is_within = |&at: &Vec2| {
                    frame.to_local(at).to_array().iter().all(|along| along.abs() < reach)
                };
                assert!(stage.positions.iter().all(is_within), "seed {seed}, tick {tick}");
            }
        }
    }
}

#[test]
fn a_lone_agent_goes_where_a_mover_would() {
    for seed in 0..42 {
        let (rng, mut stage) = (&mut Rng::with_seed(seed), Stage::circles([Vec2::ZERO]));
        let frame = Pose::new(Vec2::ZERO, Rotation::degrees(15.0 * (seed / 7) as f32));
        build(&mut stage, PENS[seed as usize % 7], 1.0, frame, true);
        let mut heading = Vec2::ZERO;
        for tick in 0..600 {
            if tick % 100 == 0 {
                heading = Rotation::degrees(360.0 * rng.f32()).apply([STRIDE, 0.0]);
            }
            let request = quadrille::Move::by(heading);
            let moved =
                stage.world.preview_move(stage.ids[0], request, &Mover::top_down(), &mut vec![]);
            stage.tick(|_, _| heading);
            let miss = (stage.positions[0] - moved.unwrap().position).length();
            assert!(miss < 0.02, "seed {seed}, tick {tick}: {miss} from the mover");
        }
    }
}

#[test]
fn an_agent_keeps_its_speed_over_seams() {
    for (degrees, is_tiled) in
        [0.0, 20.0, 90.0].into_iter().flat_map(|it| [(it, true), (it, false)])
    {
        let frame = Pose::new([7.0, 3.0], Rotation::degrees(degrees));
        let mut stage = Stage::circles([frame.to_world([0.5, 1.4])]);
        let floor = TileGrid::from_fn([1.0, 1.0], [200, 1], |_| Tile::SOLID).unwrap();
        if is_tiled {
            stage.wall(Collider::tiles(floor).at(frame.position).rotated(frame.rotation));
        }
        for at in lattice([200, 1], 1.0).filter(|_| !is_tiled) {
            let at = frame.to_world(at + Vec2::splat(0.5));
            stage.wall(Collider::rect(1.0, 1.0).at(at).rotated(frame.rotation).fixed());
        }
        (0..1000).for_each(|_| stage.tick(|_, _| frame.rotation.apply([0.13, -0.05])));
        assert_near(frame.to_local(stage.positions[0]), [130.5, 1.4], 0.02);
    }
}

#[test]
fn an_agent_fits_a_gap_of_its_own_width_and_no_narrower() {
    for (gap, stride) in
        [1.0, 0.98].into_iter().flat_map(|gap| [0.07, 0.5, 2.0].map(|it| (gap, it)))
    {
        let mut stage = Stage::default();
        stage.agent(Collider::circle(0.5).at([-2.0, 0.0]));
        for side in [-1.0, 1.0] {
            let post = Shape::segment([0.0, side * gap / 2.0], [0.0, side * 9.0]);
            stage.wall(Collider::new(post.unwrap()).fixed());
        }
        (0..100).for_each(|_| stage.tick(|_, _| Vec2::X * stride));
        match gap {
            1.0 => assert_near(stage.positions[0], [100.0 * stride - 2.0, 0.0], 1e-3),
            _ => assert!(stage.positions[0].x < 0.0, "{stride}: {:?}", stage.positions),
        }
    }
}

#[test]
fn only_solid_colliders_that_it_meets_stop_an_agent() {
    let wall = || Collider::rect(1.0, 9.0).at([3.0, 0.0]);
    let ledge = |side| {
        let grid = TileGrid::from_fn([1.0, 1.0], [1, 9], |_| Tile::one_way(side));
        Collider::tiles(grid.unwrap()).at([2.5, -4.5])
    };
    let cases = [
        (wall(), true),
        (wall().velocity([0.0, 0.0]), true),
        (wall().sensor(), false),
        (wall().disabled(), false),
        (wall().layers(4), false),
        (wall().mask(1).fixed(), false),
        (wall().one_way([-1.0, 0.0]), true),
        (wall().one_way([1.0, 0.0]), false),
        (ledge(Side::MinX), true),
        (ledge(Side::MaxX), false),
    ];
    for (number, (wall, does_stop)) in cases.into_iter().enumerate() {
        let mut stage = Stage::default();
        stage.agent(Collider::circle(0.5).layers(2).mask(3));
        // Another agent meets everything, and must not lend it its layers.
        stage.agent(Collider::circle(0.5).at([0.0, 2.0]));
        stage.wall(wall);
        (0..40).for_each(|_| stage.tick(|_, _| Vec2::X * 0.125));
        assert_eq!(stage.positions[0].x, if does_stop { 2.0 } else { 5.0 }, "case {number}");
    }
}

#[test]
fn a_material_stops_only_the_layers_that_it_blocks() {
    for stride in [0.125, 1.25] {
        let mut stage = Stage::default();
        stage.agent(Collider::circle(0.5).layers(1));
        stage.agent(Collider::circle(0.5).layers(2).at([0.0, 2.0]));
        let tile = |[x, _]: [i32; 2]| Tile::SOLID.with_material(if x < 2 { 7 } else { 0 });
        let moat = TileGrid::from_fn([1.0, 1.0], [3, 9], tile).unwrap();
        stage.wall(Collider::tiles(moat).at([2.5, -4.5]).material(7, Material::new().blocks(1)));
        (0..40).for_each(|_| stage.tick(|_, _| Vec2::X * stride));
        assert_eq!(stage.positions, [Vec2::new(2.0, 0.0), Vec2::new(4.0, 2.0)], "{stride}");
    }
}

#[test]
fn a_small_crowd_meets_walls_among_many_other_moving_colliders() {
    let mut stage = Stage::circles([[-2.0, 4.0], [-2.0, 9.0]]);
    lattice([30, 30], 1.0).for_each(|at| _ = stage.wall(Collider::rect(1.0, 1.0).at(at)));
    (0..30).for_each(|_| stage.tick(|_, _| Vec2::X * STRIDE));
    assert_near(stage.positions[0], [-0.9, 4.0], 1e-6);
    assert_near(stage.positions[1], [-0.9, 9.0], 1e-6);
}

#[test]
fn a_dug_wall_lets_the_crowd_out_at_once() {
    let mut stage = Stage::circles([[4.0, 0.5]]);
    let pen = build(&mut stage, TILES, 1.0, Pose::IDENTITY, true)[0];
    (0..20).for_each(|_| stage.tick(|_, _| Vec2::X * STRIDE));
    stage.world.set_tile(pen, [11, 6], Tile::EMPTY).unwrap();
    (0..20).for_each(|_| stage.tick(|_, _| Vec2::X * STRIDE));
    assert_near(stage.positions[0], [6.6, 0.5], 1e-4);
}

#[test]
fn an_agent_stops_at_the_surface_of_a_rounded_wall() {
    let mut stage = Stage::circles([[0.0; 2]]);
    let rail = Shape::capsule([2.0, -5.0], [2.0, 5.0], 0.5).unwrap();
    stage.wall(Collider::new(rail).fixed());
    (0..30).for_each(|_| stage.tick(|_, _| Vec2::X * STRIDE));
    assert_near(stage.positions[0], [1.5 - RADIUS, 0.0], 1e-4);
}

#[test]
fn an_agent_among_many_posts_enters_not_even_the_farthest() {
    let way = |number: u8| Rotation::degrees(15.0 * f32::from(number)).apply(Vec2::X);
    for heading in (0..24).map(way) {
        let mut stage = Stage::circles([heading * -0.1]);
        let post = |number| Collider::circle(0.02).at(way(number) * 0.55).fixed();
        let posts = Vec::from_iter((0..24).map(|number| stage.wall(post(number))));
        stage.tick(|_, _| heading * 0.35);
        assert!(stage.depth_in(&posts) < 1e-5, "{:?}", stage.positions);
    }
}

#[test]
fn one_that_has_left_the_crowd_stays_a_wall_for_hundreds_of_calls() {
    let mut stage = Stage::circles([[0.0; 2], [1.0, 0.0]]);
    stage.idle(1);
    stage.ids.pop();
    stage.positions.pop();
    stage.idle(1);
    for _ in 0..600 {
        stage.tick(|_, at| Vec2::new(STRIDE, -at.y));
        assert!(stage.positions[0].x < 1.0 - 2.0 * RADIUS + 1e-4);
    }
}

#[test]
fn an_agent_has_one_event_on_reaching_a_wall_and_one_on_leaving() {
    let grid = quadrille::TileGrid::from_fn([1.0; 2], [1, 9], |_| true.into()).unwrap();
    let walls = [Collider::circle(0.5), Collider::rect(1.0, 9.0).fixed(), Collider::tiles(grid)];
    for (wall, agents) in walls.iter().flat_map(|wall| [(wall, 1), (wall, 5)]) {
        // With many walls or many agents, it is the others that look.
        let mut stage = Stage::circles((0..agents).map(|n| [62.0 + 20.0 * n as f32, 60.2]));
        let wall = stage.wall(wall.clone().at([60.0, 60.0]));
        stage.wall(Collider::circle(1.0));
        let (mut events, mut kinds) = (Vec::new(), Vec::new());
        for tick in 0..100 {
            // It circles the round one.
            let way = |at: Vec2| (Vec2::new(60.0, 60.3) - at) * 0.02;
            stage.tick(|n, at| {
                way(at)
                    * if n > 0 {
                        0.0
                    } else if tick < 90 {
                        1.0
                    } else {
                        -1.0
                    }
            });
            stage.world.events(&mut events).unwrap();
            assert!(events.iter().all(|it| (it.a, it.b) == (stage.ids[0], wall)));
            kinds.extend(events.iter().map(|it| (it.kind, tick >= 90)));
        }
        use quadrille::EventKind::{Began, Ended};
        assert_eq!(kinds, [(Began, false), (Ended, true)]);
    }
}
