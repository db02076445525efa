//! Runs one job for `plummet-bench` on the engine that its argument names.
//!
//! A process makes just one world, so the adapters do not free theirs.

#[cfg(feature = "box2d")]
mod box2d;
#[cfg(feature = "box3d")]
mod box3d;
#[cfg(feature = "jolt")]
mod jolt;
#[cfg(feature = "rapier")]
mod rapier;
#[cfg(feature = "rapier")]
mod rapier_walkers;

use bench_protocol::{Job, Loaded};
use std::{env, io};

type Load = fn(&Job) -> Loaded;

const ENGINES: &[(&str, Load)] = &[
    #[cfg(feature = "box2d")]
    ("box2d", box2d::load),
    #[cfg(feature = "box3d")]
    ("box3d", box3d::load),
    #[cfg(feature = "jolt")]
    ("jolt", jolt::load),
    #[cfg(feature = "rapier")]
    ("rapier", rapier::load),
];

fn main() -> io::Result<()> {
    let name = env::args().nth(1).unwrap_or_default();
    match ENGINES.iter().find(|(engine, _)| *engine == name) {
        Some((_, load)) => bench_protocol::serve(|job| Ok(load(job))),
        None => Err(io::Error::other(format!("no engine `{name}` is compiled in"))),
    }
}
