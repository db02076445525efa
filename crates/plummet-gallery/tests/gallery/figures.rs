//! The scenes of ragdolls.

use crate::behaviour::{attended, run, span, start, tap, watch};
use plummet_sketch::Player;
use plummet_sketch::prelude::*;

fn bone(player: &Player, ragdoll: usize, name: &str) -> Pose {
    player.stage().world.ragdolls().nth(ragdoll).unwrap().posture().pose_of(name).unwrap()
}

#[test]
fn the_puppet_walks_on_its_hook_until_its_hips_are_let_go() {
    let mut player = attended("ragdoll");
    let walk = watch(&mut player, 180, |player| ["hips", "left foot"].map(|name| bone(player, 0, name).position));
    assert!(walk.iter().all(|[hips, _]| hips.distance([-1.5, 1.03, 0.6]) < 0.08));
    let [back, front] = span(walk.iter().map(|[_, foot]| foot.x as f32));
    assert!(front - back > 0.25, "its foot swings by {}", front - back);
    let fallen = bone(&player, 1, "head").position;
    assert!((0.0..0.8).contains(&fallen.y) && fallen.z > -0.5, "the limp one's head is at {fallen:?}");
    tap(&mut player, Key::Space);
    run(&mut player, 150);
    assert!((0.0..0.4).contains(&bone(&player, 0, "hips").position.y), "{:?}", bone(&player, 0, "hips"));
    tap(&mut player, Key::Space);
    run(&mut player, 10);
    assert!(bone(&player, 0, "hips").position.distance([-1.5, 1.03, 0.6]) < 0.08);
}

#[test]
fn the_capes_collar_follows_the_chest_and_its_hem_trails() {
    let mut player = start("cape");
    let on_chest = |player: &Player, vertex: usize| {
        bone(player, 0, "chest").to_local(player.stage().world.soft_bodies().next().unwrap().position(vertex).unwrap())
    };
    let (collar, hem) = ([0, 8, 16], 18 * 17 + 8);
    let (sewn, hung, from) =
        (collar.map(|it| on_chest(&player, it)), on_chest(&player, hem), bone(&player, 0, "chest"));
    for now in watch(&mut player, 150, |player| collar.map(|vertex| on_chest(player, vertex))) {
        assert!(now.iter().zip(sewn).all(|(&now, sewn)| (now - sewn).length() < 0.002), "{now:?} for {sewn:?}");
    }
    assert!(bone(&player, 0, "chest").position.distance(from.position) > 2.5);
    assert!(on_chest(&player, hem).z < hung.z - 0.1, "{:?} from {hung:?}", on_chest(&player, hem));
}
