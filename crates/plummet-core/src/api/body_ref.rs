//! Reading a body.

#[doc(hidden)]
#[macro_export]
macro_rules! body_ref_api {
    () => {
        /// A view of a body.
        #[derive(Clone, Copy)]
        pub struct BodyRef<'a> {
            pub(crate) state: &'a State,
            pub(crate) index: u32,
        }

        $crate::debug_view!(BodyRef, handle, |view| view.handle());

        impl<'a> BodyRef<'a> {
            pub(crate) fn data(&self) -> &'a rigid::Body {
                &self.state.bodies[self.index]
            }

            /// Its handle.
            #[inline]
            pub fn handle(&self) -> BodyHandle {
                BodyHandle(self.state.infos.id(self.index))
            }

            /// Its name, if it has one.
            pub fn name(&self) -> Option<&'a str> {
                self.state.infos[self.index].name.as_deref()
            }

            /// The number that you gave it; zero by default.
            #[inline]
            pub fn user_data(&self) -> u64 {
                self.state.infos[self.index].user_data
            }

            /// What moves it.
            pub fn kind(&self) -> BodyKind {
                self.data().kind
            }

            /// Where its own frame is.
            pub fn position(&self) -> Point {
                self.state.outward(self.data().pose().position)
            }

            /// Its position and rotation.
            pub fn pose(&self) -> Pose {
                self.state.outward(self.data().pose())
            }

            /// The pose to draw: between the last two steps, by the time that `advance` has left over.
            pub fn interpolated_pose(&self) -> Pose {
                self.state.outward(self.data().blended_pose(self.state.clock.blend))
            }

            /// The same for a clock of your own: its pose before the last step at 0, and after it at 1.
            #[inline(always)]
            pub fn pose_between_steps(&self, blend: f32) -> Pose {
                self.state.outward(self.data().blended_pose(if blend.is_nan() { 1.0 } else { blend.clamp(0.0, 1.0) }))
            }

            /// Where a point of its own frame is in the world.
            pub fn to_world(&self, local: impl Into<Vector>) -> Point {
                self.state.outward(self.data().pose().to_world(self.state.inward(local.into())))
            }

            /// Where a point of the world is in its own frame.
            pub fn to_local(&self, point: impl Into<Point>) -> Vector {
                self.state.outward(self.data().pose().to_local(self.state.inward(point.into())))
            }

            /// The velocity of its centre of mass, in m/s.
            #[inline]
            pub fn linear_velocity(&self) -> Vector {
                self.state.outward(self.data().linear_velocity)
            }

            /// The velocity of its point that is at `point` in the world.
            pub fn velocity_at(&self, point: impl Into<Point>) -> Vector {
                self.state.outward(self.data().velocity_at(self.state.inward(point.into()) - self.data().centre))
            }

            /// In kg. A body that is not dynamic has the mass that it would have if it were.
            pub fn mass(&self) -> f32 {
                self.state.weight(self.index).mass
            }

            /// Its centre of mass in the world.
            pub fn center_of_mass(&self) -> Point {
                let body = self.data();
                self.state
                    .outward(body.centre + body.rotation * (self.state.weight(self.index).centre - body.local_centre))
            }

            /// Its centre of mass in its own frame.
            pub fn local_center_of_mass(&self) -> Vector {
                self.state.outward(self.state.weight(self.index).centre)
            }

            /// The rates at which it loses speed and spin, per second.
            pub fn damping(&self) -> (f32, f32) {
                self.data().damping.into()
            }

            /// What gravity is multiplied by for it.
            pub fn gravity_scale(&self) -> f32 {
                self.data().gravity_scale
            }

            /// The world axes that it may not move along or turn about.
            pub fn locks(&self) -> Locks {
                lower(self.data().locks)
            }

            /// Whether steps leave it out until something wakes it. Never so for a static or a disabled body.
            pub fn is_asleep(&self) -> bool {
                self.state.is_asleep(self.index)
            }

            /// Whether it is never allowed to sleep.
            pub fn is_kept_awake(&self) -> bool {
                self.data().keep_awake
            }

            /// Whether it takes part in the simulation and in queries.
            pub fn is_enabled(&self) -> bool {
                self.data().enabled
            }

            /// Whether its path is swept.
            pub fn checks_path(&self) -> bool {
                self.data().checks_path
            }

            /// Its colliders, oldest first.
            pub fn colliders(&self) -> impl Iterator<Item = ColliderRef<'a>> + use<'a> {
                let state = self.state;
                state.infos[self.index].colliders.iter().map(move |&index| ColliderRef { state, index })
            }

            /// Its joints, oldest first.
            pub fn joints(&self) -> impl Iterator<Item = JointRef<'a>> + use<'a> {
                let state = self.state;
                state.infos[self.index].joints.iter().filter_map(move |&index| JointRef::listed(state, index))
            }

            /// Its pose, velocities and sleep, to [restore](BodyMut::restore) later.
            pub fn save(&self) -> SavedBody {
                self.state.outward(self.state.save_body(self.index))
            }
        }
    };
}
