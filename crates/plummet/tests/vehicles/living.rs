//! Sleep, groups, handles and repeatability.

use super::*;

/// A car that has fallen asleep on a slab, over a drop.
fn parked(kind: BodyKind) -> (World, VehicleHandle, BodyHandle) {
    let mut world = World::new();
    world.set_ground(-2.0).unwrap();
    add(&mut world, Body::fixed(Shape::cuboid(8.0, 1.0, 8.0)).at([0.0, -1.5, 0.0]));
    let slab = Body::new(kind).collider(Shape::cuboid(6.0, 1.0, 8.0)).at([0.0, -0.5, 0.0]).mass(2000.0).group("slab");
    let slab = add(&mut world, slab);
    let car = world.add_vehicle(car(chassis(Quat::IDENTITY).group("car").name("car"))).unwrap();
    brake_hard(&mut world, car);
    run(&mut world, 2.0);
    assert_eq!(world.counts().awake_bodies, 0);
    (world, car, slab)
}

#[test]
fn a_parked_car_sleeps_until_a_control_changes() -> Result<()> {
    let (mut world, car, _) = parked(BodyKind::Dynamic);
    let before = world.hash();
    brake_hard(&mut world, car);
    world.vehicle_mut(car)?.set_tuning(Tuning::new())?;
    run(&mut world, 1.0);
    assert_eq!(world.hash(), before);
    drive(&mut world, car, 0.1, 0.0);
    run(&mut world, 2.0);
    assert_eq!(world.counts().awake_bodies, 2, "the throttle keeps it and its ground awake");
    Ok(())
}

#[test]
fn a_sleeping_car_falls_when_its_ground_goes() -> Result<()> {
    type Edit = fn(&mut World, BodyHandle, BodyHandle) -> Result<()>;
    let edits: [Edit; 7] = [
        |world, _, slab| world.remove_body(slab),
        |world, _, slab| world.body_mut(slab)?.set_position([30.0, -0.5, 0.0]),
        |world, _, slab| world.body_mut(slab).map(|mut slab| slab.set_enabled(false)),
        |world, _, _| world.ignore_collisions("car", "slab"),
        |world, _, _| world.ignore_collisions("slab", "car"),
        |world, car, slab| world.set_bodies_ignored(car, slab, true),
        |world, _, slab| {
            let collider = world.body(slab)?.colliders().next().unwrap().handle();
            world.collider_mut(collider)?.set_sensor(true)
        },
    ];
    for (number, edit) in edits.into_iter().enumerate() {
        let (mut world, car, slab) = parked(BodyKind::Static);
        let chassis = body(&world, car).handle();
        edit(&mut world, chassis, slab)?;
        run(&mut world, 3.0);
        near(place(&world, car).y, RIDE - 1.0, 0.01, format_args!("height after edit {number}"));
    }
    Ok(())
}

#[test]
fn a_sleeping_car_goes_with_its_ground() -> Result<()> {
    for kind in [BodyKind::Kinematic, BodyKind::Dynamic] {
        let (mut world, car, slab) = parked(kind);
        world.body_mut(slab)?.set_linear_velocity([0.0, 0.0, 1.0])?;
        world.step(DT)?;
        assert!(body(&world, car).linear_velocity().z > 0.05);
    }
    Ok(())
}

#[test]
fn a_car_that_is_knocked_awake_has_its_wheels_at_once() -> Result<()> {
    for height in [0.5, -0.5] {
        let (mut world, car, _) = parked(BodyKind::Dynamic);
        let ball = Body::dynamic(Shape::sphere(0.1)).mass(0.01).gravity_scale(0.0).linear_velocity([-5.0, 0.0, 0.0]);
        add(&mut world, ball.at([4.0, height, 0.0]));
        let mut woken = false;
        watch(&mut world, 1.0, |world| {
            woken |= !body(world, car).is_asleep();
            dynamic(world).take(2).for_each(|body| under(body.linear_velocity().length(), 0.005, "speed"));
        });
        assert!(woken);
    }
    Ok(())
}

#[test]
fn wheels_pass_sensors_and_rise_through_one_way_floors() -> Result<()> {
    let mut world = road();
    add(&mut world, Body::fixed(Collider::new(Shape::cuboid(8.0, 0.4, 8.0)).sensor()));
    add(&mut world, Body::fixed(Collider::new(Shape::cuboid(8.0, 0.1, 8.0)).one_way(Vec3::Y)).at([0.0, 1.95, 0.0]));
    let car = world.add_vehicle(plain_car())?;
    run(&mut world, 1.0);
    near(place(&world, car).y, RIDE, 0.001, "height");
    let chassis = body(&world, car).handle();
    world.body_mut(chassis)?.set_linear_velocity([0.0, 8.0, 0.0])?;
    run(&mut world, 4.0);
    near(place(&world, car).y, 2.0 + RIDE, 0.002, "height on the upper floor");
    Ok(())
}

#[test]
fn a_vehicle_and_its_chassis_come_and_go_together() -> Result<()> {
    let (mut world, car, _) = parked(BodyKind::Static);
    assert_eq!(world.find_vehicle("car"), Some(car));
    let chassis = body(&world, car).handle();
    assert_eq!(world.ray([0.0, 5.0, 0.0], [0.0; 3])?.first().map(|hit| hit.object), Some(chassis.into()));
    let [second, third] =
        [20.0, 40.0].map(|x| world.add_vehicle(super::car(super::chassis(yaw(1.0)).at([x, 0.0, 0.0]))));
    let (second, third) = (second?, third?);
    world.remove_body(chassis)?;
    add(&mut world, Body::dynamic(cube(1.0)));
    let other = body(&world, second).handle();
    world.remove_vehicle(second)?;
    run(&mut world, 1.0);
    assert_eq!(world.vehicle(car).err().map(|error| error.kind()), Some(ErrorKind::StaleHandle));
    assert!(world.body(other).is_err() && world.remove_vehicle(second).is_err());
    assert_eq!(world.vehicles().map(|vehicle| vehicle.handle()).collect::<Vec<_>>(), [third]);
    world.clear();
    world.step(DT)?;
    assert_eq!(world.vehicles().count(), 0);
    Ok(())
}

#[test]
fn a_car_that_is_added_asleep_stands_on_its_wheels() -> Result<()> {
    let mut world = World::new();
    world.set_ground(0.0)?;
    let car = Vehicle::new(Body::dynamic(cube(0.5)).at([0.0, 0.5, 0.0]).asleep()).wheels(car_wheels());
    let car = world.add_vehicle(car)?;
    world.step(DT)?;
    assert!(body(&world, car).is_asleep());
    world.vehicle(car)?.wheels().for_each(|wheel| near(wheel.pose().position.y, 0.33, 0.001, "the hub's height"));
    Ok(())
}

/// Every kind of vehicle under power on hills, among crates. Each fifth is left to sleep.
fn rally() -> Result<World> {
    let mut world = World::new();
    add(&mut world, Body::fixed(hills()));
    for i in 0..64u8 {
        let vehicle =
            world.add_vehicle([plain_car(), bike(0.0), crawler(Quat::IDENTITY)][usize::from(i % 3)].clone())?;
        let (chassis, start) =
            (body(&world, vehicle).handle(), Vec3::new(f32::from(i % 8), 0.14, f32::from(i / 8)) * 7.0);
        world.body_mut(chassis)?.set_position(start)?;
        add(&mut world, Body::dynamic(Shape::cuboid(1.5, 0.1, 0.5)).at(start + Vec3::new(0.0, -0.8, 3.5)).mass(30.0));
        match i % 5 {
            0 => brake_hard(&mut world, vehicle),
            turn => drive(&mut world, vehicle, 1.0, 0.4 * f32::from(turn) - 1.0),
        }
    }
    Ok(world)
}

#[test]
fn a_rally_is_the_same_at_any_thread_count_and_width() -> Result<()> {
    let run = |threads: usize, simd: Simd| {
        let mut world = rally()?;
        world.set_threads(threads)?;
        world.set_simd(simd);
        let hashes = hashes(&mut world, 3.0);
        world.validate();
        Ok::<_, Error>(hashes)
    };
    let plain = run(1, Simd::baseline())?;
    for (simd, threads) in Simd::available().into_iter().zip([2, 5].into_iter().cycle()) {
        assert!(run(threads, simd)? == plain, "{threads} threads, {}", simd.name());
    }
    Ok(())
}

#[test]
fn a_rally_comes_back_from_a_checkpoint_or_a_snapshot_under_power() -> Result<()> {
    let mut world = rally()?;
    run(&mut world, 2.5);
    let (saved, before) = (world.checkpoint(), world.hash());
    let mut copy = World::new();
    copy.restore(&world.snapshot())?;
    let first = hashes(&mut world, 1.0);
    assert!(hashes(&mut copy, 1.0) == first && copy.snapshot().as_bytes() == world.snapshot().as_bytes());
    let oldest = world.vehicles().next().unwrap().handle();
    world.remove_vehicle(oldest)?;
    for mut world in [world, World::new()] {
        world.roll_back(&saved);
        assert_eq!(world.hash(), before);
        assert!(hashes(&mut world, 1.0) == first);
    }
    Ok(())
}

#[test]
fn the_hash_sees_wheels_that_turn_in_the_air() -> Result<()> {
    let [idle, revved] = [0.0, 1.0].map(|throttle| {
        let mut world = space();
        let car = world.add_vehicle(plain_car().tuning(Tuning::new().traction_control(false))).unwrap();
        drive(&mut world, car, throttle, 0.0);
        run(&mut world, 2.0);
        (world.hash(), body(&world, car).pose(), world.vehicle(car).unwrap().wheel(2).unwrap().spin())
    });
    assert!(idle.0 != revved.0 && idle.1 == revved.1 && revved.2 > 1.0);
    Ok(())
}
