//! The messages that the plugin writes, and the system that writes them.

use bevy_ecs::prelude::*;
use bevy_math::{IVec2, Vec2};
use quadrille::EventKind;

use crate::{CollisionError, CollisionWorld};

/// Two colliders touch, and didn't when the plugin last looked.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CollisionBegan {
    /// One of the two.
    pub a: Entity,
    /// The other.
    pub b: Entity,
}

/// Two colliders have parted, or one was changed, switched off or despawned.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CollisionEnded {
    /// One of the two, which may no longer exist.
    pub a: Entity,
    /// The other, which may no longer exist.
    pub b: Entity,
}

/// A collider was switched off until its bad number is mended. This is also logged.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderRefused {
    /// Whose collider it is.
    pub entity: Entity,
    /// What is wrong with it.
    pub error: CollisionError,
}

/// A body met something during a step.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// One of the two.
    pub a: Entity,
    /// The other.
    pub b: Entity,
    /// Where they met.
    pub point: Vec2,
    /// A unit vector from `a` to `b`.
    pub normal: Vec2,
    /// How fast they were closing, which suits a sound's volume.
    pub speed: f32,
    /// The impulse that `b` took along the normal, and `a` against it. It suits breaking things.
    pub impulse: f32,
    /// The cell of `a`, if it is a tile grid.
    pub cell_a: Option<IVec2>,
    /// The cell of `b`, if it is a tile grid.
    pub cell_b: Option<IVec2>,
}

/// A joint broke under its load, or because its cell was dug. Its component is removed.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointBroken {
    /// The entity that had the [`Joint`](crate::Joint).
    pub entity: Entity,
    /// Its first body, or `None` for the world. After a split, that may be a piece.
    pub a: Option<Entity>,
    /// Its second body.
    pub b: Entity,
    /// Where it held `b`.
    pub point: Vec2,
    /// Its last force on `b`.
    pub force: Vec2,
    /// Its last torque on `b`.
    pub torque: f32,
}

/// A joint, or a change to one, was refused. This is also logged. It is tried again when its
/// component next changes.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JointRefused {
    /// The entity that has the [`Joint`](crate::Joint).
    pub entity: Entity,
    /// What is wrong with it.
    pub error: CollisionError,
}

impl Impact {
    /// What `entity` met, if it is one of the two.
    pub fn other(&self, entity: Entity) -> Option<Entity> {
        other_of(self.a, self.b, entity)
    }
}

impl CollisionBegan {
    /// What `entity` met, if it is one of the two.
    pub fn other(&self, entity: Entity) -> Option<Entity> {
        other_of(self.a, self.b, entity)
    }
}

impl CollisionEnded {
    /// What `entity` parted from, if it is one of the two.
    pub fn other(&self, entity: Entity) -> Option<Entity> {
        other_of(self.a, self.b, entity)
    }
}

fn other_of(a: Entity, b: Entity, entity: Entity) -> Option<Entity> {
    if entity == a { Some(b) } else { (entity == b).then_some(a) }
}

pub(crate) fn write_messages(
    mut world: ResMut<CollisionWorld>,
    mut events: Local<Vec<quadrille::Event>>,
    mut began: MessageWriter<CollisionBegan>,
    mut ended: MessageWriter<CollisionEnded>,
    mut refused: MessageWriter<ColliderRefused>,
) {
    // Nothing can have begun or ended in a world that nothing has touched since the last run.
    if !world.is_changed() {
        return;
    }
    let world = world.bypass_change_detection();
    for refusal in world.refusals.drain(..) {
        log::warn!("the collider of entity {} is off: {}", refusal.entity, refusal.error);
        refused.write(refusal);
    }
    if let Err(error) = world.inner.events(&mut events) {
        // A spawn of thousands at one point should not end the game, and no event is lost.
        return log::warn!("collision messages are delayed: {error}");
    }
    for event in events.iter() {
        let (a, b) = (Entity::from_bits(event.tag_a), Entity::from_bits(event.tag_b));
        match event.kind {
            EventKind::Began => _ = began.write(CollisionBegan { a, b }),
            EventKind::Ended => _ = ended.write(CollisionEnded { a, b }),
            _ => {}
        }
    }
}
