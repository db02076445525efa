//! Whether gravitation and graph layout fit a frame, and how their times grow with the count.

use super::growth::{self, Scene, THREADS, mean_step};
use anyhow::Result;
use plummet::motion::{Cluster, Disk, ForceLayout, NBody};

const STEPS: usize = 120;

pub fn print(rounds: usize) -> Result<()> {
    let scenes: [(&str, usize, Scene); 3] = [
        ("Disk", 30_000, |count| gravity(NBody::disk(Disk::new(count, [0.0, 0.0], 400.0))?)),
        ("Collapsing cluster", 30_000, |count| {
            gravity(NBody::cluster(Cluster::new(count, [0.0, 0.0], 400.0).mass(1e7 / count as f32))?)
        }),
        ("Layout", 10_000, layout),
    ];
    growth::print(&scenes, rounds)
}

fn gravity(mut system: NBody) -> Result<f64> {
    system.set_threads(THREADS)?;
    mean_step(STEPS, || Ok(system.step(1.0 / 60.0)?))
}

/// A lattice with two edges to a node, from its first tangle until it has cooled.
fn layout(count: usize) -> Result<f64> {
    let side = count.isqrt();
    let (across, down) =
        ((1..count).filter(|i| i % side != 0).map(|i| (i - 1, i)), (side..count).map(|i| (i - side, i)));
    let mut layout = ForceLayout::new(count, across.chain(down), [[0.0, 0.0], [1000.0, 1000.0]])?;
    layout.set_threads(THREADS)?;
    layout.set_cooling_steps(STEPS as u32 + 1)?;
    mean_step(STEPS, || {
        layout.step();
        Ok(())
    })
}
