//! The plugin, written once and compiled for each dimension with its `engine` and its `space`.

mod bodies;
mod characters;
mod chases;
mod colliders;
mod components;
mod edits;
#[cfg(feature = "gizmos")]
mod gizmos;
mod glides;
mod joints;
mod links;
#[cfg(feature = "mesh")]
mod meshes;
mod messages;
mod motion;
mod physics;
mod plugin;
mod poses;
mod query;
mod revision;
mod rollback;
mod runner;
mod seat;
mod softs;

pub use characters::{CharacterController, CharacterInput, CharacterState};
pub use components::*;
#[cfg(feature = "gizmos")]
pub use gizmos::PhysicsGizmosPlugin;
pub use joints::{JointMotor, PhysicsJoint};
#[cfg(feature = "mesh")]
pub use meshes::{MeshCollider, MeshFit};
pub use messages::{ContactMessage, JointBrokeMessage, SensorMessage, SleepMessage};
pub use physics::Physics;
pub use plugin::PhysicsPlugin;
pub use query::{Hit, QueryFilter, SpatialQuery};
pub use rollback::{PhysicsCheckpoint, RollBack};
pub use softs::Soft;

pub(super) use edits::watch;
#[cfg(feature = "mesh")]
#[allow(unused_imports, reason = "only 3D has other readers of meshes")]
pub(super) use meshes::read_mesh;
pub(super) use poses::interpolate;
pub(super) use revision::{Revision, revision};
pub(super) use runner::run;

use super::{engine, space};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;

pub(super) trait OrLog<T> {
    /// Logs an error with the entity whose components have caused it.
    fn or_log(self, entity: Entity) -> Option<T>;
}

impl<T> OrLog<T> for engine::Result<T> {
    fn or_log(self, entity: Entity) -> Option<T> {
        self.inspect_err(|error| warn(entity, error)).ok()
    }
}

fn warn(entity: Entity, error: impl std::fmt::Display) {
    log::warn!("physics of entity {entity}: {error}");
}

pub(super) fn misuse(cause: impl ToString) -> engine::Error {
    engine::Error::new(engine::ErrorKind::Unsupported, cause.to_string())
}

/// An entity that Bevy has disabled has no physics, like one that is gone.
fn live(world: &World, entity: Entity) -> Option<EntityRef<'_>> {
    world.get_entity(entity).ok().filter(|entity| !entity.contains::<Disabled>())
}
