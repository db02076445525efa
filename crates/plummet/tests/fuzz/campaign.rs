//! Runs of one seed after another, with a watch for those that hang.

use crate::dice::Range;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

pub const CALLS_IN_A_RUN: u64 = 500;
const USUAL_CALLS: u64 = 30_000;
/// Hundreds of times what a run takes.
const PATIENCE: Duration = Duration::from_secs(120);

fn setting(name: &str, usual: u64) -> u64 {
    std::env::var(name).map_or(usual, |text| text.parse().unwrap_or_else(|_| panic!("{name} is no whole number")))
}

/// Tries every seed, and then fails with those that did.
pub fn conduct(dimensions: usize, run: impl Fn(u64, Range)) {
    let (first, calls) = (setting("PLUMMET_FUZZ_SEED", 0), setting("PLUMMET_FUZZ_CALLS", USUAL_CALLS));
    let (started, starts) = channel();
    std::thread::spawn(move || watch(dimensions, &starts));
    let fails = |&seed: &u64| {
        started.send(seed).unwrap();
        let range = if seed % 2 == 0 { Range::Everyday } else { Range::Extreme };
        catch_unwind(AssertUnwindSafe(|| run(seed, range))).is_err()
    };
    let failed: Vec<u64> = (first..first + calls.div_ceil(CALLS_IN_A_RUN)).filter(fails).collect();
    assert!(failed.is_empty(), "the seeds {failed:?} fail");
}

/// A thread cannot be stopped, so a hang ends the process.
fn watch(dimensions: usize, starts: &Receiver<u64>) {
    let mut seed = 0;
    loop {
        match starts.recv_timeout(PATIENCE) {
            Ok(next) => seed = next,
            Err(RecvTimeoutError::Disconnected) => return,
            Err(RecvTimeoutError::Timeout) => break,
        }
    }
    // `eprintln` would be captured, and lost.
    _ = writeln!(std::io::stderr(), "seed {seed} hangs in {dimensions}D");
    std::process::exit(1);
}
