//! The plugin, and where its systems run.

use bevy_app::{App, Plugin, PostStartup, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_transform::TransformSystems;

use crate::follow::{observe_components, sync_colliders};
use crate::messages::write_messages;
use crate::{ColliderRefused, CollisionBegan, CollisionEnded, CollisionWorld};

/// Keeps a [`CollisionWorld`] in step with the entities, and writes collision messages.
///
/// Inserts and removals take effect at once. Transforms are read, and messages written, in
/// [`PostUpdate`] unless you name [another schedule](Self::in_schedule).
#[derive(Clone, Debug)]
pub struct QuadrillePlugin {
    schedule: InternedScheduleLabel,
}

/// The plugin's systems, in the order in which they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum QuadrilleSystems {
    /// Moves the colliders whose transforms have changed.
    Sync,
    /// Writes [`CollisionBegan`], [`CollisionEnded`] and [`ColliderRefused`].
    Messages,
}

impl QuadrillePlugin {
    /// Runs in this schedule. Use `FixedPostUpdate` if the game moves things in `FixedUpdate`.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for QuadrillePlugin {
    fn default() -> Self {
        Self::in_schedule(PostUpdate)
    }
}

impl Plugin for QuadrillePlugin {
    fn build(&self, app: &mut App) {
        use QuadrilleSystems::{Messages, Sync};
        app.init_resource::<CollisionWorld>()
            .add_message::<CollisionBegan>()
            .add_message::<CollisionEnded>()
            .add_message::<ColliderRefused>()
            // Whatever animates transforms runs before they are propagated.
            .configure_sets(
                self.schedule,
                (Sync, Messages).chain().after(TransformSystems::Propagate),
            )
            .add_systems(
                self.schedule,
                (sync_colliders.in_set(Sync), write_messages.in_set(Messages)),
            )
            .add_systems(PostStartup, sync_colliders.in_set(Sync));
        observe_components(app.world_mut());
    }
}
