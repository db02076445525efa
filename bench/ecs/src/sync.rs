//! What it costs to keep 10,000 transforms in step, with a bare `Bridge` and with the plugin.

use crate::{FRAMES, ROUNDS, headless, millis, plummet, scenes, start, time_frames, transform};
use anyhow::{Result, ensure};
use bench_protocol::{Body, DT, Shape as Form};
use bevy::prelude::*;
use plummet_bevy::d3::*;
use std::time::{Duration, Instant};

const COUNT: usize = 10_000;

/// In ms a frame.
struct Cost {
    step: f64,
    sync: f64,
}

fn falling() -> Vec<Body> {
    scenes::bin(18.0, 30.0).into_iter().chain(scenes::mixed(COUNT, 25, 1.4, 1.0)).collect()
}

fn lying() -> Vec<Body> {
    let place = |i| [scenes::centred(i % 100, 100, 2.0), 0.5, scenes::centred(i / 100, 100, 2.0)];
    (0..COUNT).map(|i| Body::dynamic(Form::Box([0.5; 3]), place(i))).chain([scenes::floor(110.0)]).collect()
}

fn with_bridge(bodies: &[Body], threads: usize, sleeps: bool) -> Result<Cost> {
    let (mut world, mut bridge) = (engine::World::new(), engine::Bridge::new());
    let mut transforms: Vec<Transform> = bodies.iter().map(transform).collect();
    world.set_threads(threads)?;
    world.set_sleeping(sleeps);
    for (index, body) in bodies.iter().enumerate() {
        let kind = if body.dynamic { engine::Body::dynamic } else { engine::Body::fixed };
        world.add_body(
            kind(plummet::shape(&body.shape)?).at(body.position).rotated(body.rotation).user_data(index as u64),
        )?;
    }
    (0..if sleeps { 120 } else { 0 }).try_for_each(|_| world.step(DT))?;
    let (mut step, began) = (Duration::ZERO, Instant::now());
    for _ in 0..FRAMES {
        let step_began = Instant::now();
        world.step(DT)?;
        step += step_began.elapsed();
        bridge.pull_bodies(&world);
        let written = bridge.write_transforms(&world, 0.5, |body, pose| {
            let transform = &mut transforms[body.user_data() as usize];
            (transform.translation, transform.rotation) = (pose.position.to_vec3().into(), pose.rotation.into());
        });
        ensure!(written == if sleeps { 0 } else { COUNT }, "{written} transforms were written");
    }
    std::hint::black_box(transforms);
    Ok(Cost { step: millis(step), sync: millis(began.elapsed() - step) })
}

#[derive(Resource)]
struct Stopwatch(Instant, Duration);

fn add_stopwatch(app: &mut App) {
    let begin = |mut watch: ResMut<Stopwatch>| watch.0 = Instant::now();
    let end = |mut watch: ResMut<Stopwatch>| *watch = Stopwatch(watch.0, watch.1 + watch.0.elapsed());
    let (begin, end) = (begin.after(PhysicsSystems::Push), end.before(PhysicsSystems::Pull));
    app.insert_resource(Stopwatch(Instant::now(), Duration::ZERO));
    app.add_systems(FixedPostUpdate, (begin.before(PhysicsSystems::Step), end.after(PhysicsSystems::Step)));
}

/// All that the plugin adds to a frame but the step counts as synchronisation.
fn with_plugin(bodies: &[Body], threads: usize, sleeps: bool) -> Result<Cost> {
    let [mut bare, mut app] = [headless(threads), headless(threads)];
    plummet::fill(&mut app, bodies, threads)?;
    app.world_mut().resource_mut::<Physics>().set_sleeping(sleeps);
    for app in [&mut bare, &mut app] {
        add_stopwatch(app);
        start(app);
    }
    (0..if sleeps { 120 } else { 0 }).for_each(|_| app.update());
    let awake = app.world().resource::<Physics>().counts().awake_bodies;
    ensure!(awake == if sleeps { 0 } else { COUNT }, "{awake} bodies are awake");
    let [bare, full] = [&mut bare, &mut app].map(|app| {
        app.world_mut().resource_mut::<Stopwatch>().1 = Duration::ZERO;
        let (frame, step) = (time_frames(app), millis(app.world().resource::<Stopwatch>().1));
        Cost { step, sync: frame - step }
    });
    Ok(Cost { sync: full.sync - bare.sync, ..full })
}

pub fn report(threads: usize) -> Result<()> {
    println!("| Bodies | Through | Step (ms) | Synchronisation (ms) | Share of the step |\n|---|---|---|---|---|");
    let ways: [(&str, fn(&[Body], usize, bool) -> Result<Cost>); 2] =
        [("`Bridge`", with_bridge), ("The plugin", with_plugin)];
    for (state, bodies, sleeps) in [("Awake", falling(), false), ("Asleep", lying(), true)] {
        for (name, way) in ways {
            let rounds = (0..ROUNDS).map(|_| way(&bodies, threads, sleeps)).collect::<Result<Vec<_>>>()?;
            let best = rounds.into_iter().min_by(|a, b| (a.step + a.sync).total_cmp(&(b.step + b.sync)));
            let Cost { step, sync } = best.expect("there are rounds");
            let share = if sleeps { String::new() } else { format!("{:.1}%", 100.0 * sync / step) };
            println!("| {state} | {name} | {step:.3} | {sync:.4} | {share} |");
        }
    }
    println!();
    Ok(())
}
