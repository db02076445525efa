//! The figure that a scene shows: the gallery's own, or one that its `figure` and `clip` parameters name.

use crate::mannequin;
use plummet::gltf::Model;
use plummet_sketch::prelude::*;

/// A figure from a file is scaled to be this large where it is largest, in metres.
const SIZE: f32 = 1.75;

pub struct Actor {
    pub figure: Figure,
    clip: Option<String>,
    is_mannequin: bool,
    /// How high the figure's origin is above its soles.
    lift: f32,
}

impl Actor {
    pub fn chosen(stage: &mut Stage) -> Result<Self> {
        let (path, clip) = (stage.text("figure", "").get(), stage.text("clip", "").get());
        let figure = if path.is_empty() { mannequin::figure()? } else { open(&path, stage)? };
        let clip = if clip.is_empty() { figure.clips().first() } else { Some(figure.clip(&clip)?) };
        let (clip, lift) = (clip.map(|clip| clip.name().into()), -figure.bounds()[0].y);
        Ok(Self { figure, clip, is_mannequin: path.is_empty(), lift })
    }

    /// With room for its clip.
    pub fn ragdoll(&self) -> Ragdoll {
        let plain = if self.is_mannequin { mannequin::ragdoll(&self.figure) } else { Ragdoll::new(&self.figure) };
        self.clip.iter().fold(plain, Ragdoll::room_for)
    }

    /// So many seconds into its clip, standing on `feet`.
    pub fn posture(&self, time: f32, feet: Pose) -> Result<Posture> {
        let posture = self.clip.as_ref().map_or(Ok(self.figure.rest()), |clip| self.figure.cycle(clip, time))?;
        Ok(posture.at(feet.to_world(Vec3::Y * self.lift)).rotated(feet.rotation))
    }

    /// Its clip as far as it has come after walking so many metres, and faded out as its `speed` falls to zero.
    pub fn walking(&self, distance: f32, speed: f32, feet: Pose) -> Result<Posture> {
        let duration = self.clip.as_ref().map_or(Ok(0.0), |clip| self.figure.clip(clip).map(Clip::duration))?;
        let striding = self.posture(duration * distance / mannequin::STRIDE, feet)?;
        let standing = self.figure.rest().at(striding.origin().position).rotated(feet.rotation);
        standing.blend(&striding, speed.min(1.0))
    }
}

fn open(path: &str, stage: &mut Stage) -> Result<Figure> {
    let model = Model::open(path)?;
    model.warnings().iter().for_each(|warning| stage.warn(warning));
    let [low, high] = model.figure().bounds();
    model.figure().scaled(SIZE / (high - low).max_element())
}
