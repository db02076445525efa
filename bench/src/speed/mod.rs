//! The timed scenes, and the quality of their results.

pub mod actors;
pub mod chart;
pub mod city;
mod compare;
pub mod crowds;
pub mod fracture;
mod growth;
pub mod motion;
mod overlap;
mod quality;
mod report;
mod results;
pub mod saving;
pub mod scale;
pub mod scenes;
pub mod soft;
pub mod threads;
pub mod trial;
pub mod usda;

pub use compare::Comparison;

use crate::adapter;
use crate::table::number;
use anyhow::Result;
use bench_protocol::{Job, Scene};
use std::time::Duration;

pub const STEPS: usize = 300;

fn job(scene: Scene, threads: usize) -> Job {
    // Joint gaps are watched all along; everything else is judged at the end.
    let frame_interval = if scene.joints.is_empty() { STEPS } else { 10 };
    Job { scene, steps: STEPS, frame_interval, threads, substeps: None }
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

pub fn mean_milliseconds(times: &[Duration]) -> f64 {
    milliseconds(times.iter().sum()) / times.len() as f64
}

/// One run of Plummet in this process, where a profiler can see it.
pub struct Run {
    pub scene: String,
    pub threads: usize,
    pub steps: usize,
    pub substeps: Option<u32>,
    pub stages: bool,
}

impl Run {
    pub fn print(&self) -> Result<()> {
        let (scene, check) = scenes::by_name(&self.scene)?;
        let mut job = Job { steps: self.steps, substeps: self.substeps, ..job(scene, self.threads) };
        if self.steps != STEPS {
            job.frame_interval = self.steps;
        }
        let trace = bench_protocol::run(&job, &mut *adapter::load(&job)?);
        let line = |name: &str, value: f64| println!("{name:<24}{}", number(value));
        line("mean step (ms)", mean_milliseconds(&trace.step_times));
        line("slowest step (ms)", trace.step_times.iter().copied().map(milliseconds).fold(0.0, f64::max));
        for (stage, time) in trace.stages.iter().filter(|_| self.stages) {
            line(&format!("  {stage}"), milliseconds(*time) / self.steps as f64);
        }
        for (figure, value) in quality::figures(&job.scene, &check, &trace) {
            line(figure.name(), value);
        }
        line("mean height (mm)", 1e3 * quality::mean_height(&job.scene, &trace));
        if !job.scene.rays.is_empty() {
            line("all rays (ms)", milliseconds(trace.ray_time));
            line("rays that hit", trace.ray_hits.len() as f64);
        }
        Ok(())
    }
}
