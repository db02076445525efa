//! The flags of `plummet run`. Scripts depend on their names.

use crate::Player;
use crate::export::{Destination, check_size};
use crate::take::Settings;
use clap::value_parser;
use plummet::d3::Simd;
use plummet_core::{Error, ErrorKind, Result};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

/// How to run a sketch.
#[derive(clap::Args)]
pub struct Options {
    /// Run this long with no window, on a fixed clock
    #[arg(long, value_name = "S", conflicts_with = "steps", allow_negative_numbers = true, value_parser = number(0.0..=1e9))]
    pub(super) seconds: Option<f64>,
    /// Run this many steps with no window; 0 reports the scene as loaded
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(super) steps: Option<u64>,
    /// Steps per second [default: 60]
    #[arg(long, value_name = "H", allow_negative_numbers = true, value_parser = number(Settings::RATES))]
    hz: Option<f64>,
    /// Substeps per step, in place of the world's own
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    substeps: Option<u32>,
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=64))]
    pub(super) threads: Option<u8>,
    /// Vector instructions: auto, baseline, or a level such as avx2 [default: auto]
    #[arg(long, value_name = "LEVEL", value_parser = Simd::named)]
    pub(super) simd: Option<Simd>,
    /// Let nothing fall asleep
    #[arg(long)]
    no_sleep: bool,
    /// Add a floor at this height
    #[arg(long, value_name = "Y", allow_negative_numbers = true, value_parser = number(-1e9..=1e9))]
    ground: Option<f64>,
    /// Set a parameter of the scene; repeatable
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    param: Vec<(String, String)>,
    /// Start the scene's random numbers and noise from this [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Save the run's keys, mouse and parameter changes
    #[arg(long, value_name = "FILE")]
    pub(super) record_take: Option<PathBuf>,
    /// Play back a take, with the settings that it was recorded with
    #[arg(long, value_name = "FILE")]
    pub(super) replay: Option<PathBuf>,
    /// Write the last frame (.png), a video (.gif .mp4), baked animation (.glb .usda) or the last state
    /// (.plummet); repeatable
    #[arg(long, value_name = "FILE", value_parser = Destination::parse)]
    pub(super) out: Vec<Destination>,
    /// The size of pictures and of the window [default: the scene's, mostly 960x540]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u16; 2]>,
    /// Frames per second of videos and baked animation
    #[arg(long, value_name = "F", default_value_t = 30, value_parser = value_parser!(u32).range(1..=240))]
    pub(super) fps: u32,
    /// Draw colliders, contacts and joints over the picture
    #[arg(long)]
    pub(super) debug: bool,
    /// Print the summary as JSON, alone on standard output
    #[arg(long)]
    pub(super) json: bool,
    /// Write a line of JSON after each step
    #[arg(long, value_name = "FILE")]
    pub(super) trace: Option<PathBuf>,
}

impl Options {
    /// `base`, with whatever the flags say in place of its own.
    pub(super) fn settings(&self, base: Settings) -> Settings {
        Settings {
            hz: self.hz.unwrap_or(base.hz),
            substeps: self.substeps.or(base.substeps),
            no_sleep: self.no_sleep || base.no_sleep,
            ground: self.ground.or(base.ground),
            seed: self.seed.unwrap_or(base.seed),
            params: [base.params, self.param.clone()].concat(),
        }
    }

    pub(super) fn picture_size(&self, player: &Player) -> Result<[u16; 2]> {
        let size @ [width, height] = self.size.unwrap_or(player.stage().size);
        check_size(size)
            .map_err(|rule| Error::new(ErrorKind::InvalidValue, format!("the canvas is {width}x{height}: {rule}")))
    }

    pub(super) fn written_paths(&self) -> impl Iterator<Item = &Path> {
        self.out.iter().map(|out| &out.path).chain(&self.trace).chain(&self.record_take).map(PathBuf::as_path)
    }

    /// Refuses to write over the run's own input, or to write one file twice.
    pub(super) fn check_paths(&self, scene: &str) -> Result<()> {
        let inputs = self.replay.as_deref().into_iter().chain([Path::new(scene)]).filter(|path| path.is_file());
        let mut used: Vec<(PathBuf, &str)> = inputs.map(|path| (resolve(path), "the run reads it")).collect();
        for path in self.written_paths() {
            let resolved = resolve(path);
            if let Some((_, clash)) = used.iter().find(|(other, _)| *other == resolved) {
                return Err(Error::new(ErrorKind::InvalidValue, format!("cannot write {}: {clash}", path.display())));
            }
            used.push((resolved, "it is named as an output twice"));
        }
        Ok(())
    }
}

/// One spelling for all the ways to name a file, which need not exist yet.
fn resolve(path: &Path) -> PathBuf {
    let within_folder = || Some(Path::new(".").join(path.parent()?).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(within_folder).unwrap_or_else(|| path.into())
}

fn number(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let value = text.parse().ok().filter(|value| range.contains(value));
        value.ok_or_else(|| format!("it must be a number from {} to {}", range.start(), range.end()))
    }
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.into(), value.into())).ok_or("it must read NAME=VALUE")
}

fn size(text: &str) -> Result<[u16; 2], String> {
    let (width, height) = text.split_once(['x', 'X']).ok_or("it must read like 960x540")?;
    check_size([width, height].map(|side| side.parse().unwrap_or(0)))
}
