//! Debug drawing reaches Bevy's gizmos.

use bevy_asset::Assets;
use bevy_gizmos::GizmoAsset;
use bevy_gizmos::config::GizmoConfigStore;
use bevy_math::Rect;
use bevy_quadrille::*;

use super::*;

/// Runs a frame, and returns both ends of every line drawn.
fn line_ends(game: &mut Game) -> Vec<Vec2> {
    game.0.update();
    let assets = game.0.world().resource::<Assets<GizmoAsset>>();
    let ends = assets.iter().flat_map(|(_, gizmo)| gizmo.buffer().list_positions.clone());
    ends.map(|end| end.truncate()).collect()
}

#[test]
fn the_outlines_in_view_are_drawn() {
    let mut game = Game::new();
    game.0.init_resource::<Assets<GizmoAsset>>().add_plugins(QuadrilleDebugPlugin);
    for x in [10.0, 90.0] {
        game.spawn((Collider::rect(4.0, 2.0), at(x, 0.0)));
    }
    assert_eq!(line_ends(&mut game).len(), 16);

    let mut store = game.0.world_mut().resource_mut::<GizmoConfigStore>();
    store.config_mut::<ColliderGizmos>().1.view = Some(Rect::new(0.0, -5.0, 20.0, 5.0));
    let ends = line_ends(&mut game);
    assert_eq!(ends.len(), 8);
    assert!(ends.iter().all(|&end| (end - Vec2::X * 10.0).abs() == Vec2::new(2.0, 1.0)));
}
