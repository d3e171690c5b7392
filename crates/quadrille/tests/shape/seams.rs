//! Nothing snags where pieces join. Each floor's top is flat, along y = 0 from x = -8 to 8.

use quadrille::{Pose, Rotation, Shape, ShapeKind, Vec2};

use crate::random::Random;
use crate::{at, circle, near, rect};

fn floors() -> Vec<(&'static str, Shape)> {
    let steps = || (-8..8).map(|i| i as f32);
    let compound =
        |part: &dyn Fn(f32) -> (Shape, Pose)| Shape::compound(steps().map(part)).unwrap();
    let line = |y| Shape::chain(steps().chain([8.0]).map(|x| [x, y])).unwrap();
    let teeth = steps().map(|x| [x, -1.0 - x.rem_euclid(2.0)]);
    let bricks = steps()
        .flat_map(|x| [(rect(1.0, 0.25), at(x + 0.5, -0.125)), (rect(1.0, 1.0), at(x, -0.75))]);
    let wedge = Shape::polygon([[0.0, 0.0], [1.0, 0.0], [0.0, -1.0]]).unwrap();
    let halves = steps().flat_map(|x| {
        [
            (wedge.clone(), at(x, 0.0)),
            (wedge.clone(), Pose::new([x + 1.0, -1.0], Rotation::degrees(180.0))),
        ]
    });
    // Each seam meets the surface at about 7°.
    let splinters = steps().flat_map(|x| {
        let low = [[0.0, 0.0], [0.0, -1.0], [1.0, -1.0], [1.0, -0.125]];
        let high = [[0.0, 0.0], [1.0, -0.125], [1.0, 0.0]];
        [Shape::polygon(low), Shape::polygon(high)].map(|part| (part.unwrap(), at(x, 0.0)))
    });
    let stems = steps().map(|x| (Shape::segment([x, 0.0], [x, -2.0]).unwrap(), Pose::IDENTITY));
    let mixed = |x: f32| match x as i32 & 1 {
        0 => (rect(1.0, 1.0), at(x + 0.5, -0.5)),
        _ => (Shape::capsule([0.0, 0.0], [1.0, 0.0], 0.25).unwrap(), at(x, -0.25)),
    };
    vec![
        ("blocks", compound(&|x| (rect(1.0, 1.0), at(x + 0.5, -0.5)))),
        ("overlapping blocks", compound(&|x| (rect(1.5, 1.0), at(x + 0.5, -0.5)))),
        (
            "turned blocks",
            compound(&|x| {
                (
                    rect(1.0, 1.0),
                    Pose::new([x + 0.5, -0.5], Rotation::radians(std::f32::consts::FRAC_PI_2)),
                )
            }),
        ),
        ("blocks and capsules", compound(&mixed)),
        ("bricks", Shape::compound(bricks).unwrap()),
        ("triangles", Shape::compound(halves).unwrap()),
        ("splinters", Shape::compound(splinters).unwrap()),
        ("concave", Shape::concave(teeth.chain([[8.0, -1.0], [8.0, 0.0], [-8.0, 0.0]])).unwrap()),
        ("chain", line(0.0)),
        (
            "thick chain",
            Shape::compound([(line(-0.5).rounded(0.5).unwrap(), Pose::IDENTITY)]).unwrap(),
        ),
        ("comb", Shape::compound(stems.chain([(line(0.0), Pose::IDENTITY)])).unwrap()),
    ]
}

/// Each has its lowest point at y = -0.5.
fn riders() -> Vec<Shape> {
    let square = [[-0.5, -0.5], [0.0, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
    vec![
        rect(1.0, 1.0),
        circle(0.5),
        rect(0.5, 0.5).rounded(0.25).unwrap(),
        Shape::capsule([-0.5, -0.25], [0.5, -0.25], 0.25).unwrap(),
        Shape::polygon([[0.0, -0.5], [0.5, 0.0], [0.0, 0.5], [-0.5, 0.0]]).unwrap(),
        Shape::segment([0.0, -0.5], [0.0, 0.5]).unwrap(),
        Shape::compound([-0.25, 0.25].map(|x| (rect(0.5, 1.0), at(x, 0.0)))).unwrap(),
        Shape::closed_chain(square).unwrap(),
    ]
}

/// Calls `check` with each rider on each floor, at seams and between them, in turned scenes.
fn each_scene(mut check: impl FnMut(&Shape, f32, &Shape, Pose, &str)) {
    let mut random = Random::new(7, false);
    for (name, floor) in floors() {
        for rider in riders() {
            for round in 0..60 {
                let scene =
                    if round < 8 { Pose::IDENTITY } else { random.pose([1.0, 1000.0][round % 2]) };
                let x = random.between(-3.0, 3.0);
                let x = if round % 3 == 0 { x } else { (x * 2.0).round() / 2.0 };
                check(
                    &rider,
                    x,
                    &floor,
                    scene,
                    &format!("{rider:?} at {x} on {name} at {scene:?}"),
                );
            }
        }
    }
}

#[test]
fn sliding_along_a_floor_is_free() {
    each_scene(|rider, x, floor, scene, what| {
        for run in [-3.5, 3.5] {
            let hit =
                rider.cast(scene * at(x, 0.5), scene.rotation.apply([run, 0.0]), floor, scene);
            assert_eq!(hit, None, "{what}");
        }
    });
}

#[test]
fn every_hit_on_a_floor_has_its_normal() {
    each_scene(|rider, x, floor, scene, what| {
        let up = scene.rotation.apply(Vec2::Y);
        for (height, delta) in
            [(0.0, [3.0, -0.25]), (0.0, [-3.0, -0.01]), (1.0, [0.0, -2.0]), (1.0, [2.0, -2.0])]
        {
            let hit =
                rider.cast(scene * at(x, 0.5 + height), scene.rotation.apply(delta), floor, scene);
            let hit = hit.unwrap_or_else(|| panic!("fell through by {delta:?}: {what}"));
            assert!(near(hit.normal, up, 1e-5) && !hit.started_inside, "{hit:?} {what}");
            assert!((hit.fraction * delta[1] + height).abs() < 1e-3, "{hit:?} {what}");
        }
    });
}

#[test]
fn a_floor_that_moves_has_no_seams_either() {
    each_scene(|rider, x, floor, scene, what| {
        let cast = |y, delta: [f32; 2]| {
            floor.cast(scene, scene.rotation.apply(delta), rider, scene * at(x, y))
        };
        assert_eq!(cast(0.5, [3.0, 0.0]), None, "{what}");
        let hit = cast(1.5, [0.0, 2.0]).unwrap_or_else(|| panic!("passed through: {what}"));
        assert!(near(hit.normal, scene.rotation.apply([0.0, -1.0]), 1e-5), "{hit:?} {what}");
    });
}

#[test]
fn every_contact_with_a_floor_has_its_normal() {
    let mut contacts = Vec::new();
    each_scene(|rider, x, floor, scene, what| {
        // A hollow rider's sole is then wholly under a floor of lines, and does cross the teeth.
        if matches!(rider.kind(), ShapeKind::Chain { .. }) && what.contains("on comb") {
            return;
        }
        for depth in [0.01, 0.2] {
            rider.contacts(scene * at(x, 0.5 - depth), floor, scene, &mut contacts);
            assert!(contacts.iter().any(|contact| (contact.depth - depth).abs() < 1e-3), "{what}");
            for contact in &contacts {
                let is_down = near(contact.normal, scene.rotation.apply([0.0, -1.0]), 1e-5);
                assert!(is_down && contact.depth < depth + 1e-3, "{contact:?} {what}");
            }
        }
    });
}

#[test]
fn no_ray_or_point_slips_through_a_seam() {
    each_scene(|_, x, floor, scene, what| {
        let (from, down) = (scene.to_world([x, 1.0]), scene.rotation.apply([0.0, -4.0]));
        for hit in [
            floor.cast_ray(scene, from, down),
            circle(0.0).cast(Pose::at(from), down, floor, scene),
        ] {
            let hit = hit.unwrap_or_else(|| panic!("slipped through: {what}"));
            assert!(
                near(hit.normal, down * -0.25, 1e-5) && (hit.fraction - 0.25).abs() < 1e-3,
                "{hit:?} {what}"
            );
            assert_eq!(floor.cast_ray(scene, hit.point, hit.normal), None, "{what}");
        }
    });
}

fn corners() -> [Shape; 3] {
    [
        Shape::chain([[0.0, 5.0], [0.0, 0.0], [5.0, 0.0]]),
        Shape::concave([
            [0.0, 5.0],
            [0.0, 0.0],
            [5.0, 0.0],
            [5.0, -1.0],
            [-1.0, -1.0],
            [-1.0, 5.0],
        ]),
        Shape::compound([(rect(1.0, 5.0), at(-0.5, 2.5)), (rect(10.0, 1.0), at(0.0, -0.5))]),
    ]
    .map(Result::unwrap)
}

#[test]
fn a_box_in_a_corner_gets_two_normals() {
    let mut contacts = Vec::new();
    for corner in corners() {
        rect(1.0, 1.0).contacts(at(0.375, 0.25), &corner, Pose::IDENTITY, &mut contacts);
        let mut found: Vec<_> = contacts.iter().map(|c| (c.depth, c.normal.to_array())).collect();
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        assert_eq!(found, [(0.125, [-1.0, 0.0]), (0.25, [0.0, -1.0])], "{corner:?}");
    }
}

#[test]
fn a_point_aimed_exactly_into_a_corner_stops_there() {
    for corner in corners() {
        let ray = corner.cast_ray(Pose::IDENTITY, [2.0, 2.0], [-4.0, -4.0]);
        let point = circle(0.0).cast(at(2.0, 2.0), [-4.0, -4.0], &corner, Pose::IDENTITY);
        assert_eq!([ray, point].map(|hit| hit.map(|hit| hit.fraction)), [Some(0.5); 2]);
    }
}

#[test]
fn the_inside_of_a_bend_catches_nothing_outside_it() {
    let ledge = Shape::chain([[-5.0, 0.0], [0.0, 0.0], [0.0, -5.0]]).unwrap();
    for rider in riders() {
        assert_eq!(
            rider.cast(at(-3.0, 0.5), [6.0, 0.0], &ledge, Pose::IDENTITY),
            None,
            "{rider:?}"
        );
        let contact = rider.contact(at(-0.25, 0.375), &ledge, Pose::IDENTITY).unwrap();
        assert_eq!((contact.normal, contact.depth), (-Vec2::Y, 0.125), "{rider:?}");
    }
    let hit = rect(1.0, 1.0).cast(at(-1.5, 1.5), [2.5, -2.0], &ledge, Pose::IDENTITY).unwrap();
    assert_eq!((hit.fraction, hit.normal), (0.5, Vec2::Y));
}

#[test]
fn a_buried_shape_is_led_out_by_the_nearest_face() {
    for (name, floor) in floors().into_iter().filter(|(_, floor)| floor.area() > 0.0) {
        let (pebble, pose) = (circle(0.0625), at(0.0, -0.1875));
        let contact = pebble.contact(pose, &floor, Pose::IDENTITY).unwrap();
        assert!(
            near(contact.normal, -Vec2::Y, 1e-6) && (contact.depth - 0.25).abs() < 1e-6,
            "{name}"
        );
        let hit = pebble.cast(pose, [1.0, 0.0], &floor, Pose::IDENTITY).unwrap();
        assert!(hit.started_inside && near(hit.normal, Vec2::Y, 1e-6), "{name}");
    }
}

#[test]
fn a_box_lands_flat_on_a_peak() {
    let slope = Shape::polygon([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]]).unwrap();
    let other = slope.scaled([-1.0, 1.0]).unwrap();
    let peak = Shape::compound([(slope, at(0.0, 0.0)), (other, at(2.0, 0.0))]).unwrap();
    let hit = rect(0.5, 1.0).cast(at(1.0, 2.5), [0.0, -3.0], &peak, Pose::IDENTITY).unwrap();
    assert_eq!((hit.fraction, hit.normal), (1.0 / 3.0, Vec2::Y));
}

#[test]
fn a_line_along_a_seam_has_started_inside() {
    let wall = Shape::compound([-0.5, 0.5].map(|x| (rect(1.0, 1.0), at(x, 0.0)))).unwrap();
    let blade = Shape::segment([0.0, -0.5], [0.0, 1.5]).unwrap();
    let hit = blade.cast(Pose::IDENTITY, [0.0, 1.0], &wall, Pose::IDENTITY);
    assert!(hit.is_some_and(|hit| hit.started_inside), "{hit:?}");
}
