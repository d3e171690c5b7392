//! A world of tiles: caves to dig, ships that fly and break, and a character who rides them.

mod craft;
mod draw;
mod hero;
mod land;
mod tools;

use quadrille::{Aabb, CellRect, FoundTile, Hit, Id, Impact, Merge, Method, Vec2, World};
use web_time::{Duration, Instant};

use self::craft::Craft;
use self::hero::Hero;
use self::land::Land;
use crate::random::Random;
use crate::state::State;
use crate::{Canvas, Counts, Input, Kind, Overlays, Result, Scene, Settings, TICK};

/// Each merge that the view can show, with its name.
pub const MERGES: [(Merge, &str); 4] = [
    (Merge::Cell, "cell"),
    (Merge::Quadtree, "quadtree"),
    (Merge::Greedy, "greedy"),
    (Merge::Minimum, "minimum"),
];

/// The layer of the terrain, and of all that a map brings.
const LAND: u64 = 1;
const CRAFT: u64 = 1 << 1;
const HERO: u64 = 1 << 2;
/// In cells a second, each second.
const GRAVITY: f32 = 40.0;
const FASTEST_FALL: f32 = 45.0;
/// In cells.
const VIEW: Vec2 = Vec2::new(120.0, 75.0);

type GridRects = (Id, Vec<CellRect>);

/// Terrain, ships and a character. A cell is one unit.
pub struct Ship {
    world: World,
    land: Land,
    /// The ships, and every other grid that has come loose.
    crafts: Vec<Craft>,
    hero: Hero,
    /// The ship that the second pad flies: the last one that the character stood on.
    flagship: Option<Id>,
    /// The middle of the view, which trails the character.
    focus: Vec2,
    /// Where the cutter is, while it is on.
    cutter: Option<Vec2>,
    /// The ship that the bot is cutting.
    victim: Option<Id>,
    /// The rectangles of every grid by one merge, until a tile changes.
    merged: Option<(Merge, Vec<GridRects>)>,
    /// Those of the ships in this tick.
    impacts: Vec<Impact>,
    random: Random,
    ticks: u32,
    /// What the character ran into in this tick.
    hits: Vec<Hit>,
    found: Vec<FoundTile>,
    ids: Vec<Id>,
}

impl Ship {
    /// Starts the scene, or fails if the count is out of range or the map can't be read.
    pub fn new(settings: &Settings) -> Result<Self> {
        let count = settings.checked_count(Kind::Ship)?;
        let mut world = World::new();
        world.set_gravity([0.0, GRAVITY])?;
        let land = match &settings.map {
            Some(path) => Land::open(&settings.read_map(path)?, &mut world)?,
            None => Land::generate(settings.seed, &mut world)?,
        };
        let crafts = (0..count).map(|place| Craft::launch(&mut world, place, land.harbour));
        let crafts = crafts.collect::<Result<Vec<_>>>()?;
        let hero = Hero::new(&mut world, land.start)?;
        Ok(Self {
            flagship: crafts.first().map(|craft| craft.id),
            focus: land.start,
            world,
            land,
            crafts,
            hero,
            cutter: None,
            victim: None,
            merged: None,
            impacts: Vec::new(),
            random: Random::new(settings.seed),
            ticks: 0,
            hits: Vec::new(),
            found: Vec::new(),
            ids: Vec::new(),
        })
    }

    /// The terrain, the ships and the character.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The character.
    pub fn hero(&self) -> Id {
        self.hero.id
    }

    /// The ships, and the pieces that have come loose from them or from the terrain.
    pub fn crafts(&self) -> impl Iterator<Item = Id> {
        self.crafts.iter().map(|craft| craft.id)
    }

    /// What the ships ran into in the last tick.
    pub fn impacts(&self) -> &[Impact] {
        &self.impacts
    }

    /// How many solid tiles there are in all.
    pub fn tiles(&self) -> u64 {
        self.world.ids().filter_map(|id| self.world.tiles(id)).map(|grid| grid.len()).sum()
    }

    fn fly(&mut self, input: &Input) -> Result<()> {
        for craft in &mut self.crafts {
            let pad = input.pads[1].filter(|_| Some(craft.id) == self.flagship);
            craft.steer(&mut self.world, pad, self.land.harbour, &mut self.random)?;
        }
        self.world.step(TICK, &mut self.impacts)?;
        let Self { world, crafts, land, merged, .. } = self;
        let is_lost =
            |craft: &Craft| world.center_of_mass(craft.id).is_none_or(|at| land.has_lost(at));
        if let Some(place) = crafts.iter().position(is_lost) {
            world.remove(crafts.remove(place).id);
            *merged = None;
        }
        Ok(())
    }

    fn walk(&mut self, input: &Input) -> Result<()> {
        let pad = input.pads[0].unwrap_or_else(|| self.hero.bot(&self.world));
        let mut at = self.hero.advance(&mut self.world, pad, &mut self.hits)?;
        if self.land.has_lost(at) {
            at = self.land.start;
            self.world.set_position(self.hero.id, at)?;
        }
        if self.crafts.iter().any(|craft| Some(craft.id) == self.hero.deck && craft.has_helm) {
            self.flagship = self.hero.deck;
        }
        self.focus += (at - self.focus) * 0.08;
        Ok(())
    }
}

impl Scene for Ship {
    fn tick(&mut self, input: &Input) -> Result<Duration> {
        let start = Instant::now();
        self.ticks = self.ticks.wrapping_add(1);
        self.use_tools(input)?;
        // Decks move before their riders.
        self.fly(input)?;
        self.walk(input)?;
        Ok(start.elapsed())
    }

    fn set_method(&mut self, method: Method) {
        self.world.set_method(method);
    }

    fn state(&self) -> u64 {
        State::of(&self.world).vector(self.hero.velocity).0
    }

    fn counts(&self) -> Counts {
        Counts {
            objects: self.world.len(),
            tests: None,
            pairs: self.impacts.len() + self.hits.len(),
        }
    }

    fn caption(&self) -> String {
        let (tiles, crafts) = (self.tiles(), self.crafts.len());
        let Some((merge, grids)) = &self.merged else {
            return format!("{tiles} solid tiles, ships and loose pieces: {crafts}");
        };
        let rects: usize = grids.iter().map(|(_, rects)| rects.len()).sum();
        let name =
            MERGES.iter().find(|(known, _)| known == merge).map_or("this", |&(_, name)| name);
        format!("{tiles} solid tiles, {rects} rectangles by the {name} merge")
    }

    fn view(&self) -> Aabb {
        Aabb::around(self.focus + Vec2::new(0.0, VIEW.y / 8.0), VIEW)
    }

    fn draw(&mut self, canvas: &mut Canvas, overlays: &Overlays) {
        self.draw_sky(canvas);
        if overlays.shapes {
            self.draw_solids(canvas);
        }
        match overlays.merge {
            Some(merge) => self.draw_merge(canvas, merge),
            None => self.merged = None,
        }
        if overlays.cells {
            canvas.cells(&self.world);
        }
        if overlays.contacts {
            canvas.impacts(&self.impacts);
            self.hits.iter().for_each(|hit| canvas.contact(hit.point, hit.normal));
        }
    }
}
