//! Copies of a world's state.

use super::{Rigid, Space, State};
use crate::store::Mirror;
use std::sync::Arc;

#[derive(Default)]
pub struct Checkpoint<S: Space> {
    state: State<S>,
    lineage: Arc<()>,
}

impl<S: Space> Clone for Checkpoint<S> {
    fn clone(&self) -> Self {
        let mut state = State::default();
        state.mirror(&self.state, false);
        Self { state, lineage: self.lineage.clone() }
    }
}

impl<S: Space> Clone for Rigid<S> {
    fn clone(&self) -> Self {
        let mut copy = Self { workers: self.workers.clone(), simd: self.simd, ..Self::default() };
        copy.state.mirror(&self.state, false);
        copy
    }
}

impl<S: Space> Rigid<S> {
    pub fn save(&self, checkpoint: &mut Checkpoint<S>) {
        checkpoint.state.mirror(&self.state, Arc::ptr_eq(&self.lineage, &checkpoint.lineage));
        checkpoint.lineage.clone_from(&self.lineage);
    }

    /// Takes a state that has nothing to do with the present one.
    pub fn adopt(&mut self, state: State<S>) {
        (self.state, self.lineage) = (state, Arc::default());
    }

    pub fn restore(&mut self, checkpoint: &Checkpoint<S>) {
        let related = Arc::ptr_eq(&self.lineage, &checkpoint.lineage);
        self.state.mirror(&checkpoint.state, related);
        if !related {
            // The state now bears another world's stamps, which this world's earlier checkpoints may share by chance.
            self.lineage = Arc::default();
        }
    }
}
