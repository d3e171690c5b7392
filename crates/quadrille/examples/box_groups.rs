//! Pairs between two groups of boxes. The group that never moves is built once.

use quadrille::{Aabb, BoxIndex, Result};

fn main() -> Result<()> {
    let posts: Vec<_> =
        (1..=5).map(|i| Aabb::around([20.0 * i as f32, i as f32], [2.0, 1.0])).collect();
    let mut fixed = BoxIndex::new();
    fixed.rebuild(&posts)?;

    let (mut bullets, mut hits) = (BoxIndex::new(), Vec::new());
    for frame in 0..=10 {
        let x = 10.0 * frame as f32;
        bullets.rebuild(&[1.0, 3.0, 9.0].map(|y| Aabb::point([x, y])))?;
        bullets.pairs_with(&fixed, &mut hits)?;
        for (bullet, post) in &hits {
            println!("frame {frame}: bullet {bullet} hits post {post}");
        }
    }
    Ok(())
}
