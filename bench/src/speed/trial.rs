//! Scenes that Plummet runs through its own calls, while the peers get the same things as a neutral scene.

use super::{STEPS, mean_milliseconds, milliseconds};
use crate::adapter::StageTimes;
use crate::contestant::Contestant;
use crate::table::{self, number};
use anyhow::{Context, Result, ensure};
use bench_protocol::{DT, Job, Scene, Trace};
use plummet::d3::World;
use std::time::{Duration, Instant};

/// The mean step in milliseconds, and a figure that says how well it went.
type Outcome = (f64, f64);

/// A scene as each side runs it.
pub struct Trial {
    pub name: &'static str,
    pub quality: &'static str,
    pub ours: fn(&mut Clock) -> Result<f64>,
    pub peers: &'static [Contestant],
    pub scene: fn() -> Result<Scene>,
    pub judge: fn(&Scene, &Trace) -> f64,
}

/// Times the steps of one run, with whatever orders the run gives before each.
pub struct Clock {
    threads: usize,
    spent: Duration,
    stages: StageTimes,
}

impl Clock {
    pub fn world(&self) -> Result<World> {
        let mut world = World::new();
        world.set_sleeping(false);
        Ok(world.set_threads(self.threads).map(|()| world)?)
    }

    pub fn step(&mut self, world: &mut World, order: impl FnOnce(&mut World) -> plummet::Result<()>) -> Result<()> {
        let start = Instant::now();
        order(world).and_then(|()| world.step(DT))?;
        self.spent += start.elapsed();
        self.stages.add(world.timings());
        ensure!(world.overflows() == 0, "the scene has blown up");
        Ok(())
    }
}

pub fn print(trials: &[Trial], rounds: usize, with_peers: bool) -> Result<()> {
    table::header(["Scene", "Engine", "1 thread (ms)", "2 threads (ms)", "Quality"]);
    for trial in trials {
        let peers = trial.peers.iter().filter(|peer| with_peers && Contestant::peers().contains(peer));
        for &engine in [Contestant::Plummet].iter().chain(peers) {
            engine.build()?;
            let [one, two] = [1, 2].map(|threads| {
                let runs = (0..rounds).map(|_| trial.run(engine, threads, !with_peers)).collect::<Result<Vec<_>>>()?;
                runs.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).context("there are no rounds")
            });
            let (one, two) = (one?, two?);
            let quality = format!("{} {}", number(one.1), trial.quality);
            table::row([trial.name.into(), engine.name().into(), number(one.0), number(two.0), quality]);
        }
    }
    Ok(())
}

impl Trial {
    fn run(&self, engine: Contestant, threads: usize, show_stages: bool) -> Result<Outcome> {
        if engine != Contestant::Plummet {
            let job = Job { scene: (self.scene)()?, steps: STEPS, frame_interval: 10, threads, substeps: None };
            let trace = engine.run(&job)?.context("a peer cannot load the scene")?;
            return Ok((mean_milliseconds(&trace.step_times), (self.judge)(&job.scene, &trace)));
        }
        let mut clock = Clock { threads, spent: Duration::ZERO, stages: StageTimes::default() };
        let (quality, each) = ((self.ours)(&mut clock)?, |time| milliseconds(time) / STEPS as f64);
        if show_stages {
            let stages = clock.stages.named().into_iter().map(|(name, time)| format!("{name} {}", number(each(time))));
            eprintln!("{}", stages.collect::<Vec<_>>().join(", "));
        }
        Ok((each(clock.spent), quality))
    }
}
