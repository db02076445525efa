//! Runs a sketch a step at a time, and keeps what it takes to run it again.

use crate::draw::{Canvas, DrawList, Shelf};
use crate::input::{Event, Key};
use crate::take::{Settings, Take};
use crate::{Program, Sketch, Stage};
use plummet::d3::Simd;
use plummet_core::Result;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// The choices that change only how fast a run goes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Machine {
    pub threads: Option<usize>,
    pub simd: Option<Simd>,
}

/// How long steps have taken.
#[derive(Clone, Copy, Default)]
pub(crate) struct StepTimes {
    pub total: Duration,
    pub longest: Duration,
}

/// A sketch that has been set up. Use one to test a sketch, or to step it from a program of your own.
pub struct Player {
    program: Program,
    settings: Settings,
    machine: Machine,
    sketch: Box<dyn Sketch>,
    stage: Stage,
    shelf: Shelf,
    /// Through any restarts.
    steps: u64,
    times: StepTimes,
    /// What has happened, and what a take has yet to make happen, each with its step.
    past: Vec<(u64, Event)>,
    script: VecDeque<(u64, Event)>,
}

impl Player {
    /// Sets a sketch up with its default parameters, at 60 steps a second.
    pub fn new(program: &Program) -> Result<Self> {
        Self::start(program, Settings::default(), Machine::default(), Vec::new())
    }

    pub(crate) fn start(
        program: &Program,
        settings: Settings,
        machine: Machine,
        script: Vec<(u64, Event)>,
    ) -> Result<Self> {
        let (sketch, stage) = set_up(program, &settings, machine)?;
        stage.params.check_requests()?;
        let (shelf, times, past) = Default::default();
        let (program, script) = (program.clone(), script.into());
        let mut player = Self { program, settings, machine, sketch, stage, shelf, steps: 0, times, past, script };
        player.follow_script()?;
        Ok(player)
    }

    /// The sketch's world and surroundings.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// The same, to change.
    pub fn stage_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }

    /// Updates the sketch and steps its worlds.
    pub fn step(&mut self) -> Result<()> {
        let (began, dt) = (Instant::now(), self.stage.dt());
        self.sketch.update(&mut self.stage)?;
        self.stage.params.check()?;
        self.stage.world.step(dt)?;
        self.stage.world_2d.step(dt)?;
        let took = began.elapsed();
        self.times = StepTimes { total: self.times.total + took, longest: self.times.longest.max(took) };
        self.stage.gather_warnings();
        self.stage.input.end_step(dt);
        self.stage.steps += 1;
        self.steps += 1;
        self.follow_script()
    }

    /// The hash of the worlds and of the sketch's own state.
    pub fn hash(&self) -> u64 {
        self.stage.world.hash() ^ self.stage.world_2d.hash() ^ self.sketch.state_hash()
    }

    /// Puts a key down, or lets it up.
    pub fn set_key(&mut self, key: Key, down: bool) -> Result<()> {
        self.apply(if down { Event::KeyDown(key) } else { Event::KeyUp(key) })
    }

    /// Moves the pointer to a place on the canvas, with its button then down or up.
    pub fn set_mouse(&mut self, position: [f32; 2], down: bool) -> Result<()> {
        self.apply(Event::MouseMove(position))?;
        if down == self.stage.input.mouse.held {
            return Ok(());
        }
        self.apply(if down { Event::MouseDown } else { Event::MouseUp })
    }

    /// Sets a parameter as `--param` spells it, and restarts the sketch if its setup reads that one.
    pub fn set_param(&mut self, name: &str, value: &str) -> Result<()> {
        self.apply(Event::Param { name: name.into(), value: value.into() })
    }

    pub(crate) fn apply(&mut self, event: Event) -> Result<()> {
        let input = &mut self.stage.input;
        match &event {
            &Event::KeyDown(key) => input.key_down(key),
            &Event::KeyUp(key) => input.key_up(key),
            &Event::MouseMove(position) => input.mouse.position = position,
            Event::MouseDown => input.mouse_down(),
            Event::MouseUp => input.mouse_up(),
            &Event::View(view) => self.stage.view = view,
            Event::Param { name, value } => {
                let old = self.stage.params.text_of(name)?;
                if self.stage.params.set(name, value)? {
                    self.restart().inspect_err(|_| _ = self.stage.params.set(name, &old))?;
                }
            }
            Event::Restart => self.restart()?,
        }
        // Of several moves in a row between two steps, a sketch sees only the last.
        let superseded = |(step, last): &mut (u64, Event)| {
            let moves =
                matches!((last, &event), (Event::MouseMove(_), Event::MouseMove(_)) | (Event::View(_), Event::View(_)));
            moves && *step == self.steps
        };
        self.past.pop_if(superseded);
        self.past.push((self.steps, event));
        Ok(())
    }

    /// Keeps the parameters, the view and whatever is held down.
    fn restart(&mut self) -> Result<()> {
        let settings = Settings { params: self.stage.params.values(), ..self.settings.clone() };
        let (sketch, mut stage) = set_up(&self.program, &settings, self.machine)?;
        (stage.view, stage.input) = (self.stage.view, self.stage.input.clone());
        stage.input.end_step(0.0);
        stage.input.idle = None;
        (self.sketch, self.stage) = (sketch, stage);
        Ok(())
    }

    fn follow_script(&mut self) -> Result<()> {
        while let Some((step, event)) = self.script.pop_front_if(|(step, _)| *step <= self.steps) {
            self.apply(event).map_err(|error| error.about(format_args!("the take, at step {step}")))?;
        }
        Ok(())
    }

    /// `blend` runs from 0 at the step before the last to 1 at the last.
    pub(crate) fn draw(&mut self, blend: f32, debug: bool) -> Result<DrawList> {
        let time = ((self.steps as f64 - 1.0 + f64::from(blend)) / self.settings.hz).max(0.0);
        let mut canvas = Canvas::new(&self.stage, &mut self.shelf, blend, time)?;
        self.sketch.draw(&mut canvas)?;
        if debug {
            canvas.debug_lines();
        }
        canvas.finish()
    }

    pub(crate) fn name(&self) -> &str {
        self.program.name()
    }

    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    pub(crate) fn times(&self) -> StepTimes {
        self.times
    }

    pub(crate) fn hash_text(&self) -> String {
        format!("{:016x}", self.hash())
    }

    pub(crate) fn take(&self) -> Take {
        let (scene, settings) = (self.name().into(), self.settings.clone());
        Take { scene, settings, steps: self.steps, hash: self.hash_text(), events: self.past.clone() }
    }
}

/// The command line has the last word, so its choices are made after the sketch's.
fn set_up(program: &Program, settings: &Settings, machine: Machine) -> Result<(Box<dyn Sketch>, Stage)> {
    let mut stage = Stage::new(settings);
    let sketch = (program.setup)(&mut stage);
    stage.params.end_setup()?;
    stage.gather_warnings();
    let (sketch, is_2d) = (sketch?, stage.is_2d());
    macro_rules! choose {
        ($world:expr, $has_ground:expr) => {
            machine.threads.map_or(Ok(()), |threads| $world.set_threads(threads))?;
            machine.simd.into_iter().for_each(|simd| $world.set_simd(simd));
            settings.substeps.map_or(Ok(()), |substeps| $world.set_substeps(substeps))?;
            settings.ground.filter(|_| $has_ground).map(|height| $world.set_ground(height)).transpose()?;
            $world.set_sleeping($world.sleeping() && !settings.no_sleep);
        };
    }
    choose!(stage.world, !is_2d);
    choose!(stage.world_2d, is_2d);
    Ok((sketch, stage))
}
