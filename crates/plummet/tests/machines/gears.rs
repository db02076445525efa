use crate::support::*;
use plummet::d3::*;
use std::f32::consts::TAU;

/// A wheel that turns about z on `carrier`, with this moment of inertia.
pub fn wheel(world: &mut World, carrier: Option<BodyHandle>, hub: [f32; 3], moment: f32) -> (BodyHandle, JointHandle) {
    let body = Body::new(BodyKind::Dynamic).at(hub).mass(8.0 * moment).inertia([moment; 3], Quat::IDENTITY);
    let body = add(world, body);
    (body, world.connect(carrier, body, Joint::revolute(hub, Vec3::Z)).unwrap())
}

pub fn position(world: &World, joint: JointHandle) -> f32 {
    world.joint(joint).unwrap().position()
}

pub fn drive(world: &mut World, joint: JointHandle, motor: Motor) {
    world.joint_mut(joint).unwrap().drive(motor).unwrap();
}

fn spin(world: &World, body: BodyHandle) -> f32 {
    world.body(body).unwrap().angular_velocity().z
}

#[test]
fn a_gear_keeps_its_ratio_over_a_hundred_turns_under_load() {
    for mut scene in family(6) {
        let mut world = open_air();
        let (_, small) = wheel(&mut world, None, [0.0; 3], scene.around(0.05, 0.9));
        let (_, big) = wheel(&mut world, None, [1.5, 0.0, 0.0], scene.around(2.0, 0.9));
        let link = world.link(small, big, Link::gear(20, 40)).unwrap();
        let load = scene.around(300.0, 0.5);
        world.joint_mut(big).unwrap().set_friction(load).unwrap();
        drive(&mut world, small, Motor::speed(scene.around(25.0, 0.5)).strength(900.0));
        for _ in 0..3600 {
            world.step(DT).unwrap();
            near(position(&world, big), -0.5 * position(&world, small), 0.5f32.to_radians(), &scene);
        }
        assert!(position(&world, small) > 100.0 * TAU);
        near(world.joint(small).unwrap().effort(), 0.5 * load, 0.01 * load, "the motor's torque");
        near(world.link_ref(link).unwrap().loads()[1], -load, 0.01 * load, "the gear's torque");
    }
}

#[test]
fn a_gear_stays_in_mesh_over_thousands_of_fast_turns() {
    let mut world = space();
    let [(a, small), (b, big)] = [0.0, 1.0].map(|x| wheel(&mut world, None, [x, 0.0, 0.0], 1.0));
    world.link(small, big, Link::gear(17, 51)).unwrap();
    drive(&mut world, small, Motor::speed(600.0).strength(2000.0));
    run(&mut world, 100.0);
    near(spin(&world, b), -200.0, 0.1, "the speed");
    let [a, b] = [a, b].map(|body| world.body(body).unwrap().rotation());
    under((a * b * b * b).angle(), 0.002, "the error in mesh");
}

#[test]
fn a_train_speeds_up_as_its_reflected_inertia_says() {
    let mut world = space();
    let moments = [0.01, 0.5, 40.0, 3000.0];
    let wheels: Vec<_> = (0..4).map(|i| wheel(&mut world, None, [i as f32, 0.0, 0.0], moments[i])).collect();
    for pair in wheels.windows(2) {
        world.link(pair[0].1, pair[1].1, Link::gear(10, 50)).unwrap();
    }
    drive(&mut world, wheels[0].1, Motor::speed(1000.0).strength(3.0));
    run(&mut world, 2.0);
    let speed = 3.0 * 2.0 / moments.iter().rev().fold(0.0, |felt, moment| moment + felt / 25.0);
    near(spin(&world, wheels[0].0), speed, 0.01 * speed, "the first wheel");
    near(spin(&world, wheels[3].0) * -125.0, speed, 0.01 * speed, "the last wheel");
}

#[test]
fn a_jammed_train_stalls_its_motor() {
    for by_contact in [false, true] {
        let mut world = space();
        let (pinion, small) = wheel(&mut world, None, [-2.0, 0.0, 0.0], 0.05);
        let bar = add(&mut world, Body::dynamic(Shape::cuboid(2.0, 0.1, 0.1)));
        let big = world.connect(None, bar, Joint::revolute([0.0; 3], Vec3::Z)).unwrap();
        world.link(small, big, Link::gear(20, 40)).unwrap();
        if by_contact {
            add(&mut world, Body::fixed(cube(1.0)).at([0.8, -1.0, 0.0]));
        } else {
            world.joint_mut(big).unwrap().set_limits(-0.4, 0.4).unwrap();
        }
        drive(&mut world, small, Motor::speed(2.0).strength(200.0));
        run(&mut world, 2.0);
        let stalled = position(&world, small);
        run(&mut world, 5.0);
        near(position(&world, small), stalled, 0.002, "the motor's angle");
        near(position(&world, big), -0.5 * stalled, 0.5f32.to_radians(), "the mesh");
        near(spin(&world, pinion), 0.0, 0.01, "the motor's speed");
        near(world.joint(small).unwrap().effort(), 200.0, 1.0, "the motor's torque");
        assert!((0.7..1.1).contains(&stalled), "{stalled}");
    }
}

#[test]
fn a_rack_travels_the_pinions_circumference_each_turn() {
    for mut scene in family(6) {
        let mut world = open_air();
        let (radius, way) = (scene.around(0.2, 0.8), if scene.member % 3 == 2 { -1.0 } else { 1.0 });
        let (_, hinge) = wheel(&mut world, None, [0.0; 3], 0.05);
        let rack = add(&mut world, Body::dynamic(cube(0.3)).at([1.0, 0.0, 0.0]).mass(80.0));
        let slide = world.connect(None, rack, Joint::prismatic([0.5, 0.0, 0.0], Vec3::Y)).unwrap();
        let [first, second] = if scene.member % 2 == 0 { [hinge, slide] } else { [slide, hinge] };
        world.link(first, second, Link::rack_and_pinion(way * TAU * radius)).unwrap();
        drive(&mut world, hinge, Motor::speed(TAU));
        for turns in 1..=5 {
            run(&mut world, 1.0);
            near(at(&world, rack).y, way * turns as f32 * TAU * radius, 0.005 * TAU * radius, &scene);
        }
        near(world.joint(hinge).unwrap().effort(), way * 80.0 * G * radius, 8.0 * radius, "the lifting torque");
    }
}

#[test]
fn gears_on_a_free_carrier_keep_its_angular_momentum() {
    let mut world = space();
    let carrier = add(&mut world, Body::new(BodyKind::Dynamic).mass(5.0).inertia([3.0; 3], Quat::IDENTITY));
    world.connect(None, carrier, Joint::ball([0.0; 3])).unwrap();
    let [(a, small), (b, big)] = [1.0, 4.0].map(|moment| wheel(&mut world, Some(carrier), [0.0; 3], moment));
    world.link(small, big, Link::gear(20, 40)).unwrap();
    drive(&mut world, small, Motor::speed(8.0).strength(20.0));
    run(&mut world, 3.0);
    // With the carrier at w: 3 w + (w + 8) + 4 (w - 4) = 0.
    for (body, speed) in [(carrier, 1.0), (a, 9.0), (b, -3.0)] {
        near(spin(&world, body), speed, 0.01, "the spin");
    }
}

#[test]
fn geared_pendulums_keep_their_energy() {
    let mut world = open_air();
    let hinges = [0.0, 3.0].map(|x| {
        let bob = add(&mut world, Body::dynamic(Shape::sphere(0.1)).at([x + 1.0, 0.0, 0.0]).mass(2.0));
        world.connect(None, bob, Joint::revolute([x, 0.0, 0.0], Vec3::Z)).unwrap()
    });
    world.link(hinges[0], hinges[1], Link::gear(20, 30).reversed()).unwrap();
    watch(&mut world, 20.0, |world| near(energy(world), 0.0, 0.02 * 4.0 * G, "the energy"));
}

#[test]
fn a_kinematic_crank_wakes_and_turns_its_train() {
    let mut world = World::new();
    let [(crank, first), (_, second), (last, third)] =
        [0.0, 1.0, 2.0].map(|x| wheel(&mut world, None, [x, 0.0, 0.0], 1.0));
    world.body_mut(crank).unwrap().set_kind(BodyKind::Kinematic).unwrap();
    world.link(first, second, Link::gear(10, 20)).unwrap();
    world.link(second, third, Link::gear(10, 20)).unwrap();
    run(&mut world, 2.0);
    assert!(world.body(last).unwrap().is_asleep());
    world.body_mut(crank).unwrap().set_angular_velocity([0.0, 0.0, 0.04]).unwrap();
    run(&mut world, 10.0);
    near(position(&world, third), 0.1, 1e-3, "the last wheel");
}

#[test]
fn a_link_rests_with_a_disabled_body_and_ends_with_a_joint() {
    let mut world = space();
    let [(a, first), (b, second), (c, third)] = [0.0, 1.0, 2.0].map(|x| wheel(&mut world, None, [x, 0.0, 0.0], 1.0));
    let links = [second, third].map(|other| world.link(first, other, Link::gear(10, 10)).unwrap());
    drive(&mut world, first, Motor::speed(1.0));
    world.body_mut(b).unwrap().set_enabled(false);
    run(&mut world, 0.5);
    assert_eq!(spin(&world, b), 0.0);
    world.body_mut(b).unwrap().set_enabled(true);
    run(&mut world, 1.0);
    near(position(&world, second), -1.5, 0.01, "back in mesh");

    world.remove_joint(second).unwrap();
    assert_eq!(world.links().map(|link| link.handle()).collect::<Vec<_>>(), [links[1]]);
    drive(&mut world, first, Motor::speed(3.0));
    run(&mut world, 0.5);
    near(spin(&world, b), -1.0, 0.01, "the loose wheel");
    near(spin(&world, c), -3.0, 0.01, "the linked wheel");
    world.remove_body(a).unwrap();
    assert_eq!(world.unlink(links[1]).unwrap_err().kind(), ErrorKind::StaleHandle);
    run(&mut world, 0.1);
}

#[test]
fn a_train_too_long_to_solve_directly_still_turns() {
    let mut world = space();
    let wheels: Vec<_> = (0..300).map(|i| wheel(&mut world, None, [i as f32, 0.0, 0.0], 1.0)).collect();
    for pair in wheels.windows(2) {
        world.link(pair[0].1, pair[1].1, Link::gear(20, 20)).unwrap();
    }
    drive(&mut world, wheels[0].1, Motor::speed(1.0).strength(300.0));
    run(&mut world, 10.0);
    near(position(&world, wheels[299].1), -position(&world, wheels[0].1), 1.0, "the far end");
    assert!(position(&world, wheels[0].1) > 8.0);
}

#[test]
fn a_rack_and_pinion_stay_where_they_are_restored() {
    let mut world = space();
    let (pinion, hinge) = wheel(&mut world, None, [0.0; 3], 1.0);
    let rack = add(&mut world, Body::dynamic(cube(0.2)).at([0.0, 2.0, 0.0]));
    let slide = world.connect(None, rack, Joint::prismatic([0.0, 2.0, 0.0], Vec3::X)).unwrap();
    world.link(hinge, slide, Link::rack_and_pinion(0.5)).unwrap();
    let saved = [pinion, rack].map(|body| (body, world.body(body).unwrap().save()));
    drive(&mut world, hinge, Motor::speed(TAU));
    run(&mut world, 3.0);
    near(position(&world, slide).abs(), 1.5, 0.01, "driven");
    world.joint_mut(hinge).unwrap().stop().unwrap();
    saved.into_iter().for_each(|(body, saved)| world.body_mut(body).unwrap().restore(saved).unwrap());
    run(&mut world, 1.0);
    near(position(&world, slide), 0.0, 1e-4, "restored");
}
