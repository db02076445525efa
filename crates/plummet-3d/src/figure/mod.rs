//! Figures as plain data: a skeleton, the skins on it and the clips that move it. They need no world.

mod clip;
mod posture;
mod skeleton;
mod skin;

pub use clip::{Clip, Track};
pub use posture::Posture;
pub use skeleton::{Bone, Skeleton};
pub use skin::Skin;

use plummet_core::math::Aabb;
use plummet_core::{Error, Result, Vec3, check};
use std::sync::Arc;

/// A skeleton with any number of skins and clips. Clones share the data.
///
/// ```
/// # use plummet_3d::*;
/// let skeleton = Skeleton::new([Bone::root("arm"), Bone::new("hand", 0).at([0.0, 1.0, 0.0])])?;
/// let turn = [(0.0, Quat::IDENTITY), (2.0, Quat::from_axis_angle(Vec3::Z, 1.0))];
/// let figure = Figure::new(skeleton).with_clip(Clip::new("wave", [Track::rotation("arm", turn)])?)?;
///
/// let hand = figure.sample("wave", 1.0)?.pose_of("hand")?;
/// assert!((hand.rotation.angle() - 0.5).abs() < 1e-5);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Figure {
    skeleton: Skeleton,
    skins: Arc<Vec<Skin>>,
    clips: Arc<Vec<Clip>>,
}

impl Figure {
    /// A bare skeleton.
    pub fn new(skeleton: Skeleton) -> Self {
        Self { skeleton, skins: Arc::default(), clips: Arc::default() }
    }

    /// Adds a skin, or fails if it names a bone that the skeleton has not.
    pub fn with_skin(mut self, mut skin: Skin) -> Result<Self> {
        skin.bind(&self.skeleton)?;
        Arc::make_mut(&mut self.skins).push(skin);
        Ok(self)
    }

    /// Adds a clip, which may come from another figure with the same bones. Its name must be new.
    pub fn with_clip(mut self, clip: Clip) -> Result<Self> {
        if self.clips.iter().any(|known| known.name() == clip.name()) {
            return Err(check::invalid(format!("there is a clip \"{}\" already", clip.name())));
        }
        clip.check_bones(&self.skeleton)?;
        Arc::make_mut(&mut self.clips).push(clip);
        Ok(self)
    }

    /// The same figure at another size, such as 0.01 for one made in centimetres.
    pub fn scaled(&self, factor: f32) -> Result<Self> {
        check::within("the figure's scale", factor, 1e-6, 1e6)?;
        Ok(Self {
            skeleton: self.skeleton.scaled(factor)?,
            skins: Arc::new(self.skins.iter().map(|skin| skin.scaled(factor)).collect::<Result<_>>()?),
            clips: Arc::new(self.clips.iter().map(|clip| clip.scaled(factor)).collect::<Result<_>>()?),
        })
    }

    /// Its bones.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// In the order that they were added.
    pub fn skins(&self) -> &[Skin] {
        &self.skins
    }

    /// In the order that they were added.
    pub fn clips(&self) -> &[Clip] {
        &self.clips
    }

    /// The clip of this name, or an error that lists those there are.
    pub fn clip(&self, name: &str) -> Result<&Clip> {
        let found = self.clips.iter().find(|clip| clip.name() == name);
        found.ok_or_else(|| unknown("clip", name, self.clips.iter().map(Clip::name)))
    }

    /// Its posture at rest, at the world's origin.
    pub fn rest(&self) -> Posture {
        self.skeleton.rest()
    }

    /// Its posture so many seconds into a clip, which holds still before its start and after its end.
    pub fn sample(&self, clip: &str, time: f32) -> Result<Posture> {
        self.clip(clip)?.sample(&self.skeleton, check::finite("the time", time)?)
    }

    /// [`Figure::sample`] of a clip that repeats.
    pub fn cycle(&self, clip: &str, time: f32) -> Result<Posture> {
        let (duration, time) = (self.clip(clip)?.duration(), check::finite("the time", time)?);
        let within = if duration > 0.0 { libm::fmodf(time, duration) } else { 0.0 };
        self.sample(clip, if within < 0.0 { within + duration } else { within })
    }

    /// The vertices of each skin in a posture, in the frame of that posture's [origin](Posture::origin).
    pub fn deform(&self, posture: &Posture) -> Result<Vec<Vec<Vec3>>> {
        posture.check_fits(&self.skeleton)?;
        let frames = posture.frames();
        Ok(self.skins.iter().map(|skin| skin.deform(&frames)).collect())
    }

    /// The lowest and highest corners of the box round its skins at rest, or round its bones if it has no skin.
    pub fn bounds(&self) -> [Vec3; 2] {
        let frames = self.skeleton.rest_frames();
        let all = match self.skins.is_empty() {
            true => Aabb::of_points(frames.iter().map(|frame| frame.translation)),
            false => Aabb::of_points(self.skins.iter().flat_map(|skin| skin.deform(frames))),
        };
        [all.min, all.max]
    }
}

/// Says that a name is not among the known ones, and lists the first of those.
pub(crate) fn unknown<'a>(noun: &str, name: &str, mut known: impl Iterator<Item = &'a str>) -> Error {
    const LISTED: usize = 30;
    let listed: Vec<String> = known.by_ref().take(LISTED).map(|name| format!("\"{name}\"")).collect();
    let listed = if listed.is_empty() { "none".into() } else { listed.join(", ") };
    let more = if known.next().is_some() { " and more" } else { "" };
    check::invalid(format!("there is no {noun} \"{name}\"; there are {listed}{more}"))
}
