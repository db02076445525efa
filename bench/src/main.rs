//! Measures the speed and accuracy of Plummet beside other engines.

mod accuracy;
mod adapter;
mod adapter_2d;
mod contestant;
mod mechanics;
mod speed;
mod table;

use anyhow::{Result, anyhow, bail};
use pico_args::Arguments;
use std::io;
use std::num::NonZeroUsize;
use std::str::FromStr;

const ROUNDS: usize = 3;
const USAGE: &str = "\
usage: plummet-bench COMMAND

compare         Time Plummet and its peers, and judge the quality of the results
    --scenes A,B, --threads 1,2, --rounds 3
    --without jolt,rapier   Leave out peers: box3d, rapier, rapiersimd8, jolt
    --reuse     Run only Plummet, against the peers' saved results
    --quick     Leave out the runs with 32 substeps
scale           Time and memory from 10 to 100,000 bodies and under churn, beside Box3D
    --scenes A,B, --threads 1, --rounds 3, --alone
chart           The results that `compare` has saved, as SVG
threads         What more threads gain, and the serial share of a step (--scenes A,B, --rounds 3)
worlds          1,000 small worlds on threads of the user's (--rounds 3)
city            What 10,000 sleeping bodies and 100,000 static ones add to a step (--rounds 3)
fracture        How long a body takes to break into 1,000 pieces (--rounds 3)
motion          Gravitating bodies and graph layout, at three counts each (--rounds 3)
crowds          Colliding discs and soft bodies in 2D, at three counts each (--rounds 3)
actors          Ragdolls and characters beside the peers, and cars (--rounds 3)
    --alone     Without the peers
soft            A cloth beside Rapier's, and ropes (--rounds 3, --alone)
saving          Checkpoints and snapshots of piles, beside Rapier
accuracy        The accuracy tables
    --alone     Without the peers
cost            What the hard accuracy scenes cost Plummet (--rounds 3)
run SCENE       One run of Plummet, for profiling
    --threads N, --steps N, --substeps N
    --stages    Also print the time of each stage
--usda SCENE    Write a scene as UsdPhysics text

Scenes: pyramid, pyramids, pile, terrain, net, washer, rain, pile-COUNT, pyramids-COUNT; in 2D, pyramid2d and pile2d";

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
        Some("compare") => {
            let threads = list::<NonZeroUsize>(&mut args, "--threads", "1,2")?;
            let comparison = speed::Comparison {
                scenes: list(&mut args, "--scenes", &speed::scenes::NAMES.join(","))?,
                threads: threads.into_iter().map(NonZeroUsize::get).collect(),
                rounds: count(&mut args, "--rounds", ROUNDS)?,
                without: list(&mut args, "--without", "")?,
                reuse: args.contains("--reuse"),
                quick: args.contains("--quick"),
            };
            finish(args)?;
            comparison.print()
        }
        Some("accuracy") => {
            let alone = args.contains("--alone");
            finish(args)?;
            accuracy::print(!alone)
        }
        Some("scale") => {
            let scenes = list::<String>(&mut args, "--scenes", speed::scale::SCENES)?;
            let (threads, alone) = (count(&mut args, "--threads", 1)?, args.contains("--alone"));
            speed::scale::print(&scenes, threads, only_rounds(args)?, !alone)
        }
        Some("chart") => finish(args).and_then(|()| speed::chart::print()),
        Some("threads") => {
            let scenes = list::<String>(&mut args, "--scenes", speed::threads::SCENES)?;
            speed::threads::print(&scenes, only_rounds(args)?)
        }
        Some("worlds") => speed::threads::print_small_worlds(only_rounds(args)?),
        Some("city") => speed::city::print(only_rounds(args)?),
        Some("fracture") => speed::fracture::print(only_rounds(args)?),
        Some("crowds") => speed::crowds::print(only_rounds(args)?),
        Some(name @ ("actors" | "soft")) => {
            let trials: &[_] = if name == "soft" { &speed::soft::TRIALS } else { &speed::actors::TRIALS };
            let alone = args.contains("--alone");
            speed::trial::print(trials, only_rounds(args)?, !alone)
        }
        Some("saving") => finish(args).and_then(|()| speed::saving::print()),
        Some("motion") => speed::motion::print(only_rounds(args)?),
        Some("cost") => accuracy::cost::print(only_rounds(args)?),
        // How this program runs Plummet in a fresh process, as it does the peers.
        Some("serve") => Ok(bench_protocol::serve(|job| Ok(Some(adapter::load(job).map_err(io::Error::other)?)))?),
        _ => bail!(USAGE),
    }
}

fn count(args: &mut Arguments, option: &'static str, default: usize) -> Result<usize> {
    Ok(args.opt_value_from_str(option)?.map_or(default, NonZeroUsize::get))
}

fn list<T: FromStr>(args: &mut Arguments, option: &'static str, default: &str) -> Result<Vec<T>> {
    let text = args.opt_value_from_str::<_, String>(option)?.unwrap_or(default.into());
    text.split(',').map(|item| item.parse().map_err(|_| anyhow!("{option} cannot take `{item}`"))).collect()
}

fn only_rounds(mut args: Arguments) -> Result<usize> {
    let rounds = count(&mut args, "--rounds", ROUNDS)?;
    finish(args).map(|()| rounds)
}

fn finish(args: Arguments) -> Result<()> {
    match args.finish().first() {
        Some(extra) => bail!("unexpected argument {extra:?}\n\n{USAGE}"),
        None => Ok(()),
    }
}
