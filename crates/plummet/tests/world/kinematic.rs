use crate::support::*;

fn platform(world: &mut World) -> BodyHandle {
    world.add(Body::kinematic(Collider::new(Shape::cuboid(6.0, 0.2, 6.0)).at([0.0, -0.1, 0.0])))
}

#[test]
fn a_platform_that_is_moved_each_frame_carries_its_rider_at_any_frame_rate() {
    for hertz in [25.0, 60.0, 144.0] {
        let mut world = World::new();
        let platform = platform(&mut world);
        let rider = world.add(block(0.5, [1.0, 0.25, 0.0]));
        world.settle();
        for frame in 1..=4 * hertz as u32 {
            let wave = 0.4 * (1.0 - (frame as f32 / hertz).cos());
            let pose = Pose::new(Vec3::new(2.0, 1.0, 0.0) * wave, Quat::from_axis_angle(Vec3::Y, 0.5 * wave));
            world.edit(platform).move_to(pose).unwrap();
            world.advance(1.0 / hertz).unwrap();
            close(world.get(platform).to_local(world.get(rider).position()), [1.0, 0.25, 0.0], 0.01);
        }
    }
}

#[test]
fn steady_targets_give_a_steady_velocity_whatever_the_frames() {
    let (mut world, mut random, mut time) = (World::new(), Random::new(3), 0.0);
    let platform = platform(&mut world);
    for _ in 0..300 {
        let frame = random.range(0.002, 0.05);
        time += f64::from(frame);
        world.edit(platform).move_to(placed([3.0 * time, 0.0, 0.0])).unwrap();
        if world.advance(frame).unwrap() > 0 {
            near(world.velocity(platform).x, 3.0, 0.01);
        }
    }
}

#[test]
fn a_body_stops_exactly_at_its_last_target() {
    for frame in [DT, 3.0 * DT, 0.04, 0.001] {
        let mut world = World::new();
        let body = world.add(Body::kinematic(cube(1.0)).linear_velocity(Vec3::Z));
        let goal = Pose::new([1.0, 2.0, 3.0], Quat::from_axis_angle(Vec3::X, 2.0));
        world.edit(body).move_to(placed([9.0, 0.0, 0.0])).unwrap();
        world.edit(body).move_to(goal).unwrap();
        world.advance(frame).unwrap();
        world.advance(DT).unwrap();
        assert_eq!(world.get(body).pose(), goal);
        world.settle();
        assert_eq!((world.get(body).pose(), world.velocity(body)), (goal, Vec3::ZERO));
    }
}

#[test]
fn the_velocity_towards_a_target_does_not_outlive_it() {
    let changes: [fn(&mut BodyMut, SavedBody); 4] = [
        |body, _| body.set_position([1.0, 0.0, 0.0]).unwrap(),
        |body, _| body.set_angular_velocity(Vec3::Y).unwrap(),
        |body, saved| body.restore(saved).unwrap(),
        |body, _| [false, true].into_iter().for_each(|enabled| body.set_enabled(enabled)),
    ];
    for change in changes {
        let mut world = World::new();
        let body = world.add(Body::kinematic(cube(1.0)));
        world.edit(body).move_to(placed([1.0, 0.0, 0.0])).unwrap();
        world.run(DT);
        let saved = world.get(body).save();
        change(&mut world.edit(body), saved);
        world.run(1.0);
        assert_eq!(world.at(body), Vec3::X);
    }
}

#[test]
fn a_carried_body_is_thrown_when_it_is_made_dynamic() {
    let mut world = space();
    let body = world.add(Body::kinematic(cube(1.0)));
    world.edit(body).move_to(placed([0.1, 0.0, 0.0])).unwrap();
    world.run(DT);
    world.edit(body).set_kind(BodyKind::Dynamic).unwrap();
    world.run(1.0);
    near(world.at(body).x, 6.1, 1e-3);
    refused(world.edit(body).move_to(Pose::IDENTITY), ErrorKind::Unsupported, &["kinematic"]);
}

#[test]
fn a_kinematic_body_pushes_and_is_not_pushed() {
    let mut world = grounded();
    let pusher = world.add(Body::kinematic(cube(1.0)).at([0.0, 0.5, 0.0]).linear_velocity(Vec3::X));
    let load = world.add(block(1.0, [2.0, 0.5, 0.0]).mass(1e4).asleep());
    world.edit(pusher).apply_impulse([0.0, 100.0, 0.0]).unwrap();
    world.run(3.0);
    close(world.at(pusher), [3.0, 0.5, 0.0], 1e-4);
    near(world.at(load).x, 4.0, 0.02);
}
