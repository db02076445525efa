use crate::support::*;
use plummet::d3::*;

/// The frame of a ramp that falls along its own x.
fn slope(degrees: f32, heading: Quat) -> Quat {
    heading * Quat::from_axis_angle(Vec3::Z, -degrees.to_radians())
}

#[test]
fn spheres_and_cylinders_roll_straight_at_the_textbook_rate() {
    let ramps = [Collider::new(Shape::cuboid(60.0, 1.0, 60.0)).at([0.0, -0.5, 0.0]), flat_mesh(40, 1.0).into()];
    let rollers = [(Shape::sphere(0.5), 5.0 / 7.0), (Shape::cylinder(0.5, 1.0), 2.0 / 3.0)];
    for mut scene in family(5) {
        for (ramp, (roller, share)) in ramps.iter().flat_map(|ramp| rollers.iter().map(move |roller| (ramp, roller))) {
            let (mut world, degrees) = (open_air(), scene.around(20.0, 0.7));
            let (frame, grain) = (slope(degrees, scene.heading()), scene.heading());
            add(&mut world, Body::fixed(ramp.clone()).rotated(frame * grain));
            let lying = frame * Quat::from_arc(Vec3::Y, Vec3::Z);
            let roller = add(&mut world, Body::dynamic(roller).at(frame * Vec3::Y * 0.5).rotated(lying));
            run(&mut world, 2.5);
            let (right, reached) = (share * G * degrees.to_radians().sin() * 2.5, frame.inverse() * at(&world, roller));
            near(velocity(&world, roller).length(), right, 0.02 * right, format_args!("{scene}, speed"));
            near(reached.z, 0.0, 0.002 * reached.x, format_args!("{scene}, sideways"));
        }
    }
}

#[test]
fn a_slab_slides_straight_to_rest_in_any_direction() {
    for mut scene in family(12) {
        let (mut world, direction, speed) = (floored(), scene.heading() * Vec3::X, scene.around(5.0, 0.6));
        let slab = Body::dynamic(Shape::cuboid(1.0, 0.2, 0.6)).at([0.0, 0.1, 0.0]).linear_velocity(direction * speed);
        let slab = add(&mut world, slab);
        run(&mut world, 3.0);
        let (right, end) = (speed * speed / G, at(&world, slab));
        near(end.dot(direction), right, 0.03 * right, format_args!("{scene}, distance"));
        near(end.cross(direction).y, 0.0, 0.002 * right, format_args!("{scene}, sideways"));
        under(world.body(slab).unwrap().rotation().angle(), 0.01, format_args!("{scene}, turn"));
    }
}

fn slab_on_ramp(degrees: f32, speed: f32, seconds: f32) -> (f32, f32) {
    let (mut world, frame) = (open_air(), slope(degrees, Quat::IDENTITY));
    let material = Material::new().frictions(0.6, 0.3);
    let ramp = Body::fixed(Shape::cuboid(60.0, 1.0, 4.0)).at(frame * Vec3::Y * -0.55).rotated(frame);
    add(&mut world, ramp.material(material));
    let slab = Body::dynamic(Shape::cuboid(0.5, 0.1, 0.5)).mass(1.0).rotated(frame).material(material);
    let slab = add(&mut world, slab.linear_velocity(frame * Vec3::X * speed));
    run(&mut world, seconds);
    (at(&world, slab).length(), velocity(&world, slab).length())
}

#[test]
fn static_friction_holds_and_dynamic_friction_slides() {
    under(slab_on_ramp(25.0, 0.0, 10.0).0, 0.002, "creep");
    near(slab_on_ramp(35.0, 0.0, 2.0).1, 6.43, 0.03 * 6.43, "from rest");
    near(slab_on_ramp(25.0, 1.0, 2.0).1, 3.96, 0.03 * 3.96, "already sliding");
}

#[test]
fn rolling_resistance_slows_a_ball_as_a_pull_at_its_centre_would() {
    let mut world = floored();
    let ball =
        Body::dynamic(Shape::sphere(0.25)).material(Material::new().rolling_resistance(0.05)).at([0.0, 0.25, 0.0]);
    let ball = add(&mut world, ball.linear_velocity([2.0, 0.0, 0.0]).angular_velocity([0.0, 0.0, -8.0]));
    run(&mut world, 8.0);
    near(at(&world, ball).x, 2.0 * 1.4 / (0.05 * G), 0.1, "distance");
    under(velocity(&world, ball).length(), 1e-3, "speed");
}

#[test]
fn a_conveyor_brings_a_crate_up_to_its_speed() {
    let mut world = World::new();
    let belt = Collider::new(Shape::cuboid(20.0, 1.0, 2.0)).surface_velocity([1.0, 0.0, 0.0]);
    add(&mut world, Body::fixed(belt).at([0.0, -0.5, 0.0]).rotated(yaw(1.0)));
    let load = add(&mut world, Body::dynamic(cube(0.5)).at([0.0, 0.25, 0.0]));
    run(&mut world, 3.0);
    under((at(&world, load) - Vec3::Y * 0.25 - yaw(1.0) * Vec3::X * (3.0 - 1.0 / G)).length(), 0.01, "place");
}

#[test]
fn each_triangle_has_its_own_material() {
    let corners = [[-50.0, 0.0, -50.0], [-50.0, 0.0, 50.0], [50.0, 0.0, -50.0], [50.0, 0.0, 50.0]];
    let mesh = Shape::mesh(corners, [[0, 1, 2], [2, 1, 3]]).unwrap();
    let mut world = open_air();
    let palette = [Material::new(), Material::new().friction(0.0)];
    add(&mut world, Body::fixed(Collider::new(mesh).triangle_materials(&palette, &[0, 1])));
    let [on_rubber, on_ice] =
        [-20.0, 20.0].map(|x| add(&mut world, Body::dynamic(cube(0.5)).at([x, 0.25, 0.0]).linear_velocity(Vec3::X)));
    run(&mut world, 1.0);
    near(velocity(&world, on_rubber).x, 0.0, 1e-3, "on rubber");
    near(velocity(&world, on_ice).x, 1.0, 1e-3, "on ice");
}

#[test]
fn a_crate_keeps_its_place_on_a_turntable() {
    for spin in [0.5, -1.0, 1.5] {
        let mut world = open_air();
        let table = add(&mut world, Body::kinematic(Shape::cuboid(8.0, 0.2, 8.0)).angular_velocity(Vec3::Y * spin));
        let (place, spin) = (Vec3::new(2.0, 0.3, 0.0), Vec3::Y * spin);
        let rider = Body::dynamic(cube(0.4)).at(place).linear_velocity(spin.cross(place)).angular_velocity(spin);
        let rider = add(&mut world, rider);
        run(&mut world, 10.0);
        let on_table = world.body(table).unwrap().to_local(at(&world, rider));
        under((on_table - place).length(), 0.01, format_args!("creep at {spin:?}"));
    }
}
