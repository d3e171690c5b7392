//! The plugin, and where its systems run.

use bevy_app::{App, FixedPostUpdate, Plugin, PostStartup, PostUpdate};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_transform::TransformSystems;

use crate::messages::write_messages;
use crate::simulation::interpolation;
use crate::simulation::joints::{read_joints, report_broken_joints};
use crate::simulation::step::{move_crowd, read_velocities, step};
use crate::sync::follow::{HoldsColliders, observe_components, sync, sync_colliders};
use crate::*;

/// Keeps a [`CollisionWorld`] in step with the entities, and writes collision messages.
///
/// Inserts and removals take effect at once. Transforms are read, and messages written, in
/// [`PostUpdate`] unless you name [another schedule](Self::in_schedule). Bodies and agents move
/// in [`FixedPostUpdate`], which needs Bevy's `TimePlugin`.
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
    /// Moves the crowd and the bodies, and writes [`Impact`] and [`JointBroken`]. It is always in
    /// `FixedPostUpdate`, and has a sync of its own.
    Step,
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
        use QuadrilleSystems::{Messages, Step, Sync};
        let has_crowd = any_with_component::<CrowdAgent>;
        let has_bodies = any_with_component::<Body>;
        let steps = (
            sync::<HoldsColliders>,
            move_crowd.run_if(has_crowd),
            (read_velocities, read_joints, step, report_broken_joints).chain().run_if(has_bodies),
            // Colliders on the children of what has moved.
            sync::<With<Children>>,
        );
        app.init_resource::<CollisionWorld>()
            .init_resource::<Gravity>()
            .add_message::<CollisionBegan>()
            .add_message::<CollisionEnded>()
            .add_message::<ColliderRefused>()
            .add_message::<Impact>()
            .add_message::<JointBroken>()
            .add_message::<JointRefused>()
            // Whatever animates transforms runs before they are propagated.
            .configure_sets(
                self.schedule,
                (Sync, Messages).chain().after(TransformSystems::Propagate),
            )
            .configure_sets(FixedPostUpdate, Step.after(Sync).before(Messages))
            .add_systems(
                self.schedule,
                (sync_colliders.in_set(Sync), write_messages.in_set(Messages)),
            )
            .add_systems(
                FixedPostUpdate,
                steps.chain().in_set(Step).run_if(has_crowd.or_else(has_bodies)),
            )
            .add_systems(PostStartup, sync_colliders.in_set(Sync));
        interpolation::build(app);
        register_types(app);
        observe_components(app.world_mut());
    }
}

fn register_types(app: &mut App) {
    // A tuple registers the types in it.
    app.register_type::<(Collider, CollisionLayers, Sensor, FixedCollider, ColliderDisabled, OneWay)>()
        .register_type::<(Body, Velocity, AngularVelocity, Mass, Density, Friction, Bounciness)>()
        .register_type::<(GravityScale, LinearDamping, AngularDamping, RotationLocked)>()
        .register_type::<(SurfaceSpeed, TileMaterials)>()
        .register_type::<(CrowdAgent, Gravity, Interpolated, Joint, SplitFrom)>();
}
