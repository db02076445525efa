use crate::support::*;

/// Five links of 0.5 m and 1 kg that hang from a height of 100 m, and the joint above each.
fn chain(app: &mut App, x: f32) -> ([Entity; 5], [Entity; 5]) {
    let top = |i: usize| 100.0 - 0.5 * i as f32;
    let link = |i| (RigidBody::Dynamic, cuboid(0.1, 0.5, 0.1), Mass(1.0), at(x, top(i) - 0.25, 0.0));
    let links: [Entity; 5] = std::array::from_fn(|i| app.spawn(link(i)));
    let joint = |i: usize| {
        PhysicsJoint::new(i.checked_sub(1).map(|i| links[i]), links[i], Joint::ball(Vec3::new(x, top(i), 0.0)))
    };
    (links, std::array::from_fn(|i| app.spawn(joint(i))))
}

#[test]
fn a_link_and_its_joints_can_go_in_any_order() {
    let ways: [fn(&mut App, [Entity; 3]); 6] = [
        |app, [link, above, below]| [above, below, link].into_iter().for_each(|it| app.entity(it).despawn()),
        |app, all| all.into_iter().for_each(|it| app.entity(it).despawn()),
        |app, [link, ..]| app.entity(link).despawn(),
        |app, [link, ..]| _ = app.entity(link).remove::<(Collider, RigidBody)>(),
        |app, all| _ = app.world_mut().spawn(Transform::IDENTITY).add_children(&all).despawn_children(),
        |app, all| {
            let parent = app.world_mut().spawn(Transform::IDENTITY).add_children(&all).id();
            app.steps(1);
            app.entity(parent).despawn();
        },
    ];
    for remove in ways {
        let mut app = grounded();
        let [left, (links, joints), right] = [-3.0, 0.0, 3.0].map(|x| chain(&mut app, x));
        app.steps(120);
        assert_eq!(app.physics().counts().awake_bodies, 0);
        let others = [&left.0[..], &links[..2], &right.0].concat();
        let places = |app: &App, links: &[Entity]| links.iter().map(|&it| app.place(it)).collect::<Vec<_>>();
        let (hanging, falling, old) = (places(&app, &others), places(&app, &links[3..]), app.body(links[2]).handle());
        remove(&mut app, [links[2], joints[2], joints[3]]);
        let new = app.spawn((block(9.0, 50.0, 0.0), GravityScale(0.0)));
        app.steps(30);
        assert_eq!(app.physics().counts().joints, 13);
        places(&app, &links[3..]).iter().zip(falling).for_each(|(now, then)| near(then.y - now.y, 1.23, 0.1));
        places(&app, &others).into_iter().zip(hanging).for_each(|(now, then)| close(now, then, 0.001));
        assert!(app.physics().body(old).is_err() && app.physics().entity_of(old).is_none());
        close(app.place(new), [9.0, 50.0, 0.0], 0.0);
    }
}

#[test]
fn a_joint_waits_for_its_bodies_and_a_motor_drives_it() {
    let mut app = space();
    let wheel = app.spawn(Transform::IDENTITY);
    let motor = |speed| JointMotor(Motor::speed(speed).strength(1e6));
    let axle = app.spawn((PhysicsJoint::new(None, wheel, Joint::revolute(Vec3::ZERO, Vec3::Z)), motor(2.0)));
    app.steps(5);
    warned_once(axle, "waits for entity");
    app.entity(wheel).insert(block(0.0, 0.0, 0.0));
    app.steps(30);
    close(app.read::<Velocity>(wheel).angular, 2.0 * Vec3::Z, 0.001);
    let joint = app.physics().joint_of(axle).unwrap();
    app.entity(axle).insert(motor(-1.0));
    app.steps(30);
    close(app.read::<Velocity>(wheel).angular, -Vec3::Z, 0.001);
    assert_eq!(app.physics().joint_of(axle), Some(joint));
}

#[test]
fn a_broken_joint_is_told_once_and_stays_broken() {
    let mut app = grounded();
    app.listen::<JointBrokeMessage>();
    let load = app.spawn(block(0.0, 5.0, 0.0));
    app.entity(load).insert(PhysicsJoint::new(None, load, Joint::weld().breaks_at(100.0, f32::INFINITY)));
    app.steps(10);
    app.entity(load).insert(Friction(0.3));
    app.spawn(block(9.0, 1.0, 0.0));
    app.entity(load).insert(bevy_ecs::entity_disabling::Disabled);
    app.steps(2);
    app.entity(load).remove::<bevy_ecs::entity_disabling::Disabled>();
    app.steps(120);
    assert_eq!(app.heard::<JointBrokeMessage>().iter().map(|it| it.entity).collect::<Vec<_>>(), [load]);
    assert_eq!(app.physics().joint_of(load), None);
    near(app.place(load).y, 0.5, 0.01);
}
