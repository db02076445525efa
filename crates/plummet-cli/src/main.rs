//! The `plummet` command.

mod inspect;
mod load;

use clap::{Parser, Subcommand};
use plummet::Result;
use plummet_sketch::command::{Options, conclude, describe, print};
use std::path::PathBuf;
use std::process::ExitCode;

/// Runs, draws and inspects physics scenes.
#[derive(Parser)]
#[command(name = "plummet", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the gallery's scenes, with their parameters and keys
    List,
    /// Tell what a scene file or a snapshot holds, and what would be left out
    Inspect {
        /// A USD file, a glTF file or a snapshot
        file: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Run a scene in a window, or for a set time with none
    Run {
        /// A gallery scene's name, a USD file, a glTF file or a snapshot
        scene: PathBuf,
        #[command(flatten)]
        options: Box<Options>,
    },
    #[command(name = load::READER, hide = true)]
    Read { file: PathBuf },
}

fn main() -> ExitCode {
    conclude(match Arguments::parse().command {
        Command::List => list(),
        Command::Inspect { file, json } => inspect::inspect(&file, json),
        Command::Run { scene, options } => load::program(&scene).and_then(|program| options.run(&program)),
        Command::Read { file } => load::serve(&file),
    })
}

fn list() -> Result<()> {
    let scenes = plummet_gallery::scenes().iter().map(describe).collect::<Result<Vec<_>>>()?;
    print(&scenes.join("\n"))
}
