//! Cables, friction, soft limits, aiming and "allowing".

use crate::gears::{drive, position, wheel};
use crate::support::*;
use plummet::d3::*;
use std::f32::consts::{PI, TAU};

fn bob(world: &mut World, joint: Joint) -> (BodyHandle, JointHandle) {
    let bob = add(world, Body::dynamic(Shape::sphere(0.2)).mass(4.0));
    (bob, world.connect(None, bob, joint).unwrap())
}

/// Hangs a speck on the body, so that the two are solved directly.
fn make_mechanism(world: &mut World, body: BodyHandle) {
    let speck = add(world, Body::dynamic(Shape::sphere(0.01)).at(at(world, body)).mass(0.001));
    world.connect(body, speck, Joint::weld()).unwrap();
}

#[test]
fn a_cable_pulls_only_at_its_length() {
    let mut world = open_air();
    let (bob, cable) = bob(&mut world, Joint::cable([0.0, 1.0, 0.0], [0.0; 3]).length(3.0));
    run(&mut world, 0.5);
    near(velocity(&world, bob).y, -0.5 * G, 1e-3, "while slack");
    assert_eq!(world.joint(cable).unwrap().force(), Vec3::ZERO);
    run(&mut world, 2.0);
    near(position(&world, cable), 3.0, 1e-3, "the length");
    near(world.joint(cable).unwrap().force().y, 4.0 * G, 0.05, "the tension");
    world.joint_mut(cable).unwrap().set_length(2.5).unwrap();
    run(&mut world, 3.0);
    near(at(&world, bob).y, -1.5, 1e-3, "wound in");
}

#[test]
fn springy_rods_and_cables_sag_as_their_frequency_says() {
    for make in [Joint::distance, Joint::cable] {
        let mut world = open_air();
        let (bob, _) = bob(&mut world, make(Vec3::Y, Vec3::ZERO).stiffness(0.25));
        run(&mut world, 3.0);
        let sag = G / (3.0 * TAU * 3.0 * TAU);
        near(at(&world, bob).y, -sag, 0.01 * sag, "the sag");
    }
}

#[test]
fn a_soft_limit_is_a_damped_spring() {
    for (direct, way) in [(false, 1.0), (false, -1.0), (true, 1.0), (true, -1.0)] {
        for damping in [0.0, 1.0] {
            let mut world = space();
            let (bob, slide) =
                bob(&mut world, Joint::prismatic([0.0; 3], Vec3::X).limits(-0.1, 0.1).soft_limits(1.0, damping));
            if direct {
                make_mechanism(&mut world, bob);
            }
            world.body_mut(bob).unwrap().set_linear_velocity(Vec3::X * (2.0 * way)).unwrap();
            let mut deepest = 0.0f32;
            watch(&mut world, 0.6, |world| deepest = deepest.max(position(world, slide) * way - 0.1));
            let depth = 2.0 / TAU / if damping == 0.0 { 1.0 } else { std::f32::consts::E };
            near(deepest, depth, 0.06 * depth, format_args!("the depth at damping {damping}, direct {direct}"));
            if damping == 0.0 {
                near(velocity(&world, bob).x, -2.0 * way, 0.04, "the rebound");
            }
        }
    }
}

#[test]
fn a_very_stiff_soft_limit_holds_still() {
    for direct in [false, true] {
        let mut world = open_air();
        let (bob, _) = bob(&mut world, Joint::prismatic([0.0; 3], Vec3::Y).limits(-0.5, 0.5).soft_limits(2000.0, 1.0));
        if direct {
            make_mechanism(&mut world, bob);
        }
        run(&mut world, 4.0);
        near(at(&world, bob).y, -0.5, 1e-3, "the rest");
        under(velocity(&world, bob).length(), 0.01, "the speed");
    }
}

#[test]
fn a_soft_cone_gives_under_a_torque() {
    for direct in [false, true] {
        let mut world = space();
        let (bob, joint) = bob(&mut world, Joint::ball([0.0; 3]).cone(0.5).soft_limits(2.0, 1.0));
        if direct {
            make_mechanism(&mut world, bob);
        }
        for _ in 0..240 {
            world.body_mut(bob).unwrap().apply_torque([0.0, 0.0, 1.0]).unwrap();
            world.step(DT).unwrap();
        }
        let stiffness = 0.4 * 4.0 * 0.04 * (2.0 * TAU) * (2.0 * TAU);
        near(world.joint(joint).unwrap().position_on(Axis::TurnZ), 0.5 + 1.0 / stiffness, 0.003, "the swing");
    }
}

#[test]
fn friction_acts_while_there_is_no_motor() {
    let mut world = World::new();
    let (body, hinge) = wheel(&mut world, None, [0.0; 3], 2.0);
    world.joint_mut(hinge).unwrap().set_friction(4.0).unwrap();
    drive(&mut world, hinge, Motor::speed(6.0).strength(3.0));
    run(&mut world, 5.0);
    world.joint_mut(hinge).unwrap().stop().unwrap();
    assert_eq!(world.joint(hinge).unwrap().motor_on(Axis::TurnX), None);
    let start = position(&world, hinge);
    run(&mut world, 5.0);
    near(position(&world, hinge) - start, 6.0 * 6.0 / (2.0 * 2.0), 0.03, "the angle to stop in");
    assert!(world.body(body).unwrap().is_asleep());
}

#[test]
fn a_servo_holds_within_its_strength_yields_beyond_it_and_returns() {
    let mut world = open_air();
    let (body, hinge) = wheel(&mut world, None, [0.0; 3], 0.5);
    drive(&mut world, hinge, Motor::position(0.0).frequency(10.0, 1.0).strength(10.0));
    // Gives the angle and the spin.
    let mut strain = |torque: f32, steps: u32| {
        for _ in 0..steps {
            world.body_mut(body).unwrap().apply_torque(Vec3::Z * torque).unwrap();
            world.step(DT).unwrap();
        }
        (position(&world, hinge), world.body(body).unwrap().angular_velocity().z)
    };
    near(strain(9.0, 120).0, 9.0 / (0.5 * (10.0 * TAU).powi(2)), 1e-4, "the angle at which it holds");
    let [(_, early), (angle, late)] = [strain(12.0, 30), strain(12.0, 30)];
    near((late - early) / 0.5, (12.0 - 10.0) / 0.5, 0.04, "the acceleration as it yields");
    near(angle, 2.0, 0.1, "the angle that it yields by");
    near(strain(0.0, 600).0, 0.0, 1e-3, "the angle that it returns to");
}

#[test]
fn a_ball_joint_is_aimed_within_its_cone() {
    for (angle, reached) in [(0.6, 0.6), (2.0, 1.0)] {
        let mut world = space();
        let (bob, joint) = bob(&mut world, Joint::swing_twist([0.0; 3], Vec3::Y).cone(1.0));
        let leaning = |angle| Quat::from_axis_angle([1.0, 0.0, 2.0], angle) * Vec3::Y;
        world.joint_mut(joint).unwrap().drive_toward(leaning(angle), f32::INFINITY).unwrap();
        run(&mut world, 2.0);
        under((world.body(bob).unwrap().rotation() * Vec3::Y - leaning(reached)).length(), 0.005, "the aim");
        world.joint_mut(joint).unwrap().stop_all().unwrap();
        assert_eq!(world.joint(joint).unwrap().motor_on(Axis::TurnZ), None);
    }
}

#[test]
fn a_platter_rises_and_spins_within_its_ranges_and_does_nothing_else() {
    let mut world = space();
    let joint = Joint::allowing([Axis::MoveY, Axis::TurnY], [0.0; 3]).travel(0.0, 1.4).rotation(-1.0, 3.0 * PI);
    let (platter, joint) = bob(&mut world, joint.friction_on(Axis::MoveY, 0.1));
    world.body_mut(platter).unwrap().set_linear_velocity([1.0; 3]).unwrap();
    world.body_mut(platter).unwrap().set_angular_velocity([5.0; 3]).unwrap();
    run(&mut world, 3.0);
    let joint = world.joint(joint).unwrap();
    for (axis, place) in Axis::ALL.into_iter().zip([0.0, 1.4, 0.0, 0.0, 3.0 * PI, 0.0]) {
        near(joint.position_on(axis), place, 0.01, format_args!("{axis:?}"));
    }
    assert_eq!(Axis::ALL.map(|axis| joint.friction_on(axis)), [0.0, 0.1, 0.0, 0.0, 0.0, 0.0]);
}
