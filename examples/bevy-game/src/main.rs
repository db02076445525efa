//! Topple: knock every crate off its pedestal. The arrows or WASD walk, space jumps, F throws a ball, R starts again, and
//! G shows the colliders.

mod level;
mod player;

use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use level::{Crate, Lawn, Piece};
use plummet_bevy::d3::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, PhysicsPlugin::default(), PhysicsGizmosPlugin))
        .insert_resource(ClearColor(Color::srgb(0.62, 0.78, 0.92)))
        .insert_resource(GlobalAmbientLight { brightness: 400.0, ..default() })
        .add_systems(Startup, (set_stage, level::build, toggle_gizmos))
        .add_systems(
            Update,
            (player::steer, player::throw.run_if(input_just_pressed(KeyCode::KeyF)), player::follow).chain(),
        )
        .add_systems(Update, (clear, level::build).chain().run_if(input_just_pressed(KeyCode::KeyR)))
        .add_systems(Update, toggle_gizmos.run_if(input_just_pressed(KeyCode::KeyG)))
        .add_systems(Update, (count_fallen, show_score).chain())
        .add_systems(FixedUpdate, level::move_ferry)
        .run()
}

fn set_stage(mut commands: Commands) {
    commands.spawn((Camera3d::default(), Tonemapping::None));
    let sun = DirectionalLight { illuminance: 2500.0, shadow_maps_enabled: true, ..default() };
    commands.spawn((sun, Transform::from_xyz(4.0, 9.0, 6.0).looking_at(Vec3::ZERO, Vec3::Y)));
}

fn clear(mut commands: Commands, pieces: Query<Entity, With<Piece>>) {
    pieces.iter().for_each(|piece| commands.entity(piece).despawn());
}

fn toggle_gizmos(mut store: ResMut<GizmoConfigStore>) {
    store.config_mut::<PhysicsGizmosPlugin>().0.enabled ^= true;
}

/// A crate that touches the lawn is out, and turns grey.
fn count_fallen(
    mut commands: Commands,
    mut contacts: MessageReader<ContactMessage>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    lawn: Single<Entity, With<Lawn>>,
    crates: Query<(), With<Crate>>,
) {
    for fallen in contacts.read().filter_map(|contact| contact.other_than(*lawn)).filter(|&it| crates.contains(it)) {
        commands
            .entity(fallen)
            .try_remove::<Crate>()
            .try_insert(MeshMaterial3d(materials.add(Color::srgb(0.5, 0.5, 0.5))));
    }
}

fn show_score(crates: Query<(), With<Crate>>, mut window: Single<&mut Window>) {
    let title = match crates.count() {
        0 => "Topple: you have won. R starts again".to_owned(),
        left => format!("Topple: {left} crates to go. Arrows walk, space jumps, F throws"),
    };
    window.reborrow().map_unchanged(|window| &mut window.title).set_if_neq(title);
}
