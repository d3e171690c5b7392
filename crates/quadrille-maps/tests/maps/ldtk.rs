//! LDtk projects: old and new IntGrids, worlds, layouts and external levels.

use quadrille::{Side, Tile};
use quadrille_maps::{Options, Rule};

use crate::support::*;

#[test]
fn levels_lie_where_their_layout_puts_them() {
    let baked = bake_fixture("project.ldtk", &any());
    let places: Vec<_> =
        baked.layers().iter().map(|l| (l.level().unwrap(), l.offset().to_array())).collect();
    let expected = [
        ("Surface/Start", [0.0, 0.0]),
        ("Surface/Hill", [25.0, 2.0]),
        ("Below/Cave", [-48.0, 64.0]),
    ];
    assert_eq!(places, expected);
}

#[test]
fn old_sparse_grid_counts_its_values_from_zero() {
    let baked =
        bake_fixture("project.ldtk", &Options::new().level("Hill").solid(Rule::names(["dirt"])));
    assert_eq!(cells(&baked.layers()[0]), [[2, 0], [2, 1]]);
}

#[test]
fn level_is_chosen_by_its_own_name_its_full_name_or_its_world() {
    for (name, count) in [("Cave", 1), ("Below/Cave", 1), ("surface", 2)] {
        assert_eq!(bake_fixture("project.ldtk", &Options::new().level(name)).layers().len(), count);
    }
}

#[test]
fn ladder_is_left_out_and_reported() {
    let baked = bake_fixture("project.ldtk", &Options::new());
    let tiles = [[0, 0], [1, 0], [1, 1]].map(|cell| baked.layers()[0].grid().get(cell));
    assert_eq!(tiles, [Tile::one_way(Side::MinY), Tile::EMPTY, Tile::SOLID]);
    assert!(baked.notes().iter().any(|note| note.contains(r#"not solid: 2 "ladder""#)));
}

#[test]
fn enum_tags_are_properties_of_tiles() {
    let baked = bake_fixture("project.ldtk", &Options::new().solid(Rule::property("solid")));
    assert_eq!(
        (baked.layers()[0].name(), cells(&baked.layers()[0])),
        (Some("Props"), vec![[1, 2]])
    );
}

#[test]
fn faults_name_their_level_and_layer() {
    let project = std::fs::read_to_string(fixture("project.ldtk")).unwrap();
    assert_refused(
        read(&[("a.ldtk", &project)]),
        &["a.ldtk", "Below/Cave", "Cave.ldtkl: no such file"],
    );
    let short = project.replace("[3, 2, 0, 1, 1, 1]", "[3, 2]");
    assert_refused(read(&[("a.ldtk", &short)]), &["Surface/Start", "Collisions", "needs 6 cells"]);
}
