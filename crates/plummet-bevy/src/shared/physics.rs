//! The engine's world as a resource.

use super::chases::Chases;
use super::engine::{self, BodyHandle, Bridge, CharacterHandle, ColliderHandle, JointHandle, Object, SoftBodyHandle};
use super::links::Links;
use super::poses::Writes;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use std::fmt;
use std::ops::{Deref, DerefMut};

/// The engine's [`World`](engine::World), which it dereferences to: for settings, group rules, water and all else that
/// has no component. Entities' objects carry their entities as their `user_data`, so leave that alone.
#[derive(Resource)]
pub struct Physics {
    pub(super) world: engine::World,
    pub(super) links: Links,
    pub(super) bridge: Bridge,
    pub(super) chases: Chases,
    pub(super) writes: Writes,
    /// Whether every entity has to be compared with its components.
    pub(super) is_rolled_back: bool,
}

impl Physics {
    /// Insert it before any entity has physics, as for a 2D world in pixels.
    pub fn new(world: engine::World) -> Self {
        let (links, bridge, chases, writes) = Default::default();
        Self { world, links, bridge, chases, writes, is_rolled_back: false }
    }

    /// An entity's body. Like its other objects, that is made just before the next step.
    pub fn body_of(&self, entity: Entity) -> Option<BodyHandle> {
        self.links.bodies.get(&entity).map(|link| link.handle)
    }

    /// An entity's collider.
    pub fn collider_of(&self, entity: Entity) -> Option<ColliderHandle> {
        self.links.colliders.get(&entity).map(|link| link.handle)
    }

    /// An entity's joint, unless it has broken or lacks a body.
    pub fn joint_of(&self, entity: Entity) -> Option<JointHandle> {
        self.links.joints.get(&entity)?.handle.filter(|&joint| self.world.joint(joint).is_ok())
    }

    /// An entity's character.
    pub fn character_of(&self, entity: Entity) -> Option<CharacterHandle> {
        self.links.characters.get(&entity).map(|link| link.handle)
    }

    /// An entity's soft body.
    pub fn soft_body_of(&self, entity: Entity) -> Option<SoftBodyHandle> {
        self.links.softs.get(&entity).map(|link| link.handle)
    }

    /// The entity of an object, unless that was added to the world directly.
    pub fn entity_of(&self, object: impl Into<Object>) -> Option<Entity> {
        self.links.objects.get(object.into())
    }

    /// The entity of a collider.
    pub fn entity_of_collider(&self, collider: ColliderHandle) -> Option<Entity> {
        self.links.parts.get(collider)
    }

    /// Of a body in the world.
    #[allow(dead_code, reason = "only 3D has wheels")]
    pub(in super::super) fn scale_of(&self, entity: Entity) -> Vec3 {
        self.links.bodies.get(&entity).map_or(Vec3::ONE, |link| link.build.scale)
    }
}

impl Default for Physics {
    fn default() -> Self {
        Self::new(engine::World::new())
    }
}

impl Deref for Physics {
    type Target = engine::World;

    fn deref(&self) -> &engine::World {
        &self.world
    }
}

impl DerefMut for Physics {
    fn deref_mut(&mut self) -> &mut engine::World {
        &mut self.world
    }
}

impl fmt::Debug for Physics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Links { objects, parts, nested, .. } = &self.links;
        let links = self.links.entities().len() + objects.count() + parts.count() + nested.len();
        f.debug_struct("Physics").field("world", &self.world).field("links", &links).finish()
    }
}
