use crate::support::*;
use bevy_time::{Fixed, Time};

/// The lengths of frames, in seconds.
fn paces() -> [Box<dyn FnMut() -> f64>; 4] {
    let mut random = Random::new(1);
    let uneven = move || f64::from(random.range(0.002, 0.05));
    [Box::new(|| 1.0 / 60.0), Box::new(|| 1.0 / 144.0), Box::new(|| 1.0 / 25.0), Box::new(uneven)]
}

#[derive(Resource, Default)]
struct Hashes(Vec<u64>);

fn record_hashes(app: &mut App) {
    let record = |physics: Res<Physics>, mut hashes: ResMut<Hashes>| hashes.0.push(physics.hash());
    app.init_resource::<Hashes>().add_systems(FixedLast, record);
}

fn hashes(app: &App, count: usize) -> Vec<u64> {
    app.world().resource::<Hashes>().0[..count].to_vec()
}

fn teleport_at_step_120(physics: Res<Physics>, mut bodies: Query<&mut Transform, With<RigidBody>>) {
    if physics.steps() == 120 {
        bodies.iter_mut().for_each(|mut transform| transform.translation.y += 100.0);
    }
}

#[test]
fn interpolation_is_smooth_and_leaves_the_simulation_alone() {
    let mut runs = Vec::new();
    for (mut pace, interpolates) in [true, false].into_iter().flat_map(|it| paces().map(|pace| (pace, it))) {
        let mut app = space();
        record_hashes(app.add_systems(FixedUpdate, teleport_at_step_120));
        let body = app.spawn((block(0.0, 0.0, 0.0), Velocity::linear(6.0 * Vec3::X)));
        if !interpolates {
            app.entity(body).insert(NoInterpolation);
        }
        while app.physics().steps() < 200 {
            let (before, steps, seconds) = (app.drawn(body), app.physics().steps(), pace());
            app.frame(seconds);
            assert_eq!(app.drawn(body).y, if app.physics().steps() > 120 { 100.0 } else { 0.0 });
            if !interpolates && steps > 0 {
                assert_eq!(app.drawn(body), app.place(body));
            } else if steps >= 2 {
                near((app.drawn(body).x - before.x) / seconds as f32, 6.0, 0.06);
            }
        }
        runs.push(hashes(&app, 200));
    }
    assert!(runs.iter().all(|run| *run == runs[0]));
}

#[test]
fn a_teleport_between_steps_shows_at_once_and_keeps_the_velocity() {
    let mut app = space();
    let body = app.spawn((block(0.0, 0.0, 0.0), Velocity::linear(Vec3::X)));
    for frame in 0..20 {
        let height = 100.0 * (frame / 3) as f32;
        app.edit::<Transform>(body).map_unchanged(|it| &mut it.translation.y).set_if_neq(height);
        app.frame(1.0 / 144.0);
        assert_eq!(app.drawn(body).y, height);
    }
    assert_eq!(app.read::<Velocity>(body).linear, Vec3::X);
}

/// All that a game does in its fixed steps: spawns, despawns, kicks, a paddle and a walk.
fn play(mut commands: Commands, physics: Res<Physics>, mut things: Query<(Entity, &RigidBody, &mut Transform)>) {
    let step = physics.steps();
    if step.is_multiple_of(5) {
        let parent = commands.spawn(at(0.3 * (step % 7) as f32, 3.0, 0.1).with_scale(Vec3::splat(0.6))).id();
        commands.spawn((block(0.0, 0.0, 0.0), ChildOf(parent))).with_child((ball(0.5), at(0.6, 0.0, 0.0)));
    }
    for (entity, kind, mut transform) in &mut things {
        match kind {
            RigidBody::Kinematic => transform.rotate_y(0.02),
            _ if step.is_multiple_of(40) && transform.translation.x > 1.0 => commands.entity(entity).despawn(),
            _ if step.is_multiple_of(30) => {
                _ = commands
                    .entity(entity)
                    .insert(Impulse { linear: -100.0 * transform.translation, angular: Vec3::ZERO })
            }
            _ => {}
        }
    }
}

#[test]
fn the_hash_is_the_same_at_any_frame_rate() {
    let runs = paces().map(|mut pace| {
        let mut app = grounded();
        record_hashes(app.add_systems(FixedUpdate, play));
        app.spawn((RigidBody::Kinematic, cuboid(5.0, 1.0, 0.2)));
        let input = CharacterInput::walking(-Vec3::X);
        app.spawn((CharacterController(Character::new(0.3, 1.8)), input, at(4.0, 0.0, 0.0)));
        while app.physics().steps() < 300 {
            app.frame(pace());
        }
        assert!(app.physics().counts().contacts > 20);
        hashes(&app, 300)
    });
    assert!(runs.iter().all(|run| *run == runs[0]));
}

#[test]
fn a_sleeping_body_is_never_marked_changed() {
    type Touched = Or<(Changed<Transform>, Changed<Velocity>)>;
    let mut app = grounded();
    let parent = app.spawn(at(5.0, 0.0, 0.0).with_rotation(Quat::from_rotation_y(1.0)));
    let sleepers = [app.spawn(block(0.0, 1.0, 0.0)), app.spawn((block(0.0, 1.0, 0.0), ChildOf(parent)))];
    let flier = app.spawn((block(0.0, 50.0, 0.0), Velocity::linear(Vec3::Y), GravityScale(0.0)));
    let touched = app.register_system(|touched: Query<Entity, Touched>| touched.iter().collect::<Vec<_>>());
    app.steps(120);
    assert!(sleepers.iter().all(|&it| app.body(it).is_asleep() && app.read::<Velocity>(it) == Velocity::default()));
    sleepers.iter().for_each(|&it| close(app.drawn(it), app.place(it), 1e-6));
    app.world_mut().run_system(touched).unwrap();
    for _ in 0..200 {
        app.frame(1.0 / 144.0);
        assert_eq!(app.world_mut().run_system(touched).unwrap(), [flier]);
    }
}

fn slide(time: Res<Time>, mut platforms: Query<(&RigidBody, &mut Transform)>) {
    for (_, mut transform) in platforms.iter_mut().filter(|it| *it.0 == RigidBody::Kinematic) {
        transform.translation += Vec3::new(1.0, 0.25, 0.0) * time.delta_secs();
    }
}

#[test]
fn a_platform_moved_by_its_transform_carries_a_crate_and_a_character() {
    for (mut pace, is_fixed) in [true, false].into_iter().flat_map(|it| paces().map(|pace| (pace, it))) {
        let mut app = app_with(PhysicsPlugin::default());
        let platform = app.spawn((RigidBody::Kinematic, cuboid(6.0, 1.0, 6.0), at(0.0, -0.5, 0.0)));
        let load = app.spawn(block(0.0, 0.5, 2.0));
        let rider = app.spawn(CharacterController(Character::new(0.3, 1.8)));
        app.steps(120);
        _ = if is_fixed { app.add_systems(FixedUpdate, slide) } else { app.add_systems(Update, slide) };
        while app.world().resource::<Time<Fixed>>().elapsed_secs() < 7.0 {
            app.frame(pace());
        }
        let top = app.place(platform) + 0.5 * Vec3::Y;
        close(top, [5.0, 1.25, 0.0], 0.1);
        close(app.drawn(platform), app.place(platform), 0.06);
        // The crate slips by up to 0.1 m as it is brought up to speed, and less for the jolt upwards.
        close(app.place(load), top + Vec3::new(0.0, 0.5, 2.0), 0.1);
        close(app.drawn(rider), top, 0.06);
        assert_eq!(app.read::<CharacterState>(rider).ground, Some(platform));
    }
}

#[test]
fn a_kinematic_body_follows_its_velocity_and_a_teleport_throws_nothing() {
    let mut app = app_with(PhysicsPlugin::default());
    let platform = app.spawn((RigidBody::Kinematic, cuboid(6.0, 1.0, 6.0), Velocity::linear(Vec3::Y)));
    let load = app.spawn(block(0.0, 1.0, 0.0));
    app.steps(60);
    close(app.drawn(platform), Vec3::Y, 1.01 * DT);
    app.entity(platform).insert((Teleport, at(2.0, 1.0, 0.0), Velocity::default()));
    app.steps(60);
    close(app.drawn(platform), [2.0, 1.0, 0.0], 1e-6);
    close(app.drawn(load), [0.0, 2.0, 0.0], 0.01);
    assert!(!app.entity(platform).contains::<Teleport>());
}

#[test]
fn a_rollback_repeats_the_steps_and_brings_the_transforms_back() {
    let mut app = grounded();
    let bodies = [0.0, 1.0, 2.0, 3.0].map(|i| app.spawn(block(0.3 * i, 1.0 + 1.2 * i, 0.0)));
    let input = CharacterInput::walking(Vec3::X);
    let walker = app.spawn((CharacterController(Character::new(0.3, 1.8)), input, at(0.0, 0.0, 5.0)));
    let state = |app: &App| (app.physics().hash(), bodies.map(|it| app.drawn(it)), app.drawn(walker));
    app.steps(20);
    let (checkpoint, then) = (app.physics().checkpoint(), state(&app));
    app.steps(300);
    let later = state(&app);
    RollBack(checkpoint.clone()).apply(app.world_mut());
    app.frame(0.0);
    assert_eq!(state(&app), then);
    app.steps(300);
    assert_eq!(state(&app), later);
}

#[test]
fn spawns_and_despawns_outlast_a_rollback() {
    let mut app = space();
    let old = app.spawn(block(0.0, 0.0, 0.0));
    app.steps(1);
    let checkpoint = app.physics().checkpoint();
    app.entity(old).despawn();
    let new = app.spawn(block(5.0, 0.0, 0.0));
    app.steps(5);
    RollBack(checkpoint.clone()).apply(app.world_mut());
    app.steps(1);
    assert_eq!((app.physics().counts().bodies, app.physics().body_of(old)), (1, None));
    close(app.place(new), [5.0, 0.0, 0.0], 0.0);
}

#[test]
fn an_edit_of_one_axis_leaves_the_others_alone() {
    for mut pace in paces() {
        let mut app = space();
        let body = app.spawn((block(0.0, 0.0, 0.0), Velocity::linear(Vec3::new(5.0, 0.0, 1.0))));
        while app.physics().steps() < 120 {
            app.frame(pace());
            app.edit::<Transform>(body).translation.z = 0.0;
        }
        near(app.place(body).x, 5.0 * app.physics().time() as f32, 0.001);
    }
}

#[test]
fn a_kinematic_body_keeps_its_velocity_through_edits_of_its_transform() {
    let mut app = space();
    let body = app.spawn((RigidBody::Kinematic, ball(1.0), Velocity::linear(Vec3::X)));
    app.steps(30);
    app.edit::<Transform>(body).translation.y = 5.0;
    app.steps(30);
    close(app.drawn(body), [1.0, 5.0, 0.0], 1.01 * DT);
}

#[test]
fn a_rollback_shows_at_once_and_leaves_a_new_scale_in_force() {
    let mut app = grounded();
    let body = app.spawn(block(0.0, 5.0, 0.0));
    app.steps(1);
    let (checkpoint, place) = (app.physics().checkpoint(), app.place(body));
    app.edit::<Transform>(body).scale = Vec3::splat(3.0);
    app.steps(20);
    app.edit::<Transform>(body).translation.x = 9.0;
    RollBack(checkpoint).apply(app.world_mut());
    assert_eq!(app.read::<Transform>(body).translation, place);
    app.steps(120);
    close(app.drawn(body), [0.0, 1.5, 0.0], 0.01);
}
