//! The scenes of characters and vehicles.

use crate::behaviour::{attended, hold, moving, run, span, start, start_with, tap, watch};
use plummet_sketch::Player;
use plummet_sketch::prelude::*;

fn walker(player: &Player) -> CharacterRef<'_> {
    player.stage().world.characters().next().unwrap()
}

fn vehicle(player: &Player) -> VehicleRef<'_> {
    player.stage().world.vehicles().next().unwrap()
}

fn place(player: &Player) -> Vec3 {
    vehicle(player).chassis().position().to_vec3()
}

/// The cosine of its lean.
fn uprightness(player: &Player) -> f32 {
    (vehicle(player).chassis().rotation() * Vec3::Y).y
}

/// How far its middle is above the land.
fn clearance(player: &Player) -> f32 {
    let (place, chassis) = (place(player), vehicle(player).chassis().handle());
    let ray = player.stage().world.ray(place + Vec3::Y * 9.0, place - Vec3::Y * 9.0).unwrap();
    let land = ray.ignoring(chassis).all().into_iter().find(|hit| {
        hit.object.body().is_some_and(|body| player.stage().world.body(body).unwrap().kind() == BodyKind::Static)
    });
    place.y - land.unwrap().point.y as f32
}

#[test]
fn the_stroller_gets_up_the_stairs_unless_it_cannot_step() {
    for (step_height, top) in [("0.4", 1.44), ("0", 0.0)] {
        let mut player = start_with("stroll", &[("step_height", step_height)]);
        run(&mut player, 200);
        let feet = walker(&player).position();
        assert!((feet.y - top).abs() < 0.03 && (feet.x > 1.0) == (top > 0.0), "{step_height}: {feet:?}");
    }
}

#[test]
fn the_keys_walk_the_stroller_up_the_islands_slope_and_make_it_jump() {
    let mut player = attended("stroll");
    run(&mut player, 30);
    hold(&mut player, &[Key::Space], 1);
    let [_, top] = span(watch(&mut player, 60, |player| walker(player).position().y as f32));
    assert!((top - 4.0 * 4.0 / (2.0 * 9.81)).abs() < 0.05, "{top}");
    hold(&mut player, &[Key::W], 240);
    let (feet, ground) = (walker(&player).position(), walker(&player).ground().unwrap());
    assert!((feet.z + 4.0 * 1.9).abs() < 0.4 && feet.y > 0.8, "{feet:?}");
    assert!(matches!(
        player.stage().world.collider(ground.collider).unwrap().shape().kind(),
        ShapeKind::Heightfield { .. }
    ));
}

#[test]
fn the_car_and_the_bike_keep_upright_on_their_roads() {
    for (scene, radius, least_upright) in [("joyride", 32.0, 0.9), ("motorbike", 22.0, 0.7)] {
        let mut player = start(scene);
        let ride = watch(&mut player, 480, |player| (uprightness(player), clearance(player), place(player)));
        for (step, &(upright, clearance, at)) in ride.iter().enumerate() {
            assert!(
                upright > least_upright && (0.35..1.3).contains(&clearance),
                "{scene} {step}: {upright}, {clearance}"
            );
            assert!((at.x.hypot(at.z) - radius).abs() < 3.5, "{scene} is off the road at {at:?}");
        }
        assert!(vehicle(&player).speed() > 9.0 && (place(&player) - ride[0].2).length() > radius, "{scene}");
    }
}

#[test]
fn the_arrows_drive_steer_and_reverse_the_car() {
    let after = |keys: &[Key]| {
        let mut player = attended("joyride");
        run(&mut player, 30);
        let from = place(&player);
        hold(&mut player, keys, 120);
        place(&player) - from
    };
    let (ahead, back) = (after(&[Key::Up]), after(&[Key::Down]));
    assert!(ahead.z > 4.0 && ahead.x.abs() < 0.5 && back.z < -2.0, "{ahead:?}, {back:?}");
    // It faces +z, so its left is +x.
    let (left, right) = (after(&[Key::Up, Key::Left]), after(&[Key::Up, Key::Right]));
    assert!(left.x > 1.5 && right.x < -1.5, "{left:?}, {right:?}");
}

#[test]
fn the_bike_falls_over_without_its_balance() {
    let mut player = start_with("motorbike", &[("balances", "off")]);
    let [least, _] = span(watch(&mut player, 300, uprightness));
    assert!(least < 0.3, "{least}");
}

#[test]
fn the_crawler_spins_on_the_spot_and_then_climbs_out() {
    let mut player = start("crawler");
    let spin = watch(&mut player, 180, |player| (vehicle(player).chassis().angular_velocity().y, place(player)));
    let turned: f32 = spin.iter().map(|(rate, _)| rate / 60.0).sum();
    assert!(turned < -1.5 && spin.iter().all(|(_, at)| at.x.hypot(at.z) < 1.0), "{turned}, {:?}", place(&player));
    assert!(span(watch(&mut player, 360, uprightness))[0] > 0.7);
    let at = place(&player);
    assert!(at.x.hypot(at.z) > 17.0 && at.y > 3.5 && (0.5..1.5).contains(&clearance(&player)), "{at:?}");
}

#[test]
fn the_yard_left_alone_is_saved_wrecked_and_restored() {
    let mut player = start("yard");
    let highest_crate = |player: &Player| {
        span(moving(player).filter(|body| body.name() == Some("crate")).map(|body| body.position().y as f32))[1]
    };
    let round = watch(&mut player, 460, |player| (player.hash(), highest_crate(player)));
    assert!(round[..210].iter().all(|&(_, height)| height < 1.6) && round[240].1 > 3.0, "{:?}", round[240]);
    assert_eq!(round[450..], round[36..46]);
}

#[test]
fn the_arrows_move_the_yards_figure_or_its_truck() {
    let mut player = attended("yard");
    run(&mut player, 30);
    let (feet, parked) = (walker(&player).position(), place(&player));
    hold(&mut player, &[Key::Up], 60);
    assert!(
        walker(&player).position().distance(feet - Vec3::Z * 1.5) < 0.1 && (place(&player) - parked).length() < 0.1
    );
    tap(&mut player, Key::E);
    let feet = walker(&player).position();
    hold(&mut player, &[Key::Up], 90);
    assert!(walker(&player).position().distance(feet) < 0.01 && place(&player).z > parked.z + 2.0);
    assert!((0.4..0.9).contains(&clearance(&player)), "{}", clearance(&player));
}

#[test]
fn the_yards_wind_lifts_its_banner() {
    let reach = |wind| {
        let mut player = start_with("yard", &[("wind", wind)]);
        run(&mut player, 120);
        player.stage().world.soft_bodies().next().unwrap().center_of_mass().z + 5.6
    };
    assert!(reach("0").abs() < 0.05 && reach("6") > 0.3, "{}, {}", reach("0"), reach("6"));
}
