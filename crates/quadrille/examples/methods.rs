//! The same boxes under each method, and a look inside the quadtree.

use quadrille::{Aabb, BoxIndex, Method, Result, Rotation};

fn main() -> Result<()> {
    let place = |i: u16| Rotation::degrees(137.5 * f32::from(i)).apply([f32::from(i).sqrt(), 0.0]);
    let boxes: Vec<_> = (0..2000).map(|i| Aabb::around(place(i), [1.5, 1.5])).collect();
    let (mut index, mut pairs) = (BoxIndex::new(), Vec::new());
    index.rebuild(&boxes)?;

    for &method in Method::ALL {
        index.set_method(method);
        index.pairs(&mut pairs)?;
        let (name, stats) = (method.name(), index.stats());
        println!(
            "{name:>11}: {} pairs from {} tests in {} cells",
            stats.pairs, stats.tests, stats.cells
        );
    }

    index.set_method(Method::quadtree().max_depth(2));
    index.for_each_index_cell(|node| {
        let (indent, corner) = (2 * node.depth as usize, node.bounds.min.to_array());
        println!("{:indent$}{corner:?}: {} boxes", "", node.items.len());
    });

    let mut trace = Vec::new();
    index.trace_nearest([20.0, 20.0], f32::INFINITY, &mut trace);
    let visited = trace.iter().filter(|node| node.visited).count();
    println!("a nearest search visited {visited} nodes, and skipped {}", trace.len() - visited);
    Ok(())
}
