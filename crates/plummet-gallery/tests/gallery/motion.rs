use crate::behaviour::{run, start};

/// The hash two seconds in, after the pointer has been drawn from `from` to the canvas's corner with the button as given.
fn hash_after_stroke(scene: &str, from: [f32; 2], held: bool) -> u64 {
    let mut player = start(scene);
    run(&mut player, 90);
    for step in (0..=15).rev() {
        player.set_mouse(from.map(|part| part * step as f32 / 15.0), held).unwrap();
        run(&mut player, 1);
    }
    player.set_mouse([0.0, 0.0], false).unwrap();
    run(&mut player, 14);
    player.hash()
}

#[test]
fn the_motion_scenes_answer_the_mouse_only_while_its_button_is_down() {
    // The graph's founders stand in a ring, with no node to take hold of in the middle.
    let (middle, ring) = ([480.0, 270.0], [540.0, 270.0]);
    for (scene, from) in [("tentacles", middle), ("double-pendulum", middle), ("galaxies", middle), ("graph", ring)] {
        let mut alone = start(scene);
        run(&mut alone, 120);
        assert_eq!(hash_after_stroke(scene, from, false), alone.hash(), "{scene}");
        assert_ne!(hash_after_stroke(scene, from, true), alone.hash(), "{scene}");
    }
}
