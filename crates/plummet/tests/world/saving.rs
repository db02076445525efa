use crate::support::*;

#[test]
fn a_body_in_flight_goes_on_from_its_save() {
    let mut world = World::new();
    let made = Body::dynamic(Collider::new(Shape::cuboid(1.0, 2.0, 3.0)).at([1.0, 0.0, 0.0]));
    let body = world.add(made.linear_velocity([3.0, 4.0, 0.0]).angular_velocity([1.0, 2.0, 3.0]));
    world.run(0.5);
    let saved = world.get(body).save();
    world.run(1.0);
    let end = world.get(body).pose();
    world.edit(body).sleep();
    world.edit(body).restore(saved).unwrap();
    world.run(1.0);
    near(world.get(body).position().distance(end.position), 0.0, 1e-6);
    assert_eq!(world.get(body).rotation(), end.rotation);
}

#[test]
fn a_scattered_pile_is_restored_asleep_in_any_order() {
    for (seed, jointed) in [(0, false), (1, false), (2, true), (3, true)] {
        let (mut world, mut random) = (grounded(), Random::new(seed));
        let place = |i: u32| [f64::from(i % 3), 0.5 + f64::from(i / 3), 0.0];
        let bodies: Vec<_> = (0..9).map(|i| world.add(block(1.0, place(i)).locks(Locks::NO_TURNING))).collect();
        for pair in bodies.windows(2).filter(|_| jointed) {
            let rope = Joint::distance(world.at(pair[0]), world.at(pair[1])).limits(0.0, 4.0).collides(true);
            world.connect(pair[0], pair[1], rope).unwrap();
        }
        world.settle();
        let (before, mut saves) = (world.hash(), Vec::new());
        for &body in &bodies {
            saves.insert(random.index(saves.len() + 1), (body, world.get(body).save()));
        }
        bodies.iter().for_each(|&body| world.edit(body).apply_impulse(random.vector(4.0)).unwrap());
        if seed % 2 == 0 {
            world.settle()
        } else {
            world.run(0.3)
        }

        saves.iter().for_each(|&(body, saved)| world.edit(body).restore(saved).unwrap());
        assert_eq!(world.hash(), before);
        world.run(1.0);
        assert_eq!(world.hash(), before);

        // They know again what they rest on.
        world.set_ground(-1.0).unwrap();
        world.settle();
        saves.iter().for_each(|&(body, saved)| near(world.at(body).y, saved.pose.position.y - 1.0, 0.01));
    }
}

#[test]
fn restoring_a_body_wakes_what_rested_on_it() {
    let mut world = grounded();
    let base = world.add(block(1.0, [5.0, 0.5, 0.0]));
    world.settle();
    let saved = world.get(base).save();
    world.edit(base).set_position([0.0, 0.5, 0.0]).unwrap();
    let top = world.add(block(1.0, [0.0, 1.5, 0.0]));
    world.settle();
    world.edit(base).restore(saved).unwrap();
    world.run(DT);
    assert!(world.get(base).is_asleep() && !world.get(top).is_asleep());
    world.settle();
    near(world.at(top).y, 0.5, 0.01);
}
