//! The horde chases the player, keeps out of the ruins, and is thinned by shots.

use quadrille::Vec2;
use quadrille_scenes::{Horde, Input, Pad, Scene};

use crate::{IDLE, pads, play, with_count};

fn mean_distance(scene: &Horde) -> f32 {
    let distance = |&id| (scene.world().position(id).unwrap() - scene.player_position()).length();
    scene.agents().iter().map(distance).sum::<f32>() / scene.agents().len() as f32
}

#[test]
fn agents_close_in_and_never_enter_the_ruins() {
    let mut scene = Horde::new(&with_count(600)).unwrap();
    let before = mean_distance(&scene);
    for _ in 0..30 {
        play(&mut scene, 10, pads(IDLE, IDLE));
        let (mut world, mut contacts) = (scene.world().clone(), Vec::new());
        world.contacts_of(scene.ruins(), &mut contacts).unwrap();
        assert!(contacts.iter().all(|contact| contact.depth < 0.004), "{contacts:?}");
    }
    assert_eq!(scene.agents().len(), 600);
    assert!(mean_distance(&scene) < before - 8.0);
}

#[test]
fn shots_thin_the_horde_until_a_wave_restores_it() {
    let mut scene = Horde::new(&with_count(200)).unwrap();
    let mut counts = Vec::new();
    for _ in 0..900 {
        play(&mut scene, 1, Input::default());
        counts.push(scene.agents().len());
        assert_eq!(scene.world().len(), scene.agents().len() + 2);
    }
    let halved = counts.iter().position(|&count| count <= 100).unwrap();
    assert!(counts[halved..].iter().any(|&count| count >= 195));
}

#[test]
fn the_player_walks_where_the_pad_points() {
    let mut scene = Horde::new(&with_count(1)).unwrap();
    let start = scene.player_position();
    play(&mut scene, 60, pads(Pad { y: 1.0, ..IDLE }, IDLE));
    assert!((scene.player_position() - start - Vec2::new(0.0, 9.0)).length() < 0.01);
    assert!(scene.view().contains_point(scene.player_position()));
}
