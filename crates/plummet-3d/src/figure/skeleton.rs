//! The tree of bones.

use super::{Posture, unknown};
use plummet_core::{Error, ErrorKind, Quat, Result, Transform, Vec3, check};
use std::collections::BTreeMap;
use std::sync::Arc;

const MAX_BONES: usize = 4096;

/// One joint of a skeleton, with the frame that turns about it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bone {
    /// Unique in its skeleton.
    pub name: String,
    /// The index of an earlier bone; `None` for the first bone alone.
    pub parent: Option<usize>,
    /// Its place at rest, in its parent's frame. The first bone's is in the figure's frame.
    pub rest: Transform,
}

impl Bone {
    /// The first bone of a skeleton.
    pub fn root(name: impl Into<String>) -> Self {
        Self { name: name.into(), parent: None, rest: Transform::IDENTITY }
    }

    /// A bone that hangs from the one of this index.
    pub fn new(name: impl Into<String>, parent: usize) -> Self {
        Self { parent: Some(parent), ..Self::root(name) }
    }

    /// Where it is in its parent's frame.
    #[must_use]
    pub fn at(self, position: impl Into<Vec3>) -> Self {
        Self { rest: Transform::new(position, self.rest.rotation), ..self }
    }

    /// How it is turned in its parent's frame.
    #[must_use]
    pub fn rotated(self, rotation: impl Into<Quat>) -> Self {
        Self { rest: Transform::new(self.rest.translation, rotation), ..self }
    }

    fn check_parent(&self, index: usize) -> Result<()> {
        match self.parent {
            None if index > 0 => Err(check::invalid("it has no parent, but is not the first bone")),
            Some(parent) if parent >= index => Err(check::invalid(format!("its parent, {parent}, is no earlier bone"))),
            _ => Ok(()),
        }
    }
}

/// A tree of up to 4,096 named bones, parents first. Clones share the data.
#[derive(Clone, Debug, PartialEq)]
pub struct Skeleton(Arc<Data>);

#[derive(Debug, PartialEq)]
struct Data {
    bones: Vec<Bone>,
    /// At rest, in the figure's frame.
    frames: Vec<Transform>,
    indices: BTreeMap<String, usize>,
}

impl Skeleton {
    /// Makes a skeleton, or names the bone that is out of order, named twice or badly placed.
    pub fn new(bones: impl IntoIterator<Item = Bone>) -> Result<Self> {
        let mut bones: Vec<Bone> = bones.into_iter().take(MAX_BONES + 1).collect();
        if bones.is_empty() {
            return Err(check::invalid("the skeleton has no bones"));
        }
        if bones.len() > MAX_BONES {
            return Err(Error::new(ErrorKind::LimitExceeded, format!("a skeleton has at most {MAX_BONES} bones")));
        }
        let mut indices = BTreeMap::new();
        for (index, bone) in bones.iter_mut().enumerate() {
            let rest = bone.check_parent(index).and_then(|()| check::transform(bone.rest));
            bone.rest = rest.map_err(|error| error.about(format_args!("bone \"{}\"", bone.name)))?;
            if indices.insert(bone.name.clone(), index).is_some() {
                return Err(check::invalid(format!("two bones are named \"{}\"", bone.name)));
            }
        }
        let frames = chain(&bones, bones.iter().map(|bone| bone.rest));
        Ok(Self(Arc::new(Data { bones, frames, indices })))
    }

    /// Parents first.
    pub fn bones(&self) -> &[Bone] {
        &self.0.bones
    }

    /// The index of the bone of this name, or an error that lists the names.
    pub fn find(&self, name: &str) -> Result<usize> {
        let names = self.bones().iter().map(|bone| bone.name.as_str());
        self.0.indices.get(name).copied().ok_or_else(|| unknown("bone", name, names))
    }

    /// Its posture at rest, at the world's origin.
    pub fn rest(&self) -> Posture {
        Posture::at_rest(self)
    }

    /// In the figure's frame.
    pub(crate) fn rest_frames(&self) -> &[Transform] {
        &self.0.frames
    }

    /// A bone, its parent, and so on to the first.
    pub(crate) fn lineage(&self, bone: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(bone), |&bone| self.bones()[bone].parent)
    }

    /// Whether the two have the same bones in the same tree, however those are placed.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|skeleton| skeleton.bones().iter().map(|bone| (&bone.name, bone.parent)));
        Arc::ptr_eq(&self.0, &other.0) || own.eq(others)
    }

    pub(super) fn scaled(&self, factor: f32) -> Result<Self> {
        Self::new(self.bones().iter().map(|bone| bone.clone().at(bone.rest.translation * factor)))
    }
}

/// From each bone's place in its parent's frame to its place in the figure's.
pub(super) fn chain(bones: &[Bone], locals: impl Iterator<Item = Transform>) -> Vec<Transform> {
    let mut frames: Vec<Transform> = Vec::with_capacity(bones.len());
    for (bone, local) in bones.iter().zip(locals) {
        let frame = bone.parent.map_or(local, |parent| frames[parent] * local);
        frames.push(Transform::new(frame.translation, frame.rotation.normalize()));
    }
    frames
}
