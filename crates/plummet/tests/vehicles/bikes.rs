use super::*;

/// To the right, in radians.
fn lean(world: &World, bike: VehicleHandle) -> f32 {
    (body(world, bike).rotation() * Vec3::X).y.asin()
}

#[test]
fn a_bike_holds_a_circle_for_a_minute_at_the_lean_that_balances_it() -> Result<()> {
    for (pace, steering, probe) in [(12.0, 0.8, WheelProbe::Cylinder), (25.0, -1.0, WheelProbe::Sphere)] {
        let mut world = road();
        let bike = world.add_vehicle(bike(pace).tuning(Tuning::new().balances(true).top_speed(pace).probe(probe)))?;
        drive(&mut world, bike, 1.0, steering);
        run(&mut world, 5.0);
        let (velocity, rate) = (body(&world, bike).linear_velocity(), body(&world, bike).angular_velocity().y);
        let (centre, radius) = (place(&world, bike) + Vec3::Y.cross(velocity) / rate, velocity.length() / rate.abs());
        let balanced = (-rate * velocity.length() / G).atan();
        assert!(balanced * f32::signum(steering) > 0.35, "it leans by {balanced}");
        watch(&mut world, 60.0, |world| {
            near((place(world, bike) - centre).length(), radius, 0.02 * radius, "radius");
            near(lean(world, bike), balanced, 3f32.to_radians(), "lean");
            assert!(loads(world, bike).iter().all(|&load| load > 300.0));
        });
    }
    Ok(())
}

#[test]
fn a_bike_stands_and_sleeps_until_its_balance_is_switched_off() -> Result<()> {
    let mut world = road();
    world.set_sleeping(true);
    let bike = world.add_vehicle(bike(0.0))?;
    let frame = body(&world, bike).handle();
    world.body_mut(frame)?.apply_impulse([200.0, 0.0, 0.0])?;
    run(&mut world, 4.0);
    assert!(body(&world, bike).is_asleep());
    under(lean(&world, bike).abs(), 0.01, "lean");
    world.vehicle_mut(bike)?.set_tuning(Tuning::new())?;
    world.body_mut(frame)?.apply_impulse([200.0, 0.0, 0.0])?;
    run(&mut world, 4.0);
    assert!(tilt(&world, bike) > 60.0);
    Ok(())
}

#[test]
fn a_bike_weaves_and_brakes_within_its_lean() -> Result<()> {
    let (mut world, most) = (road(), 20f32.to_radians());
    let bike = world.add_vehicle(bike(0.0).tuning(Tuning::new().balances(true).max_lean(most)))?;
    let mut furthest = 0f32;
    for turn in 0..10 {
        drive(&mut world, bike, if turn < 8 { 1.0 } else { 0.0 }, [1.0, -1.0][turn % 2]);
        world.vehicle_mut(bike)?.set_brake(if turn < 8 { 0.0 } else { 0.4 })?;
        watch(&mut world, 2.0, |world| {
            furthest = furthest.max(lean(world, bike).abs());
            world.vehicle(bike).unwrap().wheels().for_each(|wheel| under(wheel.slip(), 0.3, "slip"));
        });
    }
    near(furthest, most, 0.03, "the largest lean");
    Ok(())
}

#[test]
fn a_bike_stays_up_over_hills() -> Result<()> {
    let mut world = open_air();
    add(&mut world, Body::fixed(hills()));
    let bike = world.add_vehicle(bike(0.0).tuning(Tuning::new().balances(true).top_speed(12.0)))?;
    drive(&mut world, bike, 1.0, 0.6);
    watch(&mut world, 30.0, |world| under(tilt(world, bike), 45.0, "tilt"));
    assert!(speed(&world, bike) > 9.0);
    Ok(())
}
