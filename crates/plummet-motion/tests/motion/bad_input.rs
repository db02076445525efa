use crate::{CANVAS, DT, grid};
use plummet_core::random::Random;
use plummet_motion::*;
use std::fmt::Debug;

const NOT_NUMBERS: [f32; 4] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30];

#[track_caller]
fn refused<T: Debug>(outcome: Result<T>, cause: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(cause), "\"{message}\" does not name {cause}");
}

#[test]
fn a_chain_refuses_what_is_degenerate() {
    refused(IkChain::new([0.0, 0.0], 0, 1.0), "at least one segment");
    refused(IkChain::new([0.0, 0.0], 3, 0.0), "length");
    refused(IkChain::new([0.0, 0.0], usize::MAX, 1.0), "limit");
    refused(IkChain::through([Vec2::ZERO; 0]), "at least one segment");
    refused(IkChain::through([[0.0, 0.0], [1.0, 0.0], [1.0, 0.0]]), "segment 1");
    let mut chain = IkChain::new([0.0, 0.0], 3, 10.0).unwrap();
    let before = format!("{chain:?}");
    for bad in NOT_NUMBERS {
        refused(IkChain::through([[0.0, 0.0], [bad, 0.0]]), "joint");
        refused(chain.reach([bad, 0.0]), "target");
        refused(chain.drag([0.0, bad]), "target");
        refused(chain.move_base([bad, 0.0]), "base");
        refused(chain.set_max_bend(bad), "bend");
        refused(chain.set_max_turn(bad), "turn");
        refused(chain.set_tolerance(bad), "tolerance");
    }
    refused(chain.set_iterations(0), "iteration");
    assert_eq!(format!("{chain:?}"), before);
}

#[test]
fn a_target_on_one_of_the_joints_keeps_the_lengths() {
    for joint in 0..=4 {
        let [mut fabrik, mut ccd, mut rope] = [0; 3].map(|_| IkChain::new([0.0, 0.0], 4, 10.0).unwrap());
        let target = rope.joints()[joint];
        ccd.set_solver(IkSolver::Ccd);
        rope.drag(target).unwrap();
        assert!(fabrik.reach(target).unwrap() && ccd.reach(target).unwrap());
        for chain in [fabrik, ccd, rope] {
            assert!(chain.joints().windows(2).all(|ends| (ends[0].distance(ends[1]) - 10.0).abs() < 1e-4));
        }
    }
}

#[test]
fn a_pendulum_refuses_bad_numbers_and_steps_that_it_cannot_follow() {
    let mut pendulum = DoublePendulum::default();
    for bad in NOT_NUMBERS {
        refused(pendulum.set_angles([0.0, bad]), "angle");
        refused(pendulum.set_angular_velocities([1.0, bad]), "angular velocity");
        refused(pendulum.set_gravity(bad), "gravity");
        refused(pendulum.step(bad), "step");
        refused(pendulum.advance(bad), "elapsed");
    }
    refused(pendulum.set_masses([0.0, 1.0]), "mass");
    refused(pendulum.set_lengths([1.0, 0.0]), "length");
    pendulum.set_lengths([1e-6; 2]).and(pendulum.set_gravity(1e9)).unwrap();
    refused(pendulum.step(1.0), "too fast");
    assert_eq!(pendulum.hash(), DoublePendulum::default().hash());
}

#[test]
fn a_pendulum_with_no_energy_stays_still() {
    for gravity in [0.0, 980.0] {
        let mut pendulum = DoublePendulum::new([1.0; 2], [0.0; 2]).unwrap();
        pendulum.set_gravity(gravity).and(pendulum.step(DT)).unwrap();
        assert_eq!(pendulum.bob2(), Vec2::new(0.0, 2.0));
    }
}

#[test]
fn gravity_refuses_bad_bodies_and_keeps_none_of_a_bad_batch() {
    let mut system = NBody::cluster(Cluster::new(5, [0.0, 0.0], 10.0)).unwrap();
    let (before, good) = (system.hash(), PointMass::new([0.0, 0.0], 1.0));
    for bad in NOT_NUMBERS {
        refused(system.add_bodies(&[good, good.moving([bad, 0.0])]), "body 6: the velocity");
        refused(system.set_body(2, PointMass::new([0.0, bad], 1.0)), "body 2: the position");
        refused(system.edit_bodies(|bodies| bodies[4].mass = bad), "body 4: the mass");
        refused(system.set_theta(bad), "theta");
        refused(system.set_softening(bad), "softening");
        refused(system.set_gravity(bad), "gravity");
        refused(system.step(bad), "step");
        refused(NBody::disk(Disk::new(5, [0.0, 0.0], bad)), "radius");
        refused(NBody::disk(Disk::new(5, [0.0, 0.0], 9.0).central_mass(bad)), "mass");
    }
    refused(system.add_body(PointMass::new([0.0, 0.0], -1.0)), "mass");
    refused(system.remove_body(5), "no body 5");
    refused(system.set_threads(65), "thread");
    refused(NBody::cluster(Cluster::new(usize::MAX, [0.0, 0.0], 1.0)), "limit");
    assert_eq!(system.hash(), before);
}

#[test]
fn bodies_in_one_place_do_not_pull_on_each_other() {
    for count in [0, 1, 2, 100_000] {
        let (mut system, bodies) = (NBody::new(), vec![PointMass::new([0.1, 700.3], 5.0); count]);
        system.set_softening(0.0).and(system.add_bodies(&bodies)).and(system.step(DT)).unwrap();
        assert_eq!(system.bodies(), bodies);
    }
}

/// A size from the least that an `f32` holds up to `most`, and often one of the ends.
fn any_size(random: &mut Random, most: f32) -> f32 {
    [0.0, most, 10f32.powf(random.range(-45.0, most.log10())), random.range(0.0, 1.0)][random.index(4)].min(most)
}

fn any_place(random: &mut Random) -> Vec2 {
    [0; 2].map(|_| any_size(random, 1e9) * [1.0, -1.0][random.index(2)]).into()
}

#[test]
fn gravity_stays_finite_at_every_scale() {
    let mut random = Random::new(1);
    for _ in 0..60 {
        let mut system = NBody::new();
        system.set_gravity(any_size(&mut random, 1e6)).and(system.set_theta(any_size(&mut random, 2.0))).unwrap();
        system.set_softening(any_size(&mut random, 1e9)).unwrap();
        for _ in 0..random.index(700) {
            system.add_body(PointMass::new(any_place(&mut random), any_size(&mut random, 1e12))).unwrap();
        }
        for _ in 0..3 {
            assert!(system.accelerations().iter().all(|acceleration| acceleration.is_finite()));
            system.step(1.0).unwrap();
        }
        assert!(system.bodies().iter().all(|body| body.position.is_finite() && body.velocity.is_finite()));
    }
}

#[test]
fn a_layout_stays_finite_at_every_scale() {
    let mut random = Random::new(2);
    for _ in 0..60 {
        let mut layout = ForceLayout::new(400, grid(20), [[-1e9; 2], [1e9; 2]]).unwrap();
        layout.set_ideal_distance(any_size(&mut random, 1e9).max(1e-6)).unwrap();
        layout.set_gravity(any_size(&mut random, 1e4)).unwrap();
        for i in 0..400 {
            layout
                .set_position(i, any_place(&mut random))
                .and(layout.set_weight(i, any_size(&mut random, 1e4)))
                .unwrap();
        }
        (0..3).for_each(|_| layout.step());
        assert!(layout.positions().iter().all(|position| position.is_finite()));
    }
}

#[test]
fn a_layout_refuses_edges_to_missing_nodes_and_bounds_with_no_area() {
    refused(ForceLayout::new(3, [(0, 1), (2, 3)], CANVAS), "edge 1: there is no node 3");
    refused(ForceLayout::new(3, [], [[0.0, 0.0], [10.0, 0.0]]), "no area");
    refused(ForceLayout::new(usize::MAX, [], CANVAS), "limit");
    let mut layout = ForceLayout::new(3, [(0, 1)], CANVAS).unwrap();
    let before = layout.hash();
    refused(layout.connect(0, 3), "no node 3");
    refused(layout.disconnect(3, 0), "no node 3");
    refused(layout.remove_node(3), "no node 3");
    refused(layout.set_pinned(3, true), "no node 3");
    refused(layout.set_weight(1, 1.0), "no edge 1");
    refused(layout.set_ideal_distance(0.0), "ideal distance");
    refused(layout.set_cooling_steps(0), "cooling");
    for bad in NOT_NUMBERS {
        refused(layout.connect_weighted(0, 1, bad), "weight");
        refused(layout.add_node([bad, 0.0]), "position");
        refused(layout.set_position(0, [0.0, bad]), "position");
        refused(layout.set_bounds([[0.0, 0.0], [bad, 1.0]]), "bounds");
        refused(layout.nearest_node([bad, 0.0]), "place");
        refused(layout.reheat(bad), "heat");
    }
    assert_eq!(layout.hash(), before);
}

#[test]
fn nodes_in_one_place_part_even_in_a_corner() {
    for (count, place) in [(2, 500.0), (2, 0.0), (300, 500.0), (300, 1000.0)] {
        let mut layout = ForceLayout::new(count, [(0, 1), (0, 1), (1, 1)], CANVAS).unwrap();
        layout.set_ideal_distance(10.0).and(layout.set_gravity(0.01)).unwrap();
        (0..count).for_each(|node| layout.set_position(node, [place; 2]).unwrap());
        layout.settle();
        let at = layout.positions();
        assert!((0..count).all(|i| at[..i].iter().all(|other| other.distance(at[i]) > 5.0)), "{count} at {place}");
    }
}
