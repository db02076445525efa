use plummet::d3::{Checkpoint, Simd};
use plummet_gallery::scenes;
use plummet_sketch::{Player, Program};

const STEPS: usize = 300;

/// The hash after each step. `before_step` may meddle, as long as it leaves no trace.
fn hashes(scene: &Program, threads: usize, simd: Simd, mut before_step: impl FnMut(&mut Player)) -> Vec<u64> {
    let mut player = Player::new(scene).unwrap();
    player.stage_mut().world.set_threads(threads).unwrap();
    player.stage_mut().world.set_simd(simd);
    player.stage_mut().world_2d.set_threads(threads).unwrap();
    player.stage_mut().world_2d.set_simd(simd);
    let step = |_| {
        before_step(&mut player);
        player.step().unwrap();
        player.hash()
    };
    (0..STEPS).map(step).collect()
}

fn first_difference(a: &[u64], b: &[u64]) -> Option<usize> {
    a.iter().zip(b).position(|(a, b)| a != b)
}

#[test]
fn every_step_of_every_scene_is_the_same_at_any_thread_count_and_width() {
    for scene in scenes() {
        let plain = hashes(&scene, 1, Simd::baseline(), |_| {});
        assert_ne!(plain[0], plain[STEPS - 1], "nothing happens in {}", scene.name());
        for (threads, simd) in
            [1, 2, 7].into_iter().flat_map(|n| Simd::available().into_iter().map(move |simd| (n, simd)))
        {
            let other = hashes(&scene, threads, simd, |_| {});
            assert_eq!(first_difference(&plain, &other), None, "{}, {threads} threads, {}", scene.name(), simd.name());
        }
    }
}

#[test]
fn rolling_back_eight_steps_on_every_step_changes_nothing() {
    for scene in scenes() {
        let (mut checkpoint, mut flat) = (Checkpoint::default(), plummet::d2::Checkpoint::default());
        let run_ahead_and_roll_back = |player: &mut Player| {
            let (dt, world) = (player.stage().dt(), &mut player.stage_mut().world);
            world.checkpoint_into(&mut checkpoint);
            (0..8).for_each(|_| world.step(dt).unwrap());
            world.roll_back(&checkpoint);
            let world = &mut player.stage_mut().world_2d;
            world.checkpoint_into(&mut flat);
            (0..8).for_each(|_| world.step(dt).unwrap());
            world.roll_back(&flat);
        };
        let rolled = hashes(&scene, 1, Simd::auto(), run_ahead_and_roll_back);
        assert_eq!(first_difference(&hashes(&scene, 1, Simd::auto(), |_| {}), &rolled), None, "{}", scene.name());
    }
}
