use crate::support::*;
use bevy_ecs::system::RunSystemOnce;

#[test]
fn contacts_and_sleep_name_their_entities_even_after_a_despawn() {
    let mut app = app_with(PhysicsPlugin::default());
    app.listen::<ContactMessage>();
    app.listen::<SleepMessage>();
    let floor = app.spawn(cuboid(9.0, 1.0, 9.0));
    let body = app.spawn((RigidBody::Dynamic, at(0.0, 1.2, 0.0)));
    let part = app.spawn((cuboid(1.0, 1.0, 1.0), ChildOf(body)));
    (0..75).for_each(|_| app.frame(0.04));
    assert_eq!(app.heard::<SleepMessage>().iter().map(|it| (it.entity, it.asleep)).collect::<Vec<_>>(), [(body, true)]);
    app.entity(body).despawn();
    app.steps(2);
    let contacts = app.heard::<ContactMessage>();
    assert_eq!(contacts.iter().map(|it| it.phase).collect::<Vec<_>>(), [ContactPhase::Began, ContactPhase::Ended]);
    assert!(contacts.iter().all(|it| it.other_than(floor) == Some(body) && it.collider_entities.contains(&Some(part))));
}

#[test]
fn a_sensor_tells_who_comes_and_goes() {
    let mut app = space();
    app.listen::<SensorMessage>();
    let gate = app.spawn((cuboid(1.0, 9.0, 9.0), Sensor));
    let body = app.spawn((block(-2.0, 0.0, 3.0), Velocity::linear(4.0 * Vec3::X)));
    let input = CharacterInput::walking(Vec3::X);
    let walker = app.spawn((CharacterController(Character::new(0.3, 1.8)), input, at(-2.0, 0.0, 0.0)));
    app.steps(120);
    app.entity(walker).despawn();
    app.steps(2);
    let visits: Vec<_> = app.heard::<SensorMessage>().iter().map(|it| (it.sensor, it.visitor, it.arrived)).collect();
    let right = [(body, true), (body, false), (walker, true), (walker, false)];
    assert_eq!(visits, right.map(|(visitor, arrived)| (Some(gate), Some(visitor), arrived)));
}

#[test]
fn queries_name_entities_and_obey_their_filter() {
    let mut app = space();
    let gate = app.spawn((ball(0.5), Sensor, at(1.0, 0.0, 0.0)));
    let [first, second] = [3.0, 6.0].map(|x| app.spawn(block(x, 0.0, 0.0)));
    app.steps(1);
    let ask = move |query: SpatialQuery| {
        let (all, end) = (QueryFilter::default(), 10.0 * Vec3::X);
        let ray = |filter| query.ray(Vec3::ZERO, end, filter).unwrap().map(|hit| (hit.entity.unwrap(), hit.distance));
        let ignored = [first];
        assert_eq!(
            [all, all.ignoring(&ignored), all.with_sensors()].map(ray),
            [(first, 2.5), (second, 5.5), (gate, 0.5)].map(Some)
        );
        let swept = query.sweep(&Shape::sphere(0.25), Transform::IDENTITY, end, all).unwrap().unwrap();
        near(swept.distance, 2.25, 0.001);
        close(swept.normal, -Vec3::X, 0.001);
        assert_eq!(
            query.overlap(&Shape::sphere(1.0), at(4.5, 0.0, 0.0).with_scale(Vec3::splat(1.2)), all).unwrap().len(),
            2
        );
        assert!(query.ray(Vec3::NAN, end, all).is_err());
    };
    app.world_mut().run_system_once(ask).unwrap();
}

#[test]
fn a_query_sees_only_the_groups_that_it_names() {
    let mut app = space();
    let [_, ice, rock] = [(3.0, "glass"), (6.0, "ice"), (9.0, "rock")]
        .map(|(x, group)| app.spawn((block(x, 0.0, 0.0), CollisionGroup::new(group))));
    app.steps(1);
    let ask = move |query: SpatialQuery| {
        let seen = |groups: &[&str]| {
            let filter = QueryFilter::default().in_groups(groups);
            query.ray(Vec3::ZERO, 20.0 * Vec3::X, filter).unwrap().and_then(|hit| hit.entity)
        };
        assert_eq!([seen(&["rock"]), seen(&["rock", "ice"])], [Some(rock), Some(ice)]);
        assert_eq!([seen(&["unknown"]), seen(&[])], [None; 2]);
    };
    app.world_mut().run_system_once(ask).unwrap();
}
