use crate::support::*;
use plummet::d3::*;

#[test]
fn a_thrown_ball_follows_its_parabola() {
    let (mut world, launch) = (open_air(), Vec3::new(7.0, 12.0, -3.0));
    let ball = add(&mut world, Body::dynamic(Shape::sphere(0.1)).linear_velocity(launch));
    run(&mut world, 2.0);
    under((at(&world, ball) - (launch * 2.0 - Vec3::Y * (2.0 * G))).length(), 1e-3, "distance from the parabola");
}

#[test]
fn a_box_spun_about_its_middle_axis_flips_and_keeps_momentum_and_energy() {
    let mut world = space();
    let book = add(&mut world, Body::dynamic(Shape::cuboid(0.2, 1.0, 2.0)).angular_velocity([0.01, 10.0, 0.01]));
    let (momentum, start) = (world.body(book).unwrap().angular_momentum(), energy(&world));
    let mut lowest = 1f32;
    watch(&mut world, 60.0, |world| {
        let book = world.body(book).unwrap();
        under((book.angular_momentum() - momentum).length(), 0.005 * momentum.length(), "change of momentum");
        near(energy(world), start, 0.01 * start, "energy");
        lowest = lowest.min((book.rotation() * Vec3::Y).y);
    });
    under(lowest, -0.99, "it turns right over");
}

fn momenta(world: &World) -> [Vec3; 2] {
    dynamic(world).fold([Vec3::ZERO; 2], |[linear, angular], body| {
        let momentum = body.linear_velocity() * body.mass();
        [linear + momentum, angular + body.angular_momentum() + body.center_of_mass().to_vec3().cross(momentum)]
    })
}

#[test]
fn bodies_that_collide_in_free_space_keep_both_momenta() {
    let shapes =
        [Shape::cuboid(1.0, 0.6, 0.8), Shape::sphere(0.5), Shape::capsule(0.3, 0.8), Shape::cylinder(0.5, 0.6)];
    for seed in 0..32 {
        let (mut world, mut random) = (space(), Random::new(seed));
        world.set_restitution([0.0, 0.6][seed as usize % 2]).unwrap();
        let [thrown, _] = [([-2.0, 1.0, 0.0], 6.0), ([0.0, 1.25, 0.1], -1.0)].map(|(position, speed)| {
            let body = Body::dynamic(&shapes[random.index(4)]).at(position).rotated(random.rotation());
            add(&mut world, body.linear_velocity([speed, 0.0, 0.0]).angular_velocity(random.vector(3.0)))
        });
        let before = momenta(&world);
        run(&mut world, 2.0);
        assert!((velocity(&world, thrown).x - 6.0).abs() > 0.5, "they have met");
        for (after, before) in momenta(&world).into_iter().zip(before) {
            under((after - before).length(), 0.001 * before.length(), format_args!("seed {seed}"));
        }
    }
}

#[test]
fn a_fast_body_that_passes_close_to_another_is_untouched() {
    for mut scene in family(40) {
        let (mut world, turn, speed) = (space(), scene.attitude(), scene.around(100.0, 0.95));
        let obstacle = [cube(1.0), Shape::sphere(0.5)][scene.member as usize % 2].clone();
        let kind = [BodyKind::Static, BodyKind::Dynamic][scene.member as usize / 2 % 2];
        let flier = [Shape::sphere(0.1), cube(0.2)][scene.member as usize / 4 % 2].clone();
        add(&mut world, Body::new(kind).collider(obstacle).rotated(turn));
        let (start, launch) =
            (Vec3::new(-scene.around(4.0, 0.3), 0.6 + scene.around(0.01, 0.8), 0.0), turn * Vec3::X * speed);
        let flier = add(&mut world, Body::dynamic(flier).at(turn * start).rotated(turn).linear_velocity(launch));
        run(&mut world, 1.5);
        under((velocity(&world, flier) - launch).length(), 1e-6 * speed, &scene);
    }
}

#[test]
fn a_slow_body_far_from_the_origin_moves_as_it_would_at_home() {
    let (mut world, far) = (space(), Point::new(1e5, 0.0, -1e5));
    let body = add(&mut world, Body::dynamic(cube(1.0)).at(far).linear_velocity([0.5, 0.0, 0.0]));
    run(&mut world, 10.0);
    near(world.body(body).unwrap().position().x - far.x, 5.0, 1e-3, "travel");
}

#[test]
fn damping_and_drag_decay_exponentially() {
    let mut world = space();
    world.set_drag(0.25).unwrap();
    let body = Body::dynamic(Shape::sphere(0.5)).damping(0.5, 1.0).linear_velocity(Vec3::X).angular_velocity(Vec3::Y);
    let body = add(&mut world, body);
    run(&mut world, 2.0);
    near(velocity(&world, body).x, (-1.5f32).exp(), 1e-4, "speed");
    near(world.body(body).unwrap().angular_velocity().y, (-2.5f32).exp(), 1e-4, "spin");
}

#[test]
fn there_is_no_cap_below_a_thousand() {
    let mut world = space();
    let body = Body::dynamic(Shape::cuboid(1.0, 0.5, 0.2)).linear_velocity(Vec3::X * 1000.0);
    let body = add(&mut world, body.angular_velocity(Vec3::Z * 1000.0));
    run(&mut world, 1.0);
    near(at(&world, body).x, 1000.0, 0.01, "travel");
    near(world.body(body).unwrap().angular_velocity().z, 1000.0, 0.5, "spin");
}

#[test]
fn a_thin_stick_thrown_at_the_floor_never_gains_energy() {
    for seed in 0..120 {
        let (mut world, mut random) = (floored(), Random::new(seed));
        let stick = Body::dynamic(Shape::cuboid(2.0, 0.05, 0.05)).at([0.0, 2.5, 0.0]).rotated(random.rotation());
        let (launch, spin) = (Vec3::new(10.0, -random.range(0.0, 30.0), 0.0), random.vector(10.0));
        let stick = add(&mut world, stick.linear_velocity(launch).angular_velocity(spin));
        if seed % 3 == 2 {
            let end = world.body(stick).unwrap().to_world(Vec3::X);
            let knob = add(&mut world, Body::dynamic(Shape::sphere(0.05)).at(end).linear_velocity(launch));
            world.connect(stick, knob, Joint::ball(end)).unwrap();
        }
        let start = energy(&world);
        watch(&mut world, 3.0, |world| {
            under(energy(world) / start, 1.005, format_args!("seed {seed}, step {}", world.steps()))
        });
    }
}
