//! The plugin in a headless `App`.

#[cfg(feature = "debug")]
mod debug;
mod following;
mod messages;
mod moves;
mod queries;
mod tiles;

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::system::RunSystemOnce;
use bevy_math::Vec2;
use bevy_quadrille::{CollisionFilter, CollisionWorld, Collisions, QuadrillePlugin};
use bevy_transform::prelude::*;

struct Game(App);

impl Game {
    fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((TransformPlugin, QuadrillePlugin::default()));
        Self(app)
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
