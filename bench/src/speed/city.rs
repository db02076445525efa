//! What sleeping and static bodies add to the step of a few awake ones.

use super::mean_milliseconds;
use super::scenes::{bin, centred, hash, mixed};
use crate::contestant::Contestant;
use crate::table::{self, number};
use anyhow::{Context, Result, ensure};
use bench_protocol::{Body, Job, Scene, Shape};

const AWAKE: usize = 200;
const SLEEPERS: usize = 10_000;
const STATICS: usize = 100_000;
/// Untimed steps, in which the sleepers fall asleep and the rest land.
const SETTLING: usize = 180;
const TIMED: usize = 600;

/// A bin of bodies that are kept awake, amid a field of crates in stacks of two, amid blocks of buildings.
fn city(sleepers: usize, statics: usize) -> Scene {
    let mut bodies = bin(4.5, 10.0);
    bodies[0].shape = Shape::Box([100.0, 1.0, 100.0]);
    bodies.extend(mixed(AWAKE, 6, 1.4, 1.0).map(|body| Body { restless: true, ..body }));
    let plots = (0..72 * 72).map(|i| [i % 72, i / 72].map(|k| centred(k, 72, 2.0)));
    let outside = plots.filter(|[x, z]| x.abs().max(z.abs()) > 8.0);
    let crates = outside.flat_map(|[x, z]| [0.5, 1.5].map(|y| Body::dynamic(Shape::Box([0.5; 3]), [x, y, z])));
    bodies.extend(crates.take(sleepers));
    let lots = (0..322 * 322).map(|i| [i % 322, i / 322].map(|k| centred(k, 322, 3.0)));
    let buildings = lots.filter(|[x, z]| x.abs().max(z.abs()) > 75.0).enumerate().map(|(i, [x, z])| {
        let half_height = (4.0 + 3.0 * hash(i, 0)).round();
        Body::fixed(Shape::Box([1.0, half_height, 1.0]), [x, half_height, z])
    });
    bodies.extend(buildings.take(statics));
    Scene { sleeping: true, ..Scene::of(bodies) }
}

fn step_ms(sleepers: usize, statics: usize) -> Result<f64> {
    let scene = city(sleepers, statics);
    let job = Job { scene, steps: SETTLING + TIMED, frame_interval: SETTLING, threads: 1, substeps: None };
    let trace = Contestant::Plummet.run(&job)?.context("Plummet loads every scene")?;
    for frame in &trace.frames[1..] {
        let asleep = job.scene.bodies.iter().zip(frame).filter(|(body, state)| body.dynamic && state.asleep).count();
        ensure!(asleep == sleepers, "{asleep} bodies sleep, but {sleepers} should");
    }
    Ok(mean_milliseconds(&trace.step_times[SETTLING..]))
}

pub fn print(rounds: usize) -> Result<()> {
    let (mut alone, mut crowded) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..rounds {
        (alone, crowded) = (alone.min(step_ms(0, 0)?), crowded.min(step_ms(SLEEPERS, STATICS)?));
    }
    let added = 1e2 * (crowded / alone - 1.0);
    table::header(["200 awake bodies (ms)", "With 10,000 asleep and 100,000 static (ms)", "Added, of 10% allowed"]);
    table::row([number(alone), number(crowded), table::judged(added < 10.0, &format!("{added:.1}%"))]);
    Ok(())
}
