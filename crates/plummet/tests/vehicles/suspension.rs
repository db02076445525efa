use super::*;

#[test]
fn a_car_bounces_at_its_frequency_and_dies_down_by_its_damping() -> Result<()> {
    for (frequency, mass, ahead) in [(1.5, MASS, 0.0), (1.1, 9000.0, 0.0), (3.0, 2.0, 0.0), (2.0, MASS, 0.5)] {
        let mut world = road();
        let rest = RIDE + sag(1.5) - sag(frequency);
        let chassis = chassis(Quat::IDENTITY).mass(mass).center_of_mass([0.0, 0.0, ahead]);
        let chassis = chassis.at(Vec3::Y * (rest - 0.3 * sag(frequency)));
        let wheels = car_wheels().map(|wheel| wheel.spring(frequency, 0.1));
        let car = world.add_vehicle(Vehicle::new(chassis).wheels(wheels).tuning(Tuning::new().anti_roll(mass)))?;
        let mut heights = Vec::new();
        watch(&mut world, 3.6 / frequency, |world| heights.push(place(world, car).y - rest));
        let rises = heights.windows(2).enumerate().filter(|(_, pair)| pair[0] < 0.0 && pair[1] >= 0.0);
        let times: Vec<f32> = rises.map(|(i, pair)| (i as f32 + pair[0] / (pair[0] - pair[1])) * DT).collect();
        near(2.0 / (times[2] - times[0]), frequency, 0.02 * frequency, "frequency");
        let peak = |from: f32| heights[(from / DT) as usize..].iter().fold(0f32, |a, &b| a.max(b));
        near((peak(times[0]) / peak(times[1])).ln() / TAU, 0.1, 0.02, "damping");
        under(tilt(&world, car), 0.05, "pitch");
    }
    Ok(())
}

#[test]
fn the_wheels_carry_the_weight_by_the_lever_rule() -> Result<()> {
    let mut world = road();
    let car = world.add_vehicle(car(chassis(Quat::IDENTITY).center_of_mass([0.0, 0.0, 0.25 * WHEELBASE])))?;
    run(&mut world, 3.0);
    for (load, share) in loads(&world, car).into_iter().zip([0.375, 0.375, 0.125, 0.125]) {
        near(load, share * MASS * G, 5.0, "load");
    }
    world.vehicle(car)?.wheels().for_each(|wheel| near(wheel.suspension_length(), 0.45 - sag(1.5), 0.001, "length"));
    Ok(())
}

#[test]
fn an_anti_roll_bar_adds_its_stiffness() -> Result<()> {
    for bar in [0.0, 1000.0, 30_000.0] {
        let mut world = road();
        let car = world.add_vehicle(plain_car().tuning(Tuning::new().anti_roll(bar).probe(WheelProbe::Ray)))?;
        for _ in 0..240 {
            let chassis = body(&world, car).handle();
            world.body_mut(chassis)?.apply_torque([0.0, 0.0, 1000.0])?;
            world.step(DT)?;
        }
        let stiffness = (MASS * G / sag(1.5) + 8.0 * bar) * 0.8 * 0.8 - MASS * G * RIDE;
        near(tilt(&world, car).to_radians(), 1000.0 / stiffness, 30.0 / stiffness, "roll");
    }
    Ok(())
}

#[test]
fn the_bump_stops_catch_a_hard_landing() -> Result<()> {
    for falling in [8.0, 40.0] {
        let mut world = road();
        let chassis = Body::dynamic(cube(0.2)).inertia([1500.0, 1700.0, 400.0], Quat::IDENTITY);
        let car = world.add_vehicle(car(chassis.at([0.0, 3.0, 0.0]).linear_velocity([0.0, -falling, 0.0])))?;
        let (mut lowest, mut rising) = (f32::MAX, 0f32);
        watch(&mut world, 4.0, |world| {
            lowest = lowest.min(body(world, car).position().y as f32);
            rising = rising.max(body(world, car).linear_velocity().y);
        });
        near(lowest, RIDE + sag(1.5) - 0.3, 0.02, "the lowest height");
        under(rising, 2.0, "rebound");
        near(body(&world, car).position().y, RIDE, 0.002, "the last height");
    }
    Ok(())
}

#[test]
fn a_limit_on_tilt_keeps_a_tall_car_from_rolling_over() -> Result<()> {
    let worst = [None, Some(25f32.to_radians())].map(|limit| {
        let mut world = slope(Quat::IDENTITY, 2.0);
        let tall = chassis(Quat::IDENTITY).center_of_mass([0.0, 0.6, 0.0]).linear_velocity([0.0, 0.0, 20.0]);
        let car = world.add_vehicle(car(tall).tuning(Tuning::new().max_tilt(limit))).unwrap();
        drive(&mut world, car, 0.0, 0.6);
        let mut worst = 0f32;
        watch(&mut world, 4.0, |world| worst = worst.max(tilt(world, car)));
        worst
    });
    assert!(worst[0] > 80.0, "{worst:?}");
    near(worst[1], 25.0, 1.0, "tilt");
    Ok(())
}

#[test]
fn any_vehicle_that_is_dropped_comes_to_rest_on_its_wheels() -> Result<()> {
    for seed in 0..60 {
        let (mut random, mut world) = (Random::new(seed), World::new());
        add(&mut world, Body::fixed(Shape::cuboid(400.0, 2.0, 400.0)).at([0.0, -1.0, 0.0]));
        let (size, mass, axles) = (random.range(0.2, 3.0), 10f32.powf(random.range(0.0, 5.0)), 2 + random.index(5));
        let (frequency, damping) = (random.range(1.3, 6.0) / size.sqrt(), random.range(0.2, 2.0));
        let wheel = |i: usize| {
            let mount = Vec3::new([0.8, -0.8][i % 2], 0.0, 3.0 * (i / 2) as f32 / (axles - 1) as f32 - 1.5) * size;
            let wheel = Wheel::at(mount).size(0.3 * size, 0.2 * size).suspension(0.4 * size, 0.3 * size);
            wheel.spring(frequency, damping).brake_torque(5.0 * mass * size)
        };
        let turn = yaw(random.range(0.0, TAU)) * Quat::from_rotation_vector(random.direction() * 0.15);
        let hull = Body::dynamic(Shape::cuboid(1.5 * size, 0.4 * size, 3.5 * size)).mass(mass).rotated(turn);
        let probe = [WheelProbe::Cylinder, WheelProbe::Sphere, WheelProbe::Ray][random.index(3)];
        let vehicle = Vehicle::new(hull.at(Vec3::Y * (1.3 * size))).wheels((0..2 * axles).map(wheel));
        let vehicle = if seed % 3 == 0 { vehicle.tracked() } else { vehicle };
        let vehicle = world.add_vehicle(vehicle.tuning(Tuning::new().probe(probe)))?;
        brake_hard(&mut world, vehicle);
        run(&mut world, 8.0);
        assert!(body(&world, vehicle).is_asleep(), "seed {seed}");
        near(loads(&world, vehicle).iter().sum::<f32>(), mass * G, 0.02 * mass * G, format_args!("seed {seed}: load"));
    }
    Ok(())
}
