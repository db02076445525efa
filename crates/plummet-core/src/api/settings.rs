//! What is set for the whole world.

#[doc(hidden)]
#[macro_export]
macro_rules! settings_api {
    () => {
        impl World {
            /// In m/s².
            pub fn gravity(&self) -> Vector {
                self.rigid.state.outward(self.rigid.state.settings.gravity)
            }

            /// In m/s². A change wakes every body.
            pub fn set_gravity(&mut self, gravity: impl Into<Vector>) -> Result<()> {
                self.rigid.state.set_gravity(self.rigid.state.inward(gravity.into()))
            }

            /// The rate at which every dynamic body loses speed and spin, per second.
            pub fn drag(&self) -> f32 {
                self.rigid.state.settings.drag
            }

            /// Per second. It adds to each body's own damping.
            pub fn set_drag(&mut self, drag: f32) -> Result<()> {
                self.rigid.state.set_drag(drag)
            }

            /// The restitution of materials that set none.
            pub fn restitution(&self) -> f32 {
                self.rigid.state.settings.restitution
            }

            /// From 0 to 1.
            pub fn set_restitution(&mut self, restitution: f32) -> Result<()> {
                self.rigid.state.set_restitution(restitution)
            }

            /// The substeps in each step, if you have set them.
            pub fn substeps(&self) -> Option<u32> {
                self.rigid.state.settings.substeps
            }

            /// From 1 to 256. With `None`, the default, there are about 240 a second whatever the step.
            pub fn set_substeps(&mut self, substeps: impl Into<Option<u32>>) -> Result<()> {
                self.rigid.state.set_substeps(substeps.into())
            }

            /// Whether bodies at rest fall asleep.
            pub fn sleeping(&self) -> bool {
                self.rigid.state.settings.sleeping
            }

            /// On by default. Turning it off wakes every body.
            pub fn set_sleeping(&mut self, sleeping: bool) {
                self.rigid.state.set_sleeping(sleeping);
            }

            /// The length of the steps that [`World::advance`] takes, in seconds.
            pub fn fixed_step(&self) -> f32 {
                self.rigid.state.clock.fixed_step
            }

            /// In seconds; 1/60 by default.
            pub fn set_fixed_step(&mut self, dt: f32) -> Result<()> {
                self.rigid.state.set_fixed_step(dt)
            }

            /// The most steps that one [`World::advance`] takes.
            pub fn max_steps(&self) -> u32 {
                self.rigid.state.clock.max_steps
            }

            /// 8 by default. Time beyond it is dropped, so that one slow frame does not lead to a slower one.
            pub fn set_max_steps(&mut self, steps: u32) -> Result<()> {
                self.rigid.state.set_max_steps(steps)
            }

            /// The most threads that a step uses. Small worlds use fewer.
            pub fn threads(&self) -> usize {
                self.rigid.workers.count()
            }

            /// Up to 64. Zero, the default, uses the caller's `rayon` pool, or one thread for each core. Results do not
            /// depend on it.
            pub fn set_threads(&mut self, threads: usize) -> Result<()> {
                self.rigid.workers = Workers::new(threads)?;
                Ok(())
            }

            /// The vector instructions in use.
            pub fn simd(&self) -> Simd {
                self.rigid.simd
            }

            /// The fastest by default. Results do not depend on it.
            pub fn set_simd(&mut self, simd: Simd) {
                self.rigid.simd = simd;
            }
        }
    };
}
