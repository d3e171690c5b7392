//! Which pieces a contact names, and which points it has.

use quadrille::{Pose, Rotation, Shape, ShapeContact};

use crate::random::{KINDS, Random};
use crate::{at, circle, near, rect};

fn contacts(a: &Shape, at: Pose, b: &Shape, other_at: Pose) -> Vec<ShapeContact> {
    let mut contacts = Vec::new();
    a.contacts(at, b, other_at, &mut contacts);
    contacts
}

#[track_caller]
fn assert_points(contact: &ShapeContact, expected: &[[f32; 2]]) {
    let is_found = |&point: &[f32; 2]| contact.points().iter().any(|&it| near(it, point, 1e-5));
    assert!(
        contact.points().len() == expected.len() && expected.iter().all(is_found),
        "{contact:?}"
    );
}

#[test]
fn each_pair_of_pieces_that_touch_has_its_own_contact() {
    let floor = Shape::compound([-2.0, 2.0].map(|x| (rect(4.0, 2.0), at(x, -1.0)))).unwrap();
    // One wheel is on each slab, the plank is on both, and the lamp is on neither.
    let cart = Shape::compound([
        (circle(0.5), at(0.0, 5.0)),
        (circle(0.5), at(3.0, 0.0)),
        (rect(2.0, 1.0), at(0.0, 0.0)),
        (circle(0.5), at(-3.0, 0.0)),
    ])
    .unwrap();
    let pieces = |found: Vec<ShapeContact>| Vec::from_iter(found.iter().map(|it| it.pieces));
    let (above, below) = (at(0.0, 0.4), Pose::IDENTITY);
    assert_eq!(pieces(contacts(&cart, above, &floor, below)), [[1, 1], [2, 0], [2, 1], [3, 0]]);
    assert_eq!(pieces(contacts(&floor, below, &cart, above)), [[0, 2], [0, 3], [1, 1], [1, 2]]);
}

#[test]
fn a_face_that_another_piece_cuts_in_two_gives_one_contact_with_the_outermost_points() {
    let floor = Shape::compound([(rect(8.0, 2.0), at(0.0, -1.0)), (rect(0.5, 0.1), at(0.0, 0.0))]);
    let (floor, lid) = (floor.unwrap(), rect(4.0, 2.0));
    for quarters in 0..4 {
        let frame = Pose::new([0.0, 0.0], Rotation::degrees(90.0 * quarters as f32));
        for x in [-0.5, 0.0, 0.5] {
            let lid_at = frame * at(x, 0.75);
            let ends = [x - 2.0, x + 2.0].map(|x| frame.to_world([x, -0.125]).to_array());
            for mut found in
                [contacts(&floor, frame, &lid, lid_at), contacts(&lid, lid_at, &floor, frame)]
            {
                found.retain(|contact| contact.pieces == [0, 0]);
                let [contact] = &found[..] else { panic!("{found:?}") };
                assert_eq!(contact.depth, 0.25);
                assert_points(contact, &ends);
            }
        }
    }
}

#[test]
fn a_tilted_capsule_has_a_point_for_each_end_that_is_in_the_floor() {
    for floor in [rect(8.0, 2.0), rect(7.0, 1.0).rounded(0.5).unwrap()] {
        let ends = [[-1.0, -0.1], [1.0, -0.05]];
        for (height, count) in [(0.4, 2), (0.6, 1)] {
            let capsule = Shape::capsule([-1.0, 0.3], [1.0, height], 0.5).unwrap();
            let contact = floor.contact(at(0.0, -1.0), &capsule, Pose::IDENTITY).unwrap();
            assert_points(&contact, &ends[..count]);
        }
    }
}

#[test]
fn contacts_are_sorted_by_piece_and_none_is_listed_twice() {
    for seed in 0..3000 {
        let mut random = Random::new(seed, seed % 2 == 0);
        let [a, b] = [(); 2].map(|()| random.any_shape(KINDS));
        let found = contacts(&a, random.pose(1.5), &b, random.pose(1.5));
        assert!(found.is_sorted_by_key(|contact| contact.pieces), "seed {seed}");
        for (n, contact) in found.iter().enumerate() {
            let is_same =
                |it: &ShapeContact| (it.pieces, it.normal) == (contact.pieces, contact.normal);
            assert!(!found[..n].iter().any(is_same), "seed {seed}");
        }
    }
}
