//! A world with a crowd in it, and plain measures of how the crowd stands.

use fastrand::Rng;
use quadrille::{Collider, CrowdOptions, Id, Shape, Vec2, World};

pub const RADIUS: f32 = 0.4;
/// Six a second.
pub const STRIDE: f32 = 0.1;

/// A unit of length, and where the scene is in those units: metres, pixels, small, and far out.
pub const FRAMES: [(f32, Vec2); 4] = [
    (1.0, Vec2::ZERO),
    (32.0, Vec2::new(-40.0, 25.0)),
    (1.0 / 64.0, Vec2::ZERO),
    (1.0, Vec2::new(3000.0, -5000.0)),
];

#[derive(Clone, Default)]
pub struct Stage {
    pub world: World,
    pub ids: Vec<Id>,
    pub positions: Vec<Vec2>,
    pub options: CrowdOptions,
}

impl Stage {
    pub fn wall(&mut self, collider: Collider) -> Id {
        self.world.insert(collider).unwrap()
    }

    pub fn agent(&mut self, collider: Collider) -> Id {
        let id = self.wall(collider);
        self.ids.push(id);
        self.positions.push(self.world.position(id).unwrap());
        id
    }

    pub fn circles<V: Into<[f32; 2]>>(places: impl IntoIterator<Item = V>) -> Self {
        let mut stage = Self::default();
        places.into_iter().for_each(|at| _ = stage.agent(Collider::circle(RADIUS).at(at)));
        stage
    }

    /// `delta` takes an agent's place in the list, and its position.
    pub fn tick(&mut self, mut delta: impl FnMut(usize, Vec2) -> Vec2) {
        let deltas: Vec<_> =
            self.positions.iter().enumerate().map(|(n, &at)| delta(n, at)).collect();
        self.world.move_crowd_with(&self.ids, &deltas, &self.options, &mut self.positions).unwrap();
    }

    pub fn idle(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| self.tick(|_, _| Vec2::ZERO));
    }

    /// The depth of each overlap between agents that meet, as a share of the thinner's thickness.
    pub fn overlaps(&self) -> Vec<f32> {
        let (mut world, mut contacts) = (self.world.clone(), Vec::new());
        world.contacts(&mut contacts).unwrap();
        let agents: std::collections::BTreeSet<_> = self.ids.iter().collect();
        contacts.retain(|contact| agents.contains(&contact.a) && agents.contains(&contact.b));
        let thickness = |id| world.shape(id).unwrap().thickness();
        contacts.iter().map(|it| it.depth / thickness(it.a).min(thickness(it.b))).collect()
    }

    pub fn deepest_overlap(&self) -> f32 {
        self.overlaps().into_iter().fold(0.0, f32::max)
    }

    /// How deep any agent is in any of these.
    pub fn depth_in(&mut self, walls: &[Id]) -> f32 {
        let (mut contacts, mut depth) = (Vec::new(), 0.0_f32);
        for &wall in walls {
            self.world.contacts_of(wall, &mut contacts).unwrap();
            contacts.retain(|it| !walls.contains(&it.a) || !walls.contains(&it.b));
            depth = contacts.iter().map(|contact| contact.depth).fold(depth, f32::max);
        }
        depth
    }
}

/// A step of at most `stride` towards a goal.
pub fn towards(goal: Vec2, from: Vec2, stride: f32) -> Vec2 {
    (goal - from) * (stride / (goal - from).length().max(stride))
}

/// The points of a square lattice, from the origin.
pub fn lattice([columns, rows]: [u16; 2], pitch: f32) -> impl Iterator<Item = Vec2> {
    (0..rows).flat_map(move |y| (0..columns).map(move |x| Vec2::new(x.into(), y.into()) * pitch))
}

/// A point of the square from `-reach` to `reach`.
pub fn within(rng: &mut Rng, reach: f32) -> Vec2 {
    Vec2::new(rng.f32() - 0.5, rng.f32() - 0.5) * (2.0 * reach)
}

/// Any convex shape that fits a circle of this radius about its origin, or nearly.
pub fn any_convex(rng: &mut Rng, radius: f32) -> Shape {
    let shape = match rng.u8(..4) {
        0 => Shape::rect(1.4 * radius, 1.2 * radius),
        1 => Shape::capsule([-0.4 * radius, 0.0], [0.4 * radius, 0.0], 0.6 * radius),
        2 => Shape::polygon(
            [[-0.8, -0.6], [0.8, -0.6], [0.0, 1.0]].map(|it| Vec2::from(it) * radius),
        ),
        _ => Shape::circle(radius),
    };
    shape.unwrap()
}

#[track_caller]
pub fn assert_near(found: Vec2, expected: impl Into<Vec2>, tolerance: f32) {
    let expected = expected.into();
    assert!((found - expected).length() <= tolerance, "{found:?} is not {expected:?}");
}
