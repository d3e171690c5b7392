//! What is solid: by convention, and by the user's choice.

use quadrille::{Side, Tile};
use quadrille_maps::{ErrorKind, Materials, Options, Rule};

use crate::support::*;

/// The name of each layer taken, and the columns of its solid cells.
fn taken(body: &str, options: &Options) -> Vec<(String, Vec<i32>)> {
    let baked = bake_tmx(body, options).unwrap();
    let columns = |layer| cells(layer).iter().map(|cell| cell[0]).collect();
    baked.layers().iter().map(|layer| (layer.name().unwrap().into(), columns(layer))).collect()
}

/// Tile 1 collides, 2 says that it doesn't, 3 has a drawn shape, 4 is ice, and 5 is plain.
fn marked_tiles() -> String {
    let tiles = [
        property("collides", "true"),
        property("collides", "false"),
        r#"<objectgroup><object width="16" height="8"/></objectgroup>"#.into(),
        property("surface", "Ice"),
    ];
    let tiles: Vec<_> = tiles
        .iter()
        .zip(0..)
        .map(|(body, id)| format!(r#"<tile id="{id}">{body}</tile>"#))
        .collect();
    tileset("", &tiles.concat())
}

#[test]
fn layer_is_taken_for_its_name_and_the_choice_is_reported() {
    for name in ["collision", "Collisions", "SOLID", "tileColliders2", "Walls"] {
        let body =
            row("Wall shadows", &[1, 1]) + &row(name, &[0, 1]) + &row("No collision", &[1, 1]);
        assert_eq!(taken(&body, &Options::new()), [(name.into(), vec![1])]);
        let notes = bake_tmx(&body, &Options::new()).unwrap().notes().join("\n");
        assert!(notes.contains(&format!("{name:?}: taken for its name")), "{notes}");
        assert!(notes.contains(r#"not taken: "Wall shadows", "No collision""#), "{notes}");
    }
}

#[test]
fn group_passes_its_solid_property_to_its_layers() {
    let body =
        format!("<group>{}{}</group>{}", property("solid", "true"), row("A", &[1]), row("B", &[1]));
    assert_eq!(taken(&body, &Options::new()), [("A".into(), vec![0])]);
}

#[test]
fn collision_layer_wins_over_marked_tiles_elsewhere() {
    let art = marked_tiles() + &row("Art", &[1, 2, 3, 4, 5]);
    assert_eq!(taken(&art, &Options::new()), [("Art".into(), vec![0, 2])]);
    let both = art + &row("Collision", &[5, 2, 1]);
    assert_eq!(taken(&both, &Options::new()), [("Collision".into(), vec![0, 2])]);
}

#[test]
fn each_rule_picks_its_tiles() {
    let body = marked_tiles() + &row("Art", &[1, 2, 3, 4, 5, 0]);
    let cases = [
        ("any", vec![0, 1, 2, 3, 4]),
        ("shapes", vec![2]),
        ("property:Collides", vec![0]),
        ("property:surface=ice", vec![3]),
        ("0,2,4-5", vec![1, 3, 4]),
    ];
    for (rule, columns) in cases {
        let options = Options::new().solid(rule.parse().unwrap());
        assert_eq!(taken(&body, &options), [("Art".into(), columns)], "{rule}");
    }
    assert!(bake_tmx(&body, &any()).unwrap().layers()[0].grid().get([2, 0]).is_full());
}

#[test]
fn any_takes_a_plain_object_layer_only_if_there_is_nothing_else() {
    let areas = r#"<objectgroup name="Areas"><object width="4" height="4"/></objectgroup>"#;
    assert_eq!(taken(&(row("Art", &[1]) + areas), &any()), [("Art".into(), vec![0])]);
    assert_eq!(taken(&(row("Art", &[0]) + areas), &any()), [("Areas".into(), vec![])]);
}

#[test]
fn map_with_no_convention_lists_its_layers_and_asks() {
    let body = row("Ground", &[1]) + &row("Sky", &[1]);
    assert_eq!(bake_tmx(&body, &Options::new()).unwrap_err().kind(), ErrorKind::NeedsChoice);
    assert_refused(bake_tmx(&body, &Options::new()), &["map.tmx", r#""Ground", "Sky""#]);
    assert_eq!(taken(&body, &Options::new().layer("ground")), [("Ground".into(), vec![0])]);
}

#[test]
fn choice_that_matches_nothing_is_never_an_empty_result() {
    let body = row("Collision", &[0, 0]) + &row("Art", &[1, 2]);
    let refused = |options: Options, part| assert_refused(bake_tmx(&body, &options), &[part]);
    refused(Options::new(), "nothing is solid");
    refused(Options::new().layer("Arts"), r#"no layer "Arts""#);
    refused(Options::new().level("One"), r#"no level "One""#);
    refused(Options::new().solid(Rule::values([7])), r#"nothing matches "7""#);
    refused(Options::new().solid("1,stnoe".parse().unwrap()), r#"named "stnoe""#);
    refused(any().materials(Materials::Property("kind".into())), r#"property "kind""#);
}

#[test]
fn missing_tileset_is_an_error_only_when_it_is_needed() {
    let body = |name| format!(r#"<tileset firstgid="1" source="gone.tsx"/>{}"#, row(name, &[1]));
    assert_eq!(taken(&body("Art"), &any()).len(), 1);
    let baked = bake_tmx(&body("Collision"), &Options::new()).unwrap();
    assert!(baked.notes().iter().any(|note| note.contains("gone.tsx")));
    for options in [Options::new(), Options::new().solid(Rule::shapes())] {
        assert_refused(
            bake_tmx(&body("Art"), &options),
            &["map.tmx", r#""Art""#, "gone.tsx: no such file"],
        );
    }
}

#[test]
fn one_way_rule_makes_ledges_of_tiles_that_are_not_otherwise_solid() {
    let options = Options::new().solid(Rule::values([1])).one_way(Rule::values([2]));
    let baked = bake_tmx(&row("A", &[1, 2, 3]), &options).unwrap();
    let tiles = [0, 1, 2].map(|x| baked.layers()[0].grid().get([x, 0]));
    assert_eq!(tiles, [Tile::SOLID, Tile::one_way(Side::MinY), Tile::EMPTY]);
}

#[test]
fn materials_come_from_values_or_from_a_property() {
    let by_value = bake_tmx(&row("A", &[3, 9]), &any().materials(Materials::Values)).unwrap();
    assert_eq!([0, 1].map(|x| by_value.layers()[0].grid().get([x, 0]).material()), [3, 9]);
    assert_refused(bake_tmx(&row("A", &[70_000]), &any().materials(Materials::Values)), &["65535"]);

    let baked =
        bake_fixture("level.tmx", &Options::new().materials("property:material".parse().unwrap()));
    let terrain = &baked.layers()[0];
    assert_eq!(terrain.material_names().collect::<Vec<_>>(), [(1, "ice"), (2, "rock")]);
    assert_eq!([[0, 3], [5, 2]].map(|cell| terrain.grid().get(cell).material()), [2, 0]);
}

#[test]
fn property_that_means_open_makes_a_tile_solid_only_when_it_is_false() {
    let tile = |id, value| format!(r#"<tile id="{id}">{}</tile>"#, property("walkable", value));
    let tiles = tileset("", &(tile(0, "true") + &tile(1, "false")));
    let art = tiles.clone() + &row("Art", &[1, 2, 3]);
    assert_eq!(taken(&art, &Options::new()), [("Art".into(), vec![1])]);
    // A floor may be both solid and walkable.
    let floor = tiles + &row("Collision", &[1, 2, 3]);
    assert_eq!(taken(&floor, &Options::new()), [("Collision".into(), vec![0, 1, 2])]);
}

#[test]
fn tile_before_the_first_tileset_is_refused() {
    let body = tileset(r#"firstgid="5""#, "") + &row("A", &[0, 2]);
    assert_refused(bake_tmx(&body, &any()), &["cell (1, 0): unknown tile 2", "starts at 5"]);
}
