//! Making, reading, changing and removing joints.

use super::{Axis, BodyHandle, Joint, JointHandle, JointKind, JointMut, Motor, State, World};
use crate::kernels::joint::{JointData, UNBOUNDED};
use plummet_core::rigid::{self, Body};
use plummet_core::store::NONE;
use plummet_core::{Error, Pose, Result, Vec3};

impl World {
    /// Joins two bodies. Either may be `None`, for the world.
    pub fn connect(
        &mut self,
        first: impl Into<Option<BodyHandle>>,
        second: impl Into<Option<BodyHandle>>,
        joint: Joint,
    ) -> Result<JointHandle> {
        let state = &mut self.rigid.state;
        let find = |body: Option<BodyHandle>| body.map_or(Ok(NONE), |body| state.find_body(body.0));
        let joins = [find(first.into())?, find(second.into())?];
        let (pulley, blame) = (joint.placement.pulley(), |error| blame(joint.name.as_deref(), error));
        let bodies = if pulley.is_some() { [NONE, joins[0]] } else { joins };
        let data = joint.build(ends(state, bodies)).map_err(blame)?;
        let far_side = pulley.map(|pulley| pulley.far_side(state, joins[1])).transpose().map_err(blame)?;
        let strained = data.is_strained(ends(state, bodies));
        let mut made = rigid::Joint::new(bodies, data);
        (made.joins, made.collide, made.name, made.user_data) = (joins, joint.collide, joint.name, joint.user_data);
        let index = state.add_joint(made)?;
        if let Some((pulley, far_side)) = pulley.zip(far_side) {
            pulley.thread(state, index, far_side)?;
        }
        if strained {
            state.wake_joint(index);
        }
        Ok(JointHandle(state.joints.id(index)))
    }

    /// Removes a joint, and wakes its bodies.
    pub fn remove_joint(&mut self, joint: JointHandle) -> Result<()> {
        let state = &mut self.rigid.state;
        state.remove_joint(state.find_joint(joint.0)?);
        Ok(())
    }

    /// A view of a joint.
    pub fn joint(&self, joint: JointHandle) -> Result<JointRef<'_>> {
        let state = &self.rigid.state;
        Ok(JointRef { index: state.find_joint(joint.0)?, state })
    }

    /// The means to change a joint.
    pub fn joint_mut(&mut self, joint: JointHandle) -> Result<JointMut<'_>> {
        let state = &mut self.rigid.state;
        Ok(JointMut { index: state.find_joint(joint.0)?, state })
    }

    /// Every joint, oldest first.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'_>> {
        self.rigid.state.joints.indices().filter_map(|index| JointRef::listed(&self.rigid.state, index))
    }

    /// The oldest joint of this name.
    pub fn find_joint(&self, name: &str) -> Option<JointHandle> {
        self.joints().find(|joint| joint.name() == Some(name)).map(|joint| joint.handle())
    }
}

pub(super) fn ends(state: &State, bodies: [u32; 2]) -> [Option<&Body>; 2] {
    bodies.map(|body| (body != NONE).then(|| &state.bodies[body]))
}

pub(super) fn blame(name: Option<&str>, error: Error) -> Error {
    match name {
        Some(name) => error.about(format_args!("joint \"{name}\"")),
        None => error,
    }
}

/// A view of a joint.
#[derive(Clone, Copy)]
pub struct JointRef<'a> {
    pub(super) state: &'a State,
    pub(super) index: u32,
}

impl<'a> JointRef<'a> {
    pub(super) fn listed(state: &'a State, index: u32) -> Option<Self> {
        state.joints[index].listed.then_some(Self { state, index })
    }

    pub(super) fn data(&self) -> &'a JointData {
        &self.state.joints[self.index].data
    }

    pub(super) fn ends(&self) -> [Option<&'a Body>; 2] {
        ends(self.state, self.state.joints[self.index].bodies)
    }

    /// Its handle.
    pub fn handle(&self) -> JointHandle {
        JointHandle(self.state.joints.id(self.index))
    }

    /// What it leaves free.
    pub fn kind(&self) -> JointKind {
        self.data().kind
    }

    /// Its two bodies; `None` is the world.
    pub fn bodies(&self) -> [Option<BodyHandle>; 2] {
        self.state.joints[self.index].joins.map(|body| (body != NONE).then(|| BodyHandle(self.state.infos.id(body))))
    }

    /// Where its frame on each body is in the world. A path's first frame is on the curve, beside the second. A pulley's are
    /// at the first hook and on the first body.
    pub fn frames(&self) -> [Pose; 2] {
        [0, 1].map(|side| {
            let mut pose = self.data().pose(side, self.ends()[side]);
            if let Some(station) = self.data().station(self.ends()).filter(|_| side == 0) {
                pose = Pose::new(pose.to_world(station.point), pose.rotation * station.frame);
            }
            Pose::new(pose.position, pose.rotation * self.data().rolling().inverse())
        })
    }

    /// The angle, slide, twist or distance of its main axis; zero for a weld or a six-axis joint.
    pub fn position(&self) -> f32 {
        self.kind().main_axis().map_or(0.0, |axis| self.position_on(axis))
    }

    /// Where one axis is, in metres or radians.
    pub fn position_on(&self, axis: Axis) -> f32 {
        self.data().positions(self.ends())[self.data().place_of(axis)]
    }

    /// The bounds of one axis: equal if it is locked, and infinite where it is free.
    pub fn limits_on(&self, axis: Axis) -> (f32, f32) {
        let rule = self.data().rules().axes[self.data().place_of(axis)];
        [rule.low, rule.high].map(|bound| if bound.abs() < UNBOUNDED { bound } else { bound * f32::INFINITY }).into()
    }

    /// The half-angles of its cone, for swings about y and about z; infinite where there is none.
    pub fn cone(&self) -> (f32, f32) {
        self.data().rules().inverse_cone.map(|inverse| 1.0 / inverse).into()
    }

    /// The motor on one axis, if there is one.
    pub fn motor_on(&self, axis: Axis) -> Option<Motor> {
        let place = self.data().place_of(axis);
        Some(Motor(self.data().rules().axes[place].drive))
            .filter(|motor| self.data().powered[place] && motor.0.strength > 0.0)
    }

    /// The friction of one axis, in N or N m.
    pub fn friction_on(&self, axis: Axis) -> f32 {
        self.data().friction[self.data().place_of(axis)]
    }

    /// The force that it gave its second body in the last step, with its limits and motors, in newtons and world axes. For
    /// a pulley it is the pull on the first body.
    pub fn force(&self) -> Vec3 {
        self.state.joint_load(self.index)[0]
    }

    /// The torque that goes with [the force](JointRef::force), about the anchor, in N m.
    pub fn torque(&self) -> Vec3 {
        self.state.joint_load(self.index)[1]
    }

    /// The force or torque of the main axis's motor or friction at the end of the last step.
    pub fn effort(&self) -> f32 {
        self.kind().main_axis().map_or(0.0, |axis| self.effort_on(axis))
    }

    /// The force or torque of one axis's motor or friction at the end of the last step.
    pub fn effort_on(&self, axis: Axis) -> f32 {
        self.data().loads.driving[self.data().place_of(axis)]
    }

    /// The force and the torque that it [breaks at](Joint::breaks_at); infinite by default.
    pub fn breaking_load(&self) -> (f32, f32) {
        self.data().breaking_load().into()
    }

    /// Whether its two bodies collide with each other.
    pub fn collides(&self) -> bool {
        self.state.joints[self.index].collide
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&'a str> {
        self.state.joints[self.index].name.as_deref()
    }

    /// The number that you gave it; zero by default.
    pub fn user_data(&self) -> u64 {
        self.state.joints[self.index].user_data
    }
}
