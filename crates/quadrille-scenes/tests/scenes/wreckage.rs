//! The truck, the crane, the pointer and the blasts.

use quadrille::{Filter, Id, Vec2};
use quadrille_scenes::{Input, Pad, Settings, Wreckage};

use crate::{IDLE, pads, play};

fn at_rest() -> Wreckage {
    let mut scene = Wreckage::new(&Settings::default()).unwrap();
    play(&mut scene, 180, pads(IDLE, IDLE));
    scene
}

fn center(scene: &Wreckage, id: Id) -> Vec2 {
    scene.world().center_of_mass(id).unwrap()
}

fn thing_at(scene: &Wreckage, at: [f32; 2]) -> Id {
    scene.world().query(Filter::SOLID).nearest(at, 0.2).unwrap().id
}

fn pointing(at: [f32; 2], is_blast: bool) -> Input {
    let mut input = pads(IDLE, IDLE);
    (input.pointer, input.primary, input.secondary) = (Some(at.into()), !is_blast, is_blast);
    input
}

#[test]
fn left_alone_everything_stands_and_sleeps() {
    let scene = at_rest();
    assert_eq!(scene.world().moved_bodies(), []);
    assert!((center(&scene, thing_at(&scene, [6.2, -14.5])).y + 14.5).abs() < 0.15);
}

#[test]
fn the_truck_crosses_the_bridge_and_fells_a_tower() {
    let mut scene = at_rest();
    let top = thing_at(&scene, [6.2, -14.5]);
    play(&mut scene, 420, pads(Pad { x: 1.0, ..IDLE }, IDLE));
    let truck = center(&scene, scene.truck());
    assert!(truck.x > 0.0 && truck.y < 0.0, "{truck:?}");
    assert!(center(&scene, top).y > -10.0);
}

#[test]
fn the_crane_hoists_its_ball_and_holds_it() {
    let mut scene = at_rest();
    let start = center(&scene, scene.ball());
    play(&mut scene, 60, pads(IDLE, Pad { y: -1.0, ..IDLE }));
    play(&mut scene, 120, pads(IDLE, IDLE));
    assert!((center(&scene, scene.ball()) - start + Vec2::Y * 6.0).length() < 0.2);
}

#[test]
fn the_pointer_lifts_a_crate_and_lets_it_go() {
    let mut scene = at_rest();
    let top = thing_at(&scene, [6.2, -14.5]);
    play(&mut scene, 1, pointing([6.2, -14.5], false));
    play(&mut scene, 60, pointing([9.5, -20.0], false));
    assert!((center(&scene, top) - Vec2::new(9.5, -20.0)).length() < 0.5);
    play(&mut scene, 120, pads(IDLE, IDLE));
    assert!(center(&scene, top).y > -3.0);
}

#[test]
fn blasts_cut_the_bridge_and_bring_the_keep_down() {
    let mut scene = at_rest();
    let (joints, ground) = (scene.world().joint_ids().count(), thing_at(&scene, [30.0, -19.0]));
    for at in [[-11.0, 0.0], [28.3, -3.0], [31.7, -3.0]] {
        play(&mut scene, 12, pointing(at, true));
    }
    play(&mut scene, 60, pads(IDLE, IDLE));
    assert!(scene.world().joint_ids().count() < joints);
    assert!(scene.world().tile(ground, [60, -38]).unwrap().is_empty());
}
