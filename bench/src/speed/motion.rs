//! Whether gravitation and graph layout fit a frame, and how their times grow with the count.

use crate::table::{self, number};
use anyhow::Result;
use plummet::motion::{Cluster, Disk, ForceLayout, NBody};
use std::time::Instant;

const THREADS: usize = 2;
const FRAME_MS: f64 = 1e3 / 60.0;
/// The most that ten times the count may multiply the time by.
const MAX_GROWTH: f64 = 15.0;
const STEPS: usize = 120;

/// Gives the mean milliseconds of a step at a count.
type Scene = fn(usize) -> Result<f64>;

pub fn print(rounds: usize) -> Result<()> {
    let scenes: [(&str, usize, Scene); 3] = [
        ("Disk", 30_000, |count| gravity(NBody::disk(Disk::new(count, [0.0, 0.0], 400.0))?)),
        ("Collapsing cluster", 30_000, |count| {
            gravity(NBody::cluster(Cluster::new(count, [0.0, 0.0], 400.0).mass(1e7 / count as f32))?)
        }),
        ("Layout", 10_000, layout),
    ];
    table::header(["Scene", "Count", "Step (ms)", "A tenth as many (ms)", "Ten times as many (ms)", "Growth"]);
    for (name, count, scene) in scenes {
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

fn gravity(mut system: NBody) -> Result<f64> {
    system.set_threads(THREADS)?;
    mean_step(|| Ok(system.step(1.0 / 60.0)?))
}

/// A lattice with two edges to a node, from its first tangle until it has cooled.
fn layout(count: usize) -> Result<f64> {
    let side = count.isqrt();
    let (across, down) =
        ((1..count).filter(|i| i % side != 0).map(|i| (i - 1, i)), (side..count).map(|i| (i - side, i)));
    let mut layout = ForceLayout::new(count, across.chain(down), [[0.0, 0.0], [1000.0, 1000.0]])?;
    layout.set_threads(THREADS)?;
    layout.set_cooling_steps(STEPS as u32 + 1)?;
    mean_step(|| {
        layout.step();
        Ok(())
    })
}

/// The first step, which allocates, is not timed.
fn mean_step(mut step: impl FnMut() -> Result<()>) -> Result<f64> {
    step()?;
    let start = Instant::now();
    (0..STEPS).try_for_each(|_| step())?;
    Ok(start.elapsed().as_secs_f64() * 1e3 / STEPS as f64)
}
