use crate::support::*;

/// Some of everything, enough for several threads. Every length is a whole number of pixels.
fn scene(mut world: World) -> World {
    let (unit, random) = (world.length_unit(), &mut Random::new(5));
    let px = |pixels: i32| pixels as f32 / (100.0 / unit);
    let place =
        |x: i32, y: i32| Point::new(f64::from(x) / f64::from(100.0 / unit), f64::from(y) / f64::from(100.0 / unit));
    world.set_bounds(place(0, -3000), place(4000, 1000)).unwrap();
    world.set_particles_collide(true);
    add(&mut world, Body::fixed(Shape::chain([[0, 900], [700, 990], [1500, 930]].map(|point| point.map(px))).unwrap()));
    let mut last = None;
    for (x, y) in (0..900).map(|i| (40 + 65 * (i % 60) + i * 7 % 9, 850 - 62 * (i / 60))) {
        let shapes = [Shape::circle(px(25)), Shape::rectangle(px(48), px(30)), Shape::capsule(px(12), px(30))];
        match random.index(4) {
            3 => _ = world.add_particle(Particle::new(place(x, y)).radius(px(20))).unwrap(),
            shape => {
                let body =
                    add(&mut world, Body::dynamic(&shapes[shape]).at(place(x, y)).linear_velocity([px(30), px(200)]));
                if y == 850 - 62 * 14 {
                    let hinge = Joint::revolute(place(x - 30, y)).motor(Motor::speed(1.0).strength(2.0 * unit * unit));
                    world.connect(last.replace(body), body, hinge).unwrap();
                }
            }
        }
    }
    let [a, b] = [0, 70].map(|x| world.add_particle(Particle::new(place(300 + x, -100)).radius(px(10))).unwrap());
    world.add_spring(Spring::new(a, b).stiffness(0.3).rest_length(px(50))).unwrap();
    let block = Outline::new([[0, 0], [100, 0], [100, 50], [0, 50]].map(|point| point.map(px))).unwrap();
    (0..12).for_each(|i| {
        _ = world.add_soft_body(SoftBody::new(&block).at(place(500 + 600 * (i / 2), -120 - 60 * (i % 2)))).unwrap()
    });
    world
}

fn history(world: &mut World, steps: usize) -> Vec<u64> {
    (0..steps).map(|_| world.step(DT).map(|()| world.hash()).unwrap()).collect()
}

#[test]
fn a_scene_in_pixels_has_the_very_bits_of_its_twin_in_metres() {
    let mut metres = World::new();
    metres.set_gravity([0.0, 9.8]).unwrap();
    metres.set_drag(0.6).unwrap();
    metres.set_restitution(0.5).unwrap();
    let [mut pixels, mut metres] = [World::pixels(), metres].map(scene);
    assert!(history(&mut pixels, 90) == history(&mut metres, 90));
    for (a, b) in pixels.bodies().zip(metres.bodies()) {
        near(a.position().x, 100.0 * b.position().x, 1e-9, "position");
        near(a.kinetic_energy(), 1e4 * b.kinetic_energy(), 1e-4 * a.kinetic_energy(), "energy");
    }
}

#[test]
fn a_scene_repeats_on_any_threads_and_lanes_and_after_a_rollback() {
    let mut world = scene(World::pixels());
    world.set_threads(1).unwrap();
    history(&mut world, 40);
    let (saved, start) = (world.checkpoint(), world.clone());
    let expected = history(&mut world, 60);
    world.validate();
    world.roll_back(&saved);
    assert!(history(&mut world, 60) == expected);
    for (threads, simd) in (2..).zip(Simd::available()) {
        let mut other = start.clone();
        other.set_threads(threads).unwrap();
        other.set_simd(simd);
        assert!(history(&mut other, 60) == expected, "{threads} threads, {}", simd.name());
    }
}
