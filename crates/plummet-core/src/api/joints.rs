//! Making, reading, changing and removing joints.

#[doc(hidden)]
#[macro_export]
macro_rules! joints_api {
    () => {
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
                let data = joint.build(ends(state, bodies), state.settings.units).map_err(blame)?;
                let far_side = pulley.map(|pulley| pulley.far_side(state, joins[1])).transpose().map_err(blame)?;
                let strained = data.is_strained(ends(state, bodies));
                let mut made = rigid::Joint::new(bodies, data);
                (made.joins, made.collide, made.name, made.user_data) =
                    (joins, joint.collide, joint.name, joint.user_data);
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

        pub(crate) fn ends(state: &State, bodies: [u32; 2]) -> [Option<&rigid::Body>; 2] {
            bodies.map(|body| (body != NONE).then(|| &state.bodies[body]))
        }

        pub(crate) fn blame(name: Option<&str>, error: Error) -> Error {
            match name {
                Some(name) => error.about(format_args!("joint \"{name}\"")),
                None => error,
            }
        }

        /// A view of a joint.
        #[derive(Clone, Copy)]
        pub struct JointRef<'a> {
            pub(crate) state: &'a State,
            pub(crate) index: u32,
        }

        $crate::debug_view!(JointRef, handle, |view| view.handle());

        impl<'a> JointRef<'a> {
            pub(crate) fn listed(state: &'a State, index: u32) -> Option<Self> {
                state.joints[index].listed.then_some(Self { state, index })
            }

            pub(crate) fn data(&self) -> &'a JointData {
                &self.state.joints[self.index].data
            }

            pub(crate) fn ends(&self) -> [Option<&'a rigid::Body>; 2] {
                ends(self.state, self.state.joints[self.index].bodies)
            }

            fn units(&self, axis: Axis) -> AxisUnits {
                self.state.settings.units.of_axis(axis.is_turn())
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
                self.state.joints[self.index]
                    .joins
                    .map(|body| (body != NONE).then(|| BodyHandle(self.state.infos.id(body))))
            }

            /// The angle, slide, twist or distance of its main axis; zero for a weld, or a joint that is made axis by
            /// axis.
            pub fn position(&self) -> f32 {
                self.kind().main_axis().map_or(0.0, |axis| self.position_on(axis))
            }

            /// Where one axis is, in metres or radians.
            pub fn position_on(&self, axis: Axis) -> f32 {
                self.units(axis).position_out(self.data().positions(self.ends())[self.data().place_of(axis)])
            }

            /// The bounds of one axis: equal if it is locked, and infinite where it is free.
            pub fn limits_on(&self, axis: Axis) -> (f32, f32) {
                let rule = self.data().rules().axes[self.data().place_of(axis)];
                let open = |bound: f32| if bound.abs() < UNBOUNDED { bound } else { bound * f32::INFINITY };
                [rule.low, rule.high].map(|bound| self.units(axis).position_out(open(bound))).into()
            }

            /// The motor on one axis, if there is one.
            pub fn motor_on(&self, axis: Axis) -> Option<Motor> {
                let place = self.data().place_of(axis);
                let drive = self.data().rules().axes[place].drive;
                (self.data().powered[place] && drive.strength > 0.0)
                    .then(|| motor::out_of_metres(motor::of(drive), self.units(axis)))
            }

            /// The friction of one axis, in N or N m.
            pub fn friction_on(&self, axis: Axis) -> f32 {
                self.units(axis).effort_out(self.data().friction[self.data().place_of(axis)])
            }

            /// The force that it gave its second body in the last step, with its limits and motors, in newtons and
            /// world axes. For a pulley it is the pull on the first body.
            pub fn force(&self) -> Vector {
                self.state.outward(self.state.joint_load(self.index)[0])
            }

            /// The torque that goes with [the force](JointRef::force), about the anchor, in N m.
            pub fn torque(&self) -> Spin {
                self.state.settings.units.torque(self.state.joint_load(self.index)[1])
            }

            /// The force or torque of the main axis's motor or friction at the end of the last step, in N or N m.
            pub fn effort(&self) -> f32 {
                self.kind().main_axis().map_or(0.0, |axis| self.effort_on(axis))
            }

            /// The force or torque of one axis's motor or friction at the end of the last step, in N or N m.
            pub fn effort_on(&self, axis: Axis) -> f32 {
                self.units(axis).effort_out(self.data().loads.driving[self.data().place_of(axis)])
            }

            /// The force and the torque that it [breaks at](Joint::breaks_at); infinite by default.
            pub fn breaking_load(&self) -> (f32, f32) {
                let (units, [force, torque]) = (self.state.settings.units, self.data().breaking_load());
                (units.of_axis(false).effort_out(force), units.of_axis(true).effort_out(torque))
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
    };
}
