use crate::support::*;
use plummet::d3::*;

/// The heights of a dropped ball's rebounds, and its speed at the end.
fn rebounds(height: f32, radius: f32, restitution: f32, seconds: f32) -> (Vec<f32>, f32) {
    let mut world = floored();
    let ball = Body::dynamic(Shape::sphere(radius)).mass(1.0).restitution(restitution).at([0.0, height + radius, 0.0]);
    let (ball, mut rising, mut peaks) = (add(&mut world, ball), false, Vec::new());
    watch(&mut world, seconds, |world| {
        let rises = velocity(world, ball).y > 0.0;
        peaks.extend((rising && !rises).then(|| at(world, ball).y - radius));
        rising = rises;
    });
    (peaks, velocity(&world, ball).length())
}

#[test]
fn a_ball_rebounds_to_the_square_of_its_restitution() {
    for mut scene in family(10) {
        let (height, radius) = (scene.around(2.0, 0.5), scene.around(0.25, 0.8));
        for restitution in [0.5, 0.8] {
            near(rebounds(height, radius, restitution, 2.0).0[0], height * restitution * restitution, 0.01, &scene);
        }
        under(rebounds(height, radius, 0.5, 5.0).1, 1e-3, format_args!("{scene}, at rest"));
        let (peaks, _) = rebounds(height, radius, 1.0, 20.0);
        assert!(peaks.len() >= 10, "{scene}");
        peaks.into_iter().for_each(|peak| near(peak, height, 0.01 * height, format_args!("{scene}, lossless")));
    }
}

#[test]
fn a_box_that_lands_flat_rebounds_flat() {
    let mut world = floored();
    let body = add(&mut world, Body::dynamic(Shape::cuboid(1.0, 0.4, 0.6)).restitution(0.8).at([0.0, 2.2, 0.0]));
    run(&mut world, 1.15);
    near(at(&world, body).y, 0.2 + 1.28, 0.01, "peak");
    under(world.body(body).unwrap().angular_velocity().length(), 0.02, "spin");
}

#[test]
fn newtons_cradle_passes_the_blow_to_the_last_ball() {
    for mut scene in family(12) {
        let (count, radius, speed) =
            (scene.around(5.0, 0.5).round() as usize, scene.around(0.25, 0.8), scene.around(2.0, 0.7));
        let (hung, along, gap) = (scene.member % 2 == 1, scene.heading() * Vec3::X, scene.around(0.05, 0.9) * speed);
        let mut world = if hung { open_air() } else { space() };
        let mut ball = |place: f32, speed: f32| {
            let body =
                Body::dynamic(Shape::sphere(radius)).restitution(1.0).at(along * place).linear_velocity(along * speed);
            let ball = add(&mut world, body);
            if hung {
                world.connect(None, ball, Joint::distance(along * place + Vec3::Y * 20.0, along * place)).unwrap();
            }
            ball
        };
        let mut balls = vec![ball(-gap, speed)];
        balls.extend((1..count).map(|i| ball(2.0 * radius * i as f32, 0.0)));
        run(&mut world, 0.15);
        for (i, &ball) in balls.iter().enumerate() {
            let right = if i + 1 == count { speed } else { 0.0 };
            near(velocity(&world, ball).dot(along), right, 0.02 * speed, format_args!("{scene}, ball {i}"));
        }
    }
}

#[test]
fn a_ball_rebounds_from_a_plate_that_is_held() {
    for (mass, welded) in [0.05, 0.5, 1.0, 5.0, 50.0].into_iter().flat_map(|mass| [(mass, false), (mass, true)]) {
        let mut world = if welded { open_air() } else { floored() };
        let plate = add(&mut world, Body::dynamic(Shape::cuboid(1.0, 0.1, 1.0)).mass(1.0).at([0.0, 0.05, 0.0]));
        if welded {
            world.connect(None, plate, Joint::weld()).unwrap();
        }
        let ball = add(&mut world, Body::dynamic(Shape::sphere(0.1)).mass(mass).restitution(0.8).at([0.0, 2.2, 0.0]));
        run(&mut world, 1.15);
        near(at(&world, ball).y - 0.2, 1.28, 0.128, format_args!("{mass} kg, welded: {welded}"));
    }
}

#[test]
fn a_lossless_ball_and_a_hinged_door_keep_their_energy() {
    for reach in [0.15, 0.5, 0.9] {
        let mut world = space();
        let door = add(&mut world, Body::dynamic(Shape::cuboid(1.0, 2.0, 0.05)).mass(1.0).at([0.5, 0.0, 0.0]));
        world.connect(None, door, Joint::revolute(Point::ORIGIN, Vec3::Y)).unwrap();
        let ball = Body::dynamic(Shape::sphere(0.05)).mass(1.0).restitution(1.0).friction(0.0);
        add(&mut world, ball.at([reach, 0.0, 0.5]).linear_velocity(Vec3::Z * -5.0));
        run(&mut world, 0.15);
        near(energy(&world), 12.5, 0.375, format_args!("{reach} m from the hinge"));
    }
}
