use super::*;

#[test]
fn a_parked_car_does_not_creep() -> Result<()> {
    for (degrees, heading) in [(0.0, 0.0), (15.0, 0.0), (15.0, 0.25 * TAU), (15.0, 2.2)] {
        let mut world = slope(uphill(degrees), FRICTION);
        let car = world.add_vehicle(car(chassis(uphill(degrees) * yaw(heading))))?;
        brake_hard(&mut world, car);
        run(&mut world, 3.0);
        let start = place(&world, car);
        watch(&mut world, 30.0, |world| under(body(world, car).linear_velocity().length(), 0.005, "speed"));
        under((place(&world, car) - start).length(), 0.001, "creep");
    }
    Ok(())
}

#[test]
fn braking_does_not_depend_on_the_heading() -> Result<()> {
    let distances = [0.0, 1.0, 30.0].map(|degrees: f32| {
        let (mut world, turn) = (road(), yaw(degrees.to_radians()));
        let car = world.add_vehicle(car(chassis(turn).linear_velocity(turn * Vec3::Z * 20.0))).unwrap();
        brake_hard(&mut world, car);
        watch(&mut world, 4.0, |world| under(tilt(world, car), 10.0, "pitch"));
        under(speed(&world, car).abs(), 0.01, "speed");
        (place(&world, car) - Vec3::Y * RIDE).length()
    });
    for distance in distances {
        near(distance, 25.5, 0.02 * 25.5, "distance");
        near(distance, distances[0], 0.002 * 25.5, "distance at another heading");
    }
    Ok(())
}

#[test]
fn braking_does_not_depend_on_the_step_or_the_place() -> Result<()> {
    for (rate, x) in [(20, 0.0), (144, 0.0), (1000, 0.0), (60, 1e5)] {
        let mut world = road();
        let car = world.add_vehicle(car(chassis(Quat::IDENTITY).at([x, 0.5, x]).linear_velocity([0.0, 0.0, 20.0])))?;
        brake_hard(&mut world, car);
        (0..4 * rate).try_for_each(|_| world.step(1.0 / rate as f32))?;
        near(body(&world, car).position().z - x, 25.5, 0.02 * 25.5, format_args!("distance at {rate} Hz"));
    }
    Ok(())
}

#[test]
fn a_car_slides_at_the_combined_friction_times_g() -> Result<()> {
    for (grip, ground, skid) in [(0.8, 0.8, 1.0), (1.0, 0.5, 0.85), (1.0, 0.09, 0.85), (0.5, 1.0, 0.85)] {
        let mut world = slope(Quat::IDENTITY, ground);
        let wheels = car_wheels().map(|wheel| wheel.grip(grip).skid_grip(skid));
        let chassis = chassis(Quat::IDENTITY).linear_velocity([0.0, 0.0, 25.0]);
        let car = world.add_vehicle(Vehicle::new(chassis).wheels(wheels))?;
        // The wheel is turned slowly, until far past the limit.
        let mut hardest = 0f32;
        for step in 0..300 {
            drive(&mut world, car, 0.0, step as f32 / 400.0);
            let before = body(&world, car).linear_velocity();
            world.step(DT)?;
            hardest = hardest.max(before.normalize().cross(body(&world, car).linear_velocity()).y.abs() / DT);
        }
        let limit = (grip * ground).sqrt() * G;
        near(hardest, limit, 0.05 * limit, "the largest sideways acceleration");
        assert!(world.vehicle(car)?.wheels().any(|wheel| wheel.slip() > 0.15));
    }
    Ok(())
}

#[test]
fn the_hand_brake_locks_only_its_wheels() -> Result<()> {
    let mut world = road();
    let car = world.add_vehicle(moving_car(15.0))?;
    world.vehicle_mut(car)?.set_hand_brake(1.0)?;
    run(&mut world, 1.0);
    for wheel in world.vehicle(car)?.wheels() {
        let locked = wheel.index() >= 2;
        near(wheel.spin() * 0.33, if locked { 0.0 } else { speed(&world, car) }, 0.02, "the tread's speed");
        near(wheel.slip(), f32::from(locked), 0.01, "slip");
    }
    // Braking takes weight off the rear.
    let slowing = 0.5 * FRICTION * G / (1.0 + FRICTION * RIDE / WHEELBASE);
    near(15.0 - speed(&world, car), slowing, 0.05 * slowing, "the speed lost");
    Ok(())
}

#[test]
fn a_light_brake_slows_by_its_torque() -> Result<()> {
    let mut world = road();
    let car = world.add_vehicle(moving_car(15.0))?;
    world.vehicle_mut(car)?.set_brake(0.2)?;
    run(&mut world, 2.0);
    let slowing = (4.0 * 0.2 * 1500.0 / 0.33 + 0.015 * MASS * G) / (1.03 * MASS);
    near(15.0 - speed(&world, car), 2.0 * slowing, 0.02 * slowing, "the speed lost");
    Ok(())
}

#[test]
fn a_skidding_tyre_keeps_its_share_of_the_grip() -> Result<()> {
    let mut world = road();
    let chassis = chassis(Quat::IDENTITY).linear_velocity([0.0, 0.0, 15.0]);
    let car = world.add_vehicle(Vehicle::new(chassis).wheels(car_wheels().map(|wheel| wheel.skid_grip(0.5))))?;
    brake_hard(&mut world, car);
    run(&mut world, 2.0);
    near(15.0 - speed(&world, car), FRICTION * G, 0.04 * FRICTION * G, "the speed lost");
    Ok(())
}
