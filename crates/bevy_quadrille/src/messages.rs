//! The messages that the plugin writes, and the system that writes them.

use bevy_ecs::prelude::*;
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

/// A collider was switched off until its shape or its transform is mended. This is also logged.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ColliderRefused {
    /// Whose collider it is.
    pub entity: Entity,
    /// What is wrong with it.
    pub error: CollisionError,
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
