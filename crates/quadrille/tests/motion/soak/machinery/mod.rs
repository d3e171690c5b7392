//! A soak in which everything moves: machines push, carry and crush walkers, balls and crates,
//! in any order.
//!
//! To add a kind of thing, give it a `Role`, put it in `Scene::add_stack`, and move it in `Run::act`.

mod geometry;
mod scene;
mod watch;

use quadrille::{Hit, Impact, Move, Pose, Rotation, Tile, Vec2};

use self::geometry::pieces_of;
use self::scene::{Role, Scene};
use self::watch::{Report, Watch};

const TICK: f32 = 1.0 / 60.0;
const GRAVITY: f32 = 30.0;
/// In metres a second. Nothing then goes far enough in a tick to get round a corner.
const TOP_SPEED: f32 = 9.0;

struct Run {
    scene: Scene,
    /// One for each of the scene's first parts, which include all of its things.
    watches: Vec<Watch>,
    hits: Vec<Hit>,
    impacts: Vec<Impact>,
    /// How many moves there were in all, and how many were carried and squeezed.
    counts: [u64; 3],
}

/// Plays one scene for each seed. Panics if anything crosses a solid, or goes down through a ledge
/// unasked. Returns a summary.
pub fn soak_machinery(seeds: impl IntoIterator<Item = u64>, ticks: u32) -> String {
    let (mut counts, mut faults) = ([0; 3], Vec::new());
    for seed in seeds {
        let scene = Scene::new(seed);
        let watches = scene.parts.iter().map(|_| Watch::default()).collect();
        let mut run = Run { scene, watches, hits: Vec::new(), impacts: Vec::new(), counts };
        let mut play =
            |tick| run.play(tick).map_err(|it| format!("seed {seed}, tick {tick}: {it}"));
        faults.extend((1..=ticks).try_for_each(&mut play).err());
        counts = run.counts;
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    let [moves, carried, squeezed] = counts;
    assert!(carried > moves / 100 && squeezed > moves / 1000, "too tame: {counts:?}");
    format!("no fault in {moves} moves, of which {carried} were carried and {squeezed} squeezed")
}

impl Run {
    /// Gives each part its turn, and the bodies their step, in a random order.
    fn play(&mut self, tick: u32) -> Result<(), String> {
        let count = self.scene.parts.len();
        let mut order: Vec<_> = (0..=count).collect();
        self.scene.random.shuffle(&mut order);
        order
            .into_iter()
            .try_for_each(|at| if at == count { self.step() } else { self.act(at, tick) })
    }

    fn act(&mut self, at: usize, tick: u32) -> Result<(), String> {
        let id = self.scene.parts[at].id;
        match self.scene.parts[at].role {
            Role::Scenery => {}
            Role::Machine { home, swing, tilt, pace, is_body } => {
                let world = &mut self.scene.world;
                let wave = |tick: u32| Rotation::radians(pace * tick as f32).sin();
                if is_body {
                    world.set_velocity(id, swing * ((wave(tick) - wave(tick - 1)) / TICK)).unwrap();
                } else {
                    let rotation = home.rotation * Rotation::radians(tilt * wave(2 * tick));
                    world
                        .set_pose(id, Pose::new(home.position + swing * wave(tick), rotation))
                        .unwrap();
                }
                self.dig(at);
                self.refresh(at);
            }
            Role::Walker { .. } => return self.walk(at),
            Role::Ball | Role::Crate => {
                let scene = &mut self.scene;
                let mut velocity = scene.in_metres(scene.world.velocity(id).unwrap());
                if scene.random.u8(..100) == 0 {
                    velocity = Vec2::new(scene.between(-6.0, 6.0), scene.between(0.0, 9.0));
                }
                velocity *= (TOP_SPEED / velocity.length()).min(1.0);
                scene.world.set_velocity(id, scene.vector(velocity)).unwrap();
            }
        }
        Ok(())
    }

    /// Now and then, digs a cell from a grid, and sends the pieces their own ways.
    fn dig(&mut self, at: usize) {
        let (scene, mut pieces) = (&mut self.scene, Vec::new());
        let id = scene.parts[at].id;
        if scene.world.tiles(id).is_none() || scene.random.u8(..200) != 0 {
            return;
        }
        scene.world.set_tile(id, [scene.random.i32(-2..2), 0], Tile::EMPTY).unwrap();
        scene.world.split_islands(id, &mut pieces).unwrap();
        self.watches.iter_mut().for_each(|watch| watch.forget(id));
        for piece in pieces {
            let mut role = scene.parts[at].role.clone();
            if let Role::Machine { swing, is_body: true, .. } = &mut role {
                *swing = swing.perp();
            }
            scene.add(piece, role);
        }
    }

    fn walk(&mut self, at: usize) -> Result<(), String> {
        let (id, scene) = (self.scene.parts[at].id, &mut self.scene);
        let Role::Walker { mover, mut velocity, mut run, grounded } = scene.parts[at].role else {
            unreachable!()
        };
        if scene.random.u8(..60) == 0 {
            run = [0.0, scene.between(-6.0, 6.0)][scene.random.usize(..2)];
        }
        let jumps = grounded && scene.random.u8(..120) == 0;
        velocity.y = if jumps { TOP_SPEED } else { (velocity.y - GRAVITY * TICK).max(-TOP_SPEED) };
        let (dropped, is_long) = (scene.random.u8(..200) == 0, scene.random.u8(..200) == 0);
        let mut delta = Vec2::new(run, velocity.y) * TICK;
        if is_long {
            delta = Vec2::new(scene.between(-9.0, 9.0), scene.between(-3.0, 9.0));
        }
        let turn = if at.is_multiple_of(8) { -run * TICK } else { 0.0 };
        let request = Move::by(scene.vector(delta)).drop_through(dropped).turn(turn);
        let moved = scene.world.move_with(id, request, &mover, &mut self.hits).unwrap();
        velocity.y = (scene.in_metres(moved.deflected).y / TICK).min(TOP_SPEED);
        scene.parts[at].role = Role::Walker { mover, velocity, run, grounded: moved.grounded };
        self.counts[1] += u64::from(moved.carried != Vec2::ZERO);
        self.counts[2] += u64::from(moved.squeezed);

        self.refresh(at);
        let (squeezed, hits) = (Some(moved.squeezed), &self.hits.clone());
        let (is_airborne, carried) = (!moved.grounded, moved.carried);
        self.check(at, Report { squeezed, dropped, is_long, is_airborne, carried, hits })?;
        self.watches[at].is_dropping &= !moved.grounded;
        Ok(())
    }

    fn step(&mut self) -> Result<(), String> {
        self.scene.world.step(TICK, &mut self.impacts).unwrap();
        for at in 0..self.scene.parts.len() {
            if matches!(
                self.scene.parts[at].role,
                Role::Ball | Role::Crate | Role::Machine { is_body: true, .. }
            ) {
                self.refresh(at);
            }
        }
        for at in 0..self.watches.len() {
            if matches!(self.scene.parts[at].role, Role::Ball | Role::Crate) {
                self.check(at, Report::default())?;
            }
        }
        Ok(())
    }

    fn refresh(&mut self, at: usize) {
        let part = &mut self.scene.parts[at];
        part.pieces = pieces_of(&self.scene.world, part.id);
    }

    fn check(&mut self, at: usize, report: Report) -> Result<(), String> {
        self.counts[0] += 1;
        let (thing, scene) = (&self.scene.parts[at], &self.scene);
        let kind = if report.squeezed.is_some() { "walker" } else { "body" };
        let fault = self.watches[at].check(scene, thing, report);
        fault.map_err(|fault| format!("{kind} {:?}: {fault}", thing.id))
    }
}
