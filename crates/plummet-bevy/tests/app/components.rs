use crate::support::*;

#[test]
fn forces_impulses_and_velocities_follow_newton() {
    let mut app = space();
    let pushed = app.spawn((block(0.0, 0.0, 0.0), Mass(2.0), Force { linear: 4.0 * Vec3::X, angular: Vec3::ZERO }));
    let struck = app.spawn((block(0.0, 5.0, 0.0), Mass(6.0), Impulse { linear: 3.0 * Vec3::Z, angular: Vec3::Y }));
    let damped = app.spawn((block(0.0, 10.0, 0.0), Velocity::linear(Vec3::X), Damping { linear: 1.0, angular: 0.0 }));
    (0..25).for_each(|_| app.frame(0.040_001));
    close(app.read::<Velocity>(pushed).linear, 2.0 * Vec3::X, 1e-4);
    close(app.read::<Velocity>(struck).linear, 0.5 * Vec3::Z, 1e-6);
    close(app.read::<Velocity>(struck).angular, Vec3::Y, 1e-4);
    near(app.read::<Velocity>(damped).linear.x, (-1.0_f32).exp(), 0.005);
    assert_eq!(app.read::<Impulse>(struck), Impulse::default());

    app.edit::<Velocity>(struck).linear = -Vec3::Z;
    app.steps(1);
    close(app.body(struck).linear_velocity(), -Vec3::Z, 0.0);
}

#[test]
fn removing_a_component_brings_back_the_default() {
    let mut app = app_with(PhysicsPlugin::default());
    let settings =
        (Mass(3.0), Friction(0.9), Restitution(0.8), GravityScale(0.0), CollisionGroup::new("debris"), Sensor);
    let [plain, set] = [app.spawn(block(0.0, 0.0, 0.0)), app.spawn((block(5.0, 0.0, 0.0), settings))];
    let state = |app: &App, entity| {
        let collider = app.physics().collider(app.physics().collider_of(entity).unwrap()).unwrap();
        let body = app.body(entity);
        (body.mass(), body.gravity_scale(), collider.material(), collider.group().to_owned(), collider.is_sensor())
    };
    app.steps(1);
    let material = state(&app, plain).2.friction(0.9).restitution(0.8);
    assert_eq!(state(&app, set), (3.0, 0.0, material, "debris".into(), true));
    app.entity(set).remove::<(Mass, Friction, Restitution, GravityScale, CollisionGroup, Sensor)>();
    app.steps(1);
    assert_eq!(state(&app, set), state(&app, plain));
}

#[test]
fn groups_kinds_and_disabling_take_effect() {
    let mut app = app_with(PhysicsPlugin::default());
    app.physics_mut().ignore_collisions("ghosts", "floor").unwrap();
    app.spawn((cuboid(20.0, 1.0, 20.0), at(0.0, -0.5, 0.0), CollisionGroup::new("floor")));
    let ghost = app.spawn((block(0.0, 2.0, 0.0), CollisionGroup::new("ghosts")));
    let disabled = app.spawn((block(2.0, 2.0, 0.0), BodyDisabled));
    let fixed = app.spawn((RigidBody::Static, ball(0.5), at(4.0, 2.0, 0.0)));
    app.steps(60);
    assert!(app.drawn(ghost).y < -2.0 && app.drawn(disabled).y == 2.0 && app.drawn(fixed).y == 2.0);
    app.entity(disabled).remove::<BodyDisabled>();
    app.entity(fixed).insert(RigidBody::Dynamic);
    app.steps(60);
    [disabled, fixed].into_iter().for_each(|it| near(app.drawn(it).y, 0.5, 0.01));
}

#[test]
fn misuse_is_logged_with_its_entity_and_can_be_mended() {
    type Fault = fn(EntityWorldMut);
    let faults: [(Fault, &str); 6] = [
        (|mut it| _ = it.insert(at(f32::NAN, 0.0, 0.0)), "position"),
        (|mut it| _ = it.insert(Transform::from_scale(Vec3::ZERO)), "scale"),
        (|mut it| _ = it.insert(ball(-1.0)), "radius"),
        (|mut it| _ = it.insert(Mass(-1.0)), "mass"),
        (|mut it| _ = it.insert(Friction(f32::NAN)), "friction"),
        (|mut it| _ = it.insert(Velocity::linear(Vec3::NAN)), "velocity"),
    ];
    for ((spoil, words), is_new) in faults.into_iter().flat_map(|fault| [(fault, true), (fault, false)]) {
        let mut app = grounded();
        let [body, bystander] = [0.0, 5.0].map(|x| app.spawn(block(x, 20.0, 0.0)));
        app.steps(usize::from(!is_new));
        spoil(app.entity(body));
        app.steps(20);
        warned_once(body, words);
        app.entity(body).insert((block(0.0, 1.0, 0.0), Velocity::default())).remove::<(Mass, Friction)>();
        app.steps(200);
        [body, bystander].into_iter().for_each(|it| near(app.drawn(it).y, 0.5, 0.01));
        assert_eq!(warnings(), [""; 0]);
    }
}

#[test]
fn a_disabled_entity_has_no_physics_until_it_is_enabled() {
    use bevy_ecs::entity_disabling::Disabled;
    let mut app = grounded();
    let [pooled, paused] = [app.spawn((block(0.0, 3.0, 0.0), Disabled)), app.spawn(block(5.0, 3.0, 0.0))];
    app.steps(5);
    app.entity(paused).insert(Disabled);
    app.steps(60);
    assert!(app.physics().body_of(paused).is_none() && app.drawn(paused).y > 2.9);
    [pooled, paused].into_iter().for_each(|it| _ = app.entity(it).remove::<Disabled>());
    app.steps(120);
    [pooled, paused].into_iter().for_each(|it| near(app.drawn(it).y, 0.5, 0.01));
}

#[test]
fn scenery_turns_dynamic_as_it_gets_a_shape_that_can_be() {
    let mut app = grounded();
    let engine::TriangleMesh { vertices, triangles, .. } = Shape::cuboid(1.0, 1.0, 1.0).triangles().unwrap();
    let rock = app.spawn((Collider(Shape::mesh(vertices, triangles).unwrap()), at(0.0, 3.0, 0.0)));
    app.steps(5);
    app.entity(rock).insert(RigidBody::Dynamic);
    app.steps(5);
    warned_once(rock, "dynamic");
    app.entity(rock).insert(cuboid(1.0, 1.0, 1.0));
    app.steps(120);
    near(app.drawn(rock).y, 0.5, 0.01);
    assert_eq!(warnings(), [""; 0]);
}
