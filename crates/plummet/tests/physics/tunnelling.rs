use crate::support::*;
use plummet::d3::*;

fn bullet(radius: f32, position: Vec3, velocity: Vec3) -> Body {
    Body::dynamic(Shape::sphere(radius)).mass(0.1).at(position).linear_velocity(velocity)
}

/// With its near face at x = 0: a box, or two triangles.
fn wall(thickness: f32, solid: bool) -> Collider {
    let corners = [[0.0, -2.0, -2.0], [0.0, -2.0, 2.0], [0.0, 2.0, -2.0], [0.0, 2.0, 2.0]];
    match solid {
        true => Collider::new(Shape::cuboid(thickness, 4.0, 4.0)).at([0.5 * thickness, 0.0, 0.0]),
        false => Shape::mesh(corners, [[0, 1, 2], [2, 1, 3]]).unwrap().into(),
    }
}

#[test]
fn a_fast_ball_stops_at_a_thin_wall() {
    let walls = [(0.02, true), (0.01, true), (0.0, false)];
    for mut scene in family(10) {
        for (speed, (thickness, solid)) in
            [20.0, 100.0, 300.0, 500.0].into_iter().flat_map(|speed| walls.map(|wall| (speed, wall)))
        {
            let (mut world, frame, speed) = (space(), scene.attitude(), scene.around(speed, 0.3));
            let (radius, distance) = (scene.around(0.05, 0.6), scene.around(5.3, 0.5));
            add(&mut world, Body::fixed(wall(scene.around(thickness, 0.5), solid)).rotated(frame));
            let ball = add(&mut world, bullet(radius, frame * Vec3::X * -distance, frame * Vec3::X * speed));
            let x = |world: &World| (frame.inverse() * at(world, ball)).x + radius;
            watch(&mut world, 1.0, |world| under(x(world), 0.01, format_args!("{scene} at {speed} m/s")));
            near(x(&world), 0.0, 0.02, format_args!("{scene} at {speed} m/s, end"));
            under(velocity(&world, ball).length(), 0.01 * speed, format_args!("{scene}, speed"));
        }
    }
}

#[test]
fn a_fast_bounce_keeps_the_rest_of_its_step() {
    for mut scene in family(20) {
        let (mut world, frame, speed) = (space(), scene.attitude(), scene.around(100.0, 0.8));
        add(&mut world, Body::fixed(wall(0.1, scene.member % 2 == 0)).rotated(frame));
        let ball = add(&mut world, bullet(0.05, frame * Vec3::X * -5.3, frame * Vec3::X * speed).restitution(1.0));
        run(&mut world, 0.5);
        near((frame.inverse() * at(&world, ball)).x, 5.2 - 0.5 * speed, 0.02, &scene);
    }
}

#[test]
fn tumbling_shapes_never_leave_a_closed_room() {
    let shapes = [
        cube(0.1),
        Shape::capsule(0.03, 0.3),
        Shape::cuboid(0.6, 0.02, 0.1),
        Shape::cylinder(0.08, 0.03),
        Shape::sphere(0.03),
    ];
    for seed in 0..30 {
        let (mut world, mut random) = (open_air(), Random::new(seed));
        world.set_restitution([0.0, 0.9][seed as usize % 2]).unwrap();
        for normal in [Vec3::X, -Vec3::X, Vec3::Y, -Vec3::Y, Vec3::Z, -Vec3::Z] {
            add(
                &mut world,
                Body::fixed(wall(0.01, seed % 3 > 0)).at(normal * 1.9).rotated(Quat::from_arc(Vec3::X, normal)),
            );
        }
        for (shape, x) in shapes.iter().zip([-1.4, -0.7, 0.0, 0.7, 1.4]) {
            let body = Body::dynamic(shape).at([x, 0.0, 0.0]).rotated(random.rotation());
            add(&mut world, body.linear_velocity(random.vector(200.0)).angular_velocity(random.vector(40.0)));
        }
        watch(&mut world, 3.0, |world| {
            for (i, body) in dynamic(world).enumerate() {
                under(
                    body.position().to_vec3().abs().max_element(),
                    1.91,
                    format_args!("seed {seed}, shape {i}, step {}", world.steps()),
                );
            }
        });
    }
}

#[test]
fn a_fast_ball_passes_its_momentum_to_a_loose_plate() {
    for mut scene in family(20) {
        let (mut world, frame, speed) = (space(), scene.attitude(), scene.around(500.0, 0.5));
        let (radius, mass) = (scene.around(0.05, 0.5), scene.around(1.0, 0.9));
        let plate =
            add(&mut world, Body::dynamic(Shape::cuboid(scene.around(0.01, 0.5), 1.0, 1.0)).mass(mass).rotated(frame));
        let ball = add(&mut world, bullet(radius, frame * Vec3::X * -scene.around(5.3, 0.9), frame * Vec3::X * speed));
        watch(&mut world, 0.25, |world| under((frame.inverse() * (at(world, ball) - at(world, plate))).x, 0.0, &scene));
        let right = 0.1 * speed / (0.1 + mass);
        near(velocity(&world, plate).dot(frame * Vec3::X), right, 0.02 * right, &scene);
    }
}

#[test]
fn two_fast_balls_never_swap_sides() {
    for mut scene in family(12) {
        for (radius, speed) in [(0.1, 100.0), (0.05, 500.0), (0.025, 500.0)] {
            let (mut world, axis) = (space(), scene.attitude() * Vec3::X);
            let (radius, speed, distance) =
                (scene.around(radius, 0.3), scene.around(speed, 0.3), scene.around(5.3, 0.5));
            let [a, b] = [-1.0, 1.0]
                .map(|side| add(&mut world, bullet(radius, axis * side * distance, axis * -side * speed).mass(1.0)));
            watch(&mut world, 0.5, |world| under((at(world, a) - at(world, b)).dot(axis), 0.0, &scene));
            for ball in [a, b] {
                under(velocity(&world, ball).length(), 1.0, format_args!("{scene}, speed"));
            }
            under((velocity(&world, a) + velocity(&world, b)).length(), 0.01, format_args!("{scene}, momentum"));
        }
    }
}

#[test]
fn a_ball_that_is_struck_does_not_pass_through_a_loose_plate_behind_it() {
    for mut scene in family(20) {
        let (mut world, frame, speed) = (space(), scene.attitude(), scene.around(300.0, 0.6));
        world.set_restitution([1.0, 0.0][scene.member as usize % 2]).unwrap();
        add(&mut world, bullet(0.05, frame * Vec3::X * -scene.around(1.0, 0.8), frame * Vec3::X * speed));
        let ball = add(&mut world, bullet(0.05, Vec3::ZERO, Vec3::ZERO));
        let plate = Body::dynamic(Shape::cuboid(0.01, 2.0, 2.0)).mass(5.0).at(frame * Vec3::X * scene.around(0.5, 0.7));
        let plate = add(&mut world, plate.rotated(frame));
        watch(&mut world, 0.2, |world| under((frame.inverse() * (at(world, ball) - at(world, plate))).x, 0.0, &scene));
        assert!(velocity(&world, plate).length() > 0.01 * speed, "{scene}: the plate is hit");
    }
}

#[test]
fn a_spinning_plank_hits_a_loose_post() {
    for mut scene in family(40) {
        let (mut world, frame, spin) = (space(), scene.attitude(), scene.around(40.0, 0.5));
        let plank = Body::dynamic(Shape::cuboid(2.0, 0.1, scene.around(0.02, 0.5))).rotated(frame);
        add(&mut world, plank.angular_velocity(frame * Vec3::Y * spin));
        let (angle, reach) = (scene.around(1.5, 0.8), scene.around(0.75, 0.25));
        let post =
            Body::dynamic(Shape::cuboid(0.04, 0.5, 0.04)).at(frame * yaw(angle) * Vec3::X * reach).rotated(frame);
        let post = add(&mut world, post);
        run(&mut world, angle / spin + 1.5 * DT);
        let onward = velocity(&world, post).dot(frame * yaw(angle) * -Vec3::Z);
        assert!(onward > 0.3 * spin * reach, "{scene}: the post leaves at {onward} m/s");
    }
}
