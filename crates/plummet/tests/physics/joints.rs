use crate::support::*;
use plummet::d3::*;
use std::f32::consts::{PI, TAU};

/// A ball on a hinge at the origin, held level.
fn pendulum(length: f32, radius: f32, heading: Quat, joint: Joint) -> (World, BodyHandle) {
    let mut world = open_air();
    let bob = add(&mut world, Body::dynamic(Shape::sphere(radius)).at(heading * Vec3::X * length));
    world.connect(None, bob, joint).unwrap();
    (world, bob)
}

#[test]
fn a_pendulum_from_level_has_the_elliptic_period() {
    let (mut world, bob) = pendulum(1.0, 0.1, Quat::IDENTITY, Joint::revolute(Point::ORIGIN, Vec3::Z));
    let (mut last, mut crossings) = (1.0, Vec::new());
    watch(&mut world, 12.0, |world| {
        let x = at(world, bob).x;
        crossings.extend((last > 0.0 && x <= 0.0).then(|| world.time() as f32 + DT * x / (last - x)));
        last = x;
    });
    // K(1/√2) is 1.8541.
    let right = 4.0 * 1.8541 * ((1.0 + 0.4 * 0.01) / G).sqrt();
    near((crossings[4] - crossings[0]) / 4.0, right, 0.01 * right, "period");
}

#[test]
fn a_pendulum_keeps_its_energy_for_a_minute() {
    for mut scene in family(9) {
        let (length, radius, heading) = (scene.around(1.0, 0.5), scene.around(0.1, 0.7), scene.heading());
        let joint = match scene.member % 3 {
            0 => Joint::revolute(Point::ORIGIN, heading * Vec3::Z),
            1 => Joint::ball(Point::ORIGIN),
            _ => Joint::distance(Point::ORIGIN, heading * Vec3::X * length),
        };
        let (mut world, bob) = pendulum(length, radius, heading, joint);
        let whole = f64::from(world.body(bob).unwrap().mass() * G * length);
        watch(&mut world, 60.0, |world| under(energy(world) / whole, 0.005, format_args!("{scene}, gain")));
        under(-energy(&world) / whole, 0.01, format_args!("{scene}, loss"));
    }
}

#[test]
fn a_motor_with_stiffness_and_damping_is_a_damped_oscillator() {
    for mut scene in family(12) {
        let (mut world, frame) = (space(), scene.attitude());
        let (rate, ratio, target) = (TAU * scene.around(2.0, 0.7), scene.around(0.3, 0.9), scene.around(4.0, 0.95));
        let arm = Body::dynamic(Shape::cuboid(1.0, 0.1, 0.1)).mass(3.0).at(frame * Vec3::X * 0.5).rotated(frame);
        let (arm, sliding) = (add(&mut world, arm), scene.member % 4 == 3);
        let (joint, inertia) = match sliding {
            true => (Joint::prismatic(Point::ORIGIN, frame * Vec3::Z), 3.0),
            false => (Joint::revolute(Point::ORIGIN, frame * Vec3::Z), 3.0 * (1.01 / 12.0 + 0.25)),
        };
        let motor = match scene.member % 2 {
            0 => Motor::position(target).frequency(rate / TAU, ratio),
            _ => Motor::position(target).gains(inertia * rate * rate, 2.0 * ratio * rate * inertia),
        };
        let joint = world.connect(None, arm, joint.motor(motor)).unwrap();
        watch(&mut world, 3.0, |world| {
            let (t, ringing) = (world.time() as f32, rate * (1.0 - ratio * ratio).sqrt());
            let left = (-ratio * rate * t).exp() * ((ringing * t).cos() + ratio * rate / ringing * (ringing * t).sin());
            near(
                world.joint(joint).unwrap().position(),
                target * (1.0 - left),
                0.03 * target,
                format_args!("{scene} at {t}"),
            );
        });
    }
}

#[test]
fn a_motor_reaches_its_speed_as_fast_as_its_strength_allows() {
    let mut world = space();
    let wheel = add(&mut world, Body::dynamic(Shape::cylinder(1.0, 0.2)).mass(4.0));
    let axle = world.connect(None, wheel, Joint::revolute(Point::ORIGIN, Vec3::Y)).unwrap();
    world.joint_mut(axle).unwrap().drive(Motor::speed(10.0).strength(10.0)).unwrap();
    run(&mut world, 1.0);
    near(world.body(wheel).unwrap().angular_velocity().y, 5.0, 0.02, "speeding up");
    run(&mut world, 4.0);
    near(world.joint(axle).unwrap().position(), 40.0, 0.05, "turns counted");
    world.joint_mut(axle).unwrap().stop().unwrap();
    run(&mut world, 1.0);
    near(world.body(wheel).unwrap().angular_velocity().y, 10.0, 0.01, "coasting");
}

#[test]
fn hinge_limits_reach_past_half_a_turn() {
    let hinges = |low, high| {
        let about_y = Joint::six_axis(Point::ORIGIN, Quat::IDENTITY).limits_on(Axis::TurnY, low, high);
        [(Joint::revolute(Point::ORIGIN, Vec3::Y).limits(low, high), Axis::TurnX), (about_y, Axis::TurnY)]
    };
    for upper in [270f32, 180.0] {
        for (joint, axis) in hinges(-10f32.to_radians(), upper.to_radians()) {
            let mut world = space();
            let bar =
                add(&mut world, Body::dynamic(Shape::cuboid(1.0, 0.1, 0.1)).mass(1.0).angular_velocity(Vec3::Y * PI));
            let joint = world.connect(None, bar, joint).unwrap();
            watch(&mut world, 3.0, |world| {
                let right = (180.0 * world.time() as f32).min(upper);
                near(world.joint(joint).unwrap().position_on(axis).to_degrees(), right, 0.5, "angle");
                under((world.body(bar).unwrap().rotation() * yaw(-right.to_radians())).angle(), 0.01, "pose");
            });
        }
    }
}

#[test]
fn a_ball_joint_keeps_within_its_cone_and_twist() {
    for seed in 0..8 {
        let (mut world, mut random) = (open_air(), Random::new(seed));
        let limb = Body::dynamic(Shape::capsule(0.1, 0.8)).at([0.0, 0.5, 0.0]).angular_velocity(random.vector(8.0));
        let limb = add(&mut world, limb);
        let joint = Joint::swing_twist(Point::ORIGIN, Vec3::Y).cone(0.7).limits(-0.2, 0.3);
        let joint = world.connect(None, limb, joint).unwrap();
        let swing = |world: &World| (world.body(limb).unwrap().rotation() * Vec3::Y).y.min(1.0).acos();
        watch(&mut world, 4.0, |world| {
            under(swing(world), 0.72, "swing");
            near(world.joint(joint).unwrap().position(), 0.05, 0.27, "twist");
            under(gaps(world), 0.002, "gap");
        });
        near(swing(&world), 0.7, 0.01, "it has fallen to the cone");
    }
}

#[test]
fn a_slide_runs_down_its_axis_to_its_limit() {
    let (mut world, axis) = (open_air(), Vec3::new(0.6, -0.8, 0.0));
    let block = add(&mut world, Body::dynamic(cube(0.5)).at([0.0, 0.0, 0.4]));
    let slide = world.connect(None, block, Joint::prismatic(Point::ORIGIN, axis).limits(-1.0, 2.0)).unwrap();
    run(&mut world, 0.5);
    near(world.joint(slide).unwrap().position(), 0.5 * 0.8 * G * 0.25, 0.002, "running");
    run(&mut world, 2.0);
    under((at(&world, block) - axis * 2.0 - Vec3::Z * 0.4).length(), 0.002, "stopped");
    under(world.body(block).unwrap().rotation().angle(), 0.002, "turn");
}

#[test]
fn welded_bodies_tumble_as_one_body_does() {
    let [first, second] = [(Shape::cuboid(1.0, 0.2, 0.4), -0.5), (Shape::cuboid(0.4, 1.0, 0.2), 0.5)];
    let (mut world, spin) = (space(), Vec3::new(2.0, 1.0, 3.0));
    let whole = Body::new(BodyKind::Dynamic).at([0.0, 0.0, 9.0]).angular_velocity(spin);
    let whole = [&first, &second]
        .into_iter()
        .fold(whole, |body, (shape, x)| body.collider(Collider::from(shape).at(Vec3::X * *x)));
    let whole = add(&mut world, whole);
    let [a, b] = [first, second].map(|(shape, x)| {
        add(
            &mut world,
            Body::dynamic(shape).at(Vec3::X * x).angular_velocity(spin).linear_velocity(spin.cross(Vec3::X * x)),
        )
    });
    world.connect(a, b, Joint::weld()).unwrap();
    run(&mut world, 2.0);
    let rotation = |body| world.body(body).unwrap().rotation();
    under((rotation(whole) * rotation(a).inverse()).angle(), 0.03, "from the single body");
    under((rotation(b) * rotation(a).inverse()).angle(), 0.003, "from each other");
}

#[test]
fn a_distance_with_limits_is_slack_until_it_is_taut() {
    let mut world = open_air();
    let weight = add(&mut world, Body::dynamic(Shape::sphere(0.1)).at([0.0, -0.5, 0.0]));
    world.connect(None, weight, Joint::distance(Point::ORIGIN, [0.0, -0.5, 0.0]).limits(0.0, 2.0)).unwrap();
    run(&mut world, 0.5);
    near(at(&world, weight).y, -0.5 - 0.125 * G, 1e-3, "falling");
    run(&mut world, 2.0);
    near(at(&world, weight).y, -2.0, 1e-3, "hanging");
}

#[test]
fn a_grab_follows_its_target_and_keeps_the_throw() {
    let mut world = open_air();
    let body = add(&mut world, Body::dynamic(cube(0.5)));
    let grab = world.grab(body, [0.0, 0.25, 0.0]).unwrap();
    for step in 1..=180 {
        world.grab_mut(grab).unwrap().move_to([0.05 * step as f32, 0.25, 0.0]).unwrap();
        world.step(DT).unwrap();
    }
    under((at(&world, body) - Vec3::X * 9.0).length(), 0.2, "lag");
    assert_eq!(world.joints().count(), 0);
    world.release(grab).unwrap();
    run(&mut world, 0.1);
    near(velocity(&world, body).x, 3.0, 0.3, "throw");
    assert_eq!(world.release(grab).unwrap_err().kind(), ErrorKind::StaleHandle);
}

#[test]
fn a_slow_motor_reaches_its_target_before_it_sleeps() {
    let mut world = World::new();
    let block = add(&mut world, Body::dynamic(cube(0.5)));
    let motor = Motor::position(0.1).frequency(0.1, 1.0);
    let slide = world.connect(None, block, Joint::prismatic(Point::ORIGIN, Vec3::X).motor(motor)).unwrap();
    run(&mut world, 20.0);
    near(world.joint(slide).unwrap().position(), 0.1, 0.0011, "position");
    assert!(world.body(block).unwrap().is_asleep());
}
