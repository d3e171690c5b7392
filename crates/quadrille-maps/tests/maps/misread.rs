//! Small files in which the editor means something other than what first meets the eye.

use quadrille::{Merge, Side, Tile, Vec2};
use quadrille_maps::{Baked, BoxList, Map, Options, Rule};

use crate::support::*;

fn bake(name: &str, options: Options) -> Baked {
    bake_fixture(&format!("misread/{name}"), &options)
}

/// The full rectangles of the only layer.
fn rects(baked: &Baked) -> Vec<[i32; 4]> {
    let ([layer], mut rects) = (baked.layers(), Vec::new()) else { panic!("{baked:?}") };
    layer.grid().rects(Merge::Minimum, &mut rects);
    rects.retain(|rect| rect.one_way.is_none());
    rects.iter().map(|it| [it.x, it.y, it.width as i32, it.height as i32]).collect()
}

fn solid(rule: &str) -> Options {
    Options::new().solid(rule.parse().unwrap())
}

#[test]
fn only_the_depth_nearest_zero_is_taken_unless_another_is_chosen() {
    let street = bake("depth.ldtk", Options::new());
    assert_eq!(rects(&street), [[0, 0, 1, 1], [2, 0, 1, 1]]);
    assert_noted(street.notes(), "depth -1 are left out; choose another with --depth");
    for options in [Options::new().depth(-1), Options::new().level("Cellar")] {
        let cellar = bake("depth.ldtk", options);
        assert_eq!((rects(&cellar), cellar.layers()[0].depth()), (vec![[0, 0, 3, 1]], Some(-1)));
    }
    for both in [Options::new().depth(0).depth(-1), Options::new().level("Street").level("Cellar")]
    {
        assert_eq!(bake("depth.ldtk", both).layers().len(), 2);
    }
    let map = Map::open(fixture("misread/depth.ldtk")).unwrap();
    assert_refused(map.bake(&Options::new().depth(3)), &["depth 3", "-1, 0"]);
}

#[test]
fn tile_count_is_only_a_hint() {
    assert_eq!(
        shape_boxes(&bake("stale_gid.tmx", Options::new()).layers()[0]),
        [[0.0, 0.0, 48.0, 16.0]]
    );
    let decoration = bake("stale_gid.tmx", Options::new().layer("Decoration"));
    assert_eq!(rects(&decoration), [[2, 0, 1, 1]]);
    assert_noted(decoration.notes(), r#"beyond the end of tileset "t""#);
}

#[test]
fn member_of_a_class_property_counts() {
    for options in [Options::new(), solid("property:solid"), solid("property:physics.solid")] {
        assert_eq!(rects(&bake("class_property.tmx", options)), [[0, 0, 1, 1]]);
    }
}

#[test]
fn value_of_an_enum_names_the_kind() {
    for options in [Options::new(), solid("property:collision")] {
        let baked = bake("enum_value.tmx", options);
        let tiles = [0, 2, 4, 6].map(|x| baked.layers()[0].grid().get([x, 0]));
        assert_eq!(tiles, [Tile::SOLID, Tile::one_way(Side::MinY), Tile::EMPTY, Tile::EMPTY]);
    }
    assert_eq!(rects(&bake("enum_value.tmx", solid("ladder"))), [[4, 0, 1, 1]]);
}

#[test]
fn class_defaults_come_from_the_project_beside_the_map() {
    let baked = bake("class_default.tmx", Options::new());
    assert_eq!(rects(&baked), [[0, 0, 1, 1], [4, 0, 1, 1]]);
    assert_noted(baked.notes(), "class_default.tiled-project");
}

#[test]
fn tile_layer_named_for_collision_wins_over_an_int_grid() {
    let baked = bake("tile_collisions.ldtk", Options::new());
    assert_eq!((baked.layers()[0].name(), rects(&baked)), (Some("Collisions"), vec![[0, 0, 1, 1]]));
}

#[test]
fn export_from_ldtk_has_its_values_solid_and_not_its_art() {
    let text = std::fs::read_to_string(fixture("misread/ldtk_export.tmx")).unwrap();
    for name in ["Collisions", "Walls", "Terrain"] {
        for art in ["", "_1"] {
            let text =
                text.replace(r#""2" name="Collisions"#, &format!(r#""2" name="{name}{art}"#));
            let map = read(&[("a.tmx", &text.replace("Collisions", name))]).unwrap();
            for options in [Options::new(), any()] {
                assert_eq!(rects(&map.bake(&options).unwrap()), [[0, 1, 3, 1]], "{name}{art}");
            }
        }
    }
}

#[test]
fn group_of_an_int_grid_value_counts_as_its_name() {
    for options in [Options::new(), solid("Walls")] {
        assert_eq!(rects(&bake("value_groups.ldtk", options)), [[0, 0, 1, 1]]);
    }
}

#[test]
fn tags_on_rule_tiles_count_for_their_int_grid() {
    for options in [solid("property:Solid"), solid("Solid")] {
        assert_eq!(rects(&bake("intgrid_tags.ldtk", options)), [[0, 0, 1, 1]]);
    }
    let baked = bake_fixture("game/entities.ldtk", &Options::new());
    let tiles = [0, 1, 2].map(|x| baked.layers()[0].grid().get([x, 0]));
    assert_eq!(tiles, [Tile::SOLID, Tile::one_way(Side::MinY), Tile::EMPTY]);
    assert_eq!(rects(&bake_fixture("game/entities.ldtk", &any())), [[0, 0, 3, 1]]);
}

#[test]
fn names_of_tiles_in_csv_are_never_taken_for_titles_or_notes() {
    assert_refused(Map::open(fixture("misread/named_tiles.csv")), &["line 1", "name property"]);
    let others = [
        "wall,-1,3\nwall,3,3\n",
        "-1,3,wall\n3,3,wall\n",
        "wall,0,wall\nwall,3,wall\n",
        "sky,sky,sky\n-1,3,-1\n",
        "door,wall,torch,-1\n-1,-1,3,3\n",
        "left,top,right\nleft,-1,3\n",
        "-1,3,3\n3,wall,3\n",
        "-1,3,3\nwall,wall,wall\n",
        "wall,wall\nwall,wall\n",
    ];
    for text in others {
        assert_refused(read(&[("map.csv", text)]), &["name property"]);
    }
}

#[test]
fn parallax_layer_is_taken_only_on_request() {
    let baked = bake("parallax.tmx", Options::new());
    assert_eq!((baked.layers()[0].name(), rects(&baked)), (Some("Main"), vec![[0, 0, 1, 1]]));
    assert_noted(baked.notes(), r#""Far hills": it has parallax"#);
    assert_eq!(rects(&bake("parallax.tmx", Options::new().layer("Far hills"))), [[2, 0, 1, 1]]);

    let undone = row("Walls", &[1]).replace("<layer", r#"<layer parallaxy="2""#);
    let grouped = tmx(&format!(r#"<group parallaxy="0.5">{}{undone}</group>"#, row("Solid", &[1])));
    let ldtk = std::fs::read_to_string(fixture("misread/tile_collisions.ldtk")).unwrap();
    let ldtk = ldtk.replace(r#""uid": 1,"#, r#""uid": 1, "parallaxFactorX": 0.3,"#);
    for (text, expected) in [(grouped, [true, false]), (ldtk, [false, true])] {
        let map = read(&[("map", &text)]).unwrap();
        assert_eq!([0, 1].map(|place| map.layers()[place].has_parallax()), expected);
    }
}

#[test]
fn lone_level_of_a_linear_world_starts_at_the_origin() {
    let baked = bake("linear.ldtkl", Options::new());
    assert_eq!(baked.layers()[0].offset(), Vec2::ZERO);
    assert_noted(baked.notes(), "values have no names");
}

#[test]
fn property_of_several_lines_is_read_whole() {
    let baked = bake("multiline.tmx", Options::new().materials("property:note".parse().unwrap()));
    let names = Vec::from_iter(baked.layers()[0].material_names());
    assert_eq!(names, [(1, "\"Halt\"\nsaid the guard"), (2, "salt & pepper\nsecond line")]);
}

#[test]
fn stacked_tile_stays_solid_and_a_flipped_one_turns_its_side() {
    let baked = bake("stack_flip.ldtk", Options::new());
    let tiles = [0, 2].map(|x| baked.layers()[0].grid().get([x, 0]));
    assert_eq!(tiles, [Tile::SOLID, Tile::one_way(Side::MaxY)]);
}

#[test]
fn last_row_of_ldtks_csv_needs_no_comma() {
    assert_eq!(rects(&bake("simplified_full.csv", Options::new())), [[0, 0, 3, 3]]);
    assert_refused(read(&[("map.csv", "1,1,\n1,1\n1,1,\n")]), &["line 2: 2 cells"]);
}

#[test]
fn rule_tile_with_an_offset_is_in_the_cell_that_holds_most_of_it() {
    assert_eq!(rects(&bake("auto_offset.ldtk", Options::new())), [[1, 0, 1, 1]]);
    let text = std::fs::read_to_string(fixture("misread/auto_offset.ldtk")).unwrap();
    let map = read(&[("a.ldtk", &text.replace("[15, 0]", "[-3, -9]"))]).unwrap();
    assert_eq!(rects(&map.bake(&Options::new().solid(Rule::any())).unwrap()), [[0, -1, 1, 1]]);
}

#[test]
fn names_in_another_code_page_are_refused() {
    let list = BoxList::open(fixture("misread/boxes_cp1251.csv"), None);
    assert_refused(list, &["line 2", "save the file as UTF-8"]);
}
