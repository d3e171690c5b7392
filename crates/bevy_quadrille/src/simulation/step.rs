//! Moves the crowd and the bodies in the fixed schedule, and writes back where they went.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_ecs::system::SystemParam;
use bevy_math::{Affine3A, Vec2};
use bevy_time::Time;
use bevy_transform::components::Transform;
use quadrille::{Id, MAX_COORDINATE};

use crate::sync::follow::affine_of;
use crate::sync::link::Motion;
use crate::{
    AngularVelocity, Body, Collider, CollisionWorld, CrowdAgent, Gravity, Impact, Velocity,
};

/// Writes colliders' poses to their transforms.
#[derive(SystemParam)]
pub(crate) struct Placer<'w, 's> {
    nodes: Query<'w, 's, (&'static mut Transform, Option<&'static ChildOf>), Allow<Disabled>>,
    /// Those with parents, and how deep each is.
    children: Local<'s, Vec<(usize, Entity)>>,
}

impl Placer<'_, '_> {
    fn place(&mut self, world: &mut CollisionWorld, entities: impl Iterator<Item = Entity>) {
        for entity in entities {
            let parent_of = |&entity: &Entity| self.parent(entity);
            match std::iter::successors(self.parent(entity), parent_of).count() {
                0 => self.write(world, entity, &Affine3A::IDENTITY),
                depth => self.children.push((depth, entity)),
            }
        }
        // A parent may have moved too, so the deepest come last.
        self.children.sort_unstable_by_key(|&(depth, _)| std::cmp::Reverse(depth));
        while let Some((_, entity)) = self.children.pop() {
            let node = |entity| Some((*self.nodes.get(entity).ok()?.0, self.parent(entity)));
            self.write(world, entity, &affine_of(self.parent(entity), &node));
        }
    }

    fn parent(&self, entity: Entity) -> Option<Entity> {
        Some(self.nodes.get(entity).ok()?.1?.parent())
    }

    fn write(&mut self, world: &mut CollisionWorld, entity: Entity, parent: &Affine3A) {
        if let Some(link) = world.links.get_mut(&entity)
            && let Ok((mut transform, _)) = self.nodes.get_mut(entity)
        {
            transform.set_if_neq(link.transform_for_pose(&world.inner, parent, *transform));
        }
    }
}

#[derive(Default)]
pub(crate) struct Crowd {
    entities: Vec<Entity>,
    ids: Vec<Id>,
    deltas: Vec<Vec2>,
    positions: Vec<quadrille::Vec2>,
}

type IsAgent = (With<CrowdAgent>, Without<Body>);

pub(crate) fn move_crowd(
    mut world: ResMut<CollisionWorld>,
    time: Res<Time>,
    agents: Query<(Entity, &Velocity), IsAgent>,
    mut placer: Placer,
    mut crowd: Local<Crowd>,
) {
    let Crowd { entities, ids, deltas, positions } = &mut *crowd;
    ids.clear();
    deltas.clear();
    entities.clear();
    for (entity, velocity) in &agents {
        let Some(id) = world.id(entity).filter(|&id| world.inner.is_enabled(id) == Some(true))
        else {
            continue;
        };
        // One bad number, as from normalising a zero vector, should not stop the whole crowd.
        let delta = velocity.0 * time.delta_secs();
        let is_usable = delta.abs().cmple(Vec2::splat(MAX_COORDINATE)).all();
        if !is_usable {
            log::warn!("the agent {entity} stands still, as its velocity is {}", velocity.0);
        }
        entities.push(entity);
        ids.push(id);
        deltas.push(if is_usable { delta } else { Vec2::ZERO });
    }
    match world.inner.move_crowd(ids, deltas, positions) {
        Ok(()) => placer.place(&mut world, entities.iter().copied()),
        Err(error) => log::warn!("the crowd did not move: {error}"),
    }
}

type MayBePushed = (
    With<Body>,
    Or<(Changed<Velocity>, Changed<AngularVelocity>, Changed<Body>, Changed<Collider>)>,
    Allow<Disabled>,
);

pub(crate) fn read_velocities(
    mut world: ResMut<CollisionWorld>,
    bodies: Query<(Entity, &Velocity, &AngularVelocity, Ref<Body>), MayBePushed>,
) {
    for (entity, velocity, spin, body) in &bodies {
        let motion = Motion { linear: velocity.0, angular: spin.0 };
        world.update(entity, |link, inner| link.push(inner, motion, body.is_changed()));
    }
}

pub(crate) fn step(
    mut world: ResMut<CollisionWorld>,
    (time, gravity): (Res<Time>, Res<Gravity>),
    mut placer: Placer,
    mut velocities: Query<(&mut Velocity, &mut AngularVelocity)>,
    mut messages: MessageWriter<Impact>,
    mut impacts: Local<Vec<quadrille::Impact>>,
    mut moved: Local<Vec<Entity>>,
) {
    let world = &mut *world;
    let outcome = world.inner.set_gravity(gravity.0);
    if let Err(error) = outcome.and_then(|()| world.inner.step(time.delta_secs(), &mut impacts)) {
        return log::warn!("the bodies did not move: {error}");
    }
    messages.write_batch(impacts.iter().map(|impact| world.impact(impact)));

    // One that moved in the step before may now have stopped, and so have a new velocity too.
    let earlier = moved.len();
    moved.extend(world.inner.moved_bodies().iter().map(|&id| world.entity(id)));
    for entity in moved.iter() {
        if let Some(link) = world.links.get_mut(entity).filter(|link| !link.is_refused)
            && let Ok((mut velocity, mut spin)) = velocities.get_mut(*entity)
            && link.settings.body.is_some()
        {
            link.motion = Motion::of(&world.inner, link.id);
            velocity.set_if_neq(Velocity(link.motion.linear));
            spin.set_if_neq(AngularVelocity(link.motion.angular));
        }
    }
    moved.drain(..earlier);
    placer.place(world, moved.iter().copied());
}
