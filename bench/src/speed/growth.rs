//! Whether a scene fits a frame, and how its time grows with the count.

use crate::table::{self, number};
use anyhow::Result;
use std::time::Instant;

pub const THREADS: usize = 2;
const FRAME_MS: f64 = 1e3 / 60.0;
/// The most that ten times the count may multiply the time by.
const MAX_GROWTH: f64 = 15.0;

/// Gives the mean milliseconds of a step at a count.
pub type Scene = fn(usize) -> Result<f64>;

pub fn print(scenes: &[(&str, usize, Scene)], rounds: usize) -> Result<()> {
    table::header(["Scene", "Count", "Step (ms)", "A tenth as many (ms)", "Ten times as many (ms)", "Growth"]);
    for &(name, count, scene) in scenes {
        let mut best = [f64::INFINITY; 3];
        for _ in 0..rounds {
            for (best, count) in best.iter_mut().zip([count / 10, count, count * 10]) {
                *best = best.min(scene(count)?);
            }
        }
        let [small, stated, large] = best;
        let growth = [stated / small, large / stated].map(|ratio| table::judged(ratio <= MAX_GROWTH, &number(ratio)));
        let step = table::judged(stated <= FRAME_MS, &number(stated));
        table::row([name.into(), count.to_string(), step, number(small), number(large), growth.join(", ")]);
    }
    Ok(())
}

/// The first step, which allocates, is not timed.
pub fn mean_step(steps: usize, mut step: impl FnMut() -> Result<()>) -> Result<f64> {
    step()?;
    let start = Instant::now();
    (0..steps).try_for_each(|_| step())?;
    Ok(start.elapsed().as_secs_f64() * 1e3 / steps as f64)
}
