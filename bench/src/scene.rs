//! Seeded scenes of moving boxes. The same name, count and seed always give the same frames.

use std::f32::consts::TAU;

use fastrand::Rng;
use quadrille::{Aabb, Vec2};

/// Scenes with a shape to keep run backwards after this many frames. Otherwise they would
/// dissolve, and most for the fastest contender, which runs the most frames.
const REWIND_FRAMES: usize = 24;

/// Which pairs a scene asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Work {
    /// Every pair.
    All,
    /// Only this many boxes move, the first ones. Two fixed boxes are no pair.
    MostlyFixed(usize),
    /// Only pairs between this many first boxes and the rest.
    Across(usize),
}

/// Boxes that drift, and turn back at the walls of a field.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The pairs wanted.
    pub work: Work,
    /// Where the centres stay.
    pub field: Aabb,
    /// Each box's centre.
    pub centres: Vec<Vec2>,
    /// Each box's full size.
    pub sizes: Vec<Vec2>,
    /// Each box's move in a frame.
    pub velocities: Vec<Vec2>,
    rewinds: bool,
    frame: usize,
}

/// A number from `low` up to `high`.
pub fn uniform(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// A point from the standard normal distribution.
pub fn gaussian(rng: &mut Rng) -> Vec2 {
    let (radius, angle) = ((-2.0 * (1.0 - rng.f32()).ln()).sqrt(), TAU * rng.f32());
    Vec2::new(angle.cos(), angle.sin()) * radius
}

fn in_square(rng: &mut Rng, low: f32, high: f32) -> Vec2 {
    Vec2::new(uniform(rng, low, high), uniform(rng, low, high))
}

impl Scene {
    /// The scenes whose geometric mean is the headline figure.
    pub const MAIN: [&str; 6] =
        ["uniform", "pile", "mixed", "clustered", "mostly-static", "bullets"];

    /// Layouts that defeat one kind of index or another.
    pub const AWKWARD: [&str; 27] = [
        "thin-wide",
        "thin-tall",
        "thin-both",
        "slats",
        "line-x",
        "line-y",
        "line-diagonal",
        "ring",
        "far-few",
        "far-field",
        "even-clusters",
        "two-cities",
        "core",
        "giants",
        "all-sizes",
        "points",
        "tiles",
        "fast",
        "stacks",
        "nested",
        "cross",
        "galaxy",
        "knots",
        "spiral",
        "blast",
        "scales",
        "rain",
    ];

    /// Makes `count` boxes. `name` is `sprites`, `crowd`, or from [`MAIN`](Self::MAIN) or
    /// [`AWKWARD`](Self::AWKWARD); any other panics.
    pub fn new(name: &str, count: usize, seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let few = count.div_ceil(100);
        let area_each = match name {
            "pile" => 12.0,
            "mixed" | "all-sizes" => 240.0,
            "sprites" => 9000.0,
            "thin-wide" | "thin-tall" | "nested" => 800.0,
            "thin-both" => 8000.0,
            _ => 80.0,
        };
        let side = (area_each * count as f32).sqrt();
        let mut scene = Self {
            work: Work::All,
            field: Aabb::new([0.0; 2], [side; 2]),
            centres: (0..count).map(|_| in_square(rng, 0.0, side)).collect(),
            sizes: vec![Vec2::splat(4.0); count],
            velocities: (0..count).map(|_| in_square(rng, -1.0, 1.0)).collect(),
            rewinds: false,
            frame: 0,
        };
        let (wide, tall) = (Vec2::new(200.0, 1.0), Vec2::new(1.0, 200.0));
        match name {
            "uniform" | "pile" => {}
            "mixed" => scene.resize(|| Vec2::splat((2.0 / (1.0 - rng.f32()).sqrt()).min(512.0))),
            "clustered" => {
                let hubs: Vec<_> = (0..64).map(|_| in_square(rng, 0.0, 262_144.0)).collect();
                scene.cluster(&hubs, rng);
            }
            "mostly-static" => scene.work = Work::MostlyFixed(few),
            "bullets" => {
                scene.work = Work::Across(few);
                scene.sizes[..few].fill(Vec2::splat(32.0));
            }
            "sprites" => scene.resize(|| Vec2::splat(uniform(rng, 1.0, 21.0))),
            // Every box overlaps every other.
            "crowd" => scene.resize(|| Vec2::splat(side + 8.0)),
            "thin-wide" => scene.resize(|| wide),
            "thin-tall" => scene.resize(|| tall),
            "thin-both" => scene.resize(|| if rng.bool() { wide } else { tall }),
            // Each is as wide as the whole scene.
            "slats" => {
                scene.line(Vec2::new(0.0, 1.0), rng);
                scene.resize(|| Vec2::new(10.0 * count as f32, 4.0));
            }
            "line-x" => scene.line(Vec2::new(1.0, 0.0), rng),
            "line-y" => scene.line(Vec2::new(0.0, 1.0), rng),
            "line-diagonal" => scene.line(Vec2::new(1.0, 1.0), rng),
            "ring" => scene.place(|_| {
                let angle = TAU * rng.f32();
                Vec2::new(angle.cos(), angle.sin()) * (count as f32 / 4.0 + 40.0 * rng.f32())
            }),
            "far-few" => {
                let centres = scene.centres.clone();
                let stride = count.div_ceil(8);
                scene.place(
                    |i| if i % stride == 0 { in_square(rng, -9e8, 9e8) } else { centres[i] },
                );
            }
            // So far out that coordinates are rounded to halves.
            "far-field" => scene.place(|_| in_square(rng, -8e6, side - 8e6)),
            // A spacing that is a power of two makes clusters collide in a wrapped grid.
            "even-clusters" => {
                let hub = |i: u32| Vec2::new((i % 16) as f32, (i / 16) as f32) * 16_384.0;
                scene.cluster(&(0..256).map(hub).collect::<Vec<_>>(), rng);
            }
            "two-cities" => scene.cluster(&[Vec2::splat(-2e6), Vec2::splat(2e6)], rng),
            // Half the boxes are packed into a ten-thousandth of the area.
            "core" => scene.place(|i| in_square(rng, -side, side) * [0.25, 25.0][i % 2]),
            "giants" => {
                let giants = scene.sizes.iter_mut().step_by(count.div_ceil(10));
                giants.for_each(|size| *size = Vec2::splat(side / 2.0));
            }
            // Widths and heights are independent, and spread evenly over twelve doublings.
            "all-sizes" => scene.resize(|| {
                let power = in_square(rng, -6.0, 6.0);
                Vec2::new(power.x.exp2(), power.y.exp2())
            }),
            "points" => scene.resize(|| Vec2::ZERO),
            // A still lattice in reading order, where each box touches eight others.
            "tiles" => {
                let columns = count.isqrt();
                scene.place(|i| Vec2::new((i % columns) as f32, (i / columns) as f32) * 4.0);
                scene.velocities.fill(Vec2::ZERO);
            }
            // Each box moves several times its size in a frame.
            "fast" => scene.velocities.iter_mut().for_each(|velocity| *velocity *= 20.0),
            // Still piles of sixteen identical boxes, as at spawn points.
            "stacks" => {
                let centres = scene.centres.clone();
                scene.place(|i| centres[i % count.div_ceil(16)]);
                scene.velocities.fill(Vec2::ZERO);
            }
            // Each thing has a body, a reach and a field of view, around one centre.
            "nested" => {
                for i in 0..count {
                    scene.centres[i] = scene.centres[i - i % 3];
                    scene.velocities[i] = scene.velocities[i - i % 3];
                    scene.sizes[i] = Vec2::splat([1.0, 6.0, 40.0][i % 3]);
                }
            }
            // Two long roads, so that neither axis is good to sort along.
            "cross" => scene.place(|i| {
                let along = uniform(rng, -1.0, 1.0) * count as f32;
                let across = uniform(rng, -10.0, 10.0);
                if i % 2 == 0 { Vec2::new(along, across) } else { Vec2::new(across, along) }
            }),
            // Density falls with the square of the distance, over a thousandfold range of it.
            "galaxy" => scene.place(|_| {
                let (angle, radius) = (TAU * rng.f32(), side / 20.0 * (10.0 * rng.f32()).exp2());
                Vec2::new(angle.cos(), angle.sin()) * radius
            }),
            // Thousands of tight knots of about two dozen, each too small to be worth sorting.
            "knots" => {
                let hubs = (0..count.div_ceil(24)).map(|_| in_square(rng, 0.0, 1e6));
                scene.cluster(&hubs.collect::<Vec<_>>(), rng);
            }
            // One long trail, listed in the order that it was laid.
            "spiral" => scene.place(|i| {
                let angle = (i as f32).sqrt();
                Vec2::new(angle.cos(), angle.sin()) * angle * 6.0
            }),
            // A dense ball flies apart to thirteen times its width, and falls back.
            "blast" => {
                scene.place(|_| gaussian(rng) * side / 10.0);
                scene.velocities = scene.centres.iter().map(|&centre| centre / 2.0).collect();
            }
            // Eight copies of one scene side by side, each four times as large as the last.
            "scales" => {
                let scale = |i: usize| 4_f32.powi(i as i32 % 8 - 3);
                let side = side / 8_f32.sqrt();
                scene.place(|i| in_square(rng, side, 2.0 * side) * scale(i));
                for i in 0..count {
                    scene.sizes[i] *= scale(i);
                    scene.velocities[i] *= scale(i);
                }
            }
            // Streaks of every length fall fast through small boxes.
            "rain" => {
                for i in (0..count).step_by(2) {
                    scene.sizes[i] = Vec2::new(0.1, uniform(rng, 1.0, 400.0));
                    scene.velocities[i] = Vec2::new(0.0, 30.0);
                }
            }
            _ => panic!("there is no scene called {name}"),
        }
        scene
    }

    fn resize(&mut self, size: impl FnMut() -> Vec2) {
        self.sizes.fill_with(size);
    }

    /// Gives the boxes new places, in a field with no walls.
    fn place(&mut self, centre: impl FnMut(usize) -> Vec2) {
        self.centres = (0..self.centres.len()).map(centre).collect();
        self.field = Aabb::new([f32::MIN; 2], [f32::MAX; 2]);
        self.rewinds = true;
    }

    /// Gaussian clusters in which a box has as many neighbours as in the uniform scene.
    fn cluster(&mut self, hubs: &[Vec2], rng: &mut Rng) {
        let spread = (80.0 * self.centres.len() as f32 / (hubs.len() as f32 * 2.0 * TAU)).sqrt();
        self.place(|_| hubs[rng.usize(..hubs.len())] + gaussian(rng) * spread);
    }

    fn line(&mut self, direction: Vec2, rng: &mut Rng) {
        let length = 10.0 * self.centres.len() as f32;
        self.place(|_| direction * uniform(rng, 0.0, length));
        self.velocities.iter_mut().for_each(|velocity| *velocity = direction * velocity.x);
    }

    /// Moves on by one frame.
    pub fn step(&mut self) {
        let moving = self.moving();
        let Aabb { min, max } = self.field;
        let advance = |place: &mut f32, speed: &mut f32, low: f32, high: f32| {
            *place += *speed;
            if (*place < low && *speed < 0.0) || (*place > high && *speed > 0.0) {
                *speed = -*speed;
            }
        };
        for (centre, velocity) in self.centres[..moving].iter_mut().zip(&mut self.velocities) {
            advance(&mut centre.x, &mut velocity.x, min.x, max.x);
            advance(&mut centre.y, &mut velocity.y, min.y, max.y);
        }
        self.frame += 1;
        if self.rewinds && self.frame.is_multiple_of(REWIND_FRAMES) {
            self.velocities.iter_mut().for_each(|velocity| *velocity = -*velocity);
        }
    }

    /// How many of the first boxes move.
    pub fn moving(&self) -> usize {
        if let Work::MostlyFixed(moving) = self.work { moving } else { self.centres.len() }
    }

    /// The boxes as they are now.
    pub fn boxes(&self) -> impl Iterator<Item = Aabb> {
        self.centres.iter().zip(&self.sizes).map(|(&centre, &size)| Aabb::around(centre, size))
    }
}
