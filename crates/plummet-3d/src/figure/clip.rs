//! Keyed motion.

use super::{Posture, Skeleton};
use plummet_core::check::{self, MAX_OFFSET};
use plummet_core::math::Real;
use plummet_core::{Error, Quat, Result, Vec3};

/// A quaternion, or a vector and a zero.
type Value = [f32; 4];

/// The rotation or the position of one bone in its parent's frame, at rising times in seconds. It moves evenly from key
/// to key.
#[derive(Clone, Debug)]
#[must_use]
pub struct Track {
    bone: String,
    turns: bool,
    keys: Vec<(f32, Value)>,
    easing: Easing,
}

#[derive(Clone, Debug)]
enum Easing {
    Step,
    Linear,
    /// The slopes into and out of each key, per second.
    Cubic(Vec<[Value; 2]>),
}

fn padded(Vec3 { x, y, z }: Vec3) -> Value {
    [x, y, z, 0.0]
}

impl Track {
    /// Turns a bone, the short way round between keys.
    pub fn rotation(bone: impl Into<String>, keys: impl IntoIterator<Item = (f32, impl Into<Quat>)>) -> Self {
        let keys = keys.into_iter().map(|(time, rotation)| (time, rotation.into().to_array())).collect();
        Self { bone: bone.into(), turns: true, keys, easing: Easing::Linear }
    }

    /// Moves a bone.
    pub fn translation(bone: impl Into<String>, keys: impl IntoIterator<Item = (f32, impl Into<Vec3>)>) -> Self {
        let keys = keys.into_iter().map(|(time, position)| (time, padded(position.into()))).collect();
        Self { bone: bone.into(), turns: false, keys, easing: Easing::Linear }
    }

    /// Holds each key until the next.
    pub fn stepped(self) -> Self {
        Self { easing: Easing::Step, ..self }
    }

    /// Makes it a cubic spline, with these rates per second of x, y, z and w into and out of each key. A position's w
    /// is not used.
    pub fn cubic(self, slopes: impl IntoIterator<Item = [[f32; 4]; 2]>) -> Self {
        Self { easing: Easing::Cubic(slopes.into_iter().take(self.keys.len() + 1).collect()), ..self }
    }

    fn check(&mut self) -> Result<()> {
        if self.keys.is_empty() {
            return Err(check::invalid("it has no keys"));
        }
        let mut last = 0.0;
        for (time, value) in &mut self.keys {
            last = check::within("a key's time", *time, last, check::MAX_OFFSET)?;
            *value = match self.turns {
                true => check::rotation("a key", Quat::from(*value))?.to_array(),
                false => padded(check::vector("a key", Quat::from(*value).vector(), MAX_OFFSET)?),
            };
        }
        let Easing::Cubic(slopes) = &self.easing else { return Ok(()) };
        if slopes.len() != self.keys.len() {
            return Err(check::invalid(format!("it has {} keys, and needs as many pairs of slopes", self.keys.len())));
        }
        let mut parts = slopes.as_flattened().as_flattened().iter();
        parts.try_for_each(|&part| check::within("a slope", part, -MAX_OFFSET, MAX_OFFSET).map(drop))
    }

    fn value_at(&self, time: f32) -> Value {
        let next = self.keys.partition_point(|key| key.0 <= time);
        let (start, from) = self.keys[next.saturating_sub(1)];
        let Some(&(end, to)) = self.keys.get(next).filter(|_| next > 0) else { return from };
        let t = (time - start) / (end - start);
        match &self.easing {
            Easing::Step => from,
            Easing::Linear if self.turns => Quat::from(from).slerp(to.into(), t).to_array(),
            Easing::Linear => std::array::from_fn(|i| from[i] + (to[i] - from[i]) * t),
            Easing::Cubic(slopes) => {
                let (arrived, bend) = (t * t * (3.0 - 2.0 * t), t * (1.0 - t) * (end - start));
                let lean = |i: usize| slopes[next - 1][1][i] * (1.0 - t) - slopes[next][0][i] * t;
                let value: Value = std::array::from_fn(|i| from[i] + (to[i] - from[i]) * arrived + lean(i) * bend);
                // A spline from a quaternion to its negative passes through zero.
                if self.turns { check::rotation("", value.into()).map_or(from, Quat::to_array) } else { value }
            }
        }
    }

    fn scaled(&self, factor: f32) -> Self {
        let mut track = self.clone();
        if !self.turns {
            let slopes =
                if let Easing::Cubic(slopes) = &mut track.easing { slopes.as_flattened_mut() } else { &mut [] };
            track.keys.iter_mut().map(|key| &mut key.1).chain(slopes).flatten().for_each(|part| *part *= factor);
        }
        track
    }
}

/// A named motion. Bones that it has no track for stay at rest.
#[derive(Clone, Debug)]
pub struct Clip {
    name: String,
    tracks: Vec<Track>,
    duration: f32,
}

impl Clip {
    /// Makes a clip, or names the track whose keys are missing, out of order or not finite.
    pub fn new(name: impl Into<String>, tracks: impl IntoIterator<Item = Track>) -> Result<Self> {
        let (name, mut tracks) = (name.into(), Vec::from_iter(tracks));
        for track in &mut tracks {
            track
                .check()
                .map_err(|error| blame(&name, error.about(format_args!("the track of \"{}\"", track.bone))))?;
        }
        let duration =
            tracks.iter().filter_map(|track| track.keys.last()).fold(0.0, |latest, key| key.0.greater(latest));
        Ok(Self { name, tracks, duration })
    }

    /// What it is sampled by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The time of its last key, in seconds.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    pub(super) fn check_bones(&self, skeleton: &Skeleton) -> Result<()> {
        let found = self.tracks.iter().try_for_each(|track| skeleton.find(&track.bone).map(drop));
        found.map_err(|error| blame(&self.name, error))
    }

    pub(super) fn sample(&self, skeleton: &Skeleton, time: f32) -> Result<Posture> {
        let mut posture = skeleton.rest();
        for track in &self.tracks {
            let (local, value) = (&mut posture.locals[skeleton.find(&track.bone)?], Quat::from(track.value_at(time)));
            if track.turns { local.rotation = value } else { local.translation = value.vector() }
        }
        Ok(posture)
    }

    pub(super) fn scaled(&self, factor: f32) -> Result<Self> {
        Self::new(&self.name, self.tracks.iter().map(|track| track.scaled(factor)))
    }
}

fn blame(clip: &str, error: Error) -> Error {
    error.about(format_args!("clip \"{clip}\""))
}
