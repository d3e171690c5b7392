//! Spawns a level's terrain and objects as the children of an entity.

pub(crate) mod asset;

use std::ops::Deref;
use std::sync::Arc;

use bevy_app::{App, Plugin, PreUpdate};
use bevy_asset::AssetTrackingSystems;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::template::FromTemplate;
use bevy_math::Quat;
use bevy_reflect::prelude::*;
use bevy_transform::components::Transform;
use quadrille::Pose;
use quadrille_maps::{BakedLayer, Object, Options, Value};

use self::asset::{LevelAsset, LevelLoader};
use crate::collisions::results::vec2;
use crate::{Collider, FixedCollider, OneWay};

/// Loads Tiled and LDtk files as [`LevelAsset`]s, and spawns them. Add it after Bevy's own plugins.
#[derive(Clone, Copy, Debug, Default)]
pub struct QuadrilleLevelPlugin;

/// Spawns a level as this entity's children once it has loaded, and again if it or this changes.
///
/// ```
/// # use {bevy_asset::prelude::*, bevy_ecs::prelude::*, bevy_quadrille::*};
/// fn load(mut commands: Commands, assets: Res<AssetServer>) {
///     commands.spawn(LevelRoot::new(assets.load("cave.ldtk")));
/// }
///
/// fn furnish(objects: Query<(Entity, &LevelObject), Added<LevelObject>>, mut commands: Commands) {
///     for (entity, object) in objects.iter().filter(|(_, object)| object.class == "Trigger") {
///         commands.entity(entity).insert((object.collider(), Sensor, FixedCollider));
///     }
/// }
/// ```
#[derive(Component, FromTemplate, Reflect, Clone, Debug)]
#[reflect(Component, no_auto_register)]
#[require(Transform, Spawned)]
pub struct LevelRoot {
    /// The file.
    pub level: Handle<LevelAsset>,
    /// Which levels and layers to take, what is solid, and the scale. Whatever they say, y is up.
    #[reflect(ignore)]
    pub options: Options,
}

impl LevelRoot {
    /// The whole file in pixels, by the usual conventions for what is solid.
    pub fn new(level: Handle<LevelAsset>) -> Self {
        Self { level, options: Options::new() }
    }
}

/// Marks a fixed collider of a level, and says which layer it is from.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default, no_auto_register)]
#[non_exhaustive]
pub struct LevelTerrain {
    /// The layer's name.
    pub layer: String,
    /// The name of the LDtk level, or of the map in a Tiled world.
    pub level: Option<String>,
}

/// An object in Tiled, or an entity in LDtk. It dereferences to the [`Object`].
///
/// Its `Transform` is that of its shape, and so the middle of a rectangle. It has no collider until
/// you insert one.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(opaque, Component, Clone, Debug, no_auto_register)]
pub struct LevelObject {
    object: Object,
    /// Those of all the level's objects.
    entities: Arc<[Entity]>,
}

impl LevelObject {
    /// A collider of its shape.
    pub fn collider(&self) -> Collider {
        Collider::new(self.shape.clone())
    }

    /// The entity of the object that a property refers to.
    pub fn follow(&self, reference: &Value) -> Option<Entity> {
        let Value::Object { index, .. } = *reference else { return None };
        self.entities.get(index?).copied()
    }
}

impl Deref for LevelObject {
    type Target = Object;

    fn deref(&self) -> &Object {
        &self.object
    }
}

/// A level could not be spawned with its options. This is also logged.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LevelRefused {
    /// The entity with the [`LevelRoot`].
    pub entity: Entity,
    /// The file, the place in it and the cause.
    pub error: String,
}

/// What a root has spawned, which leaves out any children that the user gave it.
#[derive(Component, Default)]
struct Spawned {
    entities: Vec<Entity>,
    is_current: bool,
}

impl Plugin for QuadrilleLevelPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<LevelAsset>()
            .register_asset_loader(LevelLoader)
            .register_type::<LevelRoot>()
            .register_type::<LevelTerrain>()
            .register_type::<LevelObject>()
            .add_message::<LevelRefused>()
            .add_systems(PreUpdate, spawn_levels.after(AssetTrackingSystems));
    }
}

fn spawn_levels(
    mut roots: Query<(Entity, Ref<LevelRoot>, &mut Spawned)>,
    levels: Res<Assets<LevelAsset>>,
    mut events: MessageReader<AssetEvent<LevelAsset>>,
    mut refused: MessageWriter<LevelRefused>,
    mut commands: Commands,
) {
    let events = Vec::from_iter(events.read());
    for (entity, root, mut spawned) in &mut roots {
        if root.is_changed() || events.iter().any(|event| event.is_modified(&root.level)) {
            spawned.is_current = false;
        }
        let Some(level) = levels.get(&root.level).filter(|_| !spawned.is_current) else { continue };
        spawned.is_current = true;
        match spawn(level, &root.options.clone().y_up(), entity, &mut commands) {
            Ok(entities) => {
                for old in std::mem::replace(&mut spawned.entities, entities) {
                    commands.entity(old).try_despawn();
                }
            }
            Err(error) => {
                log::warn!("the level of entity {entity} was not spawned: {error}");
                refused.write(LevelRefused { entity, error: error.to_string() });
            }
        }
    }
}

type Fallible<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn spawn(
    level: &LevelAsset,
    options: &Options,
    root: Entity,
    commands: &mut Commands,
) -> Fallible<Vec<Entity>> {
    let (baked, objects) = (level.map().bake(options)?, level.map().objects(options)?);
    let terrain = baked.layers().iter().map(colliders).collect::<Fallible<Vec<_>>>()?;
    baked.notes().iter().for_each(|note| log::info!("{note}"));

    let mut spawned = Vec::from_iter(objects.iter().map(|_| commands.spawn(ChildOf(root)).id()));
    let entities = Arc::<[_]>::from(&*spawned);
    for (object, &entity) in objects.iter().zip(&*entities) {
        let component = LevelObject { object: object.clone(), entities: entities.clone() };
        commands.entity(entity).insert((
            component,
            Name::new(object.name.clone()),
            transform(object.shape_pose),
        ));
    }
    for (layer, colliders) in baked.layers().iter().zip(terrain) {
        let name = layer.name().unwrap_or_default();
        let origin = LevelTerrain { layer: name.into(), level: layer.level().map(String::from) };
        for (collider, transform, one_way) in colliders {
            let mut entity = commands.spawn((
                ChildOf(root),
                Name::new(name.to_owned()),
                origin.clone(),
                collider,
                transform,
                FixedCollider,
            ));
            if let Some(one_way) = one_way {
                entity.insert(one_way);
            }
            spawned.push(entity.id());
        }
    }
    Ok(spawned)
}

fn colliders(layer: &BakedLayer) -> Fallible<Vec<(Collider, Transform, Option<OneWay>)>> {
    // Only a world tells a collider's settings.
    let (mut world, mut found) = (quadrille::World::new(), Vec::new());
    for collider in layer.colliders() {
        let id = world.insert(collider)?;
        let shape = world.shape(id).cloned().map(Collider::new);
        let collider = shape.unwrap_or_else(|| Collider::tiles(layer.grid().clone()));
        let one_way = world.one_way(id).map(|facing| OneWay(vec2(facing)));
        found.push((collider, transform(world.pose(id).unwrap_or_default()), one_way));
    }
    Ok(found)
}

fn transform(pose: Pose) -> Transform {
    let turn = Quat::from_rotation_z(pose.rotation.to_radians());
    Transform::from_translation(vec2(pose.position).extend(0.0)).with_rotation(turn)
}
