//! Objects and entities, with Tiled's projects and worlds. Figures are worked out on paper.

use quadrille::{Collider, Vec2, World};
use quadrille_maps::{Map, Object, Objects, Options, ReadOptions, Value};

use crate::support::*;

fn open(name: &str, options: &Options) -> Objects {
    Map::open(fixture(&format!("game/{name}"))).unwrap().objects(options).unwrap()
}

fn bounds(object: &Object) -> [f32; 4] {
    let aabb = object.aabb();
    [aabb.min.x, aabb.min.y, aabb.max.x, aabb.max.y].map(|it| (it * 100.0).round() / 100.0)
}

fn choice(names: &[&str], number: Option<i64>) -> Value {
    Value::Enum { names: names.iter().map(|&name| name.into()).collect(), number }
}

#[test]
fn properties_have_their_types_and_defaults_in_both_formats() {
    for file in ["hall.tmx", "room_2_1.tmj"] {
        let objects = open(file, &Options::new());
        let gate = objects.named("gate").unwrap();
        assert_eq!((&*gate.class, &*gate.layer, gate.tile), ("Door", "Things", Some(2)));
        let get = |name| gate.property(name).unwrap().clone();
        assert_eq!([get("locked"), get("max_hp")], [Value::Bool(true), Value::Int(20)]);
        assert_eq!(get("sound"), Value::File("sounds/creak.wav".into()));
        assert_eq!(get("resists"), choice(&["Fire", "Air"], Some(5)));
        assert_eq!(get("stops").items(), [Value::Float(-1.0), Value::Color([255, 0, 0, 128])]);
        let Value::Class(body) = get("body") else { panic!("{gate:?}") };
        assert_eq!(body.get("kind"), Some(&choice(&["Ladder"], Some(2))));
        assert_eq!(body.get("mass"), Some(&Value::Float(1.0)));
        assert_eq!(objects.follow(body.get("owner").unwrap()).unwrap().name, "guard");
        assert_eq!(objects[2].text.as_deref(), Some("Keep & out"));
        assert_eq!(objects.levels()[0].properties.get("music").unwrap().as_str(), Some("march"));
    }
}

#[test]
fn object_comes_before_its_template_and_that_before_its_tile() {
    let list = |names: &str, value: &str| {
        let one = |name| format!(r#"<property name="{name}" value="{value}"/>"#);
        format!("<properties>{}</properties>", String::from_iter(names.chars().map(one)))
    };
    let set = tileset("", &format!(r#"<tile id="0" type="Crate">{}</tile>"#, list("abc", "tile")));
    let file = r#"<properties><property name="d" type="file" value="../art/a.png"/></properties>"#;
    let inner = list("ab", "template").replace("</properties>", &file["<properties>".len()..]);
    let template = format!(
        r#"<template>{set}<object name="box" gid="1" visible="0">{inner}</object></template>"#
    );
    let object =
        format!(r#"<object id="7" template="../parts/box.tx">{}</object>"#, list("a", "own"));
    let map = tmx(&format!("<objectgroup>{object}</objectgroup>"));
    let map = read(&[("maps/a.tmx", &map), ("parts/box.tx", &template)]).unwrap();
    let object = &map.objects(&Options::new()).unwrap()[0];
    let values = ["a", "b", "c"].map(|name| object.property(name).unwrap().as_str().unwrap());
    assert_eq!(values, ["own", "template", "tile"]);
    assert_eq!(
        (&*object.id, &*object.name, &*object.class, object.visible),
        ("7", "box", "Crate", false)
    );
    assert_eq!(object.property("d"), Some(&Value::File("../art/a.png".into())));
}

#[test]
fn shapes_turn_about_their_anchor_and_follow_the_scale_and_direction() {
    let drawn = r#"<tile id="1"><objectgroup><object width="4" height="4"/><object x="8" y="8" width="4" height="4"><ellipse/></object></objectgroup></tile>"#;
    let body = tileset("", drawn)
        + r#"<group offsetx="100"><objectgroup offsety="10">
        <object x="10" y="20" width="8" height="2" rotation="90"/>
        <object x="0" y="0" width="6" height="6" rotation="180"><ellipse/></object>
        <object x="1" y="1" rotation="90"><polygon points="0,0 4,0 4,2"/></object>
        <object x="5" y="6"><point/></object>
        <object gid="1" x="0" y="0" width="32" height="16" rotation="90"/>
        <object gid="2147483650" x="0" y="16"/></objectgroup></group>"#;
    let expected = [
        [108.0, 30.0, 110.0, 38.0],
        [94.0, 4.0, 100.0, 10.0],
        [99.0, 11.0, 101.0, 15.0],
        [105.0, 16.0, 105.0, 16.0],
        [100.0, 10.0, 116.0, 42.0],
        [104.0, 10.0, 116.0, 22.0],
    ];
    let map = read(&[("a.tmx", &tmx(&body))]).unwrap();
    assert_eq!(Vec::from_iter(map.objects(&Options::new()).unwrap().iter().map(bounds)), expected);
    let turned = map.objects(&Options::new().y_up().scale(0.5)).unwrap();
    let mirrored =
        expected.map(|[left, top, right, bottom]| [left, -bottom, right, -top].map(|it| it / 2.0));
    assert_eq!(Vec::from_iter(turned.iter().map(bounds)), mirrored);
    assert_eq!((turned[0].pose.position, turned[0].degrees), (Vec2::new(55.0, -15.0), -90.0));
    assert_eq!([turned[0].size, turned[5].size], [Vec2::new(4.0, 1.0), Vec2::splat(8.0)]);

    let mut world = World::new();
    let sensors = Vec::from_iter(turned.iter().map(|it| world.insert(it.sensor()).unwrap()));
    let hero = world.insert(Collider::circle(0.1).at([52.5, -8.0])).unwrap();
    let mut events = Vec::new();
    world.events(&mut events).unwrap();
    let met = Vec::from_iter(events.iter().map(|event| (event.other(hero).unwrap(), event.tag_a)));
    assert_eq!(met, [(sensors[3], 3), (sensors[4], 4)]);
}

#[test]
fn entities_lie_about_their_pivots_and_refer_across_levels() {
    let objects = open("entities.ldtk", &Options::new());
    let [lamp, switch] = &objects[..] else { panic!("{objects:?}") };
    assert_eq!([bounds(lamp), bounds(switch)], [[6.0, 0.0, 10.0, 6.0], [34.0, -4.0, 42.0, 12.0]]);
    assert_eq!(
        (switch.pose.position, switch.level.as_deref()),
        (Vec2::new(38.0, 12.0), Some("Two"))
    );
    assert_eq!((&*switch.class, &*switch.tags[0]), ("Switch", "actor"));
    let get = |name| switch.property(name).unwrap().clone();
    let targets = get("targets");
    assert!(targets.items().iter().map(|it| Some(objects.follow(it)?.index)).eq([
        Some(0),
        None,
        None
    ]));
    assert_eq!(get("delays").items(), [-1.0, 2.5].map(Value::Float));
    assert_eq!([get("Tint"), get("tint")], [Value::Color([16, 32, 48, 255]), Value::Null]);
    assert_eq!(get("mount"), choice(&["Wall"], None));
    assert_eq!(objects.levels()[0].properties.get("gravity"), Some(&Value::Float(2.0)));

    let alone = open("entities.ldtk", &Options::new().level("Two").y_up().scale(0.5));
    let point = Value::Point { cell: [2, -1], position: Vec2::new(23.0, 0.0) };
    assert_eq!(alone[0].property("path").unwrap().items(), [point]);
    assert!(alone.follow(&alone[0].property("targets").unwrap().items()[0]).is_none());
}

#[test]
fn entity_is_solid_only_if_it_is_marked() {
    let text = std::fs::read_to_string(fixture("game/entities.ldtk")).unwrap();
    let bake = |text: &str| read(&[("a.ldtk", text)]).unwrap().bake(&Options::new()).unwrap();
    assert_eq!(bake(&text).layers().len(), 1);
    assert_eq!(
        shape_boxes(&bake(&text.replace("actor", "solid")).layers()[1]),
        [[8.0, 0.0, 16.0, 16.0]]
    );
}

#[test]
fn world_places_its_maps_and_reads_each_as_if_alone() {
    let map = Map::open(fixture("game/game.world")).unwrap();
    let baked = map.bake(&Options::new()).unwrap();
    let layers =
        baked.layers().iter().map(|it| (it.level().unwrap(), it.offset().to_array(), cells(it)));
    let expected =
        [("hall", [-64.0, 32.0], vec![[0, 0]]), ("room_2_1", [207.0, 50.0], vec![[1, 0]])];
    assert_eq!(Vec::from_iter(layers), expected);
    assert_eq!(map.bake(&Options::new().level("hall.tmx")).unwrap().layers().len(), 1);

    let objects = map.objects(&Options::new()).unwrap();
    let owners = objects.of_class("Door").map(|gate| {
        let Some(Value::Class(body)) = gate.property("body") else { panic!("{gate:?}") };
        objects.follow(body.get("owner").unwrap()).unwrap().pose.position.to_array()
    });
    assert_eq!(Vec::from_iter(owners), [[-60.0, 40.0], [211.0, 58.0]]);
}

#[test]
fn map_from_memory_looks_at_no_file_unasked() {
    let read = |name: &str, options: ReadOptions| {
        let path = fixture(&format!("game/{name}"));
        Map::from_bytes_with(&path, &std::fs::read(&path).unwrap(), &options, |it| {
            std::fs::read(it)
        })
    };
    assert_noted(
        read("hall.tmx", ReadOptions::new()).unwrap().notes(),
        r#"unknown: "Body", "Elements", "Kind""#,
    );
    assert_refused(read("game.world", ReadOptions::new()), &["patterns", "neighbors"]);
    let world =
        read("game.world", ReadOptions::new().neighbors(["room_2_1.tmj", "room_2_1.tmj.bak"]));
    assert_eq!(world.unwrap().layers().len(), 4);
    assert_refused(read("hall.tmx", ReadOptions::new().project("gone")), &["gone: no such file"]);
}

#[test]
fn faults_in_a_world_are_named() {
    let cases = [
        (r#""maps": []"#, "no maps"),
        (r#""maps": [{"fileName": "gone.tmx"}]"#, "gone.tmx: no such file"),
        (r#""maps": [{"fileName": "a.world"}]"#, "not a Tiled map"),
        (r#""maps": [{"fileName": "a.tmx", "x": null}]"#, "map 1: x is null"),
    ];
    for (body, cause) in cases {
        assert_refused(read(&[("a.world", &format!("{{{body}}}"))]), &["a.world", cause]);
    }
}

#[test]
fn object_that_needs_a_missing_tileset_is_refused() {
    let body = r#"<tileset firstgid="1" source="gone.tsx"/><objectgroup><object id="9" gid="1"/></objectgroup>"#;
    let map = read(&[("a.tmx", &tmx(body))]).unwrap();
    assert_refused(map.objects(&Options::new()), &["a.tmx", "object 9", "gone.tsx"]);
}
