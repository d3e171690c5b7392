//! Makes any sequence of calls on a world and on a plain list, which answers by testing every
//! collider, and panics where they differ. Seeded tests and the fuzzer both run it.

mod cells;
mod crowds;
mod dice;
mod edits;
mod item;
mod joints;
mod motion;
mod pairs;
mod queries;
mod rigid;
mod settings;
mod tile_edits;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use quadrille::{Id, JointId, Result, Vec2, World};

use self::dice::Dice;
use self::item::Item;

/// What the world ought to hold.
#[derive(Clone, Default)]
struct Plain {
    items: BTreeMap<Id, Item>,
    removed: BTreeSet<Id>,
    joints: BTreeSet<JointId>,
    /// Those that have been movers or bodies.
    moved: BTreeSet<Id>,
    /// Those that have been in a crowd.
    agents: BTreeSet<Id>,
    /// The pairs at the last call for events, with their tags then.
    touching: BTreeMap<(Id, Id), [u64; 2]>,
}

struct Run<'a> {
    dice: Dice<'a>,
    world: World,
    plain: Plain,
    saved: (World, Plain),
    /// How many answers were not empty.
    found: usize,
}

/// Prints what was being asked, if a check fails while it lives.
struct Question<T: Debug>(T);

impl<T: Debug> Drop for Question<T> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("when asked about {:?}", self.0);
        }
    }
}

/// The first entry that one of two lists lacks.
fn odd_one_out<'a, T: PartialEq>(a: &'a [T], b: &'a [T]) -> Option<&'a T> {
    b.iter().chain(a).find(|entry| !a.contains(entry) || !b.contains(entry))
}

/// Makes a call, which must change nothing if it fails.
#[track_caller]
fn attempt<T>(world: &mut World, call: impl FnOnce(&mut World) -> Result<T>) -> Result<T> {
    let before = world.checksum();
    let result = call(world);
    assert!(result.is_ok() || world.checksum() == before, "{:?} did something", result.err());
    result
}

/// A copy that has been saved and loaded.
fn through_bytes(world: &World) -> World {
    let (mut bytes, mut again) = (Vec::new(), Vec::new());
    world.save(&mut bytes);
    let mut loaded = World::load(&bytes).unwrap();
    loaded.set_method(world.method());
    loaded.save(&mut again);
    assert!(again == bytes && loaded.checksum() == world.checksum());
    loaded
}

/// How a run begins.
#[derive(Clone, Copy)]
pub struct Stage {
    /// Seeds the first colliders.
    pub seed: u64,
    pub colliders: usize,
    /// The lowest corner of the square that usual points lie in.
    pub origin: Vec2,
    pub side: f32,
    /// How many numbers in 256 are replaced by hostile ones.
    pub hostility: u8,
}

/// More than an insert uses on average.
const BYTES_PER_COLLIDER: usize = 80;

/// [`play`], on a stage that the first bytes choose.
pub fn play_any(bytes: &[u8]) {
    let Some((&[seed, choice], calls)) = bytes.split_first_chunk() else { return };
    let choice = usize::from(choice);
    // Most indexes treat a few boxes as a special case.
    let colliders = [0, 2, 2, 6, 6, 6, 24, 140][choice % 8];
    let origin = [[-6.0; 2], [-6.0; 2], [3e4, -4e6], [-1e9; 2]][choice / 8 % 4].into();
    let hostility = [0, 6, 24, 80][choice / 32 % 4];
    play(Stage { seed: seed.into(), colliders, origin, side: 12.0, hostility }, calls);
}

/// Makes the calls that `bytes` choose. Returns the share of them that found something, to show
/// that there was something to compare.
pub fn play(stage: Stage, bytes: &[u8]) -> f32 {
    let mut opening = vec![0; BYTES_PER_COLLIDER * stage.colliders];
    fastrand::Rng::with_seed(stage.seed).fill(&mut opening);
    let (world, plain, saved) = Default::default();
    let mut run = Run { dice: Dice { bytes: &opening, stage }, world, plain, saved, found: 0 };
    (0..stage.colliders).for_each(|_| run.insert());
    run.dice.bytes = bytes;
    run.save();
    let mut calls = 0;
    while !run.dice.bytes.is_empty() {
        run.call();
        calls += 1;
    }
    run.check_events();
    run.found as f32 / calls.max(1) as f32
}

impl Run<'_> {
    fn call(&mut self) {
        match self.dice.below(128) {
            0..12 => self.insert(),
            12..50 => self.edit(),
            50..53 => self.move_all(),
            53..57 => self.world.set_method(self.dice.method()),
            57 => self.world.prepare(),
            58 => {
                // Going on with the copy shows that it holds everything.
                self.save();
                std::mem::swap(&mut self.saved.0, &mut self.world);
            }
            59 => {
                self.world.clone_from(&self.saved.0);
                self.plain.clone_from(&self.saved.1);
            }
            60..64 => self.check_pairs(),
            90..93 => self.world = through_bytes(&self.world),
            64..66 => self.check_events(),
            66..74 => self.edit_tiles(),
            74..79 => self.check_cells(),
            79 => self.check_lines(),
            80..90 => self.check_motion(),
            93..105 => self.check_rigid(),
            _ => self.check_query(),
        }
        assert!(self.world.joint_ids().eq(self.plain.joints.iter().copied()));
    }

    fn save(&mut self) {
        self.saved.0.clone_from(&self.world);
        self.saved.1.clone_from(&self.plain);
    }

    /// Any collider that passes `test`.
    fn pick_where(&mut self, test: impl Fn(&Item) -> bool) -> Option<Id> {
        let mut ids = self.plain.items.iter().filter(|(_, item)| test(item)).map(|(&id, _)| id);
        ids.nth(self.dice.below(ids.clone().count()))
    }

    fn pick(&mut self) -> Option<Id> {
        self.pick_where(|_| true)
    }

    fn pick_grid(&mut self) -> Option<Id> {
        self.pick_where(|item| item.shape().is_none())
    }
}
