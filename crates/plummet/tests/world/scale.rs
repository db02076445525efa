use crate::support::*;

/// Balls that fall into a heap, so that pairs come and go in their thousands.
fn downpour(count: usize) -> World {
    let (mut world, mut random, ball) = (grounded(), Random::new(3), Shape::sphere(0.5));
    let side = (count / 8).isqrt().max(1);
    for i in 0..count {
        let place = Vec3::new((i % side) as f32, 1.0 + (i / (side * side)) as f32, (i / side % side) as f32);
        world.add(Body::dynamic(&ball).at(place * 1.1 + random.vector(0.04)));
    }
    world
}

#[test]
fn a_large_heap_stays_whole_while_its_pairs_are_put_in_order() {
    let [mut world, mut twin] = [1, 4].map(|threads| {
        let mut world = downpour(2000);
        world.set_threads(threads).unwrap();
        world
    });
    let mut most_pairs = 0;
    for step in 0..100 {
        world.step(DT).and(twin.step(DT)).unwrap();
        assert_eq!(world.hash(), twin.hash(), "step {step}");
        most_pairs = most_pairs.max(world.counts().pairs);
        if step % 12 == 0 {
            twin.validate();
            twin.restore(&twin.snapshot()).unwrap();
        }
    }
    assert!(most_pairs > 8000, "{most_pairs}");
}

#[test]
fn a_body_that_creeps_or_slowly_turns_never_leaves_its_box() {
    let (mut world, mut random) = (space(), Random::new(5));
    world.set_sleeping(false);
    for (i, shape) in (0..).zip(solids().iter().cycle().take(60)) {
        let body = Body::dynamic(shape).at([f64::from(i % 2) * 9e3, 0.0, f64::from(i) * 9.0]);
        let [speed, spin] = [i % 3, i % 5].map(|size| random.vector(0.1 * size as f32));
        world.add(body.center_of_mass(random.vector(0.5)).linear_velocity(speed).angular_velocity(spin));
    }
    for _ in 0..600 {
        world.step(DT).unwrap();
        world.validate();
    }
}

#[test]
fn a_thousand_small_worlds_step_side_by_side_on_the_users_threads() {
    let mut alone = downpour(10);
    let mut worlds = vec![alone.clone(); 1000];
    alone.run(0.5);
    std::thread::scope(|scope| {
        for worlds in worlds.chunks_mut(125) {
            scope.spawn(|| worlds.iter_mut().for_each(|world| world.run(0.5)));
        }
    });
    assert!(worlds.iter().all(|world| world.hash() == alone.hash()));
    assert_eq!(worlds[0].timings().shared, std::time::Duration::ZERO, "a small world calls no helper");
}
