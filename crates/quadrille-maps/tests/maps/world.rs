//! Baked maps in a world.

use quadrille::{Collider, Filter, Vec2, World};
use quadrille_maps::Options;

use crate::support::*;

#[test]
fn one_call_puts_tiles_and_objects_where_the_editor_shows_them() {
    let mut world = World::new();
    let loaded = quadrille_maps::load(fixture("level.tmx"), &mut world).unwrap();
    assert_eq!(loaded.ids.len(), world.len());
    assert!(loaded.notes[0].contains("Collisions"));
    let drop_at = |x: f32| world.query(Filter::SOLID).cast_ray([x, -100.0], [0.0, 200.0]).unwrap();
    // The floor, half way up the slope, the ledge, and the concave object. Terrain is at (10, -4).
    for (x, y, layer) in [(18.0, 44.0, 0), (34.0, 36.0, 0), (66.0, -4.0, 0), (180.0, 10.0, 4)] {
        let hit = drop_at(x);
        assert!((hit.point.y - y).abs() < 1e-3 && hit.tag == layer, "{hit:?}");
    }
}

#[test]
fn y_up_and_scale_give_the_mirror_image() {
    let world_of = |options: Options| {
        let mut world = World::new();
        bake_fixture("level.tmx", &options).insert_into(&mut world).unwrap();
        world
    };
    let (plain, mirrored) = (world_of(Options::new()), world_of(Options::new().y_up().scale(0.25)));
    let mut random = fastrand::Rng::with_seed(1);
    let mut hits = 0;
    for _ in 0..2000 {
        let [from, to] =
            [(); 2].map(|()| Vec2::new(random.f32() * 220.0, random.f32() * 120.0 - 30.0));
        let mirror = |v: Vec2| Vec2::new(v.x, -v.y) * 0.25;
        let expected = plain.query(Filter::SOLID).cast_ray(from, to - from);
        let found = mirrored.query(Filter::SOLID).cast_ray(mirror(from), mirror(to - from));
        let [expected, found] = [expected, found].map(|hit| hit.map_or(2.0, |hit| hit.fraction));
        assert!((expected - found).abs() < 1e-3, "{from:?} to {to:?}");
        hits += usize::from(expected < 2.0);
    }
    assert!(hits > 500);
}

#[test]
fn box_sunk_in_a_floor_of_several_objects_is_only_pushed_up() {
    let floor = r#"<objectgroup name="Collision"><object width="10" height="10"/>
        <object x="10"><polygon points="0,0 20,0 20,10 10,4 0,10"/></object>
        <object x="30" width="5" height="3"/><object x="35"><polyline points="0,0 5,0 10,0"/></object></objectgroup>"#;
    let mut world = World::new();
    bake_tmx(floor, &Options::new()).unwrap().insert_into(&mut world).unwrap();
    let walker = world.insert(Collider::rect(2.0, 2.0)).unwrap();
    let mut contacts = Vec::new();
    // Each place is a hair past a join, where a seam would push it back.
    for x in [9.05, 10.95, 19.05, 30.95, 34.05, 39.05, 40.95] {
        world.set_position(walker, [x, -0.75]).unwrap();
        world.contacts(&mut contacts).unwrap();
        assert!(!contacts.is_empty());
        assert!(
            contacts.iter().all(|contact| contact.normal == Vec2::new(0.0, -1.0)),
            "{contacts:?}"
        );
    }
}

#[test]
fn refused_insertion_leaves_the_world_as_it_was() {
    let far = r#"<objectgroup name="Solid" offsetx="1e9"><object x="9e8" width="1" height="1"><ellipse/></object></objectgroup>"#;
    let baked = bake_tmx(&(row("Collision", &[1]) + far), &Options::new());
    let mut world = World::new();
    assert_refused(baked.unwrap().insert_into(&mut world), &["1e9"]);
    assert!(world.is_empty());
}
