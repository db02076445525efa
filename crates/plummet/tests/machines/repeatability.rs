use crate::gears::{drive, wheel};
use crate::paths::{cart, ring};
use crate::support::*;
use plummet::d3::*;

/// Enough machines for several threads, with joints that break along the way.
fn factory() -> World {
    let mut world = World::new();
    for i in 0..120 {
        let (place, pace) = (Vec3::Z * (12.0 * i as f32), 1.0 + 0.01 * i as f32);
        let [small, big] = [0.0, 1.0].map(|x| wheel(&mut world, None, [x, 0.0, place.z], pace).1);
        world.link(small, big, Link::gear(20, 34)).unwrap();
        drive(&mut world, small, Motor::speed(pace).strength(5.0));

        let points: Vec<Vec3> = ring(4.0, 0.5).into_iter().map(|point| point + place).collect();
        let (cart, track) =
            cart(&mut world, points[0], Path::through(points.clone()).looping().alignment(Alignment::Rolls));
        drive(&mut world, track, Motor::speed(4.0 * pace).strength(400.0));
        let weight = add(&mut world, Body::dynamic(cube(0.3)).at(place - Vec3::Y * 3.0).plane([1.0, 0.0, pace]));
        let rope = Pulley::new(points[0], place + Vec3::ONE, place, at(&world, weight));
        world.connect(cart, weight, Joint::pulley(rope).breaks_at(150.0 * pace * pace, f32::INFINITY)).unwrap();
    }
    world
}

fn history(world: &mut World, steps: usize) -> Vec<(u64, BrokenJoints)> {
    let mut step = |_| world.step(DT).map(|()| (world.hash(), world.broken_joints())).unwrap();
    (0..steps).map(&mut step).collect()
}

#[test]
fn machines_repeat_on_any_threads_and_lanes_and_after_a_rollback() {
    let mut world = factory();
    history(&mut world, 5);
    let (saved, mut other) = (world.checkpoint(), world.clone());
    let expected = history(&mut world, 60);
    assert!(expected.iter().any(|(_, broken)| !broken.is_empty()));
    world.validate();
    world.roll_back(&saved);
    assert!(history(&mut world, 60) == expected);
    other.set_threads(3).unwrap();
    other.set_simd(Simd::baseline());
    assert!(history(&mut other, 60) == expected);
}
