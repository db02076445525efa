//! Fast bodies.

use crate::support::*;

fn bullet(radius: f32, position: Vec2, velocity: Vec2) -> Body {
    Body::dynamic(Shape::circle(radius)).mass(0.1).at(position).linear_velocity(velocity)
}

/// With its near face at x = 0: a box, or a chain.
fn wall(thickness: f32, solid: bool) -> Collider {
    match solid {
        true => Collider::new(Shape::rectangle(thickness, 4.0)).at([0.5 * thickness, 0.0]),
        false => Shape::chain([[0.0, -2.0], [0.0, 0.3], [0.0, 2.0]]).unwrap().into(),
    }
}

#[test]
fn a_fast_ball_stops_at_a_thin_wall() {
    for (mut scene, speed) in
        [20.0, 100.0, 500.0].into_iter().flat_map(|speed| family(12).map(move |scene| (scene, speed)))
    {
        let (mut world, angle, radius) = (space(), scene.angle(), scene.around(0.05, 0.6));
        let axis = Vec2::from_angle(angle);
        add(&mut world, Body::fixed(wall(scene.around(0.01, 0.5), scene.member % 2 == 0)).rotated(angle));
        let ball = add(&mut world, bullet(radius, axis * -scene.around(5.3, 0.5), axis * scene.around(speed, 0.3)));
        watch(&mut world, 1.0, |world| {
            under(at(world, ball).dot(axis) + radius, 0.01, format_args!("{scene} at {speed}"))
        });
        under(velocity(&world, ball).length(), 0.01 * speed, format_args!("{scene} at {speed}, speed"));
    }
}

#[test]
fn a_fast_body_that_passes_close_to_another_is_untouched() {
    for mut scene in family(40) {
        let (mut world, angle, speed) = (space(), scene.angle(), scene.around(100.0, 0.95));
        let obstacle = [square(1.0), Shape::circle(0.5)][scene.member as usize % 2].clone();
        let kind = [BodyKind::Static, BodyKind::Dynamic][scene.member as usize / 2 % 2];
        let flier = [Shape::circle(0.1), square(0.2)][scene.member as usize / 4 % 2].clone();
        add(&mut world, Body::new(kind).collider(obstacle).rotated(angle));
        let start = Vec2::new(-scene.around(4.0, 0.3), 0.6 + scene.around(0.01, 0.8)).rotated(angle);
        let launch = Vec2::from_angle(angle) * speed;
        let flier = add(&mut world, Body::dynamic(flier).at(start).rotated(angle).linear_velocity(launch));
        run(&mut world, 1.5);
        under(velocity(&world, flier).distance(launch), 1e-6 * speed, &scene);
    }
}

#[test]
fn a_fast_ball_passes_its_momentum_to_a_loose_plate() {
    for mut scene in family(20) {
        let (mut world, angle, speed, mass) =
            (space(), scene.angle(), scene.around(500.0, 0.5), scene.around(1.0, 0.9));
        let axis = Vec2::from_angle(angle);
        let plate =
            add(&mut world, Body::dynamic(Shape::rectangle(scene.around(0.01, 0.5), 1.0)).mass(mass).rotated(angle));
        let ball = add(&mut world, bullet(scene.around(0.05, 0.5), axis * -scene.around(5.3, 0.9), axis * speed));
        watch(&mut world, 0.25, |world| under((at(world, ball) - at(world, plate)).dot(axis), 0.0, &scene));
        let right = 0.1 * speed / (0.1 + mass);
        near(velocity(&world, plate).dot(axis), right, 0.02 * right, &scene);
    }
}

#[test]
fn two_fast_balls_never_swap_sides() {
    for mut scene in family(20) {
        let (mut world, axis) = (space(), Vec2::from_angle(scene.angle()));
        let (radius, speed, distance) = (scene.around(0.05, 0.5), scene.around(500.0, 0.3), scene.around(5.3, 0.5));
        let [a, b] =
            [-1.0, 1.0].map(|side| add(&mut world, bullet(radius, axis * side * distance, axis * -side * speed)));
        watch(&mut world, 0.5, |world| under((at(world, a) - at(world, b)).dot(axis), 0.0, &scene));
        under(velocity(&world, a).length(), 1.0, format_args!("{scene}, speed"));
    }
}

#[test]
fn a_spinning_plank_hits_a_loose_post() {
    for mut scene in family(40) {
        let (mut world, start, spin) = (space(), scene.angle(), scene.around(40.0, 0.5));
        let plank = Body::dynamic(Shape::rectangle(2.0, scene.around(0.02, 0.5)));
        add(&mut world, plank.rotated(start).angular_velocity(spin));
        let (angle, reach) = (scene.around(1.5, 0.8), scene.around(0.75, 0.25));
        let outward = Vec2::from_angle(start + angle);
        let post = add(&mut world, Body::dynamic(square(0.04)).at(outward * reach));
        run(&mut world, angle / spin + 1.5 * DT);
        let onward = outward.cross(velocity(&world, post));
        assert!(onward > 0.3 * spin * reach, "{scene}: the post leaves at {onward} m/s");
    }
}

#[test]
fn tumbling_shapes_never_leave_a_closed_room() {
    for seed in 0..40 {
        let (mut world, random) = (open_air(), &mut Random::new(seed));
        world.set_restitution([0.0, 0.9][seed as usize % 2]).unwrap();
        for angle in [0.0, 0.5 * PI, PI, 1.5 * PI] {
            add(&mut world, Body::fixed(wall(0.01, seed % 3 > 0)).at(Vec2::from_angle(angle) * 1.9).rotated(angle));
        }
        let shapes = [square(0.1), Shape::capsule(0.03, 0.3), Shape::rectangle(0.6, 0.02), Shape::circle(0.03)];
        for (shape, x) in shapes.iter().zip([-1.4, -0.7, 0.0, 0.7]) {
            let body = Body::dynamic(shape).at([x, 0.0]).rotated(random.range(0.0, TAU));
            add(&mut world, body.linear_velocity(vector(random, 200.0)).angular_velocity(random.range(-40.0, 40.0)));
        }
        watch(&mut world, 3.0, |world| {
            for (i, body) in dynamic(world).enumerate() {
                under(body.position().to_vec2().abs().max_element(), 1.91, format_args!("seed {seed}, shape {i}"));
            }
        });
    }
}
