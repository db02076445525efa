use crate::gears::{drive, position};
use crate::support::*;
use plummet::d3::*;

fn rope() -> Pulley {
    Pulley::new([-1.0, 0.0, 0.0], [-1.0, 20.0, 0.0], [1.0, 20.0, 0.0], [1.0, 0.0, 0.0])
}

fn hang(world: &mut World, masses: [f32; 2], joint: Joint) -> ([BodyHandle; 2], JointHandle) {
    let [a, b] =
        [0, 1].map(|i| add(world, Body::dynamic(cube(0.4)).at([2.0 * i as f32 - 1.0, -0.2, 0.0]).mass(masses[i])));
    ([a, b], world.connect(a, b, joint).unwrap())
}

#[test]
fn atwoods_machine_accelerates_as_it_should() {
    for [m1, m2] in [[3.0, 2.0], [1.0, 1.02], [500.0, 1.0], [0.01, 0.04]] {
        let mut world = open_air();
        let ([a, b], pulley) = hang(&mut world, [m1, m2], Joint::pulley(rope()));
        run(&mut world, 1.0);
        let (acceleration, tension) = (G * (m1 - m2) / (m1 + m2), 2.0 * G * m1 * m2 / (m1 + m2));
        near(-velocity(&world, a).y, acceleration, 0.01 * acceleration.abs(), "the first body");
        near(2.0 * (at(&world, b).y + 0.2), acceleration, 0.01 * acceleration.abs(), "the second body");
        near(world.joint(pulley).unwrap().force().y, tension, 0.01 * tension, "the tension");
    }
}

#[test]
fn a_ratio_of_two_balances_twice_the_weight_and_moves_half_as_far() {
    let mut world = open_air();
    let ([a, b], _) = hang(&mut world, [5.0, 10.0], Joint::pulley(rope().ratio(2.0)));
    run(&mut world, 5.0);
    near(at(&world, a).y, -0.2, 0.002, "the balance");
    world.body_mut(a).unwrap().apply_impulse([0.0, -7.5, 0.0]).unwrap();
    run(&mut world, 2.0);
    near(at(&world, a).y, -2.2, 0.02, "the pulled side");
    near(at(&world, b).y, 0.8, 0.01, "the lifted side");
}

#[test]
fn a_rope_goes_slack_unless_it_is_taut() {
    for (pulley, speeds) in [(rope(), [2.0, 0.0]), (rope().taut(), [1.0, -1.0])] {
        let mut world = space();
        let (bodies, _) = hang(&mut world, [1.0; 2], Joint::pulley(pulley));
        world.body_mut(bodies[0]).unwrap().set_linear_velocity([0.0, 2.0, 0.0]).unwrap();
        run(&mut world, 1.0);
        bodies.into_iter().zip(speeds).for_each(|(body, speed)| near(velocity(&world, body).y, speed, 0.01, "speed"));
    }
}

#[test]
fn swinging_weights_keep_their_energy_and_their_rope() {
    let mut world = open_air();
    let [a, b] = [(-5.0, 1.0), (2.0, 1.5)]
        .map(|(x, mass)| add(&mut world, Body::dynamic(cube(0.1)).at([x, -3.0, 0.0]).mass(mass)));
    let rope = Pulley::new(at(&world, a), [-2.0, 0.0, 0.0], [2.0, 0.0, 0.0], at(&world, b));
    let pulley = world.connect(a, b, Joint::pulley(rope)).unwrap();
    let start = energy(&world);
    watch(&mut world, 6.0, |world| {
        let [from, over, and, to] = world.joint(pulley).unwrap().rope().unwrap();
        under(from.distance(over) + and.distance(to), 3.0 + 18f32.sqrt() + 0.005, "the rope's length");
        near(energy(world), start, 0.3, "the energy");
    });
}

#[test]
fn a_pulley_is_driven_limited_and_paid_out() {
    let mut world = open_air();
    let ([_, b], pulley) = hang(&mut world, [10.0, 30.0], Joint::pulley(rope()).limits(19.0, 22.0));
    run(&mut world, 2.0);
    near(position(&world, pulley), 19.0, 0.002, "the stop");
    drive(&mut world, pulley, Motor::speed(1.0).strength(1000.0));
    run(&mut world, 2.0);
    near(at(&world, b).y, 0.8, 0.03, "the lifted load");
    near(world.joint(pulley).unwrap().effort(), 20.0 * G, 2.0, "the winch's pull");
    drive(&mut world, pulley, Motor::speed(0.0));
    world.joint_mut(pulley).unwrap().pay_out(0.5).unwrap();
    run(&mut world, 2.0);
    near(at(&world, b).y, 0.3, 0.03, "the lowered load");
}

#[test]
fn a_pulley_may_end_on_the_world_and_goes_with_either_body() {
    let mut world = open_air();
    let load = add(&mut world, Body::dynamic(cube(0.4)).at([1.0, -0.2, 0.0]));
    let tied = world.connect(None, load, Joint::pulley(rope())).unwrap();
    run(&mut world, 1.0);
    near(at(&world, load).y, -0.2, 0.002, "the hanging load");
    assert_eq!(world.joint(tied).unwrap().bodies(), [None, Some(load)]);
    world.clear();
    for side in 0..2 {
        let (bodies, pulley) = hang(&mut world, [1.0; 2], Joint::pulley(rope()));
        assert_eq!((world.joints().count(), world.links().count()), (1, 0));
        run(&mut world, 0.1);
        world.remove_body(bodies[side]).unwrap();
        assert!(world.joint(pulley).is_err() && world.counts().joints == 0);
        run(&mut world, 1.0);
        near(velocity(&world, bodies[1 - side]).y, -G, 0.01, "the other falls");
    }
}

#[test]
fn a_rope_breaks_at_its_tension() {
    for (strength, breaks) in [(23.0, true), (24.5, false)] {
        let mut world = open_air();
        let (bodies, _) = hang(&mut world, [3.0, 2.0], Joint::pulley(rope()).breaks_at(strength, f32::INFINITY));
        run(&mut world, 1.0);
        assert_eq!(world.counts().joints == 0, breaks, "{strength} N");
        assert_eq!(bodies.map(|body| velocity(&world, body).y < -0.95 * G), [breaks; 2], "{strength} N");
    }
}
