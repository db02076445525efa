use super::*;

/// Asserts that a call fails with a message that has `cause` in it, and leaves the world as it was.
#[track_caller]
fn refused<T>(world: &mut World, cause: &str, call: impl FnOnce(&mut World) -> Result<T>) {
    let state = |world: &World| {
        let wheels: Vec<_> = world.vehicles().flat_map(|own| own.wheels()).map(|wheel| wheel.settings()).collect();
        let controls =
            |own: VehicleRef| (own.tuning(), [own.throttle(), own.steering(), own.brake(), own.hand_brake()]);
        (world.hash(), world.counts(), wheels, world.vehicles().map(controls).collect::<Vec<_>>())
    };
    let before = state(world);
    let message = call(world).err().expect(cause).to_string();
    assert!(message.contains(cause), "\"{message}\" does not name {cause}");
    assert_eq!(state(world), before, "{cause}");
}

#[test]
fn a_faulty_vehicle_is_refused() {
    let (hull, wheel) = (Shape::cuboid(1.0, 1.0, 2.0), Wheel::at([1.0, 0.0, 0.0]));
    let faults = [
        ("no wheels", Vehicle::new(Body::dynamic(&hull))),
        ("at most 256", plain_car().wheels([wheel; 300])),
        ("dynamic", car(Body::fixed(&hull))),
        ("collider", car(Body::new(BodyKind::Dynamic))),
        ("sensor", car(Body::dynamic(Collider::new(hull.clone()).sensor()))),
        ("mass", car(Body::dynamic(&hull).mass(-1.0))),
        ("both sides", Vehicle::new(Body::dynamic(&hull)).wheels([wheel; 2]).tracked()),
        ("cannot balance", crawler(Quat::IDENTITY).tuning(Tuning::new().balances(true))),
    ];
    for (cause, vehicle) in faults {
        refused(&mut road(), cause, |world| world.add_vehicle(vehicle));
    }
}

#[test]
fn bad_numbers_are_refused_when_it_is_built_and_while_it_drives() -> Result<()> {
    let mut world = road();
    let car = world.add_vehicle(plain_car())?;
    let (wheel, tuning) = (car_wheels()[0], Tuning::new());
    for bad in [f32::NAN, f32::INFINITY, -2e6] {
        let wheels = [
            ("mount", Wheel::at([0.0, bad, 0.0])),
            ("radius", wheel.size(bad, 0.2)),
            ("width", wheel.size(0.3, bad)),
            ("steering", wheel.max_steer(bad)),
            ("caster", wheel.caster(bad)),
            ("length", wheel.suspension(bad, 0.0)),
            ("travel", wheel.suspension(0.2, 0.3)),
            ("frequency", wheel.spring(bad, 0.5)),
            ("damping", wheel.spring(1.0, bad)),
            ("the brake", wheel.brake_torque(bad)),
            ("hand brake", wheel.hand_brake_torque(bad)),
            ("the grip", wheel.grip(bad)),
            ("skid grip", wheel.skid_grip(bad)),
        ];
        for (cause, wheel) in wheels {
            refused(&mut world, "wheel 4", |world| world.add_vehicle(plain_car().wheels([wheel])));
            refused(&mut world, cause, |world| world.vehicle_mut(car)?.set_wheel(1, wheel));
        }
        let tunings = [
            ("torque", tuning.engine_torque(bad)),
            ("top speed", tuning.top_speed(bad)),
            ("anti-roll", tuning.anti_roll(bad)),
            ("tilt", tuning.max_tilt(bad)),
            ("lean", tuning.max_lean(bad)),
        ];
        for (cause, tuning) in tunings {
            refused(&mut world, cause, |world| world.add_vehicle(plain_car().tuning(tuning)));
            refused(&mut world, cause, |world| world.vehicle_mut(car)?.set_tuning(tuning));
        }
        refused(&mut world, "throttle", |world| world.vehicle_mut(car)?.set_throttle(bad));
        refused(&mut world, "steering", |world| world.vehicle_mut(car)?.set_steering(bad));
        refused(&mut world, "brake", |world| world.vehicle_mut(car)?.set_brake(bad));
        refused(&mut world, "hand brake", |world| world.vehicle_mut(car)?.set_hand_brake(bad));
    }
    refused(&mut world, "no wheel 4", |world| world.vehicle_mut(car)?.set_wheel(4, wheel));
    refused(&mut world, "no wheel 9", |world| world.vehicle(car)?.wheel(9).map(drop));
    refused(&mut world, "no tracks", |world| world.vehicle(car)?.track_speed(Side::Left));
    Ok(())
}

fn extreme(random: &mut Random, values: &[f32]) -> f32 {
    values[random.index(values.len())]
}

fn odd_wheel(random: &mut Random) -> Wheel {
    let length = extreme(random, &[0.0, 0.45, 0.45, 1e3]);
    Wheel::at(random.direction() * extreme(random, &[0.0, 1.0, 1.0, 1e3]))
        .size(extreme(random, &[1e-3, 0.4, 0.4, 1e3]), extreme(random, &[1e-3, 0.2, 1e3]))
        .suspension(length, length * extreme(random, &[0.0, 0.5, 1.0]))
        .spring(extreme(random, &[0.01, 1.5, 100.0]), extreme(random, &[0.0, 0.5, 100.0]))
        .max_steer(extreme(random, &[0.0, 0.5, -1.57]))
        .caster(extreme(random, &[0.0, 1.04, -1.04]))
        .brake_torque(extreme(random, &[0.0, 1e3, 1e12]))
        .grip(extreme(random, &[0.0, 1.0, 1e3]))
}

#[test]
fn extreme_vehicles_and_odd_edits_stay_finite() -> Result<()> {
    for seed in 0..300 {
        let (random, mut world) = (&mut Random::new(seed), World::new());
        world.set_ground(0.0)?;
        add(&mut world, Body::dynamic(Shape::cuboid(3.0, 0.2, 3.0)).at([0.0, 0.1, 0.0]));
        let hull = Body::dynamic(cube(0.5)).at([0.0, 0.8, 0.0]).mass(extreme(random, &[1e-12, 1.0, 1e3, 1e15]));
        let tuning = Tuning::new()
            .engine_torque(extreme(random, &[0.0, 500.0, 1e12]))
            .top_speed(extreme(random, &[0.01, 30.0, 1e3]))
            .anti_roll(extreme(random, &[0.0, 1e12]))
            .differential([Differential::Open, Differential::Locked][random.index(2)])
            .max_tilt([None, Some(0.0)][random.index(2)])
            .balances(seed % 2 == 0);
        let wheels: Vec<_> = (0..1 + random.index(5)).map(|_| odd_wheel(random)).collect();
        let vehicle = world.add_vehicle(Vehicle::new(hull).wheels(wheels).tuning(tuning))?;
        let chassis = body(&world, vehicle).handle();
        for _ in 0..12 {
            drive(&mut world, vehicle, random.range(-1.0, 1.0), random.range(-1.0, 1.0));
            match random.index(10) {
                0 => world.vehicle_mut(vehicle)?.set_wheel(0, odd_wheel(random))?,
                1 => world.body_mut(chassis)?.set_locks(Locks::NO_MOVING | Locks::NO_TURNING),
                2 => world.body_mut(chassis)?.set_kind(BodyKind::Kinematic)?,
                3 => world.body_mut(chassis)?.set_kind(BodyKind::Dynamic)?,
                4 => world.body_mut(chassis)?.set_enabled(random.index(3) > 0),
                5 => world.body_mut(chassis)?.sleep(),
                6 => world.set_gravity(random.direction() * extreme(random, &[0.0, 10.0]))?,
                _ => world.vehicle_mut(vehicle)?.set_brake(random.range(0.0, 1.0))?,
            }
            (0..3).try_for_each(|_| world.step(extreme(random, &[1e-6, DT, DT, DT, 0.2])))?;
            let vehicle = world.vehicle(vehicle)?;
            let sound =
                |wheel: WheelRef| wheel.pose().position.is_finite() && (wheel.spin() + wheel.slip()).is_finite();
            assert!(vehicle.wheels().all(sound) && (vehicle.speed() + vehicle.rpm()).is_finite(), "seed {seed}");
        }
        world.validate();
    }
    Ok(())
}
