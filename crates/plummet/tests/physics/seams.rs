use crate::support::*;
use plummet::d3::*;

/// Slides a frictionless body over a floor whose top is at y = 0, and checks that nothing disturbs it.
#[track_caller]
fn glide(mut world: World, body: Body, start: Vec3, launch: Vec3, seconds: f32, what: impl std::fmt::Display) {
    let body = add(&mut world, body.friction(0.0).at(start).linear_velocity(launch));
    let rotation = world.body(body).unwrap().rotation();
    watch(&mut world, seconds, |world| {
        let turn = world.body(body).unwrap().rotation() * rotation.inverse();
        near(at(world, body).y, start.y, 1e-3, format_args!("{what}, height"));
        under(velocity(world, body).y.abs(), 0.05, format_args!("{what}, vertical speed"));
        under((velocity(world, body) - launch).length(), 0.01 * launch.length(), format_args!("{what}, speed lost"));
        under(turn.angle().to_degrees(), 1.0, format_args!("{what}, turn"));
    });
    let way = launch * world.time() as f32;
    under((at(&world, body) - start - way).length(), 0.01 * way.length(), format_args!("{what}, way lost"));
}

/// A box, a ball or an upright cylinder, and the height of its centre.
fn slider(scene: &mut Family) -> (Body, f32) {
    let size = scene.around(0.5, 0.7);
    let shape =
        [cube(size), Shape::sphere(0.5 * size), Shape::cylinder(0.5 * size, size)][scene.member as usize % 3].clone();
    (Body::dynamic(shape).rotated(scene.heading()), 0.5 * size)
}

#[test]
fn nothing_trips_on_a_flat_mesh() {
    for mut scene in family(24) {
        let (mut world, (body, height)) = (open_air(), slider(&mut scene));
        add(&mut world, Body::fixed(flat_mesh(60, scene.around(1.0, 0.4))));
        let direction = scene.heading() * Vec3::X;
        glide(world, body, Vec3::Y * height - direction * 12.3, direction * scene.around(10.0, 0.5), 1.5, &scene);
    }
}

#[test]
fn nothing_trips_on_flush_tiles() {
    for mut scene in family(48) {
        let (mut world, (body, height), side, frame) =
            (open_air(), slider(&mut scene), scene.around(1.0, 0.4), scene.heading());
        let places = (0..250).map(|i| Vec3::new((i / 5) as f32, -0.5, (i % 5 - 2) as f32) * side);
        match scene.member / 3 % 3 {
            0 => places.for_each(|place| _ = add(&mut world, Body::fixed(cube(side)).at(frame * place).rotated(frame))),
            1 => {
                let floor = Body::new(BodyKind::Static).rotated(frame);
                add(&mut world, places.fold(floor, |floor, place| floor.collider(Collider::new(cube(side)).at(place))));
            }
            _ => {
                _ = add(
                    &mut world,
                    Body::fixed(Shape::compound(places.map(|place| Part::new(cube(side)).at(place)))).rotated(frame),
                )
            }
        }
        let launch = frame * Vec3::new(1.0, 0.0, scene.around(0.03, 1.0) - 0.03) * scene.around(10.0, 0.95);
        glide(world, body, Vec3::Y * height, launch, 1.4, &scene);
    }
}

#[test]
fn a_cube_slides_twenty_metres_along_a_row_of_cubes() {
    let tiles = (0..30).map(|i| Vec3::new(i as f32, -0.5, 0.0));
    let (mut separate, mut joined) = (open_air(), open_air());
    tiles.clone().for_each(|tile| _ = add(&mut separate, Body::fixed(cube(1.0)).at(tile)));
    add(
        &mut joined,
        tiles.fold(Body::new(BodyKind::Static), |row, tile| row.collider(Collider::new(cube(1.0)).at(tile))),
    );
    for (world, what) in [(separate, "thirty bodies"), (joined, "one body")] {
        glide(world, Body::dynamic(cube(0.5)).mass(1.0), Vec3::Y * 0.25, Vec3::X * 5.0, 4.0, what);
    }
}

fn two_fields() -> World {
    let (mut world, field) = (open_air(), Shape::heightfield(17, 17, vec![0.0; 17 * 17], [1.0, 1.0]).unwrap());
    for x in [-8.0, 8.0] {
        add(&mut world, Body::fixed(&field).at([x, 0.0, 0.0]));
    }
    world
}

#[test]
fn the_join_of_two_heightfields_neither_trips_nor_swallows() {
    for mut scene in family(12) {
        let (radius, z) = (scene.around(0.25, 0.5), scene.around(2.0, 1.0));
        let capsule = Body::dynamic(Shape::capsule(radius, 1.8 - 2.0 * radius)).mass(70.0).locks(Locks::NO_TURNING);
        glide(two_fields(), capsule, Vec3::new(-6.0, 0.9, z), Vec3::X * scene.around(3.0, 0.4), 4.0, &scene);
        let (body, height) = slider(&mut scene);
        glide(two_fields(), body, Vec3::new(-6.0, height, z), Vec3::X * scene.around(10.0, 0.5), 1.2, &scene);

        let (mut world, tilt) = (two_fields(), Quat::from_axis_angle(Vec3::Z, scene.around(30.0, 0.5).to_radians()));
        let stick =
            Body::dynamic(Shape::cuboid(2.0, 0.05, 0.05)).mass(1.0).at([0.0, 2.0, z]).rotated(scene.heading() * tilt);
        let stick = add(&mut world, stick);
        run(&mut world, 4.0);
        near(at(&world, stick).y, 0.025, 0.01, format_args!("{scene}, stick"));
    }
}

#[test]
fn a_one_way_shelf_lets_a_ball_up_and_holds_it() {
    for speed in [8.0, 30.0] {
        let mut world = open_air();
        add(&mut world, Body::fixed(Collider::new(Shape::cuboid(4.0, 0.2, 4.0)).one_way(Vec3::Y)).at([0.0, 1.9, 0.0]));
        let ball = add(&mut world, Body::dynamic(Shape::sphere(0.25)).linear_velocity(Vec3::Y * speed));
        run(&mut world, 0.5);
        near(velocity(&world, ball).y, speed - 0.5 * G, 1e-3, "on its way up");
        run(&mut world, 7.0);
        near(at(&world, ball).y, 2.25, 0.002, "at rest");
    }
}
