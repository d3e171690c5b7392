//! Real maps, against the figures that an independent program computed for them.

use std::path::PathBuf;

use quadrille::Merge;
use quadrille_maps::{ErrorKind, Map};

use crate::support::any;

const NOT_ORTHOGONAL: [(&str, &str); 3] = [
    ("tiled_oblique.tmx", "oblique"),
    ("flat_hex_odd.tmx", "hexagonal"),
    ("test_shifted.tmx", "isometric"),
];

#[test]
#[ignore = "needs QUADRILLE_MAPS"]
fn every_public_layer_has_its_expected_figures() {
    let folder = PathBuf::from(std::env::var_os("QUADRILLE_MAPS").expect("QUADRILLE_MAPS is set"));
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let rows: Vec<_> = table.lines().skip(1).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let fields: Vec<_> = row.split('\t').collect();
        let (file, level, name) = (fields[0], fields[1], fields[2]);
        let [solid, quadtree, greedy, minimum, segments] =
            [3, 4, 5, 6, 7].map(|column| fields[column].parse::<usize>().unwrap());
        let map = Map::open(folder.join(file));
        if let Some((_, orientation)) = NOT_ORTHOGONAL.iter().find(|(end, _)| file.ends_with(end)) {
            let error = map.unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Unsupported);
            assert!(error.to_string().contains(&format!("{orientation:?}")), "{error}");
            continue;
        }
        let baked = map.unwrap().bake(&any()).unwrap();
        let mut layers = baked.layers().iter();
        let layer =
            layers.find(|l| (l.level().unwrap_or("-"), l.name().unwrap_or("-")) == (level, name));
        let grid = layer.expect(row).grid();
        let count = |merge| {
            let mut rects = Vec::new();
            grid.rects(merge, &mut rects);
            let area: u32 = rects.iter().map(|rect| rect.width * rect.height).sum();
            assert_eq!(area as usize, solid, "{row}");
            rects.len()
        };
        assert_eq!(
            [Merge::Cell, Merge::Quadtree, Merge::Minimum].map(count),
            [solid, quadtree, minimum],
            "{row}"
        );
        assert!(count(Merge::Greedy) <= greedy, "{row}");
        let mut outlines = Vec::new();
        grid.outlines(&mut outlines);
        assert_eq!(
            outlines.iter().map(|outline| outline.points.len()).sum::<usize>(),
            segments,
            "{row}"
        );
    }
}
