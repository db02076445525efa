use crate::support::*;

type Change = fn(&mut World, BodyHandle) -> Result<()>;

#[test]
fn sleepers_fall_when_their_support_goes() {
    let changes: [(&str, Change); 9] = [
        ("removed", |world, shelf| world.remove_body(shelf)),
        ("disabled", |world, shelf| world.body_mut(shelf).map(|mut shelf| shelf.set_enabled(false))),
        ("moved", |world, shelf| world.edit(shelf).set_position([10.0, 4.9, 0.0])),
        ("shrunk", |world, shelf| world.collider_mut(world.first_collider(shelf))?.set_shape(cube(0.2))),
        ("stripped", |world, shelf| world.remove_collider(world.first_collider(shelf))),
        ("made a sensor", |world, shelf| world.collider_mut(world.first_collider(shelf))?.set_sensor(true)),
        ("made dynamic", |world, shelf| world.edit(shelf).set_kind(BodyKind::Dynamic)),
        ("ruled out", |world, _| world.ignore_collisions("shelf", "default")),
        ("ignored", |world, shelf| {
            let others: Vec<_> = world.bodies().skip(1).map(|body| body.handle()).collect();
            others.into_iter().try_for_each(|body| world.set_bodies_ignored(shelf, body, true))
        }),
    ];
    for ((what, change), steps) in changes.into_iter().flat_map(|change| [0, 1, 120].map(|steps| (change, steps))) {
        let mut world = grounded();
        let shelf = world.add(Body::fixed(Shape::cuboid(4.0, 0.2, 4.0)).at([0.0, 4.9, 0.0]).group("shelf"));
        let stack = [5.25, 5.75].map(|y| block(0.5, [1.0, y, 0.0]));
        let stack = stack.map(|body| world.add(if steps < 2 { body.asleep() } else { body }));
        world.run(steps as f32 * DT);
        assert_eq!(world.counts().awake_bodies, 0);

        change(&mut world, shelf).unwrap();
        world.run(DT);
        assert!(stack.iter().all(|&body| !world.get(body).is_asleep()), "{what} after {steps} steps");
        world.run(0.5 - DT);
        near(5.25 - world.at(stack[0]).y, 1.23, 0.1);
        near(5.75 - world.at(stack[1]).y, 1.23, 0.1);
    }
}

#[test]
fn a_creeping_platform_carries_a_sleeper() {
    let mut world = World::new();
    let platform = world.add(Body::kinematic(Shape::cuboid(4.0, 0.2, 4.0)).at([0.0, -0.1, 0.0]));
    let rider = world.add(block(0.5, [0.0, 0.25, 0.0]));
    world.settle();
    world.edit(platform).set_linear_velocity([0.01, 0.0, 0.0]).unwrap();
    world.run(10.0);
    near(world.at(platform).x, 0.1, 0.005);
    near(world.at(rider).x, 0.1, 0.005);
    world.edit(platform).set_linear_velocity(Vec3::ZERO).unwrap();
    world.settle();
}

#[test]
fn a_rising_anchor_lifts_a_sleeper() {
    let mut world = World::new();
    let anchor = world.add(Body::new(BodyKind::Kinematic));
    let ball = world.add(Body::dynamic(Shape::sphere(0.1)).mass(1.0).at([0.0, -1.0, 0.0]));
    let joint = world.connect(anchor, ball, Joint::ball(Point::ORIGIN)).unwrap();
    world.settle();
    world.edit(anchor).set_linear_velocity(Vec3::Y).unwrap();
    for _ in 0..60 {
        world.run(DT);
        let [a, b] = world.joint(joint).unwrap().frames();
        near(a.position.distance(b.position), 0.0, 0.02);
    }
    near(world.at(ball).y, 0.0, 0.02);
}

#[test]
fn a_sleeper_falls_through_a_floor_that_it_stops_colliding_with() {
    let mut world = grounded();
    let body = world.add(block(1.0, [0.0, 0.5, 0.0]));
    world.ignore_collisions("ghost", "default").unwrap();
    world.settle();
    world.collider_mut(world.first_collider(body)).unwrap().set_group("ghost").unwrap();
    world.run(0.5);
    near(0.5 - world.at(body).y, 1.23, 0.1);
}

#[test]
fn overlapping_sleepers_part_when_they_start_to_collide() {
    let mut world = space();
    world.ignore_collisions("a", "b").unwrap();
    let [a, b] = [(0.0, "a"), (0.9, "b")].map(|(x, group)| world.add(block(1.0, [x, 0.0, 0.0]).group(group)));
    world.settle();
    world.allow_collisions("b", "a").unwrap();
    world.run(1.0);
    assert!(world.at(b).x - world.at(a).x > 0.99);
}

#[test]
fn islands_sleep_and_wake_apart() {
    let mut world = grounded();
    let mut tower = |x: f64| [0.5, 1.5, 2.5].map(|y| world.add(block(1.0, [x, y, 0.0])));
    let (first, second) = (tower(0.0), tower(5.0));
    world.settle();
    let before = world.hash();
    world.run(1.0);
    assert_eq!(world.hash(), before);

    world.edit(first[2]).wake();
    assert_eq!((first.map(|body| world.get(body).is_asleep()), world.counts().awake_bodies), ([false; 3], 3));
    world.edit(first[0]).set_keep_awake(true);
    world.run(3.0);
    assert_eq!(second.map(|body| world.get(body).is_asleep()), [true; 3]);
    assert_eq!(world.counts().awake_bodies, 3);
    world.edit(first[0]).set_keep_awake(false);
    world.settle();

    world.set_sleeping(false);
    world.run(2.0);
    assert_eq!(world.counts().awake_bodies, 6);
}

#[test]
fn a_body_that_starts_asleep_hangs_until_it_is_hit() {
    let mut world = World::new();
    let target = world.add(block(1.0, [0.0, 0.0, 0.0]).asleep());
    world.run(1.0);
    assert_eq!(world.at(target), Vec3::ZERO);
    world.add(block(0.5, [0.0, 1.0, 0.0]));
    world.run(1.0);
    assert!(world.at(target).y < -2.0);
}

#[test]
fn whatever_would_move_a_sleeper_wakes_it() {
    let changes: [Change; 13] = [
        |world, body| world.edit(body).apply_force(Vec3::X),
        |world, body| world.edit(body).apply_torque(Vec3::X),
        |world, body| world.edit(body).apply_impulse(Vec3::X),
        |world, body| world.edit(body).set_angular_velocity(Vec3::Y),
        |world, body| world.edit(body).set_position([0.0, 3.0, 0.0]),
        |world, body| world.edit(body).set_gravity_scale(-1.0),
        |world, body| world.edit(body).set_center_of_mass([2.0, 0.0, 0.0]),
        |world, _| world.set_gravity(Vec3::Y),
        |world, _| world.set_ground(-1.0).map(drop),
        |world, _| world.add_body(Body::fixed(cube(1.0)).at([0.7, 0.5, 0.0])).map(drop),
        |world, _| world.collider_mut(world.first_collider(world.ground().unwrap()))?.set_surface_velocity(Vec3::X),
        |world, body| {
            let servo = Joint::revolute([0.0, 0.5, 0.0], Vec3::Y).motor(Motor::position(1.0));
            world.connect(None, body, servo).map(drop)
        },
        |world, body| {
            world.connect(None, body, Joint::distance([0.0, 5.0, 0.0], [0.0, 1.0, 0.0]).limits(0.0, 2.0)).map(drop)
        },
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let mut world = grounded();
        let body = world.add(block(1.0, [0.0, 0.5, 0.0]));
        world.settle();
        change(&mut world, body).unwrap();
        world.run(DT);
        assert!(!world.get(body).is_asleep(), "change {number}");
    }
}

#[test]
fn sleepers_sleep_on_through_what_would_not_move_them() {
    let mut world = grounded();
    let [a, b, c] = [0.0, 0.9, 1.8].map(|x| world.add(block(1.0, [x, 0.5, 0.0]).asleep()));
    world.connect(a, b, Joint::revolute([0.45, 0.5, 0.0], Vec3::Z).limits(-1.0, 1.0)).unwrap();
    world.set_bodies_ignored(b, c, true).unwrap();
    world.edit(a).set_name("first");
    world.set_gravity(world.gravity()).unwrap();
    world.add(Body::fixed(cube(1.0)).at([0.0, 0.5, 3.0]));
    world.run(DT);
    assert_eq!(world.counts().awake_bodies, 0);
}

#[test]
fn a_slow_drifter_stays_awake() {
    let mut world = space();
    let body = world.add(block(1.0, [0.0; 3]).linear_velocity([0.001, 0.0, 0.0]));
    world.run(10.0);
    near(world.at(body).x, 0.01, 1e-5);
}

#[test]
fn sleep_events_carry_the_user_data_of_their_time() {
    let (mut world, mut seen) = (grounded(), Vec::new());
    let body = world.add(block(1.0, [0.0, 0.5, 0.0]).user_data(1));
    for data in [7, u64::MAX] {
        world.edit(body).set_user_data(data);
        world.edit(body).wake();
        for _ in 0..90 {
            world.step(DT).unwrap();
            seen.extend(world.sleep_changes().iter().map(|change| (change.body, change.asleep, change.user_data)));
        }
    }
    assert_eq!(seen, [(body, true, 7), (body, false, u64::MAX), (body, true, u64::MAX)]);
}
