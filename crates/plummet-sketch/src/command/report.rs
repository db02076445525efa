//! What a run says of itself. Scripts depend on the names in the JSON.

use super::Options;
use super::contents::Contents;
use crate::{Player, Program, Stage};
use plummet_core::{Error, ErrorKind, Result};
use serde::Serialize;
use std::io::{self, Write};

#[derive(Serialize)]
struct Summary<'a> {
    steps: u64,
    time: f64,
    threads: usize,
    simd: &'static str,
    hash: String,
    step_ms: StepMilliseconds,
    joints: usize,
    warnings: &'a [String],
    #[serde(flatten)]
    contents: Contents<'a>,
}

#[derive(Serialize)]
struct StepMilliseconds {
    mean: f64,
    max: f64,
}

#[derive(Serialize)]
struct TraceLine<'a> {
    step: u64,
    time: f64,
    hash: String,
    #[serde(flatten)]
    contents: Contents<'a>,
}

fn summary(player: &Player) -> Summary<'_> {
    let (stage, steps, times) = (player.stage(), player.steps(), player.times());
    let mean = 1e3 * times.total.as_secs_f64() / steps.max(1) as f64;
    Summary {
        steps,
        time: steps as f64 / stage.hz,
        threads: stage.world.threads(),
        simd: stage.world.simd().name(),
        hash: player.hash_text(),
        step_ms: StepMilliseconds { mean, max: 1e3 * times.longest.as_secs_f64() },
        joints: stage.world.joints().count() + stage.world_2d.joints().count() + stage.folded_joints,
        warnings: &stage.warnings,
        contents: Contents::of(stage),
    }
}

/// The bodies as a summary lists them. Going through text keeps each `f32` as short as it is there.
pub fn bodies_json(stage: &Stage) -> serde_json::Value {
    serde_json::from_str(&json_line(&Contents::of(stage).bodies)).expect("what was just written reads back")
}

fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data serialises") + "\n"
}

pub(super) fn json(player: &Player) -> String {
    json_line(&summary(player))
}

pub(super) fn trace_line(player: &Player) -> String {
    let (step, stage) = (player.steps(), player.stage());
    json_line(&TraceLine {
        step,
        time: step as f64 / stage.hz,
        hash: player.hash_text(),
        contents: Contents::of(stage),
    })
}

pub(super) fn text(player: &Player, options: &Options) -> String {
    let Summary { steps, time, threads, simd, hash, step_ms, joints, contents, .. } = summary(player);
    let Contents { bodies, particles, soft_bodies, characters, ragdolls } = contents;
    let asleep = bodies.iter().filter(|body| body.asleep).count();
    let mut text = format!("{}: {steps} steps, {time:.2} s\n", player.name());
    text += &format!("  bodies  {} ({asleep} asleep)\n  joints  {joints}\n", bodies.len());
    let others = [
        ("particles", particles.len()),
        ("soft bodies", soft_bodies.len()),
        ("characters", characters.len()),
        ("ragdolls", ragdolls.len()),
    ]
    .into_iter();
    text.extend(others.filter(|&(_, count)| count > 0).map(|(kind, count)| format!("  also    {count} {kind}\n")));
    text +=
        &format!("  step    {:.3} ms mean, {:.3} ms at most (threads: {threads}, {simd})\n", step_ms.mean, step_ms.max);
    text += &format!("  hash    {hash}\n");
    text.extend(options.written_paths().map(|path| format!("  wrote   {}\n", path.display())));
    text
}

/// Prints the warnings after the first `told`, and returns how many there are in all.
pub(super) fn warn(player: &Player, told: usize) -> usize {
    let warnings = &player.stage().warnings;
    warnings.iter().skip(told).for_each(|warning| eprintln!("warning: {warning}"));
    warnings.len()
}

/// A sketch's name and purpose, with its parameters and keys.
pub fn describe(program: &Program) -> Result<String> {
    let player = Player::new(program)?;
    let stage = player.stage();
    let mut text = format!("{:<13} {}\n", program.name(), stage.about);
    for slot in &stage.params.slots {
        text += &format!("{:14}{:<26}{}\n", "", format!("--param {}={}", slot.name, slot.text()), slot.kind);
    }
    text.extend(stage.help.iter().map(|(keys, effect)| format!("{:14}{keys:<26}{effect}\n", "")));
    Ok(text)
}

/// Writes to standard output. A reader that has gone, as `head` does, is no failure.
pub fn print(text: &str) -> Result<()> {
    let mut output = io::stdout().lock();
    match output.write_all(text.as_bytes()).and_then(|()| output.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(ErrorKind::Io, format!("cannot write to standard output: {cause}")))
        }
        _ => Ok(()),
    }
}
