//! The command line that every sketch has. This module is public for the `plummet` command alone.

mod contents;
mod headless;
mod options;
mod report;

pub use options::Options;
pub use report::{bodies_json, describe, print};

use crate::export::OutputFile;
use crate::player::Machine;
use crate::take::Take;
use crate::{Player, Program, Sketch};
use clap::Parser;
use plummet_core::Result;
use std::process::ExitCode;

/// The length of a run that was given none, in seconds.
const DEFAULT_SECONDS: f64 = 5.0;

/// Runs a sketch as the command line says, with every option of `plummet run`. This is the whole of a `main`.
pub fn run<S: Sketch>() -> ExitCode {
    /// Runs the sketch in a window, or for a set time with none.
    #[derive(Parser)]
    struct Arguments {
        #[command(flatten)]
        options: Options,
    }
    let path = std::any::type_name::<S>().split('<').next().unwrap_or_default();
    let program = Program::new(path.rsplit("::").next().unwrap_or(path), S::setup);
    conclude(Arguments::parse().options.run(&program))
}

/// Tells of a failure, and gives the exit status.
pub fn conclude(outcome: Result<()>) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

impl Options {
    /// Whatever can be refused is refused before the first step, and files appear only after the last.
    pub fn run(&self, program: &Program) -> Result<()> {
        self.check_paths(program.name())?;
        let take = self.replay.as_deref().map(Take::read).transpose()?;
        let mut player = self.start(program, take.as_ref())?;
        let mut record = self.record_take.as_deref().map(OutputFile::create).transpose()?;
        let told = report::warn(&player, 0);

        let mut files = Vec::new();
        if let Some(steps) = self.length(&mut player, take.as_ref())? {
            files = headless::run(&mut player, self, steps)?;
        }
        if let Some(take) = take.filter(|take| take.steps == player.steps() && take.hash != player.hash_text()) {
            let causes = "the scene, a setting or the release differs";
            player.stage_mut().warn(format_args!("the take was recorded with the hash {}: {causes}", take.hash));
        }
        if let Some(file) = &mut record {
            file.write(&player.take().to_bytes())?;
        }
        OutputFile::commit(files.into_iter().chain(record).collect())?;
        report::warn(&player, told);
        print(&if self.json { report::json(&player) } else { report::text(&player, self) })
    }

    fn start(&self, program: &Program, take: Option<&Take>) -> Result<Player> {
        let machine = Machine { threads: self.threads.map(usize::from), simd: self.simd };
        if let Some(threads) = machine.threads {
            // Pictures are drawn on this pool. If the program has made its own, that one serves.
            rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().ok();
        }
        let settings = self.settings(take.map(|take| take.settings.clone()).unwrap_or_default());
        let script = take.map(|take| take.events.clone()).unwrap_or_default();
        let player = Player::start(program, settings, machine, script);
        let Some((path, take)) = self.replay.as_ref().zip(take) else { return player };
        let subject = format!("{} (a take of {})", path.display(), take.scene);
        let mut player = player.map_err(|error| error.about(&subject))?;
        if take.scene != program.name() {
            player.stage_mut().warn(format_args!("{subject} is being played on {}", program.name()));
        }
        Ok(player)
    }

    /// How many steps to take with no window; `None` if the run has just been had in one.
    fn length(&self, player: &mut Player, take: Option<&Take>) -> Result<Option<u64>> {
        let hz = player.stage().hz;
        let steps_in = |seconds: f64| (seconds * hz).round() as u64;
        if let Some(steps) = self.steps.or(self.seconds.map(steps_in)) {
            return Ok(Some(steps));
        }
        let recorded = take.map(|take| take.steps);
        let reason = if self.json || self.trace.is_some() || !self.out.is_empty() {
            recorded.is_none().then(|| "no --seconds or --steps given".into())
        } else {
            match self.show(player, recorded)? {
                Ok(()) => return Ok(None),
                Err(reason) => Some(format!("no window: {reason}")),
            }
        };
        let steps = recorded.unwrap_or(steps_in(DEFAULT_SECONDS));
        if let Some(reason) = reason {
            eprintln!("note: {reason}; running for {} s", (steps as f64 / hz * 1e3).round() / 1e3);
        }
        Ok(Some(steps))
    }

    /// Plays in a window until it is closed. The inner error says why there can be none.
    #[cfg(feature = "window")]
    fn show(&self, player: &mut Player, recorded: Option<u64>) -> Result<Result<(), String>> {
        match crate::window::Window::open(player.name(), self.picture_size(player)?) {
            Ok(window) => window.play(player, recorded, self.debug).map(Ok),
            Err(reason) => Ok(Err(reason)),
        }
    }

    #[cfg(not(feature = "window"))]
    fn show(&self, _: &mut Player, _: Option<u64>) -> Result<Result<(), String>> {
        Ok(Err("this build lacks the cargo feature `window`".into()))
    }
}
