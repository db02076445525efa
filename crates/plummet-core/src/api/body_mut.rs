//! Changing a body.

#[doc(hidden)]
#[macro_export]
macro_rules! body_mut_api {
    () => {
        /// The means to change a body. A change wakes it, and whatever it holds up.
        pub struct BodyMut<'a> {
            pub(crate) state: &'a mut State,
            pub(crate) index: u32,
        }

        $crate::debug_view!(BodyMut, handle, |view| BodyHandle(view.state.infos.id(view.index)));

        impl BodyMut<'_> {
            /// Moves it at once, without sweeping its path or changing its velocities.
            pub fn teleport(&mut self, pose: impl Into<Pose>) -> Result<()> {
                self.edit(|state, index| state.set_pose(index, state.inward(pose.into())))
            }

            /// Teleports it, and keeps its rotation.
            pub fn set_position(&mut self, position: impl Into<Point>) -> Result<()> {
                let pose = math::Pose::new(self.state.inward(position.into()), self.data().rotation);
                self.edit(|state, index| state.set_pose(index, pose))
            }

            /// Sends a kinematic body to `pose` over the time that the next `step` or `advance` is given, carrying what
            /// rides on it. It stops there.
            pub fn move_to(&mut self, pose: impl Into<Pose>) -> Result<()> {
                self.edit(|state, index| state.set_target(index, state.inward(pose.into())))
            }

            /// Of its centre of mass, in m/s.
            pub fn set_linear_velocity(&mut self, velocity: impl Into<Vector>) -> Result<()> {
                let velocity = self.state.inward(velocity.into());
                self.edit(|state, index| state.set_velocities(index, velocity, state.lasting_velocities(index)[1]))
            }

            /// Pushes on its centre of mass, in newtons, through every step of the next `step` or `advance`.
            /// Forces and impulses act on dynamic bodies alone.
            pub fn apply_force(&mut self, force: impl Into<Vector>) -> Result<()> {
                self.edit(|state, index| state.apply_force(index, state.inward(force.into()), Vec3::ZERO))
            }

            /// A force at a point of the world.
            pub fn apply_force_at(&mut self, force: impl Into<Vector>, point: impl Into<Point>) -> Result<()> {
                let (force, point) = (self.state.inward(force.into()), self.state.inward(point.into()));
                self.edit(|state, index| {
                    state.apply_force(index, force, lever(&state.bodies[index], point)?.cross(force))
                })
            }

            /// Changes its momentum at once, in N s.
            pub fn apply_impulse(&mut self, impulse: impl Into<Vector>) -> Result<()> {
                self.edit(|state, index| state.apply_impulse(index, state.inward(impulse.into()), Vec3::ZERO))
            }

            /// An impulse at a point of the world.
            pub fn apply_impulse_at(&mut self, impulse: impl Into<Vector>, point: impl Into<Point>) -> Result<()> {
                let (impulse, point) = (self.state.inward(impulse.into()), self.state.inward(point.into()));
                self.edit(|state, index| {
                    state.apply_impulse(index, impulse, lever(&state.bodies[index], point)?.cross(impulse))
                })
            }

            /// Makes it static, kinematic or dynamic.
            pub fn set_kind(&mut self, kind: BodyKind) -> Result<()> {
                self.edit(|state, index| state.set_kind(index, kind))
            }

            /// In kg; `None` for what the densities give.
            pub fn set_mass(&mut self, mass: impl Into<Option<f32>>) -> Result<()> {
                self.edit(|state, index| {
                    state.set_mass(index, MassDef { mass: mass.into(), ..state.infos[index].mass })
                })
            }

            /// In its own frame.
            pub fn set_center_of_mass(&mut self, center: impl Into<Vector>) -> Result<()> {
                self.edit(|state, index| {
                    state.set_mass(
                        index,
                        MassDef { centre: Some(state.inward(center.into())), ..state.infos[index].mass },
                    )
                })
            }

            /// Takes its mass, centre of mass and inertia from its colliders again.
            pub fn reset_mass(&mut self) -> Result<()> {
                self.edit(|state, index| state.set_mass(index, MassDef::default()))
            }

            /// The rates at which it loses speed and spin, per second.
            pub fn set_damping(&mut self, linear: f32, angular: f32) -> Result<()> {
                self.edit(|state, index| state.set_damping(index, [linear, angular]))
            }

            /// What gravity is multiplied by for it.
            pub fn set_gravity_scale(&mut self, scale: f32) -> Result<()> {
                self.edit(|state, index| state.set_gravity_scale(index, scale))
            }

            /// The world axes that it may not move along or turn about.
            pub fn set_locks(&mut self, locks: Locks) {
                self.state.set_locks(self.index, lift(locks));
            }

            /// Moves all the colliders that it has now to a collision group, which is made if it is new.
            pub fn set_group(&mut self, group: impl AsRef<str>) -> Result<()> {
                self.edit(|state, index| state.set_body_group(index, group.as_ref()))
            }

            /// Takes it out of the simulation and queries, or puts it back. Its joints rest meanwhile.
            pub fn set_enabled(&mut self, enabled: bool) {
                self.state.set_enabled(self.index, enabled);
            }

            /// Whether its path is swept.
            pub fn set_checks_path(&mut self, checks: bool) {
                self.state.bodies[self.index].checks_path = checks;
            }

            /// Whether it is never to sleep.
            pub fn set_keep_awake(&mut self, keep_awake: bool) {
                self.state.set_keep_awake(self.index, keep_awake);
            }

            /// Wakes it, and all that it touches or is joined to.
            pub fn wake(&mut self) {
                self.state.wake(self.index);
            }

            /// Stops it and puts it to sleep. If it touches an awake body, the next step wakes it again.
            pub fn sleep(&mut self) {
                self.state.put_to_sleep(self.index);
            }

            /// Gives it a name.
            pub fn set_name(&mut self, name: impl AsRef<str>) {
                self.state.infos[self.index].name = Some(name.as_ref().into());
            }

            /// Gives it a number for your own use.
            pub fn set_user_data(&mut self, data: u64) {
                self.state.infos[self.index].user_data = data;
            }

            /// Puts it back as it was [saved](BodyRef::save).
            pub fn restore(&mut self, saved: SavedBody) -> Result<()> {
                self.edit(|state, index| state.restore_body(index, state.inward(saved)))
            }

            pub(crate) fn data(&self) -> &rigid::Body {
                &self.state.bodies[self.index]
            }
        }

        fn lever(body: &rigid::Body, point: math::Point) -> Result<Vec3> {
            Ok(check::point("the point", point)? - body.centre)
        }
    };
}
