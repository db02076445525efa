//! Changing a joint.

#[doc(hidden)]
#[macro_export]
macro_rules! joint_mut_api {
    () => {
        /// The means to change a joint. A change wakes its bodies.
        pub struct JointMut<'a> {
            pub(crate) state: &'a mut State,
            pub(crate) index: u32,
        }

        $crate::debug_view!(JointMut, handle, |view| JointHandle(view.state.joints.id(view.index)));

        impl JointMut<'_> {
            /// Drives the main axis until it is stopped.
            pub fn drive(&mut self, motor: Motor) -> Result<()> {
                self.edit(Edit::Motor(None, Some(motor)))
            }

            /// Drives one axis until it is stopped.
            pub fn drive_on(&mut self, axis: Axis, motor: Motor) -> Result<()> {
                self.edit(Edit::Motor(Some(axis), Some(motor)))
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

            /// See [`Joint::limits`].
            pub fn set_limits(&mut self, low: f32, high: f32) -> Result<()> {
                self.edit(Edit::Limits(None, low, high))
            }

            /// See [`Joint::limits_on`].
            pub fn set_limits_on(&mut self, axis: Axis, low: f32, high: f32) -> Result<()> {
                self.edit(Edit::Limits(Some(axis), low, high))
            }

            /// See [`Joint::length`].
            pub fn set_length(&mut self, length: f32) -> Result<()> {
                self.edit(Edit::Length(length))
            }

            /// See [`Joint::soft_limits`].
            pub fn set_soft_limits(&mut self, hertz: f32, damping_ratio: f32) -> Result<()> {
                self.edit(Edit::Cushion { hertz, damping_ratio })
            }

            /// See [`Joint::friction`].
            pub fn set_friction(&mut self, friction: f32) -> Result<()> {
                self.edit(Edit::Friction(None, friction))
            }

            /// See [`Joint::friction_on`].
            pub fn set_friction_on(&mut self, axis: Axis, friction: f32) -> Result<()> {
                self.edit(Edit::Friction(Some(axis), friction))
            }

            /// See [`Joint::breaks_at`].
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

            pub(crate) fn view(&self) -> JointRef<'_> {
                JointRef { state: self.state, index: self.index }
            }

            pub(crate) fn edit(&mut self, edit: Edit) -> Result<()> {
                self.edit_all([edit])
            }

            /// Makes all of the changes, or none.
            pub(crate) fn edit_all(&mut self, edits: impl IntoIterator<Item = Edit>) -> Result<()> {
                let joint = &self.state.joints[self.index];
                let mut data = joint.data.clone();
                edits
                    .into_iter()
                    .try_for_each(|edit| data.edit(edit, self.state.settings.units))
                    .map_err(|error| blame(joint.name.as_deref(), error))?;
                let changed = data.rules() != joint.data.rules() || data.breaking_load() != joint.data.breaking_load();
                self.state.edit_joint(self.index, data, changed);
                Ok(())
            }
        }
    };
}
