use crate::support::*;
use std::f32::consts::{FRAC_PI_2, PI};

#[test]
fn mass_comes_from_density_unless_it_is_set() {
    let mut world = space();
    let body = world.add(Body::dynamic(Shape::cuboid(1.0, 2.0, 3.0)).density(2.0));
    near(world.get(body).mass(), 12.0, 1e-5);
    close(world.get(body).inertia().0, [5.0, 10.0, 13.0], 1e-4);

    world.edit(body).set_mass(24.0).unwrap();
    close(world.get(body).inertia().0, [10.0, 20.0, 26.0], 1e-4);
    world.edit(body).set_center_of_mass([0.5, 0.0, 0.0]).unwrap();
    world.edit(body).set_inertia([3.0, 1.0, 2.0], Quat::IDENTITY).unwrap();
    world.edit(body).apply_angular_impulse([3.0, 3.0, 3.0]).unwrap();
    close(world.get(body).angular_velocity(), [1.0, 3.0, 1.5], 1e-5);
    assert_eq!((world.at(body), world.get(body).center_of_mass().x), (Vec3::ZERO, 0.5));

    // Every point keeps its velocity as the centre moves.
    let corner = world.get(body).velocity_at([1.0, 1.0, 1.0]);
    world.edit(body).reset_mass().unwrap();
    near(world.get(body).mass(), 12.0, 1e-5);
    close(world.get(body).velocity_at([1.0, 1.0, 1.0]), corner, 1e-5);
}

#[test]
fn mass_is_usable_at_any_size_and_density() {
    for (side, density, mass) in [(1e6, 1e12, 1e15), (2e-6, 1e-30, 1e-12), (1.0, 0.0, 1.0), (1e-3, 1e3, 1e-6)] {
        let mut world = World::new();
        let body = world.add(Body::dynamic(cube(side)).density(density).angular_velocity([0.1, 0.2, 0.3]));
        near(world.get(body).mass() / mass, 1.0, 1e-5);
        world.run(1.0);
        near(world.at(body).y, -4.905, 0.001);
    }
}

#[test]
fn the_fastest_spin_stays_finite_over_the_longest_step() {
    for kind in [BodyKind::Kinematic, BodyKind::Dynamic] {
        let mut world = space();
        world.add(Body::new(kind).inertia([1.0, 1.0, 1e5], Quat::IDENTITY).angular_velocity([1e4; 3]));
        world.step(1.0).unwrap();
        world.validate();
        assert_eq!(world.overflows(), 0);
    }
}

#[test]
fn forces_last_for_one_call_and_impulses_act_once() {
    let mut world = space();
    let body = world.add(Body::dynamic(Shape::sphere(1.0)).mass(2.5).at([5.0, 0.0, 0.0]));
    world.edit(body).apply_impulse_at([0.0, 5.0, 0.0], [6.0, 0.0, 0.0]).unwrap();
    close(world.velocity(body), [0.0, 2.0, 0.0], 1e-6);
    close(world.get(body).angular_velocity(), [0.0, 0.0, 5.0], 1e-5);
    near(world.get(body).kinetic_energy(), 17.5, 1e-4);

    world.edit(body).apply_force_at([0.0, -300.0, 0.0], [6.0, 0.0, 0.0]).unwrap();
    world.edit(body).apply_force([150.0, 0.0, 0.0]).unwrap();
    world.edit(body).apply_torque([60.0, 0.0, 0.0]).unwrap();
    world.run(1.0);
    close(world.velocity(body), [1.0, 0.0, 0.0], 1e-4);
    close(world.get(body).angular_velocity(), [1.0, 0.0, 0.0], 1e-4);
}

#[test]
fn damping_and_drag_add_up_and_gravity_scales() {
    let mut world = World::new();
    let light = world.add(block(1.0, [5.0, 0.0, 0.0]).gravity_scale(-0.5));
    world.run(1.0);
    near(world.velocity(light).y, 4.905, 1e-3);

    world.set_drag(0.25).unwrap();
    let made = block(1.0, [0.0; 3]).gravity_scale(0.0).damping(0.75, 1.75);
    let damped = world.add(made.linear_velocity(Vec3::X).angular_velocity(Vec3::Y));
    world.run(1.0);
    near(world.velocity(damped).x, (-1f32).exp(), 1e-3);
    near(world.get(damped).angular_velocity().y, (-2f32).exp(), 1e-3);
}

#[test]
fn locks_hold_against_gravity_impulses_and_contacts() {
    let mut world = grounded();
    let tilt = Quat::from_axis_angle(Vec3::Z, 0.5);
    let hovering = world.add(block(1.0, [5.0, 3.0, 0.0]).locks(Locks::MOVE_Y | Locks::UPRIGHT));
    let tilted = world.add(block(1.0, [0.0, 2.0, 0.0]).rotated(tilt).locks(Locks::NO_TURNING));
    world.edit(hovering).apply_impulse_at([1.0, 1.0, 0.0], [5.0, 3.5, 0.5]).unwrap();
    world.run(2.0);
    close(world.at(hovering), [7.0, 3.0, 0.0], 1e-4);
    close(world.get(hovering).angular_velocity(), [0.0, 3.0, 0.0], 1e-3);
    near((world.get(tilted).rotation() * tilt.inverse()).angle(), 0.0, 1e-5);

    world.edit(tilted).set_locks(Locks::NONE);
    world.run(3.0);
    near(world.at(tilted).y, 0.5, 0.01);
}

#[test]
fn locks_hold_against_the_pull_of_a_joint() {
    // A rod of 4.5 m from (3, 4, 0) can reach the x axis, but not the origin.
    for (locks, x) in [(Locks::MOVE_Y, 3.0 - 4.25f32.sqrt()), (Locks::NO_MOVING, 0.0)] {
        for stiffness in [0.5, 1.0] {
            let mut world = space();
            let body = world.add(block(1.0, [0.0; 3]).locks(locks).damping(3.0, 0.0));
            let rod = Joint::distance([3.0, 4.0, 0.0], [0.0; 3]).length(4.5).stiffness(stiffness);
            world.connect(None, body, rod).unwrap();
            for _ in 0..240 {
                world.run(DT);
                assert_eq!(world.at(body).y, 0.0);
            }
            close(world.at(body), [x, 0.0, 0.0], 0.005);
        }
    }
}

#[test]
fn locks_hold_against_a_velocity_that_is_set() {
    for (locks, free) in [(Locks::MOVE_Y, [1.0, 0.0, 3.0]), (Locks::NO_MOVING, [0.0; 3])] {
        let mut world = World::new();
        let body = world.add(block(1.0, [0.0; 3]).locks(locks).angular_velocity(Vec3::Z));
        world.edit(body).set_linear_velocity([1.0, 2.0, 3.0]).unwrap();
        world.run(1.0);
        close(world.velocity(body), free, 1e-5);
        close(world.at(body), free, 1e-4);
        near(world.get(body).rotation().angle(), 1.0, 1e-3);
    }
}

#[test]
fn a_body_switches_between_all_kinds() {
    let mut world = grounded();
    let body = world.add(block(1.0, [0.0, 10.0, 0.0]));
    world.run(0.5);
    world.edit(body).set_kind(BodyKind::Kinematic).unwrap();
    world.run(0.5);
    near(world.velocity(body).y, -4.905, 1e-3);

    world.edit(body).set_kind(BodyKind::Static).unwrap();
    let height = world.at(body).y;
    let load = world.add(block(1.0, [0.0, f64::from(height) + 1.0, 0.0]));
    world.settle();
    assert_eq!((world.at(body).y, world.velocity(body)), (height, Vec3::ZERO));
    refused(world.edit(body).set_linear_velocity(Vec3::X), ErrorKind::Unsupported, &["static"]);

    world.edit(body).set_kind(BodyKind::Dynamic).unwrap();
    world.settle();
    near(world.at(load).y, 1.5, 0.01);
    let ground = world.ground().unwrap();
    refused(world.edit(ground).set_kind(BodyKind::Dynamic), ErrorKind::Unsupported, &["ground", "plane"]);
}

#[test]
fn teleports_keep_velocity_and_points_convert_both_ways() {
    let mut world = space();
    let made = Body::dynamic(Collider::new(cube(1.0)).at([0.0, 2.0, 0.0])).linear_velocity(Vec3::X);
    let body = world.add(made);
    world.edit(body).teleport(Pose::new([1e5, 0.0, 0.0], Quat::from_axis_angle(Vec3::Z, FRAC_PI_2))).unwrap();
    let point = world.get(body).to_world([0.001, 2.0, 0.0]);
    near(point.distance([1e5 - 2.0, 0.001, 0.0]), 0.0, 1e-6);
    close(world.get(body).to_local(point), [0.001, 2.0, 0.0], 1e-6);
    world.edit(body).set_rotation(Quat::from_axis_angle(Vec3::Z, PI)).unwrap();
    near(world.get(body).center_of_mass().distance([1e5, -2.0, 0.0]), 0.0, 1e-6);
    assert_eq!(world.velocity(body), Vec3::X);
}

#[test]
fn a_disabled_body_stands_outside_the_world() {
    let mut world = World::new();
    let body = world.add(block(1.0, [0.0; 3]).linear_velocity(Vec3::X).disabled());
    let faller = world.add(block(0.5, [0.0, 1.0, 0.0]));
    world.run(1.0);
    near(world.at(faller).y, 1.0 - 4.905, 1e-3);
    assert!(!world.ray([0.0, 0.0, 3.0], [0.0, 0.0, -3.0]).unwrap().is_blocked());
    assert!(world.at(body) == Vec3::ZERO && !world.get(body).is_enabled() && !world.get(body).is_asleep());
    world.edit(body).set_enabled(true);
    world.run(1.0);
    close(world.at(body), [1.0, -4.905, 0.0], 1e-3);
}

#[test]
fn listings_follow_creation_and_old_handles_stay_dead() {
    let mut world = grounded();
    let [a, b, c] = ["a", "b", "c"].map(|name| world.add(block(1.0, [0.0; 3]).name(name)));
    let collider = world.first_collider(a);
    world.remove_body(a).unwrap();
    let d = world.add(block(1.0, [0.0; 3]).name("b").user_data(u64::MAX));
    assert_eq!(world.bodies().map(|body| body.handle()).collect::<Vec<_>>(), [b, c, d]);
    assert_eq!((world.find_body("a"), world.find_body("b"), world.get(d).user_data()), (None, Some(b), u64::MAX));

    refused(world.remove_body(a), ErrorKind::StaleHandle, &[]);
    refused(world.body_mut(a), ErrorKind::StaleHandle, &[]);
    refused(world.add_collider(a, cube(1.0)), ErrorKind::StaleHandle, &[]);
    refused(world.connect(a, b, Joint::weld()), ErrorKind::StaleHandle, &[]);
    refused(world.set_bodies_ignored(b, a, true), ErrorKind::StaleHandle, &[]);
    refused(world.collider_mut(collider), ErrorKind::StaleHandle, &["collider"]);
    refused(World::new().body(d), ErrorKind::StaleHandle, &[]);
}

#[test]
fn clearing_keeps_the_settings_the_ground_and_the_rules() {
    let mut world = grounded();
    world.set_drag(0.5).unwrap();
    world.ignore_collisions("a", "b").unwrap();
    let [a, b] = [0.0, 1.0].map(|x| world.add(block(1.0, [x, 0.5, 0.0])));
    world.connect(a, b, Joint::weld()).unwrap();
    world.connect(None, world.ground(), Joint::weld()).unwrap();
    world.set_bodies_ignored(a, b, true).unwrap();
    world.run(0.1);
    let counts = world.counts();
    assert_eq!((counts.bodies, counts.colliders, counts.joints, counts.pairs, counts.contacts), (2, 2, 2, 2, 2));
    world.edit(a).apply_force(Vec3::X).unwrap();

    world.clear();
    assert_eq!((world.counts(), world.ignored_bodies().count()), (Counts::default(), 0));
    assert!(world.drag() == 0.5 && !world.groups_collide("a", "b"));
    let body = world.add(block(1.0, [0.0, 2.0, 0.0]));
    assert!(world.body(a).is_err() && world.body(b).is_err());
    world.settle();
    close(world.at(body), [0.0, 0.5, 0.0], 0.01);

    world.remove_body(world.ground().unwrap()).unwrap();
    world.run(0.5);
    assert!(world.ground().is_none() && world.at(body).y < 0.0);
}

#[test]
fn a_world_can_be_shared_between_threads() {
    let mut world = grounded();
    let saved = world.checkpoint();
    std::thread::scope(|scope| drop(scope.spawn(|| world.roll_back(&saved))));
    let cast = || world.ray([0.0, 1.0, 0.0], [0.0, -1.0, 0.0]).unwrap().is_blocked();
    assert!(std::thread::scope(|scope| scope.spawn(cast).join().unwrap()));
}
