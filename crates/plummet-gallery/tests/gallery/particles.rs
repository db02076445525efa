//! The scenes of particles and 2D soft bodies.

use crate::behaviour::{run, span, start, start_with, watch};
use plummet_sketch::Player;
use plummet_sketch::prelude_2d::*;

fn particles(player: &Player) -> impl Iterator<Item = ParticleRef<'_>> {
    player.stage().world_2d.particles()
}

fn places(player: &Player) -> Vec<Vec2> {
    particles(player).map(|it| it.position().to_vec2()).collect()
}

#[test]
fn light_confetti_drifts_more_than_heavy_and_what_has_fallen_comes_back() {
    let mut player = start("confetti");
    let slant = |player: &Player, masses: std::ops::Range<f32>| {
        let chosen = particles(player).filter(|piece| masses.contains(&piece.mass()));
        let [across, down] =
            chosen.fold([0.0; 2], |[x, y], it| [x + it.linear_velocity().x.abs(), y + it.linear_velocity().y]);
        across / down
    };
    let frames = watch(&mut player, 480, |player| (slant(player, 1.0..2.0), slant(player, 5.0..6.0), places(player)));
    let (light, heavy) = frames.iter().fold((0.0, 0.0), |sums, frame| (sums.0 + frame.0, sums.1 + frame.1));
    assert!(light > 2.5 * heavy && heavy > 0.0, "{light} against {heavy}");
    let comes_back =
        |&piece: &usize| frames.windows(2).any(|two| two[0].2[piece].y > 1080.0 && two[1].2[piece].y < 0.0);
    assert!((0..210).filter(comes_back).count() > 180);
    assert!(frames.iter().flat_map(|frame| &frame.2).all(|place| place.y < 1140.0));
}

#[test]
fn the_strands_pin_stays_while_its_last_bead_follows_the_mouse() {
    let mut player = start("strand");
    run(&mut player, 30);
    for (pointer, steps) in [(places(&player)[14], 1), (Vec2::new(900.0, 300.0), 90)] {
        player.set_mouse(pointer.into(), true).unwrap();
        assert!(watch(&mut player, steps, places).iter().all(|beads| beads[0] == Vec2::new(540.0, 140.0)));
    }
    assert!(places(&player)[14].distance([900.0, 300.0]) < 25.0, "{:?}", places(&player)[14]);
    assert!(player.stage().world_2d.springs().all(|spring| spring.strain().abs() < 0.1));
}

#[test]
fn the_flocks_headings_align_by_its_rule_and_its_birds_keep_apart() {
    // The length of the mean heading: 1 if all fly alike, and about 0.07 by chance.
    let order = |player: &Player| {
        particles(player).fold(Vec2::ZERO, |sum, bird| sum + bird.linear_velocity().normalize()).length() / 200.0
    };
    let crowded = |player: &Player| {
        let places = places(player);
        places.iter().filter(|&&bird| places.iter().filter(|other| other.distance(bird) < 6.0).count() > 1).count()
    };
    let [mut flock, mut unaligned, mut careless] =
        [("alignment", "1"), ("alignment", "0"), ("separation", "0")].map(|rule| start_with("flock", &[rule]));
    assert!(order(&flock) < 0.2);
    [&mut flock, &mut unaligned, &mut careless].into_iter().for_each(|player| run(player, 600));
    assert!(order(&flock) > 0.7 && order(&unaligned) < 0.35, "{} and {}", order(&flock), order(&unaligned));
    assert!(crowded(&flock) < 10 && crowded(&careless) > 100, "{} and {}", crowded(&flock), crowded(&careless));
    assert!(particles(&flock).all(|bird| (40.0..220.0).contains(&bird.linear_velocity().length())));
}

#[test]
fn the_blobs_slosh_with_the_swing_and_keep_their_areas() {
    let mut player = start_with("blobs", &[("swing", "1.5")]);
    let frames = watch(&mut player, 400, |player| {
        let blobs = || player.stage().world_2d.soft_bodies();
        let middle = blobs().map(|blob| blob.center_of_mass().x).sum::<f64>() / 9.0;
        (middle as f32, span(blobs().map(|blob| blob.area() / blob.rest_area())))
    });
    let [left, right] = span(frames.iter().map(|frame| frame.0));
    assert!(left < 330.0 && right > 630.0, "{left} to {right}");
    let [least, most] = span(frames.iter().flat_map(|frame| frame.1));
    assert!(least > 0.9 && most < 1.1, "{least} to {most}");
}
