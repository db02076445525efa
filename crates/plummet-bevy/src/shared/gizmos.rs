//! The engine's debug lines as gizmos.

use super::engine::DebugKind;
use super::{Physics, space};
use bevy_app::prelude::*;
use bevy_color::{Color, palettes::css};
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;

/// Draws colliders, contacts and joints as the last step has left them. The plugin is also the [`GizmoConfigGroup`] that
/// switches them off.
#[derive(Clone, Copy, Debug, Default, bevy_reflect::Reflect, GizmoConfigGroup)]
pub struct PhysicsGizmosPlugin;

impl Plugin for PhysicsGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<Self>().add_systems(PostUpdate, draw);
    }
}

fn draw(physics: Res<Physics>, mut gizmos: Gizmos<PhysicsGizmosPlugin>) {
    if gizmos.config.enabled {
        for line in physics.debug_lines() {
            gizmos.line(space::lift(line.from), space::lift(line.to), color(line.kind));
        }
    }
}

fn color(kind: DebugKind) -> Color {
    Color::from(match kind {
        DebugKind::Awake => css::ORANGE,
        DebugKind::Asleep => css::STEEL_BLUE,
        DebugKind::Kinematic => css::MEDIUM_ORCHID,
        DebugKind::Sensor => css::LIME,
        DebugKind::Contact => css::RED,
        DebugKind::Joint => css::AQUA,
        _ => css::GRAY,
    })
}
