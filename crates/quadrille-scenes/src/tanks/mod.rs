//! A duel of tanks. Tanks turn and slide by `World::move_with`, and bullets are bodies, which
//! `World::step` bounces off the walls and brings to their targets.

mod arena;
mod bot;
mod draw;

use quadrille::{
    Aabb, Collider, Filter, Hit, Id, Impact, Method, Move, Mover, Pose, Response, Rotation, Shape,
    Vec2, World,
};
use web_time::{Duration, Instant};

use self::arena::FIELD;
use crate::paint::framed;
use crate::random::Random;
use crate::state::State;
use crate::{Canvas, Counts, Input, Kind, Overlays, Pad, Result, Scene, Settings, TICK};

const WALL: u64 = 1;
const TANK: u64 = 1 << 1;
const BULLET: u64 = 1 << 2;

/// A bullet's tag is its owner, plus this for each ricochet that it has left.
const RICOCHET: u64 = 4;
/// The owner of the bullets that no tank fired.
const STRAY: u64 = 2;
const BARRAGE: usize = 300;
const SHELL_SPEED: f32 = 520.0;
const ARMOUR: u32 = 100;
const STRAY_DAMAGE: u32 = 2;
/// In radians a second.
const TURN_RATE: f32 = 3.0;
/// How many ticks a blast is seen for.
const BLAST_TICKS: u32 = 18;

/// What sets one player's tank apart.
struct Model {
    size: Vec2,
    speed: f32,
    shell_radius: f32,
    damage: u32,
    reload_ticks: u32,
}

const MODELS: [Model; 2] = [
    Model {
        size: Vec2::new(44.0, 32.0),
        speed: 170.0,
        shell_radius: 4.0,
        damage: 20,
        reload_ticks: 18,
    },
    Model {
        size: Vec2::new(58.0, 44.0),
        speed: 130.0,
        shell_radius: 6.5,
        damage: 40,
        reload_ticks: 32,
    },
];

struct Tank {
    id: Id,
    armour: u32,
    /// The ticks until it can fire.
    reloading: u32,
}

struct Blast {
    at: Vec2,
    radius: f32,
    age: u32,
}

/// Two tanks in a walled arena. The count is of stray bullets, which are kept topped up.
pub struct Tanks {
    world: World,
    tanks: [Tank; 2],
    score: [u32; 2],
    /// The bullets in flight of each tank, and then the strays.
    bullets: [usize; 3],
    least_strays: usize,
    blasts: Vec<Blast>,
    random: Random,
    impacts: Vec<Impact>,
    hits: Vec<Hit>,
}

impl Tanks {
    /// Starts the scene, or fails if the count is out of range.
    pub fn new(settings: &Settings) -> Result<Self> {
        let least_strays = settings.checked_count(Kind::Tanks)?;
        let (mut world, mut random) = (World::new(), Random::new(settings.seed));
        arena::build(&mut world, &mut random)?;
        let mut tank = |player: usize, side: f32| -> Result<Tank> {
            let size = MODELS[player].size;
            let facing = Rotation::facing([-side, 0.0]).unwrap_or_default();
            let hull = Collider::new(Shape::rect(size.x, size.y)?).layers(TANK).tag(player as u64);
            let id = world.insert(hull.at([side * 0.8 * FIELD.max.x, 0.0]).rotated(facing))?;
            Ok(Tank { id, armour: ARMOUR, reloading: 0 })
        };
        let tanks = [tank(0, -1.0)?, tank(1, 1.0)?];
        let (blasts, impacts, hits) = Default::default();
        let (score, bullets) = Default::default();
        let mut scene =
            Self { world, tanks, score, bullets, least_strays, blasts, random, impacts, hits };
        scene.add_strays(least_strays)?;
        Ok(scene)
    }

    /// How many times each player's rival has been destroyed.
    pub fn score(&self) -> [u32; 2] {
        self.score
    }

    /// Each tank's pose, and what is left of its 100 points of armour.
    pub fn tanks(&self) -> [(Pose, u32); 2] {
        self.tanks
            .each_ref()
            .map(|tank| (self.world.pose(tank.id).unwrap_or_default(), tank.armour))
    }

    /// The position and velocity of each bullet in flight.
    pub fn bullets(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let bullets = self.world.ids().filter(|&id| self.world.layers(id) == Some(BULLET));
        bullets.filter_map(|id| self.world.position(id).zip(self.world.velocity(id)))
    }

    fn drive(&mut self, player: usize, pad: Pad) -> Result<()> {
        let (tank, model) = (&mut self.tanks[player], &MODELS[player]);
        let mover = Mover::top_down().push_off(true).respond(BULLET, Response::Ignore);
        let facing = self.world.pose(tank.id).unwrap_or_default().rotation;
        let delta = facing.apply([-pad.y * model.speed * TICK, 0.0]);
        let request = Move::by(delta).turn(pad.x * TURN_RATE * TICK);
        let moved = self.world.move_with(tank.id, request, &mover, &mut self.hits)?;

        tank.reloading = tank.reloading.saturating_sub(1);
        if !pad.action || tank.reloading > 0 {
            return Ok(());
        }
        tank.reloading = model.reload_ticks;
        // The barrel is no collider, so with its nose to a wall a tank must not fire through it.
        let (shell, heading) = (Shape::circle(model.shell_radius)?, moved.rotation.apply(Vec2::X));
        let barrel = heading * (model.size.x / 2.0 + 2.0 * model.shell_radius);
        let walls = self.world.query(Filter::SOLID.mask(WALL));
        if walls.cast_shape(&shell, Pose::at(moved.position), barrel).is_none() {
            let shell = Collider::new(shell).at(moved.position + barrel);
            self.launch(shell.velocity(heading * SHELL_SPEED), player as u64, 3)?;
        }
        Ok(())
    }

    fn launch(&mut self, bullet: Collider, owner: u64, ricochets: u64) -> Result<()> {
        self.world.insert(bullet.layers(BULLET).tag(owner + ricochets * RICOCHET))?;
        self.bullets[owner as usize] += 1;
        Ok(())
    }

    fn add_strays(&mut self, count: usize) -> Result<()> {
        let room = Kind::Tanks.counts().end().saturating_sub(self.bullets[STRAY as usize]);
        for _ in 0..count.min(room) {
            let radius = self.random.between(1.5, 3.5);
            let at = arena::free_place(&self.world, &mut self.random, 2.0 * radius);
            let velocity = self.random.rotation().apply([self.random.between(120.0, 300.0), 0.0]);
            self.launch(Collider::circle(radius).at(at).velocity(velocity), STRAY, 8)?;
        }
        Ok(())
    }

    /// Takes a bullet out of play, and returns its owner.
    fn spend(&mut self, bullet: Id, at: Vec2) -> usize {
        let owner = (self.world.tag(bullet).unwrap_or(STRAY) % RICOCHET) as usize;
        self.world.remove(bullet);
        self.bullets[owner] -= 1;
        let radius = MODELS.get(owner).map_or(10.0, |model| 5.0 * model.shell_radius);
        self.blasts.push(Blast { at, radius, age: 0 });
        owner
    }

    fn resolve(&mut self, Impact { a, b, point, .. }: Impact) -> Result<()> {
        // Walls and tanks have lower ids than any bullet, so `b` is a bullet. Either may have
        // been spent earlier in the tick.
        let (Some(layers), Some(tag)) = (self.world.layers(a), self.world.tag(b)) else {
            return Ok(());
        };
        if layers == WALL && tag >= RICOCHET {
            return Ok(self.world.set_tag(b, tag - RICOCHET)?);
        }
        let owner = self.spend(b, point);
        if layers == BULLET {
            self.spend(a, point);
        } else if let Some(tank) = self.tanks.iter_mut().find(|tank| tank.id == a) {
            let damage = MODELS.get(owner).map_or(STRAY_DAMAGE, |model| model.damage);
            tank.armour = tank.armour.saturating_sub(damage);
        }
        Ok(())
    }

    /// Scores a destroyed tank for the other player, and brings it back somewhere else.
    fn replace(&mut self, player: usize) -> Result<()> {
        let tank = &mut self.tanks[player];
        let wreck = self.world.position(tank.id).unwrap_or_default();
        self.blasts.push(Blast { at: wreck, radius: 130.0, age: 0 });
        self.score[1 - player] += 1;
        tank.armour = ARMOUR;
        let at =
            arena::free_place(&self.world, &mut self.random, MODELS[player].size.length() / 2.0);
        Ok(self.world.set_pose(tank.id, Pose::new(at, self.random.rotation()))?)
    }
}

impl Scene for Tanks {
    fn tick(&mut self, input: &Input) -> Result<Duration> {
        self.blasts.iter_mut().for_each(|blast| blast.age += 1);
        self.blasts.retain(|blast| blast.age < BLAST_TICKS);

        let start = Instant::now();
        for (player, pad) in input.pads.into_iter().enumerate() {
            let (own, rival) = (self.tanks[player].id, self.tanks[1 - player].id);
            self.drive(player, pad.unwrap_or_else(|| bot::play(&self.world, own, rival)))?;
        }
        let missing = self.least_strays.saturating_sub(self.bullets[STRAY as usize]);
        self.add_strays(missing + if input.barrage { BARRAGE } else { 0 })?;
        self.world.step(TICK, &mut self.impacts)?;
        for place in 0..self.impacts.len() {
            self.resolve(self.impacts[place])?;
        }
        for player in 0..2 {
            if self.tanks[player].armour == 0 {
                self.replace(player)?;
            }
        }
        Ok(start.elapsed())
    }

    fn set_method(&mut self, method: Method) {
        self.world.set_method(method);
    }

    fn state(&self) -> u64 {
        let add = |state: State, tank: &Tank| state.number(tank.armour).number(tank.reloading);
        self.tanks.iter().fold(State::of(&self.world).score(self.score), add).0
    }

    fn counts(&self) -> Counts {
        Counts::of(&self.world, self.impacts.len())
    }

    fn caption(&self) -> String {
        let ([blue, red], bullets) = (self.score, self.bullets.iter().sum::<usize>());
        format!("score {blue} to {red}, bullets in flight: {bullets}")
    }

    fn view(&self) -> Aabb {
        framed(FIELD)
    }

    fn draw(&mut self, canvas: &mut Canvas, overlays: &Overlays) {
        canvas.block(FIELD, crate::paint::FLOOR);
        if overlays.cells {
            canvas.cells(&self.world);
        }
        if overlays.shapes {
            self.draw_battle(canvas);
        }
        if overlays.contacts {
            canvas.impacts(&self.impacts);
        }
    }
}
