//! Squares that drift through each other, and flash while `World::pairs` lists them.

use quadrille::{Aabb, Collider, Contact, Id, Method, Vec2, World};
use web_time::{Duration, Instant};

use crate::canvas::blend;
use crate::paint::{BLUE, CORAL, GOLD, GREEN, SLATE, faded, framed};
use crate::random::Random;
use crate::settings::check;
use crate::state::State;
use crate::{Canvas, Counts, Input, Kind, Overlays, Result, Scene, Settings};

/// The most that a sprite moves along each axis in a tick.
const DRIFT: f32 = 1.5;
/// Among more lit sprites than this, halos would merge into a haze.
const MOST_HALOS: usize = 500;

/// Drifting squares, some of which may be fixed.
pub struct Sprites {
    world: World,
    field: Aabb,
    /// The drifting sprites come first. A sprite's tag is its place here.
    ids: Vec<Id>,
    sides: Vec<f32>,
    is_lit: Vec<bool>,
    /// Only the drifting sprites have these.
    positions: Vec<Vec2>,
    drifts: Vec<Vec2>,
    ticks: u32,
    pairs: Vec<(Id, Id)>,
    contacts: Vec<Contact>,
}

impl Sprites {
    /// Starts the scene, or fails if a setting is out of range.
    pub fn new(settings: &Settings) -> Result<Self> {
        let count = settings.checked_count(Kind::Sprites)?;
        let width = check("the field", settings.field_side(), 1.0..=1e6)?;
        let least = check("the least side", settings.sides[0], 0.0..=width)?;
        let most = check("the greatest side", settings.sides[1], least..=width)?;
        let fixed = check("the fixed share", settings.fixed, 0.0..=1.0)?;
        let drifting = count - (count as f32 * fixed).round() as usize;

        let mut random = Random::new(settings.seed);
        let mut sprites = Self {
            world: World::new(),
            field: Aabb::new(Vec2::ZERO, Vec2::splat(width)),
            ids: Vec::new(),
            sides: Vec::new(),
            is_lit: vec![false; count],
            positions: Vec::new(),
            drifts: Vec::new(),
            ticks: 0,
            pairs: Vec::new(),
            contacts: Vec::new(),
        };
        for place in 0..count {
            let side = random.between(least, most);
            let at = random.point_in(sprites.field.grown(-side / 2.0));
            let mut square = Collider::rect(side, side).at(at).tag(place as u64);
            if place < drifting {
                sprites.positions.push(at);
                sprites.drifts.push(random.vector(DRIFT));
            } else {
                square = square.fixed();
            }
            sprites.ids.push(sprites.world.insert(square)?);
            sprites.sides.push(side);
        }
        Ok(sprites)
    }

    /// Each square, and whether it is flashing. The fixed ones come last.
    pub fn squares(&self) -> impl Iterator<Item = (Aabb, bool)> {
        let square = |&id| self.world.aabb(id).unwrap_or_default();
        self.ids.iter().map(square).zip(self.is_lit.iter().copied())
    }

    fn lit(&self) -> usize {
        self.is_lit.iter().filter(|&&is_lit| is_lit).count()
    }

    fn draw_squares(&self, canvas: &mut Canvas) {
        // Three gentle pulses a second.
        let flash = blend(CORAL, GOLD, ((self.ticks % 20) as f32 / 10.0 - 1.0).abs());
        let has_halos = self.lit() <= MOST_HALOS;
        for (place, (square, is_lit)) in self.squares().enumerate() {
            let colour = match (is_lit, place < self.drifts.len()) {
                (true, _) => flash,
                (false, true) => blend(BLUE, GREEN, (place % 8) as f32 / 10.0),
                (false, false) => SLATE,
            };
            if is_lit && has_halos {
                canvas.glow(square.center(), 2.0 * square.size().x + 20.0, faded(flash, 0.5));
            }
            canvas.rect(square, faded(colour, 0.85));
        }
    }
}

/// Moves a point on by its velocity, which turns back at the edges of `room`.
pub(crate) fn drift(at: &mut Vec2, velocity: &mut Vec2, room: Aabb) {
    let free = *at + *velocity;
    *at = free.max(room.min).min(room.max);
    if at.x != free.x {
        velocity.x = -velocity.x;
    }
    if at.y != free.y {
        velocity.y = -velocity.y;
    }
}

impl Scene for Sprites {
    fn tick(&mut self, _: &Input) -> Result<Duration> {
        self.ticks = self.ticks.wrapping_add(1);
        for ((at, velocity), side) in
            self.positions.iter_mut().zip(&mut self.drifts).zip(&self.sides)
        {
            drift(at, velocity, self.field.grown(-side / 2.0));
        }
        let start = Instant::now();
        self.world.set_positions(&self.ids[..self.positions.len()], &self.positions)?;
        self.world.pairs(&mut self.pairs)?;
        let time = start.elapsed();

        self.is_lit.fill(false);
        for id in self.pairs.iter().flat_map(|&(a, b)| [a, b]) {
            self.is_lit[self.world.tag(id).unwrap_or_default() as usize] = true;
        }
        Ok(time)
    }

    fn set_method(&mut self, method: Method) {
        self.world.set_method(method);
    }

    fn state(&self) -> u64 {
        let add = |state: State, &(a, b): &(Id, Id)| state.number(a.to_bits()).number(b.to_bits());
        self.pairs.iter().fold(State::of(&self.world), add).0
    }

    fn counts(&self) -> Counts {
        Counts::of(&self.world, self.pairs.len())
    }

    fn caption(&self) -> String {
        format!("{} of {} overlap another", self.lit(), self.ids.len())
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
            self.draw_squares(canvas);
        }
        // If there are too many to list, the next tick fails and says so.
        if overlays.contacts && self.world.contacts(&mut self.contacts).is_ok() {
            for contact in &self.contacts {
                contact.points().iter().for_each(|&point| canvas.contact(point, contact.normal));
            }
        }
    }
}
