use crate::support::*;

#[test]
fn flat_shapes_are_refused_by_name_or_work() {
    let hull = |points: &[[f32; 3]]| Shape::convex_hull(points.iter().copied());
    let line = [0.0, 1.0, 2.0, 3.0].map(|x| [x, x, 0.0]);
    let square = [[-0.5, 0.0, -0.5], [-0.5, 0.0, 0.5], [0.5, 0.0, 0.5], [0.5, 0.0, -0.5]];
    let pinched = Shape::mesh([[0.0; 3], [0.0; 3], [1.0f32, 0.0, 0.0]], [[0, 1, 2]]);
    for shape in [hull(&[]), hull(&line[..1]), hull(&line[..2]), hull(&line), pinched, Shape::mesh(square, [])] {
        refused(shape, ErrorKind::InvalidShape, &[]);
    }
    let floor = Shape::mesh(square.map(|corner| Vec3::from(corner) * 10.0), [[0, 1, 2], [0, 2, 2], [0, 2, 3]]);
    for shape in [hull(&square), floor] {
        let mut world = World::new();
        world.add(Body::fixed(shape.unwrap()));
        let ball = world.add(Body::dynamic(Shape::sphere(0.25)).at([0.0, 1.0, 0.0]));
        world.run(2.0);
        near(world.at(ball).y, 0.25, 0.01);
    }
    let mut world = grounded();
    let plate = world.add(Body::dynamic(hull(&square).unwrap()).at([0.0, 1.0, 0.0]));
    world.settle();
    near(world.at(plate).y, 0.0, 0.01);
}

#[test]
fn a_bad_body_is_refused_whole() {
    let mut world = World::new();
    for size in [0.0, -1.0, f32::NAN, f32::INFINITY, 1e-20, 1e20] {
        let shapes = [Shape::sphere(size), Shape::cuboid(1.0, size, 1.0), Shape::cone(size, 1.0)];
        for shape in shapes.into_iter().chain([Shape::compound([]), cube(1.0).scaled([1.0, 0.0, 1.0])]) {
            let body = block(1.0, [0.0; 3]).group("new").collider(shape).name("crate");
            refused(world.add_body(body), ErrorKind::InvalidShape, &["crate"]);
        }
    }
    let body = || block(1.0, [0.0; 3]).group("new");
    for (body, word) in [
        (body().mass(0.0), "mass"),
        (body().density(-1.0), "density"),
        (body().friction(f32::NAN), "friction"),
        (body().restitution(1.5), "restitution"),
        (body().damping(-1.0, 0.0), "damping"),
        (body().gravity_scale(f32::INFINITY), "gravity scale"),
        (body().inertia([1.0, 0.0, 1.0], Quat::IDENTITY), "inertia"),
        (body().at([f64::NAN; 3]), "position"),
        (body().collider(Collider::new(cube(1.0)).one_way(Vec3::ZERO)), "one-way"),
    ] {
        refused(world.add_body(body), ErrorKind::InvalidValue, &[word]);
    }
    assert_eq!((world.counts(), world.groups().count()), (Counts::default(), 1));
}

#[test]
fn one_bad_number_is_named_and_harms_nothing() {
    type Fault = fn(&mut BodyMut) -> Result<()>;
    let faults: [(Fault, [&str; 2]); 6] = [
        (|body| body.apply_force([f32::NAN, 0.0, 0.0]), ["force", "NaN"]),
        (|body| body.set_linear_velocity([0.0, f32::INFINITY, 0.0]), ["velocity", "inf"]),
        (|body| body.set_rotation(Quat::from_xyzw(0.0, 0.0, 0.0, 0.0)), ["rotation", "0.0"]),
        (|body| body.set_position([1e20, 0.0, 0.0]), ["position", "1e20"]),
        (|body| body.apply_impulse([1e9, 0.0, 0.0]), ["impulse", "velocity"]),
        (|body| body.apply_impulse_at(Vec3::X, [f64::NAN; 3]), ["point", "NaN"]),
    ];
    for (fault, [what, value]) in faults {
        let mut world = grounded();
        let place = |i: usize| [3.0 * i as f64, 0.5, 0.0];
        let bodies: Vec<_> = (0..20).map(|i| world.add(block(1.0, place(i)).name(format!("cube {i}")))).collect();
        refused(fault(&mut world.edit(bodies[7])), ErrorKind::InvalidValue, &["cube 7", what, value]);
        world.run(10.0);
        for (i, body) in bodies.into_iter().enumerate() {
            near(world.get(body).position().distance(place(i)), 0.0, 0.001);
            let hit = world.ray([place(i)[0], 5.0, 0.0], place(i)).unwrap().first();
            assert_eq!(hit.map(|hit| hit.object), Some(body.into()));
        }
    }
}

#[test]
fn bad_settings_are_refused() {
    let mut world = World::new();
    for bad in [f32::NAN, -1.0, f32::INFINITY] {
        refused(world.step(bad), ErrorKind::InvalidValue, &["step"]);
        refused(world.advance(bad), ErrorKind::InvalidValue, &["elapsed"]);
        refused(world.set_fixed_step(bad), ErrorKind::InvalidValue, &["step"]);
        refused(world.set_drag(bad), ErrorKind::InvalidValue, &["drag"]);
        refused(world.set_restitution(bad), ErrorKind::InvalidValue, &["restitution"]);
    }
    refused(world.step(0.0), ErrorKind::InvalidValue, &["step"]);
    refused(world.set_gravity([f32::NAN; 3]), ErrorKind::InvalidValue, &["gravity"]);
    refused(world.set_ground(f64::NAN), ErrorKind::InvalidValue, &["ground"]);
    refused(world.set_substeps(0), ErrorKind::InvalidValue, &["substep"]);
    refused(world.set_max_steps(0), ErrorKind::InvalidValue, &["steps"]);
    refused(world.set_threads(usize::MAX), ErrorKind::InvalidValue, &["thread"]);
    refused(world.ray([f64::NAN; 3], Point::ORIGIN), ErrorKind::InvalidValue, &["start"]);
    assert_eq!((world.steps(), world.gravity().y, world.ground(), world.advance(DT)), (0, -9.81, None, Ok(1)));
}

#[test]
fn another_worlds_grab_does_not_reach_a_plane_or_a_pulley() -> Result<()> {
    let (mut other, mut world) = (World::new(), World::new());
    let held = other.add(block(1.0, [0.0; 3]));
    let grabs = [(); 3].map(|()| other.grab(held, [0.0; 3]).unwrap());
    let [a, b] = [block(1.0, [0.0; 3]).plane(Vec3::Z), block(1.0, [2.0, 0.0, 0.0])].map(|body| world.add(body));
    world.connect(a, b, Joint::pulley(Pulley::new([0.0; 3], [0.0, 3.0, 0.0], [2.0, 3.0, 0.0], [2.0, 0.0, 0.0])))?;
    grabs.into_iter().for_each(|grab| refused(world.release(grab), ErrorKind::StaleHandle, &["grab"]));
    Ok(())
}
