//! The plugin, written once and compiled for each dimension with its `engine` and its `space`.

mod bodies;
mod characters;
mod chases;
mod colliders;
mod components;
mod edits;
#[cfg(feature = "gizmos")]
mod gizmos;
mod joints;
mod links;
#[cfg(feature = "mesh")]
mod meshes;
mod messages;
mod motion;
mod physics;
mod plugin;
mod query;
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
pub use physics::{Physics, PhysicsCheckpoint};
pub use plugin::PhysicsPlugin;
pub use query::{Hit, QueryFilter, SpatialQuery};
pub use softs::Soft;

pub(super) use edits::watch;
#[cfg(feature = "mesh")]
#[allow(unused_imports, reason = "only 3D has other readers of meshes")]
pub(super) use meshes::read_mesh;
pub(super) use motion::interpolate;

use super::{engine, space};
use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;

pub(super) trait Survive<T> {
    /// Logs an error with the entity whose components have caused it.
    fn survive(self, entity: Entity) -> Option<T>;
}

impl<T> Survive<T> for engine::Result<T> {
    fn survive(self, entity: Entity) -> Option<T> {
        self.inspect_err(|error| log::warn!("physics of entity {entity}: {error}")).ok()
    }
}

pub(super) fn misuse(cause: impl ToString) -> engine::Error {
    engine::Error::new(engine::ErrorKind::Unsupported, cause.to_string())
}

/// When a component last changed, if it is there.
pub(super) fn stamp<C: Component>(entity: EntityRef) -> Option<Tick> {
    entity.get_change_ticks::<C>().map(|ticks| ticks.changed)
}
