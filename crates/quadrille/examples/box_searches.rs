//! What is on screen, and what a ray meets, among boxes.

use quadrille::{Aabb, BoxIndex, Result};

fn main() -> Result<()> {
    let corner = |i: u16| [10.0 * f32::from(i % 100), 10.0 * f32::from(i / 100)];
    let houses: Vec<_> = (0..10_000).map(|i| Aabb::around(corner(i), [4.0, 4.0])).collect();
    let mut index = BoxIndex::new();
    index.rebuild(&houses)?;

    let mut on_screen = Vec::new();
    index.in_aabb(Aabb::around([500.0, 500.0], [160.0, 90.0]), &mut on_screen);
    println!("{} houses are on screen", on_screen.len());

    let eye = [5.0, 5.0];
    if let Some(hit) = index.cast_ray(eye, [900.0, 45.0]) {
        println!("a shot hits house {} at {:?}", hit.item, hit.point.to_array());
    }
    let mut hits = Vec::new();
    index.cast_ray_all(eye, [900.0, 45.0], &mut hits);
    println!("a piercing shot hits {} houses", hits.len());
    println!("the street is clear: {}", !index.cast_ray_any(eye, [900.0, 0.0]));
    Ok(())
}
