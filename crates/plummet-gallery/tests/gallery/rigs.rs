//! The scenes of 2D bodies and joints.

use crate::behaviour::{attended, run, span, start, start_with, tap, watch};
use plummet_sketch::Player;
use plummet_sketch::prelude_2d::*;

fn moving(player: &Player) -> impl Iterator<Item = BodyRef<'_>> {
    player.stage().world_2d.bodies().filter(|body| body.kind() == BodyKind::Dynamic)
}

fn places(player: &Player) -> Vec<Vec2> {
    moving(player).map(|body| body.center_of_mass().to_vec2()).collect()
}

fn gap(joint: JointRef) -> f32 {
    let [first, second] = joint.frames();
    first.position.distance(second.position)
}

fn widest_hinge(player: &Player) -> f32 {
    span(player.stage().world_2d.joints().filter(|joint| joint.kind() == JointKind::Revolute).map(gap))[1]
}

fn point_at(player: &mut Player, place: Vec2, down: bool) {
    player.set_mouse(place.into(), down).unwrap();
}

#[test]
fn a_dragged_link_follows_the_mouse_and_no_chain_opens() {
    let (mut player, link, target) = (start("chain-2d"), 11, Vec2::new(60.0, 200.0));
    let mut gaps = watch(&mut player, 60, widest_hinge);
    for (pointer, steps) in [(places(&player)[link], 1), (target, 120)] {
        point_at(&mut player, pointer, true);
        gaps.extend(watch(&mut player, steps, widest_hinge));
    }
    assert!(places(&player)[link].distance(target) < 15.0, "{:?}", places(&player)[link]);
    assert!(span(gaps.iter().copied())[1] < 1.0, "{:?}", span(gaps));
}

#[test]
fn each_rig_moves_and_its_joint_holds() {
    let mut player = start("joints-2d");
    let turn_and_place = |body: BodyRef| body.to_world([10.0, 0.0]);
    let built: Vec<Point> = moving(&player).map(turn_and_place).collect();
    let mut travels = vec![0.0_f32; built.len()];
    for _ in 0..240 {
        run(&mut player, 1);
        for ((body, built), travel) in moving(&player).zip(&built).zip(&mut travels) {
            *travel = travel.max(turn_and_place(body).distance(*built));
        }
        let world = &player.stage().world_2d;
        world.joints().for_each(|joint| assert!(breach(joint) < 1.0, "{:?}: {}", joint.kind(), breach(joint)));
        let [small, big] = world.links().next().unwrap().joints().map(|it| world.joint(it).unwrap().position());
        assert!((small + 2.0 * big).abs() < 0.01, "{small}, {big}");
    }
    assert!(travels.len() == 13 && travels.iter().all(|&travel| travel > 15.0), "{travels:?}");
}

/// How far a joint of `joints-2d` is from what it allows, in pixels.
fn breach(joint: JointRef) -> f32 {
    let [first, second] = joint.frames();
    let offset = first.to_local(second.position);
    match (joint.kind(), joint.rope()) {
        (_, Some([from, over, and, to])) => from.distance(over) + and.distance(to) - 180.0,
        (JointKind::Revolute, _) => gap(joint),
        (JointKind::Weld, _) => gap(joint) + 50.0 * (first.rotation - second.rotation).sin().abs(),
        (JointKind::Prismatic, _) => offset.y.abs().max(offset.x.abs() - 70.0),
        (JointKind::Distance, _) => (gap(joint) - 70.0_f32.hypot(55.0)).abs(),
        (JointKind::Cable, _) => gap(joint) - 100.0,
        _ => offset.x.abs().max(offset.y.abs() - 8.0),
    }
}

#[test]
fn the_flat_pyramid_stands_until_a_ball_hits_it() {
    let mut player = attended("pyramid-2d");
    let built = places(&player);
    let moved =
        |player: &Player, by: f32| built.iter().zip(places(player)).filter(|(a, b)| a.distance(*b) > by).count();
    run(&mut player, 120);
    assert_eq!((built.len(), moved(&player, 2.0)), (105, 0));
    tap(&mut player, Key::Space);
    run(&mut player, 180);
    assert!(moved(&player, 30.0) > 50, "{}", moved(&player, 30.0));
}

#[test]
fn the_mill_turns_and_space_lifts_everything() {
    let mut player = attended("forces-2d");
    let rise = |player: &Player| moving(player).skip(1).map(|body| -body.linear_velocity().y).sum::<f32>() / 26.0;
    let spins = watch(&mut player, 240, |player| moving(player).next().unwrap().angular_velocity());
    let (mean, before) = (spins[120..].iter().sum::<f32>() / 120.0, rise(&player));
    assert!((2.0..3.1).contains(&mean), "{mean}");
    tap(&mut player, Key::Space);
    run(&mut player, 1);
    // The kick is 650 px/s, of which a step's gravity and the mill's sails take a little.
    assert!((550.0..700.0).contains(&(rise(&player) - before)), "{} from {before}", rise(&player));
}

fn wrecking_ball(player: &Player) -> BodyRef<'_> {
    let is_round = |body: &BodyRef| matches!(body.colliders().next().unwrap().shape().kind(), ShapeKind::Circle { .. });
    moving(player).find(is_round).unwrap()
}

fn grab_the_ball(player: &mut Player) -> Vec2 {
    let place = wrecking_ball(player).position().to_vec2();
    point_at(player, place, true);
    run(player, 1);
    place
}

#[test]
fn the_wrecking_ball_is_held_and_flung() {
    let mut player = start("wrecker");
    let held = grab_the_ball(&mut player);
    run(&mut player, 60);
    assert!(wrecking_ball(&player).position().to_vec2().distance(held) < 15.0);
    for step in 1..=12_u8 {
        point_at(&mut player, held + Vec2::new(20.0, 10.0) * f32::from(step), true);
        run(&mut player, 1);
    }
    point_at(&mut player, held, false);
    run(&mut player, 2);
    assert!(wrecking_ball(&player).linear_velocity().x > 800.0, "{:?}", wrecking_ball(&player).linear_velocity());
}

#[test]
fn a_new_tower_is_built_even_while_the_ball_is_held() {
    let mut player = start("wrecker");
    let built = places(&player);
    run(&mut player, 90);
    grab_the_ball(&mut player);
    tap(&mut player, Key::Space);
    run(&mut player, 1);
    assert!(
        places(&player).len() == built.len() && built.iter().zip(places(&player)).all(|(a, b)| a.distance(b) < 3.0)
    );
    run(&mut player, 75);
    assert!(places(&player).len() > built.len(), "the new ball swings freely, and shatters a brick");
}

#[test]
fn the_wreckers_gravity_and_bounce_change_as_it_runs() {
    let mut player = start_with("wrecker", &[("gravity", "0")]);
    let built = places(&player);
    run(&mut player, 30);
    assert!(built.iter().zip(places(&player)).all(|(a, b)| a.distance(b) < 0.1));
    player.set_param("gravity", "1000").unwrap();
    for (bounce, share) in [("0", 0.0), ("0.8", 0.8)] {
        player.set_param("bounce", bounce).unwrap();
        let marble = Body::dynamic(Shape::circle(10.0)).at([100.0, 1060.0]).linear_velocity([0.0, 1000.0]);
        let marble = player.stage_mut().world_2d.add_body(marble).unwrap();
        run(&mut player, 3);
        let rebound = -player.stage().world_2d.body(marble).unwrap().linear_velocity().y / 1000.0;
        assert!((rebound - share).abs() < 0.08, "{rebound} at {bounce}");
        player.stage_mut().world_2d.remove_body(marble).unwrap();
    }
    assert!(player.stage().time() > 0.5 && wrecking_ball(&player).linear_velocity().y > 50.0);
}
