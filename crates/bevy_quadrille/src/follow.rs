//! Notices changes to entities, and passes them on to their colliders.
//!
//! Places come from `Transform`s and not from `GlobalTransform`, which is out of date everywhere
//! but at the end of a frame.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_math::Affine3A;
use bevy_transform::components::Transform;

use crate::link::Settings;
use crate::{Collider, ColliderDisabled, CollisionLayers, CollisionWorld};
use crate::{FixedCollider, OneWay, Sensor};

type SettingComponents =
    (CollisionLayers, Sensor, FixedCollider, OneWay, ColliderDisabled, Disabled);

pub(crate) fn observe_components(world: &mut World) {
    // Each waits for a command, because a component is still there while its removal is observed.
    world.add_observer(|on: On<Insert, Collider>, commands: Commands| {
        queue(commands, on.entity, read_collider);
    });
    world.add_observer(|on: On<Remove, Collider>, commands: Commands| {
        queue(commands, on.entity, read_collider);
    });
    world.add_observer(|on: On<Insert, SettingComponents>, commands: Commands| {
        queue(commands, on.entity, read_settings);
    });
    world.add_observer(|on: On<Remove, SettingComponents>, commands: Commands| {
        queue(commands, on.entity, read_settings);
    });
    let mut earlier = world.query_filtered::<Entity, (With<Collider>, Allow<Disabled>)>();
    for entity in earlier.iter(world).collect::<Vec<_>>() {
        read_collider(world, entity);
    }
}

fn queue(mut commands: Commands, entity: Entity, read: fn(&mut World, Entity)) {
    commands.queue(move |world: &mut World| read(world, entity));
}

fn read_collider(world: &mut World, entity: Entity) {
    let described = world.get::<Collider>(entity).cloned().zip(settings_of(world, entity));
    let affine = affine_in(world, Some(entity));
    let Some(mut colliders) = world.get_resource_mut::<CollisionWorld>() else { return };
    match described {
        Some((collider, settings)) => colliders.insert(entity, collider, settings, &affine),
        None => colliders.remove(entity),
    }
}

fn read_settings(world: &mut World, entity: Entity) {
    if let Some(settings) = settings_of(world, entity)
        && let Some(mut colliders) = world.get_resource_mut::<CollisionWorld>()
    {
        colliders.update(entity, |link, inner| link.configure(inner, settings));
    }
}

fn settings_of(world: &World, entity: Entity) -> Option<Settings> {
    let entity = world.get_entity(entity).ok().filter(EntityRef::contains::<Collider>)?;
    Some(Settings {
        layers: entity.get().copied().unwrap_or_default(),
        is_sensor: entity.contains::<Sensor>(),
        is_fixed: entity.contains::<FixedCollider>(),
        is_enabled: !entity.contains::<ColliderDisabled>() && !entity.contains::<Disabled>(),
        one_way: entity.get::<OneWay>().map(|one_way| one_way.0),
    })
}

/// Where an entity is, by its transform and those of its ancestors. `None` is the root of all.
pub(crate) fn affine_in(world: &World, entity: Option<Entity>) -> Affine3A {
    affine_of(entity, &|entity| Some((world.get(entity)?, world.get(entity))))
}

fn affine_of<'a>(
    entity: Option<Entity>,
    node: &impl Fn(Entity) -> Option<(&'a Transform, Option<&'a ChildOf>)>,
) -> Affine3A {
    match entity.and_then(node) {
        None => Affine3A::IDENTITY,
        Some((transform, None)) => transform.compute_affine(),
        Some((transform, Some(child_of))) => {
            affine_of(Some(child_of.parent()), node) * transform.compute_affine()
        }
    }
}

type MayMoveAnyCollider = (
    Or<(Changed<Transform>, Changed<ChildOf>)>,
    Or<(With<Collider>, With<Children>)>,
    Allow<Disabled>,
);
type Nodes<'w, 's> = Query<'w, 's, (&'static Transform, Option<&'static ChildOf>), Allow<Disabled>>;
type Families<'w, 's> = Query<'w, 's, (Has<Collider>, Option<&'static Children>), Allow<Disabled>>;

/// The system that moves the colliders whose transforms, or whose ancestors', have changed.
///
/// The plugin runs it once a frame. Add it again where a later system must see this frame's
/// changes, as when a character rides a platform:
///
/// ```
/// # use {bevy_app::prelude::*, bevy_ecs::prelude::*, bevy_quadrille::sync_colliders};
/// # fn move_platforms() {}
/// # fn move_player() {}
/// App::new().add_systems(Update, (move_platforms, sync_colliders, move_player).chain());
/// ```
pub fn sync_colliders(
    mut world: ResMut<CollisionWorld>,
    changed: Query<Entity, MayMoveAnyCollider>,
    mut orphaned: RemovedComponents<ChildOf>,
    nodes: Nodes,
    families: Families,
    mut stack: Local<Vec<(Entity, Affine3A)>>,
) {
    for top in changed.iter().chain(orphaned.read()) {
        stack.push((top, affine_of(Some(top), &|entity| nodes.get(entity).ok())));
        while let Some((entity, affine)) = stack.pop() {
            let Ok((has_collider, children)) = families.get(entity) else { continue };
            if has_collider {
                world.update(entity, |link, inner| link.follow(inner, &affine));
            }
            for &child in children.into_iter().flatten() {
                if let Ok((transform, _)) = nodes.get(child) {
                    stack.push((child, affine * transform.compute_affine()));
                }
            }
        }
    }
}
