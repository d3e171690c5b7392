//! The character, the ships and the tools. The character starts just above the first ship's deck.

use std::path::Path;

use quadrille::{Filter, Id, Vec2};
use quadrille_scenes::{Camera, Canvas, Input, MERGES, Overlays, Pad, Scene, Ship};

use crate::{IDLE, pads, play, with_count};

fn aboard(ships: usize) -> (Ship, Id) {
    let mut scene = Ship::new(&with_count(ships)).unwrap();
    play(&mut scene, 30, pads(IDLE, IDLE));
    let flagship = scene.crafts().next().unwrap();
    (scene, flagship)
}

/// A yard 20 tiles wide, in which the floor's top is at y = 6.
fn in_a_yard(name: &str) -> Ship {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).with_extension("txt");
    let (walls, floor) = (format!("#{}#\n", ".".repeat(18)), format!("{}\n", "#".repeat(20)));
    std::fs::write(&path, walls.repeat(6) + &floor.repeat(4)).unwrap();
    let mut settings = with_count(1);
    settings.map = Some(path);
    let mut scene = Ship::new(&settings).unwrap();
    play(&mut scene, 5, pads(IDLE, IDLE));
    scene
}

fn hero(scene: &Ship) -> Vec2 {
    scene.world().position(scene.hero()).unwrap()
}

/// Drags the pointer through these points, with one button down.
fn stroke(scene: &mut Ship, is_digging: bool, points: &[Vec2]) {
    for &point in points {
        let mut input = pads(IDLE, IDLE);
        (input.pointer, input.primary, input.secondary) = (Some(point), is_digging, !is_digging);
        play(scene, 1, input);
    }
    play(scene, 1, pads(IDLE, IDLE));
}

#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.01, "{found} is not {expected}");
}

#[test]
fn the_caves_have_over_300000_solid_tiles() {
    for seed in 1..=3 {
        let mut settings = with_count(1);
        settings.seed = seed;
        assert!(Ship::new(&settings).unwrap().tiles() > 300_000);
    }
}

#[test]
fn in_a_map_that_marks_nothing_as_solid_every_tile_is() {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("unmarked.tmx");
    let map = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" name="art" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>
        <layer name="Paint" width="2" height="1"><data encoding="csv">1,1</data></layer></map>"#;
    std::fs::write(&path, map).unwrap();
    let mut settings = with_count(1);
    settings.map = Some(path);
    let scene = Ship::new(&settings).unwrap();
    let hit = scene.world().query(Filter::SOLID).cast_ray([1.5, 5.0], [0.0, -8.0]).unwrap();
    assert_eq!((hit.cell, hit.point.y), (Some([1, 0]), 1.0));
}

#[test]
fn the_character_runs_to_a_wall_and_jumps() {
    let mut scene = in_a_yard("run");
    play(&mut scene, 90, pads(Pad { x: 1.0, ..IDLE }, IDLE));
    assert_near(hero(&scene).x, 18.6);
    assert_near(hero(&scene).y, 5.1);
    play(&mut scene, 30, pads(Pad { action: true, ..IDLE }, IDLE));
    assert!(hero(&scene).y < 0.2);
    play(&mut scene, 40, pads(IDLE, IDLE));
    assert_near(hero(&scene).y, 5.1);
}

#[test]
fn the_character_falls_into_a_hole_that_it_digs() {
    let mut scene = in_a_yard("dig");
    let at = hero(&scene);
    stroke(&mut scene, true, &[at, Vec2::new(at.x, 7.0)]);
    play(&mut scene, 40, pads(IDLE, IDLE));
    assert_near(hero(&scene).y, 7.1);
}

#[test]
fn a_built_wall_stops_the_character_and_nothing_is_built_inside_it() {
    let mut scene = in_a_yard("build");
    let (tiles, at) = (scene.tiles(), hero(&scene));
    stroke(&mut scene, false, &[at, Vec2::new(14.5, 5.5), Vec2::new(14.5, 4.5)]);
    assert_eq!(scene.tiles(), tiles + 2);
    play(&mut scene, 60, pads(Pad { x: 1.0, ..IDLE }, IDLE));
    assert_near(hero(&scene).x, 13.6);
}

#[test]
fn a_ship_flies_turns_and_carries_the_character() {
    let (mut scene, ship) = aboard(1);
    let pose = |scene: &Ship| scene.world().pose(ship).unwrap();
    let (start, place) = (pose(&scene), pose(&scene).to_local(hero(&scene)));
    play(&mut scene, 40, pads(IDLE, Pad { x: 1.0, y: -1.0, turn: 0.5, action: false }));
    play(&mut scene, 1, pads(Pad { action: true, ..IDLE }, Pad { x: 1.0, ..IDLE }));
    assert!(pose(&scene).rotation.to_radians() > 0.15);
    play(&mut scene, 120, pads(IDLE, Pad { x: 1.0, ..IDLE }));
    assert!(pose(&scene).position.x > start.position.x + 30.0);
    assert!((pose(&scene).to_local(hero(&scene)) - place).length() < 1.5);
}

/// Flies the flagship until it has met what `is_target` accepts, and for a while longer.
fn ram(scene: &mut Ship, pad: Pad, is_target: impl Fn(Id) -> bool) {
    let mut has_hit = false;
    for _ in 0..300 {
        play(scene, 1, pads(IDLE, pad));
        has_hit |= scene.impacts().iter().any(|hit| is_target(hit.a));
        let (mut world, mut contacts) = (scene.world().clone(), Vec::new());
        // Two ships may squeeze the character.
        world.remove(scene.hero());
        world.contacts(&mut contacts).unwrap();
        // Contacts between rigid bodies give a little.
        assert!(contacts.iter().all(|contact| contact.depth < 0.05), "{contacts:?}");
    }
    assert!(has_hit);
}

#[test]
fn a_ship_hits_the_terrain_and_never_sinks_in() {
    let (mut scene, _) = aboard(1);
    let terrain = scene.world().ids().next().unwrap();
    ram(&mut scene, Pad { y: 1.0, ..IDLE }, |id| id == terrain);
}

#[test]
fn ships_hit_each_other_and_never_overlap() {
    let (mut scene, _) = aboard(6);
    let ships: Vec<_> = scene.crafts().collect();
    ram(&mut scene, Pad { x: 0.5, ..IDLE }, |id| ships.contains(&id));
}

#[test]
fn a_cut_ship_becomes_two_and_the_part_with_no_helm_falls() {
    let (mut scene, ship) = aboard(1);
    let pose = scene.world().pose(ship).unwrap();
    let tiles = scene.tiles();
    stroke(&mut scene, true, &[pose.to_world([4.0, -2.0]), pose.to_world([4.0, 4.0])]);
    let parts: Vec<_> = scene.crafts().collect();
    // The cut is two tiles wide, where the hull is three deep.
    assert_eq!((parts.len(), scene.tiles()), (2, tiles - 6));

    let heights =
        |scene: &Ship| [0, 1].map(|part| scene.world().aabb(parts[part]).unwrap().center().y);
    let before = heights(&scene);
    play(&mut scene, 120, pads(IDLE, IDLE));
    let after = heights(&scene);
    assert!(
        (after[0] - before[0]).abs() < 1.0 && after[1] > before[1] + 3.0,
        "{before:?} {after:?}"
    );
}

#[test]
fn rock_that_is_cut_out_comes_loose() {
    let (mut scene, _) = aboard(1);
    let sky = hero(&scene) + Vec2::new(30.0, 0.0);
    let top = scene.world().query(Filter::SOLID).cast_ray(sky, [0.0, 200.0]).unwrap().point;
    let square = [[-4.0, -6.0], [-4.0, 5.0], [4.0, 5.0], [4.0, -6.0], [-4.0, -6.0]];
    stroke(&mut scene, true, &square.map(|corner| top + Vec2::from(corner)));
    let rock = scene.crafts().nth(1).unwrap();
    play(&mut scene, 60, pads(IDLE, IDLE));
    assert!(scene.world().position(rock).unwrap().length() > 0.5);
}

#[test]
fn the_bot_cuts_ships_apart() {
    let (mut scene, _) = aboard(4);
    play(&mut scene, 900, Input::default());
    assert!(scene.crafts().count() > 4);
}

#[test]
fn each_merge_is_counted_and_better_ones_need_fewer_rectangles() {
    let (mut scene, _) = aboard(1);
    let counts = MERGES.map(|(merge, _)| {
        let mut overlays = Overlays::default();
        overlays.merge = Some(merge);
        scene.draw(&mut Canvas::new([8, 8], Camera::fitting(scene.view(), [8.0; 2])), &overlays);
        scene.caption().split(' ').nth(3).unwrap().parse::<u64>().unwrap()
    });
    // Only the first ship's 14 slopes are in no rectangle.
    assert_eq!(counts[0], scene.tiles() - 14);
    assert!(counts.is_sorted_by(|coarse, fine| coarse > fine), "{counts:?}");
}
