//! Agents that bounce off the walls and each other, by `World::step`. With paddles, it is Pong.

use quadrille::{Aabb, Collider, Filter, Hit, Id, Impact, Method, Mover, Response, Vec2, World};
use web_time::{Duration, Instant};

use crate::canvas::Colour;
use crate::paint::{PLAYERS, SLATE, WHITE, faded, framed, rainbow};
use crate::random::Random;
use crate::state::State;
use crate::{Canvas, Counts, Input, Kind, Overlays, Result, Scene, Settings, TICK};

const AGENT: u64 = 1 << 1;
const RADIUS: f32 = 2.0;
/// Agents cover about a sixth of the field.
const AREA_PER_AGENT: f32 = 80.0;
/// Fewer agents than this get the same field, and are larger.
const FULL_FIELD: f32 = 1000.0;
/// The most that each part of a velocity starts at.
const SPEED: f32 = 40.0;

const PADDLE_SPEED: f32 = 170.0;
/// Slow enough that a bot misses once a rally has sped the ball up.
const BOT_PACE: f32 = 0.6;
const SERVE_SPEED: f32 = 190.0;
const FASTEST_RETURN: f32 = 900.0;

/// A crowd of round bodies, or a game of Pong.
pub struct Swarm {
    world: World,
    field: Aabb,
    radius: f32,
    agents: Vec<Id>,
    colours: Vec<Colour>,
    paddles: Option<[Id; 2]>,
    score: [u32; 2],
    /// How far from the middle of its paddle a bot takes the next ball, to send it off at an angle.
    aim: f32,
    random: Random,
    impacts: Vec<Impact>,
    hits: Vec<Hit>,
    found: Vec<Id>,
}

impl Swarm {
    /// Starts the scene, or fails if the count is out of range.
    pub fn new(settings: &Settings) -> Result<Self> {
        let count = settings.checked_count(Kind::Swarm)?;
        let room = (count as f32).max(FULL_FIELD);
        let height = (room * AREA_PER_AGENT / 1.6).sqrt();
        let field = Aabb::around(Vec2::ZERO, [1.6 * height, height]);
        let growth = if settings.pong { 1.0 } else { (room / count as f32).sqrt().sqrt() };
        let mut swarm = Self {
            world: World::new(),
            field,
            radius: RADIUS * growth,
            agents: Vec::new(),
            colours: Vec::new(),
            paddles: None,
            score: [0; 2],
            aim: 0.0,
            random: Random::new(settings.seed),
            impacts: Vec::new(),
            hits: Vec::new(),
            found: Vec::new(),
        };
        swarm.add_walls(settings.pong)?;
        swarm.add_agents(count)?;
        Ok(swarm)
    }

    /// The agents, walls and paddles.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The agents, or Pong's balls.
    pub fn agents(&self) -> &[Id] {
        &self.agents
    }

    /// The points of the left and right players in Pong.
    pub fn score(&self) -> [u32; 2] {
        self.score
    }

    fn add_walls(&mut self, pong: bool) -> Result<()> {
        let size = self.field.size();
        let wall = |at: Vec2, size: Vec2| Collider::rect(size.x, size.y).at(at).fixed();
        for side in [-1.0, 1.0] {
            self.world.insert(wall(Vec2::Y * (side * size.y), Vec2::new(3.0 * size.x, size.y)))?;
            if !pong {
                self.world.insert(wall(Vec2::X * (side * size.x), size))?;
            }
        }
        if pong {
            let paddle = |side: f32| Collider::rect(4.0, size.y / 6.0).at([side * size.x, 0.0]);
            self.paddles =
                Some([self.world.insert(paddle(-0.48))?, self.world.insert(paddle(0.48))?]);
        }
        Ok(())
    }

    /// Gives each agent a plot of its own to start in, so that none overlap.
    fn add_agents(&mut self, count: usize) -> Result<()> {
        let rows = (count as f32 / 1.6).sqrt().ceil() as usize;
        let columns = count.div_ceil(rows);
        let plot =
            Vec2::new(self.field.size().x / columns as f32, self.field.size().y / rows as f32);
        for agent in 0..count {
            let place =
                Vec2::new((agent % columns) as f32 * plot.x, (agent / columns) as f32 * plot.y);
            let corner = self.field.min + place;
            let at = self.random.point_in(Aabb::new(corner, corner + plot).grown(-self.radius));
            let velocity = self.random.vector(SPEED * self.radius / RADIUS);
            let body = Collider::circle(self.radius).at(at).layers(AGENT).velocity(velocity);
            self.agents.push(self.world.insert(body)?);
            self.colours.push(rainbow(0.5 + (at.x + 0.4 * at.y) / (1.1 * self.field.size().x)));
        }
        if let (Some(_), &[ball]) = (self.paddles, &self.agents[..]) {
            self.colours[0] = WHITE;
            self.serve(ball, -1.0)?;
        }
        Ok(())
    }

    fn serve(&mut self, ball: Id, side: f32) -> Result<()> {
        let y = self.random.between(-0.4, 0.4) * self.field.size().y;
        self.world.set_position(ball, [0.0, y])?;
        let heading = Vec2::new(side, self.random.between(-0.5, 0.5));
        Ok(self.world.set_velocity(ball, heading * SERVE_SPEED)?)
    }

    /// Turns the agents near a point away from it, at the speeds that they had.
    fn scatter(&mut self, from: Vec2) -> Result<()> {
        let reach = self.field.size().y / 8.0;
        self.world.query(Filter::ALL.mask(AGENT)).within(from, reach, &mut self.found);
        for &agent in &self.found {
            let speed = self.world.velocity(agent).unwrap_or_default().length();
            let away = self.world.position(agent).unwrap_or_default() - from;
            self.world.set_velocity(agent, away.try_normalize().unwrap_or(Vec2::X) * speed)?;
        }
        Ok(())
    }

    fn move_paddles(&mut self, paddles: [Id; 2], input: &Input) -> Result<()> {
        // Walls stop a paddle. Balls don't: the step knocks them out of its way.
        let mover = Mover::top_down().respond(AGENT, Response::Ignore);
        let stride = PADDLE_SPEED * TICK;
        for (paddle, pad) in paddles.into_iter().zip(input.pads) {
            let at = self.world.position(paddle).unwrap_or_default();
            let chase = || {
                let ball = self.world.query(Filter::ALL.mask(AGENT)).nearest(at, f32::INFINITY);
                ball.map_or(0.0, |ball| {
                    ((ball.point.y + self.aim - at.y) / stride).clamp(-BOT_PACE, BOT_PACE)
                })
            };
            let pace = pad.map_or_else(chase, |pad| pad.y);
            self.world.move_by(paddle, [0.0, pace * stride], &mover, &mut self.hits)?;
        }
        Ok(())
    }

    /// Speeds up and steers the balls that met a paddle's face, and scores those that got past.
    fn referee(&mut self, paddles: [Id; 2]) -> Result<()> {
        // Paddles have lower ids than balls, so they are always `a`.
        let is_return = |impact: &&Impact| paddles.contains(&impact.a) && impact.normal.y == 0.0;
        for impact in self.impacts.iter().filter(is_return) {
            self.aim = self.random.between(-0.06, 0.06) * self.field.size().y;
            let off_centre = impact.point.y - self.world.position(impact.a).unwrap_or_default().y;
            let velocity = self.world.velocity(impact.b).unwrap_or_default();
            let speed = (velocity.x.abs() * 1.1).clamp(SERVE_SPEED, FASTEST_RETURN);
            let slope = velocity.y / speed * 0.5 + off_centre / self.field.size().y * 8.0;
            self.world.set_velocity(impact.b, Vec2::new(impact.normal.x, slope) * speed)?;
        }
        for place in 0..self.agents.len() {
            let x = self.world.position(self.agents[place]).unwrap_or_default().x;
            if x.abs() > self.field.max.x {
                self.score[usize::from(x < 0.0)] += 1;
                self.serve(self.agents[place], x.signum())?;
            }
        }
        Ok(())
    }

    fn draw_court(&self, canvas: &mut Canvas, paddles: [Id; 2]) {
        let dash = self.field.size().y / 41.0;
        for step in -10..=10_i8 {
            canvas.rect(Aabb::around([0.0, f32::from(step) * 2.0 * dash], [1.0, dash]), SLATE);
        }
        canvas.score(self.score, Vec2::new(0.0, self.field.min.y + 2.0 * dash), dash);
        for (paddle, colour) in paddles.into_iter().zip(PLAYERS) {
            canvas.rect(self.world.aabb(paddle).unwrap_or_default(), colour);
        }
    }

    fn draw_agents(&self, canvas: &mut Canvas) {
        let has_tails = self.radius * canvas.scale() > 2.5;
        let view = canvas.view().grown(8.0 * self.radius);
        for (&agent, &colour) in self.agents.iter().zip(&self.colours) {
            let at = self.world.position(agent).unwrap_or_default();
            if !view.contains_point(at) {
                continue;
            }
            if has_tails {
                let tail = self.world.velocity(agent).unwrap_or_default() * (5.0 * TICK);
                canvas.capsule(at, at - tail, 0.7 * self.radius, faded(colour, 0.2));
            }
            canvas.disc(at, self.radius, colour);
        }
    }
}

impl Scene for Swarm {
    fn tick(&mut self, input: &Input) -> Result<Duration> {
        let start = Instant::now();
        if let Some(pointer) = input.pointer.filter(|_| input.primary) {
            self.scatter(pointer)?;
        }
        if let Some(paddles) = self.paddles {
            self.move_paddles(paddles, input)?;
        }
        self.world.step(TICK, &mut self.impacts)?;
        let time = start.elapsed();
        if let Some(paddles) = self.paddles {
            self.referee(paddles)?;
        }
        Ok(time)
    }

    fn set_method(&mut self, method: Method) {
        self.world.set_method(method);
    }

    fn state(&self) -> u64 {
        State::of(&self.world).score(self.score).0
    }

    fn counts(&self) -> Counts {
        Counts::of(&self.world, self.impacts.len())
    }

    fn caption(&self) -> String {
        match (self.paddles, self.score) {
            (Some(_), [left, right]) => format!("score {left} to {right}"),
            (None, _) => format!("{} impacts in this tick", self.impacts.len()),
        }
    }

    fn view(&self) -> Aabb {
        framed(self.field)
    }

    fn draw(&mut self, canvas: &mut Canvas, overlays: &Overlays) {
        canvas.field(self.field);
        if overlays.cells {
            canvas.cells(&self.world);
        }
        if overlays.shapes {
            self.paddles.into_iter().for_each(|paddles| self.draw_court(canvas, paddles));
            self.draw_agents(canvas);
        }
        if overlays.contacts {
            canvas.impacts(&self.impacts);
        }
    }
}
