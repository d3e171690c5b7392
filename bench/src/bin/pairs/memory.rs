//! How many bytes an index holds for each box, apart from the pairs.

use quadrille::Method;
use quadrille_bench::{Options, Scene, Table, grouped, index_with};

use crate::counting;

/// Enough for every buffer to reach its working size.
const FRAMES: usize = 3;

fn bytes_a_box(mut scene: Scene, method: Method) -> usize {
    let (mut index, mut pairs) = (index_with(method), Vec::new());
    for _ in 0..FRAMES {
        scene.step();
        index.rebuild(&Vec::from_iter(scene.boxes())).unwrap();
        index.pairs(&mut pairs).unwrap();
    }
    let held = counting::held();
    drop(index);
    held.wrapping_sub(counting::held()).div_ceil(scene.centres.len())
}

/// Prints the chosen rows, and says whether there were any.
pub fn report(options: &Options, methods: &[Method]) -> bool {
    let mut columns = vec!["Scene", "Boxes"];
    columns.extend(methods.iter().map(|method| method.name()));
    let mut table = Table::new("Memory, in bytes a box", &columns);
    let mut scenes = vec!["uniform", "mixed", "clustered", "thin-both"];
    scenes.retain(|scene| options.wants(&format!("memory/{scene}")));
    for scene in &scenes {
        for &count in options.counts_or(&[100_000, 1_000_000]) {
            let measure = |&method| bytes_a_box(Scene::new(scene, count, options.seed), method);
            let mut cells = vec![scene.to_string(), grouped(count)];
            cells.extend(methods.iter().map(measure).map(grouped));
            table.row(&cells);
        }
    }
    !scenes.is_empty()
}
