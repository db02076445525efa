//! Ragdolls in a snapshot. Their limbs and sockets are there as bodies and joints.

use super::build::{Built, BuiltLimb, Socket};
use crate::world::State;
use crate::{BodyHandle, Bone, JointHandle, Skeleton};
use plummet_core::rigid::archive::{FINITE, bounded};
use plummet_core::snapshot::{Reader, Tag, Writer, damaged, ensure};
use plummet_core::store::{Arena, Id, NONE, Table};
use plummet_core::{Quat, Result, Transform, Vec3};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const RAGDOLLS: Tag = *b"RAGD";

#[derive(Serialize, Deserialize)]
struct CrowdRecord {
    /// Each once.
    skeletons: Vec<Vec<BoneRecord>>,
    ragdolls: Table<RagdollRecord>,
}

#[derive(Serialize, Deserialize)]
struct BoneRecord {
    name: String,
    parent: Option<u32>,
    position: Vec3,
    rotation: Quat,
}

#[derive(Serialize, Deserialize)]
struct RagdollRecord {
    name: Option<Arc<str>>,
    skeleton: u32,
    limbs: Vec<LimbRecord>,
    joint_damping: f32,
}

#[derive(Serialize, Deserialize)]
struct LimbRecord {
    bone: u32,
    body: Id,
    /// The bone of the limb above, the joint to it, and its drive's stiffness and damping.
    socket: Option<(u32, Id, [f32; 2])>,
}

pub fn write(all: &Arena<Arc<Built>>, sections: &mut Writer) {
    let mut skeletons: Vec<Skeleton> = Vec::new();
    let ragdolls = all.table(|_, built| {
        let place = skeletons.iter().rposition(|known| *known == built.skeleton).unwrap_or(skeletons.len());
        skeletons.extend((place == skeletons.len()).then(|| built.skeleton.clone()));
        let limbs = built.limbs.iter().map(LimbRecord::of).collect();
        RagdollRecord { name: built.name.clone(), skeleton: place as u32, limbs, joint_damping: built.joint_damping }
    });
    let skeletons = skeletons.iter().map(|skeleton| skeleton.bones().iter().map(BoneRecord::of).collect()).collect();
    sections.write(RAGDOLLS, &CrowdRecord { skeletons, ragdolls });
}

pub fn read(state: &mut State, sections: &mut Reader) -> Result<()> {
    let CrowdRecord { skeletons, ragdolls } = sections.required(RAGDOLLS)?;
    let skeletons = skeletons.into_iter().map(|bones| Skeleton::new(bones.into_iter().map(BoneRecord::build)));
    let skeletons = skeletons.collect::<Result<Vec<_>>>()?;
    let ragdolls = ragdolls.build(|record| record.build(&skeletons).map(Arc::new))?;
    for index in ragdolls.indices() {
        for body in ragdolls[index].limbs.iter().filter_map(|limb| state.infos.find(limb.body.0)) {
            ensure(std::mem::replace(&mut state.bodies[body].family, index) == NONE, "a body is two limbs")?;
        }
    }
    state.extras.ragdolls = ragdolls;
    Ok(())
}

impl RagdollRecord {
    fn build(self, skeletons: &[Skeleton]) -> Result<Built> {
        let skeleton = skeletons.get(self.skeleton as usize).ok_or_else(|| damaged("a ragdoll has no skeleton"))?;
        let are_known = self.limbs.iter().all(|limb| (limb.bone as usize) < skeleton.bones().len());
        ensure(
            are_known && self.limbs.is_sorted_by(|a, b| a.bone < b.bone),
            "a ragdoll's limbs do not match its bones",
        )?;
        let gains = self.limbs.iter().filter_map(|limb| limb.socket).flat_map(|socket| socket.2);
        bounded("a ragdoll's drive", gains.chain([self.joint_damping]), FINITE)?;
        let limbs = self.limbs.iter().map(LimbRecord::build).collect();
        Ok(Built { name: self.name, skeleton: skeleton.clone(), limbs, joint_damping: self.joint_damping })
    }
}

impl LimbRecord {
    fn of(limb: &BuiltLimb) -> Self {
        let socket = limb.socket.map(|Socket { above, joint, gains }| (above as u32, joint.0, gains));
        Self { bone: limb.bone as u32, body: limb.body.0, socket }
    }

    fn build(&self) -> BuiltLimb {
        let socket =
            self.socket.map(|(above, joint, gains)| Socket { above: above as usize, joint: JointHandle(joint), gains });
        BuiltLimb { bone: self.bone as usize, body: BodyHandle(self.body), socket }
    }
}

impl BoneRecord {
    fn of(Bone { name, parent, rest }: &Bone) -> Self {
        let parent = parent.map(|parent| parent as u32);
        Self { name: name.clone(), parent, position: rest.translation, rotation: rest.rotation }
    }

    fn build(self) -> Bone {
        let (parent, rest) = (self.parent.map(|parent| parent as usize), Transform::new(self.position, self.rotation));
        Bone { name: self.name, parent, rest }
    }
}
