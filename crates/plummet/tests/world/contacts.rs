use crate::ledger::*;
use crate::support::*;

#[test]
fn an_impact_has_its_place_speed_and_impulse_wherever_in_a_step_it_falls() {
    for (phase, restitution) in (0..24).flat_map(|phase| [(phase, 0.0), (phase, 0.6)]) {
        let (mut world, height) = (space(), 0.5 + 0.007 * phase as f32);
        let floor = world.add(Body::fixed(Shape::cuboid(20.0, 1.0, 20.0)).at([0.0, -0.5, 0.0]).friction(0.0));
        let ball = world.add(ball(0.25, [0.0, height, 0.0], [3.0, -10.0, 0.0]).mass(2.0).restitution(restitution));
        let ledger = Ledger::of(&mut world, 0.3);
        let hit = ledger.contacts[0];
        assert_eq!(ledger.contact_counts(), [1, usize::from(restitution > 0.0)], "{phase}: {:?}", ledger.contacts);
        assert!(hit.is_between(ball, floor) && hit.a == floor.into() && hit.points == 1);
        assert_eq!(hit.colliders, [floor, ball].map(|body| world.first_collider(body)));
        close(hit.normal, Vec3::Y, 1e-3);
        close(hit.point.to_vec3(), [0.3 * (height - 0.25), 0.0, 0.0], 0.005);
        near(hit.speed, 10.0, 0.01);
        near(hit.impulse, 20.0 * (1.0 + restitution), 0.4);
    }
}

#[test]
fn an_impact_on_a_light_body_is_passed_on_in_full() {
    for phase in 0..8 {
        let mut world = grounded();
        let light = world.add(block(1.0, [0.0, 0.5, 0.0]));
        let heavy = world.add(block(1.0, [0.0, 2.0 + 0.007 * f64::from(phase), 0.0]).mass(100.0));
        world.set_persisted_contacts(true);
        let ledger = Ledger::of(&mut world, 0.5);
        let between = || ledger.contacts.iter().filter(|contact| contact.is_between(light, heavy));
        assert_eq!(ledger.contact_counts(), [2, 0]);
        near(between().next().unwrap().speed, 3.13, 0.25);
        let momentum = 100.0 * (9.81 * 0.5 + world.velocity(heavy).y);
        near(between().map(|contact| contact.impulse).sum::<f32>(), momentum, 0.03 * momentum);
    }
}

#[test]
fn a_near_miss_is_no_contact() {
    let mut world = space();
    world.add(Body::fixed(cube(1.0)));
    world.add(ball(0.25, [-3.0, 0.755, 0.0], [8.0, 0.0, 0.0]));
    world.add(block(0.5, [0.0, -0.755, 0.0]));
    assert!(Ledger::of(&mut world, 1.0).contacts.is_empty());
}

#[test]
fn persisted_contacts_come_on_request_and_carry_the_weight() {
    let mut world = grounded();
    world.add(block(1.0, [2.0, 0.5, 3.0]).mass(6.0));
    assert_eq!(Ledger::of(&mut world, 0.3).contacts.len(), 1);
    world.set_persisted_contacts(true);
    assert_eq!(world.advance(2.0 * DT).unwrap(), 2);
    let contacts: Vec<Contact> = world.contacts().persisted().collect();
    assert_eq!(contacts.iter().map(|contact| (contact.step, contact.points)).collect::<Vec<_>>(), [(18, 4), (19, 4)]);
    near(contacts[0].impulse, 6.0 * 9.81 * DT, 0.01);
    close(contacts[0].point.to_vec3(), [2.0, 0.0, 3.0], 0.002);
    world.advance(0.1 * DT).unwrap();
    assert_eq!(world.contacts().iter().count(), 0);
}

#[test]
fn a_contact_is_one_across_triangles_tiles_and_a_change_of_shape() {
    let tiles = (0..8).map(|i| Collider::new(cube(1.0)).at([i as f32 - 4.0, -0.5, 0.0]));
    let tiled = tiles.fold(Body::new(BodyKind::Static), Body::collider);
    let field = Body::fixed(Shape::heightfield(9, 9, [0.0; 81], [1.0, 1.0]).unwrap());
    for (floor, has_triangles) in [(tiled, false), (field, true)] {
        let mut world = World::new();
        world.add(floor);
        let slider = world.add(block(0.5, [-3.3, 0.25, 0.2]).friction(0.0).linear_velocity([3.0, 0.0, 0.0]));
        let mut ledger = Ledger::of(&mut world, 1.0);
        world.collider_mut(world.first_collider(slider)).unwrap().set_shape(Shape::sphere(0.25)).unwrap();
        ledger.run(&mut world, 0.5);
        assert_eq!((ledger.contact_counts(), ledger.contacts[0].triangle.is_some()), ([1, 0], has_triangles));
    }
}

#[test]
fn a_contact_names_the_triangle_that_a_ray_would() {
    for terrain in terrains() {
        let mut world = space();
        world.add(Body::fixed(terrain));
        let below = world.ray([0.6, 1.0, 3.1], [0.6, -1.0, 3.1]).unwrap().first().unwrap();
        world.add(ball(0.02, [0.6, 1.0, 3.1], [0.0, -4.0, 0.0]));
        assert_eq!(Ledger::of(&mut world, 0.5).contacts[0].triangle, below.triangle);
    }
}

#[test]
fn a_change_of_filter_ends_and_begins_contacts_between_sleepers() {
    let mut world = grounded();
    let cube = world.add(block(1.0, [0.0, 0.5, 0.0]).group("ghost"));
    let mut ledger = Ledger::of(&mut world, 1.0);
    assert!(world.get(cube).is_asleep() && world.get(cube).touching() == [world.ground().unwrap().into()]);
    world.ignore_collisions("ghost", "default").unwrap();
    ledger.run(&mut world, DT);
    assert_eq!(ledger.contact_counts(), [1, 1]);
    let end = ledger.contacts[1];
    assert_eq!((end.point, end.normal, end.speed, end.impulse), (Point::ORIGIN, Vec3::ZERO, 0.0, 0.0));

    let mut world = space();
    world.ignore_collisions("default", "default").unwrap();
    let cubes = [0.0, 0.9].map(|x| world.add(block(1.0, [x, 0.0, 0.0])));
    let mut ledger = Ledger::of(&mut world, 1.0);
    assert!(world.get(cubes[0]).is_asleep());
    world.allow_collisions("default", "default").unwrap();
    ledger.run(&mut world, DT);
    assert_eq!(ledger.contact_counts(), [1, 0]);
}

#[test]
fn bodies_that_start_asleep_know_what_they_touch() {
    let mut world = grounded();
    let [low, high] = [0.5, 1.5].map(|y| world.add(block(1.0, [0.0, y, 0.0]).asleep()));
    assert_eq!(Ledger::of(&mut world, DT).contact_counts(), [2, 0]);
    assert_eq!(world.get(low).touching(), [world.ground().unwrap().into(), high.into()]);
    assert_eq!((world.counts().awake_bodies, world.sleep_changes().iter().count()), (0, 0));
}

#[test]
fn sleep_is_reported_once_each_way_with_the_user_data() {
    let mut world = grounded();
    let bodies = [0, 1].map(|i| world.add(block(1.0, [0.0, 0.5 + i as f64, 0.0]).user_data(70 + i)));
    let changes = |world: &mut World, steps: u32| {
        let all = (0..steps).flat_map(|_| world.step(DT).map(|()| world.sleep_changes().iter()).unwrap());
        all.map(|change| (change.body, change.user_data, change.asleep)).collect::<Vec<_>>()
    };
    assert_eq!(changes(&mut world, 90), [(bodies[0], 70, true), (bodies[1], 71, true)]);
    world.edit(bodies[1]).wake();
    assert_eq!(changes(&mut world, 1), [(bodies[0], 70, false), (bodies[1], 71, false)]);
    assert_eq!((world.sleep_changes().woke().count(), world.sleep_changes().slept().count()), (2, 0));
}

#[test]
fn a_floor_that_is_flush_with_the_ground_holds_a_body_once() {
    let slide = |flush: bool| {
        let mut world = grounded();
        if flush {
            world.add(Body::fixed(Shape::cuboid(40.0, 1.0, 40.0)).at([0.0, -0.5, 0.0]));
        }
        let slider = world.add(block(0.5, [0.0, 0.25, 0.0]).linear_velocity([4.0, 0.0, 0.0]));
        let ball = world.add(ball(0.25, [0.0, 1.25, 5.0], Vec3::ZERO).restitution(0.5));
        world.set_persisted_contacts(true);
        let ledger = Ledger::of(&mut world, 0.65);
        let held: f32 =
            ledger.contacts.iter().filter(|contact| contact.involves(slider)).map(|contact| contact.impulse).sum();
        near(held, 9.81 * 0.65, 0.06);
        near(world.at(ball).y, 0.5, 0.015);
        world.run(1.0);
        close(world.at(slider), [16.0 / 9.81, 0.25, 0.0], 0.02);
    };
    [false, true].into_iter().for_each(slide);
}

#[test]
fn a_body_that_does_not_check_its_path_is_not_swept() {
    for (at_first, later) in [(true, None), (false, None), (true, Some(false)), (false, Some(true))] {
        let mut world = space();
        world.add(Body::fixed(Shape::cuboid(0.02, 4.0, 4.0)).at([5.6, 0.0, 0.0]));
        let shot = ball(0.05, Vec3::ZERO, [100.0, 0.0, 0.0]);
        let shot = world.add(if at_first { shot } else { shot.checks_path(false) });
        later.into_iter().for_each(|checks| world.edit(shot).set_checks_path(checks));
        let checks = later.unwrap_or(at_first);
        assert_eq!(Ledger::of(&mut world, 0.2).contact_counts()[0], usize::from(checks));
        assert_eq!((world.get(shot).checks_path(), world.at(shot).x < 5.6), (checks, checks));
    }
}
