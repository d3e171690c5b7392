//! Tiled's encodings, and where its tiles and objects end up. Figures are worked out on paper.

use quadrille::{ShapeKind, Side, Tile, Vec2};
use quadrille_maps::{BakedLayer, Map, Options, Rule};

use crate::support::*;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;

/// Bakes a row of tiles from a tileset whose first tile has `objects` drawn on it.
fn drawn(attributes: &str, objects: &str, gids: &[u32]) -> BakedLayer {
    let tile = format!(r#"<tile id="0"><objectgroup>{objects}</objectgroup></tile>"#);
    let body = tileset(attributes, &tile) + &row("Art", gids);
    bake_tmx(&body, &Options::new()).unwrap().layers()[0].clone()
}

fn objects(tileset: &str, objects: &str) -> BakedLayer {
    let body = format!(r#"{tileset}<objectgroup name="Collision">{objects}</objectgroup>"#);
    bake_tmx(&body, &Options::new()).unwrap().layers()[0].clone()
}

#[test]
fn every_encoding_gives_its_cells_in_both_formats() {
    for file in ["level.tmx", "level.tmj"] {
        let baked = bake_fixture(file, &any().layer("World"));
        let [terrain, grass, sky, old] = baked.layers() else { panic!("{baked:?}") };
        assert_eq!((terrain.solid_cells(), terrain.offset()), (14, Vec2::new(10.0, -4.0)));
        assert_eq!(cells(grass), [[0, 0], [0, 1], [1, 1]]);
        assert_eq!(cells(sky), [[-2, -2], [-1, -2], [-1, -1]]);
        assert_eq!(cells(old), [[0, 0]]);
    }
}

#[test]
fn maps_bake_alike_in_either_format_however_they_are_saved() {
    let view = |layer: &BakedLayer| (layer.grid().clone(), layer.offset(), shape_boxes(layer));
    let expected = bake_fixture("level.tmx", &Options::new());
    for path in ["level.tmx", "level.tmj"].map(fixture) {
        for bytes in encodings(&std::fs::read_to_string(&path).unwrap()) {
            let map = Map::from_bytes(&path, &bytes, |path| std::fs::read(path)).unwrap();
            let baked = map.bake(&Options::new()).unwrap();
            assert!(baked.layers().iter().map(view).eq(expected.layers().iter().map(view)));
        }
    }
}

#[test]
fn infinite_map_may_have_a_layer_with_no_chunks() {
    let layer = r#"<layer name="Unused" width="2" height="2"><data encoding="csv"/></layer>"#;
    let map = tmx(layer).replace("<map", r#"<map infinite="1""#);
    assert_eq!(read(&[("map.tmx", &map)]).unwrap().layers()[0].size(), [0, 0]);
}

#[test]
fn diagonal_flip_comes_before_the_others() {
    // A block in the top right, 8 wide and 4 high.
    let block = r#"<object x="8" y="0" width="8" height="4"/>"#;
    let cases = [
        (0, [0.5, 0.0, 1.0, 0.25]),
        (FLIP_X, [0.0, 0.0, 0.5, 0.25]),
        (FLIP_Y, [0.5, 0.75, 1.0, 1.0]),
        (FLIP_DIAGONAL, [0.0, 0.5, 0.25, 1.0]),
        (FLIP_DIAGONAL | FLIP_X, [0.75, 0.5, 1.0, 1.0]),
        (FLIP_DIAGONAL | FLIP_Y | 1 << 28, [0.0, 0.0, 0.25, 0.5]),
    ];
    for (flips, [x0, y0, x1, y1]) in cases {
        let expected = Tile::polygon([[x0, y0], [x1, y0], [x1, y1], [x0, y1]]).unwrap();
        assert_eq!(drawn("", block, &[1 | flips]).grid().get([0, 0]), expected, "{flips:#x}");
    }
}

#[test]
fn rough_slope_snaps_but_a_whole_pixel_is_kept() {
    let rough = r#"<object x="0.3" y="-0.2"><polygon points="0,0 15.2,0.5 16.1,15.9"/></object>"#;
    assert_eq!(drawn("", rough, &[1]).grid().get([0, 0]), Tile::SLOPE);
    let inset = drawn("", r#"<object x="1" y="0" width="15" height="16"/>"#, &[1]);
    assert_eq!(inset.grid().get([0, 0]).points().next(), Some(Vec2::new(1.0 / 16.0, 0.0)));
}

#[test]
fn oversized_tile_stands_on_the_bottom_left_of_its_cell() {
    let (large, whole) =
        (r#"tilewidth="32" tileheight="48""#, r#"<object width="32" height="48"/>"#);
    let layer = drawn(large, whole, &[0, 1, 1 | FLIP_DIAGONAL]);
    assert_eq!(shape_boxes(&layer), [[16.0, -32.0, 48.0, 16.0], [32.0, -16.0, 80.0, 16.0]]);
    assert_eq!(layer.solid_cells(), 2);
    let fitted = drawn(&format!(r#"{large} tilerendersize="grid""#), whole, &[1]);
    assert_eq!((fitted.grid().get([0, 0]), fitted.shapes().len()), (Tile::SOLID, 0));
}

#[test]
fn tile_offset_shifts_drawn_shapes() {
    let tile = r#"<tile id="0"><objectgroup><object width="16" height="16"/></objectgroup></tile>"#;
    let body = tileset("", &format!(r#"<tileoffset x="-4" y="6"/>{tile}"#)) + &row("Art", &[1]);
    let baked = bake_tmx(&body, &Options::new().solid(Rule::shapes())).unwrap();
    assert_eq!(shape_boxes(&baked.layers()[0]), [[-4.0, 6.0, 12.0, 22.0]]);
}

#[test]
fn plank_along_the_top_of_a_cell_is_a_one_way_tile() {
    let plank = |y| format!(r#"<object type="one_way" y="{y}" width="16" height="4"/>"#);
    let layer = drawn("", &plank(0), &[1, 1 | FLIP_Y]);
    assert_eq!(
        [0, 1].map(|x| layer.grid().get([x, 0])),
        [Side::MinY, Side::MaxY].map(Tile::one_way)
    );
    assert_eq!(drawn("", &plank(6), &[1]).shapes()[0].one_way, Some(Side::MinY));
}

#[test]
fn objects_keep_their_form_and_turn_clockwise_about_their_position() {
    let layer = objects(
        "",
        r#"<object x="10" y="20" width="8" height="2" rotation="90"/>
        <object x="0" y="0" width="6" height="6"><ellipse/></object>
        <object x="0" y="0" width="8" height="4"><ellipse/></object>
        <object x="0" y="0" width="10" height="4"><capsule/></object>
        <object x="1" y="1"><polygon points="0,0 4,0 4,4 3,1"/></object>
        <object x="1" y="1"><polyline points="0,0 4,0 4,4 0,0"/></object>
        <object x="5" y="5"/><object x="5" y="5" width="9" height="9"><text>Hi</text></object>"#,
    );
    let kinds: Vec<_> = layer.shapes().iter().map(|baked| baked.shape.kind()).collect();
    use ShapeKind::*;
    assert!(matches!(
        kinds[..],
        [
            Rect { .. },
            Circle { .. },
            Polygon { .. },
            Capsule { .. },
            Concave { .. },
            Chain { closed: true, .. }
        ]
    ));
    let expected = [
        [8.0, 20.0, 10.0, 28.0],
        [0.0, 0.0, 6.0, 6.0],
        [0.0, 0.0, 8.0, 4.0],
        [0.0, 0.0, 10.0, 4.0],
    ];
    assert_eq!(shape_boxes(&layer)[..4], expected);
}

#[test]
fn tile_object_is_stretched_flipped_and_aligned() {
    let tile = r#"<tile id="0"><objectgroup><object width="4" height="8"/></objectgroup></tile>"#;
    let object =
        |gid: u32| format!(r#"<object gid="{gid}" x="100" y="100" width="32" height="16"/>"#);
    let layer = objects(&tileset("", tile), &[1, 1 | FLIP_X, 2].map(object).concat());
    let expected =
        [[100.0, 84.0, 108.0, 92.0], [124.0, 84.0, 132.0, 92.0], [100.0, 84.0, 132.0, 100.0]];
    assert_eq!(shape_boxes(&layer), expected);
    let centred = objects(&tileset(r#"objectalignment="center""#, tile), &object(2));
    assert_eq!(shape_boxes(&centred), [[84.0, 92.0, 116.0, 108.0]]);
}

#[test]
fn stretched_capsule_becomes_a_convex_polygon() {
    let tile = r#"<tile id="0"><objectgroup><object width="16" height="8"><capsule/></object></objectgroup></tile>"#;
    let layer = objects(&tileset("", tile), r#"<object gid="1" y="16" width="32" height="16"/>"#);
    let area = 2.0 * (8.0 * 8.0 + std::f32::consts::PI * 16.0);
    assert!(layer.shapes()[0].shape.is_convex());
    assert!((layer.shapes()[0].shape.area() - area).abs() < 0.005 * area);
}

#[test]
fn template_gives_what_its_object_leaves_out() {
    let map = tmx(
        r#"<objectgroup name="Things"><object id="4" template="../parts/crate.tj" x="5" y="6" height="3"/></objectgroup>"#,
    );
    let template = r#"{"type": "template", "object": {"name": "crate", "width": 8, "height": 9,
        "properties": [{"name": "Collides", "value": true}]}}"#;
    let map = read(&[("maps/a.tmx", &map), ("parts/crate.tj", template)]).unwrap();
    let baked = map.bake(&Options::new()).unwrap();
    assert_eq!(shape_boxes(&baked.layers()[0]), [[5.0, 6.0, 13.0, 9.0]]);
    let shape = &baked.layers()[0].shapes()[0];
    assert_eq!((shape.object_id(), shape.object_name()), (Some(4), Some("crate")));
}

#[test]
fn old_files_need_no_tile_count_and_keep_properties_by_id() {
    let xml = r#"<!DOCTYPE map SYSTEM "map.dtd"><map width="2" height="1" tilewidth="8" tileheight="4">
        <tileset firstgid="1" source="old.json"/>
        <layer name="A"><data><tile gid="900"/><tile gid="3"/></data></layer></map>"#;
    let json = r#"{"tilewidth": 8, "tileheight": 4, "tileproperties": {"2": {"solid": "true"}}}"#;
    let baked =
        read(&[("old.tmx", xml), ("old.json", json)]).unwrap().bake(&Options::new()).unwrap();
    assert_eq!(cells(&baked.layers()[0]), [[1, 0]]);
    assert_eq!(baked.layers()[0].grid().cell_size(), Vec2::new(8.0, 4.0));
}

#[test]
fn one_way_side_turns_with_its_tile() {
    let plank = r#"<object type="one_way" y="6" width="16" height="4"/>"#;
    let layer = drawn("", plank, &[1 | FLIP_DIAGONAL, 1 | FLIP_DIAGONAL | FLIP_X]);
    let sides = Vec::from_iter(layer.shapes().iter().map(|baked| baked.one_way));
    assert_eq!(sides, [Some(Side::MinX), Some(Side::MaxX)]);
}

#[test]
fn corner_far_from_any_mark_does_not_snap() {
    let inset = drawn("", r#"<object x="3.5" width="12.5" height="16"/>"#, &[1]);
    assert_eq!(inset.grid().get([0, 0]).points().next(), Some(Vec2::new(3.5 / 16.0, 0.0)));
}

#[test]
fn each_alignment_anchors_a_tile_object_at_its_own_point() {
    let names = "topleft top topright left center right bottomleft bottom bottomright";
    for (place, name) in (0_u8..).zip(names.split(' ')) {
        let set = tileset(&format!(r#"objectalignment="{name}""#), "");
        let layer = objects(&set, r#"<object gid="1" width="32" height="16"/>"#);
        let [x, y] = [-16.0 * f32::from(place % 3), -8.0 * f32::from(place / 3)];
        assert_eq!(shape_boxes(&layer), [[x, y, x + 32.0, y + 16.0]], "{name}");
    }
}

#[test]
fn only_a_polygon_that_crosses_itself_gets_a_note_and_only_once() {
    for (points, count) in [("0,0 4,0 4,4 0,4", 0), ("0,0 4,4 4,0 0,4", 1)] {
        let twice = format!(r#"<object><polygon points="{points}"/></object>"#).repeat(2);
        let body = format!(r#"<objectgroup name="Collision">{twice}</objectgroup>"#);
        let baked = bake_tmx(&body, &Options::new()).unwrap();
        assert_eq!(baked.notes().iter().filter(|note| note.contains("crosses")).count(), count);
    }
}

#[test]
fn cells_written_as_text_in_json_are_read() {
    let layer = r#"{"type": "tilelayer", "width": 3, "height": 1, "data": ["1", 0, 2.0]}"#;
    let map = format!(r#"{{"tilewidth": 16, "tileheight": 16, "layers": [{layer}]}}"#);
    let baked = read(&[("map.tmj", &map)]).unwrap().bake(&any()).unwrap();
    assert_eq!(cells(&baked.layers()[0]), [[0, 0], [2, 0]]);
}
