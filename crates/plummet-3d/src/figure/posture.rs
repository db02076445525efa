//! Where every bone of a skeleton is.

use super::Skeleton;
use super::skeleton::chain;
use plummet_core::{Point, Pose, Quat, Result, Transform, check};

/// The pose of a whole skeleton: where the figure stands, and each bone in its parent's frame. Clips and ragdolls give
/// postures; skins and ragdolls take them.
#[derive(Clone, Debug, PartialEq)]
pub struct Posture {
    skeleton: Skeleton,
    pub(crate) origin: Pose,
    pub(crate) locals: Vec<Transform>,
}

impl Posture {
    pub(super) fn at_rest(skeleton: &Skeleton) -> Self {
        let locals = skeleton.bones().iter().map(|bone| bone.rest).collect();
        Self { skeleton: skeleton.clone(), origin: Pose::IDENTITY, locals }
    }

    /// Puts the figure's origin here.
    #[must_use]
    pub fn at(self, position: impl Into<Point>) -> Self {
        Self { origin: Pose::new(position, self.origin.rotation), ..self }
    }

    /// Sets how the figure is turned about its origin.
    #[must_use]
    pub fn rotated(self, rotation: impl Into<Quat>) -> Self {
        Self { origin: Pose::new(self.origin.position, rotation), ..self }
    }

    /// The skeleton that it poses.
    pub fn skeleton(&self) -> &Skeleton {
        &self.skeleton
    }

    /// The figure's frame in the world.
    pub fn origin(&self) -> Pose {
        self.origin
    }

    /// Each bone in its parent's frame, in the skeleton's order.
    pub fn locals(&self) -> &[Transform] {
        &self.locals
    }

    /// Places one bone in its parent's frame.
    pub fn set_local(&mut self, bone: &str, local: Transform) -> Result<()> {
        self.locals[self.skeleton.find(bone)?] = check::transform(local)?;
        Ok(())
    }

    /// Where one bone is in the world.
    pub fn pose_of(&self, bone: &str) -> Result<Pose> {
        Ok(self.origin * self.relative(self.skeleton.find(bone)?, None))
    }

    /// Where each bone is in the world, in the skeleton's order.
    pub fn poses(&self) -> Vec<Pose> {
        self.frames().into_iter().map(|frame| self.origin * frame).collect()
    }

    /// This posture at `share` = 0 and the other at 1, joint by joint.
    pub fn blend(&self, other: &Self, share: f32) -> Result<Self> {
        check::within("the share of a blend", share, 0.0, 1.0)?;
        other.check_fits(&self.skeleton)?;
        let mix = |(a, b): (&Transform, &Transform)| {
            Transform::new(a.translation.lerp(b.translation, share), a.rotation.slerp(b.rotation, share))
        };
        let locals = self.locals.iter().zip(&other.locals).map(mix).collect();
        Ok(Self {
            skeleton: self.skeleton.clone(),
            origin: check::pose(self.origin)?.lerp(check::pose(other.origin)?, share),
            locals,
        })
    }

    /// Each bone in the figure's frame.
    pub(crate) fn frames(&self) -> Vec<Transform> {
        chain(self.skeleton.bones(), self.locals.iter().copied())
    }

    /// A bone in the frame of one of its ancestors, or of the figure.
    pub(crate) fn relative(&self, bone: usize, ancestor: Option<usize>) -> Transform {
        let between = self.skeleton.lineage(bone).take_while(|&bone| Some(bone) != ancestor);
        let frame = between.fold(Transform::IDENTITY, |below, bone| self.locals[bone] * below);
        Transform::new(frame.translation, frame.rotation.normalize())
    }

    pub(crate) fn check_fits(&self, skeleton: &Skeleton) -> Result<()> {
        if self.skeleton.is_like(skeleton) {
            return Ok(());
        }
        Err(check::invalid("the posture is of another skeleton"))
    }
}
