//! The files that `--out` makes.

mod bake;
mod file;
mod gif;
mod mp4;

pub(crate) use file::OutputFile;

use crate::draw::DrawList;
use crate::render::{Picture, Renderer};
use crate::{Player, Stage};
use plummet::d3::World;
use plummet_core::{Error, ErrorKind, Result};
use std::path::{Path, PathBuf};

/// In pixels.
const SIDES: std::ops::RangeInclusive<u16> = 16..=8192;
const TWO_WORLDS: &str = "a snapshot holds one world, and this scene has two";

/// What an encoder returns, before the file's name is added to its complaint.
type Encoded<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Format {
    Png,
    Gif,
    Mp4,
    Glb,
    Usda,
    Snapshot,
}

/// A path whose extension names a format.
#[derive(Clone, Debug)]
pub(crate) struct Destination {
    pub path: PathBuf,
    format: Format,
}

impl Destination {
    pub fn parse(path: &str) -> Result<Self, String> {
        let extension = Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let format = match extension.as_str() {
            "png" => Format::Png,
            "gif" => Format::Gif,
            "mp4" => Format::Mp4,
            "glb" => Format::Glb,
            "usda" => Format::Usda,
            "plummet" => Format::Snapshot,
            _ => return Err("the name must end in .png, .gif, .mp4, .glb, .usda or .plummet".into()),
        };
        Ok(Self { path: path.into(), format })
    }
}

enum Sink {
    Png,
    Gif(gif::Gif),
    Mp4(Box<mp4::Mp4>),
    Glb,
    Usda,
    Snapshot,
}

/// Every export of a run. Each frame is drawn once, however many files take it.
pub(crate) struct Exports {
    outputs: Vec<(OutputFile, Sink)>,
    size: [u16; 2],
    renderer: Renderer,
    baker: Option<bake::Baker>,
}

impl Exports {
    /// Opens the files, so that whatever can be refused is refused before the run.
    pub fn open(destinations: &[Destination], stage: &Stage, size: [u16; 2], frames_per_second: u32) -> Result<Self> {
        let open = |destination: &Destination| {
            let file = OutputFile::create(&destination.path)?;
            let sink = match destination.format {
                Format::Png => Ok(Sink::Png),
                Format::Gif => gif::Gif::new(size, frames_per_second).map(Sink::Gif),
                Format::Mp4 => mp4::Mp4::new(size, frames_per_second).map(Box::new).map(Sink::Mp4),
                Format::Glb | Format::Usda if stage.is_2d_alone() => Err("a 2D scene cannot be baked".into()),
                Format::Snapshot if stage.is_2d() && !stage.is_2d_alone() => Err(TWO_WORLDS.into()),
                Format::Snapshot => Ok(Sink::Snapshot),
                Format::Glb => Ok(Sink::Glb),
                Format::Usda => Ok(Sink::Usda),
            };
            sink.map_err(|cause| file.failure(cause)).map(|sink| (file, sink))
        };
        let outputs = destinations.iter().map(open).collect::<Result<Vec<_>>>()?;
        let bakes = outputs.iter().any(|(_, sink)| matches!(sink, Sink::Glb | Sink::Usda));
        let baker = bakes.then(|| bake::Baker::new(frames_per_second));
        Ok(Self { outputs, size, renderer: Renderer::default(), baker })
    }

    pub fn is_empty(&self) -> bool {
        self.outputs.is_empty()
    }

    /// Whether anything takes more than the last frame.
    pub fn is_animated(&self) -> bool {
        self.outputs.iter().any(|(_, sink)| !matches!(sink, Sink::Png | Sink::Snapshot))
    }

    pub fn add_frame(&mut self, list: &DrawList, world: &World) -> Result<()> {
        if let Some(baker) = &mut self.baker {
            baker.add(list, world);
        }
        let mut picture = None;
        for (file, sink) in &mut self.outputs {
            let draw = || self.renderer.render(list, self.size);
            let outcome = match sink {
                Sink::Gif(gif) => gif.add(picture.get_or_insert_with(draw)),
                Sink::Mp4(mp4) => mp4.add(picture.get_or_insert_with(draw)),
                Sink::Png | Sink::Glb | Sink::Usda | Sink::Snapshot => Ok(()),
            };
            outcome.map_err(|cause| file.failure(cause))?;
        }
        Ok(())
    }

    /// Writes everything, given the run's last state, and returns the files for committing.
    pub fn finish(mut self, last: &DrawList, stage: &Stage) -> Result<Vec<OutputFile>> {
        let animation = self.baker.map(|baker| baker.finish(last, &stage.world)).unwrap_or_default();
        let finish = |(mut file, sink): (OutputFile, Sink)| {
            let bytes = match sink {
                Sink::Png => encode_png(&self.renderer.render(last, self.size)),
                Sink::Gif(gif) => gif.finish(),
                Sink::Mp4(mp4) => mp4.finish(),
                Sink::Glb => animation.to_glb(),
                Sink::Usda => Ok(animation.to_usda().into_bytes()),
                Sink::Snapshot if stage.is_2d_alone() => Ok(stage.world_2d.snapshot().as_bytes().into()),
                Sink::Snapshot if stage.is_2d() => Err(TWO_WORLDS.into()),
                Sink::Snapshot => Ok(stage.world.snapshot().as_bytes().into()),
            };
            file.write(&bytes.map_err(|cause| file.failure(cause))?)?;
            Ok(file)
        };
        self.outputs.into_iter().map(finish).collect()
    }
}

impl Player {
    /// The present frame as the contents of a PNG file, with sides from 16 to 8,192 pixels.
    pub fn png(&mut self, size: [u16; 2]) -> Result<Vec<u8>> {
        let refusal = |cause| Error::new(ErrorKind::InvalidValue, cause).about("the picture");
        let picture = Renderer::default().render(&self.draw(1.0, false)?, check_size(size).map_err(refusal)?);
        encode_png(&picture).map_err(|cause| refusal(cause.to_string()))
    }
}

pub(crate) fn check_size(size: [u16; 2]) -> Result<[u16; 2], String> {
    let rule = || format!("each side must be from {} to {} pixels", SIDES.start(), SIDES.end());
    size.iter().all(|side| SIDES.contains(side)).then_some(size).ok_or_else(rule)
}

fn encode_png(picture: &Picture) -> Encoded<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.size[0].into(), picture.size[1].into());
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.pixels.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}
