//! Powering a ragdoll, and moving it by hand.

use super::build::Socket;
use super::freedom::angles;
use super::{Built, RagdollHandle};
use crate::{Axis, BodyHandle, BodyKind, BodyMut, JointHandle, JointKind, Motor, Posture, World};
use plummet_core::math::Real;
use plummet_core::{Pose, Result, Vec3, check};
use std::sync::Arc;

impl World {
    /// The means to change a ragdoll as a whole. One [limb](super::RagdollRef::limb) is changed like any body.
    pub fn ragdoll_mut(&mut self, ragdoll: RagdollHandle) -> Result<RagdollMut<'_>> {
        let data = self.rigid.state.extras.ragdolls[self.ragdoll(ragdoll)?.index].clone();
        Ok(RagdollMut { world: self, data })
    }
}

/// The means to change a ragdoll.
pub struct RagdollMut<'a> {
    world: &'a mut World,
    data: Arc<Built>,
}

plummet_core::debug_view!(RagdollMut, name, |view| view.data.name);

impl RagdollMut<'_> {
    /// Pulls each joint towards its angles in a posture, as far as its limits allow, until the next call or
    /// [`RagdollMut::relax`]. `strength` is the most torque about each axis of a joint in N m, and may be infinite.
    ///
    /// This holds the figure's shape and not its place: nothing drives the root.
    pub fn drive(&mut self, target: &Posture, strength: f32) -> Result<()> {
        target.check_fits(&self.data.skeleton)?;
        check::within("the strength", strength, 0.0, f32::INFINITY)?;
        for (bone, socket) in self.data.limbs.iter().filter_map(|limb| Some((limb.bone, limb.socket?))) {
            let Socket { above, joint, gains: [stiffness, damping] } = socket;
            let Ok(view) = self.world.joint(joint) else { continue };
            let frames = self.world.rigid.state.joints[joint.0.index].data.frames.map(|frame| frame.rotation);
            let wanted = angles(frames, target.relative(bone, Some(above)).rotation);
            let ((low, high), (about_y, about_z)) = (view.limits_on(Axis::TurnX), view.cone());
            let excess = Vec3::new(0.0, wanted.y / about_y, wanted.z / about_z).length().greater(1.0);
            let aims = [wanted.x.within(low, high), wanted.y / excess, wanted.z / excess];
            power(
                self.world,
                joint,
                aims.map(|aim| Motor::position(aim).gains(stiffness, damping).strength(strength)),
            )?;
        }
        Ok(())
    }

    /// Takes the power off, so that it goes limp.
    pub fn relax(&mut self) -> Result<()> {
        let mut joints = self.data.limbs.iter().filter_map(|limb| limb.socket).map(|socket| socket.joint);
        let strength = if self.data.joint_damping > 0.0 { f32::INFINITY } else { 0.0 };
        let damper = Motor::speed(0.0).gains_per_mass(0.0, self.data.joint_damping).strength(strength);
        joints.try_for_each(|joint| power(self.world, joint, [damper; 3]))
    }

    /// [Moves](BodyMut::move_to) each kinematic limb to exactly where a posture has it in the world.
    pub fn follow(&mut self, target: &Posture) -> Result<()> {
        let is_kinematic = |world: &World, body| world.body(body).is_ok_and(|body| body.kind() == BodyKind::Kinematic);
        self.place(target, is_kinematic, |body, pose| body.move_to(pose))
    }

    /// Puts every limb at once where a posture has it in the world, and stops it there.
    pub fn teleport(&mut self, posture: &Posture) -> Result<()> {
        let put = |body: &mut BodyMut, pose| {
            body.teleport(pose).and(body.set_linear_velocity(Vec3::ZERO)).and(body.set_angular_velocity(Vec3::ZERO))
        };
        posture.check_fits(&self.data.skeleton)?;
        // The posture may have moved bones as well as turned them, and the limbs have to stay in their sockets.
        let (mut socketed, skeleton) = (posture.clone(), &self.data.skeleton);
        let is_carried = |bone: usize| {
            skeleton.lineage(bone).skip(1).any(|above| self.data.limbs.first().is_some_and(|root| root.bone == above))
        };
        for (bone, local) in socketed.locals.iter_mut().enumerate().filter(|(bone, _)| is_carried(*bone)) {
            local.translation = skeleton.bones()[bone].rest.translation;
        }
        self.place(&socketed, |world, body| world.body(body).is_ok(), put)
    }

    /// Sets the kind of every limb. Kinematic limbs that are made dynamic keep the velocities that they followed with.
    pub fn set_kind(&mut self, kind: BodyKind) -> Result<()> {
        let (state, mut bodies) = (&self.world.rigid.state, self.data.limbs.iter().map(|limb| limb.body));
        for body in bodies.clone().filter_map(|body| state.infos.find(body.0)) {
            state.check_kind(body, kind).map_err(|error| state.blame(body, error))?;
        }
        bodies.try_for_each(|body| self.world.body_mut(body).map_or(Ok(()), |mut body| body.set_kind(kind)))
    }

    /// Places all the chosen limbs, or none.
    fn place(
        &mut self,
        posture: &Posture,
        is_chosen: impl Fn(&World, BodyHandle) -> bool,
        put: impl Fn(&mut BodyMut, Pose) -> Result<()>,
    ) -> Result<()> {
        posture.check_fits(&self.data.skeleton)?;
        let origin = check::pose(posture.origin)?;
        let places = self.data.limbs.iter().map(|limb| (limb.body, origin * posture.relative(limb.bone, None)));
        places.clone().try_for_each(|(_, pose)| check::pose(pose).map(drop))?;
        for (body, pose) in places {
            if is_chosen(self.world, body) {
                put(&mut self.world.body_mut(body)?, pose)?;
            }
        }
        Ok(())
    }
}

/// Sets the motors of a joint's twist and, unless it is a hinge, of its swings. It may have been removed.
fn power(world: &mut World, joint: JointHandle, motors: [Motor; 3]) -> Result<()> {
    let Ok(kind) = world.joint(joint).map(|joint| joint.kind()) else { return Ok(()) };
    let axes: &[Axis] = if kind == JointKind::Ball { &[Axis::TurnX, Axis::TurnY, Axis::TurnZ] } else { &[Axis::TurnX] };
    let mut joint = world.joint_mut(joint)?;
    axes.iter().zip(motors).try_for_each(|(&axis, motor)| joint.drive_on(axis, motor))
}
