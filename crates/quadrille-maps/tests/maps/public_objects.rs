//! The objects of real maps, against places that are worked out here from the files' own numbers.

use std::collections::HashMap;
use std::path::PathBuf;

use quadrille_maps::{Map, Options};
use quick_xml::events::Event;
use serde_json::Value;

/// An object's anchor, and the middle of its rectangle if it has one.
type Place = ([f64; 2], Option<[f64; 2]>);

fn public(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("QUADRILLE_MAPS").expect("QUADRILLE_MAPS is set")).join(name)
}

fn json(path: PathBuf) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], |items| items)
}

fn pair(value: &Value, keys: [&str; 2]) -> Option<[f64; 2]> {
    Some([value[keys[0]].as_f64()?, value[keys[1]].as_f64()?])
}

fn assert_places(file: &str, expected: &[Place]) {
    let objects = Map::open(public(file)).unwrap().objects(&Options::new()).unwrap();
    assert!(!expected.is_empty() && objects.len() == expected.len(), "{file}");
    let is_near = |a: quadrille::Vec2, [x, y]: [f64; 2]| {
        (f64::from(a.x) - x).hypot(f64::from(a.y) - y) < 1e-3
    };
    for (object, &(anchor, middle)) in objects.iter().zip(expected) {
        let aabb = object.aabb();
        let is_centred = middle.is_none_or(|middle| is_near((aabb.min + aabb.max) * 0.5, middle));
        assert!(
            is_near(object.pose.position, anchor) && is_centred,
            "{file}: {anchor:?} {middle:?} {object:?}"
        );
    }
}

#[test]
#[ignore = "needs QUADRILLE_MAPS"]
fn public_entities_are_where_their_files_put_them() {
    for file in [
        "ldtk/app/extraFiles/samples/Typical_2D_platformer_example.ldtk",
        "ldtk/tests/multiWorldsTest.ldtk",
        "ldtk/tests/oldVersions/0.5.0 demo.ldtk",
        "ldtk-haxe-api/sample.ldtk",
    ] {
        let (project, mut expected) = (json(public(file)), Vec::new());
        for world in [&project].into_iter().chain(list(&project["worlds"])) {
            let mut end = [0.0; 2];
            for level in list(&world["levels"]) {
                let external = level["externalRelPath"]
                    .as_str()
                    .map(|it| json(public(file).with_file_name(it)));
                let axis = ["LinearHorizontal", "LinearVertical"]
                    .iter()
                    .position(|it| world["worldLayout"] == *it);
                let origin =
                    if axis.is_some() { end } else { pair(level, ["worldX", "worldY"]).unwrap() };
                axis.into_iter()
                    .for_each(|axis| end[axis] += pair(level, ["pxWid", "pxHei"]).unwrap()[axis]);
                for layer in list(&external.as_ref().unwrap_or(level)["layerInstances"]) {
                    let offset = pair(layer, ["__pxTotalOffsetX", "__pxTotalOffsetY"]).unwrap();
                    for entity in list(&layer["entityInstances"]) {
                        let kind = list(&project["defs"]["entities"])
                            .iter()
                            .find(|it| it["uid"] == entity["defUid"])
                            .unwrap();
                        let size = pair(entity, ["width", "height"])
                            .or(pair(kind, ["width", "height"]))
                            .unwrap();
                        let pivot = pair(kind, ["pivotX", "pivotY"]).unwrap();
                        let summed = [0, 1].map(|i| origin[i] + entity["px"][i].as_f64().unwrap());
                        let stated = pair(entity, ["__worldX", "__worldY"]).unwrap_or(summed);
                        let anchor = [0, 1].map(|i| stated[i] + offset[i]);
                        expected.push((
                            anchor,
                            Some([0, 1].map(|i| anchor[i] + (0.5 - pivot[i]) * size[i])),
                        ));
                    }
                }
            }
        }
        assert_places(file, &expected);
    }
}

/// `number` gives an object's field, or 0. A tile may have drawn shapes, so it has no sure middle.
fn tiled_place(number: impl Fn(&str) -> f64, offset: [f64; 2], has_drawn_tiles: bool) -> Place {
    let (anchor, is_tile) =
        ([number("x") + offset[0], number("y") + offset[1]], number("gid") > 0.0);
    let [x, y] = [number("width") / 2.0, number("height") / if is_tile { -2.0 } else { 2.0 }];
    let (sin, cos) = number("rotation").to_radians().sin_cos();
    let middle = [anchor[0] + x * cos - y * sin, anchor[1] + x * sin + y * cos];
    (anchor, (x > 0.0 && !(is_tile && has_drawn_tiles)).then_some(middle))
}

#[test]
#[ignore = "needs QUADRILLE_MAPS"]
fn public_tiled_objects_are_where_their_files_put_them() {
    for (file, has_drawn_tiles) in [
        ("ldtk/tests/tiled/exploration.tmx", false),
        ("rs-tiled/tiled_base64_gzip.tmx", false),
        ("rs-tiled/tiled_base64_zlib_infinite.tmx", false),
        ("rs-tiled/tiled_base64_zstandard.tmx", false),
        ("bevy_ecs_tiled/demo_platformer/demo.tmx", true),
        ("bevy_ecs_tiled/maps/orthogonal/multiple_layers_with_colliders.tmx", true),
    ] {
        let text = std::fs::read_to_string(public(file)).unwrap();
        let (mut reader, mut offset, mut expected) =
            (quick_xml::Reader::from_str(&text), [0.0; 2], Vec::new());
        loop {
            let tag = match reader.read_event().unwrap() {
                Event::Start(tag) | Event::Empty(tag) => tag,
                Event::Eof => break,
                _ => continue,
            };
            let fields =
                tag.attributes().flatten().map(|it| (it.key.0, it.value.parse().unwrap_or(0.0)));
            let fields: HashMap<_, f64> = fields.collect();
            let number = |key: &str| fields.get(key).copied().unwrap_or(0.0);
            match tag.name().0 {
                "objectgroup" => offset = [number("offsetx"), number("offsety")],
                "object" => expected.push(tiled_place(number, offset, has_drawn_tiles)),
                _ => {}
            }
        }
        assert_places(file, &expected);
    }
    let file = "excalibur-tiled/orthogonal-infinite/orthogonal-infinite.tmj";
    let map = json(public(file));
    let objects = list(&map["layers"]).iter().flat_map(|layer| list(&layer["objects"]));
    let place =
        |object: &Value| tiled_place(|key| object[key].as_f64().unwrap_or(0.0), [0.0; 2], true);
    assert_places(file, &Vec::from_iter(objects.map(place)));
}
