use crate::plough::{self, Outcome, SAVES, STEPS};
use crate::support::*;

fn ploughed_pyramid() -> World {
    plough::pyramid().unwrap()
}

/// One island that workers solve together, many that they deal out, joints, bounces and fast bodies on terrain.
fn crowd() -> World {
    let (mut world, mut random, shapes) = (World::new(), Random::new(7), solids());
    world.set_ground(-1.0).unwrap();
    terrains()
        .into_iter()
        .zip([-20.0, 20.0])
        .for_each(|(shape, x)| _ = world.add(Body::fixed(shape).at([x, 0.0, 0.0])));
    for i in 0..600 {
        let (x, y, z) = (f64::from(i % 10), f64::from(i / 100), f64::from(i / 10 % 10));
        world.add(block(1.0, [1.02 * x + 0.3 * (y % 2.0), y - 0.5, 1.02 * z + 0.3 * (y % 2.0)]));
    }
    let mut last = None;
    for i in 0..400 {
        let place = Vec3::new([-26.0, 14.0][i / 200] + 1.2 * (i % 10) as f32, 1.0, 0.6 * (i / 10 % 20) as f32 - 6.0);
        let body = Body::dynamic(&shapes[i % shapes.len()]).at(place).rotated(random.rotation());
        let speed = if i % 37 == 0 { 60.0 } else { 2.0 };
        let body = world.add(body.linear_velocity(random.vector(speed)).restitution(0.3 * (i % 3) as f32));
        if i % 5 != 0 && i < 200 {
            let joints = [Joint::ball(place), Joint::revolute(place, Vec3::Z).motor(Motor::speed(1.0).strength(50.0))];
            world.connect(last, body, joints[i % 2].clone()).unwrap();
        }
        last = Some(body);
    }
    world
}

fn play(world: &mut World) -> Outcome {
    plough::play(world).unwrap()
}

fn trace(mut world: World, steps: usize) -> Vec<Outcome> {
    (0..steps).map(|_| play(&mut world)).collect()
}

#[track_caller]
fn follow(world: &mut World, expected: &[Outcome], what: &str) {
    for (step, outcome) in expected.iter().enumerate().skip(world.steps() as usize) {
        assert_eq!(play(world), *outcome, "{what}, step {step}");
    }
    world.validate();
}

fn roll_back_on_every_step(mut world: World, expected: &[Outcome]) {
    let mut ring = vec![Checkpoint::default(); 9];
    for now in 0..expected.len() {
        world.checkpoint_into(&mut ring[now % 9]);
        world.roll_back(&ring[now.saturating_sub(8) % 9]);
        for step in now.saturating_sub(8)..=now {
            world.checkpoint_into(&mut ring[step % 9]);
            assert_eq!(play(&mut world), expected[step], "step {step}, replayed at {now}");
        }
    }
}

#[test]
fn a_world_repeats_itself_from_a_checkpoint() {
    let (expected, mut world) = (trace(ploughed_pyramid(), STEPS), ploughed_pyramid());
    assert!(expected[10..300].windows(2).all(|pair| pair[0].state != pair[1].state));
    let saves = SAVES.map(|step| {
        (world.steps()..step).for_each(|_| _ = play(&mut world));
        world.checkpoint()
    });
    for saved in &saves {
        world.roll_back(saved);
        follow(&mut world, &expected, "the same world");
    }
    for (saved, mut other) in saves.iter().zip([World::new(), ploughed_pyramid(), world]) {
        other.set_threads(8).unwrap();
        other.run(0.2);
        other.roll_back(&saved.clone());
        follow(&mut other.clone(), &expected, "another world");
    }
}

#[test]
fn a_world_repeats_itself_from_a_snapshot() {
    let expected = trace(ploughed_pyramid(), STEPS);
    let impact = expected.iter().position(|outcome| !outcome.sleep_changes.is_empty()).unwrap() as u64;
    assert!((SAVES[0]..SAVES[1]).contains(&impact), "the pyramid wakes in step {impact}");
    assert!(expected[SAVES[2] as usize..].iter().any(|outcome| outcome.contacts.len() > 1), "events have an order");
    for threads in [1, 8] {
        let mut world = ploughed_pyramid();
        world.set_threads(threads).unwrap();
        let snapshots = SAVES.map(|step| {
            (world.steps()..step).for_each(|_| _ = play(&mut world));
            world.snapshot()
        });
        follow(&mut world, &expected, &format!("{threads} threads, unbroken"));
        for (snapshot, step) in snapshots.iter().zip(SAVES) {
            let mut other = World::new();
            other.set_threads(threads).unwrap();
            for (world, what) in [(&mut world, "the same world"), (&mut other, "a new world")] {
                world.restore(snapshot).unwrap();
                assert_eq!(world.steps(), step);
                follow(world, &expected, &format!("{threads} threads, {what}, from step {step}"));
            }
        }
    }
}

#[test]
fn rolling_back_eight_steps_on_every_step_changes_nothing() {
    roll_back_on_every_step(ploughed_pyramid(), &trace(ploughed_pyramid(), STEPS));
    roll_back_on_every_step(crowd(), &trace(crowd(), 20));
}

#[test]
fn threads_and_vector_widths_give_the_same_bits() {
    for (mut scene, steps) in [(ploughed_pyramid(), 200), (crowd(), 60)] {
        scene.set_threads(1).unwrap();
        let expected = trace(scene.clone(), steps);
        let widths = Simd::available().into_iter().map(|simd| (1, simd));
        for (threads, simd) in widths.chain([(2, Simd::auto()), (8, Simd::auto()), (8, Simd::baseline())]) {
            let mut world = scene.clone();
            world.set_threads(threads).unwrap();
            world.set_simd(simd);
            follow(&mut world, &expected, &format!("{threads} threads, {}", simd.name()));
            // A step takes a thread for every 400 bodies and pairs.
            let counts = world.counts();
            assert!(counts.bodies < 100 || counts.awake_bodies + counts.contacts > 8 * 400, "{counts:?}");
        }
    }
}
