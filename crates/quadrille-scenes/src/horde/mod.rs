//! A player among ruins, chased by a crowd that `World::move_crowd` moves and shots thin out.

mod draw;
mod ruins;

use quadrille::{
    Aabb, Bullet, Collider, Filter, Hit, Id, Method, Mover, Response, Rotation, Vec2, World,
};
use web_time::{Duration, Instant};

use crate::random::Random;
use crate::state::State;
use crate::{Canvas, Counts, Input, Kind, Overlays, Result, Scene, Settings, TICK};

const AGENT: u64 = 1 << 1;
/// The least and greatest radius of all but the brutes.
const RADII: (f32, f32) = (0.35, 0.5);
const BRUTE: f32 = 1.3;
const BRUTE_SHARE: f32 = 0.005;
const BRUTE_HEALTH: u8 = 12;
const SPEEDS: (f32, f32) = (2.5, 4.0);
const AREA_PER_AGENT: f32 = 4.0;
const LEAST_AREA: f32 = 8000.0;
/// No agent appears nearer to the player than this.
const CLEARING: f32 = 16.0;
/// Once half are gone, this many ticks bring them all back.
const WAVE_TICKS: usize = 120;

const PLAYER_RADIUS: f32 = 0.8;
const PLAYER_SPEED: f32 = 9.0;
/// A bot circles the middle of the field at about this distance.
const BOT_ORBIT: f32 = 11.0;
const SHOT_RADIUS: f32 = 0.12;
const SHOT_SPEED: f32 = 70.0;
const SHOT_TICKS: u8 = 40;
const SHOTS_PER_TICK: usize = 2;
const SPREAD_DEGREES: f32 = 12.0;
/// How much is shown around the player.
const VIEW: Vec2 = Vec2::new(128.0, 80.0);

#[derive(Clone, Copy)]
struct Agent {
    radius: f32,
    stride: f32,
    health: u8,
}

struct Shot {
    position: Vec2,
    delta: Vec2,
    ticks_left: u8,
}

/// One player against up to a million.
pub struct Horde {
    world: World,
    field: Aabb,
    ruins: Id,
    player: Id,
    /// These three are in step. Each agent's tag is its place in them.
    ids: Vec<Id>,
    positions: Vec<Vec2>,
    agents: Vec<Agent>,
    full_count: usize,
    is_wave_coming: bool,
    shots: Vec<Shot>,
    kills: u32,
    random: Random,
    deltas: Vec<Vec2>,
    bullets: Vec<Bullet>,
    struck: Vec<(usize, Hit)>,
    hits: Vec<Hit>,
}

impl Horde {
    /// Starts the scene, or fails if the count is out of range.
    pub fn new(settings: &Settings) -> Result<Self> {
        let count = settings.checked_count(Kind::Horde)?;
        let area = (count as f32 * AREA_PER_AGENT).max(LEAST_AREA);
        let (grid, field) = ruins::build(settings.seed, area)?;
        let mut world = World::new();
        let mut horde = Self {
            ruins: world.insert(Collider::tiles(grid).fixed())?,
            player: world.insert(Collider::circle(PLAYER_RADIUS).at(field.center()))?,
            world,
            field,
            ids: Vec::new(),
            positions: Vec::new(),
            agents: Vec::new(),
            full_count: count,
            is_wave_coming: false,
            shots: Vec::new(),
            kills: 0,
            random: Random::new(settings.seed),
            deltas: Vec::new(),
            bullets: Vec::new(),
            struck: Vec::new(),
            hits: Vec::new(),
        };
        horde.spawn(count)?;
        Ok(horde)
    }

    /// The ruins, the player and the agents.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The tiles.
    pub fn ruins(&self) -> Id {
        self.ruins
    }

    /// The agents that are alive.
    pub fn agents(&self) -> &[Id] {
        &self.ids
    }

    /// Where the player is.
    pub fn player_position(&self) -> Vec2 {
        self.world.position(self.player).unwrap_or_default()
    }

    /// Adds agents on open ground. Those that land on each other part by themselves.
    fn spawn(&mut self, count: usize) -> Result<()> {
        let (player, wanted) = (self.player_position(), self.ids.len() + count);
        while self.ids.len() < wanted {
            let is_brute = self.random.chance(BRUTE_SHARE);
            let radius = if is_brute { BRUTE } else { self.random.between(RADII.0, RADII.1) };
            let at = self.random.point_in(self.field.grown(-ruins::TILE));
            if (at - player).length() < CLEARING || !self.is_open(at, radius) {
                continue;
            }
            let collider = Collider::circle(radius).at(at).layers(AGENT);
            self.ids.push(self.world.insert(collider.tag(self.ids.len() as u64))?);
            self.positions.push(at);
            let stride = self.random.between(SPEEDS.0, SPEEDS.1) * TICK;
            self.agents.push(Agent {
                radius,
                stride,
                health: if is_brute { BRUTE_HEALTH } else { 1 },
            });
        }
        Ok(())
    }

    /// Whether there is no tile under nine points of a circle's box, which no tile fits between.
    fn is_open(&self, at: Vec2, radius: f32) -> bool {
        let is_empty = |[x, y]: [f32; 2]| {
            let cell = [at.x + x, at.y + y].map(|along| (along / ruins::TILE) as i32);
            self.world.tile(self.ruins, cell).is_none_or(|tile| tile.is_empty())
        };
        let offsets = [-radius, 0.0, radius];
        offsets.into_iter().all(|y| offsets.into_iter().all(|x| is_empty([x, y])))
    }

    /// The player wades through agents. To them it is a wall, so they are pushed aside.
    fn move_player(&mut self, input: &Input) -> Result<()> {
        let outward = self.player_position() - self.field.center();
        let orbit = outward.perp() + outward * (1.0 - outward.length() / BOT_ORBIT) + Vec2::X;
        let way = input.pads[0].map_or(orbit, |pad| Vec2::new(pad.x, pad.y));
        let delta = way.try_normalize().unwrap_or_default() * (PLAYER_SPEED * TICK);
        let mover = Mover::top_down().respond(AGENT, Response::Ignore);
        self.world.move_by(self.player, delta, &mover, &mut self.hits)?;
        Ok(())
    }

    /// Fires at the pointer, or else at the nearest agent.
    fn fire(&mut self, input: &Input) {
        let position = self.player_position();
        let target = input.pointer.filter(|_| input.primary).or_else(|| {
            let range = SHOT_SPEED * TICK * f32::from(SHOT_TICKS);
            let nearest = || self.world.query(Filter::ALL.mask(AGENT)).nearest(position, range);
            Some(input.pads[0].is_none_or(|pad| pad.action).then(nearest)??.point)
        });
        let Some(aim) = target.and_then(|target| (target - position).try_normalize()) else {
            return;
        };
        for _ in 0..SHOTS_PER_TICK {
            let stray = Rotation::degrees(self.random.between(-SPREAD_DEGREES, SPREAD_DEGREES));
            let delta = stray.apply(aim) * (SHOT_SPEED * TICK);
            self.shots.push(Shot { position, delta, ticks_left: SHOT_TICKS });
        }
    }

    fn move_shots(&mut self) -> Result<()> {
        self.bullets.clear();
        for shot in &mut self.shots {
            self.bullets.push(Bullet::circle(shot.position, shot.delta, SHOT_RADIUS));
            shot.position += shot.delta;
            shot.ticks_left -= 1;
        }
        let query = self.world.query(Filter::SOLID.exclude(self.player));
        query.cast_bullets(&self.bullets, &mut self.struck);
        for &(shot, Hit { id, .. }) in &self.struck {
            self.shots[shot].ticks_left = 0;
            // An earlier shot may have killed it.
            let Some(tag) = self.world.tag(id).filter(|_| id != self.ruins) else { continue };
            let place = tag as usize;
            self.agents[place].health -= 1;
            if self.agents[place].health == 0 {
                self.world.remove(self.ids.swap_remove(place));
                self.positions.swap_remove(place);
                self.agents.swap_remove(place);
                self.ids.get(place).map(|&moved| self.world.set_tag(moved, tag)).transpose()?;
                self.kills += 1;
            }
        }
        self.shots.retain(|shot| shot.ticks_left > 0);
        Ok(())
    }

    fn send_wave(&mut self) -> Result<()> {
        let missing = self.full_count - self.ids.len();
        self.is_wave_coming = missing > 0 && (self.is_wave_coming || missing >= self.ids.len());
        let each_tick =
            if self.is_wave_coming { self.full_count.div_ceil(2 * WAVE_TICKS) } else { 0 };
        self.spawn(missing.min(each_tick + usize::from(self.is_wave_coming) * SHOTS_PER_TICK))
    }
}

impl Scene for Horde {
    fn tick(&mut self, input: &Input) -> Result<Duration> {
        self.send_wave()?;
        let player = self.player_position();
        let chase = |(&at, agent): (&Vec2, &Agent)| {
            (player - at) * (agent.stride / (player - at).length().max(PLAYER_RADIUS))
        };
        self.deltas.clear();
        self.deltas.extend(self.positions.iter().zip(&self.agents).map(chase));

        // The queries come together, after the crowd has moved, so the world sorts it only once.
        let start = Instant::now();
        self.world.move_crowd(&self.ids, &self.deltas, &mut self.positions)?;
        self.fire(input);
        self.move_shots()?;
        self.move_player(input)?;
        Ok(start.elapsed())
    }

    fn set_method(&mut self, method: Method) {
        self.world.set_method(method);
    }

    fn state(&self) -> u64 {
        let state = State::of(&self.world).number(self.kills);
        self.shots.iter().fold(state, |state, shot| state.vector(shot.position)).0
    }

    fn counts(&self) -> Counts {
        Counts { objects: self.world.len(), tests: None, pairs: self.struck.len() }
    }

    fn caption(&self) -> String {
        format!("{} in the horde, and {} shot down", self.ids.len(), self.kills)
    }

    fn view(&self) -> Aabb {
        let half = VIEW.min(self.field.size()) * 0.5;
        let center = self.player_position().max(self.field.min + half).min(self.field.max - half);
        Aabb::around(center, half * 2.0)
    }

    fn draw(&mut self, canvas: &mut Canvas, overlays: &Overlays) {
        self.paint(canvas, overlays);
    }
}
