//! A run with no window, on a fixed clock.

use super::{Options, report};
use crate::Player;
use crate::export::{Exports, OutputFile};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use plummet_core::Result;

/// Keeps a frame that falls on a step, but for rounding, from slipping to the next. In steps.
const SLACK: f64 = 1e-6;

/// Returns the files that it wrote, for committing.
pub(super) fn run(player: &mut Player, options: &Options, steps: u64) -> Result<Vec<OutputFile>> {
    let mut exports = Exports::open(&options.out, player.stage(), options.picture_size(player)?, options.fps)?;
    let mut trace = options.trace.as_deref().map(OutputFile::create).transpose()?;
    let steps_per_frame = player.stage().hz / f64::from(options.fps);
    // A frame lasts until the next, so none starts at the very end.
    let frames = ((steps as f64 - SLACK) / steps_per_frame).ceil().max(1.0) as u64;
    let frames = if exports.is_animated() { 0..frames } else { 0..0 };
    let mut frames = frames.map(|frame| frame as f64 * steps_per_frame).peekable();
    let progress = progress_bar(steps);
    for step in 0..=steps {
        if step > 0 {
            player.step()?;
            progress.inc(1);
            if let Some(trace) = &mut trace {
                trace.write(report::trace_line(player).as_bytes())?;
            }
        }
        while let Some(due) = frames.next_if(|&due| due <= step as f64 + SLACK) {
            let list = player.draw((1.0 - (step as f64 - due)).min(1.0) as f32, options.debug)?;
            exports.add_frame(&list, &player.stage().world)?;
        }
    }
    let mut files = Vec::new();
    if !exports.is_empty() {
        files = exports.finish(&player.draw(1.0, options.debug)?, player.stage())?;
    }
    Ok(files.into_iter().chain(trace).collect())
}

/// It shows only on a terminal.
fn progress_bar(steps: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("[{bar:40}] step {pos} of {len}, {eta} left").expect("the template is sound");
    ProgressBar::new(steps).with_style(style.progress_chars("=> ")).with_finish(ProgressFinish::AndClear)
}
