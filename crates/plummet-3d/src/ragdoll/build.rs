//! From a figure's limbs to bodies and joints.

use super::anatomy::Member;
use super::{Ragdoll, RagdollHandle};
use crate::{Body, BodyHandle, JointHandle, Material, Posture, Skeleton, World};
use plummet_core::check::{self, MAX_SPEED};
use plummet_core::rigid::Role;
use plummet_core::{Pose, Result, Vec3};
use std::f32::consts::TAU;
use std::sync::Arc;

/// No moment of inertia of a limb is under this multiple of the mean of the limbs' largest. A blow would otherwise spin
/// a hand further in one substep than its limits allow.
const LEAST_INERTIA: f32 = 1.5;
/// Flesh flattens where it lies. Without this, a round head or trunk rolls on for many seconds.
const ROLLING_RESISTANCE: f32 = 0.05;

/// A ragdoll in a world. Any of its bodies and joints may since have been removed.
pub(crate) struct Built {
    pub(super) name: Option<Arc<str>>,
    pub(super) skeleton: Skeleton,
    /// In the order of their bones.
    pub(super) limbs: Vec<BuiltLimb>,
    /// Per second.
    pub(super) joint_damping: f32,
}

pub(super) struct BuiltLimb {
    pub bone: usize,
    pub body: BodyHandle,
    /// `None` for the first.
    pub socket: Option<Socket>,
}

/// How a limb hangs from its parent.
#[derive(Clone, Copy)]
pub(super) struct Socket {
    /// The parent's bone.
    pub above: usize,
    pub joint: JointHandle,
    /// Of its drive, in N m for each radian and for each rad/s.
    pub gains: [f32; 2],
}

impl World {
    /// Makes a body of each limb, with its origin at its bone, and a joint between each limb and its parent. The limbs
    /// pass through each other, and are left out of [`World::bodies`].
    ///
    /// # Errors
    /// If a number is out of range, a limb or clip is unknown, a posture is of another skeleton, or the figure has no
    /// size.
    pub fn add_ragdoll(&mut self, ragdoll: Ragdoll) -> Result<RagdollHandle> {
        let built = ragdoll.build(self).map_err(|error| match &ragdoll.name {
            Some(name) => error.about(format_args!("ragdoll \"{name}\"")),
            None => error,
        })?;
        let (state, built) = (&mut self.rigid.state, Arc::new(built));
        let index = state.extras.ragdolls.insert(built.clone());
        built.limbs.iter().for_each(|limb| state.set_family(limb.body.0.index, index));
        let handle = RagdollHandle(state.extras.ragdolls.id(index));
        self.ragdoll_mut(handle)?.relax().map(|()| handle)
    }
}

impl Ragdoll {
    /// Whatever is wrong is found before the world changes: here, or in adding the first limb.
    fn build(&self, world: &mut World) -> Result<Built> {
        let (members, skeleton) = (self.members.clone()?, self.figure.skeleton());
        let (freedoms, masses, gains) = (self.freedoms(&members)?, self.masses(&members)?, self.gains()?);
        let joint_damping = check::within("the joint damping", self.joint_damping, 0.0, 1e6)?;
        let (bodies, loads) = (self.bodies(&members, &masses)?, self.loads(&members, &masses));

        let mut limbs: Vec<BuiltLimb> = Vec::with_capacity(members.len());
        for (index, (member, body)) in members.iter().zip(bodies).enumerate() {
            let (body, load, name) = (world.add_body(body)?, loads[index], &skeleton.bones()[member.bone].name);
            let connect = |parent: &BuiltLimb| {
                let joint = world.connect(parent.body, body, freedoms[index].joint().name(name))?;
                Ok(Socket { above: parent.bone, joint, gains: gains.map(|gain| gain * load) })
            };
            let socket: Option<Result<Socket>> = member.parent.map(|parent| &limbs[parent]).map(connect);
            limbs.push(BuiltLimb { bone: member.bone, body, socket: socket.transpose()? });
        }
        Ok(Built { name: self.name.clone(), skeleton: skeleton.clone(), limbs, joint_damping })
    }

    fn masses(&self, members: &[Member]) -> Result<Vec<f32>> {
        let mass = check::within("the mass", self.mass, 1e-6, 1e12)?;
        let volume: f32 = members.iter().map(|member| member.capsule.volume()).sum();
        let share = |member: &Member| {
            let subject = &self.figure.skeleton().bones()[member.bone].name;
            let sound = check::within("its radius", member.capsule.radius, 1e-5, 1e4)
                .and(check::within("its length", member.capsule.length, 0.0, 1e4))
                .and(check::within("its mass", mass * (member.capsule.volume() / volume), 1e-12, 1e12));
            sound.map_err(|error| error.about(format_args!("limb \"{subject}\"")))
        };
        members.iter().map(share).collect()
    }

    /// Of the drive, for each unit of inertia.
    fn gains(&self) -> Result<[f32; 2]> {
        let rate = TAU * check::within("the drive's frequency", self.spring[0], 0.0, 1e4)?;
        Ok([rate * rate, 2.0 * rate * check::within("the drive's damping ratio", self.spring[1], 0.0, 1e4)?])
    }

    /// What each joint has to turn: the mass of its limb and of all that hangs from that, times its distance squared.
    fn loads(&self, members: &[Member], masses: &[f32]) -> Vec<f32> {
        let (frames, mut loads) = (self.figure.skeleton().rest_frames(), vec![0.0; members.len()]);
        for (index, (Member { bone, capsule, .. }, mass)) in members.iter().zip(masses).enumerate() {
            for carrier in std::iter::successors(Some(index), |&limb| members[limb].parent) {
                let arm = frames[*bone] * capsule.centre - frames[members[carrier].bone].translation;
                loads[carrier] += mass * (arm.length_squared() + capsule.moments().x);
            }
        }
        loads
    }

    fn bodies(&self, members: &[Member], masses: &[f32]) -> Result<Vec<Body>> {
        let own = check::pose(self.posture.origin)?;
        let origin = Pose::new(self.position.unwrap_or(own.position), self.rotation.unwrap_or(own.rotation));
        let origin = check::pose(origin)?;
        let (poses, turn) = (self.poses(members, &self.posture, origin)?, origin.rotation * own.rotation.inverse());
        let motions = self.motions(members, own)?;
        let moments = |index: usize| members[index].capsule.moments() * masses[index];
        let least =
            LEAST_INERTIA * (0..members.len()).map(|index| moments(index).x).sum::<f32>() / members.len() as f32;
        let least = Vec3::splat(check::positive("the limbs' moment of inertia", least)?);
        let body = |(index, member): (usize, &Member)| {
            let [linear, angular] = motions[index].map(|velocity| turn * velocity);
            let mut body = Body::dynamic(member.capsule.collider())
                .pose(poses[index])
                .mass(masses[index])
                .inertia(
                    check::vector("a limb's inertia", moments(index).max(least), check::MAX_VALUE)?,
                    member.capsule.turn(),
                )
                .linear_velocity(check::vector("a limb's velocity", linear + self.velocity, MAX_SPEED)?)
                .angular_velocity(check::vector("a limb's spin", angular, MAX_SPEED)?)
                .material(Material::new().friction(self.friction).rolling_resistance(ROLLING_RESISTANCE))
                .name(&self.figure.skeleton().bones()[member.bone].name);
            body.def.role = Role::Unlisted;
            Ok(self.group.iter().fold(body, Body::group))
        };
        members.iter().enumerate().map(body).collect()
    }

    /// Each limb is turned as in the posture, and stays in its socket wherever that has moved its bone.
    fn poses(&self, members: &[Member], posture: &Posture, origin: Pose) -> Result<Vec<Pose>> {
        posture.check_fits(self.figure.skeleton())?;
        let (rest, frames) = (self.figure.skeleton().rest_frames(), posture.frames());
        let mut poses: Vec<Pose> = Vec::with_capacity(members.len());
        for member in members {
            let mut pose = origin * frames[member.bone];
            if let Some(parent) = member.parent {
                pose.position =
                    poses[parent].to_world(rest[members[parent].bone].inverse() * rest[member.bone].translation);
            }
            poses.push(check::pose(pose)?);
        }
        Ok(poses)
    }

    /// The linear and angular velocity of each limb, with the posture at its own origin. They keep the joints together.
    fn motions(&self, members: &[Member], origin: Pose) -> Result<Vec<[Vec3; 2]>> {
        let Some((earlier, seconds)) = &self.earlier else { return Ok(vec![[Vec3::ZERO; 2]; members.len()]) };
        let seconds = check::within("the time since the earlier posture", *seconds, 1e-6, 1e6)?;
        let now = self.poses(members, &self.posture, origin)?;
        let then = self.poses(members, earlier, check::pose(earlier.origin)?)?;
        let mut at_joints: Vec<[Vec3; 2]> = Vec::with_capacity(members.len());
        for (index, member) in members.iter().enumerate() {
            let spin = (now[index].rotation * then[index].rotation.inverse()).to_rotation_vector() / seconds;
            let velocity = member.parent.map_or((now[index].position - then[index].position) / seconds, |parent| {
                at_joints[parent][0] + at_joints[parent][1].cross(now[index].position - now[parent].position)
            });
            at_joints.push([velocity, spin]);
        }
        let at_centre = |(index, [velocity, spin]): (usize, [Vec3; 2])| {
            [velocity + spin.cross(now[index].rotation * members[index].capsule.centre), spin]
        };
        Ok(at_joints.into_iter().enumerate().map(at_centre).collect())
    }
}
