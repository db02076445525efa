//! Times the synchronisation with an ECS, and whole headless Bevy frames beside Avian. Its one argument is the number
//! of threads, since Bevy has one pool for a process.

mod avian;
mod plummet;
#[allow(dead_code, reason = "only a few of the scenes are run here")]
#[path = "../../src/speed/scenes.rs"]
mod scenes;
mod sync;

use anyhow::Result;
use bench_protocol::Body;
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use std::time::{Duration, Instant};

const FRAMES: u32 = 300;
const ROUNDS: usize = 3;

/// Each of its frames takes one step of 1/60 s, and ends halfway to the next. Call [`start`] once it has its plugins.
fn headless(threads: usize) -> App {
    let mut app = App::new();
    let mut options = TaskPoolOptions::default();
    (options.compute.min_threads, options.compute.max_threads) = (threads, threads);
    app.add_plugins((TaskPoolPlugin { task_pool_options: options }, TimePlugin));
    app.insert_resource(Time::<Fixed>::from_hz(60.0));
    app
}

fn start(app: &mut App) {
    app.finish();
    app.cleanup();
    for seconds in [0.0, 1.0 / 120.0, 1.0 / 60.0] {
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds))).update();
    }
}

fn transform(body: &Body) -> Transform {
    Transform::from_translation(body.position.into()).with_rotation(Quat::from_array(body.rotation))
}

/// The mean time of a frame, in ms.
fn time_frames(app: &mut App) -> f64 {
    let began = Instant::now();
    (0..FRAMES).for_each(|_| app.update());
    millis(began.elapsed())
}

fn millis(all_frames: Duration) -> f64 {
    all_frames.as_secs_f64() * 1e3 / f64::from(FRAMES)
}

fn compare_frames(threads: usize) -> Result<()> {
    let bodies = scenes::by_name("pile")?.0.bodies;
    let engines: [(&str, fn(&mut App, &[Body], usize) -> Result<()>); 2] =
        [("Plummet", plummet::fill), ("Avian 0.7", avian::fill)];
    let mut best = [(f64::INFINITY, 0, 0.0); 2];
    for (engine, (_, fill)) in (0..ROUNDS).flat_map(|_| engines.iter().enumerate()) {
        let mut app = headless(threads);
        fill(app.add_plugins(TransformPlugin), &bodies, threads)?;
        start(&mut app);
        let time = time_frames(&mut app).min(best[engine].0);
        let mut drawn = app.world_mut().query_filtered::<&GlobalTransform, With<Moving>>();
        let places: Vec<Vec3> = drawn.iter(app.world()).map(GlobalTransform::translation).collect();
        let lost = places.iter().filter(|at| at.y < 0.0 || at.xz().abs().max_element() > 11.5).count();
        best[engine] = (time, lost, places.iter().map(|at| at.y).sum::<f32>() / places.len() as f32);
    }
    println!("| Engine | Frame of `pile` (ms) | Bodies lost | Mean height (m) |\n|---|---|---|---|");
    for ((name, _), (time, lost, height)) in engines.iter().zip(best) {
        println!("| {name} | {time:.2} | {lost} | {height:.2} |");
    }
    Ok(())
}

/// Marks the dynamic bodies of either engine.
#[derive(Component)]
struct Moving;

fn main() -> Result<()> {
    let threads = std::env::args().nth(1).map_or(Ok(1), |count| count.parse())?;
    sync::report(threads)?;
    compare_frames(threads)
}
