//! Notices changes to entities, and passes them on to their colliders.
//!
//! Places come from `Transform`s and not from `GlobalTransform`, which is out of date everywhere
//! but at the end of a frame.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{Allow, QueryFilter};
use bevy_math::Affine3A;
use bevy_transform::components::Transform;

use super::settings::{SettingComponents, Settings};
use crate::simulation::interpolation::{Interpolated, actual};
use crate::{Collider, CollisionWorld, Joint};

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
    world.add_observer(|on: On<Remove, Joint>, mut colliders: ResMut<CollisionWorld>| {
        colliders.remove_joint(on.entity);
    });
    // Bevy's list of removals lasts two frames, which may have no fixed tick. A change lasts.
    world.add_observer(
        |on: On<Remove, ChildOf>, mut nodes: Query<&mut Transform, HoldsColliders>| {
            nodes.get_mut(on.entity).into_iter().for_each(|mut transform| transform.set_changed());
        },
    );
    let mut earlier = world.query_filtered::<Entity, (With<Collider>, Allow<Disabled>)>();
    for entity in earlier.iter(world).collect::<Vec<_>>() {
        read_collider(world, entity);
    }
}

fn queue(mut commands: Commands, entity: Entity, read: fn(&mut World, Entity)) {
    commands.queue(move |world: &mut World| read(world, entity));
}

fn read_collider(world: &mut World, entity: Entity) {
    let described = world.get::<Collider>(entity).cloned().zip(Settings::of(world, entity));
    let affine = affine_in(world, Some(entity));
    let Some(mut colliders) = world.get_resource_mut::<CollisionWorld>() else { return };
    match described {
        Some((collider, settings)) => colliders.insert(entity, collider, settings, &affine),
        None => colliders.remove(entity),
    }
}

fn read_settings(world: &mut World, entity: Entity) {
    if let Some(settings) = Settings::of(world, entity)
        && let Some(mut colliders) = world.get_resource_mut::<CollisionWorld>()
    {
        colliders.update(entity, |link, inner| link.configure(inner, settings));
    }
}

/// An entity's transform, without the smoothing.
pub(crate) fn transform_in(world: &World, entity: Entity) -> Option<Transform> {
    Some(actual(world.get(entity)?, world.get(entity)))
}

/// Where an entity is, by its transform and those of its ancestors. `None` is the root of all.
pub(crate) fn affine_in(world: &World, entity: Option<Entity>) -> Affine3A {
    affine_of(entity, &|entity| {
        Some((transform_in(world, entity)?, world.get(entity).map(ChildOf::parent)))
    })
}

/// The same, from a system.
pub(crate) fn affine_by(nodes: &Nodes, entity: Entity) -> Affine3A {
    affine_of(Some(entity), &|entity| {
        let (transform, interpolated, child_of) = nodes.get(entity).ok()?;
        Some((actual(transform, interpolated), child_of.map(ChildOf::parent)))
    })
}

/// `node` gives an entity's transform and its parent.
pub(crate) fn affine_of(
    entity: Option<Entity>,
    node: &impl Fn(Entity) -> Option<(Transform, Option<Entity>)>,
) -> Affine3A {
    match entity.and_then(node) {
        None => Affine3A::IDENTITY,
        Some((transform, None)) => transform.compute_affine(),
        Some((transform, parent)) => affine_of(parent, node) * transform.compute_affine(),
    }
}

type HasMoved = Or<(Changed<Transform>, Changed<ChildOf>)>;
pub(crate) type HoldsColliders = (Or<(With<Collider>, With<Children>)>, Allow<Disabled>);
pub(crate) type Nodes<'w, 's> = Query<
    'w,
    's,
    (&'static Transform, Option<&'static Interpolated>, Option<&'static ChildOf>),
    Allow<Disabled>,
>;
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
    world: ResMut<CollisionWorld>,
    changed: Query<Entity, (HasMoved, HoldsColliders)>,
    nodes: Nodes,
    families: Families,
    stack: Local<Vec<(Entity, Affine3A)>>,
) {
    sync(world, changed, nodes, families, stack);
}

/// The same, for the entities that pass a filter and their descendants.
pub(crate) fn sync<Tops: QueryFilter>(
    mut world: ResMut<CollisionWorld>,
    changed: Query<Entity, (HasMoved, Tops)>,
    nodes: Nodes,
    families: Families,
    mut stack: Local<Vec<(Entity, Affine3A)>>,
) {
    for top in &changed {
        stack.push((top, affine_by(&nodes, top)));
        while let Some((entity, affine)) = stack.pop() {
            let Ok((has_collider, children)) = families.get(entity) else { continue };
            if has_collider {
                world.update(entity, |link, inner| link.follow(inner, &affine));
            }
            for &child in children.into_iter().flatten() {
                if let Ok((transform, interpolated, _)) = nodes.get(child) {
                    stack.push((child, affine * actual(transform, interpolated).compute_affine()));
                }
            }
        }
    }
}
