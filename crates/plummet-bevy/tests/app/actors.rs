use crate::support::*;

#[test]
fn a_character_walks_jumps_and_keeps_its_rotation() {
    let mut app = grounded();
    app.spawn((cuboid(1.0, 9.0, 9.0), at(3.5, 0.0, 0.0)));
    let walker = app.spawn(CharacterController(Character::new(0.3, 1.8)));
    app.edit::<CharacterInput>(walker).walk = 2.0 * Vec3::X;
    for _ in 0..288 {
        app.edit::<Transform>(walker).rotate_y(0.005);
        app.frame(1.0 / 144.0);
    }
    close(app.drawn(walker), [2.68, 0.0, 0.0], 0.01);
    near(app.read::<Transform>(walker).rotation.to_scaled_axis().y, 1.44, 0.001);
    let state = app.read::<CharacterState>(walker);
    assert!(state.is_on_ground() && state.velocity.length() < 1e-4);

    app.edit::<CharacterInput>(walker).jump = true;
    app.steps(25);
    near(app.drawn(walker).y, 4.0 * 4.0 / (2.0 * 9.81), 0.04);
    assert!(!app.read::<CharacterInput>(walker).jump && !app.read::<CharacterState>(walker).is_on_ground());
    app.edit::<Transform>(walker).translation = Vec3::new(10.0, 0.0, 0.0);
    app.steps(1);
    close(app.drawn(walker), [10.0, 0.0, 0.0], 0.04);
}

#[test]
fn a_vehicle_drives_and_its_wheels_follow() {
    let mut app = grounded();
    let wheels = [[0.8, 1.3], [-0.8, 1.3], [0.8, -1.3], [-0.8, -1.3]].map(|[x, z]| Wheel::at([x, -0.1, z]));
    let controller = VehicleController::new(wheels).tuning(Tuning::new().top_speed(10.0));
    let car = app.spawn((controller, cuboid(1.7, 0.7, 3.8), Mass(1300.0), at(0.0, 0.9, 0.0)));
    let wheel = app.spawn((WheelOf(2), ChildOf(car)));
    app.edit::<VehicleInput>(car).throttle = 1.0;
    app.steps(480);
    assert_eq!(warnings(), [""; 0]);
    close(app.read::<Velocity>(car).linear, 10.0 * Vec3::Z, 0.5);
    close(app.drawn(wheel), (app.drawn(car) + Vec3::new(0.8, 0.0, -1.3)).with_y(0.35), 0.02);
    app.entity(car).remove::<VehicleController>();
    app.steps(60);
    near(app.drawn(car).y, 0.35, 0.02);
    assert_eq!((app.physics().vehicles().count(), warnings().len()), (0, 0));
}

#[test]
fn a_rope_starts_at_its_transform_and_goes_with_its_entity() {
    let mut app = grounded();
    let rope = SoftBody::rope((0..9_u8).map(|i| [0.25 * f32::from(i), 0.0, 0.0])).pinned(|at| at.x == 0.0).damping(3.0);
    let rope = app.spawn((Soft(rope), at(4.0, 5.0, 0.0)));
    app.steps(400);
    let handle = app.physics().soft_body_of(rope).unwrap();
    close(app.physics().soft_body(handle).unwrap().center_of_mass().to_vec3(), [4.0, 4.0, 0.0], 0.05);
    app.entity(rope).despawn();
    app.steps(1);
    assert!(app.physics().soft_body(handle).is_err());
}

#[test]
fn a_character_passes_through_what_it_carries_and_is_no_body_itself() {
    let mut app = grounded();
    app.listen::<SensorMessage>();
    let character = (CharacterController(Character::new(0.3, 1.8)), CharacterInput::walking(Vec3::X));
    let walker = app.spawn((character, RigidBody::Kinematic, ball(0.5)));
    let shield = app.spawn((cuboid(0.2, 1.0, 1.0), at(0.3, 1.0, 0.0), ChildOf(walker)));
    app.spawn((ball(2.0), Sensor, ChildOf(walker)));
    app.steps(120);
    warned_once(walker, "capsule of its own");
    close(app.drawn(walker), [2.0, 0.0, 0.0], 0.03);
    close(app.place(shield), [2.3, 1.0, 0.0], 0.03);
    assert!(app.heard::<SensorMessage>().iter().all(|visit| visit.visitor != Some(walker)));
}

#[test]
fn a_character_under_its_platform_is_drawn_where_it_is() {
    let mut app = app_with(PhysicsPlugin::default());
    let platform = app.spawn((RigidBody::Kinematic, cuboid(9.0, 1.0, 9.0), Velocity::linear(Vec3::X)));
    let rider = app.spawn((CharacterController(Character::new(0.3, 1.8)), at(0.0, 0.5, 0.0), ChildOf(platform)));
    (0..432).for_each(|_| app.frame(1.0 / 144.0));
    close(app.drawn(rider), [3.0, 0.5, 0.0], 0.05);
}

#[test]
fn a_crouching_character_gets_under_a_beam() {
    let mut app = grounded();
    app.spawn((cuboid(1.0, 1.0, 9.0), at(1.5, 1.7, 0.0)));
    let walker = app.spawn((CharacterController(Character::new(0.3, 1.8)), CharacterInput::walking(Vec3::X)));
    app.steps(120);
    assert!(app.drawn(walker).x < 1.0);
    app.edit::<CharacterInput>(walker).crouch = Some(1.0);
    app.steps(120);
    assert!(app.drawn(walker).x > 2.5);
}

#[test]
fn a_trailer_stays_hitched_to_a_car_that_is_built_anew() {
    let mut app = space();
    let controller = VehicleController::new([-1.0, 1.0].map(|z| Wheel::at([0.0, 0.0, z])));
    let velocity = Velocity::linear(10.0 * Vec3::Z);
    let car = app.spawn((controller.clone(), block(0.0, 0.0, 0.0), velocity));
    let trailer = app.spawn((block(0.0, 0.0, -4.0), velocity));
    app.spawn(PhysicsJoint::new(car, trailer, Joint::ball([0.0, 0.0, -2.0])));
    app.steps(120);
    app.entity(car).insert((controller, Impulse { linear: 2000.0 * Vec3::X, angular: Vec3::ZERO }));
    app.steps(120);
    let hitch = |entity, z| app.read::<GlobalTransform>(entity).transform_point(z * Vec3::Z);
    close(hitch(car, -2.0), hitch(trailer, 2.0), 0.01);
    near(app.place(car).z, 40.0, 0.5);
}

#[test]
fn a_character_knows_the_slope_and_the_velocity_of_its_ground() {
    let (mut app, tilt) = (app_with(PhysicsPlugin::default()), Quat::from_rotation_z(0.2));
    let place = at(0.0, -0.6, 0.0).with_rotation(tilt);
    app.spawn((RigidBody::Kinematic, cuboid(9.0, 1.0, 9.0), place, Velocity::linear(Vec3::Z)));
    let rider = app.spawn(CharacterController(Character::new(0.3, 1.8)));
    app.steps(60);
    let state = app.read::<CharacterState>(rider);
    close(state.ground_normal.unwrap(), tilt * Vec3::Y, 0.001);
    close(state.ground_velocity, Vec3::Z, 0.001);

    app.edit::<CharacterInput>(rider).jump = true;
    app.steps(10);
    let state = app.read::<CharacterState>(rider);
    assert_eq!((state.ground_normal, state.ground_velocity), (None, Vec3::ZERO));
}
