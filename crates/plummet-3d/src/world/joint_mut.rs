//! Changing a joint.

use super::joint_rules::Edit;
use super::joints::blame;
use super::{Axis, JointKind, JointRef, Motor, State};
use plummet_core::{Quat, Result, Vec3, check};

/// Of the springs that aim a joint.
const AIMING_HERTZ: f32 = 4.0;

/// The means to change a joint. A change wakes its bodies.
pub struct JointMut<'a> {
    pub(super) state: &'a mut State,
    pub(super) index: u32,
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

    /// Swings a ball joint's main axis towards a direction of the world, as far as its cone allows, with critically damped
    /// springs of 4 Hz and at most `strength` N m each. The aim then turns with the first body.
    pub fn drive_toward(&mut self, direction: impl Into<Vec3>, strength: f32) -> Result<()> {
        let view = self.view();
        if view.kind() != JointKind::Ball || view.data().rolled != 0 {
            return Err(check::unsupported("only a Ball joint that can swing both ways can be aimed"));
        }
        let local = view.frames()[0].rotation.inverse() * check::direction("the direction", direction.into())?;
        let (swing, [over_y, over_z]) =
            (Quat::from_arc(Vec3::X, local).to_rotation_vector(), view.data().rules().inverse_cone);
        let swing = swing / swing.scale(Vec3::new(0.0, over_y, over_z)).length().max(1.0);
        let motor = |angle| Some(Motor::position(angle).frequency(AIMING_HERTZ, 1.0).strength(strength));
        self.edit_all([Edit::Motor(Some(Axis::TurnY), motor(swing.y)), Edit::Motor(Some(Axis::TurnZ), motor(swing.z))])
    }

    /// Takes the motors off all axes.
    pub fn stop_all(&mut self) -> Result<()> {
        self.edit_all(self.view().kind().adjustable().iter().map(|&axis| Edit::Motor(Some(axis), None)))
    }

    /// Takes the motor off the main axis, which then coasts.
    pub fn stop(&mut self) -> Result<()> {
        self.edit(Edit::Motor(None, None))
    }

    /// Takes the motor off one axis.
    pub fn stop_on(&mut self, axis: Axis) -> Result<()> {
        self.edit(Edit::Motor(Some(axis), None))
    }

    /// See [`Joint::limits`](super::Joint::limits).
    pub fn set_limits(&mut self, low: f32, high: f32) -> Result<()> {
        self.edit(Edit::Limits(None, low, high))
    }

    /// See [`Joint::limits_on`](super::Joint::limits_on).
    pub fn set_limits_on(&mut self, axis: Axis, low: f32, high: f32) -> Result<()> {
        self.edit(Edit::Limits(Some(axis), low, high))
    }

    /// See [`Joint::elliptical_cone`](super::Joint::elliptical_cone).
    pub fn set_cone(&mut self, about_y: f32, about_z: f32) -> Result<()> {
        self.edit(Edit::Cone([about_y, about_z]))
    }

    /// See [`Joint::length`](super::Joint::length).
    pub fn set_length(&mut self, length: f32) -> Result<()> {
        self.edit(Edit::Length(length))
    }

    /// See [`Joint::soft_limits`](super::Joint::soft_limits).
    pub fn set_soft_limits(&mut self, hertz: f32, damping_ratio: f32) -> Result<()> {
        self.edit(Edit::Cushion { hertz, damping_ratio })
    }

    /// See [`Joint::friction`](super::Joint::friction).
    pub fn set_friction(&mut self, friction: f32) -> Result<()> {
        self.edit(Edit::Friction(None, friction))
    }

    /// See [`Joint::friction_on`](super::Joint::friction_on).
    pub fn set_friction_on(&mut self, axis: Axis, friction: f32) -> Result<()> {
        self.edit(Edit::Friction(Some(axis), friction))
    }

    /// See [`Joint::breaks_at`](super::Joint::breaks_at).
    pub fn set_breaking_load(&mut self, force: f32, torque: f32) -> Result<()> {
        self.edit(Edit::BreakingLoad([force, torque]))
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

    pub(super) fn view(&self) -> JointRef<'_> {
        JointRef { state: self.state, index: self.index }
    }

    fn edit(&mut self, edit: Edit) -> Result<()> {
        self.edit_all([edit])
    }

    /// Makes all of the changes, or none.
    fn edit_all(&mut self, edits: impl IntoIterator<Item = Edit>) -> Result<()> {
        let joint = &self.state.joints[self.index];
        let mut data = joint.data.clone();
        edits.into_iter().try_for_each(|edit| data.edit(edit)).map_err(|error| blame(joint.name.as_deref(), error))?;
        let changed = data.rules() != joint.data.rules() || data.breaking_load() != joint.data.breaking_load();
        self.state.edit_joint(self.index, data, changed);
        Ok(())
    }
}
