//! Damaged and oversized maps get an error that names the file, the layer and the cause.

use std::io::Write;

use base64::prelude::*;
use flate2::write::ZlibEncoder;
use quadrille_maps::{ErrorKind, Map, Options};

use crate::support::*;

fn layer(size: [u32; 2], attributes: &str, data: &str) -> String {
    let [width, height] = size;
    format!(
        r#"<layer name="Rock" width="{width}" height="{height}"><data {attributes}>{data}</data></layer>"#
    )
}

#[test]
fn missing_file_is_named() {
    assert_refused(Map::open(fixture("absent.tmx")), &["absent.tmx: no such file"]);
}

#[test]
fn damaged_layer_is_named_with_its_cause() {
    let cases = [
        (r#"encoding="csv""#, "1,1,1", "needs 4 cells, but the data has only 3"),
        (r#"encoding="csv""#, "1,1,1,1,1", "the data has more"),
        (r#"encoding="csv""#, "", "the data has only 0"),
        (r#"encoding="csv""#, "1,1,x,1", r#"value 3 of the data is "x""#),
        (r#"encoding="base64""#, "AQ!A", "broken base64"),
        (r#"encoding="base64" compression="gzip""#, "AQAAAA==", "broken gzip"),
        (r#"encoding="base64" compression="zstd""#, "AQAAAA==", "broken zstd"),
        (r#"encoding="base64" compression="lzma""#, "AQAAAA==", r#"unknown compression "lzma""#),
    ];
    for (attributes, data, cause) in cases {
        let body = tileset("", "") + &layer([2, 2], attributes, data);
        assert_refused(bake_tmx(&body, &any()), &["map.tmx", r#"layer "Rock""#, cause]);
    }
}

#[test]
fn other_orientations_are_refused_by_name() {
    for orientation in ["isometric", "staggered", "hexagonal", "oblique"] {
        let map = tmx("").replace("orthogonal", orientation);
        assert_refused(read(&[("map.tmx", &map)]), &["map.tmx", orientation]);
    }
}

#[test]
fn data_is_unpacked_no_further_than_its_layer_needs() {
    let mut packer = ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&vec![0; 1 << 20]).unwrap();
    let mut packed = packer.finish().unwrap();
    // A reader that went on to the end would find the checksum missing.
    packed.truncate(packed.len() - 4);
    let body =
        layer([2, 2], r#"encoding="base64" compression="zlib""#, &BASE64_STANDARD.encode(packed));
    assert_refused(bake_tmx(&body, &any()), &["the data has more"]);
}

#[test]
fn limits_on_cells_and_nesting_are_named() {
    let files = [
        (tmx(&layer([100_000, 100_000], r#"encoding="csv""#, "1")), "cells in one layer"),
        // The data is too short, which a reader that had begun to unpack it would report.
        (tmx(&layer([10_000, 10_000], r#"encoding="csv""#, "1").repeat(6)), "cells in all layers"),
        (tmx(&"<group>".repeat(10_000)), "levels of nesting"),
        (r#"{"layers": ["#.repeat(10_000), "levels of nesting"),
    ];
    for (text, limit) in files {
        let result = read(&[("map", &text)]);
        assert_eq!(result.as_ref().unwrap_err().kind(), ErrorKind::TooLarge);
        assert_refused(result, &[limit]);
    }
}

#[test]
fn templates_that_refer_to_each_other_are_refused() {
    let map = tmx(r#"<objectgroup name="Solid"><object template="a.tx"/></objectgroup>"#);
    let [a, b] =
        ["b.tx", "./a.tx"].map(|to| format!(r#"<template><object template="{to}"/></template>"#));
    let map = read(&[("map.tmx", &map), ("a.tx", &a), ("b.tx", &b)]).unwrap();
    assert_refused(map.bake(&Options::new()), &["map.tmx", "Solid", "a.tx", "refers to itself"]);
}

#[test]
fn bad_scale_is_refused() {
    for scale in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_refused(bake_tmx(&row("A", &[1]), &any().scale(scale)), &["scale"]);
    }
}

#[test]
fn cells_of_all_the_maps_in_a_world_are_counted_first() {
    let entries = Vec::from_iter((0..6).map(|x| format!(r#"{{"fileName": "a.tmx", "x": {x}}}"#)));
    let world = format!(r#"{{"maps": [{}]}}"#, entries.join(","));
    let map = tmx(&layer([10_000, 10_000], r#"encoding="csv""#, "1"));
    assert_refused(read(&[("a.world", &world), ("a.tmx", &map)]), &["cells in all layers"]);
}

#[test]
fn properties_that_many_objects_inherit_are_limited() {
    let template =
        format!("<template><object>{}</object></template>", property("a", &"x".repeat(1 << 20)));
    let map =
        tmx(&format!("<objectgroup>{}</objectgroup>", r#"<object template="a.tx"/>"#.repeat(300)));
    let map = read(&[("map.tmx", &map), ("a.tx", &template)]).unwrap();
    assert_refused(map.objects(&Options::new()), &["bytes of inherited properties"]);
}

#[test]
fn null_is_no_number() {
    for field in [r#""x": null"#, r#""rotation": null"#, r#""polygon": [{"x": 0, "y": null}]"#] {
        let layer = format!(
            r#"{{"type": "objectgroup", "name": "Solid", "objects": [{{"id": 3, {field}}}]}}"#
        );
        let map = format!(r#"{{"tilewidth": 16, "tileheight": 16, "layers": [{layer}]}}"#);
        assert_refused(
            read(&[("map.tmj", &map)]).unwrap().bake(&Options::new()),
            &["object 3", "is null"],
        );
    }
}

#[test]
fn ldtk_definition_without_its_uid_is_refused() {
    let text = std::fs::read_to_string(fixture("misread/tile_collisions.ldtk")).unwrap();
    let text = text.replace(r#""uid": 1,"#, r#""uid": null,"#);
    assert_refused(read(&[("a.ldtk", &text)]), &["defs", "uid is null"]);
}
