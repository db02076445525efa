use super::{program, run};
use crate::camera::View;
use crate::input::Event;
use crate::player::Machine;
use crate::prelude::*;
use crate::take::Settings;
use crate::{Player, Program};

const CENTRE: [f32; 2] = [480.0, 270.0];

/// A weightless ball in the middle of the view, 10 m from the eye.
fn floating_ball() -> Program {
    program(|stage| {
        stage.camera = Camera::fixed([0.0, 0.0, 10.0], Point::ORIGIN);
        stage.world.set_gravity(Vec3::ZERO)?;
        let radius = stage.number("radius", 0.5, 0.1..=1.0).get();
        stage.world.add_body(Body::dynamic(Shape::sphere(radius))).map(drop)
    })
}

fn ball(player: &Player) -> BodyRef<'_> {
    player.stage().world.bodies().next().unwrap()
}

#[test]
fn a_dragged_body_follows_the_pointer_and_keeps_its_throw() {
    let mut player = Player::new(&floating_ball()).unwrap();
    let metres_per_unit = 2.0 * 9.5 * libm::tanf(0.3) / 540.0;
    for step in 0..90 {
        player.set_mouse([CENTRE[0] + 2.0 * step as f32, CENTRE[1]], true).unwrap();
        run(&mut player, 1);
    }
    assert_eq!(player.stage().dragged(), Some(ball(&player).handle()));
    assert!((ball(&player).to_world([0.0, 0.0, 0.5]).x as f32 - 178.0 * metres_per_unit).abs() < 0.1);
    player.set_mouse([0.0; 2], false).unwrap();
    run(&mut player, 30);
    let velocity = ball(&player).linear_velocity();
    assert!((velocity.x / (120.0 * metres_per_unit) - 1.0).abs() < 0.15, "{velocity:?}");
    assert_eq!(player.stage().dragged(), None);
}

#[test]
fn a_press_beside_a_body_or_on_one_that_is_then_removed_holds_nothing() {
    let mut player = Player::new(&floating_ball()).unwrap();
    for (place, down) in [([10.0, 10.0], true), (CENTRE, true), (CENTRE, false)] {
        player.set_mouse(place, down).unwrap();
        run(&mut player, 1);
        assert_eq!(player.stage().dragged(), None);
    }
    player.set_mouse(CENTRE, true).unwrap();
    run(&mut player, 1);
    let held = player.stage().dragged().unwrap();
    player.stage_mut().world.remove_body(held).unwrap();
    run(&mut player, 1);
    assert_eq!(player.stage().dragged(), None);
}

#[test]
fn a_take_with_drags_camera_moves_and_restarts_replays_to_the_same_hash() {
    let mut player = Player::new(&floating_ball()).unwrap();
    run(&mut player, 3);
    player.set_param("radius", "0.8").unwrap();
    player.apply(Event::View(View { yaw: 0.7, zoom: 1.5, ..View::default() })).unwrap();
    for step in 0..40 {
        player.set_mouse([CENTRE[0] + 1.3 * step as f32, CENTRE[1]], step < 30).unwrap();
        player.set_mouse([CENTRE[0] + 1.3 * step as f32, CENTRE[1] - 0.7 * step as f32], step < 30).unwrap();
        run(&mut player, 1);
    }
    assert!(ball(&player).position().z < -0.1);
    let take = player.take();
    let mut again = Player::start(&floating_ball(), take.settings, Machine::default(), take.events).unwrap();
    run(&mut again, 43);
    assert_eq!(again.hash_text(), take.hash);
}

#[test]
fn only_a_parameter_that_setup_reads_restarts_the_sketch() {
    let setup = program(|stage| {
        stage.integer("early", 1, 1..=9).get();
        stage.switch("late", false);
        Ok(())
    });
    let mut player = Player::new(&setup).unwrap();
    run(&mut player, 60);
    player.set_param("late", "on").unwrap();
    assert_eq!(player.stage().time(), 1.0);
    assert!(player.set_param("early", "10").unwrap_err().to_string().contains("from 1 to 9"));
    player.set_param("early", "2").unwrap();
    assert_eq!(player.stage().time(), 0.0);
    assert_eq!(player.stage().params.values(), [("early".into(), "2".into()), ("late".into(), "on".into())]);
}

#[test]
fn a_parameter_with_which_setup_fails_keeps_its_old_value() {
    let setup = program(|stage| {
        let radius = stage.number("radius", 1.0, -1.0..=1.0).get();
        stage.world.add_body(Body::dynamic(Shape::sphere(radius))).map(drop)
    });
    let mut player = Player::new(&setup).unwrap();
    assert!(player.set_param("radius", "-1").unwrap_err().to_string().contains("radius"));
    assert_eq!(player.stage().params.values(), [("radius".into(), "1".into())]);
}

#[test]
fn a_key_is_pressed_for_one_step_and_held_until_it_comes_up() {
    let mut player = Player::new(&floating_ball()).unwrap();
    assert!(player.stage().is_unattended());
    player.set_key(Key::W, true).and_then(|()| player.set_key(Key::Left, true)).unwrap();
    assert!(player.stage().pressed(Key::W));
    run(&mut player, 1);
    let stage = player.stage();
    assert!(stage.held(Key::W) && !stage.pressed(Key::W) && !stage.is_unattended());
    assert_eq!(stage.move_axis(), [-1.0, 1.0].map(|part| part / 2f32.sqrt()));
    player.set_key(Key::W, false).and_then(|()| player.set_key(Key::Left, false)).unwrap();
    run(&mut player, 610);
    assert!(player.stage().is_unattended());
}

#[test]
fn cues_come_once_each_at_any_step_rate() {
    for hz in [25.0, 60.0, 144.0] {
        let settings = Settings { hz, ..Settings::default() };
        let mut player = Player::start(&floating_ball(), settings, Machine::default(), Vec::new()).unwrap();
        let (mut once, mut often) = (0, 0);
        while player.stage().time() < 3.05 {
            once += usize::from(player.stage().at(0.5));
            often += usize::from(player.stage().every(0.1));
            run(&mut player, 1);
        }
        assert_eq!((once, often), (1, 30), "at {hz} Hz");
    }
}

#[test]
fn an_orbit_keeps_its_distance_its_height_and_its_aim() {
    let target = Point::new(5.0, 1.0, -2.0);
    let setup = program(move |stage| {
        stage.camera = Camera::orbit(target + Vec3::new(0.0, 3.0, 4.0), target, std::f32::consts::FRAC_PI_2);
        Ok(())
    });
    let mut player = Player::new(&setup).unwrap();
    for quarter_turn in [[4.0, 3.0, 0.0], [0.0, 3.0, -4.0], [-4.0, 3.0, 0.0], [0.0, 3.0, 4.0]] {
        for _ in 0..60 {
            run(&mut player, 1);
            let (eye, direction) = player.stage().ray_through(CENTRE).unwrap();
            assert!((eye + direction * 5.0).distance(target) < 1e-4 && (eye.y - 4.0).abs() < 1e-4);
        }
        assert!(player.stage().viewpoint(1.0).unwrap().eye.distance(target + Vec3::from(quarter_turn)) < 1e-3);
    }
}
