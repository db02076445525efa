use super::*;

fn deck(kind: BodyKind) -> Body {
    Body::new(kind).collider(Shape::cuboid(8.0, 1.0, 24.0)).at([0.0, -0.5, 0.0]).friction(FRICTION)
}

#[test]
fn a_car_pushes_a_floating_raft_back_and_down() -> Result<()> {
    let (mut world, mass) = (open_air(), 20_000.0);
    world.set_water(Water::new(f64::from((mass + MASS) / (1000.0 * 8.0 * 24.0)) - 1.0).drag(0.0, 0.1))?;
    let raft = add(&mut world, deck(BodyKind::Dynamic).mass(mass));
    let car = world.add_vehicle(plain_car())?;
    run(&mut world, 2.0);
    near(world.submerged_volume(raft)? * 1000.0, mass + MASS, 0.1 * MASS, "the water displaced");
    drive(&mut world, car, 1.0, 0.0);
    run(&mut world, 1.5);
    let (own, rafts) = (body(&world, car).linear_velocity().z, velocity(&world, raft).z);
    assert!(own > 4.0 && rafts < -0.2, "{own} and {rafts}");
    near(mass * rafts, -MASS * own, 0.05 * MASS * own, "the raft's momentum");
    near(speed(&world, car), own - rafts, 0.05, "the speed over the deck");
    Ok(())
}

#[test]
fn a_car_on_a_sledge_keeps_their_momentum() -> Result<()> {
    let mut world = open_air();
    add(&mut world, Body::fixed(Shape::plane()).at([0.0, -1.0, 0.0]).friction(0.0));
    let sledge = add(&mut world, deck(BodyKind::Dynamic).mass(600.0));
    let car = world.add_vehicle(plain_car())?;
    drive(&mut world, car, 0.5, 0.3);
    run(&mut world, 1.5);
    let own = body(&world, car).linear_velocity() * MASS;
    let sum = own + velocity(&world, sledge) * 600.0;
    assert!(own.length() > 2000.0);
    under(sum.x.hypot(sum.z), 1e-3 * own.length(), "momentum");
    Ok(())
}

#[test]
fn a_braked_car_rides_lifts_turntables_and_conveyors() -> Result<()> {
    let belt = Collider::new(Shape::cuboid(8.0, 1.0, 24.0)).surface_velocity([0.0, 0.0, 0.02]);
    let grounds = [
        (deck(BodyKind::Kinematic).linear_velocity([1.0, 0.5, 0.0]), Vec3::new(1.0, 0.5, 0.0), 0.0),
        (deck(BodyKind::Kinematic).angular_velocity([0.0, 0.5, 0.0]), Vec3::ZERO, 0.5),
        (Body::fixed(belt).at([0.0, -0.5, 0.0]), Vec3::Z * 0.02, 0.0),
    ];
    for (ground, velocity, spin) in grounds {
        let mut world = World::new();
        let ground = add(&mut world, ground);
        let car = world.add_vehicle(plain_car())?;
        brake_hard(&mut world, car);
        run(&mut world, 5.0);
        under((body(&world, car).linear_velocity() - velocity).length(), 0.002, "the error in velocity");
        near(body(&world, car).angular_velocity().y, spin, 0.002, "spin");
        near(place(&world, car).y - at(&world, ground).y, 0.5 + RIDE, 0.002, "height");
    }
    Ok(())
}

#[test]
fn seams_do_not_shake_a_car() -> Result<()> {
    let tile = |i: u8| Part::new(Shape::cuboid(6.0, 1.0, 1.3)).at([0.0, -0.5, 1.3 * f32::from(i) - 4.0]);
    for floor in [flat_mesh(100, 1.3), Shape::compound((0..50).map(tile))] {
        let mut world = open_air();
        add(&mut world, Body::fixed(floor));
        let car = world.add_vehicle(moving_car(20.0))?;
        run(&mut world, 1.0);
        watch(&mut world, 1.5, |world| {
            loads(world, car).into_iter().for_each(|load| near(load, 0.25 * MASS * G, 0.01 * MASS * G, "load"));
        });
    }
    Ok(())
}

#[test]
fn a_cylinder_bridges_a_gap_that_a_ray_drops_into() -> Result<()> {
    for (probe, carried) in [(WheelProbe::Cylinder, true), (WheelProbe::Sphere, true), (WheelProbe::Ray, false)] {
        let mut world = open_air();
        for z in [-10.05, 10.05] {
            add(&mut world, Body::fixed(Shape::cuboid(8.0, 1.0, 20.0)).at([0.0, -0.5, z + 1.3]));
        }
        let car = world.add_vehicle(plain_car().tuning(Tuning::new().probe(probe)))?;
        world.step(DT)?;
        assert_eq!(loads(&world, car)[0] > 2000.0, carried, "{probe:?}");
    }
    Ok(())
}

#[test]
fn a_car_mounts_a_kerb_and_does_not_climb_a_wall_of_its_own_floor() -> Result<()> {
    let mut world = road();
    add(&mut world, Body::fixed(Shape::cuboid(8.0, 0.3, 60.0)).at([0.0, 0.0, 32.0]));
    let car = world.add_vehicle(plain_car().tuning(Tuning::new().top_speed(3.0)))?;
    drive(&mut world, car, 1.0, 0.0);
    watch(&mut world, 6.0, |world| under(tilt(world, car), 8.0, "tilt"));
    near(place(&world, car).y, RIDE + 0.15, 0.002, "height");

    // The left tyres stick out into the wall.
    let section = [[-5.0, 0.0], [0.88, 0.0], [0.88, 3.0]];
    let vertices = section.into_iter().flat_map(|[x, y]| [[x, y, -10.0], [x, y, 50.0]]);
    let mut world = open_air();
    add(&mut world, Body::fixed(Shape::mesh(vertices, [[0, 1, 2], [1, 3, 2], [2, 3, 4], [3, 5, 4]])?));
    let car = world.add_vehicle(moving_car(5.0))?;
    watch(&mut world, 2.0, |world| under(tilt(world, car), 1.0, "tilt beside the wall"));
    Ok(())
}

#[test]
fn a_car_parks_on_light_boards_and_drives_over_litter() -> Result<()> {
    for mass in [0.1, 2.0, 40.0] {
        let mut world = road();
        world.set_sleeping(true);
        let board = Body::dynamic(Shape::cuboid(0.6, 0.04, 0.8)).mass(mass);
        let boards =
            car_wheels().map(|Wheel { mount, .. }| add(&mut world, board.clone().at(Vec3 { y: 0.02, ..mount })));
        let car = world.add_vehicle(car(chassis(Quat::IDENTITY).at([0.0, 0.6, 0.0])))?;
        brake_hard(&mut world, car);
        run(&mut world, 4.0);
        assert!(body(&world, car).is_asleep(), "on boards of {mass} kg");
        near(place(&world, car).y, RIDE + 0.04, 0.005, "height");
        boards.into_iter().for_each(|board| near(at(&world, board).y, 0.02, 0.005, "a board's height"));
    }
    let (mut world, mut random) = (road(), Random::new(2));
    for _ in 0..100 {
        let place = [random.range(-1.2, 1.2), 0.05, random.range(4.0, 40.0)];
        add(&mut world, Body::dynamic(cube(0.1)).at(place).mass(10f32.powf(random.range(-2.0, 1.0))));
    }
    let car = world.add_vehicle(moving_car(10.0))?;
    watch(&mut world, 5.0, |world| {
        under(tilt(world, car), 8.0, "tilt");
        dynamic(world).for_each(|body| under(body.linear_velocity().length(), 25.0, "a body's speed"));
    });
    assert!(place(&world, car).z > 35.0 && dynamic(&world).all(|body| body.position().y > 0.04));
    Ok(())
}

#[test]
fn a_triangle_has_its_own_grip() -> Result<()> {
    let mut world = open_air();
    let palette = [Material::new(), Material::new().friction(0.05)];
    add(&mut world, Body::fixed(Collider::new(flat_mesh(1, 200.0)).triangle_materials(&palette, &[1, 1])));
    let car = world.add_vehicle(moving_car(10.0))?;
    brake_hard(&mut world, car);
    run(&mut world, 2.0);
    near(speed(&world, car), 10.0 - 2.0 * 0.2 * G, 0.05, "speed");
    assert!(world.vehicle(car)?.wheel(0)?.contact().is_some_and(|contact| contact.triangle.is_some()));
    Ok(())
}

#[test]
fn a_car_tows_a_trailer_on_a_hitch() -> Result<()> {
    let mut world = road();
    let car = world.add_vehicle(plain_car().tuning(Tuning::new().top_speed(10.0)))?;
    let axle = [0.8, -0.8].map(|x| Wheel::at([x, 0.17, -0.2]).size(0.33, 0.2));
    let bed = Body::dynamic(Shape::cuboid(1.5, 0.3, 2.0)).mass(500.0).at([0.0, 0.5, -4.2]);
    let trailer = world.add_vehicle(Vehicle::new(bed).wheels(axle))?;
    world.connect(body(&world, car).handle(), body(&world, trailer).handle(), Joint::ball([0.0, 0.5, -2.1]))?;
    drive(&mut world, car, 1.0, 0.15);
    watch(&mut world, 12.0, |world| under(gaps(world), 0.002, "the hitch's gap"));
    near(speed(&world, trailer), 10.0, 0.3, "the trailer's speed");
    under(tilt(&world, trailer), 8.0, "its tilt");
    Ok(())
}

#[test]
fn a_kerb_at_speed_is_a_bump_and_no_ramp() -> Result<()> {
    for (height, pace, offset) in
        (0..18_u8).map(|i| ([0.05, 0.1, 0.15][usize::from(i % 3)], [25.0, 25.0, 10.0][usize::from(i % 3)], i / 3))
    {
        let mut world = road();
        add(
            &mut world,
            Body::fixed(Shape::cuboid(20.0, height, 100.0)).at([0.0, 0.5 * height, 55.0 + 0.07 * f32::from(offset)]),
        );
        let car = world.add_vehicle(moving_car(pace))?;
        watch(&mut world, 2.0, |world| {
            under(place(world, car).y - RIDE - height, 0.12, format_args!("the hop at {height} m"))
        });
        under(0.85 * pace, speed(&world, car), "the speed");
    }
    Ok(())
}

#[test]
fn a_lift_that_rises_through_the_road_wakes_a_parked_car() -> Result<()> {
    let mut world = road();
    world.set_sleeping(true);
    let car = world.add_vehicle(plain_car())?;
    add(
        &mut world,
        Body::kinematic(Shape::cuboid(3.0, 0.2, 5.0)).at([0.0, -1.0, 0.0]).linear_velocity([0.0, 0.3, 0.0]),
    );
    run(&mut world, 3.5);
    near(place(&world, car).y, RIDE + 0.15, 0.03, "its height");
    Ok(())
}
