//! Stepping a world, and what is known of it as a whole.

#[doc(hidden)]
#[macro_export]
macro_rules! stepping_api {
    () => {
        impl World {
            /// Takes one step of `dt` seconds, from a microsecond to a second.
            pub fn step(&mut self, dt: f32) -> Result<()> {
                self.rigid.step(dt)
            }

            /// Takes as many [fixed steps](World::set_fixed_step) as fit in the time given so far, and says how many.
            /// What is left over sets the [interpolated poses](BodyRef::interpolated_pose).
            pub fn advance(&mut self, elapsed: f32) -> Result<u32> {
                self.advance_with(elapsed, |_| Ok(()))
            }

            /// [`World::advance`], with a call to `before_step` before each step. A force that it applies lasts for
            /// that step. If it fails, the remaining steps are not taken.
            pub fn advance_with(
                &mut self,
                elapsed: f32,
                mut before_step: impl FnMut(&mut Self) -> Result<()>,
            ) -> Result<u32> {
                let (steps, dt) = (self.rigid.state.clock.take(elapsed)?, self.fixed_step());
                self.rigid.begin_call(steps as f32 + self.rigid.state.clock.blend);
                let outcome = (0..steps).try_for_each(|_| before_step(self).map(|()| self.take_step(dt)));
                self.rigid.end_call();
                outcome.map(|()| steps)
            }

            /// Not generic, so that the step is compiled once, here, and not again in each caller's crate.
            #[inline(never)]
            fn take_step(&mut self, dt: f32) {
                self.rigid.take_step(dt);
            }

            /// Removes every object. The settings, the ground, the ocean or bounds, and the group rules stay.
            pub fn clear(&mut self) {
                self.rigid.state.clear();
                self.rigid.state.extras.clear();
            }

            /// The time simulated so far, in seconds.
            pub fn time(&self) -> f64 {
                self.rigid.state.clock.time
            }

            /// The steps taken so far.
            pub fn steps(&self) -> u64 {
                self.rigid.state.clock.steps
            }

            /// How often a step has had to stop a body because its motion overflowed `f32`. The usual causes are joints
            /// that contradict each other, and mixtures of extreme numbers.
            pub fn overflows(&self) -> u64 {
                self.rigid.state.clock.overflows
            }

            /// A digest of all poses, velocities and sleep. The same calls give the same hash on any machine.
            pub fn hash(&self) -> u64 {
                self.rigid.state.hash()
            }

            /// How much there is in the world.
            pub fn counts(&self) -> Counts {
                self.rigid.counts()
            }

            /// How long each stage took in the last `step` or `advance`.
            pub fn timings(&self) -> Timings {
                self.rigid.timings
            }

            /// Panics if the world's structures contradict each other.
            #[doc(hidden)]
            pub fn validate(&self) {
                self.rigid.validate();
            }
        }

        impl fmt::Debug for World {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct("World")
                    .field("time", &self.time())
                    .field("counts", &self.counts())
                    .finish_non_exhaustive()
            }
        }
    };
}
