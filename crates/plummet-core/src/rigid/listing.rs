//! Lists and counts of what a world holds.

use super::{Rigid, Role, Space};
use crate::store::Id;

/// How much there is in a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Those that listings show.
    pub bodies: usize,
    /// Kinematic and dynamic bodies that the next step will move, with particles and limbs.
    pub awake_bodies: usize,
    /// Of those bodies.
    pub colliders: usize,
    /// Those that `World::joints` lists, so no grabs or springs.
    pub joints: usize,
    /// Pairs of shapes whose padded boxes overlap.
    pub pairs: usize,
    /// Patches of contact that have an awake body.
    pub contacts: usize,
}

impl<S: Space> Rigid<S> {
    /// Those that the last step has moved, or has brought to rest. Stand-ins are left out.
    pub fn moved_bodies(&self) -> impl Iterator<Item = Id> {
        let Self { state, scratch, .. } = self;
        let seats = &state.awake.bodies;
        let awake = seats.iter().enumerate().filter_map(move |(seat, &body)| {
            if let Some(&ahead) = seats.get(seat + 16) {
                state.bodies[ahead].prefetch_poses();
            }
            state.bodies[body].has_moved().then_some(body)
        });
        let stopped =
            scratch.sleepers.iter().filter_map(|&body| state.infos.find(body)).filter(|&body| !state.awake.has(body));
        awake.chain(stopped).filter(|&body| state.bodies[body].has_handle()).map(|body| state.infos.id(body))
    }

    pub fn all_bodies(&self) -> impl Iterator<Item = Id> {
        let state = &self.state;
        state.infos.indices().filter(|&body| state.bodies[body].has_handle()).map(|body| state.infos.id(body))
    }

    pub fn counts(&self) -> Counts {
        let state = &self.state;
        let listed = || state.bodies_in(Role::Body);
        Counts {
            bodies: listed().count(),
            awake_bodies: state.awake.bodies.len(),
            colliders: listed().map(|body| state.infos[body].colliders.len()).sum(),
            joints: state.joints.indices().filter(|&joint| state.joints[joint].listed).count(),
            pairs: state.pairs.count(),
            contacts: state.pairs.awake.iter().map(|link| usize::from(link.touch.count)).sum(),
        }
    }
}
