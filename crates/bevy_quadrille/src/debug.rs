//! Draws the colliders with gizmos.

use bevy_app::{App, Plugin, PostUpdate};
use bevy_color::Color;
use bevy_color::palettes::basic::{AQUA, FUCHSIA, GRAY, GREEN, LIME, NAVY, RED, YELLOW};
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_math::{Rect, Vec2};
use bevy_reflect::Reflect;
use quadrille::{Aabb, DebugLine, LineKind};

use crate::collisions::results::vec2;
use crate::{CollisionWorld, QuadrilleSystems};

/// Draws every collider's outline, and every joint. Add it after Bevy's own plugins.
///
/// Moving colliders are green, sleeping ones dark green, fixed ones cyan, sensors yellow, and
/// those switched off grey.
#[derive(Clone, Copy, Debug, Default)]
pub struct QuadrilleDebugPlugin;

/// What [`QuadrilleDebugPlugin`] draws. Change it, or switch it off, in the `GizmoConfigStore`.
#[derive(GizmoConfigGroup, Reflect, Clone, Debug, Default)]
#[reflect(no_auto_register)]
#[non_exhaustive]
pub struct ColliderGizmos {
    /// Draws only what is in this area, which matters with a large map. The default is everything.
    pub view: Option<Rect>,
    /// Also draws the cells of the index.
    pub cells: bool,
    /// Also draws each contact's normal, at this length.
    pub contact_length: Option<f32>,
}

impl Plugin for QuadrilleDebugPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<ColliderGizmos>()
            .add_systems(PostUpdate, draw.after(QuadrilleSystems::Messages));
    }
}

fn draw(
    mut world: ResMut<CollisionWorld>,
    mut gizmos: Gizmos<ColliderGizmos>,
    mut lines: Local<Vec<DebugLine>>,
    mut contacts: Local<Vec<quadrille::Contact>>,
) {
    if !gizmos.config.enabled {
        return;
    }
    let ColliderGizmos { view, cells, contact_length } = *gizmos.config_ext;
    let Rect { min, max } = view.unwrap_or(Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY });
    let (world, view) = (&mut world.bypass_change_detection().inner, Aabb::new(min, max));
    let mut draw =
        |line: DebugLine| gizmos.line_2d(vec2(line.from), vec2(line.to), colour(line.kind));
    if cells {
        world.index_lines(view, &mut lines);
        lines.drain(..).for_each(&mut draw);
    }
    world.shape_lines(view, &mut lines);
    lines.drain(..).for_each(&mut draw);
    world.constraint_lines(view, 0.0, &mut lines);
    lines.drain(..).filter(|line| line.kind == LineKind::Joint).for_each(&mut draw);
    if let Some(length) = contact_length
        && world.contacts(&mut contacts).is_ok()
    {
        let lines = contacts.iter().flat_map(|contact| contact.lines(length));
        lines.filter(|line| view.contains_point(line.from)).for_each(draw);
    }
}

fn colour(kind: LineKind) -> Color {
    Color::from(match kind {
        LineKind::Moving => LIME,
        LineKind::Fixed => AQUA,
        LineKind::Sensor => YELLOW,
        LineKind::Index => NAVY,
        LineKind::Contact => RED,
        LineKind::Asleep => GREEN,
        LineKind::Joint => FUCHSIA,
        _ => GRAY,
    })
}
