//! State that a space keeps beside the pipeline's, such as water.

use super::{Space, State};
use crate::store::Mirror;

/// What a space adds to a world's state, and so to its checkpoints, and where that enters a step.
pub trait Extras<S: Space>: Default + Mirror + Send + Sync {
    /// Runs once the step knows which bodies are awake. It may change their forces and masses, but wake none.
    fn before_solve(_state: &mut State<S>, _dt: f32) {}

    /// Takes back what [`Extras::before_solve`] has changed.
    fn after_solve(_state: &mut State<S>) {}

    /// Whether it has held up the body in this seat, which may then sleep although it touches nothing.
    fn holds_up(&self, _seat: usize) -> bool {
        false
    }
}
