use crate::support::{Shortcuts, app_with, at, close, near, warnings};
use bevy_asset::Assets;
use bevy_ecs::{prelude::*, system::RunSystemOnce};
use bevy_math::prelude::*;
use bevy_mesh::Mesh;
use bevy_transform::prelude::*;
use plummet_bevy::d2::*;

#[test]
fn bodies_and_characters_keep_their_layers_in_pixels() {
    let mut app = app_with(PhysicsPlugin::default());
    app.insert_resource(Physics::new(engine::World::with_length_unit(50.0).unwrap()));
    let floor = app.spawn((Collider(Shape::rectangle(2000.0, 20.0)), at(0.0, -10.0, -1.0)));
    let parent = app.spawn(at(100.0, 0.0, 2.0).with_scale(Vec3::new(-2.0, 2.0, 1.0)));
    let tilted = at(50.0, 60.0, 3.0).with_rotation(Quat::from_rotation_z(0.3));
    let plank = app.spawn((RigidBody::Dynamic, Collider(Shape::rectangle(40.0, 10.0)), tilted, ChildOf(parent)));
    let input = CharacterInput::walking(100.0 * Vec2::X);
    let walker = app.spawn((CharacterController(Character::new(15.0, 90.0)), input, at(200.0, 0.0, 7.0)));
    app.steps(180);
    near(app.drawn(plank).y, 10.0, 0.2);
    close(app.read::<GlobalTransform>(plank).up(), Vec3::Y, 0.002);
    assert_eq!(app.drawn(plank).z, 5.0);
    close(app.drawn(walker), [500.0, 0.0, 7.0], 2.0);
    assert_eq!(app.read::<CharacterState>(walker).ground, Some(floor));

    let from = app.drawn(plank).truncate().with_y(100.0);
    let ask = move |query: SpatialQuery| query.ray(from, from.with_y(-100.0), QueryFilter::default()).unwrap().unwrap();
    let hit = app.world_mut().run_system_once(ask).unwrap();
    assert!(hit.entity == Some(plank) && (hit.point.y - 20.0).abs() < 0.3);
    assert_eq!(warnings(), [""; 0]);
}

#[test]
fn a_mesh_with_a_hole_holds_a_disc_and_a_motor_turns_a_wheel() {
    let mut app = app_with(PhysicsPlugin::default());
    let ring = app.world_mut().get_resource_or_init::<Assets<Mesh>>().add(Annulus::new(2.0, 3.0));
    app.spawn(MeshCollider::new(ring, MeshFit::Triangles));
    let disc = app.spawn((RigidBody::Dynamic, Collider(Shape::circle(0.5))));
    let wheel = app.spawn((RigidBody::Dynamic, Collider(Shape::circle(0.5)), at(9.0, 0.0, 0.0)));
    app.spawn((
        PhysicsJoint::new(None, wheel, Joint::revolute([9.0, 0.0])),
        JointMotor(Motor::position(1.0).strength(100.0)),
    ));
    app.steps(180);
    near(app.drawn(disc).y, -1.5, 0.02);
    close(app.read::<Transform>(wheel).rotation.to_scaled_axis(), Vec3::Z, 0.01);
}

#[test]
fn a_sprite_that_is_turned_to_face_the_other_way_stays_so() {
    let mut app = app_with(PhysicsPlugin::default());
    app.spawn((Collider(Shape::rectangle(20.0, 1.0)), at(0.0, -0.5, 0.0)));
    let flipped =
        at(0.0, 1.0, 0.0).with_rotation(Quat::from_rotation_z(0.2) * Quat::from_rotation_y(std::f32::consts::PI));
    let sprite = app.spawn((RigidBody::Dynamic, flipped));
    let foot = app.spawn((Collider(Shape::rectangle(2.0, 0.5)), at(1.0, -0.25, 0.0), ChildOf(sprite)));
    app.steps(180);
    close(app.read::<GlobalTransform>(sprite).right(), -Vec3::X, 0.002);
    close(app.read::<GlobalTransform>(sprite).up(), Vec3::Y, 0.002);
    let physics = app.world().resource::<Physics>();
    let centre = physics.body(physics.body_of(sprite).unwrap()).unwrap().center_of_mass();
    close(app.drawn(foot), [centre.x as f32, 0.25, 0.0], 0.005);
}
