//! What a map says of its layers before it is baked.

use quadrille::Vec2;
use quadrille_maps::LayerKind;

use crate::support::*;

#[test]
fn tiled_layers_give_their_names_sizes_offsets_and_contents() {
    let objects = r#"<objectgroup name="Things"><object x="1"/><object x="2"/></objectgroup>"#;
    let body = format!(
        r#"<group offsetx="3" offsety="-5">{}</group>{objects}"#,
        row("Art", &[7, 0, 2, 7])
    );
    let map = read(&[("map.tmx", &tmx(&body))]).unwrap();
    let [art, things] = map.layers() else { panic!("not two layers") };
    assert_eq!((art.name(), art.level(), art.kind()), (Some("Art"), None, LayerKind::Tiles));
    assert_eq!(art.size(), [4, 1]);
    assert_eq!([art.cell_size(), art.offset()], [Vec2::splat(16.0), Vec2::new(3.0, -5.0)]);
    let counts: Vec<_> = art.values().unwrap().iter().map(|it| (it.value, it.cells)).collect();
    assert_eq!(counts, [(2, 1), (7, 2)]);
    assert_eq!((things.name(), things.kind()), (Some("Things"), LayerKind::Objects));
    assert_eq!([art, things].map(|layer| layer.object_count()), [Ok(0), Ok(2)]);
}

#[test]
fn plain_grid_is_one_layer_of_unit_cells_with_no_name() {
    for (text, kind) in [("1,0,0\n1,2,1\n", LayerKind::Numbers), ("#..\n###\n", LayerKind::Text)] {
        let map = read(&[("map.csv", text)]).unwrap();
        let [layer] = map.layers() else { panic!("not one layer") };
        assert_eq!((layer.name(), layer.kind(), layer.size()), (None, kind, [3, 2]));
        assert_eq!([layer.cell_size(), layer.offset()], [Vec2::splat(1.0), Vec2::ZERO]);
    }
}
