//! Fully elastic balls in a box.

use fastrand::Rng;
use quadrille::{Collider, Id, World};

/// Comparing all pairs is slow, so it is done once in this many steps.
const CHECK_EVERY: usize = 20;

/// Panics if a ball escapes or stays in another, or the energy drifts. Returns a summary.
pub fn soak_balls(count: usize, steps: usize) -> String {
    let mut random = Rng::with_seed(1);
    let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
    let half = (10.0 * count as f32).sqrt();
    let mut world = World::new();
    for side in [-half - 0.05, half + 0.05] {
        world.insert(Collider::rect(0.1, 3.0 * half).at([side, 0.0]).fixed()).unwrap();
        world.insert(Collider::rect(3.0 * half, 0.1).at([0.0, side]).fixed()).unwrap();
    }
    // They are thrown in anywhere, so many begin in each other.
    let mut add = |_| {
        let (radius, room) = (between(0.5, 2.5), half - 2.5);
        let ball = Collider::circle(radius).at([between(-room, room), between(-room, room)]);
        let ball = ball.velocity([between(-60.0, 60.0), between(-60.0, 60.0)]);
        (world.insert(ball.mass(radius * radius)).unwrap(), radius)
    };
    let balls: Vec<(Id, f32)> = (0..count).map(&mut add).collect();
    let energy = |world: &World| -> f64 {
        let of =
            |&(id, radius): &(Id, f32)| (world.velocity(id).unwrap() * radius).length_squared();
        balls.iter().map(of).map(f64::from).sum()
    };

    let (start, mut impacts) = (energy(&world), Vec::new());
    let (mut total, mut drift, mut deepest) = (0, 0.0_f64, 0.0_f32);
    for step in 1..=steps {
        world.step(1.0 / 60.0, &mut impacts).unwrap();
        total += impacts.len();
        drift = drift.max((energy(&world) / start - 1.0).abs());
        let discs: Vec<_> = balls.iter().map(|&(id, r)| (world.position(id).unwrap(), r)).collect();
        for (n, &(at, radius)) in discs.iter().enumerate() {
            assert!(at.x.abs().max(at.y.abs()) + radius < half + 1e-3, "one is out at step {step}");
            if step % CHECK_EVERY == 0 {
                let depths =
                    discs[..n].iter().map(|&(other, r)| radius + r - (at - other).length());
                deepest = depths.fold(deepest, f32::max);
            }
        }
    }
    assert!(total > steps && drift < 0.01 && deepest < 1e-3, "{total}, {drift}, {deepest}");
    format!("{total} impacts, energy within {drift:.1e}, deepest overlap {deepest:.1e}")
}
