//! Slimes that chase or flee their nearest neighbour, which `BoxIndex::k_nearest_each` finds.
//!
//! There are three breeds, and each converts the next on touch, as in rock, paper, scissors.

use quadrille::{Aabb, BoxIndex, Method, Neighbor, Neighbors, Rotation, TracedNode, Vec2};
use web_time::{Duration, Instant};

use crate::canvas::Colour;
use crate::paint::{BLUE, CORAL, GOLD, GREEN, NIGHT, VIOLET, WHITE, faded, framed};
use crate::random::Random;
use crate::sprites::drift;
use crate::state::State;
use crate::{Canvas, Counts, Input, Kind, Overlays, Result, Scene, Settings};

const BREEDS: [Colour; 3] = [GREEN, VIOLET, BLUE];
const RADIUS: f32 = 3.5;
const AREA_PER_SLIME: f32 = 500.0;
/// Fewer slimes than this get the same field.
const FULL_FIELD: f32 = 100.0;
/// Slimes of one breed come no closer than this by choice.
const ELBOW_ROOM: f32 = 3.5 * RADIUS;
/// The chance in each tick that a slime changes breed, which keeps any from dying out.
const MUTATION: f32 = 0.0004;
/// Small leaves give a search more nodes to show.
const TRACED_CAPACITY: u32 = 4;

#[derive(Clone, Copy)]
struct Slime {
    position: Vec2,
    velocity: Vec2,
    breed: u8,
}

/// A crowd in which everyone reacts to their nearest neighbour.
pub struct Slimes {
    field: Aabb,
    slimes: Vec<Slime>,
    /// The slimes as the tick found them, so that none reacts to a move made in the same tick.
    before: Vec<Slime>,
    points: Vec<Aabb>,
    index: BoxIndex,
    neighbors: Neighbors,
    /// Only a quadtree can show its search, so this one stands in under other methods.
    stand_in: BoxIndex,
    trace: Vec<TracedNode>,
    random: Random,
    ticks: u32,
}

impl Slimes {
    /// Starts the scene, or fails if the count is out of range.
    pub fn new(settings: &Settings) -> Result<Self> {
        let count = settings.checked_count(Kind::Slimes)?;
        let height = ((count as f32).max(FULL_FIELD) * AREA_PER_SLIME / 1.6).sqrt();
        let field = Aabb::around(Vec2::ZERO, [1.6 * height, height]);
        let mut random = Random::new(settings.seed);
        let slime = |place: usize| Slime {
            position: random.point_in(field.grown(-RADIUS)),
            velocity: Vec2::ZERO,
            breed: (place % BREEDS.len()) as u8,
        };
        let mut slimes = Self {
            field,
            slimes: (0..count).map(slime).collect(),
            before: Vec::new(),
            points: Vec::new(),
            index: BoxIndex::new(),
            neighbors: Neighbors::default(),
            stand_in: BoxIndex::new(),
            trace: Vec::new(),
            random,
            ticks: 0,
        };
        slimes.stand_in.set_method(Method::quadtree().node_capacity(TRACED_CAPACITY));
        slimes.find_neighbors()?;
        Ok(slimes)
    }

    /// Where each slime is, and which is nearest to it.
    pub fn slimes(&self) -> impl Iterator<Item = (Vec2, Option<Neighbor>)> {
        let nearest = |item| self.neighbors.of(item).first().copied();
        self.slimes.iter().zip(0..).map(move |(slime, item)| (slime.position, nearest(item)))
    }

    /// The slime nearest to a point, and the nodes that the search for it came to.
    pub fn search(&mut self, point: Vec2) -> (Option<Neighbor>, &[TracedNode]) {
        let needs_stand_in = self.index.method().name() != Method::quadtree().name();
        let stands_in = needs_stand_in && self.stand_in.rebuild(&self.points).is_ok();
        let tree = if stands_in { &self.stand_in } else { &self.index };
        (tree.trace_nearest(point, f32::INFINITY, &mut self.trace), &self.trace)
    }

    fn find_neighbors(&mut self) -> Result<Duration> {
        self.points.clear();
        self.points.extend(self.slimes.iter().map(|slime| Aabb::point(slime.position)));
        let start = Instant::now();
        self.index.rebuild(&self.points)?;
        self.index.k_nearest_each(1, f32::INFINITY, &mut self.neighbors)?;
        Ok(start.elapsed())
    }

    fn draw_slimes(&self, canvas: &mut Canvas) {
        let has_eyes = RADIUS * canvas.scale() > 4.0;
        let view = canvas.view().grown(RADIUS);
        for slime in self.slimes.iter().filter(|slime| view.contains_point(slime.position)) {
            canvas.disc(slime.position, RADIUS, BREEDS[usize::from(slime.breed)]);
            if has_eyes {
                let gaze = slime.velocity.try_normalize().unwrap_or(Vec2::Y) * (0.4 * RADIUS);
                for side in [-gaze.perp(), gaze.perp()] {
                    canvas.disc(slime.position + gaze + side, 0.2 * RADIUS, NIGHT);
                }
            }
        }
    }

    fn draw_search(&mut self, canvas: &mut Canvas, point: Vec2) {
        let field = self.field;
        let (winner, nodes) = self.search(point);
        let clipped = |node: &TracedNode| {
            let [min, max] =
                [node.bounds.min, node.bounds.max].map(|at| at.max(field.min).min(field.max));
            Aabb::new(min, max)
        };
        for node in nodes.iter().filter(|node| !node.visited) {
            let Aabb { min, max } = clipped(node);
            canvas.frame(clipped(node), faded(CORAL, 0.5));
            canvas.hairline(min, max, faded(CORAL, 0.25));
        }
        for node in nodes.iter().filter(|node| node.visited) {
            let is_child =
                |other: &TracedNode| other.depth > node.depth && node.bounds.contains(other.bounds);
            if !nodes.iter().any(is_child) {
                canvas.rect(clipped(node), faded(GOLD, 0.22));
            }
            canvas.frame(clipped(node), faded(GOLD, 0.8));
        }
        let Some(winner) = winner else { return };
        let (at, pixel) = (self.slimes[winner.item as usize].position, 1.0 / canvas.scale());
        canvas.ring(point, winner.distance, faded(WHITE, 0.5));
        canvas.hairline(point, at, WHITE);
        canvas.disc(point, 2.5 * pixel, WHITE);
        canvas.disc(at, RADIUS, GOLD);
        canvas.ring(at, RADIUS + 3.0 * pixel, WHITE);
    }
}

impl Slime {
    fn react(&mut self, other: Self, distance: f32) {
        let pull = match (other.breed + 3 - self.breed) % 3 {
            0 if distance < ELBOW_ROOM => -0.06,
            0 => 0.03,
            1 => 0.09,
            _ => -0.06,
        };
        let towards = (other.position - self.position).try_normalize().unwrap_or_default();
        self.velocity += towards * pull;
        if distance < 2.0 * RADIUS && (other.breed + 1) % 3 == self.breed {
            self.breed = other.breed;
        }
    }
}

impl Scene for Slimes {
    fn tick(&mut self, _: &Input) -> Result<Duration> {
        self.ticks = self.ticks.wrapping_add(1);
        self.before.clone_from(&self.slimes);
        for (slime, item) in self.slimes.iter_mut().zip(0..) {
            slime.velocity = slime.velocity * 0.94 + self.random.vector(0.02);
            if let Some(nearest) = self.neighbors.of(item).first() {
                slime.react(self.before[nearest.item as usize], nearest.distance);
            }
            if self.random.chance(MUTATION) {
                slime.breed = (slime.breed + 1) % 3;
            }
            drift(&mut slime.position, &mut slime.velocity, self.field.grown(-RADIUS));
        }
        self.find_neighbors()
    }

    fn set_method(&mut self, method: Method) {
        self.index.set_method(method);
    }

    fn state(&self) -> u64 {
        let add = |state: State, slime: &Slime| {
            state.vector(slime.position).vector(slime.velocity).number(slime.breed)
        };
        self.slimes.iter().fold(State::default(), add).0
    }

    fn counts(&self) -> Counts {
        let pairs = self.slimes().filter(|(_, nearest)| nearest.is_some()).count();
        Counts { objects: self.slimes.len(), tests: None, pairs }
    }

    fn caption(&self) -> String {
        let visited = self.trace.iter().filter(|node| node.visited).count();
        match self.trace.len() - visited {
            0 if visited == 0 => "each slime chases or flees its nearest neighbour".into(),
            skipped => {
                format!("the search visited {visited} nodes (gold), skipped {skipped} (red)")
            }
        }
    }

    fn view(&self) -> Aabb {
        framed(self.field)
    }

    fn draw(&mut self, canvas: &mut Canvas, overlays: &Overlays) {
        canvas.field(self.field);
        if overlays.cells {
            self.index.for_each_index_cell(|cell| canvas.cell(cell.bounds));
        }
        if overlays.contacts {
            for (at, nearest) in self.slimes() {
                let to = nearest.map_or(at, |nearest| self.slimes[nearest.item as usize].position);
                canvas.hairline(at, to, faded(WHITE, 0.6));
            }
        }
        if overlays.shapes {
            self.draw_slimes(canvas);
        }
        let orbit = Rotation::degrees((self.ticks % 720) as f32 / 2.0 + 30.0);
        let wandering = orbit.apply([0.3 * self.field.size().y, 0.0]);
        self.draw_search(canvas, overlays.pointer.unwrap_or(wandering));
    }
}
