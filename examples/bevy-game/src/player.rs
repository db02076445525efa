//! The player's keys, and the camera.

use crate::level::Builder;
use bevy::prelude::*;
use plummet_bevy::d3::*;

#[derive(Component)]
pub struct Player;

/// In m/s.
const WALKING_SPEED: f32 = 4.0;
const THROWING_SPEED: f32 = 12.0;

pub fn steer(keys: Res<ButtonInput<KeyCode>>, player: Single<(&mut CharacterInput, &mut Transform), With<Player>>) {
    use KeyCode::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyS, KeyW};
    let ways = [
        ([ArrowUp, KeyW], Vec3::NEG_Z),
        ([ArrowDown, KeyS], Vec3::Z),
        ([ArrowLeft, KeyA], Vec3::NEG_X),
        ([ArrowRight, KeyD], Vec3::X),
    ];
    let way = ways.into_iter().filter(|it| keys.any_pressed(it.0)).map(|it| it.1).sum::<Vec3>().normalize_or_zero();
    let (mut input, mut transform) = player.into_inner();
    input.walk = WALKING_SPEED * way;
    input.jump |= keys.just_pressed(KeyCode::Space);
    if way != Vec3::ZERO {
        transform.look_to(way, Vec3::Y);
    }
}

pub fn throw(mut builder: Builder, player: Single<&Transform, With<Player>>) {
    let hand = player.translation + 1.2 * Vec3::Y + 0.6 * player.forward();
    let velocity = Velocity::linear(THROWING_SPEED * player.forward() + 1.5 * Vec3::Y);
    builder.ball(0.2, hand).insert((velocity, Mass(8.0), Restitution(0.3), Damping { linear: 0.1, angular: 1.0 }));
}

/// The camera comes closer when something is in the way.
pub fn follow(
    query: SpatialQuery,
    player: Single<(Entity, &Transform), With<Player>>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Player>)>,
) -> Result {
    let head = player.1.translation + 1.5 * Vec3::Y;
    let wanted = head + Vec3::new(1.5, 3.0, 7.0);
    let hit = query.ray(head, wanted, QueryFilter::default().ignoring(&[player.0]))?;
    let eye = hit.map_or(wanted, |hit| head.move_towards(wanted, (hit.distance - 0.2).max(1.0)));
    **camera = Transform::from_translation(eye).looking_at(head - 2.0 * Vec3::Z, Vec3::Y);
    Ok(())
}
