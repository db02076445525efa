//! What a second thread gains, what more would, and many small worlds on the user's own threads.

use super::{STEPS, job, mean_milliseconds, milliseconds, scenes};
use crate::adapter::{Plummet, SERIAL};
use crate::contestant::Contestant;
use crate::table::{self, number};
use anyhow::{Context, Result};
use bench_protocol::Engine;
use std::time::Instant;

pub const SCENES: &str = "pyramid,pyramids,pile,terrain,net,pyramid2d,pile2d";
/// The last is more than the cores that the figures are taken on.
const THREADS: [usize; 3] = [1, 2, 8];
const PREDICTED_CORES: [f64; 2] = [8.0, 16.0];
const SMALL_WORLDS: usize = 1000;

/// A mean step, and the part of it that threads have not shared, in milliseconds.
#[derive(Clone, Copy)]
struct Step {
    whole: f64,
    serial: f64,
}

fn step(name: &str, threads: usize) -> Result<Step> {
    let mut job = job(scenes::by_name(name)?.0, threads);
    job.scene.rays.clear();
    let trace = Contestant::Plummet.run(&job)?.context("Plummet loads every scene")?;
    let (_, serial) = trace.stages.iter().find(|(stage, _)| stage == SERIAL).context("a stage is missing")?;
    Ok(Step { whole: mean_milliseconds(&trace.step_times), serial: milliseconds(*serial) / STEPS as f64 })
}

/// Amdahl's law.
fn speedup(serial_share: f64, cores: f64) -> f64 {
    1.0 / (serial_share + (1.0 - serial_share) / cores)
}

/// The serial share that would explain the gain on two threads, with all that they lose to each other (Karp and Flatt).
fn apparent_share(gain: f64) -> f64 {
    2.0 / gain - 1.0
}

pub fn print(names: &[String], rounds: usize) -> Result<()> {
    let times = THREADS.map(|threads| format!("On {threads} (ms)"));
    let predictions = PREDICTED_CORES.map(|cores| format!("Predicted gain, {cores} cores"));
    let figures = ["Gain on 2", "Serial share"].map(String::from);
    table::header(["Scene".into()].into_iter().chain(times).chain(figures).chain(predictions));
    for name in names {
        let mut best = THREADS.map(|_| Step { whole: f64::INFINITY, serial: 0.0 });
        for _ in 0..rounds {
            for (best, threads) in best.iter_mut().zip(THREADS) {
                *best = std::cmp::min_by(*best, step(name, threads)?, |a, b| a.whole.total_cmp(&b.whole));
            }
        }
        let [one, two, _] = best;
        let share = two.serial / one.whole;
        let times = best.map(|step| number(step.whole));
        let figures = [number(one.whole / two.whole), format!("{:.1}%", 1e2 * share)];
        let shares = [apparent_share(one.whole / two.whole).max(share), share];
        let predictions =
            PREDICTED_CORES.map(|cores| shares.map(|share| format!("{:.1}", speedup(share, cores))).join(" to "));
        table::row([format!("`{name}`")].into_iter().chain(times).chain(figures).chain(predictions));
    }
    Ok(())
}

/// The milliseconds in which all worlds take one step, when they are dealt to so many threads.
fn step_small_worlds(threads: usize) -> Result<f64> {
    // The default thread count, with which a small world has to stay on its caller's thread.
    let job = job(scenes::by_name("pile-10")?.0, 0);
    let mut worlds = (0..SMALL_WORLDS).map(|_| Plummet::load(&job)).collect::<plummet::Result<Vec<_>>>()?;
    let start = Instant::now();
    std::thread::scope(|scope| {
        for worlds in worlds.chunks_mut(SMALL_WORLDS.div_ceil(threads)) {
            scope.spawn(|| (0..STEPS).for_each(|_| worlds.iter_mut().for_each(Engine::step)));
        }
    });
    Ok(milliseconds(start.elapsed()) / STEPS as f64)
}

pub fn print_small_worlds(rounds: usize) -> Result<()> {
    let (mut one, mut two) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..rounds {
        (one, two) = (one.min(step_small_worlds(1)?), two.min(step_small_worlds(2)?));
    }
    table::header(["Worlds of 10 bodies", "A step of all on 1 thread (ms)", "On 2 (ms)", "Gain"]);
    table::row([SMALL_WORLDS.to_string(), number(one), number(two), number(one / two)]);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_shared_part_gains_from_cores() {
        assert_eq!([speedup(0.0, 8.0), speedup(1.0, 8.0), speedup(0.5, f64::INFINITY)], [8.0, 1.0, 2.0]);
        assert!((apparent_share(speedup(0.1, 2.0)) - 0.1).abs() < 1e-12);
    }
}
