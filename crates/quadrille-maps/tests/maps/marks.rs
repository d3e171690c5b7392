//! A mark counts the same wherever the editor keeps it.

use quadrille::{Side, Tile};
use quadrille_maps::{Map, Options, ReadOptions, Rule};

use crate::support::*;

const KINDS: [(&str, Tile); 4] = [
    ("Solid", Tile::SOLID),
    ("Wall", Tile::SOLID),
    ("OneWay", Tile::one_way(Side::MinY)),
    ("Ladder", Tile::EMPTY),
];

/// The layer on which only a mark can give this tile.
fn layer_for(expected: Tile) -> &'static str {
    if expected.is_empty() { "Collisions" } else { "Level" }
}

fn first_tile(map: &Map) -> Tile {
    map.bake(&Options::new()).unwrap().layers()[0].grid().get([0, 0])
}

/// The tile has `attributes` and `properties`. A plain solid tile lies beside it.
fn tiled(layer: &str, attributes: &str, properties: &str, types: &str) -> Map {
    let tiles = format!(
        r#"<tile id="0" {attributes}><properties>{properties}</properties></tile><tile id="1" type="wall"/>"#
    );
    let map = tmx(&(tileset("", &tiles) + &row(layer, &[1, 2])));
    let project = format!(r#"{{"propertyTypes": [{types}]}}"#);
    let options = ReadOptions::new().project("a.tiled-project");
    Map::from_bytes_with("a.tmx", map.as_bytes(), &options, |_| Ok(project.clone().into())).unwrap()
}

fn class(member: &str) -> String {
    format!(r#"{{"name": "Rock", "type": "class", "members": [{member}]}}"#)
}

#[test]
fn tiled_marks_count_in_every_place() {
    for (kind, expected) in KINDS {
        let flag = format!(r#"<property name="{kind}" type="bool" value="true"/>"#);
        let member = |inner: &str| {
            format!(
                r#"<property name="body" type="class" propertytype="Rock"><properties>{inner}</properties></property>"#
            )
        };
        let default = class(&format!(r#"{{"name": "{kind}", "type": "bool", "value": true}}"#));
        let numbered = |flags| {
            format!(
                r#"{{"name": "E", "type": "enum", "values": ["Grass", "{kind}"], "valuesAsFlags": {flags}}}"#
            )
        };
        let choice = |basic, value| {
            format!(r#"<property name="ground" type="{basic}" propertytype="E" value="{value}"/>"#)
        };
        let places = [
            (format!(r#"type="{kind}""#), String::new(), String::new()),
            (String::new(), flag.clone(), String::new()),
            (String::new(), format!(r#"<property name="type" value="{kind}"/>"#), String::new()),
            (
                String::new(),
                format!(r#"<property name="collision" value="{kind}"/>"#),
                String::new(),
            ),
            (String::new(), member(&flag), String::new()),
            (String::new(), member(&member(&choice("string", kind))), String::new()),
            (String::new(), member(""), default.clone()),
            (r#"type="Rock""#.into(), String::new(), default),
            (String::new(), choice("string", kind), String::new()),
            (String::new(), choice("int", "1"), numbered(false)),
            (String::new(), choice("int", "3"), numbered(true)),
        ];
        for (attributes, properties, types) in places {
            let map = tiled(layer_for(expected), &attributes, &properties, &types);
            assert_eq!(first_tile(&map), expected, "{attributes} {properties} {types}");
        }
    }
}

#[test]
fn own_property_hides_the_default_of_its_name() {
    let types = class(r#"{"name": "collision", "propertyType": "E", "value": "OneWay"}"#);
    let own = r#"<property name="collision" propertytype="E" value="Solid"/>"#;
    assert_eq!(first_tile(&tiled("Level", r#"type="Rock""#, own, &types)), Tile::SOLID);
}

#[test]
fn property_that_only_mentions_an_exception_is_none() {
    for property in [
        r#"name="blocks_water" value="true""#,
        r#"name="water" value="30""#,
        r#"name="ladder" value="false""#,
    ] {
        let map = tiled("Collisions", "", &format!("<property {property}/>"), "");
        assert_eq!(first_tile(&map), Tile::SOLID, "{property}");
    }
}

#[test]
fn ldtk_marks_count_in_every_place() {
    for (kind, expected) in KINDS {
        let grid = r#""__type": "IntGrid", "__cWid": 2, "__cHei": 1, "intGridCsv": [1, 2],
            "autoLayerTiles": [{"px": [0, 0], "t": 1}]"#;
        let tiles =
            r#""__type": "Tiles", "gridTiles": [{"px": [0, 0], "t": 1}, {"px": [8, 0], "t": 2}]"#;
        let tag = format!(r#""enumTags": [{{"enumValueId": "{kind}", "tileIds": [1]}}]"#);
        let data = |text: String| format!(r#""customData": [{{"tileId": 1, "data": {text:?}}}]"#);
        let places = [
            (grid, format!(r#""identifier": "{kind}""#), r#""a": 0"#.into()),
            (grid, r#""groupUid": 1"#.into(), r#""a": 0"#.into()),
            (grid, r#""a": 0"#.into(), tag.clone()),
            (tiles, r#""a": 0"#.into(), tag),
            (tiles, r#""a": 0"#.into(), data(kind.into())),
            (tiles, r#""a": 0"#.into(), data(format!("{kind} = true"))),
            (tiles, r#""a": 0"#.into(), data(format!("{{hp: 2, kind: '{kind}'}}"))),
            (tiles, r#""a": 0"#.into(), data(format!(r#"{{"type": "{kind}"}}"#))),
        ];
        for (cells, value, tileset) in places {
            // With a second IntGrid, the first is not taken for being the only one.
            let text = format!(
                r#"{{"defs": {{"tilesets": [{{"uid": 2, {tileset}}}], "layers": [{{"uid": 1,
                "intGridValues": [{{"value": 1, {value}}}],
                "intGridValuesGroups": [{{"uid": 1, "identifier": "{kind}"}}]}}]}},
                "levels": [{{"identifier": "L", "layerInstances": [
                {{"__identifier": "{}", "__gridSize": 8, "layerDefUid": 1, "__tilesetDefUid": 2, {cells}}},
                {{"__identifier": "Biome", "__type": "IntGrid", "__gridSize": 8, "__cWid": 1, "__cHei": 1,
                "intGridCsv": [0]}}]}}]}}"#,
                layer_for(expected)
            );
            assert_eq!(first_tile(&read(&[("a.ldtk", &text)]).unwrap()), expected, "{text}");
        }
    }
}

#[test]
fn rule_by_name_can_keep_drawn_shapes() {
    let slope = r#"<tile id="0" type="dirt"><objectgroup><object><polygon points="0,0 16,0 16,16"/></object></objectgroup></tile>"#;
    let body = tileset("", slope) + &row("Art", &[1]);
    let kept = Rule::names(["dirt"]).with_shapes();
    assert_eq!(("shapes:dirt".parse(), &*kept.to_string()), (Ok(kept.clone()), "shapes:dirt"));
    for (rule, tile) in [(Rule::names(["dirt"]), Tile::SOLID), (kept, Tile::SLOPE)] {
        let baked = bake_tmx(&body, &Options::new().solid(rule)).unwrap();
        assert_eq!(baked.layers()[0].grid().get([0, 0]), tile);
    }
}

#[test]
fn one_way_side_of_a_tile_object_follows_its_flips_and_rotation() {
    let objects = r#"<object gid="1"/><object gid="1073741825"/><object gid="1" rotation="90"/>"#;
    let body = tileset("", r#"<tile id="0" type="OneWay"/>"#)
        + &format!("<objectgroup>{objects}</objectgroup>");
    let map = read(&[("a.tmx", &tmx(&body))]).unwrap();
    let expected = [Side::MinY, Side::MaxY, Side::MaxX].map(Some);
    let baked = map.bake(&Options::new()).unwrap();
    assert!(baked.layers()[0].shapes().iter().map(|shape| shape.one_way).eq(expected));
    assert!(map.objects(&Options::new()).unwrap().iter().map(|it| it.one_way).eq(expected));
}
