use plummet_core::random::Random;
use plummet_motion::{IkChain, IkSolver, Vec2};
use std::f32::consts::PI;

const SOLVERS: [IkSolver; 2] = [IkSolver::Fabrik, IkSolver::Ccd];

fn arm(solver: IkSolver) -> IkChain {
    let mut chain = IkChain::new([100.0, 500.0], 10, 30.0).unwrap();
    chain.set_solver(solver);
    chain
}

fn spans(chain: &IkChain) -> Vec<Vec2> {
    chain.joints().windows(2).map(|ends| ends[1] - ends[0]).collect()
}

fn bends(chain: &IkChain) -> Vec<f32> {
    spans(chain).windows(2).map(|pair| Vec2::new(pair[0].dot(pair[1]), pair[0].cross(pair[1])).angle()).collect()
}

fn assert_sound(chain: &IkChain, lengths: &[f32], limit: f32) {
    for (span, length) in spans(chain).iter().zip(lengths) {
        assert!((span.length() - length).abs() < 1e-3, "{} for {length}", span.length());
    }
    assert!(bends(chain).iter().all(|bend| bend.abs() <= limit + 1e-4), "{:?} past {limit}", bends(chain));
}

/// Joints from the origin, with bends within the limit that lean to one side.
fn random_pose(random: &mut Random, lengths: &[f32], limit: f32) -> Vec<Vec2> {
    let (mut heading, lean, mut joints) = (random.range(-PI, PI), random.range(-limit, limit), vec![Vec2::ZERO]);
    for (i, &length) in lengths.iter().enumerate() {
        joints.push(joints[i] + Vec2::from_angle(heading) * length);
        heading += (lean + random.range(-limit, limit)).clamp(-limit, limit);
    }
    joints
}

#[test]
fn lengths_and_bend_limits_hold_on_random_targets() {
    let mut random = Random::new(1);
    for round in 0..200 {
        let lengths: Vec<f32> = (0..=random.index(20)).map(|_| random.range(5.0, 60.0)).collect();
        let limit = [0.0, random.range(0.0, 1.0), random.range(0.0, PI), PI][random.index(4)];
        let mut chain = IkChain::through(random_pose(&mut random, &lengths, PI)).unwrap();
        chain.set_solver(SOLVERS[round % 2]);
        chain.set_max_bend((limit < PI).then_some(limit)).unwrap();
        chain.set_max_turn((round % 3 == 0).then_some(0.1)).unwrap();
        assert_sound(&chain, &lengths, limit);
        for _ in 0..30 {
            let (base, target) = (chain.base(), random.vector(chain.total_length()).flat());
            if random.index(5) == 0 {
                chain.drag(target).unwrap();
                assert_eq!(chain.tip(), target);
            } else {
                assert_eq!(chain.reach(target).unwrap(), chain.tip().distance(target) <= 1.0);
                assert_eq!(chain.base(), base);
            }
            assert_sound(&chain, &lengths, limit);
        }
    }
}

#[test]
fn a_chain_of_equal_segments_comes_to_any_target_that_some_pose_reaches() {
    let mut random = Random::new(2);
    for round in 0..1200 {
        let (lengths, limit) = (vec![30.0; 1 + random.index(20)], [0.15, 0.6, PI][round % 3]);
        let mut chain = IkChain::through(random_pose(&mut random, &lengths, limit)).unwrap();
        chain.set_solver(SOLVERS[round % 2]);
        chain.set_max_bend(limit).unwrap();
        let slow = round % 4 == 1;
        chain.set_max_turn(slow.then_some(0.02)).unwrap();
        let target = random_pose(&mut random, &lengths, limit)[lengths.len()];
        assert!((0..if slow { 100 } else { 3 }).any(|_| chain.reach(target).unwrap()), "round {round}");
    }
}

#[test]
fn two_segments_bend_by_the_law_of_cosines() {
    for solver in SOLVERS {
        let mut chain = IkChain::through([[0.0, 0.0], [30.0, 0.0], [70.0, 0.0]]).unwrap();
        chain.set_solver(solver);
        chain.set_tolerance(1e-3).unwrap();
        chain.set_iterations(100).unwrap();
        assert!(chain.reach([0.0, 50.0]).unwrap());
        assert!((bends(&chain)[0].abs() - PI / 2.0).abs() < 1e-3);
    }
}

#[test]
fn a_straight_chain_reaches_targets_in_line_with_it() {
    for (solver, y) in SOLVERS.into_iter().flat_map(|solver| [205.0, 290.0, 500.0, 700.0].map(|y| (solver, y))) {
        assert!(arm(solver).reach([100.0, y]).unwrap(), "{solver:?} to {y}");
    }
}

#[test]
fn a_chain_that_is_too_short_points_at_the_target_and_fails() {
    for mut chain in SOLVERS.map(arm) {
        assert!(chain.reach([150.0, 450.0]).unwrap());
        assert!(!chain.reach([400.0, 900.0]).unwrap());
        assert!(chain.tip().distance([280.0, 740.0]) < 1e-2);
    }
}

#[test]
fn a_chain_that_is_too_stiff_fails_and_comes_to_rest_in_its_tightest_arc() {
    for mut chain in SOLVERS.map(arm) {
        chain.set_max_bend(0.2).unwrap();
        assert!((0..5).all(|_| !chain.reach([150.0, 500.0]).unwrap()));
        let chord = 30.0 * 1f32.sin() / 0.1f32.sin();
        for _ in 0..5 {
            assert!(!chain.reach([150.0, 500.0]).unwrap());
            assert!(chain.tip().distance([100.0 + chord, 500.0]) < 0.05);
        }
    }
}

#[test]
fn ccd_bends_the_tip_more_than_fabrik_does_unless_its_turns_are_capped() {
    let tip_bend = |solver, turn: Option<f32>| {
        let mut chain = arm(solver);
        chain.set_iterations(1).unwrap();
        chain.set_max_turn(turn).unwrap();
        chain.reach([250.0, 400.0]).unwrap();
        assert!(bends(&chain).iter().all(|bend| bend.abs() <= turn.unwrap_or(PI) + 1e-4));
        bends(&chain)[8].abs()
    };
    assert!(tip_bend(IkSolver::Ccd, None) > 2.0 * tip_bend(IkSolver::Fabrik, None));
    assert!((tip_bend(IkSolver::Ccd, Some(0.05)) - 0.05).abs() < 1e-4);
}

#[test]
fn the_end_of_a_dragged_segment_follows_a_tractrix() {
    let mut chain = IkChain::through([[0.0, 100.0], [0.0, 0.0]]).unwrap();
    (1..=2000).for_each(|i| chain.drag([0.1 * i as f32, 0.0]).unwrap());
    assert!(chain.base().distance([200.0 - 100.0 * 2f32.tanh(), 100.0 / 2f32.cosh()]) < 0.1);
}

#[test]
fn moving_the_base_carries_the_pose() {
    let mut chain = arm(IkSolver::Fabrik);
    chain.reach([200.0, 400.0]).unwrap();
    let before = chain.joints().to_vec();
    chain.move_base([0.0, 0.0]).unwrap();
    assert!(chain.joints().iter().zip(&before).all(|(now, &then)| now.distance(then - before[0]) < 1e-3));
}
