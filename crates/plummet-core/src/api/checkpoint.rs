//! Rollback.

#[doc(hidden)]
#[macro_export]
macro_rules! checkpoint_api {
    ($(#[$example:meta])*) => {
        /// A copy of a world's state in memory. A world that is [rolled back](World::roll_back) to it repeats its steps
        /// bit for bit, and hands out the same handles. It shares its shapes with the world.
        ///
        $(#[$example])*
        #[derive(Clone, Default)]
        pub struct Checkpoint(rigid::Checkpoint<Dimension>);

        impl std::fmt::Debug for Checkpoint {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct("Checkpoint").finish_non_exhaustive()
            }
        }

        impl World {
            /// A copy of the present state.
            pub fn checkpoint(&self) -> Checkpoint {
                let mut checkpoint = Checkpoint::default();
                self.checkpoint_into(&mut checkpoint);
                checkpoint
            }

            /// Overwrites a checkpoint. This reuses its memory, and skips the scenery that it already has.
            pub fn checkpoint_into(&self, checkpoint: &mut Checkpoint) {
                self.rigid.save(&mut checkpoint.0);
            }

            /// Goes back to a checkpoint of this world or another. The thread count and SIMD level stay.
            pub fn roll_back(&mut self, checkpoint: &Checkpoint) {
                self.rigid.restore(&checkpoint.0);
            }
        }
    };
}
