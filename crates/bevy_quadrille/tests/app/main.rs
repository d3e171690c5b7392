//! The plugin in a headless `App`.

mod bodies;
#[cfg(feature = "debug")]
mod debug;
mod following;
mod interpolation;
mod joints;
#[cfg(feature = "maps")]
mod levels;
mod messages;
mod moves;
mod queries;
mod scenes;
mod splits;
mod tiles;

use std::time::Duration;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;
use bevy_math::Vec2;
use bevy_quadrille::{CollisionFilter, CollisionWorld, Collisions, QuadrillePlugin};
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;

struct Game(App);

impl Game {
    fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((TransformPlugin, QuadrillePlugin::default()));
        Self(app)
    }

    /// A game with 64 ticks a second, and this many frames to a tick.
    fn timed(plugin: QuadrillePlugin, frames: u32) -> Self {
        let (mut app, tick) = (App::new(), Duration::from_secs(1) / 64);
        app.add_plugins((TimePlugin, TransformPlugin, plugin))
            .insert_resource(Time::<Fixed>::from_duration(tick))
            .insert_resource(TimeUpdateStrategy::ManualDuration(tick / frames));
        // No time passes in the first frame.
        app.update();
        Self(app)
    }

    /// A game with a tick in each frame, and a gravity of 10.
    fn falling() -> Self {
        let mut game = Self::timed(QuadrillePlugin::default(), 1);
        game.0.insert_resource(bevy_quadrille::Gravity(Vec2::new(0.0, -10.0)));
        game
    }

    fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.0.update());
    }

    /// Runs some frames, and gathers their messages of one kind.
    fn hear<M: Message>(&mut self, frames: u32) -> Vec<M> {
        let frame = |_| {
            self.0.update();
            self.take()
        };
        (0..frames).flat_map(frame).collect()
    }

    fn get<C: Component + Clone>(&self, entity: Entity) -> C {
        self.0.world().get::<C>(entity).unwrap().clone()
    }

    fn position(&self, entity: Entity) -> Vec2 {
        self.colliders().position(entity).unwrap()
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.0.world_mut().spawn(bundle).id()
    }

    fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.0.world_mut().entity_mut(entity)
    }

    fn transform(&mut self, entity: Entity) -> Mut<'_, Transform> {
        self.0.world_mut().get_mut(entity).unwrap()
    }

    fn colliders(&self) -> &CollisionWorld {
        self.0.world().resource()
    }

    fn at_point(&self, x: f32, y: f32) -> Vec<Entity> {
        let mut found = Vec::new();
        self.colliders().query(CollisionFilter::ALL).at_point(Vec2::new(x, y), &mut found);
        found
    }

    /// Runs `system` once, and applies its commands.
    fn with<T: 'static>(&mut self, system: impl Fn(Collisions) -> T + Send + Sync + 'static) -> T {
        let system = move |collisions: Collisions| [system(collisions)];
        let [outcome]: [T; 1] = self.0.world_mut().run_system_once(system).unwrap();
        outcome
    }

    fn take<M: Message>(&mut self) -> Vec<M> {
        self.0.world_mut().resource_mut::<Messages<M>>().drain().collect()
    }
}

fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

fn scaled(transform: Transform, x: f32, y: f32) -> Transform {
    transform.with_scale([x, y, 1.0].into())
}

fn turned(mut transform: Transform, degrees: f32) -> Transform {
    transform.rotate_z(degrees.to_radians());
    transform
}

#[track_caller]
fn assert_near(found: Vec2, expected: [f32; 2]) {
    assert!(found.abs_diff_eq(expected.into(), 0.01), "{found} is not {expected:?}");
}
