//! Which of the engine's objects belong to which entities.

use super::bodies::BodyLink;
use super::characters::CharacterLink;
use super::colliders::ColliderLink;
use super::engine::{ColliderHandle, Object};
use super::joints::JointLink;
use super::softs::SoftLink;
use bevy_ecs::entity::{EntityHashMap, EntityIndexMap};
use bevy_ecs::prelude::*;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::hash::Hash;

#[derive(Clone, Default)]
pub struct Links {
    /// Packed in the order of their making, which is mostly that in which a step's poses are written.
    pub bodies: EntityIndexMap<BodyLink>,
    pub colliders: EntityHashMap<ColliderLink>,
    pub joints: BTreeMap<Entity, JointLink>,
    pub characters: BTreeMap<Entity, CharacterLink>,
    pub softs: EntityHashMap<SoftLink>,
    /// The bodies and characters that are under others, each with its depth in the hierarchy, parents first.
    pub nested: Vec<(u16, Entity)>,
    pub objects: Owners<Object>,
    pub parts: Owners<ColliderHandle>,
}

impl Links {
    /// In order, with repeats.
    pub fn entities(&self) -> Vec<Entity> {
        let hashed = self.bodies.keys().chain(self.colliders.keys()).chain(self.softs.keys());
        let mut all: Vec<Entity> = hashed.chain(self.joints.keys()).chain(self.characters.keys()).copied().collect();
        all.sort_unstable();
        all
    }

    pub fn set_nested(&mut self, entity: Entity, [old, new]: [Option<u16>; 2]) {
        if old == new {
            return;
        }
        if let Some(Ok(place)) = old.map(|depth| self.nested.binary_search(&(depth, entity))) {
            self.nested.remove(place);
        }
        // An entity that turns from a character into a body is listed twice for a moment.
        if let Some((depth, Ok(place) | Err(place))) =
            new.map(|depth| (depth, self.nested.binary_search(&(depth, entity))))
        {
            self.nested.insert(place, (depth, entity));
        }
    }
}

/// The entity of each handle. One that has been removed is kept until the events of the next step have named it.
#[derive(Clone)]
pub struct Owners<H> {
    entities: FxHashMap<H, Entity>,
    retired: Vec<H>,
}

impl<H> Default for Owners<H> {
    fn default() -> Self {
        Self { entities: FxHashMap::default(), retired: Vec::new() }
    }
}

impl<H: Copy + Eq + Hash> Owners<H> {
    #[inline]
    pub fn get(&self, handle: H) -> Option<Entity> {
        self.entities.get(&handle).copied()
    }

    pub fn insert(&mut self, handle: H, entity: Entity) {
        self.entities.insert(handle, entity);
    }

    pub fn retire(&mut self, handle: H) {
        self.retired.push(handle);
    }

    pub fn forget_retired(&mut self) {
        self.retired.drain(..).for_each(|handle| _ = self.entities.remove(&handle));
    }

    pub fn count(&self) -> usize {
        self.entities.len()
    }
}
