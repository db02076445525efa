use super::*;

fn track_speeds(world: &World, crawler: VehicleHandle) -> [f32; 2] {
    [Side::Left, Side::Right].map(|side| world.vehicle(crawler).unwrap().track_speed(side).unwrap())
}

#[test]
fn a_crawler_spins_on_the_spot() -> Result<()> {
    for steering in [1.0, -1.0] {
        let mut world = slope(Quat::IDENTITY, 0.5);
        let crawler = world.add_vehicle(crawler(Quat::IDENTITY))?;
        drive(&mut world, crawler, 0.0, steering);
        run(&mut world, 1.0);
        under(body(&world, crawler).angular_velocity().length(), 1e-3, "spin with no throttle");
        drive(&mut world, crawler, 1.0, steering);
        let (start, mut turned) = (place(&world, crawler), 0.0);
        watch(&mut world, 30.0, |world| {
            under((place(world, crawler) - start).length(), 0.05, "wander");
            turned -= steering * body(world, crawler).angular_velocity().y * DT;
        });
        assert!(turned > 3.0 * TAU, "it has turned by {turned}");
        let [left, right] = track_speeds(&world, crawler);
        assert!(left * steering > 1.0 && left == -right);
        assert!(world.vehicle(crawler)?.wheels().all(|wheel| wheel.slip() == 0.0));
    }
    Ok(())
}

#[test]
fn a_crawler_reaches_its_top_speed_and_stops_a_track_at_half_lock() -> Result<()> {
    let mut world = road();
    let crawler = world.add_vehicle(crawler(Quat::IDENTITY))?;
    drive(&mut world, crawler, 1.0, 0.0);
    run(&mut world, 6.0);
    near(speed(&world, crawler), 9.0, 0.09, "speed");
    drive(&mut world, crawler, 1.0, 0.5);
    run(&mut world, 4.0);
    let [left, right] = track_speeds(&world, crawler);
    assert!(left > 2.0 && right == 0.0 && body(&world, crawler).angular_velocity().y < -0.3);
    let order = world.vehicle(crawler)?.wheels_on(Side::Right).iter().map(WheelRef::index).collect::<Vec<_>>();
    assert_eq!(order, [9, 8, 7, 6, 5]);
    Ok(())
}

#[test]
fn a_crawler_climbs_a_bank_that_stops_a_car() -> Result<()> {
    let bank = uphill(30.0);
    let heights = [plain_car(), crawler(Quat::IDENTITY)].map(|vehicle| {
        let mut world = slope(Quat::IDENTITY, 0.5);
        add(&mut world, Body::fixed(Shape::plane()).rotated(bank).at([0.0, 0.0, 4.0]));
        let vehicle = world.add_vehicle(vehicle).unwrap();
        drive(&mut world, vehicle, 1.0, 0.0);
        let mut highest = 0f32;
        watch(&mut world, 12.0, |world| highest = highest.max(place(world, vehicle).y));
        highest
    });
    assert!(heights[0] < 4.0 && heights[1] > 15.0, "{heights:?}");
    Ok(())
}

#[test]
fn either_brake_holds_a_crawler_on_a_bank() -> Result<()> {
    for [brake, hand_brake] in [[1.0, 0.0], [0.0, 1.0], [0.0, 0.0]] {
        let mut world = slope(uphill(25.0), 0.5);
        let crawler = world.add_vehicle(crawler(uphill(25.0)))?;
        world.vehicle_mut(crawler)?.set_brake(brake)?;
        world.vehicle_mut(crawler)?.set_hand_brake(hand_brake)?;
        run(&mut world, 3.0);
        let rolling = -3.0 * G * (25f32.to_radians().sin() - 0.06 * 25f32.to_radians().cos()) / 1.03;
        let right = rolling * (1.0 - brake - hand_brake);
        near(speed(&world, crawler), right, 0.001 + 0.01 * right.abs(), "speed");
    }
    Ok(())
}

#[test]
fn tracks_brake_at_the_radius_of_the_driven_wheel_or_else_of_the_last() -> Result<()> {
    for (front_is_driven, radius) in [(false, 0.44), (true, 0.22)] {
        let wheels = [1.3, -1.3].into_iter().flat_map(|x| {
            let front = Wheel::at([x, -0.5, 1.8]).size(0.22, 0.6);
            let others = [-1.8, -0.9, 0.0, 0.9].map(|z| Wheel::at([x, -0.28, z]).size(0.44, 0.6));
            others.into_iter().chain([if front_is_driven { front.driven() } else { front }])
        });
        let hull = Body::dynamic(Shape::cuboid(1.75, 0.85, 5.2)).mass(4200.0).at([0.0, 1.06, 0.0]);
        let crawler =
            Vehicle::new(hull.linear_velocity(Vec3::Z * 8.0)).wheels(wheels.map(|wheel| wheel.brake_torque(100.0)));
        let mut world = road();
        let crawler = world.add_vehicle(crawler.tracked())?;
        world.vehicle_mut(crawler)?.set_brake(1.0)?;
        run(&mut world, 1.0);
        let before = speed(&world, crawler);
        run(&mut world, 1.0);
        let right = (1000.0 / radius / 4200.0 + 0.06 * G) / 1.03;
        near(before - speed(&world, crawler), right, 0.02 * right, format_args!("the braking at {radius} m"));
    }
    Ok(())
}

#[test]
fn more_steering_turns_a_crawler_faster() {
    let rates = [0.1, 0.2, 0.3, 0.5].map(|steering| {
        let mut world = road();
        let crawler = world.add_vehicle(crawler(Quat::IDENTITY).tuning(Tuning::new().top_speed(3.0))).unwrap();
        drive(&mut world, crawler, 1.0, steering);
        run(&mut world, 6.0);
        -body(&world, crawler).angular_velocity().y
    });
    assert!(rates.is_sorted(), "{rates:?}");
}
