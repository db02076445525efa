//! The one loop that times every engine, and the pipe to an engine in another process.

use crate::{Body, Quat, Scene, V3};
use serde::{Deserialize, Serialize};
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub const RAY_LENGTH: f32 = 50.0;

/// A world that holds a scene, on the engine's default settings.
pub trait Engine {
    /// Advances by [`DT`](crate::DT).
    fn step(&mut self);
    /// `body` indexes [`Scene::bodies`].
    fn state(&self, body: usize) -> State;
    /// Removes a body, and adds this one in its place. An engine that cannot does not load a scene with churn.
    fn replace(&mut self, _body: usize, _new: &Body) {}
    /// The distance to the closest hit within [`RAY_LENGTH`]. Flat scenes cast none.
    fn cast_ray(&self, _origin: V3, _direction: V3) -> Option<f32> {
        None
    }
    /// The points of the scene's cloth, row by row.
    fn cloth(&self) -> Option<Vec<V3>> {
        None
    }
    /// Saves the world, steps it, and goes back, in each way that it has.
    fn save_and_restore(&mut self) -> Vec<Saving> {
        Vec::new()
    }
    /// The time spent in each stage of all steps so far, if the engine reports it.
    fn stages(&self) -> Vec<(String, Duration)> {
        Vec::new()
    }
}

/// Nothing if the engine lacks a feature that the scene needs.
pub type Loaded = Option<Box<dyn Engine>>;

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct State {
    pub position: [f64; 3],
    pub rotation: Quat,
    pub velocity: V3,
    pub spin: V3,
    pub asleep: bool,
}

impl State {
    /// Of a body in the plane z = 0.
    pub fn flat([x, y]: [f64; 2], angle: f32, [vx, vy]: [f32; 2], spin: f32, asleep: bool) -> Self {
        let (sin, cos) = (0.5 * angle).sin_cos();
        Self {
            position: [x, y, 0.0],
            rotation: [0.0, 0.0, sin, cos],
            velocity: [vx, vy, 0.0],
            spin: [0.0, 0.0, spin],
            asleep,
        }
    }
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Job {
    pub scene: Scene,
    pub steps: usize,
    /// Steps from one recorded frame to the next.
    pub frame_interval: usize,
    pub threads: usize,
    /// Replaces the engine's default.
    pub substeps: Option<u32>,
}

/// One way of saving a world.
#[derive(Deserialize, Serialize)]
pub struct Saving {
    pub save: Duration,
    pub restore: Duration,
    /// Zero if it is not a file.
    pub bytes: usize,
}

impl Saving {
    /// The best of a few turns. A step comes before each save and each restore, as in a game that rolls back.
    pub fn time<E: Engine, T>(
        engine: &mut E,
        mut save: impl FnMut(&E) -> T,
        mut restore: impl FnMut(&mut E, T) -> usize,
    ) -> Self {
        let turn = |_| {
            engine.step();
            let start = Instant::now();
            let (saved, save) = (save(engine), start.elapsed());
            engine.step();
            let start = Instant::now();
            Self { bytes: restore(engine, saved), restore: start.elapsed(), save }
        };
        (0..8).map(turn).min_by_key(|turn| turn.save + turn.restore).expect("there are turns")
    }
}

#[derive(Default, Deserialize, Serialize)]
pub struct Trace {
    pub savings: Vec<Saving>,
    pub step_times: Vec<Duration>,
    /// Every body's state at the start, and after each interval.
    pub frames: Vec<Vec<State>>,
    /// The cloth's points after each interval.
    pub cloths: Vec<Vec<V3>>,
    pub ray_time: Duration,
    pub ray_hits: Vec<f32>,
    pub stages: Vec<(String, Duration)>,
    /// The most bytes of data that the process has had in memory, beyond those before the load. The program's code is
    /// left out. Zero but under [`serve`] on Linux.
    pub memory: usize,
}

/// Runs a job in this process.
pub fn run(job: &Job, engine: &mut dyn Engine) -> Trace {
    let frame = |engine: &dyn Engine| (0..job.scene.bodies.len()).map(|body| engine.state(body)).collect();
    let mut trace = Trace { frames: vec![frame(engine)], ..Trace::default() };
    let mut turns = job.scene.bodies.iter().enumerate().filter(|(_, body)| body.dynamic).cycle();
    for step in 1..=job.steps {
        let start = Instant::now();
        turns.by_ref().take(job.scene.churn).for_each(|(index, body)| engine.replace(index, body));
        engine.step();
        trace.step_times.push(start.elapsed());
        if step % job.frame_interval == 0 {
            trace.frames.push(frame(engine));
            trace.cloths.extend(engine.cloth());
        }
    }
    if job.scene.saves {
        trace.savings = engine.save_and_restore();
    }
    trace.ray_hits.reserve(job.scene.rays.len());
    let start = Instant::now();
    trace.ray_hits.extend(job.scene.rays.iter().filter_map(|&(origin, direction)| engine.cast_ray(origin, direction)));
    Trace { ray_time: start.elapsed(), stages: engine.stages(), ..trace }
}

/// One of Linux's figures for this process, in bytes.
fn memory(figure: &str) -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kibibytes = status.lines().find_map(|line| line.strip_prefix(figure)?.split_whitespace().next()?.parse().ok());
    kibibytes.unwrap_or(0) * 1024
}

/// Answers [`ask`]: reads one job from standard input and writes its trace to standard output.
pub fn serve(load: impl FnOnce(&Job) -> io::Result<Loaded>) -> io::Result<()> {
    let mut request = Vec::new();
    io::stdin().read_to_end(&mut request)?;
    let job: Job = postcard::from_bytes(&request).map_err(io::Error::other)?;
    let before = memory("RssAnon:");
    let mut trace = load(&job)?.map(|mut engine| run(&job, &mut *engine));
    if let Some(trace) = &mut trace {
        let frames = trace.frames.len() * job.scene.bodies.len() * size_of::<State>();
        trace.memory = memory("VmHWM:").saturating_sub(memory("RssFile:") + before + frames);
    }
    let mut out = io::stdout();
    out.write_all(&postcard::to_stdvec(&trace).map_err(io::Error::other)?)?;
    out.flush()
}

/// Runs a job in a fresh process that calls [`serve`]. Gives nothing if its engine cannot load the scene.
pub fn ask(program: &mut Command, job: &Job) -> io::Result<Option<Trace>> {
    let request = postcard::to_stdvec(job).map_err(io::Error::other)?;
    let mut child = program.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let sent = child.stdin.take().expect("the input is piped").write_all(&request);
    let output = child.wait_with_output()?;
    if !output.status.success() {
        return Err(io::Error::other(output.status.to_string()));
    }
    sent?;
    postcard::from_bytes(&output.stdout).map_err(io::Error::other)
}
