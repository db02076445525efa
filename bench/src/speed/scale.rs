//! How the time and the memory of a scene grow with its count, and how even its steps are.

use super::{job, mean_milliseconds, scenes};
use crate::contestant::Contestant;
use crate::table::{self, number};
use anyhow::{Context, Result};
use std::time::Duration;

pub const SCENES: &str =
    "pile-10,pile-1000,pile-10000,pile-100000,pyramids-10,pyramids-1000,pyramids-10000,pyramids-100000,washer,rain";

/// Each step's best time in any round, and the least memory.
struct Best(Vec<Duration>, usize);

impl Best {
    /// The slowest step after the first, over the median.
    fn unevenness(&self) -> f64 {
        let mut times = self.0[1..].to_vec();
        times.sort_unstable();
        times[times.len() - 1].div_duration_f64(times[times.len() / 2])
    }
}

fn race(engines: &[Contestant], job: &bench_protocol::Job, rounds: usize) -> Result<Vec<Best>> {
    let mut best: Vec<Best> = engines.iter().map(|_| Best(vec![Duration::MAX; job.steps], usize::MAX)).collect();
    for _ in 0..rounds {
        for (engine, best) in engines.iter().zip(&mut best) {
            let trace = engine.run(job)?.context("an engine cannot load the scene")?;
            best.0.iter_mut().zip(trace.step_times).for_each(|(best, time)| *best = time.min(*best));
            best.1 = best.1.min(trace.memory);
        }
    }
    Ok(best)
}

pub fn print(names: &[String], threads: usize, rounds: usize, with_peer: bool) -> Result<()> {
    let engines = &[Contestant::Plummet, Contestant::Box3d][..1 + usize::from(with_peer)];
    engines.iter().try_for_each(|engine| engine.build())?;
    table::header(["Scene", "Bodies", "Engine", "Step (ms)", "Slowest over median", "Memory a body (kB)"]);
    for name in names {
        let job = job(scenes::by_name(name)?.0, threads);
        let count = job.scene.bodies.iter().filter(|body| body.dynamic).count();
        for (engine, best) in engines.iter().zip(race(engines, &job, rounds)?) {
            let figures = [mean_milliseconds(&best.0), best.unevenness(), best.1 as f64 / 1e3 / count as f64];
            table::row(
                [format!("`{name}`"), count.to_string(), engine.name().into()].into_iter().chain(figures.map(number)),
            );
        }
    }
    Ok(())
}
