//! Making, reading, changing and removing joints.

use super::joint_rules::Edit;
use super::{Axis, BodyHandle, Joint, JointHandle, JointKind, Motor, State, World};
use crate::kernels::joint::{JointData, UNBOUNDED};
use plummet_core::rigid::{self, Body};
use plummet_core::store::NONE;
use plummet_core::{Error, Pose, Result};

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
        let bodies = [find(first.into())?, find(second.into())?];
        let data = joint.build(ends(state, bodies)).map_err(|error| blame(joint.name.as_deref(), error))?;
        let strained = data.is_strained(ends(state, bodies));
        let mut made = rigid::Joint::new(bodies, data);
        (made.collide, made.name, made.user_data) = (joint.collide, joint.name, joint.user_data);
        let index = state.add_joint(made)?;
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

fn ends(state: &State, bodies: [u32; 2]) -> [Option<&Body>; 2] {
    bodies.map(|body| (body != NONE).then(|| &state.bodies[body]))
}

fn blame(name: Option<&str>, error: Error) -> Error {
    match name {
        Some(name) => error.about(format_args!("joint \"{name}\"")),
        None => error,
    }
}

/// A view of a joint.
#[derive(Clone, Copy)]
pub struct JointRef<'a> {
    state: &'a State,
    index: u32,
}

impl<'a> JointRef<'a> {
    pub(super) fn listed(state: &'a State, index: u32) -> Option<Self> {
        state.joints[index].listed.then_some(Self { state, index })
    }

    fn data(&self) -> &'a JointData {
        &self.state.joints[self.index].data
    }

    fn ends(&self) -> [Option<&'a Body>; 2] {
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
        self.state.joints[self.index].bodies.map(|body| (body != NONE).then(|| BodyHandle(self.state.infos.id(body))))
    }

    /// Where its frame on each body is in the world.
    pub fn frames(&self) -> [Pose; 2] {
        [0, 1].map(|side| {
            let pose = self.data().pose(side, self.ends()[side]);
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
        Some(Motor(self.data().rules().axes[self.data().place_of(axis)].drive)).filter(|motor| motor.0.strength > 0.0)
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

/// The means to change a joint. A change wakes its bodies.
pub struct JointMut<'a> {
    state: &'a mut State,
    index: u32,
}

impl JointMut<'_> {
    /// Drives the main axis until it is stopped.
    pub fn drive(&mut self, motor: Motor) -> Result<()> {
        self.edit(Edit::Motor(None, Some(motor)))
    }

    /// Drives one axis until it is stopped.
    pub fn drive_on(&mut self, axis: Axis, motor: Motor) -> Result<()> {
        self.edit(Edit::Motor(Some(axis), Some(motor)))
    }

    /// Takes the motor off the main axis, which then coasts.
    pub fn stop(&mut self) -> Result<()> {
        self.edit(Edit::Motor(None, None))
    }

    /// Takes the motor off one axis.
    pub fn stop_on(&mut self, axis: Axis) -> Result<()> {
        self.edit(Edit::Motor(Some(axis), None))
    }

    /// See [`Joint::limits`].
    pub fn set_limits(&mut self, low: f32, high: f32) -> Result<()> {
        self.edit(Edit::Limits(None, low, high))
    }

    /// See [`Joint::limits_on`].
    pub fn set_limits_on(&mut self, axis: Axis, low: f32, high: f32) -> Result<()> {
        self.edit(Edit::Limits(Some(axis), low, high))
    }

    /// See [`Joint::elliptical_cone`].
    pub fn set_cone(&mut self, about_y: f32, about_z: f32) -> Result<()> {
        self.edit(Edit::Cone([about_y, about_z]))
    }

    /// Whether its two bodies collide with each other.
    pub fn set_collides(&mut self, collide: bool) {
        self.state.set_joint_collides(self.index, collide);
    }

    /// Gives it a name.
    pub fn set_name(&mut self, name: impl AsRef<str>) {
        self.state.joints[self.index].name = Some(name.as_ref().into());
    }

    /// Gives it a number for your own use.
    pub fn set_user_data(&mut self, data: u64) {
        self.state.joints[self.index].user_data = data;
    }

    fn edit(&mut self, edit: Edit) -> Result<()> {
        let joint = &self.state.joints[self.index];
        let mut data = joint.data.clone();
        data.edit(edit).map_err(|error| blame(joint.name.as_deref(), error))?;
        let changed = data.rules() != joint.data.rules();
        self.state.edit_joint(self.index, data, changed);
        Ok(())
    }
}
