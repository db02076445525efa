//! How long it takes to replace a body by a thousand pieces.

use anyhow::Result;
use plummet::d3::{Body, Fracture, Shape, World};
use std::time::{Duration, Instant};

const PIECES: usize = 1000;
/// Each round times this many seeds.
const SEEDS: usize = 5;

pub fn print(rounds: usize) -> Result<()> {
    println!("| Solid | Cells | Median ms for {PIECES} pieces |\n|---|---|---|");
    for (name, shape) in [("Box", Shape::cuboid(1.0, 1.0, 1.0)), ("Sphere", Shape::sphere(0.5))] {
        let even = Fracture::new(PIECES);
        for (cells, fracture) in [("Even", even), ("Round an impact", even.around([0.5, 0.0, 0.0]))] {
            let seeds = 0..(rounds * SEEDS) as u64;
            let mut times = seeds.map(|seed| time(&shape, fracture.seed(seed))).collect::<Result<Vec<_>>>()?;
            times.sort();
            println!("| {name} | {cells} | {:.1} |", times[times.len() / 2].as_secs_f64() * 1e3);
        }
    }
    Ok(())
}

fn time(shape: &Shape, fracture: Fracture) -> Result<Duration> {
    let mut world = World::new();
    let body = world.add_body(Body::dynamic(shape))?;
    let start = Instant::now();
    world.shatter(body, fracture)?;
    Ok(start.elapsed())
}
