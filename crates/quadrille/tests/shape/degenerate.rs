//! Points, lines, needles, sharp tips and pieces that meet at a point.

use quadrille::{Pose, Rotation, Shape, ShapeContact, Vec2};

use crate::random::Random;
use crate::reference::Solid;
use crate::{at, circle, near, rect};

fn polygon<const N: usize>(points: [[f32; 2]; N]) -> Shape {
    Shape::polygon(points).unwrap()
}

fn joined<const N: usize>(parts: [Shape; N]) -> Shape {
    Shape::compound(parts.map(|part| (part, Pose::IDENTITY))).unwrap()
}

/// Squares and half squares, which often meet only at a corner.
fn mosaic(random: &mut Random) -> Shape {
    let part = |_| {
        let half = polygon([[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5]]);
        let place = [(); 2].map(|()| random.rng.i8(-1..2).into());
        let pose = Pose::new(place, random.pose(0.0).rotation);
        (if random.rng.bool() { half } else { rect(1.0, 1.0) }, pose)
    };
    Shape::compound((0..4).map(part)).unwrap()
}

#[test]
fn a_point_or_a_line_never_slips_in_where_faces_end() {
    let mut hits = 0;
    for seed in 0..3000 {
        let mut random = Random::new(seed, true);
        let caster = if seed % 2 == 0 { circle(0.0) } else { random.shape(3) };
        let target = if seed % 3 == 0 { random.shape(9) } else { mosaic(&mut random) };
        let mut pose = random.pose(3.0);
        // The second cast starts in touch.
        for delta in [random.vector(1.0) - pose.position, random.vector(2.0)] {
            let hit = caster.cast(pose, delta, &target, Pose::IDENTITY);
            if hit.is_some_and(|hit| hit.started_inside) {
                break;
            }
            let end = hit.map_or(1.0, |hit| hit.fraction);
            let (a, b) = (Solid::new(&caster, pose), Solid::new(&target, Pose::IDENTITY));
            assert!(a.least_distance(delta, end.into(), &b) > -1e-5, "seed {seed}: {hit:?}");
            hits += usize::from(hit.is_some());
            pose.position += delta * end;
        }
    }
    assert!(hits > 2000, "only {hits}");
}

#[test]
fn pieces_that_meet_at_a_point_put_nothing_in_the_way() {
    let wedge = polygon([[-3.0, 0.0], [0.0, 0.0], [-3.0, 1.5]]);
    let roof = joined([wedge, polygon([[0.0, 0.0], [3.0, 0.0], [3.0, 1.5], [0.0, 1.5]])]);
    for x in [-3.0, -0.75] {
        assert_eq!(rect(3.0, 3.0).cast(at(x, -1.5), [4.0, 0.0], &roof, Pose::IDENTITY), None);
    }
}

#[test]
fn a_needle_ends_at_its_tip() {
    let outline = [[0.0, 0.0], [-1e9, 1.0], [-5e8, 0.0], [-1e9, -1.0]];
    let tip = [[0.0, 0.0], [-1e9, 1.0], [-1e9, -1.0]];
    for needle in [Shape::concave(outline).unwrap(), polygon(tip)] {
        for probe in [circle(0.0), circle(1.0), Shape::segment([-1.0, 0.0], [1.0, 0.0]).unwrap()] {
            for x in [-5.0, 20.0, 119.0] {
                let gap = probe.distance(at(x, 0.0), &needle, Pose::IDENTITY).unwrap();
                let expected = (x - probe.bounding_radius()).max(0.0);
                assert!((gap.distance - expected).abs() < 1e-3, "{gap:?} for {probe:?} at {x}");
                assert_eq!(probe.overlaps(at(x, 0.0), &needle, Pose::IDENTITY), x < 0.0);
            }
        }
    }
}

#[test]
fn a_compound_sinks_no_further_into_a_vast_floor_than_a_box_does() {
    for floor in [rect(1e7, 2.0), polygon([[-4.0, 1.0], [-4.0, -9.0], [1e7, 1.0]])] {
        for rider in [rect(1.0, 1.0), joined([rect(1.0, 1.0), circle(0.25)])] {
            let hit = rider.cast(at(0.0, 1.5), [0.0, -0.01], &floor, Pose::IDENTITY);
            let found = hit.map(|hit| (hit.fraction, hit.normal));
            assert_eq!(found, Some((0.0, Vec2::Y)), "{rider:?} on {floor:?}");
        }
    }
}

#[test]
fn a_hair_of_a_gap_beside_a_vast_wall_is_no_touch() {
    let bead = polygon([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]).rounded(0.25).unwrap();
    let pose = Pose::new([5.548_636, -8.790_017], Rotation::degrees(217.0));
    assert!(!rect(1.0, 5e8).overlaps(at(4.0, 58.0), &bead, pose));
}

#[test]
fn a_line_that_has_barely_gone_in_has_no_deep_contact() {
    let bend = Shape::chain([[1.0, 0.0], [2.0, -1.0], [1.5, 1.5], [0.0, 1.0]]).unwrap();
    let thick = Shape::chain([[-1.0, 2.0], [1.0, 0.5], [-1.5, 1.0]]).unwrap().rounded(0.5).unwrap();
    for (ends, target) in [
        ([[2.0, 0.335_333_35], [1.0, 1.335_333_3]], bend),
        ([[-2.463_328_8, 1.951_104_9], [0.036_671_16, 2.951_105]], thick),
    ] {
        let line = Shape::segment(ends[0], ends[1]).unwrap();
        let [a, b] = [&line, &target].map(|shape| Solid::new(shape, Pose::IDENTITY));
        let contact = line.contact(Pose::IDENTITY, &target, Pose::IDENTITY).unwrap();
        assert!((f64::from(contact.depth) + a.distance(&b)).abs() < 1e-5, "{contact:?}");
    }
}

/// A contact elsewhere must not stand in for the one at the corner.
#[test]
fn a_tip_that_swallows_a_corner_has_its_own_contact() {
    let spear = polygon([[0.0, 0.0], [4.0, -0.5], [4.0, 0.5]]);
    let pebble = (circle(0.25), at(4.125, 0.0));
    let thorn = [[0.25, 0.0], [-2.0, 0.5], [-1.5, 0.0], [-2.0, -0.5]];
    let block = (rect(1.0, 1.0), Pose::new([-0.5, 0.0], Rotation::degrees(45.0)));
    for part in [block, (Shape::concave(thorn).unwrap(), Pose::IDENTITY)] {
        let (target, mut contacts) = (Shape::compound([pebble.clone(), part]).unwrap(), Vec::new());
        for degrees in [-1.0, 0.0, 1.0] {
            let pose = Pose::new(Vec2::ZERO, Rotation::degrees(degrees));
            spear.contacts(pose, &target, Pose::IDENTITY, &mut contacts);
            let is_at_tip = |contact: &&ShapeContact| near(contact.points()[0], [0.0; 2], 0.5);
            let at_tip = Vec::from_iter(contacts.iter().filter(is_at_tip));
            assert!(!at_tip.is_empty() && at_tip.len() < contacts.len(), "{contacts:?}");
            assert!(at_tip.iter().all(|contact| (0.01..0.3).contains(&contact.depth)));
        }
    }
}

#[test]
fn a_line_that_brushes_a_seam_is_not_sent_the_long_way_out() {
    let wall = Shape::compound([-0.5, 0.5].map(|y| (rect(1.0, 1.0), at(-0.5, y)))).unwrap();
    let hook = Shape::chain([[1.5, 1.0], [1.0, 1.0], [1.5, 1.5], [0.0, 0.0]]).unwrap();
    let contact = wall.contact(at(0.125, 0.0), &hook, Pose::IDENTITY).unwrap();
    assert_eq!((contact.normal, contact.depth), (Vec2::X, 0.125));
}

#[test]
fn a_ray_from_a_hair_under_the_floor_meets_the_wall() {
    let step = [[0.0, 0.0], [4.0, 0.0], [4.0, 2.0], [3.0, 2.0], [3.0, 1.0], [0.0, 1.0]];
    let from = [0.5, 1.0_f32.next_down()];
    let hit = Shape::concave(step).unwrap().cast_ray(Pose::IDENTITY, from, [5.0, 1e-8]);
    assert!(hit.is_some_and(|hit| hit.fraction <= 0.5 && !hit.started_inside), "{hit:?}");
}

#[test]
fn a_compound_can_leave_a_vast_line_that_it_does_not_touch() {
    let line = Shape::segment([0.0, 0.0], [0.0, 5e8]).unwrap();
    let (body, far) = (joined([rect(2.0, 2.0), circle(1.0)]), at(0.0, -16_777_216.0));
    assert_eq!(body.cast(at(3.0, 5.0), [20.0, 0.0], &line, far), None);
}
