//! Times every engine on every scene, in interleaved rounds.

use super::results::{Outcome, Results};
use super::{job, mean_milliseconds, milliseconds, quality, report, scenes};
use crate::contestant::Contestant;
use anyhow::{Context, Result, ensure};
use bench_protocol::Job;

const REFERENCE_SUBSTEPS: u32 = 32;

pub struct Comparison {
    pub scenes: Vec<String>,
    pub threads: Vec<usize>,
    pub rounds: usize,
    /// Names of peers to leave out.
    pub without: Vec<String>,
    /// Runs only Plummet, and takes the peers' saved results.
    pub reuse: bool,
    /// Leaves out the runs with 32 substeps.
    pub quick: bool,
}

impl Comparison {
    pub fn print(&self) -> Result<()> {
        let (mut results, mut engines) = (Results::load()?, vec![Contestant::Plummet]);
        ensure!(
            self.scenes.iter().all(|scene| scenes::is_flat(scene) == self.is_flat()),
            "compare 2D and 3D scenes apart"
        );
        engines.extend(
            Contestant::peers_for(self.is_flat()).into_iter().filter(|peer| !self.reuse && !self.leaves_out(*peer)),
        );
        for (scene, threads) in self.cases() {
            scenes::by_name(scene)?;
            let known = !self.reuse || results.fastest_peer(scene, threads).is_some();
            ensure!(known, "no peer's result is saved for {scene} on {threads} threads; run once without --reuse");
            engines.iter().for_each(|&engine| results.forget(engine, scene, &self.threads));
        }
        engines.iter().try_for_each(|engine| engine.build())?;
        for round in 1..=self.rounds {
            for (scene, threads) in self.cases() {
                eprintln!("round {round} of {}: {scene}, threads: {threads}", self.rounds);
                time(&engines, scene, threads, &mut results)?;
            }
        }
        results.save()?;
        if !self.quick {
            self.add_references(&mut results)?;
            results.save()?;
        }
        report::print(self, &results);
        Ok(())
    }

    pub fn is_flat(&self) -> bool {
        self.scenes.iter().all(|scene| scenes::is_flat(scene))
    }

    fn leaves_out(&self, peer: Contestant) -> bool {
        self.without.iter().any(|name| name.eq_ignore_ascii_case(&format!("{peer:?}")))
    }

    /// Each scene with each number of threads.
    pub fn cases(&self) -> impl Iterator<Item = (&str, usize)> {
        self.scenes.iter().flat_map(|scene| self.threads.iter().map(move |&threads| (scene.as_str(), threads)))
    }

    /// These runs are long, so only the engines that a verdict compares get one.
    fn add_references(&self, results: &mut Results) -> Result<()> {
        let most_threads = self.threads.iter().copied().max().unwrap_or(1);
        for (name, threads) in self.cases() {
            let rival = results.fastest_peer(name, threads).map(|(peer, _)| peer);
            for engine in rival.into_iter().chain([Contestant::Plummet]) {
                if results.reference(engine, name).is_none() {
                    eprintln!("{REFERENCE_SUBSTEPS} substeps: {name}, {}", engine.name());
                    let job = Job { substeps: Some(REFERENCE_SUBSTEPS), ..job(scenes::by_name(name)?.0, most_threads) };
                    let trace = engine.run(&job)?.context("the engine no longer loads the scene")?;
                    results.record_reference(engine, name, quality::mean_height(&job.scene, &trace));
                }
            }
        }
        Ok(())
    }
}

fn time(engines: &[Contestant], name: &str, threads: usize, results: &mut Results) -> Result<()> {
    let (scene, check) = scenes::by_name(name)?;
    let job = job(scene, threads);
    for &engine in engines {
        let Some(trace) = engine.run(&job)? else { continue };
        let outcome = Outcome {
            step_ms: mean_milliseconds(&trace.step_times),
            rays_ms: milliseconds(trace.ray_time),
            rays_missed: job.scene.rays.len() - trace.ray_hits.len(),
            mean_height: quality::mean_height(&job.scene, &trace),
            figures: quality::figures(&job.scene, &check, &trace),
        };
        results.record(engine, name, threads, outcome);
    }
    Ok(())
}
