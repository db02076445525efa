//! Copies of a world's state, and the hash that tells whether two states agree.

use super::{Extras, Rigid, Space, State};
use crate::random::scramble;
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

    pub fn restore(&mut self, checkpoint: &Checkpoint<S>) {
        let related = Arc::ptr_eq(&self.lineage, &checkpoint.lineage);
        self.state.mirror(&checkpoint.state, related);
        if !related {
            // The state now bears another world's stamps, which this world's earlier checkpoints may share by chance.
            self.lineage = Arc::default();
        }
    }
}

impl<S: Space> State<S> {
    /// Of the poses, velocities and sleep of all bodies, in the order of their creation, and of the extras.
    pub fn hash(&self) -> u64 {
        let mut hash = 0;
        let mut add = |bits: u64| hash = scramble(hash ^ bits).wrapping_add(1);
        for index in self.infos.indices() {
            let body = &self.bodies[index];
            body.centre.to_array().into_iter().for_each(|coordinate| add(coordinate.to_bits()));
            let velocities = body.linear_velocity.to_array().into_iter().chain(body.angular_velocity.to_array());
            velocities.chain(body.rotation.to_array()).for_each(|number| add(number.to_bits().into()));
            add(self.is_asleep(index).into());
        }
        self.extras.digest(&mut add);
        hash
    }
}
