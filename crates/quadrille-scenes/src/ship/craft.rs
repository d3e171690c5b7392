//! A grid that moves: a ship, or a piece that has come loose.
//!
//! The library sweeps the grid and says what it hit. It has no torque, so the bounce is worked out
//! here, from the hit and the grid's `mass_properties`.

use quadrille::{
    Collider, Hit, Id, MassProperties, Move, Mover, Response, Tile, TileGrid, Vec2, World,
};

use super::material::Material;
use super::{CRAFT, FASTEST_FALL, GRAVITY, HERO};
use crate::random::Random;
use crate::{Pad, Result, TICK};

/// `#` is hull, `=` trim, `E` an engine and `H` a helm. `7`, `F`, `J` and `L` are slopes, solid in
/// the corner where the letter has its own. Cell (0, 0) is the middle of the fourth row.
const BLUEPRINTS: [&[&str]; 3] = [
    &[
        "  JHHL                     ",
        " J#HH#                     ",
        " #####                   J#",
        "###########################",
        "7=========================F",
        " 7#######################F ",
        "   7EE#F   7EEEF   7#EEF   ",
    ],
    &[
        "#L                 ",
        "##L        JHHL    ",
        "7##L      J#HH##L  ",
        " #################L",
        " =================F",
        " 7EEF       7EEF   ",
    ],
    &[
        "        JHL        ",
        "J#L    JHHHL    J#L",
        "###   J#####L   ###",
        "===================",
        "###   7#####F   ###",
        "7EF     7EF     7EF",
    ],
];
/// The space that each ship starts in.
const BERTH: Vec2 = Vec2::new(36.0, 13.0);
const THRUST: f32 = 22.0;
/// In radians a second, each second.
const TORQUE: f32 = 3.0;
/// The share of its speed and spin that a flying ship keeps in each tick.
const DRAG: [f32; 2] = [0.985, 0.96];
const BOUNCINESS: f32 = 0.35;
const FRICTION: f32 = 0.4;
/// A piece that has lain within this distance for this many ticks is left alone.
const REST: (f32, u32) = (0.2, 40);
/// A bot picks a new goal about once in this many ticks.
const BOT_PATIENCE: f32 = 240.0;

pub(super) struct Craft {
    pub id: Id,
    /// The centre of mass, in the world.
    pub centre: Vec2,
    pub velocity: Vec2,
    /// In radians a second.
    pub spin: f32,
    pub has_helm: bool,
    mass: MassProperties,
    /// Where its bot is heading.
    goal: Option<Vec2>,
    /// Where it has lain, and for how many ticks.
    rest: (Vec2, u32),
}

impl Craft {
    /// Builds the fleet's ship with this number. The first is at the harbour, the rest around it.
    pub fn launch(world: &mut World, number: usize, harbour: Vec2) -> Result<Self> {
        let mut grid = TileGrid::new([1.0, 1.0])?;
        for (row, y) in BLUEPRINTS[number % BLUEPRINTS.len()].iter().zip(-3..) {
            for (letter, x) in row.bytes().zip(-(row.len() as i32) / 2..) {
                grid.set([x, y], tile_for(letter))?;
            }
        }
        let berth =
            Vec2::new([0.0, BERTH.x, -BERTH.x][number % 3], -((number / 3) as f32) * BERTH.y);
        let id = world.insert(Collider::tiles(grid).at(harbour + berth).layers(CRAFT))?;
        Ok(Self::of(world, id, None))
    }

    /// Takes the measure of a grid. One that was part of `whole` goes on moving as it did there.
    pub fn of(world: &World, id: Id, whole: Option<&Self>) -> Self {
        let grid = world.tiles(id).expect("a craft is a grid");
        let mass = grid.mass_properties();
        let centre = world.pose(id).unwrap_or_default().to_world(mass.center);
        Self {
            id,
            centre,
            velocity: whole.map_or(Vec2::ZERO, |whole| whole.velocity_at(centre)),
            spin: whole.map_or(0.0, |whole| whole.spin),
            has_helm: grid.tiles().any(|(_, tile)| Material::Helm.makes(tile)),
            mass,
            goal: whole.and_then(|whole| whole.goal),
            rest: (centre, 0),
        }
    }

    pub fn wake(&mut self) {
        self.rest.1 = 0;
    }

    /// Applies the engines, by the pad or else by a bot. Without a helm, it falls.
    pub fn steer(&mut self, world: &World, pad: Option<Pad>, harbour: Vec2, random: &mut Random) {
        if !self.has_helm {
            self.velocity.y = (self.velocity.y + GRAVITY * TICK).min(FASTEST_FALL);
            return;
        }
        let pad = pad.unwrap_or_else(|| self.bot(harbour, random));
        let tilt = world.pose(self.id).unwrap_or_default().rotation.to_radians();
        // Left to itself, a ship leans into its course and then levels out.
        let turn = if pad.turn == 0.0 { (0.15 * pad.x - tilt).clamp(-1.0, 1.0) } else { pad.turn };
        self.velocity = self.velocity * DRAG[0] + Vec2::new(pad.x, pad.y) * (THRUST * TICK);
        self.spin = self.spin * DRAG[1] + turn * TORQUE * TICK;
    }

    /// Heads for random places, with no regard for what is in the way.
    fn bot(&mut self, harbour: Vec2, random: &mut Random) -> Pad {
        if self.goal.is_none() || random.chance(1.0 / BOT_PATIENCE) {
            self.goal =
                Some(harbour + Vec2::new(random.between(-50.0, 50.0), random.between(-16.0, 14.0)));
        }
        let course = (self.goal.unwrap_or(harbour) - self.centre) / 20.0;
        Pad { x: course.x.clamp(-0.5, 0.5), y: course.y.clamp(-0.4, 0.4), ..Pad::default() }
    }

    pub fn advance(&mut self, world: &mut World, hits: &mut Vec<Hit>) -> Result<()> {
        if self.rest.1 >= REST.1 {
            (self.velocity, self.spin) = (Vec2::ZERO, 0.0);
            hits.clear();
            return Ok(());
        }
        // The character's own move gets it out of the way.
        let mover = Mover::top_down().push_off(true).respond(HERO, Response::Ignore);
        let request = Move::by(self.velocity * TICK).turn(self.spin * TICK).about(self.mass.center);
        let moved = world.move_with(self.id, request, &mover, hits)?;
        self.centre = moved.position + moved.rotation.apply(self.mass.center);

        let is_borne = hits.iter().any(|hit| world.is_fixed(hit.id) == Some(false));
        let has_moved = (self.centre - self.rest.0).length() > REST.0;
        let is_lively = self.has_helm || is_borne || has_moved;
        self.rest = if is_lively { (self.centre, 0) } else { (self.rest.0, self.rest.1 + 1) };
        Ok(())
    }

    fn velocity_at(&self, point: Vec2) -> Vec2 {
        self.velocity + (point - self.centre).perp() * self.spin
    }

    /// How much a unit impulse at this point changes the point's speed in its direction.
    fn give(&self, point: Vec2, direction: Vec2) -> f32 {
        let lever = (point - self.centre).cross(direction);
        1.0 / self.mass.area + lever * lever / self.mass.inertia
    }

    fn push(&mut self, point: Vec2, impulse: Vec2) {
        self.velocity += impulse / self.mass.area;
        self.spin += (point - self.centre).cross(impulse) / self.mass.inertia;
    }
}

/// Bounces the craft at `place` off what it hit, and pushes that too if it is a craft.
pub(super) fn collide(crafts: &mut [Craft], place: usize, hit: &Hit) {
    let other = crafts.iter().position(|craft| craft.id == hit.id);
    let (point, normal, tangent) = (hit.point, hit.normal, hit.normal.perp());
    let struck = other.map(|other| &crafts[other]);
    let velocity = crafts[place].velocity_at(point)
        - struck.map_or(Vec2::ZERO, |craft| craft.velocity_at(point));
    let give = |direction| {
        crafts[place].give(point, direction)
            + struck.map_or(0.0, |craft| craft.give(point, direction))
    };
    let closing = -velocity.dot(normal);
    if closing <= 0.0 {
        return;
    }
    // The speed that gravity adds in a few ticks is no cause to bounce.
    let rebound = if closing > 4.0 * GRAVITY * TICK { BOUNCINESS } else { 0.0 };
    let press = (1.0 + rebound) * closing / give(normal);
    let rub = (-velocity.dot(tangent) / give(tangent)).clamp(-FRICTION * press, FRICTION * press);
    let impulse = normal * press + tangent * rub;
    crafts[place].push(point, impulse);
    if let Some(other) = other {
        crafts[other].push(point, -impulse);
        crafts[other].wake();
    }
}

fn tile_for(letter: u8) -> Tile {
    let slope = |corner: [f32; 2]| {
        let [x, y] = corner;
        let tile = Tile::polygon([corner, [1.0 - x, y], [x, 1.0 - y]]);
        Material::Hull.of(tile.expect("half a cell is a convex polygon"))
    };
    match letter {
        b'#' => Material::Hull.block(),
        b'=' => Material::Trim.block(),
        b'E' => Material::Engine.block(),
        b'H' => Material::Helm.block(),
        b'F' => slope([0.0, 0.0]),
        b'7' => slope([1.0, 0.0]),
        b'L' => slope([0.0, 1.0]),
        b'J' => slope([1.0, 1.0]),
        _ => Tile::EMPTY,
    }
}
