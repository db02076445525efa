//! Grabs: soft pulls on a point of a body, such as by a mouse. Each is an unlisted joint to the world.

#[doc(hidden)]
#[macro_export]
macro_rules! grab_api {
    () => {
        const HERTZ: f32 = 5.0;
        const DAMPING_RATIO: f32 = 0.7;
        /// The largest pull for each kilogram, in m/s².
        const STRENGTH: f32 = 1000.0;
        /// The rate at which a held body's swinging dies down, per second.
        const STEADYING: f32 = 3.0;

        impl World {
            /// Takes hold of a dynamic body at a point of the world. The hold is a spring of 5 Hz, with at most 1,000 N
            /// for each kilogram along each axis. A limb counts with the mass of its whole ragdoll.
            pub fn grab(&mut self, body: BodyHandle, point: impl Into<Point>) -> Result<GrabHandle> {
                let state = &mut self.rigid.state;
                let (index, point) =
                    (state.find_body(body.0)?, check::point("the grabbed point", state.inward(point.into()))?);
                let body = &state.bodies[index];
                if !body.is_dynamic() {
                    return Err(state.blame(index, check::unsupported("only a dynamic body can be grabbed")));
                }
                let (rate, mass) = (TAU * HERTZ, state.mass_with_kin(index));
                let pull = Motor::position(0.0).gains(mass * rate * rate, 2.0 * DAMPING_RATIO * mass * rate);
                let steady = Motor::speed(0.0).gains_per_mass(0.0, STEADYING);
                let mut rules = JointKind::GENERAL.rules();
                for (axes, motor) in
                    rules.axes.chunks_mut(Vector::AXES.len()).zip([pull.strength(STRENGTH * mass), steady])
                {
                    axes.fill(AxisRule { drive: motor::checked(motor)?, ..AxisRule::free() });
                }
                let held =
                    check::transform(math::Transform::new(body.pose().to_local(point), body.rotation.inverse()))?;
                let data = JointData::new(JointKind::GENERAL, [math::Transform::IDENTITY, held], point, rules);
                let mut joint = rigid::Joint::new([NONE, index], data);
                joint.listed = false;
                let joint = state.add_joint(joint)?;
                Ok(GrabHandle(state.joints.id(joint)))
            }

            /// The means to move a grab. It ends by itself if its body is removed.
            pub fn grab_mut(&mut self, grab: GrabHandle) -> Result<GrabMut<'_>> {
                let state = &mut self.rigid.state;
                let ended = || Error::new(ErrorKind::StaleHandle, format!("grab {:?} has ended", grab.0));
                let index = state.joints.find(grab.0).filter(|&index| is_grab(state, index)).ok_or_else(ended)?;
                Ok(GrabMut { index, state })
            }

            /// Lets go. The body keeps its velocity, so it can be thrown.
            pub fn release(&mut self, grab: GrabHandle) -> Result<()> {
                let GrabMut { state, index } = self.grab_mut(grab)?;
                state.remove_joint(index);
                Ok(())
            }
        }

        /// Springs, planes and pulleys have unlisted joints too, which another world's handle may name.
        fn is_grab(state: &State, index: u32) -> bool {
            let (joint, id) = (&state.joints[index], state.joints.id(index));
            let is_plane = joint.bodies[1] != NONE && state.infos[joint.bodies[1]].plane == Some(id);
            !joint.listed && joint.data.kind == JointKind::GENERAL && !is_plane
        }

        /// The means to move a grab.
        pub struct GrabMut<'a> {
            state: &'a mut State,
            index: u32,
        }

        $crate::debug_view!(GrabMut, handle, |view| GrabHandle(view.state.joints.id(view.index)));

        impl GrabMut<'_> {
            /// Sets where the held point is pulled to.
            pub fn move_to(&mut self, target: impl Into<Point>) -> Result<()> {
                let (mut data, target) =
                    (self.data(), check::point("the grab's target", self.state.inward(target.into()))?);
                let moved = std::mem::replace(&mut data.origin, target) != target;
                self.state.edit_joint(self.index, data, moved);
                Ok(())
            }

            /// Sets the largest pull along each axis, in newtons.
            pub fn set_strength(&mut self, strength: f32) -> Result<()> {
                let mut data = self.data();
                let mut rules = *data.rules();
                for axis in &mut rules.axes[..Vector::AXES.len()] {
                    axis.drive = motor::checked(motor::of(axis.drive).strength(self.state.inward(strength)))?;
                }
                data.set_rules(rules);
                self.state.edit_joint(self.index, data, true);
                Ok(())
            }

            fn data(&self) -> JointData {
                self.state.joints[self.index].data.clone()
            }
        }
    };
}
