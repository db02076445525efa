use crate::support::*;

#[test]
fn advance_takes_the_steps_that_fit_up_to_a_cap() {
    let mut world = grounded();
    world.add(block(1.0, [0.0, 0.5, 0.0]).keep_awake());
    assert!((0..1000).all(|_| world.advance(DT) == Ok(1) && world.advance(0.0) == Ok(0)));
    assert_eq!([0.01, 0.01, 0.05, 1e9].map(|elapsed| world.advance(elapsed).unwrap()), [0, 1, 3, 8]);
    assert!(world.timings().solve > std::time::Duration::ZERO && world.timings().total() > world.timings().solve);
    assert_eq!((world.advance(0.0), world.steps()), (Ok(0), 1012));
    near(world.time(), 1012.0 / 60.0, 1e-5);

    world.set_fixed_step(0.1).unwrap();
    world.set_max_steps(50).unwrap();
    assert_eq!(world.advance(2.0), Ok(20));
}

#[test]
fn a_force_applied_every_frame_is_as_strong_at_any_frame_rate() {
    for hertz in [20, 60, 144, 1000] {
        let mut world = space();
        let body = world.add(block(1.0, [0.0; 3]));
        for _ in 0..hertz {
            world.edit(body).apply_force([3.0, 0.0, 0.0]).unwrap();
            world.advance(1.0 / hertz as f32).unwrap();
        }
        near(world.velocity(body).x, 3.0, 1e-3);
    }
}

#[test]
fn a_force_from_the_closure_lasts_for_its_step() {
    let mut world = space();
    let body = world.add(block(1.0, [0.0; 3]));
    world.edit(body).apply_force([60.0, 0.0, 0.0]).unwrap();
    assert_eq!(world.advance_with(4.0 * DT, |world| world.edit(body).apply_force([0.0, 60.0, 0.0])), Ok(4));
    world.run(1.0);
    close(world.velocity(body), [4.0, 4.0, 0.0], 1e-4);
}

#[test]
fn a_force_does_not_pass_to_the_body_that_takes_its_place() {
    let mut world = space();
    let mut body = world.add(block(1.0, [0.0; 3]));
    world.edit(body).apply_force([60.0, 0.0, 0.0]).unwrap();
    let replace = |world: &mut World| {
        if world.steps() == 1 {
            world.remove_body(body)?;
            body = world.add(block(1.0, [0.0; 3]));
            world.edit(body).apply_force([0.0, 60.0, 0.0])?;
        }
        Ok(())
    };
    world.advance_with(4.0 * DT, replace).unwrap();
    close(world.velocity(body), Vec3::Y, 1e-4);
}

#[test]
fn a_failing_closure_ends_the_call() {
    let mut world = space();
    let body = world.add(block(1.0, [0.0; 3]));
    world.edit(body).apply_force([60.0, 0.0, 0.0]).unwrap();
    let outcome = world.advance_with(5.0 * DT, |world| world.set_drag(if world.steps() < 2 { 0.0 } else { -1.0 }));
    refused(outcome, ErrorKind::InvalidValue, &["drag"]);
    assert_eq!(world.steps(), 2);
    world.run(1.0);
    near(world.velocity(body).x, 2.0, 1e-4);
}

#[test]
fn drawn_poses_move_evenly_and_never_reach_the_simulation() {
    let start = || {
        let mut world = space();
        (world.add(block(1.0, [0.0; 3]).linear_velocity([6.0, 0.0, 0.0]).angular_velocity([1.0, 2.0, 3.0])), world)
    };
    let script = |world: &mut World, body: BodyHandle, hashes: &mut Vec<u64>| {
        hashes.push(world.hash());
        let ahead = world.get(body).position() + Vec3::X * 100.0;
        if world.steps() == 120 { world.edit(body).set_position(ahead) } else { Ok(()) }
    };
    let ((body, mut plain), mut expected) = (start(), Vec::new());
    for _ in 0..250 {
        script(&mut plain, body, &mut expected).unwrap();
        plain.step(DT).unwrap();
        assert_eq!(plain.get(body).interpolated_pose(), plain.get(body).pose());
    }

    for (shortest, longest) in [(1.0 / 144.0, 1.0 / 144.0), (0.04, 0.04), (0.001, 0.07)] {
        let ((body, mut world), mut hashes, mut random) = (start(), Vec::new(), Random::new(4));
        while world.steps() < 240 {
            let (frame, steps) = (random.range(shortest, longest), world.steps());
            let drawn = world.get(body).interpolated_pose().position.x;
            world.advance_with(frame, |world| script(world, body, &mut hashes)).unwrap();
            let jump = if steps <= 120 && world.steps() > 120 { 100.0 } else { 0.0 };
            if steps >= 2 {
                near(world.get(body).interpolated_pose().position.x - drawn - jump, 6.0 * frame, 0.06 * frame);
            }
        }
        assert_eq!(hashes, expected[..hashes.len()]);
    }
}

#[test]
fn a_teleport_between_frames_is_drawn_at_once() {
    let mut world = World::new();
    let body = world.add(block(1.0, [0.0; 3]));
    world.advance(2.3 * DT).unwrap();
    world.edit(body).set_position([100.0, 0.0, 0.0]).unwrap();
    world.advance(0.2 * DT).unwrap();
    assert_eq!(world.get(body).interpolated_pose(), placed([100.0, 0.0, 0.0]));
}

#[test]
fn a_stack_stands_at_any_substep_count() {
    for substeps in [None, Some(1), Some(3), Some(256)] {
        let mut world = grounded();
        world.set_substeps(substeps).unwrap();
        let [_, top] = [0.5, 1.5].map(|y| world.add(block(1.0, [0.0, y, 0.0])));
        world.settle();
        near(world.at(top).y, 1.5, 0.02);
        assert_eq!(world.substeps(), substeps);
    }
}
