//! A flock in which each bird steers by its nearest neighbours.

use quadrille::{Aabb, BoxIndex, Neighbors, Result, Rotation, Vec2};

fn main() -> Result<()> {
    let direction = |i: usize| Rotation::degrees(137.5 * i as f32).apply([1.0, 0.0]);
    let mut places: Vec<Vec2> = (0..1000).map(|i| direction(i) * (i as f32).sqrt()).collect();
    let mut headings: Vec<Vec2> = (0..1000).map(|i| direction(i * i)).collect();

    let (mut index, mut points, mut neighbors) =
        (BoxIndex::new(), Vec::new(), Neighbors::default());
    for _ in 0..50 {
        points.clear();
        points.extend(places.iter().map(|&place| Aabb::point(place)));
        index.rebuild(&points)?;
        index.k_nearest_each(7, 10.0, &mut neighbors)?;
        for (bird, place) in places.iter_mut().enumerate() {
            for other in neighbors.of(bird as u32) {
                let turn = headings[other.item as usize] - headings[bird];
                headings[bird] += turn * 0.02;
            }
            *place += headings[bird];
        }
    }

    let mut prey = Vec::new();
    index.k_nearest([40.0, 0.0], 3, f32::INFINITY, &mut prey);
    for bird in prey {
        println!("bird {} is {:.1} from the hawk", bird.item, bird.distance);
    }
    Ok(())
}
