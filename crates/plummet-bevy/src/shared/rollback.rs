//! Checkpoints.

use super::links::Links;
use super::seat::Seat;
use super::{Physics, Velocity, engine, poses, run};
use bevy_ecs::prelude::*;
use std::fmt;
use std::sync::Arc;

/// The engine's state, with the entities that its objects belong to. A clone shares them.
#[derive(Clone)]
pub struct PhysicsCheckpoint(Arc<(engine::Checkpoint, Links)>);

impl Physics {
    /// Saves the state as the last step has left it, to [`RollBack`] to.
    pub fn checkpoint(&self) -> PhysicsCheckpoint {
        PhysicsCheckpoint(Arc::new((self.world.checkpoint(), self.links.clone())))
    }
}

/// A command that goes back to a checkpoint, with the entities' transforms and velocities.
///
/// All other components stay as they are: what has been spawned since is added anew, and what has been despawned stays away.
#[derive(Clone, Debug)]
pub struct RollBack(pub PhysicsCheckpoint);

impl Command for RollBack {
    type Out = ();

    fn apply(self, world: &mut World) {
        let (state, links) = &*self.0.0;
        let mut links = links.clone();
        // What the components hold now is no edit.
        for (&entity, link) in &mut links.bodies {
            (link.seat, link.is_set_each_frame) = (Seat::read(world, entity), false);
            link.velocity = world.get::<Velocity>(entity).copied().unwrap_or_default();
        }
        links.characters.iter_mut().for_each(|(&entity, link)| link.seat = Seat::read(world, entity));
        let Some(physics) = world.get_resource_mut::<Physics>().map(Mut::into_inner) else { return };
        physics.world.roll_back(state);
        physics.bridge.pull_all(&physics.world);
        (physics.links, physics.chases) = (links, Default::default());
        physics.is_rolled_back = true;
        run(world, poses::pull);
    }
}

impl fmt::Debug for PhysicsCheckpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.0.fmt(f)
    }
}
