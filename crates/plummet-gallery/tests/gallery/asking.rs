//! The scenes that show groups, sensors, queries and path checks.

use crate::behaviour::{moving, run, start, start_with};
use plummet::d3::BodyRef;
use plummet_sketch::{Key, Player};

#[test]
fn the_sieve_sorts_until_its_rules_are_withdrawn() {
    let binned = |player: &Player| {
        let beads = moving(player).filter(|bead| bead.position().y < 0.9);
        let bin = |bead: &BodyRef| ["red", "gold", "blue"].get((bead.position().x / 1.8 + 1.5) as usize).copied();
        beads.map(|bead| bin(&bead) == Some(bead.colliders().next().unwrap().group())).collect::<Vec<bool>>()
    };
    let (mut sorting, mut stopped) = (start("sieve"), start("sieve"));
    stopped.set_key(Key::Space, true).unwrap();
    [&mut sorting, &mut stopped].into_iter().for_each(|player| run(player, 600));
    assert!(binned(&sorting).len() > 50 && binned(&sorting).iter().all(|&right| right));
    assert!(binned(&stopped).len() > 30 && binned(&stopped).iter().all(|&right| !right));
}

#[test]
fn balls_go_through_the_hoop_and_stay_in_the_tray() {
    let mut player = start("trigger");
    run(&mut player, 480);
    assert!(player.stage().world.bodies().any(|sensor| sensor.visitors().len() > 5));
}

#[test]
fn a_blast_moves_only_the_crates_near_it() {
    let mut player = start("sightlines");
    run(&mut player, 190);
    assert!((2..8).contains(&moving(&player).filter(|body| body.linear_velocity().y > 0.5).count()));
}

#[test]
fn a_shot_leaves_the_table_only_if_its_path_is_not_checked() {
    for checks in ["on", "off"] {
        let mut player = start("bagatelle");
        player.set_param("checks_path", checks).unwrap();
        run(&mut player, 400);
        assert_eq!(moving(&player).any(|ball| ball.position().x.abs() > 2.4), checks == "off");
        assert!(moving(&player).all(|ball| ball.position().z == 0.0));
    }
}

#[test]
fn balls_leave_the_tables_plane_once_they_are_not_held_to_it() {
    let mut player = start_with("bagatelle", &[("flat", "off")]);
    run(&mut player, 240);
    let strays = moving(&player).filter(|ball| ball.position().z.abs() > 0.05).count();
    assert!(strays > 15 && moving(&player).any(|ball| ball.position().z > 0.4), "{strays}");
}
