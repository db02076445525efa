//! Finding, reading and removing ragdolls.

use super::Built;
use super::build::BuiltLimb;
use crate::figure::unknown;
use crate::{BodyHandle, BodyRef, JointHandle, Posture, Skeleton, World};
use plummet_core::store::{Id, NONE};
use plummet_core::{Error, ErrorKind, Pose, Result, Transform};

/// Names a ragdoll of one world.
///
/// Once that is removed, every call that takes the handle gives an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RagdollHandle(pub(super) Id);

/// One limb of a ragdoll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limb {
    /// The index of its bone in the skeleton.
    pub bone: usize,
    /// It has the bone's name and frame.
    pub body: BodyHandle,
    /// What joins it to its parent; `None` for the root, and once that has been removed or has broken.
    pub joint: Option<JointHandle>,
}

impl World {
    /// A view of a ragdoll.
    pub fn ragdoll(&self, RagdollHandle(id): RagdollHandle) -> Result<RagdollRef<'_>> {
        let stale = || Error::new(ErrorKind::StaleHandle, format!("ragdoll {id:?} has been removed"));
        Ok(RagdollRef { world: self, index: self.rigid.state.extras.ragdolls.find(id).ok_or_else(stale)? })
    }

    /// Every ragdoll, oldest first.
    pub fn ragdolls(&self) -> impl Iterator<Item = RagdollRef<'_>> {
        self.rigid.state.extras.ragdolls.indices().map(|index| RagdollRef { world: self, index })
    }

    /// The oldest ragdoll of this name.
    pub fn find_ragdoll(&self, name: &str) -> Option<RagdollHandle> {
        self.ragdolls().find(|ragdoll| ragdoll.name() == Some(name)).map(|ragdoll| ragdoll.handle())
    }

    /// The ragdoll that a body is a limb of, as when a ray or a contact has named that.
    pub fn ragdoll_of(&self, body: BodyHandle) -> Option<RagdollHandle> {
        let state = &self.rigid.state;
        let family = state.bodies[state.infos.find(body.0)?].family;
        (family != NONE).then(|| RagdollHandle(state.extras.ragdolls.id(family)))
    }

    /// Removes a ragdoll with its limbs and their joints.
    pub fn remove_ragdoll(&mut self, ragdoll: RagdollHandle) -> Result<()> {
        let limbs: Vec<Limb> = self.ragdoll(ragdoll)?.limbs().collect();
        self.rigid.state.extras.ragdolls.remove(ragdoll.0.index);
        limbs.into_iter().try_for_each(|limb| self.remove_body(limb.body))
    }
}

/// A view of a ragdoll. Its limbs are ordinary bodies on ordinary joints, and one that you remove is left out.
#[derive(Clone, Copy)]
pub struct RagdollRef<'a> {
    world: &'a World,
    pub(super) index: u32,
}

plummet_core::debug_view!(RagdollRef, handle, |view| view.handle());

impl<'a> RagdollRef<'a> {
    fn data(&self) -> &'a Built {
        &self.world.rigid.state.extras.ragdolls[self.index]
    }

    /// Its handle.
    pub fn handle(&self) -> RagdollHandle {
        RagdollHandle(self.world.rigid.state.extras.ragdolls.id(self.index))
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&'a str> {
        self.data().name.as_deref()
    }

    /// The skeleton of the figure that it was made from.
    pub fn skeleton(&self) -> &'a Skeleton {
        &self.data().skeleton
    }

    /// The root, and then the others in the order of their bones.
    pub fn limbs(&self) -> impl Iterator<Item = Limb> + use<'a> {
        let world = self.world;
        self.data().limbs.iter().filter(|limb| world.body(limb.body).is_ok()).map(|limb: &BuiltLimb| {
            let joint = limb.socket.map(|socket| socket.joint).filter(|&joint| world.joint(joint).is_ok());
            Limb { bone: limb.bone, body: limb.body, joint }
        })
    }

    /// The limb that has this bone's name, or an error that lists the limbs.
    pub fn limb(&self, name: &str) -> Result<Limb> {
        let name_of = |limb: Limb| self.skeleton().bones()[limb.bone].name.as_str();
        self.limbs().find(|&limb| name_of(limb) == name).ok_or_else(|| unknown("limb", name, self.limbs().map(name_of)))
    }

    /// Whether no limb is awake.
    pub fn is_asleep(&self) -> bool {
        self.bodies().all(|(_, body)| body.is_asleep())
    }

    /// Where its limbs have taken the skeleton. Bones that are no limbs are at rest on their parents, and the origin is
    /// where that leaves the root at rest too.
    pub fn posture(&self) -> Posture {
        self.posture_by(BodyRef::pose)
    }

    /// The posture to draw, by its limbs' [interpolated poses](BodyRef::interpolated_pose).
    pub fn interpolated_posture(&self) -> Posture {
        self.posture_by(BodyRef::interpolated_pose)
    }

    /// The posture by its limbs' [poses between the last two steps](BodyRef::pose_between_steps).
    pub fn posture_between_steps(&self, blend: f32) -> Posture {
        self.posture_by(|body| body.pose_between_steps(blend))
    }

    /// Each with its bone.
    fn bodies(&self) -> impl Iterator<Item = (usize, BodyRef<'a>)> + use<'a> {
        let world = self.world;
        self.data().limbs.iter().filter_map(|limb| Some((limb.bone, world.body(limb.body).ok()?)))
    }

    fn posture_by(&self, pose: impl Fn(&BodyRef<'a>) -> Pose) -> Posture {
        let (skeleton, mut posture) = (self.skeleton(), self.skeleton().rest());
        let mut limbs = self.bodies().map(|(bone, body)| (bone, pose(&body))).peekable();
        if let Some(&(root, pose)) = limbs.peek() {
            posture.origin = pose * skeleton.rest_frames()[root].inverse();
        }
        let mut frames: Vec<Transform> = Vec::with_capacity(skeleton.bones().len());
        for (index, (bone, local)) in skeleton.bones().iter().zip(&mut posture.locals).enumerate() {
            let above = bone.parent.map_or(Transform::IDENTITY, |parent| frames[parent]);
            let own = limbs.next_if(|limb| limb.0 == index).map(|(_, pose)| pose.relative_to(posture.origin));
            *local = own.map_or(bone.rest, |frame| above.inverse() * frame);
            frames.push(own.unwrap_or(above * bone.rest));
        }
        posture
    }
}
