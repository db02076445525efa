//! Measures the speed and accuracy of Plummet beside other engines.

mod adapter;
mod mechanics;
mod speed;
mod table;

use anyhow::{Result, bail};
use pico_args::Arguments;
use std::io;
use std::num::NonZeroUsize;

const USAGE: &str = "\
usage: plummet-bench COMMAND

run SCENE       One run of Plummet, for profiling
    --threads N, --steps N, --substeps N
    --stages    Also print the time of each stage
--usda SCENE    Write a scene as UsdPhysics text

Scenes: pyramid, pyramids, pile, terrain, net";

fn main() -> Result<()> {
    let mut args = Arguments::from_env();
    if let Some(name) = args.opt_value_from_str::<_, String>("--usda")? {
        finish(args)?;
        let (scene, _) = speed::scenes::by_name(&name)?;
        return Ok(speed::usda::write(&scene, &mut io::BufWriter::new(io::stdout()))?);
    }
    match args.subcommand()?.as_deref() {
        Some("run") => {
            let run = speed::Run {
                threads: count(&mut args, "--threads", 1)?,
                steps: count(&mut args, "--steps", speed::STEPS)?,
                substeps: args.opt_value_from_str("--substeps")?,
                stages: args.contains("--stages"),
                scene: args.free_from_str()?,
            };
            finish(args)?;
            run.print()
        }
        _ => bail!(USAGE),
    }
}

fn count(args: &mut Arguments, option: &'static str, default: usize) -> Result<usize> {
    Ok(args.opt_value_from_str(option)?.map_or(default, NonZeroUsize::get))
}

fn finish(args: Arguments) -> Result<()> {
    match args.finish().first() {
        Some(extra) => bail!("unexpected argument {extra:?}\n\n{USAGE}"),
        None => Ok(()),
    }
}
