//! Every overlapping pair among boxes that you keep in your own array.

use quadrille::{Aabb, BoxIndex, Result, Rotation};

fn main() -> Result<()> {
    let mut index = BoxIndex::new();
    let (mut boxes, mut pairs) = (Vec::new(), Vec::new());
    for frame in 0..5 {
        // Ten thousand sparks fly apart along a spiral.
        let spread = 1.0 + 0.25 * frame as f32;
        let spark =
            |i| Rotation::degrees(137.5 * i as f32).apply([spread * (i as f32).sqrt(), 0.0]);
        boxes.clear();
        boxes.extend((0..10_000).map(|i| Aabb::around(spark(i), [3.0, 3.0])));

        index.rebuild(&boxes)?;
        index.pairs(&mut pairs)?;
        println!("frame {frame}: {} pairs", pairs.len());
    }
    Ok(())
}
