//! The scenes, as plain data that every engine builds for itself. Metres, with y up.

use fastrand::Rng;
use quadrille::{Rotation, TileGrid, Vec2};
use quadrille_bench::Caves;

use crate::quarry::{self, Crater};

pub const CELL: f32 = 0.25;
const BIN_WIDTH: f32 = 120.0;

#[derive(Clone)]
pub enum Form {
    Circle(f32),
    /// Rectangles, each a centre and a size.
    Rects(Vec<[Vec2; 2]>),
    /// Half the length of its core, and its radius.
    Capsule(f32, f32),
    Polygon(Vec<Vec2>),
    Tiles(TileGrid),
}

#[derive(Clone)]
pub struct Body {
    pub form: Form,
    pub position: Vec2,
    pub angle: f32,
    pub is_fixed: bool,
}

pub struct Hinge {
    pub bodies: [usize; 2],
    pub at: Vec2,
    /// The speed, and the most torque.
    pub motor: Option<[f32; 2]>,
}

#[derive(Default)]
pub struct Scene {
    pub bodies: Vec<Body>,
    pub hinges: Vec<Hinge>,
    /// Those of each step.
    pub craters: Vec<Vec<Crater>>,
    /// A body whose centre ends outside these corners has escaped.
    pub bounds: [Vec2; 2],
}

fn rect(width: f32, height: f32) -> Form {
    Form::Rects(vec![[Vec2::ZERO, Vec2::new(width, height)]])
}

impl Scene {
    fn within(half_width: f32, bottom: f32, top: f32) -> Self {
        Self {
            bounds: [Vec2::new(-half_width, bottom), Vec2::new(half_width, top)],
            ..Self::default()
        }
    }

    fn add(&mut self, form: Form, x: f32, y: f32) -> &mut Body {
        self.bodies.push_mut(Body { form, position: Vec2::new(x, y), angle: 0.0, is_fixed: false })
    }

    fn bin(width: f32) -> Self {
        let mut scene = Self::within(0.5 * width, 0.0, 1000.0);
        scene.add(rect(width + 4.0, 2.0), 0.0, -1.0).is_fixed = true;
        for side in [-0.5, 0.5] {
            scene.add(rect(2.0, 400.0), side * (width + 2.0), 200.0).is_fixed = true;
        }
        scene
    }

    pub fn pyramids(count: usize, base: usize) -> Self {
        let width = (count * (base + 2)) as f32;
        let mut scene = Self::bin(width + 2.0);
        for left in (0..count).map(|at| (at * (base + 2)) as f32 - 0.5 * width + 1.5) {
            for (row, at) in (0..base).flat_map(|row| (row..base).map(move |at| (row, at))) {
                scene.add(rect(1.0, 1.0), left + at as f32 - 0.5 * row as f32, row as f32 + 0.5);
            }
        }
        scene
    }

    /// The bin is as much wider as there are more bodies than usual, so the heap is as deep.
    pub fn heap(count: usize, rng: &mut Rng) -> Self {
        let width = BIN_WIDTH * count as f32 / 6000.0;
        let (mut scene, columns) = (Self::bin(width), ((width / 1.5) as usize).max(1));
        for at in 0..count {
            let size = 0.4 + 0.2 * rng.f32();
            let corner = |at: u8| Rotation::degrees(72.0 * f32::from(at)).apply([size, 0.0]);
            let form = match rng.u8(..4) {
                0 => Form::Circle(size),
                1 => rect(1.6 * size, 1.6 * size),
                2 => Form::Capsule(0.5 * size, 0.6 * size),
                _ => Form::Polygon((0..5).map(corner).collect()),
            };
            let x = 1.5 * ((at % columns) as f32 + 0.5) - 0.5 * width + 0.1 * (rng.f32() - 0.5);
            scene.add(form, x, 1.0 + 1.5 * (at / columns) as f32).angle = 6.0 * rng.f32();
        }
        scene
    }

    pub fn wrecks(rng: &mut Rng) -> Self {
        let mut scene = Self::bin(BIN_WIDTH);
        scene.add_wrecks(Vec2::new(0.0, 4.0), rng);
        scene
    }

    fn add_wrecks(&mut self, origin: Vec2, rng: &mut Rng) {
        for at in 0..225 {
            let (x, y) = (7.5 * ((at % 15) as f32 - 7.0), 7.5 * (at / 15) as f32);
            self.add(Form::Tiles(wreck(rng)), origin.x + x, origin.y + y).angle = 6.0 * rng.f32();
        }
    }

    pub fn quarry(caves: &Caves, steps: usize, rng: &mut Rng) -> Self {
        let size = [caves.width, caves.height].map(i32::unsigned_abs);
        let terrain = TileGrid::from_fn([CELL; 2], size, |cell| caves.is_solid(cell).into());
        let mut scene = Self::within(CELL * caves.width as f32, 0.0, 1000.0);
        scene.add(Form::Tiles(terrain.unwrap()), 0.0, 0.0).is_fixed = true;
        scene.add_wrecks(Vec2::new(120.0, 72.0), rng);
        scene.craters = quarry::script(&scene.bodies, 60.0..180.0, steps, rng);
        scene
    }

    /// It hangs by the middle of its top row.
    pub fn net(side: usize) -> Self {
        let mut scene = Self::within(2.0 * side as f32, -2.0 * side as f32, side as f32);
        for (x, y) in (0..side).flat_map(|x| (0..side).map(move |y| (x, y))) {
            let body = scene.add(Form::Circle(0.25), x as f32 - 0.5 * side as f32, -(y as f32));
            body.is_fixed = y == 0 && x.abs_diff(side / 2) <= 3;
            let (own, position) = (x * side + y, body.position);
            for (has_neighbour, step) in [(y > 0, 1), (x > 0, side)] {
                if has_neighbour
                    && !(scene.bodies[own].is_fixed && scene.bodies[own - step].is_fixed)
                {
                    let at = (position + scene.bodies[own - step].position) * 0.5;
                    scene.hinges.push(Hinge { bodies: [own - step, own], at, motor: None });
                }
            }
        }
        scene
    }

    pub fn tumbler(count: usize) -> Self {
        let mut scene = Self::within(14.0, -14.0, 14.0);
        scene.add(Form::Circle(0.1), 0.0, -30.0).is_fixed = true;
        let walls = [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]].map(|[x, y]: [f32; 2]| {
            [Vec2::new(10.0 * x, 10.0 * y), Vec2::new(1.0 + 20.0 * y.abs(), 1.0 + 18.0 * x.abs())]
        });
        scene.add(Form::Rects(walls.into()), 0.0, 0.0);
        scene.hinges.push(Hinge { bodies: [0, 1], at: Vec2::ZERO, motor: Some([0.4, 1e8]) });
        let columns = count.isqrt() + 1;
        for at in 0..count {
            let [x, y] =
                [at % columns, at / columns].map(|it| 0.4 * (it as f32 - 0.5 * columns as f32));
            scene.add(rect(0.25, 0.25), x, y);
        }
        scene
    }
}

/// About 250 cells in one piece, around the origin: an outline of random lobes, with a frayed rim.
fn wreck(rng: &mut Rng) -> TileGrid {
    let lobes = [2.0, 3.0, 5.0].map(|count| (count, 1.3 * rng.f32(), 7.0 * rng.f32()));
    let mut grid = TileGrid::new([CELL; 2]).unwrap();
    let tile = |[x, y]: [i32; 2]| {
        let (x, y) = (x as f32 + 0.5, y as f32 + 0.5);
        let wave =
            |(count, height, phase): (f32, f32, f32)| height * (count * y.atan2(x) + phase).sin();
        (x.hypot(y) < 8.2 + lobes.map(wave).iter().sum::<f32>() + 1.4 * rng.f32()).into()
    };
    grid.fill_with([-14; 2], [28; 2], tile).unwrap();
    grid.split_islands(&mut Vec::new());
    grid
}
