//! Checkpoints and snapshots of a settled pile, beside Rapier's world through serde.

use super::milliseconds;
use super::scenes::{bin, mixed};
use crate::contestant::Contestant;
use crate::table::{self, number};
use anyhow::{Context, Result, bail};
use bench_protocol::{Job, Saving, Scene};

const SETTLING: usize = 180;

pub fn print() -> Result<()> {
    let has_avx2 = Contestant::peers().contains(&Contestant::RapierSimd8);
    let rapier = if has_avx2 { Contestant::RapierSimd8 } else { Contestant::Rapier };
    rapier.build()?;
    table::header(["Bodies", "Way", "Save (ms)", "Restore (ms)", "Size (kB)", "Against Rapier"]);
    for (count, side) in [(1000, 8), (10_000, 25)] {
        let mut bodies = bin(0.7 * side as f32 + 0.3, 30.0);
        bodies.extend(mixed(count, side, 1.4, 1.0));
        let scene = Scene { saves: true, ..Scene::of(bodies) };
        let job = Job { scene, steps: SETTLING, frame_interval: SETTLING, threads: 2, substeps: None };
        let [ours, theirs] =
            [Contestant::Plummet, rapier].map(|engine| engine.run(&job)?.context("the pile does not load"));
        let (ours, theirs) = (ours?.savings, theirs?.savings);
        let ([checkpoint, snapshot], [serde]) = (&ours[..], &theirs[..]) else { bail!("an engine has not saved") };
        let speed = milliseconds(serde.save + serde.restore) / milliseconds(checkpoint.save + checkpoint.restore);
        let size = snapshot.bytes as f64 / serde.bytes as f64;
        row(count, "Checkpoint", checkpoint, table::judged(speed >= 10.0, &format!("{speed:.1} times as fast")));
        row(count, "Snapshot", snapshot, table::judged(size <= 1.0 / 3.0, &format!("{size:.2} of the size")));
        row(count, rapier.name(), serde, String::new());
    }
    Ok(())
}

fn row(count: usize, way: &str, saving: &Saving, verdict: String) {
    let [save, restore] = [saving.save, saving.restore].map(|time| number(milliseconds(time)));
    let size = if saving.bytes > 0 { number(saving.bytes as f64 / 1e3) } else { String::new() };
    table::row([count.to_string(), way.into(), save, restore, size, verdict]);
}
