//! Soft bodies.

use super::bodies::update;
use super::colliders::group_name;
use super::engine::{SoftBody, SoftBodyHandle};
use super::seat::Seat;
use super::{CollisionGroup, OrLog, Physics, Revision, live, revision, space};
use bevy_ecs::prelude::*;
use bevy_transform::prelude::Transform;

/// Gives an entity a soft body, which starts at its transform, unscaled, and then goes its own way. A change makes it anew.
///
/// In 3D, with the `mesh` feature, the entity's `Mesh3d` follows a sheet that has as many vertices.
#[derive(Component, Clone, Debug)]
#[require(Transform, Revision<Soft>)]
pub struct Soft(pub SoftBody);

#[derive(Clone)]
pub struct SoftLink {
    pub handle: SoftBodyHandle,
    revised: Option<u64>,
    group: Option<CollisionGroup>,
}

impl Physics {
    pub(super) fn reconcile_soft_body(&mut self, world: &World, entity: Entity) {
        let revised = live(world, entity).and_then(revision::<Soft>);
        if self.links.softs.get(&entity).and_then(|link| link.revised) != revised {
            self.remake_soft_body(world, entity, revised);
        }
        if let Some(link) = self.links.softs.get_mut(&entity) {
            let set = |group| self.world.soft_body_mut(link.handle)?.set_group(group_name(&group));
            update(&mut link.group, world.get(entity).cloned(), entity, set);
        }
    }

    fn remake_soft_body(&mut self, world: &World, entity: Entity, revised: Option<u64>) {
        if let Some(link) = self.links.softs.remove(&entity) {
            // The user may have removed it from the engine already.
            self.world.remove_soft_body(link.handle).ok();
            space::soft_object(link.handle).into_iter().for_each(|object| self.links.objects.retire(object));
        }
        let Some(Soft(soft)) = revised.and(world.get(entity)) else { return };
        let soft = space::placed(soft.clone(), &Seat::read(world, entity).frame()).user_data(entity.to_bits());
        if let Some(handle) = self.world.add_soft_body(soft).or_log(entity) {
            self.links.softs.insert(entity, SoftLink { handle, revised, group: None });
            space::soft_object(handle).into_iter().for_each(|object| self.links.objects.insert(object, entity));
        }
    }
}
