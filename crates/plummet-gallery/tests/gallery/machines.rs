//! The machines do their work.

use crate::behaviour::{attended, moving, place_of, places, run, span, start, tap, watch};
use plummet_sketch::Player;
use plummet_sketch::prelude::*;

#[test]
fn a_ball_swings_a_gate_open_and_its_closer_shuts_it() {
    let mut player = start("windmill");
    let gates =
        |player: &Player| player.stage().world.joints().skip(1).map(|hinge| hinge.position().abs()).collect::<Vec<_>>();
    let angles = watch(&mut player, 1500, gates);
    let opens_and_shuts = |gate: usize| angles.iter().skip_while(|now| now[gate] < 0.7).any(|now| now[gate] < 0.05);
    assert!(angles[30].iter().all(|&angle| angle < 0.001) && (0..2).any(opens_and_shuts));
    assert!(span(angles.concat())[1] < 1.6, "a gate is far past its limit");
}

#[test]
fn the_bar_sweeps_a_crate_off_the_shelf_and_it_is_put_back() {
    let mut player = start("contraption");
    let heights = watch(&mut player, 2400, places);
    let falls_and_returns = |body: usize| {
        let from_the_floor = heights.iter().map(|now| now[body].y).skip_while(|&y| y > 0.6);
        from_the_floor.skip_while(|&y| y < 4.0).any(|y| (y - 1.9).abs() < 0.005)
    };
    assert!(heights[0][2..].iter().all(|place| place.y > 1.85) && (2..8).any(falls_and_returns));
    assert!(heights[1800..].iter().flat_map(|now| &now[2..]).any(|place| place.y < 0.6), "it has run out of crates");
}

#[test]
fn the_hoists_tray_sinks_only_under_enough_load() {
    let mut player = attended("workshop");
    let mut load = |blocks: usize, steps: u32| {
        for _ in 0..blocks {
            tap(&mut player, Key::Space);
            run(&mut player, 20);
        }
        run(&mut player, steps);
        place_of(&player, "tray").y
    };
    // The tray is of 6 kg, each block of 4, and the counterweight of 12.
    assert!((load(1, 40) - 1.9).abs() < 0.1);
    let sunk = load(3, 120);
    assert!(sunk < 0.1, "{sunk}");
    assert!(load(1, 120) > 1.7, "it is emptied, and rises");
}

#[test]
fn the_cart_laps_its_track() {
    let mut player = start("workshop");
    let (from, route) = (place_of(&player, "cart"), watch(&mut player, 540, |player| place_of(player, "cart")));
    let [left, right] = span(route.iter().map(|at| at.x as f32));
    assert!(left < -5.2 && right > 5.2 && route.iter().any(|at| at.z < -3.3));
    assert!(route[300..].iter().any(|at| at.distance(from) < 0.1));
}

#[test]
fn the_paddle_pushes_blocks_along_and_off_the_shelf_and_they_are_set_up_again() {
    let mut player = start("workshop");
    let blocks = |player: &Player| [0, 1, 2].map(|i| place_of(player, &format!("block {i}")));
    run(&mut player, 20);
    let set_up = blocks(&player);
    run(&mut player, 220);
    let [first, _, last] = blocks(&player);
    assert!(first.x > set_up[0].x + 1.1 && (0.1..0.3).contains(&last.y), "{first:?}, {last:?}");
    run(&mut player, 155);
    assert!(blocks(&player).iter().zip(set_up).all(|(now, then)| now.distance(then) < 0.05), "{:?}", blocks(&player));
    assert!(moving(&player).all(|body| body.position().y > 0.0));
}
