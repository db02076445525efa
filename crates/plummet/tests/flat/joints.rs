use crate::support::*;

fn pendulum(length: f32, radius: f32, joint: Joint) -> (World, BodyHandle) {
    let mut world = open_air();
    let bob = add(&mut world, Body::dynamic(Shape::circle(radius)).at([length, 0.0]));
    world.connect(None, bob, joint).unwrap();
    (world, bob)
}

#[test]
fn a_pendulum_from_level_has_the_elliptic_period() {
    let (mut world, bob) = pendulum(1.0, 0.1, Joint::revolute(Point::ORIGIN));
    let (mut last, mut crossings) = (1.0, Vec::new());
    watch(&mut world, 12.0, |world| {
        let x = at(world, bob).x;
        crossings.extend((last > 0.0 && x <= 0.0).then(|| world.time() as f32 + DT * x / (last - x)));
        last = x;
    });
    // K(1/√2) is 1.8541.
    let right = 4.0 * 1.8541 * ((1.0 + 0.5 * 0.01) / G).sqrt();
    near((crossings[4] - crossings[0]) / 4.0, right, 0.01 * right, "period");
}

#[test]
fn a_pendulum_keeps_its_energy_for_a_minute() {
    for mut scene in family(6) {
        let (length, radius) = (scene.around(1.0, 0.5), scene.around(0.1, 0.7));
        let joints = [Joint::revolute(Point::ORIGIN), Joint::distance(Point::ORIGIN, [length, 0.0])];
        let (mut world, bob) = pendulum(length, radius, joints[scene.member as usize % 2].clone());
        let whole = f64::from(world.body(bob).unwrap().mass() * G * length);
        watch(&mut world, 60.0, |world| under(energy(world) / whole, 0.005, format_args!("{scene}, gain")));
        under(-energy(&world) / whole, 0.01, format_args!("{scene}, loss"));
    }
}

#[test]
fn a_motor_with_stiffness_and_damping_is_a_damped_oscillator() {
    for mut scene in family(12) {
        let (mut world, angle) = (space(), scene.angle());
        let (rate, ratio, target) = (TAU * scene.around(2.0, 0.7), scene.around(0.3, 0.9), scene.around(3.5, 0.75));
        let arm = Body::dynamic(Shape::rectangle(1.0, 0.1)).mass(3.0).at(Vec2::from_angle(angle) * 0.5).rotated(angle);
        let arm = add(&mut world, arm);
        let (joint, inertia) = match scene.member % 3 {
            2 => (Joint::prismatic(Point::ORIGIN, Vec2::from_angle(angle + 1.0)), 3.0),
            _ => (Joint::revolute(Point::ORIGIN), 3.0 * (1.01 / 12.0 + 0.25)),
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

/// The sum of the distances between each joint's two anchors.
fn gaps(world: &World) -> f32 {
    world.joints().map(|joint| joint.frames()).map(|[a, b]| a.position.distance(b.position)).sum()
}

#[test]
fn a_wrecking_ball_swings_to_the_far_side_without_stretching_its_chain() {
    for mut scene in family(4) {
        for (load, stretch) in [(1000.0, 0.01), (100.0, 0.005)] {
            let (mut world, links, pitch) = (open_air(), scene.around(20.0, 0.3) as u32, scene.around(0.5, 0.3));
            world.ignore_collisions("default", "default").unwrap();
            let (length, mut last) = (links as f32 * pitch, None);
            for start in (0..links).map(|i| i as f32 * pitch) {
                let link = Body::dynamic(Shape::capsule_between([0.05, 0.0], [pitch - 0.05, 0.0], 0.05));
                let link = add(&mut world, link.mass(1.0).at([start, 0.0]));
                world.connect(last.replace(link), link, Joint::revolute([start, 0.0])).unwrap();
            }
            let ball = add(&mut world, Body::dynamic(Shape::circle(0.5)).mass(load).at([length + 0.5, 0.0]));
            world.connect(last, ball, Joint::revolute([length, 0.0])).unwrap();
            let mut furthest = 0f32;
            watch(&mut world, 10.0, |world| {
                under(gaps(world) / length, stretch, format_args!("{scene}, {load} kg, stretch"));
                under(energy(world) / f64::from(load * G * length), 0.005, format_args!("{scene}, {load} kg, gain"));
                furthest = furthest.max(-at(world, ball).x);
            });
            assert!(furthest > 0.95 * (length + 0.5), "{scene}, {load} kg: reaches {furthest} m");
        }
    }
}

#[test]
fn a_motor_speeds_up_as_its_strength_allows_and_a_limit_stops_it_past_half_a_turn() {
    let mut world = space();
    let wheel = add(&mut world, Body::dynamic(Shape::circle(1.0)).mass(4.0));
    let hinge = Joint::revolute(Point::ORIGIN).limits(-0.2, 5.0).motor(Motor::speed(10.0).strength(10.0));
    let hinge = world.connect(None, wheel, hinge).unwrap();
    run(&mut world, 1.0);
    near(world.body(wheel).unwrap().angular_velocity(), 5.0, 0.02, "speeding up");
    near(world.joint(hinge).unwrap().effort(), 10.0, 0.01, "effort");
    run(&mut world, 2.0);
    near(world.joint(hinge).unwrap().position(), 5.0, 0.01, "stopped");
}

#[test]
fn a_slide_runs_down_its_axis_to_its_limit() {
    let (mut world, axis) = (open_air(), Vec2::new(0.6, -0.8));
    let block = add(&mut world, Body::dynamic(square(0.5)).at([0.4, 0.0]));
    let slide = world.connect(None, block, Joint::prismatic(Point::ORIGIN, axis).limits(-1.0, 2.0)).unwrap();
    run(&mut world, 0.5);
    near(world.joint(slide).unwrap().position(), 0.5 * 0.8 * G * 0.25, 0.002, "running");
    run(&mut world, 2.0);
    under(at(&world, block).distance(axis * 2.0 + Vec2::X * 0.4), 0.002, "stopped");
}

#[test]
fn a_weld_bears_a_beam_until_it_is_overloaded() {
    let mut world = open_air();
    let beam = add(&mut world, Body::dynamic(Shape::rectangle(2.0, 0.1)).mass(3.0).at([1.0, 0.0]));
    let weld = Joint::three_axis(Point::ORIGIN, 0.0).breaks_at(f32::INFINITY, 40.0);
    let weld = world.connect(None, beam, weld).unwrap();
    let load = add(&mut world, Body::dynamic(square(0.2)).mass(0.5).at([2.0, -0.5]));
    world.connect(beam, load, Joint::weld()).unwrap();
    world.body_mut(load).unwrap().set_gravity_scale(0.0).unwrap();
    run(&mut world, 1.0);
    near(world.joint(weld).unwrap().force().y, 3.0 * G, 0.05, "force");
    near(world.joint(weld).unwrap().torque(), 3.0 * G, 0.05, "torque");
    under(at(&world, load).distance([2.0, -0.5]), 1e-3, "sag");
    world.body_mut(load).unwrap().set_gravity_scale(2.0).unwrap();
    run(&mut world, 0.1);
    assert!(world.joint(weld).is_err());
}

#[test]
fn a_cable_is_slack_until_it_is_taut() {
    let mut world = open_air();
    let weight = add(&mut world, Body::dynamic(Shape::circle(0.1)).at([0.0, -0.5]));
    world.connect(None, weight, Joint::cable(Point::ORIGIN, [0.0, -0.5]).length(2.0)).unwrap();
    run(&mut world, 0.5);
    near(at(&world, weight).y, -0.5 - 0.125 * G, 1e-3, "falling");
    run(&mut world, 2.0);
    near(at(&world, weight).y, -2.0, 1e-3, "hanging");
}

#[test]
fn a_pulley_is_atwoods_machine() {
    let mut world = open_air();
    let [light, heavy] =
        [(-1.0, 1.0), (1.0, 3.0)].map(|(x, mass)| add(&mut world, Body::dynamic(square(0.2)).mass(mass).at([x, 0.0])));
    let rope = Pulley::new([-1.0, 0.0], [-1.0, 5.0], [1.0, 5.0], [1.0, 0.0]);
    world.connect(light, heavy, Joint::pulley(rope)).unwrap();
    run(&mut world, 1.0);
    near(at(&world, light).y, 0.25 * G, 0.01, "the light one");
    near(at(&world, heavy).y, -0.25 * G, 0.01, "the heavy one");
}

#[test]
fn gears_keep_their_ratio_and_share_their_inertia() {
    let mut world = space();
    let [small, big] = [0.0, 3.0].map(|x| {
        let wheel = add(&mut world, Body::dynamic(Shape::circle(1.0)).mass(2.0).at([x, 0.0]));
        world.connect(None, wheel, Joint::revolute([x, 0.0])).unwrap()
    });
    world.link(small, big, Link::gear(20, 40)).unwrap();
    world.joint_mut(small).unwrap().drive(Motor::speed(100.0).strength(5.0)).unwrap();
    run(&mut world, 2.0);
    let [small, big] = [small, big].map(|joint| world.joint(joint).unwrap().position());
    near(small, 0.5 * 5.0 / 1.25 * 4.0, 0.02, "the driven wheel");
    near(big, -0.5 * small, 1e-3, "the other");
}

#[test]
fn a_grab_follows_its_target_and_keeps_the_throw() {
    let mut world = World::pixels();
    let body = add(&mut world, Body::dynamic(square(50.0)));
    let grab = world.grab(body, [0.0, -25.0]).unwrap();
    for step in 1..=180 {
        world.grab_mut(grab).unwrap().move_to([5.0 * step as f32, -25.0]).unwrap();
        world.step(DT).unwrap();
    }
    under(at(&world, body).distance([900.0, 0.0]), 20.0, "lag");
    world.release(grab).unwrap();
    run(&mut world, 0.1);
    near(velocity(&world, body).x, 290.0, 30.0, "throw");
}

#[test]
fn random_linkages_never_gain_energy_or_come_apart() {
    for seed in 0..40 {
        let (mut world, mut random) = (open_air(), Random::new(seed));
        world.ignore_collisions("default", "default").unwrap();
        let mut ends = vec![(None, Vec2::ZERO)];
        for _ in 0..3 + random.index(12) {
            let (parent, anchor) = ends[ends.len() - 1 - random.index(ends.len().min(3))];
            let along = Vec2::from_angle(random.range(0.0, TAU)) * random.range(0.3, 1.0);
            let bar = Body::dynamic(Shape::capsule_between(Vec2::ZERO, along, 0.05)).at(anchor);
            let bar = add(&mut world, bar.mass(1000f32.powf(random.range(0.0, 1.0))));
            let hinge = Joint::revolute(anchor);
            let joints = [hinge.clone(), hinge.limits(-1.0, 1.0), Joint::weld()];
            world.connect(parent, bar, joints[random.index(5) / 2].clone()).unwrap();
            ends.push((Some(bar), anchor + along));
        }
        let (start, weight) = (energy(&world), dynamic(&world).map(|body| body.mass() * G).sum::<f32>());
        watch(&mut world, 8.0, |world| {
            under(gaps(world), 0.05, format_args!("seed {seed}, gaps"));
            under((energy(world) - start) / f64::from(weight), 0.02, format_args!("seed {seed}, height gained"));
        });
    }
}
