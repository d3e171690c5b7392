//! Shows entities between their places at the last two fixed ticks.
//!
//! This is only for show. Colliders, and systems in the fixed schedule, see the true transform.

use bevy_app::{App, FixedFirst, FixedLast, RunFixedMainLoop, RunFixedMainLoopSystems};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::Allow;
use bevy_math::{Quat, Vec2, Vec3Swizzles};
use bevy_reflect::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

/// Smooths the moves that an entity makes in the fixed schedule, by showing it up to a tick late.
///
/// Bodies and agents have it unless you remove it. Add it to a character that you move in
/// `FixedUpdate`. A place or a rotation that you set outside the fixed schedule shows at once.
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(opaque, Component, Clone, Debug, Default, no_auto_register)]
#[require(Transform)]
pub struct Interpolated(Option<(Track<Vec2>, Track<Quat>)>);

/// One part of a transform: where the last tick began and ended, and what was written since.
#[derive(Clone, Copy, Debug)]
struct Track<T> {
    from: T,
    to: T,
    shown: T,
}

impl<T: Copy + PartialEq> Track<T> {
    fn at(value: T) -> Self {
        Self { from: value, to: value, shown: value }
    }

    /// Anything but what was shown is the user's edit.
    fn actual(&self, found: T) -> T {
        if found == self.shown { self.to } else { found }
    }

    fn show(&mut self, found: T, blend: impl FnOnce(T, T) -> T) -> T {
        if found != self.shown {
            *self = Self::at(found);
        }
        self.shown = if self.from == self.to { self.to } else { blend(self.from, self.to) };
        self.shown
    }
}

fn placed(transform: &Transform, position: Vec2, rotation: Quat) -> Transform {
    Transform { translation: position.extend(transform.translation.z), rotation, ..*transform }
}

/// An entity's transform, without the smoothing.
pub(crate) fn actual(transform: &Transform, interpolated: Option<&Interpolated>) -> Transform {
    let Some(Interpolated(Some((position, rotation)))) = interpolated else { return *transform };
    placed(
        transform,
        position.actual(transform.translation.xy()),
        rotation.actual(transform.rotation),
    )
}

type Smoothed<'w, 's> =
    Query<'w, 's, (&'static mut Transform, &'static mut Interpolated), Allow<Disabled>>;

pub(crate) fn build(app: &mut App) {
    let show = show
        .run_if(resource_exists::<Time<Fixed>>)
        .after(RunFixedMainLoopSystems::FixedMainLoop)
        .before(RunFixedMainLoopSystems::AfterFixedMainLoop);
    app.add_systems(FixedFirst, begin_tick)
        .add_systems(FixedLast, end_tick)
        .add_systems(RunFixedMainLoop, show)
        .add_observer(|on: On<Remove, Interpolated>, mut entities: Smoothed| {
            if let Ok((mut transform, interpolated)) = entities.get_mut(on.entity) {
                transform.set_if_neq(actual(&transform, Some(&interpolated)));
            }
        });
}

fn begin_tick(mut entities: Smoothed) {
    for (mut transform, mut interpolated) in &mut entities {
        transform.set_if_neq(actual(&transform, Some(&interpolated)));
        interpolated.0 =
            Some((Track::at(transform.translation.xy()), Track::at(transform.rotation)));
    }
}

fn end_tick(mut entities: Smoothed) {
    for (transform, mut interpolated) in &mut entities {
        if let Some((position, rotation)) = &mut interpolated.0 {
            *position = Track { from: position.from, ..Track::at(transform.translation.xy()) };
            *rotation = Track { from: rotation.from, ..Track::at(transform.rotation) };
        }
    }
}

fn show(time: Res<Time<Fixed>>, mut entities: Smoothed) {
    let fraction = time.overstep_fraction();
    for (mut transform, mut interpolated) in &mut entities {
        if let Some((position, rotation)) = &mut interpolated.0 {
            let position = position.show(transform.translation.xy(), |a, b| a.lerp(b, fraction));
            let rotation = rotation.show(transform.rotation, |a, b| a.slerp(b, fraction));
            transform.set_if_neq(placed(&transform, position, rotation));
        }
    }
}
