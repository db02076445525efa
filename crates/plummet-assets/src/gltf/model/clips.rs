//! From animations of nodes to clips of bones.

use std::collections::BTreeSet;

use glam::{DAffine3, DQuat, DVec3};
use plummet_3d::{Clip, Quat, Track};
use plummet_core::Result;

use super::rig::{Rig, SAME_SCALE, narrow, narrow_turn, turn_of};
use super::unique;
use crate::gltf::container::File;
use crate::gltf::schema::{Animation, Sampler};
use crate::gltf::{invalid, item, nodes};

pub fn read(file: &File, rig: &Rig, animations: &[Animation], warnings: &mut Vec<String>) -> Result<Vec<Clip>> {
    let (mut names, mut clips) = (BTreeSet::new(), Vec::new());
    for (index, animation) in animations.iter().enumerate() {
        let name = animation.name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| format!("clip {index}"));
        let (name, mut omitted) = (unique(name, index, &mut names), BTreeSet::new());
        let tracks = tracks(file, rig, animation, &mut omitted);
        clips.push(Clip::new(&name, tracks.map_err(|error| error.about(format_args!("clip \"{name}\"")))?)?);
        warnings.extend(omitted.into_iter().map(|what| format!("clip \"{name}\": {what} are left out")));
    }
    Ok(clips)
}

fn tracks(file: &File, rig: &Rig, animation: &Animation, omitted: &mut BTreeSet<&str>) -> Result<Vec<Track>> {
    let mut tracks = Vec::new();
    for channel in &animation.channels {
        let sampler = item(&animation.samplers, "sampler", channel.sampler)?;
        let node = channel.target.node.filter(|&node| rig.is_bone.get(node) == Some(&true));
        match (channel.target.path.as_str(), node.and_then(|node| Mount::of(file, rig, node))) {
            ("rotation", Some(mount)) => tracks.push(mount.rotation(file, sampler)?),
            ("translation", Some(mount)) => tracks.push(mount.translation(file, sampler)?),
            ("scale", Some(mount)) => omitted.extend(mount.is_rescaled(file, sampler)?.then_some("changes of scale")),
            ("weights", _) => omitted.extend(["morphs"]),
            _ => omitted.extend(["changes to anything but bones"]),
        }
    }
    Ok(tracks)
}

/// What takes a node's own translation and rotation to its bone's.
struct Mount<'a> {
    bone: &'a str,
    /// From the space of the node's parent to the frame of the bone's.
    above: DAffine3,
    /// The turns before and after the node's own.
    turns: [DQuat; 2],
    scale: DVec3,
}

impl<'a> Mount<'a> {
    fn of(file: &File, rig: &'a Rig, index: usize) -> Option<Self> {
        let (node, carrier) = (&file.root.nodes[index], rig.carriers[index]?);
        let bone = &rig.skeleton.bones()[carrier];
        let unframe = bone.parent.map_or(DAffine3::IDENTITY, |parent| rig.frames[parent].inverse());
        let above = rig.parents[index].map_or(unframe, |parent| unframe * rig.places[parent]);
        let own = match node.matrix {
            Some(_) => turn_of(nodes::own_place(node).matrix3),
            None => node.rotation.map_or(DQuat::IDENTITY, DQuat::from_array),
        };
        let (before, rest) = (turn_of(above.matrix3), turn_of((unframe * rig.frames[carrier]).matrix3));
        let turns = [before, (before * own).conjugate() * rest / own.length()];
        Some(Self { bone: &bone.name, above, turns, scale: node.scale.map_or(DVec3::ONE, DVec3::from_array) })
    }

    fn rotation(&self, file: &File, sampler: &Sampler) -> Result<Track> {
        let keys = Keys::<4>::read(file, sampler)?;
        let turn = |value| narrow_turn(self.turns[0] * DQuat::from_array(value) * self.turns[1]);
        let track = Track::rotation(self.bone, keys.timed().map(|(time, value)| (time, turn(value))));
        Ok(keys.ease(track, |slope| turn(slope).to_array()))
    }

    fn translation(&self, file: &File, sampler: &Sampler) -> Result<Track> {
        let keys = Keys::<3>::read(file, sampler)?;
        let places = keys.timed().map(|(time, value)| (time, narrow(self.above.transform_point3(value.into()))));
        let rate =
            |slope: [f64; 3]| Quat::from_parts(narrow(self.above.transform_vector3(slope.into())), 0.0).to_array();
        Ok(keys.ease(Track::translation(self.bone, places), rate))
    }

    /// Exporters often key a scale that never changes.
    fn is_rescaled(&self, file: &File, sampler: &Sampler) -> Result<bool> {
        let (keys, tolerance) = (Keys::<3>::read(file, sampler)?, SAME_SCALE * self.scale.abs().max_element());
        Ok(keys.timed().any(|(_, scale)| !self.scale.abs_diff_eq(scale.into(), tolerance)))
    }
}

struct Keys<const N: usize> {
    times: Vec<[f64; 1]>,
    /// One for each time, or for a spline three: the slope in, the value, and the slope out.
    values: Vec<[f64; N]>,
    stride: usize,
    is_stepped: bool,
}

impl<const N: usize> Keys<N> {
    fn read(file: &File, sampler: &Sampler) -> Result<Self> {
        let (stride, is_stepped) = match sampler.interpolation.as_deref() {
            None | Some("LINEAR") => (1, false),
            Some("STEP") => (1, true),
            Some("CUBICSPLINE") => (3, false),
            Some(other) => return Err(invalid(format!("\"{other}\" is no interpolation"))),
        };
        let (times, values) = (file.elements(sampler.input)?, file.elements(sampler.output)?);
        if values.len() != stride * times.len() {
            return Err(invalid(format!("a sampler has {} times and {} values", times.len(), values.len())));
        }
        Ok(Self { times, values, stride, is_stepped })
    }

    fn timed(&self) -> impl Iterator<Item = (f32, [f64; N])> {
        self.times.iter().zip(self.values.chunks(self.stride)).map(|([time], key)| (*time as f32, key[key.len() / 2]))
    }

    fn ease(&self, track: Track, rate: impl Fn([f64; N]) -> [f32; 4]) -> Track {
        match self.stride {
            3 => track.cubic(self.values.chunks(3).map(|key| [rate(key[0]), rate(key[2])])),
            _ if self.is_stepped => track.stepped(),
            _ => track,
        }
    }
}
