use crate::support::*;

#[test]
fn mass_and_contacts_follow_colliders_that_are_changed_live() {
    let mut world = grounded();
    let body = world.add(Body::dynamic(cube(1.0)).at([0.0, 0.5, 0.0]));
    world.settle();
    let top = world.add_collider(body, Collider::new(cube(1.0)).at([0.0, 1.0, 0.0]).density(3000.0).name("top"));
    let top = top.unwrap();
    near(world.get(body).mass(), 4000.0, 0.01);
    close(world.get(body).local_center_of_mass(), [0.0, 0.75, 0.0], 1e-6);
    assert_eq!((world.find_collider("top"), world.collider(top).unwrap().body().handle()), (Some(top), body));

    world.remove_collider(world.first_collider(body)).unwrap();
    world.settle();
    near(world.collider(top).unwrap().pose().position.y, 0.5, 0.01);
    world.collider_mut(top).unwrap().set_shape(cube(2.0)).unwrap();
    world.collider_mut(top).unwrap().set_density(10.0).unwrap();
    world.collider_mut(top).unwrap().set_transform(Transform::IDENTITY).unwrap();
    world.settle();
    near(world.get(body).mass(), 80.0, 1e-3);
    near(world.at(body).y, 1.0, 0.01);

    let [_, mesh] = terrains();
    refused(world.collider_mut(top).unwrap().set_shape(mesh), ErrorKind::Unsupported, &["convex"]);
    world.remove_collider(top).unwrap();
    world.run(1.0);
    assert!(world.get(body).mass() == 1.0 && world.at(body).y < -3.0);
}

#[test]
fn a_body_that_is_added_inside_scenery_comes_out() {
    for kind in [BodyKind::Static, BodyKind::Kinematic] {
        let mut world = space();
        world.add(Body::new(kind).collider(cube(1.0)));
        let body = world.add(block(1.0, [0.7, 0.0, 0.0]));
        world.run(1.0);
        assert!(world.at(body).x > 0.99);
    }
}

#[test]
fn scenery_grows_without_waking_its_load_and_still_has_a_mass() {
    let mut world = grounded();
    let wall = world.add(Body::fixed(cube(1.0)).at([0.0, 0.5, 0.0]));
    let load = world.add(block(0.5, [0.0, 1.25, 0.0]));
    world.settle();
    for x in [1.0, 2.0] {
        world.add_collider(wall, Collider::new(cube(1.0)).at([x, 0.0, 0.0])).unwrap();
    }
    world.run(DT);
    assert!(world.get(load).is_asleep());
    for kind in [BodyKind::Static, BodyKind::Dynamic] {
        world.edit(wall).set_kind(kind).unwrap();
        world.settle();
        near(world.get(wall).mass(), 3000.0, 0.01);
        close(world.get(wall).center_of_mass().to_vec3(), [1.0, 0.5, 0.0], 0.005);
    }
}

#[test]
fn parts_keep_their_own_density_and_sensors_weigh_nothing() {
    let parts = [Part::new(cube(1.0)).density(30.0), Part::new(cube(1.0)).at([2.0, 0.0, 0.0])];
    let mut world = grounded();
    let made = Body::dynamic(Shape::compound([Part::new(Shape::compound(parts))])).density(10.0);
    let body = world.add(made.collider(Collider::new(cube(9.0)).sensor()).at([0.0, 0.5, 0.0]));
    near(world.get(body).mass(), 40.0, 1e-4);
    world.settle();
    close(world.get(body).center_of_mass().to_vec3(), [0.5, 0.5, 0.0], 0.01);
}

#[test]
fn a_new_material_reaches_a_standing_contact() {
    let mut world = grounded();
    world.set_gravity([2.0, -9.81, 0.0]).unwrap();
    let body = world.add(block(1.0, [0.0, 0.5, 0.0]));
    world.settle();
    world.collider_mut(world.first_collider(body)).unwrap().set_material(Material::new().friction(0.0)).unwrap();
    world.run(1.0);
    near(world.velocity(body).x, 2.0, 0.05);
}

#[test]
fn triangles_have_materials_of_their_own() {
    let floor = Collider::new(Shape::heightfield(2, 3, [0.0; 6], [10.0, 10.0]).unwrap());
    let palette = [Material::new(), Material::new().friction(0.0)];
    let mut world = World::new();
    let short = Body::fixed(floor.clone().triangle_materials(&palette, &[0]));
    refused(world.add_body(short), ErrorKind::InvalidValue, &["4 triangles"]);
    world.add(Body::fixed(floor.triangle_materials(&palette, &[0, 0, 1, 1])));
    let [gripped, iced] = [-6.0, 4.0].map(|x| world.add(block(0.5, [x, 0.25, 0.0]).linear_velocity(Vec3::X)));
    world.run(1.0);
    near(world.velocity(gripped).x, 0.0, 0.01);
    near(world.velocity(iced).x, 1.0, 0.01);
}

#[test]
fn the_default_restitution_serves_materials_that_set_none() {
    let mut world = space();
    world.set_restitution(0.5).unwrap();
    world.add(Body::fixed(Shape::plane()).restitution(0.0));
    let ball = |x: f64| Body::dynamic(Shape::sphere(0.5)).at([x, 1.0, 0.0]).linear_velocity([0.0, -2.0, 0.0]);
    let (plain, dead) = (world.add(ball(0.0)), world.add(ball(3.0).restitution(0.0)));
    world.run(1.0);
    near(world.velocity(plain).y, 1.0, 0.02);
    near(world.velocity(dead).y, 0.0, 0.02);
}

#[test]
fn a_conveyor_runs_in_its_own_frame_until_it_is_stopped() {
    let mut world = World::new();
    let belt = Collider::new(Shape::cuboid(40.0, 1.0, 40.0)).surface_velocity([2.0, 0.0, 0.0]);
    let belt = world.add(Body::fixed(belt).rotated(Quat::from_axis_angle(Vec3::Y, std::f32::consts::FRAC_PI_2)));
    let parcel = world.add(block(0.5, [0.0, 0.75, 0.0]).asleep());
    world.run(2.0);
    close(world.velocity(parcel), [0.0, 0.0, -2.0], 0.01);
    world.collider_mut(world.first_collider(belt)).unwrap().set_surface_velocity(Vec3::ZERO).unwrap();
    world.settle();
}

#[test]
fn bodies_jump_through_a_one_way_platform_and_land_on_it() {
    let mut world = World::new();
    let platform = world.add(Body::fixed(Collider::new(Shape::cuboid(20.0, 0.2, 4.0)).one_way(Vec3::Y)));
    let jumpers = [(Shape::sphere(0.25), -3.0), (cube(0.5), 3.0)]
        .map(|(shape, x)| world.add(Body::dynamic(shape).at([x, -1.0, 0.0]).linear_velocity([0.0, 7.0, 0.0])));
    world.settle();
    jumpers.iter().for_each(|&body| near(world.at(body).y, 0.35, 0.01));
    world.collider_mut(world.first_collider(platform)).unwrap().set_one_way(-Vec3::Y).unwrap();
    world.run(1.0);
    assert!(jumpers.iter().all(|&body| world.at(body).y < -4.0));
}

#[test]
fn a_mirrored_parent_keeps_its_child_where_it_is_drawn() {
    for shape in cubes(1.0) {
        let mut world = grounded();
        world.add(Body::fixed(Shape::compound([Part::new(shape).at([1.0, 0.5, 0.0])]).scaled([-2.0, 1.0, 0.5])));
        let balls = [(-2.8, 0.0, 1.1), (2.0, 0.0, 0.1), (-2.0, 0.45, 0.1)]
            .map(|(x, z, rest)| (world.add(Body::dynamic(Shape::sphere(0.1)).at([x, 2.0, z])), rest));
        world.run(3.0);
        balls.iter().for_each(|&(ball, rest)| near(world.at(ball).y, rest, 0.01));
    }
}
