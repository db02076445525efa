use super::*;

#[test]
fn a_car_goes_up_through_the_gears_to_its_top_speed() -> Result<()> {
    for (top, probe) in [(30.0, WheelProbe::Cylinder), (8.0, WheelProbe::Sphere), (55.0, WheelProbe::Ray)] {
        let mut world = road();
        let car = world.add_vehicle(plain_car().tuning(Tuning::new().top_speed(top).probe(probe)))?;
        drive(&mut world, car, 1.0, 0.0);
        let (mut gears, mut fastest) = (Vec::new(), 0f32);
        watch(&mut world, 25.0, |world| {
            gears.push(world.vehicle(car).unwrap().gear());
            fastest = fastest.max(speed(world, car));
        });
        gears.dedup();
        assert_eq!(gears, [1, 2, 3, 4, 5]);
        near(body(&world, car).linear_velocity().z, top, 0.01 * top, "speed");
        under(fastest, 1.02 * top, "the highest speed");
        near(world.vehicle(car)?.rpm(), 6000.0, 30.0, "rpm");
        under(place(&world, car).x.abs(), 0.002 * place(&world, car).z, "drift");
    }
    Ok(())
}

#[test]
fn a_weak_engine_pulls_with_its_torque_through_first_gear() -> Result<()> {
    let mut world = road();
    let car = world.add_vehicle(plain_car().tuning(Tuning::new().engine_torque(30.0)))?;
    drive(&mut world, car, 0.5, 0.0);
    run(&mut world, 3.0);
    let push = 0.5 * 30.0 * (100.0 * TAU) * 3.6 / 30.0;
    let right = 3.0 * (push - 0.015 * MASS * G) / (1.03 * MASS);
    near(speed(&world, car), right, 0.01 * right, "speed");
    Ok(())
}

#[test]
fn opposite_throttle_brakes_to_a_stop_and_then_reverses() -> Result<()> {
    let mut world = road();
    let car = world.add_vehicle(moving_car(15.0))?;
    drive(&mut world, car, -1.0, 0.0);
    watch(&mut world, 1.7, |world| {
        let car = world.vehicle(car).unwrap();
        assert!(car.gear() > 0 && car.wheels().all(|wheel| wheel.spin() >= 0.0));
    });
    near(speed(&world, car), 15.0 - 1.7 * FRICTION * G, 0.3, "speed");
    run(&mut world, 8.0);
    assert_eq!(world.vehicle(car)?.gear(), -1);
    near(speed(&world, car), -30.0 / 3.6, 0.1, "speed in reverse");
    Ok(())
}

#[test]
fn a_slow_car_follows_its_steering_geometry_without_scrubbing() -> Result<()> {
    for steering in [1.0, -0.5] {
        let mut world = road();
        let car = world.add_vehicle(plain_car().tuning(Tuning::new().top_speed(1.5)))?;
        drive(&mut world, car, 1.0, steering);
        run(&mut world, 4.0);
        let (chassis, radius) = (body(&world, car), WHEELBASE / (steering * 30f32.to_radians()).tan());
        let forward = chassis.linear_velocity().dot(chassis.rotation() * Vec3::Z);
        near(-forward / chassis.angular_velocity().y, radius, 0.02 * radius.abs(), "radius, to the right");
        world.vehicle(car)?.wheels().for_each(|wheel| under(wheel.slip(), 0.01, "slip"));
    }
    Ok(())
}

#[test]
fn a_default_car_neither_spins_nor_rolls_at_full_throttle() -> Result<()> {
    for steering in [0.05, 0.15, 0.4, 1.0] {
        let mut world = slope(Quat::IDENTITY, 0.5);
        let wheels = [(0.8, 1.3), (-0.8, 1.3), (0.8, -1.3), (-0.8, -1.3)].map(|(x, z)| Wheel::at([x, -0.12, z]));
        let chassis = Body::dynamic(Shape::cuboid(1.7, 0.7, 3.8)).at([0.0, 0.9, 0.0]);
        let car = Vehicle::new(chassis).wheels([wheels[0].steered(), wheels[1].steered(), wheels[2], wheels[3]]);
        let car = world.add_vehicle(car)?;
        near(body(&world, car).mass(), 1500.0, 0.0, "mass");
        near(body(&world, car).local_center_of_mass().y, -0.12, 1e-6, "centre of mass");
        for (seconds, steering) in [(6.0, 0.0), (4.0, steering), (4.0, -steering)] {
            drive(&mut world, car, 1.0, steering);
            watch(&mut world, seconds, |world| {
                let velocity = body(world, car).rotation().inverse() * body(world, car).linear_velocity();
                under(velocity.x.abs(), 0.1 + 0.4 * velocity.z, format_args!("sideways speed at {steering}"));
                under(tilt(world, car), 12.0, "tilt");
            });
        }
    }
    Ok(())
}

#[test]
fn without_traction_control_the_driven_axle_spins() -> Result<()> {
    for control in [true, false] {
        let mut world = road();
        let car = world.add_vehicle(plain_car().tuning(Tuning::new().traction_control(control)))?;
        drive(&mut world, car, 1.0, 0.0);
        run(&mut world, 0.5);
        for wheel in world.vehicle(car)?.wheels() {
            assert_eq!(wheel.is_driven(), wheel.index() >= 2);
            assert_eq!(wheel.slip() > 0.5, wheel.is_driven() && !control, "{}", wheel.slip());
        }
    }
    Ok(())
}

#[test]
fn one_wheel_on_ice_stops_only_an_open_differential() -> Result<()> {
    let gained = [Differential::Open, Differential::LimitedSlip, Differential::Locked].map(|differential| {
        let mut world = open_air();
        for (x, friction) in [(10.0, 0.0), (-10.0, FRICTION)] {
            add(&mut world, Body::fixed(Shape::cuboid(20.0, 1.0, 80.0)).at([x, -0.5, 0.0]).friction(friction));
        }
        let car = world.add_vehicle(plain_car().tuning(Tuning::new().differential(differential))).unwrap();
        drive(&mut world, car, 0.5, 0.0);
        run(&mut world, 2.0);
        speed(&world, car)
    });
    let right = 2.0 * G * (0.5 * 0.9 * FRICTION / 4.0 - 0.015);
    under(gained[0], 0.25 * right, "speed with an open one");
    gained[1..].iter().for_each(|&speed| near(speed, right, 0.15 * right, "speed"));
    Ok(())
}

#[test]
fn settings_change_while_it_drives() -> Result<()> {
    let mut world = road();
    let car = world.add_vehicle(moving_car(10.0).tuning(Tuning::new().top_speed(10.0)))?;
    drive(&mut world, car, 1.0, 0.0);
    run(&mut world, 1.0);
    world.vehicle_mut(car)?.set_tuning(Tuning::new().top_speed(16.0))?;
    for (index, wheel) in car_wheels().into_iter().enumerate() {
        world.vehicle_mut(car)?.set_wheel(index, wheel.spring(3.0, 0.7).driven())?;
    }
    run(&mut world, 5.0);
    near(speed(&world, car), 16.0, 0.1, "speed");
    near(place(&world, car).y, RIDE + sag(1.5) - sag(3.0), 0.002, "height");
    assert!(world.vehicle(car)?.wheels().all(|wheel| wheel.is_driven()));
    Ok(())
}

#[test]
fn wheels_are_drawn_on_the_ground_and_roll_with_it() -> Result<()> {
    let mut world = road();
    let car = world.add_vehicle(moving_car(6.0))?;
    drive(&mut world, car, 0.0, 0.4);
    run(&mut world, 2.0);
    for wheel in world.vehicle(car)?.wheels() {
        let ([before, after], contact) = ([0.0, 1.0].map(|at| wheel.pose_between_steps(at)), wheel.contact().unwrap());
        near(after.position.y, 0.33, 0.005, "the hub's height");
        near(contact.point.y, 0.0, 0.005, "the contact's height");
        // The tread's point that is lowest halfway through the step stays where it is.
        let middle = wheel.pose_between_steps(0.5);
        let tread = middle.rotation.inverse() * Vec3::Y * -0.33;
        under(before.to_world(tread).distance(after.to_world(tread)), 0.03 * 6.0 * DT, "the tread's travel");
        assert_eq!(wheel.steer_angle() > 0.1, wheel.index() < 2);
        assert_eq!(after, wheel.interpolated_pose());
    }
    Ok(())
}

#[test]
fn wheels_that_all_steer_one_way_crab_and_a_teleport_stops_them() -> Result<()> {
    let mut world = road();
    let car = world.add_vehicle(Vehicle::new(chassis(Quat::IDENTITY)).wheels(car_wheels().map(Wheel::steered)))?;
    drive(&mut world, car, 0.3, 1.0);
    run(&mut world, 2.0);
    near(place(&world, car).x / place(&world, car).z, -1.0 / 3f32.sqrt(), 0.1, "its bearing");
    drive(&mut world, car, 0.0, 0.0);
    world.vehicle_mut(car)?.teleport(Vec3::Y * RIDE)?;
    run(&mut world, 2.0);
    under((place(&world, car) - Vec3::Y * RIDE).length(), 0.01, "its roll");
    Ok(())
}
