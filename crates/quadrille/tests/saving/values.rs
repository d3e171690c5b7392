//! Values come back from JSON and from postcard as they were, and are checked as they are read.

use std::fmt::Debug;

use fastrand::Rng;
use quadrille::{
    Aabb, Bullet, Collider, Id, Joint, Material, Mover, Pose, Response, Rotation, Shape, Side,
    Tile, TileChunk, TileGrid, Vec2, World,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{from_str, to_string};

use crate::game::{any_shape, new_world, play};
use crate::saved;

fn copies<T: Serialize + DeserializeOwned>(value: &T) -> [T; 2] {
    let bytes = postcard::to_extend(value, Vec::new()).unwrap();
    [from_str(&to_string(value).unwrap()).unwrap(), postcard::from_bytes(&bytes).unwrap()]
}

#[track_caller]
fn comes_back<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T) {
    copies(&value).iter().for_each(|copy| assert_eq!(*copy, value));
}

#[track_caller]
fn is_refused<T: DeserializeOwned + Debug>(json: &str, reason: &str) {
    let message = from_str::<T>(json).unwrap_err().to_string();
    assert!(message.contains(reason), "{message}");
}

#[test]
fn plain_values_come_back() {
    let pose = Pose::new([0.1, -3e8], Rotation::radians(1.0));
    comes_back((pose, Aabb::around(Vec2::X, Vec2::Y), Bullet::circle(Vec2::X, Vec2::Y, 0.3)));
    comes_back((Side::MaxY, Tile::EMPTY, Tile::HALF.transposed().with_material(900)));
    comes_back((Id::from_bits(u64::MAX), Material::new().friction(0.2).blocks(u64::MAX)));
    comes_back(TileChunk::from_fn(|[x, y]| [Tile::EMPTY, Tile::SLOPE][usize::from(x == y)]));
}

#[test]
fn all_that_a_game_has_comes_back() {
    for seed in 0..6 {
        let rng = &mut Rng::with_seed(seed);
        let mut world = new_world(rng, 30);
        (0..150).for_each(|_| _ = play(&mut world, rng, 2));
        world.ids().for_each(|id| comes_back((id, world.collider(id))));
        world.joint_ids().for_each(|id| comes_back((id, world.joint(id))));
        copies(&world).iter().for_each(|copy| assert!(saved(copy) == saved(&world)));
    }
}

#[test]
fn shapes_come_back_with_the_same_pieces() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..1500 {
        let shape = any_shape(rng);
        let shape = if rng.bool() { shape.scaled([-1.7, 1.7]).unwrap() } else { shape };
        for copy in copies(&shape) {
            assert!(copy == shape && copy.pieces().eq(shape.pieces()), "{shape:?}");
        }
    }
}

#[test]
fn a_mover_comes_back_whichever_way_is_up() {
    comes_back(Mover::top_down());
    let rng = &mut Rng::with_seed(3);
    for _ in 0..2000 {
        let mover = Mover::new([rng.f32() - 0.5, rng.f32() * 9.0 - 4.0])
            .max_slope_degrees(rng.f32() * 89.0)
            .step_height(rng.f32())
            .snap(rng.f32())
            .corner_correction(rng.f32())
            .time_step(rng.f32())
            .mass(1.0 + rng.f32())
            .report_sensors(rng.bool())
            .turn_with_ground(rng.bool())
            .push_off(rng.bool());
        let responses =
            [Response::Slide, Response::Bounce, Response::Stop, Response::Cross, Response::Ignore];
        comes_back(responses.into_iter().fold(mover, |it, kind| it.respond(rng.u64(..), kind)));
    }
}

#[test]
fn infinities_survive_json() {
    let id = Id::from_bits(1).unwrap();
    comes_back(Collider::rect(1.0, 1.0).mass(f32::INFINITY));
    let slider = Joint::slider(None, id, Vec2::ZERO, Vec2::X).limits(f32::NEG_INFINITY, 1.0);
    comes_back(slider.motor(1.0, f32::INFINITY));
}

#[test]
fn a_rotation_is_rebuilt_exactly_from_its_cosine_and_sine() {
    let (mut rotation, rng) = (Rotation::IDENTITY, &mut Rng::with_seed(2));
    for _ in 0..10_000 {
        rotation = rotation * Rotation::radians(rng.f32());
        assert_eq!(Rotation::from_cos_sin(rotation.cos(), rotation.sin()), Some(rotation));
    }
    for (cos, sin) in [(0.0, 0.0), (1.0, 0.1), (f32::NAN, 0.0), (1.0, f32::INFINITY)] {
        assert_eq!(Rotation::from_cos_sin(cos, sin), None);
    }
}

#[test]
fn json_written_by_hand_may_leave_out_the_defaults() {
    let json = r#"{"geometry": {"shape": {"rect": {"size": [2, 1]}}},
                   "pose": {"position": [3, 4]}, "rigid": true, "mass": 5}"#;
    let expected = Collider::rect(2.0, 1.0).at([3.0, 4.0]).rigid().mass(5.0);
    assert_eq!(from_str::<Collider>(json).unwrap(), expected);
    let json = r#"{"kind": "rod", "bodies": [null, 1], "points": [[0, 0], [0, 2]]}"#;
    let expected = Joint::rod(None, Id::from_bits(1), [0.0, 0.0], [0.0, 2.0]);
    assert_eq!(from_str::<Joint>(json).unwrap(), expected);
    let json = r#"{"up": [0, -9], "step_height": 8, "responses": {"stop": 2, "ignore": 6}}"#;
    let expected = Mover::new([0.0, -1.0]).step_height(8.0);
    let expected = expected.respond(2, Response::Stop).respond(4, Response::Ignore);
    assert_eq!(from_str::<Mover>(json).unwrap(), expected);
    assert_eq!(from_str::<Mover>("{}").unwrap(), Mover::top_down());
}

#[test]
fn what_a_constructor_would_refuse_is_refused_for_the_same_reason() {
    is_refused::<Rotation>("[1, 1]", "the length of a rotation");
    is_refused::<Id>("4294967296", "no id");
    is_refused::<Shape>(r#"{"circle": {"radius": -1}}"#, "radius is -1");
    is_refused::<Shape>(r#"{"rect": {"size": [1, 1], "radius": 2e9}}"#, "radius is 2000000000");
    let dart = r#"{"polygon": {"points": [[0, 0], [2, 1], [0, 2], [0.5, 1]]}}"#;
    is_refused::<Shape>(dart, "concave at point 3");
    let nested = r#"{"compound": {"parts": [[{"compound": {"parts": [[null, {}]]}}, {}]]}}"#;
    is_refused::<Shape>(nested, "a compound among its parts");
    is_refused::<Tile>(r#"{"form": {"polygon": [[0, 0], [50000, 0], [0, 9]]}}"#, "between 0 and 1");
    is_refused::<Material>(r#"{"bounciness": 2}"#, "bounciness is 2");
    is_refused::<Mover>(r#"{"up": [0, 0]}"#, "the length of up");
    is_refused::<Mover>(r#"{"max_slope_degrees": 90}"#, "max_slope_degrees is 90");
    is_refused::<Mover>(r#"{"responses": {"corss": 1}}"#, "unknown field `corss`");
    is_refused::<Collider>("{}", "needs `geometry`");
    let ball = r#"{"geometry": {"shape": {"circle": {"radius": 1}}}"#;
    is_refused::<Collider>(&format!(r#"{ball}, "mass": 0}}"#), "mass is 0");
    is_refused::<Collider>(&format!(r#"{ball}, "frcition": 0}}"#), "unknown field `frcition`");
    let weld = r#"{"kind": "weld", "bodies": [1, 1], "points": [[0, 0], [0, 0]]}"#;
    is_refused::<Joint>(weld, "two different bodies");
    let grid = |size: f32, key: i32, gap: u16| {
        let chunk = format!(
            r#"{{"cells": {{"corners": [{gap}]}}, "tiles": [{{"form": "full"}}], "runs": []}}"#
        );
        format!(r#"{{"cell_size": [{size}, 1], "chunks": [[[{key}, 0], {chunk}]]}}"#)
    };
    assert_eq!(from_str::<TileGrid>(&grid(1.0, 0, 64 * 62 + 1)).unwrap().len(), 63 * 2);
    is_refused::<TileGrid>(&grid(0.0, 0, 0), "cell_size.x is 0");
    is_refused::<TileGrid>(&grid(1.0, i32::MIN, 0), "out of range");
    is_refused::<TileGrid>(&grid(1.0, 0, 4096), "64 by 64");
    is_refused::<World>("[1, 2, 3]", "not a saved world");
}
